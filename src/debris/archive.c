/* Only the particles and the counts are saved. The chunks are worked out again, so damaged data cannot contradict them.
 */
#include "debris/archive.h"

#include "base/check.h"
#include "base/memory.h"
#include "debris/read.h"
#include "debris/saved_particle.h"

#include <string.h>

#define SLOT_BYTES 4
#define CHANGE_BYTES 25

/* Far beyond any real box, and small enough that sums of coordinates stay finite. */
#define MAX_CHANGE_COORDINATE 1.0e30f

/* Version 1 has 16 counts in the order of 0.1's counters, which have kept their places. */
#define VERSION_1_COUNTS 16
#define VERSION_1_MAX_CHANGES 32

/* The totals of version 2, in its order. The others follow from the particles. */
static const int saved_counts[] = {COUNT_EMITTED, COUNT_DROPPED,    COUNT_EXPIRED,    COUNT_KILLED,
                                   COUNT_BURIED,  COUNT_RECYCLED,   COUNT_COLLECTED,  COUNT_ESCAPED,
                                   COUNT_EVENTS,  COUNT_FIELD_HITS, COUNT_DEPTH_HITS, COUNT_COLLIDER_HITS};

/* What is saved before the changes and the particles. */
typedef struct preamble {
    uint32_t capacity, serial;
    bool has_lost_sleepers;
    uint64_t totals[COUNTERS];
    uint32_t change_count;
} preamble;

typedef struct saving {
    vxp_writer *writer;
    uint64_t tick;
} saving;

static void put_particle(void *user, uint32_t slot, const ParticleRecord *record) {
    const saving *save = user;
    vxp_put(save->writer, slot, SLOT_BYTES);
    vxp_put_particle(save->writer, record, save->tick);
}

static void count_change(void *count, vxp_wake_box change) {
    (void)change;
    ++*(uint32_t *)count;
}

static void put_change(void *writer, vxp_wake_box change) {
    vxp_put_vec3(writer, change.bounds.min);
    vxp_put_vec3(writer, change.bounds.max);
    vxp_put(writer, change.frees_depth_sleepers, 1);
}

/* The changes that the next tick would find. Visiting a copy leaves them for that tick. */
static void put_changes(const vxp_world *world, const vxp_pool_state *pool, vxp_writer *writer) {
    vxp_surroundings known = pool->surroundings;
    uint32_t count = 0;
    vxp_surroundings_visit_changes(world, pool, &known, count_change, &count);
    vxp_put(writer, count, 4);
    known = pool->surroundings;
    vxp_surroundings_visit_changes(world, pool, &known, put_change, writer);
}

vxp_result vxp_pool_put_wait(vxp_world *world, vxp_pool_state *pool, vxp_writer *writer) {
    u32 lost_sleepers_seen;
    vxp_atlas_sync(world);
    vxp_pool_read_stats_wait(world, pool);
    vxp_buffer_read_wait(world->gpu, pool->control, VXP_HEADER_AT(lost_sleepers_seen), sizeof(u32),
                         &lost_sleepers_seen);
    vxp_put(writer, pool->desc.capacity, 4);
    vxp_put(writer, pool->serial, 4);
    vxp_put(writer, lost_sleepers_seen != pool->stats.counters[COUNT_LOST_SLEEPERS], 1);
    for (size_t i = 0; i < VXP_COUNT_OF(saved_counts); i++) {
        vxp_put(writer, pool->stats.totals[saved_counts[i]], 8);
    }
    put_changes(world, pool, writer);
    const size_t live = pool->stats.counters[COUNT_LIVE];
    vxp_put(writer, live, 4);
    if (writer->bytes == NULL) {
        writer->size += live * (SLOT_BYTES + VXP_SAVED_PARTICLE_BYTES);
        return VXP_OK;
    }
    return vxp_pool_visit_wait(world, pool, put_particle, &(saving){writer, world->tick});
}

static preamble take_preamble(vxp_reader *reader) {
    preamble saved = {.capacity = (uint32_t)vxp_take(reader, 4)};
    saved.serial = (uint32_t)vxp_take(reader, 4);
    saved.has_lost_sleepers = vxp_take_up_to(reader, 1, 1) != 0;
    if (reader->version == 1) {
        for (int i = 0; i < VERSION_1_COUNTS; i++) {
            const uint64_t total = vxp_take(reader, 8);
            saved.totals[i] = i >= COUNT_EMITTED && i <= COUNT_COLLIDER_HITS ? total : 0;
        }
        saved.change_count = vxp_take_up_to(reader, 1, VERSION_1_MAX_CHANGES);
        return saved;
    }
    for (size_t i = 0; i < VXP_COUNT_OF(saved_counts); i++) {
        saved.totals[saved_counts[i]] = vxp_take(reader, 8);
    }
    saved.change_count = vxp_take_up_to(reader, 4, (uint32_t)VXP_MIN(reader->left / CHANGE_BYTES, UINT32_MAX));
    return saved;
}

static vxp_wake_box take_change(vxp_reader *reader) {
    vxp_wake_box change = {.bounds.min = vxp_take_vec3(reader)};
    if (reader->version == 1) {
        change.frees_depth_sleepers = vxp_take_float(reader) != 0.0f;
        change.bounds.max = vxp_take_vec3(reader);
        vxp_take_float(reader);
    } else {
        change.bounds.max = vxp_take_vec3(reader);
        change.frees_depth_sleepers = vxp_take_up_to(reader, 1, 1) != 0;
    }
    const vxp_vec3 farthest = vxp_vec3_max(vxp_vec3_abs(change.bounds.min), vxp_vec3_abs(change.bounds.max));
    reader->is_bad |= vxp_largest(farthest) > MAX_CHANGE_COORDINATE;
    return change;
}

