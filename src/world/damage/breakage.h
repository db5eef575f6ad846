/* Damage where two things touch: by an impact, or by a weight that is too much for the area that bears it. */
#ifndef VXP_WORLD_BREAKAGE_H
#define VXP_WORLD_BREAKAGE_H

#include "world/damage/damage.h"

/* In cells: the largest radius of a zone or a crater, and that of the smallest crater. */
#define VXP_MAX_BREAK_RADIUS 64.0f
#define VXP_MIN_CRATER 2.0f

/* One of the two things. */
typedef struct vxp_victim {
    vxp_terrain_state *terrain;        /* NULL for a collider. */
    const vxp_material_desc *material; /* At the point; NULL if it takes no damage. */
    vxp_ivec3 cell;
    bool is_ground;     /* The ground is confined, so it gets a dent and no cracks. */
    float crater, zone; /* Radii in cells, or 0. */
} vxp_victim;

typedef struct vxp_breakage {
    vxp_vec3 point;
    float energy;          /* Only for ranking. */
    float returned_motion; /* The share of the motion that they lost which the two get back. */
    vxp_victim sides[2];
} vxp_breakage;

/* The strongest breakages of a tick, the strongest first. The last place is spare. */
enum { VXP_MAX_BREAKAGES = 4 };

typedef struct vxp_breakages {
    vxp_breakage items[VXP_MAX_BREAKAGES + 1];
    size_t count;
} vxp_breakages;

/* With no damage yet. */
vxp_breakage vxp_breakage_at(const vxp_world *world, const vxp_body_impact *contact);

/* Sets the radii, as far as the material and the size of the victim allow. */
void vxp_victim_suffer(vxp_victim *side, float crater, float zone);

/* Keeps it if it does damage and is among the strongest. */
void vxp_breakages_offer(vxp_breakages *strongest, const vxp_breakage *found);

/* impacts.c and crushing.c */
void vxp_find_impacts(vxp_world *world, vxp_breakages *strongest);
void vxp_find_crushing(const vxp_world *world, vxp_breakages *strongest);

/* snapping.c: if an impact snaps one of its sides, turns the impact's breakage into that. */
bool vxp_find_snap(vxp_world *world, const vxp_body_impact *impact, int which, vxp_breakage *snap);

#endif
