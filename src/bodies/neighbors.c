/* Which instances each awake body may touch. Bodies that lie near each other share one search of the tree. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"
#include "bodies/wide.h"

#include <string.h>

/* A shared search holds this many instances. The bodies of one that finds more are taken in two halves. */
enum { MAX_NEARBY = 192 };

typedef struct nearby {
    uint32_t count;
    uint32_t indices[MAX_NEARBY];
    float low[3][MAX_NEARBY], high[3][MAX_NEARBY]; /* Their boxes, by axis. */
} nearby;

bool vxp_can_collide(const vxp_instance *body, const vxp_instance *other) {
    if (other == body || other->desc.kind == VXP_INSTANCE_FIELD ||
        (body->body->terrain->desc.collision_mask & other->desc.layers) == 0) {
        return false;
    }
    return other->body == NULL ||
           (other->body->inertia.mass > 0.0f && (other->body->terrain->desc.collision_mask & body->desc.layers) != 0);
}

static vxp_bounds reach_of(const vxp_instance *instance) {
    if (instance->is_driven) {
        return instance->body->reach_bounds;
    }
    return vxp_is_moved_by_host(instance) ? instance->swept_bounds : instance->tick_bounds;
}

static bool owns_pair(const vxp_body_state *body, const vxp_instance *other) {
    return !other->is_driven || (other->order < body->order && other->body->round == body->round);
}

/* Adds an instance whose box overlaps the body's, if they make a pair. The list stays sorted by order. */
static size_t consider(const vxp_world *world, const vxp_body_state *body, uint32_t index, uint32_t *list,
                       size_t count) {
    const vxp_instance *instances = world->scene->instances, *other = &instances[index];
    if (!owns_pair(body, other) || !vxp_can_collide(vxp_body_instance(world, body), other)) {
        return count;
    }
    size_t at = count;
    for (; at > 0 && instances[list[at - 1]].order > other->order; at--) {
        list[at] = list[at - 1];
    }
    list[at] = index;
    return count + 1;
}

static void move_pair(vxp_pair *to, const vxp_pair *from) {
    if (to != from) {
        memcpy(to, from, offsetof(vxp_pair, manifold.points) + from->manifold.count * sizeof(vxp_contact_point));
    }
}

/* Drops the pairs that are not listed, and then makes room for the new ones, from the back. */
static void merge_pairs(const vxp_world *world, vxp_body_state *body, const uint32_t *neighbors, size_t count) {
    const vxp_instance *instances = world->scene->instances;
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < body->pair_count; i++) {
        while (next < count && instances[neighbors[next]].order < body->pairs[i].other_order) {
            next++;
        }
        if (next < count && instances[neighbors[next]].order == body->pairs[i].other_order) {
            move_pair(&body->pairs[kept++], &body->pairs[i]);
        }
    }
    for (size_t i = count; i > 0; i--) {
        vxp_pair *pair = &body->pairs[i - 1];
        const uint64_t order = instances[neighbors[i - 1]].order;
        if (kept > 0 && body->pairs[kept - 1].other_order == order) {
            move_pair(pair, &body->pairs[--kept]);
        } else {
            memset(pair, 0, offsetof(vxp_pair, manifold.points));
            pair->other_order = order;
        }
        pair->other = neighbors[i - 1];
    }
    body->pair_count = (uint32_t)count;
    body->pairs_done = 0;
}

static void put_box(nearby *found, uint32_t at, vxp_bounds box) {
    for (int axis = 0; axis < 3; axis++) {
        found->low[axis][at] = vxp_component(box.min, axis);
        found->high[axis][at] = vxp_component(box.max, axis);
    }
}

/* False if there are too many. */
static bool find_nearby(const vxp_world *world, vxp_bounds bounds, nearby *found) {
    found->count = 0;
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, bounds);
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE; found->count++) {
        if (found->count == MAX_NEARBY) {
            return false;
        }
        found->indices[found->count] = index;
        put_box(found, found->count, reach_of(vxp_instance_at(world, index)));
    }
    for (uint32_t at = found->count; at % 4 != 0; at++) {
        put_box(found, at, vxp_bounds_none());
    }
    return true;
}

/* A bit for each of four boxes that overlaps `box` along an axis. */
static inline uint32_t overlaps(const nearby *found, uint32_t first, int axis, float low, float high) {
    return vxp_wide_at_most(vxp_wide_load(&found->low[axis][first]), vxp_wide_splat(high)) &
           vxp_wide_at_most(vxp_wide_splat(low), vxp_wide_load(&found->high[axis][first]));
}

static void pair_with_nearby(const vxp_world *world, vxp_body_state *body, const nearby *found) {
    const vxp_bounds box = body->reach_bounds;
    uint32_t neighbors[MAX_NEARBY];
    size_t count = 0;
    for (uint32_t start = 0; start < found->count; start += 64) {
        uint64_t hits = 0;
        for (uint32_t first = start; first < VXP_MIN(found->count, start + 64); first += 4) {
            const uint64_t lanes = overlaps(found, first, 0, box.min.x, box.max.x) &
                                   overlaps(found, first, 1, box.min.y, box.max.y) &
                                   overlaps(found, first, 2, box.min.z, box.max.z);
            hits |= lanes << (first - start);
        }
        for (; hits != 0; hits &= hits - 1) {
            count = consider(world, body, found->indices[start + vxp_word_lowest(hits)], neighbors, count);
        }
    }
    if (count <= body->pair_capacity) {
        merge_pairs(world, body, neighbors, count);
    }
}

void vxp_bodies_list_pairs(const vxp_world *world, vxp_body_state *const *bodies, uint32_t count) {
    for (uint32_t first = 0, size = count; first < count;) {
        size = VXP_MIN(size, count - first);
        vxp_bounds bounds = vxp_bounds_none();
        for (uint32_t i = first; i < first + size; i++) {
            bounds = vxp_bounds_union(bounds, bodies[i]->reach_bounds);
        }
        nearby found;
        const bool fits = find_nearby(world, bounds, &found);
        if (!fits && size > 1) {
            size /= 2;
            continue;
        }
        for (uint32_t i = first; i < first + size && fits; i++) {
            pair_with_nearby(world, bodies[i], &found);
        }
        first += size;
    }
}

vxp_result vxp_body_list_pairs(vxp_world *world, vxp_body_state *body) {
    vxp_bodies *bodies = world->bodies;
    size_t count = 0;
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, body->reach_bounds);
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_bounds box = reach_of(vxp_instance_at(world, index));
        if (vxp_bounds_overlap(box, body->reach_bounds)) {
            VXP_TRY(VXP_RESERVE(world, bodies->numbers, count + 1));
            count = consider(world, body, index, bodies->numbers.items, count);
        }
    }
    VXP_TRY(vxp_reserve(world, &body->pairs, &body->pair_capacity, count, sizeof *body->pairs));
    merge_pairs(world, body, bodies->numbers.items, count);
    return VXP_OK;
}
