// Turns a pool's particles into sprites on the screen. It runs twice: to count each chunk's sprites, and after a scan
// to write them in the order of their slots. Both runs are the same program, so that they agree on what is in view.
#include "debris/access.glsl"
#include "debris/pool_shared.h"
#include "lib/camera.glsl"
#include "lib/random.glsl"
#include "mesh/srgb.glsl"
#include "render/sprites/density.glsl"
layout(local_size_x = CHUNK_SLOTS) in;
#include "lib/group_scan.glsl"

PARAMS(SpriteParams);
layout(std140, binding = TABLE_BINDING) uniform Table { PoolTable table; };
layout(std430, binding = POOL_PLACE) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = POOL_MOTION) readonly buffer Motions { uvec4 motions[]; };
layout(std430, binding = POOL_SPIN) readonly buffer Spins { uvec4 spins[]; };
layout(std430, binding = POOL_LOOK) readonly buffer Looks { uvec4 looks[]; };
layout(std430, binding = POOL_CONTROL) readonly buffer Control {
    PoolHeader header;
    Chunk chunks[];
};
layout(std430, binding = SPRITE_COUNTS) buffer Counts { uint counts[]; };
layout(std430, binding = SPRITE_RECORDS) writeonly buffer Records { Sprite sprites[]; };

// Pixels. A smaller sprite would flicker between pixel centres, so it is drawn this large and that much fainter.
const float MIN_RADIUS = 1.25;
// Pixels of radius. The cloud shapes have no mipmaps, so they fade to a smooth spot between these.
const float SMOOTH_RADIUS = 3.0;
const float BILLOWING_RADIUS = 12.0;
// Pixels of radius. A cloud this large has no detail that 2 by 2 pixels cannot share, and such clouds cost the most.
const float COARSE_RADIUS = 40.0;
// A smooth spot hides a third of its disc. This is that share, times pi.
const float CROSS_SECTION = 1.047;
// Cells. All of a sprite's density goes to one place, so a larger sprite counts as this large.
const float MAX_DENSITY_RADIUS = 2.0;

// A particle with its style's keys applied.
struct Puff {
    VxpCube particle;
    uint style, seed;
    vec3 velocity;
    vec4 tint_and_glow;
    float radius, opacity, age;
};

Puff puff_of(uint slot) {
    uvec4 place = places[slot];
    uvec4 motion = motions[slot];
    uvec4 look = looks[slot];
    uint style = look.z & 15u;
    VxpCube particle = vxp_debris_cube(place, motion, spins[slot], look, params.clock);
    vec4 at = table.styles[style].at;
    vec3 blends = clamp((particle.life - at.xyz) / max(at.yzw - at.xyz, vec3(1.0e-9)), vec3(0.0), vec3(1.0));
    vec4 sizes = table.styles[style].sprite_size;
    vec4 opacities = table.styles[style].opacity;
    vec4 tint = table.styles[style].tint_and_glow[0];
    vec2 shape = vec2(sizes.x, opacities.x);
    for (int key = 1; key < 4; key++) {
        tint = mix(tint, table.styles[style].tint_and_glow[key], blends[key - 1]);
        shape = mix(shape, vec2(sizes[key], opacities[key]), blends[key - 1]);
    }
    bool is_waiting = (place.w & IS_WAITING) != 0u;
    float ticks = float((uint(params.clock.x) - (look.z >> 8)) & TICK_MASK) - 1.0 + params.clock.y;
    return Puff(particle, style, hash(slot ^ hash(look.z)), is_waiting ? vec3(0.0) : uintBitsToFloat(motion.xyz), tint,
                0.5 * particle.size * shape.x, shape.y, is_waiting ? 0.0 : max(ticks, 0.0) * params.clock.z);
}

// From the head of a stretched sprite to its tail, in pixels.
vec2 tail_of(Puff puff, vec4 projected) {
    vec3 back = puff.velocity * -table.styles[puff.style].stretch;
    float approach = -dot(params.camera.to_depth.xyz, back);
    float room = 0.5 * (projected.z - params.camera.near_depth);
    vec3 point = puff.particle.position + back * (approach > room ? room / approach : 1.0);
    vec4 tail = CAMERA_PROJECT(params.camera, point);
    return back == vec3(0.0) ? vec2(0.0) : tail.xy / tail.w - projected.xy / projected.w;
}

// The sprite's own upward direction, in the plane of the picture.
vec2 upwards_of(Puff puff, vec2 half_tail) {
    if (dot(half_tail, half_tail) > 1.0e-6 * puff.radius * puff.radius) {
        return -normalize(half_tail);
    }
    uint state = puff.seed;
    float angle = (random(state) * 2.0 - 1.0) * table.styles[puff.style].roll;
    angle += (random(state) * 2.0 - 1.0) * table.styles[puff.style].roll_speed * puff.age;
    angle = mod(angle, 6.2831853);
    return vec2(-sin(angle), cos(angle));
}

