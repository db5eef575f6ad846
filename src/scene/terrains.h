/* A terrain's place in the scene. Whatever makes or ends a terrain goes through these. */
#ifndef VXP_SCENE_TERRAINS_H
#define VXP_SCENE_TERRAINS_H

#include "scene/scene.h"
#include "terrain/terrain.h"

/* Gives a new terrain its instance, at the terrain's pose. It needs room from vxp_scene_reserve(), and cannot fail.
 * Its key must be unused, or 0 for the next unused one. */
void vxp_scene_add_terrain(vxp_world *world, vxp_terrain_state *terrain);

/* Gives a terrain that is no body the bounds and the pivot of its grid again. */
void vxp_scene_reset_shape(vxp_world *world, const vxp_terrain_state *terrain);

/* NULL if no terrain has the key. */
vxp_terrain_state *vxp_scene_find_key(const vxp_world *world, uint64_t key);

/* The terrain of an instance, if it is one and `mask` selects it. */
static inline const vxp_terrain_state *vxp_scene_terrain(const vxp_scene *scene, uint32_t index, uint64_t mask) {
    const vxp_instance_desc *desc = &scene->instances[index].desc;
    return desc->kind == VXP_INSTANCE_TERRAIN && (desc->layers & mask) != 0 ? desc->object : NULL;
}

static inline uint64_t vxp_terrain_order(const vxp_scene *scene, const vxp_terrain_state *terrain) {
    return scene->instances[terrain->instance].order;
}

/* Takes a terrain out of the scene and destroys it. */
void vxp_scene_destroy_terrain(vxp_world *world, vxp_terrain_state *terrain);

#endif
