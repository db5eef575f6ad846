/* What the game hears of bodies, and the bodies that the world removes. */
#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

/* The room has been reserved. */
void vxp_bodies_report(vxp_world *world, vxp_body_event_kind kind, const vxp_terrain_state *terrain) {
    vxp_body_news *news = &world->bodies->pending;
    VXP_ASSERT(news->events.count < news->events.capacity);
    news->events.items[news->events.count++] = (vxp_body_event){.kind = kind,
                                                                .terrain = {terrain->id},
                                                                .key = terrain->desc.key,
                                                                .user_data = terrain->desc.user_data,
                                                                .pose = terrain->desc.pose,
                                                                .cells = terrain->solid_cells};
}

static vxp_body_impact describe_impact(const vxp_world *world, const vxp_body_state *body, const vxp_pair *pair,
                                       uint32_t number) {
    const vxp_instance *own = vxp_body_instance(world, body), *other = vxp_instance_at(world, pair->other);
    const vxp_contact_point *point = &pair->manifold.points[number];
    const vxp_quat rotations[2] = {own->motion.tick_pose.rotation, other->motion.tick_pose.rotation};
    const vxp_vec3 normal =
        vxp_scale(vxp_rotate(rotations[pair->owner_is_first], point->normal), pair->owner_is_first ? 1.0f : -1.0f);
    const vxp_vec3 own_anchor = point->anchors[!pair->owner_is_first],
                   other_anchor = point->anchors[pair->owner_is_first];
    const bool is_terrain = other->desc.kind == VXP_INSTANCE_TERRAIN;
    return (vxp_body_impact){
        .body = {own->desc.id},
        .terrain = {is_terrain ? other->desc.id : 0},
        .collider = {is_terrain ? 0 : other->desc.id},
        .point = vxp_pose_apply(other->motion.tick_pose, other_anchor),
        .normal = normal,
        .speed = pair->impact_speed,
        .impulse = pair->impulse,
        .materials = {
            vxp_contact_material(own, own_anchor, vxp_rotate(vxp_quat_inverse(rotations[0]), vxp_scale(normal, -1.0f))),
            vxp_contact_material(other, other_anchor, vxp_rotate(vxp_quat_inverse(rotations[1]), normal))}};
}

static void remember_motion(vxp_body_state *body) {
    if (body != NULL) {
        body->before_impact = (vxp_velocities){body->path.linear_velocity, body->path.angular_velocity};
    }
}

vxp_velocities vxp_bodies_lost_motion(const vxp_world *world, const vxp_terrain_state *body) {
    const vxp_body_state *state = vxp_instance_at(world, body->instance)->body;
    return (vxp_velocities){vxp_sub(state->before_impact.linear, state->linear_velocity),
                            vxp_sub(state->before_impact.angular, state->angular_velocity)};
}

/* Impacts that there is no memory for are left out. */
void vxp_bodies_report_impacts(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        vxp_body_state *body = bodies->awake.items[i];
        for (uint32_t k = 0; body->has_impact && k < body->pair_count; k++) {
            const vxp_pair *pair = &body->pairs[k];
            if (pair->manifold.count > 0 && pair->impact_speed > world->desc.impact_speed &&
                VXP_RESERVE(world, bodies->pending.impacts, bodies->pending.impacts.count + 1) == VXP_OK) {
                bodies->pending.impacts.items[bodies->pending.impacts.count++] =
                    describe_impact(world, body, pair, pair->impact_point);
                remember_motion(body);
                remember_motion(vxp_instance_at(world, pair->other)->body);
            }
        }
    }
}

void vxp_bodies_visit_presses(const vxp_world *world, float least_pressure, vxp_press_visitor *visit, void *context) {
    for (size_t i = 0; i < world->bodies->awake.count; i++) {
        const vxp_body_state *body = world->bodies->awake.items[i];
        const float least = least_pressure * body->terrain->desc.cell_size * body->terrain->desc.cell_size;
        for (uint32_t k = 0; k < body->pair_count; k++) {
            const vxp_pair *pair = &body->pairs[k];
            const vxp_contact_point *points = pair->manifold.points;
            float force = 0.0f;
            uint32_t most = 0;
            for (uint32_t number = 0; number < pair->manifold.count; number++) {
                force += points[number].normal_force;
                most = points[number].normal_force > points[most].normal_force ? number : most;
            }
            if (force > least && pair->other != VXP_NO_INSTANCE &&
                vxp_instance_at(world, pair->other)->order == pair->other_order &&
                vxp_instance_at(world, pair->other)->desc.kind != VXP_INSTANCE_FREE) {
                const vxp_body_impact contact = describe_impact(world, body, pair, most);
                visit(context, &contact, force);
            }
        }
    }
}

