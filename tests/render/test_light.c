/* Light, shadows, styles, and 2D. */
#include "render/picture.h"

/* A floor at y = 0 from -4 to 4, under a sun that stands 45 degrees high towards +x. */
static vxp_terrain sunny_floor(picture *image) {
    const vxp_terrain terrain = test_terrain(image->world, (vxp_ivec3){64, 32, 64}, 0.125f);
    assert_ok(image->world, vxp_terrain_set_pose(image->world, terrain, vxp_pose_at((vxp_vec3){-4.0f, -0.5f, -4.0f})));
    test_fill(image->world, terrain, (vxp_region){{0, 0, 0}, {64, 4, 64}}, 1);
    image->desc.to_sun = (vxp_vec3){1.0f, 1.0f, 0.0f};
    image->desc.sun_color[0] = 1.0f;
    image->desc.sky_color[0] = image->desc.ground_color[0] = 0.2f;
    return terrain;
}

#define IN_SUN picture_lit_red(0.2 + sqrt(0.5))
#define IN_SHADE picture_lit_red(0.2)

static void terrain_and_debris_shadow_each_other(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_terrain terrain = sunny_floor(image);
    const vxp_pool_desc pool = test_pool_desc(2);
    const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[0] = emit.cells[1] = (vxp_cell){200, 0, 0, 1};
    emit.size = (vxp_range){0.5f, 0.5f};
    for (int i = 0; i < 2; i++) {
        emit.pose.position = i == 0 ? (vxp_vec3){0.0f, 2.0f, 2.0f} : (vxp_vec3){0.0f, 0.25f, -2.0f};
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
    const vxp_vec3 top_of_low_cube = {0.0f, 0.5f, -2.0f};
    const vxp_vec3 under_roof = {-0.8f, 0.0f, -2.0f};
    for (int frame = 0; frame < 3; frame++) {
        /* A roof comes and goes, so the kept shadows are patched twice. */
        if (frame > 0) {
            test_fill(world, terrain, (vxp_region){{36, 20, 8}, {20, 2, 16}}, frame == 1 ? 1 : 0);
        }
        picture_draw(image, NULL, 0);
        assert_near(picture_at(image, (vxp_vec3){-2.0f, 0.0f, 2.0f})[0], IN_SHADE, 1.5);
        assert_near(picture_at(image, (vxp_vec3){2.0f, 0.0f, 2.0f})[0], IN_SUN, 1.5);
        assert_near(picture_at(image, top_of_low_cube)[0], frame == 1 ? IN_SHADE : IN_SUN, 1.5);
        assert_near(picture_at(image, (vxp_vec3){under_roof.x - 0.3f, 0.0f, under_roof.z})[0],
                    frame == 1 ? IN_SHADE : IN_SUN, 1.5);
    }
    free(image);
}

static void the_hosts_meshes_cast_shadows_through_a_view(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    sunny_floor(image);
    test_view from_sun;
    test_view_create(&from_sun, (test_convention){.is_orthographic = true}, (vec3){10.0f, 10.0f, 0.0f},
                     (vec3){0.0f, 0.0f, 0.0f});
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = test_camera(&from_sun);
    capture.source = VXP_DEPTH_TEXTURE;
    glGenTextures(1, &capture.gl_depth);
    test_view_write_depth(&from_sun, &(test_box){{1.0f, 2.0f, 0.0f}, {0.5f, 0.1f, 0.5f}, 0.0f}, 1, capture.gl_depth);
    const vxp_depth_view_desc view = vxp_depth_view_desc_default();
    assert_ok(world, vxp_depth_view_create(world, &view, &image->desc.shadow_casters));
    assert_ok(world, vxp_depth_view_capture(world, image->desc.shadow_casters, &capture));
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){-1.0f, 0.0f, 0.0f})[0], IN_SHADE, 1.5);
    assert_near(picture_at(image, (vxp_vec3){1.0f, 0.0f, 0.0f})[0], IN_SUN, 1.5);
    image->desc.to_sun.z = 1.0f;
    assert_refused(world, vxp_renderer_draw(world, image->renderer, &image->desc), VXP_ERROR_ARGUMENT,
                   "shadow_casters");
    free(image);
}

