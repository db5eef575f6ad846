/* Uses the core alone: fills a terrain, blasts it, and measures the crater. */
#include <voxphys/voxphys.h>

#include <stdio.h>

static bool dig(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){64, 32, 1};
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.radius = 100.0f;
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){32.0f, 32.0f, 0.0f};
    blast.radius = 10.0f;
    vxp_terrain terrain;
    vxp_hit hit;
    return vxp_terrain_create(world, &desc, &terrain) == VXP_OK &&
           vxp_terrain_edit(world, terrain, &fill, NULL, NULL) == VXP_OK &&
           vxp_terrain_explode(world, terrain, &blast, NULL, NULL) == VXP_OK &&
           vxp_terrain_cast_ray(world, terrain, (vxp_vec3){32.5f, 40.0f, 0.0f}, (vxp_vec3){0.0f, -32.0f, 0.0f}, &hit) ==
               VXP_OK &&
           hit.place.y == 21;
}

int main(void) {
    const vxp_world_desc desc = vxp_world_desc_default();
    vxp_world *world = NULL;
    const bool is_right = vxp_world_create(&desc, &world, NULL) == VXP_OK && dig(world);
    puts(is_right ? "The crater is 10 cells deep." : vxp_world_error(world));
    vxp_world_destroy(world);
    return is_right ? 0 : 1;
}
