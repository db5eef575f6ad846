/* The public queries. Each checks its arguments and then asks one terrain, or the scene. */
#include "base/check.h"
#include "scene/search.h"
#include "terrain/query/query.h"

/* In world units. A radius of 0 would make a shape a ray. */
#define MIN_RADIUS 1.0e-9f

/* What a query asks: one terrain if the handle is not NULL, and otherwise those on `mask`. */
typedef struct subject {
    const vxp_terrain *handle;
    uint64_t mask;
} subject;

static vxp_result find_subject(vxp_world *speaker, const vxp_world *world, subject asked,
                               const vxp_terrain_state **terrain) {
    *terrain = asked.handle != NULL ? vxp_terrain_find(world, speaker, *asked.handle) : NULL;
    return asked.handle != NULL && *terrain == NULL ? VXP_ERROR_HANDLE : VXP_OK;
}

static subject one(const vxp_terrain *handle) {
    return (subject){.handle = handle};
}

static subject all_on(uint64_t mask) {
    return (subject){.mask = mask};
}

static vxp_result get_cell(vxp_world *speaker, const vxp_world *world, vxp_terrain handle, vxp_vec3 point,
                           vxp_cell *cell) {
    const vxp_terrain_state *terrain = vxp_terrain_find(world, speaker, handle);
    if (terrain == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_check_vec3(speaker, "point", point));
    VXP_REQUIRE_POINTER(speaker, cell);
    *cell = vxp_query_cell(terrain, point);
    return VXP_OK;
}

