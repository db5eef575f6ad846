/* Damage that the world does by itself: cracks from stress, and fractures from impacts. Each is an ordinary edit. */
#ifndef VXP_WORLD_DAMAGE_H
#define VXP_WORLD_DAMAGE_H

#include "world/edit_batch.h"

#include <voxphys/damage.h>

/* Gives the world its stress and its log of damage, and frees them before the world's objects. */
vxp_result vxp_damage_create(vxp_world *world);
void vxp_damage_destroy(vxp_world *world);

/* Forgets the damage of the step before. */
void vxp_damage_begin_step(vxp_world *world);

/* Ends a tick. What finds no memory is left for a later tick. */
void vxp_damage_tick(vxp_world *world);

/* For the files of this folder. Runs a batch of one job with the terrain's own debris, and logs it if it changed
 * anything. `damage` has the cause, the point and the cell. */
vxp_result vxp_inflict(vxp_edit_batch *batch, vxp_damage damage);

/* The solid cell that a contact presses on. `point` is in cells, and `inwards` is a unit vector in the terrain's space.
 * If no solid cell is near, the result lies outside the grid. */
vxp_ivec3 vxp_cell_behind(const vxp_terrain_state *terrain, vxp_vec3 point, vxp_vec3 inwards);

/* breakage.c and loads.c */
vxp_result vxp_break_at_contacts(vxp_world *world);
vxp_result vxp_take_body_loads(vxp_world *world);

#endif
