// The plain way: 64 bytes a particle in one struct, groups of 8, a list of the living kept by atomics, and one depth
// sample.
layout(local_size_x = 8) in;

struct Particle {
    vec4 position; // w: life.
    vec4 velocity;
    vec4 rotation;
    vec4 color;
};

layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform uint count;
layout(location = 2) uniform float size;
layout(binding = 0) uniform sampler2D depth;
layout(std430, binding = 0) buffer Particles { Particle particles[]; };
layout(std430, binding = 1) buffer Living {
    uint living_count;
    uint living[];
};

void main() {
    const float TICK = 1.0 / 60.0;
    uint index = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 8u + gl_LocalInvocationID.x;
    if (index >= count) {
        return;
    }
    Particle particle = particles[index];
    particle.velocity.y -= 9.81 * TICK;
    particle.position += vec4(particle.velocity.xyz, -1.0) * TICK;
    particle.rotation = normalize(particle.rotation + TICK * particle.velocity.w * particle.rotation.yzwx);
    particle.color.a = min(particle.position.w, 1.0);
    vec4 clip = to_clip * vec4(particle.position.xyz - vec3(0.0, 0.5 * size, 0.0), 1.0);
    vec3 window = clip.xyz / clip.w * 0.5 + 0.5;
    if (window.z > textureLod(depth, window.xy, 0.0).x && particle.velocity.y < 0.0) {
        particle.velocity.y *= -0.3;
    }
    particles[index] = particle;
    if (particle.position.w > 0.0) {
        living[atomicAdd(living_count, 1u)] = index;
    }
}
