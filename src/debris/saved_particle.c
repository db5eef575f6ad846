/* Between the GPU's words of a particle and the named values that a snapshot keeps. Every value is wide enough to hold
 * the GPU's exactly. */
#include "debris/saved_particle.h"

#include "base/check.h"

#include <string.h>

/* The format's flags. */
enum {
    SAVED_ASLEEP = 1,
    SAVED_ENDLESS = 2,
    SAVED_WAITING = 4,
    SAVED_STUCK = 8,
    SAVED_ON_DEPTH = 16,
    SAVED_DRAWN_BY_MOVE = 32,
    SAVED_CARRIED = 64,
    SAVED_LIES_FLAT = 128
};

static const struct {
    uint32_t saved, place, motion;
} flag_bits[] = {{SAVED_ASLEEP, IS_ASLEEP, 0},          {SAVED_ENDLESS, IS_ENDLESS, 0},
                 {SAVED_WAITING, IS_WAITING, 0},        {SAVED_STUCK, IS_STUCK, 0},
                 {SAVED_ON_DEPTH, IS_ON_DEPTH, 0},      {SAVED_DRAWN_BY_MOVE, IS_TOUCHED, 0},
                 {SAVED_CARRIED, 0, MOTION_IS_CARRIED}, {SAVED_LIES_FLAT, 0, MOTION_LIES_FLAT}};

#define SNORM_ONE 32767.0f
#define MAX_HALF 65504.0f

/* The last move is three parts of nine bits, times two to the power of the top five bits less this. */
#define MOVE_BIAS 24

typedef struct saved_particle {
    vxp_vec3 position, velocity, last_move, spin;
    float rotation[4];
    float size;
    uint32_t age, life_left, rotation_age; /* Ticks, modulo 2^24, 2^24 and 2^16. */
    uint32_t cell, tag;
    uint32_t style, flags, rest, linger, anchor, supports;
} saved_particle;

static uint32_t float_to_half(float value) {
    const float magnitude = fminf(fabsf(value), MAX_HALF);
    int exponent;
    frexpf(fmaxf(magnitude, 0x1p-14f), &exponent);
    /* The leading 1 of a normal number carries into the exponent's field. */
    const uint32_t bits = (uint32_t)(exponent + 13) * 1024 + (uint32_t)roundf(ldexpf(magnitude, 11 - exponent));
    return bits | (signbit(value) ? 0x8000u : 0u);
}

static uint32_t float_to_snorm(float value) {
    return (uint32_t)(int32_t)roundf(VXP_CLAMP(value, -1.0f, 1.0f) * SNORM_ONE) & 0xFFFFu;
}

static float signed_field(uint32_t word, int shift, int width) {
    const uint32_t sign = 1u << (width - 1);
    return (float)((int32_t)((word >> shift & (2 * sign - 1)) ^ sign) - (int32_t)sign);
}

static uint32_t pack_move(vxp_vec3 move) {
    int exponent;
    frexpf(fmaxf(vxp_largest(vxp_vec3_abs(move)), 1.0e-9f), &exponent);
    exponent = VXP_CLAMP(exponent - 8 + MOVE_BIAS, 0, 31);
    uint32_t word = (uint32_t)exponent << 27;
    for (int axis = 0; axis < 3; axis++) {
        const float part = roundf(ldexpf(vxp_component(move, axis), MOVE_BIAS - exponent));
        word |= ((uint32_t)(int32_t)VXP_CLAMP(part, -255.0f, 255.0f) & 511u) << (9 * axis);
    }
    return word;
}

static u32x4 with_word(vxp_vec3 vector, uint32_t word) {
    u32x4 words = {.w = word};
    memcpy(&words, &vector, sizeof vector);
    return words;
}

static saved_particle unpack(const ParticleRecord *record, uint32_t tick) {
    const u32x4 spin = record->spin;
    const uint32_t motion = record->motion.w, move = record->look.w;
    saved_particle saved = {
        .last_move =
            vxp_scale((vxp_vec3){signed_field(move, 0, 9), signed_field(move, 9, 9), signed_field(move, 18, 9)},
                      ldexpf(1.0f, (int)(move >> 27) - MOVE_BIAS)),
        .spin = {vxp_half_to_float(spin.z), vxp_half_to_float(spin.z >> 16), vxp_half_to_float(spin.w)},
        .size = vxp_half_to_float(motion & MOTION_SIZE_MASK),
        .age = (tick - (record->look.z >> 8)) & TICK_MASK,
        .life_left = ((record->place.w >> 8) - tick) & TICK_MASK,
        .rotation_age = (tick - (spin.w >> 16)) & 0xFFFFu,
        .cell = record->look.x,
        .tag = record->look.y,
        .style = record->look.z & 0xFFu,
        .rest = motion >> MOTION_REST_SHIFT & TICKS_TO_SLEEP,
        .linger = motion >> MOTION_LINGER_SHIFT & MAX_LINGER,
        .anchor = motion >> MOTION_ANCHOR_SHIFT & 63u,
        .supports = motion >> MOTION_SUPPORTS_SHIFT};
    memcpy(&saved.position, &record->place, sizeof saved.position);
    memcpy(&saved.velocity, &record->motion, sizeof saved.velocity);
    for (int i = 0; i < 4; i++) {
        saved.rotation[i] = signed_field(i < 2 ? spin.x : spin.y, i % 2 * 16, 16) / SNORM_ONE;
    }
    for (size_t i = 0; i < VXP_COUNT_OF(flag_bits); i++) {
        if (((record->place.w & flag_bits[i].place) | (motion & flag_bits[i].motion)) != 0) {
            saved.flags |= flag_bits[i].saved;
        }
    }
    return saved;
}

