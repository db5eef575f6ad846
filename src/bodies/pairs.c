/* The manifolds of the awake bodies' pairs.
 *
 * Workers do this for each body as far as they can without allocating. The calling thread finishes the bodies that
 * needed more pairs or a new tile. A contact with a sleeping body wakes its island, whose bodies form the next round.
 */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

/* Bodies a task. */
#define GRAIN 16u

/* A body is a wall to one that is this many times lighter. */
#define WALL_MASS_RATIO 8.0f

vxp_path vxp_path_of(const vxp_world *world, const vxp_instance *instance) {
    const vxp_motion *motion = &instance->motion;
    if (instance->is_driven) {
        return instance->body->path;
    }
    if (!vxp_is_moved_by_host(instance)) {
        return (vxp_path){.start = motion->tick_pose, .end = motion->tick_pose};
    }
    const vxp_vec3 pivot = instance->desc.pivot;
    const vxp_pose start = vxp_pose_blend(motion->earlier_pose, motion->tick_pose, pivot, world->bodies->first_share);
    return (vxp_path){start, vxp_pose_blend(motion->earlier_pose, motion->tick_pose, pivot, world->bodies->last_share),
                      vxp_pose_apply(start, pivot), motion->linear_velocity, motion->angular_velocity};
}

/* Starts the collision, and sets the poses of its first side in the second's space. */
static vxp_result arrange(const vxp_world *world, vxp_world *builder, vxp_collision *collision, vxp_instance *own,
                          vxp_instance *other, vxp_pose poses[2]) {
    VXP_TRY(vxp_collision_start(collision, builder, own, other));
    const vxp_path first = vxp_path_of(world, collision->sides[0]), second = vxp_path_of(world, collision->sides[1]);
    poses[0] = vxp_pose_within(second.start, first.start);
    poses[1] = vxp_pose_within(second.end, first.end);
    return VXP_OK;
}

static bool can_reuse(const vxp_collision *collision, const vxp_manifold *manifold, const vxp_pose poses[2]) {
    const float margin = (VXP_CONTACT_COVER - VXP_REUSE_DISTANCE) * collision->cell;
    const float at_start = manifold->reuse_distance + (manifold->count == 0 ? margin : 0.0f);
    return manifold->reuse_distance > 0.0f && vxp_pose_distance(collision->ball, manifold->pose, poses[0]) < at_start &&
           vxp_pose_distance(collision->ball, manifold->pose, poses[1]) < manifold->reuse_distance + margin;
}

static vxp_result update_pair(const vxp_world *world, vxp_world *builder, const vxp_body_state *body, vxp_pair *pair) {
    vxp_instance *own = vxp_body_instance(world, body), *other = vxp_instance_at(world, pair->other);
    vxp_collision collision;
    vxp_pose poses[2];
    VXP_TRY(arrange(world, builder, &collision, own, other, poses));
    if (pair->owner_is_first != (collision.sides[0] == own)) {
        pair->owner_is_first = !pair->owner_is_first;
        pair->manifold.count = 0;
        pair->manifold.reuse_distance = 0.0f;
        pair->manifold.axis = (vxp_vec3){0};
    }
    const bool is_disturbed = body->is_disturbed || (other->body != NULL && other->body->is_disturbed);
    if (is_disturbed || !can_reuse(&collision, &pair->manifold, poses)) {
        collision.old = &pair->manifold;
        VXP_TRY(vxp_collision_sweep(&collision, poses[0], poses[1]));
        vxp_collision_finish(world, &collision, &pair->manifold);
        pair->manifold.pose = poses[0];
    }
    return VXP_OK;
}

/* It goes on from where an earlier call had to stop. */
static vxp_result update_body(const vxp_world *world, vxp_world *builder, vxp_body_state *body) {
    if (body->pairs_done == VXP_NO_INSTANCE) {
        VXP_TRY(builder != NULL ? vxp_body_list_pairs(builder, body) : VXP_PENDING);
    }
    for (; body->pairs_done < body->pair_count; body->pairs_done++) {
        vxp_pair *pair = &body->pairs[body->pairs_done];
        VXP_TRY(update_pair(world, builder, body, pair));
        if (pair->manifold.count > 0) {
            const vxp_instance *other = vxp_instance_at(world, pair->other);
            body->touches_sleeper |= other->body != NULL && !other->is_driven;
            body->touches_moving |= vxp_is_moved_by_host(other);
        }
    }
    return VXP_OK;
}

typedef struct search_round {
    const vxp_world *world;
    vxp_body_state **bodies, **by_place;
    uint32_t number;
} search_round;

static void predict_bodies(void *context, uint32_t first, uint32_t count) {
    const search_round *round = context;
    for (uint32_t i = first; i < first + count; i++) {
        vxp_body_state *body = round->bodies[i];
        vxp_body_predict(round->world, body);
        body->round = round->number;
        body->pairs_done = VXP_NO_INSTANCE;
        body->touches_sleeper = body->touches_moving = body->has_impact = body->needs_sweep = false;
    }
}

static void update_bodies(void *context, uint32_t first, uint32_t count) {
    const search_round *round = context;
    for (uint32_t i = first; i < first + count; i++) {
        if ((i - first) % GRAIN == 0) {
            vxp_bodies_list_pairs(round->world, &round->by_place[i], VXP_MIN(GRAIN, first + count - i));
        }
        update_body(round->world, NULL, round->by_place[i]);
    }
}

