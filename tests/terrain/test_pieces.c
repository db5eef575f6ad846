#include "terrain/model.h"

#define ANCHOR_MATERIAL 2

static const vxp_ivec3 sides[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

static vxp_cell *neighbor(const model *grid, vxp_ivec3 at, int side) {
    return model_cell(grid, (vxp_ivec3){at.x + sides[side].x, at.y + sides[side].y, at.z + sides[side].z});
}

static bool is_anchor(const model *grid, size_t index) {
    const vxp_ivec3 at = model_place(grid, index);
    bool anchored = grid->cells[index].material == ANCHOR_MATERIAL || (grid->desc.anchor_ground && at.y == 0) ||
                    (grid->desc.anchor_count > 0 && region_holds(grid->desc.anchors[0], at));
    for (int side = 0; side < (grid->desc.size.z == 1 ? 4 : 6); side++) {
        anchored |= grid->desc.border == VXP_BORDER_SOLID && neighbor(grid, at, side) == NULL;
    }
    return anchored;
}

/* Floods the whole grid from its anchors, and empties what that does not reach. */
static uint32_t drop_loose_cells(model *grid) {
    size_t *queue = test_allocate(grid->count, sizeof *queue), length = 0;
    bool *is_held = test_allocate(grid->count, sizeof *is_held);
    for (size_t i = 0; i < grid->count; i++) {
        is_held[i] = grid->cells[i].material != 0 && is_anchor(grid, i);
        queue[length] = i;
        length += is_held[i];
    }
    for (size_t head = 0; head < length; head++) {
        for (int side = 0; side < 6; side++) {
            const vxp_cell *next = neighbor(grid, model_place(grid, queue[head]), side);
            if (next != NULL && next->material != 0 && !is_held[next - grid->cells]) {
                is_held[next - grid->cells] = true;
                queue[length++] = (size_t)(next - grid->cells);
            }
        }
    }
    const uint32_t dropped = (uint32_t)(model_count_solid(grid) - length);
    for (size_t i = 0; i < grid->count; i++) {
        grid->cells[i] = is_held[i] ? grid->cells[i] : air;
    }
    free(queue);
    free(is_held);
    return dropped;
}

/* Its voxels were in `before`, from which they are struck, and each lies in exactly one box. */
static void check_piece(const model *before, const vxp_piece *piece) {
    size_t box_cells = 0;
    for (size_t i = 0; i < piece->box_count; i++) {
        box_cells += (size_t)piece->boxes[i].size.x * (size_t)piece->boxes[i].size.y * (size_t)piece->boxes[i].size.z;
    }
    assert_int_equal(box_cells, piece->voxels.count);
    for (size_t i = 0; i < piece->voxels.count; i++) {
        const vxp_voxel voxel = piece->voxels.voxels[i];
        int boxes = 0;
        for (size_t j = 0; j < piece->box_count; j++) {
            boxes += region_holds(piece->boxes[j], (vxp_ivec3){voxel.x, voxel.y, voxel.z});
        }
        assert_int_equal(boxes, 1);
        vxp_cell *cell = model_cell(
            before, (vxp_ivec3){piece->offset.x + voxel.x, piece->offset.y + voxel.y, piece->offset.z + voxel.z});
        assert_that(cell != NULL && memcmp(cell, &voxel.cell, sizeof *cell) == 0,
                    "a piece has a cell that was not there");
        *cell = air;
    }
}

/* A sponge of about the density at which it holds together, with some solid blocks in it. */
static void build_sponge(model *grid, uint64_t *random) {
    for (size_t i = 0; i < grid->count; i++) {
        const bool is_solid = test_random(random) % 100 < (grid->desc.size.z == 1 ? 64u : 36u);
        grid->cells[i] =
            is_solid ? (vxp_cell){(uint8_t)i, 0, 0, test_random(random) % 900 == 0 ? ANCHOR_MATERIAL : 1} : air;
    }
    model_set_box(grid, (vxp_region){{8, 16, 0}, {grid->desc.size.z == 1 ? 60 : 10, 17, 16}}, rock);
    drop_loose_cells(grid);
    model_upload(grid);
}

/* Edits the terrain and a twin whose loose cells stay, and floods the twin's cells. Returns how many came loose. */
static uint32_t check_edit(model *grid, model *twin, const vxp_edit_desc *edit) {
    vxp_world *world = grid->world;
    const uint64_t before = model_count_solid(grid);
    vxp_edit_report report;
    memcpy(twin->cells, grid->cells, grid->count * sizeof(vxp_cell));
    model_upload(twin);
    assert_ok(world, vxp_terrain_edit(world, twin->terrain, edit, NULL, &report));
    assert_int_equal(report.crumbled_cells + report.piece_cells, 0);
    assert_ok(world, vxp_terrain_read(world, twin->terrain, (vxp_region){.size = grid->desc.size}, twin->cells));
    memcpy(grid->cells, twin->cells, grid->count * sizeof(vxp_cell));
    const uint32_t loose = drop_loose_cells(grid);

    assert_ok(world, vxp_terrain_edit(world, grid->terrain, edit, NULL, &report));
    model_check(grid);
    assert_int_equal(report.crumbled_cells + report.piece_cells, loose);
    assert_int_equal(before, model_count_solid(grid) + report.removed_cells + loose);
    size_t piece_cells = 0;
    for (size_t i = 0; i < report.piece_count; i++) {
        assert_true(report.pieces[i].voxels.count >= grid->desc.min_piece_cells);
        piece_cells += report.pieces[i].voxels.count;
        check_piece(twin, &report.pieces[i]);
    }
    assert_int_equal(piece_cells, report.piece_cells);
    assert_true(grid->desc.loose == VXP_LOOSE_HAND_OVER || piece_cells == 0);
    return loose;
}

static void what_comes_loose_matches_a_flood_of_the_whole_grid(void **state) {
    vxp_world *world = *state;
    vxp_material_desc material = vxp_material_desc_default();
    material.anchor = true;
    assert_ok(world, vxp_material_set(world, ANCHOR_MATERIAL, &material));
    for (uint64_t seed = 0; seed < (test_is_full() ? 160u : 16u); seed++) {
        uint64_t random = seed;
        vxp_terrain_desc desc = seed % 2 == 0 ? sized_desc(100, 70, 1) : sized_desc(26, 35, 20);
        model twin = model_create(world, desc);
        desc.loose = seed & 2 ? VXP_LOOSE_CRUMBLE : VXP_LOOSE_HAND_OVER;
        desc.min_piece_cells = 3;
        desc.border = seed & 4 ? VXP_BORDER_SOLID : VXP_BORDER_OPEN;
        desc.anchor_ground = (seed & 8) != 0;
        desc.anchor_count = !desc.anchor_ground;
        desc.anchors[0] = (vxp_region){{3, 28, 0}, {14, 5, 1}};
        model grid = model_create(world, desc);
        build_sponge(&grid, &random);
        uint32_t loose = 0;
        for (int i = 0; i < 25; i++) {
            vxp_edit_desc edit = model_random_edit(&grid, &random);
            edit.operation = i % 3 == 0 ? VXP_EDIT_PAINT : VXP_EDIT_CARVE;
            edit.cell.material = 1;
            loose += check_edit(&grid, &twin, &edit);
        }
        assert_true(loose > 0);
        model_destroy(&grid);
        model_destroy(&twin);
    }
}

static vxp_edit_report cut(const model *grid, vxp_vec3 center) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.shape = VXP_SHAPE_BOX;
    edit.position = model_to_world(grid, center);
    edit.rotation = grid->desc.pose.rotation;
    edit.half_extents = moved_by((vxp_vec3){0}, (vxp_vec3){1.0f, 5.0f, 1.0f}, grid->desc.cell_size);
    vxp_edit_report report;
    assert_ok(grid->world, vxp_terrain_edit(grid->world, grid->terrain, &edit, NULL, &report));
    return report;
}

