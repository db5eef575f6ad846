/* Emissions and blasts wait here, in order, so that a frame's calls share one guard and few dispatches. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "gpu/timers.h"

/* A queue gives back more memory than this once it has not needed it for so many ticks. The delay spares a game that
 * emits much in every frame an allocation in every frame. */
#define KEPT_ITEMS 16384u
#define TICKS_UNTIL_RELEASE 8u

static uint32_t items_per_particle(const Batch *batch) {
    if (batch->source == SOURCE_STATES) {
        return sizeof(InitialState) / sizeof(u32x4);
    }
    return batch->source == SOURCE_CELLS ? 1 : 0;
}

vxp_result vxp_queue_reserve(vxp_world *world, vxp_queue *queue, size_t commands, size_t items) {
    VXP_TRY(vxp_reserve(world, &queue->commands, &queue->capacity, queue->count + commands, sizeof *queue->commands));
    return vxp_reserve(world, &queue->items, &queue->item_capacity, queue->item_count + items + 1,
                       sizeof *queue->items);
}

u32x4 *vxp_queue_spare_items(const vxp_queue *queue) {
    return queue->items + queue->item_count;
}

void vxp_queue_emit(const vxp_world *world, vxp_pool_state *pool, Batch batch, uint32_t count) {
    vxp_queue *queue = &pool->queue;
    if (count > 0) {
        batch.random_seed = vxp_pool_next_seed(world, pool);
        queue->commands[queue->count++] = (vxp_command){.batch = batch, .count = count};
        queue->item_count += (size_t)count * items_per_particle(&batch);
    }
}

void vxp_queue_count_unsent(vxp_pool_state *pool, uint64_t count) {
    pool->stats.totals[COUNT_DROPPED] += count;
}

vxp_result vxp_queue_reserve_blast(vxp_world *world, uint64_t mask, size_t commands) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        if ((pool->desc.layers & mask) != 0) {
            VXP_TRY(vxp_queue_reserve(world, &pool->queue, commands, 0));
        }
    }
    return VXP_OK;
}

void vxp_queue_blast(vxp_world *world, const vxp_blast_desc *desc) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        if ((pool->desc.layers & desc->mask) != 0) {
            const BlastParams blast = {.center = vxp_f32x4(desc->center, 0.0f),
                                       .radius = desc->radius,
                                       .speed = desc->speed,
                                       .tick_time = 1.0f / world->desc.tick_rate,
                                       .tick = (u32)world->tick,
                                       .is_2d = pool->desc.is_2d};
            pool->queue.commands[pool->queue.count++] = (vxp_command){.is_blast = true, .blast = blast};
        }
    }
}

/* Batches on their way into one dispatch. Their items lie together in the queue. */
typedef struct bundle {
    EmitParams params;
    size_t first_item;
    uint32_t items;
} bundle;

static void send_bundle(vxp_world *world, const vxp_pool_state *pool, bundle *pending) {
    if (pending->params.batch_count > 0) {
        vxp_buffer_write(world->gpu, pool->input, 0, pending->items * sizeof(u32x4),
                         pool->queue.items + pending->first_item);
        vxp_pool_emit(world, pool, &pending->params);
    }
    *pending = (bundle){.params = vxp_emit_params(world, pool), .first_item = pending->first_item + pending->items};
}

/* Commands share a bundle only while the pool can hold it, so that under recycling later ones replace earlier ones. */
static void add_to_bundles(vxp_world *world, const vxp_pool_state *pool, const vxp_command *command, bundle *pending) {
    const uint32_t stride = items_per_particle(&command->batch);
    const uint32_t input_items = (uint32_t)(pool->input.size / sizeof(u32x4));
    for (uint32_t done = 0; done < command->count;) {
        uint32_t count = command->count - done;
        if (stride != 0) {
            count = VXP_MIN(count, (input_items - pending->items) / stride);
        }
        const bool overflows = pending->params.count > 0 && pending->params.count + count > pool->desc.capacity;
        if (count == 0 || overflows || pending->params.batch_count == MAX_BATCHES) {
            send_bundle(world, pool, pending);
            continue;
        }
        Batch *batch = &pending->params.batches[pending->params.batch_count++];
        *batch = command->batch;
        batch->first_index = done;
        batch->first_item = pending->items;
        batch->end = pending->params.count += count;
        pending->items += count * stride;
        done += count;
    }
}

static void release_idle_items(vxp_world *world, vxp_queue *queue) {
    if (queue->item_count > queue->item_capacity / 4) {
        queue->needed_at = world->tick;
    } else if (queue->item_capacity > KEPT_ITEMS && world->tick - queue->needed_at >= TICKS_UNTIL_RELEASE) {
        vxp_release(world, queue->items);
        queue->items = NULL;
        queue->item_capacity = 0;
    }
}

void vxp_pool_flush(vxp_world *world, vxp_pool_state *pool) {
    vxp_pool_upload_table(world, pool);
    vxp_queue *queue = &pool->queue;
    if (queue->count == 0) {
        release_idle_items(world, queue);
        return;
    }
    vxp_timer_start(world->gpu, VXP_PASS(emit));
    bundle pending = {.params = vxp_emit_params(world, pool)};
    for (size_t i = 0; i < queue->count; i++) {
        const vxp_command *command = &queue->commands[i];
        if (command->is_blast) {
            send_bundle(world, pool, &pending);
            vxp_dispatch run = vxp_pool_dispatch(pool, VXP_KERNEL_BLAST);
            run.params = &command->blast;
            run.params_size = sizeof command->blast;
            vxp_pool_run_chunks(world->gpu, pool, &run);
        } else {
            add_to_bundles(world, pool, command, &pending);
        }
    }
    send_bundle(world, pool, &pending);
    vxp_timer_stop(world->gpu);
    release_idle_items(world, queue);
    queue->count = queue->item_count = 0;
}

void vxp_pool_flush_all(vxp_world *world) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        vxp_pool_flush(world, pool);
    }
}
