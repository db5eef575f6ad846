/* One element against the eight cells around the nearest lattice point. A corner is a small ball and an edge is a thin
 * rod. Only features of the cells' union give a contact, so nothing catches on the seams between cells. */
#include "bodies/collision.h"
#include "bodies/wide.h"

/* Two edges cross if the sine between them is above this. Otherwise the element's ball stands in. */
#define MIN_CROSSING_SINE 0.2f

/* A cosine by which a normal may lie outside the range that a corner or an edge has. */
#define CONE_TOLERANCE 0.05f

/* The same for a ball against a corner or an edge. It is tighter, since a tilted plane would displace the contact with
 * the face beside it, and a sliding body would dip at every seam. */
#define BALL_TOLERANCE 0.02f

/* The same for a crossing within this many cells of touching. An edge that leans on a flank ends at a corner, but that
 * corner's ball is rounded and may touch later. A support that vanished until then would keep a body rocking. */
#define FLANK_TOLERANCE 0.6f
#define NEAR_CROSSING 0.15f

/* In cells: a ball counts at any angle once it is this deep. */
#define SAFETY_DEPTH 0.1f

/* In cells a tick: a ball slides if it moves faster than this. It grazes what it would go less than this deep into. */
#define MIN_SLIDE 0.02f
#define GRAZING_DEPTH 0.04f

/* A sliding ball that will pass within this cosine of a face's normal meets the plane of that face. */
#define FACE_COSINE 0.95f

/* An edge inside solid leaves only in a direction that lies this far against its outward sides, and never along itself.
 */
#define EDGE_EXIT_COSINE (-0.3f)

/* An element points away from a face if one of its outward sides is within this cosine of the face's normal. */
#define PIERCING_COSINE 0.7f

/* In cells: how far an element inside solid looks for a way out. */
#define MAX_EXIT_CELLS 16

/* An element in the target's cells. */
typedef struct visitor {
    const vxp_element_pass *pass;
    const vxp_feature *feature;
    int32_t lattice[3];
    float offset[3]; /* From the lattice point. */
    uint32_t cells;  /* The site's bits. */
    uint32_t own;    /* The number of the bit of the cell that it is in. */
    float radius, range;
} visitor;

/* The ball `along` its edge from the element's centre is `distance` from the surface. */
static void add_contact(const visitor *element, vxp_vec3 normal, float distance, float along) {
    const vxp_element_pass *pass = element->pass;
    const vxp_vec3 center = vxp_add(element->feature->center, vxp_unit_vector(element->feature->edge_axis, along));
    const vxp_vec3 anchor =
        vxp_add_scaled(vxp_scale(center, pass->terrain->desc.cell_size),
                       vxp_mat3_unapply(&pass->placement.axes, normal), -VXP_ROUNDING * pass->collision->cell);
    vxp_collision_add(pass->collision, pass->side, anchor, normal,
                      (distance - element->radius) * pass->target->desc.cell_size);
}

/* Whether a normal of the target faces the element's corner or edge rather than one of its flanks. */
static bool faces_element(const visitor *element, vxp_vec3 normal, float tolerance) {
    const vxp_vec3 own = vxp_mat3_unapply(&element->pass->placement.axes, normal);
    return vxp_largest(vxp_multiply(own, element->feature->outward)) < tolerance;
}

/* An edge that is not parallel to a surface touches it at a corner or at a crossing, and a corner or an edge of the
 * target touches a flank through other elements. Those give their own contacts. */
static void add_ball_contact(const visitor *element, vxp_vec3 normal, float distance, bool is_face) {
    const int axis = element->feature->edge_axis;
    const bool is_along =
        axis < 0 || fabsf(vxp_dot(normal, vxp_placement_axis(&element->pass->placement, axis))) < VXP_ALONG_COSINE;
    if ((is_along && (is_face || faces_element(element, normal, BALL_TOLERANCE))) ||
        distance < element->radius * (1.0f - SAFETY_DEPTH / VXP_ROUNDING)) {
        add_contact(element, normal, distance, 0.0f);
    }
}

/* The neighbour of its own cell across the lattice point's planes in `axes`, a bit each. */
static bool is_solid_across(const visitor *element, uint32_t axes) {
    return (element->cells >> (element->own ^ axes) & 1) != 0;
}

static float side_of(const visitor *element, int axis) {
    return (float)(int32_t)(2 * (element->own >> axis & 1)) - 1.0f;
}

/* A convex edge or corner, seen as a plane, would trip a ball that is only sliding past it. So the plane is taken where
 * the ball will touch, or will come nearest. `part` is 1 along the axes that `gap` has. */
