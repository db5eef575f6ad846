// Debris as instances. The text of vxp_pool_glsl() comes before this.
layout(location = 0) uniform mat4 view_projection;
layout(location = 1) uniform vec4 debris_clock;
layout(location = 0) in uvec4 streams[4];

out vec3 position;
out vec3 color;

void main() {
    VxpCube cube = vxp_debris_cube(streams[0], streams[1], streams[2], streams[3], debris_clock);
    float size = cube.size * smoothstep(0.0, 0.15, 1.0 - cube.life);
    position = cube.position + vxp_cube_turn(cube.rotation, vxp_cube_corner(gl_VertexID) * size);
    color = cube.color;
    gl_Position = cube.is_alive ? view_projection * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
