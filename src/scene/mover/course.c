#include "scene/mover/course.h"

/* In cells: a smoothed normal takes in the cells within this distance. */
#define NORMAL_REACH 3.0

/* A world box grows by this part of the origin's distance, which covers its rounding to floats. */
#define ROUNDING_MARGIN 1.0e-6f

vxp_course_terrain vxp_course_enter(const vxp_course *course, const vxp_terrain_state *terrain) {
    return (vxp_course_terrain){
        .nearby = {.terrain = terrain, .skips_lone_cells = terrain->desc.cell_size < course->lone_cell_size},
        .origin = vxp_space_point(terrain, course->origin),
        .axes = {vxp_world_axis(terrain, 0), vxp_world_axis(terrain, 1),
                 terrain->is_2d ? (vxp_point){{0.0}} : vxp_world_axis(terrain, 2)},
        .scale = course->unit / terrain->desc.cell_size};
}

static vxp_point vector_to_grid(const vxp_course_terrain *terrain, vxp_point vector) {
    const vxp_point *axes = terrain->axes;
    const vxp_point turned = {
        {vxp_point_dot(axes[0], vector), vxp_point_dot(axes[1], vector), vxp_point_dot(axes[2], vector)}};
    return vxp_point_scale(turned, terrain->scale);
}

static vxp_point direction_from_grid(const vxp_course_terrain *terrain, vxp_point direction) {
    const vxp_point *axes = terrain->axes;
    return vxp_point_move(vxp_point_move(vxp_point_scale(axes[0], direction.at[0]), axes[1], direction.at[1]), axes[2],
                          direction.at[2]);
}

vxp_point vxp_course_to_grid(const vxp_course_terrain *terrain, vxp_point point) {
    return vxp_point_move(terrain->origin, vector_to_grid(terrain, point), 1.0);
}

vxp_point vxp_course_from_grid(const vxp_course_terrain *terrain, vxp_point in_grid, vxp_point anchor) {
    const vxp_point offset = vxp_point_sub(in_grid, vxp_course_to_grid(terrain, anchor));
    return vxp_point_move(anchor, direction_from_grid(terrain, offset), 1.0 / terrain->scale);
}

static vxp_grid_capsule capsule_to_grid(const vxp_course_terrain *terrain, vxp_grid_capsule capsule) {
    return (vxp_grid_capsule){vxp_course_to_grid(terrain, capsule.start), vector_to_grid(terrain, capsule.axis),
                              capsule.radius * terrain->scale};
}

static vxp_box box_to_grid(const vxp_course_terrain *terrain, vxp_box box) {
    const vxp_point half = vxp_point_scale(vxp_point_sub(box.max, box.min), 0.5);
    const vxp_point center = vxp_course_to_grid(terrain, vxp_point_move(box.min, half, 1.0));
    vxp_point reach;
    for (int i = 0; i < 3; i++) {
        const double *axis = terrain->axes[i].at;
        reach.at[i] = fabs(axis[0]) * half.at[0] + fabs(axis[1]) * half.at[1] + fabs(axis[2]) * half.at[2];
    }
    vxp_box result = {vxp_point_move(center, reach, -terrain->scale), vxp_point_move(center, reach, terrain->scale)};
    if (terrain->nearby.terrain->is_2d) {
        result.min.at[2] = -VXP_FAR_AWAY;
        result.max.at[2] = VXP_FAR_AWAY;
    }
    return result;
}

/* A walk over the terrains that may reach into a box: those that were gathered, or else those that the tree has. */
typedef struct visit {
    const vxp_course *course;
    bool is_gathered;
    uint32_t next;
    vxp_bvh_search search;
    vxp_course_terrain current;
} visit;