const vxp_body_impact *vxp_bodies_tick_impacts(const vxp_world *world, size_t *count) {
    const vxp_bodies *bodies = world->bodies;
    *count = bodies->pending.impacts.count - bodies->earlier_impacts;
    return *count > 0 ? &bodies->pending.impacts.items[bodies->earlier_impacts] : NULL;
}

static void remove_body(vxp_world *world, vxp_body_state *body, vxp_body_event_kind reason) {
    vxp_bodies_report(world, reason, body->terrain);
    world->bodies->stats.removed_bodies++;
    world->bodies->stats.removed_cells += body->terrain->solid_cells;
    vxp_scene_destroy_terrain(world, body->terrain);
}

/* The most expendable last: empty pieces, then sleeping ones, then the smallest, then the oldest. */
static int compare_worth(const void *a_item, const void *b_item) {
    const vxp_body_state *a = *(vxp_body_state *const *)a_item, *b = *(vxp_body_state *const *)b_item;
    const uint64_t a_cells = a->terrain->solid_cells, b_cells = b->terrain->solid_cells;
    if (a->is_piece != b->is_piece) {
        return a->is_piece ? 1 : -1;
    }
    if (vxp_body_is_awake(a) != vxp_body_is_awake(b)) {
        return vxp_body_is_awake(a) ? -1 : 1;
    }
    if (a_cells != b_cells) {
        return a_cells > b_cells ? -1 : 1;
    }
    return (a->order < b->order) - (a->order > b->order);
}

static void remove_pieces(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    qsort((void *)bodies->all.items, bodies->all.count, sizeof(vxp_body_state *), compare_worth);
    for (size_t i = 0; i < bodies->all.count; i++) {
        bodies->all.items[i]->all_at = (uint32_t)i;
    }
    while (bodies->all.count > 0) {
        vxp_body_state *last = bodies->all.items[bodies->all.count - 1];
        const bool is_empty = last->terrain->solid_cells == 0;
        if (!last->is_piece || (!is_empty && bodies->all.count <= world->desc.max_bodies)) {
            break;
        }
        remove_body(world, last, is_empty ? VXP_BODY_EMPTIED : VXP_BODY_OVER_BUDGET);
    }
    bodies->has_empty_piece = false;
}

/* `members` still lists the bodies that moved in this tick, in an order that a removal does not disturb. */
void vxp_bodies_remove_unwanted(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    const vxp_bounds allowed = {world->desc.body_bounds_min, world->desc.body_bounds_max};
    for (size_t i = 0; i < bodies->members.count; i++) {
        vxp_body_state *body = bodies->members.items[i];
        if (!vxp_bounds_overlap(vxp_body_instance(world, body)->bounds, allowed)) {
            remove_body(world, body, VXP_BODY_OUT_OF_BOUNDS);
        }
    }
    bodies->members.count = 0;
    if (bodies->has_empty_piece || (bodies->all.count > world->desc.max_bodies && bodies->piece_count > 0)) {
        remove_pieces(world);
    }
}

vxp_result vxp_world_get_body_events(vxp_world *world, vxp_body_events *events) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, events);
    const vxp_body_news *news = &world->bodies->published;
    *events = (vxp_body_events){news->events.items, news->events.count, news->impacts.items, news->impacts.count};
    return VXP_OK;
}

vxp_body_stats vxp_bodies_stats(const vxp_world *world) {
    vxp_body_stats stats = world->bodies->stats;
    stats.bodies = (uint32_t)world->bodies->all.count;
    stats.asleep = (uint32_t)(world->bodies->all.count - world->bodies->awake.count);
    return stats;
}

vxp_result vxp_world_get_body_stats(vxp_world *world, vxp_body_stats *stats) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, stats);
    *stats = vxp_bodies_stats(world);
    return VXP_OK;
}
