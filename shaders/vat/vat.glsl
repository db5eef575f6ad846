// Plays a vertex animation texture. `vat` is vxp_vat_info.gl_texture, sampled with nearest filtering.
//
//     vec3 frames = vxp_vat_frames(vat, clip, seconds);
//     vxp_vat_pose(vat, gl_VertexID, frames, position, normal);
//
// The texels form one list: a header (kind, tracks, first vertex texel, first key texel), then a texel for each clip,
// one for each vertex (pivot, track), and the keys.

uvec4 vxp_vat_texel(usampler2D vat, uint index) {
    return texelFetch(vat, ivec2(int(index & 16383u), int(index >> 14u)), 0);
}

float vxp_vat_fold(float frame, float count, uint mode) {
    if (mode == 2u) {
        return clamp(frame, 0.0, count - 1.0);
    }
    float period = mode == 3u ? max(2.0 * count - 2.0, 1.0) : count;
    frame -= period * floor((frame + 0.5) / period);
    return clamp(frame < count ? frame : period - frame, 0.0, count - 1.0);
}

// The two frames at `seconds` into a clip, and the share of the second. The clip loops as its data says.
vec3 vxp_vat_frames(usampler2D vat, int clip, float seconds) {
    uvec4 record = vxp_vat_texel(vat, 1u + uint(clip));
    float position = seconds * uintBitsToFloat(record.z);
    float whole = floor(position + 1.0e-4);
    float count = float(record.y);
    vec2 pair = vec2(vxp_vat_fold(whole, count, record.w), vxp_vat_fold(whole + 1.0, count, record.w));
    return vec3(pair + float(record.x), max(position - whole, 0.0));
}

// Octahedral, 16 bits a side; 0 stands for the mesh's own.
vec3 vxp_vat_normal(uint bits, vec3 own) {
    vec2 square = (vec2(float(bits & 65535u), float(bits >> 16u)) - 32768.0) / 32767.0;
    vec3 normal = vec3(square, 1.0 - abs(square.x) - abs(square.y));
    normal.xy -= max(-normal.z, 0.0) * (2.0 * step(vec2(0.0), square) - 1.0);
    return bits == 0u ? own : normalize(normal);
}

vec4 vxp_vat_slerp(vec4 a, vec4 b, float share) {
    b = dot(a, b) < 0.0 ? -b : b;
    float angle = 2.0 * atan(length(a - b), length(a + b));
    vec2 weights = vec2(1.0 - share, share);
    weights = angle < 0.05 ? weights : sin(weights * angle);
    return normalize(a * weights.x + b * weights.y);
}

vec3 vxp_vat_turn(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// Moves a vertex of the source mesh, whose position and normal come in, to its pose at `frames`.
void vxp_vat_pose(usampler2D vat, int vertex, vec3 frames, inout vec3 position, inout vec3 normal) {
    uvec4 header = vxp_vat_texel(vat, 0u);
    uvec4 record = vxp_vat_texel(vat, header.z + uint(vertex));
    uvec2 keys = header.w + (uvec2(frames.xy) * header.y + record.w) * (header.x == 3u ? 2u : 1u);
    float share = header.x == 4u ? 0.0 : frames.z;
    uvec4 first = vxp_vat_texel(vat, keys.x);
    uvec4 second = vxp_vat_texel(vat, keys.y);
    vec3 start = uintBitsToFloat(first.xyz);
    vec3 moved = start + share * (uintBitsToFloat(second.xyz) - start);
    if (header.x == 3u) {
        vec4 rotation = vxp_vat_slerp(uintBitsToFloat(vxp_vat_texel(vat, keys.x + 1u)),
                                      uintBitsToFloat(vxp_vat_texel(vat, keys.y + 1u)), share);
        float scale = mix(uintBitsToFloat(first.w), uintBitsToFloat(second.w), share);
        position = moved + scale * vxp_vat_turn(rotation, position - uintBitsToFloat(record.xyz));
        normal = vxp_vat_turn(rotation, normal);
    } else {
        position = header.x == 1u ? position + moved : moved;
        vec3 before = vxp_vat_normal(first.w, normal);
        vec3 blended = mix(before, vxp_vat_normal(second.w, normal), share);
        normal = dot(blended, blended) > 1.0e-8 ? normalize(blended) : before;
    }
}
