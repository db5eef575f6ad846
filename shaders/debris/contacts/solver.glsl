// The contact solver: position-based dynamics on each particle's step for this tick, with Jacobi iterations. It runs
// before the move, which still keeps every particle out of terrain.
//
// Spheres are the particles that take part, sorted by cell and then by slot. A sphere is its position and radius; a
// step is its move and these flags.
#include "debris/contacts/solver_shared.h"
#include "debris/control.glsl"
#include "debris/tick.glsl"
#include "lib/octahedral.glsl"

const uint STEP_STATIC = 0x10000u; // Asleep, waiting or pinned.
const uint STEP_CHECK = 0x20000u;  // A sleeper that something near may have disturbed.
const uint STEP_WOKEN = 0x40000u;
const uint STEP_ACTIVE = 0x80000u;      // Something has pushed it.
const uint STEP_ASLEEP = 0x100000u;     // Static, and not about to move.
const uint STEP_FIRM = 0x200000u;       // It lies on a sleeper.
const uint STEP_BY_SLEEPER = 0x400000u; // It touches one, on any side.
const uint STEP_CARRIED = 0x800000u;    // It lies on a carried sphere; before the search, it is one.
const uint STEP_UNSETTLED = 0x1000000u; // A neighbour has set its count of lingering back.
const uint STEP_OVERSIZED = 0x2000000u; // Its cube is larger than its sphere.
// Five counts of four bits.
const int TOUCHING_SHIFT = 0; // The list has those that touch at its front, and those that may at its back.
const int NEARBY_SHIFT = 4;
const int PLANES_SHIFT = 8;
const int SUPPORTS_SHIFT = 12;
const int LINGER_SHIFT = 28;

uint count_of(uint flags, int shift) {
    return bitfieldExtract(flags, shift, 4);
}

uint with_count(uint flags, int shift, uint count) {
    return bitfieldInsert(flags, count, shift, 4);
}

// A moving sphere with at most one other under it, and no surface: it would roll off, if spheres rolled.
bool is_balanced(uint flags) {
    return (flags & STEP_STATIC) == 0u && count_of(flags, PLANES_SHIFT) == 0u && count_of(flags, SUPPORTS_SHIFT) < 2u;
}

// From 0 for ordinary debris to 1 for debris without friction.
float slipperiness() {
    return max(1.0 - params.friction / SLIPPERY_FRICTION, 0.0);
}

vec3 in_cells(vec3 vector) {
    return clamp(in_plane(vector) / (params.contact_size * CELL_MARGIN), vec3(-1.0e9), vec3(1.0e9));
}

ivec3 cell_of(vec3 position) {
    return ivec3(floor(in_cells(position)));
}

// Rows along x are contiguous, and near cells lie near each other in memory.
uint cell_key(ivec3 cell) {
    uint key = uint(cell.x) + uint(cell.y) * header.cell_stride_y + uint(cell.z) * header.cell_stride_z;
    return key & (header.cells.w - 1u);
}

uint list_index(uint sphere, uint entry) {
    return (sphere / 32u * MAX_NEIGHBORS + entry) * 32u + sphere % 32u;
}

// The list's entry number `i`, counting the touching ones first.
uint listed_entry(uint flags, uint i) {
    uint touching = count_of(flags, TOUCHING_SHIFT);
    return i < touching ? i : MAX_NEIGHBORS - 1u - (i - touching);
}

// A surface that a sphere is up against.
struct Plane {
    vec3 normal;
    float least; // Of the sphere's step along the normal.
    vec3 drift;  // The surface's own step.
    float friction;
    bool is_depth;
};

// The drift is in half floats, which is good enough for friction, since `least` is exact.
uvec4 pack_plane(Plane plane) {
    vec3 drift = clamp(plane.drift / params.contact_size, -6.0e4, 6.0e4);
    return uvec4(packSnorm2x16(octahedral_encode(plane.normal)), floatBitsToUint(plane.least), packHalf2x16(drift.xy),
                 packHalf2x16(vec2(drift.z, plane.friction)) | uint(plane.is_depth) << 31);
}

Plane unpack_plane(uvec4 words) {
    vec2 last = unpackHalf2x16(words.w);
    return Plane(octahedral_decode(unpackSnorm2x16(words.x)), uintBitsToFloat(words.y),
                 vec3(unpackHalf2x16(words.z), last.x) * params.contact_size, abs(last.y), words.w >> 31 != 0u);
}

uint plane_index(uint sphere, uint plane) {
    return sphere * MAX_PLANES + plane;
}
