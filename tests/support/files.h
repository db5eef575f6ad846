/* Scratch files for tests, and assertions for the functions that report through a vxp_error. */
#ifndef TESTS_FILES_H
#define TESTS_FILES_H

#include "support/fixture.h"

typedef struct test_path {
    char text[1024];
} test_path;

/* A path in the program's scratch folder, which is removed when it exits. Folders in `relative` are created. */
test_path test_scratch(const char *relative);

/* These write into the scratch folder, and return the file's path. */
test_path test_write_file(const char *relative, const void *data, size_t bytes);
test_path test_write_text(const char *relative, const char *format, ...) HOST_PRINTF(2, 3);

/* The whole file and a zero byte. Release it with free(). `bytes` may be NULL. */
char *test_read_file(const char *path, size_t *bytes);

/* Pass it to the call inside the two assertions below. */
extern vxp_error test_error;

void test_check_error(vxp_result actual, vxp_result expected, const char *fragment, const char *file, int line);

#define assert_done(call) test_check_error(call, VXP_OK, "", __FILE__, __LINE__)
#define assert_failed(call, expected, fragment) test_check_error(call, expected, fragment, __FILE__, __LINE__)

#endif
