/* A host's own shader reads a field through the public accessors. */
#include "support/debris.h"

static const char *const reader = "layout(local_size_x = 1) in;\n"
                                  "layout(binding = 0) uniform usampler2DArray field;\n"
                                  "layout(location = 0) uniform vec4 packing;\n"
                                  "layout(location = 1) uniform vec3 point;\n"
                                  "layout(std430, binding = 0) buffer Answer { vec4 slope; vec3 surface; };\n"
                                  "void main() {\n"
                                  "    slope = vec4(vxp_field_normal(field, packing, point), 0.0);\n"
                                  "    slope.w = vxp_field_distance(field, packing, point);\n"
                                  "    vxp_field_nearest(field, packing, point, surface);\n"
                                  "}\n";

static void accessors_give_distance_normal_and_nearest_point(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){24, 20, 12}, 0.5f);
    test_fill(world, terrain, (vxp_region){{16, 0, 0}, {8, 20, 12}}, 1);
    vxp_field field;
    vxp_field_info info;
    assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
    assert_ok(world, vxp_field_get_info(world, field, &info));

    const char *const source[] = {"#version 430\n", vxp_field_glsl(), reader};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, COUNT_OF(source), source);
    struct {
        vxp_vec3 normal;
        float distance;
        vxp_vec3 surface;
        float padding;
    } answer;
    glBindTexture(GL_TEXTURE_2D_ARRAY, info.gl_texture);
    glUseProgram(program);
    glUniform4fv(0, 1, info.packing);
    const float places[] = {11.75f, 19.25f};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        /* A new one each time: NVIDIA's driver can repeat the first answer from one that stays bound. */
        GLuint buffer;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof answer, NULL, GL_STREAM_READ);
        glUniform3f(1, places[i], 7.25f, test_is_flat() ? 0.5f : 6.5f);
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof answer, &answer);
        glDeleteBuffers(1, &buffer);
        assert_near(answer.distance, 16.0 - places[i], 1.0e-4);
        assert_near(answer.normal.x, -1.0, 1.0e-4);
        assert_near(answer.surface.x, 16.0, 1.0e-4);
        assert_near(answer.surface.y, 7.25, 1.0e-4);
    }
    glUseProgram(0);
    glDeleteProgram(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {tests_2d_and_3d(accessors_give_distance_normal_and_nearest_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
