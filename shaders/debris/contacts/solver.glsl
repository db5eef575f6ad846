// The contact solver: position-based dynamics on each particle's step for this tick, with Jacobi iterations and the mass
// scaling of Macklin and others (2014). It runs before the move, which still keeps every particle out of terrain.
//
// Spheres are the particles that take part, sorted by cell and then by slot. A sphere is its position and radius; a step is
// its move and these flags.
#include "debris/contacts/solver_shared.h"
#include "debris/control.glsl"
#include "debris/tick.glsl"

const uint STEP_STATIC = 0x10000u;  // Asleep or held.
const uint STEP_CHECK = 0x20000u;   // A sleeper that something near may have disturbed.
const uint STEP_WOKEN = 0x40000u;
const uint STEP_ACTIVE = 0x80000u;  // Another particle has pushed it.
const uint STEP_FIRM = 0x100000u;
const uint STEP_HELD = 0x200000u;
const uint STEP_STEADY = 0x400000u; // Two or more spheres are under it.
// The low bits are four counts.
const int TOUCHING_SHIFT = 0; // The list has those that touch at its front, and those that may at its back.
const int NEARBY_SHIFT = 4;
const int PLANES_SHIFT = 8;
const int BEARERS_SHIFT = 12;

const float CELL_MARGIN = 1.3; // Pairs are found up to this many contact sizes apart.
const uint MAX_CROWD = 48u;    // The particles of a cell with more do not touch at all.
const int MARK_SHIFT = 3;      // A mark covers 8 cells a side.

uint count_of(uint flags, int shift) {
    return (flags >> shift) & 15u;
}

// A moving sphere with only one other under it, and no surface: it would roll off, if spheres rolled.
bool is_balanced(uint flags) {
    return (flags & (STEP_STEADY | STEP_STATIC | 15u << PLANES_SHIFT)) == 0u;
}

// The move that gravity makes in a tick from rest: the scale of all that counts as slow.
float gravity_step() {
    return length(params.gravity.xyz) * TICK_TIME * TICK_TIME;
}

ivec3 cell_of(vec3 position) {
    return ivec3(floor(clamp(in_plane(position) / (params.contact_size * CELL_MARGIN), vec3(-1.0e9), vec3(1.0e9))));
}

// Rows along x are contiguous, and near cells lie near each other in memory.
uint cell_key(ivec3 cell) {
    return (uint(cell.x) + uint(cell.y) * header.cell_stride_y + uint(cell.z) * header.cell_stride_z) & (header.cells.w - 1u);
}

// The mark that covers one of the eight corners of a box of cells.
uint mark_index(ivec3 cell, int reach, int corner) {
    ivec3 block = (cell + (ivec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2 - 1) * reach) >> MARK_SHIFT;
    return params.max_cells + 1u + (uint(block.x + block.y * 1619 + block.z * 31337) & (SOLVER_MARKS - 1u));
}

uint list_index(uint sphere, uint entry) {
    return (sphere / 32u * MAX_NEIGHBORS + entry) * 32u + sphere % 32u;
}

// The list's entry number `i`, counting the touching ones first.
uint listed_entry(uint flags, uint i) {
    uint touching = count_of(flags, TOUCHING_SHIFT);
    return i < touching ? i : MAX_NEIGHBORS - 1u - (i - touching);
}

// A plane is an octahedral normal, then as half floats the least step along it and its friction, negative for a depth
// surface.
uint plane_index(uint sphere, uint plane) {
    return sphere * MAX_PLANES + plane;
}
