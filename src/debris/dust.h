/* The dust that edits and landings raise, in each pool that asks for it. */
#ifndef VXP_DEBRIS_DUST_H
#define VXP_DEBRIS_DUST_H

#include "debris/pool.h"
#include "terrain/edit/plan.h"

/* dust.c. Checks all but `style_desc`. */
vxp_result vxp_dust_check(vxp_world *world, const vxp_dust_desc *desc);

/* Whether a terrain raises dust in this pool. */
bool vxp_dust_comes_from(const vxp_pool_state *pool, const vxp_terrain_state *terrain);

/* The number of particles for a volume, or for an area in 2D. `seed` decides how it is rounded. */
uint32_t vxp_dust_count(const vxp_pool_state *pool, double volume, bool is_2d, uint64_t seed);

vxp_cell vxp_dust_color(const vxp_pool_state *pool, vxp_cell broken);
vxp_launch_desc vxp_dust_launch(const vxp_pool_state *pool);
void vxp_dust_set_sizes(const vxp_pool_state *pool, Batch *batch);

/* landing.c: the dust of the impacts of the bodies' last tick. */
void vxp_dust_raise_landings(vxp_world *world, vxp_pool_state *pool);

#endif
