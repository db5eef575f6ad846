/* Sweeping a pair, and turning what it finds into a manifold.
 *
 * A pair that moves farther than the contact margin is also tested at poses along its path. Contacts found there enter
 * the solver with the distance that they have now, so the solver stops the bodies as they meet. */
#include "bodies/collision.h"

#include "base/check.h"
#include "bodies/hull.h"

/* A sweep has at most this many poses. Only a host that moves a collider very far in a tick needs more. */
#define MAX_SWEEP_POSES 1024.0f

static float cell_of(const vxp_instance *instance) {
    const vxp_terrain_state *terrain = vxp_instance_terrain(instance);
    return terrain != NULL ? terrain->desc.cell_size : INFINITY;
}

float vxp_pair_cell(const vxp_instance *a, const vxp_instance *b) {
    const float a_cell = cell_of(a), b_cell = cell_of(b);
    return VXP_MIN(a_cell, b_cell);
}

static bool is_first_side(const vxp_instance *a, const vxp_instance *b) {
    if (a->desc.is_unbounded != b->desc.is_unbounded) {
        return b->desc.is_unbounded;
    }
    return a->reach != b->reach ? a->reach < b->reach : a->order > b->order;
}

float vxp_pose_distance(vxp_ball ball, vxp_pose from, vxp_pose to) {
    const vxp_vec3 turn_of_center =
        vxp_sub(vxp_rotate(to.rotation, ball.center), vxp_rotate(from.rotation, ball.center));
    return vxp_length(vxp_add(vxp_sub(to.position, from.position), turn_of_center)) +
           ball.radius * vxp_length(vxp_turn_between(from.rotation, to.rotation));
}

static vxp_ball ball_around(const vxp_instance *instance) {
    const vxp_hull *hull = vxp_hull_of(instance);
    if (hull == NULL) {
        return (vxp_ball){instance->desc.pivot, instance->reach};
    }
    return (vxp_ball){vxp_scale(hull->center, instance->shape->cell_size), hull->radius * instance->shape->cell_size};
}

vxp_result vxp_collision_start(vxp_collision *collision, vxp_world *builder, vxp_instance *a, vxp_instance *b) {
    static const vxp_manifold none = {0};
    VXP_TRY(vxp_shape_require_small(builder, a));
    VXP_TRY(vxp_shape_require_small(builder, b));
    const int a_side = !is_first_side(a, b);
    collision->builder = builder;
    collision->sides[a_side] = a;
    collision->sides[!a_side] = b;
    collision->old = &none;
    collision->cell = vxp_pair_cell(a, b);
    collision->ball = ball_around(collision->sides[0]);
    return VXP_OK;
}

void vxp_collision_add(vxp_collision *collision, int side, vxp_vec3 anchor, vxp_vec3 normal, float separation) {
    const vxp_placement *now = &collision->now;
    vxp_candidate found = {.separation = separation / collision->cell};
    if (side == 0) {
        found.normal = normal;
        found.point = vxp_place_point(now, anchor);
        found.anchors[0] = anchor;
        found.anchors[1] = vxp_add_scaled(found.point, normal, -separation);
    } else {
        found.normal = vxp_scale(vxp_mat3_apply(&now->axes, normal), -1.0f);
        found.point = vxp_add_scaled(anchor, found.normal, separation);
        found.anchors[0] = vxp_unplace_point(now, found.point);
        found.anchors[1] = anchor;
    }
    if (collision->is_ahead) {
        found.point = vxp_place_point(&collision->start, found.anchors[0]);
        const float at_start = vxp_dot(found.normal, vxp_sub(found.point, found.anchors[1]));
        const float at_end =
            vxp_dot(found.normal, vxp_sub(vxp_place_point(&collision->end, found.anchors[0]), found.anchors[1]));
        const bool is_closing = at_end <= 0.0f && at_start - separation >= VXP_SWEEP_APPROACH * collision->cell;
        collision->has_hit |= is_closing && found.separation < -VXP_SWEEP_APPROACH;
        if (!is_closing || at_start < 0.0f) {
            return;
        }
        found.separation = at_start / collision->cell;
    }
    if (collision->count == VXP_MAX_CANDIDATES) {
        vxp_collision_reduce(collision);
    }
    collision->candidates[collision->count++] = found;
}

static vxp_result test_pose(vxp_collision *collision) {
    const vxp_terrain_state *terrains[2] = {vxp_instance_terrain(collision->sides[0]),
                                            vxp_instance_terrain(collision->sides[1])};
    collision->gap = VXP_SITE_REACH * collision->cell;
    if (terrains[0] == NULL || terrains[1] == NULL) {
        return vxp_collide_with_collider(collision, terrains[0] == NULL);
    }
    if (terrains[1]->desc.border == VXP_BORDER_SOLID) {
        VXP_TRY(vxp_collide_with_border(collision, 0));
    }
    return vxp_collide_terrains(collision);
}

