/* Reading a whole pool, for tests, tools and saves. All of it blocks. */
#include "debris/read.h"

#include "base/check.h"
#include "base/memory.h"

#define READ_SLOTS 65536u

vxp_result vxp_pool_visit_wait(vxp_world *world, vxp_pool_state *pool, vxp_record_visitor visit, void *user) {
    const size_t batch_slots = VXP_MIN(pool->streams[0].size / sizeof(u32x4), READ_SLOTS);
    u32x4 *streams = vxp_allocate(world, batch_slots * VXP_STREAMS, sizeof *streams);
    if (streams == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    vxp_pool_flush(world, pool);
    u32x4 used;
    vxp_buffer_read_wait(world->gpu, pool->control, VXP_HEADER_AT(used), sizeof used, &used);
    const size_t slots = (size_t)used.w * CHUNK_SLOTS;
    for (size_t first = 0; first < slots; first += batch_slots) {
        const size_t count = VXP_MIN(slots - first, batch_slots);
        for (size_t stream = 0; stream < VXP_STREAMS; stream++) {
            vxp_buffer_read_wait(world->gpu, pool->streams[stream], first * sizeof *streams, count * sizeof *streams,
                                 streams + stream * batch_slots);
        }
        for (size_t i = 0; i < count; i++) {
            if ((streams[i].w & IS_ALIVE) != 0) {
                const ParticleRecord record = {streams[i], streams[batch_slots + i], streams[2 * batch_slots + i],
                                               streams[3 * batch_slots + i]};
                visit(user, (uint32_t)(first + i), &record);
            }
        }
    }
    vxp_gpu_end(world->gpu);
    vxp_release(world, streams);
    return VXP_OK;
}

typedef struct reading {
    const vxp_world *world;
    vxp_particle *particles;
    size_t capacity, count;
} reading;

static void add_particle(void *user, uint32_t slot, const ParticleRecord *record) {
    reading *out = user;
    if (out->count < out->capacity) {
        out->particles[out->count] = vxp_particle_decode(record, out->world->tick, 1.0f / out->world->desc.tick_rate);
        out->particles[out->count].slot = slot;
    }
    out->count++;
}

vxp_result vxp_pool_read_wait(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                              size_t *count) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_REQUIRE(world, particles != NULL || capacity == 0, "particles must not be NULL, unless capacity is 0");
    VXP_REQUIRE_POINTER(world, count);
    reading out = {world, particles, capacity, 0};
    VXP_TRY(vxp_pool_visit_wait(world, state, add_particle, &out));
    *count = out.count;
    return VXP_OK;
}

static void mix_in(uint64_t *hash, uint64_t value) {
    *hash = (*hash ^ value) * 0x9E3779B97F4A7C15u;
    *hash ^= *hash >> 29;
}

static void hash_particle(void *user, uint32_t slot, const ParticleRecord *record) {
    const u32x4 streams[VXP_STREAMS] = {record->place, record->motion, record->spin, record->look};
    mix_in(user, slot);
    for (int i = 0; i < VXP_STREAMS; i++) {
        mix_in(user, (uint64_t)streams[i].x << 32 | streams[i].y);
        mix_in(user, (uint64_t)streams[i].z << 32 | streams[i].w);
    }
}

vxp_result vxp_pool_hash_wait(vxp_world *world, vxp_pool pool, uint64_t *hash) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_REQUIRE_POINTER(world, hash);
    uint64_t running = VXP_COOKIE;
    VXP_TRY(vxp_pool_visit_wait(world, state, hash_particle, &running));
    *hash = running;
    return VXP_OK;
}
