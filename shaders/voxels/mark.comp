// Sets the bit of every cell that a triangle touches, in each shell plane.
#include "voxels/raster.glsl"

layout(binding = 0, r32ui) uniform uimage2D bits_image;

TriangleLook look;

void begin_triangle(uint triangle, uvec3 vertices) {
    if (params.has_cutout != 0u) {
        look = look_of(triangle, vertices);
    }
}

void visit(Snapped t, ivec3 cell, ivec3 turned, mat3 corners) {
    if (params.has_cutout != 0u && is_cut_out(look, color_at(look, nearest_weights(corners, normalize(t.normal))))) {
        return;
    }
    for (uint axis = 0u; axis < params.axis_count; axis++) {
        uint place = uint(along(axis, cell).x);
        uint word = word_of(column_through(axis, cell), int(place / 32u));
        imageAtomicOr(bits_image, word_texel(word), 1u << (place % 32u));
    }
}
