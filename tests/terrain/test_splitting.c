/* Pieces that become terrains, against a labelling of the dense copy. */
#include "terrain/model.h"

static vxp_terrain_info info_of(vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    return info;
}

/* Empties the part that holds cell `first`, and returns its size. */
static size_t erase_part(const model *grid, vxp_cell *cells, size_t first) {
    static const vxp_ivec3 sides[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    size_t *queue = test_allocate(grid->count, sizeof *queue), length = 1;
    queue[0] = first;
    cells[first] = air;
    for (size_t head = 0; head < length; head++) {
        const vxp_ivec3 at = model_place(grid, queue[head]);
        for (int i = 0; i < 6; i++) {
            const vxp_cell *next =
                model_cell(grid, (vxp_ivec3){at.x + sides[i].x, at.y + sides[i].y, at.z + sides[i].z});
            if (next != NULL && cells[next - grid->cells].material != 0) {
                cells[next - grid->cells] = air;
                queue[length++] = (size_t)(next - grid->cells);
            }
        }
    }
    free(queue);
    return length;
}

typedef struct census {
    size_t parts, largest, largest_first, small_cells;
} census;

/* Parts below min_piece_cells count only in `small_cells`. */
static census count_parts(const model *grid, const vxp_cell *source) {
    vxp_cell *cells = memcpy(test_allocate(grid->count, sizeof *cells), source, grid->count * sizeof *cells);
    census found = {0};
    for (size_t i = 0; i < grid->count; i++) {
        const size_t size = cells[i].material != 0 ? erase_part(grid, cells, i) : 0;
        if (size < grid->desc.min_piece_cells) {
            found.small_cells += size;
            continue;
        }
        found.parts++;
        found.largest_first = size > found.largest ? i : found.largest_first;
        found.largest = size > found.largest ? size : found.largest;
    }
    free(cells);
    return found;
}

static void build_one_ragged_part(model *grid, uint64_t *random) {
    vxp_cell *others = test_allocate(grid->count, sizeof *others);
    for (size_t i = 0; i < grid->count; i++) {
        const bool is_solid = test_random(random) % 100 < (grid->desc.size.z == 1 ? 66u : 38u);
        others[i] = grid->cells[i] = is_solid ? (vxp_cell){(uint8_t)i, (uint8_t)(i >> 8), 0, 1} : air;
    }
    erase_part(grid, others, count_parts(grid, others).largest_first);
    for (size_t i = 0; i < grid->count; i++) {
        grid->cells[i] = others[i].material != 0 ? air : grid->cells[i];
    }
    free(others);
    model_upload(grid);
}

/* The piece is one part, and stands where its cells stood. They are struck from the copy. */
static size_t check_piece(const model *grid, const vxp_piece *piece) {
    const vxp_terrain_info info = info_of(grid->world, piece->terrain);
    assert_int_equal(info.dimensions, grid->desc.size.z == 1 ? VXP_DIMENSIONS_2D : VXP_DIMENSIONS_3D);
    assert_true(info.layers == grid->desc.layers && !info.is_dynamic);
    const vxp_vec3 corner = {(float)piece->offset.x, (float)piece->offset.y, (float)piece->offset.z};
    assert_near(distance_between(info.pose.position, model_to_world(grid, corner)), 0.0, 1.0e-3);
    assert_near(piece->mass, (double)info.solid_cells * 1000.0 / 64.0, piece->mass * 1.0e-5);
    model part = {grid->world, piece->terrain, grid->desc,
                  (size_t)info.size.x * (size_t)info.size.y * (size_t)info.size.z, NULL};
    part.desc.size = info.size;
    part.cells = test_allocate(part.count, sizeof *part.cells);
    assert_ok(grid->world, vxp_terrain_read(grid->world, part.terrain, (vxp_region){.size = info.size}, part.cells));
    const census found = count_parts(&part, part.cells);
    assert_true(found.parts == 1 && found.small_cells == 0 && found.largest == info.solid_cells);
    for (size_t i = 0; i < part.count; i++) {
        const vxp_ivec3 at = model_place(&part, i);
        vxp_cell *was =
            model_cell(grid, (vxp_ivec3){piece->offset.x + at.x, piece->offset.y + at.y, piece->offset.z + at.z});
        if (part.cells[i].material != 0) {
            assert_that(was != NULL && memcmp(was, &part.cells[i], sizeof *was) == 0, "a piece has a foreign cell");
            *was = air;
        }
    }
    model_destroy(&part);
    return found.largest;
}

static void a_free_terrain_keeps_its_largest_part(void **state) {
    vxp_world *world = *state;
    size_t pieces = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint64_t random = seed;
        vxp_terrain_desc desc = moved_desc(seed % 2 == 0 ? sized_desc(90, 50, 1) : sized_desc(30, 21, 19));
        desc.anchor_ground = false;
        desc.min_piece_cells = 4;
        desc.layers = 6;
        model carved = model_create(world, desc);
        desc.loose = VXP_LOOSE_SPLIT;
        model grid = model_create(world, desc);
        build_one_ragged_part(&grid, &random);
        for (int round = 0; round < 25; round++) {
            vxp_edit_desc edit = model_random_edit(&grid, &random);
            edit.operation = VXP_EDIT_CARVE;
            edit.half_extents.y /= 8.0f;
            memcpy(carved.cells, grid.cells, grid.count * sizeof(vxp_cell));
            model_upload(&carved);
            assert_ok(world, vxp_terrain_edit(world, carved.terrain, &edit, NULL, NULL));
            assert_ok(world, vxp_terrain_read(world, carved.terrain, (vxp_region){.size = desc.size}, carved.cells));
            const census expected = count_parts(&carved, carved.cells);

            vxp_edit_report report;
            assert_ok(world, vxp_terrain_edit(world, grid.terrain, &edit, NULL, &report));
            assert_ok(world, vxp_terrain_read(world, grid.terrain, (vxp_region){.size = desc.size}, grid.cells));
            model_check(&grid);
            assert_int_equal(model_count_solid(&grid), expected.largest);
            assert_int_equal(report.piece_count + (expected.parts > 0), expected.parts);
            assert_int_equal(report.crumbled_cells, expected.small_cells);
            size_t piece_cells = 0;
            for (size_t i = 0; i < report.piece_count; i++, pieces++) {
                piece_cells += check_piece(&carved, &report.pieces[i]);
            }
            assert_int_equal(piece_cells, report.piece_cells);
            assert_int_equal(model_count_solid(&carved), expected.largest + expected.small_cells);
        }
        model_destroy(&grid);
        model_destroy(&carved);
    }
    assert_true(pieces > 100);
}

