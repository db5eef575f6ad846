/* Four floats at once. Each lane rounds as a plain float does, so both forms give the same bits. */
#ifndef VXP_BODIES_WIDE_H
#define VXP_BODIES_WIDE_H

#include "base/maths.h"

/* For a function of an inner loop that is too long for a compiler to inline unasked. */
#ifdef __GNUC__
#define VXP_WIDE_INLINE inline __attribute__((always_inline))
#else
#define VXP_WIDE_INLINE inline
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(VXP_NO_SIMD)
#include <emmintrin.h>

/* NOLINTBEGIN(portability-simd-intrinsics): the portable form follows. */
typedef __m128 vxp_wide;

static inline vxp_wide vxp_wide_of(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

static inline vxp_wide vxp_wide_load(const float lanes[4]) {
    return _mm_loadu_ps(lanes);
}

static inline void vxp_wide_store(float lanes[4], vxp_wide a) {
    _mm_storeu_ps(lanes, a);
}

static inline vxp_wide vxp_wide_add(vxp_wide a, vxp_wide b) {
    return _mm_add_ps(a, b);
}

static inline vxp_wide vxp_wide_sub(vxp_wide a, vxp_wide b) {
    return _mm_sub_ps(a, b);
}

static inline vxp_wide vxp_wide_mul(vxp_wide a, vxp_wide b) {
    return _mm_mul_ps(a, b);
}

static inline vxp_wide vxp_wide_min(vxp_wide a, vxp_wide b) {
    return _mm_min_ps(a, b);
}

static inline vxp_wide vxp_wide_max(vxp_wide a, vxp_wide b) {
    return _mm_max_ps(a, b);
}

static inline vxp_wide vxp_wide_sqrt(vxp_wide a) {
    return _mm_sqrt_ps(a);
}

/* Bit i is set if lane i of `a` is at most that of `b`. */
static inline uint32_t vxp_wide_at_most(vxp_wide a, vxp_wide b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

/* The first two lanes of each, and the last two lanes of each. */
static inline vxp_wide vxp_wide_low_halves(vxp_wide a, vxp_wide b) {
    return _mm_movelh_ps(a, b);
}

static inline vxp_wide vxp_wide_high_halves(vxp_wide a, vxp_wide b) {
    return _mm_movehl_ps(b, a);
}

static inline void vxp_wide_transpose(vxp_wide rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

/* (0 + 2) + (1 + 3) */
static inline float vxp_wide_sum(vxp_wide a) {
    const __m128 pairs = _mm_add_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_add_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
}

static inline float vxp_wide_largest(vxp_wide a) {
    const __m128 pairs = _mm_max_ps(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(_mm_max_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
}

/* The lanes of `a` that are above zero, and those of `b` for the others. */
static inline vxp_wide vxp_wide_if_positive(vxp_wide a, vxp_wide b) {
    const __m128 mask = _mm_cmpgt_ps(a, _mm_setzero_ps());
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

/* Both round towards zero. */
static inline vxp_wide vxp_wide_truncate(vxp_wide a) {
    return _mm_cvtepi32_ps(_mm_cvttps_epi32(a));
}

static inline void vxp_wide_store_integers(int32_t lanes[4], vxp_wide a) {
    _mm_storeu_si128((__m128i *)lanes, _mm_cvttps_epi32(a));
}

static inline vxp_wide vxp_wide_of_integers(int32_t a, int32_t b, int32_t c, int32_t d) {
    return _mm_cvtepi32_ps(_mm_setr_epi32(a, b, c, d));
}

static inline void vxp_wide_of_bytes(const uint8_t bytes[4][4], vxp_wide rows[4]) {
    const __m128i all = _mm_loadu_si128((const __m128i *)bytes), zero = _mm_setzero_si128();
    const __m128i low = _mm_unpacklo_epi8(all, zero), high = _mm_unpackhi_epi8(all, zero);
    rows[0] = _mm_cvtepi32_ps(_mm_unpacklo_epi16(low, zero));
    rows[1] = _mm_cvtepi32_ps(_mm_unpackhi_epi16(low, zero));
    rows[2] = _mm_cvtepi32_ps(_mm_unpacklo_epi16(high, zero));
    rows[3] = _mm_cvtepi32_ps(_mm_unpackhi_epi16(high, zero));
}
/* NOLINTEND(portability-simd-intrinsics) */

#else

typedef struct vxp_wide {
    float at[4];
} vxp_wide;

static inline vxp_wide vxp_wide_of(float a, float b, float c, float d) {
    return (vxp_wide){{a, b, c, d}};
}

static inline vxp_wide vxp_wide_load(const float lanes[4]) {
    return vxp_wide_of(lanes[0], lanes[1], lanes[2], lanes[3]);
}

static inline void vxp_wide_store(float lanes[4], vxp_wide a) {
    for (int i = 0; i < 4; i++) {
        lanes[i] = a.at[i];
    }
}

#define VXP_EACH_LANE(value)                                                                                           \
    for (int i = 0; i < 4; i++) {                                                                                      \
        a.at[i] = (value);                                                                                             \
    }                                                                                                                  \
    return a

static inline vxp_wide vxp_wide_add(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(a.at[i] + b.at[i]);
}

static inline vxp_wide vxp_wide_sub(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(a.at[i] - b.at[i]);
}

static inline vxp_wide vxp_wide_mul(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(a.at[i] * b.at[i]);
}

static inline vxp_wide vxp_wide_min(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(VXP_MIN(a.at[i], b.at[i]));
}

static inline vxp_wide vxp_wide_max(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(VXP_MAX(a.at[i], b.at[i]));
}

static inline vxp_wide vxp_wide_sqrt(vxp_wide a) {
    VXP_EACH_LANE(sqrtf(a.at[i]));
}

static inline uint32_t vxp_wide_at_most(vxp_wide a, vxp_wide b) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits |= (uint32_t)(a.at[i] <= b.at[i]) << i;
    }
    return bits;
}

static inline vxp_wide vxp_wide_low_halves(vxp_wide a, vxp_wide b) {
    return vxp_wide_of(a.at[0], a.at[1], b.at[0], b.at[1]);
}

static inline vxp_wide vxp_wide_high_halves(vxp_wide a, vxp_wide b) {
    return vxp_wide_of(a.at[2], a.at[3], b.at[2], b.at[3]);
}

static inline void vxp_wide_transpose(vxp_wide rows[4]) {
    const vxp_wide a = rows[0], b = rows[1], c = rows[2], d = rows[3];
    for (int i = 0; i < 4; i++) {
        rows[i] = vxp_wide_of(a.at[i], b.at[i], c.at[i], d.at[i]);
    }
}

static inline float vxp_wide_sum(vxp_wide a) {
    return (a.at[0] + a.at[2]) + (a.at[1] + a.at[3]);
}

static inline vxp_wide vxp_wide_of_integers(int32_t a, int32_t b, int32_t c, int32_t d) {
    return vxp_wide_of((float)a, (float)b, (float)c, (float)d);
}

static inline float vxp_wide_largest(vxp_wide a) {
    const float even = VXP_MAX(a.at[0], a.at[2]), odd = VXP_MAX(a.at[1], a.at[3]);
    return VXP_MAX(even, odd);
}

static inline vxp_wide vxp_wide_if_positive(vxp_wide a, vxp_wide b) {
    VXP_EACH_LANE(a.at[i] > 0.0f ? a.at[i] : b.at[i]);
}

static inline vxp_wide vxp_wide_truncate(vxp_wide a) {
    VXP_EACH_LANE((float)(int32_t)a.at[i]);
}

static inline void vxp_wide_store_integers(int32_t lanes[4], vxp_wide a) {
    for (int i = 0; i < 4; i++) {
        lanes[i] = (int32_t)a.at[i];
    }
}

static inline void vxp_wide_of_bytes(const uint8_t bytes[4][4], vxp_wide rows[4]) {
    for (int i = 0; i < 4; i++) {
        rows[i] = vxp_wide_of_integers(bytes[i][0], bytes[i][1], bytes[i][2], bytes[i][3]);
    }
}

#endif

static inline vxp_wide vxp_wide_splat(float value) {
    return vxp_wide_of(value, value, value, value);
}

/* a + b * c */
static inline vxp_wide vxp_wide_add_product(vxp_wide a, vxp_wide b, vxp_wide c) {
    return vxp_wide_add(a, vxp_wide_mul(b, c));
}

#endif
