/* How one body moves under impulses and by itself. */
#include "bodies/hull.h"
#include "bodies/state.h"

/* In radians: a free body turns in parts of at most this, each refined this many times. */
#define MAX_FREE_TURN 0.1f
#define REFINEMENTS 3

/* In cells a tick. */
#define UNPREDICTED_FALL 0.1f

/* A 2D body stays in its plane. */
vxp_vec3 vxp_body_in_plane(const vxp_body_state *body, vxp_vec3 vector) {
    if (!body->terrain->is_2d) {
        return vector;
    }
    const vxp_vec3 normal = vxp_mat3_of(body->rotation).z;
    return vxp_add_scaled(vector, normal, -vxp_dot(vector, normal));
}

/* The angular velocity that a body with this rotation has at this angular momentum, and the reverse. */
static vxp_vec3 spin_at(const vxp_inertia *inertia, vxp_quat rotation, vxp_vec3 momentum) {
    const vxp_vec3 scaled = vxp_mat3_unapply(&inertia->from_scaled, vxp_rotate(vxp_quat_inverse(rotation), momentum));
    return vxp_rotate(rotation, vxp_mat3_apply(&inertia->from_scaled, scaled));
}

static vxp_vec3 momentum_at(const vxp_inertia *inertia, vxp_quat rotation, vxp_vec3 spin) {
    const vxp_vec3 scaled = vxp_mat3_apply(&inertia->to_scaled, vxp_rotate(vxp_quat_inverse(rotation), spin));
    return vxp_rotate(rotation, vxp_mat3_unapply(&inertia->to_scaled, scaled));
}

vxp_vec3 vxp_body_spin_from(const vxp_body_state *body, vxp_vec3 angular_impulse) {
    return spin_at(&body->inertia, body->rotation, angular_impulse);
}

void vxp_body_push(vxp_body_state *body, vxp_vec3 impulse, vxp_vec3 angular_impulse) {
    if (body->inertia.mass > 0.0f) {
        body->linear_velocity =
            vxp_add_scaled(body->linear_velocity, vxp_body_in_plane(body, impulse), 1.0f / body->inertia.mass);
        body->angular_velocity = vxp_add(body->angular_velocity, vxp_body_spin_from(body, angular_impulse));
    }
}

/* One that has overflowed becomes zero. */
vxp_vec3 vxp_limit_length(vxp_vec3 vector, float limit) {
    const float largest = vxp_largest(vxp_vec3_abs(vector));
    if (!isfinite(vector.x + vector.y + vector.z)) {
        return (vxp_vec3){0};
    }
    vector = largest > limit ? vxp_scale(vector, limit / largest) : vector;
    return vxp_dot(vector, vector) > limit * limit ? vxp_scale(vector, limit / vxp_length(vector)) : vector;
}

void vxp_body_limit_velocity(const vxp_world *world, vxp_body_state *body) {
    const float rate = VXP_MAX(world->desc.tick_rate, VXP_MIN_BODY_RATE);
    const vxp_vec3 spin = vxp_limit_length(body->angular_velocity, VXP_MAX_TURN * rate);
    body->linear_velocity = vxp_body_in_plane(
        body, vxp_limit_length(body->linear_velocity, VXP_MAX_TRAVEL * body->terrain->desc.cell_size * rate));
    body->angular_velocity = body->terrain->is_2d ? vxp_sub(spin, vxp_body_in_plane(body, spin)) : spin;
}

vxp_vec3 vxp_body_acceleration(const vxp_world *world, const vxp_body_state *body) {
    const float seconds = world->bodies->seconds;
    const vxp_vec3 wanted = vxp_add_scaled(world->desc.gravity, body->force, 1.0f / body->inertia.mass);
    return vxp_body_in_plane(
        body, vxp_limit_length(wanted, VXP_MAX_TRAVEL * body->terrain->desc.cell_size / (seconds * seconds)));
}

