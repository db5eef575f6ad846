/* The city's loose things. Each is a small terrain that is a rigid body from the start. */
#include "demo/city.h"

static void paint_car(city_face middle) {
    static const uint32_t colors[] = {0xC23A2E, 0xE8B830, 0x2F6FB0, 0xE6E3DA, 0x2F8A78, 0x30343C};
    const demo_paint body = {CITY_PICK(middle.tile, colors), CITY_SHEET, DEMO_FLAT};
    const demo_paint glass = {0x24364A, CITY_GLASS, DEMO_FLAT}, chrome = {0xB8BCC0, CITY_SHEET, DEMO_FLAT};
    city_box(middle, -2.0f, 2.0f, 0.2f, 0.8f, -0.8f, 0.8f, body);
    city_box(middle, -1.9f, 1.7f, 0.8f, 0.9f, -0.8f, 0.8f, body);
    city_box(middle, -2.1f, 2.1f, 0.3f, 0.4f, -0.8f, 0.8f, chrome);
    city_box(middle, -1.4f, 0.8f, 0.9f, 1.1f, -0.7f, 0.7f, glass);
    city_box(middle, -1.3f, 0.6f, 1.1f, 1.3f, -0.7f, 0.7f, glass);
    city_box(middle, -0.4f, -0.3f, 0.9f, 1.3f, -0.7f, 0.7f, body);
    city_box(middle, -1.2f, 0.5f, 1.3f, 1.4f, -0.7f, 0.7f, body);
    city_box(middle, -1.0f, 0.4f, 0.4f, 1.2f, -0.4f, 0.4f, (demo_paint){0});
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner < 2 ? 1.3f : -1.3f, z = corner % 2 == 0 ? 0.6f : -0.9f;
        const demo_paint tyre = {0x1E1E22, CITY_WOOD, DEMO_FLAT};
        city_box(middle, x - 0.2f, x + 0.2f, 0.0f, 0.6f, z, z + 0.3f, tyre);
        city_box(middle, x - 0.3f, x + 0.3f, 0.1f, 0.5f, z, z + 0.3f, tyre);
        if (middle.tile->is_fine) {
            city_box(middle, x - 0.1f, x + 0.1f, 0.2f, 0.4f, z, z + 0.3f, chrome);
        }
        const float end = corner < 2 ? 1.9f : -2.0f, side = corner % 2 == 0 ? 0.4f : -0.7f;
        city_box(middle, end, end + 0.1f, 0.5f, 0.7f, side, side + 0.3f,
                 (demo_paint){corner < 2 ? 0xF4F0D8 : 0xA81C18, CITY_GLASS, DEMO_FLAT});
    }
}

static void paint_crate(city_face middle) {
    const demo_paint boards = {0xC29A5E, CITY_WOOD, DEMO_BOARDS};
    city_box(middle, -0.4f, 0.4f, 0.0f, 0.8f, -0.4f, 0.4f, (demo_paint){0x8A6438, CITY_WOOD, DEMO_PLAIN});
    city_box(middle, -0.4f, 0.4f, 0.1f, 0.7f, -0.3f, 0.3f, boards);
    city_box(middle, -0.3f, 0.3f, 0.1f, 0.7f, -0.4f, 0.4f, boards);
    city_box(middle, -0.2f, 0.2f, 0.2f, 0.6f, -0.2f, 0.2f, (demo_paint){0});
}

static void paint_barrel(city_face middle) {
    static const uint32_t colors[] = {0xB8382C, 0x2C5FA0, 0x4E7A42};
    const demo_builder *builder = &middle.tile->builder;
    demo_build_drum(builder, (vxp_vec3){0}, 0.33f, 1.0f,
                    (demo_paint){CITY_PICK(middle.tile, colors), CITY_SHEET, DEMO_PLAIN});
    demo_build_drum(builder, (vxp_vec3){0.0f, 0.4f, 0.0f}, 0.33f, 0.2f, (demo_paint){0xE0DCD0, CITY_SHEET, DEMO_PLAIN});
}

static void paint_bench(city_face middle) {
    const demo_paint boards = {0x94683C, CITY_WOOD, DEMO_BOARDS}, iron = {0x2B2D33, CITY_SHEET, DEMO_FLAT};
    city_box(middle, -0.8f, -0.7f, 0.0f, 0.4f, -0.3f, 0.2f, iron);
    city_box(middle, 0.7f, 0.8f, 0.0f, 0.4f, -0.3f, 0.2f, iron);
    city_box(middle, -0.9f, 0.9f, 0.4f, 0.5f, -0.3f, 0.3f, boards);
    city_box(middle, -0.9f, 0.9f, 0.5f, 1.0f, -0.3f, -0.2f, boards);
}

static void paint_cone(city_face middle) {
    const demo_paint orange = {0xF0661E, CITY_SHEET, DEMO_FLAT};
    city_box(middle, -0.2f, 0.2f, 0.0f, 0.1f, -0.2f, 0.2f, orange);
    city_box(middle, -0.1f, 0.1f, 0.1f, 0.7f, -0.1f, 0.1f, orange);
    city_box(middle, -0.1f, 0.1f, 0.4f, 0.5f, -0.1f, 0.1f, (demo_paint){0xF2EEE4, CITY_SHEET, DEMO_FLAT});
}

void city_add_prop(const city_tile *tile, city_prop kind, vxp_vec3 foot, float turn) {
    static const struct {
        void (*paint)(city_face middle);
        vxp_vec3 reach; /* From the foot. */
    } kinds[] = {[CITY_CAR] = {paint_car, {2.2f, 1.4f, 1.0f}},
                 [CITY_CRATE] = {paint_crate, {0.4f, 0.8f, 0.4f}},
                 [CITY_BARREL] = {paint_barrel, {0.4f, 1.0f, 0.4f}},
                 [CITY_BENCH] = {paint_bench, {1.0f, 1.0f, 0.4f}},
                 [CITY_CONE] = {paint_cone, {0.2f, 0.8f, 0.2f}}};
    const vxp_vec3 reach = kinds[kind].reach;
    city_tile prop = {.demo = tile->demo, .is_fine = tile->is_fine};
    if (!demo_builder_begin(&prop.builder, tile->demo, (vxp_vec3){-reach.x, 0.0f, -reach.z}, reach,
                            tile->builder.desc.cell_size)) {
        return;
    }
    kinds[kind].paint((city_face){.tile = &prop});
    const float sine = sinf(turn), cosine = cosf(turn);
    prop.builder.desc.pose = (vxp_pose){{tile->center.x + foot.x - cosine * reach.x - sine * reach.z, foot.y,
                                         tile->center.z + foot.z + sine * reach.x - cosine * reach.z},
                                        {0.0f, sinf(turn / 2.0f), 0.0f, cosf(turn / 2.0f)}};
    prop.builder.desc.is_dynamic = true;
    prop.builder.desc.loose = VXP_LOOSE_FALL;
    prop.builder.desc.collision_mask = DEMO_SOLID_LAYER;
    demo_builder_create(&prop.builder, tile->demo, &(vxp_terrain){0});
}
