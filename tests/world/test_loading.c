/* A snapshot holds a whole world: loaded anywhere, it goes on as the saved one does. */
#include "support/debris.h"

enum { TOWER_KEY = 77, POOL_KEY = 500, BALL_KEY = 9 };

/* Not a whole number of ticks, so that saves fall between two. */
#define FRAME (1.0 / 85.0)

typedef struct snapshot {
    uint8_t *bytes;
    size_t size;
} snapshot;

static snapshot save(vxp_world *world, bool has_particles) {
    vxp_result (*const write)(vxp_world *, void *, size_t, size_t *) =
        has_particles ? vxp_world_save_wait : vxp_world_save;
    snapshot made = {0};
    assert_ok(world, write(world, NULL, 0, &made.size));
    made.bytes = test_allocate(made.size, 1);
    assert_ok(world, write(world, made.bytes, made.size, &made.size));
    return made;
}

static vxp_pool pool_of(vxp_world *world) {
    vxp_pool pool;
    assert_ok(world, vxp_world_find_pool(world, POOL_KEY, &pool));
    return pool;
}

static vxp_terrain terrain_of(vxp_world *world, uint64_t key) {
    vxp_terrain terrain;
    assert_ok(world, vxp_world_find_terrain(world, key, &terrain));
    return terrain;
}

static uint64_t world_hash(vxp_world *world) {
    uint64_t hash;
    assert_ok(world, vxp_world_hash(world, &hash));
    return hash;
}

static void add_debris(vxp_world *world) {
    vxp_pool_desc pool = test_pool_desc(2048);
    pool.key = POOL_KEY;
    pool.friction = 0.5f;
    pool.restitution = 0.2f;
    vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    vxp_style_desc style = vxp_style_desc_default();
    style.impact = VXP_IMPACT_STICK;
    assert_ok(world, vxp_pool_set_style(world, launch.pool, 3, &style));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){2.0f, 2.0f, 1.0f};
    launch.style = 3;
    launch.speed.max = 2.0f;
    assert_ok(world, vxp_emitter_create(world, &emit, &launch, 47.0f, &(vxp_emitter){0}));
    vxp_force_desc wind = vxp_force_desc_default();
    wind.vector = (vxp_vec3){2.0f, 0.0f, 0.0f};
    assert_ok(world, vxp_force_create(world, &wind, &(vxp_force){0}));
}

/* A platform that the game moves (key 1), a tower that falls, a ball, and settings that are not the defaults. */
static void build(vxp_world *world) {
    assert_ok(world, vxp_world_set_gravity(world, (vxp_vec3){0.0f, -7.0f, 0.0f}));
    vxp_material_desc material = vxp_material_desc_default();
    material.friction = 0.4f;
    material.density = 300.0f;
    assert_ok(world, vxp_material_set(world, 5, &material));
    test_fill(world, test_terrain(world, (vxp_ivec3){64, 4, 16}, 0.25f), (vxp_region){.size = {64, 3, 16}}, 5);
    vxp_collider_desc ball = vxp_collider_desc_default();
    ball.key = BALL_KEY;
    assert_ok(world, vxp_collider_create(world, &ball, &(vxp_collider){0}));
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){4, 40, test_is_flat() ? 1 : 4};
    desc.cell_size = 0.25f;
    desc.pose.position = (vxp_vec3){6.0f, 1.0f, 1.0f};
    desc.loose = VXP_LOOSE_FALL;
    desc.key = TOWER_KEY;
    vxp_terrain tower;
    assert_ok(world, vxp_terrain_create(world, &desc, &tower));
    test_fill(world, tower, (vxp_region){.size = desc.size}, 5);
    add_debris(world);
}

/* It finds everything by key, as a game does after a load. */
static void play(vxp_world *world, int first, int end) {
    vxp_collider ball;
    assert_ok(world, vxp_world_find_collider(world, BALL_KEY, &ball));
    const vxp_launch_desc launch = test_launch(pool_of(world));
    for (int frame = first; frame < end; frame++) {
        const float time = (float)(frame * FRAME);
        assert_ok(world, vxp_terrain_set_pose(world, terrain_of(world, 1), vxp_pose_at((vxp_vec3){-time, 0.0f, 0.0f})));
        assert_ok(world, vxp_collider_move(world, ball, vxp_pose_at((vxp_vec3){1.0f + 3.0f * time, 1.0f, 1.0f})));
        if (frame % 25 == 5) {
            vxp_explosion_desc blast = vxp_explosion_desc_default();
            blast.center = (vxp_vec3){6.4f, 2.0f + 0.08f * (float)frame, 1.5f};
            blast.radius = 0.85f;
            assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, &launch, NULL));
        }
        assert_ok(world, vxp_world_step(world, FRAME));
    }
}

static void assert_saves_as(vxp_world *world, snapshot expected, bool has_particles) {
    const snapshot again = save(world, has_particles);
    assert_int_equal(again.size, expected.size);
    assert_memory_equal(again.bytes, expected.bytes, expected.size);
    free(again.bytes);
}