static vxp_result run_round(vxp_world *world, search_round *round, size_t count) {
    for (size_t i = 0; i < count; i++) {
        VXP_TRY(vxp_shape_require_small(world, vxp_body_instance(world, round->bodies[i])));
    }
    vxp_run_tasks(world, predict_bodies, round, count, 8 * GRAIN);
    for (size_t i = 0; i < count; i++) {
        const vxp_body_state *body = round->bodies[i];
        vxp_scene_cover(world->scene, body->terrain->instance, body->reach_bounds,
                        vxp_scale(body->linear_velocity, world->bodies->seconds));
    }
    VXP_TRY(VXP_RESERVE(world, world->bodies->members, count));
    round->by_place = world->bodies->members.items;
    vxp_order_by_place(round->bodies, count, round->by_place);
    vxp_run_tasks(world, update_bodies, round, count, GRAIN);
    bool touches_sleeper = false;
    for (size_t i = 0; i < count; i++) {
        VXP_TRY(update_body(world, world, round->bodies[i]));
        touches_sleeper |= round->bodies[i]->touches_sleeper;
    }
    for (size_t i = 0; i < count && touches_sleeper; i++) {
        const vxp_body_state *body = round->bodies[i];
        for (uint32_t k = 0; k < body->pair_count && body->touches_sleeper; k++) {
            vxp_body_state *other = vxp_instance_at(world, body->pairs[k].other)->body;
            if (body->pairs[k].manifold.count > 0 && other != NULL && !vxp_body_is_awake(other)) {
                vxp_body_wake(world, other);
            }
        }
    }
    return VXP_OK;
}

/* Waking appends to the list of awake bodies, which has room for all. */
vxp_result vxp_bodies_find_contacts(vxp_world *world) {
    search_round round = {.world = world};
    for (size_t first = 0; first < world->bodies->awake.count; round.number++) {
        const size_t end = world->bodies->awake.count;
        round.bodies = &world->bodies->awake.items[first];
        VXP_TRY(run_round(world, &round, end - first));
        first = end;
    }
    return VXP_OK;
}

/* A sweep that keeps no manifold. */
static vxp_result test_pair(vxp_world *world, vxp_instance *own, vxp_instance *other, vxp_collision *collision) {
    vxp_pose poses[2];
    VXP_TRY(arrange(world, world, collision, own, other, poses));
    return vxp_collision_sweep(collision, poses[0], poses[1]);
}

/* Wakes the sleeping bodies that something which the host moves touches on its way. */
vxp_result vxp_bodies_wake_pushed(vxp_world *world) {
    const vxp_scene *scene = world->scene;
    for (uint32_t i = 0; i < scene->moving_count && world->bodies->awake.count < world->bodies->all.count; i++) {
        vxp_instance *moving = vxp_instance_at(world, scene->moving[i]);
        if (!vxp_is_moved_by_host(moving)) {
            continue;
        }
        vxp_bvh_search search;
        vxp_bvh_begin_overlap(&search, &scene->tree, moving->swept_bounds);
        for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
            vxp_instance *sleeper = vxp_instance_at(world, index);
            if (sleeper->body == NULL || sleeper->body->next_asleep == NULL || !vxp_can_collide(sleeper, moving) ||
                !vxp_bounds_overlap(sleeper->tick_bounds, moving->swept_bounds)) {
                continue;
            }
            vxp_collision collision;
            VXP_TRY(test_pair(world, sleeper, moving, &collision));
            if (collision.count > 0) {
                vxp_body_wake(world, sleeper->body);
            }
        }
    }
    return VXP_OK;
}

/* Stopping at something that is on the move, or that gives way, would only take the body deeper into it. */
static bool is_wall_for(const vxp_world *world, const vxp_instance *other, const vxp_body_state *body) {
    const vxp_path path = vxp_path_of(world, other);
    return (other->body == NULL || other->body->inertia.mass > WALL_MASS_RATIO * body->inertia.mass) &&
           (vxp_pose_equal(path.start, path.end) ||
            vxp_pose_distance((vxp_ball){other->desc.pivot, other->reach}, path.start, path.end) <
                VXP_CONTACT_MARGIN * body->terrain->desc.cell_size);
}

/* For a body that the solver has thrown off its predicted path: sweeps its real path against the walls near it, and
 * takes it back to the first hit. It keeps its velocity, and the next tick has the contact. */
void vxp_body_stop_at_walls(vxp_world *world, vxp_body_state *body) {
    vxp_instance *own = vxp_body_instance(world, body);
    body->path.end = vxp_body_pose(world, body);
    const vxp_bounds swept = vxp_bounds_union(own->tick_bounds, vxp_instance_bounds_at(own, body->path.end));
    float time = INFINITY;
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, swept);
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        vxp_instance *other = vxp_instance_at(world, index);
        vxp_collision collision;
        if (vxp_can_collide(own, other) && is_wall_for(world, other, body) &&
            vxp_bounds_overlap(other->tick_bounds, swept)) {
            time =
                test_pair(world, own, other, &collision) == VXP_OK ? fminf(time, vxp_collision_time(&collision)) : 0.0f;
        }
    }
    if (time < 1.0f) {
        const vxp_pose pose = vxp_pose_blend(body->path.start, body->path.end, own->desc.pivot, time);
        body->center = vxp_pose_apply(pose, own->desc.pivot);
        body->rotation = pose.rotation;
    }
}
