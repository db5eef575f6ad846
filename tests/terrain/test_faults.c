#include "terrain/model.h"

#include <stdio.h>

#define SAVE_PATH "terrain-faults.vxpt"
#define ACTION_COUNT 10

/* A table on one leg. */
static model make_table(vxp_world *world) {
    vxp_terrain_desc desc = sized_desc(128, 96, 1);
    desc.loose = VXP_LOOSE_HAND_OVER;
    model grid = model_create(world, desc);
    model_set_box(&grid, (vxp_region){{32, 0, 0}, {32, 64, 1}}, rock);
    model_set_box(&grid, (vxp_region){{3, 64, 0}, {120, 20, 1}}, rock);
    return grid;
}

static vxp_result act(model *grid, int action) {
    vxp_world *world = grid->world;
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = (vxp_edit_operation)(action < 3 ? action : VXP_EDIT_STAMP);
    edit.position = (vxp_vec3){48.0f, 30.0f, 0.0f};
    edit.radius = 20.0f;
    const vxp_voxel voxels[] = {{0, 0, 0, rock}, {99, 0, 0, rock}};
    edit.voxels = (vxp_voxel_list){voxels, 2, {100, 1, 1}};
    const vxp_cell row[100] = {rock, [99] = rock};
    const vxp_outline *outlines;
    uint8_t bytes[VXP_EDIT_BYTES];
    size_t size;
    vxp_terrain made = {0};
    switch (action) {
    case 4:
        assert_ok(world, vxp_terrain_serialize_edit(world, grid->terrain, &edit, bytes, sizeof bytes, &size));
        return vxp_terrain_replay(world, grid->terrain, bytes, size, NULL, NULL);
    case 5:
        return vxp_terrain_write(world, grid->terrain, (vxp_region){.size = {100, 1, 1}}, row);
    case 6:
        return vxp_terrain_trace_outlines(world, grid->terrain, (vxp_region){.size = grid->desc.size}, 0.0f, &outlines,
                                          &size);
    case 7:
        return vxp_terrain_save_file(world, grid->terrain, SAVE_PATH);
    case 8:
        return vxp_terrain_restore_file(world, grid->terrain, SAVE_PATH);
    case 9:
        return vxp_terrain_load_file(world, SAVE_PATH, &made);
    default:
        return vxp_terrain_edit(world, grid->terrain, &edit, NULL, NULL);
    }
}

static void each_allocation_may_fail(void **state) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        model sound = make_table(*state);
        assert_ok(sound.world, act(&sound, action));
        int failures = 0;
        for (bool has_failed = true; has_failed; failures += has_failed) {
            allocations counter = {0};
            vxp_world *world = faulty_world(&counter);
            model grid = make_table(world);
            counter.made = 0;
            counter.fail_at = failures + 1;
            const vxp_result result = act(&grid, action);
            has_failed = counter.made >= counter.fail_at;
            counter.fail_at = 0;
            if (has_failed) {
                assert_refused(world, result, VXP_ERROR_MEMORY, "out of memory");
                model_check(&grid);
                assert_ok(world, act(&grid, action));
            }
            assert_int_equal(hash_of(world, grid.terrain), hash_of(sound.world, sound.terrain));
            model_destroy(&grid);
            vxp_world_destroy(world);
            assert_int_equal(counter.live, 0);
        }
        assert_true(failures > 0);
        model_destroy(&sound);
    }
    assert_int_equal(remove(SAVE_PATH), 0);
}

