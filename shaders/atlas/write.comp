// Copies runs of texels from the upload buffer into the atlas, a group for each run. No two runs overlap.
#include "atlas/address.glsl"
#include "lib/kernel.glsl"
layout(local_size_x = WRITE_GROUP) in;

PARAMS(WriteParams);

layout(std430, binding = 0) readonly buffer Upload { uint words[]; };
layout(binding = ATLAS_NODES, rgba32ui) writeonly uniform uimage2DArray nodes;
layout(binding = ATLAS_INSTANCES, rgba32ui) writeonly uniform uimage2DArray instances;
layout(binding = ATLAS_TABLES, rg32ui) writeonly uniform uimage2DArray tables;
layout(binding = ATLAS_RECORDS, r32ui) writeonly uniform uimage2DArray records;

uvec4 four_words(uint first) {
    return uvec4(words[first], words[first + 1u], words[first + 2u], words[first + 3u]);
}

void main() {
    if (GROUP_INDEX >= params.job_count) {
        return;
    }
    uvec4 packed_job = four_words(params.first_job_word + GROUP_INDEX * 4u);
    WriteJob job = WriteJob(packed_job.x, packed_job.y, packed_job.z, packed_job.w);
    for (uint i = gl_LocalInvocationID.x; i < job.texel_count; i += WRITE_GROUP) {
        ivec3 texel = atlas_texel(job.address + i);
        if (job.texture_index == uint(ATLAS_RECORDS)) {
            imageStore(records, texel, uvec4(words[job.first_word + i]));
        } else if (job.texture_index == uint(ATLAS_TABLES)) {
            imageStore(tables, texel,
                       uvec4(words[job.first_word + 2u * i], words[job.first_word + 2u * i + 1u], 0u, 0u));
        } else if (job.texture_index == uint(ATLAS_INSTANCES)) {
            imageStore(instances, texel, four_words(job.first_word + 4u * i));
        } else {
            imageStore(nodes, texel, four_words(job.first_word + 4u * i));
        }
    }
}
