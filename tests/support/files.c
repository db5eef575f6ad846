#include "support/files.h"

#include "support/folders.h"

#include <stdio.h>
#include <sys/stat.h>

vxp_error test_error;
static char scratch_folder[512];

static void remove_scratch_folder(void) {
    test_remove_folder(scratch_folder);
}

test_path test_scratch(const char *relative) {
    if (scratch_folder[0] == '\0') {
        assert_that(test_make_temporary_folder(scratch_folder, sizeof scratch_folder), "cannot create %s",
                    scratch_folder);
        atexit(remove_scratch_folder);
    }
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/%.500s", scratch_folder, relative);
    for (char *slash = path.text + strlen(scratch_folder); (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        test_make_folder(path.text);
        *slash = '/';
    }
    return path;
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    assert_that(file != NULL, "cannot open %s", path);
    return file;
}

test_path test_write_file(const char *relative, const void *data, size_t bytes) {
    const test_path path = test_scratch(relative);
    FILE *file = open_file(path.text, "wb");
    assert_int_equal(fwrite(data, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
    return path;
}

test_path test_write_text(const char *relative, const char *format, ...) {
    const test_path path = test_scratch(relative);
    FILE *file = open_file(path.text, "wb");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *test_read_file(const char *path, size_t *bytes) {
    struct stat status;
    assert_that(stat(path, &status) == 0, "%s is missing", path);
    const size_t size = (size_t)status.st_size;
    char *data = test_allocate(size, 1);
    FILE *file = open_file(path, "rb");
    assert_int_equal(fread(data, 1, size, file), size);
    fclose(file);
    if (bytes != NULL) {
        *bytes = size;
    }
    return data;
}

void test_check_error(vxp_result actual, vxp_result expected, const char *fragment, const char *file, int line) {
    if (actual != expected || strstr(test_error.message, fragment) == NULL) {
        test_fail_at(file, line, "expected %s \"%s\", got %s \"%s\"", vxp_result_name(expected), fragment,
                     vxp_result_name(actual), test_error.message);
    }
    test_error.message[0] = '\0';
}
