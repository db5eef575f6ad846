/* The light on one sprite, against closed forms. */
#include "render/sprite_stage.h"

static void set_light(stage *on, float ambient, float sun) {
    for (int channel = 0; channel < 3; channel++) {
        on->image->desc.sky_color[channel] = on->image->desc.ground_color[channel] = ambient;
        on->image->desc.sun_color[channel] = sun;
    }
}

static void the_sun_lights_one_side_unless_terrain_shades_it_and_fog_covers_it(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    set_light(&on, 0.1f, 0.8f);
    on.image->desc.to_sun = (vxp_vec3){1.0f, 0.0f, 0.0f};
    on.image->desc.shadow_radius = 8.0f;
    add_sprite(&on);
    const double sunny = red_after_drawing(&on, 0.5f, 0.0f) / spot(0.5), shady = seen(&on, -0.5f, 0.0f, 0) / spot(0.5);
    assert_between(sunny, 0.75, 0.9);
    assert_between(shady, 0.1, sunny - 0.25);
    const vxp_terrain wall = test_terrain(on.world, (vxp_ivec3){1, 8, 8}, 0.5f);
    test_fill(on.world, wall, (vxp_region){.size = {1, 8, 8}}, 1);
    assert_ok(on.world, vxp_terrain_set_pose(on.world, wall, vxp_pose_at((vxp_vec3){4.0f, -2.0f, -2.0f})));
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.1, 0.005);
    on.image->desc.fog_density = 0.1f;
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.6 + (0.1 - 0.6) * exp(-0.9), 0.005);
    on.style.look = VXP_LOOK_ADDITIVE;
    assert_ok(on.world, vxp_pool_set_style(on.world, on.launch.pool, 0, &on.style));
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), exp(-0.9), 0.005);
    free(on.image);
}

/* Smooth spots of radius 0.5 and opacity 0.9 lie one to a cell, three cells thick, beyond the top of the picture. */
static void a_cloud_shades_a_sprite_by_its_optical_depth(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    set_light(&on, 0.0f, 1.0f);
    on.image->desc.to_sun = (vxp_vec3){0.0f, 1.0f, 0.0f};
    on.image->desc.sprite_shade_cell = 1.0f;
    on.emit.pose.position.y = MIDDLE + 4.0f;
    on.emit.size = (vxp_range){0.5f, 0.5f};
    add_sprite(&on);
    const double alone = red_after_drawing(&on, 0.0f, 4.0f);
    on.launch.style = 1;
    on.style.sprite.opacity[0] = 0.9f;
    on.emit.size = (vxp_range){1.0f, 1.0f};
    for (int i = 0; i < 48; i++) {
        const vxp_ivec3 cell = {i % 4 - 2, 7 + i / 4 % 3, i / 12 - 2};
        on.emit.pose.position = (vxp_vec3){(float)cell.x, (float)cell.y, (float)cell.z};
        add_sprite(&on);
    }
    const double optical_depth = 3.0 * 0.9 * GLM_PI * 0.25 / 3.0;
    assert_near(red_after_drawing(&on, 0.0f, 4.0f) / alone,
                0.75 * exp(-optical_depth) + 0.25 * exp(-0.12 * optical_depth), 0.03);
    free(on.image);
}

/* In 2D the sprite lies in the middle of a terrain, and is drawn over it. */
static void a_lamp_lights_a_sprite_by_its_distance(void **state) {
    stage on = make_stage(*state, test_is_flat() ? VXP_LIGHTING_2D : VXP_LIGHTING_3D);
    set_light(&on, 0.0f, 0.0f);
    vxp_light lamp = vxp_light_default();
    lamp.casts_shadows = false;
    lamp.range = test_is_flat() ? 8.0f : 100.0f;
    lamp.color[0] = test_is_flat() ? 1.0f : 6.0f;
    on.image->desc.lights = &lamp;
    on.image->desc.light_count = 1;
    if (test_is_flat()) {
        const vxp_terrain black = test_terrain(on.world, (vxp_ivec3){1, 1, 1}, 4.0f);
        assert_ok(on.world,
                  vxp_terrain_write(on.world, black, (vxp_region){.size = {1, 1, 1}}, &(vxp_cell){0, 0, 0, 1}));
        assert_ok(on.world, vxp_terrain_set_pose(on.world, black, vxp_pose_at((vxp_vec3){-2.0f, -2.0f, -2.0f})));
    }
    add_sprite(&on);
    for (int distance = 2; distance <= 4; distance += 2) {
        lamp.position = (vxp_vec3){MIDDLE + (float)distance, MIDDLE, 0.0f};
        const double expected = test_is_flat() ? spot(distance / 8.0) : 0.5 * 6.0 / (distance * distance);
        assert_near(red_after_drawing(&on, 0.0f, 0.0f), expected, 0.01);
    }
    free(on.image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(the_sun_lights_one_side_unless_terrain_shades_it_and_fog_covers_it),
        gpu_test(a_cloud_shades_a_sprite_by_its_optical_depth),
        tests_2d_and_3d(a_lamp_lights_a_sprite_by_its_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
