/* Rules of the GL specification that a lenient driver does not enforce, and states of the host's objects that matter.
 */
#include "guest/tour.h"
#include "support/shapes.h"

#define QUERY_BUFFER 0x9192
#define QUERY_BUFFER_BINDING 0x9193

/* What the library has done since the host last used its buffers and textures. */
static struct {
    GLbitfield barriers_before_stores, barriers_since_dispatch;
    int dispatches, texture_writes, group_depth, groups, blits;
    bool drops_blits;
} seen;

static void check_bound_blocks(void) {
    GLint program = 0;
    GLint count = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetProgramInterfaceiv((GLuint)program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        const GLenum properties[] = {GL_BUFFER_BINDING, GL_REFERENCED_BY_COMPUTE_SHADER};
        GLint values[2];
        GLint buffer = 0;
        GLint64 size = 0;
        glGetProgramResourceiv((GLuint)program, GL_SHADER_STORAGE_BLOCK, i, 2, properties, 2, NULL, values);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, (GLuint)values[0], &buffer);
        assert_that(buffer != 0 || values[1] == 0, "a kernel runs with its block %d unbound", values[0]);
        GLint kept = 0;
        glGetIntegerv(GL_COPY_READ_BUFFER_BINDING, &kept);
        glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)buffer);
        if (buffer != 0) {
            glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
        }
        glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)kept);
        assert_that(size % 4 == 0, "a kernel reads words from a buffer of %lld bytes", (long long)size);
    }
}

static void see_dispatch(void) {
    const GLbitfield needed = GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    assert_that((seen.barriers_before_stores & needed) == needed, "a store can overtake the host's last draw");
    check_bound_blocks();
    seen.dispatches++;
    seen.barriers_since_dispatch = 0;
}

static void GLAD_API_PTR watch_dispatch(GLuint x, GLuint y, GLuint z) {
    see_dispatch();
    glDispatchCompute(x, y, z);
}

static void GLAD_API_PTR watch_indirect_dispatch(GLintptr offset) {
    see_dispatch();
    glDispatchComputeIndirect(offset);
}

static void GLAD_API_PTR watch_barrier(GLbitfield bits) {
    seen.barriers_before_stores |= bits;
    seen.barriers_since_dispatch |= bits;
    glMemoryBarrier(bits);
}

static void GLAD_API_PTR watch_texture_write(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                             GLsizei height, GLenum format, GLenum type, const void *texels) {
    assert_that(seen.dispatches == 0 || (seen.barriers_since_dispatch & GL_TEXTURE_UPDATE_BARRIER_BIT) != 0,
                "a texture write can overtake a kernel's stores");
    seen.texture_writes += seen.dispatches > 0;
    glTexSubImage2D(target, level, x, y, width, height, format, type, texels);
}

static void GLAD_API_PTR watch_blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                                    GLint to_y1, GLbitfield mask, GLenum filter) {
    seen.blits++;
    /* Linear filtering of depth is refused as a mismatch of formats is: with an error, and nothing copied. */
    glBlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, seen.drops_blits ? GL_LINEAR : filter);
}

static void GLAD_API_PTR watch_push(GLenum source, GLuint id, GLsizei length, const GLchar *name) {
    assert_non_null(strstr(name, "voxphys: "));
    seen.group_depth++;
    seen.groups++;
    glPushDebugGroup(source, id, length, name);
}

static void GLAD_API_PTR watch_pop(void) {
    assert_true(--seen.group_depth >= 0);
    glPopDebugGroup();
}

static vxp_gl_function load_watched(const char *name) {
    static const struct {
        const char *name;
        vxp_gl_function function;
    } watched[] = {{"glDispatchCompute", (vxp_gl_function)watch_dispatch},
                   {"glDispatchComputeIndirect", (vxp_gl_function)watch_indirect_dispatch},
                   {"glMemoryBarrier", (vxp_gl_function)watch_barrier},
                   {"glTexSubImage2D", (vxp_gl_function)watch_texture_write},
                   {"glBlitFramebuffer", (vxp_gl_function)watch_blit},
                   {"glPushDebugGroup", (vxp_gl_function)watch_push},
                   {"glPopDebugGroup", (vxp_gl_function)watch_pop}};
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        if (strcmp(name, watched[i].name) == 0) {
            return watched[i].function;
        }
    }
    return host_gl_loader(name);
}

static vxp_world_desc watched_world_desc(void) {
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gl_loader = load_watched;
    memset(&seen, 0, sizeof seen);
    return desc;
}

static void act_as_if_the_host_had_drawn(tour *t) {
    (void)t;
    assert_int_equal(seen.group_depth, 0);
    seen.barriers_before_stores = 0;
}

