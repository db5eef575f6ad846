/* Damage that the world does by itself: structures crack under load, and bodies break where they hit.
 *
 * It affects the terrains whose loose policy is not VXP_LOOSE_STAY, and the materials that have a strength. It runs on
 * the CPU, in vxp_world_step(), and gives the same results on every machine. Strengths are in pascals, so it takes
 * world units to be metres and densities to be in kilograms a cubic metre. */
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
    uint32_t removed_cells;  /* Carved out, or crumbled. */
    uint32_t piece_cells;    /* Came loose as pieces. */
    const vxp_piece *pieces; /* As in a vxp_edit_report. */
    size_t piece_count;
    uint64_t tick;     /* vxp_world_info.tick straight after it. */
    const void *bytes; /* The edit, for vxp_world_replay(). */
    size_t size;
} vxp_damage;

/* The damage of the last step, in order. The array, its pieces and its bytes are valid until the next step. */
VXP_API vxp_result vxp_world_get_damage(vxp_world *world, const vxp_damage **damage, size_t *count);

/* With damage off, the world still works out stress, but it breaks nothing. A client turns it off and replays the
 * server's damage. It is on at first, and snapshots leave it as it is. */
VXP_API vxp_result vxp_world_enable_damage(vxp_world *world, bool is_enabled);

/* Says how the cells that damage removes from the terrain fly off, and into which pool. Its pieces inherit this. With
 * NULL, which is the default, those cells vanish. */
VXP_API vxp_result vxp_terrain_set_debris(vxp_world *world, vxp_terrain terrain, const vxp_launch_desc *debris);

/* Accepts the terrain as it is now, however it was built. From then on each place holds its material's strength, or 1.5
 * times the load that it has now if that is more. The materials must have their strengths already. It analyses the
 * whole terrain before it returns, so call it while a level loads. */
VXP_API vxp_result vxp_terrain_accept_as_built(vxp_world *world, vxp_terrain terrain);

/* How near the terrain is to breaking within `radius` of a point: the largest share of its strength that any place
 * there carries. It is 0 with no load, and the terrain cracks above 1. Places are 8 cells wide. After a change the
 * value is the old one until the analysis has ended, some ticks later. */
VXP_API vxp_result vxp_terrain_get_stress(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float radius,
                                          float *stress);

/* Whether any structure has changed since it was last analysed. While none has, stress takes no time. */
VXP_API vxp_result vxp_world_has_stress_work(vxp_world *world, bool *has_work);

#endif
