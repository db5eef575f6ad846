/* Debris never gets through terrain, nor stays inside it. */
#include "debris/pouring.h"

#define SHOTS 10000

static bool is_in_solid(vxp_world *world, vxp_terrain terrain, vxp_vec3 point) {
    vxp_cell cell;
    assert_ok(world, vxp_terrain_get_cell(world, terrain, point, &cell));
    return cell.material != 0;
}

static vxp_pool weightless_pool(vxp_world *world, uint32_t capacity, float restitution) {
    vxp_pool_desc desc = test_pool_desc(capacity);
    desc.gravity_scale = 0.0f;
    desc.restitution = restitution;
    return test_pool(world, &desc);
}

/* Half of the shots graze the floor all the way, where a sweep can skip nothing and so runs out of steps. */
static void nothing_passes_a_wall_one_cell_thick(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){640, 48, 48}, 1.0f);
    test_fill(world, terrain, (vxp_region){{600, 0, 0}, {1, 48, 48}}, 1);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {600, 1, 48}}, 1);
    const vxp_pool pool = weightless_pool(world, SHOTS, 0.0f);
    static vxp_vec3 positions[SHOTS];
    static vxp_vec3 velocities[SHOTS];
    uint64_t seed = 1;
    for (int cells = 5; cells <= 500; cells *= 10) {
        const float speed = (float)cells;
        for (size_t i = 0; i < SHOTS; i++) {
            positions[i] = (vxp_vec3){599.0f - test_random_range(&seed, 0.0f, speed),
                                      i % 2 == 0 ? 1.3f : test_random_range(&seed, 12.0f, 36.0f),
                                      test_random_range(&seed, 12.0f, 36.0f)};
            velocities[i] = (vxp_vec3){speed * 60.0f, i % 2 == 0 ? 0.0f : test_random_range(&seed, -120.0f, 120.0f),
                                       test_random_range(&seed, -120.0f, 120.0f)};
        }
        assert_ok(world, vxp_pool_clear(world, pool));
        test_emit(world, pool, positions, velocities, SHOTS, 0.5f, 0);
        test_tick(world, 4);
        const test_particles all = test_read(world, pool);
        assert_int_equal(all.count, SHOTS);
        for (size_t i = 0; i < all.count; i++) {
            assert_between(all.items[i].position.x, 599.5, 599.99);
        }
        free(all.items);
    }
}

static void nothing_passes_a_lone_cell(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 64, 64}, 1.0f);
    test_fill(world, terrain, (vxp_region){{32, 32, 32}, {1, 1, 1}}, 1);
    const vxp_pool pool = weightless_pool(world, SHOTS, 1.0f);
    static vxp_vec3 positions[SHOTS];
    static vxp_vec3 velocities[SHOTS];
    uint64_t seed = 2;
    for (size_t i = 0; i < SHOTS; i++) {
        const vxp_vec3 way = {test_random_range(&seed, -1.0f, 1.0f), test_random_range(&seed, 0.1f, 1.0f),
                              test_is_flat() ? 0.0f : test_random_range(&seed, -1.0f, 1.0f)};
        const float cells = (float[]){5.0f, 50.0f, 500.0f}[i % 3] / test_length(way);
        const float before = cells * test_random_range(&seed, 0.3f, 0.9f);
        positions[i] = (vxp_vec3){test_random_range(&seed, 32.01f, 32.99f) - way.x * before,
                                  test_random_range(&seed, 32.01f, 32.99f) - way.y * before,
                                  test_random_range(&seed, 32.01f, 32.99f) - way.z * before};
        velocities[i] = (vxp_vec3){way.x * cells * 60.0f, way.y * cells * 60.0f, way.z * cells * 60.0f};
    }
    test_emit(world, pool, positions, velocities, SHOTS, 0.05f, 0);
    test_tick(world, 1);
    assert_int_equal(test_stats(world, pool).field_hits, SHOTS);
}