static void every_call_orders_its_stores_binds_its_blocks_and_closes_its_groups(void **state) {
    (void)state;
    vxp_world_desc desc = watched_world_desc();
    desc.debug_groups = true;
    tour *t = tour_begin(&desc, (tour_guide){.before = act_as_if_the_host_had_drawn});
    tour_create(t);
    tour_play(t);
    tour_read(t);
    vxp_field_info info;
    char label[64] = "";
    assert_ok(t->world, vxp_field_get_info(t->world, t->the.fields[0], &info));
    glGetObjectLabel(GL_TEXTURE, info.gl_texture, sizeof label, NULL, label);
    assert_non_null(strstr(label, "voxphys: field"));
    tour_end(t);
    assert_true(seen.dispatches > 100 && seen.groups > 10);
}

static GLuint make_texture(GLenum format, GLsizei levels, GLsizei side) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, side, side);
    return texture;
}

static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static vxp_mesh_desc one_triangle(void) {
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.positions.data = triangle;
    desc.vertex_count = 3;
    desc.triangle_count = 1;
    return desc;
}

static void pixels_are_written_after_a_copied_texture(void **state) {
    (void)state;
    const vxp_world_desc world_desc = watched_world_desc();
    vxp_world *world = test_world(&world_desc);
    const uint8_t pixel[4] = {1, 2, 3, 4};
    vxp_mesh_material materials[2] = {vxp_mesh_material_default(), vxp_mesh_material_default()};
    materials[0].gl_texture = make_texture(GL_RGBA8, 1, 2);
    materials[1].pixels = pixel;
    materials[1].width = materials[1].height = 1;
    vxp_mesh_desc desc = one_triangle();
    desc.materials = materials;
    desc.material_count = 2;
    vxp_mesh mesh;
    assert_ok(world, vxp_mesh_create(world, &desc, &mesh));
    assert_int_equal(seen.texture_writes, 1);
    vxp_world_destroy(world);
    glDeleteTextures(1, &materials[0].gl_texture);
}

static size_t count_voxels(vxp_world *world, vxp_voxels voxels, vxp_mesh mesh) {
    vxp_voxelize_desc job = vxp_voxelize_desc_default();
    job.mesh = mesh;
    vxp_voxels_contents contents;
    assert_ok(world, vxp_voxels_voxelize(world, voxels, &job));
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &contents));
    return contents.list.count;
}

static void the_last_short_index_of_a_buffer_is_read_in_range(void **state) {
    (void)state;
    const vxp_world_desc world_desc = watched_world_desc();
    vxp_world *world = test_world(&world_desc);
    vxp_voxels_desc voxels_desc = vxp_voxels_desc_default();
    voxels_desc.max_size = (vxp_ivec3){8, 8, 8};
    voxels_desc.capacity = 512;
    voxels_desc.fill = VXP_FILL_SHELL;
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &voxels_desc, &voxels));
    vxp_mesh_desc desc = one_triangle();
    vxp_mesh plain;
    assert_ok(world, vxp_mesh_create(world, &desc, &plain));

    const uint16_t indices[5] = {9, 9, 0, 1, 0};
    desc.indices = (vxp_stream){.gl_buffer = test_gl_buffer(indices, sizeof indices), .offset = 4};
    desc.index_format = VXP_INDEX_U16;
    vxp_mesh indexed;
    assert_ok(world, vxp_mesh_create(world, &desc, &indexed));
    /* The host may change its buffer at any time. */
    glBindBuffer(GL_ARRAY_BUFFER, desc.indices.gl_buffer);
    glBufferSubData(GL_ARRAY_BUFFER, 8, 2, &(uint16_t){2});
    const size_t expected = count_voxels(world, voxels, plain);
    assert_true(expected > 30);
    assert_int_equal(count_voxels(world, voxels, indexed), expected);
    vxp_world_destroy(world);
    glDeleteBuffers(1, &desc.indices.gl_buffer);
}

static void a_texture_is_read_at_its_base_level(void **state) {
    enum { SIDE = 16 };
    vxp_world *world = *state;
    uint8_t texels[SIDE][SIDE] = {{0}};
    for (int y = 0; y < SIDE; y++) {
        memset(texels[y], 255, 5);
    }
    vxp_flood_desc flood = vxp_flood_desc_default();
    flood.gl_texture = make_texture(GL_R8, 2, 2 * SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, SIDE, SIDE, GL_RED, GL_UNSIGNED_BYTE, texels);
    vxp_field_desc desc = vxp_field_desc_default();
    desc.size = (vxp_ivec3){SIDE, SIDE, 1};
    vxp_field field;
    assert_ok(world, vxp_field_create(world, &desc, &field));
    assert_refused(world, vxp_field_flood(world, field, &flood), VXP_ERROR_ARGUMENT, "32x32x1 at its base level");
    /* An immutable texture's base level stops at its last one. */
    for (GLint level = 1; level < 100; level += 50) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level);
        float distances[SIDE][SIDE];
        assert_ok(world, vxp_field_flood(world, field, &flood));
        assert_ok(world, vxp_field_read_wait(world, field, (vxp_region){.size = desc.size}, distances[0]));
        for (int x = 0; x < SIDE; x++) {
            assert_near(distances[7][x], x - 4.5, 1.0e-4);
        }
    }
    glDeleteTextures(1, &flood.gl_texture);
}

