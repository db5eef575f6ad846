// Adds a dent to each vertex's lasting offset.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(DentParams);
#include "mesh/triangles.glsl"

layout(std430, binding = DEFORM_DENTS) buffer Dents { float dents[]; };

void main() {
    uint vertex = THREAD_INDEX;
    if (vertex >= params.mesh.vertex_count) {
        return;
    }
    vec3 dent = LOAD_VEC3(dents, 3u * vertex);
    vec3 position = mesh_position(vertex);
    vec3 away = (position + dent - params.center_and_radius.xyz) / params.center_and_radius.w;
    float nearness = 1.0 - dot(away, away);
    if (is_sane(position) && nearness > 0.0) {
        dent += params.push.xyz * (nearness * nearness);
        STORE_VEC3(dents, 3u * vertex, dent);
    }
}
