// Rays through a grid. At each step the ray leaves the largest box around its cell that is known to be empty: the
// jump-flooded clearance of an empty page or brick, the part of a brick beside its solid cells, or the cell alone.
#include "atlas/grid.glsl"

const int CAST_MISSED = 0;
const int CAST_HIT = 1;
const int CAST_GAVE_UP = 2; // The ray is clear up to `fraction`, and unknown beyond.

struct Cast {
    int outcome;
    float fraction;
    ivec3 cell;
    int axis; // Of the face that was entered.
};

int least_axis(vec3 values) {
    return values.x <= values.y && values.x <= values.z ? 0 : values.y <= values.z ? 1 : 2;
}

ivec3 choose(ivec3 otherwise, ivec3 chosen, bvec3 is_chosen) {
    return ivec3(is_chosen.x ? chosen.x : otherwise.x, is_chosen.y ? chosen.y : otherwise.y,
                 is_chosen.z ? chosen.z : otherwise.z);
}

// False if the cell is solid. Otherwise `corner` is the farthest cell, in the ray's direction, of an empty box.
bool find_empty_corner(uvec2 entry, ivec3 cell, ivec3 shift, bvec3 is_forward, out ivec3 corner) {
    ivec3 brick = cell >> shift;
    if (entry_is_empty(entry)) {
        Cells empty = empty_cells_around(brick, entry, shift);
        corner = choose(empty.low, empty.high, is_forward);
        return true;
    }
    // From here on, coordinates are within the brick.
    ivec3 last = (ivec3(1) << shift) - 1;
    ivec3 inside = cell & last;
    Cells solid = solid_cells_of(ivec3(0), entry, shift);
    bvec3 is_below = lessThan(inside, solid.low);
    bvec3 is_above = greaterThan(inside, solid.high);
    if (!any(is_below) && !any(is_above)) {
        corner = cell;
        return !entry_is_solid_at(entry, place_of(cell, shift));
    }
    // The slab of the brick that lies beside the solid cells, along the first axis on which the cell is outside them.
    bool is_y = is_below.y || is_above.y;
    bool is_x = !is_y && (is_below.x || is_above.x);
    bool is_z = !is_y && !is_x;
    ivec3 low = choose(ivec3(0), solid.high + 1, bvec3(is_x && is_above.x, is_above.y, is_z && is_above.z));
    ivec3 high = choose(last, solid.low - 1, bvec3(is_x && is_below.x, is_below.y, is_z && is_below.z));
    corner = cell - inside + choose(low, high, is_forward);
    return true;
}

// From `from` to `from + delta`. A ray that leaves a grid with a solid border hits the cell outside.
Cast grid_cast(Grid grid, vec3 from, vec3 delta, int max_steps) {
    ivec3 last = grid.size - 1;
    vec3 size = vec3(last) + 1.0;
    bvec3 is_still = lessThan(abs(delta), vec3(1.0e-20));
    bvec3 is_forward = greaterThan(delta, vec3(0.0));
    vec3 forward = vec3(is_forward);
    vec3 per_cell = 1.0 / mix(delta, vec3(1.0), is_still);
    vec3 entries = mix(((1.0 - forward) * size - from) * per_cell, vec3(-1.0e30), is_still);
    vec3 exits = mix((forward * size - from) * per_cell, vec3(1.0e30), is_still);
    float leave = min(min(exits.x, exits.y), exits.z);
    Cast ray = Cast(CAST_MISSED, max(max(max(entries.x, entries.y), entries.z), 0.0), ivec3(0), least_axis(-entries));
    vec3 outside = vec3(lessThan(from, vec3(0.0))) + vec3(greaterThanEqual(from, size));
    if (ray.fraction > min(leave, 1.0) || dot(outside, vec3(is_still)) > 0.0) {
        return ray;
    }
    bool is_new_brick = true;
    uvec2 entry = uvec2(0u);
    ray.cell = clamp(ivec3(floor(from + delta * ray.fraction)), ivec3(0), last);
    ray.outcome = CAST_GAVE_UP;
    for (int steps = 0; steps < max_steps && ray.outcome == CAST_GAVE_UP; steps++) {
        ivec3 shift = grid_shift(grid);
        if (is_new_brick) {
            entry = grid_entry(grid, ray.cell >> shift);
        }
        ivec3 corner;
        if (!find_empty_corner(entry, ray.cell, shift, is_forward, corner)) {
            ray.outcome = CAST_HIT;
            break;
        }
        corner = clamp(corner, ivec3(0), last);
        vec3 crossings = mix((vec3(corner + ivec3(is_forward)) - from) * per_cell, vec3(1.0e30), is_still);
        ray.axis = least_axis(crossings);
        ray.fraction = max(ray.fraction, min(min(crossings.x, crossings.y), crossings.z));
        // Clamping keeps rounding from taking the ray backwards, or out through another face of the box.
        ivec3 reached = ivec3(floor(from + delta * min(ray.fraction, 1.0)));
        reached = clamp(reached, min(ray.cell, corner), max(ray.cell, corner));
        reached = choose(reached, corner + ivec3(is_forward) * 2 - 1, equal(ivec3(0, 1, 2), ivec3(ray.axis)));
        is_new_brick = (reached ^ ray.cell) >> shift != ivec3(0);
        ray.cell = reached;
        if (ray.fraction > 1.0) {
            ray.outcome = CAST_MISSED;
        } else if (!grid_contains(grid, ray.cell)) {
            ray.outcome = grid_has_solid_border(grid) ? CAST_HIT : CAST_MISSED;
        }
    }
    return ray;
}