static void a_loaded_world_goes_on_to_the_same_bits(void **state) {
    vxp_world *world = *state;
    build(world);
    play(world, 0, 48);
    const snapshot middle = save(world, true);
    play(world, 48, 100);
    const uint64_t cells = world_hash(world), debris = test_hash(world, pool_of(world));
    assert_true(test_stats(world, pool_of(world)).live > 50);

    /* A quick load keeps the handles, and takes away what came later. */
    const vxp_terrain tower = terrain_of(world, TOWER_KEY), later = test_terrain(world, (vxp_ivec3){4, 4, 4}, 1.0f);
    const vxp_pool pool = pool_of(world);
    assert_ok(world, vxp_world_load(world, middle.bytes, middle.size));
    assert_true(terrain_of(world, TOWER_KEY).id == tower.id && pool_of(world).id == pool.id);
    assert_refused(world, vxp_terrain_destroy(world, later), VXP_ERROR_HANDLE, "destroyed");

    /* Another world has objects with the same keys that do not fit, and another tick rate and seed. */
    vxp_world_desc desc = test_gpu_world_desc();
    desc.tick_rate = 30.0f;
    desc.seed = 5;
    vxp_world *other = test_world(&desc);
    test_terrain(other, (vxp_ivec3){64, 4, 16}, 0.5f);
    vxp_pool_desc small = test_pool_desc(16);
    small.key = POOL_KEY;
    test_pool(other, &small);
    assert_refused(other, vxp_world_restore(other, middle.bytes, middle.size), VXP_ERROR_ARGUMENT, "vxp_world_load");
    assert_ok(other, vxp_world_load(other, middle.bytes, middle.size));

    vxp_world *const both[] = {world, other};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        assert_saves_as(both[i], middle, true);
        assert_int_not_equal(world_hash(both[i]), cells);
        play(both[i], 48, 100);
        assert_int_equal(world_hash(both[i]), cells);
        assert_int_equal(test_hash(both[i], pool_of(both[i])), debris);
    }
    vxp_world_destroy(other);
    free(middle.bytes);
}

static void a_save_without_particles_needs_no_gpu(void **state) {
    vxp_world *world = *state;
    build(world);
    play(world, 0, 10);
    const snapshot plain = save(world, false), full = save(world, true);
    const uint64_t hash = world_hash(world);
    assert_true(test_stats(world, pool_of(world)).live > 0);
    assert_ok(world, vxp_world_load(world, plain.bytes, plain.size));
    assert_int_equal(test_stats(world, pool_of(world)).live, 0);
    assert_ok(world, vxp_world_lose_context(world));
    assert_saves_as(world, plain, false);

    const vxp_world_desc desc = vxp_world_desc_default();
    vxp_world *server = test_world(&desc);
    assert_ok(server, vxp_world_load(server, full.bytes, full.size));
    assert_true(world_hash(server) == hash && pool_of(server).id == 0);
    vxp_world_destroy(server);
    free(plain.bytes);
    free(full.bytes);
}

static void a_restore_refuses_another_cell_size_and_keys_are_unique(void **state) {
    vxp_world *world = *state;
    const vxp_terrain first = test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.5f);
    const snapshot saved = save(world, true);
    assert_ok(world, vxp_terrain_destroy(world, first));
    const vxp_terrain coarse = test_terrain(world, (vxp_ivec3){8, 8, 8}, 1.0f);
    assert_refused(world, vxp_world_restore(world, saved.bytes, saved.size), VXP_ERROR_ARGUMENT, "cell_size");
    assert_ok(world, vxp_terrain_destroy(world, coarse));
    test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.5f);
    assert_ok(world, vxp_world_restore(world, saved.bytes, saved.size));
    free(saved.bytes);

    vxp_collider_desc desc = vxp_collider_desc_default();
    vxp_collider named, counted, found;
    desc.key = 1;
    assert_ok(world, vxp_collider_create(world, &desc, &named));
    assert_refused(world, vxp_collider_create(world, &desc, &found), VXP_ERROR_ARGUMENT, "desc.key");
    desc.key = 0;
    assert_ok(world, vxp_collider_create(world, &desc, &counted));
    assert_ok(world, vxp_world_find_collider(world, 2, &found));
    assert_int_equal(found.id, counted.id);
    assert_ok(world, vxp_collider_destroy(world, named));
    assert_ok(world, vxp_world_find_collider(world, 1, &found));
    assert_int_equal(found.id, 0);
}

static void assert_game_state(vxp_world *world, const char *expected) {
    char text[16] = "";
    size_t size;
    assert_ok(world, vxp_world_get_game_state(world, text, sizeof text, &size));
    assert_int_equal(size, strlen(expected));
    assert_string_equal(text, expected);
}

static void a_load_replaces_the_games_state_unless_it_fails(void **state) {
    vxp_world *world = *state;
    const snapshot without = save(world, false);
    assert_ok(world, vxp_world_set_game_state(world, "saved", 5));
    const snapshot with = save(world, false);
    assert_ok(world, vxp_world_set_game_state(world, "later on", 8));
    const vxp_terrain extra = test_terrain(world, (vxp_ivec3){4, 4, 4}, 1.0f);
    assert_refused(world, vxp_world_restore(world, with.bytes, with.size), VXP_ERROR_ARGUMENT, "same objects");
    assert_game_state(world, "later on");
    assert_ok(world, vxp_terrain_destroy(world, extra));
    assert_ok(world, vxp_world_restore(world, with.bytes, with.size));
    assert_game_state(world, "saved");
    char small[4];
    assert_refused(world, vxp_world_get_game_state(world, small, sizeof small, &(size_t){0}), VXP_ERROR_ARGUMENT,
                   "capacity");
    assert_ok(world, vxp_world_load(world, without.bytes, without.size));
    assert_game_state(world, "");
    free(without.bytes);
    free(with.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(a_loaded_world_goes_on_to_the_same_bits),
        gpu_test(a_save_without_particles_needs_no_gpu),
        cpu_test(a_restore_refuses_another_cell_size_and_keys_are_unique),
        cpu_test(a_load_replaces_the_games_state_unless_it_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
