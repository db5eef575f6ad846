#include "io/manifest.h"

void manifest_check_each(const char *manifest_name, const char *key,
                         void (*check)(const char *path, json_object *expected)) {
    json_object *manifest = json_object_from_file(test_data_path(manifest_name));
    assert_non_null(manifest);
    json_object *files = json_object_object_get(manifest, "files");
    int checked = 0;
    for (size_t i = 0; i < json_object_array_length(files); i++) {
        json_object *entry = json_object_array_get_idx(files, i);
        json_object *expected = json_object_object_get(entry, "expected");
        if (json_object_object_get(expected, key) != NULL) {
            const char *name = json_object_get_string(json_object_object_get(entry, "file"));
            print_message("%s\n", name);
            check(test_data_path(name), expected);
            checked++;
        }
    }
    json_object_put(manifest);
    assert_true(checked > 0);
}

double manifest_number(json_object *expected, const char *key) {
    json_object *value = json_object_object_get(expected, key);
    assert_that(value != NULL, "the manifest lacks %s", key);
    return json_object_get_double(value);
}

double manifest_element(json_object *expected, const char *key, size_t index) {
    json_object *array = json_object_object_get(expected, key);
    assert_that(array != NULL, "the manifest lacks %s", key);
    return json_object_get_double(json_object_array_get_idx(array, index));
}
