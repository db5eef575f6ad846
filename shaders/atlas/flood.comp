// The jump flood that gives empty bricks, and empty pages, their clearance. A group floods one block of 8x8x8 entries
// and a halo of FLOOD_REACH around it, in shared memory.
//
// Distance is the most steps along any one axis, so that a clearance is a box that rays can cross in one step. In each
// pass an entry takes the least distance of the 26 entries that are one jump away, plus the jump. Unlike the usual
// halving jumps, rising ones are exact for this distance: if all distances up to d are known, a jump j with
// j + j / 2 <= d + 1 finds those up to d + j. So jumps of 1, 1 and 2 never overstate a clearance of up to 4.
//
// The least of 27 entries is the least along x, then y, then z, and a thread takes a whole line at a time.
#include "atlas/address.glsl"
#include "lib/kernel.glsl"

// A thread for each line of the window.
#define WINDOW (PAGE_SIDE + 2 * FLOOD_REACH)
layout(local_size_x = 256) in;

PARAMS(FloodParams);

layout(std430, binding = 0) readonly buffer Jobs { FloodJob jobs[]; };
layout(binding = ATLAS_TABLES, rg32ui) uniform uimage2DArray tables;

const uint OUT_OF_REACH = uint(FLOOD_REACH + 1);
const int JUMPS[3] = int[3](1, 1, 2);

// Rows are one longer than the window, which spreads the threads of a line over the banks of shared memory.
const ivec3 STRIDES = ivec3(1, WINDOW + 1, (WINDOW + 1) * WINDOW);
shared uint distances[(WINDOW + 1) * WINDOW * WINDOW];

// Whether the entry is empty. `address` is where it is kept, or 0 for one that is outside the grid or has no table.
bool is_empty(FloodJob job, ivec3 place, out uint address) {
    ivec3 bricks = ivec3(job.bricks_x, job.bricks_y, job.bricks_z);
    bool is_page = job.is_directory != 0u;
    address = 0u;
    if (any(lessThan(place, ivec3(0))) || any(greaterThanEqual(is_page ? place * PAGE_SIDE : place, bricks))) {
        return true;
    }
    uint page = page_address(job.directory, bricks, is_page ? place : place >> PAGE_SHIFT);
    uint head = imageLoad(tables, atlas_texel(page)).x;
    if (is_page) {
        address = page;
    } else if (head >= FIRST_ADDRESS) {
        address = brick_address(head, bricks, place);
        head = imageLoad(tables, atlas_texel(address)).x;
    }
    return head == ENTRY_EMPTY;
}

// Replaces each distance on a line by the least of it and those one jump to either side.
void spread_along(int first, int stride, int jump) {
    uint before = OUT_OF_REACH;
    uint two_before = OUT_OF_REACH;
    for (int i = 0; i < WINDOW; i++) {
        uint own = distances[first + i * stride];
        uint ahead = i + jump < WINDOW ? distances[first + (i + jump) * stride] : OUT_OF_REACH;
        distances[first + i * stride] = min(min(own, ahead), jump == 1 ? before : two_before);
        two_before = before;
        before = own;
    }
}

void main() {
    if (GROUP_INDEX >= params.job_count) {
        return;
    }
    FloodJob job = jobs[GROUP_INDEX];
    ivec3 origin = ivec3(job.block_x, job.block_y, job.block_z) * PAGE_SIDE - FLOOD_REACH;
    ivec2 line = ivec2(gl_LocalInvocationID.x % uint(WINDOW), gl_LocalInvocationID.x / uint(WINDOW));
    int column = line.x * STRIDES.x + line.y * STRIDES.y;
    uint own[WINDOW];
    uint address;
    for (int z = 0; z < WINDOW; z++) {
        own[z] = is_empty(job, origin + ivec3(line, z), address) ? OUT_OF_REACH : 0u;
    }
    for (int pass = 0; pass < JUMPS.length(); pass++) {
        for (int z = 0; z < WINDOW; z++) {
            distances[column + z * STRIDES.z] = own[z];
        }
        SYNC_GROUP();
        spread_along(line.x * STRIDES.y + line.y * STRIDES.z, STRIDES.x, JUMPS[pass]);
        SYNC_GROUP();
        spread_along(line.x * STRIDES.x + line.y * STRIDES.z, STRIDES.y, JUMPS[pass]);
        SYNC_GROUP();
        spread_along(column, STRIDES.z, JUMPS[pass]);
        for (int z = 0; z < WINDOW; z++) {
            own[z] = min(own[z], distances[column + z * STRIDES.z] + uint(JUMPS[pass]));
        }
    }
    // Other groups read only heads, and these stores leave the heads as they are.
    bool is_in_block = all(lessThan(uvec2(line - FLOOD_REACH), uvec2(PAGE_SIDE)));
    for (int z = FLOOD_REACH; z < FLOOD_REACH + PAGE_SIDE; z++) {
        if (is_in_block && is_empty(job, origin + ivec3(line, z), address) && address != 0u) {
            imageStore(tables, atlas_texel(address), uvec4(ENTRY_EMPTY, own[z] - 1u, 0u, 0u));
        }
    }
}
