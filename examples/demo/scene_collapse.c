/* Towers and a bridge lose supports, to blasts and a wrecking ball. Their own weight does the rest. */
#include "demo/blast.h"
#include "demo/builder.h"
#include "demo/effects.h"

#define LEG 1.55f /* From a tower's axis to each of its legs. */
#define LEG_HEIGHT 2.5f
#define BRIDGE_Z 5.5f
#define BRIDGE_END 7.5f /* From its middle to each abutment. */
#define PIER 0.5f
#define BALL_RADIUS 1.0f
#define CHAIN 13.0f
#define CHAIN_RATE 10.0f /* The share of its stretch that the chain takes back in a second. */
#define BALL_RELEASE 6.0 /* Seconds. */
#define HOIST_SPEED 5.0f
#define HOIST_HEIGHT 90.0f
#define CATCH_DEPTH (-400.0f)

enum { MASONRY = DEMO_LAMP + 1, STEEL };

static const vxp_vec3 towers[] = {{-9.0f, 0.0f, -3.0f}, {0.0f, 0.0f, -7.0f}, {9.0f, 0.0f, -3.0f}};
static const vxp_vec3 pivot = {9.5f, CHAIN + 3.3f, -3.0f};

typedef struct collapse {
    demo_blaster blaster;
    vxp_terrain ball;
    int chain_prop;
    float hoisted;
} collapse;

static void build_around(const demo_builder *builder, vxp_vec3 center, float half_x, float half_z, float low,
                         float high, demo_paint paint) {
    demo_build_box(builder, (vxp_vec3){center.x - half_x, low, center.z - half_z},
                   (vxp_vec3){center.x + half_x, high, center.z + half_z}, paint);
}

static vxp_vec3 leg_of(vxp_vec3 tower, int leg, float height) {
    return (vxp_vec3){tower.x + (leg % 2 == 0 ? -LEG : LEG), height, tower.z + (leg < 2 ? LEG : -LEG)};
}

static void build_tower(const demo_builder *builder, vxp_vec3 at, int storeys, uint32_t wall_color,
                        uint32_t roof_color) {
    const demo_paint stone = {0xB9B2A6, MASONRY, DEMO_BRICKS};
    const demo_paint air = {0};
    const float top = LEG_HEIGHT + 2.25f * (float)storeys;
    for (int leg = 0; leg < 4; leg++) {
        build_around(builder, leg_of(at, leg, 0.0f), 0.45f, 0.45f, 0.0f, LEG_HEIGHT, stone);
    }
    build_around(builder, at, 2.0f, 2.0f, LEG_HEIGHT, top, (demo_paint){wall_color, MASONRY, DEMO_BRICKS});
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
                    (demo_paint){roof_color, MASONRY, DEMO_BRICKS});
}

/* Two arches, between a pier and two abutments. */
static void build_bridge(const demo_builder *builder) {
    const demo_paint stone = {0xC7A77C, MASONRY, DEMO_BRICKS};
    const vxp_vec3 middle = {0.0f, 0.0f, BRIDGE_Z};
    build_around(builder, middle, BRIDGE_END + 2.0f, 1.25f, 0.0f, 4.75f, stone);
    build_around(builder, middle, BRIDGE_END + 2.1f, 0.9f, 4.25f, 4.9f, (demo_paint){0});
    build_around(builder, middle, BRIDGE_END + 2.0f, 0.9f, 4.0f, 4.25f, (demo_paint){0x7D7A80, MASONRY, DEMO_PAVING});
    for (int step = 0; step < 32; step++) {
        const int course = step / 2;
        const float angle = GLM_PI_2f * (float)course / 16.0f;
        const vxp_vec3 center = {(step % 2 == 0 ? -0.5f : 0.5f) * (BRIDGE_END + PIER), 0.0f, BRIDGE_Z};
        build_around(builder, center, 0.5f * (BRIDGE_END - PIER) * cosf(angle), 1.4f, 0.0f, 1.4f + 2.3f * sinf(angle),
                     (demo_paint){0});
    }
}

