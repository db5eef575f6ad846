/* The tree of boxes against a plain list of them. */
#include "support/grids.h"

#include "base/bvh.h"

enum { ITEMS = 600 };

static vxp_bounds random_box(uint64_t *seed) {
    const vxp_vec3 corner = vec_random(seed, 20.0f);
    const float size = test_random(seed) % 50 == 0 ? 40.0f : 3.0f;
    return (vxp_bounds){corner, vxp_add(corner, vxp_vec3_abs(vec_random(seed, size)))};
}

/* Samples the way, so it misses grazes, but all that it finds is true. */
static bool surely_touches(vxp_bounds moving, vxp_vec3 way, vxp_bounds other) {
    bool touches = false;
    for (int i = 0; i <= 50; i++) {
        const vxp_vec3 shift = vxp_scale(way, (float)i / 50.0f);
        touches |= vxp_bounds_overlap((vxp_bounds){vxp_add(moving.min, shift), vxp_add(moving.max, shift)}, other);
    }
    return touches;
}

static void check_searches(const vxp_bvh *tree, const uint32_t *leaves, const vxp_bounds *boxes, uint64_t *seed) {
    const vxp_bounds box = random_box(seed);
    vxp_vec3 way = vec_random(seed, 30.0f);
    way.y *= (float)(test_random(seed) % 2);
    int overlaps[ITEMS] = {0}, sweeps[ITEMS] = {0};
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, tree, box);
    for (uint32_t item; (item = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        overlaps[item]++;
    }
    vxp_bvh_begin_sweep(&search, tree, box, way);
    for (uint32_t item; (item = vxp_bvh_next_sweep(&search, 1.0f)) != VXP_BVH_NONE;) {
        sweeps[item]++;
    }
    for (int i = 0; i < ITEMS; i++) {
        const bool is_there = leaves[i] != VXP_BVH_NONE;
        assert_int_equal(overlaps[i], is_there && vxp_bounds_overlap(box, boxes[i]));
        assert_between(sweeps[i], is_there && surely_touches(box, way, boxes[i]),
                       is_there && surely_touches(vxp_bounds_grow(box, 0.4f), way, boxes[i]));
    }
}

/* A copy that takes only the listed nodes must stay equal to the tree. */
static void check_mirror(vxp_bvh *tree, vxp_bvh_node *mirror) {
    for (uint32_t i = 0; i < tree->changed_count; i++) {
        mirror[tree->changed[i]] = tree->nodes[tree->changed[i]];
    }
    vxp_bvh_clear_changes(tree);
    for (uint32_t i = 0; i < tree->count; i++) {
        const vxp_bvh_node *node = &tree->nodes[i];
        assert_true(node->leaf_count == 0 ||
                    (vxp_bounds_equal(node->bounds, mirror[i].bounds) && node->children[0] == mirror[i].children[0] &&
                     node->children[1] == mirror[i].children[1] && node->parent == mirror[i].parent &&
                     node->item == mirror[i].item));
    }
}

static void searches_agree_with_a_list_through_any_changes(void **state) {
    static uint32_t leaves[ITEMS];
    static vxp_bounds boxes[ITEMS];
    static vxp_bvh_node mirror[2 * ITEMS];
    memset(leaves, 0xFF, sizeof leaves);
    vxp_bvh tree = vxp_bvh_empty();
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 6000; round++) {
        assert_ok(*state, vxp_bvh_reserve(*state, &tree, VXP_MIN(round + 1, ITEMS)));
        const uint32_t item = test_random(&seed) % ITEMS;
        boxes[item] = random_box(&seed);
        if (leaves[item] == VXP_BVH_NONE) {
            leaves[item] = vxp_bvh_insert(&tree, boxes[item], item);
        } else if (test_random(&seed) % 3 == 0) {
            vxp_bvh_remove(&tree, leaves[item]);
            leaves[item] = VXP_BVH_NONE;
        } else {
            vxp_bvh_move(&tree, leaves[item], boxes[item]);
        }
        if (round % 20 == 0) {
            vxp_bvh_validate(&tree);
            check_searches(&tree, leaves, boxes, &seed);
            check_mirror(&tree, mirror);
        }
    }
    vxp_bvh_release(*state, &tree);
}

static int depth_of(const vxp_bvh *tree, uint32_t node) {
    int depth = 0;
    for (; node != tree->root; node = tree->nodes[node].parent) {
        depth++;
    }
    return depth;
}

/* By area alone, each of these would make a chain. */
static void equal_and_nested_boxes_keep_the_tree_low(void **state) {
    enum { COUNT = 3000 };
    static uint32_t leaves[COUNT];
    static vxp_bvh_node mirror[2 * COUNT];
    for (int is_nested = 0; is_nested < 2; is_nested++) {
        vxp_bvh tree = vxp_bvh_empty();
        assert_ok(*state, vxp_bvh_reserve(*state, &tree, COUNT));
        for (uint32_t i = 0; i < COUNT; i++) {
            const vxp_bounds box = vxp_bounds_grow((vxp_bounds){0}, is_nested ? powf(1.007f, (float)i) : 1.0f);
            leaves[i] = vxp_bvh_insert(&tree, box, i);
            assert_between(depth_of(&tree, leaves[i / 2]), 0, VXP_BVH_MAX_HEIGHT);
            if (i % 100 == 0) {
                check_mirror(&tree, mirror);
            }
        }
        vxp_bvh_validate(&tree);
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_between(depth_of(&tree, leaves[i]), 1, VXP_BVH_MAX_HEIGHT);
            assert_int_equal(tree.nodes[leaves[i]].item, i);
        }
        vxp_bvh_release(*state, &tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(searches_agree_with_a_list_through_any_changes),
                                       cpu_test(equal_and_nested_boxes_keep_the_tree_low)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
