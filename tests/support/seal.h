/* Lets a test change a snapshot or a serialized edit and still get past its checksum. */
#ifndef TESTS_SEAL_H
#define TESTS_SEAL_H

#include <stddef.h>
#include <stdint.h>

/* Sets the last four bytes to the CRC-32 of the rest. */
static inline void test_seal(uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit / 8 + 4 < size; bit++) {
        sum = ((sum ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1) != 0 ? sum >> 1 ^ 0xEDB88320u : sum >> 1;
    }
    for (size_t i = 0; i < 4 && size >= 4; i++) {
        bytes[size - 4 + i] = (uint8_t)(~sum >> 8 * i);
    }
}

#endif
