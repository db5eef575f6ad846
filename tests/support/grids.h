/* Terrains from a rule for their cells, and the vector arithmetic that tests of them need. */
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "support/fixture.h"

/* Returns the material, or 0, of the cell whose centre is at `point` of the grid's space, in world units. */
typedef uint8_t grid_rule(vxp_vec3 point, const void *user);

/* With a z of 1 it is 2D. */
vxp_terrain_desc grid_desc(vxp_ivec3 size, float cell_size, vxp_vec3 position);
vxp_terrain grid_create(vxp_world *world, const vxp_terrain_desc *desc, grid_rule *rule, const void *user);
vxp_terrain grid_create_full(vxp_world *world, const vxp_terrain_desc *desc, uint8_t material);
vxp_terrain_info grid_info(vxp_world *world, vxp_terrain terrain);

vxp_vec3 vec_plus(vxp_vec3 a, vxp_vec3 b, float factor);
vxp_vec3 vec_times(vxp_vec3 a, float factor);
float vec_dot(vxp_vec3 a, vxp_vec3 b);
vxp_vec3 vec_cross(vxp_vec3 a, vxp_vec3 b);
float vec_length(vxp_vec3 a);
float vec_distance(vxp_vec3 a, vxp_vec3 b);
vxp_vec3 vec_random(uint64_t *seed, float range);
vxp_vec3 vec_turn(vxp_quat rotation, vxp_vec3 a);
vxp_vec3 vec_unturn(vxp_quat rotation, vxp_vec3 a);
vxp_quat quat_about(vxp_vec3 axis, float angle);
vxp_quat quat_random(uint64_t *seed);

/* The pose with that rotation which puts the grid's point `local` at `point`. */
vxp_pose pose_through(vxp_vec3 point, vxp_quat rotation, vxp_vec3 local);

#endif
