// For kernels: the cubes of a pool or of a set of voxels, by number.
#include "render/cube.glsl"

#if defined(FROM_POOL)
layout(std430, binding = POOL_PLACE) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = POOL_MOTION) readonly buffer Motions { uvec4 motions[]; };
layout(std430, binding = POOL_SPIN) readonly buffer Spins { uvec4 spins[]; };
layout(std430, binding = POOL_LOOK) readonly buffer Looks { uvec4 looks[]; };
layout(std430, binding = POOL_CONTROL) readonly buffer Control { PoolHeader header; };

bool load_cube(uint index, out Cube cube) {
    if (index >= header.draw.y || (places[index].w & IS_ALIVE) == 0u) {
        return false;
    }
    cube = particle_cube(places[index], motions[index], spins[index], looks[index]);
    return cube.size > 0.0;
}

CubeDetails load_details(uint index) {
    return particle_details(places[index], motions[index], spins[index], looks[index]);
}
#else
layout(std430, binding = POOL_PLACE) readonly buffer Voxels { uvec2 voxels[]; };

bool load_cube(uint index, out Cube cube) {
    cube = voxel_cube(index < voxel_grid.count ? voxels[index] : uvec2(0u));
    return cube.size > 0.0;
}

CubeDetails load_details(uint index) {
    return voxel_details(voxels[index]);
}
#endif
