#include "structure/stress/joint.h"

/* The moment of area of one cell face about its own middle. */
#define FACE_MOMENT (1.0 / 12.0)

/* Pressure adds this share of itself to the shear strength. */
#define INTERNAL_FRICTION 0.7

/* A joint that has opened holds while the line of thrust is within this many times the way from its middle to its edge.
 * It is above 1 because the springs do not open: in an arch, a joint that does draws the line back inside. */
#define THRUST_LIMIT 1.2

/* The thrust is taken to stay this share of that way inside the edge, when the pressure there is worked out. */
#define LEAST_BEARING 0.1

vxp_spring vxp_joint_spring(const vxp_joint *joint) {
    const vxp_section_sums sums = vxp_sum_section(joint->section);
    const double area = sums.area, column = sums.columns / area, row = sums.rows / area;
    const double across_columns = sums.columns_squared - column * sums.columns + FACE_MOMENT * area;
    const double across_rows = sums.rows_squared - row * sums.rows + FACE_MOMENT * area;
    vxp_spring spring = {.stiffness = area, .center = {joint->corner.x, joint->corner.y, joint->corner.z}};
    spring.center[vxp_column_axis(joint->axis)] += column + 0.5;
    spring.center[vxp_row_axis(joint->axis)] += row + 0.5;
    spring.moments[joint->axis] = across_columns + across_rows;
    spring.moments[vxp_column_axis(joint->axis)] = across_rows;
    spring.moments[vxp_row_axis(joint->axis)] = across_columns;
    spring.moments[3 + joint->axis] = column * sums.rows - sums.products;
    return spring;
}

static void find_shift(const vxp_joint *joint, const vxp_screw *stretch, double shift[3]) {
    vxp_screw_at(stretch, (const double[]){joint->corner.x, joint->corner.y, joint->corner.z}, shift);
}

vxp_pull_plane vxp_joint_plane(const vxp_joint *joint, const vxp_screw *stretch) {
    const double *turn = stretch->angular;
    double shift[3];
    find_shift(joint, stretch, shift);
    if (joint->axis == 0) {
        return (vxp_pull_plane){shift[0], -turn[2], turn[1]};
    }
    return joint->axis == 1 ? (vxp_pull_plane){shift[1], turn[2], -turn[0]}
                            : (vxp_pull_plane){shift[2], -turn[1], turn[0]};
}

static void find_fibres(uint64_t section, vxp_pull_plane plane, vxp_joint_stress *stress) {
    stress->least.pull = INFINITY;
    stress->most.pull = -INFINITY;
    const bool rises = plane.per_column > 0.0;
    for (int32_t row = 0; section != 0; row++, section >>= 8) {
        if ((section & 0xFF) != 0) {
            const int32_t ends[2] = {(int32_t)vxp_word_lowest(section), (int32_t)vxp_word_highest(section & 0xFF)};
            const vxp_fibre most = {ends[rises], row, vxp_corner_pull(plane, ends[rises], row, 1.0)};
            const vxp_fibre least = {ends[!rises], row, vxp_corner_pull(plane, ends[!rises], row, -1.0)};
            stress->most = most.pull > stress->most.pull ? most : stress->most;
            stress->least = least.pull < stress->least.pull ? least : stress->least;
        }
    }
}

/* In a rectangle that carries no tension, the pressure rises from the opening to the closed edge. */
double vxp_opened_ratio(double offset, double mean_pressure, double compressive) {
    if (!(offset < THRUST_LIMIT)) {
        return INFINITY;
    }
    return VXP_MAX(offset / THRUST_LIMIT,
                   mean_pressure * 4.0 / (3.0 * VXP_MAX(1.0 - offset, LEAST_BEARING) * compressive));
}

vxp_joint_stress vxp_judge_joint(const vxp_joint *joint, const vxp_screw *stretch, const vxp_strengths *strengths) {
    const vxp_pull_plane plane = vxp_joint_plane(joint, stretch);
    vxp_joint_stress stress = {0};
    find_fibres(joint->section, plane, &stress);
    const vxp_section_sums sums = vxp_sum_section(joint->section);
    const double column = (double)sums.columns / sums.area, row = (double)sums.rows / sums.area;
    const double mean = plane.at_corner + plane.per_column * (column + 0.5) + plane.per_row * (row + 0.5);

    /* The force across the axis at the section's middle, and that of its twist at the mean radius. */
    double shift[3];
    find_shift(joint, stretch, shift);
    const double twist = joint->axis == 1 ? -stretch->angular[1] : stretch->angular[joint->axis];
    const double along_columns = shift[vxp_column_axis(joint->axis)] - twist * (row + 0.5);
    const double along_rows = shift[vxp_row_axis(joint->axis)] + twist * (column + 0.5);
    const double spread = (double)(sums.columns_squared + sums.rows_squared) / sums.area - column * column - row * row;
    const double sliding =
        sqrt(along_columns * along_columns + along_rows * along_rows + twist * twist * (spread + 2.0 * FACE_MOMENT));

    stress.pulled = stress.most.pull / strengths->tensile;
    stress.opened = mean < 0.0
                        ? vxp_opened_ratio((mean - stress.most.pull) / (3.0 * mean), -mean, strengths->compressive)
                        : INFINITY;
    stress.pressed = -stress.least.pull / strengths->compressive;
    stress.slid = sliding / (strengths->shear + INTERNAL_FRICTION * VXP_MAX(-mean, 0.0));
    return stress;
}
