// Fills a pool's index for this tick. A group has a block of cells. Its threads walk the tree together, a node each,
// since a walk by one thread is a long chain of reads. Each thread then tests the instances that they have found
// against its own cell. The first walk measures the lists, and the second writes them. Their order, where they lie, and
// which of them find no room all vary from run to run, and no result depends on that.
#include "debris/control.glsl"
#include "debris/index.glsl"
layout(local_size_x = INDEX_BLOCK, local_size_y = INDEX_BLOCK, local_size_z = INDEX_BLOCK) in;

layout(binding = INDEX_IMAGE) writeonly uniform uimage2D index_texels;

const uint THREADS = uint(INDEX_BLOCK * INDEX_BLOCK * INDEX_BLOCK);
// A block that needs more nodes waiting, or more rounds, gets no lists.
const uint MAX_WAITING = 16u * THREADS;
const uint MAX_ROUNDS = 256u;

shared uint waiting[MAX_WAITING];
shared uint waiting_count, found_count;
shared uint found_instances[THREADS];
shared Box found_boxes[THREADS];

// One cell's list. It is written only once it has an address.
struct List {
    uint address, count;
    uvec4 entries; // They enter at the end, so that no component is chosen by a variable.
};

void append(inout List list, uint entry) {
    list.entries = uvec4(list.entries.yzw, entry);
    if (list.count % 4u == 3u && list.address != INDEX_EMPTY) {
        imageStore(index_texels, index_texel(list.address + list.count / 4u), list.entries);
    }
    list.count++;
}

bool overlap(Box a, Box b) {
    return all(lessThanEqual(a.low, b.high)) && all(greaterThanEqual(a.high, b.low));
}

Box box_near(ivec3 cell) {
    vec3 side = 1.0 / params.index_cells_per_unit.xyz;
    vec3 middle = params.index_origin.xyz + (vec3(cell) + 0.5) * side;
    vec3 reach = side * (0.5 + INDEX_ROUNDING) + params.index_reach + abs(middle) * MOVE_ROUNDING;
    return Box(middle - reach, middle + reach);
}

void visit(Node node, Box block) {
    uvec2 children = children_of(node.links);
    if (!overlap(Box(node.low, node.high), block)) {
        return;
    }
    if (!is_leaf(node.links)) {
        uint place = atomicAdd(waiting_count, 2u);
        waiting[place] = children.x;
        waiting[place + 1u] = children.y;
    } else if (selected_flags(children.x, uvec2(params.mask_low, params.mask_high)) != 0u) {
        uint place = atomicAdd(found_count, 1u);
        found_instances[place] = children.x;
        found_boxes[place] = swept_box(children.x);
    }
}

// Returns false if the block has too many instances.
bool walk_together(Box block, Box own, inout List list) {
    uint thread = gl_LocalInvocationIndex;
    uint count = 1u;
    uint node = params.scene_root;
    for (uint rounds = 0u; count != 0u && count + THREADS <= MAX_WAITING && rounds < MAX_ROUNDS; rounds++) {
        SYNC_GROUP();
        if (thread == 0u) {
            waiting_count = count - min(count, THREADS);
            found_count = 0u;
        }
        SYNC_GROUP();
        if (thread < count) {
            visit(node_at(node), block);
        }
        SYNC_GROUP();
        for (uint i = 0u; i < found_count; i++) {
            Box box = found_boxes[i];
            if (overlap(box, own)) {
                uint slabs = slabs_of(max(box.low, own.low), min(box.high, own.high));
                append(list, found_instances[i] | slabs << INDEX_SLABS_SHIFT);
            }
        }
        count = waiting_count;
        node = thread < count ? waiting[count - 1u - thread] : NO_NODE;
    }
    return count == 0u;
}

// Returns the address of room for a list, INDEX_EMPTY or INDEX_UNKNOWN.
uint place_list(uint count, uint cell_count) {
    if (count == 0u || count > MAX_INDEX_LIST) {
        return count == 0u ? INDEX_EMPTY : INDEX_UNKNOWN;
    }
    uint texels = count / 4u + 1u;
    uint address = cell_count + atomicAdd(header.listed_texels, texels);
    return address + texels <= params.index_capacity ? address : INDEX_UNKNOWN;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 size = params.index_size.xyz;
    uint cell_count = uint(size.x * size.y * size.z);
    bool is_inside = all(lessThan(cell, size));
    ivec3 first = ivec3(gl_WorkGroupID) * INDEX_BLOCK;
    Box block = Box(box_near(first).low, box_near(min(first + INDEX_BLOCK, size) - 1).high);
    bool is_worthwhile =
        header.counters[COUNT_LIVE] - header.counters[COUNT_ASLEEP] > cell_count / INDEX_CELLS_A_PARTICLE;
    uint address = INDEX_UNKNOWN;
    List list = List(INDEX_EMPTY, 0u, uvec4(0u));
    if (is_worthwhile && walk_together(block, box_near(cell), list)) {
        address = place_list(is_inside ? list.count : 0u, cell_count);
        list = List(address != INDEX_UNKNOWN ? address : INDEX_EMPTY, 0u, uvec4(0u));
        address = walk_together(block, box_near(cell), list) ? address : INDEX_UNKNOWN;
        do {
            append(list, NO_INSTANCE);
        } while (list.count % 4u != 0u);
    }
    if (is_inside) {
        imageStore(index_texels, index_texel(flat_index(cell, size)), uvec4(address));
    }
}
