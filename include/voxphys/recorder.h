/* Baking: a recorder collects the poses of a moving mesh, or of a pool's debris, as the frames of a VAT. */
#ifndef VOXPHYS_RECORDER_H
#define VOXPHYS_RECORDER_H

#include "vat.h"

/* Set exactly one of `mesh` and `pool`. */
typedef struct vxp_recorder_desc {
    uint32_t cookie;
    vxp_mesh mesh; /* Gives VXP_VAT_ABSOLUTE data, with a track for each vertex. */
    /* Gives VXP_VAT_RIGID data and a mesh of cubes: one piece for each particle, which is visible while the particle is
     * alive. */
    vxp_pool pool;
    float frame_rate; /* The playback rate, in frames per second. Default 30. */
} vxp_recorder_desc;

VXP_API vxp_recorder_desc vxp_recorder_desc_default(void);

VXP_API vxp_result vxp_recorder_create(vxp_world *world, const vxp_recorder_desc *desc, vxp_recorder *recorder);
VXP_API vxp_result vxp_recorder_destroy(vxp_world *world, vxp_recorder recorder);

/* Records the current state of the mesh or the debris as the next frame. Waits for the GPU. */
VXP_API vxp_result vxp_recorder_capture_wait(vxp_world *world, vxp_recorder recorder);

/* Returns the frames so far. They are valid until the next call on this recorder. A recorded mesh is in its first pose,
 * with its UVs and colours but without materials. The data also fits any mesh with the same vertices, such as a
 * deformer's source. */
VXP_API vxp_result vxp_recorder_get_asset(vxp_world *world, vxp_recorder recorder, vxp_vat_asset *asset);

#endif
