/* A deformer's stack of displacements: checking it, and turning it into a kernel's layers. */
#include "base/check.h"
#include "base/maths.h"
#include "deform/deformer.h"

#define MIN_WAVELENGTH 1.0e-6f

_Static_assert(DEFORM_MAX_LAYERS == VXP_MAX_DISPLACEMENTS, "the kernel holds a whole stack");
_Static_assert(LAYER_WAVE == VXP_DISPLACE_WAVE && LAYER_NOISE == VXP_DISPLACE_NOISE &&
                   LAYER_HEIGHT == VXP_DISPLACE_HEIGHT && LAYER_RIPPLE == VXP_DISPLACE_RIPPLE &&
                   LAYER_GLSL == VXP_DISPLACE_GLSL,
               "the kernel reads vxp_displacement_kind");

static const vxp_vec3 up = {0.0f, 1.0f, 0.0f};

vxp_displacement vxp_displacement_default(void) {
    return (vxp_displacement){.cookie = VXP_COOKIE,
                              .kind = VXP_DISPLACE_WAVE,
                              .amplitude = 0.1f,
                              .along_normal = true,
                              .direction = up,
                              .axis = {1.0f, 0.0f, 0.0f},
                              .wavelength = 1.0f,
                              .speed = 1.0f,
                              .decay = 1.0f};
}

static vxp_result check_direction(vxp_world *world, const char *name, vxp_vec3 direction) {
    VXP_TRY(vxp_check_vec3(world, name, direction));
    VXP_REQUIRE(world, vxp_length(direction) > 1.0e-12f, "%s is zero; give it a direction", name);
    return VXP_OK;
}

static vxp_result check_numbers(vxp_world *world, vxp_item_name *name, const vxp_displacement *layer) {
    const float most = VXP_MAX_MAGNITUDE;
    const float least_speed = layer->kind == VXP_DISPLACE_RIPPLE ? 0.0f : -most;
    VXP_TRY(vxp_check_int(world, vxp_item_field(name, "kind"), layer->kind, VXP_DISPLACE_WAVE, VXP_DISPLACE_GLSL));
    VXP_TRY(vxp_check_float(world, vxp_item_field(name, "amplitude"), layer->amplitude, -most, most));
    VXP_TRY(check_direction(world, vxp_item_field(name, "direction"), layer->direction));
    VXP_TRY(check_direction(world, vxp_item_field(name, "axis"), layer->axis));
    VXP_TRY(vxp_check_float(world, vxp_item_field(name, "wavelength"), layer->wavelength, MIN_WAVELENGTH, most));
    VXP_TRY(vxp_check_float(world, vxp_item_field(name, "speed"), layer->speed, least_speed, most));
    VXP_TRY(vxp_check_vec3(world, vxp_item_field(name, "center"), layer->center));
    VXP_REQUIRE(world, fabs(layer->start_time) <= VXP_MAX_DEFORM_TIME, "%s is %g; it must be within %g of zero",
                vxp_item_field(name, "start_time"), layer->start_time, VXP_MAX_DEFORM_TIME);
    VXP_TRY(vxp_check_float(world, vxp_item_field(name, "decay"), layer->decay, 0.0f, most));
    for (size_t i = 0; i < VXP_COUNT_OF(layer->values); i++) {
        VXP_TRY(vxp_check_float(world, vxp_item_field(name, "values"), layer->values[i], -most, most));
    }
    return VXP_OK;
}

