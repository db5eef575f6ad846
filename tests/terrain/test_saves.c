#define _XOPEN_SOURCE 700

#include "support/seal.h"
#include "terrain/model.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct saved {
    uint8_t bytes[1 << 16];
    size_t size;
} saved;

static void save(vxp_world *world, vxp_terrain terrain, saved *into) {
    assert_ok(world, vxp_terrain_save(world, terrain, into->bytes, sizeof into->bytes, &into->size));
}

/* What the fixtures hold: uniform bricks, some of few colours, and some with a colour for each cell. */
static model make_fixture(vxp_world *world, int32_t depth) {
    vxp_terrain_desc desc = moved_desc(depth == 1 ? sized_desc(70, 66, 1) : sized_desc(18, 34, depth));
    desc.border = VXP_BORDER_SOLID;
    desc.loose = VXP_LOOSE_CRUMBLE;
    desc.anchor_count = 1;
    desc.anchors[0] = (vxp_region){{1, 2, 0}, {3, 4, 1}};
    model grid = model_create(world, desc);
    for (size_t i = 0; i < grid.count; i++) {
        const vxp_ivec3 at = model_place(&grid, i);
        const vxp_cell striped = {(uint8_t)(at.x % 3), 2, 3, 2},
                       varied = {(uint8_t)at.x, (uint8_t)at.y, (uint8_t)at.z, 3};
        grid.cells[i] = at.y < 16 ? rock : at.y < 21 ? striped : at.y > 31 && at.y < 34 && at.x % 4 == 0 ? varied : air;
    }
    model_upload(&grid);
    return grid;
}

static void version_1_snapshots_still_load(void **state) {
    vxp_world *world = *state;
    const char *paths[] = {FIXTURES "/flat_v1.vxpt", FIXTURES "/deep_v1.vxpt"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        model grid = make_fixture(world, i == 0 ? 1 : 9);
        static saved fresh, loaded;
        save(world, grid.terrain, &fresh);
        assert_ok(world, vxp_terrain_load_file(world, paths[i], &grid.terrain));
        model_check(&grid);
        /* The rest of the desc came back too. */
        save(world, grid.terrain, &loaded);
        assert_int_equal(loaded.size, fresh.size);
        assert_memory_equal(loaded.bytes, fresh.bytes, fresh.size);
        model_destroy(&grid);
    }
}

static void a_load_undoes_edits_and_moves(void **state) {
    vxp_world *world = *state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        uint64_t random = seed;
        model grid = model_create(world, seed % 2 == 0 ? sized_desc(101, 67, 1) : sized_desc(27, 33, 21));
        for (size_t i = 0; i < 3000; i++) {
            grid.cells[i] = (vxp_cell){(uint8_t)(test_random(&random) % (seed * 28 + 1)), 1, 2, (uint8_t)(1 + i % 2)};
        }
        model_add_blobs(&grid, &random, 4);
        static saved snapshot;
        save(world, grid.terrain, &snapshot);
        for (int i = 0; i < 20; i++) {
            const vxp_edit_desc edit = model_random_edit(&grid, &random);
            assert_ok(world, vxp_terrain_edit(world, grid.terrain, &edit, NULL, NULL));
        }
        assert_ok(world, vxp_terrain_set_pose(world, grid.terrain, vxp_pose_at((vxp_vec3){5.0f, 0.0f, 0.0f})));
        assert_ok(world, vxp_terrain_restore(world, grid.terrain, snapshot.bytes, snapshot.size));
        model_check(&grid);
        vxp_terrain_info info;
        assert_ok(world, vxp_terrain_get_info(world, grid.terrain, &info));
        assert_near(info.pose.position.x, 0.0, 0.0);
        model_destroy(&grid);
    }
}

