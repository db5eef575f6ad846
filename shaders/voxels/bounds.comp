// Finds the box around the sound triangles, and counts the invalid ones.
#define WRITES_GRID
#include "mesh/mesh_shared.h"
layout(local_size_x = MESH_GROUP) in;
#include "voxels/placed.glsl"

layout(std430, binding = VOXELIZE_BOUNDS) buffer Bounds { uint bounds[6]; };

shared uint group_bounds[6];

// Unsigned words that sort as the floats do.
uvec3 ordered(vec3 value) {
    uvec3 word = floatBitsToUint(value);
    return word ^ (uvec3(ivec3(word) >> 31) | 0x80000000u);
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    if (thread < 6u) {
        group_bounds[thread] = 0u;
    }
    SYNC_GROUP();
    if (THREAD_INDEX < params.triangle_count) {
        uvec3 vertices;
        mat3 corners;
        uint state = place_triangle(params.first_triangle + THREAD_INDEX, vertices, corners);
        if (state == TRIANGLE_SOUND) {
            uvec3 highest = ordered(max(corners[0], max(corners[1], corners[2])));
            uvec3 lowest = ~ordered(min(corners[0], min(corners[1], corners[2])));
            for (int axis = 0; axis < 3; axis++) {
                atomicMax(group_bounds[axis], highest[axis]);
                atomicMax(group_bounds[axis + 3], lowest[axis]);
            }
        } else if (state == TRIANGLE_INVALID) {
            atomicAdd(grid.invalid_triangles, 1u);
        }
    }
    SYNC_GROUP();
    if (thread < 6u) {
        atomicMax(bounds[thread], group_bounds[thread]);
    }
}
