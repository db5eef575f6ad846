/* The solver's stages that find the contacts' impulses. */
#include "bodies/solver.h"

/* The damped spring, as the factors of a soft constraint. */
#define SPRING_TERM (VXP_CONTACT_FREQUENCY * (2.0f * VXP_CONTACT_DAMPING + VXP_CONTACT_FREQUENCY))
#define BIAS_PER_SUBSTEP (VXP_CONTACT_FREQUENCY / (2.0f * VXP_CONTACT_DAMPING + VXP_CONTACT_FREQUENCY))
#define SOFT_MASS (SPRING_TERM / (1.0f + SPRING_TERM))
#define SOFT_DECAY (1.0f / (1.0f + SPRING_TERM))

static inline void solve_friction(vxp_solver_row *row, vxp_jacobian *velocities) {
    const float limit = row->friction * row->impulses[0];
    float u = row->impulses[1] -
              row->tangent_mass * (vxp_jacobian_dot(&row->directions[1], velocities) + row->surface_speeds[1]);
    float v = row->impulses[2] -
              row->tangent_mass * (vxp_jacobian_dot(&row->directions[2], velocities) + row->surface_speeds[2]);
    const float squared = u * u + v * v;
    if (squared > limit * limit) {
        const float scale = limit / sqrtf(squared);
        u *= scale;
        v *= scale;
    }
    vxp_jacobian_add(velocities, &row->directions[1], u - row->impulses[1]);
    vxp_jacobian_add(velocities, &row->directions[2], v - row->impulses[2]);
    row->impulses[1] = u;
    row->impulses[2] = v;
}

/* With `is_soft` an overlap pushes back. Without, the velocity that this push made is taken out again. */
static inline void solve_links(const vxp_solving *solving, uint32_t first, uint32_t count, bool is_soft) {
    const vxp_bodies *bodies = solving->world->bodies;
    const float elapsed = solving->seconds * (float)(solving->substep + !is_soft), rate = 1.0f / solving->seconds;
    vxp_solver_body still = {0};
    for (const vxp_link *link = &bodies->links.items[first]; link < &bodies->links.items[first + count]; link++) {
        vxp_solver_body *a = vxp_body_in_slot(bodies, link->slots[0], &still),
                        *b = vxp_body_in_slot(bodies, link->slots[1], &still);
        vxp_jacobian velocities = vxp_join_twists(&a->velocity, &b->velocity);
        const vxp_jacobian moved = vxp_join_twists(&a->moved, &b->moved);
        vxp_solver_row *rows = &bodies->rows.items[link->first_row], *end = rows + link->row_count;
        uint32_t active = 0; /* Most points of a rough pair do not touch, and have no friction either. */
        for (vxp_solver_row *row = rows; row < end; row++) {
            const float separation =
                row->separation + vxp_jacobian_dot(&row->directions[0], &moved) + row->surface_speeds[0] * elapsed;
            const float speed = vxp_jacobian_dot(&row->directions[0], &velocities) + row->surface_speeds[0];
            float impulse = row->impulses[0];
            if (impulse == 0.0f && separation > 0.0f && speed + separation * rate >= 0.0f) {
                continue;
            }
            active |= 1u << (row - rows);
            if (is_soft && separation <= 0.0f) {
                const float push = VXP_MAX(separation * rate * BIAS_PER_SUBSTEP, -row->max_push);
                impulse -= row->normal_mass * SOFT_MASS * (speed + push) + SOFT_DECAY * impulse;
            } else {
                impulse -= row->normal_mass * (speed + VXP_MAX(separation, 0.0f) * rate);
            }
            impulse = VXP_MAX(impulse, 0.0f);
            vxp_jacobian_add(&velocities, &row->directions[0], impulse - row->impulses[0]);
            row->impulses[0] = impulse;
            row->total_impulse += is_soft ? 0.0f : impulse;
        }
        for (; active != 0; active &= active - 1) {
            solve_friction(&rows[vxp_word_lowest(active)], &velocities);
        }
        vxp_split_twists(&velocities, &a->velocity, &b->velocity);
    }
}

void vxp_solve_links(const vxp_solving *solving, uint32_t first, uint32_t count) {
    solve_links(solving, first, count, true);
}

