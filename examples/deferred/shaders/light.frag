// Lights the G-buffer with a sky, a sun and two lamps. Debris is in it like any other surface.
layout(location = 0) uniform mat4 to_world;
layout(binding = 0) uniform sampler2D albedos;
layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D depths;

in vec2 uv;
out vec4 lit;

vec3 lamp(vec3 position, vec3 normal, vec3 place, vec3 color) {
    vec3 toward = place - position;
    return color * max(dot(normal, normalize(toward)), 0.0) / (1.0 + dot(toward, toward));
}

void main() {
    float depth = texture(depths, uv).r;
    vec4 point = to_world * vec4(vec3(uv, depth) * 2.0 - 1.0, 1.0);
    vec3 position = point.xyz / point.w;
    vec3 normal = normalize(texture(normals, uv).xyz * 2.0 - 1.0);
    vec3 light = vec3(0.16, 0.19, 0.26) * (1.0 + 0.5 * normal.y);
    light += vec3(0.7, 0.65, 0.55) * max(dot(normal, normalize(vec3(-0.3, 0.8, 0.5))), 0.0);
    light += lamp(position, normal, vec3(-4.0, 2.0, 3.0), vec3(7.0, 3.5, 1.0));
    light += lamp(position, normal, vec3(4.5, 2.5, 1.0), vec3(1.0, 3.5, 8.0));
    vec3 sky = mix(vec3(0.09, 0.11, 0.17), vec3(0.01, 0.015, 0.04), uv.y);
    vec3 color = depth < 1.0 ? pow(texture(albedos, uv).rgb, vec3(2.2)) * light : sky;
    lit = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
