// Copies the host's depth as distances with world normals, and bounds each tile: by its range of depth, and by a slope
// of nearness with the height at the tile's centre that no pixel rises above.
#include "depth/depth_shared.h"
#include "lib/camera.glsl"
#include "lib/kernel.glsl"
#include "lib/octahedral.glsl"
layout(local_size_x = DEPTH_TILE, local_size_y = DEPTH_TILE) in;

PARAMS(CaptureParams);
#ifdef MULTISAMPLE
layout(binding = DEPTH_SOURCE) uniform sampler2DMS source;
#else
layout(binding = DEPTH_SOURCE) uniform sampler2D source;
#endif
layout(binding = DEPTH_NORMALS) uniform sampler2D normals;
layout(binding = DEPTH_SURFACE) writeonly uniform uimage2D surface;
layout(binding = DEPTH_TILES) writeonly uniform image2D tiles;

shared int least_depth, greatest_depth, greatest_nearness;
shared vec2 slope;

// An int that sorts as the float does; applied twice it gives the bits back.
int sortable(int bits) {
    return bits < 0 ? bits ^ 0x7FFFFFFF : bits;
}

// Far outside 0 to 1 for sky and beyond the viewport, so that neither passes for part of a surface.
float window_at(ivec2 pixel) {
    if (any(greaterThanEqual(uvec2(pixel), uvec2(params.camera.width, params.camera.height)))) {
        return 8.0;
    }
    float value = texelFetch(source, pixel + ivec2(params.camera.x, params.camera.y), 0).x;
    return value >= 0.0 && value <= 1.0 && value != params.camera.far_window ? value : 8.0;
}

// The step across the surface to the next pixel. Window depth is linear over a plane, so of the two sides the one that
// predicts this pixel better lies on the same surface.
vec3 tangent(ivec2 pixel, ivec2 axis, float centre) {
    float before = window_at(pixel - axis);
    float after = window_at(pixel + axis);
    float before_error = min(abs(2.0 * before - window_at(pixel - 2 * axis) - centre), 4.0 * abs(before - centre));
    float after_error = min(abs(2.0 * after - window_at(pixel + 2 * axis) - centre), 4.0 * abs(after - centre));
    bool is_after = before > 1.0 || (after <= 1.0 && after_error <= before_error);
    float next = is_after ? after : before;
    float depth = depth_of_window(params.camera.window, centre);
    float next_depth = next > 1.0 ? depth : depth_of_window(params.camera.window, next);
    vec2 side = vec2(is_after ? axis : -axis);
    // Built from differences: subtracting two world points would lose the step in their rounding.
    return mat2x3(params.camera.origin[1].xyz, params.camera.origin[2].xyz) * side +
           mat2x3(params.camera.direction[1].xyz, params.camera.direction[2].xyz) * side * next_depth +
           CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5) * (next_depth - depth);
}

vec3 host_normal(ivec2 pixel) {
    vec3 texel = texelFetch(normals, pixel + ivec2(params.camera.x, params.camera.y), 0).xyz;
    vec3 normal = params.encoding == 1 ? texel : texel * 2.0 - 1.0;
    if (params.encoding == 3) {
        normal = octahedral_decode(normal.xy);
    } else if (params.encoding == 4) {
        vec2 point = normal.xy * 1.7777;
        float scale = 2.0 / (dot(point, point) + 1.0);
        normal = vec3(point * scale, scale - 1.0);
    }
    return mat3(params.normal_axes[0].xyz, params.normal_axes[1].xyz, params.normal_axes[2].xyz) * normal;
}

vec3 surface_normal(ivec2 pixel, float centre) {
    vec3 normal = params.encoding != 0 ? host_normal(pixel) : vec3(0.0);
    // Also where the host left a texel unwritten.
    if (!(dot(normal, normal) > 0.25 && dot(normal, normal) < 2.25)) {
        normal = cross(normalize(tangent(pixel, ivec2(1, 0), centre)), normalize(tangent(pixel, ivec2(0, 1), centre)));
        normal = dot(normal, CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5)) > 0.0 ? -normal : normal;
    }
    return dot(normal, normal) > 0.0 ? normal : -params.camera.to_depth.xyz;
}

// Rises towards the eye, and over a plane is linear in the pixel.
float nearness(float depth) {
    return params.camera.window.z != 0.0 ? 1.0 / (params.camera.window.z * depth + params.camera.window.w) : -depth;
}

// Any slope gives a true bound, and that of the tile's middle usually a tight one.
float slope_along(ivec2 axis) {
    ivec2 middle = ivec2(gl_WorkGroupID.xy) * DEPTH_TILE + DEPTH_TILE / 2;
    float before = window_at(middle - 4 * axis);
    float after = window_at(middle + 4 * axis);
    if (max(before, after) > 1.0) {
        return 0.0;
    }
    return (nearness(depth_of_window(params.camera.window, after)) -
            nearness(depth_of_window(params.camera.window, before))) /
           8.0;
}

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        least_depth = floatBitsToInt(SKY_DEPTH);
        greatest_depth = greatest_nearness = sortable(floatBitsToInt(-SKY_DEPTH));
        slope = vec2(slope_along(ivec2(1, 0)), slope_along(ivec2(0, 1)));
    }
    SYNC_GROUP();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float centre = window_at(pixel);
    uvec2 texel = uvec2(floatBitsToUint(SKY_DEPTH), 0u);
    if (centre <= 1.0) {
        float depth = depth_of_window(params.camera.window, centre);
        vec2 from_middle = vec2(gl_LocalInvocationID.xy) + 0.5 - 0.5 * float(DEPTH_TILE);
        texel = uvec2(floatBitsToUint(depth), packSnorm2x16(octahedral_encode(surface_normal(pixel, centre))));
        atomicMin(least_depth, sortable(floatBitsToInt(depth)));
        atomicMax(greatest_depth, sortable(floatBitsToInt(depth)));
        atomicMax(greatest_nearness, sortable(floatBitsToInt(nearness(depth) - dot(slope, from_middle))));
    }
    imageStore(surface, pixel, texel.xyxy);
    SYNC_GROUP();
    if (gl_LocalInvocationIndex == 0u) {
        ivec2 first = ivec2(gl_WorkGroupID.xy) * ivec2(1, TILE_TEXELS);
        imageStore(tiles, first, intBitsToFloat(ivec2(sortable(least_depth), sortable(greatest_depth))).xyxy);
        imageStore(tiles, first + ivec2(0, 1), slope.xyxy);
        imageStore(tiles, first + ivec2(0, 2), vec4(intBitsToFloat(sortable(greatest_nearness))));
    }
}
