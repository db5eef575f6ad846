/* Only the particles and the counts are saved. The chunks are worked out again, so damaged data cannot contradict them.
 */
#include "debris/archive.h"

#include "base/check.h"
#include "debris/read.h"

#include <string.h>

#define PARTICLE_BYTES (sizeof(u32) + sizeof(ParticleRecord))

/* What is saved before the particles. */
typedef struct preamble {
    uint32_t capacity, serial;
    bool has_lost_sleepers;
    uint64_t totals[COUNTERS];
    int32_t wake_count;
    WakeBox wake_boxes[MAX_WAKE_BOXES];
    uint32_t particles;
} preamble;

static void put_words(vxp_writer *writer, const void *words, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += sizeof(u32)) {
        u32 word;
        memcpy(&word, (const char *)words + offset, sizeof word);
        vxp_put(writer, word, sizeof word);
    }
}

static void take_words(vxp_reader *reader, void *words, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += sizeof(u32)) {
        const u32 word = (u32)vxp_take(reader, sizeof word);
        memcpy((char *)words + offset, &word, sizeof word);
    }
}

static void put_particle(void *writer, uint32_t slot, const ParticleRecord *record) {
    vxp_put(writer, slot, sizeof slot);
    put_words(writer, record, sizeof *record);
}

/* Brings the pool's view of its surroundings up to date, which adds what has changed since its last tick to its
 * wakings. */
static void survey(const vxp_world *world, vxp_pool_state *pool) {
    TickParams params = {0};
    vxp_texture textures[VXP_MAX_TEXTURES];
    vxp_texture view_tiles[MAX_VIEWS];
    vxp_surroundings_gather(world, pool, &params, textures, view_tiles);
}

vxp_result vxp_pool_put_wait(vxp_world *world, vxp_pool_state *pool, vxp_writer *writer) {
    u32 lost_sleepers_seen;
    vxp_pool_read_stats_wait(world, pool);
    vxp_buffer_read_wait(world->gpu, pool->control, VXP_HEADER_AT(lost_sleepers_seen), sizeof(u32),
                         &lost_sleepers_seen);
    vxp_put(writer, pool->desc.capacity, 4);
    vxp_put(writer, pool->serial, 4);
    vxp_put(writer, lost_sleepers_seen != pool->stats.counters[COUNT_LOST_SLEEPERS], 1);
    for (int i = 0; i < COUNTERS; i++) {
        vxp_put(writer, i > COUNT_ASLEEP ? pool->stats.totals[i] : 0, 8);
    }
    const vxp_surroundings untouched = pool->surroundings;
    survey(world, pool);
    vxp_put(writer, (uint64_t)pool->surroundings.wake_count, 1);
    put_words(writer, pool->surroundings.wake_boxes, (size_t)pool->surroundings.wake_count * sizeof(WakeBox));
    pool->surroundings = untouched;
    vxp_put(writer, pool->stats.counters[COUNT_LIVE], 4);
    if (writer->bytes == NULL) {
        writer->size += pool->stats.counters[COUNT_LIVE] * PARTICLE_BYTES;
        return VXP_OK;
    }
    return vxp_pool_visit_wait(world, pool, put_particle, writer);
}

static preamble take_preamble(vxp_reader *reader) {
    preamble saved = {.capacity = (uint32_t)vxp_take(reader, 4)};
    saved.serial = (uint32_t)vxp_take(reader, 4);
    saved.has_lost_sleepers = vxp_take_up_to(reader, 1, 1) != 0;
    for (int i = 0; i < COUNTERS; i++) {
        saved.totals[i] = vxp_take(reader, 8);
    }
    saved.wake_count = (int32_t)vxp_take_up_to(reader, 1, MAX_WAKE_BOXES);
    take_words(reader, saved.wake_boxes, (size_t)saved.wake_count * sizeof(WakeBox));
    saved.particles = vxp_take_up_to(reader, 4, saved.capacity);
    return saved;
}

static bool is_finite(u32x4 words) {
    const u32 exponent = 0x7F800000u;
    return (words.x & exponent) != exponent && (words.y & exponent) != exponent && (words.z & exponent) != exponent;
}

