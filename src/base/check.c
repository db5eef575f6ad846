#include "base/check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static void VXP_PRINTF(3, 0) format_message(const vxp_world *world, char *text, const char *format, va_list arguments) {
    const int prefix = snprintf(text, sizeof world->message, "%s: ", world->function);
    vsnprintf(text + prefix, sizeof world->message - (size_t)prefix, format, arguments);
}

void vxp_set_message(vxp_world *world, const char *format, ...) {
    if (world == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    format_message(world, world->message, format, arguments);
    va_end(arguments);
    if (world->desc.log != NULL) {
        world->desc.log(world->desc.user, VXP_LOG_ERROR, world->message);
    }
}

void vxp_warn(vxp_world *world, const char *format, ...) {
    if (world->desc.log == NULL) {
        return;
    }
    char text[sizeof world->message];
    va_list arguments;
    va_start(arguments, format);
    format_message(world, text, format, arguments);
    va_end(arguments);
    world->desc.log(world->desc.user, VXP_LOG_WARNING, text);
}

/* It spins, since it is taken only by failing queries and by outlines. */
void vxp_lock(vxp_world *world, const char *function) {
    while (atomic_exchange_explicit(&world->is_locked, true, memory_order_acquire)) {
    }
    world->function = world->is_nested ? world->function : function;
}

vxp_result vxp_unlock(vxp_world *world, vxp_result result) {
    atomic_store_explicit(&world->is_locked, false, memory_order_release);
    return result;
}

const char *vxp_world_error(const vxp_world *world) {
    return world != NULL ? world->message : "world must not be NULL";
}

vxp_version_number vxp_version(void) {
    return (vxp_version_number){VXP_VERSION_MAJOR, VXP_VERSION_MINOR, VXP_VERSION_PATCH};
}

const char *vxp_result_name(vxp_result result) {
    switch (result) {
    case VXP_OK:
        return "VXP_OK";
    case VXP_PENDING:
        return "VXP_PENDING";
    case VXP_ERROR_ARGUMENT:
        return "VXP_ERROR_ARGUMENT";
    case VXP_ERROR_HANDLE:
        return "VXP_ERROR_HANDLE";
    case VXP_ERROR_MEMORY:
        return "VXP_ERROR_MEMORY";
    case VXP_ERROR_LIMIT:
        return "VXP_ERROR_LIMIT";
    case VXP_ERROR_NO_GPU:
        return "VXP_ERROR_NO_GPU";
    case VXP_ERROR_SHADER:
        return "VXP_ERROR_SHADER";
    case VXP_ERROR_FORMAT:
        return "VXP_ERROR_FORMAT";
    case VXP_ERROR_FILE:
        return "VXP_ERROR_FILE";
    case VXP_ERROR_BUSY:
        return "VXP_ERROR_BUSY";
    }
    return "unknown result";
}

const char *vxp_item_field(vxp_item_name *name, const char *field) {
    snprintf(name->text, sizeof name->text, "%s[%u].%s", name->array, name->index, field);
    return name->text;
}

static bool is_sane(float value) {
    return fabsf(value) <= VXP_MAX_MAGNITUDE;
}

vxp_result vxp_check_float(vxp_world *world, const char *name, float value, float min, float max) {
    VXP_REQUIRE(world, value >= min && value <= max, "%s is %g; it must be from %g to %g", name, value, min, max);
    return VXP_OK;
}

vxp_result vxp_check_int(vxp_world *world, const char *name, int64_t value, int64_t min, int64_t max) {
    VXP_REQUIRE(world, value >= min && value <= max, "%s is %lld; it must be from %lld to %lld", name, (long long)value,
                (long long)min, (long long)max);
    return VXP_OK;
}

vxp_result vxp_check_range(vxp_world *world, const char *name, vxp_range range, float min, float max) {
    VXP_REQUIRE(world, range.min >= min && range.min <= range.max && range.max <= max,
                "%s is %g to %g; both ends must be from %g to %g, and min must not exceed max", name, range.min,
                range.max, min, max);
    return VXP_OK;
}

vxp_result vxp_check_vec3(vxp_world *world, const char *name, vxp_vec3 value) {
    VXP_REQUIRE(world, is_sane(value.x) && is_sane(value.y) && is_sane(value.z),
                "%s is (%g, %g, %g); each component must be finite and within %g of zero", name, value.x, value.y,
                value.z, VXP_MAX_MAGNITUDE);
    return VXP_OK;
}

vxp_result vxp_check_quat(vxp_world *world, const char *name, vxp_quat value) {
    const float squared = value.x * value.x + value.y * value.y + value.z * value.z + value.w * value.w;
    VXP_REQUIRE(world, squared > 1.0e-12f && is_sane(squared),
                "%s has the rotation (%g, %g, %g, %g); use a unit quaternion, (0, 0, 0, 1) for none", name, value.x,
                value.y, value.z, value.w);
    return VXP_OK;
}

vxp_result vxp_check_pose(vxp_world *world, const char *name, vxp_pose value) {
    VXP_TRY(vxp_check_vec3(world, name, value.position));
    return vxp_check_quat(world, name, value.rotation);
}

vxp_result vxp_check_matrix(vxp_world *world, const char *name, const float *matrix) {
    VXP_REQUIRE(world, matrix != NULL, "%s must point to 16 floats", name);
    for (int i = 0; i < 16; i++) {
        VXP_REQUIRE(world, is_sane(matrix[i]), "%s[%d] is %g; it must be finite and within %g of zero", name, i,
                    matrix[i], VXP_MAX_MAGNITUDE);
    }
    return VXP_OK;
}
