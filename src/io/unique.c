#include "io/unique.h"

#include <string.h>

vxp_result vxp_unique_reserve(vxp_arena *arena, vxp_unique *unique, size_t capacity, vxp_error *error) {
    if (unique->items == NULL) {
        unique->items = vxp_arena_allocate(arena, capacity, unique->item_size);
        IO_REQUIRE_MEMORY(error, unique->items);
    }
    unique->slot_count = 2 * capacity + 1;
    unique->slots = vxp_arena_allocate(arena, unique->slot_count, sizeof *unique->slots);
    IO_REQUIRE_MEMORY(error, unique->slots);
    return VXP_OK;
}

static uint64_t hash_key(const uint8_t *key, size_t bytes) {
    uint64_t hash = 0;
    for (size_t at = 0; at < bytes; at += 4) {
        uint32_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15u;
    }
    return (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u >> 32;
}

static uint8_t *item_in(const vxp_unique *unique, size_t slot) {
    return (uint8_t *)unique->items + (unique->slots[slot] - 1) * unique->item_size;
}

uint32_t vxp_unique_put(vxp_unique *unique, const void *item) {
    size_t slot = (size_t)(hash_key(item, unique->key_size) * unique->slot_count >> 32);
    while (unique->slots[slot] != 0 && memcmp(item_in(unique, slot), item, unique->key_size) != 0) {
        slot = slot + 1 < unique->slot_count ? slot + 1 : 0;
    }
    if (unique->slots[slot] == 0) {
        unique->slots[slot] = ++unique->count;
    }
    memmove(item_in(unique, slot), item, unique->item_size);
    return unique->slots[slot] - 1;
}
