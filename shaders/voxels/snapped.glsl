// A triangle in fixed point, cut into square tiles of columns along the axis that it faces most.
#include "voxels/placed.glsl"

const int SUBCELLS = 512;
// How far, in subcells, rounding in an exported file may have moved a vertex from a cell boundary: 1/32 of a cell.
const int ROUNDING = 16;
// The same for the rounding of snap() itself.
const int SNAP_STEP = 2;

// Its coordinates are turned so that z is that axis.
struct Snapped {
    ivec3 a, b, c;
    vec3 normal;
    ivec3 low, high;     // The cells of its box, inclusive.
    bool is_on_boundary; // It lies between two layers of cells, and its box is the layer behind it.
    bool is_on_lattice;  // Its corners are corners of cells, as in a mesh made from voxels.
    uint turns;
    int tile_side;
    ivec2 tiles;
};

// Coordinates are odd, so no vertex lies on a cell's face or centre, and a face of the mesh on the grid's own face
// falls inside.
ivec3 snap(vec3 point) {
    precise vec3 steps =
        (point - grid.header.origin_and_cell_size.xyz) * (float(SUBCELLS / 2) / grid.header.origin_and_cell_size.w) +
        0.5;
    return 2 * ivec3(clamp(floor(steps), vec3(0.0), vec3(grid.header.size.xyz * (SUBCELLS / 2) - 1))) + 1;
}

// With the exact sign: integers give the low 32 bits of the 40, and floats the rest.
float exact_cross(ivec2 u, ivec2 v) {
    float low = float(u.x * v.y - u.y * v.x);
    float rough = float(u.x) * float(v.y) - float(u.y) * float(v.x);
    precise float exact = round((rough - low) / 4294967296.0) * 4294967296.0 + low;
    return exact;
}

vec3 exact_normal(ivec3 u, ivec3 v) {
    return vec3(exact_cross(u.yz, v.yz), exact_cross(u.zx, v.zx), exact_cross(u.xy, v.xy));
}

// Some plane through a triangle that snapping has made a line or a point.
vec3 any_normal(ivec3 u, ivec3 v) {
    ivec3 line = u != ivec3(0) ? u : v;
    return line.xy != ivec2(0) ? vec3(-line.y, line.x, 0) : vec3(1.0, 0.0, 0.0);
}

#define TURNED(value, turns) ((turns) == 1u ? (value).yzx : (turns) == 2u ? (value).zxy : (value))

ivec3 nearest_corner(ivec3 point) {
    return (point + SUBCELLS / 2) / SUBCELLS * SUBCELLS;
}

// Moves the vertices onto three different corners of cells, if all of them are that near.
bool round_to_lattice(inout ivec3 a, inout ivec3 b, inout ivec3 c) {
    ivec3 corner_a = nearest_corner(a);
    ivec3 corner_b = nearest_corner(b);
    ivec3 corner_c = nearest_corner(c);
    ivec3 error = max(abs(a - corner_a), max(abs(b - corner_b), abs(c - corner_c)));
    if (any(greaterThan(error, ivec3(ROUNDING))) || corner_a == corner_b || corner_b == corner_c ||
        corner_c == corner_a) {
        return false;
    }
    a = corner_a;
    b = corner_b;
    c = corner_c;
    return true;
}

// A triangle that only ends on a cell's boundary does not enter that cell.
void find_box(inout Snapped t) {
    ivec3 low = min(t.a, min(t.b, t.c));
    ivec3 high = max(t.a, max(t.b, t.c));
    // The allowance shrinks with the triangle, or the small triangles of a curved surface would all count as flat.
    int allowance = clamp(max(high.x - low.x, high.y - low.y) / 16, SNAP_STEP, ROUNDING);
    int boundary = nearest_corner(t.a).z;
    t.is_on_boundary = boundary - low.z <= allowance && high.z - boundary <= allowance;
    if (t.is_on_boundary) {
        int layer = boundary / SUBCELLS - (t.normal.z * params.handedness > 0.0 ? 1 : 0);
        t.low = ivec3((low.xy + allowance) / SUBCELLS, layer);
        t.high = ivec3(max(high.xy - allowance, ivec2(0)) / SUBCELLS, layer);
    } else {
        t.low = low / SUBCELLS;
        t.high = max(high - SNAP_STEP, ivec3(0)) / SUBCELLS;
    }
    ivec3 last = TURNED(grid.header.size.xyz, t.turns) - 1;
    t.low = clamp(t.low, ivec3(0), last);
    t.high = clamp(t.high, t.low, last);
}

Snapped snap_triangle(mat3 corners) {
    ivec3 a = snap(corners[0]);
    ivec3 b = snap(corners[1]);
    ivec3 c = snap(corners[2]);
    Snapped t;
    t.is_on_lattice = round_to_lattice(a, b, c);
    vec3 normal = exact_normal(b - a, c - a);
    bool has_area = normal != vec3(0.0);
    if (!has_area) {
        normal = any_normal(b - a, c - a);
    }
    vec3 lean = abs(normal);
    t.turns = lean.z == largest(lean) ? 0u : lean.x == largest(lean) ? 1u : 2u;
    t.a = TURNED(a, t.turns);
    t.b = TURNED(b, t.turns);
    t.c = TURNED(c, t.turns);
    t.normal = TURNED(normal, t.turns);
    find_box(t);
    ivec2 span = t.high.xy - t.low.xy;
    // Small tiles keep a GPU's threads evenly busy; larger ones keep a triangle within its limit of tiles.
    int longest = max(span.x, span.y);
    t.tile_side = longest < 256 ? 2 : longest < 512 ? 4 : 8;
    // A sliver between three corners in a row, which only rounding gave an area, has no side to belong to.
    t.tiles = t.is_on_lattice && !has_area ? ivec2(0) : span / t.tile_side + 1;
    return t;
}
