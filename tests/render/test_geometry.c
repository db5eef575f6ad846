/* Pixels and depths against a CPU ray caster. */
#include "render/picture.h"

enum { HOST, TERRAIN, VOXEL, LARGE_CUBE, FIRST_SMALL_CUBE, BOXES = FIRST_SMALL_CUBE + 12 };

static vxp_cell color_of(int box) {
    return box <= HOST ? (vxp_cell){0} : (vxp_cell){(uint8_t)(15 * box), (uint8_t)(250 - 13 * box), 7, 1};
}

static vxp_pose pose_of(test_box box) {
    return (vxp_pose){box.center, {0.0f, 0.0f, sinf(box.tilt / 2.0f), cosf(box.tilt / 2.0f)}};
}

static void add_terrain(vxp_world *world, test_box box) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){60, 40, 50};
    desc.cell_size = 0.1f;
    desc.pose = pose_of(box);
    vec3 corner = {-3.0f, -2.0f, -2.5f};
    glm_vec3_rotate(corner, box.tilt, GLM_ZUP);
    desc.pose.position = (vxp_vec3){box.center.x + corner[0], box.center.y + corner[1], box.center.z + corner[2]};
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.position = box.center;
    fill.half_extents = box.half_size;
    fill.rotation = desc.pose.rotation;
    fill.cell = color_of(TERRAIN);
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    assert_ok(world, vxp_terrain_edit(world, terrain, &fill, NULL, NULL));
}

static void add_voxels(vxp_world *world, test_box box) {
    vxp_voxel cells[64];
    for (int32_t i = 0; i < 64; i++) {
        cells[i] = (vxp_voxel){i % 4, i / 4 % 4, i / 16, color_of(VOXEL)};
    }
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.max_size = (vxp_ivec3){4, 4, 4};
    desc.capacity = 64;
    desc.pose = pose_of(box);
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &desc, &voxels));
    assert_ok(world, vxp_voxels_set_list(world, voxels, &(vxp_voxel_list){cells, 64, {4, 4, 4}},
                                         (vxp_vec3){-0.5f, -0.5f, -0.5f}, 0.25f));
}

