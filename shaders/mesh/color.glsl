// A mesh's colour at a point of a triangle. Include it after mesh/triangles.glsl.
#include "mesh/srgb.glsl"

layout(std430, binding = MESH_UVS) readonly buffer MeshUvs { float mesh_uvs[]; };
layout(std430, binding = MESH_COLORS) readonly buffer MeshColors { uint mesh_colors[]; };
layout(binding = MESH_MATERIALS_UNIT) uniform usampler2D mesh_materials;
layout(binding = MESH_TEXELS_UNIT) uniform sampler2D mesh_texels;

struct TriangleLook {
    MeshMaterial material;
    mat3x2 uvs;
    mat3x4 colors; // Linear, and times the material's factor.
};

MeshMaterial material_of(uint triangle) {
    triangle %= params.mesh.material_period;
    int low = 0;
    int high = int(params.mesh.material_count) - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (texelFetch(mesh_materials, ivec2(0, middle), 0).x <= triangle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    uvec4 head = texelFetch(mesh_materials, ivec2(0, low), 0);
    vec4 factor = uintBitsToFloat(texelFetch(mesh_materials, ivec2(1, low), 0));
    uvec4 image = texelFetch(mesh_materials, ivec2(2, low), 0);
    return MeshMaterial(head.x, head.y, uintBitsToFloat(head.z), head.w, factor, image.x, image.y, image.z, 0u);
}

vec2 vertex_uv(uint vertex) {
    uint at = stream_word(params.mesh.uvs, vertex);
    return params.mesh.uvs.z == 0u ? vec2(0.0) : vec2(mesh_uvs[at], mesh_uvs[at + 1u]);
}

vec4 vertex_color(uint vertex) {
    uint at = stream_word(params.mesh.colors, vertex);
    vec4 color = vec4(1.0);
    if (params.mesh.colors.z == 1u) {
        color = unpackUnorm4x8(mesh_colors[at]);
        color.rgb = decode_srgb(color.rgb);
    } else if (params.mesh.colors.z != 0u) {
        color.rgb = uintBitsToFloat(uvec3(mesh_colors[at], mesh_colors[at + 1u], mesh_colors[at + 2u]));
        if (params.mesh.colors.z == 4u) {
            color.a = uintBitsToFloat(mesh_colors[at + 3u]);
        }
    }
    return color;
}

TriangleLook look_of(uint triangle, uvec3 vertices) {
    TriangleLook look;
    look.material = material_of(triangle);
    look.uvs = mat3x2(vertex_uv(vertices.x), vertex_uv(vertices.y), vertex_uv(vertices.z));
    vec4 factor = look.material.factor;
    look.colors =
        mat3x4(vertex_color(vertices.x) * factor, vertex_color(vertices.y) * factor, vertex_color(vertices.z) * factor);
    return look;
}

uint wrap_texel(float coordinate, uint size, uint wrap) {
    float unit = fract(coordinate);
    if (wrap == MESH_WRAP_CLAMP) {
        unit = clamp(coordinate, 0.0, 1.0);
    } else if (wrap == MESH_WRAP_MIRROR) {
        unit = 1.0 - abs(2.0 * fract(0.5 * coordinate) - 1.0);
    }
    return min(uint(unit * float(size)), size - 1u);
}

// Linear RGBA. The nearest texel is taken, since filtering would bleed across the patches of a palette texture.
vec4 color_at(TriangleLook look, vec3 weights) {
    vec4 color = look.colors * weights;
    if (look.material.width != 0u) {
        vec2 uv = look.uvs * weights;
        uint at = look.material.first_texel + wrap_texel(uv.x, look.material.width, look.material.wraps & 0xFFu) +
                  wrap_texel(uv.y, look.material.height, look.material.wraps >> 8) * look.material.width;
        vec4 texel = texelFetch(mesh_texels, ivec2(at % MESH_TEXEL_ROW, at / MESH_TEXEL_ROW), 0);
        color *= vec4(decode_srgb(texel.rgb), texel.a);
    }
    return color;
}

// The margin keeps an alpha of 1 from being rounded below a cutoff of 1.
bool is_cut_out(TriangleLook look, vec4 color) {
    return look.material.alpha_cutoff > 0.0 && color.a < look.material.alpha_cutoff - 1.0e-5;
}