static vxp_vec3 look_ahead(const visitor *element, vxp_vec3 gap, vxp_vec3 part, vxp_vec3 sides) {
    const vxp_element_pass *pass = element->pass;
    const vxp_placement *start = &pass->collision->start, *end = &pass->collision->end;
    const vxp_vec3 center = vxp_scale(element->feature->center, pass->terrain->desc.cell_size);
    const vxp_vec3 move = pass->side == 0 ? vxp_sub(vxp_place_point(end, center), vxp_place_point(start, center))
                                          : vxp_sub(vxp_unplace_point(end, center), vxp_unplace_point(start, center));
    const vxp_vec3 across = vxp_multiply(part, vxp_scale(move, 1.0f / pass->target->desc.cell_size));
    const float squared = vxp_dot(across, across), closing = -vxp_dot(gap, across),
                cell = element->radius / VXP_ROUNDING;
    if (closing <= 0.0f || squared < MIN_SLIDE * MIN_SLIDE * cell * cell) {
        return gap;
    }
    const float inner = element->radius - GRAZING_DEPTH * cell;
    const float room = closing * closing - squared * (vxp_dot(gap, gap) - inner * inner);
    const float time = (closing - (room > 0.0f ? sqrtf(room) : 0.0f)) / squared;
    const vxp_vec3 there = vxp_add_scaled(gap, across, VXP_MAX(time, 0.0f));
    const vxp_vec3 outwards = vxp_vec3_max(vxp_multiply(sides, there), vxp_splat(0.0f));
    const bool is_over_face = vxp_largest(outwards) > FACE_COSINE * vxp_length(outwards);
    return vxp_multiply(sides, is_over_face ? vxp_unit_vector(vxp_largest_axis(outwards), 1.0f) : outwards);
}

/* Swaps the halves of a site's cells along an axis if the element is in the upper one. `low` has the lower half. */
static uint32_t mirror(const visitor *element, uint32_t cells, uint32_t axis_bit, uint32_t low) {
    const uint32_t shift = element->own & axis_bit;
    return (cells & low) << shift | (cells & ~low) >> shift;
}

/* The solid neighbours that are in range and that no nearer one hides, as a bit for each set of planes to cross. */
static uint32_t find_exposed(const visitor *element) {
    const uint32_t around =
        mirror(element, mirror(element, mirror(element, element->cells, 1, 0x55), 2, 0x33), 4, 0x0F);
    const uint32_t hidden = (around >> 1 & 1) * 0x28 | (around >> 2 & 1) * 0x48 | (around >> 4 & 1) * 0x60 |
                            (uint32_t)((around & 0x7E) != 0) << 7;
    const float x = element->offset[0] * element->offset[0], y = element->offset[1] * element->offset[1],
                z = element->offset[2] * element->offset[2];
    const vxp_wide low = vxp_wide_of(0.0f, x, y, x + y), limit = vxp_wide_splat(element->range * element->range);
    const uint32_t too_far =
        vxp_wide_at_most(limit, low) | vxp_wide_at_most(limit, vxp_wide_add(low, vxp_wide_splat(z))) << 4;
    return around & ~hidden & ~too_far;
}

/* How far it is to an empty cell along an axis, or INFINITY. */
static float find_exit(const visitor *element, int axis, int32_t step) {
    int32_t cell[3];
    for (int i = 0; i < 3; i++) {
        cell[i] = element->lattice[i] - 1 + (int32_t)(element->own >> i & 1);
    }
    const vxp_terrain_state *target = element->pass->target;
    for (int count = 0; count < MAX_EXIT_CELLS; count++) {
        cell[axis] += step;
        const vxp_ivec3 at = {cell[0], cell[1], cell[2]};
        if (!vxp_grid_holds(target->desc.size, at) || !vxp_terrain_is_solid(target, at)) {
            return fabsf((float)(cell[axis] + (step < 0) - element->lattice[axis]) - element->offset[axis]);
        }
    }
    return INFINITY;
}

/* In the target's cells. */
static vxp_vec3 in_target(const vxp_element_pass *pass, vxp_vec3 point) {
    return vxp_scale(vxp_place_point(&pass->placement, point), 1.0f / pass->target->desc.cell_size);
}

/* Whether a body's element has come out of the far side of a wall: it points away from the face that it is near, and
 * the back of its own cell is still in the wall. */
