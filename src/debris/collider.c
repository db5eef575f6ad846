#include "base/check.h"
#include "debris/push.h"

const vxp_object_kind vxp_collider_kind = {"collider", NULL};

vxp_collider_desc vxp_collider_desc_default(void) {
    return (vxp_collider_desc){.cookie = VXP_COOKIE,
                               .pose = vxp_pose_at((vxp_vec3){0}),
                               .radius = 0.5f,
                               .half_height = 0.5f,
                               .half_extents = {0.5f, 0.5f, 0.5f},
                               .material = 1,
                               .layers = 1};
}

static void place(vxp_collider_state *collider, vxp_pose pose, bool is_jump) {
    collider->target = vxp_pose_normalize(pose);
    if (is_jump) {
        collider->desc.pose = collider->target;
    }
}

vxp_result vxp_collider_create(vxp_world *world, const vxp_collider_desc *desc, vxp_collider *collider) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_collider_desc);
    VXP_REQUIRE_POINTER(world, collider);
    VXP_TRY(vxp_check_int(world, "desc.shape", desc->shape, 0, VXP_COLLIDER_PLANE));
    VXP_TRY(vxp_check_pose(world, "desc.pose", desc->pose));
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_height", desc->half_height, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.x", desc->half_extents.x, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.y", desc->half_extents.y, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.z", desc->half_extents.z, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.material", desc->material, 1, VXP_MATERIAL_COUNT - 1));
    vxp_collider_state *state = vxp_object_create(world, &vxp_collider_kind, sizeof *state, &collider->id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    *state = (vxp_collider_state){.id = collider->id, .desc = *desc};
    place(state, desc->pose, true);
    return VXP_OK;
}

vxp_result vxp_collider_destroy(vxp_world *world, vxp_collider collider) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_collider_kind, collider.id);
}

static vxp_result check_and_place(vxp_world *world, vxp_collider collider, vxp_pose pose, bool is_jump) {
    vxp_collider_state *state = vxp_object_get(world, &vxp_collider_kind, collider.id, "collider");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    place(state, pose, is_jump);
    return VXP_OK;
}

vxp_result vxp_collider_move(vxp_world *world, vxp_collider collider, vxp_pose pose) {
    VXP_ENTER(world);
    return check_and_place(world, collider, pose, false);
}

vxp_result vxp_collider_set_pose(vxp_world *world, vxp_collider collider, vxp_pose pose) {
    VXP_ENTER(world);
    return check_and_place(world, collider, pose, true);
}

void vxp_colliders_advance(vxp_world *world, uint32_t ticks_left) {
    vxp_collider_state *collider;
    for (size_t cursor = 0; (collider = vxp_object_next(world, &vxp_collider_kind, &cursor)) != NULL;) {
        collider->earlier_pose = collider->desc.pose;
        collider->desc.pose = vxp_pose_approach(collider->desc.pose, collider->target, ticks_left);
    }
}

Earlier vxp_earlier_pack(vxp_pose earlier, vxp_pose now) {
    return (Earlier){vxp_f32x4(earlier.position, vxp_pose_equal(earlier, now) ? 0.0f : 1.0f),
                     vxp_quat_f32x4(earlier.rotation)};
}

Collider vxp_collider_pack(const vxp_collider_state *collider) {
    const vxp_collider_desc *desc = &collider->desc;
    const bool is_box = desc->shape == VXP_COLLIDER_BOX;
    const vxp_vec3 core = {0.0f, desc->shape == VXP_COLLIDER_CAPSULE ? desc->half_height : 0.0f, 0.0f};
    const vxp_vec3 half = is_box ? desc->half_extents : core;
    return (Collider){.position = vxp_f32x4(desc->pose.position, is_box ? 0.0f : desc->radius),
                      .rotation = vxp_quat_f32x4(desc->pose.rotation),
                      .earlier = vxp_earlier_pack(collider->earlier_pose, desc->pose),
                      .half_x = half.x,
                      .half_y = half.y,
                      .half_z = half.z,
                      .material = desc->shape == VXP_COLLIDER_PLANE ? -(i32)desc->material : (i32)desc->material};
}

vxp_bounds vxp_collider_bounds(const vxp_collider_state *collider) {
    const Collider shape = vxp_collider_pack(collider);
    const vxp_vec3 half = {shape.half_x, shape.half_y, shape.half_z};
    const vxp_bounds core = vxp_bounds_place((vxp_bounds){vxp_scale(half, -1.0f), half}, collider->desc.pose);
    return vxp_bounds_grow(core, shape.material < 0 ? 4.0f * VXP_MAX_MAGNITUDE : shape.position.w);
}
