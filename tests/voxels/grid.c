#include "voxels/grid.h"

/* Snapping moves a vertex by up to 1/256 of a cell, and fitting seldom squeezes by more. */
#define DOUBT 0.01

typedef struct point {
    double at[3];
} point;

vxp_voxels make_voxels(vxp_world *world, vxp_fill fill, int32_t side, uint32_t capacity) {
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.fill = fill;
    desc.max_size = (vxp_ivec3){side, side, side};
    desc.capacity = capacity;
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &desc, &voxels));
    return voxels;
}

vxp_voxelize_desc at_resolution(vxp_mesh mesh, uint32_t resolution) {
    vxp_voxelize_desc desc = vxp_voxelize_desc_default();
    desc.mesh = mesh;
    desc.resolution = resolution;
    return desc;
}

vxp_voxelize_desc on_unit_lattice(vxp_mesh mesh) {
    vxp_voxelize_desc desc = at_resolution(mesh, 128);
    desc.cell_size = 1.0f;
    desc.aligned = true;
    return desc;
}

static size_t index_of(const dense_grid *grid, int32_t x, int32_t y, int32_t z) {
    return ((size_t)z * (size_t)grid->size.y + (size_t)y) * (size_t)grid->size.x + (size_t)x;
}

static bool contains(const dense_grid *grid, int32_t x, int32_t y, int32_t z) {
    return x >= 0 && y >= 0 && z >= 0 && x < grid->size.x && y < grid->size.y && z < grid->size.z;
}

dense_grid voxelize(vxp_world *world, vxp_fill fill, vxp_voxelize_desc desc) {
    const vxp_voxels voxels = make_voxels(world, fill, 128, 1u << 19);
    dense_grid grid = {0};
    assert_ok(world, vxp_voxels_voxelize(world, voxels, &desc));
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &grid.contents));
    assert_int_equal(grid.contents.dropped, 0);
    grid.size = grid.contents.list.size;
    grid.cell_count = index_of(&grid, 0, 0, grid.size.z);
    grid.cells = test_allocate(grid.cell_count, sizeof *grid.cells);
    size_t next = 0;
    for (size_t i = 0; i < grid.contents.list.count; i++) {
        const vxp_voxel v = grid.contents.list.voxels[i];
        assert_that(contains(&grid, v.x, v.y, v.z) && index_of(&grid, v.x, v.y, v.z) >= next,
                    "voxel %zu, at (%d, %d, %d), is outside or out of order", i, v.x, v.y, v.z);
        next = index_of(&grid, v.x, v.y, v.z);
        grid.cells[next++] = v.cell;
    }
    grid.contents.list.voxels = NULL;
    assert_ok(world, vxp_voxels_destroy(world, voxels));
    return grid;
}

vxp_cell cell_at(const dense_grid *grid, int32_t x, int32_t y, int32_t z) {
    return contains(grid, x, y, z) ? grid->cells[index_of(grid, x, y, z)] : (vxp_cell){0};
}

vxp_ivec3 place_of(const dense_grid *grid, size_t index) {
    const int32_t i = (int32_t)index;
    return (vxp_ivec3){i % grid->size.x, i / grid->size.x % grid->size.y, i / grid->size.x / grid->size.y};
}

vxp_vec3 center_of(const dense_grid *grid, size_t index) {
    const vxp_ivec3 place = place_of(grid, index);
    const vxp_vec3 origin = grid->contents.origin;
    const float cell = grid->contents.cell_size;
    return (vxp_vec3){origin.x + ((float)place.x + 0.5f) * cell, origin.y + ((float)place.y + 0.5f) * cell,
                      origin.z + ((float)place.z + 0.5f) * cell};
}

static point offset(vxp_vec3 to, vxp_vec3 from, double unit) {
    return (point){{((double)to.x - from.x) / unit, ((double)to.y - from.y) / unit, ((double)to.z - from.z) / unit}};
}

