/* G-buffer output, against the CPU's ray casts and closed forms. */
#include "render/picture.h"
#include "support/shapes.h"

enum { OUTPUTS = VXP_GBUFFER_MOTION + 1, GLOWING = 7 };

typedef struct gbuffer {
    picture *image;
    GLuint framebuffer, textures[OUTPUTS + 1];
    union {
        float values[4];
        uint32_t words[4];
    } texels[OUTPUTS][TEST_HEIGHT][TEST_WIDTH];
} gbuffer;

/* The attachments are in the reverse order of the outputs, as a host's may be in any. */
static gbuffer *gbuffer_create(vxp_world *world) {
    gbuffer *g = test_allocate(1, sizeof *g);
    g->image = picture_create_shaded(world, VXP_LIGHTING_GBUFFER);
    GLenum buffers[OUTPUTS];
    glGenFramebuffers(1, &g->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, g->framebuffer);
    glGenTextures(OUTPUTS + 1, g->textures);
    for (int i = 0; i <= OUTPUTS; i++) {
        const GLenum color_format = i == VXP_GBUFFER_OBJECT ? GL_RGBA32UI : GL_RGBA32F;
        const GLenum attachment = i < OUTPUTS ? (GLenum)(GL_COLOR_ATTACHMENT4 - i) : GL_DEPTH_ATTACHMENT;
        glBindTexture(GL_TEXTURE_2D, g->textures[i]);
        glTexStorage2D(GL_TEXTURE_2D, 1, i < OUTPUTS ? color_format : GL_DEPTH_COMPONENT32F, TEST_WIDTH, TEST_HEIGHT);
        glFramebufferTexture(GL_FRAMEBUFFER, attachment, g->textures[i], 0);
        if (i < OUTPUTS) {
            buffers[i] = attachment;
        }
    }
    glDrawBuffers(OUTPUTS, buffers);
    vxp_material_desc glowing = vxp_material_desc_default();
    glowing.glow = 3.0f;
    assert_ok(world, vxp_material_set(world, GLOWING, &glowing));
    return g;
}

static void gbuffer_free(gbuffer *g) {
    free(g->image);
    free(g);
}

/* With blending on and the colour masks off, as a host may leave them. */
static void draw(gbuffer *g) {
    picture *image = g->image;
    glBindFramebuffer(GL_FRAMEBUFFER, g->framebuffer);
    glClearBufferfv(GL_DEPTH, 0, &(float){image->view.convention.is_reversed ? 0.0f : 1.0f});
    for (int i = 0; i < OUTPUTS; i++) {
        if (i == VXP_GBUFFER_OBJECT) {
            glClearBufferuiv(GL_COLOR, i, (const GLuint[4]){0});
        } else {
            glClearBufferfv(GL_COLOR, i, GLM_VEC4_ZERO);
        }
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    image->desc.camera = test_camera(&image->view);
    assert_ok(image->world, vxp_renderer_draw(image->world, image->renderer, &image->desc));
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_BLEND);
    for (int i = 0; i < OUTPUTS; i++) {
        const bool is_integer = i == VXP_GBUFFER_OBJECT;
        glBindTexture(GL_TEXTURE_2D, g->textures[i]);
        glGetTexImage(GL_TEXTURE_2D, 0, is_integer ? GL_RGBA_INTEGER : GL_RGBA, is_integer ? GL_UNSIGNED_INT : GL_FLOAT,
                      g->texels[i]);
    }
}

static uint64_t id_at(const gbuffer *g, int x, int y) {
    const uint32_t *words = g->texels[VXP_GBUFFER_OBJECT][y][x].words;
    return words[0] | (uint64_t)words[1] << 32;
}

static bool is_near(const float *values, vxp_vec3 expected, float tolerance) {
    return test_length((vxp_vec3){values[0] - expected.x, values[1] - expected.y, values[2] - expected.z}) < tolerance;
}

