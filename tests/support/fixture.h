/* What every test uses: cmocka, a world with or without GL, and assertions that show the library's message.
 *
 * Environment: VOXPHYS_TEST_DATA is the folder of third-party files, VOXPHYS_TEST_PORTABLE=1 makes worlds portable, and
 * VOXPHYS_TEST_FULL=1 asks for the long versions of tests. If VOXPHYS_TEST_RENDERER is set, the name of the GL
 * renderer must start with it. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "host/arguments.h"
#include "host/context.h"

#include <voxphys/voxphys.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Tests whose `*state` is a fresh world. Afterwards a GL error or a debug-output error fails them. */
#define gpu_test(function) cmocka_unit_test_setup_teardown(function, test_setup_gpu_world, test_teardown_world)
#define cpu_test(function) cmocka_unit_test_setup_teardown(function, test_setup_cpu_world, test_teardown_world)

int test_setup_gpu_world(void **state);
int test_setup_cpu_world(void **state);
int test_teardown_world(void **state);

/* For tests that make their own worlds. The first call opens the program's headless context. */
vxp_world_desc test_gpu_world_desc(void);
vxp_world *test_world(const vxp_world_desc *desc);

/* GL errors and debug-output errors since the last call. */
int test_take_gl_errors(void);

bool test_is_full(void);

/* A path under VOXPHYS_TEST_DATA, valid until the next call. Skips the test, saying so, if that is unset. */
const char *test_data_path(const char *relative);

/* Zeroed memory, or the test fails. Release it with free(). */
void *test_allocate(size_t count, size_t item_size);

/* Seeded, and the same on every machine. */
uint32_t test_random(uint64_t *state);
float test_random_range(uint64_t *state, float min, float max);

/* Ends the test; unlike cmocka's own failures, the static analyzer knows that it does. */
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) HOST_PRINTF(3, 4);
void test_check_result(const vxp_world *world, vxp_result actual, vxp_result expected, const char *fragment,
                       const char *file, int line);
void test_check_between(double value, double min, double max, const char *text, const char *file, int line);

#define assert_that(condition, ...) ((condition) ? (void)0 : test_fail_at(__FILE__, __LINE__, __VA_ARGS__))
#define assert_ok(world, call) test_check_result(world, call, VXP_OK, "", __FILE__, __LINE__)
/* The call fails with `expected`, and its message contains `fragment`. */
#define assert_refused(world, call, expected, fragment)                                                                \
    test_check_result(world, call, expected, fragment, __FILE__, __LINE__)
#define assert_between(value, min, max) test_check_between(value, min, max, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))

#endif
