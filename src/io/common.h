/* What the loaders share: failing with a message, and memory that is released all at once. */
#ifndef VXP_IO_COMMON_H
#define VXP_IO_COMMON_H

#include <voxphys/io.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define IO_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define IO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define IO_PRINTF(text, first)
#endif

#define IO_COOKIE 0x56584931u
#define IO_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define IO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define IO_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Frames a second, as the VAT player accepts them. */
#define IO_MIN_FRAME_RATE 1.0e-3
#define IO_MAX_FRAME_RATE 1.0e6

void vxp_io_set_message(vxp_error *error, const char *format, ...) IO_PRINTF(2, 3);

/* Leaves a message and evaluates to `result`. */
#define IO_FAIL(error, result, ...) (vxp_io_set_message(error, __VA_ARGS__), (result))

#define IO_CHECK(error, condition, result, ...)                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            return IO_FAIL(error, result, __VA_ARGS__);                                                                \
        }                                                                                                              \
    } while (0)

#define IO_REQUIRE(error, condition, ...) IO_CHECK(error, condition, VXP_ERROR_ARGUMENT, __VA_ARGS__)
#define IO_REQUIRE_POINTER(error, pointer) IO_REQUIRE(error, (pointer) != NULL, "%s must not be NULL", #pointer)
#define IO_REQUIRE_MEMORY(error, pointer) IO_CHECK(error, (pointer) != NULL, VXP_ERROR_MEMORY, "out of memory")
#define IO_REQUIRE_DESC(error, desc, type)                                                                             \
    IO_REQUIRE(error, (desc) != NULL && (desc)->cookie == IO_COOKIE,                                                   \
               "%s must point to a desc that starts from %s_default()", #desc, #type)

#define IO_TRY(call)                                                                                                   \
    do {                                                                                                               \
        const vxp_result tried = (call);                                                                               \
        if (tried != VXP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

/* Passes `result` on. If it is a failure, "path: " is put before the message. */
vxp_result vxp_io_blame(vxp_error *error, const char *path, vxp_result result);

/* Little-endian. */
static inline uint32_t vxp_read_u32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Reads a number with a decimal point or comma in any locale, and steps past it. False if the next word is none. */
bool vxp_take_decimal(const char **text, double *value);

/* Zeroed when empty. */
typedef struct vxp_arena {
    union vxp_arena_block *blocks;
} vxp_arena;

/* Zeroed memory with one spare byte at its end, or NULL. */
void *vxp_arena_allocate(vxp_arena *arena, size_t count, size_t item_size);
void *vxp_arena_copy(vxp_arena *arena, const void *data, size_t bytes);
char *vxp_arena_print(vxp_arena *arena, const char *format, ...) IO_PRINTF(2, 3);
void vxp_arena_free(vxp_arena *arena);

/* Bytes that grow as they are written. A failed write shows in `has_failed`; release `data` with free(). */
typedef struct vxp_byte_array {
    uint8_t *data;
    size_t size, capacity;
    bool has_failed;
} vxp_byte_array;

void vxp_byte_array_append(vxp_byte_array *writer, const void *data, size_t bytes);
void vxp_byte_array_append_u32(vxp_byte_array *writer, uint32_t value); /* Little-endian. */

/* Saves the bytes, or reports that memory ran out, and releases them. */
vxp_result vxp_byte_array_save(vxp_byte_array *writer, const char *path, vxp_error *error);

#endif
