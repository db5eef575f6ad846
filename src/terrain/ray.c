/* Rays: the grid walk of Amanatides and Woo (1987), which here leaps over empty bricks. */
#include "terrain/collide.h"

/* One axis of the walk. */
typedef struct lane {
    int32_t cell, step;
    double origin, way;
    double inverse; /* Of `way`. */
    double next;    /* When the ray leaves the cell along this axis. */
} lane;

typedef struct walk {
    lane lanes[3];
    double time;
    int axis; /* Along which it entered the cell. */
} walk;

static double time_of_leaving(const lane *along, int32_t cell) {
    return along->step != 0 ? (cell + (along->step > 0) - along->origin) * along->inverse : INFINITY;
}

/* Rounding must not take the lane out of `first` to `last`. */
static void place_lane(lane *along, double time, int32_t first, int32_t last) {
    const double at = along->origin + along->way * time;
    along->cell = (int32_t)VXP_CLAMP(at, first, last);
}

static int earliest(double x, double y, double z) {
    return z < VXP_MIN(x, y) ? 2 : y < x;
}

static void leap_over_brick(walk *ray, const int32_t sides[3]) {
    int32_t exits[3];
    double times[3];
    for (int i = 0; i < 3; i++) {
        const lane *along = &ray->lanes[i];
        exits[i] = along->step > 0 ? along->cell | (sides[i] - 1) : along->cell & -sides[i];
        times[i] = time_of_leaving(along, exits[i]);
    }
    ray->axis = earliest(times[0], times[1], times[2]);
    ray->time = times[ray->axis];
    for (int i = 0; i < 3 && ray->time <= 1.0; i++) {
        lane *along = &ray->lanes[i];
        place_lane(along, ray->time, VXP_MIN(along->cell, exits[i]), VXP_MAX(along->cell, exits[i]));
    }
    ray->lanes[ray->axis].cell = exits[ray->axis] + ray->lanes[ray->axis].step;
}

static vxp_ivec3 cell_of(const walk *ray) {
    return (vxp_ivec3){ray->lanes[0].cell, ray->lanes[1].cell, ray->lanes[2].cell};
}

/* Steps until it is in a solid cell (true), has left the brick, or is at its end. */
static bool walk_brick(walk *ray, const vxp_terrain_state *terrain, const vxp_bits *solid, const int32_t sides[3]) {
    const int32_t strides[3] = {1, sides[0], sides[0] * sides[1]};
    int32_t place = (int32_t)vxp_place_of(terrain, cell_of(ray));
    for (int i = 0; i < 3; i++) {
        ray->lanes[i].next = time_of_leaving(&ray->lanes[i], ray->lanes[i].cell);
    }
    while (!vxp_bits_has(solid, (uint32_t)place)) {
        const int axis = earliest(ray->lanes[0].next, ray->lanes[1].next, ray->lanes[2].next);
        lane *along = &ray->lanes[axis];
        const int32_t before = along->cell;
        ray->axis = axis;
        ray->time = along->next;
        along->cell += along->step;
        along->next += fabs(along->inverse);
        if (ray->time > 1.0 || (uint32_t)(before ^ along->cell) >= (uint32_t)sides[axis]) {
            return false;
        }
        place += along->step * strides[axis];
    }
    return true;
}

/* False if the ray misses the grid. */
static bool start_walk(const vxp_terrain_state *terrain, vxp_point origin, vxp_point way, walk *ray) {
    const vxp_box grid = {.max = vxp_point_of_cell(terrain->desc.size)};
    const bool starts_inside = vxp_grid_holds(terrain->desc.size, vxp_cell_of_point(origin));
    double leave = 1.0, entries[3];
    ray->time = 0.0;
    if (!starts_inside && (!vxp_clip_way(&grid, origin, way, &ray->time, &leave) || leave == 0.0)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        lane *along = &ray->lanes[i];
        const int32_t last = (int32_t)grid.max.at[i] - 1;
        *along = (lane){.step = (way.at[i] > 0.0) - (way.at[i] < 0.0), .origin = origin.at[i], .way = way.at[i]};
        along->inverse = along->step != 0 ? 1.0 / way.at[i] : 0.0;
        place_lane(along, ray->time, 0, last);
        entries[i] = along->step != 0 ? time_of_leaving(along, along->step > 0 ? -1 : last + 1) : -INFINITY;
    }
    ray->axis = earliest(-entries[0], -entries[1], -entries[2]);
    return true;
}

/* Goes to the first cell outside the grid, which the walk may have passed, since an edge brick reaches further. */
static bool reach_border(walk *ray, vxp_ivec3 size) {
    const int32_t last[3] = {size.x - 1, size.y - 1, size.z - 1};
    double exits[3];
    for (int i = 0; i < 3; i++) {
        exits[i] = time_of_leaving(&ray->lanes[i], ray->lanes[i].step > 0 ? last[i] : 0);
    }
    ray->axis = earliest(exits[0], exits[1], exits[2]);
    ray->time = exits[ray->axis];
    if (ray->time > 1.0) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        place_lane(&ray->lanes[i], ray->time, 0, last[i]);
    }
    ray->lanes[ray->axis].cell = ray->lanes[ray->axis].step > 0 ? last[ray->axis] + 1 : -1;
    return true;
}

bool vxp_trace_ray(const vxp_terrain_state *terrain, vxp_point origin, vxp_point way, vxp_contact *contact) {
    *contact = (vxp_contact){.point = origin, .cell = vxp_cell_of_point(origin)};
    if (vxp_terrain_is_solid(terrain, contact->cell)) {
        return true;
    }
    walk ray;
    if (!start_walk(terrain, origin, way, &ray)) {
        return false;
    }
    const int32_t sides[3] = {terrain->brick_size.x, terrain->brick_size.y, terrain->brick_size.z};
    bool is_hit = false;
    while (!is_hit && ray.time <= 1.0 && vxp_grid_holds(terrain->desc.size, cell_of(&ray))) {
        const vxp_brick *brick = &terrain->bricks[vxp_brick_of(terrain, cell_of(&ray))];
        if (vxp_brick_is_empty(brick)) {
            leap_over_brick(&ray, sides);
        } else {
            is_hit = walk_brick(&ray, terrain, vxp_brick_solid(brick), sides);
        }
    }
    if (!is_hit && terrain->desc.border == VXP_BORDER_SOLID) {
        is_hit = reach_border(&ray, terrain->desc.size);
    }
    if (!is_hit || ray.time > 1.0) {
        return false;
    }
    *contact = (vxp_contact){.time = ray.time, .point = vxp_point_move(origin, way, ray.time), .cell = cell_of(&ray)};
    contact->normal.at[ray.axis] = -ray.lanes[ray.axis].step;
    return true;
}