static void terrains_give_their_colour_normal_glow_and_id(void **state) {
    gbuffer *g = gbuffer_create(*state);
    picture_add_rough_scene(g->image);
    const vxp_terrain lamp = test_terrain(*state, (vxp_ivec3){4, 4, 4}, 0.25f);
    test_fill(*state, lamp, (vxp_region){.size = {4, 4, 4}}, GLOWING);
    assert_ok(*state, vxp_terrain_teleport(*state, lamp, vxp_pose_at((vxp_vec3){2.0f, 0.0f, 2.0f})));
    g->image->desc.normals = VXP_NORMALS_SIGNED;
    draw(g);
    int wrong = 0, glowing = 0;
    for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel += 3) {
        const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
        const vxp_hit hit = picture_cast(g->image, x, y);
        /* A ray that grazes an edge may round to either side of it. */
        if (id_at(g, x, y) != hit.terrain.id ||
            !is_near(g->texels[VXP_GBUFFER_NORMAL][y][x].values, hit.normal, 1.0e-3f)) {
            wrong++;
            continue;
        }
        const vxp_vec3 color = {(float)hit.cell.r / 255.0f, (float)hit.cell.g / 255.0f, (float)hit.cell.b / 255.0f};
        assert_true(is_near(g->texels[VXP_GBUFFER_ALBEDO][y][x].values, color, 1.0e-3f));
        assert_int_equal(g->texels[VXP_GBUFFER_OBJECT][y][x].words[2], hit.cell.material);
        assert_near(g->texels[VXP_GBUFFER_EMISSION][y][x].values[0], hit.cell.material == GLOWING ? 3.0 * 0.5776 : 0.0,
                    2.0e-3);
        assert_true(is_near(g->texels[VXP_GBUFFER_MOTION][y][x].values, (vxp_vec3){0}, 1.0e-6f));
        glowing += hit.cell.material == GLOWING;
    }
    assert_between(wrong, 0, 10);
    assert_true(glowing > 100);
    gbuffer_free(g);
}

static void normals_come_in_every_encoding_and_albedo_has_occlusion(void **state) {
    gbuffer *g = gbuffer_create(*state);
    const vxp_terrain block = test_terrain(*state, (vxp_ivec3){8, 8, 8}, 0.5f);
    test_fill(*state, block, (vxp_region){.size = {8, 8, 8}}, 1);
    assert_ok(*state, vxp_terrain_teleport(*state, block, vxp_pose_at((vxp_vec3){-2.0f, -4.0f, -2.0f})));
    g->image->desc.normals_in_view_space = true;
    g->image->desc.linear_output = true;
    g->image->desc.ambient_occlusion = 1.0f;
    /* The eye is at (0, 6, 9), so that is its z, and up is this in its space. */
    const float y = 9.0f / sqrtf(117.0f), z = 6.0f / sqrtf(117.0f);
    const vxp_vec3 expected[] = {[VXP_NORMALS_SIGNED] = {0.0f, y, z},
                                 [VXP_NORMALS_UNSIGNED] = {0.5f, 0.5f + 0.5f * y, 0.5f + 0.5f * z},
                                 [VXP_NORMALS_OCTAHEDRAL] = {0.5f, 0.5f + 0.5f * y / (y + z), 0.0f},
                                 [VXP_NORMALS_STEREOGRAPHIC] = {0.5f, 0.5f + 0.5f * y / (z + 1.0f) / 1.7777f, 0.0f}};
    const float *albedo = g->texels[VXP_GBUFFER_ALBEDO][TEST_HEIGHT / 2 - 1][TEST_WIDTH / 2].values;
    for (int encoding = VXP_NORMALS_SIGNED; encoding <= VXP_NORMALS_STEREOGRAPHIC; encoding++) {
        g->image->desc.normals = (vxp_normal_encoding)encoding;
        draw(g);
        assert_true(is_near(g->texels[VXP_GBUFFER_NORMAL][TEST_HEIGHT / 2][TEST_WIDTH / 2].values, expected[encoding],
                            1.0e-3f));
        assert_near(albedo[0], 0.5776, 1.0e-3);
        assert_near(albedo[3], 1.0, 0.0);
    }
    const vxp_terrain wall = test_terrain(*state, (vxp_ivec3){8, 8, 2}, 0.5f);
    test_fill(*state, wall, (vxp_region){.size = {8, 8, 2}}, 1);
    assert_ok(*state, vxp_terrain_teleport(*state, wall, vxp_pose_at((vxp_vec3){-2.0f, 0.0f, -1.0f})));
    draw(g);
    assert_between(albedo[3], 0.25, 0.35);
    gbuffer_free(g);
}

