/* A voxel town, props that debris meets only through the depth buffer, and a figure that bursts into glowing cubes. */
#include "demo/blast.h"
#include "demo/effects.h"
#include "demo/figure.h"
#include "demo/town.h"
#include "demo/walker.h"

#include <string.h>

#define BLAST_RADIUS 2.3f
#define RUBBLE_LIFE 20.0f
#define FIGURE_ROOM 4.5f

typedef struct pixels {
    demo_blaster blaster;
    vxp_pool embers;
    demo_figure figure;
} pixels;

/* The free ground nearest to (x, z). A loaded town may leave none, and then this is on its roofs. */
static vxp_vec3 take_place(demo_app *demo, float x, float z, float radius) {
    vxp_vec3 foot = {x, 0.0f, z};
    vxp_hit roof;
    if (!demo_find_free_place(demo, radius, &foot) &&
        demo_hit_terrain(demo, (demo_ray){{x, 100.0f, z}, {0.0f, -1.0f, 0.0f}}, &roof)) {
        foot = roof.point;
    }
    demo_reserve_place(demo, foot, radius);
    return foot;
}

static vxp_vec3 above(vxp_vec3 point, float height) {
    return (vxp_vec3){point.x, point.y + height, point.z};
}

static bool add_props(demo_app *demo) {
    static const uint32_t awnings[] = {0xE23D4B, 0x1F9E9A, 0x3D6FE2, 0xF08A24};
    static const float places[][2] = {{-7.0f, 5.5f}, {7.3f, -1.5f}, {-7.2f, -4.5f}, {5.0f, -7.2f}};
    demo_shapes shapes = {.segments = demo->quality == DEMO_LOW ? 16 : 48};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const vxp_vec3 foot = take_place(demo, places[i][0], places[i][1], 2.0f);
        demo_add_cone(&shapes, (demo_solid){above(foot, 1.4f), {0.07f, 1.4f, 0.07f}, .color = 0x50453C}, 1.0f);
        demo_add_cone(
            &shapes,
            (demo_solid){above(foot, 3.0f), {2.2f, 0.45f, 2.2f}, .color = awnings[i], .stripe_color = 0xF5EFE2}, 0.02f);
    }
    demo_add_ellipsoid(&shapes, (demo_solid){above(take_place(demo, 6.3f, 5.0f, 1.5f), 1.5f),
                                             {1.5f, 1.5f, 1.5f},
                                             .color = 0x2E86DE,
                                             .tilt = 0.6f,
                                             .stripe_color = 0xF5EFE2});
    demo_add_ring(&shapes,
                  (demo_solid){above(take_place(demo, -0.5f, 7.2f, 1.9f), 0.5f),
                               {1.4f, 1.4f, 1.4f},
                               .color = 0xF0506E,
                               .stripe_color = 0xF5EFE2},
                  0.36f);
    return demo_add_shapes(demo, &shapes) >= 0;
}

static bool create_embers(pixels *scene, demo_app *demo, uint32_t capacity) {
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = capacity;
    pool.mask = DEMO_SOLID_LAYER | DEMO_WALKER_LAYER;
    pool.restitution = 0.45f;
    pool.friction = 0.4f;
    pool.drag = 0.35f;
    scene->embers = demo_add_pool(demo, &pool);
    const vxp_style_key keys[] = {{0.0f, {1.0f, 1.0f, 1.0f}, 0.92f, 0.0f},
                                  {0.025f, {1.0f, 0.9f, 0.8f}, 0.8f, 1.3f},
                                  {0.14f, {1.0f, 0.62f, 0.5f}, 0.95f, 0.1f},
                                  {1.0f, {1.0f, 0.45f, 0.4f}, 0.35f, 0.0f}};
    vxp_style_desc ember = vxp_style_desc_default();
    memcpy(ember.keys, keys, sizeof keys);
    ember.key_count = COUNT_OF(keys);
    return demo_check(demo, vxp_pool_set_style(demo->world, scene->embers, 0, &ember));
}

static bool create(demo_app *demo) {
    static const uint32_t capacities[] = {[DEMO_LOW] = 1u << 16, [DEMO_MEDIUM] = 1u << 19, [DEMO_HIGH] = 1u << 21};
    pixels *scene = demo_allocate_state(demo, sizeof *scene);
    const bool has_town = demo->file[0] != '\0' && demo->file_kind == VXP_FILE_VOX;
    const char *figure_file = demo->file[0] != '\0' && !has_town ? demo->file : NULL;
    if (scene == NULL || !(has_town ? demo_load_town(demo, demo->file) : demo_create_town(demo)) ||
        !demo_blaster_create(&scene->blaster, demo, capacities[demo->quality] / 4, demo->quality != DEMO_LOW) ||
        !create_embers(scene, demo, capacities[demo->quality]) || !demo_effects_create(demo, 0.2f) ||
        !demo_figure_create(&scene->figure, demo, figure_file, take_place(demo, 0.0f, 0.0f, FIGURE_ROOM)) ||
        !add_props(demo)) {
        return false;
    }
    demo->camera = (demo_camera){.target = {0.5f * scene->figure.foot.x, 4.7f, 0.5f * scene->figure.foot.z},
                                 .yaw = 0.42f,
                                 .pitch = 0.33f,
                                 .distance = has_town ? 46.0f : 35.0f};
    demo_figure_update(&scene->figure, demo);
    return true;
}

