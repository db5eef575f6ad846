/* The solver's stages that work on bodies. */
#include "bodies/solver.h"

/* In cells. A body that ends farther than this from its predicted path may have passed through something. */
#define MAX_DETOUR 0.5f

/* In radians. So may one that turns by this much more, since contacts are straight lines to the solver. */
#define MAX_EXTRA_TURN 0.25f

static vxp_twist twist_of(vxp_vec3 linear, vxp_vec3 angular) {
    return (vxp_twist){vxp_wide_of(linear.x, linear.y, linear.z, angular.x),
                       vxp_wide_of(angular.y, angular.z, 0.0f, 0.0f)};
}

static vxp_twist twist_plus(vxp_twist a, vxp_twist b, float factor) {
    return (vxp_twist){vxp_wide_add_product(a.low, b.low, vxp_wide_splat(factor)),
                       vxp_wide_add_product(a.high, b.high, vxp_wide_splat(factor))};
}

static float twist_length(vxp_twist twist) {
    float squares[4];
    vxp_wide_store(squares, vxp_wide_add_product(vxp_wide_mul(twist.low, twist.low), twist.high, twist.high));
    return sqrtf(squares[0] + squares[1] + squares[2] + squares[3]);
}

static void unscale(const vxp_body_state *body, vxp_twist twist, vxp_vec3 *linear, vxp_vec3 *angular) {
    float low[4], high[4];
    vxp_wide_store(low, twist.low);
    vxp_wide_store(high, twist.high);
    *linear = vxp_scale((vxp_vec3){low[0], low[1], low[2]}, 1.0f / body->inertia.root_mass);
    *angular =
        vxp_rotate(body->rotation, vxp_mat3_apply(&body->inertia.from_scaled, (vxp_vec3){low[3], high[0], high[1]}));
}

void vxp_load_bodies(const vxp_solving *solving, uint32_t first, uint32_t count) {
    const vxp_bodies *bodies = solving->world->bodies;
    for (uint32_t slot = first; slot < first + count; slot++) {
        const vxp_body_state *body = bodies->members.items[slot];
        const float scale = body->inertia.root_mass;
        const vxp_vec3 spin = vxp_mat3_apply(&body->inertia.to_scaled,
                                             vxp_rotate(vxp_quat_inverse(body->rotation), body->angular_velocity));
        const vxp_twist gain =
            twist_of(vxp_scale(vxp_body_acceleration(solving->world, body), solving->seconds * scale), (vxp_vec3){0});
        const vxp_twist velocity = twist_plus(twist_of(vxp_scale(body->linear_velocity, scale), spin), gain, 1.0f);
        bodies->solver_bodies.items[slot] = (vxp_solver_body){
            .velocity = velocity, .gain = gain, .unhindered = velocity, .first_speed = twist_length(velocity)};
    }
}

void vxp_move_bodies(const vxp_solving *solving, uint32_t first, uint32_t count) {
    vxp_solver_body *bodies = solving->world->bodies->solver_bodies.items;
    for (uint32_t slot = first; slot < first + count; slot++) {
        bodies[slot].moved = twist_plus(bodies[slot].moved, bodies[slot].velocity, solving->seconds);
    }
}

/* A substep starts from the impulses of the one before. Their sum on a body is what its velocity gained beyond the
 * unhindered one, so no contact need be visited. */
void vxp_start_substep(const vxp_solving *solving, uint32_t first, uint32_t count) {
    vxp_solver_body *bodies = solving->world->bodies->solver_bodies.items;
    for (uint32_t slot = first; slot < first + count; slot++) {
        vxp_solver_body *body = &bodies[slot];
        const vxp_twist from_contacts = twist_plus(body->velocity, body->unhindered, -1.0f);
        body->unhindered = twist_plus(body->velocity, body->gain, 1.0f);
        body->velocity = twist_plus(body->unhindered, from_contacts, 1.0f);
    }
}

static bool has_strayed(const vxp_world *world, const vxp_body_state *body, vxp_vec3 move, vxp_vec3 turn) {
    const vxp_vec3 extra_turn = vxp_add_scaled(turn, body->path.angular_velocity, -world->bodies->seconds);
    if (vxp_length(extra_turn) > MAX_EXTRA_TURN) {
        return true;
    }
    const vxp_vec3 predicted =
        vxp_sub(vxp_pose_apply(body->path.end, vxp_body_instance(world, body)->desc.pivot), body->center);
    const float squared = vxp_dot(predicted, predicted),
                share = squared > 0.0f ? vxp_dot(move, predicted) / squared : 0.0f;
    return vxp_length(vxp_add_scaled(move, predicted, -VXP_CLAMP(share, 0.0f, 1.0f))) >
           MAX_DETOUR * body->terrain->desc.cell_size;
}

