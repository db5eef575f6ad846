/* Bodies in snapshots. Mass and tiles follow from the cells; all else that the next tick depends on is saved. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

enum { NO_BODY = 0, AWAKE = 1, ASLEEP = 2 };

/* The bytes of a pair with no points. */
#define MIN_PAIR_BYTES 54u

/* Bounds on what damaged data may hold, far beyond what a running world has. */
#define MAX_LENGTH 1.0e12f
#define MAX_FRICTION 1.0e6f

static void put_quat(vxp_writer *writer, vxp_quat rotation) {
    vxp_put_vec3(writer, (vxp_vec3){rotation.x, rotation.y, rotation.z});
    vxp_put_float(writer, rotation.w);
}

static void put_pair(vxp_writer *writer, const vxp_pair *pair) {
    const vxp_manifold *manifold = &pair->manifold;
    vxp_put(writer, pair->other_order, 8);
    vxp_put(writer, pair->owner_is_first, 1);
    vxp_put_float(writer, manifold->reuse_distance);
    vxp_put_vec3(writer, manifold->pose.position);
    put_quat(writer, manifold->pose.rotation);
    vxp_put_vec3(writer, manifold->axis);
    vxp_put(writer, manifold->count, 1);
    for (const vxp_contact_point *point = manifold->points; point < manifold->points + manifold->count; point++) {
        vxp_put_vec3(writer, point->anchors[0]);
        vxp_put_vec3(writer, point->anchors[1]);
        vxp_put_vec3(writer, point->normal);
        vxp_put_float(writer, point->friction);
        vxp_put_float(writer, point->restitution);
        vxp_put_float(writer, point->normal_force);
        vxp_put_vec3(writer, point->friction_force);
    }
}

void vxp_body_put(vxp_writer *writer, const vxp_world *world, const vxp_terrain_state *terrain) {
    const vxp_body_state *body = vxp_instance_at(world, terrain->instance)->body;
    if (body == NULL) {
        vxp_put(writer, NO_BODY, 1);
        return;
    }
    vxp_put(writer, body->next_asleep != NULL ? ASLEEP : AWAKE, 1);
    vxp_put(writer, body->next_asleep != NULL ? body->island_order : 0, 8);
    vxp_put_vec3(writer, body->center);
    put_quat(writer, body->rotation);
    vxp_put_vec3(writer, body->linear_velocity);
    vxp_put_vec3(writer, body->angular_velocity);
    vxp_put_vec3(writer, body->force);
    vxp_put_vec3(writer, body->torque);
    vxp_put(writer, body->is_piece, 1);
    vxp_put(writer, body->is_disturbed, 1);
    vxp_put(writer, body->substeps, 1);
    vxp_put_int(writer, body->calm_periods);
    vxp_put_vec3(writer, body->calm_pose.position);
    put_quat(writer, body->calm_pose.rotation);
    vxp_put_float(writer, body->drift);
    vxp_put_float(writer, body->last_drift);
    vxp_put(writer, body->pair_count, 4);
    for (uint32_t i = 0; i < body->pair_count; i++) {
        put_pair(writer, &body->pairs[i]);
    }
}

static vxp_vec3 take_vector(vxp_reader *reader, float limit) {
    const vxp_vec3 vector = vxp_take_vec3(reader);
    reader->is_bad |= vxp_largest(vxp_vec3_abs(vector)) > limit;
    return vector;
}

/* A rotation that has never been set is zero. */
static vxp_quat take_quat(vxp_reader *reader, bool may_be_zero) {
    const vxp_vec3 axis = take_vector(reader, 2.0f);
    const vxp_quat rotation = {axis.x, axis.y, axis.z, vxp_take_float_in(reader, -2.0f, 2.0f)};
    const float squared = vxp_quat_dot(rotation, rotation);
    reader->is_bad |= fabsf(squared - 1.0f) > 1.0e-3f && !(may_be_zero && squared == 0.0f);
    return rotation;
}

static void take_pair(vxp_reader *reader, vxp_pair *pair) {
    vxp_manifold *manifold = &pair->manifold;
    pair->other_order = vxp_take(reader, 8);
    pair->other = VXP_NO_INSTANCE;
    pair->owner_is_first = vxp_take_up_to(reader, 1, 1) == 1;
    manifold->reuse_distance = vxp_take_float_in(reader, 0.0f, MAX_LENGTH);
    manifold->pose.position = take_vector(reader, MAX_LENGTH);
    manifold->pose.rotation = take_quat(reader, true);
    manifold->axis = take_vector(reader, 2.0f);
    reader->is_bad |=
        !vxp_vec3_equal(manifold->axis, (vxp_vec3){0}) && fabsf(vxp_length(manifold->axis) - 1.0f) > 1.0e-3f;
    manifold->count = vxp_take_up_to(reader, 1, VXP_MAX_CONTACTS);
    for (vxp_contact_point *point = manifold->points; point < manifold->points + manifold->count; point++) {
        point->anchors[0] = take_vector(reader, MAX_LENGTH);
        point->anchors[1] = take_vector(reader, MAX_LENGTH);
        point->normal = take_vector(reader, 2.0f);
        reader->is_bad |= fabsf(vxp_dot(point->normal, point->normal) - 1.0f) > 1.0e-2f;
        point->friction = vxp_take_float_in(reader, 0.0f, MAX_FRICTION);
        point->restitution = vxp_take_float_in(reader, 0.0f, 1.0f);
        point->normal_force = vxp_take_float_in(reader, 0.0f, INFINITY);
        point->friction_force = vxp_take_vec3(reader);
    }
}