static void textures_that_give_integers_are_refused(void **state) {
    vxp_world *world = *state;
    vxp_field_desc desc = vxp_field_desc_default();
    desc.size = (vxp_ivec3){4, 4, 1};
    vxp_field field;
    assert_ok(world, vxp_field_create(world, &desc, &field));
    const GLenum formats[] = {GL_R8UI, GL_RGBA32I, GL_RGB10_A2UI, GL_DEPTH24_STENCIL8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        vxp_flood_desc flood = vxp_flood_desc_default();
        flood.gl_texture = make_texture(formats[i], 1, 4);
        glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
        assert_refused(world, vxp_field_flood(world, field, &flood), VXP_ERROR_ARGUMENT, "holds integers");
        glDeleteTextures(1, &flood.gl_texture);
    }
}

static void timings_arrive_while_a_query_buffer_is_bound(void **state) {
    (void)state;
    vxp_world_desc desc = test_gpu_world_desc();
    desc.profile = true;
    vxp_world *world = test_world(&desc);
    vxp_pool_desc pool_desc = vxp_pool_desc_default();
    pool_desc.capacity = 256;
    vxp_pool pool;
    assert_ok(world, vxp_pool_create(world, &pool_desc, &pool));
    const GLuint buffer = test_gl_buffer(NULL, 64);
    glBindBuffer(QUERY_BUFFER, buffer);
    const bool has_query_buffers = test_take_gl_errors() == 0;
    vxp_timings timings = {0};
    for (int frame = 0; frame < 5 && has_query_buffers; frame++) {
        assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
        glFinish();
        GLint bound = 0;
        glGetIntegerv(QUERY_BUFFER_BINDING, &bound);
        assert_int_equal(bound, buffer);
    }
    assert_ok(world, vxp_world_get_timings(world, &timings));
    vxp_world_destroy(world);
    glDeleteBuffers(1, &buffer);
    assert_int_equal(test_take_gl_errors(), 0);
    if (!has_query_buffers) {
        skip();
    }
    assert_true(timings.debris > 0.0f);
}

static void a_blit_that_fails_is_reported(void **state) {
    (void)state;
    const vxp_world_desc world_desc = watched_world_desc();
    vxp_world *world = test_world(&world_desc);
    tour_host host;
    tour_create_host(&host);
    const vxp_depth_view_desc desc = vxp_depth_view_desc_default();
    vxp_depth_view view;
    assert_ok(world, vxp_depth_view_create(world, &desc, &view));
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = host.camera;
    const GLuint framebuffers[] = {host.framebuffer, host.multisample_framebuffer};
    for (size_t i = 0; i < COUNT_OF(framebuffers); i++) {
        /* The value with which the library marks its copy must not pass for a failure. */
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glClearBufferfv(GL_DEPTH, 0, &(float){0.25f});
        capture.gl_depth = framebuffers[i];
        seen.drops_blits = true;
        assert_refused(world, vxp_depth_view_capture(world, view, &capture), VXP_ERROR_ARGUMENT, "did not blit");
        assert_int_equal(glGetError(), GL_NO_ERROR);
        test_take_gl_errors();
        seen.drops_blits = false;
        assert_ok(world, vxp_depth_view_capture(world, view, &capture));
        seen.blits = 0;
        assert_ok(world, vxp_depth_view_capture(world, view, &capture));
        assert_int_equal(seen.blits, 1);
    }
    vxp_world_destroy(world);
    tour_destroy_host(&host);
    assert_int_equal(test_take_gl_errors(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_orders_its_stores_binds_its_blocks_and_closes_its_groups),
        cmocka_unit_test(pixels_are_written_after_a_copied_texture),
        cmocka_unit_test(the_last_short_index_of_a_buffer_is_read_in_range),
        gpu_test(a_texture_is_read_at_its_base_level),
        gpu_test(textures_that_give_integers_are_refused),
        cmocka_unit_test(timings_arrive_while_a_query_buffer_is_bound),
        cmocka_unit_test(a_blit_that_fails_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
