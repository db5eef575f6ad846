// Writes the admitted particles of several batches into their slots.
#include "debris/birth.glsl"
#include "debris/storage.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(std430, binding = POOL_WORK) readonly buffer Work { uint work[]; };
layout(std430, binding = POOL_EXTRA) readonly buffer Input { uvec4 items[]; };

vec3 shape_point(uint source, inout uint state) {
    bool is_2d = params.is_2d != 0u;
    if (source == SOURCE_BOX) {
        vec3 point = vec3(random(state), random(state), random(state)) * 2.0 - 1.0;
        return vec3(point.xy, is_2d ? 0.0 : point.z);
    }
    vec3 direction = random_direction(state, is_2d);
    return direction * pow(max(random(state), 1.0e-9), is_2d ? 0.5 : 1.0 / 3.0);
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
        vec3 local = source == SOURCE_CELLS ? (vec3(ivec3(items[item].xyz)) + 0.5) * params.batches[batch].cell_size
                                            : shape_point(source, state) * params.batches[batch].extents.xyz;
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
