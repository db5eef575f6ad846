// Lights each pixel's surface in 3D. The lights' maps give a first sum. Each light that could be a notable part of that
// sum then gets a ray, whose exact shadow replaces that of its map. So a pixel traces few rays however many lights
// reach it, and none of them is random.
#include "render/lights.glsl"
#include "render/shadow_rays.glsl"

// Between these shares of the pixel's light in any channel, a light's shadow blends from its map to its ray.
const vec2 TRACED_SHARES = vec2(0.08, 0.12);
// Darker pixels count as this bright, since a tenth of it is less than two steps of an 8-bit picture.
const float DARKEST = 0.005;

// The next light that needs a ray. `color` is the part of its light that the ray decides, and the share of that part
// which its map has put into `sum` is taken out again.
bool next_traced(inout LightWalk walk, ivec2 pixel, vec3 point, vec3 per_total, inout vec3 sum, out vec3 color,
                 out vec4 to_light) {
    // The surface is read again for each ray, so that it takes no registers while the rays are traced.
    vec3 normal = unpack_surface(imageLoad(surfaces, pixel)).normal;
    float weight = 0.0;
    int light = 0;
    vec3 away = vec3(0.0);
    color = vec3(0.0);
    to_light = vec4(0.0);
    while (weight == 0.0 && next_light(walk, light) && light < params.shadowed_lights) {
        color = unshadowed_light(light, point, false, away);
        color *= facing_share(normal, away);
        weight = smoothstep(TRACED_SHARES.x, TRACED_SHARES.y, brightness(color * per_total));
    }
    if (weight > 0.0) {
        color *= weight;
        sum -= color * mapped_share_3d(light, away, normal);
        to_light = vec4(-away, 1.0 - light_row(light, LIGHT_COLOR_ROW).w / length(away));
    }
    return weight > 0.0;
}

vec3 lights_on_pixel(ivec2 pixel) {
    Surface surface = unpack_surface(imageLoad(surfaces, pixel));
    if (surface.kind >= SEEN_2D) {
        return vec3(0.0);
    }
    vec3 point = lifted_point(pixel, surface_depth(pixel), surface);
    vec3 sum = lights_3d(point, surface.normal);
    vec3 per_total = 1.0 / max(sum + light_on(surface.normal, surface.exposure, surface.openness), vec3(DARKEST));
    vec3 color;
    vec4 to_light; // To the light's centre, and in w the share of it that ends at the light's edge.
    for (LightWalk walk = lights_near(point); next_traced(walk, pixel, point, per_total, sum, color, to_light);) {
        if (!is_blocked(Ray(point, to_light.xyz, 0.0, to_light.w), params.caster_mask.xy)) {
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
    vec3 lights = params.light_count > 0 ? lights_on_pixel(pixel) : vec3(0.0);
    Surface surface = unpack_surface(imageLoad(surfaces, pixel));
    vec3 color = surface.albedo * (surface.openness + surface.glow);
    if (surface.kind < SEEN_2D) {
        color = lit_color(surface, lights, surface_depth(pixel));
    }
    imageStore(colors, pixel, uvec4(pack_color(to_srgb(color))));
}
