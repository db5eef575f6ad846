/* A .vox scene as the terrains of a world. */
#include "io/vox_builder.h"
#include "support/grids.h"

enum { FLOOR_COLOR = 1, CRATE_COLOR = 2, GHOST_COLOR = 3 };

static void add_box(vox_builder *file, vxp_ivec3 size, uint8_t color) {
    static uint8_t voxels[4 * 1024];
    int count = 0;
    for (; count < size.x * size.y * size.z; count++) {
        const uint8_t voxel[4] = {(uint8_t)(count % size.x), (uint8_t)(count / size.x % size.y),
                                  (uint8_t)(count / (size.x * size.y)), color};
        memcpy(voxels + (size_t)count * sizeof voxel, voxel, sizeof voxel);
    }
    vox_model(file, size, voxels, count);
}

/* The floor's top is at height 0. Three crates hang over it: two props, one of them turned, and a hidden one. */
static vxp_vox_scene load_yard(void) {
    vox_builder *file = vox_start();
    add_box(file, (vxp_ivec3){24, 20, 2}, FLOOR_COLOR);
    add_box(file, (vxp_ivec3){6, 2, 2}, CRATE_COLOR);
    add_box(file, (vxp_ivec3){2, 2, 2}, GHOST_COLOR);
    vox_transform(file, 0, 1, -1, "", "");
    vox_group(file, 1, (const int[]){2, 4, 6, 7, 8}, 5);
    vox_transform(file, 2, 3, 0, "_name=floor", "_t=0 0 -1");
    vox_shape(file, 3, 0);
    vox_transform(file, 4, 5, 0, "_name=prop crate", "_t=5 4 6");
    vox_shape(file, 5, 1);
    vox_transform(file, 6, 5, 1, "", "_r=17;_t=-5 -4 6");
    vox_transform(file, 7, 5, 1, "_hidden=1", "_t=0 0 20");
    vox_transform(file, 8, 9, 1, "", "_t=0 0 30");
    vox_shape(file, 9, 2);
    vox_layer(file, 1, "_name=props");
    vxp_vox_scene scene;
    assert_done(vxp_vox_scene_load_memory(file->data, file->size, &scene, &test_error));
    assert_done(
        vxp_vox_scene_set_materials(&scene, (const uint8_t[256]){[FLOOR_COLOR] = 4, [CRATE_COLOR] = 5}, &test_error));
    return scene;
}

static vxp_hit look_down(vxp_world *world, float x, float z) {
    vxp_hit hit;
    assert_ok(world, vxp_world_cast_ray(world, (vxp_vec3){x, 20, z}, (vxp_vec3){0, -40, 0}, VXP_ALL_LAYERS, &hit));
    return hit;
}

static uint32_t body_count(vxp_world *world) {
    vxp_body_stats stats;
    assert_ok(world, vxp_world_get_body_stats(world, &stats));
    return stats.bodies;
}

/* A quarter turn about y takes the file's (x, y) to the world's (-y, -x) in x and z. */
static void props_start_where_the_artist_put_them_and_fall_on_the_level(void **state) {
    (void)state;
    const vxp_world_desc world_desc = vxp_world_desc_default();
    vxp_world *world = test_world(&world_desc);
    vxp_vox_scene scene = load_yard();
    vxp_vox_level_desc desc = vxp_vox_level_desc_default();
    desc.terrain.pose = (vxp_pose){{10, 3, 0}, quat_about((vxp_vec3){0, 1, 0}, 1.5707964f)};
    desc.terrain.key = 77;
    vxp_terrain level;
    assert_done(vxp_vox_scene_create_level(&scene, world, &desc, &level, &test_error));
    vxp_vox_scene_free(&scene);
    assert_true(grid_info(world, level).key == 77 && grid_info(world, level).solid_cells == 960);
    assert_int_equal(body_count(world), 2);
    assert_int_equal(look_down(world, 10.0f, 0.0f).terrain.id, level.id);
    assert_near(look_down(world, 10.0f, 0.0f).point.y, 3.0, 1e-4);
    /* Near the ends of the crates, whose long sides lie along the world's z and x. */
    const vxp_vec3 ends[] = {{9.6f, 0, -0.75f}, {10.65f, 0, 0.5f}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_near(look_down(world, ends[i].x, ends[i].z).point.y, 3.7, 1e-4);
    }
    for (int tick = 0; tick < 90; tick++) {
        assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_near(look_down(world, ends[i].x, ends[i].z).point.y, 3.2, 0.01);
        assert_int_equal(look_down(world, ends[i].x, ends[i].z).cell.material, 5);
    }
    vxp_world_destroy(world);
}

