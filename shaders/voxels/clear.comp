// Empties the shell planes.
#include "voxels/grid.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(binding = 0, r32ui) writeonly uniform uimage2D bits_image;

void main() {
    uint first = GROUP_INDEX * VOXELIZE_GROUP * VOXELIZE_CLEAR_RUN + gl_LocalInvocationID.x;
    for (uint i = 0u; i < VOXELIZE_CLEAR_RUN; i++) {
        uint word = first + i * VOXELIZE_GROUP;
        if (word < grid.first_word.w) {
            imageStore(bits_image, word_texel(word), uvec4(0u));
        }
    }
}
