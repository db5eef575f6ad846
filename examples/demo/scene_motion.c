/* Meshes that move: a ball that ripples and dents, and a VAT crowd. Debris meets both only through the depth buffer. */
#include "demo/builder.h"
#include "demo/crowd.h"
#include "demo/walker.h"

#define BALL_RADIUS 4.2f
#define CROWD_RADIUS 15.5f
#define RIPPLES 4
#define SECONDS_IN_PIECES 4.0
#define SECONDS_TO_GROW 0.7

static const vxp_vec3 ball_center = {0.0f, 0.6f + BALL_RADIUS, 0.0f};

typedef struct motion {
    demo_crowd crowd;
    vxp_pool confetti, cubes;
    vxp_deformer ball;
    vxp_mesh ball_mesh;
    vxp_voxels ball_voxels;
    int ball_prop, hits;
    double ball_whole_since;
    vxp_displacement layers[1 + RIPPLES]; /* A slow swell, and the latest ripples. */
} motion;

static bool build_plaza(demo_app *demo) {
    static const uint32_t leaves[] = {0x4F9A3C, 0xE58FB0, 0x6FAE3A, 0xE0A030};
    demo_builder builder;
    if (!demo_builder_begin(&builder, demo, (vxp_vec3){-26.0f, -2.0f, -26.0f}, (vxp_vec3){26.0f, 10.0f, 26.0f},
                            demo->quality == DEMO_LOW ? 0.4f : 0.2f)) {
        return false;
    }
    demo_build_ground(&builder);
    demo_build_box(&builder, (vxp_vec3){-17.2f, -0.4f, -17.2f}, (vxp_vec3){17.2f, 0.0f, 17.2f},
                   (demo_paint){0xA89F98, DEMO_STONE, DEMO_PAVING});
    demo_build_box(&builder, (vxp_vec3){-3.2f, 0.0f, -3.2f}, (vxp_vec3){3.2f, 0.8f, 3.2f},
                   (demo_paint){0x9A5240, DEMO_STONE, DEMO_BRICKS});
    for (int i = 0; i < 16; i++) {
        const float along = -21.5f + 43.0f * (float)(i % 8) / 7.0f, depth = demo_random(demo, -22.5f, -20.5f);
        const vxp_vec3 foot = i < 8 ? (vxp_vec3){along, 0.0f, depth} : (vxp_vec3){depth, 0.0f, along};
        demo_build_tree(&builder, foot, demo_random(demo, 6.0f, 8.5f), leaves[i % 4]);
    }
    for (int i = 0; i < 8; i++) {
        const float angle = GLM_PI_4f * ((float)i + 0.5f);
        demo_build_lamp(&builder, demo, (vxp_vec3){11.5f * sinf(angle), 0.0f, 11.5f * cosf(angle)});
    }
    demo_reserve_place(demo, ball_center, CROWD_RADIUS);
    return demo_builder_finish(&builder, demo);
}

static bool create_debris(motion *scene, demo_app *demo) {
    static const uint32_t capacities[] = {[DEMO_LOW] = 1u << 15, [DEMO_MEDIUM] = 1u << 18, [DEMO_HIGH] = 1u << 20};
    static const vxp_cell colors[][2] = {{{255, 60, 110, 1}, {255, 170, 40, 1}},
                                         {{40, 220, 255, 1}, {150, 90, 255, 1}}};
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = capacities[demo->quality];
    scene->cubes = demo_add_pool(demo, &pool);
    pool.capacity /= 4;
    pool.restitution = 0.55f;
    pool.friction = 0.2f;
    scene->confetti = demo_add_pool(demo, &pool);
    vxp_style_desc style = vxp_style_desc_default();
    style.key_count = 3;
    for (int glows = 0; glows < 2; glows++) {
        style.keys[0] = (vxp_style_key){0.0f, {1.0f, 1.0f, 1.0f}, 1.0f, glows ? 1.6f : 0.15f};
        style.keys[1] = (vxp_style_key){0.8f, {1.0f, 1.0f, 1.0f}, 1.0f, glows ? 0.5f : 0.0f};
        style.keys[2] = (vxp_style_key){1.0f, {1.0f, 1.0f, 1.0f}, 0.0f, 0.0f};
        demo_check(demo, vxp_pool_set_style(demo->world, glows ? scene->confetti : scene->cubes, 0, &style));
    }
    /* Two fountains, aimed to come down on the ball. */
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const float side = i == 0 ? 1.0f : -1.0f;
        vxp_emit_desc fountain = vxp_emit_desc_default();
        fountain.pose.position = (vxp_vec3){9.0f * side, 15.0f, 0.7f - 4.0f * side};
        fountain.half_extents = (vxp_vec3){0.4f, 0.4f, 0.4f};
        fountain.size = demo->quality == DEMO_LOW ? (vxp_range){0.1f, 0.18f} : (vxp_range){0.05f, 0.12f};
        fountain.cells[0] = colors[i][0];
        fountain.cells[1] = colors[i][1];
        vxp_launch_desc launch = vxp_launch_desc_default();
        launch.pool = scene->confetti;
        launch.velocity = (vxp_vec3){-10.0f * side, -6.0f, 5.5f * side};
        launch.speed = (vxp_range){0.0f, 1.5f};
        launch.life = (vxp_range){3.5f, 5.0f};
        demo_check(demo, vxp_emitter_create(demo->world, &fountain, &launch,
                                            demo->quality == DEMO_LOW ? 500.0f : 1600.0f, &(vxp_emitter){0}));
    }
    return demo->failure[0] == '\0';
}

