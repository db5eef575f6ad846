/* A terrain against a collider or a solid border. The terrain's elements are tested against the shape's distance
 * function, and the shape's own corners, or the ends of a capsule, against the terrain's cells. */
#include "base/check.h"
#include "bodies/collision.h"
#include "scene/collider.h"
#include "terrain/query/collide.h"

/* In cells: the terrain is looked at this far beyond the shape. */
#define SEARCH_MARGIN 2.0f

/* Halvings in the search for an edge's nearest point. */
#define EDGE_HALVINGS 6

/* A rounded box about the origin; or, with a normal, the solid behind a plane. */
typedef struct solid {
    vxp_vec3 core;
    float radius;
    vxp_vec3 plane_normal;
    float plane_offset;
    bool is_plane;
} solid;

static float distance_from(const solid *shape, vxp_vec3 point, vxp_vec3 *normal) {
    if (shape->is_plane) {
        *normal = shape->plane_normal;
        return vxp_dot(point, shape->plane_normal) - shape->plane_offset;
    }
    const vxp_vec3 gap = vxp_sub(point, vxp_vec3_min(vxp_vec3_max(point, vxp_scale(shape->core, -1.0f)), shape->core));
    const float distance = vxp_length(gap);
    if (distance > 1.0e-12f) {
        *normal = vxp_scale(gap, 1.0f / distance);
        return distance - shape->radius;
    }
    const vxp_vec3 depths = vxp_sub(vxp_vec3_abs(point), shape->core);
    const int axis = vxp_largest_axis(depths);
    *normal = vxp_unit_vector(axis, vxp_component(point, axis) < 0.0f ? -1.0f : 1.0f);
    return vxp_largest(depths) - shape->radius;
}

/* How far along an edge, in cells, its nearest point is. False if that is another element's, or a corner's. */
static bool find_nearest_on_edge(const solid *shape, vxp_vec3 center, vxp_vec3 direction, float cell, float *along) {
    float low = -0.5f, high = 0.5f;
    vxp_vec3 at_low, at_high;
    distance_from(shape, vxp_add_scaled(center, direction, low * cell), &at_low);
    distance_from(shape, vxp_add_scaled(center, direction, high * cell), &at_high);
    const float low_slope = vxp_dot(at_low, direction), high_slope = vxp_dot(at_high, direction);
    *along = 0.0f;
    if (low_slope >= 0.0f || high_slope < 0.0f) {
        return !shape->is_plane && VXP_MAX(fabsf(low_slope), fabsf(high_slope)) < VXP_ALONG_COSINE;
    }
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        vxp_vec3 normal;
        distance_from(shape, vxp_add_scaled(center, direction, *along * cell), &normal);
        if (vxp_dot(normal, direction) < 0.0f) {
            low = *along;
        } else {
            high = *along;
        }
        *along = 0.5f * (low + high);
    }
    return true;
}

static void test_element(const vxp_element_pass *pass, const solid *shape, const vxp_feature *feature) {
    vxp_collision *collision = pass->collision;
    const float cell = pass->terrain->desc.cell_size, radius = VXP_ROUNDING * collision->cell;
    const float range = radius + VXP_CONTACT_MARGIN * collision->cell;
    vxp_vec3 center = vxp_scale(feature->center, cell), normal;
    const vxp_vec3 placed = vxp_place_point(&pass->placement, center);
    float distance = distance_from(shape, placed, &normal);
    const float gap = distance - range - (feature->edge_axis >= 0 ? 0.5f * cell : 0.0f);
    collision->gap = VXP_MIN(collision->gap, gap);
    if (gap < 0.0f && feature->edge_axis >= 0) {
        float along;
        if (!find_nearest_on_edge(shape, placed, vxp_placement_axis(&pass->placement, feature->edge_axis), cell,
                                  &along)) {
            return;
        }
        center = vxp_add(center, vxp_unit_vector(feature->edge_axis, along * cell));
        distance = distance_from(shape, vxp_place_point(&pass->placement, center), &normal);
    }
    if (distance < range) {
        const vxp_vec3 anchor = vxp_add_scaled(center, vxp_mat3_unapply(&pass->placement.axes, normal), -radius);
        vxp_collision_add(collision, pass->side, anchor, normal, distance - radius);
    }
}

