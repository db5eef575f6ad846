/* A world-wide edit against the same edit of each terrain in turn. */
#include "terrain/model.h"

#define TERRAINS 6
#define EDITED_LAYERS 3u

typedef struct level {
    vxp_world *world;
    model grids[TERRAINS];
} level;

/* Overlapping 2D and 3D terrains with several cell sizes. The last is on a layer that edits leave alone. */
static level make_level(vxp_world *world, float shift) {
    level made = {.world = world};
    set_hardnesses(world);
    for (int i = 0; i < TERRAINS; i++) {
        uint64_t random = (uint64_t)i;
        vxp_terrain_desc desc = i % 3 == 2 ? sized_desc(60, 40, 1) : sized_desc(30, 26, 20);
        desc.cell_size = i % 2 == 0 ? 1.0f : 0.7f;
        desc.pose.position = (vxp_vec3){shift + 9.0f * (float)(i - 2), 3.0f * (float)(i % 3), 0.0f};
        desc.pose.rotation.z = 0.1f * (float)i;
        desc.layers = i == TERRAINS - 1 ? 4 : 1 + (uint64_t)i % 2;
        desc.loose = i % 2 == 0 ? VXP_LOOSE_HAND_OVER : VXP_LOOSE_CRUMBLE;
        made.grids[i] = model_create(world, desc);
        model_add_blobs(&made.grids[i], &random, 8);
    }
    return made;
}

static void destroy_level(level *made) {
    for (int i = 0; i < TERRAINS; i++) {
        model_destroy(&made->grids[i]);
    }
}

static void assert_same_cells(const level *a, const level *b) {
    for (int i = 0; i < TERRAINS; i++) {
        assert_int_equal(hash_of(a->world, a->grids[i].terrain), hash_of(b->world, b->grids[i].terrain));
    }
}

static void edit_each_and_compare(const level *each, const level *wide, const vxp_edit_desc *edit,
                                  const vxp_world_edit_report *report) {
    size_t entry = 0;
    uint32_t removed = 0, removed_rock = 0;
    for (int i = 0; i < TERRAINS - 1; i++) {
        vxp_edit_report part;
        assert_ok(each->world, vxp_terrain_edit(each->world, each->grids[i].terrain, edit, NULL, &part));
        if (part.region.size.x > 0) {
            assert_true(entry < report->terrain_count);
            const vxp_edited_terrain *listed = &report->terrains[entry++];
            assert_int_equal(listed->terrain.id, wide->grids[i].terrain.id);
            assert_memory_equal(&listed->region, &part.region, sizeof part.region);
            assert_true(listed->added_cells == part.added_cells && listed->piece_count == part.piece_count);
        }
        removed += part.removed_cells + part.crumbled_cells + part.piece_cells;
        removed_rock += part.removed_by_material[1];
    }
    assert_int_equal(report->terrain_count, entry);
    assert_int_equal(report->removed_cells + report->crumbled_cells + report->piece_cells, removed);
    assert_int_equal(report->removed_by_material[1], removed_rock);
}

static void a_world_edit_and_its_replay_equal_an_edit_of_each_terrain(void **state) {
    const vxp_world_desc desc = vxp_world_desc_default();
    level wide = make_level(*state, 0.0f), each = make_level(test_world(&desc), 0.0f);
    level elsewhere = make_level(test_world(&desc), 500.0f);
    uint64_t random = 5;
    size_t most = 0;
    for (int round = 0; round < 80; round++) {
        const vxp_edit_desc edit = model_random_edit(&wide.grids[2], &random);
        vxp_world_edit_report report;
        if (edit.operation == VXP_EDIT_STAMP) {
            assert_refused(wide.world, vxp_world_edit(wide.world, &edit, 1, NULL, NULL), VXP_ERROR_ARGUMENT, "STAMP");
            continue;
        }
        uint8_t bytes[4096];
        size_t size;
        assert_ok(wide.world, vxp_world_serialize_edit(wide.world, &edit, EDITED_LAYERS, bytes, sizeof bytes, &size));
        assert_true(edit.shape == VXP_SHAPE_MASK || size <= (size_t)TERRAINS * VXP_EDIT_BYTES);
        assert_ok(wide.world, vxp_world_edit(wide.world, &edit, EDITED_LAYERS, NULL, &report));
        edit_each_and_compare(&each, &wide, &edit, &report);
        assert_refused(elsewhere.world, vxp_world_replay(elsewhere.world, bytes, size - 1, NULL, NULL),
                       VXP_ERROR_FORMAT, "edit");
        assert_ok(elsewhere.world, vxp_world_replay(elsewhere.world, bytes, size, NULL, NULL));
        assert_same_cells(&wide, &each);
        assert_same_cells(&wide, &elsewhere);
        most = report.terrain_count > most ? report.terrain_count : most;
    }
    assert_true(most >= 4);
    level *const all[] = {&wide, &each, &elsewhere};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        destroy_level(all[i]);
    }
    vxp_world_destroy(each.world);
    vxp_world_destroy(elsewhere.world);
}

