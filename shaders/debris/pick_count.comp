// Counts each chunk's picks, and removes the particles that need no ranking. The collide kernel counts impacts itself.
#include "debris/children.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

shared uint count;

void main() {
    uint chunk = GROUP_INDEX;
    if (chunk >= header.used.w) {
        return;
    }
    start_tally();
    if (gl_LocalInvocationID.x == 0u) {
        count = 0u;
    }
    SYNC_GROUP();
    uint slot = THREAD_INDEX;
    uvec4 place = places[slot];
    if (params.mode == PICK_SPAWNS) {
        uint children = child_total(slot, place.w);
        if (children != 0u) {
            atomicAdd(count, children);
        }
    } else if (is_picked(slot, place)) {
        atomicAdd(count, 1u);
    } else if ((place.w & IS_ALIVE) != 0u && params.mode == PICK_SPRITES && is_sprite(slot)) {
        atomicAdd(tally[COUNT_SPRITES], 1u);
    } else if ((place.w & IS_ALIVE) != 0u && params.mode == PICK_ALL) {
        retire(slot, place.w, COUNT_KILLED);
    } else if ((place.w & IS_ALIVE) != 0u && params.mode == PICK_OLDEST &&
               age_of(place.w, looks[slot].z, params.tick) > header.recycle_age) {
        retire(slot, place.w, COUNT_RECYCLED);
    }
    SYNC_GROUP();
    finish_tally();
    if (gl_LocalInvocationID.x == 0u) {
        chunks[chunk].picked[PICK_LANE] = count;
    }
}
