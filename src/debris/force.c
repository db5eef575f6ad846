/* Force fields and blasts. */
#include "base/check.h"
#include "debris/push.h"

#define TWO_PI 6.283185307179586

const vxp_object_kind vxp_force_object_kind = {"force", NULL};

vxp_force_desc vxp_force_desc_default(void) {
    return (vxp_force_desc){.cookie = VXP_COOKIE,
                            .radius = VXP_UNLIMITED,
                            .vector = {0.0f, 1.0f, 0.0f},
                            .strength = 1.0f,
                            .noise_size = 2.0f,
                            .noise_rate = 1.0f,
                            .layers = 1};
}

vxp_blast_desc vxp_blast_desc_default(void) {
    return (vxp_blast_desc){.cookie = VXP_COOKIE, .radius = 1.0f, .speed = 10.0f, .mask = VXP_ALL_LAYERS};
}

vxp_result vxp_force_check(vxp_world *world, const vxp_force_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_force_desc);
    VXP_TRY(vxp_check_int(world, "desc.kind", desc->kind, 0, VXP_FORCE_CURL_NOISE));
    VXP_TRY(vxp_check_vec3(world, "desc.position", desc->position));
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 1.0e-6f, VXP_UNLIMITED));
    VXP_TRY(vxp_check_vec3(world, "desc.vector", desc->vector));
    const float weakest = desc->kind == VXP_FORCE_WIND ? 0.0f : -VXP_MAX_MAGNITUDE;
    VXP_TRY(vxp_check_float(world, "desc.strength", desc->strength, weakest, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.noise_size", desc->noise_size, 1.0e-4f, VXP_MAX_MAGNITUDE));
    return vxp_check_float(world, "desc.noise_rate", desc->noise_rate, -1.0e4f, 1.0e4f);
}

vxp_result vxp_force_create(vxp_world *world, const vxp_force_desc *desc, vxp_force *force) {
    VXP_ENTER(world);
    VXP_TRY(vxp_force_check(world, desc));
    VXP_REQUIRE_POINTER(world, force);
    VXP_TRY(vxp_object_reserve_key(world, &vxp_force_object_kind, desc->key));
    vxp_force_state *state = vxp_object_create(world, &vxp_force_object_kind, sizeof *state, &force->id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_object_set_key(world, &vxp_force_object_kind, force->id, desc->key);
    *state = (vxp_force_state){.id = force->id, .desc = *desc};
    return VXP_OK;
}

vxp_result vxp_force_destroy(vxp_world *world, vxp_force force) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_force_object_kind, force.id);
}

vxp_result vxp_force_set(vxp_world *world, vxp_force force, const vxp_force_desc *desc) {
    VXP_ENTER(world);
    vxp_force_state *state = vxp_object_get(world, &vxp_force_object_kind, force.id, "force");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_force_check(world, desc));
    state->desc = *desc;
    state->revision++;
    return VXP_OK;
}

Force vxp_force_pack(const vxp_world *world, const vxp_force_state *force) {
    const vxp_force_desc *desc = &force->desc;
    return (Force){.position = vxp_f32x4(desc->position, 0.0f),
                   .vector = vxp_f32x4(desc->vector, 0.0f),
                   .strength = desc->strength,
                   .inverse_radius = desc->radius < VXP_UNLIMITED ? 1.0f / desc->radius : 0.0f,
                   .kind = (u32)desc->kind,
                   .wave_number = (float)(TWO_PI / 2.0 / desc->noise_size),
                   .phase = (float)fmod((double)world->tick / world->desc.tick_rate * desc->noise_rate, TWO_PI)};
}

vxp_result vxp_debris_blast(vxp_world *world, const vxp_blast_desc *desc) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_blast_desc);
    VXP_TRY(vxp_check_vec3(world, "desc.center", desc->center));
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 0.0f, VXP_UNLIMITED));
    VXP_TRY(vxp_check_float(world, "desc.speed", desc->speed, -VXP_MAX_MAGNITUDE, VXP_MAX_MAGNITUDE));
    if (vxp_gpu_is_usable(world)) {
        VXP_TRY(vxp_queue_reserve_blast(world, desc->mask, 1));
        vxp_queue_blast(world, desc);
    }
    return VXP_OK;
}
