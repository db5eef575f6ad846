// The outputs of a fragment shader that writes the host's G-buffer. draw.h says what each one holds.
#include "render/surface.glsl"

layout(location = 0) out vec4 albedo_output;
layout(location = 1) out vec4 normal_output;
layout(location = 2) out vec4 emission_output;
layout(location = 3) out uvec4 object_output;
layout(location = 4) out vec4 motion_output;

// The values of vxp_normal_encoding.
const int NORMALS_SIGNED = 1;
const int NORMALS_UNSIGNED = 2;
const int NORMALS_OCTAHEDRAL = 3;

vec3 encode_normal(vec3 world_normal) {
    vec3 normal = mat3(params.to_normal_space) * world_normal;
    if (params.normal_encoding <= NORMALS_UNSIGNED) {
        return params.normal_encoding == NORMALS_SIGNED ? normal : normal * 0.5 + 0.5;
    }
    vec2 point = params.normal_encoding == NORMALS_OCTAHEDRAL ? octahedral_encode(normal)
                                                              : normal.xy / (max(normal.z + 1.0, 1.0e-6) * 1.7777);
    return vec3(point * 0.5 + 0.5, 0.0);
}

void write_gbuffer(Surface surface, uvec2 handle, uint tag, vec2 motion) {
    albedo_output =
        vec4(params.is_linear_output != 0u ? surface.albedo : to_srgb(surface.albedo), min(surface.openness, 1.0));
    normal_output = vec4(encode_normal(surface.normal), 1.0);
    emission_output = vec4(surface.albedo * surface.glow, 1.0);
    object_output = uvec4(handle, surface.material, tag);
    motion_output = vec4(motion, 0.0, 1.0);
}
