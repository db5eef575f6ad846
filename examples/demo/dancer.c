#include "demo/dancer.h"

#define CLIP_FRAMES 24u

static const vxp_vat_clip clips[] = {{"hop", 0, CLIP_FRAMES, 30.0f, VXP_LOOP_REPEAT},
                                     {"waddle", CLIP_FRAMES, CLIP_FRAMES, 24.0f, VXP_LOOP_REPEAT}};

/* Each dance takes one second of the deformer's time: the hop comes first. */
static const char dances[] =
    "vec2 turn(vec2 v, float angle) {\n"
    "    return vec2(v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle));\n"
    "}\n"
    "vec3 displace(vec3 p, vec3 normal, vec2 uv, float time, vec4 values) {\n"
    "    float beat = 6.2831853 * time;\n"
    "    float flipper = max(abs(p.x) - 0.8, 0.0);\n"
    "    if (time < 0.99) {\n"
    "        float stretch = 1.0 - 0.16 * cos(beat);\n"
    "        p.y += 1.1 * flipper * (0.5 - cos(beat));\n"
    "        p *= vec3(inversesqrt(stretch), stretch, inversesqrt(stretch));\n"
    "        return p + vec3(0.0, 1.1 * max(0.3 - cos(beat), 0.0), 0.0);\n"
    "    }\n"
    "    p.y += flipper * (0.4 + 0.9 * sign(p.x) * sin(beat));\n"
    "    p.xz = turn(p.xz, 0.2 * p.y * cos(beat));\n"
    "    p.xy = turn(p.xy, (0.1 + 0.09 * p.y) * sin(beat));\n"
    "    return p + vec3(0.0, 0.08 * abs(sin(beat)), 0.0);\n"
    "}\n";

static void add_penguin(demo_shapes *shapes) {
    const uint32_t coat = 0x2C4A8C;
    const uint32_t orange = 0xFF8A1F;
    demo_add_ellipsoid(shapes, (demo_solid){{0.0f, 1.05f, 0.0f}, {0.8f, 1.02f, 0.72f}, .color = coat});
    demo_add_ellipsoid(shapes, (demo_solid){{0.0f, 0.98f, 0.24f}, {0.62f, 0.82f, 0.56f}, .color = 0xFAF6EE});
    demo_add_ellipsoid(shapes, (demo_solid){{0.0f, 2.15f, 0.04f}, {0.58f, 0.54f, 0.55f}, .color = coat});
    demo_add_ellipsoid(shapes, (demo_solid){{0.0f, 2.06f, 0.62f}, {0.2f, 0.1f, 0.28f}, .color = orange});
    demo_add_ring(
        shapes, (demo_solid){{0.0f, 1.74f, 0.03f}, {0.55f, 0.55f, 0.55f}, .color = 0xE8304A, .stripe_color = 0xFFD23F},
        0.27f);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? 1.0f : -1.0f;
        demo_add_ellipsoid(
            shapes,
            (demo_solid){{1.0f * side, 1.2f, 0.0f}, {0.55f, 0.13f, 0.28f}, .color = coat, .tilt = -0.55f * side});
        demo_add_ellipsoid(shapes, (demo_solid){{0.36f * side, 0.1f, 0.35f}, {0.27f, 0.1f, 0.42f}, .color = orange});
        demo_add_ellipsoid(shapes,
                           (demo_solid){{0.22f * side, 2.28f, 0.46f}, {0.17f, 0.19f, 0.13f}, .color = 0xFFFFFF});
        demo_add_ellipsoid(shapes, (demo_solid){{0.21f * side, 2.28f, 0.56f}, {0.08f, 0.1f, 0.06f}, .color = 0x14141E});
    }
}

static bool create_deformer(demo_app *demo, vxp_deformer *deformer) {
    demo_shapes shapes = {.segments = demo->quality == DEMO_LOW ? 8 : 24};
    add_penguin(&shapes);
    const vxp_mesh_desc mesh = demo_shapes_desc(&shapes);
    vxp_displacement dance = vxp_displacement_default();
    dance.kind = VXP_DISPLACE_GLSL;
    dance.amplitude = 1.0f;
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.displacements = &dance;
    desc.displacement_count = 1;
    desc.glsl = dances;
    demo_check(demo, vxp_mesh_create(demo->world, &mesh, &desc.source));
    demo_shapes_free(&shapes);
    return demo_check(demo, vxp_deformer_create(demo->world, &desc, deformer));
}

bool demo_bake_dancer(demo_app *demo, vxp_recorder *recorder, vxp_vat_asset *asset) {
    vxp_deformer deformer;
    vxp_deformer_info posed;
    if (!create_deformer(demo, &deformer) || !demo_check(demo, vxp_deformer_get_info(demo->world, deformer, &posed))) {
        return false;
    }
    vxp_recorder_desc desc = vxp_recorder_desc_default();
    desc.mesh = posed.mesh;
    demo_check(demo, vxp_recorder_create(demo->world, &desc, recorder));
    for (uint32_t frame = 0; frame < COUNT_OF(clips) * CLIP_FRAMES; frame++) {
        demo_check(demo, vxp_deformer_update(demo->world, deformer, (double)frame / CLIP_FRAMES));
        demo_check(demo, vxp_recorder_capture_wait(demo->world, *recorder));
    }
    demo_check(demo, vxp_recorder_get_asset(demo->world, *recorder, asset));
    asset->data.clips = clips;
    asset->data.clip_count = COUNT_OF(clips);
    return demo_check(demo, vxp_deformer_destroy(demo->world, deformer));
}
