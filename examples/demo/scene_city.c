/* A first-person sandbox: a city to wreck, by day or by night. */
#include "demo/city.h"
#include "demo/effects.h"
#include "demo/hands.h"
#include "demo/walker.h"

#include <stdio.h>
#include <stdlib.h>

#define DETONATION 0.7    /* Seconds, while it plays itself. */
#define SHELLING 9.0      /* From then on it fires at the neighbours. */
#define TURNING_RATE 2.5f /* The share of the angle to its aim that the eye turns in a second. */

static const vxp_vec3 hotel = {-CITY_TILE, 0.0f, -CITY_TILE};

/* What a quick save needs besides the world. */
typedef struct game {
    demo_arsenal arsenal;
    bool has_night_materials;
} game;

typedef struct quick_save {
    void *world; /* NULL until the first save. */
    size_t size;
    game state;
    demo_camera camera;
} quick_save;

typedef struct city {
    game now;
    demo_hands hands;
    quick_save saved;
} city;

static void choose_tool(city *scene, demo_app *demo, int tool) {
    static const char *const names[] = {"hammer", "rocket", "charges"};
    scene->now.arsenal.tool = (demo_tool)(tool % DEMO_TOOL_COUNT);
    demo->status = names[scene->now.arsenal.tool];
}

/* They cut a wedge out of the three lowest storeys, so that the hotel leans over the street. */
static void mine_hotel(demo_arsenal *arsenal, demo_app *demo) {
    /* x and z are shares of its half width, and y is a height. */
    static const vxp_vec3 places[] = {
        {1.0f, 1.7f, 0.8f},   {1.0f, 1.7f, -0.8f}, {1.0f, 1.7f, 0.0f},  {0.35f, 1.7f, 1.0f}, {0.35f, 1.7f, -1.0f},
        {0.0f, 1.7f, 0.0f},   {1.0f, 4.8f, 0.8f},  {1.0f, 4.8f, -0.8f}, {1.0f, 4.8f, 0.0f},  {0.25f, 4.6f, 1.0f},
        {0.25f, 4.6f, -1.0f}, {0.0f, 4.8f, 0.0f},  {1.0f, 7.6f, 0.8f},  {1.0f, 7.6f, -0.8f}, {1.0f, 7.6f, 0.0f},
        {-0.3f, 1.9f, 1.0f},  {-0.3f, 1.9f, -1.0f}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const vxp_vec3 wanted = {hotel.x + CITY_HOTEL_HALF * places[i].x, places[i].y,
                                 hotel.z + CITY_HOTEL_HALF * places[i].z};
        vxp_hit wall;
        if (demo_check(demo, vxp_terrain_find_nearest(demo->world, demo->terrain, wanted, 2.0f, &wall)) && wall.found) {
            demo_arsenal_place_charge(arsenal, demo, wall.point);
        }
    }
}

static vxp_vec3 own_aim(const demo_app *demo) {
    static const vxp_vec3 neighbours[] = {{-12.8f, 2.0f, 9.0f},  {-25.6f, 2.0f, -8.0f}, {25.6f, 2.0f, -10.0f},
                                          {12.8f, 2.0f, -21.0f}, {9.0f, 8.0f, -25.0f},  {-8.0f, 5.0f, 12.0f}};
    const float time = (float)demo->time;
    if (demo->file[0] != '\0') {
        return (vxp_vec3){3.0f * sinf(0.9f * time), 1.6f + sinf(1.7f * time), 0.0f};
    }
    if (demo->time < SHELLING) {
        return demo->time < 0.5 ? (vxp_vec3){hotel.x + CITY_HOTEL_HALF, 14.0f, hotel.z - 1.0f}
                                : (vxp_vec3){hotel.x + fminf(2.0f * time, 11.0f), fmaxf(11.0f - time, 5.0f), hotel.z};
    }
    const vxp_vec3 target = neighbours[(size_t)((demo->time - SHELLING) / 6.0) % COUNT_OF(neighbours)];
    return (vxp_vec3){target.x + 4.0f * sinf(time), target.y, target.z + 4.0f * cosf(1.3f * time)};
}

static void turn_towards(demo_camera *camera, vxp_vec3 point, float share) {
    const vxp_vec3 eye = demo_camera_eye(camera);
    const float x = point.x - eye.x, z = point.z - eye.z;
    demo_camera_turn(camera, share * remainderf(atan2f(-x, -z) - camera->yaw, 2.0f * GLM_PIf),
                     share * (atan2f(eye.y - point.y, hypotf(x, z)) - camera->pitch));
}

