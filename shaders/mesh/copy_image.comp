// Copies a texture of the host's in among a mesh's images.
#include "lib/kernel.glsl"
#include "mesh/mesh_shared.h"
#include "mesh/srgb.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(CopyImageParams);
layout(binding = 0) uniform sampler2D source;
layout(binding = 0, rgba8) writeonly uniform image2D texels;

void main() {
    uint texel = THREAD_INDEX;
    if (texel >= params.width * params.height) {
        return;
    }
    vec4 color = texelFetch(source, ivec2(texel % params.width, texel / params.width), 0);
    if (params.is_srgb != 0u) {
        color.rgb = encode_srgb(color.rgb);
    }
    uint at = params.first_texel + texel;
    imageStore(texels, ivec2(at % MESH_TEXEL_ROW, at / MESH_TEXEL_ROW), color);
}
