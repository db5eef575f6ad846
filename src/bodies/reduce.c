/* Chooses the few contact points that hold a pair as well as all of them would.
 *
 * Candidates are grouped by their normals, since voxel bodies hook into each other from several sides. Of each group,
 * the four that span the largest area are kept, with the deepest, and, as room allows, with those that carry a force or
 * nearly touch: a support that came and went would make the body tremble. */
#include "bodies/collision.h"

/* Normals within this cosine form a group. */
#define GROUP_COSINE 0.95f

/* In cells. A point that carries a force counts as this much deeper. */
#define LOADED_BONUS 0.03f

/* In cells. Points nearer to each other, or to a line between two, add no support. */
#define MIN_SPACING 0.3f

/* In cells. A point this much farther from touching than its group's deepest has a quarter of the weight. */
#define WEIGHT_FALLOFF 0.1f

/* In cells. The deepest point is added if it leads the others by this much. */
#define DEPTH_TOLERANCE 0.01f

/* In cells. */
#define NEARLY_TOUCHING 0.15f

typedef struct choice {
    const vxp_candidate *candidates;
    float spacing;                   /* MIN_SPACING in world units. */
    float ranks[VXP_MAX_CANDIDATES]; /* The separation, less the bonus. */
    float weights[VXP_MAX_CANDIDATES];
    uint64_t loaded, extras; /* Extras are kept if there is room. */
} choice;

static float squared_distance(vxp_vec3 a, vxp_vec3 b) {
    return vxp_dot(vxp_sub(a, b), vxp_sub(a, b));
}

/* One of the anchors stays in place, whichever side's corner it is. */
static int32_t find_match(const vxp_collision *collision, uint32_t loaded_points, const vxp_candidate *found) {
    const float limit = VXP_MATCH_DISTANCE * collision->cell;
    float best_distance = limit * limit;
    int32_t best = -1;
    for (; loaded_points != 0; loaded_points &= loaded_points - 1) {
        const uint32_t i = vxp_word_lowest(loaded_points);
        const vxp_contact_point *old = &collision->old->points[i];
        const float first = squared_distance(old->anchors[0], found->anchors[0]);
        const float second = squared_distance(old->anchors[1], found->anchors[1]);
        if (VXP_MIN(first, second) < best_distance && vxp_dot(old->normal, found->normal) > VXP_MATCH_COSINE) {
            best_distance = VXP_MIN(first, second);
            best = (int32_t)i;
        }
    }
    return best;
}

static uint64_t bit(uint32_t index) {
    return (uint64_t)1 << index;
}

static uint32_t deepest_of(const choice *state, uint64_t set) {
    uint32_t best = vxp_word_lowest(set);
    for (set &= set - 1; set != 0; set &= set - 1) {
        best = state->ranks[vxp_word_lowest(set)] < state->ranks[best] ? vxp_word_lowest(set) : best;
    }
    return best;
}

/* It is `from` itself if no other is far enough. */
static uint32_t farthest_of(const choice *state, uint64_t set, uint32_t from) {
    uint32_t best = from;
    float best_score = 0.0f;
    for (; set != 0; set &= set - 1) {
        const uint32_t i = vxp_word_lowest(set);
        const float squared = squared_distance(state->candidates[i].point, state->candidates[from].point);
        if (squared > state->spacing * state->spacing && squared * state->weights[i] > best_score) {
            best_score = squared * state->weights[i];
            best = i;
        }
    }
    return best;
}

/* The farthest on each side of the line through two. */
static uint64_t widest_of(const choice *state, uint64_t set, uint32_t a, uint32_t b) {
    const vxp_candidate *candidates = state->candidates;
    const vxp_vec3 across = vxp_direction(
        vxp_cross(candidates[a].normal, vxp_sub(candidates[b].point, candidates[a].point)), (vxp_vec3){0});
    uint64_t best[2] = {0, 0};
    float best_scores[2] = {0.0f, 0.0f};
    for (; set != 0; set &= set - 1) {
        const uint32_t i = vxp_word_lowest(set);
        const float offset = vxp_dot(across, vxp_sub(candidates[i].point, candidates[a].point));
        const float score = offset * offset * state->weights[i];
        const int side = offset < 0.0f;
        if (fabsf(offset) > state->spacing && score > best_scores[side]) {
            best_scores[side] = score;
            best[side] = bit(i);
        }
    }
    return best[0] | best[1];
}

