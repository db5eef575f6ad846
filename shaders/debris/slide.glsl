// Moves one particle through a tick, bouncing off and sliding along all that it meets.
#include "debris/collider_contact.glsl"
#include "debris/depth_contact.glsl"
#include "debris/storage.glsl"
#include "debris/terrain_contact.glsl"

const int MAX_CONTACTS = 5;

struct Body {
    vec3 position, velocity, acceleration;
    float half_size;
    vec3 push;       // Out of overlaps; it adds no speed.
    uint surfaces;   // A bit for each vxp_surface touched.
    Contact support; // What it rests or slides on, if anything.
    Contact impact;  // The hardest one; its `velocity` is the point of impact, its `gap` the speed.
};

Contact first_contact(vec3 position, vec3 move, float half_size, float time_left, bool is_first) {
    Contact best = no_contact();
    for (int slot = 0; slot < params.grid_count; slot++) {
        sweep_grid(slot, position, move, half_size, time_left, best);
    }
    for (int slot = 0; slot < params.view_count; slot++) {
        sweep_view(slot, position, move, half_size, is_first ? 0.001 : 0.03, best);
    }
    for (int slot = 0; slot < params.collider_count; slot++) {
        sweep_collider(slot, position, move, half_size, time_left, best);
    }
    if (params.is_2d != 0u && best.surface != NO_SURFACE) {
        best.face = direction_or(in_plane(best.face), vec3(0.0, 1.0, 0.0));
        best.normal = direction_or(in_plane(best.normal), best.face);
    }
    return best;
}

// When the parabola, rather than its chord, meets the face: this is what makes bounce heights exact.
float time_of_impact(Body body, Contact contact, float time) {
    float approach = -dot(body.velocity, contact.face);
    float root = approach * approach - 2.0 * dot(body.acceleration, contact.face) * contact.gap;
    if (approach < 0.0 || contact.gap <= 0.0 || root <= 0.0 || contact.velocity != vec3(0.0)) {
        return time * contact.fraction;
    }
    return min(2.0 * contact.gap / (approach + sqrt(root)), time);
}

// Returns whether the body now rests on the surface, for the `time` that is left.
bool respond(inout Body body, Contact contact, float time) {
    vec4 material = table.materials[contact.material];
    float friction = params.friction * material.x;
    vec3 relative = body.velocity - contact.velocity;
    float approach = -dot(relative, contact.normal);
    float pressing = -dot(body.acceleration, contact.normal);
    if (approach > 0.0) {
        // A bounce too small to last a tick or two would only be jitter.
        float bounce = approach * min(params.restitution * material.y, 1.0);
        bounce = bounce > pressing * TICK_TIME ? bounce : 0.0;
        relative = shortened(relative + contact.normal * approach, friction * (approach + bounce)) + contact.normal * bounce;
        body.velocity = relative + contact.velocity;
    }
    if (approach > body.impact.gap) {
        body.impact = contact;
        body.impact.gap = approach;
        body.impact.velocity = body.position - contact.face * (body.half_size + min(contact.gap, 0.0));
    }
    float parting = dot(relative, contact.normal);
    if (pressing <= 0.0 || parting > 0.5 * pressing * time || time <= 0.0) {
        return false;
    }
    vec3 free_slide = relative - contact.normal * parting + (body.acceleration + contact.normal * pressing) * time;
    body.velocity -= contact.normal * parting;
    body.acceleration = (shortened(free_slide, friction * pressing * time) + contact.velocity - body.velocity) / time;
    if (body.support.surface == NO_SURFACE || dot(contact.face - body.support.face, params.gravity.xyz) < 0.0) {
        body.support = contact;
    }
    return true;
}

// Takes out of a move what would enter the faces already met, each given with the speed of its surface along it.
vec3 along_faces(vec3 move, vec4 latest, vec4 earlier, float time) {
    move -= earlier.xyz * min(dot(move, earlier.xyz) - earlier.w * time, 0.0);
    move -= latest.xyz * min(dot(move, latest.xyz) - latest.w * time, 0.0);
    if (dot(move, earlier.xyz) - earlier.w * time < -1.0e-4 * length(move)) {
        vec3 crease = direction_or(cross(latest.xyz, earlier.xyz), vec3(0.0));
        move = crease * dot(move, crease);
    }
    return move;
}

// An impact at `stop_speed` or more ends the move there.
void slide(inout Body body, float stop_speed) {
    vec3 start = body.position;
    float time = TICK_TIME;
    vec4 latest = vec4(0.0);
    vec4 earlier = vec4(0.0);
    bool was_resting = false;
    for (int i = 0; i < MAX_CONTACTS && time > 0.0 && body.impact.gap < stop_speed; i++) {
        vec3 move = along_faces((body.velocity + body.acceleration * (0.5 * time)) * time, latest, earlier, time);
        Contact contact = first_contact(body.position, move, body.half_size, time / TICK_TIME, i == 0);
        body.position += move * min(contact.fraction, 1.0);
        if (contact.surface == NO_SURFACE || contact.surface == UNKNOWN_SURFACE) {
            body.velocity += body.acceleration * time;
            time = 0.0;
            break;
        }
        float elapsed = time_of_impact(body, contact, time);
        body.velocity += body.acceleration * elapsed;
        time -= elapsed;
        body.surfaces |= 1u << contact.surface;
        if (contact.surface == DEPTH_SURFACE_KIND) {
            body.push += contact.face * max(-contact.gap - max(dot(body.push, contact.face), 0.0), 0.0);
        }
        earlier = was_resting || contact.fraction == 0.0 ? latest : earlier;
        latest = vec4(contact.face, dot(contact.velocity, contact.face));
        was_resting = respond(body, contact, time);
    }
    // Out of tries on a moving terrain, it keeps its place on it.
    body.position += body.support.surface == FIELD_SURFACE ? body.support.velocity * time : vec3(0.0);
    // Wedged where the smoothed normals do not agree with the faces, it would gather speed without moving.
    bool is_wedged = body.support.surface != NO_SURFACE && earlier.xyz != vec3(0.0) &&
                     distance(body.position, start) < 0.02 * length(body.velocity) * TICK_TIME;
    body.velocity = is_wedged ? body.support.velocity : body.velocity;
}
