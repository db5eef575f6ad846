// Gives each shell cell the colour of its outermost triangle, and with SOLID counts the crossings of the three lines
// through its centre. Maxima and integer sums come out the same in any order.
#include "voxels/raster.glsl"
#include "voxels/shell.glsl"

// By rank along x: a score in the top byte of each word, above the colour and above the material.
layout(std430, binding = VOXELIZE_COLORS) buffer Colors { uint colors[]; };
layout(std430, binding = VOXELIZE_CROSSINGS) buffer Crossings { uint crossings[]; };

const float HALF_DIAGONAL = 0.87;

TriangleLook look;

void begin_triangle(uint triangle, uvec3 vertices) {
    look = look_of(triangle, vertices);
}

// Which side of an edge the origin is on. One on the edge goes to just one of the triangles that share it.
float side_of(float area, ivec2 edge) {
    return sign(area != 0.0 ? area : edge.y != 0 ? float(-edge.y) : float(edge.x));
}

// 1 if the line along z through the origin enters the mesh through this triangle in this cell, -1 if it leaves, else 0.
// A crossing just outside the triangle's box, which spans the cells `range`, counts in the nearest of them.
int crossing(ivec3 a, ivec3 b, ivec3 c, int cell, ivec2 range) {
    vec3 areas = vec3(exact_cross(b.xy, c.xy), exact_cross(c.xy, a.xy), exact_cross(a.xy, b.xy));
    float sides = side_of(areas.x, c.xy - b.xy) + side_of(areas.y, a.xy - c.xy) + side_of(areas.z, b.xy - a.xy);
    if (abs(sides) != 3.0) {
        return 0;
    }
    int depth = int(dot(areas, vec3(a.z, b.z, c.z)) / (areas.x + areas.y + areas.z));
    return clamp(depth / SUBCELLS, range.x, range.y) != cell ? 0 : sides < 0.0 ? 1 : -1;
}

// Each axis has ten bits of the word at the cell's rank along it.
void count_crossings(Snapped t, ivec3 cell, ivec3 turned) {
    for (uint turns = 0u; turns < 3u; turns++) {
        ivec3 place = TURNED(turned, turns);
        ivec3 origin = ivec3(place.xy * SUBCELLS + SUBCELLS / 2, 0);
        ivec2 range = ivec2(TURNED(t.low, turns).z, TURNED(t.high, turns).z);
        int change = crossing(TURNED(t.a, turns) - origin, TURNED(t.b, turns) - origin, TURNED(t.c, turns) - origin,
                              place.z, range);
        if (change != 0) {
            uint axis = (t.turns + turns + 2u) % 3u;
            bool is_shell;
            uint rank = rank_of(axis, cell, is_shell);
            if (rank < params.capacity) {
                atomicAdd(crossings[2u * rank], uint(change) << (10u * axis));
            }
        }
    }
}

void visit(Snapped t, ivec3 cell, ivec3 turned, mat3 corners) {
    bool is_shell;
    uint rank = rank_of(0u, cell, is_shell);
    vec3 normal = normalize(t.normal);
    vec3 weights = nearest_weights(corners, normal);
    vec4 color = color_at(look, weights);
    if (!is_shell || is_cut_out(look, color)) {
        return;
    }
    if (rank < params.capacity) {
        // Measured from in front of the triangle, so that a decal wins over the wall behind it.
        float gap = distance(corners * weights, normal * (params.handedness * HALF_DIAGONAL));
        uint score = uint(clamp(255.0 - gap * (127.0 / HALF_DIAGONAL), 0.0, 255.0)) << 24;
        atomicMax(colors[2u * rank], score | packUnorm4x8(vec4(encode_srgb(color.rgb), 0.0)));
        atomicMax(colors[2u * rank + 1u], score | look.material.cell_material);
    }
#ifdef SOLID
    count_crossings(t, cell, turned);
#endif
}
