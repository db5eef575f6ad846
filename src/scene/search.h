/* Queries against many terrains, with arguments that have been checked. */
#ifndef VXP_SCENE_SEARCH_H
#define VXP_SCENE_SEARCH_H

#include "scene/terrains.h"

#include <voxphys/query.h>

/* A capsule with a radius of 0 is the ray from `capsule.a`. */
vxp_hit vxp_scene_cast(const vxp_scene *scene, vxp_capsule capsule, vxp_vec3 translation, uint64_t mask);
vxp_hit vxp_scene_find_nearest(const vxp_scene *scene, vxp_vec3 point, float max_distance, uint64_t mask);
size_t vxp_scene_overlap(const vxp_world *world, vxp_capsule capsule, uint64_t mask, vxp_terrain *terrains,
                         size_t capacity);

#endif
