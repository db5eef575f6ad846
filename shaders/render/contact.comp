// Ambient occlusion between terrains. A tap above a face would have that face as its nearest solid in the open, so a
// nearer cell of another terrain darkens the face. terrain.comp does the same within one terrain.
#include "atlas/search.glsl"
#include "render/surface_pixels.glsl"

// The taps' heights, in cells of the finer of the two terrains. Each tap takes away up to this share of the light.
const vec2 TAP_HEIGHTS = vec2(4.0, 1.5);
const float TAP_DARKENING = 0.5;

// The effect fades out as the higher tap shrinks from the second of these to the first, in pixels.
const vec2 FADE_PIXELS = vec2(1.5, 3.0);

// The distance to the nearest solid cell, or `reach` if that is less. The point may lie outside the grid.
float distance_to_solid(Grid grid, vec3 point, float reach) {
    Cells box =
        intersection(Cells(ivec3(floor(point - reach)), ivec3(floor(point + reach))), Cells(ivec3(0), grid.size - 1));
    if (is_void(box)) {
        return reach;
    }
    ivec3 from = ivec3(floor(point));
    int too_far = int((reach + 1.5) * (reach + 1.5));
    Nearest nearest = Nearest(ivec3(0), too_far);
    Cells bricks = Cells(box.low >> grid_shift(grid), box.high >> grid_shift(grid));
    for (ivec3 brick = bricks.low; brick.z <= bricks.high.z; brick = next_in(bricks, brick)) {
        search_brick(nearest, grid, from, brick, true);
    }
    vec3 cell = vec3(from + nearest.offset);
    return nearest.squared < too_far ? min(distance(point, clamp(point, cell, cell + 1.0)), reach) : reach;
}

// How deep a terrain reaches into each tap's sphere, from 0 to 1.
vec2 intrusions(uint instance, Grid grid, vec3 point, vec3 normal, float own_cell) {
    Pose pose = instance_pose(instance, DRAWN_POSE);
    vec3 foot = grid_point(grid, pose, point);
    vec3 up = vxp_unrotate(pose.rotation, normal);
    vec2 heights = TAP_HEIGHTS * min(own_cell / pose.scale, 1.0);
    vec2 found = vec2(0.0);
    // The lower sphere lies within the higher one, so it is empty if that is.
    for (int tap = 0; tap < 2 && (tap == 0 || found.x > 0.0); tap++) {
        float height = tap == 0 ? heights.x : heights.y;
        float share = 1.0 - distance_to_solid(grid, foot + up * height, height) / height;
        found = tap == 0 ? vec2(share, 0.0) : vec2(found.x, share);
    }
    return found;
}

// The next leaf whose box overlaps the given one, or NO_INSTANCE. Unlike a tick's walk, this holds for drawn poses.
uint next_leaf(inout uint next, vec3 low, vec3 high) {
    uint instance = NO_INSTANCE;
    while (next != NO_NODE && instance == NO_INSTANCE) {
        Node node = node_at(next);
        bool overlaps = all(lessThanEqual(node.low, high)) && all(greaterThanEqual(node.high, low));
        if (overlaps && !is_leaf(node.links)) {
            next = children_of(node.links).x;
        } else {
            next = node_after(next, parent_of(node.links));
            instance = overlaps ? children_of(node.links).x : NO_INSTANCE;
        }
    }
    return instance;
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel) || !has_surface(pixel)) {
        return;
    }
    uvec4 words = imageLoad(surfaces, pixel);
    Surface surface = unpack_surface(words);
    if (surface.kind != SEEN_TERRAIN) {
        return;
    }
    float depth = surface_depth(pixel);
    float cell = instance_pose(surface.instance, DRAWN_POSE).scale;
    float reach = TAP_HEIGHTS.x * cell;
    float strength = params.occlusion * smoothstep(FADE_PIXELS.x, FADE_PIXELS.y, reach / pixel_size(depth));
    vec3 point = CAMERA_POINT(params.camera, vec2(pixel) + 0.5, depth);
    vec3 tap = point + surface.normal * reach;
    vec2 deepest = vec2(0.0);
    for (uint next = strength > 0.0 ? params.root : NO_NODE; next != NO_NODE;) {
        uint instance = next_leaf(next, tap - reach, tap + reach);
        bool is_other = instance != NO_INSTANCE && instance != surface.instance;
        uint flags = is_other ? selected_flags(instance, uvec2(params.mask_low, params.mask_high)) : 0u;
        if ((flags & (INSTANCE_IS_TERRAIN | INSTANCE_IS_2D)) == INSTANCE_IS_TERRAIN) {
            deepest =
                max(deepest, intrusions(instance, grid_of(instance, INSTANCE_IS_TERRAIN), point, surface.normal, cell));
        }
    }
    if (deepest.x > 0.0) {
        vec2 open = 1.0 - TAP_DARKENING * deepest;
        imageStore(surfaces, pixel, with_openness(words, surface.openness * mix(1.0, open.x * open.y, strength)));
    }
}