static void begin_visit(visit *state, const vxp_course *course, vxp_box box) {
    state->course = course;
    state->next = 0;
    state->is_gathered = course->is_gathered && (course->only != NULL || vxp_box_holds(&course->bounds, &box));
    if (!state->is_gathered) {
        const vxp_bounds bounds = {vxp_course_offset(course, course->origin, box.min),
                                   vxp_course_offset(course, course->origin, box.max)};
        vxp_bvh_begin_overlap(&state->search, &course->scene->tree,
                              vxp_bounds_grow(bounds, ROUNDING_MARGIN * vxp_length(course->origin)));
    }
}

static const vxp_course_terrain *next_terrain(visit *state) {
    const vxp_course *course = state->course;
    if (state->is_gathered) {
        state->next += state->next < course->count && course->terrains[state->next].nearby.terrain == course->ignored;
        return state->next < course->count ? &course->terrains[state->next++] : NULL;
    }
    for (uint32_t index; (index = vxp_bvh_next_overlap(&state->search)) != VXP_BVH_NONE;) {
        const vxp_terrain_state *terrain = vxp_scene_terrain(course->scene, index, course->mask);
        if (terrain != NULL && terrain != course->ignored &&
            vxp_bounds_overlap(course->scene->instances[index].bounds, state->search.bounds)) {
            state->current = vxp_course_enter(course, terrain);
            return &state->current;
        }
    }
    return NULL;
}

static bool is_older(const vxp_course *course, const vxp_terrain_state *a, const vxp_terrain_state *b) {
    return vxp_terrain_order(course->scene, a) < vxp_terrain_order(course->scene, b);
}

/* Lists the terrains by age, so that the tree's order decides nothing. False if they are too many. */
static bool list_terrains(vxp_course *course, vxp_box bounds) {
    if (course->only != NULL) {
        course->terrains[course->count++] = vxp_course_enter(course, course->only);
        return true;
    }
    visit state;
    begin_visit(&state, course, bounds);
    for (const vxp_course_terrain *found; (found = next_terrain(&state)) != NULL;) {
        if (course->count == VXP_COURSE_TERRAINS) {
            return false;
        }
        uint32_t at = course->count++;
        for (; at > 0 && is_older(course, found->nearby.terrain, course->terrains[at - 1].nearby.terrain); at--) {
            course->terrains[at] = course->terrains[at - 1];
        }
        course->terrains[at] = *found;
    }
    return true;
}

void vxp_course_gather(vxp_course *course, vxp_box bounds, vxp_box *storage) {
    course->is_gathered = false;
    course->count = 0;
    course->bounds = bounds;
    course->is_gathered = list_terrains(course, bounds);
    size_t used = 0;
    for (uint32_t i = 0; course->is_gathered && i < course->count; i++) {
        vxp_course_terrain *terrain = &course->terrains[i];
        used +=
            vxp_nearby_gather(&terrain->nearby, box_to_grid(terrain, bounds), storage + used, VXP_COURSE_BOXES - used);
    }
}

/* Keeps the earlier hit, then the nearer one, then that of the older terrain. */
static void keep_better(const vxp_course *course, const vxp_course_terrain *terrain, const vxp_grid_hit *found,
                        vxp_point anchor, vxp_course_hit *best) {
    const double distance = found->distance / terrain->scale;
    if (best->terrain != NULL) {
        const double lead = found->time != best->time ? best->time - found->time : best->distance - distance;
        if (lead < 0.0 || (lead == 0.0 && is_older(course, best->terrain, terrain->nearby.terrain))) {
            return;
        }
    }
    *best = (vxp_course_hit){.time = found->time,
                             .distance = distance,
                             .point = vxp_course_from_grid(terrain, found->point, anchor),
                             .normal = direction_from_grid(terrain, found->normal),
                             .terrain = terrain->nearby.terrain,
                             .cell = found->cell,
                             .cell_size = 1.0 / terrain->scale};
}

