#include "terrain/model.h"

/* In cells. Edits round to 1/256 of one, so a centre nearer than this to a shape's surface may go either way. */
#define DOUBT 0.015f

typedef enum verdict { OUTSIDE, INSIDE, DOUBTFUL } verdict;

static verdict judge(float signed_distance) {
    return signed_distance < -DOUBT ? INSIDE : signed_distance > DOUBT ? OUTSIDE : DOUBTFUL;
}

static verdict judge_box(const model *grid, const vxp_edit_desc *edit, vxp_vec3 point) {
    vxp_quat inverse = edit->rotation;
    inverse.w = -inverse.w;
    const vxp_vec3 local = rotated(inverse, moved_by(point, edit->position, -1.0f));
    const float at[3] = {local.x, local.y, local.z};
    const float half[3] = {edit->half_extents.x, edit->half_extents.y, edit->half_extents.z};
    const int32_t sides[3] = {edit->mask_size.x, edit->mask_size.y, edit->mask_size.z};
    float outside = -INFINITY, from_texel_edge = INFINITY;
    int32_t texel = 0;
    for (int i = grid->desc.size.z == 1 ? 1 : 2; i >= 0; i--) {
        const float texel_size = 2.0f * half[i] / (float)sides[i], place = (at[i] + half[i]) / texel_size;
        outside = fmaxf(outside, fabsf(at[i]) - half[i]);
        from_texel_edge = fminf(from_texel_edge, fabsf(place - roundf(place)) * texel_size);
        texel = texel * sides[i] + (int32_t)fminf(fmaxf(place, 0.0f), (float)sides[i] - 1.0f);
    }
    const verdict in_box = judge(outside / grid->desc.cell_size);
    if (edit->shape == VXP_SHAPE_BOX || in_box != INSIDE) {
        return in_box;
    }
    return from_texel_edge / grid->desc.cell_size < DOUBT ? DOUBTFUL : edit->mask[texel] != 0 ? INSIDE : OUTSIDE;
}

static verdict judge_cell(const model *grid, const vxp_edit_desc *edit, vxp_ivec3 at) {
    const vxp_vec3 point = model_to_world(grid, (vxp_vec3){(float)at.x + 0.5f, (float)at.y + 0.5f, (float)at.z + 0.5f});
    if (edit->shape == VXP_SHAPE_BOX || edit->shape == VXP_SHAPE_MASK) {
        return judge_box(grid, edit, point);
    }
    const vxp_vec3 end = edit->shape == VXP_SHAPE_CAPSULE ? edit->end : edit->position;
    return judge((distance_to_segment(point, edit->position, end) - edit->radius) / grid->desc.cell_size);
}

static vxp_cell edited(const vxp_edit_desc *edit, vxp_cell cell) {
    if (edit->operation == VXP_EDIT_FILL) {
        return cell.material == 0 ? edit->cell : cell;
    }
    if (cell.material == 0 || cell.material == 3 || (cell.material == 2 && edit->power < 100)) {
        return cell;
    }
    const uint8_t material = edit->cell.material != 0 ? edit->cell.material : cell.material;
    return edit->operation == VXP_EDIT_CARVE ? air : (vxp_cell){edit->cell.r, edit->cell.g, edit->cell.b, material};
}

static void edit_model(model *grid, const vxp_edit_desc *edit) {
    for (size_t i = 0; edit->operation == VXP_EDIT_STAMP && i < edit->voxels.count; i++) {
        const vxp_voxel voxel = edit->voxels.voxels[i];
        vxp_cell *cell =
            model_cell(grid, (vxp_ivec3){edit->offset.x + voxel.x, edit->offset.y + voxel.y, edit->offset.z + voxel.z});
        if (cell != NULL && cell->material == 0 && voxel.cell.material != 0) {
            *cell = voxel.cell;
        }
    }
    for (size_t i = 0; edit->operation != VXP_EDIT_STAMP && i < grid->count; i++) {
        const vxp_ivec3 at = model_place(grid, i);
        const verdict found = judge_cell(grid, edit, at);
        vxp_cell actual = air;
        if (found == DOUBTFUL) {
            assert_ok(grid->world, vxp_terrain_read(grid->world, grid->terrain, (vxp_region){at, {1, 1, 1}}, &actual));
        }
        if (found == INSIDE || (found == DOUBTFUL && memcmp(&actual, &grid->cells[i], sizeof actual) != 0)) {
            grid->cells[i] = edited(edit, grid->cells[i]);
        }
    }
}

