#ifndef VXP_DEBRIS_READ_H
#define VXP_DEBRIS_READ_H

#include "debris/pool.h"

/* The record is the four streams as they are, with the last move. */
typedef void (*vxp_record_visitor)(void *user, uint32_t slot, const ParticleRecord *record);

/* Visits the live particles in slot order. */
vxp_result vxp_pool_visit_wait(vxp_world *world, vxp_pool_state *pool, vxp_record_visitor visit, void *user);

#endif
