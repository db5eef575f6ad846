/* Masks, and their exact distance transform on the CPU. */
#ifndef TESTS_FIELD_ORACLE_H
#define TESTS_FIELD_ORACLE_H

#include "support/fixture.h"

typedef struct mask {
    vxp_ivec3 size;
    size_t count;
    vxp_cell *cells; /* x fastest. */
} mask;

mask mask_create(int32_t x, int32_t y, int32_t z);
void mask_set(const mask *cells, int32_t x, int32_t y, int32_t z);

/* Winding tunnels of many widths. */
void mask_fill_with_caves(const mask *cells, float scale, uint64_t seed);

vxp_terrain mask_terrain(vxp_world *world, const mask *cells, float max_distance);

/* The terrain's whole field. Release it with free(). */
float *read_field(vxp_world *world, vxp_terrain terrain);

/* The worst difference from the exact transform, clamped at `max_distance`. A wrong sign fails the test. */
double worst_field_error(const mask *cells, const float *field, double max_distance);

/* The same for a new terrain, which it destroys again. */
double worst_error_of(vxp_world *world, const mask *cells, float max_distance);

#endif
