/* Queries of one terrain or of the whole world. They read cells on the CPU, so they are right straight after an edit
 * and need no GL. Points, lengths and directions are in world space and world units. A solid border counts as solid.
 * Any number of threads may call them at once, while no other call on the world is in progress. */
#ifndef VOXPHYS_QUERY_H
#define VOXPHYS_QUERY_H

#include "base.h"

/* All within `radius` of the line from `a` to `b`. It is a sphere if those are equal. */
typedef struct vxp_capsule {
    vxp_vec3 a, b;
    float radius;
} vxp_capsule;

typedef struct vxp_hit {
    bool found;          /* If false, the rest is zero. */
    float distance;      /* How far a cast went; or the signed distance to the surface, negative inside. */
    vxp_vec3 point;      /* On the surface. */
    vxp_vec3 normal;     /* Unit length, out of the solid. */
    vxp_ivec3 place;     /* The solid cell at `point`; outside the grid for a solid border. */
    vxp_cell cell;       /* What it holds; all zero for a solid border. */
    vxp_terrain terrain; /* The one that was hit. */
} vxp_hit;

/* A line with the solid on its left, seen from the terrain's +z: anticlockwise around an island. */
typedef struct vxp_outline {
    const vxp_vec3 *points;
    size_t count;
    bool is_loop; /* The last point joins the first, and there are at least 4. Otherwise there are at least 2. */
} vxp_outline;

/* The colour and material at a point. All zero outside the grid, whatever the border. */
VXP_API vxp_result vxp_terrain_get_cell(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, vxp_cell *cell);

/* The nearest point of the surface within `max_distance`, from inside or outside. The distance is exact; the normal is
 * smoothed over three cells, so that a staircase of cells reads as a slope. */
VXP_API vxp_result vxp_terrain_find_nearest(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float max_distance,
                                            vxp_hit *hit);

/* The first solid on the way from `origin` to `origin + translation`, with the normal of the cell's face. A cast that
 * starts inside solid hits at distance 0, with a normal that faces back along the way. */
VXP_API vxp_result vxp_terrain_cast_ray(vxp_world *world, vxp_terrain terrain, vxp_vec3 origin, vxp_vec3 translation,
                                        vxp_hit *hit);

/* The same for a moving shape, with the normal at its point of contact. The radius is above 0. A shape that starts by
 * just touching the surface may move along it or away from it. */
VXP_API vxp_result vxp_terrain_cast_sphere(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, float radius,
                                           vxp_vec3 translation, vxp_hit *hit);
VXP_API vxp_result vxp_terrain_cast_capsule(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule,
                                            vxp_vec3 translation, vxp_hit *hit);

/* Whether the capsule reaches into any solid. Its radius is above 0. */
VXP_API vxp_result vxp_terrain_overlap(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, bool *overlaps);

/* The same queries against all terrains whose layers share a bit with `mask`. Colliders are not hit. Of two equally
 * near hits, that of the older terrain is reported. */
VXP_API vxp_result vxp_world_cast_ray(vxp_world *world, vxp_vec3 origin, vxp_vec3 translation, uint64_t mask,
                                      vxp_hit *hit);
VXP_API vxp_result vxp_world_cast_sphere(vxp_world *world, vxp_vec3 center, float radius, vxp_vec3 translation,
                                         uint64_t mask, vxp_hit *hit);
VXP_API vxp_result vxp_world_cast_capsule(vxp_world *world, vxp_capsule capsule, vxp_vec3 translation, uint64_t mask,
                                          vxp_hit *hit);

/* If the point is inside any of the terrains, only the surfaces of those count. */
VXP_API vxp_result vxp_world_find_nearest(vxp_world *world, vxp_vec3 point, float max_distance, uint64_t mask,
                                          vxp_hit *hit);

/* `*count` gets the number of terrains that the capsule reaches into, and `terrains` gets the oldest `capacity` of
 * them, oldest first. `terrains` may be NULL if `capacity` is 0. */
VXP_API vxp_result vxp_world_overlap(vxp_world *world, vxp_capsule capsule, uint64_t mask, vxp_terrain *terrains,
                                     size_t capacity, size_t *count);

/* The outlines of a 2D terrain's solid cells in `region`, simplified to stray at most `tolerance` from the cells'
 * edges. Where solid goes on past the region a line ends, exactly where that of the next region starts. `*outlines` is
 * borrowed until the next call for this terrain succeeds, or the terrain is destroyed. */
VXP_API vxp_result vxp_terrain_trace_outlines(vxp_world *world, vxp_terrain terrain, vxp_region region, float tolerance,
                                              const vxp_outline **outlines, size_t *count);

#endif