static bool is_apart_from(const choice *state, uint64_t set, uint32_t index) {
    for (; set != 0; set &= set - 1) {
        if (squared_distance(state->candidates[vxp_word_lowest(set)].point, state->candidates[index].point) <=
            state->spacing * state->spacing) {
            return false;
        }
    }
    return true;
}

static uint64_t choose_in_group(choice *state, uint64_t group, uint32_t deepest) {
    if (group == bit(deepest)) {
        return group;
    }
    for (uint64_t left = group; left != 0; left &= left - 1) {
        const float lag = 1.0f + (state->ranks[vxp_word_lowest(left)] - state->ranks[deepest]) / WEIGHT_FALLOFF;
        state->weights[vxp_word_lowest(left)] = 1.0f / (lag * lag);
    }
    const uint32_t a = farthest_of(state, group, deepest), b = farthest_of(state, group, a);
    uint64_t chosen = bit(a) | bit(b) | widest_of(state, group, a, b);
    if (state->ranks[deepest] < state->ranks[deepest_of(state, chosen)] - DEPTH_TOLERANCE) {
        chosen |= bit(deepest);
    }
    /* On level surfaces these are enough. On uneven ones, any point that nearly touches may be the next support. */
    const float lowest = state->candidates[deepest].separation;
    bool is_level = true;
    for (uint64_t left = chosen; left != 0; left &= left - 1) {
        is_level &= fabsf(state->candidates[vxp_word_lowest(left)].separation - lowest) < DEPTH_TOLERANCE;
    }
    for (uint64_t left = group & ~chosen; left != 0; left &= left - 1) {
        const uint32_t i = vxp_word_lowest(left);
        const bool is_wanted =
            (state->loaded & bit(i)) != 0 || (!is_level && state->candidates[i].separation < NEARLY_TOUCHING);
        if (is_wanted && is_apart_from(state, chosen | state->extras, i)) {
            state->extras |= bit(i);
        }
    }
    return chosen;
}

void vxp_collision_reduce(vxp_collision *collision) {
    if (collision->count == 0) {
        return;
    }
    vxp_candidate *candidates = collision->candidates;
    choice state;
    state.candidates = candidates;
    state.spacing = MIN_SPACING * collision->cell;
    state.loaded = state.extras = 0;
    uint32_t loaded_points = 0;
    for (uint32_t i = 0; i < collision->old->count; i++) {
        loaded_points |= (uint32_t)(collision->old->points[i].normal_force > 0.0f) << i;
    }
    for (uint32_t i = 0; i < collision->count; i++) {
        candidates[i].match = find_match(collision, loaded_points, &candidates[i]);
        state.ranks[i] = candidates[i].separation - (candidates[i].match >= 0 ? LOADED_BONUS : 0.0f);
        state.loaded |= candidates[i].match >= 0 ? bit(i) : 0;
    }
    uint64_t chosen = 0;
    for (uint64_t left = vxp_word_run(0, collision->count);
         left != 0 && vxp_word_count(chosen) < 2 * VXP_MAX_CONTACTS;) {
        const uint32_t deepest = deepest_of(&state, left);
        uint64_t group = bit(deepest);
        for (uint64_t rest = left; rest != 0; rest &= rest - 1) {
            const uint32_t i = vxp_word_lowest(rest);
            group |= vxp_dot(candidates[i].normal, candidates[deepest].normal) > GROUP_COSINE ? bit(i) : 0;
        }
        chosen |= choose_in_group(&state, group, deepest);
        left &= ~group;
    }
    /* The deepest are kept, in the order in which they were found. */
    uint64_t kept = vxp_word_count(chosen) <= VXP_MAX_CONTACTS ? chosen : 0;
    while (kept != chosen && vxp_word_count(kept) < VXP_MAX_CONTACTS) {
        kept |= bit(deepest_of(&state, chosen & ~kept));
    }
    while ((state.extras & ~kept) != 0 && vxp_word_count(kept) < VXP_MAX_CONTACTS) {
        kept |= bit(deepest_of(&state, state.extras & ~kept));
    }
    for (collision->count = 0; kept != 0; kept &= kept - 1) {
        candidates[collision->count++] = candidates[vxp_word_lowest(kept)];
    }
}
