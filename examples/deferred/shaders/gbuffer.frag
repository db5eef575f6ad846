// Fills the G-buffer: sRGB colour, and the face's world normal as n / 2 + 1/2.
in vec3 position;
in vec3 color;

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;

void main() {
    albedo = vec4(color, 1.0);
    normal = vec4(normalize(cross(dFdx(position), dFdy(position))) * 0.5 + 0.5, 1.0);
}
