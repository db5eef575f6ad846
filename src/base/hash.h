/* The step of every hash and derived key. Saves and other players depend on its values, so it must never change. */
#ifndef VXP_BASE_HASH_H
#define VXP_BASE_HASH_H

#include <stdint.h>

static inline uint64_t vxp_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93u;
    return hash ^ (hash >> 29);
}

#endif
