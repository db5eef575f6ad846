#include "io/vat/axes.h"

#include <cglm/vec3.h>

/* Part i in the mesh's space is `sign[i]` times part `from[i]` in the texture's. */
typedef struct axis_map {
    int from[3];
    float sign[3];
    bool is_mirror;
} axis_map;

static const axis_map axis_maps[] = {[VXP_VAT_AXES_INFER] = {{0, 1, 2}, {1, 1, 1}, false},
                                     [VXP_VAT_AXES_RIGHT_Y_UP] = {{0, 1, 2}, {1, 1, 1}, false},
                                     [VXP_VAT_AXES_LEFT_Y_UP] = {{0, 1, 2}, {-1, 1, 1}, true},
                                     [VXP_VAT_AXES_LEFT_Z_UP] = {{0, 2, 1}, {1, 1, 1}, true},
                                     [VXP_VAT_AXES_RIGHT_Z_UP] = {{0, 2, 1}, {1, 1, -1}, false}};

void vxp_axes_vector(vxp_vat_axes axes, float vector[3]) {
    const vec3 given = {vector[0], vector[1], vector[2]};
    for (int i = 0; i < 3; i++) {
        vector[i] = axis_maps[axes].sign[i] * given[axis_maps[axes].from[i]];
    }
}

void vxp_axes_rotation(vxp_vat_axes axes, float rotation[4]) {
    vxp_axes_vector(axes, rotation);
    if (axis_maps[axes].is_mirror) {
        glm_vec3_negate(rotation);
    }
}

void vxp_axes_vector_to_texture(vxp_vat_axes axes, float vector[3]) {
    const vec3 given = {vector[0], vector[1], vector[2]};
    for (int i = 0; i < 3; i++) {
        vector[axis_maps[axes].from[i]] = axis_maps[axes].sign[i] * given[i];
    }
}

void vxp_axes_rotation_to_texture(vxp_vat_axes axes, float rotation[4]) {
    vxp_axes_vector_to_texture(axes, rotation);
    if (axis_maps[axes].is_mirror) {
        glm_vec3_negate(rotation);
    }
}

vat_box vxp_axes_box(vxp_vat_axes axes, vat_box box, bool is_towards_mesh) {
    vat_box turned = box;
    for (int i = 0; i < 3; i++) {
        const int from = is_towards_mesh ? axis_maps[axes].from[i] : i,
                  to = is_towards_mesh ? i : axis_maps[axes].from[i];
        turned.low[to] = axis_maps[axes].sign[i] > 0.0f ? box.low[from] : -box.high[from];
        turned.high[to] = axis_maps[axes].sign[i] > 0.0f ? box.high[from] : -box.low[from];
    }
    return turned;
}