static void check_report(const model *grid, const vxp_cell *before, const vxp_edit_report *report) {
    vxp_edit_report expected = {0};
    int32_t min[3] = {INT32_MAX, INT32_MAX, INT32_MAX}, end[3] = {0};
    for (size_t i = 0; i < grid->count; i++) {
        const bool is_removed = before[i].material != 0 && grid->cells[i].material == 0;
        const bool is_added = before[i].material == 0 && grid->cells[i].material != 0;
        expected.removed_cells += is_removed;
        expected.removed_by_material[before[i].material] += is_removed;
        expected.added_cells += is_added;
        for (int axis = 0; axis < 3 && (is_removed || is_added); axis++) {
            const vxp_ivec3 place = model_place(grid, i);
            const int32_t at = (const int32_t[]){place.x, place.y, place.z}[axis];
            min[axis] = at < min[axis] ? at : min[axis];
            end[axis] = at >= end[axis] ? at + 1 : end[axis];
        }
    }
    if (end[0] > 0) {
        expected.region = (vxp_region){{min[0], min[1], min[2]}, {end[0] - min[0], end[1] - min[1], end[2] - min[2]}};
    }
    assert_int_equal(report->removed_cells, expected.removed_cells);
    assert_int_equal(report->added_cells, expected.added_cells);
    assert_memory_equal(report->removed_by_material, expected.removed_by_material, sizeof expected.removed_by_material);
    if (report->painted_cells == 0) {
        assert_memory_equal(&report->region, &expected.region, sizeof expected.region);
    }
}

static void random_edits_match_the_model(void **state) {
    vxp_world *world = *state;
    set_hardnesses(world);
    const vxp_terrain_desc descs[] = {sized_desc(101, 67, 1), sized_desc(27, 33, 21), moved_desc(sized_desc(96, 80, 1)),
                                      moved_desc(sized_desc(24, 32, 24))};
    for (uint64_t seed = 0; seed < COUNT_OF(descs); seed++) {
        uint64_t random = seed;
        model grid = model_create(world, descs[seed]);
        vxp_cell *before = test_allocate(grid.count, sizeof *before);
        model_add_blobs(&grid, &random, 8);
        for (int i = 0; i < (test_is_full() ? 3000 : 200); i++) {
            const vxp_edit_desc edit = model_random_edit(&grid, &random);
            vxp_edit_report report;
            memcpy(before, grid.cells, grid.count * sizeof *before);
            assert_ok(world, vxp_terrain_edit(world, grid.terrain, &edit, NULL, &report));
            edit_model(&grid, &edit);
            model_check(&grid);
            check_report(&grid, before, &report);
        }
        free(before);
        model_destroy(&grid);
    }
}

