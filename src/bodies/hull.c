#include "bodies/hull.h"

#include "bodies/wide.h"

#include <string.h>

/* The search for an axis has this many tries, and turns it by this many radians between them. The next search goes on
 * from the best axis, so more tries cost more than they save. */
#define AXIS_TRIES 2
#define AXIS_TURN 0.25f

/* Heights are compared in this many steps a cell. An octant has fewer corners than this. Both fit in a float. */
enum { HEIGHT_STEPS = 256, NUMBERS = 1024 };

/* Whether `a` is at least as far as `b` in every direction of the octant. */
static bool passes(const uint8_t a[3], const uint8_t b[3], uint32_t octant) {
    bool is_ahead = true;
    for (int axis = 0; axis < 3; axis++) {
        is_ahead &= octant >> axis & 1 ? a[axis] >= b[axis] : a[axis] <= b[axis];
    }
    return is_ahead;
}

static void add_corner(vxp_hull_draft *draft, const uint8_t corner[3], uint32_t octant) {
    uint8_t(*corners)[3] = draft->corners[octant];
    uint32_t *count = &draft->counts[octant];
    for (uint32_t i = *count; i > 0; i--) {
        if (passes(corners[i - 1], corner, octant)) {
            return;
        }
        if (passes(corner, corners[i - 1], octant)) {
            memmove(corners[i - 1], corners[--*count], sizeof corners[0]);
        }
    }
    memcpy(corners[(*count)++], corner, sizeof corners[0]);
}

void vxp_hull_draft_add(vxp_hull_draft *draft, const vxp_tile *tile, vxp_ivec3 origin) {
    const int32_t first[3] = {origin.x, origin.y, origin.z};
    for (uint32_t i = 0; i < VXP_BATCH_ELEMENTS * tile->batch_counts[VXP_CORNER_ELEMENTS]; i++) {
        const vxp_quad *quad = &tile->elements[VXP_CORNER_ELEMENTS][i / 4];
        uint8_t corner[3];
        uint32_t octant = 0;
        for (int axis = 0; axis < 3; axis++) {
            const bool is_high = quad->rows[axis][i % 4] % VXP_TENTHS == VXP_ELEMENT_HIGH;
            corner[axis] = (uint8_t)(first[axis] + quad->rows[axis][i % 4] / VXP_TENTHS + is_high);
            octant |= (uint32_t)is_high << axis;
        }
        if (quad->rows[3][i % 4] != 0) {
            add_corner(draft, corner, octant);
        }
    }
}

size_t vxp_hull_draft_quads(const vxp_hull_draft *draft) {
    size_t count = 0;
    for (int octant = 0; octant < 8; octant++) {
        count += vxp_divide_up(draft->counts[octant], 4);
    }
    return count;
}

/* Returns the box around the corners, and sets the farthest of them from `center`. */
static vxp_bounds measure_corners(const vxp_hull_draft *draft, vxp_vec3 center, float *radius) {
    vxp_bounds box = vxp_bounds_none();
    float squared = 0.0f;
    for (int octant = 0; octant < 8; octant++) {
        for (uint32_t i = 0; i < draft->counts[octant]; i++) {
            const uint8_t *corner = draft->corners[octant][i];
            const vxp_vec3 point = {corner[0], corner[1], corner[2]}, offset = vxp_sub(point, center);
            box = vxp_bounds_include(box, point);
            squared = VXP_MAX(squared, vxp_dot(offset, offset));
        }
    }
    *radius = sqrtf(squared);
    return box;
}

vxp_hull vxp_hull_draft_finish(const vxp_hull_draft *draft, vxp_quad *quads) {
    vxp_hull hull = {.corners = draft->counts[0] > 0 ? quads : NULL};
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t count = draft->counts[octant], quad_count = vxp_divide_up(count, 4);
        for (uint32_t i = 0; i < 4 * quad_count; i++) {
            for (int axis = 0; axis < 3; axis++) {
                quads[hull.starts[octant] + i / 4].rows[axis][i % 4] = draft->corners[octant][i % count][axis];
            }
        }
        hull.starts[octant + 1] = (uint16_t)(hull.starts[octant] + quad_count);
    }
    if (hull.corners != NULL) {
        hull.center = vxp_bounds_center(measure_corners(draft, (vxp_vec3){0}, &hull.radius));
        measure_corners(draft, hull.center, &hull.radius);
    }
    return hull;
}

