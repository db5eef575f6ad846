/* Impact events. They gather on the GPU until a staging buffer is free, so a slow poller loses only what overflows. */
#include "base/check.h"
#include "debris/pool.h"

#define DECODE_BATCH 256u

/* Or steps with no impact would fill the queue of a game that seldom polls, and hold up the next one's. */
static void free_an_empty_slot(vxp_gpu *gpu, vxp_readback *readback) {
    if (!vxp_readback_is_full(readback) || !vxp_readback_has_arrived(gpu, readback, false)) {
        return;
    }
    PickedHeader header;
    vxp_readback_read(gpu, readback, 0, sizeof header, &header);
    if (header.count == 0) {
        vxp_readback_pop(gpu, readback);
    }
}

void vxp_pool_send_events(vxp_gpu *gpu, vxp_pool_state *pool) {
    vxp_event_channel *channel = &pool->events;
    free_an_empty_slot(gpu, &channel->readback);
    if (channel->has_news && !vxp_readback_is_full(&channel->readback)) {
        vxp_buffer_copy(gpu, vxp_readback_next(&channel->readback), 0, channel->buffer, 0, channel->buffer.size);
        vxp_readback_submit(gpu, &channel->readback);
        vxp_buffer_fill(gpu, channel->buffer, 0, sizeof(PickedHeader), 0);
        channel->has_news = false;
    }
}

/* Takes from the oldest slot. Returns false if it has more than there was room for. */
static bool take_events(vxp_world *world, vxp_event_channel *channel, vxp_event *events, size_t capacity, size_t *count,
                        size_t *dropped) {
    PickedHeader header;
    vxp_readback_read(world->gpu, &channel->readback, 0, sizeof header, &header);
    while (channel->delivered < header.count && *count < capacity) {
        EventRecord records[DECODE_BATCH];
        const size_t batch = VXP_MIN(VXP_MIN(header.count - channel->delivered, DECODE_BATCH), capacity - *count);
        vxp_readback_read(world->gpu, &channel->readback, sizeof header + channel->delivered * sizeof *records,
                          batch * sizeof *records, records);
        for (size_t i = 0; i < batch; i++) {
            events[(*count)++] = vxp_event_decode(&records[i], world->tick);
        }
        channel->delivered += (uint32_t)batch;
    }
    if (channel->delivered < header.count) {
        return false;
    }
    *dropped += header.dropped;
    channel->delivered = 0;
    vxp_readback_pop(world->gpu, &channel->readback);
    return true;
}

vxp_result vxp_pool_poll_events(vxp_world *world, vxp_pool pool, vxp_event *events, size_t capacity, size_t *count,
                                size_t *dropped) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_REQUIRE_POINTER(world, events);
    VXP_REQUIRE_POINTER(world, count);
    VXP_REQUIRE(world, state->desc.event_capacity > 0,
                "the pool keeps no events; create it with desc.event_capacity set");
    size_t lost = 0;
    *count = 0;
    vxp_gpu_begin(world->gpu);
    for (bool has_room = true; has_room && vxp_readback_has_arrived(world->gpu, &state->events.readback, false);) {
        has_room = take_events(world, &state->events, events, capacity, count, &lost);
    }
    vxp_pool_send_events(world->gpu, state);
    vxp_gpu_end(world->gpu);
    if (dropped != NULL) {
        *dropped = lost;
    }
    return VXP_OK;
}
