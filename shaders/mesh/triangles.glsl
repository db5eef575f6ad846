// Reads a mesh's triangles. The kernel's parameters have a MeshLayout named `mesh`.
#include "mesh/mesh_shared.h"

layout(std430, binding = MESH_POSITIONS) readonly buffer MeshPositions { float mesh_positions[]; };
layout(std430, binding = MESH_INDICES) readonly buffer MeshIndices { uint mesh_indices[]; };

uint stream_word(uvec4 stream, uint item) {
    return stream.x + item * stream.y;
}

#define LOAD_VEC3(words, at) vec3(words[at], words[(at) + 1u], words[(at) + 2u])
#define STORE_VEC3(words, at, value) words[at] = (value).x, words[(at) + 1u] = (value).y, words[(at) + 2u] = (value).z

// It can be out of range in a buffer of the host's.
uint mesh_index(uint corner) {
    uint at = params.mesh.indices.x + corner;
    if (params.mesh.indices.z == 4u) {
        return mesh_indices[at];
    }
    if (params.mesh.indices.z == 2u) {
        return mesh_indices[at / 2u] >> (at % 2u * 16u) & 0xFFFFu;
    }
    return corner;
}

// False if an index is out of range.
bool mesh_triangle(uint triangle, out uvec3 vertices) {
    vertices = uvec3(mesh_index(3u * triangle), mesh_index(3u * triangle + 1u), mesh_index(3u * triangle + 2u));
    return all(lessThan(vertices, uvec3(params.mesh.vertex_count)));
}

vec3 mesh_position(uint vertex) {
    uint at = stream_word(params.mesh.positions, vertex);
    return LOAD_VEC3(mesh_positions, at);
}

// Finite and within 1e18, so that squares are finite too. By the bits, since compilers may assume there is no NaN.
bool is_sane(vec3 value) {
    return all(lessThan(floatBitsToUint(value) & 0x7FFFFFFFu, uvec3(0x5D5E0B6Bu)));
}

float largest(vec3 value) {
    return max(value.x, max(value.y, value.z));
}

// The unit normal of a triangle of any scale, or zero if it has no area.
vec3 face_normal(vec3 a, vec3 b, vec3 c) {
    precise vec3 u = b - a;
    precise vec3 v = c - a;
    float scale = 1.0 / max(largest(max(abs(u), abs(v))), 1.0e-30);
    u *= scale;
    v *= scale;
    precise vec3 normal = u.yzx * v.zxy - u.zxy * v.yzx;
    return largest(abs(normal)) > 3.0e-7 ? normalize(normal) : vec3(0.0);
}
