// Traces each pixel's ray through all terrains, and lights the cell that it hits. With SURFACES it stores the cell's
// surface instead, for later kernels to light, and with GBUFFER also its identity and motion.
#include "atlas/search.glsl"
#include "lib/random.glsl"
#include "render/surface_pixels.glsl"
#include "render/trace.glsl"
#ifdef STRESS
#include "render/stress.glsl"
#endif

#ifdef GBUFFER
layout(binding = DRAW_IDENTITIES, rgba32ui) writeonly uniform uimage2D identities;
#endif

// Ambient occlusion has taps at these heights above a face, in cells, as far as the terrain's max_distance allows. Each
// takes away up to this share of the light.
const float FIRST_TAP = 3.0;
const float LAST_TAP = 7.0;
const float TAP_GROWTH = 2.3;
const float TAP_DARKENING = 0.28;
const float CORNER_DARKENING = 0.9;

// A 2D terrain has a rim that fades at this rate a cell, and darkens down to this depth in cells.
const float RIM_FADE = 0.4;
const float RIM_LIGHT = 0.7;
const float DEEPEST_SHADE = 32.0;
const float DEPTH_DARKENING = 0.45;

// 2D lights fade over this many cells inside a terrain that blocks them.
const float LIGHT_DEPTH = 18.0;

float shade_reach(Grid grid) {
    return float(bitfieldExtract(grid.flags, INSTANCE_SHADE_SHIFT, 8));
}

// Darkens a face towards the neighbours that rise above it, blended between its corners.
float corner_openness(Grid grid, ivec3 above, ivec3 across, ivec3 along, vec3 point) {
    vec2 part = vec2(dot(point - vec3(above), vec3(across)), dot(point - vec3(above), vec3(along))) - 0.5;
    ivec3 side = part.x < 0.0 ? -across : across;
    ivec3 other_side = part.y < 0.0 ? -along : along;
    vec2 weight = abs(part);
    vec2 sides = vec2(grid_is_solid(grid, above + side), grid_is_solid(grid, above + other_side));
    float corner = max(float(grid_is_solid(grid, above + side + other_side)), sides.x * sides.y);
    return 1.0 - CORNER_DARKENING * mix(sides.x * weight.x, mix(sides.y, corner, weight.x), weight.y);
}

// In the open, the nearest solid to a point above a face is that face. Anything nearer darkens it.
float tapped_openness(Grid grid, ivec3 hit_cell, vec3 point, vec3 normal) {
    float openness = 1.0;
    for (float height = FIRST_TAP; height < min(shade_reach(grid), LAST_TAP); height *= TAP_GROWTH) {
        int steps = int(height) + 1;
        ivec3 cell = hit_cell + ivec3(normal) * steps;
        ivec3 offset;
        if (grid_contains(grid, cell) && grid_find_nearest(grid, cell, true, float(steps), offset)) {
            vec3 tap = point + normal * height;
            vec3 nearest = vec3(cell + offset);
            openness -= TAP_DARKENING * max(1.0 - distance(tap, clamp(tap, nearest, nearest + 1.0)) / height, 0.0);
        }
    }
    return openness;
}

void describe_face(inout Surface surface, Hit hit, Grid grid, Pose pose, vec3 world_point, vec3 direction) {
    ivec3 axis = ivec3(equal(ivec3(0, 1, 2), ivec3(hit.axis)));
    ivec3 face = dot(vec3(axis), vxp_unrotate(pose.rotation, direction)) > 0.0 ? -axis : axis;
    surface.normal = vxp_rotate(pose.rotation, vec3(face));
    if (params.occlusion > 0.0) {
        vec3 point = clamp(grid_point(grid, pose, world_point), vec3(hit.cell), vec3(hit.cell + 1));
        float openness = corner_openness(grid, hit.cell + face, axis.yzx, axis.zxy, point) *
                         tapped_openness(grid, hit.cell, point, vec3(face));
        surface.openness = mix(1.0, openness, params.occlusion);
    }
}

