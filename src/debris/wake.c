/* Waking the sleepers near a tick's changes. The changes go to the GPU as a tree, so that a sleeper is tested against
 * few of them however many there are. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"

#include <string.h>

/* The leaves of one tree. More changes take another dispatch. */
#define MAX_LEAVES 4096u

/* Leaves are sorted along a Z-order curve with this many bits an axis. */
#define CURVE_BITS 4
#define CURVE_KEYS (1u << 3 * CURVE_BITS)

typedef struct vxp_wake_leaf {
    vxp_wake_box change;
    uint32_t key;
} vxp_wake_leaf;

typedef struct waking {
    vxp_gpu *gpu;
    const vxp_pool_state *pool;
    const vxp_dispatch *tick;
    uint32_t count;
} waking;

vxp_result vxp_waker_create(vxp_world *world, vxp_waker *waker) {
    waker->leaves = vxp_allocate(world, MAX_LEAVES, sizeof *waker->leaves);
    waker->nodes = vxp_allocate(world, (size_t)2 * MAX_LEAVES, sizeof *waker->nodes);
    waker->starts = vxp_allocate(world, CURVE_KEYS + 1, sizeof *waker->starts);
    if (waker->leaves == NULL || waker->starts == NULL || waker->nodes == NULL) {
        return VXP_ERROR_MEMORY;
    }
    return vxp_buffer_create(world->gpu, "waking boxes", (size_t)2 * MAX_LEAVES * sizeof(WakeBox), NULL, &waker->tree);
}

void vxp_waker_destroy(vxp_world *world, vxp_waker *waker) {
    vxp_buffer_destroy(world->gpu, &waker->tree);
    vxp_release(world, waker->leaves);
    vxp_release(world, waker->starts);
    vxp_release(world, waker->nodes);
}

/* Puts two zeros between the bits of a coordinate from 0 to 1. */
static uint32_t spread_bits(float share) {
    const uint32_t bits = (uint32_t)(VXP_CLAMP(share, 0.0f, 0.999f) * (float)(1 << CURVE_BITS));
    const uint32_t pairs = (bits | bits << 4) & 0xC3u;
    return (pairs | pairs << 2) & 0x249u;
}

/* A counting sort. Afterwards `starts` has the first place for each key. */
static void sort_along_curve(const vxp_waker *waker, uint32_t count) {
    vxp_bounds centers = vxp_bounds_none();
    for (uint32_t i = 0; i < count; i++) {
        centers = vxp_bounds_include(centers, vxp_bounds_center(waker->leaves[i].change.bounds));
    }
    const float scale = 1.0f / fmaxf(vxp_largest(vxp_sub(centers.max, centers.min)), 1.0e-6f);
    memset(waker->starts, 0, (CURVE_KEYS + 1) * sizeof *waker->starts);
    for (vxp_wake_leaf *leaf = waker->leaves; leaf < waker->leaves + count; leaf++) {
        const vxp_vec3 at = vxp_scale(vxp_sub(vxp_bounds_center(leaf->change.bounds), centers.min), scale);
        leaf->key = spread_bits(at.x) | spread_bits(at.y) << 1 | spread_bits(at.z) << 2;
        waker->starts[leaf->key + 1]++;
    }
    for (uint32_t key = 1; key < CURVE_KEYS; key++) {
        waker->starts[key] += waker->starts[key - 1];
    }
}

static void build_tree(const vxp_waker *waker, uint32_t count) {
    sort_along_curve(waker, count);
    for (const vxp_wake_leaf *leaf = waker->leaves; leaf < waker->leaves + count; leaf++) {
        const vxp_vec3 low = leaf->change.bounds.min, high = leaf->change.bounds.max;
        waker->nodes[count + waker->starts[leaf->key]++] =
            (WakeBox){low.x, low.y, low.z, leaf->change.frees_depth_sleepers, high.x, high.y, high.z, 0};
    }
    for (size_t i = count - 1; i > 0; i--) {
        const WakeBox a = waker->nodes[2 * i], b = waker->nodes[2 * i + 1];
        waker->nodes[i] = (WakeBox){.low_x = VXP_MIN(a.low_x, b.low_x),
                                    .low_y = VXP_MIN(a.low_y, b.low_y),
                                    .low_z = VXP_MIN(a.low_z, b.low_z),
                                    .high_x = VXP_MAX(a.high_x, b.high_x),
                                    .high_y = VXP_MAX(a.high_y, b.high_y),
                                    .high_z = VXP_MAX(a.high_z, b.high_z),
                                    .frees_depth_sleepers = a.frees_depth_sleepers | b.frees_depth_sleepers};
    }
}

static void send_changes(waking *work) {
    const vxp_waker *waker = &work->pool->waker;
    TickParams params = *(const TickParams *)work->tick->params;
    params.wake_count = work->count;
    if (work->count > 0) {
        build_tree(waker, work->count);
        vxp_buffer_write(work->gpu, waker->tree, 0, (size_t)2 * work->count * sizeof(WakeBox), waker->nodes);
    }
    vxp_dispatch run = *work->tick;
    run.kernel = work->pool->kernels[VXP_KERNEL_WAKE];
    run.params = &params;
    run.buffers[WAKE_TREE] = waker->tree;
    vxp_pool_run_chunks(work->gpu, work->pool, &run);
    work->count = 0;
}

static void add_change(void *user, vxp_wake_box change) {
    waking *work = user;
    if (work->count == MAX_LEAVES) {
        send_changes(work);
    }
    work->pool->waker.leaves[work->count++].change = change;
}

void vxp_pool_wake(vxp_world *world, vxp_pool_state *pool, const vxp_dispatch *tick) {
    const TickParams *params = tick->params;
    waking work = {.gpu = world->gpu, .pool = pool, .tick = tick};
    vxp_surroundings_visit_changes(world, pool, &pool->surroundings, add_change, &work);
    if (work.count > 0 || params->has_new_depth != 0) {
        send_changes(&work);
    }
}