static void project(mat4 to_clip, vec3 point, bool flips_y, vec2 place) {
    vec3 window;
    glm_project(point, to_clip, (vec4){0.0f, 0.0f, 1.0f, 1.0f}, window);
    place[0] = window[0];
    place[1] = flips_y ? 1.0f - window[1] : window[1];
}

/* A box that was `move` back from where it is, and tilted by `turn` less, in the previous frame. */
typedef struct moved_box {
    test_box box;
    vxp_vec3 move;
    float turn;
    uint64_t id;
    uint32_t material, tag;
} moved_box;

/* The camera has moved too. */
static void check_box(gbuffer *g, const moved_box *moved, size_t convention) {
    test_view *view = &g->image->view;
    mat4 previous, current;
    test_view_create(view, test_conventions[convention], (vec3){0.4f, 5.8f, 9.0f}, GLM_VEC3_ZERO);
    glm_mat4_mul(view->projection, view->view, previous);
    test_view_create(view, test_conventions[convention], (vec3){0.0f, 6.0f, 9.0f}, GLM_VEC3_ZERO);
    glm_mat4_mul(view->projection, view->view, current);
    g->image->desc.previous_view_projection = previous[0];
    g->image->desc.normals = VXP_NORMALS_SIGNED;
    draw(g);
    int seen = 0, wrong = 0;
    for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel += 3) {
        const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
        const test_sight sight = test_view_cast(view, &moved->box, 1, x, y);
        if (sight.box != 0) {
            continue;
        }
        const vxp_vec3 center = moved->box.center;
        vec3 earlier = {sight.point.x - center.x, sight.point.y - center.y, sight.point.z - center.z};
        glm_vec3_rotate(earlier, -moved->turn, GLM_ZUP);
        glm_vec3_add(earlier, (vec3){center.x - moved->move.x, center.y - moved->move.y, center.z - moved->move.z},
                     earlier);
        vec2 from, to;
        project(previous, earlier, view->convention.flips_y, from);
        project(current, (vec3){sight.point.x, sight.point.y, sight.point.z}, view->convention.flips_y, to);
        const uint32_t *object = g->texels[VXP_GBUFFER_OBJECT][y][x].words;
        seen++;
        wrong += id_at(g, x, y) != moved->id || object[2] != moved->material || object[3] != moved->tag ||
                 !is_near(g->texels[VXP_GBUFFER_NORMAL][y][x].values, sight.normal, 2.0e-3f) ||
                 fabsf(g->texels[VXP_GBUFFER_ALBEDO][y][x].values[0] - 200.0f / 255.0f) > 2.0e-3f ||
                 (g->texels[VXP_GBUFFER_EMISSION][y][x].values[0] > 1.7f) != (moved->material == GLOWING) ||
                 !is_near(g->texels[VXP_GBUFFER_MOTION][y][x].values,
                          (vxp_vec3){to[0] - from[0], to[1] - from[1], 0.0f}, 3.0e-4f);
    }
    assert_that(seen > 100 && wrong <= seen / 50, "%s: %d of %d pixels are wrong", view->convention.name, wrong, seen);
}

