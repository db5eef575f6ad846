// Lights each pixel's surface in 3D. The lights' maps give a first sum. Each light that could be a notable part of that
// sum then gets a ray, whose exact shadow replaces that of its map. So a pixel traces few rays however many lights
// reach it, and none of them is random.
#include "render/lights.glsl"
#include "render/shadow_rays.glsl"

// Between these shares of the pixel's light in any channel, a light's shadow blends from its map to its ray.
const vec2 TRACED_SHARES = vec2(0.08, 0.12);
// Darker pixels count as this bright, since a tenth of it is less than two steps of an 8-bit picture.
const float DARKEST = 0.005;

// The next light that needs a ray. `color` is the part of its light that the ray decides.
bool next_traced(inout LightWalk walk, vec3 point, vec3 normal, vec3 per_total, out int light, out vec3 away, out vec3 color) {
    float weight = 0.0;
    away = vec3(0.0);
    color = vec3(0.0);
    while (weight == 0.0 && next_light(walk, light) && light < params.shadowed_lights) {
        color = unshadowed_light(light, point, false, away);
        color *= facing_share(normal, away);
        weight = smoothstep(TRACED_SHARES.x, TRACED_SHARES.y, brightness(color * per_total));
    }
    color *= weight;
    return weight > 0.0;
}

vec3 traced_lights(vec3 point, vec3 normal, vec3 other_light) {
    vec3 sum = lights_3d(point, normal);
    vec3 per_total = 1.0 / max(sum + other_light, vec3(DARKEST));
    int light;
    vec3 away;
    vec3 color;
    for (LightWalk walk = lights_near(point); next_traced(walk, point, normal, per_total, light, away, color);) {
        sum -= color * mapped_share_3d(light, away, normal);
        float way = 1.0 - light_row(light, LIGHT_COLOR_ROW).w / length(away);
        if (way <= 0.0 || !is_blocked(Ray(point, -away, 0.0, way), params.caster_mask.xy)) {
            sum += color;
        }
    }
    return max(sum, vec3(0.0));
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel) || !has_surface(pixel)) {
        return;
    }
    Surface surface = unpack_surface(imageLoad(surfaces, pixel));
    vec3 color = surface.albedo * (surface.openness + surface.glow);
    if (surface.kind < SEEN_2D) {
        float depth = surface_depth(pixel);
        vec3 light = light_on(surface.normal, surface.exposure, surface.openness);
        if (params.light_count > 0) {
            light += traced_lights(lifted_point(pixel, depth, surface), surface.normal, light) *
                     direct_openness(surface.openness);
        }
        color = through_fog(surface.albedo * (light + surface.glow), depth);
    }
    imageStore(colors, pixel, uvec4(pack_color(to_srgb(color))));
}
