/* Counts. The GPU's are 32 bits and wrap; the totals here add up their differences. */
#include "base/check.h"
#include "debris/pool.h"

/* A send's fence is among the dearest calls of a frame, so a pool that nobody asks about sends only now and then. */
#define TICKS_OF_INTEREST 8
#define TICKS_BETWEEN_IDLE_SENDS 8

static void absorb(vxp_stats_channel *stats, const uint32_t *counters, uint64_t tick) {
    for (int i = 0; i < COUNTERS; i++) {
        stats->totals[i] += (uint32_t)(counters[i] - stats->counters[i]);
        stats->counters[i] = counters[i];
    }
    stats->tick = tick;
}

static void receive(vxp_gpu *gpu, vxp_stats_channel *stats) {
    while (vxp_readback_has_arrived(gpu, &stats->readback, false)) {
        uint32_t counters[COUNTERS];
        vxp_readback_read(gpu, &stats->readback, 0, sizeof counters, counters);
        absorb(stats, counters, stats->ticks[stats->readback.oldest]);
        vxp_readback_pop(gpu, &stats->readback);
    }
}

/* A style can change under its particles, so no running count would stay right. */
static void count_sprites(const vxp_world *world, const vxp_pool_state *pool) {
    if (pool->sets.sprites != 0) {
        vxp_buffer_write(world->gpu, pool->control, VXP_HEADER_AT(counters[COUNT_SPRITES]), sizeof(u32), &(u32){0});
        vxp_pool_count_only(world, pool, PICK_SPRITES);
    }
}

void vxp_pool_send_stats(vxp_world *world, vxp_pool_state *pool) {
    vxp_stats_channel *stats = &pool->stats;
    vxp_readback *readback = &stats->readback;
    if (world->tick - stats->asked_at > TICKS_OF_INTEREST && world->tick - stats->sent_at < TICKS_BETWEEN_IDLE_SENDS) {
        return;
    }
    if (vxp_readback_is_full(readback)) {
        receive(world->gpu, stats);
    }
    if (!vxp_readback_is_full(readback)) {
        count_sprites(world, pool);
        vxp_buffer_copy(world->gpu, vxp_readback_next(readback), 0, pool->control, VXP_HEADER_AT(counters),
                        sizeof stats->counters);
        stats->ticks[(readback->oldest + readback->in_flight) % readback->slot_count] = world->tick;
        stats->sent_at = world->tick;
        vxp_readback_submit(world->gpu, readback);
    }
}

void vxp_pool_read_stats_wait(vxp_world *world, vxp_pool_state *pool) {
    uint32_t counters[COUNTERS];
    vxp_pool_flush(world, pool);
    count_sprites(world, pool);
    vxp_buffer_read_wait(world->gpu, pool->control, VXP_HEADER_AT(counters), sizeof counters, counters);
    while (pool->stats.readback.in_flight > 0) {
        vxp_readback_pop(world->gpu, &pool->stats.readback);
    }
    absorb(&pool->stats, counters, world->tick);
}

static vxp_result get_stats(vxp_world *world, vxp_pool handle, bool wait, vxp_pool_stats *stats) {
    vxp_pool_state *pool;
    VXP_TRY(vxp_pool_get(world, handle, "pool", &pool));
    VXP_REQUIRE_POINTER(world, stats);
    vxp_gpu_begin(world->gpu);
    if (wait) {
        vxp_pool_read_stats_wait(world, pool);
    } else {
        receive(world->gpu, &pool->stats);
        pool->stats.asked_at = world->tick;
    }
    vxp_gpu_end(world->gpu);
    const uint64_t *totals = pool->stats.totals;
    *stats = (vxp_pool_stats){.tick = pool->stats.tick,
                              .live = pool->stats.counters[COUNT_LIVE],
                              .asleep = pool->stats.counters[COUNT_ASLEEP],
                              .emitted = totals[COUNT_EMITTED],
                              .dropped = totals[COUNT_DROPPED],
                              .expired = totals[COUNT_EXPIRED],
                              .killed = totals[COUNT_KILLED],
                              .buried = totals[COUNT_BURIED],
                              .recycled = totals[COUNT_RECYCLED],
                              .collected = totals[COUNT_COLLECTED],
                              .field_hits = totals[COUNT_FIELD_HITS],
                              .depth_hits = totals[COUNT_DEPTH_HITS],
                              .collider_hits = totals[COUNT_COLLIDER_HITS],
                              .events = totals[COUNT_EVENTS],
                              .escaped = totals[COUNT_ESCAPED],
                              .sprites = pool->sets.sprites != 0 ? pool->stats.counters[COUNT_SPRITES] : 0};
    return VXP_OK;
}

vxp_result vxp_pool_get_stats(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats) {
    VXP_ENTER(world);
    return get_stats(world, pool, false, stats);
}

vxp_result vxp_pool_get_stats_wait(vxp_world *world, vxp_pool pool, vxp_pool_stats *stats) {
    VXP_ENTER(world);
    return get_stats(world, pool, true, stats);
}
