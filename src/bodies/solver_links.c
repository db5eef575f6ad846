/* The solver's stages that work on contacts. */
#include "bodies/solver.h"

/* The damped spring, as the factors of a soft constraint. */
#define SPRING_TERM (VXP_CONTACT_FREQUENCY * (2.0f * VXP_CONTACT_DAMPING + VXP_CONTACT_FREQUENCY))
#define BIAS_PER_SUBSTEP (VXP_CONTACT_FREQUENCY / (2.0f * VXP_CONTACT_DAMPING + VXP_CONTACT_FREQUENCY))
#define SOFT_MASS (SPRING_TERM / (1.0f + SPRING_TERM))
#define SOFT_DECAY (1.0f / (1.0f + SPRING_TERM))

/* A direction in which neither body can move, such as across the plane of a 2D body, has less than this share of a
 * body's inverse mass. */
#define IMMOBILE_SHARE 1.0e-3f

static inline float jacobian_dot(const vxp_jacobian *a, const vxp_jacobian *b) {
    const vxp_wide low = vxp_wide_add_product(vxp_wide_mul(a->parts[0], b->parts[0]), a->parts[1], b->parts[1]);
    return vxp_wide_sum(vxp_wide_add_product(low, a->parts[2], b->parts[2]));
}

static inline void apply(vxp_jacobian *velocities, const vxp_jacobian *direction, float impulse) {
    const vxp_wide factor = vxp_wide_splat(impulse);
    velocities->parts[0] = vxp_wide_add_product(velocities->parts[0], direction->parts[0], factor);
    velocities->parts[1] = vxp_wide_add_product(velocities->parts[1], direction->parts[1], factor);
    velocities->parts[2] = vxp_wide_add_product(velocities->parts[2], direction->parts[2], factor);
}

static inline vxp_jacobian join(const vxp_twist *first, const vxp_twist *second) {
    return (vxp_jacobian){{first->low, second->low, vxp_wide_low_halves(first->high, second->high)}};
}

static inline void split(const vxp_jacobian *both, vxp_twist *first, vxp_twist *second) {
    const vxp_wide zero = vxp_wide_splat(0.0f);
    *first = (vxp_twist){both->parts[0], vxp_wide_low_halves(both->parts[2], zero)};
    *second = (vxp_twist){both->parts[1], vxp_wide_high_halves(both->parts[2], zero)};
}

/* The rows have the owner first. `still` stands in for another side that is no body; its part of each row is zero. */
static inline vxp_solver_body *solver_body(const vxp_bodies *bodies, uint32_t slot, vxp_solver_body *still) {
    return slot != VXP_NO_INSTANCE ? &bodies->solver_bodies.items[slot] : still;
}

static inline void find_tangents(vxp_vec3 normal, vxp_vec3 tangents[2]) {
    const vxp_vec3 across =
        fabsf(normal.z) < 0.7f ? (vxp_vec3){-normal.y, normal.x, 0.0f} : (vxp_vec3){0.0f, -normal.z, normal.y};
    tangents[0] = vxp_scale(across, 1.0f / vxp_length(across));
    tangents[1] = vxp_cross(normal, tangents[0]);
}

/* One side of a link, as the tick begins. */
typedef struct side {
    vxp_path path;
    vxp_placement placement;
    bool is_body;
    /* From an impulse and an angular impulse in world space to scaled velocities, with the sign of this side. */
    float linear_scale;
    vxp_vec3 plane_normal; /* Zero in 3D. */
    vxp_mat3 from_scaled;  /* In world space. */
} side;

static void load_side(const vxp_world *world, const vxp_instance *instance, float sign, side *loaded) {
    loaded->path = vxp_path_of(world, instance);
    loaded->placement = vxp_placement_of(loaded->path.start);
    loaded->is_body = instance->body != NULL;
    loaded->linear_scale = 0.0f;
    if (loaded->is_body) {
        const vxp_mat3 *axes = &loaded->placement.axes, *own = &instance->body->inertia.from_scaled;
        loaded->linear_scale = sign / instance->body->inertia.root_mass;
        loaded->plane_normal = instance->desc.is_prism ? axes->z : (vxp_vec3){0};
        loaded->from_scaled =
            (vxp_mat3){vxp_mat3_apply(axes, vxp_scale(own->x, sign)), vxp_mat3_apply(axes, vxp_scale(own->y, sign)),
                       vxp_mat3_apply(axes, vxp_scale(own->z, sign))};
    }
}

static inline vxp_twist response(const side *of, vxp_vec3 arm, vxp_vec3 direction) {
    if (!of->is_body) {
        return (vxp_twist){vxp_wide_splat(0.0f), vxp_wide_splat(0.0f)};
    }
    const vxp_vec3 linear =
        vxp_scale(vxp_add_scaled(direction, of->plane_normal, -vxp_dot(direction, of->plane_normal)), of->linear_scale);
    const vxp_vec3 angular = vxp_mat3_unapply(&of->from_scaled, vxp_cross(arm, direction));
    return (vxp_twist){vxp_wide_of(linear.x, linear.y, linear.z, angular.x),
                       vxp_wide_of(angular.y, angular.z, 0.0f, 0.0f)};
}