static bool create_ball(motion *scene, demo_app *demo) {
    static const int32_t resolutions[] = {[DEMO_LOW] = 32, [DEMO_MEDIUM] = 64, [DEMO_HIGH] = 96};
    demo_shapes shapes = {.segments = demo->quality == DEMO_LOW ? 64 : 256};
    demo_add_ellipsoid(&shapes, (demo_solid){.half_size = {BALL_RADIUS, BALL_RADIUS, BALL_RADIUS},
                                             .color = 0x19B5A5,
                                             .tilt = 0.5f,
                                             .stripe_color = 0xF5EFE2});
    const vxp_mesh_desc mesh = demo_shapes_desc(&shapes);
    for (size_t i = 0; i < COUNT_OF(scene->layers); i++) {
        scene->layers[i] = vxp_displacement_default();
        scene->layers[i].kind = i == 0 ? VXP_DISPLACE_WAVE : VXP_DISPLACE_RIPPLE;
        scene->layers[i].amplitude = i == 0 ? 0.13f : 0.0f;
        scene->layers[i].axis = (vxp_vec3){0.0f, -1.0f, 0.0f};
        scene->layers[i].wavelength = i == 0 ? 2.4f : 1.8f;
        scene->layers[i].speed = i == 0 ? 2.5f : 7.0f;
    }
    vxp_deformer_desc deformer = vxp_deformer_desc_default();
    deformer.displacements = scene->layers;
    deformer.displacement_count = COUNT_OF(scene->layers);
    const int32_t side = resolutions[demo->quality];
    vxp_voxels_desc voxels = vxp_voxels_desc_default();
    voxels.max_size = (vxp_ivec3){side, side, side};
    voxels.capacity = (uint32_t)(side * side * side);
    voxels.pose.position = ball_center;
    vxp_deformer_info posed = {0};
    demo_check(demo, vxp_mesh_create(demo->world, &mesh, &deformer.source));
    demo_check(demo, vxp_deformer_create(demo->world, &deformer, &scene->ball));
    demo_check(demo, vxp_deformer_get_info(demo->world, scene->ball, &posed));
    demo_check(demo, vxp_voxels_create(demo->world, &voxels, &scene->ball_voxels));
    scene->ball_mesh = posed.mesh;
    scene->ball_prop = demo_add_prop(demo, posed.mesh, &mesh);
    scene->ball_whole_since = -SECONDS_TO_GROW;
    demo_shapes_free(&shapes);
    return scene->ball_prop >= 0;
}

static bool is_ball_whole(const motion *scene, const demo_app *demo) {
    return demo->time >= scene->ball_whole_since + SECONDS_TO_GROW;
}

static void pose_meshes(motion *scene, demo_app *demo) {
    demo_prop *prop = &demo->props.items[scene->ball_prop];
    const float grown = glm_clamp_zo((float)((demo->time - scene->ball_whole_since) / SECONDS_TO_GROW));
    prop->is_hidden = grown == 0.0f;
    glm_translate_make(prop->model, (vec3){ball_center.x, ball_center.y, ball_center.z});
    glm_scale_uni(prop->model, glm_ease_back_out(grown));
    demo_check(demo, vxp_deformer_update(demo->world, scene->ball, demo->time));
    demo_crowd_update(&scene->crowd, demo);
}

