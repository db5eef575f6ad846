#include "demo/miner.h"

#define RADIUS 0.42f
#define HEIGHT 1.6f
#define SHOULDER 0.8f
#define WALK_SPEED 6.0f
#define JUMP_SPEED 11.0f
#define GRAVITY 24.0f
#define PROP_DEPTH 1.5f /* In front of the terrain and its crumbs. */

enum { SEARCH_STEPS = 48 };

static vxp_vec3 find_room(demo_app *demo, const demo_nest *nest) {
    vxp_vec3 best = nest->start;
    float best_distance = INFINITY;
    for (int i = -1; i < SEARCH_STEPS * SEARCH_STEPS; i++) {
        const int row = i / SEARCH_STEPS;
        const vxp_vec3 place = i < 0 ? nest->start
                                     : (vxp_vec3){nest->width * ((float)(i % SEARCH_STEPS) + 0.5f) / SEARCH_STEPS,
                                                  nest->height * ((float)row + 0.5f) / SEARCH_STEPS, 0.0f};
        const float distance = hypotf(place.x - nest->start.x, place.y - nest->start.y);
        bool is_blocked = true;
        if (distance < best_distance) {
            demo_check(demo, vxp_terrain_overlap(demo->world, demo->terrain, (vxp_capsule){place, place, 0.6f * HEIGHT},
                                                 &is_blocked));
        }
        if (!is_blocked) {
            best = place;
            best_distance = distance;
        }
    }
    if (isinf(best_distance)) {
        vxp_edit_desc room = vxp_edit_desc_default();
        room.position = best;
        room.radius = 1.5f * HEIGHT;
        demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &room, NULL, NULL));
    }
    vxp_hit floor;
    demo_check(demo, vxp_terrain_cast_sphere(demo->world, demo->terrain, best, RADIUS,
                                             (vxp_vec3){0.0f, -nest->height, 0.0f}, &floor));
    return (vxp_vec3){best.x, best.y - floor.distance - RADIUS, 0.0f};
}

static void add_props(demo_miner *miner, demo_app *demo) {
    demo_shapes shapes = {.segments = 16};
    demo_add_ellipsoid(&shapes, (demo_solid){{0.0f, 0.62f, 0.0f}, {0.38f, 0.46f, 0.3f}, .color = 0x2F7BE0});
    demo_add_box(&shapes, (demo_solid){{-0.4f, 0.72f, 0.0f}, {0.14f, 0.26f, 0.15f}, .color = 0xD8452F});
    demo_add_ellipsoid(&shapes, (demo_solid){{0.04f, 1.17f, 0.0f}, {0.32f, 0.3f, 0.3f}, .color = 0xFFC9A0});
    demo_add_ellipsoid(&shapes, (demo_solid){{0.0f, 1.4f, 0.0f}, {0.38f, 0.22f, 0.36f}, .color = 0xFFCE1F});
    demo_add_ellipsoid(&shapes, (demo_solid){{0.37f, 1.43f, 0.0f}, {0.09f, 0.11f, 0.3f}, .color = 0xFFFFFF});
    demo_add_ellipsoid(&shapes, (demo_solid){{0.21f, 1.16f, 0.0f}, {0.05f, 0.07f, 0.36f}, .color = 0x14141E});
    miner->body_prop = demo_add_shapes(demo, &shapes);
    shapes = (demo_shapes){.segments = 10};
    demo_add_box(&shapes, (demo_solid){{0.35f, 0.0f, 0.0f}, {0.42f, 0.1f, 0.1f}, .color = 0xAEB6C4});
    demo_add_box(&shapes, (demo_solid){{0.76f, 0.0f, 0.0f}, {0.08f, 0.15f, 0.12f}, .color = 0xFF8A1F});
    for (int dot = 0; dot < 3; dot++) {
        demo_add_ellipsoid(
            &shapes, (demo_solid){{1.5f + 0.6f * (float)dot, 0.0f, 0.0f}, {0.08f, 0.08f, 0.08f}, .color = 0xFFFFFF});
    }
    miner->arm_prop = demo_add_shapes(demo, &shapes);
    for (size_t i = 0; i < COUNT_OF(miner->boot_props); i++) {
        shapes = (demo_shapes){.segments = 10};
        demo_add_ellipsoid(&shapes, (demo_solid){{0.0f, 0.12f, 0.0f}, {0.22f, 0.13f, 0.13f}, .color = 0xE8E0D0});
        miner->boot_props[i] = demo_add_shapes(demo, &shapes);
    }
}

