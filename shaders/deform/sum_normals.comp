// Adds each face's normal, weighted by the angle of each corner, to that corner's label. The sums are integers, so
// they do not depend on the order of the faces.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(NormalParams);
#include "mesh/triangles.glsl"

layout(std430, binding = DEFORM_LABELS) readonly buffer Labels { uint labels[]; };
layout(std430, binding = DEFORM_SUMS) buffer Sums { int normal_sums[]; };

const float FIXED_ONE = 1048576.0;
const float PI = 3.14159265;

void add_normal(uint label, vec3 normal) {
    ivec3 amount = ivec3(round(normal * FIXED_ONE));
    atomicAdd(normal_sums[label], amount.x);
    atomicAdd(normal_sums[params.mesh.vertex_count + label], amount.y);
    atomicAdd(normal_sums[2u * params.mesh.vertex_count + label], amount.z);
}

void main() {
    uvec3 vertices;
    if (THREAD_INDEX >= params.mesh.triangle_count || !mesh_triangle(THREAD_INDEX, vertices)) {
        return;
    }
    uvec3 targets = uvec3(labels[vertices.x], labels[vertices.y], labels[vertices.z]);
    vec3 a = mesh_position(vertices.x);
    vec3 b = mesh_position(vertices.y);
    vec3 c = mesh_position(vertices.z);
    vec3 normal = face_normal(a, b, c);
    if (any(equal(targets, targets.yzx)) || normal == vec3(0.0) || !(is_sane(a) && is_sane(b) && is_sane(c))) {
        return;
    }
    if (params.is_unwelded != 0u) {
        targets = vertices;
    }
    float twice_area = abs(dot(cross(b - a, c - a), normal));
    float at_a = atan(twice_area, dot(b - a, c - a));
    float at_b = atan(twice_area, dot(c - b, a - b));
    add_normal(targets.x, normal * at_a);
    add_normal(targets.y, normal * at_b);
    add_normal(targets.z, normal * (PI - at_a - at_b));
}
