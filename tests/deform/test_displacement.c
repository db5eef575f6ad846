/* Where each kind of displacement puts the vertices. */
#include "deform/pose.h"

static vxp_displacement layer_of(vxp_displacement_kind kind, float amplitude) {
    vxp_displacement layer = vxp_displacement_default();
    layer.kind = kind;
    layer.amplitude = amplitude;
    return layer;
}

static void waves_travel_and_stack_in_order(void **state) {
    test_shape shape = make_floor();
    vxp_displacement layers[2] = {layer_of(VXP_DISPLACE_WAVE, 0.3f), layer_of(VXP_DISPLACE_WAVE, 0.2f)};
    layers[0].axis = (vxp_vec3){3.0f, 0.0f, 4.0f};
    layers[0].wavelength = 1.5f;
    layers[0].speed = 0.75f;
    layers[1].axis = (vxp_vec3){0.0f, 1.0f, 0.0f};
    layers[1].along_normal = false;
    layers[1].direction = (vxp_vec3){0.0f, 0.0f, -2.0f};
    layers[1].start_time = 0.125;
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), layers, 2));
    const double times[] = {0.0, 0.37, 30.0 * 86400.0 + 0.01};
    for (size_t t = 0; t < COUNT_OF(times); t++) {
        const posed_mesh *posed = pose_at(*state, deformer, times[t]);
        for (uint32_t i = 0; i < posed->count; i++) {
            const vxp_vec3 p = shape.positions[i];
            const double y = 0.3 * sin(2.0 * TEST_PI * (0.6 * p.x + 0.8 * p.z - 0.75 * times[t]) / 1.5);
            assert_near(posed->positions[i].x, p.x, 1e-6);
            assert_near(posed->positions[i].y, y, 1e-5);
            assert_near(posed->positions[i].z, p.z - 0.2 * sin(2.0 * TEST_PI * (y - times[t] + 0.125)), 2e-5);
        }
    }
    test_shape_free(&shape);
}

static void ripples_spread_from_a_point_and_fade(void **state) {
    test_shape shape = make_floor();
    vxp_displacement ripple = layer_of(VXP_DISPLACE_RIPPLE, 0.25f);
    ripple.center = (vxp_vec3){0.5f, 0.0f, -0.25f};
    ripple.speed = 2.0f;
    ripple.start_time = 10.0;
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), &ripple, 1));
    for (int quarters = -2; quarters < 5; quarters += 3) {
        const double age = quarters / 4.0;
        const posed_mesh *posed = pose_at(*state, deformer, 10.0 + age);
        for (uint32_t i = 0; i < posed->count; i++) {
            const double behind = fmax(2.0 * age - gap_between(shape.positions[i], ripple.center), 0.0);
            assert_near(posed->positions[i].y, 0.25 * exp(-age) * sin(2.0 * TEST_PI * behind), 1e-5);
        }
    }
    test_shape_free(&shape);
}

static void noise_is_bounded_smooth_and_drifts(void **state) {
    test_shape shape = make_floor();
    const vxp_displacement noise = layer_of(VXP_DISPLACE_NOISE, 0.5f);
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), &noise, 1));
    posed_mesh *before = test_allocate(1, sizeof *before);
    *before = *pose_at(*state, deformer, 4095.5);
    /* In a second it drifts one unit along x, which is nine rows of 37 vertices. */
    const posed_mesh *after = pose_at(*state, deformer, 4096.5);
    float low = 0.0f;
    float high = 0.0f;
    for (uint32_t i = 0; i + 9 * 37 < before->count; i++) {
        const float y = before->positions[i].y;
        low = fminf(low, y);
        high = fmaxf(high, y);
        assert_near(before->positions[i + 37].y, y, 1.875 / 9.0);
        assert_near(after->positions[i + 9 * 37].y, y, 1e-3);
    }
    assert_between(low, -0.5, -0.2);
    assert_between(high, 0.2, 0.5);
    free(before);
    test_shape_free(&shape);
}

static uint32_t height_texture(const float heights[2][2]) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 2, 2, 0, GL_RED, GL_FLOAT, heights);
    return name;
}

