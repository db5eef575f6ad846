// A cube to draw, from a particle or from a voxel, and the light on its faces.
#include "debris/access.glsl"
#include "debris/pool_shared.h"
#include "render/lights.glsl"
#include "voxels/voxels_shared.h"

struct Cube {
    vec3 position;
    float size; // 0 for none.
    vec4 rotation;
    vec3 color; // Linear.
    float glow; // A 2D cube has -1 minus its glow here.
};

// What only a G-buffer needs. The pose is that of the previous frame.
struct CubeDetails {
    vec3 earlier_position;
    vec4 earlier_rotation;
    uint tag, material;
};

float cube_glow(Cube cube) {
    return cube.glow < 0.0 ? -1.0 - cube.glow : cube.glow;
}

uvec2 pack_turn(vec4 rotation) {
    return uvec2(packSnorm2x16(rotation.xy), packSnorm2x16(rotation.zw));
}

vec4 unpack_turn(uvec2 words) {
    return normalize(vec4(unpackSnorm2x16(words.x), unpackSnorm2x16(words.y)));
}

// The last vertex of each triangle of the strip gives its flat outputs, and the three share only their face's
// coordinate.
vec3 strip_face(int vertex) {
    return trunc((vxp_cube_corner(vertex) + vxp_cube_corner(max(vertex - 1, 0)) + vxp_cube_corner(max(vertex - 2, 0))) *
                 0.7);
}

#if defined(FROM_POOL)
layout(std140, binding = TABLE_BINDING) uniform Table { PoolTable table; };

Cube particle_cube(uvec4 place, uvec4 motion, uvec4 spin, uvec4 look) {
    VxpCube particle = vxp_debris_cube(place, motion, spin, look, params.clock);
    uint style = particle.style & 15u;
    vec4 at = table.styles[style].at;
    vec3 blends = clamp((particle.life - at.xyz) / max(at.yzw - at.xyz, vec3(1.0e-9)), vec3(0.0), vec3(1.0));
    vec4 tint = table.styles[style].tint_and_glow[0];
    float size = table.styles[style].size.x;
    for (int key = 1; key < 4; key++) {
        tint = mix(tint, table.styles[style].tint_and_glow[key], blends[key - 1]);
        size = mix(size, table.styles[style].size[key], blends[key - 1]);
    }
    Cube cube = Cube(particle.position, particle.is_alive ? particle.size * size : 0.0, particle.rotation,
                     to_linear(particle.color) * tint.rgb, tint.w + table.materials[particle.material].z);
    if (params.is_unlit != 0u) {
        cube.glow = -1.0 - cube.glow;
    }
    return cube;
}

CubeDetails particle_details(uvec4 place, uvec4 motion, uvec4 spin, uvec4 look) {
    VxpCube earlier =
        vxp_debris_cube(place, motion, spin, look, params.clock - vec4(0.0, params.frame_ticks, 0.0, 0.0));
    return CubeDetails(earlier.position, earlier.rotation, earlier.tag, earlier.material);
}
#elif defined(FROM_VOXELS)
layout(std140, binding = TABLE_BINDING) uniform Header { VoxelsHeader voxel_grid; };

Cube voxel_cube(uvec2 voxel) {
    vec4 origin = voxel_grid.origin_and_cell_size;
    vec3 local = origin.xyz + (vec3(uvec3(voxel.x, voxel.x >> 10, voxel.x >> 20) & 1023u) + 0.5) * origin.w;
    // A hair larger than its cell, so that no ray slips between two.
    return Cube(params.object_position.xyz + vxp_cube_turn(params.object_rotation, local),
                voxel.y >> 24 != 0u ? origin.w * 1.001 : 0.0, params.object_rotation,
                to_linear(unpackUnorm4x8(voxel.y).rgb), material_glow(voxel.y >> 24));
}

// A set of voxels has no velocity.
CubeDetails voxel_details(uvec2 voxel) {
    return CubeDetails(voxel_cube(voxel).position, params.object_rotation, 0u, voxel.y >> 24);
}
#endif

// One lookup serves the whole cube, from just outside its own shadow.
float cube_sunlit(Cube cube) {
    return cube.glow < 0.0 ? 1.0
                           : sunlit(cube.position + params.to_sun.xyz * (cube.size + 1.5 * params.shadow_texel), false);
}

vec3 face_light(Cube cube, vec3 normal, float sun, float depth) {
    bool is_2d = cube.glow < 0.0;
    vec3 light = is_2d ? ambient_2d() : light_on(normal, sun, 1.0);
#ifdef LIGHTS
    if (!is_2d || params.lights_are_2d != 0u) {
        light += lights_on(cube.position + (is_2d ? vec3(0.0) : normal * (0.5 * cube.size)), normal);
    }
#endif
    vec3 color = cube.color * (light + cube_glow(cube));
    return is_2d ? color : through_fog(color, depth);
}