// A rim that is lit from the sun's side, and darkness deep inside.
float edge_shade(Grid grid, Pose pose, ivec3 cell) {
    float deepest = min(shade_reach(grid), DEEPEST_SHADE);
    ivec3 offset;
    float inside = grid_find_nearest(grid, cell, false, deepest + 0.5, offset) ? length(vec3(offset)) - 0.5 : deepest;
    vec3 to_sun = direction_or(vec3(vxp_unrotate(pose.rotation, params.to_sun.xyz).xy, 0.0), vec3(0.0));
    float rim = dot(direction_or(vec3(offset), vec3(0.0)), to_sun) * exp(-inside * RIM_FADE);
    return (1.0 + RIM_LIGHT * rim) * (1.0 - DEPTH_DARKENING * smoothstep(0.0, deepest, inside));
}

void describe_2d_cell(inout Surface surface, Hit hit, Grid grid, Pose pose) {
    surface.kind = SEEN_2D;
    surface.normal.x = selected_flags(hit.instance, params.caster_mask.xy) != 0u ? LIGHT_DEPTH * pose.scale : 0.0;
    if (params.occlusion > 0.0) {
        surface.openness = mix(1.0, edge_shade(grid, pose, hit.cell), params.occlusion);
    }
}

vec3 basic_light(Surface surface, vec3 point, float depth) {
    if (surface.kind == SEEN_2D) {
        return surface.albedo * (surface.openness + surface.glow);
    }
    bool faces_sun = dot(surface.normal, params.to_sun.xyz) > 0.0;
    float sun = faces_sun ? sunlit(point + surface.normal * (params.shadow_texel * SHADOW_LIFT), true) : 0.0;
    return through_fog(surface.albedo * (light_on(surface.normal, sun, surface.openness) + surface.glow), depth);
}

// Where a point of a terrain was in the previous frame, at the velocity that it had in the last tick.
vec3 earlier_point(uint instance, Pose drawn, vec3 point) {
    vec3 local = vxp_unrotate(drawn.rotation, point - drawn.position);
    Pose start = instance_pose(instance, EARLIER_POSE);
    Pose end = instance_pose(instance, TICK_POSE);
    vec3 move = (end.position - start.position) + (vxp_rotate(end.rotation, local) - vxp_rotate(start.rotation, local));
    return point - move * params.frame_ticks;
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    Ray ray = Ray(CAMERA_ORIGIN(params.camera, vec2(pixel) + 0.5), CAMERA_DIRECTION(params.camera, vec2(pixel) + 0.5),
                  params.camera.near_depth, min(params.camera.far_depth, depth_of_key(imageLoad(depths, pixel).x)));
    Hit hit = trace(ray, params.root, uvec2(params.mask_low, params.mask_high), true);
    if (hit.instance == NO_INSTANCE) {
        return;
    }
    Grid grid = grid_of(hit.instance, hit.flags);
    Pose pose = instance_pose(hit.instance, DRAWN_POSE);
    uint cell = grid_cell(grid, hit.cell);
    vec3 albedo = to_linear(unpackUnorm4x8(cell).rgb);
#ifdef STRESS
    albedo = stress_color(albedo, stress_at(hit.instance, hit.cell));
#endif
    vec3 point = ray.origin + ray.direction * hit.depth;
#ifdef GBUFFER
    vec3 earlier = earlier_point(hit.instance, pose, point);
    imageStore(identities, pixel, pack_identity(instance_handle(hit.instance), 0u, earlier, point));
#endif
    Surface surface =
        Surface(SEEN_TERRAIN, albedo, vec3(0.0), material_glow(cell >> 24), 1.0, 1.0, hit.instance, cell >> 24);
    if (grid_is_2d(grid)) {
        describe_2d_cell(surface, hit, grid, pose);
    } else {
        describe_face(surface, hit, grid, pose, point, ray.direction);
    }
#ifdef SURFACES
    store_surface(pixel, hit.depth, surface);
#else
    imageStore(depths, pixel, uvec4(depth_key(hit.depth)));
    imageStore(colors, pixel, uvec4(pack_color(to_srgb(basic_light(surface, point, hit.depth)))));
#endif
}
