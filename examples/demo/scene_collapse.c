/* Towers and a bridge lose their supports, to blasts and a wrecking ball, and come down in pieces and heaps. */
#include "demo/blast.h"
#include "demo/builder.h"

#define LEG 1.55f /* From a tower's axis to each of its legs. */
#define LEG_HEIGHT 2.5f
#define BRIDGE_Z 5.5f
#define PIER_X 3.6f
#define BALL_RADIUS 1.5f
#define CHAIN 13.0f
#define BALL_RELEASE 3.2 /* Seconds. */
#define HOIST_SPEED 5.0f
#define HOIST_HEIGHT 90.0f
#define CATCH_DEPTH (-400.0f)

static const vxp_vec3 towers[] = {{-9.0f, 0.0f, -3.0f}, {0.0f, 0.0f, -7.0f}, {9.0f, 0.0f, -3.0f}};
static const vxp_vec3 pivot = {9.0f, CHAIN + BALL_RADIUS + 0.1f, -3.0f};

typedef struct collapse {
    demo_blaster blaster;
    vxp_collider ball;
    int ball_prop;
    float angle, turning; /* The pendulum's. */
    float hoisted;
    vxp_vec3 ball_position;
} collapse;

static void build_around(const demo_builder *builder, vxp_vec3 center, float half_x, float half_z, float low,
                         float high, demo_paint paint) {
    demo_build_box(builder, (vxp_vec3){center.x - half_x, low, center.z - half_z},
                   (vxp_vec3){center.x + half_x, high, center.z + half_z}, paint);
}

static vxp_vec3 leg_of(vxp_vec3 tower, int leg, float height) {
    return (vxp_vec3){tower.x + (leg % 2 == 0 ? -LEG : LEG), height, tower.z + (leg < 2 ? LEG : -LEG)};
}

static void build_tower(const demo_builder *builder, vxp_vec3 at, int storeys, float leg_scale, uint32_t wall_color,
                        uint32_t roof_color) {
    const demo_paint stone = {0xB9B2A6, DEMO_STONE, DEMO_BRICKS};
    const demo_paint air = {0};
    const float top = LEG_HEIGHT + 2.25f * (float)storeys;
    for (int leg = 0; leg < 4; leg++) {
        const vxp_vec3 foot = leg_of(at, leg, 0.0f);
        const vxp_vec3 moved = {at.x + (foot.x - at.x) * leg_scale, 0.0f, at.z + (foot.z - at.z) * leg_scale};
        build_around(builder, moved, 0.4f, 0.4f, 0.0f, LEG_HEIGHT, stone);
    }
    build_around(builder, at, 2.0f, 2.0f, LEG_HEIGHT, top, (demo_paint){wall_color, DEMO_STONE, DEMO_BRICKS});
    build_around(builder, at, 1.5f, 1.5f, LEG_HEIGHT, top, air);
    for (int storey = 0; storey <= storeys; storey++) {
        const float floor = LEG_HEIGHT + 2.25f * (float)storey;
        build_around(builder, at, 2.2f, 2.2f, floor, floor + 0.3f, stone);
        if (storey < storeys) {
            build_around(builder, at, 2.1f, 0.45f, floor + 0.8f, floor + 1.8f, air);
            build_around(builder, at, 0.45f, 2.1f, floor + 0.8f, floor + 1.8f, air);
            build_around(builder, at, 0.6f, 0.6f, floor + 0.2f, floor + 1.5f,
                         (demo_paint){0xFFB85C, DEMO_LAMP, DEMO_PLAIN});
        }
    }
    demo_build_roof(builder, (vxp_vec3){at.x - 2.3f, top + 0.25f, at.z - 2.3f},
                    (vxp_vec3){at.x + 2.3f, top + 3.2f, at.z + 2.3f}, true, true,
                    (demo_paint){roof_color, DEMO_STONE, DEMO_BRICKS});
}

