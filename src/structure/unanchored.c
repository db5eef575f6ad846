/* Finds the parts that have no path to an anchor.
 *
 * Each start node begins a group, which grows until it reaches an anchor or an earlier group, or has nowhere left to go
 * and is an island. Two walks take turns in growing it. One goes depth first towards the nearest anchor position, and
 * crosses solid rock in a straight line. The other goes breadth first, and finds anchor materials and short detours. So
 * the cost follows the way to the nearest support, and not the size of the terrain. */
#include "base/check.h"
#include "base/memory.h"
#include "structure/anchors.h"
#include "structure/loose.h"

#define ALL_FACES ((1u << VXP_FACE_COUNT) - 1)

/* The depth-first walk takes this many steps for each of the other, since it usually arrives first. */
#define DEEP_STEPS 3

typedef struct walks {
    vxp_loose_search *search;
    bool has_anchor_materials;
    uint32_t group; /* The current one. All earlier ones are supported, or are islands that nothing else touches. */
    bool is_supported;
    uint32_t last; /* The end of the group's chain, which is the breadth-first queue. */
    uint32_t *stack;
    size_t stack_count, stack_capacity;
} walks;

static bool is_anchored(const walks *state, const vxp_patch *part) {
    const vxp_plan *plan = state->search->plan;
    if (vxp_is_anchored_by_position(plan->terrain, part)) {
        return true;
    }
    if (!state->has_anchor_materials) {
        return false;
    }
    const vxp_brick brick = vxp_plan_colors(plan, part->brick);
    const vxp_bits anchors = vxp_anchor_material_cells(plan->world, &brick, &part->cells);
    return vxp_bits_any(&anchors);
}

static void join(walks *state, uint32_t index) {
    vxp_node *node = &state->search->graph.nodes[index];
    node->group = state->group;
    state->last = index;
    state->is_supported = state->is_supported || is_anchored(state, &node->part);
}

static vxp_result push(walks *state, uint32_t node) {
    VXP_TRY(vxp_reserve(state->search->plan->world, &state->stack, &state->stack_capacity, state->stack_count + 1,
                        sizeof *state->stack));
    state->stack[state->stack_count++] = node;
    return VXP_OK;
}

static vxp_result cross(walks *state, uint32_t from, int face, bool is_deep) {
    vxp_support_graph *graph = &state->search->graph;
    graph->nodes[from].crossed_faces |= (uint8_t)(1u << face);
    const vxp_patch part = graph->nodes[from].part;
    vxp_bonds bonds;
    VXP_TRY(vxp_graph_find_bonds(graph, &part, face, &bonds));
    for (uint32_t i = 0; i < bonds.count; i++) {
        const uint32_t to = bonds.items[i].node;
        if (graph->nodes[to].group != 0) {
            state->is_supported = state->is_supported || graph->nodes[to].group != state->group;
            continue;
        }
        graph->nodes[state->last].next = to + 1;
        join(state, to);
        if (is_deep) {
            VXP_TRY(push(state, to));
        }
    }
    return VXP_OK;
}

/* `preferred` if the node has not crossed it yet, then the faces beside that, and the opposite one last. */
static int next_face(const vxp_node *node, int preferred) {
    static const int turns[VXP_FACE_COUNT] = {0, 2, 3, 4, 5, 1};
    int face = preferred;
    for (int i = 1; i < VXP_FACE_COUNT && (node->crossed_faces & (1u << face)) != 0; i++) {
        const int axis = (preferred / 2 + turns[i] / 2) % 3;
        face = 2 * axis + (preferred + turns[i]) % 2;
    }
    return face;
}

static vxp_result step_deep(walks *state) {
    const vxp_support_graph *graph = &state->search->graph;
    while (state->stack_count > 0 && graph->nodes[state->stack[state->stack_count - 1]].crossed_faces == ALL_FACES) {
        state->stack_count--;
    }
    if (state->stack_count == 0) {
        return push(state, state->last);
    }
    const uint32_t from = state->stack[state->stack_count - 1];
    const int preferred = vxp_face_towards_anchor(graph->terrain, graph->nodes[from].part.brick);
    return cross(state, from, next_face(&graph->nodes[from], preferred), true);
}

static vxp_result grow_group(walks *state, uint32_t start) {
    const vxp_support_graph *graph = &state->search->graph;
    state->group++;
    state->is_supported = false;
    state->stack_count = 0;
    join(state, start);
    for (uint32_t link = start + 1; link != 0 && !state->is_supported;) {
        if (graph->nodes[link - 1].crossed_faces == ALL_FACES) {
            link = graph->nodes[link - 1].next;
            continue;
        }
        VXP_TRY(cross(state, link - 1, next_face(&graph->nodes[link - 1], VXP_FACE_DOWN), false));
        for (int i = 0; i < DEEP_STEPS && !state->is_supported; i++) {
            VXP_TRY(step_deep(state));
        }
    }
    return state->is_supported ? VXP_OK : vxp_search_add_island(state->search, start);
}

vxp_result vxp_search_unanchored(vxp_loose_search *search) {
    walks state = {.search = search, .has_anchor_materials = vxp_world_has_anchor_material(search->plan->world)};
    vxp_result result = VXP_OK;
    for (size_t i = 0; i < search->start_count && result == VXP_OK; i++) {
        if (search->graph.nodes[search->starts[i]].group == 0) {
            result = grow_group(&state, search->starts[i]);
        }
    }
    vxp_release(search->plan->world, state.stack);
    return result;
}
