// Empties the colours and the crossings of the shell's voxels, which are usually far fewer than the capacity.
#include "voxels/grid.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_RANKS) readonly buffer Ranks { uint ranks[]; };
layout(std430, binding = VOXELIZE_COLORS) writeonly buffer Colors { uvec2 colors[]; };
layout(std430, binding = VOXELIZE_CROSSINGS) writeonly buffer Crossings { uvec2 crossings[]; };

void main() {
    uint count = min(ranks[grid.row_count], params.capacity);
    for (uint rank = THREAD_INDEX; rank < count; rank += gl_NumWorkGroups.x * VOXELIZE_GROUP) {
        colors[rank] = uvec2(0u);
        if (params.axis_count > 1u) {
            crossings[rank] = uvec2(0u);
        }
    }
}
