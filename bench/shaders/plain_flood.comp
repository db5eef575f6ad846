// The plain way: a classic jump flood with float seeds, a pass for each step. It gives the outside distance alone.
#ifdef FLAT
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D mask;
layout(binding = 0, rgba32f) uniform image2D before;
layout(binding = 1, rgba32f) uniform image2D after;
#define AT(cell) (cell).xy
const int Z_REACH = 0;
#else
layout(local_size_x = 8, local_size_y = 8, local_size_z = 2) in;
layout(binding = 0) uniform sampler3D mask;
layout(binding = 0, rgba32f) uniform image3D before;
layout(binding = 1, rgba32f) uniform image3D after;
#define AT(cell) (cell)
const int Z_REACH = 1;
#endif
layout(location = 0) uniform int jump; // 0 plants the seeds.

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (jump == 0) {
        imageStore(after, AT(cell), vec4(vec3(cell), texelFetch(mask, AT(cell), 0).x));
        return;
    }
    vec4 best = vec4(0.0);
    float best_squared = 1.0e30;
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                vec4 seed = imageLoad(before, AT(cell + ivec3(x, y, z) * jump));
                vec3 away = seed.xyz - vec3(cell);
                if (seed.w > 0.5 && dot(away, away) < best_squared) {
                    best = seed;
                    best_squared = dot(away, away);
                }
            }
        }
    }
    imageStore(after, AT(cell), best);
}
