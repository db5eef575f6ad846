#include "support/fixture.h"

static void a_desc_must_start_from_its_default(void **state) {
    (void)state;
    const vxp_world_desc zeroed = {0};
    vxp_world *world = NULL;
    vxp_error error;
    assert_int_equal(vxp_world_create(&zeroed, &world, &error), VXP_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "vxp_world_desc_default()"));
    assert_null(world);
}

static const GLubyte *GLAD_API_PTR old_version_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"3.3.0" : glGetString(name);
}

static vxp_gl_function old_context_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (vxp_gl_function)old_version_string : host_gl_loader(name);
}

static void an_old_context_is_named_with_the_fix(void **state) {
    (void)state;
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gl_loader = old_context_loader;
    vxp_world *world = NULL;
    vxp_error error;
    assert_int_equal(vxp_world_create(&desc, &world, &error), VXP_ERROR_NO_GPU);
    assert_non_null(strstr(error.message, "OpenGL 3.3"));
    assert_non_null(strstr(error.message, "ask for a 4.3 core context"));
}

static void a_refused_material_keeps_its_old_values(void **state) {
    vxp_world *world = *state;
    vxp_material_desc desc = vxp_material_desc_default();
    desc.friction = 0.0f;
    assert_ok(world, vxp_material_set(world, 7, &desc));
    desc.friction = NAN;
    assert_refused(world, vxp_material_set(world, 7, &desc), VXP_ERROR_ARGUMENT, "desc.friction");
    assert_refused(world, vxp_material_get(world, 0, &desc), VXP_ERROR_ARGUMENT, "material is 0");
    assert_ok(world, vxp_material_get(world, 7, &desc));
    assert_near(desc.friction, 0.0, 0.0);
}

static void a_lost_context_is_reported(void **state) {
    vxp_world *world = *state;
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    assert_true(info.has_gpu);
    assert_ok(world, vxp_world_lose_context(world));
    assert_ok(world, vxp_world_get_info(world, &info));
    assert_false(info.has_gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_desc_must_start_from_its_default),
        cmocka_unit_test(an_old_context_is_named_with_the_fix),
        cpu_test(a_refused_material_keeps_its_old_values),
        gpu_test(a_lost_context_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
