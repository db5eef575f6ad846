/* A structure and an analysis as bytes. A reader checks all that could lead outside the terrain or the arrays. */
#ifndef VXP_WORLD_STRESS_BYTES_H
#define VXP_WORLD_STRESS_BYTES_H

#include "structure/stress/stress.h"
#include "world/saves/transfer.h"

/* A block or an area in a grid of that size. */
void vxp_transfer_place(const vxp_transfer *io, vxp_ivec3 *place, vxp_ivec3 grid);

vxp_result vxp_transfer_structure(vxp_world *world, const vxp_transfer *io, const vxp_terrain_state *terrain,
                                  vxp_structure *structure);

/* The springs are left out. vxp_analysis_resume() makes them again. */
vxp_result vxp_transfer_analysis(vxp_world *world, const vxp_transfer *io, const vxp_terrain_state *terrain,
                                 vxp_analysis *analysis);

#endif