static void a_slab_comes_off_its_last_pillar_with_the_inertia_of_a_cuboid(void **state) {
    vxp_terrain_desc desc = moved_desc(sized_desc(40, 24, 16));
    desc.loose = VXP_LOOSE_HAND_OVER;
    model grid = model_create(*state, desc);
    model_set_box(&grid, (vxp_region){{4, 0, 4}, {2, 10, 2}}, rock);
    model_set_box(&grid, (vxp_region){{30, 0, 4}, {2, 10, 2}}, rock);
    model_set_box(&grid, (vxp_region){{3, 10, 2}, {30, 4, 10}}, rock);
    assert_int_equal(cut(&grid, (vxp_vec3){5.0f, 5.0f, 5.0f}).piece_count, 0);
    const vxp_edit_report report = cut(&grid, (vxp_vec3){31.0f, 5.0f, 5.0f});
    assert_that(report.piece_count == 1, "expected one piece, not %zu", report.piece_count);
    assert_memory_equal(&report.region, (&(vxp_region){{3, 0, 2}, {30, 14, 10}}), sizeof(vxp_region));

    const vxp_piece piece = report.pieces[0];
    const double x = 7.5, y = 1.0, z = 2.5, mass = 1000.0 * x * y * z;
    const double inertia[9] = {y * y + z * z, 0, 0, 0, x * x + z * z, 0, 0, 0, x * x + y * y};
    assert_near(piece.mass, mass, 0.01);
    assert_near(distance_between(piece.center, (vxp_vec3){3.75f, 0.5f, 1.25f}), 0.0, 1.0e-5);
    assert_near(distance_between(piece.pose.position, model_to_world(&grid, (vxp_vec3){3, 10, 2})), 0.0, 1.0e-4);
    for (int i = 0; i < 9; i++) {
        assert_near(piece.inertia[i], inertia[i] * mass / 12.0, 0.05);
    }
    assert_int_equal(piece.box_count, 1);

    /* The borrowed voxels last through the edit that puts them back. */
    vxp_edit_desc stamp = vxp_edit_desc_default();
    stamp.operation = VXP_EDIT_STAMP;
    stamp.voxels = piece.voxels;
    stamp.offset = piece.offset;
    assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &stamp, NULL, NULL));
    memset(grid.cells, 0, grid.count * sizeof(vxp_cell));
    for (size_t i = 0; i < grid.count; i++) {
        grid.cells[i] = region_holds((vxp_region){{3, 10, 2}, {30, 4, 10}}, model_place(&grid, i)) ? rock : air;
    }
    model_check(&grid);
    model_destroy(&grid);
}

