/* A hash table from 64-bit keys to numbers that are not 0. A zeroed one is empty. Nothing may depend on its order. */
#ifndef VXP_BASE_MAP_H
#define VXP_BASE_MAP_H

#include <voxphys/base.h>

typedef struct vxp_map_slot {
    uint64_t key;
    size_t value; /* 0 while the slot is free. */
} vxp_map_slot;

typedef struct vxp_map {
    vxp_map_slot *slots;
    size_t count, capacity; /* The capacity is 0 or a power of two, and at least twice the count. */
} vxp_map;

/* The key's slot, or the free one that it would take. */
static inline vxp_map_slot *vxp_map_slot_of(const vxp_map *map, uint64_t key) {
    size_t at = (size_t)(((key ^ (key >> 32)) * 0x9E3779B97F4A7C15u) >> 32) & (map->capacity - 1);
    while (map->slots[at].value != 0 && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

/* 0 if the key is absent. */
static inline size_t vxp_map_get(const vxp_map *map, uint64_t key) {
    return map->count != 0 ? vxp_map_slot_of(map, key)->value : 0;
}

/* Makes room for `count` keys in all, so that setting them cannot fail. */
vxp_result vxp_map_reserve(vxp_world *world, vxp_map *map, size_t count);

vxp_result vxp_map_set(vxp_world *world, vxp_map *map, uint64_t key, size_t value);

/* The key must be present. */
void vxp_map_remove(vxp_map *map, uint64_t key);
void vxp_map_release(vxp_world *world, vxp_map *map);

#endif