static void snapshots_are_compact(void **state) {
    model grid = model_create(*state, sized_desc(1024, 512, 1));
    uint64_t random = 1;
    size_t size;
    model_add_blobs(&grid, &random, 8);
    assert_ok(grid.world, vxp_terrain_save(grid.world, grid.terrain, NULL, 0, &size));
    assert_between((double)size, 100.0, (double)grid.count / 16.0);
    model_destroy(&grid);
}

static void a_damaged_snapshot_is_refused_and_changes_nothing(void **state) {
    vxp_world *world = *state;
    model source = make_fixture(world, 9), target = model_create(world, source.desc);
    model_set_box(&target, (vxp_region){{1, 1, 1}, {5, 5, 5}}, rock);
    static saved snapshot;
    save(world, source.terrain, &snapshot);
    for (size_t i = 0; i < snapshot.size; i++) {
        assert_refused(world, vxp_terrain_restore(world, target.terrain, snapshot.bytes, i), VXP_ERROR_FORMAT,
                       "snapshot");
        snapshot.bytes[i] ^= (uint8_t)(1u << i % 8);
        assert_refused(world, vxp_terrain_restore(world, target.terrain, snapshot.bytes, snapshot.size),
                       VXP_ERROR_FORMAT, "snapshot");
        snapshot.bytes[i] ^= (uint8_t)(1u << i % 8);
    }
    snapshot.bytes[4] = 3;
    test_seal(snapshot.bytes, snapshot.size);
    assert_refused(world, vxp_terrain_restore(world, target.terrain, snapshot.bytes, snapshot.size), VXP_ERROR_FORMAT,
                   "version 3");
    model flat = make_fixture(world, 1);
    save(world, flat.terrain, &snapshot);
    assert_refused(world, vxp_terrain_restore(world, target.terrain, snapshot.bytes, snapshot.size), VXP_ERROR_ARGUMENT,
                   "70 x 66 x 1");
    /* A grid one cell narrower has the same bricks, but they then hold cells outside it. */
    snapshot.bytes[6]--;
    test_seal(snapshot.bytes, snapshot.size);
    vxp_terrain made = {0};
    assert_refused(world, vxp_terrain_load(world, snapshot.bytes, snapshot.size, &made), VXP_ERROR_FORMAT, "rules");
    assert_int_equal(made.id, 0);
    model_check(&target);
    model_destroy(&flat);
    model_destroy(&source);
    model_destroy(&target);
}

/* A limit on the size of files stands in for a full disk. */
static vxp_result save_to_full_disk(const model *grid, const char *path) {
    struct rlimit old;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &old), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, old.rlim_max}), 0);
    const vxp_result result = vxp_terrain_save_file(grid->world, grid->terrain, path);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &old), 0);
    return result;
}

