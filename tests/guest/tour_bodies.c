/* The part of the tour's frame that uses bodies. It runs no tick with them, since a step that lacks memory for bodies
 * does not fail; tests/bodies covers that. */
#include "guest/spoil.h"

void tour_play_bodies(tour *t, int which) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){1, 1, 1};
    desc.pose.position = (vxp_vec3){4.0f, 3.5f, 0.25f};
    desc.layers = 0;
    vxp_terrain body = {0};
    vxp_vec3 vector = {1.0f, 2.0f, 0.0f}, point = {4.0f, 4.0f, 0.0f};
    CALL(vxp_terrain_create(t->world, &desc, &body));
    CALL(vxp_terrain_write(t->world, body, (vxp_region){.size = desc.size}, &(vxp_cell){1, 2, 3, 1}));
    CALL(vxp_terrain_set_dynamic(WORLD, HANDLE(body), true));
    CALL(vxp_terrain_set_collision_mask(WORLD, HANDLE(body), 3));
    CALL(vxp_body_set_velocity(WORLD, HANDLE(body), FINITE(vector), FINITE(point)));
    CALL(vxp_body_apply_impulse(WORLD, HANDLE(body), FINITE(vector), FINITE(point)));
    CALL(vxp_body_apply_force(WORLD, HANDLE(body), FINITE(vector), FINITE(point)));
    CALL(vxp_body_apply_torque(WORLD, HANDLE(body), FINITE(vector)));
    vxp_body_info info = {0};
    vxp_body_events events = {0};
    vxp_body_stats stats = {0};
    vxp_contact contacts[VXP_MAX_CONTACTS];
    size_t count = 0;
    CALL(vxp_body_get_info(WORLD, HANDLE(body), POINTER(&info)));
    CALL(vxp_world_get_body_events(WORLD, POINTER(&events)));
    CALL(vxp_world_get_body_stats(WORLD, POINTER(&stats)));
    CALL(vxp_terrain_get_contacts(WORLD, HANDLE(body), HANDLE(t->the.terrains[which]), FINITE(vector),
                                  POINTER(contacts), POINTER(&count)));
    ABSORB(info.linear_velocity), ABSORB(info.angular_velocity), ABSORB(events.event_count), ABSORB(stats.bodies),
        ABSORB(count);
    CALL(vxp_terrain_destroy(t->world, body));
}