static vxp_result find_nearest(vxp_world *speaker, const vxp_world *world, subject asked, vxp_vec3 point,
                               float max_distance, vxp_hit *hit) {
    const vxp_terrain_state *terrain;
    VXP_TRY(find_subject(speaker, world, asked, &terrain));
    VXP_TRY(vxp_check_vec3(speaker, "point", point));
    VXP_TRY(vxp_check_float(speaker, "max_distance", max_distance, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(speaker, hit);
    if (terrain == NULL) {
        *hit = vxp_scene_find_nearest(world->scene, point, max_distance, asked.mask);
    } else if (!vxp_query_nearest(terrain, point, max_distance, hit)) {
        *hit = (vxp_hit){0};
    }
    return VXP_OK;
}

/* The capsule has been checked. With a radius of 0 it is a ray. */
static vxp_result cast(vxp_world *speaker, const vxp_world *world, subject asked, vxp_capsule capsule,
                       vxp_vec3 translation, vxp_hit *hit) {
    const vxp_terrain_state *terrain;
    VXP_TRY(find_subject(speaker, world, asked, &terrain));
    VXP_TRY(vxp_check_vec3(speaker, "translation", translation));
    VXP_REQUIRE_POINTER(speaker, hit);
    if (terrain == NULL) {
        *hit = vxp_scene_cast(world->scene, capsule, translation, asked.mask);
    } else if (!vxp_query_cast(terrain, capsule, translation, 1.0f, hit)) {
        *hit = (vxp_hit){0};
    }
    return VXP_OK;
}

static vxp_result cast_ray(vxp_world *speaker, const vxp_world *world, subject asked, vxp_vec3 origin,
                           vxp_vec3 translation, vxp_hit *hit) {
    VXP_TRY(vxp_check_vec3(speaker, "origin", origin));
    return cast(speaker, world, asked, (vxp_capsule){origin, origin, 0.0f}, translation, hit);
}

static vxp_result cast_sphere(vxp_world *speaker, const vxp_world *world, subject asked, vxp_vec3 center, float radius,
                              vxp_vec3 translation, vxp_hit *hit) {
    VXP_TRY(vxp_check_vec3(speaker, "center", center));
    VXP_TRY(vxp_check_float(speaker, "radius", radius, MIN_RADIUS, VXP_MAX_MAGNITUDE));
    return cast(speaker, world, asked, (vxp_capsule){center, center, radius}, translation, hit);
}

static vxp_result check_capsule(vxp_world *speaker, vxp_capsule capsule) {
    VXP_TRY(vxp_check_vec3(speaker, "capsule.a", capsule.a));
    VXP_TRY(vxp_check_vec3(speaker, "capsule.b", capsule.b));
    return vxp_check_float(speaker, "capsule.radius", capsule.radius, MIN_RADIUS, VXP_MAX_MAGNITUDE);
}

static vxp_result cast_capsule(vxp_world *speaker, const vxp_world *world, subject asked, vxp_capsule capsule,
                               vxp_vec3 translation, vxp_hit *hit) {
    VXP_TRY(check_capsule(speaker, capsule));
    return cast(speaker, world, asked, capsule, translation, hit);
}

static vxp_result overlap_one(vxp_world *speaker, const vxp_world *world, vxp_terrain handle, vxp_capsule capsule,
                              bool *overlaps) {
    const vxp_terrain_state *terrain = vxp_terrain_find(world, speaker, handle);
    if (terrain == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(check_capsule(speaker, capsule));
    VXP_REQUIRE_POINTER(speaker, overlaps);
    *overlaps = vxp_query_overlap(terrain, capsule);
    return VXP_OK;
}

static vxp_result overlap_all(vxp_world *speaker, const vxp_world *world, vxp_capsule capsule, uint64_t mask,
                              vxp_terrain *terrains, size_t capacity, size_t *count) {
    VXP_TRY(check_capsule(speaker, capsule));
    VXP_REQUIRE(speaker, terrains != NULL || capacity == 0, "terrains must not be NULL unless capacity is 0");
    VXP_REQUIRE_POINTER(speaker, count);
    *count = vxp_scene_overlap(world, capsule, mask, terrains, capacity);
    return VXP_OK;
}

vxp_result vxp_terrain_get_cell(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, vxp_cell *cell) {
    VXP_RUN_QUERY(world, get_cell, terrain, point, cell);
}

vxp_result vxp_terrain_find_nearest(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float max_distance,
                                    vxp_hit *hit) {
    VXP_RUN_QUERY(world, find_nearest, one(&terrain), point, max_distance, hit);
}

vxp_result vxp_terrain_cast_ray(vxp_world *world, vxp_terrain terrain, vxp_vec3 origin, vxp_vec3 translation,
                                vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_ray, one(&terrain), origin, translation, hit);
}

vxp_result vxp_terrain_cast_sphere(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, float radius,
                                   vxp_vec3 translation, vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_sphere, one(&terrain), center, radius, translation, hit);
}

vxp_result vxp_terrain_cast_capsule(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, vxp_vec3 translation,
                                    vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_capsule, one(&terrain), capsule, translation, hit);
}

vxp_result vxp_terrain_overlap(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, bool *overlaps) {
    VXP_RUN_QUERY(world, overlap_one, terrain, capsule, overlaps);
}

vxp_result vxp_world_find_nearest(vxp_world *world, vxp_vec3 point, float max_distance, uint64_t mask, vxp_hit *hit) {
    VXP_RUN_QUERY(world, find_nearest, all_on(mask), point, max_distance, hit);
}

vxp_result vxp_world_cast_ray(vxp_world *world, vxp_vec3 origin, vxp_vec3 translation, uint64_t mask, vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_ray, all_on(mask), origin, translation, hit);
}

vxp_result vxp_world_cast_sphere(vxp_world *world, vxp_vec3 center, float radius, vxp_vec3 translation, uint64_t mask,
                                 vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_sphere, all_on(mask), center, radius, translation, hit);
}

vxp_result vxp_world_cast_capsule(vxp_world *world, vxp_capsule capsule, vxp_vec3 translation, uint64_t mask,
                                  vxp_hit *hit) {
    VXP_RUN_QUERY(world, cast_capsule, all_on(mask), capsule, translation, hit);
}

vxp_result vxp_world_overlap(vxp_world *world, vxp_capsule capsule, uint64_t mask, vxp_terrain *terrains,
                             size_t capacity, size_t *count) {
    VXP_RUN_QUERY(world, overlap_all, capsule, mask, terrains, capacity, count);
}
