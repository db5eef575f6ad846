// Finds the surfaces that each moving sphere is up against, so that a heap presses on them within the solver.
#include "debris/contacts/solver.glsl"
#include "debris/surroundings.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = PLANES_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = PLANES_FREE_STEPS) buffer Steps { uvec4 steps[]; };
layout(std430, binding = PLANES_PLANES) writeonly buffer Planes { uvec4 planes[]; };
layout(std430, binding = PLANES_SLOTS) readonly buffer Slots { uint slots[]; };
layout(std430, binding = PLANES_MOTIONS) readonly buffer Motions { uvec4 motions[]; };
layout(std140, binding = TABLE_BINDING) uniform Table { PoolTable table; };

// The planes that the step would enter most deeply, in that order.
uvec4 kept[MAX_PLANES];
float depths[MAX_PLANES] = float[](-1.0e30, -1.0e30, -1.0e30);
uint plane_count = 0u;

// Planes as deep as each other go by their bits, so that no result depends on the order of the walk.
bool goes_before(float depth, uvec4 words, uint place) {
    uvec4 other = kept[place];
    return depth != depths[place] ? depth > depths[place]
           : words.x != other.x   ? words.x < other.x
           : words.y != other.y   ? words.y < other.y
           : words.z != other.z   ? words.z < other.z
                                  : words.w < other.w;
}

// `gap` is from the cube to the surface. If it is negative, the solver undoes the overlap.
void add_plane(vec3 move, vec3 normal, float gap, vec3 drift, uint material, bool is_depth) {
    normal = direction_or(in_plane(normal), normal);
    drift = in_plane(drift);
    if (dot(drift - move, normal) >= HARD_HIT * gravity_step() + (drift != vec3(0.0) ? max(gap, 0.0) : 0.0)) {
        return;
    }
    float least = dot(drift, normal) - gap;
    float depth = least - dot(move, normal);
    uvec4 words = pack_plane(Plane(normal, least, drift, params.friction * table.materials[material].x, is_depth));
    for (uint place = 0u; place < MAX_PLANES; place++) {
        if (goes_before(depth, words, place)) {
            float displaced_depth = depths[place];
            uvec4 displaced = kept[place];
            depths[place] = depth;
            kept[place] = words;
            depth = displaced_depth;
            words = displaced;
        }
    }
    plane_count = min(plane_count + 1u, MAX_PLANES);
}

// Only an overlap with a floor is undone. One with a side appears all at once when a centre sinks past a ledge, and
// undoing it would kick the sphere back up, again and again.
void add_grid_planes(Grid grid, Pose pose, vec3 position, vec3 move, vec3 drift, float half_size) {
    vec3 point = grid_point(grid, pose, position + drift);
    float extent = extent_in(pose, half_size);
    for (int side = 0; side < (grid_is_2d(grid) ? 4 : 6); side++) {
        vec3 direction = side_direction(side);
        ivec3 cell;
        float apart = distance_along_axis(grid, point, direction, extent * PLANE_REACH, cell);
        if (apart <= extent * PLANE_REACH) {
            vec3 normal = vxp_rotate(pose.rotation, -direction);
            float overlap = dot(normal, down()) < -FLOOR_COSINE ? max(extent - apart - OVERLAP_TOLERANCE, 0.0) : 0.0;
            float gap = max(apart - extent, 0.0) - min(overlap * OVERLAP_RECOVERY, MAX_RECOVERY * extent);
            add_plane(move, normal, gap * pose.scale, drift, grid_material(grid, cell), false);
        }
    }
}

void find_planes(vec3 position, vec3 move, float half_size) {
    vec3 reach = vec3(half_size * PLANE_REACH);
    for (Walk walk = start_near(position, reach); next_near(walk, position, reach);) {
        Pose pose = instance_pose(walk.instance, TICK_POSE);
        vec3 drift = drift_of(walk.instance, walk.flags, pose, position);
        if ((walk.flags & INSTANCE_IS_GRID) != 0u) {
            add_grid_planes(grid_of(walk.instance, walk.flags), pose, position, move, drift, half_size);
            continue;
        }
        vec4 nearest = collider_distance(walk.instance, walk.flags, pose, position + drift);
        if (nearest.w < half_size * PLANE_REACH + length(drift)) {
            add_plane(move, nearest.xyz, max(nearest.w - half_size, 0.0), drift, flags_material(walk.flags), false);
        }
    }
    for (int slot = 0; slot < params.view_count; slot++) {
        Pixel pixel = pixel_at(slot, position + down() * half_size);
        float height = dot(position - pixel.point, pixel.normal);
        if (pixel.what == SEEN && height > -half_size && height < half_size * PLANE_REACH &&
            is_on_surface(slot, position - pixel.normal * height, half_size)) {
            add_plane(move, pixel.normal, max(height - half_size, 0.0), vec3(0.0), params.views[slot].material, true);
        }
    }
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    uvec4 own_step = steps[sphere];
    uint touching = count_of(own_step.w, TOUCHING_SHIFT);
    if ((own_step.w & STEP_STATIC) != 0u || touching + count_of(own_step.w, NEARBY_SHIFT) == 0u) {
        return;
    }
    kept = uvec4[](uvec4(0u), uvec4(0u), uvec4(0u));
    // Against surfaces a cube has its true size. Looking that up is a read from anywhere in the pool.
    vec4 own = spheres[sphere];
    if ((own_step.w & STEP_OVERSIZED) != 0u) {
        own.w = size_of(motions[slots[sphere]].w) * 0.5;
    }
    find_planes(own.xyz, uintBitsToFloat(own_step.xyz), own.w);
    for (uint place = 0u; place < MAX_PLANES; place++) {
        if (place < plane_count) {
            planes[plane_index(sphere, place)] = kept[place];
        }
    }
    // A sphere between a surface and a neighbour stays with the solver, which is the one that knows of both.
    if (plane_count != 0u) {
        steps[sphere].w = own_step.w | plane_count << PLANES_SHIFT | (touching != 0u ? STEP_ACTIVE : 0u);
    }
}
