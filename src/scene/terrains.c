/* The public calls that place, find and end a terrain. */
#include "scene/terrains.h"

#include "base/check.h"

#include <stdio.h>

/* As many as a world can have objects. */
#define MAX_MOVES (1u << 20)

void vxp_scene_add_terrain(vxp_world *world, vxp_terrain_state *terrain) {
    vxp_instance_desc desc =
        vxp_grid_instance_desc(terrain->desc.size, terrain->desc.cell_size, terrain->is_2d, terrain->desc.layers);
    desc.kind = VXP_INSTANCE_TERRAIN;
    desc.object = terrain;
    desc.id = terrain->id;
    desc.is_unbounded = terrain->desc.border == VXP_BORDER_SOLID;
    terrain->instance = vxp_scene_add(world->scene, &desc, terrain->desc.pose);
    while (terrain->desc.key == 0 || vxp_scene_find_key(world, terrain->desc.key) != NULL) {
        terrain->desc.key = ++world->scene->last_key;
    }
    vxp_map_set(world, &world->scene->keys, terrain->desc.key, terrain->instance + 1);
}

void vxp_scene_reset_shape(vxp_world *world, const vxp_terrain_state *terrain) {
    const vxp_instance_desc grid =
        vxp_grid_instance_desc(terrain->desc.size, terrain->desc.cell_size, terrain->is_2d, 0);
    vxp_scene_set_shape(world->scene, terrain->instance, grid.local_bounds, grid.pivot);
}

vxp_terrain_state *vxp_scene_find_key(const vxp_world *world, uint64_t key) {
    const size_t link = vxp_map_get(&world->scene->keys, key);
    return link != 0 ? world->scene->instances[link - 1].desc.object : NULL;
}

void vxp_scene_destroy_terrain(vxp_world *world, vxp_terrain_state *terrain) {
    vxp_map_remove(&world->scene->keys, terrain->desc.key);
    vxp_scene_remove(world->scene, terrain->instance);
    vxp_object_destroy(world, &vxp_terrain_kind, terrain->id);
}

vxp_result vxp_terrain_destroy(vxp_world *world, vxp_terrain terrain) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_scene_destroy_terrain(world, state);
    return VXP_OK;
}

vxp_result vxp_terrain_set_pose(vxp_world *world, vxp_terrain terrain, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    vxp_scene_move(world->scene, state->instance, vxp_pose_normalize(pose));
    return VXP_OK;
}

vxp_result vxp_terrains_move(vxp_world *world, const vxp_terrain *terrains, const vxp_pose *poses, size_t count) {
    VXP_ENTER(world);
    VXP_REQUIRE(world, count == 0 || (terrains != NULL && poses != NULL), "terrains and poses must not be NULL");
    VXP_REQUIRE(world, count <= MAX_MOVES, "count is %zu; it must be at most %u", count, MAX_MOVES);
    for (size_t i = 0; i < count; i++) {
        if (vxp_terrain_find(world, NULL, terrains[i]) == NULL || vxp_check_pose(NULL, "", poses[i]) != VXP_OK) {
            char name[32];
            snprintf(name, sizeof name, "poses[%zu]", i);
            VXP_TRY(vxp_check_pose(world, name, poses[i]));
            snprintf(name, sizeof name, "terrains[%zu]", i);
            vxp_object_get(world, &vxp_terrain_kind, terrains[i].id, name);
            return VXP_ERROR_HANDLE;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t instance = vxp_terrain_find(world, NULL, terrains[i])->instance;
        vxp_scene_move(world->scene, instance, vxp_pose_normalize(poses[i]));
    }
    return VXP_OK;
}

vxp_result vxp_terrain_teleport(vxp_world *world, vxp_terrain terrain, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    vxp_scene_teleport(world->scene, state->instance, vxp_pose_normalize(pose));
    return VXP_OK;
}

vxp_result vxp_terrain_set_layers(vxp_world *world, vxp_terrain terrain, uint64_t layers) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    state->desc.layers = layers;
    vxp_scene_set_layers(world->scene, state->instance, layers);
    return VXP_OK;
}

vxp_result vxp_terrain_set_user_data(vxp_world *world, vxp_terrain terrain, void *user_data) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    state->desc.user_data = user_data;
    return VXP_OK;
}

static vxp_result find_terrain(vxp_world *speaker, const vxp_world *world, uint64_t key, vxp_terrain *terrain) {
    VXP_REQUIRE_POINTER(speaker, terrain);
    const vxp_terrain_state *state = vxp_scene_find_key(world, key);
    terrain->id = state != NULL ? state->id : 0;
    return VXP_OK;
}

vxp_result vxp_world_find_terrain(vxp_world *world, uint64_t key, vxp_terrain *terrain) {
    VXP_RUN_QUERY(world, find_terrain, key, terrain);
}
