/* Shadowed lights over a town. */
#include "hills.h"

#define TOWN_WIDTH 102.4f
#define GROUND 0.4f
#define STOREY 3.2f
#define WALL 0.3f
#define LAMP_HEIGHT 5.0f
#define LAMP_RANGE 14.0f
#define CRATES 400u

enum { BLOCKS = 4, LAMPS = 64, STONE = 1, BULB = 2 };

typedef struct town {
    bench *run;
    vxp_terrain terrain;
    vxp_light lamps[LAMPS];
    uint64_t seed;
} town;

/* Material 0 carves. */
static void set_box(const town *place, vxp_vec3 center, vxp_vec3 half_size, vxp_cell cell) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = cell.material != 0 ? VXP_EDIT_FILL : VXP_EDIT_CARVE;
    edit.shape = VXP_SHAPE_BOX;
    edit.position = center;
    edit.half_extents = half_size;
    edit.cell = cell.material != 0 ? cell : edit.cell;
    bench_check(place->run, vxp_terrain_edit(place->run->world, place->terrain, &edit, NULL, NULL));
}

/* A hollow house of two to five storeys, with open windows on every side. */
static void add_house(town *place, float x, float z) {
    const int storeys = (int)bench_random(&place->seed, 2.0f, 5.99f);
    const float half = bench_random(&place->seed, 6.0f, 7.5f);
    const float half_height = 0.5f * STOREY * (float)storeys;
    const vxp_cell brick = {(uint8_t)bench_random(&place->seed, 150.0f, 210.0f),
                            (uint8_t)bench_random(&place->seed, 110.0f, 170.0f), 110, STONE};
    set_box(place, (vxp_vec3){x, GROUND + half_height, z}, (vxp_vec3){half, half_height, half}, brick);
    for (int storey = 0; storey < storeys; storey++) {
        const float y = GROUND + STOREY * ((float)storey + 0.5f);
        set_box(place, (vxp_vec3){x, y, z}, (vxp_vec3){half - WALL, 0.5f * STOREY - 0.2f, half - WALL}, (vxp_cell){0});
        for (int window = -2; window <= 2; window++) {
            const float aside = 2.4f * (float)window;
            set_box(place, (vxp_vec3){x + aside, y, z}, (vxp_vec3){0.55f, 0.75f, half + 1.0f}, (vxp_cell){0});
            set_box(place, (vxp_vec3){x, y, z + aside}, (vxp_vec3){half + 1.0f, 0.75f, 0.55f}, (vxp_cell){0});
        }
    }
}

static vxp_light add_lamp(const town *place, float x, float z) {
    const vxp_cell iron = {50, 55, 60, STONE};
    const float y = GROUND + LAMP_HEIGHT;
    set_box(place, (vxp_vec3){x + 0.9f, 0.5f * y + 0.2f, z}, (vxp_vec3){0.1f, 0.5f * y + 0.2f, 0.1f}, iron);
    set_box(place, (vxp_vec3){x + 0.4f, y + 0.3f, z}, (vxp_vec3){0.6f, 0.1f, 0.1f}, iron);
    set_box(place, (vxp_vec3){x, y, z}, (vxp_vec3){0.2f, 0.2f, 0.2f}, (vxp_cell){255, 220, 160, BULB});
    vxp_light lamp = vxp_light_default();
    lamp.position = (vxp_vec3){x, y, z};
    memcpy(lamp.color, (const float[]){30.0f, 21.0f, 11.0f}, sizeof lamp.color);
    lamp.range = LAMP_RANGE;
    lamp.radius = 0.45f;
    return lamp;
}

/* Each is a terrain of its own, as a body is, and lies in a street. */
static void add_crates(town *place, float pitch) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){8, 8, 8};
    desc.cell_size = 0.1f;
    vxp_cell cells[8 * 8 * 8];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        cells[i] = (vxp_cell){170, (uint8_t)(120 + i / 8 % 2 * 15), 70, STONE};
    }
    for (uint32_t i = 0; i < bench_count(place->run, CRATES); i++) {
        const float along = bench_random(&place->seed, 2.0f, TOWN_WIDTH - 2.0f);
        const float across = pitch * (float)(1 + i / 2 % (BLOCKS - 1)) + bench_random(&place->seed, -4.0f, 4.0f);
        desc.pose = (vxp_pose){{i % 2 == 0 ? along : across, GROUND, i % 2 == 0 ? across : along},
                               {0.0f, bench_random(&place->seed, -1.0f, 1.0f), 0.0f, 1.0f}};
        vxp_terrain crate;
        bench_check(place->run, vxp_terrain_create(place->run->world, &desc, &crate));
        bench_check(place->run, vxp_terrain_write(place->run->world, crate, (vxp_region){.size = desc.size}, cells));
    }
}