static bool create(demo_app *demo) {
    city *scene = demo_allocate_state(demo, sizeof *scene);
    const bool is_generated = demo->file[0] == '\0';
    demo->camera = (demo_camera){.target = {0.0f, 6.0f, 0.0f}, .distance = 45.0f};
    demo->day = demo_afternoon;
    demo->has_horizon = true;
    if (scene == NULL || !city_set_materials(demo, demo->is_night) ||
        !(is_generated ? city_generate(demo) : city_load(demo, demo->file)) ||
        !demo_hands_create(&scene->hands, demo) || !demo_arsenal_create(&scene->now.arsenal, demo) ||
        !demo_check(demo, vxp_terrain_accept_as_built(demo->world, demo->terrain)) ||
        !demo_effects_create(demo, 0.24f)) {
        return false;
    }
    scene->now.has_night_materials = demo->is_night;
    /* The shadow map covers the level and not the skyline. */
    vxp_terrain_info level;
    demo_check(demo, vxp_terrain_get_info(demo->world, demo->terrain, &level));
    demo->look.shadow_radius = 0.6f * level.cell_size * (float)SDL_max(level.size.x, level.size.y);
    if (is_generated) {
        mine_hotel(&scene->now.arsenal, demo);
    }
    choose_tool(scene, demo, DEMO_ROCKET);
    demo_start_walking(demo, demo->camera.walker.position);
    turn_towards(&demo->camera, own_aim(demo), 1.0f);
    return true;
}

static void play_itself(city *scene, demo_app *demo, float seconds) {
    demo_arsenal *arsenal = &scene->now.arsenal;
    turn_towards(&demo->camera, own_aim(demo), TURNING_RATE * seconds);
    if (demo_is_due(demo, 0.1, demo->file[0] != '\0' ? 0.9 : 0.0) || demo_is_due(demo, SHELLING + 1.5, 1.2)) {
        const demo_ray aim = {demo_camera_eye(&demo->camera), demo_camera_forward(&demo->camera)};
        demo_arsenal_use(arsenal, demo, aim);
    }
    if (demo_is_due(demo, DETONATION, 0.0)) {
        demo_arsenal_detonate(arsenal);
    }
}

static void update(demo_app *demo, float seconds) {
    city *scene = demo->scene_state;
    if (demo->is_playing_itself) {
        play_itself(scene, demo, seconds);
    }
    demo_arsenal_update(&scene->now.arsenal, demo, seconds);
}

static void dress(demo_app *demo) {
    city *scene = demo->scene_state;
    if (scene->now.has_night_materials != demo->is_night) {
        scene->now.has_night_materials = demo->is_night;
        city_set_materials(demo, demo->is_night);
    }
    demo_hands_pose(&scene->hands, demo, &scene->now.arsenal);
    demo_arsenal_shine(&scene->now.arsenal, demo);
    if (demo->is_night && demo_camera_is_first_person(&demo->camera)) {
        const vxp_vec3 eye = demo_camera_eye(&demo->camera);
        vxp_light torch = demo_light((vxp_vec3){eye.x, eye.y - 0.4f, eye.z}, 0xFFF4E0, 30.0f, 4.0f);
        torch.direction = demo_camera_forward(&demo->camera);
        torch.inner_angle = 0.15f;
        torch.outer_angle = 0.5f;
        demo_shine(demo, torch);
    }
}

static void click(demo_app *demo, int button, demo_ray ray) {
    (void)button;
    demo_arsenal_use(&((city *)demo->scene_state)->now.arsenal, demo, ray);
}

/* A save that fails leaves the last one as it was. */
static void save(city *scene, demo_app *demo) {
    size_t size = 0;
    void *world = vxp_world_save_wait(demo->world, NULL, 0, &size) == VXP_OK ? malloc(size) : NULL;
    if (world == NULL || vxp_world_save_wait(demo->world, world, size, &size) != VXP_OK) {
        free(world);
        demo->status = "there is not enough memory to save";
        return;
    }
    free(scene->saved.world);
    scene->saved = (quick_save){world, size, scene->now, demo->camera};
    demo->status = "saved";
}

static void load(city *scene, demo_app *demo) {
    if (scene->saved.world == NULL) {
        demo->status = "nothing is saved yet; F5 saves";
    } else if (demo_check(demo, vxp_world_load(demo->world, scene->saved.world, scene->saved.size))) {
        scene->now = scene->saved.state;
        demo->camera = scene->saved.camera;
        demo->held = (vxp_terrain){0};
        choose_tool(scene, demo, (int)scene->now.arsenal.tool);
    }
}

static void press(demo_app *demo, SDL_Keycode key) {
    city *scene = demo->scene_state;
    if (key == SDLK_TAB) {
        choose_tool(scene, demo, (int)scene->now.arsenal.tool + 1);
    } else if (key == SDLK_b) {
        demo_arsenal_detonate(&scene->now.arsenal);
    } else if (key == SDLK_F5) {
        save(scene, demo);
    } else if (key == SDLK_F9) {
        load(scene, demo);
    }
}

static void destroy(demo_app *demo) {
    free(((city *)demo->scene_state)->saved.world);
}

const demo_scene demo_scene_city = {
    .name = "city",
    .keys = "Click: use the tool   Tab: hammer, rocket, charges   B: set off the charges\nF5: save   F9: load",
    .file_kinds = 1u << VXP_FILE_VOX,
    .create = create,
    .update = update,
    .dress = dress,
    .click = click,
    .key = press,
    .destroy = destroy};
