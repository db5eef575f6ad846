/* Queries of one terrain or of the whole world. They read cells on the CPU, so they see an edit immediately, and they
 * need no GL. Points, lengths and directions are in world space and world units. A solid border counts as solid. Any
 * number of threads may call them at the same time, while no other call on the world is in progress. */
#ifndef VOXPHYS_QUERY_H
#define VOXPHYS_QUERY_H

#include "base.h"

/* All points within `radius` of the line from `a` to `b`. It is a sphere if `a` equals `b`. */
typedef struct vxp_capsule {
    vxp_vec3 a, b;
    float radius;
} vxp_capsule;

typedef struct vxp_hit {
    bool found;          /* If false, the other fields are zero. */
    float distance;      /* How far a cast travelled, or the signed distance to the surface (negative inside). */
    vxp_vec3 point;      /* On the surface. */
    vxp_vec3 normal;     /* A unit vector that points out of the solid. */
    vxp_ivec3 place;     /* The coordinates of the solid cell. For a solid border they are outside the grid. */
    vxp_cell cell;       /* That cell's colour and material. All zero for a solid border. */
    vxp_terrain terrain; /* The terrain that was hit. */
} vxp_hit;

/* A line with the solid on its left, seen from the terrain's +z: anticlockwise around an island. */
typedef struct vxp_outline {
    const vxp_vec3 *points;
    size_t count;
    bool is_loop; /* The last point joins the first, and there are at least 4. Otherwise there are at least 2. */
} vxp_outline;

/* Returns the colour and material at a point. They are all zero outside the grid, even with a solid border. */
VXP_API vxp_result vxp_terrain_get_cell(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, vxp_cell *cell);

/* Finds the nearest point of the surface within `max_distance`, from inside or outside. The distance is exact. The
 * normal is smoothed over three cells, so that a staircase of cells acts as a slope. */
VXP_API vxp_result vxp_terrain_find_nearest(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float max_distance,
                                            vxp_hit *hit);

/* Finds the first solid cell on the line from `origin` to `origin + translation`, with the normal of the cell's face. A
 * cast that starts inside a solid cell hits at distance 0, with a normal that points against the translation. */
VXP_API vxp_result vxp_terrain_cast_ray(vxp_world *world, vxp_terrain terrain, vxp_vec3 origin, vxp_vec3 translation,
                                        vxp_hit *hit);

/* These do the same for a moving shape, with the normal at its point of contact. The radius must be above 0. A shape
 * that starts by just touching the surface may move along it or away from it. */
VXP_API vxp_result vxp_terrain_cast_sphere(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, float radius,
                                           vxp_vec3 translation, vxp_hit *hit);
VXP_API vxp_result vxp_terrain_cast_capsule(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule,
                                            vxp_vec3 translation, vxp_hit *hit);

/* Returns whether the capsule overlaps any solid cell. Its radius must be above 0. */
VXP_API vxp_result vxp_terrain_overlap(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, bool *overlaps);

/* The same queries against all terrains whose layers share a bit with `mask`. Colliders are not hit. If two hits are
 * equally near, the hit on the older terrain is reported. */
VXP_API vxp_result vxp_world_cast_ray(vxp_world *world, vxp_vec3 origin, vxp_vec3 translation, uint64_t mask,
                                      vxp_hit *hit);
VXP_API vxp_result vxp_world_cast_sphere(vxp_world *world, vxp_vec3 center, float radius, vxp_vec3 translation,
                                         uint64_t mask, vxp_hit *hit);
VXP_API vxp_result vxp_world_cast_capsule(vxp_world *world, vxp_capsule capsule, vxp_vec3 translation, uint64_t mask,
                                          vxp_hit *hit);

/* If the point is inside any of the terrains, only the surfaces of those terrains count. */
VXP_API vxp_result vxp_world_find_nearest(vxp_world *world, vxp_vec3 point, float max_distance, uint64_t mask,
                                          vxp_hit *hit);

/* `*count` gets the number of terrains that the capsule overlaps. `terrains` gets up to `capacity` of them, starting
 * with the oldest. `terrains` may be NULL if `capacity` is 0. */
VXP_API vxp_result vxp_world_overlap(vxp_world *world, vxp_capsule capsule, uint64_t mask, vxp_terrain *terrains,
                                     size_t capacity, size_t *count);

/* Traces the outlines of a 2D terrain's solid cells in `region`, and simplifies them to within `tolerance` of the
 * cells' edges. Where the solid continues past the region, a line ends exactly where the line of the next region
 * starts. `*outlines` is valid until the next successful call for this terrain, or until the terrain is destroyed. */
VXP_API vxp_result vxp_terrain_trace_outlines(vxp_world *world, vxp_terrain terrain, vxp_region region, float tolerance,
                                              const vxp_outline **outlines, size_t *count);

#endif
