#include "vat/strip.h"

static const vxp_vat_clip clips[] = {{"walk", 0, 10, 10.0f, VXP_LOOP_REPEAT},
                                     {"fall", 10, 5, 20.0f, VXP_LOOP_CLAMP},
                                     {"wave", 20, 4, 1.0f, VXP_LOOP_PING_PONG},
                                     {"pose", 24, 1, 1.0f, VXP_LOOP_PING_PONG}};

/* A time in a clip, and the frames that it shows. */
static const struct {
    uint32_t clip;
    double seconds;
    uint32_t first, second;
    float share;
} moments[] = {{0, 0.325, 3, 4, 0.25f},  {0, 0.975, 9, 0, 0.75f},    {0, -0.175, 8, 9, 0.25f}, {0, 3.0, 0, 1, 0.0f},
               {1, -5.0, 10, 10, 0.0f},  {1, 0.0625, 11, 12, 0.25f}, {1, 99.0, 14, 14, 0.0f},  {2, 3.25, 23, 22, 0.25f},
               {2, 5.75, 21, 20, 0.75f}, {2, 6.25, 20, 21, 0.25f},   {3, 7.25, 24, 24, 0.0f}};

static vxp_vat create(vxp_world *world, const vxp_vat_desc *desc) {
    vxp_vat vat;
    assert_ok(world, vxp_vat_create(world, desc, &vat));
    return vat;
}

static void assert_shows(const test_vertex *vertices, const vxp_vat_asset *asset, uint32_t first, uint32_t second,
                         float share) {
    for (uint32_t i = 0; i < STRIP_VERTICES; i++) {
        assert_same_vertex(vertices[i], strip_oracle(asset, i, first, second, share));
    }
}

static void assert_plays(vxp_world *world, vxp_vat vat, double time, const vxp_vat_asset *asset, uint32_t frame,
                         float share) {
    assert_ok(world, vxp_vat_update(world, vat, time));
    test_vertex *vertices = strip_read(world, vat);
    assert_shows(vertices, asset, frame, (frame + 1) % STRIP_FRAMES, share);
    free(vertices);
}

static void every_kind_matches_the_oracle_on_and_between_frames(void **state) {
    for (int kind = VXP_VAT_OFFSETS; kind <= VXP_VAT_FLUID; kind++) {
        const vxp_vat_asset *asset = strip_asset((vxp_vat_kind)kind);
        const vxp_vat_desc desc = strip_desc(*state, asset);
        const vxp_vat vat = create(*state, &desc);
        for (uint32_t frame = 0; frame < STRIP_FRAMES; frame++) {
            assert_plays(*state, vat, (float)frame / 30.0f, asset, frame, 0.0f);
            assert_plays(*state, vat, (frame + 0.3) / 30.0, asset, frame, 0.3f);
        }
        /* A year on, time is as fine as at the start. */
        assert_plays(*state, vat, 3.0e7 + 2.3 / 30.0, asset, 2, 0.3f);
    }
}

static void interpolation_and_key_normals_are_optional(void **state) {
    vxp_vat_asset *asset = strip_asset(VXP_VAT_OFFSETS);
    asset->data.normals = NULL;
    vxp_vat_desc desc = strip_desc(*state, asset);
    desc.interpolate = false;
    assert_plays(*state, create(*state, &desc), 4.9 / 30.0, asset, 4, 0.0f);
}

static vxp_vat create_with_clips(vxp_world *world, vxp_vat_asset *asset, uint32_t instances) {
    asset->data.clips = clips;
    asset->data.clip_count = COUNT_OF(clips);
    vxp_vat_desc desc = strip_desc(world, asset);
    desc.instance_count = instances;
    return create(world, &desc);
}

static void each_of_a_crowd_has_its_own_clip_speed_and_time(void **state) {
    vxp_world *world = *state;
    vxp_vat_asset *asset = strip_asset(VXP_VAT_ABSOLUTE);
    const vxp_vat vat = create_with_clips(world, asset, COUNT_OF(moments));
    for (uint32_t i = 0; i < COUNT_OF(moments); i++) {
        vxp_vat_instance instance = vxp_vat_instance_default();
        assert_ok(world, vxp_vat_find_clip(world, vat, clips[moments[i].clip].name, &instance.clip));
        instance.speed = (float)i - 3.0f;
        instance.time_offset = moments[i].seconds - 2.0 * instance.speed;
        assert_ok(world, vxp_vat_set_instances(world, vat, i, &instance, 1));
    }
    assert_ok(world, vxp_vat_update(world, vat, 2.0));
    test_vertex *vertices = strip_read(world, vat);
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        assert_shows(vertices + i * STRIP_VERTICES, asset, moments[i].first, moments[i].second, moments[i].share);
    }
    free(vertices);
}

