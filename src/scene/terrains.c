/* The public calls that place a terrain. */
#include "scene/terrains.h"

#include "base/check.h"

void vxp_scene_add_terrain(vxp_world *world, vxp_terrain_state *terrain) {
    vxp_instance_desc desc =
        vxp_grid_instance_desc(terrain->desc.size, terrain->desc.cell_size, terrain->is_2d, terrain->desc.layers);
    desc.kind = VXP_INSTANCE_TERRAIN;
    desc.object = terrain;
    desc.id = terrain->id;
    desc.is_unbounded = terrain->desc.border == VXP_BORDER_SOLID;
    terrain->instance = vxp_scene_add(world->scene, &desc, terrain->desc.pose);
}

void vxp_scene_destroy_terrain(vxp_world *world, vxp_terrain_state *terrain) {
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