static void height_textures_are_filtered_and_repeat(void **state) {
    test_shape shape = make_floor();
    vxp_displacement layers[VXP_MAX_HEIGHT_DISPLACEMENTS + 1];
    for (int i = 0; i < (int)COUNT_OF(layers); i++) {
        const float scale = (float)(1 << i);
        layers[i] = layer_of(VXP_DISPLACE_HEIGHT, 0.1f);
        layers[i].gl_texture = height_texture((const float[2][2]){{0.0f, scale}, {3.0f * scale, 4.0f * scale}});
    }
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), layers, 4));
    assert_refused(*state, vxp_deformer_set_displacements(*state, deformer, layers, 5), VXP_ERROR_ARGUMENT,
                   "at most 4");
    const posed_mesh *posed = pose_at(*state, deformer, 0.0);
    for (uint32_t i = 0; i < posed->count; i++) {
        /* Two repeating texels filter to a triangle wave that peaks at 0.75. */
        const double along_u = 1.0 - 2.0 * fabs(remainder(shape.uvs[i][0] - 0.75, 1.0));
        const double along_v = 1.0 - 2.0 * fabs(remainder(shape.uvs[i][1] - 0.75, 1.0));
        assert_near(posed->positions[i].y, 0.1 * 15.0 * (along_u + 3.0 * along_v), 1e-5);
    }
    glDeleteTextures(1, &layers[2].gl_texture);
    assert_refused(*state, vxp_deformer_update(*state, deformer, 0.0), VXP_ERROR_ARGUMENT, "not a texture");
    test_shape_free(&shape);
}

static void dents_last_add_up_and_can_be_cleared(void **state) {
    test_shape shape = make_floor();
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), NULL, 0));
    const vxp_vec3 centers[] = {{0.0f, 0.0f, 0.0f}, {0.4f, -0.2f, 0.0f}};
    for (size_t kept = 2; kept > 0; kept--) {
        for (size_t k = 0; k < kept; k++) {
            assert_ok(*state, vxp_deformer_add_dent(*state, deformer, centers[k], 1.25f, (vxp_vec3){0, -0.3f, 0}));
            pose_at(*state, deformer, 1.0);
        }
        const posed_mesh *posed = pose_at(*state, deformer, 100.0);
        for (uint32_t i = 0; i < posed->count; i++) {
            vxp_vec3 p = shape.positions[i];
            for (size_t k = 0; k < kept; k++) {
                p.y -= (float)(0.3 * pow(fmax(1.0 - pow(gap_between(p, centers[k]) / 1.25, 2.0), 0.0), 2.0));
            }
            assert_near(gap_between(posed->positions[i], p), 0.0, 1e-6);
        }
        assert_ok(*state, vxp_deformer_clear_dents(*state, deformer));
    }
    assert_memory_equal(pose_at(*state, deformer, 0.0)->positions, shape.positions,
                        shape.vertex_count * sizeof(vxp_vec3));
    test_shape_free(&shape);
}

static void the_users_glsl_gets_its_arguments(void **state) {
    test_shape shape = make_floor();
    vxp_displacement layer = layer_of(VXP_DISPLACE_GLSL, 0.0f);
    layer.values[3] = 5.0f;
    layer.start_time = 1.0;
    vxp_deformer_desc desc = stack_on(test_shape_mesh(*state, &shape), &layer, 1);
    desc.glsl = "const float PI = 3.14;\n"
                "float noise(float x) { return x; }\n"
                "vec3 displace(vec3 position, vec3 normal, vec2 uv, float time, vec4 values) {\n"
                "    return position + normal * (noise(uv.x) * time + values.w);\n"
                "}";
    const posed_mesh *posed = pose_at(*state, make_deformer(*state, desc), 3.0);
    for (uint32_t i = 0; i < posed->count; i++) {
        assert_near(posed->positions[i].y, shape.uvs[i][0] * 2.0 + 5.0, 1e-5);
    }
    test_shape_free(&shape);
}