static inline vxp_vec3 velocity_at(const side *of, vxp_vec3 arm) {
    return vxp_add(of->path.linear_velocity, vxp_cross(of->path.angular_velocity, arm));
}

/* `sides` has the owner first, and the row's directions are those of the force on it. */
static void prepare_row(const vxp_solving *solving, const side sides[2], bool owner_is_first,
                        const vxp_contact_point *point, vxp_solver_row *row) {
    const float sign = owner_is_first ? 1.0f : -1.0f;
    const vxp_vec3 own = vxp_place_point(&sides[0].placement, point->anchors[!owner_is_first]);
    const vxp_vec3 other = vxp_place_point(&sides[1].placement, point->anchors[owner_is_first]);
    vxp_vec3 directions[3] = {vxp_scale(vxp_mat3_apply(&sides[owner_is_first].placement.axes, point->normal), sign)};
    find_tangents(directions[0], &directions[1]);
    /* Both sides are pushed at one point, which keeps the angular momentum. */
    const vxp_vec3 pushed = owner_is_first ? own : other;
    const vxp_vec3 arms[2] = {vxp_sub(pushed, sides[0].path.center), vxp_sub(pushed, sides[1].path.center)};
    const vxp_vec3 other_velocity = velocity_at(&sides[1], arms[1]);
    float stiffness[3];
    for (int i = 0; i < 3; i++) {
        const vxp_twist first = response(&sides[0], arms[0], directions[i]),
                        second = response(&sides[1], arms[1], directions[i]);
        row->directions[i] = join(&first, &second);
        row->surface_speeds[i] = sides[1].is_body ? 0.0f : -vxp_dot(other_velocity, directions[i]);
        row->impulses[i] =
            (i == 0 ? point->normal_force : sign * vxp_dot(point->friction_force, directions[i])) * solving->seconds;
        stiffness[i] = jacobian_dot(&row->directions[i], &row->directions[i]);
    }
    const float least = IMMOBILE_SHARE * sides[0].linear_scale * sides[0].linear_scale;
    const float tangent_stiffness = VXP_MAX(stiffness[1], stiffness[2]);
    row->normal_mass = stiffness[0] > least ? 1.0f / stiffness[0] : 0.0f;
    /* One mass for both tangents keeps sliding friction exactly against the motion. */
    row->tangent_mass = tangent_stiffness > least ? 1.0f / tangent_stiffness : 0.0f;
    row->separation = vxp_dot(directions[0], vxp_sub(own, other));
    row->friction = point->friction;
    row->approach = vxp_dot(directions[0], vxp_sub(velocity_at(&sides[0], arms[0]), other_velocity));
    row->total_impulse = 0.0f;
    row->normal = directions[0];
}

/* It also applies the forces of the last tick, from which the solver starts. */
void vxp_prepare_links(const vxp_solving *solving, uint32_t first, uint32_t count) {
    const vxp_world *world = solving->world;
    const vxp_bodies *bodies = world->bodies;
    vxp_solver_body still = {0};
    for (const vxp_link *link = &bodies->links.items[first]; link < &bodies->links.items[first + count]; link++) {
        const vxp_instance *own = vxp_body_instance(world, link->owner),
                           *other = vxp_instance_at(world, link->pair->other);
        side sides[2];
        load_side(world, own, 1.0f, &sides[0]);
        load_side(world, other, -1.0f, &sides[1]);
        vxp_solver_body *a = solver_body(bodies, link->slots[0], &still),
                        *b = solver_body(bodies, link->slots[1], &still);
        vxp_jacobian velocities = join(&a->velocity, &b->velocity);
        const float max_push = VXP_MAX_PUSH_SPEED * vxp_pair_cell(own, other);
        for (uint32_t i = 0; i < link->row_count; i++) {
            vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            prepare_row(solving, sides, link->pair->owner_is_first, &link->pair->manifold.points[i], row);
            row->max_push = max_push;
            for (int direction = 0; direction < 3; direction++) {
                apply(&velocities, &row->directions[direction], row->impulses[direction]);
            }
        }
        split(&velocities, &a->velocity, &b->velocity);
    }
}

static inline void solve_friction(vxp_solver_row *row, vxp_jacobian *velocities) {
    const float limit = row->friction * row->impulses[0];
    if (limit == 0.0f && row->impulses[1] == 0.0f && row->impulses[2] == 0.0f) {
        return;
    }
    float u =
        row->impulses[1] - row->tangent_mass * (jacobian_dot(&row->directions[1], velocities) + row->surface_speeds[1]);
    float v =
        row->impulses[2] - row->tangent_mass * (jacobian_dot(&row->directions[2], velocities) + row->surface_speeds[2]);
    const float squared = u * u + v * v;
    if (squared > limit * limit) {
        const float scale = limit / sqrtf(squared);
        u *= scale;
        v *= scale;
    }
    apply(velocities, &row->directions[1], u - row->impulses[1]);
    apply(velocities, &row->directions[2], v - row->impulses[2]);
    row->impulses[1] = u;
    row->impulses[2] = v;
}

