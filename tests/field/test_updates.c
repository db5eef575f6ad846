#include "field/oracle.h"
#include "support/debris.h"

static void random_edits_match_a_fresh_build(vxp_world *world, vxp_ivec3 size, float max_distance, int edits) {
    const mask cells = mask_create(size.x, size.y, size.z);
    mask_fill_with_caves(&cells, size.z == 1 ? 150.0f : 40.0f, 3);
    const vxp_terrain terrain = mask_terrain(world, &cells, max_distance);
    /* Its corners are on no boundary of a brick, or of a texel of the field's solid bits. */
    const vxp_region region = {{27, 5, size.z / 7}, {size.x / 2 + 1, size.y - 9, size.z - size.z / 5}};
    vxp_field of_region;
    assert_ok(world, vxp_terrain_get_field(world, terrain, &(vxp_field){0}));
    assert_ok(world, vxp_terrain_create_field(world, terrain, region, &of_region));
    uint64_t seed = 9;
    for (int i = 0; i < edits; i++) {
        vxp_edit_desc edit = vxp_edit_desc_default();
        edit.operation = test_random(&seed) % 4 == 0 ? VXP_EDIT_FILL : VXP_EDIT_CARVE;
        edit.position =
            (vxp_vec3){test_random_range(&seed, 0.0f, (float)size.x), test_random_range(&seed, 0.0f, (float)size.y),
                       test_random_range(&seed, 0.0f, (float)size.z)};
        edit.radius = test_random_range(&seed, 0.5f, edit.operation == VXP_EDIT_FILL ? 3.0f : 9.0f);
        assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, NULL));
        if (test_random(&seed) % 4 != 0) {
            assert_ok(world, vxp_world_flush(world));
        }
    }
    assert_ok(world, vxp_terrain_read(world, terrain, (vxp_region){.size = size}, cells.cells));
    float *updated = read_field(world, terrain);
    float *fresh = read_field(world, mask_terrain(world, &cells, max_distance));
    assert_memory_equal(updated, fresh, cells.count * sizeof(float));
    free(fresh);

    const mask part = mask_create(region.size.x, region.size.y, region.size.z);
    assert_ok(world, vxp_terrain_read(world, terrain, region, part.cells));
    assert_ok(world, vxp_field_read_wait(world, of_region, (vxp_region){.size = region.size}, updated));
    fresh = read_field(world, mask_terrain(world, &part, max_distance));
    assert_memory_equal(updated, fresh, part.count * sizeof(float));
    free(updated);
    free(fresh);
    free(part.cells);
    free(cells.cells);
}

static void edits_in_the_default_band(void **state) {
    random_edits_match_a_fresh_build(*state, (vxp_ivec3){500, 333, 1}, VXP_DISTANCE_AUTO, 1000);
    random_edits_match_a_fresh_build(*state, (vxp_ivec3){100, 70, 90}, VXP_DISTANCE_AUTO, test_is_full() ? 1000 : 150);
}

/* The maps are much wider than the halo, so these really are local floods. */
static void edits_in_a_flooded_band(void **state) {
    const int edits = test_is_full() ? 1000 : 60;
    random_edits_match_a_fresh_build(*state, (vxp_ivec3){1100, 601, 1}, 50.0f, edits);
    random_edits_match_a_fresh_build(*state, (vxp_ivec3){400, 40, 33}, 16.0f, edits / 2);
    random_edits_match_a_fresh_build(*state, (vxp_ivec3){200, 150, 1}, VXP_DISTANCE_FULL, edits);
}

static void a_field_takes_memory_only_on_request(void **state) {
    vxp_world *world = *state;
    vxp_world_info empty;
    assert_ok(world, vxp_world_get_info(world, &empty));
    const vxp_ivec3 sizes[] = {{16384, 4096, 1}, {512, 256, 512}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        vxp_terrain_desc desc = vxp_terrain_desc_default();
        desc.size = sizes[i];
        vxp_terrain terrain;
        vxp_world_info info;
        assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
        assert_ok(world, vxp_world_get_info(world, &info));
        assert_int_equal(info.gpu_bytes, empty.gpu_bytes);
        vxp_field field;
        assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
        assert_ok(world, vxp_world_get_info(world, &info));
        assert_between((double)(info.gpu_bytes - empty.gpu_bytes), 2.0 * (1 << 26), 2.2 * (1 << 26));
        if (test_is_full()) {
            const vxp_region corner = {{sizes[i].x - 6, sizes[i].y - 1, sizes[i].z - 1}, {6, 1, 1}};
            const vxp_cell cells[6] = {[5] = {.material = 1}};
            float distances[6];
            assert_ok(world, vxp_terrain_write(world, terrain, corner, cells));
            assert_ok(world, vxp_field_read_wait(world, field, corner, distances));
            assert_near(distances[0], 4.5, 1.0e-4);
        }
        assert_ok(world, vxp_terrain_destroy(world, terrain));
    }
}

