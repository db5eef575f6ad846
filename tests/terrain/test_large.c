/* Terrains past the size of a dense grid, and worlds with very many terrains. */
#include "terrain/model.h"

#define MEBIBYTE ((size_t)1 << 20)

static vxp_terrain create(vxp_world *world, vxp_terrain_desc desc) {
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    return terrain;
}

static vxp_edit_desc box_edit(vxp_edit_operation operation, vxp_region box) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = operation;
    edit.shape = VXP_SHAPE_BOX;
    edit.half_extents = (vxp_vec3){(float)box.size.x / 2.0f, (float)box.size.y / 2.0f, (float)box.size.z / 2.0f};
    edit.position = moved_by((vxp_vec3){(float)box.min.x, (float)box.min.y, (float)box.min.z}, edit.half_extents, 1.0f);
    edit.cell = rock;
    return edit;
}

static uint64_t solid_cells(vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    return info.solid_cells;
}

static void the_largest_terrain_costs_what_its_surface_does(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = sized_desc(8192, 1024, 8192);
    desc.loose = VXP_LOOSE_CRUMBLE;
    const vxp_terrain terrain = create(world, desc);
    const uint64_t empty_hash = hash_of(world, terrain);
    vxp_edit_desc edit = box_edit(VXP_EDIT_FILL, (vxp_region){.size = desc.size});
    assert_refused(world, vxp_terrain_edit(world, terrain, &edit, NULL, NULL), VXP_ERROR_LIMIT, "smaller edits");
    assert_int_equal(hash_of(world, terrain), empty_hash);

    vxp_edit_report report;
    for (int32_t z = 0; z < 8192; z += 2048) {
        edit = box_edit(VXP_EDIT_FILL, (vxp_region){{0, 0, z}, {8192, 128, 2048}});
        assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, &report));
        assert_int_equal(report.added_cells, UINT32_C(1) << 31);
    }
    edit = box_edit(VXP_EDIT_CARVE, (vxp_region){{8180, 125, 8180}, {20, 20, 20}});
    assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, &report));
    assert_true(report.removed_cells == 12 * 3 * 12 && report.crumbled_cells == 0);
    assert_int_equal(solid_cells(world, terrain), (UINT64_C(1) << 33) - report.removed_cells);
    assert_true(cpu_bytes_of(world) < 20 * MEBIBYTE);
    vxp_hit hit;
    assert_ok(world, vxp_terrain_cast_ray(world, terrain, (vxp_vec3){8191.5f, 1000.0f, 8191.5f},
                                          (vxp_vec3){0.0f, -1000.0f, 0.0f}, &hit));
    assert_near(hit.point.y, 125.0, 1.0e-3);
    vxp_mass mass;
    assert_ok(world, vxp_terrain_get_mass(world, terrain, NULL, &mass));
    assert_near(mass.inertia[4] / mass.mass, 2.0 * 8192.0 * 8192.0 / 12.0, 10.0);

    uint8_t bytes[8192];
    size_t size;
    vxp_terrain loaded;
    assert_ok(world, vxp_terrain_save(world, terrain, bytes, sizeof bytes, &size));
    assert_int_equal(bytes[4], 2);
    assert_ok(world, vxp_terrain_load(world, bytes, size, &loaded));
    assert_int_equal(hash_of(world, loaded), hash_of(world, terrain));
    assert_int_equal(solid_cells(world, loaded), solid_cells(world, terrain));
    /* Saves and other players depend on this value. */
    assert_int_equal(hash_of(world, terrain), 0x36ACF8520CB49FACu);
}

/* The same edits at the far corner of a large terrain and in a small one. */
static void a_large_terrain_has_the_cells_of_a_small_one(void **state) {
    vxp_world *world = *state;
    model small = model_create(world, sized_desc(75, 70, 67));
    vxp_terrain_desc desc = sized_desc(4096 + 75, 70, 2048 + 67);
    const vxp_region corner = {{4096, 0, 2048}, small.desc.size};
    const vxp_terrain written = create(world, desc), streamed = create(world, desc);
    const size_t empty_bytes = cpu_bytes_of(world);
    uint64_t random = 3;
    model_add_blobs(&small, &random, 6);
    for (int round = 0; round < 12; round++) {
        const vxp_edit_desc edit = model_random_edit(&small, &random);
        assert_ok(world, vxp_terrain_edit(world, small.terrain, &edit, NULL, NULL));
        assert_ok(world, vxp_terrain_read(world, small.terrain, (vxp_region){.size = corner.size}, small.cells));
        assert_ok(world, vxp_terrain_write(world, written, corner, small.cells));
        static uint8_t bytes[1 << 20];
        size_t size;
        if (round % 2 == 0) {
            assert_ok(world, vxp_terrain_save_region(world, written, corner, bytes, sizeof bytes, &size));
            assert_ok(world, vxp_terrain_restore_region(world, streamed, bytes, size, NULL));
        } else {
            assert_ok(world, vxp_terrain_save(world, written, bytes, sizeof bytes, &size));
            assert_ok(world, vxp_terrain_restore(world, streamed, bytes, size));
        }
        assert_int_equal(hash_of(world, streamed), hash_of(world, written));
        assert_ok(world, vxp_terrain_read(world, streamed, corner, small.cells));
        model_check(&small);
    }
    const vxp_edit_desc clear = box_edit(VXP_EDIT_CARVE, (vxp_region){.size = desc.size});
    assert_ok(world, vxp_terrain_edit(world, small.terrain, &clear, NULL, NULL));
    assert_ok(world, vxp_terrain_edit(world, written, &clear, NULL, NULL));
    assert_ok(world, vxp_terrain_edit(world, streamed, &clear, NULL, NULL));
    assert_int_equal(cpu_bytes_of(world), empty_bytes);
    model_destroy(&small);
}

static void bricks_of_any_number_of_colours_keep_their_cells(void **state) {
    model grid = model_create(*state, sized_desc(8, 8, 8));
    const size_t color_counts[] = {1, 2, 3, 4, 5, 16, 17, 255, 256, 257, 511};
    for (size_t i = 0; i < COUNT_OF(color_counts); i++) {
        for (size_t place = 0; place < grid.count; place++) {
            const size_t color = place % color_counts[i];
            grid.cells[place] = place == 511 ? air : (vxp_cell){(uint8_t)color, (uint8_t)(color >> 8), 9, 1};
        }
        model_upload(&grid);
        model_check(&grid);
    }
    model_destroy(&grid);
}

static void a_world_holds_65536_small_terrains_cheaply(void **state) {
    vxp_world *world = *state;
    enum { COUNT = 65536 };
    vxp_terrain_desc desc = sized_desc(12, 12, 12);
    vxp_terrain *terrains = test_allocate(COUNT, sizeof *terrains);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 256;
        desc.pose.position = (vxp_vec3){(float)(i % 256 * 20), 0.0f, (float)(row * 20)};
        terrains[i] = create(world, desc);
    }
    assert_true(cpu_bytes_of(world) < (size_t)COUNT * 1400);
    assert_ok(world, vxp_terrain_destroy(world, terrains[7]));
    const vxp_terrain successor = create(world, desc);
    assert_refused(world, vxp_terrain_destroy(world, terrains[7]), VXP_ERROR_HANDLE, "destroyed");
    assert_ok(world, vxp_terrain_destroy(world, successor));
    assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    free(terrains);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(the_largest_terrain_costs_what_its_surface_does),
        cpu_test(a_large_terrain_has_the_cells_of_a_small_one),
        cpu_test(bricks_of_any_number_of_colours_keep_their_cells),
        cpu_test(a_world_holds_65536_small_terrains_cheaply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
