/* The small world of the targets that change whole worlds. */
#ifndef TESTS_FUZZ_TOWN_H
#define TESTS_FUZZ_TOWN_H

#include "fuzz/level.h"

/* Cuts the legs of the arches. */
static inline vxp_explosion_desc town_blast(void) {
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){1.0f, 12.0f, 4.0f};
    blast.radius = 6.0f;
    return blast;
}

/* A 2D and a 3D level whose brittle arches crack and fall, a collider and a force. Stress has so little time that an
 * analysis takes several ticks. */
static inline vxp_world *make_town(void) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.stress_work = 4000;
    vxp_world *world = test_world(&desc);
    vxp_material_desc brittle = vxp_material_desc_preset(VXP_MATERIAL_BRICK);
    brittle.fragment_size = 4.0f;
    assert_ok(world, vxp_material_set(world, 2, &brittle));
    make_level_with(world, 1, VXP_LOOSE_FALL);
    make_level_with(world, 9, VXP_LOOSE_FALL);
    const vxp_collider_desc collider = vxp_collider_desc_default();
    const vxp_force_desc force = vxp_force_desc_default();
    assert_ok(world, vxp_collider_create(world, &collider, &(vxp_collider){0}));
    assert_ok(world, vxp_force_create(world, &force, &(vxp_force){0}));
    return world;
}

static inline uint64_t town_hash(vxp_world *world) {
    uint64_t hash = 0;
    assert_ok(world, vxp_world_hash(world, &hash));
    return hash;
}

#endif
