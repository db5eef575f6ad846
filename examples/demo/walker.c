#include "demo/walker.h"

#define WALK_SPEED 5.0f
#define JUMP_SPEED 6.0f
#define GRAVITY 18.0f
#define FALL_LIMIT (-40.0f)
#define GROUND_RANGE 0.6f /* Every scene's ground is this near to a height of 0. What is higher is a roof. */
#define ELBOW_ROOM 1.2f
#define SKY_HEIGHT 300.0f

enum { SEARCH_RINGS = 60, BODY_KEY = 1000 };

void demo_reserve_place(demo_app *demo, vxp_vec3 center, float radius) {
    if (demo->reserved_count < DEMO_MAX_RESERVED) {
        demo->reserved[demo->reserved_count++] = (demo_place){center, radius};
    }
}

static bool find_ground(demo_app *demo, float x, float z, vxp_hit *ground) {
    return demo_hit_terrain(demo, (demo_ray){{x, SKY_HEIGHT, z}, {0.0f, -1.0f, 0.0f}}, ground) &&
           fabsf(ground->point.y) < GROUND_RANGE;
}

static bool is_free(demo_app *demo, float x, float z, float radius, vxp_hit *ground) {
    for (const demo_place *taken = demo->reserved; taken < demo->reserved + demo->reserved_count; taken++) {
        if (hypotf(x - taken->center.x, z - taken->center.z) < radius + taken->radius) {
            return false;
        }
    }
    for (int i = 0; i < 8; i++) {
        const float angle = GLM_PI_4f * (float)i;
        if (!find_ground(demo, x + radius * cosf(angle), z + radius * sinf(angle), ground)) {
            return false;
        }
    }
    const float lowest = GROUND_RANGE + radius;
    size_t count = 0;
    demo_check(demo, vxp_world_overlap(demo->world, (vxp_capsule){{x, lowest, z}, {x, lowest + radius, z}, radius},
                                       DEMO_SOLID_LAYER, NULL, 0, &count));
    return count == 0 && find_ground(demo, x, z, ground);
}

bool demo_find_free_place(demo_app *demo, float radius, vxp_vec3 *foot) {
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        for (int step = 0; step <= 6 * ring; step++) {
            const float angle = 2.0f * GLM_PIf * (float)step / (float)(6 * ring + 1);
            vxp_hit ground;
            if (is_free(demo, foot->x + (float)ring * cosf(angle), foot->z + (float)ring * sinf(angle), radius,
                        &ground)) {
                *foot = ground.point;
                return true;
            }
        }
    }
    return false;
}

static vxp_pose body_pose(const demo_camera *camera) {
    const vxp_vec3 feet = camera->walker.position;
    return vxp_pose_at((vxp_vec3){feet.x, feet.y + 0.8f, feet.z});
}

/* The capsule that ploughs through debris. It goes by a key, since a quick load may replace it. */
static vxp_collider find_body(demo_app *demo) {
    vxp_collider body = {0};
    demo_check(demo, vxp_world_find_collider(demo->world, BODY_KEY, &body));
    return body;
}

void demo_start_walking(demo_app *demo, vxp_vec3 foot) {
    demo->camera.walker = (vxp_mover){.position = foot};
    demo->camera.mode = DEMO_CAMERA_WALK;
    demo->camera.pitch = 0.0f;
    vxp_collider_desc body = vxp_collider_desc_default();
    body.shape = VXP_COLLIDER_CAPSULE;
    body.pose = body_pose(&demo->camera);
    body.layers = DEMO_WALKER_LAYER;
    body.key = BODY_KEY;
    demo_check(demo, vxp_collider_create(demo->world, &body, &(vxp_collider){0}));
}

void demo_toggle_walking(demo_app *demo) {
    demo_camera *camera = &demo->camera;
    if (camera->mode == DEMO_CAMERA_WALK) {
        demo_check(demo, vxp_collider_destroy(demo->world, find_body(demo)));
        camera->mode = DEMO_CAMERA_ORBIT;
        camera->pitch = 0.4f;
        return;
    }
    vxp_vec3 foot = demo_ray_point((demo_ray){camera->target, demo_camera_heading(camera, 0.0f, -1.0f)}, 7.0f);
    if (camera->mode == DEMO_CAMERA_ORBIT && demo_find_free_place(demo, ELBOW_ROOM, &foot)) {
        demo_start_walking(demo, foot);
    }
}

void demo_walk(demo_app *demo, vxp_vec3 heading, bool jumps, float seconds) {
    vxp_mover *walker = &demo->camera.walker;
    const vxp_mover_desc desc = vxp_mover_desc_default();
    const float rising = jumps && walker->is_grounded ? JUMP_SPEED : walker->velocity.y - GRAVITY * seconds;
    walker->velocity = (vxp_vec3){heading.x * WALK_SPEED, rising, heading.z * WALK_SPEED};
    demo_check(demo, vxp_world_step_mover(demo->world, &desc, seconds, DEMO_SOLID_LAYER, walker));
    demo_check(demo, vxp_collider_move(demo->world, find_body(demo), body_pose(&demo->camera)));
    if (walker->position.y < FALL_LIMIT) {
        /* Back to where walking starts. */
        demo_toggle_walking(demo);
        demo_toggle_walking(demo);
    }
}
