// Moves one particle through a tick, bouncing off and sliding along all that it meets.
//
// Each sweep goes to the next contact, where the velocity responds and the rest of the move turns along the face. A
// particle that has no move of its own left, because it is pinned, has been stopped or is out of sweeps, rides: it goes
// along with the moving surface that it met last, until something else is in the way.
#include "debris/scene_contact.glsl"

// In: the contact solver's push and result. Out: the impact's point, normal and speed.
layout(std430, binding = POOL_SCRATCH) buffer Scratch { uvec4 scratch[]; };

// A surface that a particle's move runs into, as in Hit.
struct Contact {
    uint surface, source;
    float fraction, gap;
    vec3 face; // The normal that positions resolve against.
};

// How a surface acts at a contact.
struct Response {
    vec3 normal; // The smoothed one.
    vec3 velocity;
    uint material;
};

// An impact at this speed or more ends the cube's own move.
float stop_speed(uint style) {
    return table.styles[style].impact != ACTION_BOUNCE ? max(table.styles[style].impact_speed, 1.0e-20) : 1.0e30;
}

uint children_at(float impact_speed, uint style) {
    return impact_speed >= table.styles[style].impact_speed ? table.styles[style].spawn_count : 0u;
}

Hit first_hit(Cube cube, vec3 move, float time, bool is_riding) {
    bool is_first = cube.surfaces == 0u;
    Hit best = sweep_scene(cube.position, move, cube.half_size, time / params.tick_time,
                           is_riding ? cube.carrier : NO_INSTANCE);
    for (int slot = 0; slot < params.view_count && best.fraction > 0.0; slot++) {
        sweep_view(slot, cube.position, move, cube.half_size, is_first ? FIRST_DEPTH_SLACK : LATER_DEPTH_SLACK, best);
    }
    return best;
}

// `start` is where the move began, so that the velocity is the one that the sweep used. A contact with a grid gets its
// face here.
Response response_at(Hit hit, vec3 start, inout Contact contact) {
    Response response = Response(contact.face, vec3(0.0), 0u);
    if (contact.surface == SURFACE_DEPTH) {
        response.material = params.views[hit.source].material;
        return response;
    }
    uint flags = instance_flags(hit.source);
    Pose pose = instance_pose(hit.source, TICK_POSE);
    response.velocity = in_plane(drift_of(hit.source, flags, pose, start)) / params.tick_time;
    response.material = flags_material(flags);
    if (contact.surface == SURFACE_FIELD) {
        Grid grid = grid_of(hit.source, flags);
        vec3 relative = uintBitsToFloat(PARKED(PARKED_VELOCITY).xyz) - response.velocity;
        // Too slow to climb half a cell.
        bool is_slow = dot(relative, relative) < length(params.gravity.xyz) * pose.scale;
        vec3 face = side_direction(int(hit.kind >> HIT_SIDE_SHIFT));
        response.normal = vxp_rotate(pose.rotation, smoothed_normal(grid, hit.detail, face, is_slow));
        response.material = grid_material(grid, hit.detail);
        contact.face = vxp_rotate(pose.rotation, face);
    }
    return response;
}

// The sweep follows the chord of a parabola, and the clock must too, or a fast wall would gain on what it pushes. But
// the speed into the face is that with which the parabola meets it, which is what makes bounce heights exact.
vec3 velocity_at_contact(Cube cube, Contact contact, Response response, float time) {
    vec3 velocity = cube.velocity + cube.acceleration * (time * contact.fraction);
    float approach = -dot(cube.velocity, contact.face);
    float squared = approach * approach - 2.0 * dot(cube.acceleration, contact.face) * contact.gap;
    if (min(contact.fraction, contact.gap) <= 0.0 || squared <= 0.0 || approach < 0.0 ||
        response.velocity != vec3(0.0) || cube.recovery != vec3(0.0)) {
        return velocity;
    }
    return velocity - contact.face * (sqrt(squared) + dot(velocity, contact.face));
}