/* The speed that a body may gain in a tick with nothing moving to give it. */
static float free_gain(const vxp_world *world, const vxp_body_state *body) {
    return VXP_PINCH_GAIN * body->terrain->desc.cell_size +
           vxp_length(vxp_body_acceleration(world, body)) * world->bodies->seconds;
}

/* Even a perfect bounce adds only twice the speed of what hits. More is the solver's error in a pinched neighbour. */
static vxp_twist possible_velocity(const vxp_solving *solving, const vxp_body_state *body,
                                   const vxp_solver_body *solved) {
    const float gain = 2.0f * solving->top_point_speed + free_gain(solving->world, body);
    const float limit = solved->first_speed + gain * body->inertia.root_mass, speed = twist_length(solved->velocity);
    return speed > limit ? twist_plus((vxp_twist){0}, solved->velocity, limit / speed) : solved->velocity;
}

/* Between a far heavier body and the ground, the impulses on a light one are huge and nearly cancel. The solver's error
 * in their sum would shoot it away, so such a body may not outrun its island. */
static void calm_if_pinched(const vxp_solving *solving, vxp_body_state *body, float pressing) {
    const vxp_world *world = solving->world;
    const float change = vxp_length(vxp_sub(body->linear_velocity, body->path.linear_velocity));
    if (pressing <= VXP_PINCH_RATIO * body->inertia.mass * change) {
        return;
    }
    const float reach = vxp_body_instance(world, body)->reach;
    const float gain = free_gain(world, body);
    const float speed = vxp_length(body->path.linear_velocity) + gain,
                rim_speed = reach * vxp_length(body->path.angular_velocity) + gain;
    body->linear_velocity = vxp_limit_length(body->linear_velocity, VXP_MAX(speed, solving->top_speed));
    body->angular_velocity = vxp_limit_length(body->angular_velocity, VXP_MAX(rim_speed, solving->top_speed) / reach);
}

static void damp_sway(const vxp_world *world, vxp_body_state *body) {
    const float reach = vxp_body_instance(world, body)->reach;
    const float before = vxp_length(body->path.linear_velocity) + reach * vxp_length(body->path.angular_velocity);
    const float speed = vxp_length(body->linear_velocity) + reach * vxp_length(body->angular_velocity);
    if (speed < VXP_SWAY_SLOWING * before && speed < VXP_SWAY_SECONDS * vxp_length(world->desc.gravity)) {
        const float kept = 1.0f / (1.0f + VXP_SWAY_DAMPING * world->bodies->seconds);
        body->linear_velocity = vxp_scale(body->linear_velocity, kept);
        body->angular_velocity = vxp_scale(body->angular_velocity, kept);
    }
}

static void resist_rolling(const vxp_world *world, vxp_body_state *body) {
    /* A solid's inertia is about its mass times a third of its reach squared. */
    const float reach = vxp_body_instance(world, body)->reach,
                lever = VXP_ROLLING_LEVER * body->terrain->desc.cell_size;
    const float loss = 3.0f * lever * vxp_length(world->desc.gravity) * world->bodies->seconds / (reach * reach);
    body->angular_velocity = vxp_sub(body->angular_velocity, vxp_limit_length(body->angular_velocity, loss));
}

void vxp_store_bodies(const vxp_solving *solving, uint32_t first, uint32_t count) {
    const vxp_bodies *bodies = solving->world->bodies;
    for (uint32_t slot = first; slot < first + count; slot++) {
        vxp_body_state *body = bodies->members.items[slot];
        vxp_vec3 move, turn;
        unscale(body, bodies->solver_bodies.items[slot].moved, &move, &turn);
        unscale(body, possible_velocity(solving, body, &bodies->solver_bodies.items[slot]), &body->linear_velocity,
                &body->angular_velocity);
        move = vxp_limit_length(move, 2.0f * VXP_MAX_TRAVEL * body->terrain->desc.cell_size);
        body->needs_sweep |= has_strayed(solving->world, body, move, turn);
        body->center = vxp_add(body->center, move);
        body->substeps = solving->substeps;
        vxp_body_turn(body, turn);
        calm_if_pinched(solving, body, bodies->solver_bodies.items[slot].pressing);
        if (!body->touches_moving) {
            damp_sway(solving->world, body);
            resist_rolling(solving->world, body);
        }
        vxp_body_limit_velocity(solving->world, body);
    }
}
