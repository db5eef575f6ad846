/* The contacts between two terrains, for games with their own physics engine. */
#include "base/check.h"
#include "bodies/state.h"

static vxp_contact describe(const vxp_collision *collision, const vxp_candidate *found, int a_side) {
    const vxp_pose pose = collision->sides[1]->motion.target;
    const vxp_vec3 first_outward = vxp_scale(vxp_mat3_unapply(&collision->start.axes, found->normal), -1.0f);
    vxp_contact contact = {.point = vxp_pose_apply(pose, vxp_scale(vxp_add(found->point, found->anchors[1]), 0.5f)),
                           .normal = vxp_scale(vxp_rotate(pose.rotation, found->normal), a_side == 0 ? 1.0f : -1.0f),
                           .separation = found->separation * collision->cell};
    contact.materials[a_side] = vxp_contact_material(collision->sides[0], found->anchors[0], first_outward);
    contact.materials[!a_side] = vxp_contact_material(collision->sides[1], found->anchors[1], found->normal);
    return contact;
}

vxp_result vxp_terrain_get_contacts(vxp_world *world, vxp_terrain a, vxp_terrain b, vxp_vec3 translation,
                                    vxp_contact *contacts, size_t *count) {
    VXP_ENTER(world);
    const vxp_terrain_state *a_state = vxp_object_get(world, &vxp_terrain_kind, a.id, "a");
    const vxp_terrain_state *b_state = a_state != NULL ? vxp_object_get(world, &vxp_terrain_kind, b.id, "b") : NULL;
    if (b_state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE(world, a_state != b_state, "a and b are the same terrain; pass two different ones");
    VXP_TRY(vxp_check_vec3(world, "translation", translation));
    VXP_REQUIRE_POINTER(world, contacts);
    VXP_REQUIRE_POINTER(world, count);
    vxp_instance *a_instance = vxp_instance_at(world, a_state->instance),
                 *b_instance = vxp_instance_at(world, b_state->instance);
    vxp_collision collision;
    VXP_TRY(vxp_collision_start(&collision, world, a_instance, b_instance));
    const int a_side = collision.sides[0] != a_instance;
    const vxp_pose base = collision.sides[1]->motion.target, start = collision.sides[0]->motion.target;
    const vxp_pose end = {vxp_add_scaled(start.position, translation, a_side == 0 ? 1.0f : -1.0f), start.rotation};
    VXP_TRY(vxp_collision_sweep(&collision, vxp_pose_within(base, start), vxp_pose_within(base, end)));
    vxp_collision_reduce(&collision);
    for (uint32_t i = 0; i < collision.count; i++) {
        contacts[i] = describe(&collision, &collision.candidates[i], a_side);
    }
    *count = collision.count;
    return VXP_OK;
}