static vxp_pose body_pose(const demo_miner *miner) {
    return vxp_pose_at((vxp_vec3){miner->mover.position.x, miner->mover.position.y + HEIGHT / 2.0f, 0.0f});
}

static void pose_props(const demo_miner *miner, demo_app *demo) {
    const vxp_vec3 feet = miner->mover.position;
    demo_prop *props = demo->props.items;
    glm_translate_make(props[miner->body_prop].model,
                       (vec3){feet.x, feet.y + 0.04f * fabsf(sinf(miner->stride)), PROP_DEPTH});
    glm_rotate_y(props[miner->body_prop].model, cosf(miner->aim) < 0.0f ? GLM_PIf : 0.0f,
                 props[miner->body_prop].model);
    glm_translate_make(props[miner->arm_prop].model, (vec3){feet.x, feet.y + SHOULDER - 0.1f, PROP_DEPTH + 0.5f});
    glm_rotate_z(props[miner->arm_prop].model, miner->aim, props[miner->arm_prop].model);
    for (size_t i = 0; i < COUNT_OF(miner->boot_props); i++) {
        const float phase = miner->stride + GLM_PIf * (float)i;
        glm_translate_make(
            props[miner->boot_props[i]].model,
            (vec3){feet.x + 0.22f * cosf(phase), feet.y + 0.12f * fmaxf(-sinf(phase), 0.0f), PROP_DEPTH + 0.3f});
    }
}

bool demo_miner_create(demo_miner *miner, demo_app *demo, const demo_nest *nest) {
    *miner = (demo_miner){.mover.position = find_room(demo, nest)};
    vxp_collider_desc body = vxp_collider_desc_default();
    body.shape = VXP_COLLIDER_CAPSULE;
    body.radius = RADIUS;
    body.half_height = HEIGHT / 2.0f - RADIUS;
    body.pose = body_pose(miner);
    add_props(miner, demo);
    if (!demo_check(demo, vxp_collider_create(demo->world, &body, &miner->body))) {
        return false;
    }
    pose_props(miner, demo);
    return true;
}

void demo_miner_step(demo_miner *miner, demo_app *demo, float walk, bool jumps, float seconds) {
    vxp_mover *mover = &miner->mover;
    vxp_mover_desc desc = vxp_mover_desc_default();
    desc.radius = RADIUS;
    desc.height = HEIGHT;
    desc.max_slope = 1.05f;
    const float grip = 1.0f - expf((mover->is_grounded ? -20.0f : -6.0f) * seconds);
    mover->velocity.x = glm_lerp(mover->velocity.x, walk * WALK_SPEED, grip);
    mover->velocity.y = jumps && mover->is_grounded ? JUMP_SPEED : mover->velocity.y - GRAVITY * seconds;
    demo_check(demo, vxp_world_step_mover(demo->world, &desc, seconds, DEMO_SOLID_LAYER, mover));
    demo_check(demo, vxp_collider_move(demo->world, miner->body, body_pose(miner)));
    miner->stride += mover->is_grounded ? 2.6f * mover->velocity.x * seconds : 0.0f;
    pose_props(miner, demo);
}

vxp_vec3 demo_miner_reach(const demo_miner *miner, float distance) {
    const vxp_vec3 feet = miner->mover.position;
    return (vxp_vec3){feet.x + distance * cosf(miner->aim), feet.y + SHOULDER + distance * sinf(miner->aim), 0.0f};
}

void demo_miner_aim_at(demo_miner *miner, vxp_vec3 point) {
    const vxp_vec3 shoulder = demo_miner_reach(miner, 0.0f);
    miner->aim = atan2f(point.y - shoulder.y, point.x - shoulder.x);
}
