/* The mover against the whole world, and how it pushes and loads bodies. */
#include "scene/mover/mover.h"

#include "base/check.h"
#include "bodies/state.h"

/* A mover weighs on a body with at most this many times the body's mass, or small rubble would shoot out from under it.
 */
#define MAX_LOAD 4.0f

/* Brings the body up to the mover's speed, as far as its force allows. It pushes no higher than the centre of mass, so
 * that a crate slides rather than tips. */
static void push_body(vxp_world *world, const vxp_mover_desc *desc, float seconds, const vxp_mover_push *push) {
    vxp_body_state *body = vxp_instance_at(world, push->pushed->instance)->body;
    const vxp_vec3 up = vxp_direction(desc->up, desc->up), direction = vxp_direction(push->velocity, up);
    const vxp_vec3 offset = vxp_sub(push->point, body->center);
    const vxp_vec3 arm = vxp_add_scaled(offset, up, -VXP_MAX(vxp_dot(offset, up), 0.0f)),
                   lever = vxp_cross(arm, direction);
    const float lag = vxp_length(push->velocity) -
                      vxp_dot(vxp_terrain_velocity_at(world, push->pushed, vxp_add(body->center, arm)), direction);
    const float needed = lag / (1.0f / body->inertia.mass + vxp_dot(lever, vxp_body_spin_from(body, lever)));
    const float impulse = VXP_MIN(needed, desc->push_force * seconds);
    if (impulse > 0.0f) {
        vxp_body_strike(world, body, vxp_scale(direction, impulse), vxp_scale(lever, impulse));
    }
}

/* A mover that stands still lets the body sleep. */
static void load_body(vxp_world *world, const vxp_mover_desc *desc, bool is_active, const vxp_mover_push *push) {
    vxp_body_state *body = vxp_instance_at(world, push->ground->instance)->body;
    const vxp_vec3 weight = vxp_scale(world->desc.gravity, VXP_MIN(desc->mass, MAX_LOAD * body->inertia.mass));
    if (is_active) {
        vxp_body_wake(world, body);
    }
    vxp_body_add_force(body, weight, vxp_cross(vxp_sub(push->ground_point, body->center), weight));
}

static vxp_result step_mover(vxp_world *world, const vxp_mover_desc *desc, float seconds, uint64_t mask,
                             vxp_mover *mover, vxp_mover_push *push) {
    VXP_RUN_QUERY_AS(world, "vxp_world_step_mover", vxp_mover_step_in_scene, desc, seconds, mask, mover, push);
}

vxp_result vxp_world_step_mover(vxp_world *world, const vxp_mover_desc *desc, float seconds, uint64_t mask,
                                vxp_mover *mover) {
    const bool was_grounded = mover != NULL && mover->is_grounded;
    vxp_mover_push push = {0};
    VXP_TRY(step_mover(world, desc, seconds, mask, mover, &push));
    if (push.pushed != NULL && desc->push_force > 0.0f) {
        push_body(world, desc, seconds, &push);
    }
    if (push.ground != NULL && push.ground->desc.is_dynamic && desc->mass > 0.0f) {
        load_body(world, desc,
                  !was_grounded ||
                      vxp_length(mover->velocity) * seconds > VXP_MIN_CALM_DISTANCE * push.ground->desc.cell_size,
                  &push);
    }
    return VXP_OK;
}
