/* What VXP_LIGHTING_3D adds by day: sharp shadows from the sun, and occlusion between terrains. */
#include "render/picture.h"

#define AMBIENT 0.2f

static picture *day(vxp_world *world, vxp_lighting lighting) {
    picture *image = picture_create_shaded(world, lighting);
    image->desc.to_sun = (vxp_vec3){0.64f, 0.6f, -0.48f};
    image->desc.sun_color[0] = 1.0f;
    image->desc.sky_color[0] = image->desc.ground_color[0] = AMBIENT;
    return image;
}

static vxp_terrain add_block(vxp_world *world, vxp_vec3 corner, vxp_ivec3 size, float cell_size) {
    const vxp_terrain terrain = test_terrain(world, size, cell_size);
    assert_ok(world, vxp_terrain_set_pose(world, terrain, vxp_pose_at(corner)));
    test_fill(world, terrain, (vxp_region){.size = size}, 1);
    return terrain;
}

/* Of the pixels in the CPU's shadows, the share by which the picture differs from the CPU's. */
static double share_unlike_rays(picture *image) {
    const vxp_vec3 sun = image->desc.to_sun;
    int shadowed = 0, wrong = 0;
    picture_draw(image, NULL, 0);
    for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel++) {
        const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
        const vxp_hit hit = picture_cast(image, x, y);
        const double facing = fmax(hit.normal.x * sun.x + hit.normal.y * sun.y + hit.normal.z * sun.z, 0.0);
        const bool is_blocked =
            facing > 0.0 && picture_is_blocked(image, &hit, (vxp_vec3){sun.x * 200.0f, sun.y * 200.0f, sun.z * 200.0f});
        const double expected = picture_lit_red(AMBIENT + (is_blocked ? 0.0 : facing));
        shadowed += is_blocked;
        wrong += hit.found && fabs(image->colors[y][x][0] - expected) > 2.0;
    }
    print_message("%d pixels in shadow, %d wrong\n", shadowed, wrong);
    assert_true(shadowed > 300);
    return (double)wrong / shadowed;
}

/* The map of this picture has texels of more than 2 m. */
static void shadows_are_exact_near_and_far_in_a_world_of_400_m(void **state) {
    picture *image = day(*state, VXP_LIGHTING_3D);
    picture_add_rough_scene(image);
    add_block(*state, (vxp_vec3){-200.0f, -2.5f, -390.0f}, (vxp_ivec3){200, 1, 200}, 2.0f);
    add_block(*state, (vxp_vec3){10.0f, -0.5f, -300.0f}, (vxp_ivec3){4, 20, 4}, 2.0f);
    assert_between(share_unlike_rays(image), 0.0, 0.03);
    image->desc.sharp_shadow_distance = 0.0f;
    assert_between(share_unlike_rays(image), 0.5, INFINITY);

    image->desc.sharp_shadow_distance = 400.0f;
    test_view_create(&image->view, test_conventions[0], (vec3){0.0f, 120.0f, -20.0f}, (vec3){0.0f, 0.0f, -285.0f});
    glm_perspective(0.2f, 4.0f / 3.0f, 10.0f, 600.0f, image->view.projection);
    assert_between(share_unlike_rays(image), 0.0, 0.03);
    free(image);
}

static void small_debris_casts_a_shadow_near_the_camera(void **state) {
    vxp_world *world = *state;
    picture *image = day(world, VXP_LIGHTING_3D);
    add_block(world, (vxp_vec3){-200.0f, -2.0f, -200.0f}, (vxp_ivec3){200, 1, 200}, 2.0f);
    const vxp_pool_desc pool = test_pool_desc(1);
    test_emit_one(world, test_pool(world, &pool), (vxp_vec3){1.6f, 1.5f, -1.2f}, (vxp_vec3){0}, 0.6f);
    image->desc.near_shadow_radius = 12.0f;
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){0})[0], picture_lit_red(AMBIENT), 1.5);
    for (int side = 0; side < 4; side++) {
        const vxp_vec3 beside = {side < 2 ? 2.4f * (float)side - 1.2f : 0.0f, 0.0f,
                                 side < 2 ? 0.0f : 2.4f * (float)side - 6.0f};
        assert_near(picture_at(image, beside)[0], picture_lit_red(AMBIENT + 0.6), 1.5);
    }
    /* Beyond the near map, the wide one has the shadows of cubes that are large enough for it. */
    image->desc.near_shadow_radius = 0.0f;
    test_emit_one(world, test_pool(world, &pool), (vxp_vec3){32.0f, 30.0f, -24.0f}, (vxp_vec3){0}, 16.0f);
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){1.2f, 0.0f, 0.0f})[0], picture_lit_red(AMBIENT), 1.5);
    free(image);
}

