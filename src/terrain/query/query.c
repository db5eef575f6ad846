/* The public queries: from world space to the grid's, and back. */
#include "base/check.h"
#include "terrain/query/collide.h"

#include <voxphys/query.h>

/* How deep, as a part of its radius, a shape may be in the surface and still count as only touching it. */
#define TOUCHING 1.0e-4

static const vxp_point grid_up = {{0.0, 1.0, 0.0}};

static vxp_cell cell_or_nothing(const vxp_terrain_state *terrain, vxp_ivec3 place) {
    return vxp_grid_holds(terrain->desc.size, place) ? vxp_terrain_cell(terrain, place) : (vxp_cell){0};
}

/* `anchor` is a world point nearby, from which a hit in 2D gets its depth. */
static vxp_hit make_hit(const vxp_terrain_state *terrain, const vxp_contact *contact, vxp_vec3 anchor,
                        double distance) {
    const vxp_point offset = vxp_point_sub(contact->point, vxp_space_point(terrain, anchor));
    return (vxp_hit){.found = true,
                     .distance = (float)distance,
                     .point = vxp_world_offset(terrain, anchor, offset),
                     .normal = vxp_world_direction(terrain, contact->normal),
                     .place = contact->cell,
                     .cell = cell_or_nothing(terrain, contact->cell)};
}

static vxp_hit make_cast_hit(const vxp_terrain_state *terrain, vxp_contact contact, vxp_vec3 origin,
                             vxp_vec3 translation) {
    if (vxp_point_dot(contact.normal, contact.normal) == 0.0) {
        contact.normal = vxp_point_direction(vxp_point_scale(vxp_space_vector(terrain, translation), -1.0), grid_up);
    }
    return make_hit(terrain, &contact, vxp_add(origin, vxp_scale(translation, (float)contact.time)),
                    contact.time * vxp_point_length(vxp_point_of(translation)));
}

vxp_result vxp_terrain_get_cell(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, vxp_cell *cell) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_vec3(world, "point", point));
    VXP_REQUIRE_POINTER(world, cell);
    *cell = cell_or_nothing(state, vxp_cell_of_point(vxp_space_point(state, point)));
    return VXP_OK;
}

/* The contact has a cell of the other kind than `start`. Crosses from it, towards `start`, to the solid side of the
 * surface, and sets a normal even where the distance is zero. */
static void face_outwards(const vxp_terrain_state *terrain, bool is_inside, vxp_point start, vxp_contact *contact) {
    const vxp_box found = {vxp_point_of_cell(contact->cell), vxp_point_of_cell(contact->cell)};
    const vxp_box beside = vxp_box_around(found.min, found.max, 1.0);
    const vxp_point neighbor = vxp_box_clamp(&beside, vxp_point_of_cell(vxp_cell_of_point(start)));
    if (vxp_point_dot(contact->normal, contact->normal) == 0.0) {
        contact->normal = vxp_point_direction(vxp_point_sub(neighbor, found.min), grid_up);
    }
    if (is_inside) {
        contact->normal = vxp_point_scale(contact->normal, -1.0);
        contact->cell = vxp_cell_of_point(neighbor);
    }
    contact->normal = vxp_smooth_normal(terrain, contact->point, contact->normal);
}

