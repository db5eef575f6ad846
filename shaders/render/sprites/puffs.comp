// Paints the built-in cloud shapes. Each is a dome with round bumps of several sizes on it, as on a cauliflower, and
// with edges that the hollows between the bumps eat into. A texel has the slope of that surface in xy, how open it is
// to light in z, and its coverage in w.
#include "lib/random.glsl"
#include "render/sprites/sprites_shared.h"
layout(local_size_x = PUFF_GROUP_SIDE, local_size_y = PUFF_GROUP_SIDE) in;

layout(binding = SPRITE_TARGET, rgba8) writeonly uniform image2D puffs;

// The largest bumps across a radius. Each further layer has more bumps, and is lower, by these factors.
const int LAYERS = 4;
const float FIRST_BUMPS = 1.35;
const float MORE_BUMPS = 2.1;
const float LOWER = 0.4;
// The higher it is, the sharper are the creases between bumps.
const float CREASE = 9.0;

// 1 on top of a bump, and about 0 in a hollow: a smooth minimum of the squared distances to scattered points.
float bumps(vec2 point, uint seed) {
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 cell = ivec2(floor(point)) + ivec2(i % 3, i / 3) - 1;
        uint state = hash(seed ^ hash(uint(cell.x + 1000) + 2000u * uint(cell.y + 1000)));
        float x = random(state);
        vec2 away = vec2(cell) + vec2(x, random(state)) - point;
        sum += exp(-CREASE * dot(away, away));
    }
    return 1.0 + 1.8 * log(sum) / CREASE;
}

float relief(vec2 point, uint puff) {
    float sum = 0.0;
    float scale = FIRST_BUMPS;
    float height = 1.0 - LOWER;
    for (int layer = 0; layer < LAYERS; layer++) {
        sum += bumps(point * scale, hash(puff * 16u + uint(layer))) * height;
        scale *= MORE_BUMPS;
        height *= LOWER;
    }
    return sum;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    uint puff = uint(texel.x / PUFF_TEXELS + texel.y / PUFF_TEXELS * PUFF_COLUMNS);
    vec2 point = (vec2(texel % PUFF_TEXELS) + 0.5) * (2.0 / float(PUFF_TEXELS)) - 1.0;
    float apart = 2.0 / float(PUFF_TEXELS);
    float height = relief(point, puff);
    vec2 slope =
        (height - vec2(relief(point + vec2(apart, 0.0), puff), relief(point + vec2(0.0, apart), puff))) / apart;
    float squared = dot(point, point);
    float body = 0.9 * (1.0 - squared) + 0.9 * (height - 0.95);
    float coverage = smoothstep(0.0, 0.7, body) * (1.0 - smoothstep(0.7, 0.95, squared));
    vec2 normal = clamp(0.7 * point + 0.22 * slope, vec2(-1.0), vec2(1.0));
    // Thin edges are not darkened, or each sprite would have an outline.
    float hollow = (1.0 - smoothstep(0.35, 0.85, height)) * coverage;
    imageStore(puffs, texel, vec4(normal * 0.5 + 0.5, 1.0 - 0.4 * hollow, coverage));
}