static void a_moving_terrain_has_its_motion_in_every_convention(void **state) {
    gbuffer *g = gbuffer_create(*state);
    const vxp_terrain block = test_terrain(*state, (vxp_ivec3){4, 4, 4}, 0.5f);
    test_fill(*state, block, (vxp_region){.size = {4, 4, 4}}, 1);
    /* Its centre moves by 0.1 a tick along x, and it turns by 0.02 a tick. The picture is a tick behind. */
    for (int tick = 0; tick <= 3; tick++) {
        const float angle = 0.02f * (float)tick;
        const vxp_pose pose = {{0.1f * (float)tick - cosf(angle) + sinf(angle), -sinf(angle) - cosf(angle), -1.0f},
                               {0.0f, 0.0f, sinf(0.5f * angle), cosf(0.5f * angle)}};
        assert_ok(*state, vxp_terrain_set_pose(*state, block, pose));
        test_tick(*state, 1);
    }
    const moved_box moved = {
        {{0.2f, 0.0f, 0.0f}, {1.0f, 1.0f, 1.0f}, 0.04f}, {0.2f, 0.0f, 0.0f}, 0.04f, block.id, 1, 0};
    g->image->desc.frame_time = (float)(2.0 * TICK);
    for (size_t convention = 0; convention < TEST_CONVENTIONS; convention++) {
        check_box(g, &moved, convention);
    }
    gbuffer_free(g);
}

static void debris_of_two_pools_has_its_motion_however_it_is_drawn(void **state) {
    vxp_world *world = *state;
    gbuffer *g = gbuffer_create(world);
    moved_box cubes[2] = {
        {.box.center = {-2.0f, 0.0f, 0.0f}, .move = {0.1f, 0.05f, 0.0f}, .material = 1, .tag = 41},
        {.box.center = {2.0f, 0.0f, 1.0f}, .move = {0.0f, -0.1f, 0.2f}, .material = GLOWING, .tag = ~0u}};
    for (int i = 0; i < 2; i++) {
        vxp_pool_desc pool = test_pool_desc(300);
        pool.gravity_scale = 0.0f;
        vxp_launch_desc launch = test_launch(test_pool(world, &pool));
        launch.velocity = (vxp_vec3){cubes[i].move.x * 60.0f, cubes[i].move.y * 60.0f, cubes[i].move.z * 60.0f};
        launch.tag = cubes[i].tag;
        vxp_emit_desc emit = vxp_emit_desc_default();
        emit.pose.position = cubes[i].box.center;
        emit.cells[0] = emit.cells[1] = (vxp_cell){200, 0, 0, (uint8_t)cubes[i].material};
        emit.size = (vxp_range){1.5f, 1.5f};
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
        cubes[i].id = launch.pool.id;
        cubes[i].box.half_size = (vxp_vec3){0.75f, 0.75f, 0.75f};
    }
    test_tick(world, 3);
    const float limits[] = {128.0f, 1.0f, 0.0f};
    for (int i = 0; i < 2; i++) {
        const vxp_vec3 now = test_only(world, (vxp_pool){cubes[i].id}).position;
        cubes[i].box.center = (vxp_vec3){now.x - cubes[i].move.x, now.y - cubes[i].move.y, now.z - cubes[i].move.z};
        for (size_t j = 0; j < 3 * COUNT_OF(limits); j++) {
            g->image->desc.compute_pixels = limits[j % 3];
            check_box(g, &cubes[i], j / 3 * 9 / 2);
        }
    }
    gbuffer_free(g);
}

static void a_set_of_voxels_has_its_id(void **state) {
    vxp_world *world = *state;
    gbuffer *g = gbuffer_create(world);
    test_shape shape = {0};
    test_add_sphere(&shape, (vxp_vec3){0}, 2.0f, 6);
    const vxp_voxels_desc desc = vxp_voxels_desc_default();
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &desc, &voxels));
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = test_shape_mesh(world, &shape);
    assert_ok(world, vxp_voxels_voxelize(world, voxels, &voxelize));
    for (int instanced = 0; instanced < 2; instanced++) {
        g->image->desc.compute_pixels = instanced ? 0.0f : 24.0f;
        draw(g);
        assert_int_equal(id_at(g, TEST_WIDTH / 2, TEST_HEIGHT / 2), voxels.id);
        assert_int_equal(id_at(g, 5, 5), 0);
    }
    test_shape_free(&shape);
    gbuffer_free(g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(terrains_give_their_colour_normal_glow_and_id),
        gpu_test(normals_come_in_every_encoding_and_albedo_has_occlusion),
        gpu_test(a_moving_terrain_has_its_motion_in_every_convention),
        gpu_test(debris_of_two_pools_has_its_motion_however_it_is_drawn),
        gpu_test(a_set_of_voxels_has_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
