/* Turns contact points into the solver's rows. */
#include "bodies/solver.h"

/* A direction in which neither body can move, such as across the plane of a 2D body, has less than this share of a
 * body's inverse mass. */
#define IMMOBILE_SHARE 1.0e-3f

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
    loaded->plane_normal = (vxp_vec3){0};
    loaded->from_scaled = (vxp_mat3){0};
    if (loaded->is_body) {
        const vxp_mat3 *axes = &loaded->placement.axes, *own = &instance->body->inertia.from_scaled;
        loaded->linear_scale = sign / instance->body->inertia.root_mass;
        loaded->plane_normal = instance->desc.is_prism ? axes->z : (vxp_vec3){0};
        loaded->from_scaled =
            (vxp_mat3){vxp_mat3_apply(axes, vxp_scale(own->x, sign)), vxp_mat3_apply(axes, vxp_scale(own->y, sign)),
                       vxp_mat3_apply(axes, vxp_scale(own->z, sign))};
    }
}

/* A point's three directions, one in each lane. */
typedef struct frame {
    vxp_wide x, y, z;
} frame;

static inline vxp_wide along(const frame *directions, vxp_vec3 vector) {
    const vxp_wide x = vxp_wide_mul(directions->x, vxp_wide_splat(vector.x));
    return vxp_wide_add_product(vxp_wide_add_product(x, directions->y, vxp_wide_splat(vector.y)), directions->z,
                                vxp_wide_splat(vector.z));
}

/* a * b - c * d */
static inline vxp_wide determinant(float a, vxp_wide b, float c, vxp_wide d) {
    return vxp_wide_sub(vxp_wide_mul(vxp_wide_splat(a), b), vxp_wide_mul(vxp_wide_splat(c), d));
}

/* Writes the six parts of a side's twist under an impulse in each direction, and returns the sum of their squares. */
static VXP_WIDE_INLINE vxp_wide respond(const side *of, vxp_vec3 arm, const frame *directions, vxp_wide low[4],
                                        vxp_wide high[2]) {
    const vxp_wide across = vxp_wide_mul(along(directions, of->plane_normal), vxp_wide_splat(-1.0f));
    const vxp_wide scale = vxp_wide_splat(of->linear_scale);
    low[0] = vxp_wide_mul(vxp_wide_add_product(directions->x, across, vxp_wide_splat(of->plane_normal.x)), scale);
    low[1] = vxp_wide_mul(vxp_wide_add_product(directions->y, across, vxp_wide_splat(of->plane_normal.y)), scale);
    low[2] = vxp_wide_mul(vxp_wide_add_product(directions->z, across, vxp_wide_splat(of->plane_normal.z)), scale);
    const frame moments = {determinant(arm.y, directions->z, arm.z, directions->y),
                           determinant(arm.z, directions->x, arm.x, directions->z),
                           determinant(arm.x, directions->y, arm.y, directions->x)};
    low[3] = along(&moments, of->from_scaled.x);
    high[0] = along(&moments, of->from_scaled.y);
    high[1] = along(&moments, of->from_scaled.z);
    vxp_wide squares = vxp_wide_add_product(vxp_wide_mul(high[0], high[0]), high[1], high[1]);
    squares = vxp_wide_add_product(vxp_wide_add_product(squares, low[0], low[0]), low[1], low[1]);
    return vxp_wide_add_product(vxp_wide_add_product(squares, low[2], low[2]), low[3], low[3]);
}

static inline void store_part(vxp_solver_row *row, int part, vxp_wide values[4]) {
    vxp_wide_transpose(values);
    row->directions[0].parts[part] = values[0];
    row->directions[1].parts[part] = values[1];
    row->directions[2].parts[part] = values[2];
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
    vxp_find_tangents(directions[0], &directions[1]);
    /* Both sides are pushed at one point, which keeps the angular momentum. */
    const vxp_vec3 pushed = owner_is_first ? own : other;
    const vxp_vec3 arms[2] = {vxp_sub(pushed, sides[0].path.center), vxp_sub(pushed, sides[1].path.center)};
    const vxp_vec3 other_velocity = velocity_at(&sides[1], arms[1]);
    const frame lanes = {vxp_wide_of(directions[0].x, directions[1].x, directions[2].x, 0.0f),
                         vxp_wide_of(directions[0].y, directions[1].y, directions[2].y, 0.0f),
                         vxp_wide_of(directions[0].z, directions[1].z, directions[2].z, 0.0f)};
    vxp_wide parts[3][4];
    float stiffness[4];
    vxp_wide_store(stiffness, vxp_wide_add(respond(&sides[0], arms[0], &lanes, parts[0], &parts[2][0]),
                                           respond(&sides[1], arms[1], &lanes, parts[1], &parts[2][2])));
    store_part(row, 0, parts[0]);
    store_part(row, 1, parts[1]);
    store_part(row, 2, parts[2]);
    vxp_wide_store(row->surface_speeds, along(&lanes, vxp_scale(other_velocity, sides[1].is_body ? 0.0f : -1.0f)));
    /* The solver leaves a point with no normal force alone, so it must have no friction force. */
    const float friction_scale = point->normal_force > 0.0f ? sign * solving->seconds : 0.0f;
    vxp_wide_store(row->impulses, along(&lanes, vxp_scale(point->friction_force, friction_scale)));
    row->impulses[0] = point->normal_force * solving->seconds;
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
        vxp_solver_body *a = vxp_body_in_slot(bodies, link->slots[0], &still),
                        *b = vxp_body_in_slot(bodies, link->slots[1], &still);
        vxp_jacobian velocities = vxp_join_twists(&a->velocity, &b->velocity);
        const float max_push = VXP_MAX_PUSH_SPEED * vxp_pair_cell(own, other);
        for (uint32_t i = 0; i < link->row_count; i++) {
            vxp_solver_row *row = &bodies->rows.items[link->first_row + i];
            prepare_row(solving, sides, link->pair->owner_is_first, &link->pair->manifold.points[i], row);
            row->max_push = max_push;
            for (int direction = 0; direction < 3; direction++) {
                vxp_jacobian_add(&velocities, &row->directions[direction], row->impulses[direction]);
            }
        }
        vxp_split_twists(&velocities, &a->velocity, &b->velocity);
    }
}