void vxp_relax_links(const vxp_solving *solving, uint32_t first, uint32_t count) {
    solve_links(solving, first, count, false);
}

/* The points of a flat landing share the bounce, which takes a few passes to even out. */
#define BOUNCE_PASSES 4

static void bounce(const vxp_bodies *bodies, const vxp_link *link, uint32_t hit_rows) {
    vxp_solver_body still = {0};
    vxp_solver_body *a = vxp_body_in_slot(bodies, link->slots[0], &still),
                    *b = vxp_body_in_slot(bodies, link->slots[1], &still);
    vxp_jacobian velocities = vxp_join_twists(&a->velocity, &b->velocity);
    float impulses[VXP_MAX_CONTACTS] = {0};
    for (int pass = 0; pass < BOUNCE_PASSES; pass++) {
        for (uint32_t left = hit_rows; left != 0; left &= left - 1) {
            const uint32_t i = vxp_word_lowest(left);
            const vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            const float speed = vxp_jacobian_dot(&row->directions[0], &velocities) + row->surface_speeds[0];
            const float wanted =
                impulses[i] - row->normal_mass * (speed + link->pair->manifold.points[i].restitution * row->approach);
            vxp_jacobian_add(&velocities, &row->directions[0], VXP_MAX(wanted, 0.0f) - impulses[i]);
            link->pair->impulse += VXP_MAX(wanted, 0.0f) - impulses[i];
            impulses[i] = VXP_MAX(wanted, 0.0f);
        }
    }
    vxp_split_twists(&velocities, &a->velocity, &b->velocity);
}

/* Whether something heavier has driven the owner into what is no body, against this contact. */
static bool was_crushed(const vxp_bodies *bodies, const vxp_link *link, const vxp_solver_row *row) {
    const vxp_jacobian moved = vxp_join_twists(&bodies->solver_bodies.items[link->slots[0]].moved, &(vxp_twist){0});
    const float change = vxp_jacobian_dot(&row->directions[0], &moved),
                depth = VXP_ROUNDING * row->max_push / VXP_MAX_PUSH_SPEED;
    return change < 0.0f && row->separation + change < -depth;
}

/* Bounces, and keeps the forces for the next tick. Those of an impact are over, and are not kept. */
void vxp_finish_links(const vxp_solving *solving, uint32_t first, uint32_t count) {
    const vxp_world *world = solving->world;
    const vxp_bodies *bodies = world->bodies;
    const float bounce_speed = VXP_BOUNCE_SECONDS * vxp_length(world->desc.gravity);
    vxp_solver_body still = {0};
    for (const vxp_link *link = &bodies->links.items[first]; link < &bodies->links.items[first + count]; link++) {
        vxp_pair *pair = link->pair;
        uint32_t hit_rows = 0;
        pair->impulse = pair->impact_speed = 0.0f;
        for (uint32_t i = 0; i < link->row_count; i++) {
            const vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            const float speed = row->total_impulse > 0.0f ? -row->approach : 0.0f;
            const float rate = speed > bounce_speed ? 0.0f : 1.0f / solving->seconds;
            vxp_vec3 tangents[2];
            vxp_find_tangents(row->normal, tangents);
            const vxp_vec3 friction =
                vxp_add_scaled(vxp_scale(tangents[0], row->impulses[1]), tangents[1], row->impulses[2]);
            pair->manifold.points[i].normal_force = row->impulses[0] * rate;
            pair->manifold.points[i].friction_force = vxp_scale(friction, pair->owner_is_first ? rate : -rate);
            pair->impulse += row->total_impulse;
            link->owner->needs_sweep |= link->slots[1] == VXP_NO_INSTANCE && was_crushed(bodies, link, row);
            hit_rows |= (uint32_t)(speed > bounce_speed) << i;
            if (speed > pair->impact_speed) {
                pair->impact_speed = speed;
                pair->impact_point = (uint8_t)i;
            }
        }
        if (hit_rows != 0) {
            bounce(bodies, link, hit_rows);
        }
        vxp_body_in_slot(bodies, link->slots[0], &still)->pressing += pair->impulse;
        vxp_body_in_slot(bodies, link->slots[1], &still)->pressing += pair->impulse;
        link->owner->has_impact |= pair->impact_speed > world->desc.impact_speed;
    }
}
