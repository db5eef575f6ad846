/* The records that version 1 has too, in part. */
#ifndef VXP_WORLD_RECORDS_H
#define VXP_WORLD_RECORDS_H

#include "bodies/bodies.h"
#include "debris/emitter.h"
#include "terrain/format/snapshot.h"
#include "world/saves/parts.h"

typedef struct vxp_terrain_record {
    vxp_record base;
    uint64_t order;
    vxp_motion motion;
    vxp_snapshot snapshot;
    vxp_rewrite cells;
    vxp_body_state *body; /* NULL if it is no body. */
} vxp_terrain_record;

typedef struct vxp_pool_record {
    vxp_record base;
    vxp_pool_desc desc;
    vxp_style_desc styles[VXP_MAX_STYLES];
    bool has_dust;
    vxp_dust_desc dust;
    vxp_reader particles;
} vxp_pool_record;

typedef struct vxp_emitter_record {
    vxp_record base;
    uint64_t pool_key; /* 0 if its pool has been destroyed. */
    vxp_emitter_state state;
} vxp_emitter_record;

#endif
