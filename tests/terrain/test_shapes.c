/* Mass, boxes and changed regions against the dense copy, while random edits change the terrain. */
#include "terrain/model.h"

static const float densities[4] = {0.0f, 500.0f, 2400.0f, 7800.0f};

static void check_mass(const model *grid, const vxp_region *region) {
    const double side = grid->desc.cell_size;
    double total = 0.0, first[3] = {0}, second[3][3] = {{0}};
    uint64_t cells = 0;
    for (size_t i = 0; i < grid->count; i++) {
        const vxp_ivec3 at = model_place(grid, i);
        if (grid->cells[i].material != 0 && (region == NULL || region_holds(*region, at))) {
            const double weight = densities[grid->cells[i].material] * side * side * side;
            const double center[3] = {(at.x + 0.5) * side, (at.y + 0.5) * side, (at.z + 0.5) * side};
            cells++;
            total += weight;
            for (int k = 0; k < 9; k++) {
                first[k / 3] += k % 3 == 0 ? weight * center[k / 3] : 0.0;
                second[k / 3][k % 3] +=
                    weight * (center[k / 3] * center[k % 3] + (k % 4 == 0 ? side * side / 12.0 : 0.0));
            }
        }
    }
    vxp_mass mass;
    assert_ok(grid->world, vxp_terrain_get_mass(grid->world, grid->terrain, region, &mass));
    assert_int_equal(mass.cells, cells);
    assert_near(mass.mass, total, total * 1.0e-6);
    if (cells == 0) {
        return;
    }
    assert_near(mass.center.x, first[0] / total, 1.0e-4);
    assert_near(mass.center.y, first[1] / total, 1.0e-4);
    assert_near(mass.center.z, first[2] / total, 1.0e-4);
    for (int k = 0; k < 9; k++) {
        second[k / 3][k % 3] -= first[k / 3] * first[k % 3] / total;
    }
    const double trace = second[0][0] + second[1][1] + second[2][2];
    for (int k = 0; k < 9; k++) {
        assert_near(mass.inertia[k], (k % 4 == 0 ? trace : 0.0) - second[k / 3][k % 3], trace * 1.0e-5);
    }
}

static void mark(const model *grid, vxp_region box, uint8_t *marks, uint8_t value) {
    assert_true(box.size.x > 0 && box.size.y > 0 && box.size.z > 0);
    for (int32_t i = 0; i < box.size.x * box.size.y * box.size.z; i++) {
        const vxp_cell *cell =
            model_cell(grid, (vxp_ivec3){box.min.x + i % box.size.x, box.min.y + i / box.size.x % box.size.y,
                                         box.min.z + i / box.size.x / box.size.y});
        assert_that(cell != NULL && marks[cell - grid->cells] == 0, "a region overlaps another, or leaves the grid");
        marks[cell - grid->cells] = value;
    }
}

static void check_boxes(const model *grid, const vxp_region *region) {
    const vxp_region *boxes;
    size_t count;
    assert_ok(grid->world, vxp_terrain_get_boxes(grid->world, grid->terrain, region, &boxes, &count));
    uint8_t *marks = test_allocate(grid->count, 1);
    for (size_t i = 0; i < count; i++) {
        mark(grid, boxes[i], marks, 1);
    }
    for (size_t i = 0; i < grid->count; i++) {
        const bool is_wanted = region == NULL || region_holds(*region, model_place(grid, i));
        assert_that(marks[i] == (is_wanted && grid->cells[i].material != 0), "cell %zu is covered wrongly", i);
    }
    free(marks);
}

/* `seen` is the reader's copy of the cells. */
static void check_changes(const model *grid, uint64_t *cursor, vxp_cell *seen) {
    const vxp_changed_region *changes;
    size_t count;
    assert_ok(grid->world, vxp_terrain_poll_changes(grid->world, grid->terrain, cursor, &changes, &count));
    uint8_t *marks = test_allocate(grid->count, 1);
    for (size_t i = 0; i < count; i++) {
        mark(grid, changes[i].region, marks, changes[i].solidity_changed ? 2 : 1);
    }
    for (size_t i = 0; i < grid->count; i++) {
        const int needed = (memcmp(&seen[i], &grid->cells[i], sizeof *seen) != 0) +
                           ((seen[i].material == 0) != (grid->cells[i].material == 0));
        assert_that(marks[i] >= needed, "the change of cell %zu was not reported", i);
        seen[i] = grid->cells[i];
    }
    free(marks);
    assert_ok(grid->world, vxp_terrain_poll_changes(grid->world, grid->terrain, cursor, &changes, &count));
    assert_int_equal(count, 0);
}

