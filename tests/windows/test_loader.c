/* The usual mistake with a loader on Windows gets a message that names it. */
#include <windows.h>

#include "support/files.h"

static vxp_gl_function load_with_wgl_alone(const char *name) {
    return (vxp_gl_function)wglGetProcAddress(name);
}

static void without_a_context_the_context_is_blamed(void **state) {
    (void)state;
    vxp_world_desc desc = vxp_world_desc_default();
    vxp_world *world;
    desc.gl_loader = load_with_wgl_alone;
    assert_failed(vxp_world_create(&desc, &world, &test_error), VXP_ERROR_NO_GPU, "no OpenGL context");
    desc.gl_loader = host_gl_loader;
    assert_failed(vxp_world_create(&desc, &world, &test_error), VXP_ERROR_NO_GPU, "no OpenGL context");
}

static void with_a_context_the_loader_is_blamed(void **state) {
    (void)state;
    vxp_world_desc desc = test_gpu_world_desc();
    vxp_world *world;
    desc.gl_loader = load_with_wgl_alone;
    assert_failed(vxp_world_create(&desc, &world, &test_error), VXP_ERROR_NO_GPU, "GetProcAddress on opengl32.dll");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_context_the_context_is_blamed),
        cmocka_unit_test(with_a_context_the_loader_is_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
