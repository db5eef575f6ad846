// A cube against the cells of a terrain or a field. Its centre is swept through the cells, so it can never tunnel. Its
// faces are tested along the grid's axes, so that it stands off the cells by half its size.
#include "atlas/cast.glsl"
#include "atlas/search.glsl"
#include "debris/contact.glsl"

// A half size in cells.
float extent_in(Pose pose, float half_size) {
    return clamp(half_size / pose.scale, SKIN, MAX_EXTENT);
}

// The limit keeps the conversion defined for a point far outside.
ivec3 cell_at(vec3 point) {
    return ivec3(floor(clamp(point, vec3(-1.0e6), vec3(1.0e6))));
}

// The distance to the first solid face along a signed unit axis, or more than `reach` if there is none within that.
float distance_along_axis(Grid grid, vec3 point, vec3 direction, float reach, out ivec3 cell) {
    cell = cell_at(point);
    float apart = max(dot(direction, vec3(cell) + 0.5 - point) + 0.5, 0.0);
    for (; apart <= reach; apart += 1.0) {
        cell += ivec3(direction);
        if (grid_is_solid(grid, cell)) {
            break;
        }
    }
    return apart;
}

// The height of the surface beside a cell whose `up` side is open: -1, 0 or 1, or 2 in size for a cliff or a wall.
int height_beside(Grid grid, ivec3 column, ivec3 up) {
    bool is_raised = grid_is_solid(grid, column + up);
    bool is_next_solid = grid_is_solid(grid, is_raised ? column + 2 * up : column);
    if (is_raised || is_next_solid) {
        return int(is_raised) + int(is_raised && is_next_solid);
    }
    return grid_is_solid(grid, column - up) ? -1 : -2;
}

// The normal of the slope that a cell and its neighbours make. Walls and cliffs are no slopes. For a slow particle the
// foot of a step is no slope either: it leads no lower, so two feet that face each other would rock it for ever.
vec3 smoothed_normal(Grid grid, ivec3 cell, vec3 face, bool is_slow) {
    vec3 normal = face;
    int before = 0;
    for (int i = 0; i < 4; i++) {
        vec3 tangent = i < 2 ? abs(face.yzx) : abs(face.zxy);
        if (grid_is_2d(grid) && tangent.z != 0.0) {
            continue;
        }
        int height = height_beside(grid, cell + ivec3(tangent) * ((i & 1) * 2 - 1), ivec3(face));
        bool is_slope = max(abs(before), abs(height)) < 2 && (!is_slow || min(before, height) < 0);
        normal -= (i & 1) == 1 && is_slope ? tangent * (0.5 * float(height - before)) : vec3(0.0);
        before = height;
    }
    return normalize(normal);
}

// The move is relative to the grid, at `pose`. Less than `trace` of it along an axis, in world units, is rounding.
void sweep_grid(uint instance, Grid grid, Pose pose, vec3 start, vec3 move, float trace, float half_size,
                inout Hit best) {
    vec3 from = grid_point(grid, pose, start);
    vec3 delta = grid_vector(grid, pose, move);
    float extent = extent_in(pose, half_size);
    Cast ray = grid_cast(grid, from, delta, MAX_SWEEP_STEPS);
    float clear = ray.outcome == CAST_MISSED ? 1.0 : max(ray.fraction - SKIN / max(length(delta), 1.0e-20), 0.0);
    if (ray.outcome == CAST_GAVE_UP && beats(clear, instance, best.fraction, best.source)) {
        best = Hit(SURFACE_UNKNOWN, instance, clear, 0.0, ivec3(0));
    }
    for (int axis = 0; axis < 3; axis++) {
        vec3 direction = unit_axis(axis) * sign(delta);
        float along = dot(direction, delta);
        ivec3 cell = ray.cell;
        bool is_touched = ray.outcome == CAST_HIT && axis == ray.axis && along > 0.0;
        if (!is_touched && along * pose.scale > trace) {
            is_touched = distance_along_axis(grid, from + delta * clear, direction, extent, cell) <= extent;
        }
        float gap = dot(direction, vec3(cell) + 0.5 - from) - 0.5 - extent;
        float fraction = clamp(gap / max(along, 1.0e-20), 0.0, clear);
        if (is_touched && beats(fraction, instance, best.fraction, best.source)) {
            uint side = uint(axis * 2) + uint(dot(direction, vec3(1.0)) < 0.0);
            best = Hit(SURFACE_FIELD | side << HIT_SIDE_SHIFT, instance, fraction, gap * pose.scale, cell);
        }
    }
}
