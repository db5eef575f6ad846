/* What the tests for Windows use of cmocka's interface. The first failure ends the program. */
#ifndef TESTS_WINDOWS_CMOCKA_H
#define TESTS_WINDOWS_CMOCKA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*set_up)(void **state);
    int (*tear_down)(void **state);
    void *state;
};

int run_tests(const struct CMUnitTest *tests, size_t count);
_Noreturn void fail_at(const char *text, const char *file, int line);
void check_range(uintmax_t value, uintmax_t min, uintmax_t max, const char *file, int line);
void check_equal(uintmax_t value, uintmax_t expected, const char *file, int line);

#define cmocka_unit_test_setup_teardown(function, set_up, tear_down)                                                   \
    { #function, function, set_up, tear_down, NULL }
#define cmocka_unit_test(function) cmocka_unit_test_setup_teardown(function, NULL, NULL)
#define cmocka_run_group_tests(tests, set_up, tear_down) run_tests(tests, sizeof(tests) / sizeof((tests)[0]))

#define print_message printf
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define vprint_error(format, arguments) vfprintf(stderr, format, arguments)
#define _fail(file, line) fail_at("failed", file, line) /* NOLINT(bugprone-reserved-identifier): cmocka's name. */
#define skip() fail_at("a test that can skip does not belong here", __FILE__, __LINE__)

#define assert_true(condition) ((condition) ? (void)0 : fail_at(#condition, __FILE__, __LINE__))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) check_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(a, min, max) check_range((uintmax_t)(a), (uintmax_t)(min), (uintmax_t)(max), __FILE__, __LINE__)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