static void build_bridge(const demo_builder *builder) {
    const demo_paint stone = {0xC7A77C, DEMO_STONE, DEMO_BRICKS};
    const vxp_vec3 middle = {0.0f, 0.0f, BRIDGE_Z};
    build_around(builder, middle, 9.0f, 1.25f, 3.5f, 4.75f, stone);
    build_around(builder, middle, 9.1f, 0.9f, 4.25f, 4.9f, (demo_paint){0});
    build_around(builder, middle, 9.0f, 0.9f, 4.0f, 4.25f, (demo_paint){0x7D7A80, DEMO_STONE, DEMO_PAVING});
    for (int i = 0; i < 2; i++) {
        const vxp_vec3 pier = {i == 0 ? -PIER_X : PIER_X, 0.0f, BRIDGE_Z};
        for (int step = 0; step < 6; step++) {
            const float flare = (float)step;
            build_around(builder, pier, 0.55f + 0.09f * flare * flare, 0.8f, step == 0 ? 0.0f : 2.0f + 0.25f * flare,
                         3.6f, stone);
        }
    }
}

static bool build(demo_app *demo) {
    static const float cell_sizes[] = {[DEMO_LOW] = 1.0f / 3.0f, [DEMO_MEDIUM] = 1.0f / 6.0f, [DEMO_HIGH] = 0.125f};
    demo_builder builder;
    if (!demo_builder_begin(&builder, demo, (vxp_vec3){-20.0f, -1.0f, -17.0f}, (vxp_vec3){20.0f, 18.0f, 15.0f},
                            cell_sizes[demo->quality])) {
        return false;
    }
    builder.desc.loose = VXP_LOOSE_FALL;
    builder.lamp_glow = 0.7f; /* They end as rubble, which keeps its glow. */
    demo_build_ground(&builder);
    build_around(&builder, (vxp_vec3){0.0f, 0.0f, -1.5f}, 14.0f, 11.0f, -0.3f, 0.0f,
                 (demo_paint){0x8E8A88, DEMO_BEDROCK, DEMO_PAVING});
    build_tower(&builder, towers[0], 4, 1.0f, 0xB5533C, 0x3F6F8F);
    build_tower(&builder, towers[1], 5, 1.0f, 0xE2D3B0, 0xB4472F);
    build_tower(&builder, towers[2], 3, 0.4f, 0x6F8FA8, 0xD9A032);
    build_bridge(&builder);
    for (int i = 0; i < 9; i++) {
        const vxp_vec3 foot = {-17.0f + 4.25f * (float)i, 0.0f, demo_random(demo, -15.0f, -14.0f)};
        demo_build_tree(&builder, foot, demo_random(demo, 3.0f, 4.5f), i % 3 == 0 ? 0xD98A2B : 0x4F8F3A);
    }
    return demo_builder_finish(&builder, demo);
}

static void hang_ball(collapse *scene, demo_app *demo) {
    mat4 *model = &demo->props.items[scene->ball_prop].model;
    glm_translate_make(*model, (vec3){pivot.x, pivot.y + scene->hoisted, pivot.z});
    glm_rotate_y(*model, 0.45f, *model);
    glm_rotate_z(*model, scene->angle, *model);
    vec3 center;
    glm_mat4_mulv3(*model, (vec3){0.0f, -CHAIN, 0.0f}, 1.0f, center);
    scene->ball_position = (vxp_vec3){center[0], center[1], center[2]};
}

static bool add_wrecking_ball(collapse *scene, demo_app *demo) {
    demo_shapes shapes = {.segments = demo->quality == DEMO_LOW ? 16 : 48};
    demo_add_ellipsoid(&shapes,
                       (demo_solid){{0.0f, -CHAIN, 0.0f}, {BALL_RADIUS, BALL_RADIUS, BALL_RADIUS}, .color = 0x4A4F5C});
    demo_add_cone(&shapes, (demo_solid){{0.0f, 0.0f, 0.0f}, {0.06f, CHAIN, 0.06f}, .color = 0x33363E}, 1.0f);
    scene->ball_prop = demo_add_shapes(demo, &shapes);
    if (scene->ball_prop < 0) {
        return false;
    }
    scene->angle = 0.75f;
    hang_ball(scene, demo);
    vxp_collider_desc ball = vxp_collider_desc_default();
    ball.radius = BALL_RADIUS;
    ball.pose = vxp_pose_at(scene->ball_position);
    return demo_check(demo, vxp_collider_create(demo->world, &ball, &scene->ball));
}

/* Rubble lives for ever, so what falls off the world is caught out of sight, where it can sleep. */
static bool add_catcher(demo_app *demo) {
    vxp_collider_desc floor = vxp_collider_desc_default();
    floor.shape = VXP_COLLIDER_PLANE;
    floor.pose.position.y = CATCH_DEPTH;
    return demo_check(demo, vxp_collider_create(demo->world, &floor, &(vxp_collider){0}));
}

