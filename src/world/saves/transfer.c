#include "world/saves/transfer.h"

#include "base/check.h"

#include <voxphys/pool.h>

#include <string.h>

/* Version 1 has fractions in these units, from -1. */
#define FRACTION_UNIT 4503599627370496.0

/* Faster than anything that crosses the whole range of positions in the shortest tick. Units per second. */
#define MAX_VELOCITY 1.0e15f

#define LENGTH_BYTES 8

uint32_t vxp_transfer_small(const vxp_transfer *io, uint32_t value, size_t width, uint32_t max) {
    if (io->reader != NULL) {
        return vxp_take_up_to(io->reader, width, max);
    }
    vxp_put(io->writer, value, width);
    return value;
}

void vxp_transfer_bool(const vxp_transfer *io, bool *value) {
    *value = vxp_transfer_small(io, *value, 1, 1) != 0;
}

void vxp_transfer_u32(const vxp_transfer *io, uint32_t *value) {
    *value = vxp_transfer_small(io, *value, 4, UINT32_MAX);
}

void vxp_transfer_u64(const vxp_transfer *io, uint64_t *value) {
    if (io->reader != NULL) {
        *value = vxp_take(io->reader, 8);
    } else {
        vxp_put(io->writer, *value, 8);
    }
}

void vxp_transfer_float(const vxp_transfer *io, float *value) {
    if (io->reader != NULL) {
        *value = vxp_take_float(io->reader);
    } else {
        vxp_put_float(io->writer, *value);
    }
}

void vxp_transfer_range(const vxp_transfer *io, vxp_range *value) {
    vxp_transfer_float(io, &value->min);
    vxp_transfer_float(io, &value->max);
}

void vxp_transfer_vec3(const vxp_transfer *io, vxp_vec3 *value) {
    vxp_transfer_float(io, &value->x);
    vxp_transfer_float(io, &value->y);
    vxp_transfer_float(io, &value->z);
}

void vxp_transfer_cell(const vxp_transfer *io, vxp_cell *value) {
    if (io->reader != NULL) {
        *value = vxp_take_cell(io->reader);
    } else {
        vxp_put_cell(io->writer, *value);
    }
}

void vxp_transfer_launch(const vxp_transfer *io, vxp_launch_desc *launch) {
    vxp_transfer_vec3(io, &launch->velocity);
    vxp_transfer_range(io, &launch->speed);
    vxp_transfer_float(io, &launch->scatter);
    vxp_transfer_range(io, &launch->spin);
    vxp_transfer_range(io, &launch->life);
    launch->style = vxp_transfer_small(io, launch->style, 1, VXP_MAX_STYLES - 1);
    vxp_transfer_u32(io, &launch->tag);
    vxp_transfer_float(io, &launch->inherit_motion);
}

static void transfer_bounded(const vxp_transfer *io, vxp_vec3 *value, float limit) {
    vxp_transfer_vec3(io, value);
    if (io->reader != NULL) {
        io->reader->is_bad |= vxp_largest(vxp_vec3_abs(*value)) > limit;
    }
}

void vxp_transfer_pose(const vxp_transfer *io, vxp_pose *value) {
    vxp_quat *rotation = &value->rotation;
    vxp_vec3 axis = {rotation->x, rotation->y, rotation->z};
    transfer_bounded(io, &value->position, VXP_MAX_MAGNITUDE);
    vxp_transfer_vec3(io, &axis);
    vxp_transfer_float(io, &rotation->w);
    *rotation = (vxp_quat){axis.x, axis.y, axis.z, rotation->w};
    if (io->reader != NULL) {
        io->reader->is_bad |= fabsf(vxp_dot(axis, axis) + rotation->w * rotation->w - 1.0f) > 1.0e-5f;
    }
}

void vxp_transfer_motion(const vxp_transfer *io, vxp_motion *value) {
    vxp_transfer_pose(io, &value->target);
    vxp_transfer_pose(io, &value->step_pose);
    vxp_transfer_pose(io, &value->earlier_pose);
    vxp_transfer_pose(io, &value->tick_pose);
    transfer_bounded(io, &value->linear_velocity, MAX_VELOCITY);
    transfer_bounded(io, &value->angular_velocity, MAX_VELOCITY);
}

void vxp_transfer_fraction(const vxp_transfer *io, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    vxp_transfer_u64(io, &bits);
    if (io->reader == NULL) {
        return;
    }
    /* Version 1 rounded them, so a restored world could differ from the saved one in the last bit. */
    if (io->reader->version == 1) {
        *value = (double)bits / FRACTION_UNIT - 1.0;
    } else {
        memcpy(value, &bits, sizeof bits);
    }
    io->reader->is_bad |= !(*value > -0.001 && *value < 1.0);
}

size_t vxp_begin_part(vxp_writer *writer) {
    vxp_put(writer, 0, LENGTH_BYTES);
    return writer->size;
}

void vxp_end_part(const vxp_writer *writer, size_t start) {
    vxp_put(&(vxp_writer){writer->bytes, start - LENGTH_BYTES}, writer->size - start, LENGTH_BYTES);
}
