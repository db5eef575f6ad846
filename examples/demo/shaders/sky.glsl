// The sky: a gradient, the sun or the moon, stars, and one layer of clouds. It is drawn at the far plane.
layout(location = 0) uniform mat3 to_direction; // From clip space.
layout(location = 1) uniform vec3 horizon;
layout(location = 2) uniform vec3 zenith;
layout(location = 3) uniform vec3 to_sun;
layout(location = 4) uniform vec3 sun_color;
layout(location = 5) uniform vec4 settings; // The strength of the stars, seconds, radians in a pixel, and clouds.

#ifdef VERTEX
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = to_direction * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
in vec3 ray;
out vec4 result;

vec3 random3(vec3 place) {
    uvec3 bits = uvec3(ivec3(place) + ivec3(4096));
    uint mixed = (bits.x * 73856093u) ^ (bits.y * 19349663u) ^ (bits.z * 83492791u);
    mixed = (mixed ^ (mixed >> 15u)) * 0x2C1B3C6Du;
    mixed = (mixed ^ (mixed >> 12u)) * 0x297A2D39u;
    return unpackUnorm4x8(mixed ^ (mixed >> 15u)).rgb;
}

float smooth_noise(vec2 place) {
    vec3 corner = vec3(floor(place), 0.0);
    vec2 part = smoothstep(vec2(0.0), vec2(1.0), place - corner.xy);
    return mix(mix(random3(corner).x, random3(corner + vec3(1.0, 0.0, 0.0)).x, part.x),
               mix(random3(corner + vec3(0.0, 1.0, 0.0)).x, random3(corner + vec3(1.0, 1.0, 0.0)).x, part.x), part.y);
}

// A box of a grid around the eye has at most one star, which is at least a pixel wide so that it does not flicker.
float starlight(vec3 direction) {
    vec3 box = floor(direction * 48.0);
    vec3 chance = random3(box);
    vec3 star = (box + 0.25 + 0.5 * chance) / 48.0;
    float width = max(settings.z * 0.7, 0.0006);
    float apart = distance(normalize(star), direction) / width;
    float rank = fract(37.0 * chance.x + 91.0 * chance.y);
    float brightness = step(abs(length(star) - 1.0), 0.003) * (0.02 + pow(max(rank, 0.01), 12.0));
    return brightness * exp(-apart * apart) * min(0.001 / width, 1.0);
}

void main() {
    vec3 direction = normalize(ray);
    float height = max(direction.y, 0.0);
    vec3 light = mix(zenith, horizon, exp(-4.5 * height));
    float from_sun = distance(direction, to_sun);
    light += sun_color * (12.0 * (1.0 - smoothstep(0.022, 0.026, from_sun)) + 0.35 * exp(-6.0 * from_sun));
    if (settings.x > 0.0) {
        light += vec3(0.8, 0.85, 1.0) * starlight(direction) * smoothstep(0.03, 0.3, height);
    }
    vec2 place = 1.6 * direction.xz / (height + 0.12) + vec2(3.0 + 0.012 * settings.y, 7.0);
    float thickness = 0.53 * smooth_noise(place) + 0.27 * smooth_noise(2.1 * place) + 0.13 * smooth_noise(4.7 * place) +
                      0.07 * smooth_noise(11.0 * place);
    float sunlit = mix(0.3, 0.08, smoothstep(0.6, 0.85, thickness)) * (1.0 - 0.95 * settings.x);
    float cover = 0.85 * settings.w * smoothstep(0.52, 0.72, thickness) * smoothstep(0.02, 0.2, height);
    result = vec4(mix(light, 0.7 * horizon + sunlit * sun_color, cover), 1.0);
}
#endif
