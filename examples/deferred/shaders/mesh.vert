// A mesh that the library has deformed, straight from its buffers.
layout(location = 0) uniform mat4 view_projection;
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_color;

out vec3 position;
out vec3 color;

void main() {
    position = vertex_position;
    color = vertex_color;
    gl_Position = view_projection * vec4(position, 1.0);
}
