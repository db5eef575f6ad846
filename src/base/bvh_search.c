/* Reading the tree. */
#include "base/bvh.h"

#include "base/assert.h"

/* Stands for the inverse of zero. Unlike infinity, it gives no NaN when a box lies exactly on a face. */
#define HUGE_INVERSE 1.0e28f

/* A sweep's fractions are stretched by this, which is more than their rounding error. */
#define FRACTION_SLACK 1.000001f

void vxp_bvh_begin_overlap(vxp_bvh_search *search, const vxp_bvh *tree, vxp_bounds bounds) {
    search->tree = tree;
    search->bounds = bounds;
    search->stack[0] = tree->root;
    search->depth = tree->root != VXP_BVH_NONE && vxp_bounds_overlap(bounds, tree->nodes[tree->root].bounds);
}

uint32_t vxp_bvh_next_overlap(vxp_bvh_search *search) {
    const vxp_bvh_node *nodes = search->tree->nodes;
    const vxp_bounds bounds = search->bounds;
    uint32_t depth = search->depth;
    while (depth > 0) {
        const vxp_bvh_node *node = &nodes[search->stack[--depth]];
        if (vxp_bvh_is_leaf(node)) {
            search->depth = depth;
            return node->item;
        }
        for (int side = 0; side < 2; side++) {
            search->stack[depth] = node->children[side];
            depth += vxp_bounds_overlap(bounds, nodes[node->children[side]].bounds);
        }
    }
    search->depth = 0;
    return VXP_BVH_NONE;
}

static float inverse_of(float value) {
    return fabsf(value) > 1.0f / HUGE_INVERSE ? 1.0f / value : HUGE_INVERSE;
}

/* The fraction of the way at which the moving box reaches another, or INFINITY. */
static inline float find_entry(const vxp_bvh_search *search, const vxp_bounds *other) {
    const vxp_vec3 low = vxp_multiply(vxp_sub(other->min, search->bounds.max), search->inverse_displacement);
    const vxp_vec3 high = vxp_multiply(vxp_sub(other->max, search->bounds.min), search->inverse_displacement);
    const float enter = vxp_largest(vxp_vec3_min(low, high)), leave = vxp_smallest(vxp_vec3_max(low, high));
    const float start = VXP_MAX(enter, 0.0f);
    return start <= leave * FRACTION_SLACK ? start : INFINITY;
}

void vxp_bvh_begin_sweep(vxp_bvh_search *search, const vxp_bvh *tree, vxp_bounds bounds, vxp_vec3 displacement) {
    search->tree = tree;
    search->bounds = bounds;
    search->inverse_displacement =
        (vxp_vec3){inverse_of(displacement.x), inverse_of(displacement.y), inverse_of(displacement.z)};
    search->depth = tree->root != VXP_BVH_NONE;
    search->stack[0] = tree->root;
    search->entries[0] = search->depth > 0 ? find_entry(search, &tree->nodes[tree->root].bounds) : INFINITY;
}

bool vxp_bvh_sweep_reaches(const vxp_bvh_search *search, const vxp_bounds *bounds, float max_fraction) {
    return find_entry(search, bounds) <= max_fraction * FRACTION_SLACK;
}

uint32_t vxp_bvh_next_sweep(vxp_bvh_search *search, float max_fraction) {
    const vxp_bvh_node *nodes = search->tree->nodes;
    const float limit = max_fraction * FRACTION_SLACK;
    uint32_t depth = search->depth;
    while (depth > 0) {
        depth--;
        if (search->entries[depth] > limit) {
            continue;
        }
        const vxp_bvh_node *node = &nodes[search->stack[depth]];
        if (vxp_bvh_is_leaf(node)) {
            search->depth = depth;
            return node->item;
        }
        const float entries[2] = {find_entry(search, &nodes[node->children[0]].bounds),
                                  find_entry(search, &nodes[node->children[1]].bounds)};
        const int nearer = entries[1] < entries[0];
        search->stack[depth] = node->children[!nearer];
        search->entries[depth] = entries[!nearer];
        depth += entries[!nearer] <= limit;
        search->stack[depth] = node->children[nearer];
        search->entries[depth] = entries[nearer];
        depth += entries[nearer] <= limit;
    }
    search->depth = 0;
    return VXP_BVH_NONE;
}

void vxp_bvh_validate(const vxp_bvh *tree) {
    uint32_t used = 0, listed = 0, unused = 0;
    for (uint32_t index = 0; index < tree->count; index++) {
        const vxp_bvh_node *node = &tree->nodes[index];
        listed += node->is_listed;
        if (node->leaf_count == 0) {
            continue;
        }
        used++;
        VXP_ASSERT((node->parent == VXP_BVH_NONE) == (index == tree->root));
        if (vxp_bvh_is_leaf(node)) {
            VXP_ASSERT(node->height == 0 && node->leaf_count == 1);
            continue;
        }
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only assertions read it. */
        const vxp_bvh_node *a = &tree->nodes[node->children[0]], *b = &tree->nodes[node->children[1]];
        VXP_ASSERT(a->parent == index && b->parent == index);
        VXP_ASSERT(node->leaf_count == a->leaf_count + b->leaf_count);
        VXP_ASSERT(node->height == 1 + VXP_MAX(a->height, b->height) && node->height <= VXP_BVH_MAX_HEIGHT);
        VXP_ASSERT(vxp_bounds_equal(node->bounds, vxp_bounds_union(a->bounds, b->bounds)));
    }
    for (uint32_t index = tree->first_free; index != VXP_BVH_NONE; index = tree->nodes[index].parent) {
        unused++;
    }
    VXP_ASSERT(used == (tree->root != VXP_BVH_NONE ? 2 * tree->nodes[tree->root].leaf_count - 1 : 0));
    VXP_ASSERT(used + unused == tree->count && listed == tree->changed_count);
}
