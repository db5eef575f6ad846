/* What every module may know of a world. State that belongs to a higher module is opaque here. */
#ifndef VXP_BASE_WORLD_STATE_H
#define VXP_BASE_WORLD_STATE_H

#include <voxphys/material.h>
#include <voxphys/world.h>

#define VXP_MATERIAL_COUNT 256

typedef struct vxp_object_table {
    struct vxp_object_slot *slots;
    size_t count, capacity;
    size_t first_free;       /* No slot below this one is free. */
    uint32_t oldest, newest; /* A slot plus 1, or 0 while there is no object. */
} vxp_object_table;

struct vxp_world {
    vxp_world_desc desc;
    const char *function; /* The public call in progress, for messages. */
    bool is_nested;       /* Set while that call makes other public ones, whose messages are to name it. */
    char message[2048];
    size_t cpu_bytes;
    vxp_object_table objects;
    vxp_material_desc materials[VXP_MATERIAL_COUNT];
    uint32_t material_revision;
    uint64_t tick;
    double spare_ticks; /* The part of a tick that steps have left over. */
    struct vxp_scene *scene;
    struct vxp_gpu *gpu; /* NULL in a world without GL. */
};

#endif
