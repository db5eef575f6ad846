// Finds the vertices that coincide, through a hash table of their positions; then splits each such set into smoothing
// groups, one a round: the first vertex without a group proposes its normal, and those that agree join it.
#include "deform/deform_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = MESH_GROUP) in;

PARAMS(WeldParams);
#include "mesh/triangles.glsl"
#include "deform/leaders.glsl"
#include "deform/sums.glsl"

layout(std430, binding = DEFORM_TABLE) coherent buffer Table { uint table[]; };
layout(std430, binding = DEFORM_GROUPS) buffer Groups { uint groups[]; };

const uint MAX_ATTEMPTS = 1024u;

vec3 weld_place(uint vertex) {
    return mesh_position(vertex) / weld_distance();
}

// The first vertex in a cell, after `added` has been counted in. A slot, once taken, stays with its cell.
uint visit_cell(vec3 cell, uint added) {
    uvec3 bits = uvec3(ivec3(cell));
    uint hash = (bits.x * 0x9E3779B1u ^ bits.y) * 0x85EBCA6Bu;
    hash = (hash ^ hash >> 15 ^ bits.z) * 0xC2B2AE35u;
    uint slot = (hash ^ hash >> 16) % params.table_size;
    for (uint attempt = 0u; attempt < MAX_ATTEMPTS; attempt++) {
        uint holder = table[slot];
        if (holder == DEFORM_NO_VERTEX && added != DEFORM_NO_VERTEX) {
            holder = atomicCompSwap(table[slot], DEFORM_NO_VERTEX, added);
        }
        if (holder == DEFORM_NO_VERTEX) {
            break;
        }
        if (floor(weld_place(holder)) == cell) {
            if (added < holder) {
                atomicMin(table[slot], added);
            }
            return min(holder, added);
        }
        slot = (slot + 1u) % params.table_size;
    }
    return added;
}

// Eight cells are searched, since a cell's face may run between two vertices that coincide.
uint find_leader(uint vertex) {
    vec3 first = floor(weld_place(vertex) - 0.5);
    uint leader = vertex;
    for (int i = 0; i < 8; i++) {
        leader = min(leader, visit_cell(first + vec3(i & 1, i >> 1 & 1, i >> 2), DEFORM_NO_VERTEX));
    }
    return leader;
}

vec3 own_normal(uint vertex) {
    vec3 normal = source_normal(vertex);
    return normal != vec3(0.0) ? normal : summed_normal(vertex);
}

void group_vertex(uint vertex) {
    vec3 normal = own_normal(vertex);
    if (params.stage == WELD_FINISH) {
        groups[vertex] = vertex;
    } else if (params.stage == WELD_PROPOSE) {
        atomicMin(table[leaders[vertex]], normal != vec3(0.0) ? vertex : DEFORM_NO_VERTEX);
    } else {
        uint proposer = table[leaders[vertex]];
        if (proposer != DEFORM_NO_VERTEX &&
            (proposer == vertex || normal == vec3(0.0) || dot(normal, own_normal(proposer)) >= params.min_cosine)) {
            groups[vertex] = proposer;
        }
    }
}

void main() {
    uint vertex = THREAD_INDEX;
    if (vertex >= params.mesh.vertex_count) {
        return;
    }
    vec3 position = mesh_position(vertex);
    if (params.stage >= WELD_PROPOSE) {
        if (groups[vertex] == DEFORM_NO_VERTEX) {
            group_vertex(vertex);
        }
    } else if (!is_sane(position)) {
        leaders[vertex] = vertex;
    } else if (params.stage == WELD_MEASURE) {
        atomicMax(leaders[params.mesh.vertex_count], floatBitsToUint(largest(abs(position))) & 0x7FFFFFFFu);
    } else if (params.stage == WELD_INSERT) {
        visit_cell(floor(weld_place(vertex)), vertex);
    } else {
        leaders[vertex] = find_leader(vertex);
    }
}
