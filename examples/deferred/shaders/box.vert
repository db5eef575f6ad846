// One of the host's own boxes: 36 vertices, no attributes.
layout(location = 0) uniform mat4 view_projection;
layout(location = 1) uniform vec3 box[3]; // Its centre, half size and colour.

out vec3 position;
out vec3 color;

void main() {
    const vec2 QUAD[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int face = gl_VertexID / 6;
    float side = face < 3 ? 1.0 : -1.0;
    vec3 corner = vec3(QUAD[gl_VertexID % 6] * vec2(side, 1.0), side);
    corner = face % 3 == 0 ? corner : face % 3 == 1 ? corner.zxy : corner.yzx;
    position = box[0] + box[1] * corner;
    color = box[2];
    gl_Position = view_projection * vec4(position, 1.0);
}
