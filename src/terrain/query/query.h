/* The queries of one terrain, in world space, with arguments that have been checked. Each that finds nothing returns
 * false and leaves `hit` alone. */
#ifndef VXP_TERRAIN_QUERY_H
#define VXP_TERRAIN_QUERY_H

#include "terrain/terrain.h"

#include <voxphys/query.h>

vxp_cell vxp_query_cell(const vxp_terrain_state *terrain, vxp_vec3 point);

/* A solid border counts. */
bool vxp_query_inside(const vxp_terrain_state *terrain, vxp_vec3 point);

bool vxp_query_nearest(const vxp_terrain_state *terrain, vxp_vec3 point, float max_distance, vxp_hit *hit);

/* A capsule with a radius of 0 is the ray from `capsule.a`. It need not look past the fraction `limit`. */
bool vxp_query_cast(const vxp_terrain_state *terrain, vxp_capsule capsule, vxp_vec3 translation, float limit,
                    vxp_hit *hit);
bool vxp_query_overlap(const vxp_terrain_state *terrain, vxp_capsule capsule);

#endif
