// All that a pool collides with: the scene's instances, and the depth views.
#include "debris/collider_contact.glsl"
#include "debris/depth_contact.glsl"
#include "debris/grid_contact.glsl"
#include "debris/nearby.glsl"

// Half the box around a move. A cube's faces are tested along its grid's axes, which may lie any way in the world.
vec3 walk_reach(vec3 move, float half_size) {
    return abs(move) * 0.5 + half_size * FLIGHT_MARGIN;
}

// False only if a move through the whole tick stays more than `reach` from every instance.
bool may_touch_scene(vec3 position, vec3 move, float reach) {
    vec3 middle = position + move * 0.5;
    bool is_near = false;
    vec3 half_sides = walk_reach(move, reach);
    for (Walk walk = start_near(middle, half_sides); !is_near && next_near(walk, middle, half_sides);) {
        Pose pose = instance_pose(walk.instance, TICK_POSE);
        vec3 half_move = (move - drift_of(walk.instance, walk.flags, pose, position)) * 0.5;
        vec3 centre = position + move - half_move;
        if ((walk.flags & INSTANCE_IS_GRID) != 0u) {
            Grid grid = grid_of(walk.instance, walk.flags);
            vec3 point = grid_point(grid, pose, centre);
            vec3 half_box = abs(grid_vector(grid, pose, half_move)) + extent_in(pose, reach) + SKIN;
            is_near = grid_may_have_solid(grid, point - half_box, point + half_box);
        } else {
            is_near = collider_distance(walk.instance, walk.flags, pose, centre).w < length(half_move) + reach;
        }
    }
    return is_near;
}

// The same for the depth views, by their tiles.
bool may_touch_views(vec3 position, vec3 move, float reach) {
    bool is_near = false;
    for (int slot = 0; slot < params.view_count && !is_near; slot++) {
        is_near = view_is_near(slot, position + move * 0.5, length(move) * 0.5 + reach);
    }
    return is_near;
}

bool hits_views(vec3 position, vec3 move, float half_size) {
    Hit hit = no_hit();
    for (int slot = 0; slot < params.view_count; slot++) {
        sweep_view(slot, position, move, half_size, FIRST_DEPTH_SLACK, hit);
    }
    return surface_of(hit) != SURFACE_NONE;
}