static bool set_materials(demo_app *demo) {
    const vxp_material_desc masonry = vxp_material_desc_preset(VXP_MATERIAL_BRICK);
    const vxp_material_desc steel = vxp_material_desc_preset(VXP_MATERIAL_STEEL);
    vxp_material_desc lamp = vxp_material_desc_preset(VXP_MATERIAL_GLASS);
    lamp.glow = 0.7f; /* Lamps end as rubble, which keeps its glow. */
    return demo_check(demo, vxp_material_set(demo->world, MASONRY, &masonry)) &&
           demo_check(demo, vxp_material_set(demo->world, STEEL, &steel)) &&
           demo_check(demo, vxp_material_set(demo->world, DEMO_LAMP, &lamp));
}

static bool build(demo_app *demo) {
    static const float cell_sizes[] = {[DEMO_LOW] = 1.0f / 3.0f, [DEMO_MEDIUM] = 1.0f / 6.0f, [DEMO_HIGH] = 0.125f};
    demo_builder builder;
    if (!demo_builder_begin(&builder, demo, (vxp_vec3){-25.0f, -1.0f, -17.0f}, (vxp_vec3){20.0f, 18.0f, 15.0f},
                            cell_sizes[demo->quality])) {
        return false;
    }
    builder.desc.loose = VXP_LOOSE_FALL;
    demo_build_ground(&builder);
    build_around(&builder, (vxp_vec3){0.0f, 0.0f, -1.5f}, 14.0f, 11.0f, -0.3f, 0.0f,
                 (demo_paint){0x8E8A88, DEMO_BEDROCK, DEMO_PAVING});
    build_tower(&builder, towers[0], 4, 0xB5533C, 0x3F6F8F);
    build_tower(&builder, towers[1], 5, 0xE2D3B0, 0xB4472F);
    build_tower(&builder, towers[2], 3, 0x6F8FA8, 0xD9A032);
    build_bridge(&builder);
    for (int i = 0; i < 6; i++) {
        demo_build_lamp(&builder, demo,
                        (vxp_vec3){(float)(i % 3 - 1) * (i < 3 ? 12.0f : 4.7f), 0.0f, i < 3 ? 9.0f : 0.5f});
    }
    for (int i = 0; i < 9; i++) {
        const vxp_vec3 foot = {-17.0f + 4.25f * (float)i, 0.0f, demo_random(demo, -15.0f, -14.0f)};
        demo_build_tree(&builder, foot, demo_random(demo, 3.0f, 4.5f), i % 3 == 0 ? 0xD98A2B : 0x4F8F3A);
    }
    return demo_builder_finish(&builder, demo) && set_materials(demo) &&
           demo_check(demo, vxp_terrain_accept_as_built(demo->world, demo->terrain));
}

static void draw_chain(const collapse *scene, demo_app *demo, vec3 to_ball) {
    mat4 *model = &demo->props.items[scene->chain_prop].model;
    versor turn;
    glm_quat_from_vecs((vec3){0.0f, -1.0f, 0.0f}, to_ball, turn);
    glm_translate_make(*model, (vec3){pivot.x, pivot.y + scene->hoisted, pivot.z});
    glm_quat_rotate(*model, turn, *model);
}

