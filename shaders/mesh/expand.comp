// Copies a stream, or the indices, of a mesh into a derived one: repeated for each copy, or spread to every corner.
#include "lib/kernel.glsl"
#include "mesh/mesh_shared.h"
layout(local_size_x = MESH_GROUP) in;

PARAMS(ExpandParams);
#include "mesh/triangles.glsl"
layout(std430, binding = EXPAND_FROM) readonly buffer From { uint from_words[]; };
layout(std430, binding = EXPAND_TO) writeonly buffer To { uint to_words[]; };

void main() {
    uint item = THREAD_INDEX;
    if (item >= params.item_count) {
        return;
    }
    uint source = item % params.items_per_copy;
    uint vertex_count = params.mesh.vertex_count;
    if (params.from.z == 0u) {
        uint vertex = mesh_index(source);
        to_words[item] = vertex < vertex_count ? vertex + item / params.items_per_copy * vertex_count : 0xFFFFFFFFu;
        return;
    }
    if (params.is_unindexed != 0u) {
        source = min(mesh_index(source), vertex_count - 1u);
    }
    for (uint word = 0u; word < params.from.z; word++) {
        to_words[stream_word(params.to, item) + word] = from_words[stream_word(params.from, source) + word];
    }
}
