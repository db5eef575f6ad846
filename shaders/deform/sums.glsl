// Reads what sum_normals.comp has left. Include it after mesh/triangles.glsl.
layout(std430, binding = DEFORM_SUMS) readonly buffer Sums { int normal_sums[]; };
layout(std430, binding = DEFORM_NORMALS) readonly buffer SourceNormals { float source_normals[]; };

// Unit, or zero if the source gives none that can be used.
vec3 source_normal(uint vertex) {
    if (params.mesh.normals.z == 0u) {
        return vec3(0.0);
    }
    uint at = stream_word(params.mesh.normals, vertex);
    vec3 normal = LOAD_VEC3(source_normals, at);
    return is_sane(normal) && largest(abs(normal)) > 1.0e-12 ? normalize(normal) : vec3(0.0);
}

// Unit, or zero if there are no faces there or they cancel.
vec3 summed_normal(uint label) {
    uint count = params.mesh.vertex_count;
    vec3 sum = vec3(normal_sums[label], normal_sums[count + label], normal_sums[2u * count + label]);
    return largest(abs(sum)) > 64.0 ? normalize(sum) : vec3(0.0);
}

// Always unit.
vec3 surface_normal(uint label, uint vertex) {
    vec3 normal = summed_normal(label);
    if (normal == vec3(0.0)) {
        normal = source_normal(vertex);
    }
    return normal != vec3(0.0) ? normal : vec3(0.0, 1.0, 0.0);
}