/* They all cut into each other, so that each hides part of another. */
static void build_scene(vxp_world *world, test_box boxes[BOXES]) {
    boxes[HOST] = (test_box){{-0.5f, 0.3f, 0.5f}, {0.4f, 1.5f, 0.4f}, -0.2f};
    boxes[TERRAIN] = (test_box){{0.0f, -0.4f, 0.0f}, {2.5f, 0.5f, 2.0f}, 0.3f};
    boxes[VOXEL] = (test_box){{-1.2f, 0.0f, 1.0f}, {0.5f, 0.5f, 0.5f}, 0.7f};
    boxes[LARGE_CUBE] = (test_box){{1.0f, 0.6f, 0.0f}, {1.0f, 1.0f, 1.0f}, 1.0f};
    add_terrain(world, boxes[TERRAIN]);
    add_voxels(world, boxes[VOXEL]);
    const vxp_pool_desc pool = test_pool_desc(BOXES);
    const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    for (int i = LARGE_CUBE; i < BOXES; i++) {
        if (i >= FIRST_SMALL_CUBE) {
            boxes[i] = (test_box){
                {0.35f * (float)i - 3.5f, 0.09f * (float)i - 0.7f, 0.1f * (float)i}, {0.25f, 0.25f, 0.25f}, (float)i};
        }
        vxp_emit_desc emit = vxp_emit_desc_default();
        emit.pose = pose_of(boxes[i]);
        emit.size.min = emit.size.max = 2.0f * boxes[i].half_size.x;
        emit.cells[0] = emit.cells[1] = color_of(i);
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
}

/* Only pixel centres that all but lie on an edge may differ. */
static void assert_matches_ray_caster(picture *image, const test_box boxes[BOXES]) {
    int wrong = 0;
    int seen[BOXES] = {0};
    for (int32_t y = 0; y < TEST_HEIGHT; y++) {
        for (int32_t x = 0; x < TEST_WIDTH; x++) {
            const test_sight sight = test_view_cast(&image->view, boxes, BOXES, x, y);
            const vxp_cell expected = color_of(sight.box);
            const uint8_t *pixel = image->colors[y][x];
            wrong += abs(pixel[0] - expected.r) > 1 || abs(pixel[1] - expected.g) > 1 ||
                     abs(pixel[2] - expected.b) > 1 || fabsf(image->depths[y][x] - sight.window_depth) > 3.0e-5f;
            seen[sight.box < 0 ? HOST : sight.box] += sight.box >= 0;
        }
    }
    assert_true(seen[HOST] > 100 && seen[TERRAIN] > 1000 && seen[VOXEL] > 100 && seen[LARGE_CUBE] > 500 &&
                seen[BOXES - 1] > 20);
    assert_that(wrong <= 8, "%s, compute up to %g pixels: %d pixels are wrong", image->view.convention.name,
                image->desc.compute_pixels, wrong);
}

static void everything_is_where_a_ray_caster_finds_it(void **state) {
    picture *image = picture_create(*state);
    test_box boxes[BOXES];
    build_scene(*state, boxes);
    for (size_t i = 0; i < (size_t)TEST_CONVENTIONS * 3; i++) {
        test_view_create(&image->view, test_conventions[i / 3], (vec3){1.0f, 6.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
        image->desc.compute_pixels = (float[]){0.0f, 24.0f, 128.0f}[i % 3];
        picture_draw(image, boxes, 1);
        assert_matches_ray_caster(image, boxes);
    }
    free(image);
}

/* The renderer guesses from its previous draw which cubes are hidden. Each jump of the camera makes that guess wrong.
 */
static void a_crowd_of_cubes_does_not_depend_on_the_previous_draw(void **state) {
    enum { CUBES = 400 };
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_pool_desc pool = test_pool_desc(CUBES);
    const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    test_box boxes[CUBES];
    for (int i = 0; i < CUBES; i++) {
        const int layer = i / 10 % 5, row = i / 50;
        const vxp_vec3 center = {0.45f * (float)(i % 10) - 2.0f, 0.45f * (float)layer - 1.0f, 0.5f * (float)row - 2.0f};
        const float half = 0.2f + 0.0003f * (float)(i * 37 % CUBES);
        boxes[i] = (test_box){center, {half, half, half}, (float)i};
        vxp_emit_desc emit = vxp_emit_desc_default();
        emit.pose = pose_of(boxes[i]);
        emit.size.min = emit.size.max = 2.0f * half;
        emit.cells[0] = emit.cells[1] = color_of(1 + i % 13);
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
    vec3 eyes[] = {
        {1.0f, 3.0f, 7.0f}, {1.0f, 3.0f, 7.0f}, {-7.0f, 5.0f, -8.0f}, {0.5f, 6.0f, 1.0f}, {9.0f, 2.0f, 3.0f}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        test_view_create(&image->view, test_conventions[0], eyes[i], (vec3){0.0f, 0.0f, 0.0f});
        picture_draw(image, NULL, 0);
        int wrong = 0, covered = 0;
        for (int32_t pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel++) {
            const int32_t x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
            const test_sight sight = test_view_cast(&image->view, boxes, CUBES, x, y);
            const int red = sight.box < 0 ? 0 : color_of(1 + sight.box % 13).r;
            wrong += abs(image->colors[y][x][0] - red) > 1 || fabsf(image->depths[y][x] - sight.window_depth) > 3.0e-5f;
            covered += sight.box >= 0;
        }
        assert_that(covered > 1000 && wrong <= covered / 200, "view %zu: %d of %d pixels are wrong", i, wrong, covered);
    }
    free(image);
}

static void debris_is_drawn_between_its_last_two_ticks(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    assert_ok(world, vxp_world_set_gravity(world, (vxp_vec3){0}));
    vxp_collider_desc wall = vxp_collider_desc_default();
    wall.shape = VXP_COLLIDER_BOX;
    wall.pose.position.x = 3.1f;
    assert_ok(world, vxp_collider_create(world, &wall, &(vxp_collider){0}));
    const vxp_pool_desc desc = test_pool_desc(1);
    test_emit_one(world, test_pool(world, &desc), (vxp_vec3){-3.0f, 0.0f, 0.0f}, (vxp_vec3){240.0f, 0.0f, 0.0f}, 0.2f);
    /* It is at -3, then 1, then stopped by the wall at 2.5. */
    const float places[] = {-2.0f, 0.0f, 1.375f, 2.125f};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_ok(world, vxp_world_step(world, (i == 0 ? 1.25 : 0.5) * TICK));
        picture_draw(image, NULL, 0);
        for (int side = -1; side <= 1; side++) {
            assert_int_equal(picture_at(image, (vxp_vec3){places[i] + 0.25f * (float)side, 0.0f, 0.0f})[0],
                             side == 0 ? 255 : 0);
        }
    }
    free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(everything_is_where_a_ray_caster_finds_it),
        gpu_test(a_crowd_of_cubes_does_not_depend_on_the_previous_draw),
        gpu_test(debris_is_drawn_between_its_last_two_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
