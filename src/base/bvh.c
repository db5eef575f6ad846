/* Changing the tree. bvh_search.c reads it. */
#include "base/bvh.h"

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

vxp_bvh vxp_bvh_empty(void) {
    return (vxp_bvh){.root = VXP_BVH_NONE, .first_free = VXP_BVH_NONE};
}

void vxp_bvh_release(vxp_world *world, vxp_bvh *tree) {
    vxp_release(world, tree->nodes);
    *tree = vxp_bvh_empty();
}

vxp_result vxp_bvh_reserve(vxp_world *world, vxp_bvh *tree, uint32_t leaves) {
    if (2 * leaves <= tree->capacity) {
        return VXP_OK;
    }
    /* One block holds the nodes and both lists. */
    const uint32_t capacity = 2 * leaves;
    vxp_bvh_node *nodes = vxp_allocate(world, capacity, sizeof *nodes + 2 * sizeof(uint32_t));
    if (nodes == NULL) {
        return VXP_ERROR_MEMORY;
    }
    uint32_t *changed = (uint32_t *)(nodes + capacity);
    if (tree->nodes != NULL) {
        memcpy(nodes, tree->nodes, tree->count * sizeof *nodes);
        memcpy(changed, tree->changed, tree->changed_count * sizeof *changed);
        vxp_release(world, tree->nodes);
    }
    tree->nodes = nodes;
    tree->changed = changed;
    tree->scratch = changed + capacity;
    tree->capacity = capacity;
    return VXP_OK;
}

static void list_change(vxp_bvh *tree, uint32_t node) {
    if (!tree->nodes[node].is_listed) {
        tree->nodes[node].is_listed = true;
        tree->changed[tree->changed_count++] = node;
    }
}

void vxp_bvh_clear_changes(vxp_bvh *tree) {
    for (uint32_t i = 0; i < tree->changed_count; i++) {
        tree->nodes[tree->changed[i]].is_listed = false;
    }
    tree->changed_count = 0;
}

static uint32_t take_node(vxp_bvh *tree) {
    if (tree->first_free == VXP_BVH_NONE) {
        VXP_ASSERT(tree->count < tree->capacity);
        return tree->count++;
    }
    const uint32_t node = tree->first_free;
    tree->first_free = tree->nodes[node].parent;
    return node;
}

static void free_node(vxp_bvh *tree, uint32_t node) {
    tree->nodes[node].parent = tree->first_free;
    tree->nodes[node].leaf_count = 0;
    tree->first_free = node;
}

