/* A file of each format version that is new in 0.2 must open whole for ever. DO NOT RECORD THE FILES AGAIN. The hashes
 * are those of the worlds that wrote the files. */
#include "support/debris.h"
#include "support/files.h"

typedef struct fixture {
    char *bytes;
    size_t size;
} fixture;

static fixture read_fixture(const char *path, uint8_t version) {
    fixture file;
    file.bytes = test_read_file(path, &file.size);
    assert_int_equal(file.bytes[4], version);
    return file;
}

static vxp_terrain load_terrain(vxp_world *world, const char *path) {
    const fixture file = read_fixture(path, 2);
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_load(world, file.bytes, file.size, &terrain));
    free(file.bytes);
    return terrain;
}

static vxp_terrain_info assert_cells(vxp_world *world, vxp_terrain terrain, uint64_t solid_cells, uint64_t hash) {
    vxp_terrain_info info;
    uint64_t found;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    assert_ok(world, vxp_terrain_hash(world, terrain, &found));
    assert_int_equal(info.solid_cells, solid_cells);
    assert_int_equal(found, hash);
    return info;
}

static vxp_body_stats body_stats(vxp_world *world) {
    vxp_body_stats stats;
    assert_ok(world, vxp_world_get_body_stats(world, &stats));
    return stats;
}

static void a_body_that_is_one_cell_thick_opens(void **state) {
    vxp_world *world = *state;
    const vxp_terrain_info info =
        assert_cells(world, load_terrain(world, FIXTURES "/plank_v2.vxpt"), 32, 0xef2e3057557e1617);
    assert_true(info.is_dynamic && info.dimensions == VXP_DIMENSIONS_3D && info.size.z == 1);
    assert_true(info.cell_size == 0.25f && info.pose.position.z == 3.0f);
}

/* The terrain has a brittle wall of 60x30x12 cells in its far corner, and a post of 6x10x4 in its near one. The second
 * blast also cuts the chunks of the first. The region is the whole wall. */
static void a_large_terrain_its_edits_and_its_region_open(void **state) {
    vxp_world *world = *state;
    vxp_material_desc brittle = vxp_material_desc_default();
    brittle.fragment_size = 0.5f;
    assert_ok(world, vxp_material_set(world, 2, &brittle));
    const vxp_terrain terrain = load_terrain(world, FIXTURES "/large_v2.vxpt");
    const vxp_terrain_info info = assert_cells(world, terrain, 21840, 0xef00a122dc30a2f2);
    assert_true(info.key == 41 && info.size.x == 4096 && info.size.z == 2200);

    const fixture fracture = read_fixture(FIXTURES "/fracture_v2.vxpe", 2);
    const fixture blast = read_fixture(FIXTURES "/blast_v1.vxpx", 1);
    const fixture wall = read_fixture(FIXTURES "/wall_v1.vxpr", 1);
    assert_ok(world, vxp_terrain_replay(world, terrain, fracture.bytes, fracture.size, NULL, NULL));
    assert_cells(world, terrain, 18596, 0x33eb21bc1dfe0b31);
    assert_int_equal(body_stats(world).bodies, 21);
    assert_ok(world, vxp_world_replay(world, blast.bytes, blast.size, NULL, NULL));
    assert_cells(world, terrain, 10706, 0xfcff0fb2e678b4c3);
    assert_int_equal(body_stats(world).bodies, 62);
    vxp_region region;
    assert_ok(world, vxp_terrain_restore_region(world, terrain, wall.bytes, wall.size, &region));
    assert_cells(world, terrain, 21840, 0xef00a122dc30a2f2);
    assert_true(region.min.x == 3965 && region.size.z == 20);
    free(fracture.bytes);
    free(blast.bytes);
    free(wall.bytes);
}

static float height_under_the_lintel(vxp_world *world) {
    vxp_hit hit;
    assert_ok(world, vxp_world_cast_ray(world, (vxp_vec3){1, 9, 0}, (vxp_vec3){0, -20, 0}, VXP_ALL_LAYERS, &hit));
    return hit.point.y;
}

/* A brick gate, 3.4 m high, has just lost the foot of one post, and its stress is partly analysed. A crate sleeps. */
static void assert_the_gate_opens_and_falls(vxp_world *world) {
    uint64_t hash;
    char game_state[8];
    vxp_terrain level;
    vxp_collider collider;
    vxp_force wind;
    assert_ok(world, vxp_world_hash(world, &hash));
    assert_int_equal(hash, 0x49069f8536614c7a);
    assert_ok(world, vxp_world_find_terrain(world, 100, &level));
    assert_cells(world, level, 133790, 0x05432c7b22fbeee6);
    assert_ok(world, vxp_world_get_game_state(world, game_state, sizeof game_state, &(size_t){0}));
    assert_string_equal(game_state, "level 3");
    assert_ok(world, vxp_world_find_collider(world, 9, &collider));
    assert_ok(world, vxp_world_find_force(world, 4, &wind));
    assert_true(collider.id != 0 && wind.id != 0 && body_stats(world).bodies == 2 && body_stats(world).asleep == 1);
    assert_near(height_under_the_lintel(world), 3.4, 1.0e-4);
    test_tick(world, 90);
    assert_between(height_under_the_lintel(world), -0.01, 1.5);
}

static void a_world_opens_without_gl(void **state) {
    vxp_world *world = *state;
    assert_ok(world, vxp_world_load_file(world, FIXTURES "/gate_v2.vxpw"));
    assert_the_gate_opens_and_falls(world);
}

static void a_world_opens_with_its_debris_and_dust(void **state) {
    vxp_world *world = *state;
    const fixture file = read_fixture(FIXTURES "/gate_v2.vxpw", 2);
    vxp_pool pool;
    vxp_emitter emitter;
    assert_ok(world, vxp_world_load(world, file.bytes, file.size));
    assert_ok(world, vxp_world_find_pool(world, 500, &pool));
    assert_ok(world, vxp_world_find_emitter(world, 6, &emitter));
    const vxp_pool_stats stats = test_stats(world, pool);
    assert_true(emitter.id != 0 && stats.tick == 92 && stats.live == 430 && stats.asleep == 10 && stats.sprites == 5);
    assert_the_gate_opens_and_falls(world);
    assert_true(test_stats(world, pool).emitted > stats.emitted);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(a_body_that_is_one_cell_thick_opens),
        cpu_test(a_large_terrain_its_edits_and_its_region_open),
        cpu_test(a_world_opens_without_gl),
        gpu_test(a_world_opens_with_its_debris_and_dust),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
