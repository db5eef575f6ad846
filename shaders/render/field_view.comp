// The debug views: draws a slice of a dense field.
#include "field/access.glsl"
#include "lib/quaternion.glsl"
#include "lib/random.glsl"
#include "render/surface_pixels.glsl"

layout(binding = DRAW_OFFSETS) uniform usampler2DArray offsets;

const int VIEW_DISTANCE = 1;
const int VIEW_NORMALS = 2;

vec3 debug_color(vec3 point) {
    float apart = vxp_field_distance(offsets, params.field_packing, point);
    float outline = 1.0 - smoothstep(0.3, 0.9, abs(apart));
    if (params.field_view == VIEW_DISTANCE) {
        float band = params.field_packing.w > 16.0 ? 8.0 : 2.0;
        vec3 color = apart < 0.0 ? vec3(0.35, 0.6, 0.95) : vec3(0.95, 0.6, 0.25);
        color *= (1.0 - 0.75 * exp(-abs(apart) / (2.0 * band))) * (0.82 + 0.18 * cos(apart * 6.2831853 / band));
        return mix(color, vec3(1.0), outline);
    }
    if (params.field_view == VIEW_NORMALS) {
        return (vxp_field_normal(offsets, params.field_packing, point) * 0.5 + 0.5) * (apart < 0.0 ? 0.55 : 1.0);
    }
    ivec3 nearest;
    bool is_found = vxp_field_nearest_cell(offsets, params.field_packing, point, nearest);
    vec3 color = unpackUnorm4x8(hash(uint(nearest.x) ^ hash(uint(nearest.y) ^ hash(uint(nearest.z))))).rgb * 0.7 + 0.3;
    return mix((is_found ? color : vec3(0.15)) * (apart < 0.0 ? 0.45 : 1.0), vec3(1.0), outline);
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    vec3 size = vec3(textureSize(offsets, 0));
    vec3 origin = CAMERA_ORIGIN(params.camera, vec2(pixel) + 0.5) - params.object_position.xyz;
    vec3 direction = CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5);
    origin = vxp_unrotate(params.object_rotation, origin) / params.field_cell_size;
    direction = vxp_unrotate(params.object_rotation, direction) / params.field_cell_size;
    float plane = mix(0.5, size.z - 0.5, params.field_slice);
    float depth = (plane - origin.z) / direction.z;
    vec3 point = vec3(origin.xy + direction.xy * depth, plane);
    if (depth >= params.camera.near_depth && depth <= params.camera.far_depth &&
        depth_key(depth) < imageLoad(depths, pixel).x && all(greaterThanEqual(point, vec3(0.0))) &&
        all(lessThan(point, size))) {
#ifdef SURFACES
        vec3 color = to_linear(debug_color(point));
        store_surface(pixel, depth, Surface(SEEN_DEBUG, color, vec3(0.0, 0.0, 1.0), 0.0, 1.0, 1.0, 0u, 0u));
#else
        imageStore(depths, pixel, uvec4(depth_key(depth)));
        imageStore(colors, pixel, uvec4(pack_color(debug_color(point))));
#endif
    }
}
