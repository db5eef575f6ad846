#include "cmocka.h"

#include <stdlib.h>

void fail_at(const char *text, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s\n", file, line, text);
    exit(1);
}

void check_range(uintmax_t value, uintmax_t min, uintmax_t max, const char *file, int line) {
    if (value < min || value > max) {
        char text[128];
        snprintf(text, sizeof text, "%#jx is not from %#jx to %#jx", value, min, max);
        fail_at(text, file, line);
    }
}

void check_equal(uintmax_t value, uintmax_t expected, const char *file, int line) {
    check_range(value, expected, expected, file, line);
}

int run_tests(const struct CMUnitTest *tests, size_t count) {
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        printf("%s\n", test->name);
        fflush(stdout);
        void *state = test->state;
        assert_true(test->set_up == NULL || test->set_up(&state) == 0);
        test->run(&state);
        assert_true(test->tear_down == NULL || test->tear_down(&state) == 0);
    }
    return 0;
}
