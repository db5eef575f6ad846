#include "terrain/edit/shape.h"

#define HALF_CELL (VXP_FIXED_CELL / 2)

/* A vxp_span that has not been clipped to the grid yet. */
typedef struct span {
    int64_t first, last;
} span;

static int64_t divide_down(int64_t value, int64_t positive) {
    return value / positive - (value % positive < 0);
}

/* Rounded down. The floating-point root is only a first guess. */
static int64_t square_root(int64_t value) {
    int64_t root = (int64_t)sqrt((double)value);
    while (root * root > value) {
        root--;
    }
    while ((root + 1) * (root + 1) <= value) {
        root++;
    }
    return root;
}

static int64_t dot(const int64_t a[3], const int64_t b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static span centers_between(int64_t low, int64_t high) {
    return (span){-divide_down(HALF_CELL - low, VXP_FIXED_CELL), divide_down(high - HALF_CELL, VXP_FIXED_CELL)};
}

static span clip(span a, span b) {
    return (span){VXP_MAX(a.first, b.first), VXP_MIN(a.last, b.last)};
}

static span bounds_along(const vxp_edit *edit, int axis, int32_t side) {
    const int64_t start = edit->position[axis];
    const int64_t end = edit->shape == VXP_SHAPE_CAPSULE ? edit->end[axis] : start;
    int64_t reach = edit->radius;
    for (int i = 0; i < 3; i++) {
        const int64_t part = (int64_t)edit->axes[i][axis] * edit->half_extents[i] / VXP_FIXED_UNIT;
        reach += VXP_MAX(part, -part) + 1;
    }
    return clip(centers_between(VXP_MIN(start, end) - reach, VXP_MAX(start, end) + reach), (span){0, side - 1});
}

/* Below, `row` leads from the shape's position to the centre of the row's cell 0. */
static span sphere_span(const vxp_edit *edit, const int64_t row[3]) {
    const int64_t left_over = (int64_t)edit->radius * edit->radius - row[1] * row[1] - row[2] * row[2];
    if (left_over < 0) {
        return (span){0, -1};
    }
    const int64_t reach = square_root(left_over);
    return centers_between(edit->position[0] - reach, edit->position[0] + reach);
}

static vxp_shape_axis make_axis(const vxp_edit *edit) {
    vxp_shape_axis axis = {0};
    for (int i = 0; i < 3; i++) {
        axis.along[i] = (int64_t)edit->end[i] - edit->position[i];
    }
    axis.length = square_root(dot(axis.along, axis.along));
    axis.length_across = square_root(axis.along[1] * axis.along[1] + axis.along[2] * axis.along[2]);
    for (int i = 0; i < 3; i++) {
        axis.unit[i] = axis.along[i] * VXP_FIXED_UNIT / VXP_MAX(axis.length, 1);
        axis.unit_across[i] = i > 0 ? axis.along[i] * VXP_FIXED_UNIT / VXP_MAX(axis.length_across, 1) : 0;
    }
    return axis;
}

static bool capsule_holds(const vxp_edit *edit, const vxp_shape_axis *axis, const int64_t row[3], int64_t x) {
    int64_t offset[3] = {row[0] + x * VXP_FIXED_CELL, row[1], row[2]};
    const int64_t projected = dot(offset, axis->unit) / VXP_FIXED_UNIT;
    for (int i = 0; i < 3; i++) {
        offset[i] -= axis->unit[i] * VXP_CLAMP(projected, 0, axis->length) / VXP_FIXED_UNIT;
    }
    return dot(offset, offset) <= (int64_t)edit->radius * edit->radius;
}

/* Bisects for the last cell inside, on the way from one that is to one that is not. */
static int64_t capsule_edge(const vxp_edit *edit, const vxp_shape_axis *axis, const int64_t row[3], int64_t inside,
                            int64_t outside) {
    while (inside - outside > 1 || outside - inside > 1) {
        const int64_t middle = (inside + outside) / 2;
        if (capsule_holds(edit, axis, row, middle)) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    return inside;
}

static span capsule_span(const vxp_edit *edit, const vxp_shape_axis *axis, const int64_t row[3], span bounds) {
    /* If any cell is inside, one of the two around the row's closest approach to the axis is. */
    const int64_t across = dot(row, axis->unit_across) / VXP_FIXED_UNIT;
    const int64_t closest = axis->length_across == 0
                                ? axis->along[0] / 2
                                : axis->along[0] * VXP_CLAMP(across, 0, axis->length_across) / axis->length_across;
    const int64_t before = divide_down(closest - row[0], VXP_FIXED_CELL);
    for (int64_t x = before; x <= before + 1; x++) {
        const int64_t start = VXP_CLAMP(x, bounds.first, bounds.last);
        if (capsule_holds(edit, axis, row, start)) {
            return (span){capsule_edge(edit, axis, row, start, bounds.first - 1),
                          capsule_edge(edit, axis, row, start, bounds.last + 1)};
        }
    }
    return (span){0, -1};
}

/* How far the centre of cell x lies above the box's low face along one of its axes, times VXP_FIXED_UNIT. */
static int64_t depth_in_box(const vxp_edit *edit, int axis, const int64_t row[3], int64_t x) {
    const int32_t *unit = edit->axes[axis];
    return (row[0] + x * VXP_FIXED_CELL) * unit[0] + row[1] * unit[1] + row[2] * unit[2] +
           (int64_t)edit->half_extents[axis] * VXP_FIXED_UNIT;
}

/* The low faces belong to the box and the high ones do not, so that boxes tile. */
static span box_span(const vxp_edit *edit, const int64_t row[3], span cells, int first_axis, int end_axis) {
    for (int axis = first_axis; axis < end_axis; axis++) {
        const int64_t deepest = 2 * (int64_t)edit->half_extents[axis] * VXP_FIXED_UNIT - 1;
        const int64_t start = depth_in_box(edit, axis, row, 0);
        const int64_t slope = (int64_t)edit->axes[axis][0] * VXP_FIXED_CELL;
        if (slope > 0) {
            cells = clip(cells, (span){-divide_down(start, slope), divide_down(deepest - start, slope)});
        } else if (slope < 0) {
            cells = clip(cells, (span){-divide_down(deepest - start, -slope), divide_down(start, -slope)});
        } else if (start < 0 || start > deepest) {
            return (span){0, -1};
        }
    }
    return cells;
}

static int32_t mask_coordinate(const vxp_edit *edit, int axis, const int64_t row[3], int64_t x, int32_t side) {
    return (int32_t)(depth_in_box(edit, axis, row, x) / VXP_FIXED_UNIT * side /
                     (2 * (int64_t)edit->half_extents[axis]));
}

static void find_row(const vxp_edit *edit, int32_t y, int32_t z, int64_t row[3]) {
    row[0] = HALF_CELL - (int64_t)edit->position[0];
    row[1] = (int64_t)y * VXP_FIXED_CELL + HALF_CELL - edit->position[1];
    row[2] = (int64_t)z * VXP_FIXED_CELL + HALF_CELL - edit->position[2];
}

bool vxp_mask_holds(const vxp_edit *edit, vxp_ivec3 cell) {
    int64_t row[3];
    find_row(edit, cell.y, cell.z, row);
    const vxp_ivec3 size = edit->mask_size;
    const vxp_ivec3 at = {mask_coordinate(edit, 0, row, cell.x, size.x), mask_coordinate(edit, 1, row, cell.x, size.y),
                          mask_coordinate(edit, 2, row, cell.x, size.z)};
    return edit->mask[vxp_grid_place(size, at)] != 0;
}

/* The faces across such a box's first axis cut every row alike, so they are applied once, to the bounds. */
static bool is_box_along_rows(const vxp_edit *edit) {
    return (edit->shape == VXP_SHAPE_BOX || edit->shape == VXP_SHAPE_MASK) && edit->axes[0][1] == 0 &&
           edit->axes[0][2] == 0;
}

vxp_span vxp_shape_span(const vxp_placed_shape *shape, int32_t y, int32_t z) {
    const vxp_edit *edit = shape->edit;
    int64_t row[3];
    find_row(edit, y, z, row);
    span cells = {shape->bounds.min.x, shape->bounds.min.x + shape->bounds.size.x - 1};
    if (edit->shape == VXP_SHAPE_SPHERE) {
        cells = clip(sphere_span(edit, row), cells);
    } else if (edit->shape == VXP_SHAPE_CAPSULE) {
        cells = capsule_span(edit, &shape->axis, row, cells);
    } else {
        cells = box_span(edit, row, cells, is_box_along_rows(edit) ? 1 : 0, 3);
    }
    return cells.first <= cells.last ? (vxp_span){(int16_t)cells.first, (int16_t)cells.last} : (vxp_span){0, -1};
}

vxp_placed_shape vxp_shape_place(const vxp_edit *edit, vxp_ivec3 grid) {
    const span y = bounds_along(edit, 1, grid.y), z = bounds_along(edit, 2, grid.z);
    span x = bounds_along(edit, 0, grid.x);
    if (is_box_along_rows(edit)) {
        int64_t row[3];
        find_row(edit, 0, 0, row);
        x = box_span(edit, row, x, 0, 1);
        x = x.first <= x.last ? x : (span){0, -1};
    }
    vxp_placed_shape shape = {
        .edit = edit,
        .bounds = vxp_region_between((vxp_ivec3){(int32_t)x.first, (int32_t)y.first, (int32_t)z.first},
                                     (vxp_ivec3){(int32_t)x.last + 1, (int32_t)y.last + 1, (int32_t)z.last + 1})};
    if (edit->shape == VXP_SHAPE_CAPSULE) {
        shape.axis = make_axis(edit);
    }
    return shape;
}
