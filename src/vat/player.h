#ifndef VXP_VAT_PLAYER_H
#define VXP_VAT_PLAYER_H

#include "mesh/mesh.h"

#include <voxphys/vat.h>

#include "vat/vat_shared.h"

/* What decides an instance's frames. */
typedef struct vxp_vat_clock {
    double time_offset;
    float speed;
    uint32_t clip;
    vxp_loop loop;
} vxp_vat_clock;

typedef struct vxp_vat_state {
    vxp_mesh source, output;
    const vxp_kernel *kernel;
    vxp_texture texture;
    vxp_buffer place_buffer, frame_buffer;
    vxp_vat_clip *clips; /* Their names follow them in the same block. */
    uint32_t clip_count, instance_count, instance_triangles;
    /* One of each for every instance. */
    vxp_vat_clock *clocks;
    VatPlace *places;
    f32x4 *frames;
    bool places_changed, interpolates, reads_positions, reads_normals;
} vxp_vat_state;

extern const vxp_object_kind vxp_vat_player_kind;

void vxp_vat_store_instance(vxp_vat_state *player, uint32_t index, const vxp_vat_instance *instance);

/* Inside a guard. */
vxp_result vxp_vat_play(vxp_world *world, vxp_vat_state *player, double time);

#endif
