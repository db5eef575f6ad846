// Writes three vertices a triangle, with its face's normal. One that cannot be drawn shrinks to the origin.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(NormalParams);
#include "mesh/triangles.glsl"

layout(std430, binding = DEFORM_OUTPUT) writeonly buffer Positions { float output_positions[]; };
layout(std430, binding = DEFORM_OUTPUT_NORMALS) writeonly buffer Normals { float output_normals[]; };

void main() {
    uint corner = THREAD_INDEX;
    if (corner / 3u >= params.mesh.triangle_count) {
        return;
    }
    uvec3 vertices;
    vec3 position = vec3(0.0);
    vec3 normal = vec3(0.0);
    if (mesh_triangle(corner / 3u, vertices)) {
        vec3 a = mesh_position(vertices.x);
        vec3 b = mesh_position(vertices.y);
        vec3 c = mesh_position(vertices.z);
        if (is_sane(a) && is_sane(b) && is_sane(c)) {
            position = corner % 3u == 0u ? a : corner % 3u == 1u ? b : c;
            normal = face_normal(a, b, c);
        }
    }
    normal = normal != vec3(0.0) ? normal : vec3(0.0, 1.0, 0.0);
    uint at = stream_word(params.output_positions, corner);
    STORE_VEC3(output_positions, at, position);
    at = stream_word(params.output_normals, corner);
    STORE_VEC3(output_normals, at, normal);
}
