// A cube against terrain. Its centre is swept through the cells, so it can never tunnel; its faces are felt for along the
// grid's axes, so that it stands off them by half its size.
#include "debris/grids.glsl"

layout(binding = TICK_CELLS) uniform usampler2DArray grid_cells[MAX_GRIDS];

const int MAX_SWEEP_STEPS = 384;
const float MAX_FEEL = 32.0; // Cells; a larger cube sinks in.
const float SKIN = 0.02;     // Cells that a centre keeps from solid.
const float MAX_LIFT = 4.0;  // Cells that a buried particle may be moved.

vec3 unit_axis(int axis) {
    return vec3(equal(ivec3(0, 1, 2), ivec3(axis)));
}

float half_size_in_cells(int slot, float half_size) {
    return clamp(half_size / GRID(slot).position.w, SKIN, MAX_FEEL);
}

// The distance to the first solid face along `way`, a signed unit axis, or more than `reach` if there is none.
float feel(int slot, vec3 point, vec3 way, float reach, out ivec3 cell) {
    cell = ivec3(floor(point));
    float apart = dot(way, vec3(cell) + 0.5 - point) + 0.5;
    for (; apart <= reach; apart += 1.0) {
        cell += ivec3(way);
        if (grid_is_solid(slot, cell)) {
            break;
        }
    }
    return apart;
}

// The normal of the slope that the hit cell and its neighbours make. Walls and cliffs are no slopes.
vec3 smoothed_normal(int slot, ivec3 cell, vec3 face) {
    vec3 normal = face;
    ivec3 up = ivec3(face);
    float rise = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 tangent = i < 2 ? abs(face.yzx) : abs(face.zxy);
        ivec3 column = cell + ivec3(tangent) * ((i & 1) * 2 - 1);
        bool is_raised = grid_is_solid(slot, column + up);
        bool is_next_solid = grid_is_solid(slot, is_raised ? column + 2 * up : column);
        float height = is_raised ? (is_next_solid ? 100.0 : 1.0) : 0.0;
        if (!is_raised && !is_next_solid) {
            height = grid_is_solid(slot, column - up) ? -1.0 : 1000.0;
        }
        rise = height - rise;
        if ((i & 1) == 1) {
            bool is_slope = abs(rise) <= 2.0 && height <= 1.0 && !(grid_is_2d(slot) && tangent.z != 0.0);
            normal -= is_slope ? tangent * (rise * 0.5) : vec3(0.0);
            rise = 0.0;
        }
    }
    return normalize(normal);
}

uint grid_material(int slot, ivec3 cell) {
    if (GRID(slot).bits.w != 0) {
        return uint(GRID(slot).bits.w);
    }
    return grid_contains(slot, cell) ? FETCH_OF_6(grid_cells, slot, cell).x >> 24 : 1u;
}

// `time_left` is the part of the tick that the step spans: a moving grid is swept in its own frame.
void sweep_grid(int slot, vec3 position, vec3 move, float half_size, float time_left, inout Contact best) {
    vec3 drift = grid_carried(slot, position);
    vec3 from = grid_point(slot, position + drift * time_left);
    vec3 delta = grid_vector(slot, move - drift * time_left);
    float span = length(delta);
    float extent = half_size_in_cells(slot, half_size);
    Cast ray = grid_cast(slot, from, delta, MAX_SWEEP_STEPS);
    float clear = ray.outcome == CAST_MISSED ? 1.0 : max(ray.fraction - SKIN / max(span, 1.0e-20), 0.0);
    if (ray.outcome == CAST_GAVE_UP && clear < best.fraction) {
        best.surface = UNKNOWN_SURFACE;
        best.fraction = clear;
    }
    vec3 face = vec3(0.0);
    ivec3 hit_cell = ivec3(0);
    for (int axis = 0; axis < 3; axis++) {
        vec3 way = unit_axis(axis) * sign(delta);
        float along = dot(way, delta);
        ivec3 cell = ray.cell;
        // Rounding leaves a trace of motion into the face that a particle slides on.
        bool is_touched = ray.outcome == CAST_HIT && axis == ray.axis;
        if (!is_touched && along > 1.0e-5 * span + 2.0e-4 * length(drift) / GRID(slot).position.w) {
            is_touched = feel(slot, from + delta * clear, way, extent, cell) <= extent;
        }
        float gap = dot(way, vec3(cell) + 0.5 - from) - 0.5 - extent;
        float fraction = clamp(gap / max(along, 1.0e-20), 0.0, clear);
        if (is_touched && fraction < best.fraction) {
            best.fraction = fraction;
            best.gap = gap * GRID(slot).position.w;
            face = along > 0.0 ? -way : unit_axis(axis);
            hit_cell = cell;
        }
    }
    if (face != vec3(0.0)) {
        best.surface = FIELD_SURFACE;
        best.face = vxp_rotate(GRID(slot).rotation, face);
        best.normal = vxp_rotate(GRID(slot).rotation, smoothed_normal(slot, hit_cell, face));
        best.velocity = drift / TICK_TIME;
        best.material = grid_material(slot, hit_cell);
    }
}

