// Unit quaternions as (x, y, z, w).

vec3 vxp_rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 vxp_unrotate(vec4 q, vec3 v) {
    return vxp_rotate(vec4(-q.xyz, q.w), v);
}

// The rotation b, then a.
vec4 vxp_quat_multiply(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}