static void an_instance_is_placed_and_may_loop_its_own_way(void **state) {
    vxp_world *world = *state;
    vxp_vat_asset *asset = strip_asset(VXP_VAT_RIGID);
    const vxp_vat vat = create_with_clips(world, asset, 2);
    vxp_vat_instance instance = vxp_vat_instance_default();
    instance.loop = VXP_LOOP_CLAMP;
    instance.pose = (vxp_pose){{10.0f, 20.0f, 30.0f}, {0.0f, 0.0f, 1.0f, 1.0f}};
    instance.scale = 2.0f;
    assert_ok(world, vxp_vat_set_instances(world, vat, 1, &instance, 1));
    assert_ok(world, vxp_vat_update(world, vat, 1.2));
    test_vertex *vertices = strip_read(world, vat);
    assert_shows(vertices, asset, 2, 2, 0.0f);
    for (uint32_t i = 0; i < STRIP_VERTICES; i++) {
        const test_vertex local = strip_oracle(asset, i, 9, 9, 0.0f);
        const vxp_vec3 p = local.position, n = local.normal;
        assert_same_vertex(
            vertices[STRIP_VERTICES + i],
            (test_vertex){{10.0f - 2.0f * p.y, 20.0f + 2.0f * p.x, 30.0f + 2.0f * p.z}, {-n.y, n.x, n.z}});
    }
    free(vertices);
}

static GLuint create_buffer(const void *data, size_t bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    return buffer;
}

static void the_hosts_interleaved_buffer_keeps_its_other_attributes(void **state) {
    static struct {
        float mine;
        test_vertex posed;
    } vertices[STRIP_VERTICES];
    for (uint32_t i = 0; i < STRIP_VERTICES; i++) {
        vertices[i].mine = (float)i;
    }
    const GLuint buffer = create_buffer(vertices, sizeof vertices);
    const vxp_vat_asset *asset = strip_asset(VXP_VAT_OFFSETS);
    vxp_vat_desc desc = strip_desc(*state, asset);
    desc.output_positions = (vxp_stream){.gl_buffer = buffer, .offset = 4, .stride = sizeof *vertices};
    desc.output_normals = (vxp_stream){.gl_buffer = buffer, .offset = 16, .stride = sizeof *vertices};
    const vxp_vat vat = create(*state, &desc);
    assert_ok(*state, vxp_vat_update(*state, vat, 0.1));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof vertices, vertices);
    for (uint32_t i = 0; i < STRIP_VERTICES; i++) {
        assert_near(vertices[i].mine, i, 0.0);
        assert_same_vertex(vertices[i].posed, strip_oracle(asset, i, 3, 3, 0.0f));
    }
    glDeleteBuffers(1, &buffer);
    assert_refused(*state, vxp_vat_update(*state, vat, 0.0), VXP_ERROR_ARGUMENT, "position stream");
}

static GLuint build_host_program(void) {
    const char *sources[] = {"#version 330 core\n", vxp_vat_glsl(),
                             "uniform usampler2D vat; uniform int clip; uniform float seconds;\n"
                             "out vec3 position, normal;\n"
                             "void main() {\n"
                             "    vec3 p = vec3(0.0), n = vec3(0.0);\n"
                             "    vxp_vat_pose(vat, gl_VertexID, vxp_vat_frames(vat, clip, seconds), p, n);\n"
                             "    position = p; normal = n; gl_Position = vec4(0.0);\n"
                             "}\n"};
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
    glShaderSource(shader, COUNT_OF(sources), sources, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    GLint is_compiled = 0;
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    assert_that(is_compiled, "%s", log);
    glAttachShader(program, shader);
    glTransformFeedbackVaryings(program, 2, (const char *[]){"position", "normal"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glDeleteShader(shader);
    return program;
}

static void the_hosts_vertex_shader_gets_the_same_poses(void **state) {
    static test_vertex vertices[STRIP_VERTICES];
    vxp_vat_asset *asset = strip_asset(VXP_VAT_ABSOLUTE);
    vxp_vat_info info;
    assert_ok(*state, vxp_vat_get_info(*state, create_with_clips(*state, asset, 1), &info));
    const GLuint program = build_host_program(), buffer = create_buffer(NULL, sizeof vertices);
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, info.gl_texture);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        glUniform1i(glGetUniformLocation(program, "clip"), (GLint)moments[i].clip);
        glUniform1f(glGetUniformLocation(program, "seconds"), (float)moments[i].seconds);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, STRIP_VERTICES);
        glEndTransformFeedback();
        glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof vertices, vertices);
        assert_shows(vertices, asset, moments[i].first, moments[i].second, moments[i].share);
    }
    glDisable(GL_RASTERIZER_DISCARD);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &array);
    glDeleteBuffers(1, &buffer);
}

