/* However the host makes its depth, debris does the same. */
#include "depth/stage.h"

#define TILT 0.4f

static const test_box ramp_and_floor[] = {FLOOR_BOX, {{2.5f, 0.6f, 0.0f}, {1.5f, 0.1f, 1.5f}, TILT}};

/* Dropped straight down with no gravity and no loss, it leaves at twice the surface's tilt. */
static void assert_bounce(const stage *scene, float x, float tilt, const char *name) {
    assert_ok(scene->world, vxp_world_set_gravity(scene->world, (vxp_vec3){0}));
    const vxp_vec3 v = stage_throw(scene, (vxp_vec3){x, 1.6f, 0.2f}, (vxp_vec3){0.0f, -4.0f, 0.0f}, 26).velocity;
    const vxp_vec3 error = {v.x + 4.0f * sinf(2.0f * tilt), v.y - 4.0f * cosf(2.0f * tilt), v.z};
    assert_that(test_length(error) < 0.02f, "%s: it left at (%g, %g, %g)", name, v.x, v.y, v.z);
}

static void every_convention_bounces_alike(void **state) {
    stage scene;
    stage_create(&scene, *state, 1.0f);
    for (size_t i = 0; i < TEST_CONVENTIONS; i++) {
        stage_aim(&scene, test_conventions[i]);
        stage_capture(&scene, ramp_and_floor, 2);
        assert_bounce(&scene, 2.5f, TILT, test_conventions[i].name);
    }
}

static void every_convention_gives_the_same_rest_height(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.2f);
    for (size_t i = 0; i < TEST_CONVENTIONS; i++) {
        stage_aim(&scene, test_conventions[i]);
        stage_capture(&scene, ramp_and_floor, 1);
        const vxp_particle rested = stage_throw(&scene, (vxp_vec3){-1.0f, 0.6f, 1.0f}, (vxp_vec3){0}, 60);
        assert_that(fabsf(rested.position.y - CUBE / 2.0f) < 0.002f, "%s: it rests at %g", test_conventions[i].name,
                    rested.position.y);
    }
}

static void encode_normal(vxp_normal_encoding encoding, const vec3 n, float *texel) {
    const float sum = fabsf(n[0]) + fabsf(n[1]) + fabsf(n[2]);
    for (int i = 0; i < 3; i++) {
        float value = n[i];
        if (encoding == VXP_NORMALS_OCTAHEDRAL && i < 2) {
            value = n[2] >= 0.0f ? n[i] / sum : copysignf(1.0f - fabsf(n[1 - i]) / sum, n[i]);
        } else if (encoding == VXP_NORMALS_STEREOGRAPHIC) {
            value = n[i] / (n[2] + 1.0f) / 1.7777f;
        }
        texel[i] = encoding == VXP_NORMALS_SIGNED ? value : value / 2.0f + 0.5f;
    }
}

/* The floor is level and its normals say that it is not, so only the texture can explain the bounce. */
static void the_hosts_normals_are_decoded_from_every_encoding(void **state) {
    stage scene;
    stage_create(&scene, *state, 1.0f);
    static float texels[TEST_WIDTH * TEST_HEIGHT][3];
    vxp_capture_desc capture = stage_draw(&scene, ramp_and_floor, 1);
    glGenTextures(1, &capture.gl_normals);
    for (int i = 0; i < 8; i++) {
        capture.normals = (vxp_normal_encoding)(VXP_NORMALS_SIGNED + i / 2);
        capture.normals_in_view_space = i % 2 == 1;
        vec3 normal = {-sinf(0.2f), cosf(0.2f), 0.0f};
        if (capture.normals_in_view_space) {
            glm_mat4_mulv3(scene.view.view, normal, 0.0f, normal);
        }
        for (size_t texel = 0; texel < COUNT_OF(texels); texel++) {
            encode_normal(capture.normals, normal, texels[texel]);
        }
        glBindTexture(GL_TEXTURE_2D, capture.gl_normals);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, TEST_WIDTH, TEST_HEIGHT, 0, GL_RGB, GL_FLOAT, texels);
        assert_ok(scene.world, vxp_depth_view_capture(scene.world, scene.depth_view, &capture));
        assert_bounce(&scene, 0.0f, 0.2f, "normals");
    }
}

static void rebuilt_normals_do_not_smear_at_an_edge(void **state) {
    stage scene;
    stage_create(&scene, *state, 1.0f);
    const test_box table[] = {FLOOR_BOX, {{0.0f, 0.9f, 0.0f}, {1.0f, 0.1f, 1.0f}, 0.0f}};
    stage_capture(&scene, table, 2);
    for (int step = 0; step < 6; step++) {
        assert_bounce(&scene, 0.97f - 0.02f * (float)step, 0.0f, "at the edge");
    }
}

static void rasterize_floor(test_view *view) {
    const char *vertex =
        "#version 430 core\nlayout(location = 0) uniform mat4 to_clip;\n"
        "out gl_PerVertex { vec4 gl_Position; };\n"
        "void main() { gl_Position = to_clip * vec4((gl_VertexID & 1) * 10 - 5, 0, (gl_VertexID >> 1) * 10 - 5, 1); }";
    const GLuint program = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex);
    GLuint array;
    mat4 to_clip;
    glm_mat4_mul(view->projection, view->view, to_clip);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glUseProgram(program);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_clip[0]);
    glViewport(view->x, view->y, view->width, view->height);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glUseProgram(0);
    glDeleteProgram(program);
}

static void framebuffers_and_multisampling_give_the_same_height(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    stage_aim(&scene, (test_convention){.is_inset = true});
    const GLenum formats[] = {GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8};
    for (size_t i = 0; i <= 2 * COUNT_OF(formats); i++) {
        vxp_capture_desc capture = vxp_capture_desc_default();
        capture.camera = test_camera(&scene.view);
        GLuint framebuffer;
        GLuint storage;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDrawBuffer(GL_NONE);
        assert_refused(
            scene.world,
            vxp_depth_view_capture(scene.world, scene.depth_view, (capture.gl_depth = framebuffer, &capture)),
            VXP_ERROR_ARGUMENT, "depth buffer");
        if (i < 2 * COUNT_OF(formats)) {
            glGenRenderbuffers(1, &storage);
            glBindRenderbuffer(GL_RENDERBUFFER, storage);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, i % 2 == 0 ? 0 : 4, formats[i / 2], TEST_WIDTH,
                                             TEST_HEIGHT);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, storage);
        } else {
            glGenTextures(1, &storage);
            glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, storage);
            glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_DEPTH_COMPONENT24, TEST_WIDTH, TEST_HEIGHT,
                                      GL_TRUE);
            glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, storage, 0);
            capture.source = VXP_DEPTH_MULTISAMPLE_TEXTURE;
            capture.gl_depth = storage;
        }
        rasterize_floor(&scene.view);
        assert_ok(scene.world, vxp_depth_view_capture(scene.world, scene.depth_view, &capture));
        const float height = stage_throw(&scene, (vxp_vec3){1.0f, 0.3f, 1.0f}, (vxp_vec3){0}, 20).position.y;
        assert_that(fabsf(height - CUBE / 2.0f) < 0.004f, "target %zu: it rests at %g", i, height);
        glDeleteFramebuffers(1, &framebuffer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_convention_bounces_alike),
        gpu_test(every_convention_gives_the_same_rest_height),
        gpu_test(the_hosts_normals_are_decoded_from_every_encoding),
        gpu_test(rebuilt_normals_do_not_smear_at_an_edge),
        gpu_test(framebuffers_and_multisampling_give_the_same_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
