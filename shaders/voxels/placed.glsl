// A triangle of the mesh in the grid's space.
#include "voxels/grid.glsl"
#include "mesh/triangles.glsl"

const uint TRIANGLE_SOUND = 0u;
const uint TRIANGLE_DEGENERATE = 1u;
const uint TRIANGLE_INVALID = 2u;

// Precise, so that a vertex lands on the same spot in every triangle and every kernel.
vec3 transform_point(vec3 point) {
    precise vec3 placed = params.transform[0].xyz * point.x + params.transform[1].xyz * point.y +
                          params.transform[2].xyz * point.z + params.transform[3].xyz;
    return placed;
}

uint place_triangle(uint triangle, out uvec3 vertices, out mat3 corners) {
    corners = mat3(0.0);
    if (!mesh_triangle(triangle, vertices)) {
        return TRIANGLE_INVALID;
    }
    mat3 own = mat3(mesh_position(vertices.x), mesh_position(vertices.y), mesh_position(vertices.z));
    corners = mat3(transform_point(own[0]), transform_point(own[1]), transform_point(own[2]));
    if (!(is_sane(corners[0]) && is_sane(corners[1]) && is_sane(corners[2]))) {
        return TRIANGLE_INVALID;
    }
    return face_normal(own[0], own[1], own[2]) == vec3(0.0) ? TRIANGLE_DEGENERATE : TRIANGLE_SOUND;
}