static void a_failure_in_any_terrain_changes_none(void **state) {
    (void)state;
    allocations counter = {0};
    vxp_world *world = faulty_world(&counter);
    level made = make_level(world, 0.0f);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){12.0f, 12.0f, 8.0f};
    blast.radius = 9.0f;
    uint8_t bytes[TERRAINS * VXP_EDIT_BYTES];
    size_t size;
    assert_ok(world, vxp_world_serialize_explosion(world, &blast, EDITED_LAYERS, bytes, sizeof bytes, &size));
    uint64_t cursor = 0;
    const vxp_changed_region *changes;
    size_t count;
    assert_ok(world, vxp_world_poll_changes(world, &cursor, &changes, &count));
    vxp_world_edit_report report;
    int fail_at = 1;
    for (;; fail_at++) {
        counter.made = 0;
        counter.fail_at = fail_at;
        const vxp_result result = vxp_world_explode(world, &blast, EDITED_LAYERS, NULL, &report);
        counter.fail_at = 0;
        if (result == VXP_OK) {
            break;
        }
        assert_refused(world, result, VXP_ERROR_MEMORY, "out of memory");
        assert_ok(world, vxp_world_poll_changes(world, &cursor, &changes, &count));
        assert_int_equal(count, 0);
        model_check(&made.grids[fail_at % TERRAINS]);
    }
    assert_true(fail_at > 10 && report.terrain_count >= 3);
    destroy_level(&made);
    assert_refused(world, vxp_world_replay(world, bytes, size, NULL, NULL), VXP_ERROR_ARGUMENT, "key 1");
    vxp_world_destroy(world);
    assert_int_equal(counter.live, 0);
}

static vxp_terrain make_slab(vxp_world *world, float x, uint8_t mark) {
    vxp_terrain_desc desc = sized_desc(16, 64, 16);
    desc.pose.position.x = x;
    model grid = model_create(world, desc);
    for (size_t i = 0; i < grid.count; i++) {
        const vxp_ivec3 at = model_place(&grid, i);
        grid.cells[i] = (vxp_cell){(uint8_t)at.x, (uint8_t)at.y, mark, 1};
    }
    model_upload(&grid);
    free(grid.cells);
    return grid.terrain;
}

static void debris_is_pushed_once_and_sampled_evenly(void **state) {
    vxp_world *world = *state;
    enum { CAPACITY = 2048 };
    static vxp_particle particles[CAPACITY];
    make_slab(world, -16.0f, 0);
    make_slab(world, 0.0f, 1);
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = CAPACITY;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.speed = (vxp_range){0};
    assert_ok(world, vxp_pool_create(world, &pool, &launch.pool));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){0.0f, 69.0f, 8.0f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){0.0f, 64.0f, 8.0f};
    blast.push_radius = 10.0f;
    vxp_world_edit_report report;
    size_t count;
    assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, NULL, &report));
    assert_ok(world, vxp_pool_read_wait(world, launch.pool, particles, CAPACITY, &count));
    assert_true(report.terrain_count == 2 && count == 1);
    assert_near(particles[0].velocity.y, blast.push_speed / 2.0, 0.05);

    blast.radius = 100.0f;
    assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, &launch, &report));
    assert_ok(world, vxp_pool_read_wait(world, launch.pool, particles, CAPACITY, &count));
    assert_int_equal(count, CAPACITY);
    int by_height[2][8] = {{0}}, by_column[8] = {0};
    for (size_t i = 0; i < count; i++) {
        by_height[particles[i].cell.b % 2][particles[i].cell.g / 8 % 8]++;
        by_column[particles[i].cell.r % 8]++;
    }
    for (int i = 0; i < 8; i++) {
        assert_near(by_height[0][i], CAPACITY / 16.0, 4.0);
        assert_near(by_height[1][i], CAPACITY / 16.0, 4.0);
        assert_near(by_column[i], CAPACITY / 8.0, 60.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(a_world_edit_and_its_replay_equal_an_edit_of_each_terrain),
        cmocka_unit_test(a_failure_in_any_terrain_changes_none),
        gpu_test(debris_is_pushed_once_and_sampled_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
