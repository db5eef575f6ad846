/* A particle in a world snapshot. docs/save-formats.md gives the format. */
#ifndef VXP_DEBRIS_SAVED_PARTICLE_H
#define VXP_DEBRIS_SAVED_PARTICLE_H

#include "debris/pool.h"
#include "terrain/format/bytes.h"

/* Of version 2, without the slot. */
#define VXP_SAVED_PARTICLE_BYTES 94

/* A record that is put and then taken, at the same tick, has the same bits. */
void vxp_put_particle(vxp_writer *writer, const ParticleRecord *record, uint64_t tick);

/* Reads the reader's version. Damage leaves the reader bad. */
ParticleRecord vxp_take_particle(vxp_reader *reader, uint64_t tick);

#endif
