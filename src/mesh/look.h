/* A mesh's materials and images. */
#ifndef VXP_MESH_LOOK_H
#define VXP_MESH_LOOK_H

#include "mesh/mesh.h"

vxp_result vxp_mesh_look_check(vxp_world *world, const vxp_mesh_desc *desc);

/* Inside a guard. `*look` is set even on failure, and is then released as usual. */
vxp_result vxp_mesh_look_create(vxp_world *world, const vxp_mesh_desc *desc, vxp_mesh_look **look);

/* Destroys it with its last user. NULL is allowed. */
void vxp_mesh_look_release(vxp_world *world, vxp_mesh_look *look);

#endif
