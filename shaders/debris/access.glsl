// Accessors for voxphys debris. A particle is one uvec4 from each of vxp_pool_streams.gl_buffers, in their order, and
// `clock` is that struct's vec4. Use vxp_debris_cube(), vxp_cube_corner() and vxp_cube_turn(); the rest may change.

struct VxpCube {
    bool is_alive; // Most draws include free slots: collapse those.
    vec3 position; // Between the last two ticks.
    vec4 rotation;
    float size;
    vec3 color; // sRGB, before the style's tint.
    uint material;
    uint tag;
    uint style;
    float life; // 0 at birth, 1 at death.
};

vec3 vxp_cube_turn(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// Vertex 0 to 13 of an anticlockwise triangle strip round a cube of side 1.
vec3 vxp_cube_corner(int vertex) {
    return vec3((ivec3(0x287A, 0x02AF, 0x31E3) >> vertex) & 1) - 0.5;
}

// The rotation `ticks` after it was last written: spin in flight is not stored tick by tick.
vec4 vxp_debris_spun(uvec4 spin, float ticks, float tick_time) {
    vec4 start = normalize(vec4(unpackSnorm2x16(spin.x), unpackSnorm2x16(spin.y)));
    vec3 rate = vec3(unpackHalf2x16(spin.z), unpackHalf2x16(spin.w).x);
    float speed = length(rate);
    float half_angle = mod(0.5 * speed * ticks * tick_time, 6.2831853);
    vec4 turn = vec4(rate * (sin(half_angle) / max(speed, 1.0e-20)), cos(half_angle));
    return normalize(vec4(turn.w * start.xyz + start.w * turn.xyz + cross(turn.xyz, start.xyz),
                          turn.w * start.w - dot(turn.xyz, start.xyz)));
}

// Three signed 9-bit parts and their shared exponent.
vec3 vxp_debris_last_move(uint word) {
    int bits = int(word);
    ivec3 parts = ivec3(bitfieldExtract(bits, 0, 9), bitfieldExtract(bits, 9, 9), bitfieldExtract(bits, 18, 9));
    return vec3(parts) * exp2(float(word >> 27) - 24.0);
}

VxpCube vxp_debris_cube(uvec4 place, uvec4 motion, uvec4 spin, uvec4 look, vec4 clock) {
    const uint ALIVE = 1u, ASLEEP = 2u, TOUCHED = 4u, ENDLESS = 8u, WAITING = 16u;
    uint tick = uint(clock.x);
    float behind = (place.w & (ASLEEP | WAITING)) != 0u ? 0.0 : 1.0 - clock.y;
    vec3 move = (place.w & TOUCHED) != 0u ? vxp_debris_last_move(look.w) : uintBitsToFloat(motion.xyz) * clock.z;
    float spun = (place.w & WAITING) != 0u ? 0.0 : max(float((tick - (spin.w >> 16)) & 0xFFFFu) - behind, 0.0);
    float age = float((tick - (look.z >> 8)) & 0xFFFFFFu) - 1.0 + clock.y;
    float span = float(((place.w >> 8) - (look.z >> 8)) & 0xFFFFFFu);
    return VxpCube((place.w & ALIVE) != 0u, uintBitsToFloat(place.xyz) - move * behind,
                   vxp_debris_spun(spin, spun, clock.z), abs(unpackHalf2x16(motion.w).x), unpackUnorm4x8(look.x).rgb,
                   look.x >> 24, look.y, look.z & 0xFFu,
                   (place.w & (ENDLESS | WAITING)) != 0u ? 0.0 : clamp(age / max(span, 1.0), 0.0, 1.0));
}