static vxp_box box_around_sweep(vxp_grid_capsule capsule, vxp_point translation) {
    vxp_box box = vxp_box_around(capsule.start, vxp_point_move(capsule.start, capsule.axis, 1.0), capsule.radius);
    for (int i = 0; i < 3; i++) {
        box.min.at[i] += VXP_MIN(translation.at[i], 0.0);
        box.max.at[i] += VXP_MAX(translation.at[i], 0.0);
    }
    return box;
}

bool vxp_course_closest(const vxp_course *course, vxp_grid_capsule capsule, vxp_course_hit *hit) {
    visit state;
    begin_visit(&state, course, box_around_sweep(capsule, (vxp_point){{0.0}}));
    hit->terrain = NULL;
    for (const vxp_course_terrain *terrain; (terrain = next_terrain(&state)) != NULL;) {
        vxp_grid_hit found;
        if (vxp_find_closest(&terrain->nearby, capsule_to_grid(terrain, capsule), &found)) {
            keep_better(course, terrain, &found, capsule.start, hit);
        }
    }
    return hit->terrain != NULL;
}

bool vxp_course_sweep(const vxp_course *course, vxp_grid_capsule capsule, vxp_point translation, double slack,
                      vxp_course_hit *hit) {
    visit state;
    begin_visit(&state, course, box_around_sweep(capsule, translation));
    hit->terrain = NULL;
    for (const vxp_course_terrain *terrain; (terrain = next_terrain(&state)) != NULL;) {
        vxp_grid_hit found;
        if (vxp_sweep(&terrain->nearby, capsule_to_grid(terrain, capsule), vector_to_grid(terrain, translation),
                      slack * terrain->scale, &found)) {
            keep_better(course, terrain, &found, vxp_point_move(capsule.start, translation, found.time), hit);
        }
    }
    return hit->terrain != NULL;
}

bool vxp_course_ray(const vxp_course *course, vxp_point origin, vxp_point translation, vxp_course_hit *hit) {
    visit state;
    begin_visit(&state, course, vxp_box_around(origin, vxp_point_move(origin, translation, 1.0), 0.0));
    hit->terrain = NULL;
    for (const vxp_course_terrain *terrain; (terrain = next_terrain(&state)) != NULL;) {
        vxp_grid_hit found;
        if (vxp_trace_ray(terrain->nearby.terrain, vxp_course_to_grid(terrain, origin),
                          vector_to_grid(terrain, translation), 1.0, &found)) {
            keep_better(course, terrain, &found, vxp_point_move(origin, translation, found.time), hit);
        }
    }
    return hit->terrain != NULL;
}

bool vxp_course_is_solid(const vxp_course *course, vxp_point point) {
    visit state;
    begin_visit(&state, course, (vxp_box){point, point});
    for (const vxp_course_terrain *terrain; (terrain = next_terrain(&state)) != NULL;) {
        if (vxp_terrain_is_solid(terrain->nearby.terrain, vxp_cell_of_point(vxp_course_to_grid(terrain, point)))) {
            return true;
        }
    }
    return false;
}

vxp_point vxp_course_smooth_normal(const vxp_course *course, const vxp_course_hit *hit) {
    /* The sum is of integers, so that it is the same in any order. */
    const double resolution = 1 << 30;
    int64_t sum[3] = {0};
    visit state;
    begin_visit(&state, course, vxp_box_around(hit->point, hit->point, NORMAL_REACH * hit->cell_size));
    for (const vxp_course_terrain *terrain; (terrain = next_terrain(&state)) != NULL;) {
        const vxp_point part = vxp_sum_normals(terrain->nearby.terrain, vxp_course_to_grid(terrain, hit->point));
        const vxp_point turned = direction_from_grid(terrain, part);
        for (int i = 0; i < 3; i++) {
            sum[i] += (int64_t)(turned.at[i] * resolution);
        }
    }
    const vxp_point total = {{(double)sum[0], (double)sum[1], (double)sum[2]}};
    return vxp_smooth_normal(vxp_point_scale(total, 1.0 / resolution), hit->normal);
}
