// Draws a 2D terrain as the plane through the middle of its layer, or a slice of any field in a debug view.
#include "field/access.glsl"
#include "lib/quaternion.glsl"
#include "lib/random.glsl"
#include "render/pixels.glsl"

layout(binding = DRAW_OFFSETS) uniform usampler2DArray offsets;
layout(binding = DRAW_CELLS) uniform usampler2DArray cells;

const int VIEW_DISTANCE = 1;
const int VIEW_NORMALS = 2;

vec4 packing() {
    return vec4(vec3(params.grid.bits.xyz), params.grid.max_distance);
}

vec3 debug_color(vec3 point) {
    float apart = vxp_field_distance(offsets, packing(), point);
    float outline = 1.0 - smoothstep(0.3, 0.9, abs(apart));
    if (params.field_view == VIEW_DISTANCE) {
        float band = params.grid.max_distance > 16.0 ? 8.0 : 2.0;
        vec3 color = apart < 0.0 ? vec3(0.35, 0.6, 0.95) : vec3(0.95, 0.6, 0.25);
        color *= (1.0 - 0.75 * exp(-abs(apart) / (2.0 * band))) * (0.82 + 0.18 * cos(apart * 6.2831853 / band));
        return mix(color, vec3(1.0), outline);
    }
    if (params.field_view == VIEW_NORMALS) {
        return (vxp_field_normal(offsets, packing(), point) * 0.5 + 0.5) * (apart < 0.0 ? 0.55 : 1.0);
    }
    ivec3 nearest;
    bool is_found = vxp_field_nearest_cell(offsets, packing(), point, nearest);
    vec3 color = unpackUnorm4x8(hash(uint(nearest.x) ^ hash(uint(nearest.y) ^ hash(uint(nearest.z))))).rgb * 0.7 + 0.3;
    return mix((is_found ? color : vec3(0.15)) * (apart < 0.0 ? 0.45 : 1.0), vec3(1.0), outline);
}

// A rim that is lit from the sun's side, and darkness deep inside.
float edge_shade(ivec3 cell) {
    vec3 offset = vec3(vxp_field_word_offset(vxp_field_word(offsets, cell), params.grid.bits.xyz));
    float inside = offset == vec3(0.0) ? params.grid.max_distance : length(offset) - 0.5;
    vec3 to_sun = direction_or(vec3(vxp_unrotate(params.grid.rotation, params.to_sun.xyz).xy, 0.0), vec3(0.0));
    float rim = dot(direction_or(offset, vec3(0.0)), to_sun) * exp(-inside * 0.4);
    return (1.0 + 0.7 * rim) * (1.0 - 0.45 * smoothstep(0.0, min(params.grid.max_distance, 32.0), inside));
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    vec3 origin = CAMERA_ORIGIN(params.camera, vec2(pixel) + 0.5) - params.grid.position.xyz;
    origin = vxp_unrotate(params.grid.rotation, origin) / params.grid.position.w;
    vec3 direction = vxp_unrotate(params.grid.rotation, CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5)) / params.grid.position.w;
    float plane = mix(0.5, float(params.grid.size.z) - 0.5, params.field_slice);
    float depth = (plane - origin.z) / direction.z;
    vec3 point = vec3(origin.xy + direction.xy * depth, plane);
    if (!(depth >= params.camera.near_depth && depth <= params.camera.far_depth) || depth_key(depth) >= imageLoad(depths, pixel).x ||
        any(lessThan(point, vec3(0.0))) || any(greaterThanEqual(point, vec3(params.grid.size.xyz)))) {
        return;
    }
    vec3 color;
    if (params.field_view != 0) {
        color = debug_color(point);
    } else {
        uint cell = texelFetch(cells, ivec3(point), 0).x;
        if (cell >> 24 == 0u) {
            return;
        }
        float light = mix(1.0, edge_shade(ivec3(point)), OCCLUSION) + material_glow(cell >> 24);
        color = to_srgb(to_linear(unpackUnorm4x8(cell).rgb) * light);
    }
    imageStore(depths, pixel, uvec4(depth_key(depth)));
    imageStore(colors, pixel, uvec4(pack_color(color)));
}
