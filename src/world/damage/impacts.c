/* Breaks bodies where they hit, and what they hit.
 *
 * Half of an impact's energy breaks things, and the weaker of the two materials gets more of that half. Divided by the
 * compressive strength, it gives the volume of a crater. Divided by the toughness, it gives the volume that breaks into
 * fragments. The solver has stopped the two by then, so they get back the motion that belongs to the other half. With
 * that, a wrecking ball goes on through the wall, and a tower goes on crushing its own foot. */
#include "base/material.h"
#include "world/damage/breakage.h"

#define SPENT_SHARE 0.5f
#define RETURNED_MOTION 0.7f /* The square root of the share that is not spent. */

/* The energy that breaks a cubic metre into fragments is this share of the strength in tension. */
#define BREAKING_STRAIN 0.025f

/* The material around a crater confines it, so crushing takes this many times the compressive strength. */
#define CONFINEMENT 3.0f

#define HEMISPHERE 2.0943951f /* The volume of one with a radius of 1. */
#define HALF_DISC 1.5707963f

/* Of a hemisphere of that many cells. It bisects, since cbrtf() differs between C libraries. */
static float radius_of(float cells, bool is_2d) {
    float radius = 0.0f, step = VXP_MAX_BREAK_RADIUS;
    for (int i = 0; i < 10; i++) {
        step *= 0.5f;
        const float larger = radius + step;
        radius = (is_2d ? HALF_DISC : HEMISPHERE * larger) * larger * larger <= cells ? larger : radius;
    }
    return radius;
}

/* In joules a cubic metre. Only compression counts for the ground. */
static float toughness_of(const vxp_victim *side) {
    if (side->material == NULL) {
        return VXP_UNBREAKABLE;
    }
    const vxp_strengths strengths = vxp_material_strengths(side->material);
    const float pulled = side->is_ground ? VXP_UNBREAKABLE : fminf(strengths.tensile, 2.0f * strengths.shear);
    return BREAKING_STRAIN * fminf(pulled, strengths.compressive);
}

void vxp_find_impacts(vxp_world *world, vxp_breakages *strongest) {
    size_t count;
    const vxp_body_impact *impacts = vxp_bodies_tick_impacts(world, &count);
    for (size_t i = 0; i < count; i++) {
        vxp_breakage found = vxp_breakage_at(world, &impacts[i]);
        found.energy = 0.5f * impacts[i].impulse * impacts[i].speed;
        found.returned_motion = RETURNED_MOTION;
        const float toughness[2] = {toughness_of(&found.sides[0]), toughness_of(&found.sides[1])};
        for (int k = 0; k < 2; k++) {
            vxp_victim *side = &found.sides[k];
            if (side->material != NULL) {
                const float cell = side->terrain->desc.cell_size,
                            share = toughness[1 - k] / (toughness[0] + toughness[1]);
                const float per_cell = SPENT_SHARE * found.energy * share / (cell * cell * cell);
                const float crushing = CONFINEMENT * vxp_material_strengths(side->material).compressive;
                vxp_victim_suffer(side, radius_of(per_cell / crushing, side->terrain->is_2d),
                                  radius_of(per_cell / toughness[k], side->terrain->is_2d));
            }
        }
        /* A body that snaps keeps some of its motion, so its halves hit again and break at the contact then. */
        if (!vxp_find_snap(world, &impacts[i], 0, &found)) {
            vxp_find_snap(world, &impacts[i], 1, &found);
        }
        vxp_breakages_offer(strongest, &found);
    }
}
