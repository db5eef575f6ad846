/* A terrain's key, user data, layers and dimensions, and moving many at once. */
#include "support/grids.h"

static vxp_terrain_desc small_desc(uint64_t key) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){4, 4, 1};
    desc.key = key;
    return desc;
}

static vxp_terrain create(vxp_world *world, vxp_terrain_desc desc) {
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    return terrain;
}

static uint64_t found_id(vxp_world *world, uint64_t key) {
    vxp_terrain terrain;
    assert_ok(world, vxp_world_find_terrain(world, key, &terrain));
    return terrain.id;
}

static void keys_are_unique_and_find_their_terrains(void **state) {
    vxp_world *world = *state;
    const vxp_terrain named = create(world, small_desc(2));
    assert_int_equal(grid_info(world, create(world, small_desc(0))).key, 1);
    assert_int_equal(grid_info(world, create(world, small_desc(0))).key, 3);
    const vxp_terrain_desc twin = small_desc(2);
    assert_refused(world, vxp_terrain_create(world, &twin, &(vxp_terrain){0}), VXP_ERROR_ARGUMENT, "desc.key is 2");
    assert_int_equal(found_id(world, 2), named.id);
    assert_int_equal(found_id(world, 0), 0);

    enum { KEYS = 300 };
    vxp_terrain terrains[KEYS] = {{0}};
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        const uint64_t which = test_random(&seed) % KEYS, key = (which + 7) * (which + 7) << 28;
        assert_int_equal(found_id(world, key), terrains[which].id);
        if (terrains[which].id == 0) {
            terrains[which] = create(world, small_desc(key));
        } else {
            assert_ok(world, vxp_terrain_destroy(world, terrains[which]));
            terrains[which].id = 0;
        }
    }
}

static void settings_read_back(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = small_desc(0);
    desc.user_data = &desc;
    const vxp_terrain terrain = create(world, desc);
    assert_ptr_equal(grid_info(world, terrain).user_data, &desc);
    assert_ok(world, vxp_terrain_set_user_data(world, terrain, world));
    assert_ok(world, vxp_terrain_set_layers(world, terrain, 12));
    assert_ok(world, vxp_terrain_teleport(world, terrain, vxp_pose_at((vxp_vec3){1, 2, 3})));
    const vxp_terrain_info info = grid_info(world, terrain);
    assert_true(info.user_data == world && info.layers == 12 && info.pose.position.z == 3.0f);
}

static void a_3d_terrain_may_be_one_cell_thick(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = small_desc(0);
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        desc.dimensions = is_3d ? VXP_DIMENSIONS_3D : VXP_DIMENSIONS_AUTO;
        const vxp_terrain terrain = create(world, desc);
        assert_int_equal(grid_info(world, terrain).dimensions, is_3d ? VXP_DIMENSIONS_3D : VXP_DIMENSIONS_2D);
        assert_ok(world,
                  vxp_terrain_write(world, terrain, (vxp_region){{1, 1, 0}, {1, 1, 1}}, &(vxp_cell){1, 2, 3, 1}));
        vxp_hit hit;
        assert_ok(world, vxp_terrain_cast_ray(world, terrain, (vxp_vec3){1.5f, 1.5f, 5}, (vxp_vec3){0, 0, -9}, &hit));
        assert_true(hit.found);
        assert_near(hit.distance, is_3d ? 4.0 : 0.0, 1.0e-6);
    }
    desc.dimensions = VXP_DIMENSIONS_2D;
    desc.size.z = 2;
    assert_refused(world, vxp_terrain_create(world, &desc, &(vxp_terrain){0}), VXP_ERROR_ARGUMENT, "desc.dimensions");
}

static void many_terrains_move_together_or_not_at_all(void **state) {
    vxp_world *world = *state;
    enum { COUNT = 65536 };
    vxp_terrain *terrains = test_allocate(COUNT, sizeof *terrains);
    vxp_pose *poses = test_allocate(COUNT, sizeof *poses);
    for (int i = 0; i < COUNT; i++) {
        vxp_terrain_desc desc = small_desc(0);
        desc.pose = poses[i] = vxp_pose_at((vxp_vec3){(float)(i & 255) * 8.0f, (float)(i >> 8) * 8.0f, 0.0f});
        terrains[i] = create(world, desc);
        poses[i].position.z = 1.0f;
    }
    poses[900].rotation.w = 0.0f;
    assert_refused(world, vxp_terrains_move(world, terrains, poses, COUNT), VXP_ERROR_ARGUMENT, "poses[900]");
    assert_true(grid_info(world, terrains[0]).pose.position.z == 0.0f);
    poses[900].rotation.w = 1.0f;
    assert_ok(world, vxp_terrains_move(world, terrains, poses, COUNT));
    assert_ok(world, vxp_world_step(world, 0.1));
    assert_true(grid_info(world, terrains[COUNT - 1]).pose.position.z == 1.0f);
    assert_ok(world, vxp_terrain_destroy(world, terrains[5]));
    assert_refused(world, vxp_terrains_move(world, terrains, poses, COUNT), VXP_ERROR_HANDLE, "terrains[5]");
    free(terrains);
    free(poses);
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(keys_are_unique_and_find_their_terrains), cpu_test(settings_read_back),
                                       cpu_test(a_3d_terrain_may_be_one_cell_thick),
                                       cpu_test(many_terrains_move_together_or_not_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
