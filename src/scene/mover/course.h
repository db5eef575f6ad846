/* The terrains that a mover can meet during one step, as if they were one.
 *
 * The course's space has the world's axes, its origin where the mover starts, and a unit of about a cell. */
#ifndef VXP_SCENE_COURSE_H
#define VXP_SCENE_COURSE_H

#include "scene/terrains.h"
#include "terrain/query/collide.h"

/* Up to this many terrains near the mover, with this many boxes of cells, are looked up only once a step. */
#define VXP_COURSE_TERRAINS 12
#define VXP_COURSE_BOXES 512

typedef struct vxp_course_terrain {
    vxp_nearby nearby;
    vxp_point origin;  /* The course's, in the grid. */
    vxp_point axes[3]; /* The grid's, in the course. The third is zero in 2D. */
    double scale;      /* Cells to a unit of the course. */
} vxp_course_terrain;

typedef struct vxp_course {
    const vxp_scene *scene;
    const vxp_terrain_state *only; /* If it is NULL, all terrains on `mask` count. */
    uint64_t mask;
    const vxp_terrain_state *ignored; /* May be NULL. */
    vxp_vec3 origin;
    double unit;
    float lone_cell_size; /* Lone cells that are smaller than this do not count. */
    bool is_gathered;
    vxp_box bounds; /* Of what was gathered. */
    uint32_t count;
    vxp_course_terrain terrains[VXP_COURSE_TERRAINS];
} vxp_course;

typedef struct vxp_course_hit {
    double time, distance;
    vxp_point point, normal; /* As in a vxp_grid_hit, but in the course's space. */
    const vxp_terrain_state *terrain;
    vxp_ivec3 cell;
    double cell_size;
} vxp_course_hit;

/* Makes later queries within `bounds` cheaper. `storage` has VXP_COURSE_BOXES boxes, and must outlive the queries. */
void vxp_course_gather(vxp_course *course, vxp_box bounds, vxp_box *storage);

/* These are the queries of collide.h. */
bool vxp_course_closest(const vxp_course *course, vxp_grid_capsule capsule, vxp_course_hit *hit);
bool vxp_course_sweep(const vxp_course *course, vxp_grid_capsule capsule, vxp_point translation, double slack,
                      vxp_course_hit *hit);
bool vxp_course_ray(const vxp_course *course, vxp_point origin, vxp_point translation, vxp_course_hit *hit);
bool vxp_course_is_solid(const vxp_course *course, vxp_point point);
vxp_point vxp_course_smooth_normal(const vxp_course *course, const vxp_course_hit *hit);

vxp_course_terrain vxp_course_enter(const vxp_course *course, const vxp_terrain_state *terrain);
vxp_point vxp_course_to_grid(const vxp_course_terrain *terrain, vxp_point point);

/* The point of the course that lies at `in_grid`. In 2D it keeps the depth of `anchor`. */
vxp_point vxp_course_from_grid(const vxp_course_terrain *terrain, vxp_point in_grid, vxp_point anchor);

static inline vxp_point vxp_course_vector(const vxp_course *course, vxp_vec3 vector) {
    return vxp_point_scale(vxp_point_of(vector), 1.0 / course->unit);
}

/* start + offset in world space, where `offset` is in the course's units. */
static inline vxp_vec3 vxp_course_offset(const vxp_course *course, vxp_vec3 start, vxp_point offset) {
    return vxp_point_to_vec3(vxp_point_move(vxp_point_of(start), offset, course->unit));
}

#endif
