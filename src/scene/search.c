/* Each terrain answers as it would alone, and the best answer wins, so the order of the tree's leaves does not show. */
#include "scene/search.h"

#include "terrain/query/query.h"

/* A cast goes on this part of its length past its best hit, so that rounding cannot hide an equally near one. */
#define TIE_MARGIN 1.0e-5f

/* The search for a nearest point starts within this many world units, and widens by this factor. */
#define FIRST_RADIUS 0.5f
#define WIDENING 4.0f

typedef struct best_hit {
    vxp_hit hit;
    uint64_t order;
} best_hit;

static void keep_better(best_hit *best, const vxp_hit *hit, uint64_t order) {
    if (!best->hit.found || hit->distance < best->hit.distance ||
        (hit->distance == best->hit.distance && order < best->order)) {
        *best = (best_hit){*hit, order};
    }
}

static vxp_bounds bounds_of(vxp_capsule capsule) {
    return vxp_bounds_grow(vxp_bounds_include((vxp_bounds){capsule.a, capsule.a}, capsule.b), capsule.radius);
}

vxp_hit vxp_scene_cast(const vxp_scene *scene, vxp_capsule capsule, vxp_vec3 translation, uint64_t mask) {
    const float length = vxp_length(translation);
    best_hit best = {0};
    float limit = 1.0f;
    vxp_bvh_search search;
    vxp_bvh_begin_sweep(&search, &scene->tree, bounds_of(capsule), translation);
    for (uint32_t index; (index = vxp_bvh_next_sweep(&search, limit)) != VXP_BVH_NONE;) {
        const vxp_terrain_state *terrain = vxp_scene_terrain(scene, index, mask);
        if (terrain == NULL || !vxp_bvh_sweep_reaches(&search, &scene->instances[index].bounds, limit)) {
            continue;
        }
        vxp_hit hit;
        if (vxp_query_cast(terrain, capsule, translation, limit, &hit)) {
            keep_better(&best, &hit, scene->instances[index].order);
            limit = best.hit.distance < length ? VXP_MIN(best.hit.distance / length + TIE_MARGIN, 1.0f) : 1.0f;
        }
    }
    return best.hit;
}

/* False if the point is in none of the terrains. */
static bool search_from_inside(const vxp_scene *scene, vxp_vec3 point, float max_distance, uint64_t mask,
                               best_hit *best) {
    bool is_inside = false;
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &scene->tree, (vxp_bounds){point, point});
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_terrain_state *terrain = vxp_scene_terrain(scene, index, mask);
        if (terrain != NULL && vxp_query_inside(terrain, point)) {
            is_inside = true;
            vxp_hit hit;
            if (vxp_query_nearest(terrain, point, max_distance, &hit)) {
                keep_better(best, &hit, scene->instances[index].order);
            }
        }
    }
    return is_inside;
}

static void search_within(const vxp_scene *scene, vxp_vec3 point, float radius, uint64_t mask, best_hit *best) {
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &scene->tree, vxp_bounds_grow((vxp_bounds){point, point}, radius));
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_terrain_state *terrain = vxp_scene_terrain(scene, index, mask);
        const vxp_bounds bounds = scene->instances[index].bounds;
        const vxp_vec3 gap =
            vxp_vec3_max(vxp_vec3_max(vxp_sub(bounds.min, point), vxp_sub(point, bounds.max)), vxp_splat(0.0f));
        const float reach = (best->hit.found ? best->hit.distance : radius) * (1.0f + TIE_MARGIN);
        vxp_hit hit;
        if (terrain != NULL && vxp_length(gap) <= reach && vxp_query_nearest(terrain, point, radius, &hit)) {
            keep_better(best, &hit, scene->instances[index].order);
        }
    }
}

vxp_hit vxp_scene_find_nearest(const vxp_scene *scene, vxp_vec3 point, float max_distance, uint64_t mask) {
    best_hit best = {0};
    bool is_done = search_from_inside(scene, point, max_distance, mask, &best);
    float radius = FIRST_RADIUS;
    while (!is_done) {
        search_within(scene, point, VXP_MIN(radius, max_distance), mask, &best);
        is_done = best.hit.found || radius >= max_distance;
        radius *= WIDENING;
    }
    return best.hit;
}

/* Inserts a terrain among the `count` found so far, of which the list has the oldest. */
static void insert_by_age(const vxp_world *world, const vxp_terrain_state *terrain, vxp_terrain *list, size_t capacity,
                          size_t count) {
    const uint64_t order = vxp_terrain_order(world->scene, terrain);
    size_t at = VXP_MIN(count, capacity);
    for (; at > 0 && vxp_terrain_order(world->scene, vxp_terrain_find(world, NULL, list[at - 1])) > order; at--) {
        if (at < capacity) {
            list[at] = list[at - 1];
        }
    }
    if (at < capacity) {
        list[at].id = terrain->id;
    }
}

size_t vxp_scene_overlap(const vxp_world *world, vxp_capsule capsule, uint64_t mask, vxp_terrain *terrains,
                         size_t capacity) {
    size_t count = 0;
    vxp_bvh_search search;
    const vxp_bounds end = bounds_of((vxp_capsule){capsule.a, capsule.a, capsule.radius});
    vxp_bvh_begin_sweep(&search, &world->scene->tree, end, vxp_sub(capsule.b, capsule.a));
    for (uint32_t index; (index = vxp_bvh_next_sweep(&search, 1.0f)) != VXP_BVH_NONE;) {
        const vxp_terrain_state *terrain = vxp_scene_terrain(world->scene, index, mask);
        if (terrain != NULL && vxp_query_overlap(terrain, capsule)) {
            insert_by_age(world, terrain, terrains, capacity, count++);
        }
    }
    return count;
}
