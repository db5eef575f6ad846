/* Rough ground, pours, and waiting for rest. */
#ifndef TESTS_DEBRIS_POURING_H
#define TESTS_DEBRIS_POURING_H

#include "support/debris.h"

/* The default pool, 2D or 3D as the test is. */
vxp_pool_desc default_pool_desc(uint32_t capacity, bool contacts, float size);

/* A plane collider at y = 0. */
vxp_collider level_floor(vxp_world *world);

/* Fills the lowest 24 layers of a terrain with waves of a random height and length, and random steps on top. */
void fill_rough_ground(vxp_world *world, vxp_terrain terrain, vxp_ivec3 size, uint64_t *seed);

/* Cubes of 0.1 units come down from a square of that width, over that many ticks. */
void pour(vxp_world *world, vxp_pool pool, vxp_vec3 from, float width, int count, int ticks);

/* Fails if they are more than `limit`. */
int ticks_until_asleep(vxp_world *world, vxp_pool pool, int limit);

vxp_quat turn_about(vxp_vec3 axis, double angle);
vxp_vec3 in_space_of(vxp_pose pose, vxp_vec3 point);
vxp_vec3 placed_by(vxp_pose pose, vxp_vec3 local);
float distance_between(vxp_vec3 a, vxp_vec3 b);

#endif