static void mass_follows_density_and_an_untouched_island_stays(void **state) {
    vxp_material_desc heavy = vxp_material_desc_default();
    heavy.density = 2000.0f;
    assert_ok(*state, vxp_material_set(*state, 5, &heavy));
    vxp_terrain_desc desc = sized_desc(40, 24, 1);
    desc.loose = VXP_LOOSE_HAND_OVER;
    model grid = model_create(*state, desc);
    model_set_box(&grid, (vxp_region){{4, 0, 0}, {1, 12, 1}}, rock);
    model_set_box(&grid, (vxp_region){{5, 11, 0}, {1, 1, 1}}, (vxp_cell){1, 1, 1, 5});
    model_set_box(&grid, (vxp_region){{6, 12, 0}, {9, 9, 1}}, rock); /* It meets the other by a corner alone. */
    const vxp_edit_report report = cut(&grid, (vxp_vec3){5.0f, 5.0f, 0.5f});
    assert_that(report.piece_count == 1 && report.piece_cells == 3, "expected one piece of three cells");
    assert_near(report.pieces[0].mass, 4000.0, 0.0);
    assert_near(distance_between(report.pieces[0].center, (vxp_vec3){1.0f, 1.25f, 0.5f}), 0.0, 1.0e-6);
    /* Minus the sum of m dx dy: 1000 (-0.5) (-0.75) + 1000 (-0.5) (0.25) + 2000 (0.5) (0.25). */
    assert_near(report.pieces[0].inertia[1], -500.0, 1.0e-3);
    assert_near(report.pieces[0].inertia[3], -500.0, 1.0e-3);
    model_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(what_comes_loose_matches_a_flood_of_the_whole_grid),
        cpu_test(a_slab_comes_off_its_last_pillar_with_the_inertia_of_a_cuboid),
        cpu_test(mass_follows_density_and_an_untouched_island_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
