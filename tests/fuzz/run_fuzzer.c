/* Runs a target under libFuzzer. It first writes its seeds into the folder that VOXPHYS_FUZZ_SEEDS names, if any. */
#define _XOPEN_SOURCE 700

#include "fuzz/target.h"

#include <stdio.h>

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void write_seed(const uint8_t *bytes, size_t size) {
    static int number;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", getenv("VOXPHYS_FUZZ_SEEDS"), number++);
    FILE *file = fopen(path, "wb");
    assert_that(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments) {
    (void)argument_count, (void)arguments;
    /* A failed assertion then shows its message and aborts, which makes libFuzzer keep the input. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    if (getenv("VOXPHYS_FUZZ_SEEDS") != NULL) {
        fuzz_make_seeds(write_seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_parse(bytes, size);
    return 0;
}
