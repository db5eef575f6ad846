// Fills in the surface of each pixel that a cube of this pool or set of voxels has won.
#include "render/cube_source.glsl"
#include "render/surface.glsl"
layout(local_size_x = DRAW_TILE, local_size_y = DRAW_TILE) in;

layout(binding = DRAW_DEPTH) uniform usampler2D depths;
layout(binding = DRAW_COLOR) uniform usampler2D winners;
layout(binding = DRAW_SURFACES, rgba32ui) writeonly uniform uimage2D surfaces;
#ifdef GBUFFER
layout(binding = DRAW_IDENTITIES, rgba32ui) writeonly uniform uimage2D identities;
#endif

vec4 inverse_turn(vec4 rotation) {
    return vec4(-rotation.xyz, rotation.w);
}

// The face through which a ray enters a cube that spans -1 to 1.
vec3 entered_face(vec3 point, vec3 direction) {
    vec3 per_unit = 1.0 / (direction + 1.0e-12);
    vec3 entries = -point * per_unit - abs(per_unit);
    float entry = max(max(entries.x, entries.y), entries.z);
    vec3 axis = entry == entries.x   ? vec3(1.0, 0.0, 0.0)
                : entry == entries.y ? vec3(0.0, 1.0, 0.0)
                                     : vec3(0.0, 0.0, 1.0);
    return dot(axis, direction) > 0.0 ? -axis : axis;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, params.area.zw))) {
        return;
    }
    uint index = texelFetch(winners, pixel, 0).x - params.first_cube;
    Cube cube;
    if (index >= params.cube_count || !load_cube(index, cube)) {
        return;
    }
    vec3 point = CAMERA_POINT(params.camera, vec2(pixel) + 0.5, depth_of_key(texelFetch(depths, pixel, 0).x));
    vec3 local = vxp_cube_turn(inverse_turn(cube.rotation), point - cube.position);
    vec3 direction = vxp_cube_turn(inverse_turn(cube.rotation), CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5));
    vec3 normal = vxp_cube_turn(cube.rotation, entered_face(local * (2.0 / cube.size), direction));
    Surface surface = Surface(SEEN_CUBE, cube.color, normal, cube_glow(cube), 1.0, 1.0, 0u, 0u);
#ifdef GBUFFER
    CubeDetails details = load_details(index);
    vec3 earlier_point = details.earlier_position + vxp_cube_turn(details.earlier_rotation, local);
    surface.material = details.material;
    imageStore(identities, pixel, pack_identity(params.object_handle.xy, details.tag, earlier_point, point));
#else
    if (cube.glow < 0.0) {
        surface.kind = SEEN_2D;
        surface.normal = vec3(0.0);
    }
#endif
    imageStore(surfaces, pixel, pack_surface(surface));
}
