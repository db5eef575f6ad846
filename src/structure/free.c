/* Splits a terrain that nothing anchors: its largest part stays, and the others are loose.
 *
 * Every start node begins a group. The groups grow in turns, a node each, and merge when they meet. One that runs out
 * of nodes is a whole part. The last one that still grows is the largest as soon as it has outgrown all the others, and
 * is not followed further. So a chip costs about twice the chip, whatever the size of the rest. */
#include "base/check.h"
#include "base/memory.h"
#include "structure/loose.h"

/* Nodes linked by `next`. Both ends are an index plus 1, or 0 for none. */
typedef struct chain {
    uint32_t first, last;
} chain;

typedef struct group {
    uint32_t merged_into; /* Its own index while it stands alone. */
    chain waiting, done;
    uint64_t cells;
} group;

typedef struct race {
    vxp_support_graph *graph;
    group *groups; /* A node's `group` is an index plus 1. */
    uint32_t *growing;
    uint32_t group_count, growing_count;
    uint32_t largest; /* The largest whole part so far: an index plus 1, or 0. */
} race;

static void append(vxp_node *nodes, chain *to, chain added) {
    if (added.first == 0) {
        return;
    }
    if (to->first == 0) {
        to->first = added.first;
    } else {
        nodes[to->last - 1].next = added.first;
    }
    to->last = added.last;
}

static void join(race *state, uint32_t index, uint32_t node) {
    group *owner = &state->groups[index];
    state->graph->nodes[node].group = index + 1;
    owner->cells += vxp_bits_count(&state->graph->nodes[node].part.cells);
    append(state->graph->nodes, &owner->waiting, (chain){node + 1, node + 1});
}

static uint32_t find_root(group *groups, uint32_t index) {
    while (groups[index].merged_into != index) {
        index = groups[index].merged_into = groups[groups[index].merged_into].merged_into;
    }
    return index;
}

static void meet(race *state, uint32_t index, uint32_t node) {
    vxp_node *nodes = state->graph->nodes;
    if (nodes[node].group == 0) {
        join(state, index, node);
        return;
    }
    group *owner = &state->groups[index], *other = &state->groups[find_root(state->groups, nodes[node].group - 1)];
    if (other != owner) {
        append(nodes, &owner->waiting, other->waiting);
        append(nodes, &owner->done, other->done);
        owner->cells += other->cells;
        *other = (group){.merged_into = index};
    }
}

static vxp_result grow(race *state, uint32_t index) {
    group *owner = &state->groups[index];
    const uint32_t link = owner->waiting.first;
    vxp_node *node = &state->graph->nodes[link - 1];
    owner->waiting.first = node->next;
    node->next = 0;
    append(state->graph->nodes, &owner->done, (chain){link, link});
    const vxp_patch part = node->part;
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        vxp_bonds bonds;
        VXP_TRY(vxp_graph_find_bonds(state->graph, &part, face, &bonds));
        for (uint32_t i = 0; i < bonds.count; i++) {
            meet(state, index, bonds.items[i].node);
        }
    }
    return VXP_OK;
}

static uint64_t largest_cells(const race *state) {
    return state->largest != 0 ? state->groups[state->largest - 1].cells : 0;
}

static vxp_result run_round(race *state) {
    for (uint32_t i = 0; i < state->growing_count; i++) {
        if (state->groups[state->growing[i]].waiting.first != 0) {
            VXP_TRY(grow(state, state->growing[i]));
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->growing_count; i++) {
        const uint32_t index = state->growing[i];
        if (state->groups[index].waiting.first != 0) {
            state->growing[kept++] = index;
        } else if (state->groups[index].cells > largest_cells(state)) {
            state->largest = index + 1;
        }
    }
    state->growing_count = kept;
    return VXP_OK;
}

static bool is_decided(const race *state, uint32_t min_cells) {
    if (state->growing_count != 1) {
        return state->growing_count == 0;
    }
    const uint64_t cells = state->groups[state->growing[0]].cells;
    return cells > largest_cells(state) && cells >= min_cells;
}

static vxp_result run_race(vxp_loose_search *search, race *state) {
    for (size_t i = 0; i < search->start_count; i++) {
        if (search->graph.nodes[search->starts[i]].group == 0) {
            const uint32_t index = state->group_count++;
            state->groups[index].merged_into = state->growing[state->growing_count++] = index;
            join(state, index, search->starts[i]);
        }
    }
    const uint32_t min_cells = search->plan->terrain->desc.min_piece_cells;
    while (!is_decided(state, min_cells)) {
        VXP_TRY(run_round(state));
    }
    /* If even the largest part is too small to be a piece, it crumbles with the rest. */
    const bool keeps_whole_part = state->growing_count == 0 && largest_cells(state) >= min_cells;
    for (uint32_t index = 0; index < state->group_count; index++) {
        const group *part = &state->groups[index];
        if (part->done.first != 0 && part->waiting.first == 0 && !(keeps_whole_part && index + 1 == state->largest)) {
            VXP_TRY(vxp_search_add_island(search, part->done.first - 1));
        }
    }
    return VXP_OK;
}

vxp_result vxp_search_free(vxp_loose_search *search) {
    vxp_world *world = search->plan->world;
    /* So far the graph has only the bricks of the start nodes. */
    const size_t most = search->graph.node_count;
    race state = {.graph = &search->graph,
                  .groups = vxp_allocate(world, most, sizeof(group)),
                  .growing = vxp_allocate(world, most, sizeof(uint32_t))};
    const vxp_result result =
        state.groups != NULL && state.growing != NULL ? run_race(search, &state) : VXP_ERROR_MEMORY;
    vxp_release(world, state.groups);
    vxp_release(world, state.growing);
    return result;
}
