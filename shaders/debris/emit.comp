// Writes the admitted particles of several batches into their slots.
#include "debris/birth.glsl"
#include "debris/storage.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(std430, binding = POOL_WORK) readonly buffer Work { uint work[]; };
layout(std430, binding = POOL_EXTRA) readonly buffer Input { uvec4 items[]; };

// A box is halved until a part has at most this many particles.
const uint UNORDERED_PARTICLES = 32u;

// Number `index` of `count` random points in the unit cube, in an order that keeps neighbours together. Neighbouring
// slots then read the same cells, and sleep and wake together. The cube stands for a box with these `sides`, whose
// longest side is halved again and again. The number of points in each half is as random as for independent points.
vec3 ordered_point(uint index, uint count, vec3 sides, uint part, inout uint state) {
    vec3 low = vec3(0.0);
    vec3 size = vec3(1.0);
    while (count > UNORDERED_PARTICLES) {
        // The sum of three is close to normal, and has the deviation of the binomial distribution, 1/2.
        float surplus = (random(part) + random(part) + random(part) - 1.5) * sqrt(float(count));
        uint lower = count / 2u + uint(int(round(surplus + 0.5 * float(count % 2u))));
        bool is_upper = index >= lower;
        vec3 lengths = sides * size;
        vec3 axis = lengths.x >= max(lengths.y, lengths.z) ? vec3(1.0, 0.0, 0.0)
                    : lengths.z > lengths.y                ? vec3(0.0, 0.0, 1.0)
                                                           : vec3(0.0, 1.0, 0.0);
        size -= 0.5 * size * axis;
        low += is_upper ? size * axis : vec3(0.0);
        index -= is_upper ? lower : 0u;
        count = is_upper ? count - lower : lower;
        part = hash(part + uint(is_upper));
    }
    return low + size * vec3(random(state), random(state), random(state));
}

// A point of the batch's box or ellipsoid, from -1 to 1 along each axis.
vec3 shape_point(int batch, uint index, uint count, inout uint state) {
    vec3 used_axes = vec3(1.0, 1.0, float(params.is_2d == 0u));
    uint seed = params.batches[batch].random_seed;
    // An emitter's particles are born in the order of their numbers, which must not sweep across its shape.
    count = params.batches[batch].lag_step != 0.0 ? 1u : count;
    if (params.batches[batch].source == SOURCE_BOX) {
        return (ordered_point(index, count, params.batches[batch].extents.xyz * used_axes, seed, state) * 2.0 - 1.0) *
               used_axes;
    }
    // The axes are the volume within the radius, the angle about z, and the height on the sphere.
    vec3 point = ordered_point(index, count, vec3(0.5, 4.0, 2.0) * used_axes, seed, state);
    float z = (point.z * 2.0 - 1.0) * used_axes.z;
    float angle = point.y * 6.2831853;
    vec3 direction = vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - z * z, 0.0)), z);
    return direction * pow(max(point.x, 1.0e-9), params.is_2d != 0u ? 0.5 : 1.0 / 3.0);
}

InitialState amend(InitialState initial, uint parts, uint item) {
    uvec4 words = items[item + 2u];
    initial.size = (parts & GIVEN_SIZE) != 0u ? uintBitsToFloat(items[item].w) : initial.size;
    initial.velocity = (parts & GIVEN_VELOCITY) != 0u ? uintBitsToFloat(items[item + 1u]) : initial.velocity;
    initial.cell = (parts & GIVEN_CELL) != 0u ? words.x : initial.cell;
    initial.tag = (parts & GIVEN_TAG) != 0u ? words.y : initial.tag;
    initial.life = (parts & GIVEN_LIFE_AND_STYLE) != 0u ? words.z : initial.life;
    initial.style = (parts & GIVEN_LIFE_AND_STYLE) != 0u ? words.w : initial.style;
    return initial;
}

// Takes a new particle back to where its emitter was at its birth, a share `lag` of the tick before the tick's end.
void move_back(inout InitialState initial, int batch, float lag) {
    vec3 origin = params.batches[batch].position.xyz;
    vec4 turn = normalize(mix(vec4(0.0, 0.0, 0.0, 1.0), params.batches[batch].turn_back, lag));
    vec3 turned = origin + vxp_rotate(turn, vec3(initial.x, initial.y, initial.z) - origin);
    vec3 inherited = inherited_velocity(batch, turned);
    // It will fly for the whole tick, and must not overtake the emitter in the part before its birth.
    place_particle(initial,
                   turned + params.batches[batch].move_back.xyz * lag - inherited * ((1.0 - lag) * params.tick_time));
    initial.velocity.xyz = vxp_rotate(turn, initial.velocity.xyz) + inherited;
}

// If the pool has no room for all of a batch's cells, those that it takes are spread evenly over the batch.
uint spread_cell(int batch, uint rank, uint index) {
    uint first = rank - index;
    uint wanted = params.batches[batch].end - first;
    uint taken = min(header.admitted.w - first, wanted);
    if (taken == wanted) {
        return index;
    }
    // Each takes a random cell of its own run, since a fixed stride would make stripes.
    uint run = wanted / taken;
    uint skipped = uint(float(index) * (float(wanted % taken) / float(taken)));
    return min(index * run + skipped + hash(index) % run, wanted - 1u);
}

void main() {
    uint rank = THREAD_INDEX;
    if (rank >= header.admitted.w) {
        return;
    }
    int batch = 0;
    uint index = rank;
    while (batch + 1 < int(params.batch_count) && rank >= params.batches[batch].end) {
        index = rank - params.batches[batch++].end;
    }
    uint state = random_state(batch, params.batches[batch].first_index + index);
    uint source = params.batches[batch].source;
    index = source == SOURCE_CELLS ? spread_cell(batch, rank, index) : index;
    uint item = params.batches[batch].first_item + index * (source == SOURCE_STATES ? 3u : 1u);
    vec3 position;
    if (source == SOURCE_STATES) {
        position = uintBitsToFloat(items[item].xyz);
    } else {
        uint count = min(header.admitted.w, params.batches[batch].end) - (rank - index);
        vec3 local = source == SOURCE_CELLS
                         ? (vec3(ivec3(items[item].xyz)) + 0.5) * params.batches[batch].cell_size
                         : shape_point(batch, index, count, state) * params.batches[batch].extents.xyz;
        position = params.batches[batch].position.xyz + vxp_rotate(params.batches[batch].rotation, local);
    }
    InitialState initial = launch_particle(batch, position, state);
    if (source == SOURCE_CELLS) {
        initial.cell = items[item].w;
        initial.velocity.xyz += inherited_velocity(batch, position);
    } else if (source == SOURCE_STATES) {
        initial = amend(initial, params.batches[batch].given_parts, item);
    } else if (params.batches[batch].lag_step != 0.0) {
        float lag = params.batches[batch].first_lag - float(index) * params.batches[batch].lag_step;
        move_back(initial, batch, max(lag, 0.0));
    }
    Newborn born = give_birth(batch, initial, 0u, state);
    uint slot = work[rank];
    places[slot] = born.place;
    motions[slot] = born.motion;
    spins[slot] = born.spin;
    looks[slot] = born.look;
}