/* A ball of steel cells, which stays where it is until it is made a body. */
static bool add_wrecking_ball(collapse *scene, demo_app *demo) {
    demo_shapes shapes = {.segments = 12};
    demo_add_cone(&shapes, (demo_solid){{0.0f, 0.0f, 0.0f}, {0.06f, CHAIN, 0.06f}, .color = 0x33363E}, 1.0f);
    scene->chain_prop = demo_add_shapes(demo, &shapes);
    if (scene->chain_prop < 0) {
        return false;
    }
    vec3 to_ball = {0.55f, -0.6f, 0.58f};
    glm_vec3_normalize(to_ball);
    draw_chain(scene, demo, to_ball);
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.position =
        (vxp_vec3){pivot.x + CHAIN * to_ball[0], pivot.y + CHAIN * to_ball[1], pivot.z + CHAIN * to_ball[2]};
    fill.radius = BALL_RADIUS;
    fill.cell = (vxp_cell){74, 79, 92, STEEL};
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){16, 16, 16};
    desc.cell_size = BALL_RADIUS / 8.0f;
    desc.pose.position =
        (vxp_vec3){fill.position.x - BALL_RADIUS, fill.position.y - BALL_RADIUS, fill.position.z - BALL_RADIUS};
    return demo_check(demo, vxp_terrain_create(demo->world, &desc, &scene->ball)) &&
           demo_check(demo, vxp_terrain_edit(demo->world, scene->ball, &fill, NULL, NULL));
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
           demo_blaster_create(&scene->blaster, demo, demo->quality == DEMO_LOW ? 1u << 15 : 1u << 19, true) &&
           demo_blaster_take_damage(&scene->blaster, demo, demo->terrain, VXP_FOREVER) &&
           add_wrecking_ball(scene, demo) && add_catcher(demo) && demo_effects_create(demo, 0.2f);
}

/* The chain takes away the part of the ball's velocity that would stretch it. */
static void swing_ball(const collapse *scene, demo_app *demo) {
    vxp_body_info ball;
    if (!demo_check(demo, vxp_terrain_set_dynamic(demo->world, scene->ball, true)) ||
        !demo_check(demo, vxp_body_get_info(demo->world, scene->ball, &ball))) {
        return;
    }
    vec3 to_ball = {ball.center.x - pivot.x, ball.center.y - pivot.y - scene->hoisted, ball.center.z - pivot.z};
    vec3 velocity = {ball.linear_velocity.x, ball.linear_velocity.y, ball.linear_velocity.z};
    const float stretch = glm_vec3_norm(to_ball) - CHAIN;
    glm_vec3_normalize(to_ball);
    glm_vec3_muladds(to_ball, -fmaxf(glm_vec3_dot(velocity, to_ball) + CHAIN_RATE * stretch, 0.0f), velocity);
    demo_check(demo, vxp_body_set_velocity(demo->world, scene->ball, (vxp_vec3){velocity[0], velocity[1], velocity[2]},
                                           ball.angular_velocity));
    draw_chain(scene, demo, to_ball);
}

/* After one swing there and back, the ball is hoisted out of the way. */
static void work_crane(collapse *scene, demo_app *demo, float seconds) {
    if (demo->time < BALL_RELEASE || scene->ball.id == 0) {
        return;
    }
    scene->hoisted += glm_clamp_zo((float)(demo->time - BALL_RELEASE - 5.0)) * HOIST_SPEED * seconds;
    swing_ball(scene, demo);
    if (scene->hoisted > HOIST_HEIGHT) {
        demo_check(demo, vxp_terrain_destroy(demo->world, scene->ball));
        scene->ball.id = 0;
        demo->props.items[scene->chain_prop].is_hidden = true;
    }
}

static void update(demo_app *demo, float seconds) {
    const struct {
        double time;
        vxp_vec3 place;
        float radius;
    } charges[] = {{0.3, leg_of(towers[0], 0, 1.2f), 0.9f},
                   {0.7, leg_of(towers[0], 2, 1.2f), 0.9f},
                   {4.0, {0.0f, 0.8f, BRIDGE_Z}, 1.45f},
                   {11.0, leg_of(towers[1], 1, 1.2f), 0.9f},
                   {11.4, leg_of(towers[1], 0, 1.2f), 0.9f}};
    collapse *scene = demo->scene_state;
    work_crane(scene, demo, seconds);
    for (size_t i = 0; i < COUNT_OF(charges) && demo->is_playing_itself; i++) {
        if (demo_is_due(demo, charges[i].time, 0.0)) {
            demo_blast(&scene->blaster, demo, charges[i].place, charges[i].radius, VXP_FOREVER);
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

const demo_scene demo_scene_collapse = {
    .name = "collapse", .keys = "Click: blast", .create = create, .update = update, .click = click};
