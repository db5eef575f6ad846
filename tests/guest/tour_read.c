/* The tour's calls that wait for the GPU or the disk. */
#include "guest/spoil.h"
#include "support/files.h"

static void read_debris(tour *t, vxp_pool pool) {
    static vxp_particle particles[TOUR_PARTICLES];
    size_t count = 0;
    uint64_t hash = 0;
    CALL(vxp_pool_get_stats_wait(WORLD, HANDLE(pool), POINTER(&t->stats)));
    CALL(vxp_pool_read_wait(WORLD, HANDLE(pool), POINTER(particles), TOUR_PARTICLES, POINTER(&count)));
    CALL(vxp_pool_hash_wait(WORLD, HANDLE(pool), POINTER(&hash)));
    ABSORB(t->stats), ABSORB(count), ABSORB(hash);
}

static void read_field(tour *t, vxp_field field) {
    float distances[64] = {0};
    vxp_region region = {.size = {8, 8, 1}};
    CALL(vxp_field_read_wait(WORLD, HANDLE(field), BOUNDED(region), POINTER(distances)));
    ABSORB(distances);
}

static void read_mesh(tour *t, vxp_deformer deformer) {
    vxp_vec3 positions[512] = {{0}};
    vxp_vec3 normals[512] = {{0}};
    uint32_t indices[512] = {0};
    vxp_deformer_info output = {{0}};
    vxp_mesh_info info = {0};
    CALL(vxp_deformer_get_info(WORLD, deformer, &output));
    CALL(vxp_mesh_get_info(WORLD, HANDLE(output.mesh), POINTER(&info)));
    assert_that(info.vertex_count <= 512 && 3 * info.triangle_count <= 512, "the tour's mesh has grown");
    CALL(vxp_mesh_read_wait(WORLD, HANDLE(output.mesh), positions, normals, indices));
    ABSORB(positions), ABSORB(normals), ABSORB(indices);
}

static void read_voxels(tour *t, vxp_voxels voxels) {
    vxp_voxel voxel = {1, 2, 3, {4, 5, 6, 7}};
    vxp_voxel_list list = {&voxel, 1, {4, 4, 4}};
    vxp_vec3 origin = {1.0f, 2.0f, 3.0f};
    float cell_size = 0.5f;
    vxp_voxels_contents contents = {0};
    CALL(vxp_voxels_set_list(WORLD, HANDLE(voxels),
                             (IS_SET(list.voxels), IS(SIZE, list.count), IS(BOUNDED, list.size), POINTER(&list)),
                             FINITE(origin), POSITIVE(cell_size)));
    CALL(vxp_voxels_read_wait(WORLD, HANDLE(voxels), POINTER(&contents)));
    tour_absorb(t, contents.list.voxels, contents.list.count * sizeof voxel);
}

static void record(tour *t, vxp_recorder recorder) {
    vxp_vat_asset asset = {0};
    CALL(vxp_recorder_capture_wait(WORLD, HANDLE(recorder)));
    CALL(vxp_recorder_capture_wait(WORLD, recorder));
    CALL(vxp_recorder_get_asset(WORLD, HANDLE(recorder), POINTER(&asset)));
    tour_absorb(t, asset.data.positions, sizeof(vxp_vec3) * asset.data.frame_count * asset.data.track_count);
}

static void save_and_load(tour *t, vxp_terrain terrain) {
    static unsigned char bytes[TOUR_SNAPSHOT_BYTES];
    const test_path path = test_scratch("terrain.vxt");
    size_t size = 0;
    uint64_t hash = 0;
    vxp_terrain copy = {0};
    CALL(vxp_terrain_save(WORLD, HANDLE(terrain), bytes, sizeof bytes, POINTER(&size)));
    CALL(vxp_terrain_load(WORLD, POINTER(bytes), SIZE(size), POINTER(&copy)));
    CALL(vxp_terrain_save_file(WORLD, HANDLE(copy), POINTER(path.text)));
    CALL(vxp_terrain_destroy(WORLD, copy));
    CALL(vxp_terrain_load_file(WORLD, POINTER(path.text), POINTER(&copy)));
    CALL(vxp_terrain_restore(WORLD, HANDLE(copy), POINTER(bytes), SIZE(size)));
    CALL(vxp_terrain_restore_file(WORLD, HANDLE(terrain), POINTER(path.text)));
    CALL(vxp_terrain_hash(WORLD, terrain, &hash));
    CALL(vxp_terrain_destroy(WORLD, copy));
    ABSORB(hash);
}

static void save_and_load_world(tour *t) {
    static unsigned char bytes[TOUR_SNAPSHOT_BYTES + 256 * TOUR_PARTICLES];
    char level[8] = "level 3";
    size_t size = sizeof level;
    CALL(vxp_world_set_game_state(WORLD, POINTER(level), SIZE(size)));
    CALL(vxp_world_save_wait(WORLD, bytes, sizeof bytes, POINTER(&size)));
    CALL(vxp_world_restore(WORLD, POINTER(bytes), SIZE(size)));
    ABSORB(size);
    const test_path path = test_scratch("world.vxw");
    uint64_t hash = 0;
    CALL(vxp_world_save_file_wait(WORLD, POINTER(path.text)));
    CALL(vxp_world_save(WORLD, bytes, sizeof bytes, POINTER(&size)));
    CALL(vxp_world_load(WORLD, POINTER(bytes), SIZE(size)));
    vxp_world_info info = {0};
    CALL(vxp_world_get_info(WORLD, &info));
    if (info.has_gpu) { /* Otherwise the file was not written. */
        CALL(vxp_world_load_file(WORLD, POINTER(path.text)));
    }
    CALL(vxp_world_hash(WORLD, POINTER(&hash)));
    CALL(vxp_world_get_game_state(WORLD, level, sizeof level, POINTER(&size)));
    ABSORB(level);

    tour_objects found = {0};
    CALL(vxp_world_find_collider(WORLD, 1, POINTER(&found.collider)));
    CALL(vxp_world_find_force(WORLD, 1, POINTER(&found.force)));
    CALL(vxp_world_find_pool(WORLD, 1, POINTER(&found.pools[0])));
    CALL(vxp_world_find_emitter(WORLD, 1, POINTER(&found.emitter)));
}

void tour_read(tour *t) {
    CALL(vxp_world_begin_loading(WORLD));
    save_and_load_world(t);
    CALL(vxp_world_end_loading(WORLD));
    for (int which = 1; which >= 0; which--) {
        read_debris(t, t->the.pools[which]);
        read_field(t, t->the.fields[which]);
        read_mesh(t, t->the.deformers[which]);
        read_voxels(t, t->the.voxels[which]);
        record(t, t->the.recorders[which]);
        save_and_load(t, t->the.terrains[which]);
    }
}
