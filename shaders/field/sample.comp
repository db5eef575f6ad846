// Reads a field for the CPU: a box of cell distances with READ_CELLS, else samples at world points.
#include "field/access.glsl"
#include "field/field_shared.h"
#include "lib/kernel.glsl"
#include "lib/quaternion.glsl"
layout(local_size_x = FIELD_GROUP) in;

PARAMS(SampleParams);
#ifndef READ_CELLS
layout(std430, binding = FIELD_INPUT) readonly buffer Points { float points[]; };
#endif
layout(std430, binding = FIELD_OUTPUT) writeonly buffer Results { float results[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray offsets;

void main() {
    int index = int(THREAD_INDEX);
    if (index >= params.count) {
        return;
    }
#ifdef READ_CELLS
    int place = params.done + index;
    ivec3 cell =
        ivec3(place % params.size.x, place / params.size.x % params.size.y, place / (params.size.x * params.size.y));
    results[index] = vxp_field_cell_distance(offsets, params.packing, params.first.xyz + cell);
#else
    float cell_size = params.cell_size;
    vec3 point = vec3(points[index * 3], points[index * 3 + 1], points[index * 3 + 2]);
    vec3 local = vxp_unrotate(params.rotation, point - params.position.xyz) / cell_size;
    vec3 inside = clamp(local, vec3(0.0), vec3(params.size.xyz));
    vec3 nearest;
    bool has_nearest = vxp_field_nearest(offsets, params.packing, inside, nearest);
    nearest.z = params.size.z == 1 ? local.z : nearest.z;
    nearest = params.position.xyz + vxp_rotate(params.rotation, nearest * cell_size);
    vec3 normal = vxp_rotate(params.rotation, vxp_field_normal(offsets, params.packing, inside));
    results[index * 8] = vxp_field_distance(offsets, params.packing, inside) * cell_size;
    for (int axis = 0; axis < 3; axis++) {
        results[index * 8 + 1 + axis] = normal[axis];
        results[index * 8 + 4 + axis] = has_nearest ? nearest[axis] : 0.0;
    }
    results[index * 8 + 7] = float(has_nearest);
#endif
}
