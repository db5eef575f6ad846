/* What every module may know of a world. State that belongs to a higher module is opaque here. */
#ifndef VXP_BASE_WORLD_STATE_H
#define VXP_BASE_WORLD_STATE_H

#include "base/map.h"

#include <voxphys/material.h>
#include <voxphys/world.h>

#include <stdatomic.h>

#define VXP_MATERIAL_COUNT 256
#define VXP_MIN_TICK_RATE 1.0f
#define VXP_MAX_TICK_RATE 10000.0f
#define VXP_MIN_STRESS_WORK 1000

#define VXP_MAX_OBJECT_KINDS 24

/* Objects in the order of their creation. A link is a slot plus 1, or 0 for none. */
typedef struct vxp_object_list {
    uint32_t oldest, newest;
} vxp_object_list;

typedef struct vxp_object_table {
    struct vxp_object_slot *slots;
    size_t count, capacity;
    uint32_t first_free; /* A link. */
    vxp_object_list all;
    struct vxp_kind_list {
        const struct vxp_object_kind *kind; /* NULL until an object of another kind needs the entry. */
        vxp_object_list list;
        size_t count;
        vxp_map keys;      /* To a link. */
        uint64_t last_key; /* The latest that was chosen for an object. */
    } kinds[VXP_MAX_OBJECT_KINDS];
} vxp_object_table;

/* An array that a call has lent to the host. The next such call reuses it. */
typedef struct vxp_lent_array {
    void *items;
    size_t capacity;
} vxp_lent_array;

/* A copy of what vxp_world_set_game_state() was given. */
typedef struct vxp_game_state {
    uint8_t *bytes;
    size_t size;
} vxp_game_state;

struct vxp_world {
    vxp_world_desc desc;
    const char *function;  /* The public call in progress, for messages. */
    bool is_nested;        /* Set while that call makes other public ones, whose messages are to name it. */
    atomic_bool is_locked; /* See vxp_lock(). */
    char message[2048];
    size_t cpu_bytes;
    vxp_object_table objects;
    vxp_material_desc materials[VXP_MATERIAL_COUNT];
    uint32_t material_revision;
    uint64_t revision;                        /* Counts the changes of terrains' cells. */
    struct vxp_terrain_state *newest_terrain; /* The one that changed last. */
    vxp_lent_array lent_changes, lent_edits;
    vxp_game_state game_state;
    uint64_t tick;
    double spare_ticks;                           /* The part of a tick that steps have left over. */
    vxp_cpu_timings cpu_timings, running_timings; /* Of the last frame, and of this one so far. */
    struct vxp_scene *scene;
    struct vxp_bodies *bodies;
    struct vxp_stress *stress;
    struct vxp_damage_log *damage;
    void (*after_change)(vxp_world *world); /* Called when cells have been rewritten, or a material has changed. */
    struct vxp_atlas *atlas;                /* NULL until the world has had a pool or a renderer. */
    struct vxp_flashes *flashes;            /* NULL until the host has asked for flashes. */
    struct vxp_gpu *gpu;                    /* NULL in a world without GL. */
};

#endif
