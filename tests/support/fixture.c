#include "support/fixture.h"

#include <stdio.h>

static host_context context;
static int debug_errors;

static void GLAD_API_PTR count_debug_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                           const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    /* Compile errors come back as results, and some tests provoke them. */
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER &&
        (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)) {
        fprintf(stderr, "GL: %s\n", message);
        debug_errors++;
    }
}

static bool is_switched_on(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && strcmp(value, "1") == 0;
}

vxp_world_desc test_gpu_world_desc(void) {
    if (context.gl == NULL) {
        vxp_error error;
        assert_that(host_context_open(&context, (host_context_desc){.debug = true}, &error), "%s", error.message);
        const char *wanted = getenv("VOXPHYS_TEST_RENDERER"), *renderer = (const char *)glGetString(GL_RENDERER);
        assert_that(wanted == NULL || strncmp(renderer, wanted, strlen(wanted)) == 0, "the renderer is %s, not %s",
                    renderer, wanted);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(count_debug_error, NULL);
    }
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    desc.portable = is_switched_on("VOXPHYS_TEST_PORTABLE");
    return desc;
}

vxp_world *test_world(const vxp_world_desc *desc) {
    vxp_world *world = NULL;
    vxp_error error;
    assert_that(vxp_world_create(desc, &world, &error) == VXP_OK, "%s", error.message);
    return world;
}

int test_setup_gpu_world(void **state) {
    const vxp_world_desc desc = test_gpu_world_desc();
    *state = test_world(&desc);
    return 0;
}

int test_setup_cpu_world(void **state) {
    const vxp_world_desc desc = vxp_world_desc_default();
    *state = test_world(&desc);
    return 0;
}

int test_take_gl_errors(void) {
    int errors = debug_errors;
    debug_errors = 0;
    while (context.gl != NULL && glGetError() != GL_NO_ERROR) {
        errors++;
    }
    return errors;
}

int test_teardown_world(void **state) {
    vxp_world_destroy(*state);
    return test_take_gl_errors() == 0 ? 0 : -1;
}

bool test_is_full(void) {
    return is_switched_on("VOXPHYS_TEST_FULL");
}

const char *test_data_path(const char *relative) {
    static char path[4096];
    const char *folder = getenv("VOXPHYS_TEST_DATA");
    if (folder == NULL) {
        print_message("skipped: VOXPHYS_TEST_DATA is unset, so there is no %s\n", relative);
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

void *test_allocate(size_t count, size_t item_size) {
    void *memory = calloc(count + 1, item_size);
    assert_that(memory != NULL, "out of memory");
    return memory;
}

uint32_t test_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    const uint64_t mixed = (*state ^ *state >> 32) * 0xD6E8FEB86659FD93u;
    return (uint32_t)(mixed >> 32);
}

float test_random_range(uint64_t *state, float min, float max) {
    return min + (max - min) * (float)(test_random(state) >> 8) / 16777216.0f;
}

void test_fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_result(const vxp_world *world, vxp_result actual, vxp_result expected, const char *fragment,
                       const char *file, int line) {
    if (actual != expected || strstr(vxp_world_error(world), fragment) == NULL) {
        test_fail_at(file, line, "expected %s \"%s\", got %s \"%s\"", vxp_result_name(expected), fragment,
                     vxp_result_name(actual), vxp_world_error(world));
    }
}

void test_check_between(double value, double min, double max, const char *text, const char *file, int line) {
    if (!(value >= min && value <= max)) {
        test_fail_at(file, line, "%s is %.9g, outside %.9g to %.9g", text, value, min, max);
    }
}
