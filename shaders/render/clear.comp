// Empties the images and the list of large cubes. With START_SHADOWS it fills the shadow map from the terrain's, and
// from the host's casters; the near map gets only the casters.
#include "debris/pool_shared.h"
#include "render/pixels.glsl"

layout(binding = DRAW_CASTERS) uniform usampler2D casters;
layout(std430, binding = DRAW_LARGE) writeonly buffer Large { LargeHeader large; };

float caster_depth(ivec2 pixel) {
    vec4 seen = CAMERA_PROJECT(params.other, CAMERA_POINT(params.camera, vec2(pixel) + 0.5, 0.0));
    if (any(lessThan(seen.xy, vec2(0.0))) || seen.x >= params.other.width * seen.w ||
        seen.y >= params.other.height * seen.w) {
        return 1.0e30;
    }
    return max(uintBitsToFloat(texelFetch(casters, ivec2(seen.xy / seen.w), 0).x) - seen.z, 0.0);
}

void main() {
#ifndef START_SHADOWS
    for (uint i = gl_LocalInvocationIndex; i < POSTPONED_WORDS && gl_WorkGroupID == uvec3(0u);
         i += DRAW_TILE * DRAW_TILE) {
        large.postponed[i] = 0u;
    }
#endif
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
#ifdef START_SHADOWS
    float depth = params.is_near_map != 0u ? uintBitsToFloat(NO_DEPTH) : texelFetch(shadow_map, pixel, 0).x;
    imageStore(depths, pixel,
               uvec4(floatBitsToUint(params.has_casters != 0u ? min(depth, caster_depth(pixel)) : depth)));
#else
    imageStore(depths, pixel, uvec4(NO_DEPTH));
    imageStore(colors, pixel, uvec4(NO_COLOR));
    if (pixel == ivec2(0)) {
        large.draw = uvec4(CUBE_STRIP_VERTICES, 0u, 0u, 0u);
        large.wanted = 0u;
    }
#endif
}