static void bad_data_is_refused_by_name(void **state) {
    vxp_world *world = *state;
    vxp_vat_asset *asset = strip_asset(VXP_VAT_RIGID);
    const vxp_vat_desc desc = strip_desc(world, asset);
    const vxp_vat_data good = asset->data;
    static vxp_vec3 spoiled[STRIP_KEYS] = {[STRIP_KEYS - 1] = {0.0f, NAN, 0.0f}};
    vxp_vat vat;
    asset->data.positions = spoiled;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_ARGUMENT, "data.positions");
    asset->data.track_count = STRIP_TRACKS - 1;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_ARGUMENT, "data.tracks[");
    asset->data.track_count = VXP_MAX_VAT_KEYS;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_LIMIT, "VXP_MAX_VAT_KEYS");
    asset->data = good;
    asset->data.clips = &(vxp_vat_clip){"long", 1, UINT32_MAX, 1.0f, VXP_LOOP_CLAMP};
    asset->data.clip_count = 1;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_ARGUMENT, "data.clips[0]");
    asset->data.rotations = NULL;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_ARGUMENT, "data.rotations");
    asset->data.vertex_count--;
    assert_refused(world, vxp_vat_create(world, &desc, &vat), VXP_ERROR_ARGUMENT, "data.vertex_count");
}

static void refused_calls_change_nothing(void **state) {
    vxp_world *world = *state;
    const vxp_vat_asset *asset = strip_asset(VXP_VAT_OFFSETS);
    vxp_vat_desc desc = strip_desc(world, asset);
    desc.instance_count = 2;
    const vxp_vat vat = create(world, &desc);
    vxp_vat_instance instances[2] = {vxp_vat_instance_default(), vxp_vat_instance_default()};
    instances[0].scale = 0.0f;
    instances[1].clip = 1;
    assert_refused(world, vxp_vat_set_instances(world, vat, 0, instances, 2), VXP_ERROR_ARGUMENT, "instance.clip");
    assert_refused(world, vxp_vat_set_instances(world, vat, UINT32_MAX, instances, 1), VXP_ERROR_ARGUMENT, "first");
    assert_refused(world, vxp_vat_update(world, vat, NAN), VXP_ERROR_ARGUMENT, "time");
    assert_refused(world, vxp_vat_find_clip(world, vat, "run", &instances[0].clip), VXP_ERROR_ARGUMENT, "\"all\"");
    assert_plays(world, vat, 0.0, asset, 0, 0.0f);

    vxp_vat_info info;
    assert_ok(world, vxp_vat_get_info(world, vat, &info));
    assert_ok(world, vxp_mesh_destroy(world, desc.source));
    assert_refused(world, vxp_vat_update(world, vat, 0.0), VXP_ERROR_HANDLE, "source");
    assert_ok(world, vxp_vat_destroy(world, vat));
    assert_refused(world, vxp_mesh_get_info(world, info.mesh, &(vxp_mesh_info){0}), VXP_ERROR_HANDLE, "mesh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_kind_matches_the_oracle_on_and_between_frames),
        gpu_test(interpolation_and_key_normals_are_optional),
        gpu_test(each_of_a_crowd_has_its_own_clip_speed_and_time),
        gpu_test(an_instance_is_placed_and_may_loop_its_own_way),
        gpu_test(the_hosts_interleaved_buffer_keeps_its_other_attributes),
        gpu_test(the_hosts_vertex_shader_gets_the_same_poses),
        gpu_test(bad_data_is_refused_by_name),
        gpu_test(refused_calls_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
