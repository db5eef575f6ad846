/* Crushes what bears a heavy body on too small an area. A toppling tower thus grinds away the edge on which it turns,
 * and does not roll on pebbles. The area is measured by sampling a plane a little behind the contact. */
#include "base/material.h"
#include "world/damage/breakage.h"

/* Contacts are looked at once in this many ticks, which gives a body time to sink into what was crushed. */
#define CHECK_TICKS 4u

/* In cell faces: a force that this area can bear crushes nothing, however sharp the contact. */
#define LEAST_AREA_3D 40.0f
#define LEAST_AREA_2D 6.0f

/* In cells: how far behind the contact the area is measured. */
#define BEARING_DEPTH 2.5f
#define SAMPLES 1600u

/* The solver's forces overshoot for a moment when a weight arrives, so an area bears this many times its strength. */
#define PEAK_MARGIN 1.5f

/* The zone's radius, as a multiple of the width of the area that the force needs. */
#define ZONE_WIDTHS 1.2f

/* In cell faces, within the box that both things reach into. */
static float bearing_area(const vxp_victim *side, vxp_bounds shared, vxp_vec3 point, vxp_vec3 inwards) {
    const vxp_terrain_state *terrain = side->terrain;
    const float cell = terrain->desc.cell_size;
    const vxp_vec3 normal = vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), inwards);
    const vxp_vec3 across = vxp_direction((vxp_vec3){-normal.y, normal.x, 0.0f}, (vxp_vec3){1.0f, 0.0f, 0.0f});
    const vxp_vec3 along = terrain->is_2d ? (vxp_vec3){0} : vxp_cross(normal, across);
    const vxp_vec3 contact = vxp_add_scaled(vxp_terrain_to_cells(terrain, point), normal, BEARING_DEPTH);
    const vxp_vec3 middle = vxp_terrain_to_cells(terrain, vxp_bounds_center(shared));
    const vxp_vec3 center = vxp_add_scaled(middle, normal, vxp_dot(vxp_sub(contact, middle), normal));
    const float width = vxp_length(vxp_sub(shared.max, shared.min)) / cell + 2.0f * BEARING_DEPTH;
    const vxp_vec3 size = vxp_to_vec3(terrain->desc.size);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        /* A lattice whose rows lie at no simple angle, so that it cannot miss a wall. */
        const float u = ((float)i + 0.5f) / (float)SAMPLES - 0.5f, v = (float)(i * 40503u & 0xFFFFu) / 65536.0f - 0.5f;
        vxp_vec3 at = vxp_add_scaled(vxp_add_scaled(center, across, u * width), along, v * width);
        at.z = terrain->is_2d ? 0.5f : at.z;
        hits += vxp_smallest(at) >= 0.0f && vxp_smallest(vxp_sub(size, at)) > 0.0f &&
                vxp_terrain_is_solid(terrain, (vxp_ivec3){(int32_t)at.x, (int32_t)at.y, (int32_t)at.z});
    }
    return (float)hits / (float)SAMPLES * width * (terrain->is_2d ? 1.0f : width);
}

static float least_area(const vxp_terrain_state *terrain) {
    return terrain->is_2d ? LEAST_AREA_2D : LEAST_AREA_3D;
}

/* The box of a 2D terrain is endless along its z, so its cells stand in for it. */
static vxp_bounds box_of(const vxp_world *world, const vxp_terrain_state *terrain) {
    vxp_instance flat = *vxp_instance_at(world, terrain->instance);
    flat.desc.is_prism = false;
    return vxp_instance_place(&flat, flat.desc.local_bounds, terrain->desc.pose);
}

typedef struct search {
    const vxp_world *world;
    vxp_breakages *strongest;
} search;

static void consider(void *context, const vxp_body_impact *contact, float force) {
    const search *state = context;
    vxp_breakage found = vxp_breakage_at(state->world, contact);
    if (found.sides[0].terrain == NULL) {
        return;
    }
    vxp_bounds shared = box_of(state->world, found.sides[0].terrain);
    if (found.sides[1].terrain != NULL && found.sides[1].terrain->desc.is_dynamic) {
        const vxp_bounds other = box_of(state->world, found.sides[1].terrain);
        shared = (vxp_bounds){vxp_vec3_max(shared.min, other.min), vxp_vec3_min(shared.max, other.max)};
    }
    for (int i = 0; i < 2; i++) {
        vxp_victim *side = &found.sides[i];
        if (side->terrain == NULL || side->material == NULL || side->is_ground) {
            continue;
        }
        const float cell = side->terrain->desc.cell_size;
        const float needed = force / (vxp_material_strengths(side->material).compressive * cell * cell);
        if (needed > least_area(side->terrain) &&
            needed > PEAK_MARGIN * bearing_area(side, shared, contact->point,
                                                vxp_scale(contact->normal, i == 0 ? 1.0f : -1.0f))) {
            const float width = side->terrain->is_2d ? needed : sqrtf(needed);
            vxp_victim_suffer(side, fminf(0.5f * width, 3.0f * BEARING_DEPTH), ZONE_WIDTHS * width);
            found.energy = force * BEARING_DEPTH * cell;
        }
    }
    vxp_breakages_offer(state->strongest, &found);
}

void vxp_find_crushing(const vxp_world *world, vxp_breakages *strongest) {
    const vxp_body_stats stats = vxp_bodies_stats(world);
    if (world->tick % CHECK_TICKS != 0 || stats.asleep == stats.bodies) {
        return;
    }
    float weakest = VXP_UNBREAKABLE;
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        weakest = fminf(weakest, vxp_material_strengths(&world->materials[material]).compressive);
    }
    vxp_bodies_visit_presses(world, weakest * LEAST_AREA_2D, consider, &(search){world, strongest});
}
