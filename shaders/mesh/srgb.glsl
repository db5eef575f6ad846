// The exact sRGB curve, so that a colour that is decoded and encoded keeps its bytes.

vec3 decode_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

// The curve goes on past 1.
vec3 encode_bright_srgb(vec3 color) {
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

vec3 encode_srgb(vec3 color) {
    return encode_bright_srgb(clamp(color, vec3(0.0), vec3(1.0)));
}