static bool has_pierced(const visitor *element, vxp_vec3 normal) {
    const vxp_element_pass *pass = element->pass;
    const vxp_feature *feature = element->feature;
    if (pass->collision->is_ahead || pass->collision->sides[pass->side]->body == NULL) {
        return false;
    }
    const vxp_vec3 leads = vxp_multiply(vxp_mat3_unapply(&pass->placement.axes, normal), feature->outward);
    if (vxp_largest(leads) < PIERCING_COSINE) {
        return false;
    }
    const vxp_vec3 steps = vxp_add(vxp_splat(1.0f), vxp_unit_vector(vxp_largest_axis(leads), 1.0f));
    const vxp_vec3 back = vxp_add_scaled(feature->center, vxp_multiply(feature->outward, steps), VXP_ROUNDING - 0.5f);
    const vxp_vec3 at = in_target(pass, vxp_scale(back, pass->terrain->desc.cell_size));
    const vxp_ivec3 cell = {(int32_t)floorf(at.x), (int32_t)floorf(at.y),
                            pass->target->is_2d ? 0 : (int32_t)floorf(at.z)};
    return vxp_grid_holds(pass->target->desc.size, cell) && vxp_terrain_is_solid(pass->target, cell);
}

/* An ordinary contact with the face would hold the body in the wall, like a barb. The body leaves towards the side of
 * the wall that its centre is on, so an element on the other side is pulled back through. */
static void pull_back(const visitor *element, int axis, vxp_vec3 normal, float distance) {
    const vxp_element_pass *pass = element->pass;
    const float depth = find_exit(element, axis, side_of(element, axis) > 0.0f ? -1 : 1);
    const vxp_vec3 place = in_target(pass, vxp_scale(element->feature->center, pass->terrain->desc.cell_size));
    const vxp_vec3 center = in_target(pass, pass->collision->sides[pass->side]->desc.pivot);
    if (vxp_dot(vxp_sub(place, center), normal) > 0.5f * (distance + depth)) {
        add_contact(element, vxp_scale(normal, -1.0f), -depth, 0.0f);
    }
}

