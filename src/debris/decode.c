/* The GPU's packed records as the API's structs. */
#include "debris/pool.h"

#include <string.h>

float vxp_half_to_float(uint32_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const float fraction = (float)(bits & 1023);
    const float magnitude = exponent == 0 ? ldexpf(fraction, -24) : ldexpf(fraction + 1024.0f, exponent - 25);
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

static float signed_fraction(uint32_t bits, int width) {
    const int32_t range = 1 << width;
    const int32_t value = (int32_t)(bits & (uint32_t)(range - 1));
    const int32_t largest = range / 2 - 1;
    return (float)(value > largest ? value - range : value) / (float)largest;
}

static vxp_vec3 vector_of(u32x4 words) {
    vxp_vec3 vector;
    memcpy(&vector, &words, sizeof vector);
    return vector;
}

static vxp_quat spun_rotation(u32x4 spin, float seconds) {
    const vxp_quat start =
        vxp_quat_normalize((vxp_quat){signed_fraction(spin.x, 16), signed_fraction(spin.x >> 16, 16),
                                      signed_fraction(spin.y, 16), signed_fraction(spin.y >> 16, 16)});
    const vxp_vec3 rate = {vxp_half_to_float(spin.z), vxp_half_to_float(spin.z >> 16), vxp_half_to_float(spin.w)};
    const float half_angle = vxp_length(rate) * seconds / 2.0f;
    const vxp_vec3 turn = vxp_scale(vxp_direction(rate, (vxp_vec3){0}), sinf(half_angle));
    const vxp_vec3 axis = {start.x, start.y, start.z};
    const vxp_vec3 xyz =
        vxp_add(vxp_add(vxp_scale(axis, cosf(half_angle)), vxp_scale(turn, start.w)), vxp_cross(turn, axis));
    return (vxp_quat){xyz.x, xyz.y, xyz.z, cosf(half_angle) * start.w - vxp_dot(turn, axis)};
}

vxp_particle vxp_particle_decode(const ParticleRecord *record, uint64_t tick, float tick_time) {
    const bool is_waiting = (record->place.w & IS_WAITING) != 0;
    const uint32_t spun_ticks = is_waiting ? 0 : ((uint32_t)tick - (record->spin.w >> 16)) & 0xFFFF;
    vxp_particle particle = {.position = vector_of(record->place),
                             .velocity = is_waiting ? (vxp_vec3){0} : vector_of(record->motion),
                             .rotation = spun_rotation(record->spin, (float)spun_ticks * tick_time),
                             .size = vxp_half_to_float(record->motion.w & MOTION_SIZE_MASK),
                             .tag = record->look.y,
                             .slot = record->look.w,
                             .is_asleep = (record->place.w & IS_ASLEEP) != 0};
    memcpy(&particle.cell, &record->look.x, sizeof particle.cell);
    return particle;
}

static vxp_vec3 octahedral_normal(float x, float y) {
    const float z = 1.0f - fabsf(x) - fabsf(y);
    const vxp_vec3 folded = {copysignf(1.0f - fabsf(y), x), copysignf(1.0f - fabsf(x), y), z};
    return vxp_direction(z >= 0.0f ? (vxp_vec3){x, y, z} : folded, (vxp_vec3){0});
}

vxp_event vxp_event_decode(const EventRecord *record, uint64_t now) {
    const uint32_t word = record->normal_and_speed;
    vxp_event event = {.point = {record->x, record->y, record->z},
                       .normal = octahedral_normal(signed_fraction(word, 8), signed_fraction(word >> 8, 8)),
                       .speed = vxp_half_to_float(word >> 16),
                       .surface = (vxp_surface)(record->impact >> IMPACT_SURFACE_SHIFT & 3),
                       .material = record->impact >> IMPACT_MATERIAL_SHIFT & 255,
                       .tag = record->tag,
                       .tick = now - (uint32_t)((uint32_t)now - record->tick)};
    memcpy(&event.cell, &record->cell, sizeof event.cell);
    const uint64_t id = (uint64_t)record->handle_high << 32 | record->handle_low;
    if (event.surface == VXP_SURFACE_COLLIDER) {
        event.collider.id = id;
    } else {
        event.terrain.id = id;
    }
    return event;
}