/* A mast on the ground, which is thinner than the slab on top of it. */
static model make_mast(vxp_world *world, int32_t depth, vxp_loose_policy loose) {
    vxp_terrain_desc desc = sized_desc(70, 60, depth);
    desc.loose = loose;
    model grid = model_create(world, desc);
    model_set_box(&grid, (vxp_region){{33, 0, 0}, {3, 40, 1}}, rock);
    model_set_box(&grid, (vxp_region){{5, 40, 0}, {60, 15, 1}}, rock);
    return grid;
}

static vxp_result cut_at(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, vxp_vec3 half_extents,
                         vxp_edit_report *report) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.shape = VXP_SHAPE_BOX;
    edit.position = center;
    edit.half_extents = half_extents;
    return vxp_terrain_edit(world, terrain, &edit, NULL, report);
}

static vxp_result cut_mast(const model *grid, vxp_edit_report *report) {
    return cut_at(grid->world, grid->terrain, (vxp_vec3){34.0f, 11.0f, 0.0f}, (vxp_vec3){5.0f, 1.0f, 5.0f}, report);
}

static void anchored_cells_stay_and_a_piece_splits_again(void **state) {
    vxp_world *world = *state;
    for (int variant = 0; variant < 4; variant++) {
        const bool falls = variant >= 2;
        model grid = make_mast(world, variant % 2 == 0 ? 1 : 9, falls ? VXP_LOOSE_FALL : VXP_LOOSE_SPLIT);
        vxp_edit_report report;
        assert_ok(world, cut_mast(&grid, &report));
        assert_true(report.piece_count == 1 && info_of(world, grid.terrain).solid_cells == 30);
        const vxp_terrain top = report.pieces[0].terrain;
        const vxp_terrain_info first = info_of(world, top);
        assert_true(first.solid_cells == 28 * 3 + 900 && first.is_dynamic == falls);
        assert_int_equal(first.dimensions, info_of(world, grid.terrain).dimensions);

        assert_ok(world, cut_at(world, top, (vxp_vec3){51.0f, 50.0f, 0.0f}, (vxp_vec3){1.0f, 20.0f, 5.0f}, &report));
        assert_true(report.piece_count == 1 && report.piece_cells == 13 * 15);
        assert_int_equal(info_of(world, top).solid_cells, first.solid_cells - UINT64_C(15) * 15);

        /* The same cut again, while the first piece exists, needs another key. */
        model_upload(&grid);
        assert_ok(world, cut_mast(&grid, &report));
        assert_int_not_equal(info_of(world, report.pieces[0].terrain).key, first.key);
        vxp_terrain found;
        assert_ok(world, vxp_world_find_terrain(world, first.key, &found));
        assert_int_equal(found.id, top.id);
        model_destroy(&grid);
    }
}