/* Sets one field of a good desc, and expects `call` to name it. */
#define assert_field_refused(good, field, value, call, code)                                                           \
    do {                                                                                                               \
        desc = (good);                                                                                                 \
        desc.field = (value);                                                                                          \
        assert_refused(world, call, code, "desc." #field);                                                             \
    } while (0)

static void bad_terrains_are_refused(void **state) {
    vxp_world *world = *state;
    const vxp_terrain_desc good = sized_desc(8, 8, 8);
    vxp_terrain_desc desc;
    vxp_terrain terrain;
    const vxp_ivec3 too_large[] = {{16385, 1, 1}, {8193, 2, 2}, {8192, 1025, 8192}, {INT32_MAX, INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(too_large); i++) {
        assert_field_refused(good, size, too_large[i], vxp_terrain_create(world, &desc, &terrain), VXP_ERROR_LIMIT);
    }
#define REFUSE(field, value)                                                                                           \
    assert_field_refused(good, field, value, vxp_terrain_create(world, &desc, &terrain), VXP_ERROR_ARGUMENT)
    REFUSE(size, ((vxp_ivec3){4, 4, 0}));
    REFUSE(cell_size, 0.0f);
    REFUSE(pose, ((vxp_pose){.rotation.w = 0.0f}));
    REFUSE(border, (vxp_border)2);
    REFUSE(max_distance, NAN);
    REFUSE(max_distance, 0.0f);
    REFUSE(loose, (vxp_loose_policy)5);
    REFUSE(anchor_count, VXP_MAX_ANCHORS + 1);
#undef REFUSE
    assert_refused(world, vxp_terrain_create(world, NULL, &terrain), VXP_ERROR_ARGUMENT, "vxp_terrain_desc_default");
    assert_refused(world, vxp_terrain_create(world, &good, NULL), VXP_ERROR_ARGUMENT, "terrain");
}

static void bad_edits_and_movers_are_refused(void **state) {
    vxp_world *world = *state;
    model grid = make_table(world);
    vxp_edit_desc good = vxp_edit_desc_default();
#define REFUSE(field, value, code)                                                                                     \
    assert_field_refused(good, field, value, vxp_terrain_edit(world, grid.terrain, &desc, NULL, NULL), code)
    {
        vxp_edit_desc desc;
        REFUSE(operation, (vxp_edit_operation)4, VXP_ERROR_ARGUMENT);
        REFUSE(shape, (vxp_edit_shape)4, VXP_ERROR_ARGUMENT);
        REFUSE(position, ((vxp_vec3){0.0f, INFINITY, 0.0f}), VXP_ERROR_ARGUMENT);
        REFUSE(radius, -1.0f, VXP_ERROR_ARGUMENT);
        REFUSE(radius, 1.0e6f, VXP_ERROR_LIMIT);
        REFUSE(power, VXP_INDESTRUCTIBLE, VXP_ERROR_ARGUMENT);
        good.operation = VXP_EDIT_FILL;
        REFUSE(cell, air, VXP_ERROR_ARGUMENT);
        good.shape = VXP_SHAPE_CAPSULE;
        REFUSE(end, ((vxp_vec3){1.0e6f, 0.0f, 0.0f}), VXP_ERROR_LIMIT);
        good.shape = VXP_SHAPE_MASK;
        REFUSE(mask, NULL, VXP_ERROR_ARGUMENT);
        good.mask = (const uint8_t *)"x";
        REFUSE(half_extents, ((vxp_vec3){NAN, 1.0f, 1.0f}), VXP_ERROR_ARGUMENT);
        REFUSE(rotation, ((vxp_quat){0}), VXP_ERROR_ARGUMENT);
        REFUSE(mask_size, ((vxp_ivec3){32768, 32768, 1}), VXP_ERROR_LIMIT);
        good.operation = VXP_EDIT_STAMP;
        REFUSE(voxels, ((vxp_voxel_list){&(vxp_voxel){1, 0, 0, rock}, 1, {1, 1, 1}}), VXP_ERROR_ARGUMENT);
        REFUSE(voxels, ((vxp_voxel_list){.count = SIZE_MAX}), VXP_ERROR_LIMIT);
        REFUSE(offset, ((vxp_ivec3){INT32_MIN, 0, 0}), VXP_ERROR_ARGUMENT);
    }
#undef REFUSE
    vxp_mover_desc desc;
    vxp_mover mover = {0};
#define REFUSE(field, value)                                                                                           \
    assert_field_refused(vxp_mover_desc_default(), field, value,                                                       \
                         vxp_mover_step(world, grid.terrain, &desc, 0.1f, &mover), VXP_ERROR_ARGUMENT)
    REFUSE(radius, 0.0f);
    REFUSE(height, 0.5f);
    REFUSE(up, ((vxp_vec3){0.0f, 0.0f, 1.0f}));
    REFUSE(step_height, -1.0f);
    REFUSE(snap_distance, INFINITY);
    REFUSE(max_slope, 45.0f);
#undef REFUSE
    desc = vxp_mover_desc_default();
    mover.velocity.x = 1.0e9f;
    assert_refused(world, vxp_mover_step(world, grid.terrain, &desc, NAN, &mover), VXP_ERROR_ARGUMENT, "seconds");
    assert_refused(world, vxp_mover_step(world, grid.terrain, &desc, 1.0f, &mover), VXP_ERROR_LIMIT, "mover.velocity");
    model_check(&grid);
    model_destroy(&grid);
}

/* Calls every function that takes a terrain, and expects `code` from each. One of the arguments is bad. */
static void call_all(vxp_world *world, vxp_terrain terrain, void *output, vxp_result code) {
    const vxp_vec3 zero = {0};
    const vxp_capsule capsule = {.radius = 1.0f};
    const vxp_region one = {.size = {1, 1, 1}};
    const vxp_edit_desc edit = vxp_edit_desc_default();
    const vxp_explosion_desc blast = vxp_explosion_desc_default();
    const vxp_mover_desc mover = vxp_mover_desc_default();
    const vxp_result results[] = {
        vxp_terrain_get_info(world, terrain, output),
        vxp_terrain_write(world, terrain, one, output),
        vxp_terrain_read(world, terrain, one, output),
        vxp_terrain_hash(world, terrain, output),
        vxp_terrain_edit(world, terrain, output, NULL, NULL),
        vxp_terrain_explode(world, terrain, output, NULL, NULL),
        vxp_terrain_replay(world, terrain, output, 20, NULL, NULL),
        vxp_terrain_serialize_edit(world, terrain, &edit, NULL, 0, output),
        vxp_terrain_serialize_explosion(world, terrain, &blast, NULL, 0, output),
        vxp_terrain_get_cell(world, terrain, zero, output),
        vxp_terrain_find_nearest(world, terrain, zero, 1.0f, output),
        vxp_terrain_cast_ray(world, terrain, zero, zero, output),
        vxp_terrain_cast_sphere(world, terrain, zero, 1.0f, zero, output),
        vxp_terrain_cast_capsule(world, terrain, capsule, zero, output),
        vxp_terrain_overlap(world, terrain, capsule, output),
        vxp_terrain_trace_outlines(world, terrain, one, 0.0f, output, output),
        vxp_mover_step(world, terrain, &mover, 0.0f, output),
        vxp_terrain_save(world, terrain, NULL, 0, output),
        vxp_terrain_save_file(world, terrain, output),
        vxp_terrain_restore(world, terrain, output, 20),
        vxp_terrain_set_pose(world, terrain, (vxp_pose){.rotation.w = 0.0f}),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_that(results[i] == code, "call %zu gave %s", i, vxp_result_name(results[i]));
    }
}

static void bad_handles_pointers_and_numbers_are_refused(void **state) {
    vxp_world *world = *state, *other = faulty_world(&(allocations){0});
    model grid = make_table(world), stale = make_table(world), foreign = make_table(other);
    void *output = test_allocate(1, 4096);
    model_destroy(&stale);
    call_all(NULL, grid.terrain, output, VXP_ERROR_ARGUMENT);
    call_all(world, grid.terrain, NULL, VXP_ERROR_ARGUMENT);
    call_all(world, stale.terrain, output, VXP_ERROR_HANDLE);
    call_all(world, foreign.terrain, output, VXP_ERROR_HANDLE);
    assert_refused(world, vxp_terrain_destroy(world, stale.terrain), VXP_ERROR_HANDLE, "destroyed");

    const vxp_terrain terrain = grid.terrain;
    const vxp_vec3 zero = {0}, bad = {0.0f, NAN, 0.0f};
    const vxp_region outside = {{120, 0, 0}, {INT32_MAX, 1, 1}};
    const vxp_result invalid = VXP_ERROR_ARGUMENT;
    size_t size;
    assert_refused(world, vxp_terrain_read(world, terrain, outside, output), invalid, "region");
    assert_refused(world, vxp_terrain_write(world, terrain, outside, output), invalid, "region");
    assert_refused(world, vxp_terrain_trace_outlines(world, terrain, outside, 0.0f, output, &size), invalid, "region");
    assert_refused(world, vxp_terrain_get_cell(world, terrain, bad, output), invalid, "point");
    assert_refused(world, vxp_terrain_find_nearest(world, terrain, zero, -1.0f, output), invalid, "max_distance");
    assert_refused(world, vxp_terrain_cast_ray(world, terrain, zero, bad, output), invalid, "translation");
    assert_refused(world, vxp_terrain_cast_sphere(world, terrain, zero, 0.0f, zero, output), invalid, "radius");
    assert_refused(world, vxp_terrain_overlap(world, terrain, (vxp_capsule){zero, bad, 1.0f}, output), invalid,
                   "capsule.b");
    assert_refused(world, vxp_terrain_save(world, terrain, output, 10, &size), invalid, "capacity");
    model_check(&grid);
    free(output);
    model_destroy(&grid);
    model_destroy(&foreign);
    vxp_world_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(each_allocation_may_fail),
        cpu_test(bad_terrains_are_refused),
        cpu_test(bad_edits_and_movers_are_refused),
        cpu_test(bad_handles_pointers_and_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
