/* A portable world keeps to what GL 4.3 guarantees, and gets the same results. */
#include "guest/tour.h"

static vxp_world_desc watched_desc(void) {
    vxp_world_desc desc = spy_world_desc();
    desc.portable = true;
    spy.checks_limits = true;
    return desc;
}

static void the_tour_keeps_to_the_limits_with_the_same_results(void **state) {
    (void)state;
    const vxp_world_desc desc = watched_desc();
    assert_int_equal(tour_run(&desc, (tour_guide){0}), tour_plain_digest());
}

/* GL cannot tell how much shared memory a kernel has, but it refuses to link one with more than the driver's limit. */
static void this_driver_holds_kernels_to_32_kib_of_shared_memory(void **state) {
    (void)state;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, &limit);
    if (limit > 32768) {
        print_message("skipped: this driver allows %d bytes; llvmpipe checks the guarantee\n", limit);
        skip();
    }
    const char *const source = "#version 430\nlayout(local_size_x = 64) in;\nshared uint words[8193];\n"
                               "buffer B { uint b[]; };\nvoid main() { words[b[0]] = b[1]; b[2] = words[b[3]]; }";
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    GLint is_linked = GL_TRUE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glDeleteProgram(program);
    assert_false(is_linked);
}

static void the_largest_objects_work_and_larger_ones_are_refused(void **state) {
    (void)state;
    const vxp_world_desc desc = watched_desc();
    vxp_world *world = test_world(&desc);
    vxp_pool_desc pool = vxp_pool_desc_default();
    vxp_launch_desc launch = vxp_launch_desc_default();
    pool.capacity = (1u << 20) + 1;
    assert_refused(world, vxp_pool_create(world, &pool, &launch.pool), VXP_ERROR_LIMIT, "portable");
    pool.capacity--;
    assert_ok(world, vxp_pool_create(world, &pool, &launch.pool));

    vxp_voxels_desc voxels = vxp_voxels_desc_default();
    vxp_voxels made;
    voxels.capacity = (1u << 21) + 1;
    assert_refused(world, vxp_voxels_create(world, &voxels, &made), VXP_ERROR_LIMIT, "portable");

    /* Its field has more bytes than a storage block. */
    vxp_terrain_desc map = vxp_terrain_desc_default();
    vxp_terrain terrain;
    vxp_field field;
    vxp_edit_desc fill = vxp_edit_desc_default();
    map.size = (vxp_ivec3){4096, test_is_full() ? 4096 : 1100, 1};
    fill.operation = VXP_EDIT_FILL;
    fill.position = (vxp_vec3){4000.5f, 1000.5f, 0.0f};
    fill.radius = 20.0f;
    assert_ok(world, vxp_terrain_create(world, &map, &terrain));
    assert_ok(world, vxp_terrain_edit(world, terrain, &fill, NULL, NULL));

    const vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_pool_stats stats;
    float distance = 0.0f;
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, pool.capacity));
    assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    assert_ok(world, vxp_pool_get_stats_wait(world, launch.pool, &stats));
    assert_int_equal(stats.live, pool.capacity);
    assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
    assert_ok(world, vxp_field_read_wait(world, field, (vxp_region){{4030, 1000, 0}, {1, 1, 1}}, &distance));
    assert_near(distance, 9.5, 1.0);
    vxp_world_destroy(world);
    assert_int_equal(test_take_gl_errors(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_keeps_to_the_limits_with_the_same_results),
        gpu_test(this_driver_holds_kernels_to_32_kib_of_shared_memory),
        cmocka_unit_test(the_largest_objects_work_and_larger_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