/* `turn` is an axis times an angle. The tangent of half of that is taken from its series. */
static vxp_quat turned(vxp_quat rotation, vxp_vec3 turn) {
    const vxp_vec3 half = vxp_scale(turn, 0.5f + vxp_dot(turn, turn) / 24.0f);
    return vxp_quat_normalize(vxp_quat_multiply((vxp_quat){half.x, half.y, half.z, 1.0f}, rotation));
}

void vxp_body_predict(const vxp_world *world, vxp_body_state *body) {
    const float seconds = world->bodies->seconds;
    if (vxp_dot(body->torque, body->torque) > 0.0f) {
        vxp_body_push(body, (vxp_vec3){0}, vxp_scale(body->torque, seconds));
        vxp_body_limit_velocity(world, body);
    }
    const vxp_instance *instance = vxp_body_instance(world, body);
    /* Most bodies are held up, so only the part of a fall that the contact margin cannot take is expected. */
    const vxp_vec3 fall = vxp_scale(vxp_body_acceleration(world, body), seconds * seconds);
    const vxp_vec3 excess = vxp_sub(fall, vxp_limit_length(fall, UNPREDICTED_FALL * body->terrain->desc.cell_size));
    const vxp_vec3 move = vxp_add_scaled(excess, body->linear_velocity, seconds);
    const vxp_vec3 turn = vxp_scale(body->angular_velocity, seconds);
    const vxp_quat rotation = turned(body->rotation, turn);
    const vxp_pose end = {vxp_sub(vxp_add(body->center, move), vxp_rotate(rotation, instance->desc.pivot)), rotation};
    body->path =
        (vxp_path){instance->motion.tick_pose, end, body->center, body->linear_velocity, body->angular_velocity};
    const float margin = VXP_CONTACT_MARGIN * body->terrain->desc.cell_size + instance->reach * vxp_length(turn);
    body->reach_bounds = vxp_bounds_grow(vxp_bounds_sweep(vxp_hull_bounds(instance), move), margin);
}

/* Keeps the angular momentum, except that it never lets the energy grow. */
void vxp_body_turn(vxp_body_state *body, vxp_vec3 turn) {
    const vxp_vec3 momentum = momentum_at(&body->inertia, body->rotation, body->angular_velocity);
    const float energy = vxp_dot(momentum, body->angular_velocity);
    body->rotation = turned(body->rotation, vxp_limit_length(turn, 2.0f * VXP_MAX_TURN));
    const vxp_vec3 spin = vxp_body_spin_from(body, momentum);
    const float new_energy = vxp_dot(momentum, spin);
    body->angular_velocity = new_energy > energy && energy >= 0.0f ? vxp_scale(spin, sqrtf(energy / new_energy)) : spin;
}

/* Free flight. It turns by the midpoint rule at a constant angular momentum, so a tumbling body keeps its energy too.
 */
void vxp_body_fly(const vxp_world *world, vxp_body_state *body) {
    const float seconds = world->bodies->seconds;
    const vxp_vec3 gain = vxp_scale(vxp_body_acceleration(world, body), seconds);
    body->center = vxp_add_scaled(body->center, vxp_add_scaled(body->linear_velocity, gain, 0.5f), seconds);
    body->linear_velocity = vxp_add(body->linear_velocity, gain);
    const float angle = vxp_length(body->angular_velocity) * seconds;
    if (angle == 0.0f) {
        return;
    }
    const vxp_vec3 momentum = momentum_at(&body->inertia, body->rotation, body->angular_velocity);
    const int parts = 1 + (int)(angle / MAX_FREE_TURN);
    const float part_seconds = seconds / (float)parts;
    for (int part = 0; part < parts; part++) {
        vxp_vec3 spin = body->angular_velocity;
        for (int i = 0; i < REFINEMENTS; i++) {
            spin = spin_at(&body->inertia,
                           turned(body->rotation, vxp_limit_length(vxp_scale(spin, 0.5f * part_seconds), VXP_MAX_TURN)),
                           momentum);
        }
        body->rotation = turned(body->rotation, vxp_limit_length(vxp_scale(spin, part_seconds), VXP_MAX_TURN));
        body->angular_velocity = vxp_body_spin_from(body, momentum);
    }
}
