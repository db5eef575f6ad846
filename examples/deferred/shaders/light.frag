// Lights the G-buffer with a sky, a sun, two lamps and a flash. It also blurs what moves, and outlines one object.
layout(location = 0) uniform mat4 to_world;
layout(location = 1) uniform vec4 flash_place; // With its range in w.
layout(location = 2) uniform vec3 flash_color;
layout(location = 3) uniform uint outlined;
layout(binding = 0) uniform sampler2D albedos;
layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D depths;
layout(binding = 3) uniform sampler2D emissions;
layout(binding = 4) uniform usampler2D objects;
layout(binding = 5) uniform sampler2D motions;

in vec2 uv;
out vec4 lit;

vec3 lamp(vec3 position, vec3 normal, vec3 place, vec3 color) {
    vec3 toward = place - position;
    return color * max(dot(normal, normalize(toward)), 0.0) / (1.0 + dot(toward, toward));
}

vec3 shade(vec2 at) {
    float depth = textureLod(depths, at, 0.0).r;
    if (depth == 1.0) {
        return mix(vec3(0.09, 0.11, 0.17), vec3(0.01, 0.015, 0.04), at.y);
    }
    vec4 point = to_world * vec4(vec3(at, depth) * 2.0 - 1.0, 1.0);
    vec3 position = point.xyz / point.w;
    vec3 normal = normalize(textureLod(normals, at, 0.0).xyz * 2.0 - 1.0);
    vec4 albedo = textureLod(albedos, at, 0.0); // Its alpha is the ambient occlusion.
    vec3 light = vec3(0.16, 0.19, 0.26) * (1.0 + 0.5 * normal.y) * albedo.a;
    light += vec3(0.7, 0.65, 0.55) * max(dot(normal, normalize(vec3(-0.3, 0.8, 0.5))), 0.0);
    light += lamp(position, normal, vec3(-4.0, 2.0, 3.0), vec3(7.0, 3.5, 1.0));
    light += lamp(position, normal, vec3(4.5, 2.5, 1.0), vec3(1.0, 3.5, 8.0));
    float flash_left = max(1.0 - distance(position, flash_place.xyz) / max(flash_place.w, 0.001), 0.0);
    light += lamp(position, normal, flash_place.xyz, flash_color * flash_left);
    return pow(albedo.rgb, vec3(2.2)) * light + textureLod(emissions, at, 0.0).rgb;
}

bool is_on_outline() {
    uvec4 around = textureGatherOffsets(objects, uv, ivec2[](ivec2(2, 0), ivec2(-2, 0), ivec2(0, 2), ivec2(0, -2)));
    return outlined != 0u && textureLod(objects, uv, 0.0).r == outlined && around != uvec4(outlined);
}

void main() {
    vec2 motion = textureLod(motions, uv, 0.0).xy;
    int taps = motion == vec2(0.0) ? 1 : 5;
    vec3 color = vec3(0.0);
    for (int tap = 0; tap < taps; tap++) {
        color += shade(uv + motion * (float(tap) * 0.25 - 0.5)) / float(taps);
    }
    lit = vec4(is_on_outline() ? vec3(1.0, 0.4, 1.0) : pow(color, vec3(1.0 / 2.2)), 1.0);
}
