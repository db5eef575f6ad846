/* The same calls give the same bits: at any frame rate, after a snapshot, and over a long run. */
#include "support/debris.h"

typedef struct scene {
    vxp_world *world;
    vxp_terrain terrain;
    vxp_launch_desc launch;
} scene;

/* A closed room with an emitter, contacts, recycling and spawning all at work. */
static scene make_scene(uint32_t seed) {
    vxp_world_desc world = test_gpu_world_desc();
    world.seed = seed;
    scene made = {.world = test_world(&world)};
    vxp_terrain_desc terrain = vxp_terrain_desc_default();
    terrain.size = (vxp_ivec3){32, 32, test_is_flat() ? 1 : 16};
    terrain.cell_size = 0.1f;
    terrain.border = VXP_BORDER_SOLID;
    assert_ok(made.world, vxp_terrain_create(made.world, &terrain, &made.terrain));
    test_fill(made.world, made.terrain, (vxp_region){{0, 0, 0}, {32, 10, 16}}, 1);
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = test_is_flat() ? 150 : 400;
    pool.is_2d = test_is_flat();
    pool.contacts = true;
    made.launch = vxp_launch_desc_default();
    made.launch.pool = test_pool(made.world, &pool);
    made.launch.life = (vxp_range){1.0f, 4.0f};
    made.launch.speed = (vxp_range){0.0f, 2.0f};
    vxp_style_desc style = vxp_style_desc_default();
    style.impact_speed = 4.5f;
    style.spawn_count = 2;
    assert_ok(made.world, vxp_pool_set_style(made.world, made.launch.pool, 0, &style));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){0.8f, 2.2f, 0.8f};
    assert_ok(made.world, vxp_emitter_create(made.world, &emit, &made.launch, 37.0f, &(vxp_emitter){0}));
    return made;
}

static void explode_at(const scene *at, float x) {
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = (vxp_vec3){x, 1.0f, 0.8f};
    explosion.radius = 0.45f;
    explosion.push_radius = 0.6f;
    assert_ok(at->world, vxp_terrain_explode(at->world, at->terrain, &explosion, &at->launch, NULL));
}

static uint64_t hash_of(const scene *at) {
    uint64_t terrain = 0;
    assert_ok(at->world, vxp_terrain_hash(at->world, at->terrain, &terrain));
    return terrain ^ test_hash(at->world, at->launch.pool);
}

static uint64_t two_seconds_at(int rate, uint32_t seed) {
    const scene run = make_scene(seed);
    explode_at(&run, 1.6f);
    for (int frame = 0; frame < rate * 7 / 4; frame++) {
        assert_ok(run.world, vxp_world_step(run.world, frame == rate / 2 ? 0.25 + 1.0 / rate : 1.0 / rate));
        assert_ok(run.world, vxp_world_step(run.world, 0.0));
    }
    vxp_world_info info;
    assert_ok(run.world, vxp_world_get_info(run.world, &info));
    test_tick(run.world, 125 - (int)info.tick);
    const uint64_t hash = hash_of(&run);
    vxp_world_destroy(run.world);
    return hash;
}

static void frame_rate_and_hitches_change_nothing(void **state) {
    (void)state;
    const uint64_t expected = two_seconds_at(60, 1);
    assert_int_equal(two_seconds_at(30, 1), expected);
    assert_int_equal(two_seconds_at(144, 1), expected);
    assert_int_not_equal(two_seconds_at(60, 2), expected);
}

static uint64_t play_on(const scene *run) {
    test_tick(run->world, 40);
    explode_at(run, 0.7f);
    test_tick(run->world, 40);
    return hash_of(run);
}

static void a_snapshot_resumes_to_the_same_hash(void **state) {
    (void)state;
    const scene first = make_scene(1);
    explode_at(&first, 2.4f);
    test_tick(first.world, 130);
    assert_int_not_equal(test_stats(first.world, first.launch.pool).asleep, 0);
    /* Saved with an edit whose sleepers have yet to be woken. */
    test_fill(first.world, first.terrain, (vxp_region){{18, 4, 0}, {14, 6, 16}}, 0);
    size_t size = 0;
    assert_ok(first.world, vxp_world_save_wait(first.world, NULL, 0, &size));
    uint8_t *bytes = test_allocate(size, 1);
    assert_ok(first.world, vxp_world_save_wait(first.world, bytes, size, &size));
    const uint64_t saved = hash_of(&first);
    const uint64_t expected = play_on(&first);

    bytes[size - 20] ^= 1;
    assert_refused(first.world, vxp_world_restore(first.world, bytes, size), VXP_ERROR_FORMAT, "snapshot");
    bytes[size - 20] ^= 1;
    assert_refused(first.world, vxp_world_restore(first.world, bytes, size - 1), VXP_ERROR_FORMAT, "snapshot");
    assert_int_equal(hash_of(&first), expected);

    const scene second = make_scene(1);
    const scene *const targets[] = {&first, &second};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_ok(targets[i]->world, vxp_world_restore(targets[i]->world, bytes, size));
        assert_int_equal(hash_of(targets[i]), saved);
        assert_int_equal(play_on(targets[i]), expected);
        test_stats(targets[i]->world, targets[i]->launch.pool);
    }
    assert_ok(second.world, vxp_pool_destroy(second.world, second.launch.pool));
    assert_refused(second.world, vxp_world_restore(second.world, bytes, size), VXP_ERROR_ARGUMENT, "pool");
    free(bytes);
    vxp_world_destroy(first.world);
    vxp_world_destroy(second.world);
}

static void a_soak_keeps_memory_flat_and_numbers_finite(void **state) {
    (void)state;
    const scene run = make_scene(3);
    const int rounds = !test_is_full() ? 4 : test_is_flat() ? 100 : 1000;
    vxp_world_info early = {0};
    for (int round = 0; round < rounds; round++) {
        explode_at(&run, round % 2 == 0 ? 1.0f : 2.2f);
        test_tick(run.world, 100);
        const test_particles all = test_read(run.world, run.launch.pool);
        for (size_t i = 0; i < all.count; i++) {
            assert_between(test_length(all.items[i].position), 0.0, 5.0);
            assert_between(test_length(all.items[i].velocity), 0.0, 30.0);
            assert_between(all.items[i].rotation.w, -1.001, 1.001);
        }
        free(all.items);
        test_fill(run.world, run.terrain, (vxp_region){{0, 0, 0}, {32, 10, 16}}, 1);
        test_stats(run.world, run.launch.pool);
        vxp_world_info info;
        assert_ok(run.world, vxp_world_get_info(run.world, &info));
        early = round <= 1 ? info : early;
        assert_true(info.cpu_bytes == early.cpu_bytes && info.gpu_bytes == early.gpu_bytes);
    }
    vxp_world_destroy(run.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(frame_rate_and_hitches_change_nothing),
        tests_2d_and_3d(a_snapshot_resumes_to_the_same_hash),
        tests_2d_and_3d(a_soak_keeps_memory_flat_and_numbers_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