uvec2 look_of(Puff puff, uint image, float pixel_radius) {
    uint columns = table.styles[puff.style].columns;
    uint rows = table.styles[puff.style].rows;
    float frames = float(columns * rows);
    float rate = table.styles[puff.style].frame_rate;
    float frame = rate > 0.0 ? mod(puff.age * rate, frames) : puff.particle.life * (frames - 1.0);
    float billow = table.styles[puff.style].billow * smoothstep(SMOOTH_RADIUS, BILLOWING_RADIUS, pixel_radius);
    bool is_coarse = image == 0u && billow > 0.0 && pixel_radius >= COARSE_RADIUS;
    uint word = image | (table.styles[puff.style].look == LOOK_ADDITIVE ? SPRITE_IS_ADDITIVE : 0u) |
                (params.is_2d != 0u ? SPRITE_IS_2D : 0u) | (puff.seed & 7u) << SPRITE_PUFF_SHIFT |
                (columns - 1u) << SPRITE_COLUMNS_SHIFT | (rows - 1u) << SPRITE_ROWS_SHIFT |
                (is_coarse ? SPRITE_IS_COARSE : 0u) | uint(billow * 255.0 + 0.5) << 24;
    return uvec2(word, floatBitsToUint(frame));
}

// False if it is out of view.
bool project(Puff puff, out Sprite sprite) {
    vec4 projected = CAMERA_PROJECT(params.camera, puff.particle.position);
    if (projected.z <= params.camera.near_depth || projected.z >= params.camera.far_depth) {
        return false;
    }
    vec2 scale = vec2(params.scale_x, params.scale_y) / projected.w;
    float least_scale = min(abs(scale.x), abs(scale.y));
    vec2 half_tail = 0.5 * tail_of(puff, projected);
    vec2 centre = projected.xy / projected.w + half_tail;
    vec2 up = upwards_of(puff, half_tail / scale);
    vec2 right = vec2(up.y, -up.x);
    vec2 true_radii = vec2(puff.radius, puff.radius + length(half_tail / scale));
    vec2 radii = max(true_radii, vec2(MIN_RADIUS / least_scale));
    float opacity = puff.opacity * (true_radii.x / radii.x) * (true_radii.y / radii.y);
    // It would fill the picture and then vanish as the eye flies into it, so it fades out before that.
    bool can_be_entered = params.is_2d == 0u && params.camera.window.z != 0.0;
    opacity *= can_be_entered ? min((projected.z - params.camera.near_depth) / puff.radius, 1.0) : 1.0;

    uint image = table.styles[puff.style].image;
    image = (params.given_images >> image & 1u) != 0u ? image : 0u;
    vec2 across = right * radii.x;
    vec2 along = up * radii.y;
    vec2 reach = abs(scale) * (image != 0u ? abs(across) + abs(along) : sqrt(across * across + along * along));
    vec2 first = max(ceil(centre - reach - 0.5), vec2(0.0));
    vec2 last = min(floor(centre + reach - 0.5), vec2(params.camera.width, params.camera.height) - 1.0);
    if (!all(lessThanEqual(first, last))) {
        return false;
    }
    uvec4 tiles = uvec4(vec4(first, last)) / uint(SPRITE_TILE);
    vec3 color = decode_srgb(puff.particle.color) * puff.tint_and_glow.rgb;
    sprite = Sprite(vec4(centre, projected.z - 0.5 * puff.particle.size,
                         1.0 / (puff.radius * (params.is_2d != 0u ? SPRITE_SHARP_EDGE : 1.0))),
                    vec4(right / (scale * radii.x), up / (scale * radii.y)),
                    uvec4(packHalf2x16(color.rg), packHalf2x16(vec2(color.b, opacity)),
                          floatBitsToUint(puff.tint_and_glow.w), floatBitsToUint(projected.z)),
                    uvec4(look_of(puff, image, puff.radius * least_scale), tiles.xz | tiles.yw << 16));
    return true;
}

// Sprites out of view count too, or their shade would come and go as the eye turns.
void cast_shade(Puff puff) {
    if (params.cells_per_unit > 0.0 && params.is_2d == 0u && table.styles[puff.style].look != LOOK_ADDITIVE) {
        float radius = min(puff.radius * params.cells_per_unit, MAX_DENSITY_RADIUS);
        add_density(puff.particle.position * params.cells_per_unit, CROSS_SECTION * radius * radius * puff.opacity);
    }
}

void main() {
    uint chunk = GROUP_INDEX;
    if (chunk >= params.chunk_count) {
        return;
    }
    bool reports_count = params.is_writing == 0u && gl_LocalInvocationID.x == 0u;
    if (chunks[chunk].live == 0u) {
        if (reports_count) {
            counts[params.first_chunk + chunk] = 0u;
        }
        return;
    }
    uint slot = THREAD_INDEX;
    Sprite sprite = Sprite(vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u));
    bool is_seen = false;
    if ((places[slot].w & IS_ALIVE) != 0u && table.styles[looks[slot].z & 15u].look != LOOK_CUBE) {
        Puff puff = puff_of(slot);
        if (puff.radius > 1.0e-9 && puff.opacity > 0.0) {
            is_seen = project(puff, sprite);
            if (params.is_writing == 0u) {
                cast_shade(puff);
            }
        }
    }
    uint total;
    uint rank = group_scan(is_seen ? 1u : 0u, total);
    if (reports_count) {
        counts[params.first_chunk + chunk] = total;
    } else if (params.is_writing != 0u && is_seen && counts[params.first_chunk + chunk] + rank < params.capacity) {
        sprites[counts[params.first_chunk + chunk] + rank] = sprite;
    }
}
