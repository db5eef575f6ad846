/* A random mesh with random animation of any kind, and a CPU oracle that poses it. */
#ifndef TESTS_VAT_STRIP_H
#define TESTS_VAT_STRIP_H

#include "support/fixture.h"

/* No multiple of a group, and with the keys past one row of the texture. */
enum { STRIP_VERTICES = 777, STRIP_TRACKS = 701, STRIP_FRAMES = 25, STRIP_KEYS = STRIP_TRACKS * STRIP_FRAMES };

typedef struct test_vertex {
    vxp_vec3 position, normal;
} test_vertex;

/* Borrowed until the next call. */
vxp_vat_asset *strip_asset(vxp_vat_kind kind);

/* Creates the asset's mesh and returns a desc that plays it. */
vxp_vat_desc strip_desc(vxp_world *world, const vxp_vat_asset *asset);

test_vertex strip_oracle(const vxp_vat_asset *asset, uint32_t vertex, uint32_t first, uint32_t second, float share);

/* The player's output. Release it with free(). */
test_vertex *strip_read(vxp_world *world, vxp_vat vat);

void assert_same_vertex(test_vertex actual, test_vertex expected);

#endif
