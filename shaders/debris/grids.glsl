// The tick's fields, for field/cast.glsl.
#include "debris/tick.glsl"

layout(binding = TICK_OFFSETS) uniform usampler2DArray grid_offsets[MAX_GRIDS];

#define GRID(slot) params.grids[slot]
#define GRID_WORD(slot, cell) FETCH_OF_6(grid_offsets, slot, cell).x
#include "field/cast.glsl"

vec3 grid_carried(int slot, vec3 point) {
    return carried(point, GRID(slot).position.xyz, GRID(slot).rotation, params.earlier_grids[slot]);
}

// False only if nothing solid lies within `reach` world units of the point.
bool grid_is_near(int slot, vec3 point, float reach) {
    vec3 local = grid_point(slot, point);
    vec3 size = vec3(GRID(slot).size.xyz);
    vec3 beyond = max(-local, local - size);
    float outside = max(max(beyond.x, beyond.y), grid_is_2d(slot) ? -1.0e30 : beyond.z);
    reach /= GRID(slot).position.w;
    if (GRID(slot).size.w != 0 && outside > -reach) {
        return true;
    }
    if (outside > reach) {
        return false;
    }
    // A point outside is no nearer to any cell than its projection onto the grid is.
    uint word = GRID_WORD(slot, ivec3(clamp(local, vec3(0.0), size - 0.5)));
    return vxp_field_word_is_solid(word) || grid_clearance(slot, word) < reach;
}
