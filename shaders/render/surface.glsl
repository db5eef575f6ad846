// What a pixel sees, before it is lit. Renderers with lights or a G-buffer keep this in an image of their own.
#include "lib/octahedral.glsl"
#include "render/light.glsl"

const uint SEEN_TERRAIN = 0u;
const uint SEEN_CUBE = 1u;
const uint SEEN_2D = 2u;    // 2D terrain or debris.
const uint SEEN_DEBUG = 3u; // Its albedo is its final colour.

struct Surface {
    uint kind;
    vec3 albedo; // Linear.
    vec3 normal; // SEEN_2D has none, and keeps in x how far lights reach into it.
    float glow;
    float openness; // To ambient light, 0 to 2: the rim of a 2D terrain is brighter than 1.
    float exposure; // To the sun, 0 to 1.
    uint instance;  // Of a terrain.
    uint material;
};

uvec4 pack_surface(Surface surface) {
    uvec2 shares = uvec2(clamp(vec2(surface.openness * 128.0, surface.exposure * 255.0), vec2(0.0), vec2(255.0)) + 0.5);
    return uvec4(pack_color(to_srgb(surface.albedo)),
                 surface.kind == SEEN_2D ? floatBitsToUint(surface.normal.x)
                                         : packSnorm2x16(octahedral_encode(surface.normal)),
                 packHalf2x16(vec2(surface.glow, 0.0)) | shares.x << 16 | shares.y << 24,
                 surface.instance | surface.kind << 22 | surface.material << 24);
}

Surface unpack_surface(uvec4 words) {
    uint kind = words.w >> 22 & 3u;
    return Surface(kind, to_linear(unpack_color(words.x)),
                   kind == SEEN_2D ? vec3(uintBitsToFloat(words.y), 0.0, 0.0)
                                   : octahedral_decode(unpackSnorm2x16(words.y)),
                   unpackHalf2x16(words.z & 0xFFFFu).x, float(words.z >> 16 & 255u) / 128.0,
                   float(words.z >> 24) / 255.0, words.w & 0x3FFFFFu, words.w >> 24);
}

uvec4 with_openness(uvec4 words, float openness) {
    return uvec4(words.xy, bitfieldInsert(words.z, uint(openness * 128.0 + 0.5), 16, 8), words.w);
}

uvec4 with_exposure(uvec4 words, float exposure) {
    return uvec4(words.xy, bitfieldInsert(words.z, uint(exposure * 255.0 + 0.5), 24, 8), words.w);
}

// Of a 3D surface, with `lights` as the light of the point and spot lights on it.
vec3 lit_color(Surface surface, vec3 lights, float depth) {
    vec3 light =
        light_on(surface.normal, surface.exposure, surface.openness) + lights * direct_openness(surface.openness);
    return through_fog(surface.albedo * (light + surface.glow), depth);
}

// From where the point was in the previous frame to where it is, in viewports. Both are in clip space.
vec2 motion_between(vec4 earlier, vec4 now) {
    return clamp(0.5 * (now.xy / now.w - earlier.xy / max(earlier.w, 1.0e-9)), vec2(-2.0), vec2(2.0));
}

// What only a G-buffer needs: the object's handle, a particle's tag, and the motion.
uvec4 pack_identity(uvec2 handle, uint tag, vec3 earlier_point, vec3 point) {
    vec2 motion = motion_between(params.earlier_to_clip * vec4(earlier_point, 1.0), params.to_clip * vec4(point, 1.0));
    return uvec4(handle, tag, packHalf2x16(motion));
}