// The move that eases a cube out of the faces it overlaps. `is_touching` is set if it is close to any.
vec3 grid_overlap(int slot, vec3 position, float half_size, inout bool is_touching) {
    vec3 point = grid_point(slot, position);
    float extent = half_size_in_cells(slot, half_size);
    vec3 push = vec3(0.0);
    for (int i = 0; i < (grid_is_2d(slot) ? 4 : 6); i++) {
        vec3 way = unit_axis(i >> 1) * float((i & 1) * 2 - 1);
        ivec3 cell;
        float apart = feel(slot, point, way, extent + SKIN, cell);
        is_touching = is_touching || apart <= extent + SKIN;
        push -= way * max(extent - apart - 0.001, 0.0);
    }
    push = clamp(push * 0.5, vec3(-0.25 * extent), vec3(0.25 * extent));
    return vxp_rotate(GRID(slot).rotation, push) * GRID(slot).position.w;
}

// The part of a small move that the centre can make.
float clear_fraction(vec3 position, vec3 move) {
    float fraction = 1.0;
    for (int slot = 0; slot < params.grid_count; slot++) {
        vec3 delta = grid_vector(slot, move);
        Cast ray = grid_cast(slot, grid_point(slot, position), delta, 64);
        if (ray.outcome != CAST_MISSED) {
            fraction = min(fraction, max(ray.fraction - SKIN / max(length(delta), 1.0e-20), 0.0));
        }
    }
    return fraction;
}

bool is_in_solid(vec3 position) {
    bool is_inside = false;
    for (int slot = 0; slot < params.grid_count; slot++) {
        is_inside = is_inside || grid_is_solid(slot, ivec3(floor(clamp(grid_point(slot, position), vec3(-2.0), vec3(1.0e6)))));
    }
    return is_inside;
}

// Moves a centre that is in solid to the nearest empty cell. False if that is too far. `time_left` is 1 as the tick
// begins, when a moving grid is still where it was, and 0 as it ends.
bool lift_out(inout vec3 position, float time_left) {
    for (int slot = 0; slot < params.grid_count; slot++) {
        vec3 point = grid_point(slot, position + grid_carried(slot, position) * time_left);
        ivec3 cell = ivec3(floor(clamp(point, vec3(-1.0e6), vec3(1.0e6))));
        if (grid_is_solid(slot, cell)) {
            cell = clamp(cell, ivec3(0), GRID(slot).size.xyz - 1);
            uint word = GRID_WORD(slot, cell);
            cell += vxp_field_word_is_solid(word) ? vxp_field_word_offset(word, GRID(slot).bits.xyz) : ivec3(0);
            vec3 lift = clamp(point, vec3(cell) + 0.25, vec3(cell) + 0.75) - point;
            if (word == 1u || length(lift) > MAX_LIFT) {
                return false;
            }
            position += vxp_rotate(GRID(slot).rotation, lift) * GRID(slot).position.w;
        }
    }
    return true;
}