vxp_result vxp_terrain_find_nearest(vxp_world *world, vxp_terrain terrain, vxp_vec3 point, float max_distance,
                                    vxp_hit *hit) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_vec3(world, "point", point));
    VXP_TRY(vxp_check_float(world, "max_distance", max_distance, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(world, hit);
    *hit = (vxp_hit){0};
    vxp_body body = {.start = vxp_space_point(state, point)};
    vxp_vicinity vicinity;
    vxp_vicinity_init(&vicinity, state);
    vicinity.wants_empty = vxp_terrain_is_solid(state, vxp_cell_of_point(body.start));
    /* The search widens, so that its cost follows the distance found and not the one allowed. */
    const double reach = (double)max_distance / state->desc.cell_size + 1.0e-9;
    vxp_contact contact;
    while (body.radius < reach) {
        body.radius = VXP_MIN(body.radius * 2.0 + 3.0, reach);
        if (vxp_find_closest(&vicinity, body, &contact)) {
            face_outwards(state, vicinity.wants_empty, body.start, &contact);
            const double distance = contact.distance * state->desc.cell_size;
            *hit = make_hit(state, &contact, point, vicinity.wants_empty ? -distance : distance);
            break;
        }
    }
    return VXP_OK;
}

vxp_result vxp_terrain_cast_ray(vxp_world *world, vxp_terrain terrain, vxp_vec3 origin, vxp_vec3 translation,
                                vxp_hit *hit) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_vec3(world, "origin", origin));
    VXP_TRY(vxp_check_vec3(world, "translation", translation));
    VXP_REQUIRE_POINTER(world, hit);
    vxp_contact contact;
    const bool found =
        vxp_trace_ray(state, vxp_space_point(state, origin), vxp_space_vector(state, translation), &contact);
    *hit = found ? make_cast_hit(state, contact, origin, translation) : (vxp_hit){0};
    return VXP_OK;
}

static vxp_result check_capsule(vxp_world *world, vxp_capsule capsule) {
    VXP_TRY(vxp_check_vec3(world, "capsule.a", capsule.a));
    VXP_TRY(vxp_check_vec3(world, "capsule.b", capsule.b));
    return vxp_check_float(world, "capsule.radius", capsule.radius, 1.0e-9f, VXP_MAX_MAGNITUDE);
}

static vxp_body make_body(const vxp_terrain_state *terrain, vxp_capsule capsule) {
    const vxp_point start = vxp_space_point(terrain, capsule.a);
    return (vxp_body){start, vxp_point_sub(vxp_space_point(terrain, capsule.b), start),
                      (double)capsule.radius / terrain->desc.cell_size};
}

static bool find_overlap(const vxp_vicinity *vicinity, vxp_body body, vxp_contact *contact) {
    body.radius *= 1.0 - TOUCHING;
    return vxp_find_closest(vicinity, body, contact);
}

static vxp_result cast(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, vxp_vec3 translation, vxp_hit *hit) {
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_check_vec3(world, "translation", translation));
    VXP_REQUIRE_POINTER(world, hit);
    vxp_vicinity vicinity;
    vxp_vicinity_init(&vicinity, state);
    const vxp_body body = make_body(state, capsule);
    vxp_contact contact;
    const bool found =
        find_overlap(&vicinity, body, &contact) ||
        vxp_sweep(&vicinity, body, vxp_space_vector(state, translation), body.radius * TOUCHING, &contact);
    *hit = found ? make_cast_hit(state, contact, capsule.a, translation) : (vxp_hit){0};
    return VXP_OK;
}

vxp_result vxp_terrain_cast_sphere(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, float radius,
                                   vxp_vec3 translation, vxp_hit *hit) {
    VXP_ENTER(world);
    VXP_TRY(vxp_check_vec3(world, "center", center));
    VXP_TRY(vxp_check_float(world, "radius", radius, 1.0e-9f, VXP_MAX_MAGNITUDE));
    return cast(world, terrain, (vxp_capsule){center, center, radius}, translation, hit);
}

vxp_result vxp_terrain_cast_capsule(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, vxp_vec3 translation,
                                    vxp_hit *hit) {
    VXP_ENTER(world);
    VXP_TRY(check_capsule(world, capsule));
    return cast(world, terrain, capsule, translation, hit);
}

vxp_result vxp_terrain_overlap(vxp_world *world, vxp_terrain terrain, vxp_capsule capsule, bool *overlaps) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(check_capsule(world, capsule));
    VXP_REQUIRE_POINTER(world, overlaps);
    vxp_vicinity vicinity;
    vxp_vicinity_init(&vicinity, state);
    vxp_contact contact;
    *overlaps = find_overlap(&vicinity, make_body(state, capsule), &contact);
    return VXP_OK;
}
