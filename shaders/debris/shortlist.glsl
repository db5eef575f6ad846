// Among many instances, most of those whose boxes are near a particle have no cell near it, and its tick asks about
// them up to eight times. So the few that do have a cell near its path are found once. A move that leaves that
// neighbourhood asks the index again. Either way it meets the same instances.
#include "debris/parking.glsl"
#include "debris/surroundings.glsl"

// Walks from here on count through the shortlist.
const uint FIRST_SHORTLISTED = 0xFFFFFF00u;
const uint SHORTLIST_LENGTH = 4u;

// The first entry if the particle has no list. A short list ends with NO_INSTANCE.
const uint UNLISTED = NO_INSTANCE - 1u;

uint shortlisted_slot;

// The list serves the cube while its centre stays in this ball. A move that slides along faces ends on the sphere that
// has the free move as its diameter. Reading the slot again is cheaper than four registers.
vec4 shortlist_ball() {
    uvec4 motion = motions[shortlisted_slot];
    vec3 free_move = uintBitsToFloat(motion.xyz) * params.tick_time;
    return vec4(uintBitsToFloat(places[shortlisted_slot].xyz) + 0.5 * free_move,
                SHORTLIST_MOVES * length(free_move) + SHORTLIST_SLACK * size_of(motion.w) + gravity_step());
}

// Whether a cube in the ball may touch a cell of a grid at any moment of the tick.
bool grid_may_reach_ball(uint instance, uint flags, vec3 centre, float radius) {
    Pose pose = instance_pose(instance, TICK_POSE);
    Grid grid = grid_of(instance, flags);
    vec3 half_drift = 0.5 * drift_of(instance, flags, pose, centre);
    // The drift differs across the ball, by the angle through which the grid turns.
    float turn = 2.0 * distance(pose.rotation, instance_pose(instance, EARLIER_POSE).rotation);
    vec3 point = grid_point(grid, pose, centre + half_drift);
    vec3 half_box =
        abs(grid_vector(grid, pose, half_drift)) + radius * (1.0 + min(turn, 2.0)) / pose.scale + 4.0 * SKIN;
    return grid_may_have_solid(grid, point - half_box, point + half_box);
}

void make_shortlist(uint slot) {
    shortlisted_slot = slot;
    if (params.index_size.x == 0) {
        return;
    }
    vec4 ball = shortlist_ball();
    vec3 reach = vec3(ball.w + size_of(motions[slot].w) * (0.5 * FLIGHT_MARGIN));
    Walk walk = start_near(ball.xyz, reach);
    // Where the index has no list, the particle is fast or away from the crowd, and asks only once or twice.
    uvec4 list = uvec4(walk.node == params.scene_root ? UNLISTED : NO_INSTANCE);
    while (list.x != UNLISTED && next_near(walk, ball.xyz, reach)) {
        if ((walk.flags & INSTANCE_IS_GRID) == 0u ||
            grid_may_reach_ball(walk.instance, walk.flags, ball.xyz, reach.x)) {
            list = uvec4(list.w == NO_INSTANCE ? walk.instance : UNLISTED, list.xyz);
        }
    }
    PARKED(PARKED_SHORTLIST) = list;
}

// For a cube that makes a move from a point. `reach` is half the box around that.
Walk start_along(vec3 from, vec3 move, vec3 reach) {
    bool is_listed = false;
    if (params.index_size.x != 0) {
        vec4 ball = shortlist_ball();
        is_listed = max(length(from - ball.xyz), length(from - ball.xyz + move)) <= ball.w &&
                    PARKED(PARKED_SHORTLIST).x != UNLISTED;
    }
    return is_listed ? start_walk(FIRST_SHORTLISTED) : start_near(from + 0.5 * move, reach);
}

bool next_along(inout Walk walk, vec3 low, vec3 high) {
    if (walk.node < FIRST_SHORTLISTED) {
        return next_in_box(walk, low, high);
    }
    walk.flags = 0u;
    while (walk.flags == 0u && walk.node < FIRST_SHORTLISTED + SHORTLIST_LENGTH) {
        uvec4 list = PARKED(PARKED_SHORTLIST);
        uvec2 pair = (walk.node & 2u) == 0u ? list.xy : list.zw;
        walk.instance = (walk.node++ & 1u) == 0u ? pair.x : pair.y;
        if (walk.instance == NO_INSTANCE) {
            break;
        }
        walk.flags = sweeps_box(walk.instance, low, high) ? instance_flags(walk.instance) : 0u;
    }
    return walk.flags != 0u;
}