static void no_centre_is_ever_in_solid_on_a_turned_terrain(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){40, 40, test_is_flat() ? 1 : 40};
    desc.cell_size = 0.1f;
    desc.border = VXP_BORDER_SOLID;
    desc.pose = (vxp_pose){{7.0f, -3.0f, 2.0f}, {test_is_flat() ? 0.0f : 0.2f, 0.0f, 0.3f, 0.9f}};
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    uint64_t seed = 3;
    for (int i = 0; i < (test_is_flat() ? 150 : 9000); i++) {
        const vxp_ivec3 at = {(int32_t)(test_random(&seed) % 40), (int32_t)(test_random(&seed) % 40),
                              (int32_t)(test_random(&seed) % 40)};
        test_fill(world, terrain, (vxp_region){at, {1, 1, 1}}, 1);
    }
    vxp_hit middle;
    assert_ok(world, vxp_terrain_find_nearest(world, terrain, (vxp_vec3){7.4f, -1.0f, 4.5f}, 10.0f, &middle));
    vxp_pool_desc pool = test_pool_desc(2000);
    pool.restitution = 0.8f;
    pool.friction = 0.2f;
    vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    launch.speed = (vxp_range){0.0f, 30.0f};
    launch.scatter = 1.0f;
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = middle.point;
    emit.half_extents = (vxp_vec3){0.3f, 0.3f, 0.3f};
    emit.size = (vxp_range){0.01f, 0.2f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 2000));
    for (int tick = 0; tick < 60; tick++) {
        test_tick(world, 1);
        const test_particles all = test_read(world, launch.pool);
        assert_int_equal(all.count, 2000);
        for (size_t i = 0; i < all.count; i++) {
            assert_false(is_in_solid(world, terrain, all.items[i].position));
            assert_between(
                test_length((vxp_vec3){all.items[i].position.x - 7.0f, all.items[i].position.y + 3.0f, 0.0f}), 0.0,
                7.0);
        }
        free(all.items);
    }
}

static void buried_debris_is_lifted_or_counted(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){40, 40, 40}, 0.1f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {40, 20, 40}}, 1);
    const vxp_pool_desc desc = test_pool_desc(2);
    const vxp_pool pool = test_pool(world, &desc);
    test_emit(world, pool, (vxp_vec3[]){{2.05f, 1.85f, 2.05f}, {2.05f, 1.0f, 2.05f}}, NULL, 2, 0.1f, 0);
    test_tick(world, 40);
    assert_int_equal(test_stats(world, pool).buried, 1);
    assert_near(test_only(world, pool).position.y, 2.05, 0.005);
    assert_true(test_only(world, pool).is_asleep);

    test_fill(world, terrain, (vxp_region){{0, 20, 0}, {40, 2, 40}}, 1);
    test_tick(world, 1);
    assert_between(test_only(world, pool).position.y, 2.2, 2.26);
    test_fill(world, terrain, (vxp_region){{0, 22, 0}, {40, 12, 40}}, 1);
    test_tick(world, 1);
    assert_int_equal(test_stats(world, pool).buried, 2);
}

static void a_rising_terrain_carries_its_debris(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){40, 4, 40}, 0.1f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {40, 1, 40}}, 1);
    vxp_pool_desc desc = test_pool_desc(1);
    desc.friction = 1.0f;
    const vxp_pool pool = test_pool(world, &desc);
    test_emit_one(world, pool, (vxp_vec3){2.0f, 0.15f, 2.0f}, (vxp_vec3){0}, 0.1f);
    test_tick(world, 20);
    for (int tick = 1; tick <= 30; tick++) {
        assert_ok(world, vxp_terrain_set_pose(world, terrain,
                                              vxp_pose_at((vxp_vec3){0.01f * (float)tick, 0.3f * (float)tick, 0.0f})));
        test_tick(world, 1);
    }
    const vxp_particle rider = test_only(world, pool);
    assert_near(rider.position.y, 9.15, 0.01);
    assert_near(rider.position.x, 2.3, 0.02);
    assert_near(rider.velocity.y, 18.0, 0.01);
}

static void masks_choose_among_many_terrains(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){4, 1, test_is_flat() ? 1 : 4};
    vxp_terrain terrain;
    vxp_pool_desc pool_desc = test_pool_desc(8);
    pool_desc.mask = 1;
    const vxp_pool pool = test_pool(world, &pool_desc);
    for (int i = 0; i < 8; i++) {
        desc.pose.position = (vxp_vec3){5.0f * (float)i, 0.0f, 0.0f};
        desc.layers = i < 6 ? 1 : (uint64_t)1 << 63;
        assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
        test_fill(world, terrain, (vxp_region){.size = desc.size}, 1);
        test_emit_one(world, pool, (vxp_vec3){5.0f * (float)i + 2.0f, 2.0f, 2.0f}, (vxp_vec3){0}, 0.5f);
    }
    test_tick(world, 60);
    const test_particles all = test_read(world, pool);
    for (size_t i = 0; i < all.count; i++) {
        assert_near(all.items[i].position.y, i < 6 ? 1.25 : 2.0 - GRAVITY / 2.0, 0.01);
    }
    free(all.items);
    assert_ok(world, vxp_pool_set_mask(world, pool, (uint64_t)1 << 63));
    test_tick(world, 1);
    assert_int_equal(test_stats(world, pool).asleep, 0);
}

