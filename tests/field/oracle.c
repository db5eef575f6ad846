#include "field/oracle.h"

#define FAR 1.0e12

mask mask_create(int32_t x, int32_t y, int32_t z) {
    const size_t count = (size_t)x * (size_t)y * (size_t)z;
    return (mask){{x, y, z}, count, test_allocate(count, sizeof(vxp_cell))};
}

void mask_set(const mask *cells, int32_t x, int32_t y, int32_t z) {
    cells->cells[(z * cells->size.y + y) * cells->size.x + x] = (vxp_cell){200, 150, 100, 1};
}

void mask_fill_with_caves(const mask *cells, float scale, uint64_t seed) {
    float waves[10][4];
    for (size_t wave = 0; wave < COUNT_OF(waves); wave++) {
        for (int part = 0; part < 4; part++) {
            waves[wave][part] =
                test_random_range(&seed, -1.0f, 1.0f) * (part < 3 ? (1.0f + (float)wave * 0.4f) / scale : 3.0f);
        }
    }
    for (int32_t z = 0; z < cells->size.z; z++) {
        for (int32_t y = 0; y < cells->size.y; y++) {
            for (int32_t x = 0; x < cells->size.x; x++) {
                float sum = 0.0f;
                for (size_t wave = 0; wave < COUNT_OF(waves); wave++) {
                    const float *w = waves[wave];
                    sum +=
                        sinf(w[0] * (float)x + w[1] * (float)y + w[2] * (float)z + w[3]) / (1.0f + (float)wave * 0.4f);
                }
                if (sum > 0.2f) {
                    mask_set(cells, x, y, z);
                }
            }
        }
    }
}

vxp_terrain mask_terrain(vxp_world *world, const mask *cells, float max_distance) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = cells->size;
    desc.max_distance = max_distance;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    assert_ok(world, vxp_terrain_write(world, terrain, (vxp_region){.size = cells->size}, cells->cells));
    return terrain;
}

float *read_field(vxp_world *world, vxp_terrain terrain) {
    vxp_field field;
    vxp_field_info info;
    assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
    assert_ok(world, vxp_field_get_info(world, field, &info));
    float *distances = test_allocate((size_t)info.size.x * (size_t)info.size.y * (size_t)info.size.z, sizeof(float));
    assert_ok(world, vxp_field_read_wait(world, field, (vxp_region){.size = info.size}, distances));
    return distances;
}

/* The lower envelope of parabolas along one line (Felzenszwalb and Huttenlocher 2012). */
static void transform_line(double *values, size_t stride, size_t length, double *scratch) {
    double *sites = scratch;
    double *heights = scratch + length;
    double *starts = scratch + 2 * length;
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        const double x = (double)i;
        const double height = values[i * stride];
        double start = -FAR;
        while (height < FAR && count > 0) {
            const double site = sites[count - 1];
            start = (height + x * x - heights[count - 1] - site * site) / (2.0 * (x - site));
            if (start > starts[count - 1]) {
                break;
            }
            count--;
        }
        if (height < FAR) {
            sites[count] = x;
            heights[count] = height;
            starts[count] = count == 0 ? -FAR : start;
            count++;
        }
    }
    for (size_t i = 0, site = 0; i < length && count > 0; i++) {
        while (site + 1 < count && starts[site + 1] < (double)i) {
            site++;
        }
        values[i * stride] = heights[site] + ((double)i - sites[site]) * ((double)i - sites[site]);
    }
}

static double *squared_distances_to(const mask *cells, bool solid) {
    double *values = test_allocate(cells->count, sizeof(double));
    for (size_t i = 0; i < cells->count; i++) {
        values[i] = (cells->cells[i].material != 0) == solid ? 0.0 : FAR;
    }
    const size_t lengths[3] = {(size_t)cells->size.x, (size_t)cells->size.y, (size_t)cells->size.z};
    for (size_t axis = 0, stride = 1; axis < 3; stride *= lengths[axis++]) {
        double *scratch = test_allocate(3 * lengths[axis], sizeof(double));
        for (size_t block = 0; block < cells->count; block += stride * lengths[axis]) {
            for (size_t first = 0; first < stride; first++) {
                transform_line(values + block + first, stride, lengths[axis], scratch);
            }
        }
        free(scratch);
    }
    return values;
}

double worst_field_error(const mask *cells, const float *field, double max_distance) {
    double worst = 0.0;
    for (int solid = 0; solid < 2; solid++) {
        double *squared = squared_distances_to(cells, solid == 0);
        for (size_t i = 0; i < cells->count; i++) {
            if ((cells->cells[i].material != 0) == (solid != 0)) {
                assert_that((field[i] < 0.0f) == (solid != 0), "cell %zu has the wrong sign: %g", i, field[i]);
                worst = fmax(worst, fabs(fabsf(field[i]) - fmin(sqrt(squared[i]) - 0.5, max_distance)));
            }
        }
        free(squared);
    }
    return worst;
}

double worst_error_of(vxp_world *world, const mask *cells, float max_distance) {
    const vxp_terrain terrain = mask_terrain(world, cells, max_distance);
    vxp_field field;
    vxp_field_info info;
    assert_ok(world, vxp_terrain_get_field(world, terrain, &field));
    assert_ok(world, vxp_field_get_info(world, field, &info));
    float *distances = read_field(world, terrain);
    const double worst = worst_field_error(cells, distances, info.max_distance);
    free(distances);
    assert_ok(world, vxp_terrain_destroy(world, terrain));
    return worst;
}
