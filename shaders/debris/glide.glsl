// With one depth view and nothing else: a cube that lies flat and goes on sliding over the same plane. This is what
// slide.glsl would make of it, done while its words are at hand. Anything more eventful is left to that.
#include "debris/sight.glsl"
#include "debris/storage.glsl"

layout(binding = TICK_ONE_VIEW_SURFACE) uniform usampler2D one_surface;

uvec2 surface_texel(int slot, ivec2 pixel) {
    return texelFetch(one_surface, pixel, 0).xy;
}

bool may_glide(uint state, uint motion_word) {
#ifdef ONE_VIEW
    return motion_word >> MOTION_NOTE_SHIFT == NOTE_LIES_FLAT && (state & NEEDS_COLLIDE) == 0u && params.is_2d == 0u;
#else
    return false;
#endif
}

// False, with nothing changed, if the tick holds more than a slide.
bool glide(uint index, uvec4 place, uvec4 motion) {
    const int slot = 0;
    vec3 position = uintBitsToFloat(place.xyz);
    vec3 velocity = uintBitsToFloat(motion.xyz);
    float half_size = size_of(motion.w) * 0.5;
    vec3 gain = with_drag(params.gravity.xyz, velocity) * TICK_TIME;
    vec3 move = (velocity + gain * 0.5) * TICK_TIME;
    float span = max(length(move), 1.0e-20);
    vec4 start = CAMERA_PROJECT(VIEW_CAMERA, position);
    vec4 end = CAMERA_PROJECT(VIEW_CAMERA, position + move);
    Sight ahead = look_along(slot, CAMERA_PROJECT(VIEW_CAMERA, position + move * (1.0 + half_size / span)));
    Sight under = look_along(slot, CAMERA_PROJECT(VIEW_CAMERA, position + down() * half_size));
    vec3 normal = ahead.normal;
    float gap = dot(position - ahead.point, normal) - half_size;
    bool is_one_plane = ahead.what == SEEN && under.what == SEEN && dot(normal, under.normal) > 0.999 &&
                        abs(dot(position - under.point, under.normal) - half_size) < 0.1 * half_size &&
                        distance(start.xy / start.w, end.xy / end.w) <= PIXELS_A_SAMPLE;

    float approach = -dot(velocity, normal);
    float pressing = -dot(gain, normal);
    float impulse = approach + pressing;
    float friction = params.friction * table.materials[params.views[slot].material].x;
    vec3 before = velocity + normal * approach;
    vec3 after = shortened(before + gain + normal * pressing, friction * impulse);
    vec3 slid = (before + after) * (0.5 * TICK_TIME) - normal * gap;
    bool is_pressed_on = abs(approach) < 0.25 * pressing && gap < -dot(move, normal) && impulse < params.quiet_speed;
    // Nor may it be about to rest, or stray from the line along which it is drawn.
    if (!is_one_plane || !is_pressed_on || length(after) < 0.1 * length(gain) ||
        distance(slid, after * TICK_TIME) > 0.1 * half_size) {
        return false;
    }
    places[index] = with_word(position + slid, place.w & ~IS_TOUCHED);
    motions[index] = with_word(after, motion.w);
    atomicAdd(tally[COUNT_DEPTH_HITS], 1u);
    return true;
}
