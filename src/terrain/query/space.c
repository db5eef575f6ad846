#include "terrain/query/space.h"

static int32_t cell_of(double coordinate) {
    const double limit = 1 << 20, above = VXP_MAX(coordinate, -limit), within = VXP_MIN(above, limit);
    const int32_t towards_zero = (int32_t)within;
    return towards_zero - (within < towards_zero);
}

vxp_ivec3 vxp_cell_of_point(vxp_point point) {
    return (vxp_ivec3){cell_of(point.at[0]), cell_of(point.at[1]), cell_of(point.at[2])};
}

bool vxp_find_passage(const vxp_box *box, vxp_point origin, vxp_point translation, vxp_passage *passage) {
    vxp_passage found = {.enter = -INFINITY, .leave = 1.0, .leave_axis = -1};
    for (int i = 0; i < 3; i++) {
        if (translation.at[i] != 0.0) {
            const double low = (box->min.at[i] - origin.at[i]) / translation.at[i];
            const double high = (box->max.at[i] - origin.at[i]) / translation.at[i];
            const double enter = VXP_MIN(low, high), leave = VXP_MAX(low, high);
            found.enter_axis = enter > found.enter ? i : found.enter_axis;
            found.leave_axis = leave <= found.leave ? i : found.leave_axis;
            found.enter = VXP_MAX(found.enter, enter);
            found.leave = VXP_MIN(found.leave, leave);
        } else if (origin.at[i] < box->min.at[i] || origin.at[i] >= box->max.at[i]) {
            return false;
        }
    }
    found.enter = VXP_MAX(found.enter, 0.0);
    *passage = found;
    return found.enter <= found.leave;
}

static vxp_point cross(vxp_point a, vxp_point b) {
    return (vxp_point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                        a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

/* Dividing by the squared length makes up for a quaternion that is only as unit as floats allow. */
vxp_point vxp_point_rotate(vxp_quat rotation, vxp_point a) {
    const vxp_point axis = {{rotation.x, rotation.y, rotation.z}};
    const double sine_squared = vxp_point_dot(axis, axis), w = rotation.w;
    if (sine_squared == 0.0) {
        return a;
    }
    return vxp_point_move(a, cross(axis, vxp_point_move(cross(axis, a), a, w)), 2.0 / (sine_squared + w * w));
}

static vxp_point to_cells(const vxp_terrain_state *terrain, vxp_point vector) {
    const vxp_point local = vxp_point_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), vector);
    const double size = terrain->desc.cell_size;
    return (vxp_point){{local.at[0] / size, local.at[1] / size, terrain->is_2d ? 0.0 : local.at[2] / size}};
}

vxp_point vxp_space_point(const vxp_terrain_state *terrain, vxp_vec3 point) {
    return to_cells(terrain, vxp_point_sub(vxp_point_of(point), vxp_point_of(terrain->desc.pose.position)));
}

vxp_point vxp_space_vector(const vxp_terrain_state *terrain, vxp_vec3 vector) {
    return to_cells(terrain, vxp_point_of(vector));
}

vxp_vec3 vxp_world_offset(const vxp_terrain_state *terrain, vxp_vec3 start, vxp_point offset) {
    return vxp_point_to_vec3(vxp_point_move(vxp_point_of(start), vxp_point_rotate(terrain->desc.pose.rotation, offset),
                                            terrain->desc.cell_size));
}

vxp_vec3 vxp_world_direction(const vxp_terrain_state *terrain, vxp_point direction) {
    return vxp_point_to_vec3(vxp_point_rotate(terrain->desc.pose.rotation, direction));
}

vxp_point vxp_world_axis(const vxp_terrain_state *terrain, int axis) {
    vxp_point unit = {{0.0}};
    unit.at[axis] = 1.0;
    return vxp_point_rotate(terrain->desc.pose.rotation, unit);
}
