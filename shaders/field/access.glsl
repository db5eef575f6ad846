// Accessors for a voxphys field. `field` is vxp_field_info.gl_texture and `packing` is its vec4.
// Points and distances are in cells of the field's own grid: cell (i, j, k) spans i to i + 1 along x, and so on.

bool vxp_field_word_is_solid(uint word) {
    return (word & 1u) != 0u;
}

// To the nearest cell of the other kind; zero if none is within reach.
ivec3 vxp_field_word_offset(uint word, ivec3 bits) {
    int signed_word = int(word);
    return ivec3(bitfieldExtract(signed_word, 1, bits.x), bitfieldExtract(signed_word, 1 + bits.x, bits.y),
                 bitfieldExtract(signed_word, 1 + bits.x + bits.y, bits.z));
}

uint vxp_field_word(usampler2DArray field, ivec3 cell) {
    return texelFetch(field, clamp(cell, ivec3(0), textureSize(field, 0) - 1), 0).x;
}

// The signed distance of a cell's centre.
float vxp_field_cell_distance(usampler2DArray field, vec4 packing, ivec3 cell) {
    uint word = vxp_field_word(field, cell);
    float reach = length(vec3(vxp_field_word_offset(word, ivec3(packing.xyz))));
    float apart = reach == 0.0 ? packing.w : min(reach - 0.5, packing.w);
    return vxp_field_word_is_solid(word) ? -apart : apart;
}

// The signed distance at any point, interpolated between cell centres.
float vxp_field_distance(usampler2DArray field, vec4 packing, vec3 point) {
    vec3 corner = floor(point - 0.5);
    vec3 part = point - 0.5 - corner;
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 side = ivec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 weight = mix(1.0 - part, part, vec3(side));
        sum += weight.x * weight.y * weight.z * vxp_field_cell_distance(field, packing, ivec3(corner) + side);
    }
    return sum;
}

// The unit gradient, which points away from solid; zero where the field is flat.
vec3 vxp_field_normal(usampler2DArray field, vec4 packing, vec3 point) {
    vec3 gradient = vec3(0.0);
    for (int i = 0; i < (packing.z > 0.0 ? 6 : 4); i++) {
        vec3 side = vec3(equal(ivec3(0, 1, 2), ivec3(i >> 1))) * ((i & 1) == 0 ? 1.5 : -1.5);
        gradient += side * vxp_field_distance(field, packing, point + side);
    }
    return dot(gradient, gradient) > 1.0e-6 ? normalize(gradient) : vec3(0.0);
}

// The nearest cell of the other kind: constant over each Voronoi region. False if none is within reach.
bool vxp_field_nearest_cell(usampler2DArray field, vec4 packing, vec3 point, out ivec3 nearest) {
    ivec3 cell = clamp(ivec3(floor(point)), ivec3(0), textureSize(field, 0) - 1);
    nearest = cell + vxp_field_word_offset(vxp_field_word(field, cell), ivec3(packing.xyz));
    return nearest != cell;
}

// The point of that cell's surface that is closest to `point`.
bool vxp_field_nearest(usampler2DArray field, vec4 packing, vec3 point, out vec3 surface) {
    ivec3 cell;
    bool is_found = vxp_field_nearest_cell(field, packing, point, cell);
    surface = clamp(point, vec3(cell), vec3(cell + 1));
    return is_found;
}
