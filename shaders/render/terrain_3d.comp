// Marches each pixel's ray through the field to a cell, and lights it.
#include "render/pixels.glsl"

layout(binding = DRAW_OFFSETS) uniform usampler2DArray offsets;
layout(binding = DRAW_CELLS) uniform usampler2DArray cells;

#define GRID(slot) params.grid
#define GRID_WORD(slot, cell) texelFetch(offsets, cell, 0).x
#include "field/cast.glsl"

const int MAX_STEPS = 4096;

// Darkens a face towards the neighbours that rise above it, blended between its corners.
float corner_openness(ivec3 above, ivec3 across, ivec3 along, vec3 point) {
    vec2 part = vec2(dot(point - vec3(above), vec3(across)), dot(point - vec3(above), vec3(along))) - 0.5;
    ivec3 side = part.x < 0.0 ? -across : across;
    ivec3 other_side = part.y < 0.0 ? -along : along;
    vec2 weight = abs(part);
    vec2 sides = vec2(grid_is_solid(0, above + side), grid_is_solid(0, above + other_side));
    float corner = max(float(grid_is_solid(0, above + side + other_side)), sides.x * sides.y);
    return 1.0 - 0.9 * mix(sides.x * weight.x, mix(sides.y, corner, weight.x), weight.y);
}

// In the open, the field grows as fast as a point rises from the face.
float field_openness(vec3 point, vec3 normal) {
    float openness = 1.0;
    for (float height = 3.0; height < min(params.grid.max_distance, 13.0); height *= 2.3) {
        vec3 probe = point + normal * height;
        ivec3 cell = ivec3(floor(probe));
        uint word = grid_contains(0, cell) ? GRID_WORD(0, cell) : 0u;
        vec3 nearest = vec3(cell + vxp_field_word_offset(word, params.grid.bits.xyz));
        float apart = word == 0u ? height : distance(probe, clamp(probe, nearest, nearest + 1.0));
        openness -= 0.28 * (vxp_field_word_is_solid(word) ? 1.0 : max(1.0 - apart / height, 0.0));
    }
    return openness;
}

vec3 shade(Cast ray, vec3 point, vec3 delta, vec3 world_point) {
    ivec3 axis = ivec3(equal(ivec3(0, 1, 2), ivec3(ray.axis)));
    ivec3 face = dot(vec3(axis), delta) > 0.0 ? -axis : axis;
    vec3 normal = vxp_rotate(params.grid.rotation, vec3(face));
    float openness = 1.0;
    if (OCCLUSION > 0.0) {
        openness = corner_openness(ray.cell + face, axis.yzx, axis.zxy, point) * field_openness(point, vec3(face));
    }
    float facing = dot(normal, params.to_sun.xyz);
    float sun = facing > 0.0 ? sunlit(world_point + normal * (params.to_sun.w * 1.8), true) : 0.0;
    uint cell = texelFetch(cells, ray.cell, 0).x;
    return to_linear(unpackUnorm4x8(cell).rgb) * (light_on(normal, sun, mix(1.0, openness, OCCLUSION)) + material_glow(cell >> 24));
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    vec3 origin = CAMERA_ORIGIN(params.camera, vec2(pixel) + 0.5);
    vec3 direction = CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5);
    // Only the depths that the grid can span, which keeps the ray's fractions precise.
    vec3 half_size = vec3(params.grid.size.xyz) * (0.5 * params.grid.position.w);
    float middle = CAMERA_ROW(params.camera.to_depth, params.grid.position.xyz + vxp_rotate(params.grid.rotation, half_size));
    float first = max(params.camera.near_depth, middle - length(half_size) * 1.01);
    float last = min(min(params.camera.far_depth, middle + length(half_size)), depth_of_key(imageLoad(depths, pixel).x));
    if (first >= last) {
        return;
    }
    vec3 from = grid_point(0, origin + direction * first);
    vec3 delta = grid_vector(0, direction * (last - first));
    Cast ray = grid_cast(0, from, delta, MAX_STEPS);
    if (ray.outcome != CAST_HIT) {
        return;
    }
    float depth = mix(first, last, ray.fraction);
    imageStore(depths, pixel, uvec4(depth_key(depth)));
#ifndef DEPTH_ONLY
    vec3 light = shade(ray, from + delta * ray.fraction, delta, origin + direction * depth);
    imageStore(colors, pixel, uvec4(pack_color(to_srgb(through_fog(light, depth)))));
#endif
}
