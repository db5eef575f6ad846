// Lights each pixel with 2D lights, and keeps the light of every pixel, empty ones too, for the host's own sprites.
#include "render/lights.glsl"
#include "render/surface_pixels.glsl"

layout(binding = DRAW_LIGHT_IMAGE, rgba16f) writeonly uniform image2D light_image;

const float LARGEST_HALF = 65504.0;

// An empty pixel is lit where its ray crosses z = 0.
float empty_depth(vec2 place) {
    float slope = CAMERA_DIRECTION(params.camera, place).z;
    return abs(slope) > 1.0e-6 ? -CAMERA_ORIGIN(params.camera, place).z / slope : 0.0;
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel)) {
        return;
    }
    bool is_drawn = has_surface(pixel);
    Surface surface = Surface(SEEN_2D, vec3(0.0), vec3(0.0), 0.0, 1.0, 1.0, 0u, 0u);
    if (is_drawn) {
        surface = unpack_surface(imageLoad(surfaces, pixel));
    }
    bool is_2d = surface.kind == SEEN_2D;
    float depth = is_drawn ? surface_depth(pixel) : empty_depth(vec2(pixel) + 0.5);
    vec3 lights = lights_2d(CAMERA_POINT(params.camera, vec2(pixel) + 0.5, depth), is_2d ? surface.normal.x : 0.0);
    imageStore(light_image, pixel, vec4(min(ambient_2d() + lights, vec3(LARGEST_HALF)), 1.0));
    if (!is_drawn) {
        return;
    }
    vec3 color = surface.albedo;
    if (is_2d) {
        color *= ambient_2d() * surface.openness + lights + surface.glow;
    } else if (surface.kind != SEEN_DEBUG) {
        color = lit_color(surface, lights, depth);
    }
    imageStore(colors, pixel, uvec4(pack_color(to_srgb(color))));
}
