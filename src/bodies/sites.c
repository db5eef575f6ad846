/* A tile's sites. Their distances are found one axis at a time. */
#include "bodies/shape.h"

#include <string.h>

enum { SIDE = VXP_TILE_SIDE, BORDER = VXP_SITE_REACH, WINDOW = VXP_WINDOW_SIDE, FAR_SQUARED = BORDER * BORDER };

/* Squared distances of a row of lattice points. */
typedef struct distances {
    uint8_t at[SIDE];
} distances;

/* Each of the low eight bits as a byte that is 0 or 1. */
static uint64_t bits_to_bytes(uint32_t bits) {
    const uint64_t ones = 0x0101010101010101u;
    return (((bits & UINT8_MAX) * ones & 0x8040201008040201u) + 0x7F * ones) >> 7 & ones;
}

static distances measure_row(uint32_t row) {
    /* Bit x + BORDER of `near` tells whether a solid cell is within `gap` of lattice point x. */
    uint64_t sums = 0;
    uint32_t near = row | row << 1;
    for (uint32_t gap = 0; gap < BORDER; gap++) {
        sums += bits_to_bytes(~near >> BORDER) * (2 * gap + 1);
        near |= near << 1 | near >> 1;
    }
    return (distances){{(uint8_t)sums, (uint8_t)(sums >> 8), (uint8_t)(sums >> 16), (uint8_t)(sums >> 24),
                        (uint8_t)(sums >> 32), (uint8_t)(sums >> 40), (uint8_t)(sums >> 48), (uint8_t)(sums >> 56)}};
}

/* Takes the 2 * BORDER cells around a lattice point along another axis into account. */
static distances spread(const distances *first, size_t stride) {
    static const uint8_t squared_gaps[2 * BORDER] = {9, 4, 1, 0, 0, 1, 4, 9};
    distances result;
    memset(&result, FAR_SQUARED, sizeof result);
    for (size_t cell = 0; cell < sizeof squared_gaps; cell++) {
        for (int x = 0; x < SIDE; x++) {
            const uint8_t through = (uint8_t)(first[cell * stride].at[x] + squared_gaps[cell]);
            result.at[x] = VXP_MIN(result.at[x], through);
        }
    }
    return result;
}

void vxp_fill_sites(const vxp_window *cells, vxp_ivec3 used, uint16_t *sites) {
    /* VXP_SITE_STEPS times the square root, rounded down. */
    static const uint8_t steps[FAR_SQUARED + 1] = {0,  32,  45,  55,  64,  71,  78,  84, 90,
                                                   96, 101, 106, 110, 115, 119, 123, 128};
    const distances far = measure_row(0);
    distances in_layers[WINDOW][SIDE] = {0};
    for (int z = 0; z < used.z + 2 * BORDER - 1; z++) {
        distances in_rows[WINDOW] = {0};
        for (int y = 0; y < used.y + 2 * BORDER - 1; y++) {
            in_rows[y] = cells->rows[z][y] != 0 ? measure_row(cells->rows[z][y]) : far;
        }
        for (int y = 0; y < used.y; y++) {
            in_layers[z][y] = spread(&in_rows[y], 1);
        }
    }
    for (int z = 0; z < used.z; z++) {
        for (int y = 0; y < used.y; y++) {
            const distances squared = spread(&in_layers[0][0] + (ptrdiff_t)z * SIDE + y, SIDE);
            const uint16_t *behind = &cells->rows[z + BORDER - 1][y + BORDER - 1],
                           *ahead = &cells->rows[z + BORDER][y + BORDER - 1];
            for (int x = 0; x < used.x; x++) {
                const int shift = x + BORDER - 1;
                const int around = (behind[0] >> shift & 3) | (behind[1] >> shift & 3) << 2 |
                                   (ahead[0] >> shift & 3) << 4 | (ahead[1] >> shift & 3) << 6;
                sites[(z * SIDE + y) * SIDE + x] = (uint16_t)(around | steps[squared.at[x]] << 8);
            }
        }
    }
}
