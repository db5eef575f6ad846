/* Damage that the world does by itself: structures crack under load, and bodies break where they hit.
 *
 * It affects the terrains whose loose policy is not VXP_LOOSE_STAY, and the materials that have a strength. It runs on
 * the CPU, in vxp_world_step(), and gives the same results on every machine. Strengths are in pascals, so world units
 * must be metres, and densities must be in kilograms per cubic metre. */
#ifndef VOXPHYS_DAMAGE_H
#define VOXPHYS_DAMAGE_H

#include "edit.h"

typedef enum vxp_damage_cause { VXP_DAMAGE_STRESS = 0, VXP_DAMAGE_IMPACT = 1 } vxp_damage_cause;

/* One edit that the world has made. */
typedef struct vxp_damage {
    vxp_damage_cause cause;
    vxp_terrain terrain;     /* It may have been destroyed since. */
    vxp_vec3 point;          /* In world space. */
    vxp_cell cell;           /* One of the cells that broke, for sounds and dust. */
    uint32_t removed_cells;  /* Cells that were carved out or that crumbled. */
    uint32_t piece_cells;    /* Cells that came loose as pieces. */
    const vxp_piece *pieces; /* As in a vxp_edit_report. */
    size_t piece_count;
    uint64_t tick;     /* vxp_world_info.tick directly after the edit. */
    const void *bytes; /* The edit, for vxp_world_replay(). */
    size_t size;
} vxp_damage;

/* Returns the damage of the last step, in order. The array, its pieces and its bytes are valid until the next step. */
VXP_API vxp_result vxp_world_get_damage(vxp_world *world, const vxp_damage **damage, size_t *count);

/* With damage off, the world still computes stress, but it breaks nothing. A client turns damage off and replays the
 * server's damage. Damage is on by default, and loading a snapshot does not change this setting. */
VXP_API vxp_result vxp_world_enable_damage(vxp_world *world, bool is_enabled);

/* Sets how the cells that damage removes from the terrain are thrown, and into which pool. The terrain's pieces inherit
 * this setting. With NULL, which is the default, those cells make no debris. */
VXP_API vxp_result vxp_terrain_set_debris(vxp_world *world, vxp_terrain terrain, const vxp_launch_desc *debris);

/* Makes the terrain stand as it is now, even if it is overloaded. From then on, each block withstands its material's
 * strength or 1.5 times its current load, whichever is greater. Set the strengths of the materials first. The function
 * analyses the whole terrain before it returns, so call it while a level loads. */
VXP_API vxp_result vxp_terrain_accept_as_built(vxp_world *world, vxp_terrain terrain);

/* Returns the largest ratio of load to strength within `radius` of a point. It is 0 with no load, and the terrain
 * cracks above 1. It is computed for blocks of 8 cells per side. After a change, you get the old value until the
 * analysis has finished, some ticks later. */
VXP_API vxp_result vxp_terrain_get_stress(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float radius,
                                          float *stress);

/* Returns whether any structure has changed since its last analysis. If none has, stress takes no time. */
VXP_API vxp_result vxp_world_has_stress_work(vxp_world *world, bool *has_work);

#endif
