#include "scene/collider.h"

#include "base/check.h"

static void finish_collider(vxp_world *world, void *object) {
    vxp_scene_remove(world->scene, ((const vxp_collider_state *)object)->instance);
}

const vxp_object_kind vxp_collider_kind = {"collider", finish_collider};

vxp_collider_desc vxp_collider_desc_default(void) {
    return (vxp_collider_desc){.cookie = VXP_COOKIE,
                               .pose = vxp_pose_at((vxp_vec3){0}),
                               .radius = 0.5f,
                               .half_height = 0.5f,
                               .half_extents = {0.5f, 0.5f, 0.5f},
                               .material = 1,
                               .layers = 1};
}

static void set_up(vxp_world *world, vxp_collider_state *collider) {
    const vxp_collider_desc *desc = &collider->desc;
    if (desc->shape == VXP_COLLIDER_BOX) {
        collider->core = desc->half_extents;
    } else if (desc->shape != VXP_COLLIDER_PLANE) {
        collider->core.y = desc->shape == VXP_COLLIDER_CAPSULE ? desc->half_height : 0.0f;
        collider->radius = desc->radius;
    }
    const vxp_bounds core = {vxp_scale(collider->core, -1.0f), collider->core};
    const vxp_instance_desc instance = {.kind = VXP_INSTANCE_COLLIDER,
                                        .object = collider,
                                        .id = collider->id,
                                        .layers = desc->layers,
                                        .is_unbounded = desc->shape == VXP_COLLIDER_PLANE,
                                        .local_bounds = vxp_bounds_grow(core, collider->radius),
                                        .max_sweep = INFINITY};
    collider->instance = vxp_scene_add(world->scene, &instance, vxp_pose_normalize(desc->pose));
}

vxp_result vxp_collider_check(vxp_world *world, const vxp_collider_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_collider_desc);
    VXP_TRY(vxp_check_int(world, "desc.shape", desc->shape, 0, VXP_COLLIDER_PLANE));
    VXP_TRY(vxp_check_pose(world, "desc.pose", desc->pose));
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_height", desc->half_height, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.x", desc->half_extents.x, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.y", desc->half_extents.y, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.z", desc->half_extents.z, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.material", desc->material, 1, VXP_MATERIAL_COUNT - 1));
    return VXP_OK;
}

vxp_result vxp_collider_create(vxp_world *world, const vxp_collider_desc *desc, vxp_collider *collider) {
    VXP_ENTER(world);
    VXP_TRY(vxp_collider_check(world, desc));
    VXP_REQUIRE_POINTER(world, collider);
    VXP_TRY(vxp_object_reserve_key(world, &vxp_collider_kind, desc->key));
    VXP_TRY(vxp_scene_reserve(world, 1));
    vxp_collider_state *state = vxp_object_create(world, &vxp_collider_kind, sizeof *state, &collider->id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    *state = (vxp_collider_state){.id = collider->id, .desc = *desc};
    vxp_object_set_key(world, &vxp_collider_kind, collider->id, desc->key);
    set_up(world, state);
    return VXP_OK;
}

vxp_result vxp_collider_destroy(vxp_world *world, vxp_collider collider) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_collider_kind, collider.id);
}

static vxp_result get_collider(vxp_world *world, vxp_collider handle, vxp_collider_state **collider) {
    *collider = vxp_object_get(world, &vxp_collider_kind, handle.id, "collider");
    return *collider != NULL ? VXP_OK : VXP_ERROR_HANDLE;
}

vxp_result vxp_collider_move(vxp_world *world, vxp_collider collider, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_collider_state *state;
    VXP_TRY(get_collider(world, collider, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    vxp_scene_move(world->scene, state->instance, vxp_pose_normalize(pose));
    return VXP_OK;
}

vxp_result vxp_collider_set_pose(vxp_world *world, vxp_collider collider, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_collider_state *state;
    VXP_TRY(get_collider(world, collider, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    vxp_scene_teleport(world->scene, state->instance, vxp_pose_normalize(pose));
    return VXP_OK;
}

vxp_result vxp_collider_set_layers(vxp_world *world, vxp_collider collider, uint64_t layers) {
    VXP_ENTER(world);
    vxp_collider_state *state;
    VXP_TRY(get_collider(world, collider, &state));
    state->desc.layers = layers;
    vxp_scene_set_layers(world->scene, state->instance, layers);
    return VXP_OK;
}
