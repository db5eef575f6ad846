/* A held body is steered by its velocity, so it still collides with everything on its way. */
#include "demo/grab.h"

#define PULL 10.0f /* Speed for each unit between the body and the pointer. */
#define CARRY_SPEED 25.0f
#define THROW_SPEED 22.0f

static bool is_flat(const demo_app *demo) {
    return demo->camera.mode == DEMO_CAMERA_FLAT;
}

static void set_speed(demo_app *demo, vec3 way, float speed) {
    way[2] = is_flat(demo) ? 0.0f : way[2];
    glm_vec3_scale_as(way, speed, way);
    demo_check(demo, vxp_body_set_velocity(demo->world, demo->held, (vxp_vec3){way[0], way[1], way[2]}, (vxp_vec3){0}));
}

/* A blast may have destroyed the body since it was picked up. */
static bool find_held(demo_app *demo, vxp_body_info *body) {
    if (demo->held.id != 0 && vxp_body_get_info(demo->world, demo->held, body) != VXP_OK) {
        demo->held = (vxp_terrain){0};
    }
    return demo->held.id != 0;
}

void demo_toggle_grab(demo_app *demo) {
    const demo_ray ray = demo_pointer_ray(demo);
    vxp_hit hit;
    vxp_body_info body;
    demo->held = demo->held.id == 0 && demo_hit_terrain(demo, ray, &hit) ? hit.terrain : (vxp_terrain){0};
    if (find_held(demo, &body)) {
        demo->held_distance = demo_distance(ray.origin, body.center);
    }
}

void demo_carry(demo_app *demo) {
    vxp_body_info body;
    if (find_held(demo, &body)) {
        const vxp_vec3 goal = demo_ray_point(demo_pointer_ray(demo), demo->held_distance);
        vec3 way = {goal.x - body.center.x, goal.y - body.center.y, is_flat(demo) ? 0.0f : goal.z - body.center.z};
        set_speed(demo, way, fminf(PULL * glm_vec3_norm(way), CARRY_SPEED));
    }
}

/* Away from the eye, or in a flat view away from its middle. */
void demo_throw(demo_app *demo) {
    vxp_body_info body;
    if (find_held(demo, &body)) {
        const vxp_vec3 from = is_flat(demo) ? demo->camera.target : demo_pointer_ray(demo).origin;
        set_speed(demo, (vec3){body.center.x - from.x, body.center.y - from.y, body.center.z - from.z}, THROW_SPEED);
        demo->held = (vxp_terrain){0};
        demo->throws++;
    }
}