static void test_tile(const vxp_element_pass *pass, const solid *shape, vxp_ivec3 at, vxp_element_kind kind) {
    const vxp_tile *tile = vxp_shape_tile(pass->shape, at);
    const float cell = pass->terrain->desc.cell_size, rounding = VXP_ROUNDING * pass->collision->cell / cell;
    for (size_t batch = 0; batch < tile->batch_counts[kind]; batch++) {
        const vxp_quad *spheres = &tile->spheres[kind][batch / 4], *elements = &tile->elements[kind][2 * batch];
        const vxp_vec3 tenths = {spheres->rows[0][batch % 4], spheres->rows[1][batch % 4], spheres->rows[2][batch % 4]};
        const vxp_vec3 center = vxp_scale(vxp_add_scaled(vxp_tile_origin(at), tenths, 1.0f / VXP_TENTHS), cell);
        /* One more cell covers an element's own length and the margin. */
        const float reach = ((float)spheres->rows[3][batch % 4] / VXP_TENTHS + 1.0f) * cell;
        vxp_vec3 normal;
        const float gap = distance_from(shape, vxp_place_point(&pass->placement, center), &normal) - reach;
        if (gap > 0.0f) {
            pass->collision->gap = VXP_MIN(pass->collision->gap, gap);
            continue;
        }
        for (uint32_t i = 0; i < 8 && elements[i / 4].rows[3][i % 4] != 0; i++) {
            const vxp_feature feature = vxp_feature_of(&elements[i / 4], i % 4, kind, vxp_tile_origin(at), rounding);
            test_element(pass, shape, &feature);
        }
    }
}

/* `box` is in the terrain's space. */
static vxp_result test_elements(vxp_element_pass *pass, const solid *shape, vxp_bounds box) {
    vxp_collision *collision = pass->collision;
    vxp_instance *instance = collision->sides[pass->side];
    const vxp_region tiles = vxp_tiles_near(instance, box);
    if (vxp_region_is_empty(tiles)) {
        return VXP_OK;
    }
    VXP_TRY(vxp_shape_require(collision->builder, instance, tiles));
    pass->shape = instance->shape;
    vxp_ivec3 at = tiles.min;
    do {
        test_tile(pass, shape, at, VXP_CORNER_ELEMENTS);
        if (!shape->is_plane) {
            test_tile(pass, shape, at, VXP_EDGE_ELEMENTS);
        }
    } while (vxp_region_step(tiles, &at));
    return VXP_OK;
}

static vxp_result test_plane(vxp_element_pass *pass, vxp_vec3 normal, float offset) {
    vxp_collision *collision = pass->collision;
    const vxp_bounds own = collision->sides[pass->side]->desc.local_bounds,
                     placed = vxp_place_box(&pass->placement, own);
    const float lowest = VXP_MIN(vxp_dot(placed.min, normal), vxp_dot(placed.max, normal));
    const float gap = lowest - offset - VXP_CONTACT_MARGIN * collision->cell;
    if (gap > 0.0f) {
        collision->gap = VXP_MIN(collision->gap, gap);
        return VXP_OK;
    }
    return test_elements(pass, &(solid){.plane_normal = normal, .plane_offset = offset, .is_plane = true}, own);
}

vxp_result vxp_collide_with_border(vxp_collision *collision, int terrain_side) {
    vxp_element_pass pass = vxp_element_pass_of(collision, terrain_side);
    const vxp_vec3 size = collision->sides[!terrain_side]->desc.local_bounds.max;
    for (int axis = 0; axis < (pass.target->is_2d ? 2 : 3); axis++) {
        VXP_TRY(test_plane(&pass, vxp_unit_vector(axis, 1.0f), 0.0f));
        VXP_TRY(test_plane(&pass, vxp_unit_vector(axis, -1.0f), -vxp_component(size, axis)));
    }
    return VXP_OK;
}

typedef struct ball {
    const vxp_element_pass *pass;
    vxp_vec3 center; /* In the collider's space. */
    vxp_point place; /* In the terrain's cells. */
    float radius;
} ball;

/* Whether the box's nearest point to the ball is on the surface of the cells, and not on a seam between boxes. */
static bool is_bare(const ball *sphere, const vxp_box *box, vxp_point gap) {
    const vxp_box centers = vxp_box_around(box->min, box->max, -0.5);
    const vxp_point cell = vxp_box_clamp(&centers, sphere->place);
    for (int axis = 0; axis < 3; axis++) {
        vxp_point next = cell;
        next.at[axis] += gap.at[axis] < 0.0 ? -1.0 : 1.0;
        if (gap.at[axis] != 0.0 && vxp_terrain_is_solid(sphere->pass->terrain, vxp_cell_of_point(next))) {
            return false;
        }
    }
    return true;
}

