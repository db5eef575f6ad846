/* Snaps a long body that is struck from the side, so that a fallen tower breaks into sections.
 *
 * The body is taken to be a beam with the same mass and inertia. A force F across a free beam of length L bends it by
 * about F L / 7, wherever it acts, and most at a place between the force and the middle. */
#include "base/material.h"
#include "terrain/cells/mass.h"
#include "terrain/edit/fracture.h"
#include "world/damage/breakage.h"

#define MOMENT_SHARE (1.0f / 7.0f)

/* How far that place is from the middle, as a share of the way to the force. */
#define PLACE_SHARE 0.3f

/* An impulse is taken to act for this long. */
#define CONTACT_SECONDS 0.08f

/* A shorter body does not snap. These are multiples of its fragment size, and of its depth along the force. */
#define MIN_FRAGMENTS 3.5f
#define MIN_DEPTHS 1.3f

/* The sides of a box with the body's inertia about the axes of its grid. */
static vxp_vec3 equivalent_box(const vxp_mass *mass) {
    const float x = mass->inertia[0], y = mass->inertia[4], z = mass->inertia[8], scale = 6.0f / mass->mass;
    return (vxp_vec3){sqrtf(fmaxf((y + z - x) * scale, 0.0f)), sqrtf(fmaxf((x + z - y) * scale, 0.0f)),
                      sqrtf(fmaxf((x + y - z) * scale, 0.0f))};
}

bool vxp_find_snap(vxp_world *world, const vxp_body_impact *impact, int which, vxp_breakage *snap) {
    vxp_victim side = snap->sides[which];
    vxp_terrain_state *terrain = side.terrain;
    if (side.material == NULL || !terrain->desc.is_dynamic || side.material->fragment_size == 0.0f) {
        return false;
    }
    const float cell = terrain->desc.cell_size, fragment = (float)vxp_fragment_cells(terrain, side.material) * cell;
    const vxp_mass mass = vxp_terrain_mass(world, terrain);
    const vxp_vec3 box = equivalent_box(&mass);
    const float length = vxp_largest(box);
    const vxp_vec3 axis = {box.x == length ? 1.0f : 0.0f, box.x < length && box.y == length ? 1.0f : 0.0f,
                           box.x < length && box.y < length ? 1.0f : 0.0f};
    const vxp_vec3 normal = vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), impact->normal);
    const vxp_vec3 across = vxp_add_scaled(normal, axis, -vxp_dot(normal, axis));
    const float depth = fmaxf(vxp_length(vxp_multiply(box, vxp_direction(across, axis))), cell);
    if (length < MIN_FRAGMENTS * fragment || length < MIN_DEPTHS * depth) {
        return false;
    }
    const float area = (float)terrain->solid_cells * cell * cell * cell / length;
    const float moment = MOMENT_SHARE * length * vxp_length(across) * impact->impulse / CONTACT_SECONDS;
    if (6.0f * moment / (area * depth) <= vxp_material_strengths(side.material).tensile) {
        return false;
    }
    const float along = vxp_dot(vxp_sub(vxp_pose_unapply(terrain->desc.pose, impact->point), mass.center), axis);
    const float radius = 0.5f * (vxp_length(vxp_add_scaled(box, axis, -length)) + fragment);
    side.crater = 0.0f;
    side.zone = fminf(fmaxf(radius, fragment) / cell, VXP_MAX_BREAK_RADIUS);
    snap->point = vxp_pose_apply(terrain->desc.pose, vxp_add_scaled(mass.center, axis, PLACE_SHARE * along));
    snap->sides[which] = side;
    snap->sides[1 - which].crater = snap->sides[1 - which].zone = 0.0f;
    return true;
}