static void a_terrain_too_large_for_a_field_offers_that_of_a_region(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){4096, 512, 4096}, 0.5f);
    test_fill(world, terrain, (vxp_region){{4000, 100, 4000}, {96, 10, 96}}, 1);
    assert_ok(world, vxp_terrain_set_pose(world, terrain, vxp_pose_at((vxp_vec3){-2000.0f, 0.0f, -2000.0f})));
    vxp_field fields[2];
    assert_refused(world, vxp_terrain_get_field(world, terrain, &fields[0]), VXP_ERROR_LIMIT,
                   "vxp_terrain_create_field");
    const vxp_region region = {{4050, 101, 4050}, {20, 20, 20}};
    assert_refused(world, vxp_terrain_create_field(world, terrain, (vxp_region){region.min, {47, 1, 1}}, &fields[0]),
                   VXP_ERROR_ARGUMENT, "inside the terrain");
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        assert_ok(world, vxp_terrain_create_field(world, terrain, region, &fields[i]));
    }
    assert_ok(world, vxp_field_destroy(world, fields[0]));
    vxp_probe probe;
    vxp_field_sample sample;
    assert_ok(world, vxp_probe_create(world, 1, &probe));
    assert_ok(world, vxp_probe_request_samples(world, probe, fields[1], &(vxp_vec3){30.2f, 57.0f, 30.2f}, 1));
    glFinish();
    assert_ok(world, vxp_probe_poll_samples(world, probe, &sample, 1, &(size_t){0}));
    assert_near(sample.distance, 2.0, 1.0e-3);
    assert_near(sample.nearest.y, 55.0, 1.0e-3);
    assert_refused(world, vxp_field_set_pose(world, fields[1], vxp_pose_at((vxp_vec3){0})), VXP_ERROR_ARGUMENT,
                   "terrain");
    assert_ok(world, vxp_terrain_destroy(world, terrain));
    assert_refused(world, vxp_field_destroy(world, fields[1]), VXP_ERROR_HANDLE, "destroyed");
}

static void a_host_texture_floods_like_a_terrain(void **state) {
    vxp_world *world = *state;
    for (int32_t depth = 1; depth <= 21; depth += 20) {
        const mask cells = mask_create(77, 45, depth);
        const GLenum target = depth == 1 ? GL_TEXTURE_2D : GL_TEXTURE_3D;
        vxp_field_desc desc = vxp_field_desc_default();
        desc.size = cells.size;
        vxp_field field;
        assert_ok(world, vxp_field_create(world, &desc, &field));
        vxp_flood_desc flood = vxp_flood_desc_default();
        flood.channel = 3;
        flood.threshold = 0.002f;
        glGenTextures(1, &flood.gl_texture);
        glBindTexture(target, flood.gl_texture);
        float *distances = test_allocate(cells.count, sizeof(float));
        for (uint64_t frame = 0; frame < 2; frame++) {
            mask_fill_with_caves(&cells, 12.0f, frame);
            if (depth == 1) {
                glTexImage2D(target, 0, GL_RGBA8, 77, 45, 0, GL_RGBA, GL_UNSIGNED_BYTE, cells.cells);
            } else {
                glTexImage3D(target, 0, GL_RGBA8, 77, 45, depth, 0, GL_RGBA, GL_UNSIGNED_BYTE, cells.cells);
            }
            assert_ok(world, vxp_field_flood(world, field, &flood));
            assert_ok(world, vxp_field_read_wait(world, field, (vxp_region){.size = cells.size}, distances));
            assert_between(worst_field_error(&cells, distances, depth == 1 ? 32.0 : 8.0), 0.0, 1.0e-3);
        }
        flood.flip_y = true;
        float flipped;
        assert_ok(world, vxp_field_flood(world, field, &flood));
        assert_ok(world, vxp_field_read_wait(world, field, (vxp_region){{9, 44, 0}, {1, 1, 1}}, &flipped));
        assert_near(flipped, distances[9], 0.0);
        glDeleteTextures(1, &flood.gl_texture);
        assert_refused(world, vxp_field_flood(world, field, &flood), VXP_ERROR_ARGUMENT, "desc.gl_texture");
        free(distances);
        free(cells.cells);
    }
}

static void a_probe_samples_a_moved_and_turned_terrain(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){40, 40, 40};
    desc.cell_size = 0.5f;
    desc.pose = (vxp_pose){{30.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.70710678f, 0.70710678f}};
    vxp_terrain terrain;
    vxp_field field;
    vxp_probe probe;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    vxp_edit_desc ball = vxp_edit_desc_default();
    ball.operation = VXP_EDIT_FILL;
    ball.position = (vxp_vec3){20.0f, 10.0f, 10.0f};
    ball.radius = 4.0f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &ball, NULL, NULL));
    assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
    assert_ok(world, vxp_probe_create(world, 3, &probe));
    const vxp_vec3 points[] = {{26.0f, 10.0f, 10.0f}, {20.0f, 7.0f, 10.0f}, {11.0f, 1.0f, 1.0f}};
    assert_ok(world, vxp_probe_request_samples(world, probe, field, points, 3));
    vxp_field_sample samples[3];
    size_t count = 0;
    glFinish();
    assert_refused(world, vxp_probe_poll_samples(world, probe, samples, 2, &count), VXP_ERROR_ARGUMENT, "capacity");
    assert_ok(world, vxp_probe_poll_samples(world, probe, samples, 3, &count));
    assert_int_equal(count, 3);
    assert_near(samples[0].distance, 2.0, 0.15);
    assert_near(samples[0].normal.x, 1.0, 0.01);
    assert_near(samples[0].nearest.x, 24.0, 0.01);
    assert_near(samples[1].distance, -1.0, 0.15);
    assert_near(samples[1].normal.y, -1.0, 0.01);
    assert_true(samples[0].has_nearest && samples[1].has_nearest && !samples[2].has_nearest);
    assert_refused(world, vxp_field_destroy(world, field), VXP_ERROR_ARGUMENT, "belongs to a terrain");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(edits_in_the_default_band),
        gpu_test(edits_in_a_flooded_band),
        gpu_test(a_field_takes_memory_only_on_request),
        gpu_test(a_terrain_too_large_for_a_field_offers_that_of_a_region),
        gpu_test(a_host_texture_floods_like_a_terrain),
        gpu_test(a_probe_samples_a_moved_and_turned_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