static void touch_boxes(void *user, const vxp_box *boxes, size_t count) {
    const ball *sphere = user;
    const vxp_element_pass *pass = sphere->pass;
    vxp_collision *collision = pass->collision;
    const float cell = pass->terrain->desc.cell_size;
    for (size_t i = 0; i < count; i++) {
        const vxp_point gap = vxp_point_sub(sphere->place, vxp_box_clamp(&boxes[i], sphere->place));
        const float separation = (float)vxp_point_length(gap) * cell - sphere->radius;
        collision->gap = VXP_MIN(collision->gap, separation - VXP_CONTACT_MARGIN * cell);
        if (separation < VXP_CONTACT_MARGIN * cell && is_bare(sphere, &boxes[i], gap)) {
            /* A centre inside the cells leaves by the way that leads away from the terrain's middle. */
            const vxp_vec3 away =
                vxp_sub(vxp_unplace_point(&pass->placement, sphere->center), collision->sides[pass->side]->desc.pivot);
            const vxp_vec3 normal =
                vxp_direction(vxp_point_to_vec3(gap), vxp_direction(away, (vxp_vec3){0.0f, 1.0f, 0.0f}));
            const vxp_vec3 anchor =
                vxp_add_scaled(sphere->center, vxp_mat3_apply(&pass->placement.axes, normal), -sphere->radius);
            vxp_collision_add(collision, !pass->side, anchor, normal, separation);
        }
    }
}

static void test_corners(const vxp_element_pass *pass, const solid *shape) {
    const float cell = pass->terrain->desc.cell_size;
    const float rounding = VXP_MIN(VXP_ROUNDING * cell, vxp_smallest(shape->core));
    const vxp_vec3 core = vxp_sub(shape->core, vxp_splat(rounding));
    for (int corner = 0; corner < 8; corner++) {
        if ((corner & 1 && core.x == 0.0f) || (corner & 2 && core.y == 0.0f) || (corner & 4 && core.z == 0.0f)) {
            continue;
        }
        ball sphere = {pass, vxp_bounds_corner((vxp_bounds){vxp_scale(core, -1.0f), core}, corner),
                       .radius = shape->radius + rounding};
        sphere.place = vxp_point_scale(vxp_point_of(vxp_unplace_point(&pass->placement, sphere.center)), 1.0 / cell);
        sphere.place.at[2] = pass->terrain->is_2d ? 0.5 : sphere.place.at[2];
        const vxp_box around = vxp_box_around(sphere.place, sphere.place, sphere.radius / cell + SEARCH_MARGIN);
        vxp_nearby_visit(&(vxp_nearby){.terrain = pass->terrain}, around, touch_boxes, &sphere);
    }
}

vxp_result vxp_collide_with_collider(vxp_collision *collision, int terrain_side) {
    vxp_element_pass pass = vxp_element_pass_of(collision, terrain_side);
    const vxp_instance *instance = collision->sides[!terrain_side];
    const vxp_collider_state *collider = instance->desc.object;
    if (collider->desc.shape == VXP_COLLIDER_PLANE) {
        return test_plane(&pass, (vxp_vec3){0.0f, 1.0f, 0.0f}, 0.0f);
    }
    if (pass.terrain->is_2d) {
        /* The prism's elements are taken at the depth of the collider's centre. */
        const float depth = vxp_unplace_point(&pass.placement, (vxp_vec3){0}).z - 0.5f * collision->cell;
        pass.placement.position = vxp_add_scaled(pass.placement.position, pass.placement.axes.z, depth);
    }
    collision->gap = VXP_MIN(collision->gap, (SEARCH_MARGIN - VXP_CONTACT_MARGIN) * collision->cell);
    const solid shape = {.core = collider->core, .radius = collider->radius};
    const vxp_placement inverse = vxp_placement_inverse(&pass.placement);
    test_corners(&pass, &shape);
    return test_elements(
        &pass, &shape,
        vxp_bounds_grow(vxp_place_box(&inverse, instance->desc.local_bounds), SEARCH_MARGIN * collision->cell));
}
