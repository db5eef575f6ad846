/* An array that holds each key once, in order of first arrival. */
#ifndef VXP_IO_UNIQUE_H
#define VXP_IO_UNIQUE_H

#include "io/common.h"

typedef struct vxp_unique {
    void *items;
    size_t item_size;
    size_t key_size; /* The item's first bytes, a multiple of 4. */
    uint32_t count;
    uint32_t *slots; /* An item's index + 1, or 0. */
    size_t slot_count;
} vxp_unique;

/* Makes room for `capacity` keys, and allocates `items` too if it is NULL. */
vxp_result vxp_unique_reserve(vxp_arena *arena, vxp_unique *unique, size_t capacity, vxp_error *error);

/* Appends the item, or overwrites the one with its key, and returns its index. It may lie in `items` itself. */
uint32_t vxp_unique_put(vxp_unique *unique, const void *item);

/* The item with that key, or NULL. */
const void *vxp_unique_find(const vxp_unique *unique, const void *key);

/* Continues `hash` over a whole number of 32-bit words. */
uint64_t vxp_hash_words(uint64_t hash, const void *words, size_t bytes);

#endif
