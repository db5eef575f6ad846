/* The cross-section of which a bond is a part: the bonds in its plane that adjoin it, as far as a few blocks.
 *
 * Springs gather stress at corners, where real material yields a little and spreads it. So a bond is judged as beam
 * theory does, by the plane of stress that carries the load of the whole cross-section.
 *
 * Masonry needs no strength in tension while its line of thrust stays inside it: a joint opens on one side, and holds
 * on the other. That is how an arch stands. The elastic solution is in balance, so if its thrust crosses a section
 * within the section's edges, a state with no tension exists too (Heyman's safe theorem). */
#include "structure/stress/analysis.h"

/* In about nanoseconds, for each bond. */
#define MEMBER_COST 100u

static const vxp_stress_bond *bond_beside(const vxp_analysis *analysis, const vxp_stress_bond *bond, int heading) {
    const uint64_t adjoining = vxp_faces_beyond(bond->section, heading);
    const int face = 2 * (heading < 2 ? vxp_column_axis(bond->axis) : vxp_row_axis(bond->axis)) + heading % 2;
    for (int side = 0; side < 2 && adjoining != 0; side++) {
        const uint32_t across = analysis->nodes[bond->nodes[side]].face_bonds[face];
        const uint32_t neighbour = across != 0 ? analysis->bonds[across - 1].nodes[face % 2] : 0;
        const uint32_t link = across != 0 ? analysis->nodes[neighbour].face_bonds[2 * bond->axis + 1 - side] : 0;
        if (link != 0 && (analysis->bonds[link - 1].section & adjoining) != 0) {
            return &analysis->bonds[link - 1];
        }
    }
    return NULL;
}

size_t vxp_list_cross_section(const vxp_analysis *analysis, const vxp_stress_bond *bond,
                              vxp_section_member members[VXP_MAX_SECTION_BONDS]) {
    bool is_taken[VXP_SECTION_SIDE][VXP_SECTION_SIDE] = {[VXP_SECTION_REACH][VXP_SECTION_REACH] = true};
    size_t count = 0;
    members[count++] = (vxp_section_member){bond, 0, VXP_SECTION_REACH, VXP_SECTION_REACH};
    for (size_t i = 0; i < count; i++) {
        for (int heading = 0; heading < 4; heading++) {
            const int step = heading % 2 * 2 - 1;
            vxp_section_member next = {NULL, i, members[i].column + (heading < 2 ? step : 0),
                                       members[i].row + (heading < 2 ? 0 : step)};
            if (next.column >= 0 && next.column < VXP_SECTION_SIDE && next.row >= 0 && next.row < VXP_SECTION_SIDE &&
                !is_taken[next.row][next.column] &&
                (next.bond = bond_beside(analysis, members[i].bond, heading)) != NULL) {
                is_taken[next.row][next.column] = true;
                members[count++] = next;
            }
        }
    }
    return count;
}

vxp_cross_section vxp_find_cross_section(vxp_stress_task *task, const vxp_stress_bond *bond) {
    vxp_section_member members[VXP_MAX_SECTION_BONDS];
    const size_t count = vxp_list_cross_section(task->analysis, bond, members);
    vxp_cross_section whole = {0};
    for (size_t i = 0; i < count; i++) {
        const vxp_joint joint = vxp_bond_joint(task->analysis, members[i].bond);
        const vxp_spring *spring = &task->analysis->springs.levels[0].springs[members[i].bond - task->analysis->bonds];
        const vxp_screw stretch = vxp_bond_stretch(task->analysis, members[i].bond),
                        pull = vxp_spring_pull(spring, &stretch);
        const vxp_region faces = vxp_section_region(joint.axis, joint.section);
        vxp_screw_add(&whole.load, &pull, 1.0);
        vxp_spring_join(&whole.yield, spring);
        whole.bounds = vxp_region_join(whole.bounds, (vxp_region){vxp_ivec3_add(joint.corner, faces.min), faces.size});
    }
    task->work += count * MEMBER_COST;
    whole.area = whole.yield.stiffness;
    vxp_spring_invert(&whole.yield);
    return whole;
}

double vxp_thrust_ratio(const vxp_cross_section *whole, int axis, double compressive) {
    const double *force = whole->load.linear, *torque = whole->load.angular, thrust = -force[axis];
    if (!(thrust > 0.0)) {
        return INFINITY;
    }
    const double low[3] = {whole->bounds.min.x, whole->bounds.min.y, whole->bounds.min.z};
    const double size[3] = {whole->bounds.size.x, whole->bounds.size.y, whole->bounds.size.z};
    /* Where the force crosses the plane follows from its torque about the origin. */
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    const double at_next = (torque[last] - low[axis] * force[next]) / thrust;
    const double at_last = -(torque[next] + low[axis] * force[last]) / thrust;
    const double offset = fmax(fabs(2.0 * (at_next - low[next]) / size[next] - 1.0),
                               fabs(2.0 * (at_last - low[last]) / size[last] - 1.0));
    return vxp_opened_ratio(offset, thrust / whole->area, compressive);
}
