// A cube, as a ball, against the surfaces of a depth view.
#include "debris/sight.glsl"

layout(binding = TICK_VIEWS) uniform usampler2D view_surfaces[MAX_VIEWS];

const float MAX_DEPTH_SAMPLES = 96.0;

uvec2 surface_texel(int slot, ivec2 pixel) {
    return FETCH_OF_4(view_surfaces, slot, pixel).xy;
}

Sight look_at(int slot, vec3 point) {
    return look_along(slot, CAMERA_PROJECT(VIEW_CAMERA, point));
}

// Whether a point of some pixel's plane is on a surface that the view really shows.
bool is_on_surface(int slot, vec3 point, float half_size) {
    Sight sight = look_at(slot, point);
    return sight.what == SEEN && abs(dot(point - sight.point, sight.normal)) < 0.5 * half_size + sight.pixel_size;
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

// Marches the leading edge of the ball across the screen, a pixel or two at a time, then feels under the end of a descent.
// `slack` is how steeply it must approach: neighbouring pixels of one face differ a little in their normals.
void sweep_view(int slot, vec3 position, vec3 move, float half_size, float slack, inout Contact best) {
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
        Sight sight = look_at(slot, centre + (i <= samples ? move / span : down()) * half_size);
        float height = dot(position - sight.point, sight.normal);
        float approach = -dot(move, sight.normal);
        if (sight.what != SEEN || dot(centre - sight.point, sight.normal) >= half_size || approach <= slack * span ||
            height < -params.views[slot].thickness) {
            continue;
        }
        float fraction = clamp((height - half_size) / approach, 0.0, 1.0);
        vec3 foot = position + move * fraction - sight.normal * (height - approach * fraction);
        if (fraction < best.fraction && is_on_surface(slot, foot, half_size)) {
            best = Contact(DEPTH_SURFACE_KIND, fraction, height - half_size, sight.normal, sight.normal, vec3(0.0),
                           params.views[slot].material);
            return;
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
            vec3 way = i == 6 ? down() : vec3(equal(ivec3(0, 1, 2), ivec3(i >> 1))) * float((i & 1) * 2 - 1);
            Sight sight = look_at(slot, position + way * half_size * 1.25);
            float height = dot(position - sight.point, sight.normal);
            if (sight.what == SEEN && height > -half_size && height < 1.25 * half_size + 0.5 * sight.pixel_size &&
                sight.behind > -4.0 * (half_size + sight.pixel_size)) {
                return false;
            }
            is_clear = is_clear && (sight.what == SKY || (sight.what == SEEN && sight.behind < 0.0));
        }
        is_seen_gone = is_seen_gone || is_clear;
    }
    return is_seen_gone;
}