static void build_town(town *place) {
    bench *run = place->run;
    vxp_material_desc bulb = vxp_material_desc_default();
    bulb.glow = 4.0f;
    bench_check(run, vxp_material_set(run->world, BULB, &bulb));
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){bench_side(run, 1024, 3), bench_side(run, 192, 3), bench_side(run, 1024, 3)};
    desc.cell_size = TOWN_WIDTH / (float)desc.size.x;
    bench_check(run, vxp_terrain_create(run->world, &desc, &place->terrain));
    const float half = 0.5f * TOWN_WIDTH;
    const float pitch = TOWN_WIDTH / BLOCKS;
    set_box(place, (vxp_vec3){half, 0.0f, half}, (vxp_vec3){half, fmaxf(GROUND, desc.cell_size), half},
            (vxp_cell){120, 120, 125, STONE});
    for (int block = 0; block < BLOCKS * BLOCKS; block++) {
        const int row = block / BLOCKS;
        const float x = pitch * ((float)(block % BLOCKS) + 0.5f);
        const float z = pitch * ((float)row + 0.5f);
        add_house(place, x, z);
        /* A lamp on each side of the house, set off so that those across the street alternate with them. */
        const float offsets[4][2] = {{-10.0f, -6.0f}, {10.0f, 6.0f}, {6.0f, -10.0f}, {-6.0f, 10.0f}};
        for (int side = 0; side < 4; side++) {
            place->lamps[block * 4 + side] = add_lamp(place, x + offsets[side][0], z + offsets[side][1]);
        }
    }
    add_crates(place, pitch);
}

static double time_draw(bench *run, bench_picture *picture, uint32_t light_count) {
    picture->desc.light_count = light_count;
    return bench_time(run, (bench_work){bench_picture_clear, bench_picture_draw, picture}).gpu_ms;
}

static void make_night(vxp_draw_desc *desc) {
    memcpy(desc->sun_color, (const float[]){0.035f, 0.045f, 0.08f}, sizeof desc->sun_color);
    memcpy(desc->sky_color, (const float[]){0.012f, 0.018f, 0.036f}, sizeof desc->sky_color);
    memcpy(desc->ground_color, (const float[]){0.005f, 0.005f, 0.008f}, sizeof desc->ground_color);
}

/* `ms` is what the lights add to a night frame, in the worse of two views. Nothing is kept between frames, so lights
 * that move cost the same. */
void bench_lights(bench *run) {
    town place = {.run = run, .seed = 7};
    build_town(&place);
    bench_picture picture;
    bench_picture_create(run, &picture, (vec3){51.2f, 62.0f, 128.0f}, (vec3){51.2f, 0.0f, 62.0f});
    make_night(&picture.desc);
    bench_note(run, "air_basic_ms", time_draw(run, &picture, 0));

    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    renderer.shadow_size = bench_side(run, renderer.shadow_size, 2);
    renderer.lighting = VXP_LIGHTING_3D;
    bench_check(run, vxp_renderer_create(run->world, &renderer, &picture.renderer));
    picture.desc.lights = place.lamps;
    const double air_unlit = time_draw(run, &picture, 0);
    const double air_lit = time_draw(run, &picture, LAMPS);
    bench_picture_note_coverage(run, &picture);
    bench_picture_save(run, &picture, "lights_64_air");

    glm_lookat((vec3){50.0f, 2.2f, 100.0f}, (vec3){54.0f, 3.5f, 60.0f}, GLM_YUP, picture.screen.view);
    const double street_unlit = time_draw(run, &picture, 0);
    const double street_lit = time_draw(run, &picture, LAMPS);
    bench_picture_save(run, &picture, "lights_64_street");
    bench_note(run, "ms", fmax(air_lit - air_unlit, street_lit - street_unlit));
    bench_note(run, "air_unlit_ms", air_unlit);
    bench_note(run, "air_lit_ms", air_lit);
    bench_note(run, "street_unlit_ms", street_unlit);
    bench_note(run, "street_lit_ms", street_lit);
    bench_screen_destroy(&picture.screen);
}