static bool create(demo_app *demo) {
    motion *scene = demo_allocate_state(demo, sizeof *scene);
    if (scene == NULL || !demo_crowd_create(&scene->crowd, demo) || !build_plaza(demo) || !create_debris(scene, demo) ||
        !create_ball(scene, demo)) {
        return false;
    }
    demo->camera = (demo_camera){.target = {0.0f, 2.6f, 0.0f}, .yaw = 0.35f, .pitch = 0.36f, .distance = 34.0f};
    pose_meshes(scene, demo);
    return true;
}

/* `outwards` is the unit vector from the ball's centre to the spot. */
static void strike_ball(motion *scene, demo_app *demo, const vec3 outwards) {
    const vxp_vec3 spot = {outwards[0] * BALL_RADIUS, outwards[1] * BALL_RADIUS, outwards[2] * BALL_RADIUS};
    vxp_displacement *ripple = &scene->layers[1 + scene->hits++ % RIPPLES];
    ripple->amplitude = 0.24f;
    ripple->center = spot;
    ripple->start_time = demo->time;
    demo_check(demo, vxp_deformer_set_displacements(demo->world, scene->ball, scene->layers, COUNT_OF(scene->layers)));
    demo_check(demo, vxp_deformer_add_dent(demo->world, scene->ball, spot, 2.0f,
                                           (vxp_vec3){-0.2f * spot.x, -0.2f * spot.y, -0.2f * spot.z}));
}

static void shatter_ball(motion *scene, demo_app *demo) {
    if (!is_ball_whole(scene, demo)) {
        return;
    }
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = scene->ball_mesh;
    vxp_shatter_desc shatter = vxp_shatter_desc_default();
    shatter.center = ball_center;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = scene->cubes;
    launch.velocity.y = 4.0f;
    launch.speed = (vxp_range){2.0f, 9.0f};
    launch.life = (vxp_range){3.0f, 5.0f};
    demo_check(demo, vxp_voxels_voxelize(demo->world, scene->ball_voxels, &voxelize));
    demo_check(demo, vxp_voxels_shatter(demo->world, scene->ball_voxels, &shatter, &launch));
    demo_check(demo, vxp_deformer_clear_dents(demo->world, scene->ball));
    scene->ball_whole_since = demo->time + SECONDS_IN_PIECES;
    pose_meshes(scene, demo);
}

static void play_itself(motion *scene, demo_app *demo) {
    if (demo_is_due(demo, 0.2, 1.6) && is_ball_whole(scene, demo)) {
        const vxp_vec3 way = demo_camera_heading(&demo->camera, demo_random(demo, -0.9f, 0.9f), -1.0f);
        vec3 outwards = {way.x, demo_random(demo, 0.0f, 1.0f), way.z};
        glm_vec3_normalize(outwards);
        strike_ball(scene, demo, outwards);
    }
    if (demo_is_due(demo, 0.5, 0.9)) {
        const int turn = (int)(demo->time / 0.9);
        demo_crowd_shatter(&scene->crowd, demo, (2 + 11 * turn) % (int)scene->crowd.info.instance_count, scene->cubes);
    }
    if (demo_is_due(demo, 11.0, 16.0)) {
        shatter_ball(scene, demo);
    }
}

static void update(demo_app *demo, float seconds) {
    (void)seconds;
    pose_meshes(demo->scene_state, demo);
    if (demo->is_playing_itself) {
        play_itself(demo->scene_state, demo);
    }
}

static void click(demo_app *demo, int button, demo_ray ray) {
    (void)button;
    motion *scene = demo->scene_state;
    const float to_ball = is_ball_whole(scene, demo) ? demo_ray_to_sphere(ray, ball_center, BALL_RADIUS) : -1.0f;
    float distance = to_ball > 0.0f ? to_ball : INFINITY;
    const int member = demo_crowd_pick(&scene->crowd, demo, ray, &distance);
    if (member >= 0) {
        demo_crowd_shatter(&scene->crowd, demo, member, scene->cubes);
    } else if (to_ball > 0.0f) {
        const vxp_vec3 spot = demo_ray_point(ray, to_ball);
        vec3 outwards = {spot.x - ball_center.x, spot.y - ball_center.y, spot.z - ball_center.z};
        glm_vec3_normalize(outwards);
        strike_ball(scene, demo, outwards);
    }
}

static void press(demo_app *demo, SDL_Keycode key) {
    if (key == SDLK_b) {
        shatter_ball(demo->scene_state, demo);
    }
}

const demo_scene demo_scene_motion = {.name = "motion",
                                      .keys = "Click: shatter a dancer, or dent the ball   B: shatter the ball",
                                      .file_kinds = 1u << VXP_FILE_VAT | 1u << VXP_FILE_MESH,
                                      .create = create,
                                      .update = update,
                                      .click = click,
                                      .key = press};
