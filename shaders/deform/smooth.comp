// Writes each vertex's normal from the sum of its smoothing group.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(NormalParams);
#include "mesh/triangles.glsl"
#include "deform/sums.glsl"

layout(std430, binding = DEFORM_LABELS) readonly buffer Groups { uint groups[]; };
layout(std430, binding = DEFORM_OUTPUT_NORMALS) writeonly buffer Normals { float output_normals[]; };

void main() {
    uint vertex = THREAD_INDEX;
    if (vertex < params.mesh.vertex_count) {
        vec3 normal = surface_normal(groups[vertex], vertex);
        uint at = stream_word(params.output_normals, vertex);
        STORE_VEC3(output_normals, at, normal);
    }
}
