// Moves each vertex by its dents and the stack. With HAS_GLSL, the user's code follows this file, so names here are
// ones that it is unlikely to want.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(DisplaceParams);
#include "mesh/triangles.glsl"
#include "deform/leaders.glsl"
#include "deform/sums.glsl"

layout(std430, binding = DEFORM_UVS) readonly buffer MeshUvs { float mesh_uvs[]; };
layout(std430, binding = DEFORM_DENTS) readonly buffer MeshDents { float mesh_dents[]; };
layout(std430, binding = DEFORM_OUTPUT) writeonly buffer Posed { float posed_positions[]; };
layout(binding = 0) uniform sampler2D layer_heights[4];

#ifdef HAS_GLSL
vec3 displace(vec3 position, vec3 normal, vec2 uv, float time, vec4 values);
#endif

// The sine of whole turns, reduced first: GPUs lose accuracy far from zero.
float layer_sine(float turns) {
    return sin(6.28318531 * (turns - round(turns)));
}

float layer_lattice(uvec3 point) {
    point %= DEFORM_NOISE_PERIOD;
    uint mixed = point.x * 0x9E3779B1u ^ point.y * 0x85EBCA77u ^ point.z * 0xC2B2AE3Du ^ 0x27D4EB2Fu;
    mixed = (mixed ^ mixed >> 16) * 0x7FEB352Du;
    mixed = (mixed ^ mixed >> 15) * 0x846CA68Bu;
    return float(mixed >> 8) / 8388608.0 - 1.0;
}

float layer_noise(vec3 point) {
    uvec3 cell = uvec3(ivec3(floor(point)));
    vec3 t = fract(point);
    t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (uint i = 0u; i < 8u; i++) {
        uvec3 corner = uvec3(i & 1u, i >> 1 & 1u, i >> 2);
        vec3 weight = mix(1.0 - t, t, vec3(corner));
        sum += weight.x * weight.y * weight.z * layer_lattice(cell + corner);
    }
    return sum;
}

// Filtered here, since the library's samplers clamp and GPUs filter with 8 bits.
float layer_height(sampler2D heights, vec2 uv) {
    ivec2 size = textureSize(heights, 0);
    vec2 place = fract(uv) * vec2(size) - 0.5;
    ivec2 low = (ivec2(floor(place)) + size) % size;
    ivec2 high = (low + 1) % size;
    vec2 t = fract(place);
    return mix(mix(texelFetch(heights, low, 0).r, texelFetch(heights, ivec2(high.x, low.y), 0).r, t.x),
               mix(texelFetch(heights, ivec2(low.x, high.y), 0).r, texelFetch(heights, high, 0).r, t.x), t.y);
}

float layer_value(DeformLayer layer, vec3 position, vec2 uv) {
    if (layer.kind == LAYER_WAVE) {
        return layer_sine(dot(position, layer.values.xyz) * layer.frequency - layer.phase);
    }
    if (layer.kind == LAYER_NOISE) {
        return layer_noise(position * layer.frequency - layer.values.xyz);
    }
    if (layer.kind == LAYER_RIPPLE) {
        float away = distance(position, layer.values.xyz);
        return away < layer.values.w ? layer_sine(layer.phase - away * layer.frequency) : 0.0;
    }
    if (layer.texture_unit < 2u) {
        return layer.texture_unit == 0u ? layer_height(layer_heights[0], uv) : layer_height(layer_heights[1], uv);
    }
    return layer.texture_unit == 2u ? layer_height(layer_heights[2], uv) : layer_height(layer_heights[3], uv);
}

void main() {
    uint vertex = THREAD_INDEX;
    if (vertex >= params.mesh.vertex_count) {
        return;
    }
    uint leader = leader_of(vertex);
    vec3 position = mesh_position(leader);
    vec3 normal = vec3(0.0);
    vec2 uv = vec2(0.0);
    if (params.has_dents != 0u) {
        position += LOAD_VEC3(mesh_dents, 3u * leader);
    }
    if (params.needs_normals != 0u) {
        normal = surface_normal(leaders[vertex], leader);
    }
    if (params.mesh.uvs.z != 0u) {
        uint uv_at = stream_word(params.mesh.uvs, leader);
        uv = vec2(mesh_uvs[uv_at], mesh_uvs[uv_at + 1u]);
    }
    for (uint i = 0u; i < params.layer_count; i++) {
        DeformLayer layer = params.layers[i];
#ifdef HAS_GLSL
        if (layer.kind == LAYER_GLSL) {
            position = displace(position, normal, uv, layer.time, layer.values);
            continue;
        }
#endif
        vec3 direction = layer.is_along_normal != 0u ? normal : layer.direction_and_amplitude.xyz;
        position += direction * (layer.direction_and_amplitude.w * layer_value(layer, position, uv));
    }
    uint at = stream_word(params.posed, vertex);
    STORE_VEC3(posed_positions, at, position);
}
