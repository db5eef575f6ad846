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

#define PICK_LANE min(params.mode, PICK_TAGGED)

bool is_sprite(uint slot) {
    return table.styles[looks[slot].z & 15u].look != LOOK_CUBE;
}

bool is_rubble(uvec4 place) {
    vec3 local = vxp_unrotate(params.rotation, uintBitsToFloat(place.xyz) - params.position.xyz);
    local.z = params.is_terrain_2d != 0u ? 0.0 : local.z;
    return (place.w & (IS_ASLEEP | IS_ON_DEPTH)) == IS_ASLEEP && all(greaterThanEqual(local, vec3(0.0))) &&
           all(lessThan(local, params.extents.xyz));
}

// For the picks that do not follow impacts.
bool is_picked(uint slot, uvec4 place) {
    if ((place.w & IS_ALIVE) == 0u) {
        return false;
    }
    if (params.mode == PICK_TAGGED) {
        return (looks[slot].y & params.tag_mask) == params.tag;
    }
    if (params.mode == PICK_RUBBLE) {
        return is_rubble(place) && !is_sprite(slot);
    }
    return params.mode == PICK_OLDEST && age_of(place.w, looks[slot].z, params.tick) == header.recycle_age;
}