void note_impact(uint slot, inout Cube cube, Contact contact, Response response, float speed) {
    cube.impact =
        Impact(speed, packSnorm4x8(vec4(octahedral_encode(response.normal), 0.0, 0.0)),
               contact.source | response.material << IMPACT_MATERIAL_SHIFT | contact.surface << IMPACT_SURFACE_SHIFT);
    if (speed >= params.event_speed || children_at(speed, cube.style) != 0u) {
        uvec3 point = floatBitsToUint(cube.position - contact.face * (cube.half_size + min(contact.gap, 0.0)));
        // The last word still has the solver's result.
        scratch[slot].xyz = point;
    }
}

// Returns whether the cube now rests on the surface, for the `time` that is left.
bool respond(uint slot, inout Cube cube, Contact contact, Response response, float time) {
    vec4 material = table.materials[response.material];
    vec3 normal = response.normal;
    float friction = params.friction * material.x * table.styles[cube.style].friction;
    vec3 relative = cube.velocity - response.velocity;
    float approach = -dot(relative, normal);
    float pressing = -dot(cube.acceleration, normal);
    if (approach > 0.0) {
        // A bounce too small to last a tick or two would only be jitter.
        float bounce = approach * min(params.restitution * material.y * table.styles[cube.style].restitution, 1.0);
        bounce = bounce > pressing * params.tick_time ? bounce : 0.0;
        relative = shortened(relative + normal * approach, friction * (approach + bounce)) + normal * bounce;
        cube.velocity = relative + response.velocity;
    }
    if (approach > cube.impact.speed) {
        note_impact(slot, cube, contact, response, approach);
    }
    float parting = dot(relative, normal);
    if (pressing <= 0.0 || parting > 0.5 * pressing * time || time <= 0.0) {
        return false;
    }
    vec3 sliding = relative - normal * parting;
    vec3 slid = shortened(sliding + (cube.acceleration + normal * pressing) * time, friction * pressing * time);
    // Static friction grips at once. Easing into it would creep outwards on a turning surface.
    sliding = slid == vec3(0.0) ? slid : sliding;
    cube.velocity = response.velocity + sliding;
    cube.acceleration = (slid - sliding) / time;
    if (cube.support.surface == SURFACE_NONE || dot(contact.face - face_of(cube.support), params.gravity.xyz) < 0.0) {
        cube.support = support_of(contact.surface, contact.face);
    }
    return true;
}

// Takes out of a move what would enter the faces already met, each given with the speed of its surface along it.
vec3 along_faces(vec3 move, vec4 latest, vec4 earlier, float time) {
    move -= earlier.xyz * min(dot(move, earlier.xyz) - earlier.w * time, 0.0);
    move -= latest.xyz * min(dot(move, latest.xyz) - latest.w * time, 0.0);
    float entering = earlier.w * time - dot(move, earlier.xyz);
    if (entering <= MOVE_ROUNDING * length(move)) {
        return move;
    }
    // Along the latest face and out of the earlier one, which leaves the move in their crease.
    vec3 across = earlier.xyz - latest.xyz * dot(latest.xyz, earlier.xyz);
    float squared_sine = dot(across, across);
    return move + (squared_sine > MIN_CREASE ? across / squared_sine : earlier.xyz) * entering;
}

// A sweep can stop a cube beside the cell that it is about to hit. To hold on to the cell, it must be in front of it.
vec3 in_front_of(Contact contact, ivec3 cell, vec3 position, vec3 drift_left) {
    Grid grid = grid_of(contact.source, instance_flags(contact.source));
    Pose pose = instance_pose(contact.source, TICK_POSE);
    vec3 point = grid_point(grid, pose, position + drift_left) - vec3(cell);
    vec3 shift = vxp_rotate(pose.rotation, clamp(point, 2.0 * SKIN, 1.0 - 2.0 * SKIN) - point) * pose.scale;
    return position + in_plane(shift - contact.face * dot(shift, contact.face));
}

