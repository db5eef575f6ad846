// Which particles a pick takes. Counting, ranking and gathering are separate kernels, so that the order is by slot.
#include "debris/emit_shared.h"
#include "debris/storage.glsl"
#include "debris/age.glsl"
#include "lib/quaternion.glsl"

PARAMS(PickParams);
layout(std430, binding = POOL_EXTRA) buffer Picked {
    PickedHeader picked;
    uvec4 items[];
};

#define PICK_LANE min(params.mode, 2u)

bool is_rubble(uvec4 place) {
    vec3 local = vxp_unrotate(params.rotation, uintBitsToFloat(place.xyz) - params.position.xyz);
    local.z = params.is_terrain_2d != 0u ? 0.0 : local.z;
    return (place.w & (IS_ASLEEP | IS_ON_DEPTH)) == IS_ASLEEP && all(greaterThanEqual(local, vec3(0.0))) &&
           all(lessThan(local, params.extents.xyz));
}

// How many records the slot gives. A particle that an impact has killed still has its words.
uint pick_weight(uint slot, uvec4 place) {
    if (params.mode == PICK_EVENTS) {
        return uint((motions[slot].w & MOTION_EVENT) != 0u);
    }
    if (params.mode == PICK_SPAWNS) {
        return (motions[slot].w & MOTION_SPAWN) != 0u ? table.styles[looks[slot].z & 15u].spawn_count : 0u;
    }
    if ((place.w & IS_ALIVE) == 0u) {
        return 0u;
    }
    if (params.mode == PICK_TAGGED) {
        return uint((looks[slot].y & params.tag_mask) == params.tag);
    }
    if (params.mode == PICK_RUBBLE) {
        return uint(is_rubble(place));
    }
    return uint(params.mode == PICK_OLDEST && age_of(place.w, looks[slot].z, params.tick) == header.recycle_age);
}