/* A wall at the distance d cuts into the sphere of a probe at the height h by 1 - d / h. */
static void a_block_darkens_the_ground_of_another_terrain(void **state) {
    picture *image = picture_create_shaded(*state, VXP_LIGHTING_3D);
    add_block(*state, (vxp_vec3){-4.0f, -0.5f, -4.0f}, (vxp_ivec3){32, 2, 32}, 0.25f);
    const vxp_terrain block = add_block(*state, (vxp_vec3){-2.0f, 0.0f, -2.0f}, (vxp_ivec3){16, 8, 8}, 0.25f);
    assert_ok(*state, vxp_terrain_set_layers(*state, block, 2));
    image->desc.ambient_occlusion = 1.0f;
    picture_draw(image, NULL, 0);
    const int middle = TEST_WIDTH / 2;
    int darkened = 0;
    for (int y = 0; y < TEST_HEIGHT; y++) {
        const vxp_hit hit = picture_cast(image, middle, y);
        const bool is_ground = hit.normal.y > 0.5f && hit.terrain.id != block.id && hit.point.z > 0.0f;
        if (is_ground || (hit.normal.z > 0.5f && hit.terrain.id == block.id)) {
            const double apart = is_ground ? hit.point.z : hit.point.y;
            const double open = (0.5 + 0.5 * fmin(apart / 1.0, 1.0)) * (0.5 + 0.5 * fmin(apart / 0.375, 1.0));
            assert_near(image->colors[y][middle][0], picture_lit_red(open), 2.0);
            darkened += open < 0.9;
        }
    }
    assert_true(darkened > 10);
    image->desc.mask = 1;
    picture_draw(image, NULL, 0);
    assert_near(picture_at(image, (vxp_vec3){0.0f, 0.0f, 0.1f})[0], 200.0, 1.0);
    free(image);
}

static void with_nothing_switched_on_the_picture_is_the_basic_one(void **state) {
    vxp_world *world = *state;
    picture *images[2] = {day(world, VXP_LIGHTING_BASIC), day(world, VXP_LIGHTING_3D)};
    picture_add_rough_scene(images[0]);
    vxp_material_desc glowing = vxp_material_desc_default();
    glowing.glow = 0.3f;
    assert_ok(world, vxp_material_set(world, 1, &glowing));
    for (int view = VXP_VIEW_COLORS; view <= VXP_VIEW_DISTANCE; view++) {
        for (int i = 0; i < 2; i++) {
            images[i]->desc.sharp_shadow_distance = 0.0f;
            images[i]->desc.fog_density = 0.02f;
            images[i]->desc.field_view = (vxp_field_view)view;
            picture_draw(images[i], &(test_box){{0.0f, 0.0f, 3.0f}, {1.0f, 1.0f, 0.5f}, 0.3f}, 1);
        }
        int unlike = 0;
        for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel++) {
            const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
            assert_near(images[1]->depths[y][x], images[0]->depths[y][x], 1.0e-6);
            unlike += abs(images[1]->colors[y][x][0] - images[0]->colors[y][x][0]) > 2;
        }
        /* Rays start a little above the surface, which moves a few edges of shadows. */
        assert_between(unlike, 0, 100);
    }
    free(images[0]);
    free(images[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(shadows_are_exact_near_and_far_in_a_world_of_400_m),
        gpu_test(small_debris_casts_a_shadow_near_the_camera),
        gpu_test(a_block_darkens_the_ground_of_another_terrain),
        gpu_test(with_nothing_switched_on_the_picture_is_the_basic_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
