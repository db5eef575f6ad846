// Sizes the table to the live particles, or switches the solver off while everything sleeps.
#include "debris/contacts/solver.glsl"
layout(local_size_x = 1) in;

void main() {
    uint live = header.counters[COUNT_LIVE];
    bool has_lost_sleepers = header.lost_sleepers_seen != header.counters[COUNT_LOST_SLEEPERS];
    bool is_needed = live > header.counters[COUNT_ASLEEP] || (live != 0u && has_lost_sleepers);
    uint cells = clamp(2u << uint(findMSB(max(live, 2u) - 1u)), MIN_SOLVER_CELLS, params.max_cells);
    float side = pow(float(cells), params.is_2d != 0u ? 0.5 : 1.0 / 3.0);
    header.lost_sleepers_seen = header.counters[COUNT_LOST_SLEEPERS];
    // At a low tick rate, a support can wake and fall out of reach within one tick, and so leave no mark nearby.
    header.check_all_sleepers = uint(has_lost_sleepers || gravity_step() > params.contact_size);
    header.solving = is_needed ? header.used : uvec4(0u);
    header.cells = is_needed ? uvec4(folded_groups(cells / 1024u).xyz, cells) : uvec4(0u);
    header.spheres = uvec4(0u);
    header.cell_stride_y = uint(side * ROW_STRETCH) | 1u;
    header.cell_stride_z = uint(side * side * SLICE_STRETCH) | 1u;
}
