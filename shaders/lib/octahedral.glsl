// Unit vectors as two numbers in -1 to 1 (Cigolle and others 2014). The six axes map exactly.

vec2 octahedral_fold(vec2 point) {
    return (1.0 - abs(point.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(point, vec2(0.0)));
}

vec2 octahedral_encode(vec3 normal) {
    vec2 point = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    return normal.z >= 0.0 ? point : octahedral_fold(point);
}

vec3 octahedral_decode(vec2 point) {
    float z = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3(z >= 0.0 ? point : octahedral_fold(point), z));
}