vxp_vec3 vxp_hull_support(const vxp_instance *instance, vxp_vec3 direction) {
    const int octant = (direction.x > 0.0f) | (direction.y > 0.0f) << 1 | (direction.z > 0.0f) << 2;
    const vxp_hull *hull = vxp_hull_of(instance);
    if (hull == NULL) {
        return vxp_bounds_corner(instance->desc.local_bounds, octant);
    }
    /* A corner's key is its height in whole steps with its number below that, so the largest key names the winner. */
    const vxp_wide x = vxp_wide_splat(direction.x * HEIGHT_STEPS), y = vxp_wide_splat(direction.y * HEIGHT_STEPS),
                   z = vxp_wide_splat(direction.z * HEIGHT_STEPS);
    const vxp_quad *quads = &hull->corners[hull->starts[octant]], *end = &hull->corners[hull->starts[octant + 1]];
    vxp_wide best = vxp_wide_splat(-INFINITY), numbers = vxp_wide_of(0.0f, 1.0f, 2.0f, 3.0f);
    for (const vxp_quad *quad = quads; quad < end; quad++) {
        vxp_wide rows[4];
        vxp_wide_of_bytes(quad->rows, rows);
        const vxp_wide heights =
            vxp_wide_add_product(vxp_wide_add_product(vxp_wide_mul(rows[0], x), rows[1], y), rows[2], z);
        best = vxp_wide_max(best, vxp_wide_add_product(numbers, vxp_wide_truncate(heights), vxp_wide_splat(NUMBERS)));
        numbers = vxp_wide_add(numbers, vxp_wide_splat(4.0f));
    }
    const uint32_t winner = (uint32_t)(int32_t)vxp_wide_largest(best) % NUMBERS;
    const vxp_quad *quad = &quads[winner / 4];
    return vxp_scale((vxp_vec3){quad->rows[0][winner % 4], quad->rows[1][winner % 4], quad->rows[2][winner % 4]},
                     instance->shape->cell_size);
}

vxp_bounds vxp_hull_bounds(const vxp_instance *instance) {
    if (vxp_hull_of(instance) == NULL) {
        return instance->tick_bounds;
    }
    const vxp_pose pose = instance->motion.tick_pose;
    const vxp_mat3 axes = vxp_mat3_of(vxp_quat_inverse(pose.rotation));
    const vxp_vec3 directions[3] = {axes.x, axes.y, axes.z};
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = vxp_dot(directions[axis], vxp_hull_support(instance, vxp_scale(directions[axis], -1.0f)));
        high[axis] = vxp_dot(directions[axis], vxp_hull_support(instance, directions[axis]));
    }
    return (vxp_bounds){vxp_add(pose.position, (vxp_vec3){low[0], low[1], low[2]}),
                        vxp_add(pose.position, (vxp_vec3){high[0], high[1], high[2]})};
}

/* The first's lowest point along the axis, in the second's space. */
static vxp_vec3 lowest_point(const vxp_collision *collision, const vxp_placement *placement, vxp_vec3 axis) {
    const vxp_vec3 down = vxp_scale(vxp_mat3_unapply(&placement->axes, axis), -1.0f);
    return vxp_place_point(placement, vxp_hull_support(collision->sides[0], down));
}

static vxp_vec3 first_guess(const vxp_collision *collision) {
    const vxp_instance *second = collision->sides[1];
    const vxp_vec3 center = vxp_place_point(&collision->start, collision->sides[0]->desc.pivot);
    if (vxp_hull_of(second) == NULL) {
        const vxp_bounds box = second->desc.local_bounds;
        return vxp_direction(vxp_sub(center, vxp_vec3_min(vxp_vec3_max(center, box.min), box.max)), (vxp_vec3){0});
    }
    return vxp_vec3_equal(collision->old->axis, (vxp_vec3){0})
               ? vxp_direction(vxp_sub(center, second->desc.pivot), (vxp_vec3){0})
               : collision->old->axis;
}

/* The separation along an axis grows as the axis turns towards the line between the two nearest points. */
bool vxp_collision_find_axis(vxp_collision *collision, float half_turn_cosine) {
    const float margin = VXP_CONTACT_MARGIN * collision->cell;
    /* A turning point leaves the straight line between its two ends by at most the height of its arc. */
    const float needed = margin + collision->sides[0]->reach * (1.0f - fabsf(half_turn_cosine));
    const bool is_swept = collision->distance > VXP_CONTACT_COVER * collision->cell;
    const int tries = vxp_hull_of(collision->sides[1]) != NULL ? AXIS_TRIES : 1;
    vxp_vec3 axis = first_guess(collision);
    float best = -INFINITY;
    for (int i = 0; i < tries && !vxp_vec3_equal(axis, (vxp_vec3){0}); i++) {
        const vxp_vec3 highest = vxp_hull_support(collision->sides[1], axis);
        const vxp_vec3 at_start = vxp_sub(lowest_point(collision, &collision->start, axis), highest);
        const vxp_vec3 at_end = is_swept ? vxp_sub(lowest_point(collision, &collision->end, axis), highest) : at_start;
        const vxp_vec3 nearer = vxp_dot(at_end, axis) < vxp_dot(at_start, axis) ? at_end : at_start;
        const float separation = vxp_dot(nearer, axis);
        if (separation > best) {
            best = separation;
            collision->axis = axis;
            collision->second_top = vxp_dot(highest, axis);
            collision->start_clearance = vxp_dot(at_start, axis);
        }
        if (separation > needed) {
            collision->gap = VXP_MIN(collision->start_clearance - margin, VXP_MAX_GAP * collision->cell);
            return true;
        }
        const vxp_vec3 across = vxp_direction(vxp_add_scaled(nearer, axis, -separation), (vxp_vec3){0});
        axis = vxp_direction(vxp_add_scaled(axis, across, AXIS_TURN), axis);
    }
    return false;
}
