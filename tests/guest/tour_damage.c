/* The part of the tour's frame that uses stress. It runs no tick with it, since a step that lacks memory for stress
 * does not fail; tests/damage covers that. */
#include "guest/spoil.h"

enum { MATERIAL = 200 };

void tour_play_damage(tour *t, int which) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){2, 20, which == 0 ? 2 : 1};
    desc.loose = VXP_LOOSE_FALL;
    desc.layers = 0;
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.radius = 40.0f;
    fill.cell.material = MATERIAL;
    vxp_material_desc brick = vxp_material_desc_preset(VXP_MATERIAL_BRICK);
    const vxp_material_desc plain = vxp_material_desc_default();
    vxp_launch_desc debris = vxp_launch_desc_default();
    debris.pool = t->the.pools[which];
    vxp_terrain post = {0};
    CALL(vxp_material_set(WORLD, MATERIAL,
                          DESC(brick, IS(POSITIVE, brick.tensile_strength), IS(POSITIVE, brick.compressive_strength),
                               IS(POSITIVE, brick.shear_strength), IS(POSITIVE, brick.fragment_size))));
    CALL(vxp_terrain_create(t->world, &desc, &post));
    CALL(vxp_terrain_edit(t->world, post, &fill, NULL, NULL));
    CALL(vxp_terrain_set_debris(WORLD, HANDLE(post), marked_launch(t, &debris)));
    CALL(vxp_terrain_accept_as_built(WORLD, HANDLE(post)));
    vxp_vec3 point = {1.0f, 2.0f, 0.5f};
    float radius = 3.0f, stress = 0.0f;
    bool has_work = false;
    const vxp_damage *damage = NULL;
    size_t count = 0;
    CALL(vxp_terrain_get_stress(WORLD, HANDLE(post), FINITE(point), POSITIVE(radius), POINTER(&stress)));
    CALL(vxp_world_has_stress_work(WORLD, POINTER(&has_work)));
    CALL(vxp_world_get_damage(WORLD, POINTER(&damage), POINTER(&count)));
    CALL(vxp_world_enable_damage(WORLD, true));
    ABSORB(stress), ABSORB(count);
    CALL(vxp_terrain_destroy(t->world, post));
    CALL(vxp_material_set(t->world, MATERIAL, &plain));
}