/* Keeps the part of a polygon where sign * (coordinate - center) <= reach. */
static int clip(point *polygon, int count, int axis, double sign, double center, double reach) {
    point kept[12];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const point a = polygon[i];
        const point b = polygon[(i + 1) % count];
        const double past_a = sign * (a.at[axis] - center) - reach;
        const double past_b = sign * (b.at[axis] - center) - reach;
        if (past_a <= 0.0) {
            kept[kept_count++] = a;
        }
        if ((past_a <= 0.0) != (past_b <= 0.0)) {
            for (int k = 0; k < 3; k++) {
                kept[kept_count].at[k] = a.at[k] + (b.at[k] - a.at[k]) * past_a / (past_a - past_b);
            }
            kept_count++;
        }
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static bool cuts(const point corners[3], vxp_ivec3 cell, double reach) {
    point polygon[12] = {corners[0], corners[1], corners[2]};
    const double center[3] = {cell.x + 0.5, cell.y + 0.5, cell.z + 0.5};
    int count = 3;
    for (int side = 0; side < 6; side++) {
        count = clip(polygon, count, side / 2, side % 2 == 0 ? 1.0 : -1.0, center[side / 2], reach);
    }
    return count > 0;
}

static void check_triangle(const dense_grid *grid, const point corners[3], bool *is_near) {
    int32_t low[3];
    int32_t span[3];
    for (int k = 0; k < 3; k++) {
        low[k] = (int32_t)floor(fmin(corners[0].at[k], fmin(corners[1].at[k], corners[2].at[k])) - DOUBT);
        span[k] = (int32_t)floor(fmax(corners[0].at[k], fmax(corners[1].at[k], corners[2].at[k])) + DOUBT) - low[k] + 1;
    }
    for (int32_t i = 0; i < span[0] * span[1] * span[2]; i++) {
        const vxp_ivec3 c = {low[0] + i % span[0], low[1] + i / span[0] % span[1], low[2] + i / span[0] / span[1]};
        if (!cuts(corners, c, 0.5 + DOUBT)) {
            continue;
        }
        assert_that(cell_at(grid, c.x, c.y, c.z).material != 0 || !cuts(corners, c, 0.5 - DOUBT),
                    "the shell lacks (%d, %d, %d)", c.x, c.y, c.z);
        if (contains(grid, c.x, c.y, c.z)) {
            is_near[index_of(grid, c.x, c.y, c.z)] = true;
        }
    }
}

void assert_exact_shell(const dense_grid *grid, const test_shape *shape) {
    bool *is_near = test_allocate(grid->cell_count, sizeof *is_near);
    for (uint32_t t = 0; t < shape->triangle_count; t++) {
        point corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] =
                offset(shape->positions[shape->triangles[t][k]], grid->contents.origin, grid->contents.cell_size);
        }
        check_triangle(grid, corners, is_near);
    }
    for (size_t i = 0; i < grid->cell_count; i++) {
        assert_that(grid->cells[i].material == 0 || is_near[i], "no triangle touches cell %zu", i);
    }
    free(is_near);
}

static double dot(point a, point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

double winding_number(const test_shape *shape, vxp_vec3 from) {
    double angle = 0.0;
    for (uint32_t t = 0; t < shape->triangle_count; t++) {
        const point a = offset(shape->positions[shape->triangles[t][0]], from, 1.0);
        const point b = offset(shape->positions[shape->triangles[t][1]], from, 1.0);
        const point c = offset(shape->positions[shape->triangles[t][2]], from, 1.0);
        const point across = {{b.at[1] * c.at[2] - b.at[2] * c.at[1], b.at[2] * c.at[0] - b.at[0] * c.at[2],
                               b.at[0] * c.at[1] - b.at[1] * c.at[0]}};
        const double la = sqrt(dot(a, a));
        const double lb = sqrt(dot(b, b));
        const double lc = sqrt(dot(c, c));
        angle += 2.0 * atan2(dot(a, across), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
    }
    return angle / (4.0 * TEST_PI);
}