static void a_failed_save_keeps_the_old_file(void **state) {
    vxp_world *world = *state;
    char folder[] = "saves-XXXXXX", path[64], link[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/h\xC3\xB6hle 1.vxpt", folder);
    snprintf(link, sizeof link, "%s/link", folder);
    model grid = make_fixture(world, 1);
    assert_refused(world, vxp_terrain_restore_file(world, grid.terrain, path), VXP_ERROR_FILE, path);
    assert_refused(world, vxp_terrain_load_file(world, folder, &grid.terrain), VXP_ERROR_FILE, "directory");
    assert_refused(world, vxp_terrain_save_file(world, grid.terrain, folder), VXP_ERROR_FILE, "directory");
    assert_refused(world, vxp_terrain_save_file(world, grid.terrain, "no such folder/a"), VXP_ERROR_FILE,
                   "no such folder");
    assert_ok(world, vxp_terrain_save_file(world, grid.terrain, path));

    assert_ok(world, vxp_terrain_write(world, grid.terrain, (vxp_region){.size = {1, 1, 1}}, &air));
    assert_refused(world, save_to_full_disk(&grid, path), VXP_ERROR_FILE, "untouched");
    assert_ok(world, vxp_terrain_restore_file(world, grid.terrain, path));
    model_check(&grid);

    assert_int_equal(symlink(strchr(path, '/') + 1, link), 0);
    model_set_box(&grid, (vxp_region){.size = {9, 9, 1}}, air);
    assert_ok(world, vxp_terrain_save_file(world, grid.terrain, link));
    assert_ok(world, vxp_terrain_restore_file(world, grid.terrain, path));
    model_check(&grid);

    assert_int_equal(truncate(path, (off_t)VXP_MAX_LARGE_SNAPSHOT_BYTES + 1), 0);
    assert_refused(world, vxp_terrain_restore_file(world, grid.terrain, path), VXP_ERROR_LIMIT, "limit");
    assert_true(remove(path) == 0 && remove(link) == 0);
    assert_int_equal(rmdir(folder), 0); /* So no draft was left behind. */
    model_destroy(&grid);
}

static void a_save_follows_links_to_a_file_that_does_not_exist_yet(void **state) {
    vxp_world *world = *state;
    char folder[] = "links-XXXXXX", first[64], second[64], target[64];
    assert_non_null(mkdtemp(folder));
    snprintf(first, sizeof first, "%s/first", folder);
    snprintf(second, sizeof second, "%s/second", folder);
    snprintf(target, sizeof target, "%s/target", folder);
    assert_true(symlink("second", first) == 0 && symlink("target", second) == 0);
    model grid = make_fixture(world, 1);
    assert_ok(world, vxp_terrain_save_file(world, grid.terrain, first));
    assert_ok(world, vxp_terrain_restore_file(world, grid.terrain, target));

    assert_true(remove(target) == 0 && symlink("first", target) == 0);
    assert_refused(world, vxp_terrain_save_file(world, grid.terrain, first), VXP_ERROR_FILE, "links");
    assert_true(remove(first) == 0 && remove(second) == 0 && remove(target) == 0 && rmdir(folder) == 0);
    model_destroy(&grid);
}

static void a_region_restores_its_own_cells_and_no_others(void **state) {
    vxp_world *world = *state;
    for (uint64_t seed = 0; seed < 2; seed++) {
        uint64_t random = seed;
        const vxp_terrain_desc desc = seed == 0 ? sized_desc(530, 270, 1) : sized_desc(131, 70, 19);
        model source = model_create(world, desc), target = model_create(world, desc);
        model_add_blobs(&source, &random, 6);
        model_add_blobs(&target, &random, 6);
        model_set_box(&source, (vxp_region){.size = {desc.size.x / 2, desc.size.y, desc.size.z}}, rock);
        for (int round = 0; round < 12; round++) {
            static uint8_t bytes[1 << 20];
            const vxp_region region = model_random_region(&source, &random);
            vxp_region restored;
            size_t size;
            assert_ok(world, vxp_terrain_save_region(world, source.terrain, region, bytes, sizeof bytes, &size));
            assert_refused(world, vxp_terrain_restore_region(world, target.terrain, bytes, size - 1, NULL),
                           VXP_ERROR_FORMAT, "region");
            assert_ok(world, vxp_terrain_restore_region(world, target.terrain, bytes, size, &restored));
            assert_memory_equal(&restored, &region, sizeof region);
            for (size_t i = 0; i < target.count; i++) {
                target.cells[i] = region_holds(region, model_place(&target, i)) ? source.cells[i] : target.cells[i];
            }
            model_check(&target);
        }
        model_destroy(&source);
        model_destroy(&target);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(version_1_snapshots_still_load),
        cpu_test(a_load_undoes_edits_and_moves),
        cpu_test(snapshots_are_compact),
        cpu_test(a_damaged_snapshot_is_refused_and_changes_nothing),
        cpu_test(a_failed_save_keeps_the_old_file),
        cpu_test(a_save_follows_links_to_a_file_that_does_not_exist_yet),
        cpu_test(a_region_restores_its_own_cells_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
