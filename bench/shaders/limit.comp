// Only reads and writes: the memory limit for a given number of bytes.
layout(local_size_x = 256) in;
layout(location = 0) uniform uvec3 work; // Items to read, items to write, and a value that changes.
layout(std430, binding = 0) buffer Items { uvec4 items[]; };

void main() {
    uint index = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 256u + gl_LocalInvocationID.x;
    uvec4 item = index < work.x ? items[index] : uvec4(0u);
    item = item * 2654435761u + uvec4(index, work.z, index * 7u, 1u);
    // The second test keeps the read alive, and all but never passes.
    if (index < work.y || (index < work.x && item == uvec4(1u, 2u, 3u, 4u))) {
        items[index] = item;
    }
}