static void corners_are_darker_than_open_ground(void **state) {
    picture *image = picture_create(*state);
    test_fill(*state, sunny_floor(image), (vxp_region){{0, 4, 24}, {64, 16, 8}}, 1);
    image->desc.ambient_occlusion = 1.0f;
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){0.0f, 0.0f, 3.0f})[0], IN_SUN, 1.5);
    assert_between(picture_at(image, (vxp_vec3){0.0f, 0.0f, 0.06f})[0], IN_SHADE, IN_SUN - 15.0);
    free(image);
}

static void a_style_changes_colour_size_and_glow_over_life(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    vxp_pool_desc pool = test_pool_desc(1);
    pool.gravity_scale = 0.0f;
    vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    launch.life = (vxp_range){1.0f, 1.0f};
    launch.style = 3;
    vxp_style_desc style = vxp_style_desc_default();
    style.key_count = 2;
    style.keys[1] = (vxp_style_key){1.0f, {0.0f, 1.0f, 1.0f}, 0.0f, 1.0f};
    assert_ok(world, vxp_pool_set_style(world, launch.pool, 3, &style));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[0] = emit.cells[1] = (vxp_cell){200, 200, 0, 1};
    emit.size = (vxp_range){2.0f, 2.0f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){0.8f, 0.0f, 0.0f})[0], 200.0, 1.0);
    test_tick(world, 31);
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){0.8f, 0.0f, 0.0f})[0], 0.0, 0.0);
    assert_near(picture_at(image, (vxp_vec3){0})[0], picture_lit_red(0.5 * 1.5), 1.5);
    assert_near(picture_at(image, (vxp_vec3){0})[1], picture_lit_red(1.5), 1.5);
    free(image);
}

static void a_turned_2d_terrain_shows_its_cells_and_its_field(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    test_view_create(&image->view, (test_convention){.is_orthographic = true}, (vec3){0.0f, 0.0f, 9.0f},
                     (vec3){0.0f, 0.0f, 0.0f});
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){60, 40, 1}, 0.1f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {60, 15, 1}}, 1);
    /* A quarter turn: the solid lies from x = 0.5 to 2, and its surface faces -x. */
    assert_ok(world, vxp_terrain_set_pose(world, terrain, (vxp_pose){{2.0f, -3.0f, 0.0f}, {0.0f, 0.0f, 1.0f, 1.0f}}));
    const vxp_vec3 inside = {1.2f, 0.0f, 0.0f};
    const vxp_vec3 outside = {-0.6f, 0.0f, 0.0f};
    picture_draw(image, NULL, 0);
    assert_memory_equal(picture_at(image, inside), ((uint8_t[]){200, 100, 50}), 3);
    assert_int_equal(picture_at(image, outside)[0], 0);
    assert_int_equal(picture_at(image, (vxp_vec3){2.2f, 0.0f, 0.0f})[0], 0);

    image->desc.field_view = VXP_VIEW_DISTANCE;
    picture_draw(image, NULL, 0);
    assert_true(picture_at(image, inside)[2] > picture_at(image, inside)[0] &&
                picture_at(image, outside)[0] > picture_at(image, outside)[2]);
    image->desc.field_view = VXP_VIEW_NORMALS;
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, outside)[0], 127.5, 1.0);
    assert_near(picture_at(image, outside)[1], 255.0, 1.0);
    image->desc.field_view = VXP_VIEW_VORONOI;
    picture_draw(image, NULL, 0);
    assert_memory_equal(picture_at(image, outside), picture_at(image, (vxp_vec3){-1.5f, 0.0f, 0.0f}), 3);
    assert_memory_not_equal(picture_at(image, outside), picture_at(image, (vxp_vec3){-0.6f, 1.0f, 0.0f}), 3);
    free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(terrain_and_debris_shadow_each_other),
        gpu_test(the_hosts_meshes_cast_shadows_through_a_view),
        gpu_test(corners_are_darker_than_open_ground),
        gpu_test(a_style_changes_colour_size_and_glow_over_life),
        gpu_test(a_turned_2d_terrain_shows_its_cells_and_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