static void a_split_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    uint64_t key = 0;
    bool has_failed = true;
    for (int fail_at = 1; has_failed; fail_at++) {
        allocations counter = {0};
        vxp_world *world = faulty_world(&counter);
        model grid = make_mast(world, 9, VXP_LOOSE_FALL);
        counter.made = 0;
        counter.fail_at = fail_at;
        vxp_edit_report report;
        const vxp_result result = cut_mast(&grid, &report);
        has_failed = counter.made >= fail_at;
        counter.fail_at = 0;
        if (has_failed) {
            assert_refused(world, result, VXP_ERROR_MEMORY, "out of memory");
            model_check(&grid);
            assert_ok(world, cut_mast(&grid, &report));
        }
        assert_true(key == 0 || key == info_of(world, report.pieces[0].terrain).key);
        key = info_of(world, report.pieces[0].terrain).key;
        model_destroy(&grid);
        vxp_world_destroy(world);
        assert_int_equal(counter.live, 0);
    }
}

static void a_world_load_that_runs_out_of_memory_changes_nothing(void **state) {
    static uint8_t saved[1 << 14], before[1 << 14], after[1 << 14];
    size_t saved_size, before_size, after_size;
    model source = make_mast(*state, 9, VXP_LOOSE_FALL);
    const vxp_collider_desc ball = vxp_collider_desc_default();
    assert_ok(*state, vxp_collider_create(*state, &ball, &(vxp_collider){0}));
    assert_ok(*state, cut_mast(&source, NULL));
    assert_ok(*state, vxp_world_save(*state, saved, sizeof saved, &saved_size));
    model_destroy(&source);

    allocations counter = {0};
    vxp_world *world = faulty_world(&counter);
    free(make_mast(world, 9, VXP_LOOSE_FALL).cells);
    free(make_mast(world, 1, VXP_LOOSE_STAY).cells);
    assert_ok(world, vxp_world_save(world, before, sizeof before, &before_size));
    vxp_result result = VXP_ERROR_MEMORY;
    for (int fail_at = 1; result == VXP_ERROR_MEMORY; fail_at++) {
        counter.made = 0;
        counter.fail_at = fail_at;
        result = vxp_world_load(world, saved, saved_size);
        counter.fail_at = 0;
        assert_ok(world, vxp_world_save(world, after, sizeof after, &after_size));
        assert_int_equal(after_size, result == VXP_OK ? saved_size : before_size);
        assert_memory_equal(after, result == VXP_OK ? saved : before, after_size);
    }
    assert_ok(world, result);
    vxp_world_destroy(world);
    assert_int_equal(counter.live, 0);
}

/* The search keeps what it visits, so the memory that it asks for shows how far it went. */
static size_t bytes_for_chip(bool has_ceiling) {
    const int32_t side = 512;
    allocations counter = {0};
    vxp_world *world = faulty_world(&counter);
    vxp_terrain_desc desc = sized_desc(side, side, side);
    desc.loose = VXP_LOOSE_SPLIT;
    desc.anchor_ground = false;
    desc.anchor_count = has_ceiling;
    desc.anchors[0] = (vxp_region){{0, side - 1, 0}, {side, 1, side}};
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.radius = 3000.0f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &fill, NULL, NULL));
    counter.bytes = 0;
    const float y = (float)side - 20.0f;
    vxp_edit_report report;
    assert_ok(world, cut_at(world, terrain, (vxp_vec3){0.0f, y - 5.0f, 0.0f}, (vxp_vec3){6.0f, 1.0f, 6.0f}, NULL));
    assert_ok(world, cut_at(world, terrain, (vxp_vec3){0.0f, y + 5.0f, 0.0f}, (vxp_vec3){6.0f, 1.0f, 6.0f}, NULL));
    assert_ok(world, cut_at(world, terrain, (vxp_vec3){5.0f, y, 0.0f}, (vxp_vec3){1.0f, 6.0f, 6.0f}, NULL));
    assert_ok(world, cut_at(world, terrain, (vxp_vec3){0.0f, y, 5.0f}, (vxp_vec3){6.0f, 6.0f, 1.0f}, &report));
    assert_int_equal(report.piece_cells, 4 * 8 * 4);
    vxp_world_destroy(world);
    return counter.bytes;
}

/* A search of all 262,144 bricks would take over 20 MB. */
static void a_chip_does_not_search_the_whole_terrain(void **state) {
    (void)state;
    assert_between((double)bytes_for_chip(false), 0.0, 200000.0);
    assert_between((double)bytes_for_chip(true), 0.0, 200000.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(a_free_terrain_keeps_its_largest_part),
        cpu_test(anchored_cells_stay_and_a_piece_splits_again),
        cmocka_unit_test(a_split_that_runs_out_of_memory_changes_nothing),
        cpu_test(a_world_load_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_chip_does_not_search_the_whole_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
