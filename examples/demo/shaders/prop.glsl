// The demo's own meshes, lit as the library lights its cubes, and shadowed by its map.
layout(location = 0) uniform mat4 model;
layout(location = 1) uniform vec4 factor;
layout(location = 2) uniform vec4 settings; // Has a texture, alpha cutoff, the vertex colours' gamma, glow.
layout(location = 3) uniform mat4 view;
layout(location = 4) uniform mat4 projection;
layout(location = 5) uniform mat4 to_shadow;
layout(location = 6) uniform vec4 to_sun; // w: the shadow map's texel size, or 0.
layout(location = 7) uniform vec3 sun_color;
layout(location = 8) uniform vec3 sky_color;
layout(location = 9) uniform vec3 ground_color;
layout(location = 10) uniform vec4 fog;
layout(location = 11) uniform bool is_depth_only;
layout(location = 12) uniform int light_count;
layout(location = 13) uniform vec4 lights[32]; // Pairs: the position and the range, and the colour and the radius.

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 seen;
VARYING vec2 uv;
VARYING vec4 color;

#ifdef VERTEX
void main() {
    position = (model * vec4(vertex_position, 1.0)).xyz;
    normal = mat3(model) * vertex_normal;
    seen = (view * vec4(position, 1.0)).xyz;
    uv = vertex_uv;
    color = vec4(pow(vertex_color.rgb, vec3(settings.z)), vertex_color.a) * factor;
    gl_Position = projection * vec4(seen, 1.0);
}
#else
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2D shadow_map;
out vec4 result;

float sunlit(vec3 point) {
    vec3 place = (to_shadow * vec4(point, 1.0)).xyz;
    if (to_sun.w == 0.0 || any(greaterThan(abs(place.xy - 0.5), vec2(0.499)))) {
        return 1.0;
    }
    vec2 size = vec2(textureSize(shadow_map, 0));
    vec2 texel = place.xy * size - 0.5;
    vec2 part = fract(texel);
    vec4 lit = step(vec4(place.z), textureGather(shadow_map, (floor(texel) + 1.0) / size));
    return mix(mix(lit.w, lit.z, part.x), mix(lit.x, lit.y, part.x), part.y);
}

// The formula of light.h, with no shadows.
vec3 lamplight(vec3 facing) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec4 place = lights[2 * i];
        vec4 source = lights[2 * i + 1];
        vec3 way = place.xyz - position;
        float squared = max(dot(way, way), 1.0e-6);
        float share = squared / (place.w * place.w);
        float fade = max(1.0 - share * share, 0.0);
        sum +=
            source.rgb * fade * fade * max(dot(facing, way), 0.0) / (sqrt(squared) * (squared + source.w * source.w));
    }
    return sum;
}

void main() {
    vec4 albedo = color * (settings.x != 0.0 ? texture(image, uv) : vec4(1.0));
    if (albedo.a < settings.y) {
        discard;
    }
    result = vec4(0.0);
    if (is_depth_only) {
        return;
    }
    vec3 to_eye = normalize(-seen) * mat3(view);
    vec3 facing = normalize(normal) * (gl_FrontFacing ? 1.0 : -1.0);
    float sun = max(dot(facing, to_sun.xyz), 0.0) * sunlit(position + facing * (0.06 + 3.0 * to_sun.w));
    float shine = 0.5 * pow(max(dot(facing, normalize(to_eye + to_sun.xyz)), 0.0), 60.0);
    vec3 ambient = mix(ground_color, sky_color, facing.y * 0.5 + 0.5);
    float rim = pow(1.0 - clamp(dot(facing, to_eye), 0.0, 1.0), 4.0);
    vec3 light = albedo.rgb * (ambient + settings.w) + (albedo.rgb + shine) * sun_color * sun + 0.4 * rim * ambient;
    light += albedo.rgb * lamplight(facing);
    result = vec4(mix(fog.rgb, light, exp(seen.z * fog.w)), 1.0);
}
#endif