static void boxes_tile_and_a_mask_lands_cell_for_cell(void **state) {
    model grid = model_create(*state, sized_desc(8, 4, 1));
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_FILL;
    edit.shape = VXP_SHAPE_BOX;
    edit.cell = rock;
    edit.position = (vxp_vec3){2.0f, 1.0f, 77.0f};
    edit.half_extents = (vxp_vec3){0.5f, 0.5f, 0.0f};
    assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &edit, NULL, NULL));
    grid.cells[1] = rock;
    model_check(&grid);

    edit.shape = VXP_SHAPE_MASK;
    edit.mask = (const uint8_t[]){1, 0, 0, 0, 255, 1};
    edit.mask_size = (vxp_ivec3){3, 2, 1};
    edit.position = (vxp_vec3){5.5f, 3.0f, 0.0f};
    edit.half_extents = (vxp_vec3){1.5f, 1.0f, 0.0f};
    assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &edit, NULL, NULL));
    grid.cells[2 * 8 + 4] = grid.cells[3 * 8 + 5] = grid.cells[3 * 8 + 6] = rock;
    model_check(&grid);

    vxp_edit_report report;
    edit.operation = VXP_EDIT_PAINT;
    edit.shape = VXP_SHAPE_BOX;
    assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &edit, NULL, &report));
    assert_int_equal(report.painted_cells, 3);
    assert_memory_equal(&report.region, (&(vxp_region){{4, 2, 0}, {3, 2, 1}}), sizeof(vxp_region));
    model_destroy(&grid);
}

static void an_explosion_carves_a_disc_and_a_distant_one_nothing(void **state) {
    model grid = model_create(*state, sized_desc(64, 64, 1));
    model_set_box(&grid, (vxp_region){.size = grid.desc.size}, rock);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    vxp_edit_report report;
    blast.radius = 25.0f;
    blast.center = (vxp_vec3){1.0e9f, 32.0f, 0.0f};
    assert_ok(grid.world, vxp_terrain_explode(grid.world, grid.terrain, &blast, NULL, &report));
    assert_int_equal(report.removed_cells, 0);
    blast.center = (vxp_vec3){32.5f, 32.5f, -500.0f};
    assert_ok(grid.world, vxp_terrain_explode(grid.world, grid.terrain, &blast, NULL, &report));
    assert_int_equal(report.removed_cells, 1961); /* Gauss's count of lattice points within 25 of the origin. */
    model_destroy(&grid);
}

static void regions_are_written_and_read_in_place(void **state) {
    model grid = model_create(*state, sized_desc(21, 13, 17));
    const vxp_region region = {{7, 6, 7}, {3, 2, 2}};
    vxp_cell cells[12], read[12];
    for (int32_t i = 0; i < 12; i++) {
        cells[i] = (vxp_cell){(uint8_t)i, 5, 6, (uint8_t)(i % 4)};
        grid.cells[((7 + i / 6) * 13 + 6 + i / 3 % 2) * 21 + 7 + i % 3] = i % 4 != 0 ? cells[i] : air;
    }
    assert_ok(grid.world, vxp_terrain_write(grid.world, grid.terrain, region, cells));
    model_check(&grid);
    assert_ok(grid.world, vxp_terrain_read(grid.world, grid.terrain, region, read));
    cells[0] = cells[4] = cells[8] = air;
    assert_memory_equal(read, cells, sizeof cells);
    model_destroy(&grid);
}

static void the_largest_terrains_cost_little_where_they_are_uniform(void **state) {
    vxp_world *world = *state;
    const vxp_terrain_desc descs[] = {sized_desc(16384, 4096, 1), sized_desc(512, 256, 512)};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        vxp_terrain terrain;
        assert_ok(world, vxp_terrain_create(world, &descs[i], &terrain));
        vxp_edit_desc edit = vxp_edit_desc_default();
        vxp_edit_report report;
        edit.operation = VXP_EDIT_FILL;
        edit.radius = VXP_MAX_EDIT_REACH;
        assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, &report));
        assert_int_equal(report.added_cells, 1 << 26);
        assert_between((double)cpu_bytes_of(world), 0.0, (1 << 26) / 16.0);
        assert_ok(world, vxp_terrain_destroy(world, terrain));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(random_edits_match_the_model),
        cpu_test(boxes_tile_and_a_mask_lands_cell_for_cell),
        cpu_test(an_explosion_carves_a_disc_and_a_distant_one_nothing),
        cpu_test(regions_are_written_and_read_in_place),
        cpu_test(the_largest_terrains_cost_little_where_they_are_uniform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
