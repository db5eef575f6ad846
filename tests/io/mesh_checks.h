/* Loading mesh files and clips in tests, and looking at the result corner by corner. */
#ifndef TESTS_IO_MESH_CHECKS_H
#define TESTS_IO_MESH_CHECKS_H

#include "io/manifest.h"

/* It must load, with that many warnings. */
vxp_mesh_file mesh_load(const char *path, uint32_t warnings);
void mesh_assert_fails(test_path path, vxp_result result, const char *fragment);

const float *mesh_attribute(const vxp_mesh_file *file, vxp_stream stream, uint32_t corner);

/* One clip, clamped, so that it has a frame for its end. */
vxp_vat_file clip_load(const char *path, const char *name, float frame_rate);

/* From `keys`, which is the data's positions or its normals. */
const float *clip_key(const vxp_vat_file *file, const vxp_vec3 *keys, uint32_t frame, uint32_t corner);

#define assert_point(point, x, y, z)                                                                                   \
    do {                                                                                                               \
        const float *found = (point);                                                                                  \
        assert_that(hypot(hypot(found[0] - (double)(x), found[1] - (double)(y)), found[2] - (double)(z)) < 2e-4,       \
                    "(%g, %g, %g) should be (%g, %g, %g)", found[0], found[1], found[2], (double)(x), (double)(y),     \
                    (double)(z));                                                                                      \
    } while (0)

/* A 2x2 PNG in the scratch folder: red and green above blue and yellow. */
void write_four_colors(const char *name);

#endif