/* With `is_soft` an overlap pushes back. Without, the velocity that this push made is taken out again. */
static inline void solve_links(const vxp_solving *solving, uint32_t first, uint32_t count, bool is_soft) {
    const vxp_bodies *bodies = solving->world->bodies;
    const float elapsed = solving->seconds * (float)(solving->substep + !is_soft), rate = 1.0f / solving->seconds;
    vxp_solver_body still = {0};
    for (const vxp_link *link = &bodies->links.items[first]; link < &bodies->links.items[first + count]; link++) {
        vxp_solver_body *a = solver_body(bodies, link->slots[0], &still),
                        *b = solver_body(bodies, link->slots[1], &still);
        vxp_jacobian velocities = join(&a->velocity, &b->velocity);
        const vxp_jacobian moved = join(&a->moved, &b->moved);
        vxp_solver_row *rows = &bodies->rows.items[link->first_row], *end = rows + link->row_count;
        for (vxp_solver_row *row = rows; row < end; row++) {
            const float separation =
                row->separation + jacobian_dot(&row->directions[0], &moved) + row->surface_speeds[0] * elapsed;
            const float speed = jacobian_dot(&row->directions[0], &velocities) + row->surface_speeds[0];
            float impulse = row->impulses[0];
            if (is_soft && separation <= 0.0f) {
                const float push = VXP_MAX(separation * rate * BIAS_PER_SUBSTEP, -row->max_push);
                impulse -= row->normal_mass * SOFT_MASS * (speed + push) + SOFT_DECAY * impulse;
            } else {
                impulse -= row->normal_mass * (speed + VXP_MAX(separation, 0.0f) * rate);
            }
            impulse = VXP_MAX(impulse, 0.0f);
            apply(&velocities, &row->directions[0], impulse - row->impulses[0]);
            row->impulses[0] = impulse;
            row->total_impulse += is_soft ? 0.0f : impulse;
        }
        for (vxp_solver_row *row = rows; row < end; row++) {
            solve_friction(row, &velocities);
        }
        split(&velocities, &a->velocity, &b->velocity);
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
    vxp_solver_body *a = solver_body(bodies, link->slots[0], &still), *b = solver_body(bodies, link->slots[1], &still);
    vxp_jacobian velocities = join(&a->velocity, &b->velocity);
    float impulses[VXP_MAX_CONTACTS] = {0};
    for (int pass = 0; pass < BOUNCE_PASSES; pass++) {
        for (uint32_t left = hit_rows; left != 0; left &= left - 1) {
            const uint32_t i = vxp_word_lowest(left);
            const vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            const float speed = jacobian_dot(&row->directions[0], &velocities) + row->surface_speeds[0];
            const float wanted =
                impulses[i] - row->normal_mass * (speed + link->pair->manifold.points[i].restitution * row->approach);
            apply(&velocities, &row->directions[0], VXP_MAX(wanted, 0.0f) - impulses[i]);
            link->pair->impulse += VXP_MAX(wanted, 0.0f) - impulses[i];
            impulses[i] = VXP_MAX(wanted, 0.0f);
        }
    }
    split(&velocities, &a->velocity, &b->velocity);
}

/* Whether something heavier has driven the owner into what is no body, against this contact. */
static bool was_crushed(const vxp_bodies *bodies, const vxp_link *link, const vxp_solver_row *row) {
    const vxp_jacobian moved = join(&bodies->solver_bodies.items[link->slots[0]].moved, &(vxp_twist){0});
    const float change = jacobian_dot(&row->directions[0], &moved),
                depth = VXP_ROUNDING * row->max_push / VXP_MAX_PUSH_SPEED;
    return change < 0.0f && row->separation + change < -depth;
}

/* Bounces, and keeps the forces for the next tick. Those of an impact are over, and are not kept. */
void vxp_finish_links(const vxp_solving *solving, uint32_t first, uint32_t count) {
    const vxp_world *world = solving->world;
    const vxp_bodies *bodies = world->bodies;
    const float bounce_speed = VXP_BOUNCE_SECONDS * vxp_length(world->desc.gravity);
    for (const vxp_link *link = &bodies->links.items[first]; link < &bodies->links.items[first + count]; link++) {
        vxp_pair *pair = link->pair;
        uint32_t hit_rows = 0;
        pair->impulse = pair->impact_speed = 0.0f;
        for (uint32_t i = 0; i < link->row_count; i++) {
            const vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            const float speed = row->total_impulse > 0.0f ? -row->approach : 0.0f;
            const float rate = speed > bounce_speed ? 0.0f : 1.0f / solving->seconds;
            vxp_vec3 tangents[2];
            find_tangents(row->normal, tangents);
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
        link->owner->has_impact |= pair->impact_speed > world->desc.impact_speed;
    }
}