// Returns whether it has met two faces at once.
bool slide(uint slot, inout Cube cube) {
    float time = params.tick_time;
    vec4 latest = vec4(0.0);
    vec4 earlier = vec4(0.0);
    bool was_resting = false;
    for (int i = 1; i <= MAX_SWEEPS && time > 0.0; i++) {
        bool is_spent = i == MAX_SWEEPS || cube.impact.speed >= stop_speed(cube.style);
        bool is_riding = is_spent || cube.pins != 0u;
        vec3 move = (cube.velocity + cube.recovery + cube.acceleration * (0.5 * time)) * time;
        if (is_riding) {
            move = cube.carrier != NO_INSTANCE ? surface_velocity(cube.carrier, cube.position) * time : vec3(0.0);
        }
        move = along_faces(move, latest, earlier, time);
        PARKED(PARKED_LATEST) = floatBitsToUint(latest);
        PARKED(PARKED_EARLIER) = floatBitsToUint(earlier);
        uint parked_word = park(cube);
        Hit hit = first_hit(cube, move, time, is_riding);
        vec3 from = cube.position;
        cube.position += move * min(hit.fraction, 1.0);
        bool is_last = is_spent || surface_of(hit) == SURFACE_NONE || surface_of(hit) == SURFACE_UNKNOWN;
        Contact contact = Contact(surface_of(hit), hit.source, hit.fraction, hit.gap, intBitsToFloat(hit.detail));
        Response response = Response(contact.face, vec3(0.0), 0u);
        if (!is_last) {
            response = response_at(hit, from, contact);
        }
        unpark(cube, parked_word);
        latest = uintBitsToFloat(PARKED(PARKED_LATEST));
        earlier = uintBitsToFloat(PARKED(PARKED_EARLIER));
        if (is_last) {
            cube.velocity += is_riding ? vec3(0.0) : cube.acceleration * time;
            break;
        }
        if (params.is_2d != 0u) {
            contact.face = direction_or(in_plane(contact.face), vec3(0.0, 1.0, 0.0));
            response.normal = direction_or(in_plane(response.normal), contact.face);
        }
        cube.velocity = velocity_at_contact(cube, contact, response, time);
        time -= time * contact.fraction;
        cube.is_obstructed = cube.is_obstructed || cube.surfaces != 0u || response.normal != contact.face;
        cube.surfaces |= 1u << contact.surface;
        cube.carrier = response.velocity != vec3(0.0) ? contact.source : cube.pins != 0u ? NO_INSTANCE : cube.carrier;
        cube.pins = 0u;
        if (contact.surface == SURFACE_DEPTH && time > 0.0) {
            cube.recovery += contact.face * max(-contact.gap / time - max(dot(cube.recovery, contact.face), 0.0), 0.0);
        }
        earlier = (was_resting || contact.fraction == 0.0) && contact.face != latest.xyz ? latest : earlier;
        latest = vec4(contact.face, dot(response.velocity, contact.face));
        was_resting = respond(slot, cube, contact, response, time);
        if (cube.impact.speed >= stop_speed(cube.style)) {
            cube.carrier = response.velocity != vec3(0.0) ? contact.source : NO_INSTANCE;
            if (contact.surface == SURFACE_FIELD) {
                cube.position = in_front_of(contact, hit.detail, cube.position, response.velocity * time);
            }
        }
    }
    return earlier.xyz != vec3(0.0);
}

// Wedged where the smoothed normals do not agree with the faces, it would gather speed without moving.
void stop_if_wedged(inout Cube cube, vec3 start) {
    vec3 carried = cube.carrier != NO_INSTANCE ? surface_velocity(cube.carrier, start) : vec3(0.0);
    float progress = distance(cube.position, start + carried * params.tick_time);
    bool is_wedged = progress < WEDGED_PROGRESS * distance(cube.velocity, carried) * params.tick_time;
    cube.velocity = is_wedged ? carried : cube.velocity;
}