/* From an empty cell: each face, edge or corner that is nearest within its own surroundings. */
static void touch_from_outside(const visitor *element) {
    static const vxp_vec3 parts[8] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                      {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    const vxp_vec3 sides = {side_of(element, 0), side_of(element, 1), side_of(element, 2)};
    for (uint32_t left = find_exposed(element); left != 0; left &= left - 1) {
        const uint32_t axes = vxp_word_lowest(left);
        const vxp_vec3 gap =
            vxp_multiply(parts[axes], (vxp_vec3){element->offset[0], element->offset[1], element->offset[2]});
        const bool is_face = (axes & (axes - 1)) == 0;
        const vxp_vec3 flat = vxp_multiply(parts[axes], sides);
        const vxp_vec3 normal =
            is_face ? flat : vxp_direction(look_ahead(element, gap, parts[axes], sides), vxp_direction(flat, flat));
        if (is_face && has_pierced(element, normal)) {
            pull_back(element, (int)vxp_word_lowest(axes), normal, vxp_dot(normal, gap));
        } else {
            add_ball_contact(element, normal, vxp_dot(normal, gap), is_face);
        }
    }
}

/* From a solid cell: the shortest way out that does not pull the element's own body in after it. */
static void touch_from_inside(const visitor *element) {
    const vxp_vec3 outward = vxp_mat3_apply(&element->pass->placement.axes, element->feature->outward);
    const bool is_edge = element->feature->edge_axis >= 0;
    const float limit = is_edge ? EDGE_EXIT_COSINE : CONE_TOLERANCE;
    /* Deep in solid, a corner rises along the grid's y. */
    vxp_vec3 best = {0.0f, 1.0f, 0.0f};
    float best_depth = MAX_EXIT_CELLS + 1;
    for (uint32_t axes = 1; axes < 8; axes++) {
        const vxp_vec3 direction = {axes & 1 ? -element->offset[0] : 0.0f, axes & 2 ? -element->offset[1] : 0.0f,
                                    axes & 4 ? -element->offset[2] : 0.0f};
        const float depth = vxp_length(direction);
        if (!is_solid_across(element, axes) && depth < best_depth && depth > 1.0e-6f &&
            vxp_dot(direction, outward) < limit * depth) {
            best = vxp_scale(direction, 1.0f / depth);
            best_depth = depth;
        }
    }
    for (int face = 0; face < (element->pass->target->is_2d ? 4 : 6) && best_depth > 0.5f; face++) {
        const int32_t step = face % 2 == 0 ? 1 : -1;
        const vxp_vec3 direction = vxp_unit_vector(face / 2, (float)step);
        const float depth = vxp_dot(direction, outward) < limit ? find_exit(element, face / 2, step) : INFINITY;
        if (depth < best_depth) {
            best = direction;
            best_depth = depth;
        }
    }
    if (!is_edge || best_depth <= MAX_EXIT_CELLS) {
        add_contact(element, best, -best_depth, 0.0f);
    }
}

/* The element's edge against the convex edges along `axis` at the lattice point. `convex` has the cells that own them.
 */
static void cross_edges(const visitor *element, int axis, uint32_t convex, const float direction[3]) {
    const int u = axis == 2 ? 0 : axis + 1, v = axis == 0 ? 2 : axis - 1;
    const float squared_sine = direction[u] * direction[u] + direction[v] * direction[v];
    if (convex == 0 || squared_sine < MIN_CROSSING_SINE * MIN_CROSSING_SINE) {
        return;
    }
    const float ratio = element->pass->terrain->desc.cell_size / element->pass->target->desc.cell_size;
    const float along = -(element->offset[u] * direction[u] + element->offset[v] * direction[v]) / squared_sine;
    if (along < -element->feature->below * ratio || along > element->feature->above * ratio) {
        return;
    }
    const float height = element->pass->target->is_2d ? 0.0f : element->offset[axis] + along * direction[axis];
    const float scale = 1.0f / sqrtf(squared_sine);
    for (; convex != 0; convex &= convex - 1) {
        const uint32_t cell = vxp_word_lowest(convex);
        const float out_u = cell >> u & 1 ? -1.0f : 1.0f, out_v = cell >> v & 1 ? -1.0f : 1.0f;
        const float sign = direction[v] * out_u - direction[u] * out_v < 0.0f ? -scale : scale;
        const float normal_u = direction[v] * sign, normal_v = -direction[u] * sign;
        const float distance = normal_u * element->offset[u] + normal_v * element->offset[v];
        if ((height >= 0.0f) != (cell >> axis & 1) || fabsf(height) > 1.0f || distance > element->range ||
            normal_u * out_u < -CONE_TOLERANCE || normal_v * out_v < -CONE_TOLERANCE) {
            continue;
        }
        const vxp_vec3 normal = vxp_add(vxp_unit_vector(u, normal_u), vxp_unit_vector(v, normal_v));
        const bool is_near = distance < element->radius * (1.0f + NEAR_CROSSING / VXP_ROUNDING);
        if (faces_element(element, normal, is_near ? FLANK_TOLERANCE : CONE_TOLERANCE)) {
            add_contact(element, normal, distance, along / ratio);
        }
    }
}

static void touch_edges(const visitor *element) {
    /* The solid cells whose face towards the lattice point's plane is bare, for each axis. */
    const uint32_t cells = element->cells;
    const uint32_t x = cells & ~((cells & 0x55) << 1 | (cells >> 1 & 0x55));
    const uint32_t y = cells & ~((cells & 0x33) << 2 | (cells >> 2 & 0x33));
    const uint32_t z = cells & ~((cells & 0x0F) << 4 | cells >> 4);
    const vxp_vec3 edge = vxp_placement_axis(&element->pass->placement, element->feature->edge_axis);
    const float direction[3] = {edge.x, edge.y, edge.z};
    cross_edges(element, 0, y & z, direction);
    cross_edges(element, 1, z & x, direction);
    cross_edges(element, 2, x & y, direction);
}

void vxp_collide_element(const vxp_element_pass *pass, const vxp_feature *feature) {
    const float scale = 1.0f / pass->target->desc.cell_size, pair_cell = pass->collision->cell * scale;
    vxp_vec3 place = in_target(pass, vxp_scale(feature->center, pass->terrain->desc.cell_size));
    place.z = pass->target->is_2d ? 0.0f : place.z;
    const vxp_vec3 clamped =
        vxp_add(vxp_vec3_min(vxp_vec3_max(place, pass->target_cells.min), pass->target_cells.max), vxp_splat(0.5f));
    const vxp_ivec3 lattice = {(int32_t)clamped.x, (int32_t)clamped.y, (int32_t)clamped.z};
    const vxp_vec3 offset = vxp_sub(place, vxp_to_vec3(lattice));
    const visitor element = {.pass = pass,
                             .feature = feature,
                             .lattice = {lattice.x, lattice.y, lattice.z},
                             .offset = {offset.x, offset.y, offset.z},
                             .cells = vxp_shape_site(pass->target_shape, lattice.x, lattice.y, lattice.z) & UINT8_MAX,
                             .own = (uint32_t)((offset.x >= 0.0f) | (offset.y >= 0.0f) << 1 | (offset.z >= 0.0f) << 2),
                             .radius = VXP_ROUNDING * pair_cell,
                             .range = (VXP_ROUNDING + VXP_CONTACT_MARGIN) * pair_cell};
    if (is_solid_across(&element, 0)) {
        touch_from_inside(&element);
        return;
    }
    touch_from_outside(&element);
    if (feature->edge_axis >= 0) {
        touch_edges(&element);
    }
}
