/* Failing with a message, and the argument checks that all public functions share. */
#ifndef VXP_BASE_CHECK_H
#define VXP_BASE_CHECK_H

#include "base/world_state.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define VXP_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define VXP_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define VXP_PRINTF(text, first)
#endif

#define VXP_COOKIE 0x56585031u
#define VXP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The largest coordinate, length or speed that the API takes: squares and sums of these stay finite. */
#define VXP_MAX_MAGNITUDE 1.0e9f

/* With no world it does nothing. */
void vxp_set_message(vxp_world *world, const char *format, ...) VXP_PRINTF(2, 3);
void vxp_warn(vxp_world *world, const char *format, ...) VXP_PRINTF(2, 3);

/* Leaves a message and evaluates to `result`. */
#define VXP_FAIL(world, result, ...) (vxp_set_message(world, __VA_ARGS__), (result))

/* The first statement of a public function. */
#define VXP_ENTER(world)                                                                                               \
    do {                                                                                                               \
        if ((world) == NULL) {                                                                                         \
            return VXP_ERROR_ARGUMENT;                                                                                 \
        }                                                                                                              \
        (world)->function = (world)->is_nested ? (world)->function : __func__;                                         \
    } while (0)

/* Makes the calling thread the only one that may write to the world while others run queries. */
void vxp_lock(vxp_world *world, const char *function);
vxp_result vxp_unlock(vxp_world *world, vxp_result result);

/* The whole body of a public function that several threads may call at once. It returns `query(speaker, world, ...)`,
 * which only reads the world and gives `speaker` to its checks. That is NULL, so nothing is written; only a query that
 * fails runs again, under the lock, to leave its message. */
#define VXP_RUN_QUERY(world, query, ...) VXP_RUN_QUERY_AS(world, __func__, query, __VA_ARGS__)
#define VXP_RUN_QUERY_AS(world, function, query, ...)                                                                  \
    if ((world) == NULL) {                                                                                             \
        return VXP_ERROR_ARGUMENT;                                                                                     \
    }                                                                                                                  \
    if (query(NULL, world, __VA_ARGS__) == VXP_OK) {                                                                   \
        return VXP_OK;                                                                                                 \
    }                                                                                                                  \
    vxp_lock(world, function);                                                                                         \
    return vxp_unlock(world, query(world, world, __VA_ARGS__))

#define VXP_TRY(call)                                                                                                  \
    do {                                                                                                               \
        const vxp_result tried = (call);                                                                               \
        if (tried != VXP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

#define VXP_REQUIRE(world, condition, ...)                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            return VXP_FAIL(world, VXP_ERROR_ARGUMENT, __VA_ARGS__);                                                   \
        }                                                                                                              \
    } while (0)

#define VXP_REQUIRE_POINTER(world, pointer) VXP_REQUIRE(world, (pointer) != NULL, "%s must not be NULL", #pointer)

/* `type` is the desc's type name, from which the message builds that of its default function. */
#define VXP_REQUIRE_DESC(world, desc, type)                                                                            \
    VXP_REQUIRE(world, (desc) != NULL && (desc)->cookie == VXP_COOKIE,                                                 \
                "%s must point to a desc that starts from %s_default()", #desc, #type)

/* Names the fields of one item of an array argument, as in "desc.materials[2].factor". */
typedef struct vxp_item_name {
    const char *array;
    uint32_t index;
    char text[96];
} vxp_item_name;

/* Valid until the next call with this name. */
const char *vxp_item_field(vxp_item_name *name, const char *field);

/* Each refuses NaN too. `name` is the argument as the caller writes it, such as "desc.radius". */
vxp_result vxp_check_float(vxp_world *world, const char *name, float value, float min, float max);
vxp_result vxp_check_int(vxp_world *world, const char *name, int64_t value, int64_t min, int64_t max);
vxp_result vxp_check_range(vxp_world *world, const char *name, vxp_range range, float min, float max);
vxp_result vxp_check_vec3(vxp_world *world, const char *name, vxp_vec3 value);
vxp_result vxp_check_quat(vxp_world *world, const char *name, vxp_quat value);
vxp_result vxp_check_pose(vxp_world *world, const char *name, vxp_pose value);
vxp_result vxp_check_matrix(vxp_world *world, const char *name, const float *matrix);

#endif
