/* Falling asleep and waking. A sleeping body costs nothing, and keeps its contacts with their forces. */
#include "bodies/state.h"

static void restart_calm(vxp_body_state *body) {
    body->calm_periods = -1;
}

void vxp_body_set_awake(vxp_world *world, vxp_body_state *body, bool is_awake) {
    vxp_bodies *bodies = world->bodies;
    if (is_awake == vxp_body_is_awake(body)) {
        return;
    }
    if (is_awake) {
        body->awake_at = (uint32_t)bodies->awake.count;
        bodies->awake.items[bodies->awake.count++] = body;
        body->is_disturbed = true;
        restart_calm(body);
    } else {
        vxp_body_state *last = bodies->awake.items[--bodies->awake.count];
        bodies->awake.items[body->awake_at] = last;
        last->awake_at = body->awake_at;
        body->awake_at = VXP_NO_INSTANCE;
        body->linear_velocity = body->angular_velocity = body->force = body->torque = (vxp_vec3){0};
    }
    bodies->is_sorted = false;
    vxp_body_instance(world, body)->is_driven = is_awake;
}

/* With its whole island. One that is awake starts to count its calm periods again. */
void vxp_body_wake(vxp_world *world, vxp_body_state *body) {
    restart_calm(body);
    while (body->next_asleep != NULL) {
        vxp_body_state *next = body->next_asleep;
        body->next_asleep = NULL;
        vxp_body_set_awake(world, body, true);
        body = next;
    }
}

/* Periods follow the world's tick count, so that all bodies of an island are judged at the same tick. */
static bool is_end_of_period(const vxp_world *world) {
    const uint64_t ticks = (uint64_t)(VXP_CALM_SECONDS * world->desc.tick_rate + 0.5f);
    return world->bodies->last_share == 1.0f && (world->tick + 1) % VXP_MAX(ticks, 1) == 0;
}

void vxp_body_track_calm(const vxp_world *world, vxp_body_state *body) {
    const vxp_instance *instance = vxp_body_instance(world, body);
    const vxp_pose pose = {body->center, body->rotation};
    if (body->calm_periods >= 0) {
        const float drift = vxp_length(vxp_sub(pose.position, body->calm_pose.position)) +
                            instance->reach * vxp_length(vxp_turn_between(body->calm_pose.rotation, pose.rotation));
        body->drift = VXP_MAX(body->drift, drift);
    }
    if (body->touches_moving) {
        restart_calm(body);
    }
    if (!is_end_of_period(world)) {
        return;
    }
    const float cell = body->terrain->desc.cell_size, by_gravity = VXP_CALM_FALL * vxp_length(world->desc.gravity);
    const float limit = VXP_CLAMP(by_gravity, VXP_MIN_CALM_DISTANCE * cell, VXP_CALM_DISTANCE * cell);
    const bool is_speeding_up = body->calm_periods > 0 && body->drift > VXP_CALM_GROWTH * body->last_drift &&
                                body->drift > VXP_CALM_NOISE * limit;
    if (body->calm_periods < 0 || body->drift > limit) {
        body->calm_periods = 0;
    } else {
        body->calm_periods = is_speeding_up ? 1 : VXP_MIN(body->calm_periods + 1, VXP_CALM_PERIODS);
    }
    body->calm_pose = pose;
    body->last_drift = body->drift;
    body->drift = 0.0f;
}

void vxp_islands_sleep(vxp_world *world) {
    const vxp_bodies *bodies = world->bodies;
    for (size_t i = 0; i < bodies->islands.count && is_end_of_period(world); i++) {
        const vxp_body_island *island = &bodies->islands.items[i];
        vxp_body_state *const *members = &bodies->members.items[island->first_body];
        bool is_calm = true;
        for (uint32_t k = 0; k < island->body_count && is_calm; k++) {
            is_calm = members[k]->calm_periods == VXP_CALM_PERIODS;
        }
        for (uint32_t k = 0; k < island->body_count && is_calm; k++) {
            vxp_body_set_awake(world, members[k], false);
            members[k]->next_asleep = members[(k + 1) % island->body_count];
            members[k]->island_order = members[0]->order;
            vxp_bodies_report(world, VXP_BODY_MOVED, members[k]->terrain);
            vxp_bodies_report(world, VXP_BODY_FELL_ASLEEP, members[k]->terrain);
        }
    }
}
