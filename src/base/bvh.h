/* A tree of axis-aligned boxes that is updated in place, and so is always ready for queries.
 *
 * A new leaf goes where it adds the least surface area, and rotations on the way back up reduce the area further. A
 * branch that would make the tree higher than VXP_BVH_MAX_HEIGHT is rebuilt by median splits. The shape of the tree
 * depends on its history, so a caller must not depend on the order in which it finds leaves. */
#ifndef VXP_BASE_BVH_H
#define VXP_BASE_BVH_H

#include "base/maths.h"

#define VXP_BVH_NONE UINT32_MAX

/* The most edges from the root to a leaf. A depth-first search needs a stack of one more. */
#define VXP_BVH_MAX_HEIGHT 32

typedef struct vxp_bvh_node {
    vxp_bounds bounds;
    uint32_t children[2]; /* Both are VXP_BVH_NONE in a leaf. */
    uint32_t parent;      /* VXP_BVH_NONE at the root. In a free node, the next free one. */
    uint32_t item;        /* Of a leaf. */
    uint32_t leaf_count;  /* In this branch. 0 in a free node. */
    uint16_t height;      /* 0 in a leaf. */
    bool is_listed;       /* It is in `changed`. */
} vxp_bvh_node;

typedef struct vxp_bvh {
    vxp_bvh_node *nodes;
    uint32_t count, capacity; /* Nodes below `count` are in the tree or on the free list. */
    uint32_t root;            /* VXP_BVH_NONE in an empty tree. */
    uint32_t first_free;
    /* The nodes whose box, links or item changed since vxp_bvh_clear_changes(), each once. Some may be free by now. */
    uint32_t *changed;
    uint32_t changed_count;
    uint32_t *scratch; /* For rebuilding a branch. */
} vxp_bvh;

vxp_bvh vxp_bvh_empty(void);
void vxp_bvh_release(vxp_world *world, vxp_bvh *tree);

/* Makes room for this many leaves in all. No other function allocates or fails. */
vxp_result vxp_bvh_reserve(vxp_world *world, vxp_bvh *tree, uint32_t leaves);

/* Returns the leaf's node, which keeps its index until it is removed. */
uint32_t vxp_bvh_insert(vxp_bvh *tree, vxp_bounds bounds, uint32_t item);
void vxp_bvh_remove(vxp_bvh *tree, uint32_t leaf);

/* Gives a leaf another box. Callers fatten the boxes of moving things, so that they seldom need this. */
void vxp_bvh_move(vxp_bvh *tree, uint32_t leaf, vxp_bounds bounds);

void vxp_bvh_clear_changes(vxp_bvh *tree);
void vxp_bvh_validate(const vxp_bvh *tree);

static inline bool vxp_bvh_is_leaf(const vxp_bvh_node *node) {
    return node->children[0] == VXP_BVH_NONE;
}

/* A search for leaves. It only reads the tree, so any number of threads may search at once. */
typedef struct vxp_bvh_search {
    const vxp_bvh *tree;
    vxp_bounds bounds;
    vxp_vec3 inverse_displacement; /* For a sweep. */
    uint32_t depth;
    uint32_t stack[VXP_BVH_MAX_HEIGHT + 1];
    float entries[VXP_BVH_MAX_HEIGHT + 1]; /* For a sweep: the fraction at which it reaches each node of the stack. */
} vxp_bvh_search;

/* The items whose leaves overlap a box. VXP_BVH_NONE ends the search. */
void vxp_bvh_begin_overlap(vxp_bvh_search *search, const vxp_bvh *tree, vxp_bounds bounds);
uint32_t vxp_bvh_next_overlap(vxp_bvh_search *search);

/* The items whose leaves a box touches as it moves by up to `max_fraction` of `displacement`, roughly the nearest
 * first. */
void vxp_bvh_begin_sweep(vxp_bvh_search *search, const vxp_bvh *tree, vxp_bounds bounds, vxp_vec3 displacement);
uint32_t vxp_bvh_next_sweep(vxp_bvh_search *search, float max_fraction);

/* The same test for any box. */
bool vxp_bvh_sweep_reaches(const vxp_bvh_search *search, const vxp_bounds *bounds, float max_fraction);

#endif
