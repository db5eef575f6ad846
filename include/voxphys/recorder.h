/* Baking: a recorder collects the poses of a moving mesh, or of a pool's debris, as the frames of a VAT. */
#ifndef VOXPHYS_RECORDER_H
#define VOXPHYS_RECORDER_H

#include "vat.h"

/* Set one of `mesh` and `pool`. */
typedef struct vxp_recorder_desc {
    uint32_t cookie;
    vxp_mesh mesh; /* Gives VXP_VAT_ABSOLUTE data, with a track for each vertex. */
    vxp_pool pool; /* Gives VXP_VAT_RIGID data and a mesh of cubes: a piece for each particle, hidden unless alive. */
    float frame_rate; /* At which the frames are to play, in frames a second. Default 30. */
} vxp_recorder_desc;

VXP_API vxp_recorder_desc vxp_recorder_desc_default(void);

VXP_API vxp_result vxp_recorder_create(vxp_world *world, const vxp_recorder_desc *desc, vxp_recorder *recorder);
VXP_API vxp_result vxp_recorder_destroy(vxp_world *world, vxp_recorder recorder);

/* Adds the mesh or the debris, as it is now, as the next frame. Blocks. */
VXP_API vxp_result vxp_recorder_capture_wait(vxp_world *world, vxp_recorder recorder);

/* The frames so far, borrowed until the recorder's next call. A recorded mesh comes in its first pose, with its UVs and
 * colours but without materials; the data also fits any mesh with the same vertices, such as a deformer's source. */
VXP_API vxp_result vxp_recorder_get_asset(vxp_world *world, vxp_recorder recorder, vxp_vat_asset *asset);

#endif
