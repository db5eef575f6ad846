// The colour and the coverage of one sprite at one point of its plane. The host's textures need HAS_TEXTURES.
#include "lib/kernel.glsl"
#include "mesh/srgb.glsl"
#include "render/sprites/sprites_shared.h"

PARAMS(SpriteParams);
layout(binding = SPRITE_PUFFS) uniform sampler2D puffs;

#ifdef HAS_TEXTURES
layout(binding = 0) uniform sampler2D host_textures[SPRITE_HOST_TEXTURES];

vec4 frame_texel(sampler2D image, vec2 grid, float frame, vec2 point) {
    // Filtering must not reach into the next frame.
    vec2 margin = 0.5 * grid / vec2(textureSize(image, 0));
    vec2 inside = clamp(vec2(0.5, -0.5) * point + 0.5, margin, 1.0 - margin);
    float row = floor((frame + 0.5) / grid.x);
    return textureLod(image, (vec2(frame - row * grid.x, mod(row, grid.y)) + inside) / grid, 0.0);
}

// Some drivers read zeros from a sampler array with a variable index.
vec4 host_texel(uint image, vec2 grid, float frame, vec2 point) {
    switch (image) {
    case 1u:
        return frame_texel(host_textures[0], grid, frame, point);
    case 2u:
        return frame_texel(host_textures[1], grid, frame, point);
    case 3u:
        return frame_texel(host_textures[2], grid, frame, point);
    case 4u:
        return frame_texel(host_textures[3], grid, frame, point);
    case 5u:
        return frame_texel(host_textures[4], grid, frame, point);
    case 6u:
        return frame_texel(host_textures[5], grid, frame, point);
    case 7u:
        return frame_texel(host_textures[6], grid, frame, point);
    default:
        return frame_texel(host_textures[7], grid, frame, point);
    }
}

// Linear, and blended between two frames by their coverage.
vec4 flipbook_color(uvec4 look, vec2 point) {
    uint image = look.x & SPRITE_IMAGE_MASK;
    vec2 grid = vec2((uvec2(look.x >> SPRITE_COLUMNS_SHIFT, look.x >> SPRITE_ROWS_SHIFT) & 63u) + 1u);
    float frame = uintBitsToFloat(look.y);
    vec4 sum = vec4(0.0);
    for (int next = 0; next < (fract(frame) > 0.0 ? 2 : 1); next++) {
        vec4 texel = host_texel(image, grid, floor(frame) + float(next), point);
        texel.rgb = (params.srgb_images >> image & 1u) != 0u ? texel.rgb : decode_srgb(max(texel.rgb, vec3(0.0)));
        sum += vec4(texel.rgb, 1.0) * (clamp(texel.a, 0.0, 1.0) * (next == 0 ? 1.0 - fract(frame) : fract(frame)));
    }
    return vec4(sum.rgb / max(sum.a, 1.0e-9), sum.a);
}

vec4 textured(vec3 light, uvec4 look, vec2 point, float depth) {
    vec4 texel = flipbook_color(look, point);
    float clarity = (look.x & SPRITE_IS_2D) != 0u ? 1.0 : exp(-max(depth, 0.0) * params.fog.w);
    light = mix((look.x & SPRITE_IS_ADDITIVE) != 0u ? vec3(0.0) : params.fog.rgb, light * texel.rgb, clarity);
    return vec4(params.is_linear_output != 0u ? light : encode_bright_srgb(light), texel.a);
}
#endif

// `point` lies within -1 to 1. The colour is in the output's encoding.
vec4 sprite_at(uvec4 colors, uvec4 look, vec2 point, float depth) {
    // As in the texture of puffs: the slope of its surface, how open it is to light, and its coverage.
    float spot = max(1.0 - dot(point, point), 0.0);
    vec4 shape = vec4(0.6 * point, 1.0, spot * spot);
    if (look.x >> 24 != 0u) {
        uint puff = look.x >> SPRITE_PUFF_SHIFT & 7u;
        vec2 corner = vec2(uvec2(puff % uint(PUFF_COLUMNS), puff / uint(PUFF_COLUMNS)));
        vec4 texel = textureLod(puffs, (corner + 0.5 * point + 0.5) / vec2(float(PUFF_COLUMNS), float(PUFF_ROWS)), 0.0);
        shape = mix(shape, vec4(texel.xy * 2.0 - 1.0, texel.zw), float(look.x >> 24) / 255.0);
    }
    vec4 near_side = vec4(unpackHalf2x16(colors.x), unpackHalf2x16(colors.y));
    vec3 far_side = vec3(unpackHalf2x16(colors.z), unpackHalf2x16(colors.w & 0xFFFFu).x);
    float facing = clamp(0.6 + dot(shape.xy, unpackSnorm4x8(colors.w).zw), 0.0, 1.0);
    // The texture's openness is an sRGB value, whose square is near enough to the linear one.
    bool is_linear = params.is_linear_output != 0u || (look.x & SPRITE_IMAGE_MASK) != 0u;
    vec4 color = vec4(mix(far_side, near_side.rgb, facing) * shape.z * (is_linear ? shape.z : 1.0), shape.w);
#ifdef HAS_TEXTURES
    if ((look.x & SPRITE_IMAGE_MASK) != 0u) {
        color = textured(color.rgb, look, point, depth);
    }
#endif
    return vec4(color.rgb, color.a * near_side.a);
}