static void a_compile_error_has_the_users_line_number(void **state) {
    test_shape shape = make_floor();
    vxp_deformer_desc desc = stack_on(test_shape_mesh(*state, &shape), NULL, 0);
    vxp_deformer deformer = {0};
    desc.glsl = "\n\n\n\n\nvec3 displace(vec3 p, vec3 n, vec2 uv, float t, vec4 v) {\n    return misspelt;\n}\n";
    assert_refused(*state, vxp_deformer_create(*state, &desc, &deformer), VXP_ERROR_SHADER, "misspelt");
    const char *message = vxp_world_error(*state);
    assert_that(strstr(message, "0:7") != NULL || strstr(message, "0(7)") != NULL, "no line 7 in: %s", message);
    desc.glsl = "float other() { return 1.0; }";
    assert_refused(*state, vxp_deformer_create(*state, &desc, &deformer), VXP_ERROR_SHADER, "displace");
    assert_int_equal(deformer.id, 0);
    test_shape_free(&shape);
}

static void a_chain_follows_its_source(void **state) {
    test_shape shape = {0};
    test_add_box(&shape, (vxp_vec3){-1.0f, -1.0f, -1.0f}, (vxp_vec3){1.0f, 1.0f, 1.0f});
    const vxp_displacement own = layer_of(VXP_DISPLACE_GLSL, 0.0f);
    vxp_deformer_desc desc = stack_on(test_shape_mesh(*state, &shape), &own, 1);
    desc.glsl = "vec3 displace(vec3 p, vec3 n, vec2 uv, float t, vec4 v) { return t > 0.0 ? vec3(-p.y, p.xz) : p; }";
    const vxp_deformer turn = make_deformer(*state, desc);
    desc.source = output_of(*state, turn);
    desc.glsl = "vec3 displace(vec3 p, vec3 n, vec2 uv, float t, vec4 v) { return p + n * sqrt(3.0); }";
    const vxp_deformer swell = make_deformer(*state, desc);
    pose_at(*state, turn, 1.0);
    const posed_mesh *posed = pose_at(*state, swell, 1.0);
    for (uint32_t i = 0; i < posed->count; i++) {
        const vxp_vec3 p = shape.positions[i];
        assert_near(gap_between(posed->positions[i], (vxp_vec3){-2.0f * p.y, 2.0f * p.x, 2.0f * p.z}), 0.0, 1e-4);
    }
    assert_refused(*state, vxp_mesh_destroy(*state, desc.source), VXP_ERROR_ARGUMENT, "destroy that deformer");
    assert_ok(*state, vxp_deformer_destroy(*state, turn));
    assert_refused(*state, vxp_deformer_update(*state, swell, 0.0), VXP_ERROR_HANDLE, "source was destroyed");
    test_shape_free(&shape);
}

static void a_refused_stack_leaves_the_old_one(void **state) {
    test_shape shape = make_floor();
    vxp_displacement layers[2] = {layer_of(VXP_DISPLACE_WAVE, 1.0f), layer_of(VXP_DISPLACE_GLSL, 1.0f)};
    const vxp_deformer deformer = make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), NULL, 0));
    assert_refused(*state, vxp_deformer_set_displacements(*state, deformer, layers, 2), VXP_ERROR_ARGUMENT,
                   "desc.glsl");
    layers[1] = layers[0];
    layers[1].wavelength = 0.0f;
    assert_refused(*state, vxp_deformer_set_displacements(*state, deformer, layers, 2), VXP_ERROR_ARGUMENT,
                   "displacements[1].wavelength");
    assert_near(pose_at(*state, deformer, 0.25)->positions[0].y, 0.0, 0.0);
    assert_ok(*state, vxp_deformer_set_displacements(*state, deformer, layers, 1));
    assert_near(pose_at(*state, deformer, 0.25)->positions[0].y, -1.0, 1e-5);
    test_shape_free(&shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(waves_travel_and_stack_in_order),           gpu_test(ripples_spread_from_a_point_and_fade),
        gpu_test(noise_is_bounded_smooth_and_drifts),        gpu_test(height_textures_are_filtered_and_repeat),
        gpu_test(dents_last_add_up_and_can_be_cleared),      gpu_test(the_users_glsl_gets_its_arguments),
        gpu_test(a_compile_error_has_the_users_line_number), gpu_test(a_chain_follows_its_source),
        gpu_test(a_refused_stack_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
