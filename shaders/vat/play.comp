// Poses one vertex of one instance.
#include "lib/kernel.glsl"
#include "lib/quaternion.glsl"
#include "vat/vat.glsl"
#include "vat/vat_shared.h"
layout(local_size_x = VAT_GROUP) in;

PARAMS(VatParams);
layout(binding = 0) uniform usampler2D animation;
layout(std430, binding = VAT_SOURCE_POSITIONS) readonly buffer SourcePositions { float source_positions[]; };
layout(std430, binding = VAT_SOURCE_NORMALS) readonly buffer SourceNormals { float source_normals[]; };
layout(std430, binding = VAT_POSITIONS) writeonly buffer Positions { float positions[]; };
layout(std430, binding = VAT_NORMALS) writeonly buffer Normals { float normals[]; };
layout(std430, binding = VAT_PLACES) readonly buffer Places { VatPlace places[]; };
layout(std430, binding = VAT_FRAMES) readonly buffer Frames { vec4 frames[]; };

void main() {
    uint index = THREAD_INDEX;
    if (index >= params.vertex_count) {
        return;
    }
    uint instance = index / params.instance_vertices;
    uint vertex = index - instance * params.instance_vertices;
    vec3 position = vec3(0.0);
    vec3 normal = vec3(0.0, 1.0, 0.0);
    if (params.source_positions.z != 0u) {
        uint at = params.source_positions.x + vertex * params.source_positions.y;
        position = vec3(source_positions[at], source_positions[at + 1u], source_positions[at + 2u]);
    }
    if (params.source_normals.z != 0u) {
        uint at = params.source_normals.x + vertex * params.source_normals.y;
        normal = vec3(source_normals[at], source_normals[at + 1u], source_normals[at + 2u]);
    }
    VatPlace place = places[instance];
    vxp_vat_pose(animation, int(vertex), frames[instance].xyz, position, normal);
    position = place.position_scale.xyz + place.position_scale.w * vxp_rotate(place.rotation, position);
    normal = vxp_rotate(place.rotation, normal);
    for (uint axis = 0u; axis < 3u; axis++) {
        positions[params.positions.x + index * params.positions.y + axis] = position[axis];
        normals[params.normals.x + index * params.normals.y + axis] = normal[axis];
    }
}