static bool is_sound(const ParticleRecord *record) {
    const float size = vxp_half_to_float(record->motion.w);
    return (record->place.w & (IS_ALIVE | IS_SOLVED)) == IS_ALIVE &&
           (record->motion.w & (MOTION_EVENT | MOTION_SPAWN)) == 0 && is_finite(record->place) &&
           is_finite(record->motion) && size > 0.0f && size < 65536.0f && (record->look.z & 0xFF) < VXP_MAX_STYLES;
}

vxp_result vxp_pool_check_archive(vxp_world *world, const vxp_pool_state *pool, vxp_reader *reader) {
    const preamble saved = take_preamble(reader);
    VXP_REQUIRE(world, reader->is_bad || saved.capacity == pool->desc.capacity,
                "the snapshot has a pool of capacity %u where the world has one of %u; create the same pools, in order",
                saved.capacity, pool->desc.capacity);
    for (uint32_t i = 0, lowest = 0; i < saved.particles && !reader->is_bad; i++) {
        const uint32_t slot = vxp_take_up_to(reader, 4, saved.capacity - 1);
        ParticleRecord record;
        take_words(reader, &record, sizeof record);
        reader->is_bad |= slot < lowest || !is_sound(&record);
        lowest = slot + 1;
    }
    return VXP_OK;
}

/* Sends the slots from `first` on, with the particles that the reader has for them. */
static void restore_slots(vxp_world *world, const vxp_pool_state *pool, vxp_reader *reader, uint32_t first,
                          uint32_t *left, PoolHeader *header, u32x4 *scratch) {
    const uint32_t count = VXP_MIN((uint32_t)(pool->work.size / sizeof(u32)) - first, (uint32_t)VXP_RESTORE_SLOTS);
    Chunk chunks[VXP_RESTORE_SLOTS / CHUNK_SLOTS] = {0};
    memset(scratch, 0, VXP_RESTORE_ITEMS * sizeof *scratch);
    for (; *left > 0; --*left) {
        vxp_reader ahead = *reader;
        const uint32_t index = (uint32_t)vxp_take(&ahead, 4) - first;
        if (index >= count) {
            break;
        }
        *reader = ahead;
        for (size_t stream = 0; stream < VXP_STREAMS; stream++) {
            take_words(reader, &scratch[stream * VXP_RESTORE_SLOTS + index], sizeof *scratch);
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

void vxp_pool_restore(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader, u32x4 *scratch) {
    preamble saved = take_preamble(reader);
    PoolHeader header = {.used.w = vxp_divide_up(saved.capacity, CHUNK_SLOTS), .work = {{0, 1, 1, 0}, {0, 1, 1, 0}}};
    for (int i = COUNT_ASLEEP + 1; i < COUNTERS; i++) {
        header.counters[i] = (u32)saved.totals[i];
    }
    header.counters[COUNT_LIVE] = saved.particles;
    header.lost_sleepers_seen = header.counters[COUNT_LOST_SLEEPERS] - saved.has_lost_sleepers;
    pool->queue.count = pool->queue.item_count = 0;
    for (uint32_t first = 0; first < saved.capacity; first += VXP_RESTORE_SLOTS) {
        restore_slots(world, pool, reader, first, &saved.particles, &header, scratch);
    }
    vxp_buffer_write(world->gpu, pool->control, 0, sizeof header, &header);
    vxp_pool_trim(world, pool);
    if (pool->solver != NULL) {
        vxp_solver_forget(world->gpu, pool->solver);
    }
    discard_reports(world->gpu, pool);
    memcpy(pool->stats.totals, saved.totals, sizeof saved.totals);
    memcpy(pool->stats.counters, header.counters, sizeof header.counters);
    pool->stats.tick = world->tick;
    pool->serial = saved.serial;
    survey(world, pool);
    pool->surroundings.wake_count = saved.wake_count;
    memcpy(pool->surroundings.wake_boxes, saved.wake_boxes, sizeof saved.wake_boxes);
}