static bool create(demo_app *demo) {
    collapse *scene = demo_allocate_state(demo, sizeof *scene);
    demo->camera = (demo_camera){.target = {0.0f, 6.0f, 0.0f}, .yaw = -0.2f, .pitch = 0.24f, .distance = 36.0f};
    return scene != NULL && build(demo) &&
           demo_blaster_create(&scene->blaster, demo, demo->quality == DEMO_LOW ? 1u << 15 : 1u << 19, 1u << 16) &&
           add_wrecking_ball(scene, demo) && add_catcher(demo);
}

static void swing_ball(collapse *scene, demo_app *demo, float seconds) {
    const vxp_vec3 before = scene->ball_position;
    scene->turning -= (9.81f / CHAIN * sinf(scene->angle) + 0.12f * scene->turning) * seconds;
    scene->angle += scene->turning * seconds;
    hang_ball(scene, demo);
    demo_check(demo, vxp_collider_move(demo->world, scene->ball, vxp_pose_at(scene->ball_position)));
    vxp_edit_desc sweep = vxp_edit_desc_default();
    sweep.shape = VXP_SHAPE_CAPSULE;
    sweep.position = before;
    sweep.end = scene->ball_position;
    sweep.radius = BALL_RADIUS + 0.2f;
    vxp_launch_desc rubble = vxp_launch_desc_default();
    rubble.pool = scene->blaster.rubble;
    rubble.speed = (vxp_range){0.0f, 0.8f};
    rubble.life = (vxp_range){VXP_FOREVER, VXP_FOREVER};
    demo_check(demo, vxp_world_edit(demo->world, &sweep, DEMO_SOLID_LAYER, &rubble, NULL));
}

/* Four charges cut the corners of the third storey, and then four cut the legs. */
static void demolish(const collapse *scene, demo_app *demo, vxp_vec3 tower, double start) {
    for (int i = 0; i < 4; i++) {
        if (demo_is_due(demo, start + 0.1 * i, 0.0)) {
            const float height = LEG_HEIGHT + 2.0f * 2.25f + 1.3f;
            demo_blast(&scene->blaster, demo, leg_of(tower, i, height), 1.3f, VXP_FOREVER);
        }
        if (demo_is_due(demo, start + 0.4 + 0.1 * i, 0.0)) {
            demo_blast(&scene->blaster, demo, leg_of(tower, i, i < 2 ? 1.6f : 1.2f), i < 2 ? 1.9f : 0.8f, VXP_FOREVER);
        }
    }
}

static void update(demo_app *demo, float seconds) {
    collapse *scene = demo->scene_state;
    /* It is hoisted out of the way after one swing there and back. */
    const float hoisting = glm_clamp_zo((float)(demo->time - BALL_RELEASE - 5.0));
    scene->hoisted += hoisting * HOIST_SPEED * seconds;
    if (demo->time > BALL_RELEASE && scene->hoisted < HOIST_HEIGHT) {
        swing_ball(scene, demo, seconds);
    }
    demo->props.items[scene->ball_prop].is_hidden = scene->hoisted >= HOIST_HEIGHT;
    if (!demo->is_playing_itself) {
        return;
    }
    demolish(scene, demo, towers[0], 0.3);
    demolish(scene, demo, towers[1], 9.5);
    for (int i = 0; i < 2; i++) {
        if (demo_is_due(demo, 6.5 + 0.4 * i, 0.0)) {
            demo_blast(&scene->blaster, demo, (vxp_vec3){i == 0 ? -PIER_X : PIER_X, 1.2f, BRIDGE_Z}, 1.4f, VXP_FOREVER);
        }
    }
}

static void click(demo_app *demo, int button, demo_ray ray) {
    (void)button;
    vxp_hit hit;
    if (demo_hit_terrain(demo, ray, &hit)) {
        demo_blast(&((const collapse *)demo->scene_state)->blaster, demo, hit.point, 1.5f, VXP_FOREVER);
    }
}

const demo_scene demo_scene_collapse = {.name = "collapse",
                                        .keys = "Click: blast. Take out a tower's last leg",
                                        .create = create,
                                        .update = update,
                                        .click = click};
