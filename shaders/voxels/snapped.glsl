// A triangle in fixed point, cut into square tiles of columns along the axis that it faces most.
#include "voxels/placed.glsl"

const int SUBCELLS = 512;

// Its coordinates are turned so that z is that axis.
struct Snapped {
    ivec3 a, b, c;
    vec3 normal;
    ivec3 low, high; // The cells of its box, inclusive.
    uint turns;
    int tile_side;
    ivec2 tiles;
};

// Coordinates are odd, so no vertex lies on a cell's face or centre, and a face of the mesh on the grid's own face
// falls inside.
ivec3 snap(vec3 point) {
    precise vec3 steps = (point - grid.header.origin_and_cell_size.xyz) *
                         (float(SUBCELLS / 2) / grid.header.origin_and_cell_size.w) + 0.5;
    return 2 * ivec3(clamp(floor(steps), vec3(0.0), vec3(grid.header.size.xyz * (SUBCELLS / 2) - 1))) + 1;
}

// With the exact sign: integers give the low 32 bits of the 40, and floats the rest.
float exact_cross(ivec2 u, ivec2 v) {
    float low = float(u.x * v.y - u.y * v.x);
    float rough = float(u.x) * float(v.y) - float(u.y) * float(v.x);
    precise float exact = round((rough - low) / 4294967296.0) * 4294967296.0 + low;
    return exact;
}

// One that snapping has made a line or a point gets some plane through it.
vec3 plane_normal(ivec3 u, ivec3 v) {
    vec3 normal = vec3(exact_cross(u.yz, v.yz), exact_cross(u.zx, v.zx), exact_cross(u.xy, v.xy));
    if (normal != vec3(0.0)) {
        return normal;
    }
    ivec3 line = u != ivec3(0) ? u : v;
    return line.xy != ivec2(0) ? vec3(-line.y, line.x, 0) : vec3(1.0, 0.0, 0.0);
}

#define TURNED(value, turns) ((turns) == 1u ? (value).yzx : (turns) == 2u ? (value).zxy : (value))

Snapped snap_triangle(mat3 corners) {
    ivec3 a = snap(corners[0]);
    ivec3 b = snap(corners[1]);
    ivec3 c = snap(corners[2]);
    vec3 normal = plane_normal(b - a, c - a);
    vec3 lean = abs(normal);
    Snapped t;
    t.turns = lean.z == largest(lean) ? 0u : lean.x == largest(lean) ? 1u : 2u;
    t.a = TURNED(a, t.turns);
    t.b = TURNED(b, t.turns);
    t.c = TURNED(c, t.turns);
    t.normal = TURNED(normal, t.turns);
    t.low = min(t.a, min(t.b, t.c)) / SUBCELLS;
    t.high = max(t.a, max(t.b, t.c)) / SUBCELLS;
    ivec2 span = t.high.xy - t.low.xy;
    // Small tiles keep a GPU's threads evenly busy; larger ones keep a triangle within its limit of tiles.
    int longest = max(span.x, span.y);
    t.tile_side = longest < 256 ? 2 : longest < 512 ? 4 : 8;
    t.tiles = span / t.tile_side + 1;
    return t;
}
