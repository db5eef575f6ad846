/* What is known of the stress in one terrain, between analyses. */
#ifndef VXP_STRESS_STRUCTURE_H
#define VXP_STRESS_STRUCTURE_H

#include "base/map.h"
#include "structure/stress/block.h"

#include <string.h>

/* A ratio of load to strength in 16 bits: the upper half of a float, rounded up. */
typedef uint16_t vxp_ratio;

static inline vxp_ratio vxp_ratio_of(float value) {
    uint32_t bits;
    value = value < 1.0e30f ? value : 1.0e30f;
    memcpy(&bits, &value, sizeof bits);
    return (vxp_ratio)((bits + 0xFFFFu) >> 16);
}

static inline float vxp_ratio_value(vxp_ratio ratio) {
    const uint32_t bits = (uint32_t)ratio << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Of the worst bond of a block. */
typedef struct vxp_block_stress {
    vxp_ratio now;      /* It breaks above 1. */
    vxp_ratio as_built; /* Before any allowance, when the terrain was accepted. */
} vxp_block_stress;

/* Stale areas wait in one of two queues: for changes, and for whole terrains that are new. The first goes first, so
 * that a blast is not kept waiting by a map that has just been loaded. */
typedef enum vxp_queue_kind { VXP_QUEUE_CHANGES, VXP_QUEUE_BACKLOG, VXP_QUEUE_COUNT } vxp_queue_kind;

/* 8x8x8 blocks. */
typedef struct vxp_stress_area {
    vxp_ivec3 at;
    vxp_bits stale;           /* Blocks whose structure must be analysed again. */
    vxp_block_stress *blocks; /* NULL until one of them has any stress. */
    bool is_queued[VXP_QUEUE_COUNT];
} vxp_stress_area;

/* What bodies exert on one block, in the terrain's space: in newtons, and newton-cells about the block's origin. */
typedef struct vxp_block_load {
    vxp_ivec3 block;
    vxp_vec3 force, torque;
} vxp_block_load;

/* In blocks. It follows from the cells, and is found when it is first needed. */
typedef struct vxp_ground_column {
    uint16_t height, plain, slope; /* The levels that ground.c describes, each plus 1; or 0 while it is unknown. */
} vxp_ground_column;

typedef struct vxp_structure {
    uint64_t terrain_id;
    vxp_vec3 gravity; /* In the terrain's space. */
    vxp_stress_area *areas;
    size_t area_count, area_capacity;
    vxp_map area_numbers;  /* From an area's key to its index plus 1. */
    vxp_block_load *loads; /* In the order of their blocks' keys. */
    size_t load_count;
    bool is_pressed;            /* By an awake body, while loads are being taken. */
    vxp_ground_column *columns; /* NULL if the ground layer is no anchor. */
} vxp_structure;

/* NULL when out of memory. */
vxp_structure *vxp_structure_create(vxp_world *world, const vxp_terrain_state *terrain);
void vxp_structure_destroy(vxp_world *world, vxp_structure *structure);

/* NULL if there is none; and the same made if need be, or NULL when out of memory. Making one moves the others. */
vxp_stress_area *vxp_structure_find_area(const vxp_structure *structure, vxp_ivec3 area);
vxp_stress_area *vxp_structure_open_area(vxp_world *world, vxp_structure *structure, vxp_ivec3 area);

vxp_block_stress vxp_structure_stress(const vxp_structure *structure, vxp_ivec3 block);
vxp_block_stress *vxp_structure_open_stress(vxp_world *world, vxp_structure *structure, vxp_ivec3 block);

/* Gravity in a terrain's space. */
vxp_vec3 vxp_local_gravity(const vxp_world *world, const vxp_terrain_state *terrain);

/* ground.c. Whether a block is part of the landscape, which carries any load, if its cells reach its floor. */
bool vxp_is_ground(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_ivec3 block);

/* After cells in those blocks have changed. */
void vxp_forget_ground(vxp_structure *structure, const vxp_terrain_state *terrain, vxp_region blocks);

#endif