/* Whether all of the instance's solid lies within a hull or a box. */
static bool is_enclosed(const vxp_instance *instance) {
    return instance->desc.kind == VXP_INSTANCE_TERRAIN && !instance->desc.is_prism && !instance->desc.is_unbounded;
}

vxp_result vxp_collision_sweep(vxp_collision *collision, vxp_pose start, vxp_pose end) {
    const float cell = collision->cell;
    const float distance = collision->distance = vxp_pose_distance(collision->ball, start, end);
    collision->start = collision->now = vxp_placement_of(start);
    collision->end = vxp_placement_of(end);
    collision->is_ahead = collision->has_hit = false;
    collision->hit_time = INFINITY;
    collision->count = 0;
    collision->axis = (vxp_vec3){0};
    if (is_enclosed(collision->sides[0]) && is_enclosed(collision->sides[1]) &&
        vxp_collision_find_axis(collision, vxp_quat_dot(start.rotation, end.rotation))) {
        return VXP_OK;
    }
    VXP_TRY(test_pose(collision));
    const float first_gap = VXP_MAX(collision->gap, 0.0f);
    float gap = first_gap, travelled = 0.0f;
    while (travelled + gap + VXP_CONTACT_COVER * cell < distance && !collision->has_hit) {
        const float step = VXP_MAX(gap + VXP_SWEEP_STEP * cell, distance / MAX_SWEEP_POSES);
        travelled = VXP_MIN(travelled + step, distance);
        collision->is_ahead = true;
        collision->now =
            vxp_placement_of(vxp_pose_blend(start, end, collision->sides[0]->desc.pivot, travelled / distance));
        VXP_TRY(test_pose(collision));
        gap = VXP_MAX(collision->gap, 0.0f);
        collision->hit_time =
            collision->has_hit ? VXP_MAX(travelled - VXP_SWEEP_STEP * cell, 0.0f) / distance : INFINITY;
    }
    collision->gap = first_gap;
    return VXP_OK;
}

float vxp_collision_time(const vxp_collision *collision) {
    const float depth = VXP_ROUNDING * collision->cell;
    float time = collision->hit_time;
    for (const vxp_candidate *found = collision->candidates; found < collision->candidates + collision->count;
         found++) {
        const float at_start = found->separation * collision->cell;
        const float at_end =
            vxp_dot(found->normal, vxp_sub(vxp_place_point(&collision->end, found->anchors[0]), found->anchors[1]));
        if (at_end < -depth && at_start - at_end > VXP_SWEEP_APPROACH * collision->cell) {
            time = fminf(time, fmaxf(at_start + depth, 0.0f) / (at_start - at_end));
        }
    }
    return time;
}

static vxp_contact_point make_point(const vxp_world *world, const vxp_collision *collision,
                                    const vxp_candidate *found) {
    const vxp_vec3 first_outward = vxp_scale(vxp_mat3_unapply(&collision->start.axes, found->normal), -1.0f);
    const vxp_material_desc *a =
        &world->materials[vxp_contact_material(collision->sides[0], found->anchors[0], first_outward)];
    const vxp_material_desc *b =
        &world->materials[vxp_contact_material(collision->sides[1], found->anchors[1], found->normal)];
    const float restitution = world->desc.body_restitution * a->restitution * b->restitution;
    return (vxp_contact_point){.anchors = {found->anchors[0], found->anchors[1]},
                               .normal = found->normal,
                               .friction = world->desc.body_friction * a->friction * b->friction,
                               .restitution = VXP_MIN(restitution, 1.0f)};
}

void vxp_collision_finish(const vxp_world *world, vxp_collision *collision, vxp_manifold *manifold) {
    vxp_collision_reduce(collision);
    vxp_contact_point points[VXP_MAX_CONTACTS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < collision->count; i++) {
        const vxp_candidate *found = &collision->candidates[i];
        points[i] = make_point(world, collision, found);
        if (found->match >= 0 && (taken >> found->match & 1) == 0) {
            points[i].normal_force = collision->old->points[found->match].normal_force;
            points[i].friction_force = collision->old->points[found->match].friction_force;
            taken |= 1u << found->match;
        }
    }
    for (uint32_t i = 0; i < collision->count; i++) {
        manifold->points[i] = points[i];
    }
    manifold->count = collision->count;
    manifold->axis = collision->axis;
    if (collision->is_ahead && collision->count > 0) {
        manifold->reuse_distance = 0.0f;
    } else {
        const float for_speed = VXP_MIN_REUSE_DISTANCE * collision->cell + VXP_REUSE_TICKS * collision->distance;
        manifold->reuse_distance = collision->gap + VXP_MIN(for_speed, VXP_REUSE_DISTANCE * collision->cell);
    }
}