static void shapes_follow_the_cells(void **state) {
    vxp_world *world = *state;
    for (uint32_t material = 1; material < COUNT_OF(densities); material++) {
        vxp_material_desc desc = vxp_material_desc_default();
        desc.density = densities[material];
        assert_ok(world, vxp_material_set(world, material, &desc));
    }
    for (uint64_t seed = 0; seed < 2; seed++) {
        uint64_t random = seed, cursors[2] = {0};
        vxp_terrain_desc desc = moved_desc(seed == 0 ? sized_desc(290, 140, 1) : sized_desc(72, 70, 16));
        desc.loose = VXP_LOOSE_CRUMBLE;
        model grid = model_create(world, desc);
        vxp_cell *seen = test_allocate(2 * grid.count, sizeof *seen);
        check_mass(&grid, NULL);
        model_add_blobs(&grid, &random, 8);
        for (int round = 0; round < 40; round++) {
            vxp_edit_desc edit = model_random_edit(&grid, &random);
            if (round % 13 == 12) { /* So that whole pages change too. */
                edit.operation = round == 12 ? VXP_EDIT_CARVE : VXP_EDIT_FILL;
                edit.shape = VXP_SHAPE_SPHERE;
                edit.radius = 1000.0f;
                edit.cell = rock;
            }
            assert_ok(world, vxp_terrain_edit(world, grid.terrain, &edit, NULL, NULL));
            assert_ok(world, vxp_terrain_read(world, grid.terrain, (vxp_region){.size = desc.size}, grid.cells));
            const vxp_region region = model_random_region(&grid, &random);
            check_mass(&grid, round % 3 == 2 ? &region : NULL);
            check_boxes(&grid, round % 2 == 1 ? &region : NULL);
            const size_t reader = round % 5 == 0;
            check_changes(&grid, &cursors[reader], seen + reader * grid.count);
        }
        free(seen);
        model_destroy(&grid);
    }
}

static void a_block_is_one_box_and_a_dent_is_one_small_change(void **state) {
    vxp_world *world = *state;
    model grid = model_create(world, sized_desc(200, 90, 70)), other = model_create(world, sized_desc(9, 9, 9));
    const vxp_region block = {{3, 5, 1}, {190, 80, 67}}, *boxes;
    model_set_box(&grid, block, rock);
    size_t count;
    assert_ok(world, vxp_terrain_get_boxes(world, grid.terrain, NULL, &boxes, &count));
    assert_int_equal(count, 1);
    assert_memory_equal(boxes, &block, sizeof block);

    uint64_t cursor = 0;
    const vxp_changed_region *changes;
    assert_ok(world, vxp_world_poll_changes(world, &cursor, &changes, &count));
    assert_ok(world,
              vxp_terrain_write(world, grid.terrain, (vxp_region){{9, 9, 9}, {1, 1, 1}}, &(vxp_cell){1, 1, 1, 1}));
    model_set_box(&other, (vxp_region){.size = {1, 1, 1}}, rock);
    assert_ok(world, vxp_world_poll_changes(world, &cursor, &changes, &count));
    assert_int_equal(count, 2);
    assert_true(changes[0].terrain.id == other.terrain.id && changes[0].solidity_changed);
    assert_true(changes[1].terrain.id == grid.terrain.id && !changes[1].solidity_changed);
    assert_memory_equal(&changes[1].region, (&(vxp_region){{8, 8, 8}, {8, 8, 8}}), sizeof block);
    model_destroy(&grid);
    model_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(shapes_follow_the_cells),
                                       cpu_test(a_block_is_one_box_and_a_dent_is_one_small_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
