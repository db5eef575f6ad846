// Turns a texture of the host's into occupancy bits, a word a thread. With `count` 0 it clears them.
#include "field/pack.glsl"
layout(local_size_x = 2, local_size_y = 64) in;

#ifdef FIELD_2D
layout(binding = FIELD_SOURCE) uniform sampler2D source;
#define SOURCE_TEXEL(cell) texelFetch(source, (cell).xy, 0)
#else
layout(binding = FIELD_SOURCE) uniform sampler3D source;
#define SOURCE_TEXEL(cell) texelFetch(source, cell, 0)
#endif
layout(binding = FIELD_OCCUPANCY) writeonly uniform uimage2DArray occupancy;

void main() {
    ivec3 word = ivec3(gl_GlobalInvocationID);
    ivec3 first = ivec3(word.x * 32, params.flip_y != 0u ? params.size.y - 1 - word.y : word.y, word.z);
    if (first.x >= params.size.x || word.y >= params.size.y) {
        return;
    }
    uint solid_bits = 0u;
    if (params.count != 0u) {
        for (int i = 0; i < 32; i++) {
            vec4 texel = SOURCE_TEXEL(ivec3(min(first.x + i, params.size.x - 1), first.yz));
            vec2 pair = params.channel < 2u ? texel.xy : texel.zw;
            solid_bits |= uint(((params.channel & 1u) == 0u ? pair.x : pair.y) >= params.threshold) << i;
        }
    }
    imageStore(occupancy, word, uvec4(solid_bits));
}
