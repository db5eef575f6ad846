// A cube, as a ball, against the surfaces of a depth view.
#include "debris/contact.glsl"
#include "lib/camera.glsl"
#include "lib/octahedral.glsl"

layout(binding = TICK_VIEW_TILES) uniform sampler2D view_tiles[MAX_VIEWS];
layout(binding = TICK_VIEW_SURFACES) uniform usampler2D view_surfaces[MAX_VIEWS];

#define VIEW_CAMERA params.views[slot].camera

// A texel of one of the views. The indices are constants, since llvmpipe can read zeros once they vary.
#define FETCH_OF_2(samplers, slot, at, first)                                                                          \
    ((slot) == first ? texelFetch(samplers[first], at, 0) : texelFetch(samplers[first + 1], at, 0))
#define FETCH_OF_VIEW(samplers, slot, at)                                                                              \
    ((slot) < 2 ? FETCH_OF_2(samplers, slot, at, 0) : FETCH_OF_2(samplers, slot, at, 2)).xy

const int OFF_SCREEN = 0;
const int SKY = 1;
const int SEEN = 2;

// What a view shows at a pixel, which stands for a piece of plane.
struct Pixel {
    int what;
    vec3 point;
    vec3 normal;
    float behind; // How far the point lies behind the surface, along the view axis.
    float size;   // In world units, there.
};

Pixel pixel_at(int slot, vec3 point) {
    vec4 projected = CAMERA_PROJECT(VIEW_CAMERA, point);
    vec2 at = floor(projected.xy / max(projected.w, 1.0e-20));
    Pixel pixel = Pixel(OFF_SCREEN, vec3(0.0), vec3(0.0), 0.0, projected.w / VIEW_CAMERA.pixels_per_unit);
    if (projected.z >= VIEW_CAMERA.near_depth && projected.z <= VIEW_CAMERA.far_depth && at.x >= 0.0 && at.y >= 0.0 &&
        at.x < VIEW_CAMERA.width && at.y < VIEW_CAMERA.height) {
        uvec2 texel = FETCH_OF_VIEW(view_surfaces, slot, ivec2(at));
        float depth = uintBitsToFloat(texel.x);
        pixel.what = depth < SKY_DEPTH ? SEEN : SKY;
        pixel.point = CAMERA_POINT(VIEW_CAMERA, at + 0.5, min(depth, 1.0e12));
        pixel.normal = octahedral_decode(unpackSnorm2x16(texel.y));
        pixel.behind = projected.z - depth;
    }
    return pixel;
}

bool shows(Pixel pixel, vec3 point, float half_size) {
    return pixel.what == SEEN && abs(dot(point - pixel.point, pixel.normal)) < 0.5 * half_size + pixel.size;
}

// Whether a point of some pixel's plane is on a surface that the view really shows.
bool is_on_surface(int slot, vec3 point, float half_size) {
    return shows(pixel_at(slot, point), point, half_size);
}

// False only if the bounds of its tiles show that no surface lies within `reach` of the point.
bool view_is_near(int slot, vec3 point, float reach) {
    vec4 projected = CAMERA_PROJECT(VIEW_CAMERA, point);
    if (projected.z + reach < VIEW_CAMERA.near_depth) {
        return false;
    }
    float nearest_w = projected.w - reach * VIEW_CAMERA.window.z;
    vec2 pixel = projected.xy / projected.w;
    vec2 middle = vec2(VIEW_CAMERA.width, VIEW_CAMERA.height) * 0.5;
    // Away from the middle of a perspective view, a move along the view axis shifts the pixel too.
    vec2 spread = reach * (VIEW_CAMERA.pixels_per_unit + abs(pixel - middle) * VIEW_CAMERA.window.z) / nearest_w;
    if (nearest_w > 0.0 && any(greaterThan(abs(pixel - middle), middle + spread))) {
        return false;
    }
    if (nearest_w <= 0.0 || max(spread.x, spread.y) > float(DEPTH_TILE)) {
        return true;
    }
    ivec2 texel = ivec2(clamp(pixel, vec2(0.0), middle * 2.0 - 1.0)) / DEPTH_TILE * ivec2(1, TILE_TEXELS);
    vec2 range = FETCH_OF_VIEW(view_tiles, slot, texel);
    if (projected.z + reach <= range.x || projected.z - reach - params.views[slot].thickness >= range.y) {
        return false;
    }
    vec4 plane = vec4(FETCH_OF_VIEW(view_tiles, slot, texel + ivec2(0, 1)),
                      FETCH_OF_VIEW(view_tiles, slot, texel + ivec2(0, 2)));
    return dot(plane, vec4(point, 1.0)) < reach;
}