static void debris_lands_on_a_field_flooded_from_a_texture(void **state) {
    vxp_world *world = *state;
    uint8_t texels[32][32] = {0};
    vxp_field_desc desc = vxp_field_desc_default();
    desc.size = (vxp_ivec3){32, 32, 1};
    desc.cell_size = 0.1f;
    vxp_field field;
    assert_ok(world, vxp_field_create(world, &desc, &field));
    vxp_flood_desc flood = vxp_flood_desc_default();
    glGenTextures(1, &flood.gl_texture);
    glBindTexture(GL_TEXTURE_2D, flood.gl_texture);
    const vxp_pool_desc pool_desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &pool_desc);
    test_emit_one(world, pool, (vxp_vec3){1.6f, 3.0f, 5.0f}, (vxp_vec3){0}, 0.1f);
    for (int row = 20; row > 0; row -= 15) {
        memset(texels, 0, sizeof texels);
        memset(texels[row], 255, sizeof texels[row]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 32, 32, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(world, vxp_field_flood(world, field, &flood));
            test_tick(world, 1);
        }
        assert_near(test_only(world, pool).position.y, 0.1 * row + 0.15, 0.002);
    }
    assert_ok(world, vxp_field_set_pose(world, field, vxp_pose_at((vxp_vec3){0.0f, -1.0f, 0.0f})));
    test_tick(world, 60);
    assert_near(test_only(world, pool).position.y, -0.35, 0.002);
    glDeleteTextures(1, &flood.gl_texture);
}

/* The long-range distances are approximate, and a sweep that trusts them must still find a wall one cell thick, far
 * across open space. The wall is a ring, so the rays meet it at every angle to the grid. */
static void nothing_escapes_a_ring_with_a_long_max_distance(void **state) {
    enum { COUNT = 1000 };
    vxp_world *world = *state;
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = test_is_flat() ? (vxp_ivec3){1024, 1024, 1} : (vxp_ivec3){256, 256, 256};
    desc.max_distance = VXP_DISTANCE_FULL;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    const float middle = (float)desc.size.x / 2.0f;
    const vxp_vec3 center = {middle, middle, test_is_flat() ? 0.5f : middle};
    vxp_edit_desc ball = vxp_edit_desc_default();
    ball.operation = VXP_EDIT_FILL;
    ball.position = center;
    ball.radius = middle - 4.0f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &ball, NULL, NULL));
    ball.operation = VXP_EDIT_CARVE;
    ball.radius -= 1.1f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &ball, NULL, NULL));
    vxp_launch_desc launch = test_launch(weightless_pool(world, COUNT, 1.0f));
    launch.speed = (vxp_range){10.0f * 60.0f, 900.0f * 60.0f};
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = center;
    emit.half_extents = (vxp_vec3){0.8f * middle, 0.8f * middle, 0.8f * middle};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, COUNT));
    test_tick(world, 12);
    const test_particles all = test_read(world, launch.pool);
    assert_int_equal(all.count, COUNT);
    for (size_t i = 0; i < all.count; i++) {
        assert_between(distance_between(all.items[i].position, center), 0.0, ball.radius + 1.0f);
    }
    assert_in_range(test_stats(world, launch.pool).field_hits, 5 * COUNT, 12 * COUNT);
    free(all.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(nothing_passes_a_wall_one_cell_thick),
        tests_2d_and_3d(nothing_passes_a_lone_cell),
        tests_2d_and_3d(nothing_escapes_a_ring_with_a_long_max_distance),
        tests_2d_and_3d(no_centre_is_ever_in_solid_on_a_turned_terrain),
        tests_2d_and_3d(buried_debris_is_lifted_or_counted),
        tests_2d_and_3d(a_rising_terrain_carries_its_debris),
        tests_2d_and_3d(masks_choose_among_many_terrains),
        tests_2d_and_3d(debris_lands_on_a_field_flooded_from_a_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