static void the_prefix_chooses_the_props_and_bad_arguments_are_named(void **state) {
    (void)state;
    const vxp_world_desc world_desc = vxp_world_desc_default();
    vxp_world *world = test_world(&world_desc);
    vxp_vox_scene scene = load_yard();
    vxp_vox_level_desc desc = vxp_vox_level_desc_default(), bad[] = {desc, desc, desc, desc, desc};
    const char *const causes[] = {"desc", "desc.prop_prefix", "desc.cell_size", "desc.pose", "vxp_launch_desc"};
    bad[0].cookie = 0;
    bad[1].prop_prefix = "";
    bad[2].terrain.cell_size = 0.0f;
    bad[3].terrain.pose.position.x = NAN;
    bad[4].debris = &(vxp_launch_desc){0};
    vxp_terrain level = {0};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_failed(vxp_vox_scene_create_level(&scene, world, &bad[i], &level, &test_error), VXP_ERROR_ARGUMENT,
                      causes[i]);
    }
    assert_failed(vxp_vox_scene_create_level(NULL, world, &desc, &level, &test_error), VXP_ERROR_ARGUMENT, "scene");
    assert_failed(vxp_vox_scene_create_level(&scene, NULL, &desc, &level, &test_error), VXP_ERROR_ARGUMENT, "world");
    assert_failed(vxp_vox_scene_create_level(&scene, world, &desc, NULL, &test_error), VXP_ERROR_ARGUMENT, "level");
    assert_true(level.id == 0 && !look_down(world, 0.0f, 0.0f).found);
    desc.prop_prefix = NULL;
    assert_done(vxp_vox_scene_create_level(&scene, world, &desc, &level, &test_error));
    assert_true(body_count(world) == 0 && grid_info(world, level).solid_cells == 960 + 2 * 24);
    vxp_vox_scene_free(&scene);
    vxp_world_destroy(world);
}

static void a_file_without_a_scene_graph_stands_on_the_ground(void **state) {
    (void)state;
    const vxp_world_desc world_desc = vxp_world_desc_default();
    vxp_world *world = test_world(&world_desc);
    vox_builder *file = vox_start();
    add_box(file, (vxp_ivec3){4, 4, 7}, FLOOR_COLOR);
    vxp_vox_scene scene;
    const vxp_vox_level_desc desc = vxp_vox_level_desc_default();
    assert_done(vxp_vox_scene_load_memory(file->data, file->size, &scene, &test_error));
    assert_done(vxp_vox_scene_create_level(&scene, world, &desc, &(vxp_terrain){0}, &test_error));
    assert_near(look_down(world, -0.15f, 0.15f).point.y, 0.7, 1e-4);
    assert_near(look_down(world, 0.15f, -0.15f).point.y, 0.7, 1e-4);
    vxp_vox_scene_free(&scene);
    vxp_world_destroy(world);
}

static void *allocate_until_none_is_left(void *left, size_t bytes) {
    return (*(int *)left)-- != 0 ? malloc(bytes) : NULL;
}

static void release(void *left, void *block) {
    (void)left;
    free(block);
}

static void a_lack_of_memory_leaves_no_terrain_behind(void **state) {
    (void)state;
    int left = -1, failures = 0;
    vxp_world_desc world_desc = vxp_world_desc_default();
    world_desc.allocate = allocate_until_none_is_left;
    world_desc.release = release;
    world_desc.user = &left;
    vxp_vox_scene scene = load_yard();
    const vxp_vox_level_desc desc = vxp_vox_level_desc_default();
    for (bool is_made = false; !is_made; failures += !is_made) {
        left = -1;
        vxp_world *world = test_world(&world_desc);
        vxp_terrain level;
        left = failures;
        const vxp_result result = vxp_vox_scene_create_level(&scene, world, &desc, &level, &test_error);
        is_made = result == VXP_OK;
        assert_true(is_made || result == VXP_ERROR_MEMORY);
        assert_int_equal(look_down(world, 0.0f, 0.0f).found, is_made);
        assert_int_equal(body_count(world), is_made ? 2 : 0);
        vxp_world_destroy(world);
    }
    assert_between(failures, 6, INFINITY);
    vxp_vox_scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_start_where_the_artist_put_them_and_fall_on_the_level),
        cmocka_unit_test(the_prefix_chooses_the_props_and_bad_arguments_are_named),
        cmocka_unit_test(a_file_without_a_scene_graph_stands_on_the_ground),
        cmocka_unit_test(a_lack_of_memory_leaves_no_terrain_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