static float area_of(vxp_bounds bounds) {
    const vxp_vec3 size = vxp_sub(bounds.max, bounds.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static vxp_vec3 twice_center_of(vxp_bounds bounds) {
    return vxp_add(bounds.min, bounds.max);
}

static int side_of(const vxp_bvh *tree, uint32_t parent, uint32_t child) {
    return tree->nodes[parent].children[1] == child;
}

/* With no parent, the child becomes the root. */
static void link(vxp_bvh *tree, uint32_t parent, int side, uint32_t child) {
    tree->nodes[child].parent = parent;
    list_change(tree, child);
    if (parent == VXP_BVH_NONE) {
        tree->root = child;
    } else {
        tree->nodes[parent].children[side] = child;
        list_change(tree, parent);
    }
}

static void replace(vxp_bvh *tree, uint32_t node, uint32_t replacement) {
    const uint32_t parent = tree->nodes[node].parent;
    link(tree, parent, parent != VXP_BVH_NONE ? side_of(tree, parent, node) : 0, replacement);
}

static void refit(vxp_bvh *tree, uint32_t index) {
    vxp_bvh_node *node = &tree->nodes[index];
    const vxp_bvh_node *a = &tree->nodes[node->children[0]], *b = &tree->nodes[node->children[1]];
    const vxp_bounds bounds = vxp_bounds_union(a->bounds, b->bounds);
    if (!vxp_bounds_equal(bounds, node->bounds)) {
        node->bounds = bounds;
        list_change(tree, index);
    }
    node->leaf_count = a->leaf_count + b->leaf_count;
    node->height = (uint16_t)(1 + VXP_MAX(a->height, b->height));
}

static uint32_t join(vxp_bvh *tree, uint32_t parent, uint32_t a, uint32_t b) {
    link(tree, parent, 0, a);
    link(tree, parent, 1, b);
    refit(tree, parent);
    return parent;
}

/* Swaps one of the node's children with a child of the other, if that makes the other's box smaller. */
static void rotate(vxp_bvh *tree, uint32_t node) {
    const vxp_bvh_node *nodes = tree->nodes;
    float best_gain = 0.0f;
    int best_side = -1, best_inner_side = 0;
    for (int side = 0; side < 2; side++) {
        const vxp_bvh_node *outer = &nodes[nodes[node].children[side]], *other = &nodes[nodes[node].children[!side]];
        for (int inner_side = 0; inner_side < 2 && !vxp_bvh_is_leaf(other); inner_side++) {
            const vxp_bounds swapped = vxp_bounds_union(outer->bounds, nodes[other->children[!inner_side]].bounds);
            const float gain = area_of(other->bounds) - area_of(swapped);
            if (gain > best_gain) {
                best_gain = gain;
                best_side = side;
                best_inner_side = inner_side;
            }
        }
    }
    if (best_side >= 0) {
        const uint32_t outer = nodes[node].children[best_side], other = nodes[node].children[!best_side];
        link(tree, node, best_side, nodes[other].children[best_inner_side]);
        link(tree, other, best_inner_side, outer);
        refit(tree, other);
    }
}

static void refit_upwards(vxp_bvh *tree, uint32_t first, bool may_rotate) {
    for (uint32_t node = first; node != VXP_BVH_NONE; node = tree->nodes[node].parent) {
        if (may_rotate) {
            rotate(tree, node);
        }
        refit(tree, node);
    }
}

static float sort_key(const vxp_bvh *tree, uint32_t leaf, int axis) {
    return vxp_component(twice_center_of(tree->nodes[leaf].bounds), axis);
}

/* Quickselect: moves the half of the leaves that lie lowest along their longest axis to the front. */
static void split_at_median(const vxp_bvh *tree, uint32_t *leaves, int32_t count) {
    vxp_bounds centers = vxp_bounds_none();
    for (int32_t i = 0; i < count; i++) {
        centers = vxp_bounds_include(centers, twice_center_of(tree->nodes[leaves[i]].bounds));
    }
    const int axis = vxp_largest_axis(vxp_sub(centers.max, centers.min));
    const int32_t middle = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        const float pivot = sort_key(tree, leaves[middle], axis);
        int32_t low = first, high = last;
        while (low <= high) {
            if (sort_key(tree, leaves[low], axis) < pivot) {
                low++;
            } else if (sort_key(tree, leaves[high], axis) > pivot) {
                high--;
            } else {
                const uint32_t swapped = leaves[low];
                leaves[low++] = leaves[high];
                leaves[high--] = swapped;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count. */
static uint32_t build(vxp_bvh *tree, uint32_t *leaves, uint32_t count) {
    if (count == 1) {
        return leaves[0];
    }
    split_at_median(tree, leaves, (int32_t)count);
    const uint32_t low = build(tree, leaves, count / 2);
    const uint32_t high = build(tree, leaves + count / 2, count - count / 2);
    return join(tree, take_node(tree), low, high);
}

static void rebuild(vxp_bvh *tree, uint32_t branch) {
    const uint32_t parent = tree->nodes[branch].parent;
    const int side = parent != VXP_BVH_NONE ? side_of(tree, parent, branch) : 0;
    uint32_t count = 1;
    tree->scratch[0] = branch;
    for (uint32_t i = 0; i < count;) {
        const uint32_t node = tree->scratch[i];
        if (vxp_bvh_is_leaf(&tree->nodes[node])) {
            i++;
        } else {
            tree->scratch[i] = tree->nodes[node].children[0];
            tree->scratch[count++] = tree->nodes[node].children[1];
            free_node(tree, node);
        }
    }
    link(tree, parent, side, build(tree, tree->scratch, count));
    refit_upwards(tree, parent, false);
}

/* Half as much again as a full tree's height, and 2. That is VXP_BVH_MAX_HEIGHT for a world's most objects. */
static uint32_t allowed_height(uint32_t leaf_count) {
    uint32_t full_height = 0;
    while ((1u << full_height) < leaf_count) {
        full_height++;
    }
    return VXP_MIN(full_height + full_height / 2 + 2, VXP_BVH_MAX_HEIGHT);
}

/* Rebuilds the smallest branch on the longest path that is too high for its leaves, until the tree is low enough. */
static void limit_height(vxp_bvh *tree) {
    while (tree->nodes[tree->root].height > VXP_BVH_MAX_HEIGHT) {
        uint32_t smallest = tree->root;
        for (uint32_t index = tree->root; !vxp_bvh_is_leaf(&tree->nodes[index]);) {
            const vxp_bvh_node *node = &tree->nodes[index];
            smallest = node->height > allowed_height(node->leaf_count) ? index : smallest;
            index = node->children[tree->nodes[node->children[1]].height > tree->nodes[node->children[0]].height];
        }
        rebuild(tree, smallest);
    }
}

/* Follows the child with the lower bound on the added area for as long as that bound beats the best node so far. */
static uint32_t find_sibling(const vxp_bvh *tree, vxp_bounds bounds) {
    const float area = area_of(bounds);
    uint32_t best = tree->root;
    float best_cost = area_of(vxp_bounds_union(bounds, tree->nodes[best].bounds));
    float inherited = best_cost - area_of(tree->nodes[best].bounds); /* What the ancestors' boxes grow by. */
    for (const vxp_bvh_node *node = &tree->nodes[best]; !vxp_bvh_is_leaf(node) && inherited + area < best_cost;) {
        float growths[2], distances[2];
        for (int side = 0; side < 2; side++) {
            const vxp_bvh_node *child = &tree->nodes[node->children[side]];
            const float joined = area_of(vxp_bounds_union(bounds, child->bounds));
            if (inherited + joined < best_cost) {
                best_cost = inherited + joined;
                best = node->children[side];
            }
            const vxp_vec3 offset = vxp_sub(twice_center_of(child->bounds), twice_center_of(bounds));
            distances[side] = vxp_dot(offset, offset);
            growths[side] = vxp_bvh_is_leaf(child) ? INFINITY : joined - area_of(child->bounds);
        }
        const int side = growths[0] == growths[1] ? distances[1] < distances[0] : growths[1] < growths[0];
        inherited += growths[side];
        node = &tree->nodes[node->children[side]];
    }
    return best;
}

static void attach(vxp_bvh *tree, uint32_t leaf) {
    if (tree->root == VXP_BVH_NONE) {
        link(tree, VXP_BVH_NONE, 0, leaf);
        return;
    }
    const uint32_t sibling = find_sibling(tree, tree->nodes[leaf].bounds), parent = take_node(tree);
    replace(tree, sibling, parent);
    refit_upwards(tree, join(tree, parent, sibling, leaf), true);
    limit_height(tree);
}

static void detach(vxp_bvh *tree, uint32_t leaf) {
    const uint32_t parent = tree->nodes[leaf].parent;
    if (parent == VXP_BVH_NONE) {
        tree->root = VXP_BVH_NONE;
        return;
    }
    const uint32_t sibling = tree->nodes[parent].children[!side_of(tree, parent, leaf)];
    replace(tree, parent, sibling);
    free_node(tree, parent);
    refit_upwards(tree, tree->nodes[sibling].parent, false);
}

uint32_t vxp_bvh_insert(vxp_bvh *tree, vxp_bounds bounds, uint32_t item) {
    const uint32_t leaf = take_node(tree);
    tree->nodes[leaf] = (vxp_bvh_node){.bounds = bounds,
                                       .children = {VXP_BVH_NONE, VXP_BVH_NONE},
                                       .item = item,
                                       .leaf_count = 1,
                                       .is_listed = tree->nodes[leaf].is_listed};
    attach(tree, leaf);
    return leaf;
}

void vxp_bvh_remove(vxp_bvh *tree, uint32_t leaf) {
    detach(tree, leaf);
    free_node(tree, leaf);
}

void vxp_bvh_move(vxp_bvh *tree, uint32_t leaf, vxp_bounds bounds) {
    detach(tree, leaf);
    tree->nodes[leaf].bounds = bounds;
    attach(tree, leaf);
}
