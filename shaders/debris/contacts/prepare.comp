// Decides what the solver's other kernels do: at the START of a tick, and again once the particles are gathered.
#include "debris/contacts/marks.glsl"
layout(local_size_x = 1) in;

void start() {
    uint live = header.counters[COUNT_LIVE];
    uint asleep = header.counters[COUNT_ASLEEP];
    bool has_lost_sleepers = header.lost_sleepers_seen != header.counters[COUNT_LOST_SLEEPERS];
    bool is_needed = live > asleep || (live != 0u && has_lost_sleepers);
    // While most particles move, marking would cost more than it saves.
    bool is_mostly_awake = live - asleep > asleep && params.solitary_styles == 0u;
    // At a low tick rate, a support can wake and fall out of reach within one tick.
    bool checks_all = has_lost_sleepers || is_mostly_awake || gravity_step() > params.contact_size;
    bool needs_marks = is_needed && !checks_all && asleep != 0u;
    bool files =
        needs_marks && params.tick % TICKS_BETWEEN_FILINGS == 0u && header.unfiled_visits / FILING_VISITS >= asleep;
    uint buckets = SOLVER_BUCKETS(params.max_cells);
    header.lost_sleepers_seen = header.counters[COUNT_LOST_SLEEPERS];
    header.check_all_sleepers = uint(checks_all);
    header.unfiled_visits = files ? 0u : header.unfiled_visits;
    header.filing = files ? header.used : uvec4(0u);
    header.buckets = files ? uvec4(folded_groups(buckets / CHUNK_SLOTS).xyz, buckets) : uvec4(0u);
    header.marking = needs_marks ? header.used : uvec4(0u);
    header.solving = is_needed ? header.used : uvec4(0u);
    header.marked = uvec4(0u);
    header.spheres = uvec4(0u);
}

void size_table() {
    uint spheres = header.spheres.w;
    // Scattered patches of a heap fall on each other in the table more often than a whole heap does.
    uint wanted = min(2u * spheres, header.counters[COUNT_LIVE]);
    uint cells = clamp(2u << uint(findMSB(max(wanted, 2u) - 1u)), MIN_SOLVER_CELLS, params.max_cells);
    float side = pow(float(cells), params.is_2d != 0u ? 0.5 : 1.0 / 3.0);
    header.cells = spheres != 0u ? uvec4(folded_groups(cells / CELLS_A_CLEAR).xyz, cells) : uvec4(0u);
    header.cell_stride_y = uint(side * ROW_STRETCH) | 1u;
    header.cell_stride_z = uint(side * side * SLICE_STRETCH) | 1u;
    header.spheres.xyz = folded_groups(divide_up(spheres, SOLVER_GROUP)).xyz;
    header.marked.xyz = folded_groups(divide_up(header.marked.w, GATHER_GROUP)).xyz;
}

void main() {
#ifdef START
    start();
#else
    size_table();
#endif
}
