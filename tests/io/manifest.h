/* The manifests under VOXPHYS_TEST_DATA: real files, with values computed by other programs. */
#ifndef TESTS_IO_MANIFEST_H
#define TESTS_IO_MANIFEST_H

#include "support/files.h"

#include <voxphys/io.h>

#include <json-c/json.h>

/* Calls `check` for each file whose expected values have `key`, and fails if there is none. */
void manifest_check_each(const char *manifest_name, const char *key,
                         void (*check)(const char *path, json_object *expected));

double manifest_number(json_object *expected, const char *key);
double manifest_element(json_object *expected, const char *key, size_t index);

#endif