vxp_result vxp_deformer_take_stack(vxp_world *world, vxp_deformer_state *deformer, const char *name,
                                   const vxp_displacement *displacements, uint32_t count) {
    VXP_REQUIRE(world, count <= VXP_MAX_DISPLACEMENTS, "%s has a count of %u; a stack holds at most %u", name, count,
                VXP_MAX_DISPLACEMENTS);
    VXP_REQUIRE(world, displacements != NULL || count == 0, "%s is NULL; point it to %u displacements", name, count);
    uint32_t heights = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vxp_displacement *layer = &displacements[i];
        vxp_item_name item = {.array = name, .index = i};
        VXP_REQUIRE(world, layer->cookie == VXP_COOKIE, "%s[%u] must start from vxp_displacement_default()", name, i);
        VXP_TRY(check_numbers(world, &item, layer));
        VXP_REQUIRE(world, layer->kind != VXP_DISPLACE_GLSL || deformer->own_displace != NULL,
                    "%s[%u] is VXP_DISPLACE_GLSL; create the deformer with desc.glsl set", name, i);
        if (layer->kind == VXP_DISPLACE_HEIGHT) {
            vxp_texture texture;
            VXP_REQUIRE(world, ++heights <= VXP_MAX_HEIGHT_DISPLACEMENTS, "%s may have at most %u height textures",
                        name, VXP_MAX_HEIGHT_DISPLACEMENTS);
            VXP_REQUIRE(world, deformer->has_uvs, "%s[%u] is VXP_DISPLACE_HEIGHT; give the source mesh UVs", name, i);
            VXP_TRY(vxp_texture_borrow(world->gpu, vxp_item_field(&item, "gl_texture"), layer->gl_texture,
                                       VXP_TEXTURE_2D, &texture));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        deformer->displacements[i] = displacements[i];
    }
    deformer->displacement_count = count;
    return VXP_OK;
}

/* Periodic terms are reduced in double precision, so that a wave is as smooth after a week as at the start. */
static DeformLayer layer_at(const vxp_displacement *from, double time) {
    const double own_time = time - from->start_time;
    const double cycles = own_time * from->speed / from->wavelength;
    const vxp_vec3 axis = vxp_direction(from->axis, up);
    DeformLayer layer = {.direction_and_amplitude = vxp_f32x4(vxp_direction(from->direction, up), from->amplitude),
                         .values = vxp_f32x4(axis, 0.0f),
                         .kind = (u32)from->kind,
                         .is_along_normal = from->along_normal,
                         .frequency = 1.0f / from->wavelength,
                         .phase = (float)fmod(cycles, 1.0),
                         .time = (float)own_time};
    if (from->kind == VXP_DISPLACE_NOISE) {
        layer.values = (f32x4){(float)fmod(cycles * axis.x, DEFORM_NOISE_PERIOD),
                               (float)fmod(cycles * axis.y, DEFORM_NOISE_PERIOD),
                               (float)fmod(cycles * axis.z, DEFORM_NOISE_PERIOD), 0.0f};
    } else if (from->kind == VXP_DISPLACE_RIPPLE) {
        layer.values = vxp_f32x4(from->center, (float)(own_time * from->speed));
        layer.direction_and_amplitude.w *= (float)exp(-from->decay * fmax(own_time, 0.0));
    } else if (from->kind == VXP_DISPLACE_GLSL) {
        layer.values = (f32x4){from->values[0], from->values[1], from->values[2], from->values[3]};
    }
    return layer;
}

vxp_result vxp_deformer_bind_stack(vxp_gpu *gpu, const vxp_deformer_state *deformer, double time,
                                   DisplaceParams *params, vxp_dispatch *dispatch) {
    uint32_t heights = 0;
    bool needs_uvs = false;
    params->layer_count = deformer->displacement_count;
    for (uint32_t i = 0; i < deformer->displacement_count; i++) {
        const vxp_displacement *from = &deformer->displacements[i];
        params->layers[i] = layer_at(from, time);
        params->needs_normals |= from->along_normal || from->kind == VXP_DISPLACE_GLSL;
        needs_uvs |= from->kind == VXP_DISPLACE_HEIGHT || from->kind == VXP_DISPLACE_GLSL;
        if (from->kind == VXP_DISPLACE_HEIGHT) {
            params->layers[i].texture_unit = heights;
            VXP_TRY(vxp_texture_borrow(gpu, "a displacement's texture", from->gl_texture, VXP_TEXTURE_2D,
                                       &dispatch->textures[heights++]));
        }
    }
    if (heights > 0) {
        vxp_gpu_await_host_writes(gpu);
    }
    if (!needs_uvs) {
        params->mesh.uvs = (u32x4){0};
    }
    return VXP_OK;
}
