// Counter-based random numbers (the PCG hash of Jarzynski and Olano 2020), so that no result depends on thread order.

uint hash(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

// In 0 to 1, without 1.
float random(inout uint state) {
    state += 0x9E3779B9u;
    return float(hash(state) >> 8) / 16777216.0;
}

vec3 random_direction(inout uint state, bool is_2d) {
    float z = is_2d ? 0.0 : random(state) * 2.0 - 1.0;
    float angle = random(state) * 6.2831853;
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - z * z, 0.0)), z);
}

vec3 direction_or(vec3 vector, vec3 fallback) {
    float squared_length = dot(vector, vector);
    return squared_length > 1.0e-24 ? vector * inversesqrt(squared_length) : fallback;
}