static ParticleRecord pack(const saved_particle *saved, uint32_t tick) {
    ParticleRecord record = {
        .place = with_word(saved->position, IS_ALIVE | (tick + saved->life_left) << 8),
        .motion =
            with_word(saved->velocity, float_to_half(saved->size) | saved->rest << MOTION_REST_SHIFT |
                                           saved->linger << MOTION_LINGER_SHIFT | saved->anchor << MOTION_ANCHOR_SHIFT |
                                           saved->supports << MOTION_SUPPORTS_SHIFT),
        .spin = {float_to_snorm(saved->rotation[0]) | float_to_snorm(saved->rotation[1]) << 16,
                 float_to_snorm(saved->rotation[2]) | float_to_snorm(saved->rotation[3]) << 16,
                 float_to_half(saved->spin.x) | float_to_half(saved->spin.y) << 16,
                 float_to_half(saved->spin.z) | (tick - saved->rotation_age) << 16},
        .look = {saved->cell, saved->tag, saved->style | (tick - saved->age) << 8, pack_move(saved->last_move)}};
    for (size_t i = 0; i < VXP_COUNT_OF(flag_bits); i++) {
        if ((saved->flags & flag_bits[i].saved) != 0) {
            record.place.w |= flag_bits[i].place;
            record.motion.w |= flag_bits[i].motion;
        }
    }
    return record;
}

void vxp_put_particle(vxp_writer *writer, const ParticleRecord *record, uint64_t tick) {
    const saved_particle saved = unpack(record, (uint32_t)tick);
    vxp_put_vec3(writer, saved.position);
    vxp_put_vec3(writer, saved.velocity);
    vxp_put_vec3(writer, saved.last_move);
    vxp_put_vec3(writer, saved.spin);
    for (int i = 0; i < 4; i++) {
        vxp_put_float(writer, saved.rotation[i]);
    }
    vxp_put_float(writer, saved.size);
    const uint32_t words[] = {saved.age, saved.life_left, saved.rotation_age, saved.cell, saved.tag};
    const uint32_t bytes[] = {saved.style, saved.flags, saved.rest, saved.linger, saved.anchor, saved.supports};
    for (size_t i = 0; i < VXP_COUNT_OF(words); i++) {
        vxp_put(writer, words[i], 4);
    }
    for (size_t i = 0; i < VXP_COUNT_OF(bytes); i++) {
        vxp_put(writer, bytes[i], 1);
    }
}

static saved_particle take_version_2(vxp_reader *reader) {
    saved_particle saved = {.position = vxp_take_vec3(reader)};
    saved.velocity = vxp_take_vec3(reader);
    saved.last_move = vxp_take_vec3(reader);
    saved.spin = vxp_take_vec3(reader);
    for (int i = 0; i < 4; i++) {
        saved.rotation[i] = vxp_take_float(reader);
    }
    saved.size = vxp_take_float(reader);
    saved.age = vxp_take_up_to(reader, 4, TICK_MASK);
    saved.life_left = vxp_take_up_to(reader, 4, TICK_MASK);
    saved.rotation_age = vxp_take_up_to(reader, 4, 0xFFFF);
    saved.cell = (uint32_t)vxp_take(reader, 4);
    saved.tag = (uint32_t)vxp_take(reader, 4);
    saved.style = (uint32_t)vxp_take(reader, 1);
    saved.flags = (uint32_t)vxp_take(reader, 1);
    saved.rest = vxp_take_up_to(reader, 1, TICKS_TO_SLEEP);
    saved.linger = vxp_take_up_to(reader, 1, MAX_LINGER);
    saved.anchor = vxp_take_up_to(reader, 1, 63);
    saved.supports = vxp_take_up_to(reader, 1, MAX_SUPPORTS);
    return saved;
}

/* Version 1 is the four streams as 0.1 had them. Only the upper half of their motion word has changed since: it had a
 * byte that counted a sleeper's supports up to 15, then four bits of ticks at rest. Those supports included neighbours
 * at its side, so no more than one of them is certain to count now. */
static saved_particle take_version_1(vxp_reader *reader, uint32_t tick) {
    ParticleRecord record;
    const vxp_vec3 position = vxp_take_vec3(reader);
    record.place = with_word(position, (uint32_t)vxp_take(reader, 4));
    const vxp_vec3 velocity = vxp_take_vec3(reader);
    record.motion = with_word(velocity, vxp_take_up_to(reader, 2, MOTION_SIZE_MASK));
    const uint32_t note = (uint32_t)vxp_take(reader, 1);
    const uint32_t rest = vxp_take_up_to(reader, 1, 63) & 15u;
    u32 words[8];
    for (size_t i = 0; i < VXP_COUNT_OF(words); i++) {
        words[i] = (u32)vxp_take(reader, 4);
    }
    record.spin = (u32x4){words[0], words[1], words[2], words[3]};
    record.look = (u32x4){words[4], words[5], words[6], words[7]};
    reader->is_bad |= (record.place.w & (IS_ALIVE | IS_SOLVED)) != IS_ALIVE;
    saved_particle saved = unpack(&record, tick);
    saved.rest = rest;
    saved.supports = (saved.flags & SAVED_ASLEEP) != 0 && note >= 1 && note <= 15;
    return saved;
}

ParticleRecord vxp_take_particle(vxp_reader *reader, uint64_t tick) {
    const saved_particle saved = reader->version == 1 ? take_version_1(reader, (uint32_t)tick) : take_version_2(reader);
    const ParticleRecord record = pack(&saved, (uint32_t)tick);
    reader->is_bad |= saved.size <= 0.0f || saved.size > MAX_HALF || (record.motion.w & MOTION_SIZE_MASK) == 0 ||
                      saved.style >= VXP_MAX_STYLES || (record.spin.x | record.spin.y) == 0;
    return record;
}
