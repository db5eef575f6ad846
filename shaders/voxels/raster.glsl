// Walks the cells that one tile of a triangle touches, by the overlap test of Schwarz and Seidel, "Fast parallel
// surface and solid voxelization on GPUs" (2010). The kernel defines begin_triangle() and visit().
#include "voxels/snapped.glsl"
#include "mesh/color.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_TILES) readonly buffer Tiles { uint first_tiles[]; };

// Half a cell, the subcell that find_box() may cut off, and enough more to cover rounding in a grid of 1024.
const float REACH = 0.5025;
// A face of a mesh made from voxels does not take the cells whose corners it only touches.
const float INNER_REACH = 0.498;

void begin_triangle(uint triangle, uvec3 vertices);
// `turned` is the cell in the triangle's axes, and `corners` are the triangle's, from that cell's centre.
void visit(Snapped t, ivec3 cell, ivec3 turned, mat3 corners);

bool edge_reaches(vec2 from, vec2 to, float facing, float reach) {
    precise vec2 edge = to - from;
    precise float side = (from.x * edge.y - from.y * edge.x) * facing + reach * (abs(edge.x) + abs(edge.y));
    return side >= 0.0;
}

// Whether a triangle, seen along one axis, touches the square about the origin.
bool shadow_reaches(vec2 a, vec2 b, vec2 c, float normal, float reach) {
    float facing = normal < 0.0 ? -1.0 : 1.0;
    return edge_reaches(a, b, facing, reach) && edge_reaches(b, c, facing, reach) && edge_reaches(c, a, facing, reach);
}

mat3 corners_from(Snapped t, ivec3 cell) {
    ivec3 center = cell * SUBCELLS + SUBCELLS / 2;
    return mat3(vec3(t.a - center), vec3(t.b - center), vec3(t.c - center)) / float(SUBCELLS);
}

// The weights of the corners at the triangle's point nearest the origin, a hair inside its edges so that no UV wraps.
vec3 nearest_weights(mat3 corners, vec3 normal) {
    mat3 next = mat3(corners[1], corners[2], corners[0]);
    mat3 edges = next - corners;
    vec3 weights = normal * mat3(cross(corners[1], edges[1]), cross(corners[2], edges[2]), cross(corners[0], edges[0]));
    if (any(lessThanEqual(weights, vec3(0.0)))) {
        vec3 shares;
        vec3 gaps;
        for (int i = 0; i < 3; i++) {
            shares[i] = clamp(-dot(corners[i], edges[i]) / max(dot(edges[i], edges[i]), 1.0e-12), 0.0, 1.0);
            vec3 point = corners[i] + shares[i] * edges[i];
            gaps[i] = dot(point, point);
        }
        weights = gaps.x <= min(gaps.y, gaps.z) ? vec3(1.0 - shares.x, shares.x, 0.0)
                  : gaps.y <= gaps.z            ? vec3(0.0, 1.0 - shares.y, shares.y)
                                                : vec3(shares.z, 0.0, 1.0 - shares.z);
    }
    return mix(weights / (weights.x + weights.y + weights.z), vec3(1.0 / 3.0), 1.0e-4);
}

uint triangle_of(uint tile) {
    uint low = 0u;
    uint high = params.triangle_count - 1u;
    while (low < high) {
        uint middle = (low + high + 1u) / 2u;
        if (first_tiles[middle] <= tile) {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    return low;
}

void walk_column(Snapped t, ivec2 column) {
    mat3 from_floor = corners_from(t, ivec3(column, 0));
    float reach = t.is_on_lattice && t.is_on_boundary ? INNER_REACH : REACH;
    if (!shadow_reaches(from_floor[0].xy, from_floor[1].xy, from_floor[2].xy, t.normal.z, reach)) {
        return;
    }
    precise vec2 slope = t.normal.xy / t.normal.z;
    precise float depth = from_floor[0].z + slope.x * from_floor[0].x + slope.y * from_floor[0].y;
    precise float spread = REACH * (1.0 + abs(slope.x) + abs(slope.y));
    int first = t.is_on_boundary ? t.low.z : max(int(ceil(depth - spread)), t.low.z);
    int last = t.is_on_boundary ? t.low.z : min(int(floor(depth + spread)), t.high.z);
    for (int z = first; z <= last; z++) {
        ivec3 turned = ivec3(column, z);
        mat3 corners = corners_from(t, turned);
        if (t.is_on_boundary || (shadow_reaches(corners[0].yz, corners[1].yz, corners[2].yz, t.normal.x, REACH) &&
                                 shadow_reaches(corners[0].zx, corners[1].zx, corners[2].zx, t.normal.y, REACH))) {
            visit(t, TURNED(turned, 3u - t.turns), turned, corners);
        }
    }
}

void main() {
    if (THREAD_INDEX >= grid.tile_count) {
        return;
    }
    uint triangle = triangle_of(THREAD_INDEX);
    int tile = int(THREAD_INDEX - first_tiles[triangle]);
    uvec3 vertices;
    mat3 corners;
    place_triangle(params.first_triangle + triangle, vertices, corners);
    Snapped t = snap_triangle(corners);
    begin_triangle(params.first_triangle + triangle, vertices);
    ivec2 first = t.low.xy + ivec2(tile % t.tiles.x, tile / t.tiles.x) * t.tile_side;
    ivec2 last = min(first + t.tile_side - 1, t.high.xy);
    for (ivec2 column = first; column.y <= last.y;) {
        walk_column(t, column);
        column = column.x < last.x ? column + ivec2(1, 0) : ivec2(first.x, column.y + 1);
    }
}