// The part of a move, as two fractions, that lies in front of the camera and within `margin` of the screen.
vec2 visible_part(int slot, vec4 start, vec4 end, float margin) {
    vec2 part = vec2(0.0, 1.0);
    for (int side = 0; side < 5; side++) {
        vec4 plane = side == 0   ? vec4(1.0, 0.0, 0.0, 0.0)
                     : side == 1 ? vec4(0.0, 1.0, 0.0, 0.0)
                     : side == 2 ? vec4(-1.0, 0.0, 0.0, VIEW_CAMERA.width)
                     : side == 3 ? vec4(0.0, -1.0, 0.0, VIEW_CAMERA.height)
                                 : vec4(0.0, 0.0, 1.0, 0.0);
        vec2 inside = vec2(dot(plane, start), dot(plane, end)) + (side < 4 ? margin : -VIEW_CAMERA.near_depth);
        float crossing = inside.x / (inside.x - inside.y);
        part.x = inside.x >= 0.0 ? part.x : inside.y < 0.0 ? 2.0 : max(part.x, crossing);
        part.y = inside.y >= 0.0 || inside.x < 0.0 ? part.y : min(part.y, crossing);
    }
    return part;
}

// Marches the leading edge of the ball across the screen, a pixel or two at a time, then looks under the end of a
// descent. `slack` is how steeply it must approach.
void sweep_view(int slot, vec3 position, vec3 move, float half_size, float slack, inout Hit best) {
    vec4 start = CAMERA_PROJECT(VIEW_CAMERA, position);
    vec4 end = CAMERA_PROJECT(VIEW_CAMERA, position + move);
    float span = length(move);
    if (span == 0.0) {
        return;
    }
    vec2 part = vec2(0.0, 1.0);
    float pixels = min(start.w, end.w) > 0.0 ? distance(start.xy / start.w, end.xy / end.w) : 1.0e9;
    if (pixels > PIXELS_A_SAMPLE * MAX_DEPTH_SAMPLES) {
        // Too long to sample whole.
        part = visible_part(slot, start, end, half_size * VIEW_CAMERA.pixels_per_unit);
    }
    if (part.x > part.y) {
        return;
    }
    int samples = int(clamp(ceil(pixels / PIXELS_A_SAMPLE), 1.0, MAX_DEPTH_SAMPLES));
    bool is_sinking = dot(move, down()) > slack * span;
    for (int i = 1; i <= samples + int(is_sinking); i++) {
        vec3 centre = position + move * mix(part.x, part.y, float(min(i, samples)) / float(samples));
        Pixel pixel = pixel_at(slot, centre + (i <= samples ? move / span : down()) * half_size);
        // A step hides a strip of the surface below it, and debris would fall through that strip. So where the ball
        // passes behind an edge, the surface that is seen just beyond the edge goes on under it.
        for (int edges = 0; edges < 2; edges++) {
            float thickness = params.views[slot].thickness;
            float height = dot(position - pixel.point, pixel.normal);
            float approach = -dot(move, pixel.normal);
            float fraction = clamp((height - half_size) / max(approach, 1.0e-20), 0.0, 1.0);
            if (pixel.what != SEEN || dot(centre - pixel.point, pixel.normal) >= half_size ||
                approach <= slack * span || height < -thickness || fraction >= best.fraction) {
                break;
            }
            vec3 normal = pixel.normal;
            vec3 foot = position + move * fraction - normal * (height - approach * fraction);
            pixel = pixel_at(slot, foot);
            bool is_hidden = pixel.what == SEEN && pixel.behind > 0.0 && pixel.behind < thickness;
            // The side that falls away from an edge holds nothing. A ball above it would sink and be lifted, for ever.
            bool is_over_edge = dot(pixel.normal, normal) < EDGE_COSINE && dot(pixel.point - foot, normal) < 0.0;
            if ((shows(pixel, foot, half_size) && !is_over_edge) || (edges != 0 && is_hidden)) {
                best = Hit(SURFACE_DEPTH, uint(slot), fraction, height - half_size, floatBitsToInt(normal));
                return;
            }
            if (pixel.behind >= 0.0 || pixel.behind < -thickness) {
                break;
            }
        }
    }
}

// True if a view shows empty space where the sleeper's support was, and none shows it there still.
bool is_support_seen_gone(vec3 position, float half_size) {
    bool is_seen_gone = false;
    for (int slot = 0; slot < params.view_count; slot++) {
        bool is_clear = true;
        // Under the cube and on each side of it: it may be stuck to a wall, or lie on an edge.
        for (int i = 0; i < 7; i++) {
            vec3 side = i == 6 ? down() : side_direction(i);
            Pixel pixel = pixel_at(slot, position + side * half_size * SUPPORT_SEARCH);
            float height = dot(position - pixel.point, pixel.normal);
            if (pixel.what == SEEN && height > -half_size && height < SUPPORT_SEARCH * half_size + 0.5 * pixel.size &&
                pixel.behind > -SUPPORT_SLANT * (half_size + pixel.size)) {
                return false;
            }
            is_clear = is_clear && (pixel.what == SKY || (pixel.what == SEEN && pixel.behind < 0.0));
        }
        is_seen_gone = is_seen_gone || is_clear;
    }
    return is_seen_gone;
}
