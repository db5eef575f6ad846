/* Fields on their way to bytes or from them. A record's layout is written once, as a list of these calls, and serves
 * both directions. Reading checks only what the type needs; ranges are checked as the public calls check them. */
#ifndef VXP_WORLD_TRANSFER_H
#define VXP_WORLD_TRANSFER_H

#include "scene/scene.h"
#include "terrain/format/bytes.h"

#include <voxphys/launch.h>

/* One of the two is set. */
typedef struct vxp_transfer {
    vxp_writer *writer;
    vxp_reader *reader;
} vxp_transfer;

/* Returns the value that was written or read: `width` bytes, which on reading must not exceed `max`. */
uint32_t vxp_transfer_small(const vxp_transfer *io, uint32_t value, size_t width, uint32_t max);

void vxp_transfer_bool(const vxp_transfer *io, bool *value);
void vxp_transfer_u32(const vxp_transfer *io, uint32_t *value);
void vxp_transfer_u64(const vxp_transfer *io, uint64_t *value);
void vxp_transfer_float(const vxp_transfer *io, float *value);
void vxp_transfer_range(const vxp_transfer *io, vxp_range *value);
void vxp_transfer_vec3(const vxp_transfer *io, vxp_vec3 *value);
void vxp_transfer_cell(const vxp_transfer *io, vxp_cell *value);
void vxp_transfer_launch(const vxp_transfer *io, vxp_launch_desc *launch); /* All but its pool. */

/* These are checked fully: a position in range and a unit rotation; a part of a tick or of a particle. */
void vxp_transfer_pose(const vxp_transfer *io, vxp_pose *value);
void vxp_transfer_motion(const vxp_transfer *io, vxp_motion *value);
void vxp_transfer_fraction(const vxp_transfer *io, double *value);

/* Around bytes that a reader can skip: their length as a u64, which vxp_take_part() takes, is filled in at the end. */
size_t vxp_begin_part(vxp_writer *writer);
void vxp_end_part(const vxp_writer *writer, size_t start);

#endif