static void take_state(vxp_reader *reader, vxp_body_state *body) {
    body->island_order = vxp_take(reader, 8);
    body->center = take_vector(reader, MAX_LENGTH);
    body->rotation = take_quat(reader, false);
    body->linear_velocity = take_vector(reader, MAX_LENGTH);
    body->angular_velocity = take_vector(reader, MAX_LENGTH);
    body->force = vxp_take_vec3(reader);
    body->torque = vxp_take_vec3(reader);
    body->is_piece = vxp_take_up_to(reader, 1, 1) == 1;
    body->is_disturbed = vxp_take_up_to(reader, 1, 1) == 1;
    body->substeps = vxp_take_up_to(reader, 1, VXP_MAX_SUBSTEPS);
    body->calm_periods = vxp_take_int(reader, -1, VXP_CALM_PERIODS);
    body->calm_pose.position = take_vector(reader, MAX_LENGTH);
    body->calm_pose.rotation = take_quat(reader, true);
    body->drift = vxp_take_float(reader);
    body->last_drift = vxp_take_float(reader);
}

vxp_result vxp_body_take(vxp_world *world, vxp_reader *reader, vxp_body_state **saved) {
    *saved = NULL;
    const uint32_t state = vxp_take_up_to(reader, 1, ASLEEP);
    if (state == NO_BODY) {
        return VXP_OK;
    }
    vxp_body_state *body = *saved = vxp_allocate(world, 1, sizeof *body);
    if (body == NULL) {
        return VXP_ERROR_MEMORY;
    }
    body->next_asleep = state == ASLEEP ? body : NULL;
    take_state(reader, body);
    const uint32_t count = vxp_take_up_to(reader, 4, (uint32_t)VXP_MIN(reader->left / MIN_PAIR_BYTES, UINT32_MAX));
    VXP_TRY(vxp_reserve(world, &body->pairs, &body->pair_capacity, count, sizeof *body->pairs));
    for (; body->pair_count < count; body->pair_count++) {
        vxp_pair *pair = &body->pairs[body->pair_count];
        take_pair(reader, pair);
        reader->is_bad |= body->pair_count > 0 && pair[-1].other_order >= pair->other_order;
    }
    return VXP_OK;
}

vxp_result vxp_bodies_reserve_load(vxp_world *world, uint32_t count) {
    VXP_TRY(VXP_RESERVE(world, world->bodies->all, count));
    return VXP_RESERVE(world, world->bodies->awake, count);
}

void vxp_bodies_begin_load(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    while (bodies->all.count > 0) {
        vxp_body_remove(world, bodies->all.items[bodies->all.count - 1]);
    }
    bodies->pending.events.count = bodies->published.events.count = bodies->published.impacts.count = 0;
}

void vxp_body_adopt(vxp_world *world, vxp_terrain_state *terrain, vxp_body_state *saved) {
    /* A new pivot changes the velocity that the scene has, which was saved as that of the right pivot. */
    const vxp_motion motion = vxp_instance_at(world, terrain->instance)->motion;
    if (saved == NULL || terrain->desc.border == VXP_BORDER_SOLID) {
        vxp_body_discard(world, saved);
        terrain->desc.is_dynamic = false;
        vxp_scene_reset_shape(world, terrain);
    } else {
        vxp_body_link(world, saved, terrain);
        vxp_body_measure(world, saved);
        world->bodies->has_empty_piece |= saved->is_piece && terrain->solid_cells == 0;
        saved->next_asleep = saved->inertia.mass > 0.0f ? saved->next_asleep : NULL;
        const vxp_body_state before = *saved;
        vxp_body_set_awake(world, saved, saved->inertia.mass > 0.0f && saved->next_asleep == NULL);
        saved->is_disturbed = before.is_disturbed;
        saved->calm_periods = before.calm_periods;
    }
    vxp_scene_set_motion(world->scene, terrain->instance, &motion);
}

static int compare_islands(const void *a, const void *b) {
    const uint64_t first = (*(vxp_body_state *const *)a)->island_order,
                   second = (*(vxp_body_state *const *)b)->island_order;
    return (first > second) - (first < second);
}

/* A pair's other instance is near its body, if it still exists. */
static void find_others(const vxp_world *world, vxp_body_state *body) {
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree,
                          vxp_bounds_grow(vxp_body_instance(world, body)->bounds, body->terrain->desc.cell_size));
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        for (uint32_t i = 0; i < body->pair_count; i++) {
            body->pairs[i].other =
                body->pairs[i].other_order == vxp_instance_at(world, index)->order ? index : body->pairs[i].other;
        }
    }
}

void vxp_bodies_end_load(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    if (bodies->all.count > 0) {
        qsort((void *)bodies->all.items, bodies->all.count, sizeof(vxp_body_state *), compare_islands);
    }
    vxp_body_state *ring = NULL;
    for (size_t i = 0; i < bodies->all.count; i++) {
        vxp_body_state *body = bodies->all.items[i];
        body->all_at = (uint32_t)i;
        find_others(world, body);
        if (body->next_asleep != NULL && ring != NULL && ring->island_order == body->island_order) {
            body->next_asleep = ring->next_asleep;
            ring->next_asleep = body;
        } else if (body->next_asleep != NULL) {
            ring = body;
        }
    }
}
