#include "demo/hands.h"

#include "demo/builder.h"

/* The models are a third of their true size and close to the eye, so that they never reach into a wall. */
#define CELL 0.004f
#define SWING_SECONDS 0.35f

static const vxp_vec3 model_low = {-0.024f, -0.08f, -0.16f}, model_high = {0.024f, 0.12f, 0.08f};

/* In cells, from the grip. The tool points along -z. */
typedef struct part {
    demo_tool tool;
    int8_t low[3], high[3];
    uint32_t color;
} part;

static const part parts[] = {
    {DEMO_HAMMER, {-1, -20, -1}, {1, 22, 1}, 0xB08850},  {DEMO_HAMMER, {-2, -20, -2}, {2, -2, 2}, 0xC8402C},
    {DEMO_HAMMER, {-3, 20, -6}, {3, 27, 6}, 0x5C626C},   {DEMO_HAMMER, {-2, 21, -8}, {2, 26, 8}, 0xA8AEB6},
    {DEMO_ROCKET, {-3, 2, -28}, {3, 6, 20}, 0x55663E},   {DEMO_ROCKET, {-2, 1, -28}, {2, 7, 20}, 0x55663E},
    {DEMO_ROCKET, {-4, 0, -30}, {4, 8, -26}, 0x2E3238},  {DEMO_ROCKET, {-4, 0, -10}, {4, 8, -8}, 0xD8A830},
    {DEMO_ROCKET, {-2, 2, -38}, {2, 6, -30}, 0xC8402C},  {DEMO_ROCKET, {-1, 7, -22}, {0, 11, -21}, 0x2E3238},
    {DEMO_ROCKET, {-1, -8, -14}, {1, 1, -11}, 0x2E3238}, {DEMO_CHARGE, {-5, -4, -8}, {5, 7, 0}, 0xC81E18},
    {DEMO_CHARGE, {-6, 1, -9}, {6, 3, 1}, 0xF0D05A},     {DEMO_CHARGE, {-2, 7, -6}, {2, 9, -2}, 0x2E3238}};

static vxp_vec3 in_units(const int8_t cells[3]) {
    return (vxp_vec3){CELL * (float)cells[0], CELL * (float)cells[1], CELL * (float)cells[2]};
}

bool demo_hands_create(demo_hands *hands, demo_app *demo) {
    for (demo_tool tool = 0; tool < DEMO_TOOL_COUNT; tool++) {
        demo_builder builder;
        if (!demo_builder_begin(&builder, demo, model_low, model_high, CELL)) {
            return false;
        }
        for (const part *box = parts; box < parts + COUNT_OF(parts); box++) {
            if (box->tool == tool) {
                demo_build_box(&builder, in_units(box->low), in_units(box->high),
                               (demo_paint){box->color, DEMO_STONE, DEMO_PLAIN});
            }
        }
        builder.desc.layers = DEMO_HIDDEN_LAYER;
        demo_builder_create(&builder, demo, &hands->models[tool]);
    }
    return demo->failure[0] == '\0';
}

/* The hammer comes down, and the others kick back. */
static vxp_pose pose_in_hand(const demo_camera *camera, const demo_arsenal *arsenal) {
    const float rest = fminf(arsenal->since_use / SWING_SECONDS, 1.0f), swing = (1.0f - rest) * (1.0f - rest);
    const bool is_hammer = arsenal->tool == DEMO_HAMMER;
    const vxp_vec3 eye = demo_camera_eye(camera);
    mat4 model;
    glm_translate_make(model, (vec3){eye.x, eye.y, eye.z});
    glm_rotate_y(model, camera->yaw, model);
    glm_rotate_x(model, -camera->pitch, model);
    glm_translate(model, (vec3){0.15f, -0.125f, is_hammer ? -0.24f : -0.22f + 0.03f * swing});
    glm_rotate_y(model, is_hammer ? 0.1f + 0.6f * swing : 0.08f, model);
    glm_rotate_x(model, is_hammer ? -0.3f - 0.8f * swing : 0.03f + 0.15f * swing, model);
    glm_translate(model, (vec3){model_low.x, model_low.y, model_low.z});
    versor turn;
    glm_mat4_quat(model, turn);
    return (vxp_pose){{model[3][0], model[3][1], model[3][2]}, {turn[0], turn[1], turn[2], turn[3]}};
}

void demo_hands_pose(const demo_hands *hands, demo_app *demo, const demo_arsenal *arsenal) {
    const bool has_tool = demo_camera_is_first_person(&demo->camera) && demo->held.id == 0;
    for (demo_tool tool = 0; tool < DEMO_TOOL_COUNT; tool++) {
        const bool is_shown = has_tool && tool == arsenal->tool;
        demo_check(demo, vxp_terrain_set_layers(demo->world, hands->models[tool],
                                                is_shown ? DEMO_BACKDROP_LAYER : DEMO_HIDDEN_LAYER));
        if (is_shown) {
            demo_check(demo,
                       vxp_terrain_teleport(demo->world, hands->models[tool], pose_in_hand(&demo->camera, arsenal)));
        }
    }
}