vxp_result vxp_pool_check_archive(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader) {
    const preamble saved = take_preamble(reader);
    VXP_REQUIRE(world, reader->is_bad || saved.capacity == pool->desc.capacity,
                "the snapshot has a pool of capacity %u where the world has one of %u; create the same pools, in order",
                saved.capacity, pool->desc.capacity);
    for (uint32_t i = 0; i < saved.change_count; i++) {
        take_change(reader);
    }
    const uint32_t particles = vxp_take_up_to(reader, 4, saved.capacity);
    for (uint32_t i = 0, lowest = 0; i < particles && !reader->is_bad; i++) {
        const uint32_t slot = vxp_take_up_to(reader, SLOT_BYTES, saved.capacity - 1);
        vxp_take_particle(reader, 0);
        reader->is_bad |= slot < lowest;
        lowest = slot + 1;
    }
    vxp_surroundings *known = &pool->surroundings;
    return vxp_reserve(world, &known->restored, &known->restored_capacity, reader->is_bad ? 0 : saved.change_count,
                       sizeof *known->restored);
}

/* Sends the slots from `first` on, with the particles that the reader has for them. */
static void restore_slots(vxp_world *world, const vxp_pool_state *pool, vxp_reader *reader, uint32_t first,
                          uint32_t *left, PoolHeader *header, u32x4 *scratch) {
    const uint32_t count = VXP_MIN((uint32_t)(pool->work.size / sizeof(u32)) - first, (uint32_t)VXP_RESTORE_SLOTS);
    Chunk chunks[VXP_RESTORE_SLOTS / CHUNK_SLOTS] = {0};
    memset(scratch, 0, VXP_RESTORE_ITEMS * sizeof *scratch);
    for (; *left > 0; --*left) {
        vxp_reader ahead = *reader;
        const uint32_t index = (uint32_t)vxp_take(&ahead, SLOT_BYTES) - first;
        if (index >= count) {
            break;
        }
        *reader = ahead;
        const ParticleRecord record = vxp_take_particle(reader, world->tick);
        const u32x4 streams[VXP_STREAMS] = {record.place, record.motion, record.spin, record.look};
        for (size_t stream = 0; stream < VXP_STREAMS; stream++) {
            scratch[stream * VXP_RESTORE_SLOTS + index] = streams[stream];
        }
        Chunk *chunk = &chunks[index / CHUNK_SLOTS];
        chunk->live++;
        chunk->due = (u32)world->tick;
        chunk->on_depth |= scratch[index].w & IS_ON_DEPTH;
        header->counters[COUNT_ASLEEP] += (scratch[index].w & IS_ASLEEP) != 0;
    }
    for (size_t stream = 0; stream < VXP_STREAMS; stream++) {
        vxp_buffer_write(world->gpu, pool->streams[stream], first * sizeof *scratch, count * sizeof *scratch,
                         scratch + stream * VXP_RESTORE_SLOTS);
    }
    vxp_buffer_write(world->gpu, pool->control, sizeof *header + first / CHUNK_SLOTS * sizeof(Chunk),
                     count / CHUNK_SLOTS * sizeof(Chunk), chunks);
}

static void discard_reports(vxp_gpu *gpu, vxp_pool_state *pool) {
    vxp_readback *const queues[] = {&pool->stats.readback, &pool->events.readback};
    for (size_t i = 0; i < VXP_COUNT_OF(queues); i++) {
        while (queues[i]->in_flight > 0) {
            vxp_readback_pop(gpu, queues[i]);
        }
    }
    if (pool->desc.event_capacity > 0) {
        vxp_buffer_write(gpu, pool->events.buffer, 0, sizeof(PickedHeader), &(PickedHeader){0});
    }
    pool->events.delivered = 0;
    pool->events.has_news = false;
}

/* The restore itself has changed the world, but the sleepers have only the saved changes still to see. */
static void restore_changes(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader, uint32_t count) {
    vxp_surroundings *known = &pool->surroundings;
    vxp_atlas_sync(world);
    vxp_surroundings_visit_changes(world, pool, known, count_change, &(uint32_t){0});
    for (; known->restored_count < count; known->restored_count++) {
        known->restored[known->restored_count] = take_change(reader);
    }
}

void vxp_pool_restore(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader, u32x4 *scratch) {
    const preamble saved = take_preamble(reader);
    restore_changes(world, pool, reader, saved.change_count);
    uint32_t particles = (uint32_t)vxp_take(reader, 4);
    PoolHeader header = {.used.w = vxp_divide_up(saved.capacity, CHUNK_SLOTS), .work = {{0, 1, 1, 0}, {0, 1, 1, 0}}};
    for (int i = COUNT_ASLEEP + 1; i < COUNTERS; i++) {
        header.counters[i] = (u32)saved.totals[i];
    }
    header.counters[COUNT_LIVE] = particles;
    header.lost_sleepers_seen = header.counters[COUNT_LOST_SLEEPERS] - saved.has_lost_sleepers;
    pool->queue.count = pool->queue.item_count = 0;
    for (uint32_t first = 0; first < saved.capacity; first += VXP_RESTORE_SLOTS) {
        restore_slots(world, pool, reader, first, &particles, &header, scratch);
    }
    vxp_buffer_write(world->gpu, pool->control, 0, sizeof header, &header);
    vxp_pool_trim(world, pool);
    discard_reports(world->gpu, pool);
    memcpy(pool->stats.totals, saved.totals, sizeof saved.totals);
    memcpy(pool->stats.counters, header.counters, sizeof header.counters);
    pool->stats.tick = world->tick;
    pool->serial = saved.serial;
}
