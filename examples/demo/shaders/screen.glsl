// Passes over the whole picture: the bloom's SHRINK and GROW, and the TONE map.
#ifdef VERTEX
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
#else
in vec2 uv;
out vec4 result;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform sampler2D bloom;

vec3 around(vec2 reach) {
    return 0.25 *
           (texture(picture, uv + reach).rgb + texture(picture, uv - reach).rgb +
            texture(picture, uv + vec2(reach.x, -reach.y)).rgb + texture(picture, uv - vec2(reach.x, -reach.y)).rgb);
}

#if defined(SHRINK)
layout(location = 0) uniform float threshold;

void main() {
    vec3 light = around(1.0 / vec2(textureSize(picture, 0)));
    float brightest = max(max(light.r, light.g), max(light.b, 1.0e-4));
    result = vec4(light * max(brightest - threshold, 0.0) / brightest, 1.0);
}
#elif defined(GROW)
void main() {
    result = vec4(around(0.75 / vec2(textureSize(picture, 0))) * 0.85, 1.0);
}
#elif defined(TONE)
void main() {
    vec3 light = texture(picture, uv).rgb + 0.22 * texture(bloom, uv).rgb;
    light *= 1.0 - 0.45 * dot(uv - 0.5, uv - 0.5);
    // A little more contrast about middle grey.
    light = 0.3 * pow(max(light, vec3(0.0)) / 0.3, vec3(1.08));
    // Straight up to a knee and then easing into white, so that ordinary colours stay as they are.
    vec3 over = max(light - 0.55, vec3(0.0));
    vec3 toned = min(light, vec3(0.55)) + 0.45 * over / (over + 0.45);
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    result = vec4(pow(toned, vec3(1.0 / 2.2)) + dither / 255.0, 1.0);
}
#endif
#endif
