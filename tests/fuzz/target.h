/* What a parser's target provides. Its assertions hold for any input at all. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "support/files.h"

typedef void fuzz_seed_sink(const uint8_t *bytes, size_t size);

/* Makes inputs that the parser accepts. */
void fuzz_make_seeds(fuzz_seed_sink *sink);

/* Returns whether the parser accepted the input. */
bool fuzz_parse(const uint8_t *bytes, size_t size);

/* On the heap and of the exact size, so that AddressSanitizer sees a read past its end. Release it with free(). */
static inline uint8_t *fuzz_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size + (size == 0));
    assert_that(copy != NULL, "out of memory");
    return memcpy(copy, bytes, size);
}

#endif
