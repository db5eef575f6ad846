// Turns voxels into particles, a block a group. With COUNT_BLOCKS it only counts the ones that the hit takes.
#include "debris/birth.glsl"
#include "voxels/voxels_shared.h"
layout(local_size_x = CHUNK_SLOTS) in;
#include "lib/group_scan.glsl"

// All eight storage bindings are taken, so the header of the voxels comes as a uniform block.
layout(std430, binding = POOL_PLACE) writeonly buffer Places { uvec4 places[]; };
layout(std430, binding = POOL_MOTION) writeonly buffer Motions { uvec4 motions[]; };
layout(std430, binding = POOL_SPIN) writeonly buffer Spins { uvec4 spins[]; };
layout(std430, binding = POOL_LOOK) writeonly buffer Looks { uvec4 looks[]; };
layout(std430, binding = POOL_WORK) readonly buffer Work { uint work[]; };
layout(std430, binding = POOL_SCRATCH) buffer Voxels { uvec2 voxels[]; };
layout(std430, binding = POOL_EXTRA) buffer Ranks { uint block_ranks[]; };
layout(std140, binding = TABLE_BINDING) uniform Header { VoxelsHeader grid; };

const float MAX_WAITING_TICKS = 60000.0;

void main() {
    if (GROUP_INDEX >= params.count) {
        return;
    }
    uint index = params.first_block * CHUNK_SLOTS + THREAD_INDEX;
    uvec2 voxel = index < grid.count ? voxels[index] : uvec2(0u);
    float cell_size = grid.origin_and_cell_size.w;
    vec3 cell = vec3(uvec3(voxel.x, voxel.x >> 10, voxel.x >> 20) & 1023u) + 0.5;
    vec3 arm = vxp_rotate(params.batches[0].rotation, grid.origin_and_cell_size.xyz + cell * cell_size);
    vec3 position = params.batches[0].position.xyz + arm;
    float apart = distance(position, params.batches[0].center.xyz);
    bool is_taken = voxel.y >> 24 != 0u && apart <= params.batches[0].shatter_radius;
    uint total;
    uint rank = group_scan(uint(is_taken), total);
#ifdef COUNT_BLOCKS
    if (gl_LocalInvocationID.x == 0u) {
        block_ranks[GROUP_INDEX] = total;
    }
#else
    if (!is_taken) {
        return;
    }
    voxels[index].y = 0u;
    rank += block_ranks[GROUP_INDEX];
    if (rank >= header.admitted.w) {
        return;
    }
    uint state = random_state(0, index);
    InitialState initial = launch_particle(0, position, state);
    initial.size = cell_size;
    initial.velocity.xyz += inherited_velocity(0, position);
    initial.cell = voxel.y;
    uint delay = uint(min(apart * params.batches[0].wave_ticks_per_unit, MAX_WAITING_TICKS));
    Newborn born = give_birth(0, initial, delay, state);
    uint slot = work[rank];
    places[slot] = born.place;
    motions[slot] = born.motion;
    spins[slot] = born.spin;
    looks[slot] = born.look;
#endif
}
