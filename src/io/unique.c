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

uint64_t vxp_hash_words(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)words + at, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15u;
    }
    return hash;
}

/* 32 well-mixed bits. */
static uint64_t hash_key(const void *key, size_t bytes) {
    const uint64_t hash = vxp_hash_words(0, key, bytes);
    return (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u >> 32;
}

static uint8_t *item_in(const vxp_unique *unique, size_t slot) {
    return (uint8_t *)unique->items + (unique->slots[slot] - 1) * unique->item_size;
}

/* The slot that holds the key, or else the empty one where it belongs. */
static size_t find_slot(const vxp_unique *unique, const void *key) {
    size_t slot = (size_t)(hash_key(key, unique->key_size) * unique->slot_count >> 32);
    while (unique->slots[slot] != 0 && memcmp(item_in(unique, slot), key, unique->key_size) != 0) {
        slot = slot + 1 < unique->slot_count ? slot + 1 : 0;
    }
    return slot;
}

const void *vxp_unique_find(const vxp_unique *unique, const void *key) {
    if (unique->count == 0) {
        return NULL;
    }
    const size_t slot = find_slot(unique, key);
    return unique->slots[slot] != 0 ? item_in(unique, slot) : NULL;
}

uint32_t vxp_unique_put(vxp_unique *unique, const void *item) {
    const size_t slot = find_slot(unique, item);
    if (unique->slots[slot] == 0) {
        unique->slots[slot] = ++unique->count;
    }
    memmove(item_in(unique, slot), item, unique->item_size);
    return unique->slots[slot] - 1;
}
