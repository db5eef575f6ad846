#include "terrain/query/query.h"

#include "terrain/query/collide.h"

/* How deep, as a part of its radius, a shape may be in the surface and still count as only touching it. */
#define TOUCHING 1.0e-4

static const vxp_point grid_up = {{0.0, 1.0, 0.0}};

static vxp_cell cell_or_nothing(const vxp_terrain_state *terrain, vxp_ivec3 place) {
    return vxp_grid_holds(terrain->desc.size, place) ? vxp_terrain_cell(terrain, place) : (vxp_cell){0};
}

/* `anchor` is a world point nearby, from which a hit in 2D gets its depth. */
static vxp_hit make_hit(const vxp_terrain_state *terrain, const vxp_grid_hit *contact, vxp_vec3 anchor,
                        double distance) {
    const vxp_point offset = vxp_point_sub(contact->point, vxp_space_point(terrain, anchor));
    return (vxp_hit){.found = true,
                     .distance = (float)distance,
                     .point = vxp_world_offset(terrain, anchor, offset),
                     .normal = vxp_world_direction(terrain, contact->normal),
                     .place = contact->cell,
                     .cell = cell_or_nothing(terrain, contact->cell),
                     .terrain = {terrain->id}};
}

static vxp_hit make_cast_hit(const vxp_terrain_state *terrain, vxp_grid_hit contact, vxp_vec3 origin,
                             vxp_vec3 translation) {
    if (vxp_point_dot(contact.normal, contact.normal) == 0.0) {
        contact.normal = vxp_point_direction(vxp_point_scale(vxp_space_vector(terrain, translation), -1.0), grid_up);
    }
    return make_hit(terrain, &contact, vxp_add(origin, vxp_scale(translation, (float)contact.time)),
                    contact.time * vxp_point_length(vxp_point_of(translation)));
}

vxp_cell vxp_query_cell(const vxp_terrain_state *terrain, vxp_vec3 point) {
    return cell_or_nothing(terrain, vxp_cell_of_point(vxp_space_point(terrain, point)));
}

bool vxp_query_inside(const vxp_terrain_state *terrain, vxp_vec3 point) {
    return vxp_terrain_is_solid(terrain, vxp_cell_of_point(vxp_space_point(terrain, point)));
}

/* The contact has a cell of the other kind than `start`. Crosses from it, towards `start`, to the solid side of the
 * surface, and sets a normal even where the distance is zero. */
static void face_outwards(const vxp_terrain_state *terrain, bool is_inside, vxp_point start, vxp_grid_hit *contact) {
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
    contact->normal = vxp_smooth_normal(vxp_sum_normals(terrain, contact->point), contact->normal);
}

bool vxp_query_nearest(const vxp_terrain_state *terrain, vxp_vec3 point, float max_distance, vxp_hit *hit) {
    vxp_grid_capsule ball = {.start = vxp_space_point(terrain, point)};
    const vxp_nearby nearby = {.terrain = terrain,
                               .wants_empty = vxp_terrain_is_solid(terrain, vxp_cell_of_point(ball.start))};
    /* The search widens, so that its cost follows the distance found and not the one allowed. */
    const double reach = (double)max_distance / terrain->desc.cell_size + 1.0e-9;
    vxp_grid_hit contact;
    while (ball.radius < reach) {
        ball.radius = VXP_MIN(ball.radius * 2.0 + 3.0, reach);
        if (vxp_find_closest(&nearby, ball, &contact)) {
            face_outwards(terrain, nearby.wants_empty, ball.start, &contact);
            const double distance = contact.distance * terrain->desc.cell_size;
            *hit = make_hit(terrain, &contact, point, nearby.wants_empty ? -distance : distance);
            return true;
        }
    }
    return false;
}

static bool cast_ray(const vxp_terrain_state *terrain, vxp_vec3 origin, vxp_vec3 translation, float limit,
                     vxp_hit *hit) {
    vxp_grid_hit contact;
    if (!vxp_trace_ray(terrain, vxp_space_point(terrain, origin), vxp_space_vector(terrain, translation), limit,
                       &contact)) {
        return false;
    }
    *hit = make_cast_hit(terrain, contact, origin, translation);
    return true;
}

/* With its radius scaled by `share`. */
static vxp_grid_capsule to_grid(const vxp_terrain_state *terrain, vxp_capsule capsule, double share) {
    const vxp_point start = vxp_space_point(terrain, capsule.a);
    return (vxp_grid_capsule){start, vxp_point_sub(vxp_space_point(terrain, capsule.b), start),
                              (double)capsule.radius / terrain->desc.cell_size * share};
}

bool vxp_query_cast(const vxp_terrain_state *terrain, vxp_capsule capsule, vxp_vec3 translation, float limit,
                    vxp_hit *hit) {
    if (capsule.radius == 0.0f) {
        return cast_ray(terrain, capsule.a, translation, limit, hit);
    }
    const vxp_nearby nearby = {.terrain = terrain};
    const vxp_grid_capsule moving = to_grid(terrain, capsule, 1.0);
    vxp_grid_hit contact;
    if (!vxp_find_closest(&nearby, to_grid(terrain, capsule, 1.0 - TOUCHING), &contact) &&
        !vxp_sweep(&nearby, moving, vxp_space_vector(terrain, translation), moving.radius * TOUCHING, &contact)) {
        return false;
    }
    *hit = make_cast_hit(terrain, contact, capsule.a, translation);
    return true;
}

bool vxp_query_overlap(const vxp_terrain_state *terrain, vxp_capsule capsule) {
    return vxp_find_any(&(vxp_nearby){.terrain = terrain}, to_grid(terrain, capsule, 1.0 - TOUCHING));
}
