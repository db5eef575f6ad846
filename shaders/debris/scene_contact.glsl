// A cube that is near the scene's instances: what it overlaps, what its move hits, and how it gets out of solid.
#include "debris/shortlist.glsl"

// The first instance but `ignored` that a move runs into. The move spans the last `share` of the tick, and a moving
// instance is swept in its own frame.
Hit sweep_scene(vec3 position, vec3 move, float half_size, float share, uint ignored) {
    Hit best = no_hit();
    Walk walk = start_along(position, move, walk_reach(move, half_size));
    // The box is worked out anew for each instance, which is cheaper than six registers.
    while (next_along(walk, position + min(move, 0.0) - half_size * FLIGHT_MARGIN,
                      position + max(move, 0.0) + half_size * FLIGHT_MARGIN)) {
        if (walk.instance == ignored) {
            continue;
        }
        Pose pose = instance_pose(walk.instance, TICK_POSE);
        vec3 drift = drift_of(walk.instance, walk.flags, pose, position) * share;
        if ((walk.flags & INSTANCE_IS_GRID) != 0u) {
            float trace = MOVE_ROUNDING * length(move) + DRIFT_ROUNDING * length(drift);
            sweep_grid(walk.instance, grid_of(walk.instance, walk.flags), pose, position + drift, move - drift, trace,
                       half_size, best);
        } else {
            sweep_collider(walk.instance, walk.flags, pose, position + drift, move - drift, half_size, best);
        }
    }
    return best;
}

// How a cube lies among the instances as the tick begins.
struct Overlaps {
    bool is_buried; // Its centre is in solid.
    bool is_in_collider;
    vec3 push;    // Eases it out of what it overlaps.
    uint host;    // The grid whose face it touches most exactly, or NO_INSTANCE.
    vec3 to_host; // Closes the gap to that face.
};

// Pushes from several instances combine by their extremes, since the rounding of a sum would depend on their order.
//
// A slow cube is eased only out of floors. A push from the side could take its centre over a higher cell, which lifts
// it, and from there it would slide back down, for ever.
Overlaps find_overlaps(vec3 position, float half_size, bool is_slow) {
    Overlaps found = Overlaps(false, false, vec3(0.0), NO_INSTANCE, vec3(0.0));
    vec3 least_push = vec3(0.0);
    float host_gap = 1.0e30;
    vec3 reach = walk_reach(vec3(0.0), half_size);
    for (Walk walk = start_along(position, vec3(0.0), reach); next_along(walk, position - reach, position + reach);) {
        Pose pose = instance_pose(walk.instance, EARLIER_POSE);
        vec3 push = vec3(0.0);
        if ((walk.flags & INSTANCE_IS_GRID) != 0u) {
            Grid grid = grid_of(walk.instance, walk.flags);
            vec3 point = grid_point(grid, pose, position);
            float extent = extent_in(pose, half_size);
            vec3 local_down = vxp_unrotate(pose.rotation, down());
            found.is_buried = found.is_buried || grid_is_solid(grid, cell_at(point));
            for (int side = 0; side < (grid_is_2d(grid) ? 4 : 6); side++) {
                vec3 direction = side_direction(side);
                ivec3 cell;
                float gap = distance_along_axis(grid, point, direction, extent + SKIN, cell) - extent;
                bool is_undone = !is_slow || dot(direction, local_down) > FLOOR_COSINE;
                push += is_undone ? direction * min(gap + OVERLAP_TOLERANCE, 0.0) : vec3(0.0);
                if (gap <= SKIN && beats(abs(gap) * pose.scale, walk.instance, host_gap, found.host)) {
                    host_gap = abs(gap) * pose.scale;
                    found.host = walk.instance;
                    found.to_host = vxp_rotate(pose.rotation, direction) * (max(gap, 0.0) * pose.scale);
                }
            }
            push = clamp(push * OVERLAP_RECOVERY, -MAX_OVERLAP_RECOVERY * extent, MAX_OVERLAP_RECOVERY * extent);
            push = vxp_rotate(pose.rotation, push) * pose.scale;
        } else {
            vec4 nearest = collider_distance(walk.instance, walk.flags, pose, position);
            float overlap = half_size * (1.0 - 2.0 * COLLIDER_TOLERANCE) - nearest.w;
            push = nearest.xyz * max(overlap, 0.0);
            found.is_in_collider = found.is_in_collider || overlap > 0.0;
        }
        found.push = max(found.push, push);
        least_push = min(least_push, push);
    }
    found.push = in_plane(found.push + least_push);
    return found;
}

// The oldest grid that is solid at a point as the tick ends, or NO_INSTANCE.
uint solid_at(vec3 position) {
    uint oldest = NO_INSTANCE;
    for (Walk walk = start_along(position, vec3(0.0), vec3(0.0)); next_along(walk, position, position);) {
        if ((walk.flags & INSTANCE_IS_GRID) != 0u) {
            Grid grid = grid_of(walk.instance, walk.flags);
            vec3 point = grid_point(grid, instance_pose(walk.instance, TICK_POSE), position);
            if (grid_is_solid(grid, cell_at(point)) &&
                (oldest == NO_INSTANCE || instance_order(walk.instance) < instance_order(oldest))) {
                oldest = walk.instance;
            }
        }
    }
    return oldest;
}

// Moves a centre that is in an instance's solid to the nearest of its cells that is empty in every grid. False if that
// is too far. It searches ever larger cubes of cells, until none of the next can be nearer.
bool lift_out(inout vec3 position, uint instance) {
    uint flags = instance_flags(instance);
    Grid grid = grid_of(instance, flags);
    Pose pose = instance_pose(instance, TICK_POSE);
    vec3 point = grid_point(grid, pose, position);
    vec3 inside = fract(point);
    bool is_moving = (flags & INSTANCE_HAS_MOVED) != 0u;
    vec3 best = vec3(0.0);
    float least_cost = 1.0e30;
    for (int radius = 1; radius <= MAX_LIFT && float(radius - 1) + LIFT_INSET < least_cost; radius++) {
        ivec3 reach = ivec3(radius, radius, grid_is_2d(grid) ? 0 : radius);
        Cells cube = Cells(-reach, reach);
        for (ivec3 offset = cube.low; offset.z <= cube.high.z; offset = next_in(cube, offset)) {
            vec3 lift = clamp(inside, vec3(offset) + LIFT_INSET, vec3(offset) + (1.0 - LIFT_INSET)) - inside;
            vec3 move = in_plane(vxp_rotate(pose.rotation, lift));
            float cost = length(lift) + (is_moving ? (DOWNWARD_LIFT_COST - 1.0) * max(dot(move, down()), 0.0) : 0.0);
            if (any(equal(abs(offset), ivec3(radius))) && length(lift) <= float(MAX_LIFT) && cost < least_cost &&
                !grid_is_solid(grid, cell_at(point) + offset) &&
                solid_at(position + move * pose.scale) == NO_INSTANCE) {
                best = move * pose.scale;
                least_cost = cost;
            }
        }
    }
    position += best;
    return best != vec3(0.0);
}
