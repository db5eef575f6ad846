#include "base/map.h"

#include "base/check.h"
#include "base/memory.h"

#define FIRST_CAPACITY 32u

vxp_result vxp_map_reserve(vxp_world *world, vxp_map *map, size_t count) {
    if (count <= map->capacity / 2) {
        return VXP_OK;
    }
    vxp_map larger = {.count = map->count, .capacity = FIRST_CAPACITY};
    while (larger.capacity / 2 < count) {
        larger.capacity *= 2;
    }
    larger.slots = vxp_allocate(world, larger.capacity, sizeof *larger.slots);
    if (larger.slots == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value != 0) {
            *vxp_map_slot_of(&larger, map->slots[i].key) = map->slots[i];
        }
    }
    vxp_release(world, map->slots);
    *map = larger;
    return VXP_OK;
}

vxp_result vxp_map_set(vxp_world *world, vxp_map *map, uint64_t key, size_t value) {
    VXP_TRY(vxp_map_reserve(world, map, map->count + 1));
    vxp_map_slot *slot = vxp_map_slot_of(map, key);
    map->count += slot->value == 0;
    *slot = (vxp_map_slot){key, value};
    return VXP_OK;
}

void vxp_map_release(vxp_world *world, vxp_map *map) {
    vxp_release(world, map->slots);
    *map = (vxp_map){0};
}

void vxp_map_remove(vxp_map *map, uint64_t key) {
    size_t at = (size_t)(vxp_map_slot_of(map, key) - map->slots);
    map->slots[at].value = 0;
    map->count--;
    /* The keys after it may have been pushed past its slot, so each finds its place again. */
    for (at = (at + 1) & (map->capacity - 1); map->slots[at].value != 0; at = (at + 1) & (map->capacity - 1)) {
        const vxp_map_slot moved = map->slots[at];
        map->slots[at].value = 0;
        *vxp_map_slot_of(map, moved.key) = moved;
    }
}
