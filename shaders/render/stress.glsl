// The colours of the stress view. draw_shared.h has the layout of its buffer.
layout(std430, binding = DRAW_STRESS) readonly buffer Stress {
    uint area_count;
    uint words[];
} stress;

// The share of its strength that the block of a cell carries.
float stress_at(uint instance, ivec3 cell) {
    uvec3 area = uvec3(cell) >> 6u;
    uint key = area.x | (area.y << 8u) | (area.z << 16u);
    uint low = 0u;
    uint high = stress.area_count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        uint first = middle * STRESS_AREA_WORDS;
        if (stress.words[first] == instance && stress.words[first + 1u] == key) {
            uvec3 block = (uvec3(cell) >> 3u) & 7u;
            uint place = block.x | (block.y << 3u) | (block.z << 6u);
            return float(bitfieldExtract(stress.words[first + 2u + place / 4u], int(place % 4u) * 8, 8)) / 255.0;
        }
        if (stress.words[first] < instance || (stress.words[first] == instance && stress.words[first + 1u] < key)) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return 0.0;
}

// Grey with no load, and then blue, green, yellow and red at each quarter of the strength. Some of the cell's own
// brightness stays, so that its pattern can still be seen.
vec3 stress_color(vec3 albedo, float ratio) {
    vec3 color = mix(vec3(0.6), vec3(0.2, 0.45, 1.0), clamp(ratio * 4.0, 0.0, 1.0));
    color = mix(color, vec3(0.15, 0.85, 0.3), clamp(ratio * 4.0 - 1.0, 0.0, 1.0));
    color = mix(color, vec3(1.0, 0.9, 0.1), clamp(ratio * 4.0 - 2.0, 0.0, 1.0));
    color = mix(color, vec3(1.0, 0.1, 0.05), clamp(ratio * 4.0 - 3.0, 0.0, 1.0));
    return to_linear(color) * mix(0.7, 1.0, max(albedo.r, max(albedo.g, albedo.b)));
}
