/* How the game acts on bodies: the public calls, and blasts. */
#include "base/check.h"
#include "bodies/state.h"
#include "terrain/cells/change.h"
#include "terrain/cells/mass.h"

/* A blast samples the cells that it reaches at up to this many places along each axis. */
#define BLAST_SAMPLES 8

vxp_result vxp_check_body_settings(vxp_world *world, const vxp_world_desc *desc) {
    VXP_TRY(vxp_check_float(world, "desc.body_friction", desc->body_friction, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.body_restitution", desc->body_restitution, 0.0f, 1.0f));
    VXP_TRY(vxp_check_float(world, "desc.impact_speed", desc->impact_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_vec3(world, "desc.body_bounds_min", desc->body_bounds_min));
    VXP_TRY(vxp_check_vec3(world, "desc.body_bounds_max", desc->body_bounds_max));
    VXP_REQUIRE(world, vxp_smallest(vxp_sub(desc->body_bounds_max, desc->body_bounds_min)) >= 0.0f,
                "desc.body_bounds_min must not exceed desc.body_bounds_max along any axis");
    return VXP_OK;
}

vxp_result vxp_terrain_set_dynamic(vxp_world *world, vxp_terrain terrain, bool is_dynamic) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE(world, !is_dynamic || state->desc.border == VXP_BORDER_OPEN,
                "terrain has a solid border, so it cannot be a body; create it with VXP_BORDER_OPEN");
    vxp_body_state *body = vxp_instance_at(world, state->instance)->body;
    if (is_dynamic && body == NULL) {
        VXP_TRY(vxp_bodies_reserve(world, 1));
        VXP_TRY(vxp_terrain_keep_moments(world, state));
        vxp_bodies_add(world, state);
    } else if (!is_dynamic && body != NULL) {
        vxp_body_remove(world, body);
        vxp_scene_reset_shape(world, state);
        /* So that stress finds it, as it finds a new terrain. */
        vxp_change_begin(world);
        vxp_terrain_note_change(world, state, false);
    }
    vxp_bodies_hear(world, state->instance, VXP_INSTANCE_RESHAPED);
    return VXP_OK;
}

vxp_result vxp_terrain_set_collision_mask(vxp_world *world, vxp_terrain terrain, uint64_t mask) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    state->desc.collision_mask = mask;
    vxp_bodies_hear(world, state->instance, VXP_INSTANCE_RELAYERED);
    return VXP_OK;
}

static vxp_result get_body(vxp_world *world, vxp_terrain handle, vxp_body_state **body) {
    const vxp_terrain_state *terrain = vxp_object_get(world, &vxp_terrain_kind, handle.id, "body");
    if (terrain == NULL) {
        return VXP_ERROR_HANDLE;
    }
    *body = vxp_instance_at(world, terrain->instance)->body;
    VXP_REQUIRE(world, *body != NULL, "body is a terrain that is not dynamic; call vxp_terrain_set_dynamic() first");
    return VXP_OK;
}

vxp_result vxp_body_get_info(vxp_world *world, vxp_terrain body, vxp_body_info *info) {
    VXP_ENTER(world);
    vxp_body_state *state;
    VXP_TRY(get_body(world, body, &state));
    VXP_REQUIRE_POINTER(world, info);
    *info = (vxp_body_info){state->inertia.mass, state->center, state->linear_velocity, state->angular_velocity,
                            !vxp_body_is_awake(state)};
    return VXP_OK;
}

vxp_result vxp_body_set_velocity(vxp_world *world, vxp_terrain body, vxp_vec3 linear, vxp_vec3 angular) {
    VXP_ENTER(world);
    vxp_body_state *state;
    VXP_TRY(get_body(world, body, &state));
    VXP_TRY(vxp_check_vec3(world, "linear", linear));
    VXP_TRY(vxp_check_vec3(world, "angular", angular));
    vxp_body_wake(world, state);
    state->linear_velocity = linear;
    state->angular_velocity = angular;
    vxp_body_limit_velocity(world, state);
    return VXP_OK;
}

void vxp_body_strike(vxp_world *world, vxp_body_state *body, vxp_vec3 impulse, vxp_vec3 angular_impulse) {
    vxp_body_wake(world, body);
    vxp_body_push(body, impulse, angular_impulse);
    vxp_body_limit_velocity(world, body);
}

void vxp_bodies_add_motion(vxp_world *world, const vxp_terrain_state *terrain, vxp_velocities more) {
    vxp_body_state *body = vxp_instance_at(world, terrain->instance)->body;
    if (body != NULL) {
        vxp_body_wake(world, body);
        body->linear_velocity = vxp_add(body->linear_velocity, more.linear);
        body->angular_velocity = vxp_add(body->angular_velocity, more.angular);
        vxp_body_limit_velocity(world, body);
    }
}

void vxp_body_add_force(vxp_body_state *body, vxp_vec3 force, vxp_vec3 torque) {
    if (vxp_body_is_awake(body)) {
        body->force = vxp_add(body->force, force);
        body->torque = vxp_add(body->torque, torque);
    }
}

vxp_result vxp_body_apply_impulse(vxp_world *world, vxp_terrain body, vxp_vec3 impulse, vxp_vec3 point) {
    VXP_ENTER(world);
    vxp_body_state *state;
    VXP_TRY(get_body(world, body, &state));
    VXP_TRY(vxp_check_vec3(world, "impulse", impulse));
    VXP_TRY(vxp_check_vec3(world, "point", point));
    vxp_body_strike(world, state, impulse, vxp_cross(vxp_sub(point, state->center), impulse));
    return VXP_OK;
}

vxp_result vxp_body_apply_force(vxp_world *world, vxp_terrain body, vxp_vec3 force, vxp_vec3 point) {
    VXP_ENTER(world);
    vxp_body_state *state;
    VXP_TRY(get_body(world, body, &state));
    VXP_TRY(vxp_check_vec3(world, "force", force));
    VXP_TRY(vxp_check_vec3(world, "point", point));
    vxp_body_wake(world, state);
    vxp_body_add_force(state, force, vxp_cross(vxp_sub(point, state->center), force));
    return VXP_OK;
}

vxp_result vxp_body_apply_torque(vxp_world *world, vxp_terrain body, vxp_vec3 torque) {
    VXP_ENTER(world);
    vxp_body_state *state;
    VXP_TRY(get_body(world, body, &state));
    VXP_TRY(vxp_check_vec3(world, "torque", torque));
    vxp_body_wake(world, state);
    vxp_body_add_force(state, (vxp_vec3){0}, torque);
    return VXP_OK;
}

static vxp_ivec3 truncated(vxp_vec3 point) {
    return (vxp_ivec3){(int32_t)point.x, (int32_t)point.y, (int32_t)point.z};
}

/* Each cell gets the momentum that it would get as debris, so a small blast barely moves a large body. */
static void blast_body(vxp_world *world, vxp_body_state *body, vxp_vec3 center, float radius, float speed) {
    const vxp_terrain_state *terrain = body->terrain;
    const float cell = terrain->desc.cell_size, reach = radius / cell;
    vxp_vec3 origin = vxp_terrain_to_cells(terrain, center);
    origin.z = terrain->is_2d ? 0.5f : origin.z;
    const vxp_bounds solid = vxp_body_instance(world, body)->desc.local_bounds;
    const vxp_vec3 low = vxp_vec3_max(vxp_sub(origin, vxp_splat(reach)), vxp_scale(solid.min, 1.0f / cell));
    const vxp_vec3 size =
        vxp_sub(vxp_vec3_min(vxp_add(origin, vxp_splat(reach)), vxp_scale(solid.max, 1.0f / cell)), low);
    if (vxp_smallest(size) <= 0.0f) {
        return;
    }
    const vxp_region samples = {.size =
                                    truncated(vxp_vec3_min(vxp_add(size, vxp_splat(0.99f)), vxp_splat(BLAST_SAMPLES)))};
    const vxp_vec3 stride = {size.x / (float)samples.size.x, size.y / (float)samples.size.y,
                             size.z / (float)samples.size.z};
    const float volume = stride.x * stride.y * stride.z * cell * cell * cell;
    const vxp_vec3 pivot = vxp_body_instance(world, body)->desc.pivot;
    vxp_vec3 impulse = {0}, angular_impulse = {0};
    vxp_ivec3 at = samples.min;
    for (bool is_left = !vxp_region_is_empty(samples); is_left; is_left = vxp_region_step(samples, &at)) {
        const vxp_vec3 point = vxp_add(low, vxp_multiply(vxp_add(vxp_to_vec3(at), vxp_splat(0.5f)), stride));
        const float share = 1.0f - vxp_length(vxp_sub(point, origin)) / reach;
        const uint8_t material = vxp_terrain_cell(terrain, truncated(point)).material;
        if (share > 0.0f && material != 0) {
            const vxp_vec3 part = vxp_scale(vxp_direction(vxp_sub(point, origin), (vxp_vec3){0}),
                                            world->materials[material].density * volume * speed * share);
            impulse = vxp_add(impulse, part);
            angular_impulse = vxp_add(angular_impulse, vxp_cross(vxp_sub(vxp_scale(point, cell), pivot), part));
        }
    }
    if (vxp_dot(impulse, impulse) > 0.0f) {
        vxp_body_strike(world, body, vxp_rotate(body->rotation, impulse), vxp_rotate(body->rotation, angular_impulse));
    }
}

void vxp_bodies_blast(vxp_world *world, vxp_vec3 center, float radius, float speed, uint64_t mask) {
    if (world->bodies->all.count == 0 || radius <= 0.0f) {
        return;
    }
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, vxp_bounds_grow((vxp_bounds){center, center}, radius));
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_instance *instance = vxp_instance_at(world, index);
        if (instance->body != NULL && (instance->desc.layers & mask) != 0) {
            blast_body(world, instance->body, center, radius, speed);
        }
    }
}