static void blast_along(demo_app *demo, demo_ray ray) {
    const pixels *scene = demo->scene_state;
    vxp_hit hit;
    if (demo_hit_terrain(demo, ray, &hit)) {
        demo_blast(&scene->blaster, demo, hit.point, BLAST_RADIUS, RUBBLE_LIFE);
    }
}

static void burst(demo_app *demo, vxp_vec3 hit) {
    pixels *scene = demo->scene_state;
    if (demo_figure_is_whole(&scene->figure, demo)) {
        demo_figure_burst(&scene->figure, demo, hit, scene->embers);
    }
}

/* Shells come in from above the square, on the side that the camera faces. */
static void shell_the_town(demo_app *demo) {
    const float reach = demo->file_kind == VXP_FILE_VOX ? 0.55f : 1.0f;
    const bool is_first = demo->last_time < 0.5;
    const float side = is_first ? 0.72f : demo_random(demo, -1.0f, 1.0f);
    const vxp_vec3 way = demo_camera_heading(&demo->camera, sinf(side * 1.4f), cosf(side * 1.4f));
    const float height = is_first ? 9.0f : demo_random(demo, 7.0f, 12.0f);
    blast_along(demo, (demo_ray){{0.0f, height + (reach < 1.0f ? 12.0f : 0.0f), 0.0f},
                                 {way.x * reach, reach < 1.0f ? -1.2f : -0.4f, way.z * reach}});
}

/* Lines of charges take out the ground floor and cut the rest in four, and a blast drives the quarters apart. */
static void demolish(const pixels *scene, demo_app *demo, vxp_vec3 foot) {
    static const vxp_vec3 half_sizes[] = {{3.1f, 0.6f, 3.1f}, {0.15f, 8.0f, 3.5f}, {3.5f, 8.0f, 0.15f}};
    vxp_launch_desc rubble = vxp_launch_desc_default();
    rubble.pool = scene->blaster.rubble;
    rubble.life = (vxp_range){RUBBLE_LIFE, RUBBLE_LIFE};
    for (size_t i = 0; i < COUNT_OF(half_sizes); i++) {
        vxp_edit_desc cut = vxp_edit_desc_default();
        cut.shape = VXP_SHAPE_BOX;
        cut.half_extents = half_sizes[i];
        cut.position = above(foot, half_sizes[i].y);
        demo_check(demo, vxp_world_edit(demo->world, &cut, DEMO_SOLID_LAYER, &rubble, NULL));
    }
    demo_blast(&scene->blaster, demo, above(foot, 2.5f), BLAST_RADIUS, RUBBLE_LIFE);
}

static void demolish_houses(const pixels *scene, demo_app *demo) {
    static const int lots[][2] = {{-2, -1}, {1, -2}, {-2, 1}, {-1, -2}};
    for (size_t i = 0; i < COUNT_OF(lots); i++) {
        if (demo_is_due(demo, 1.2 + 4.0 * (double)i, 0.0)) {
            demolish(scene, demo, demo_town_lot(lots[i][0], lots[i][1]));
        }
    }
}

static void update(demo_app *demo, float seconds) {
    (void)seconds;
    pixels *scene = demo->scene_state;
    demo_figure_update(&scene->figure, demo);
    if (demo->is_playing_itself && demo_is_due(demo, 0.2, 1.7)) {
        shell_the_town(demo);
    }
    if (demo->is_playing_itself && demo->file_kind != VXP_FILE_VOX) {
        demolish_houses(scene, demo);
    }
    if (demo->is_playing_itself && demo_is_due(demo, 0.4, 8.5)) {
        const vxp_vec3 center = scene->figure.center;
        const vxp_vec3 side = demo_camera_heading(&demo->camera, 4.2f, -1.0f);
        burst(demo, (vxp_vec3){center.x + side.x, center.y - 2.0f, center.z + side.z});
    }
}

static void click(demo_app *demo, int button, demo_ray ray) {
    (void)button;
    const pixels *scene = demo->scene_state;
    const float to_figure = demo_ray_to_sphere(ray, scene->figure.center, scene->figure.radius);
    vxp_hit wall;
    const bool is_blocked = demo_hit_terrain(demo, ray, &wall) && wall.distance < to_figure;
    if (to_figure > 0.0f && !is_blocked && demo_figure_is_whole(&scene->figure, demo)) {
        burst(demo, demo_ray_point(ray, to_figure));
    } else {
        blast_along(demo, ray);
    }
}

static void press(demo_app *demo, SDL_Keycode key) {
    if (key == SDLK_b) {
        burst(demo, ((const pixels *)demo->scene_state)->figure.center);
    }
}

const demo_scene demo_scene_pixels = {.name = "pixels",
                                      .keys = "Click: blast the town, or burst the figure   B: burst it",
                                      .file_kinds = 1u << VXP_FILE_MESH | 1u << VXP_FILE_VOX,
                                      .create = create,
                                      .update = update,
                                      .click = click,
                                      .key = press};
