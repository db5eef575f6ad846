/* A 2D game. The player and the bombs use the CPU's queries alone; the crumbs live on the GPU. */
#include "demo/miner.h"

#include <string.h>

#define BOMB_RADIUS 0.24f
#define BOMB_SPEED 17.0f
#define BOMB_GRAVITY 14.0f
#define BOMB_BOUNCE 0.55f
#define FUSE_SECONDS 1.8f
#define CRATER_RADIUS 2.2f
#define KNOCK_SPEED 12.0f

typedef struct bomb {
    vxp_vec3 position, velocity;
    float fuse; /* Seconds left; 0 when it is not in flight. */
    bool bounces;
    int prop;
} bomb;

typedef struct caves {
    demo_nest nest;
    demo_miner miner;
    vxp_pool crumbs, sparks;
    bomb bombs[12];
    bool throws_bouncers;
    float own_walk; /* While it plays itself. */
} caves;

static bool create_pools(caves *scene, demo_app *demo) {
    static const uint32_t capacities[] = {[DEMO_LOW] = 1u << 15, [DEMO_MEDIUM] = 1u << 17, [DEMO_HIGH] = 1u << 19};
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.is_2d = true;
    pool.mask = DEMO_SOLID_LAYER;
    pool.capacity = capacities[demo->quality];
    pool.gravity_scale = BOMB_GRAVITY / 9.81f;
    pool.restitution = 0.55f;
    pool.friction = 0.15f;
    scene->crumbs = demo_add_pool(demo, &pool);
    pool.capacity = 1u << 13;
    pool.gravity_scale = 0.3f;
    pool.drag = 2.5f;
    scene->sparks = demo_add_pool(demo, &pool);
    const vxp_style_key keys[2][3] = {{{0.0f, {1.3f, 1.2f, 1.1f}, 1.2f, 0.3f},
                                       {0.8f, {1.15f, 1.1f, 1.05f}, 1.2f, 0.0f},
                                       {1.0f, {1.0f, 1.0f, 1.0f}, 0.0f, 0.0f}},
                                      {{0.0f, {1.0f, 1.0f, 0.9f}, 1.6f, 6.0f},
                                       {0.35f, {1.0f, 0.55f, 0.25f}, 1.0f, 3.0f},
                                       {1.0f, {0.8f, 0.15f, 0.05f}, 0.0f, 1.0f}}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        vxp_style_desc style = vxp_style_desc_default();
        memcpy(style.keys, keys[i], sizeof keys[i]);
        style.key_count = COUNT_OF(keys[i]);
        demo_check(demo, vxp_pool_set_style(demo->world, i == 0 ? scene->crumbs : scene->sparks, 0, &style));
    }
    return demo->failure[0] == '\0';
}

static bool create_bombs(caves *scene, demo_app *demo) {
    for (size_t i = 0; i < COUNT_OF(scene->bombs); i++) {
        demo_shapes shapes = {.segments = 12};
        scene->bombs[i].bounces = i % 2 == 0;
        demo_add_ellipsoid(&shapes, (demo_solid){.half_size = {BOMB_RADIUS, BOMB_RADIUS, BOMB_RADIUS},
                                                 .color = scene->bombs[i].bounces ? 0x5BE04A : 0xFF3B30});
        scene->bombs[i].prop = demo_add_shapes(demo, &shapes);
        if (scene->bombs[i].prop < 0) {
            return false;
        }
        demo->props.items[scene->bombs[i].prop].is_hidden = true;
        demo->props.items[scene->bombs[i].prop].glow = 0.5f;
    }
    return true;
}

static float keep_in_view(float center, float half_view, float extent) {
    return 2.0f * half_view >= extent ? extent / 2.0f : glm_clamp(center, half_view, extent - half_view);
}

static void follow(const caves *scene, demo_app *demo, float share) {
    demo_camera *camera = &demo->camera;
    const vxp_vec3 player = demo_miner_reach(&scene->miner, 0.0f);
    const float half = camera->distance / 2.0f, aspect = (float)demo->width / (float)demo->height;
    camera->target.x = keep_in_view(glm_lerp(camera->target.x, player.x, share), half * aspect, scene->nest.width);
    camera->target.y = keep_in_view(glm_lerp(camera->target.y, player.y - 1.0f, share), half, scene->nest.height);
}

static bool create(demo_app *demo) {
    caves *scene = demo_allocate_state(demo, sizeof *scene);
    const bool is_generated = demo->file[0] == '\0';
    if (scene == NULL ||
        !(is_generated ? demo_create_nest(&scene->nest, demo) : demo_load_nest(&scene->nest, demo, demo->file)) ||
        !demo_miner_create(&scene->miner, demo, &scene->nest) || !create_pools(scene, demo) ||
        !create_bombs(scene, demo)) {
        return false;
    }
    scene->own_walk = 1.0f;
    demo->day = demo_flat_sky(false, is_generated);
    demo->night = demo_flat_sky(true, is_generated);
    demo->camera = (demo_camera){.mode = DEMO_CAMERA_FLAT, .distance = 22.5f};
    follow(scene, demo, 1.0f);
    return true;
}

static void throw_sparks(const caves *scene, demo_app *demo, vxp_vec3 center, float radius, size_t count) {
    vxp_emit_desc sparks = vxp_emit_desc_default();
    sparks.pose = vxp_pose_at((vxp_vec3){center.x, center.y, 1.0f});
    sparks.half_extents = (vxp_vec3){0.5f * radius, 0.5f * radius, 0.0f};
    sparks.size = (vxp_range){0.04f, 0.1f};
    sparks.cells[0] = (vxp_cell){255, 210, 120, 1};
    sparks.cells[1] = (vxp_cell){255, 130, 50, 1};
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = scene->sparks;
    launch.speed = (vxp_range){0.0f, 7.0f * radius};
    launch.life = (vxp_range){0.15f, 0.7f};
    demo_check(demo, vxp_debris_emit(demo->world, &sparks, &launch, count));
}

static vxp_launch_desc crumb_launch(const caves *scene, float speed) {
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = scene->crumbs;
    launch.speed = (vxp_range){0.2f * speed, speed};
    launch.scatter = 0.8f;
    launch.life = (vxp_range){4.0f, 8.0f};
    return launch;
}

static void explode(caves *scene, demo_app *demo, vxp_vec3 center) {
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = center;
    explosion.radius = CRATER_RADIUS;
    explosion.push_radius = 2.0f * CRATER_RADIUS;
    explosion.push_speed = 16.0f;
    const vxp_launch_desc launch = crumb_launch(scene, 20.0f);
    demo_check(demo, vxp_world_explode(demo->world, &explosion, DEMO_SOLID_LAYER, &launch, NULL));
    throw_sparks(scene, demo, center, CRATER_RADIUS, 700);
    demo->blasts++;

    const vxp_vec3 player = demo_miner_reach(&scene->miner, 0.0f);
    const float distance = fmaxf(hypotf(player.x - center.x, player.y - center.y), 0.1f);
    const float knock = KNOCK_SPEED * fmaxf(1.0f - distance / explosion.push_radius, 0.0f) / distance;
    scene->miner.mover.velocity.x += knock * (player.x - center.x);
    scene->miner.mover.velocity.y += knock * (player.y - center.y);
}

static void fly(caves *scene, demo_app *demo, bomb *flying, float seconds) {
    vxp_vec3 *velocity = &flying->velocity;
    velocity->y -= BOMB_GRAVITY * seconds;
    const vxp_vec3 way = {velocity->x * seconds, velocity->y * seconds, 0.0f};
    vxp_hit hit = {0};
    demo_check(demo, vxp_world_cast_sphere(demo->world, flying->position, BOMB_RADIUS, way, DEMO_SOLID_LAYER, &hit));
    const float share = hit.found ? hit.distance / fmaxf(hypotf(way.x, way.y), 1.0e-6f) : 1.0f;
    flying->position.x += share * way.x + 0.01f * hit.normal.x;
    flying->position.y += share * way.y + 0.01f * hit.normal.y;
    const float approach = fminf(velocity->x * hit.normal.x + velocity->y * hit.normal.y, 0.0f);
    velocity->x -= (1.0f + BOMB_BOUNCE) * approach * hit.normal.x;
    velocity->y -= (1.0f + BOMB_BOUNCE) * approach * hit.normal.y;
    flying->fuse = flying->bounces ? fmaxf(flying->fuse - seconds, 0.0f) : hit.found ? 0.0f : flying->fuse;

    demo_prop *prop = &demo->props.items[flying->prop];
    prop->is_hidden = flying->fuse == 0.0f;
    glm_translate_make(prop->model, (vec3){flying->position.x, flying->position.y, 1.5f});
    if (prop->is_hidden) {
        explode(scene, demo, flying->position);
    } else {
        throw_sparks(scene, demo, flying->position, BOMB_RADIUS, 2);
    }
}

static void throw_bomb(caves *scene) {
    for (bomb *spare = scene->bombs; spare < scene->bombs + COUNT_OF(scene->bombs); spare++) {
        if (spare->fuse == 0.0f && spare->bounces == scene->throws_bouncers) {
            spare->position = demo_miner_reach(&scene->miner, 0.1f);
            spare->velocity =
                (vxp_vec3){BOMB_SPEED * cosf(scene->miner.aim), BOMB_SPEED * sinf(scene->miner.aim), 0.0f};
            spare->fuse = FUSE_SECONDS;
            return;
        }
    }
}

static void dig(const caves *scene, demo_app *demo) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.position = demo_miner_reach(&scene->miner, 0.6f);
    edit.radius = 0.98f;
    vxp_launch_desc launch = crumb_launch(scene, 4.0f);
    launch.velocity = (vxp_vec3){-7.0f * cosf(scene->miner.aim), 3.0f - 7.0f * sinf(scene->miner.aim), 0.0f};
    demo_check(demo, vxp_world_edit(demo->world, &edit, DEMO_SOLID_LAYER, &launch, NULL));
}

static void build(const caves *scene, demo_app *demo) {
    const uint8_t shade = (uint8_t)demo_random(demo, 0.0f, 24.0f);
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_FILL;
    edit.position = demo_pointer_ray(demo).origin;
    edit.radius = 0.55f;
    edit.cell = (vxp_cell){(uint8_t)(190 + shade), (uint8_t)(176 + shade), (uint8_t)(150 + shade), DEMO_SOIL};
    /* Not onto the player, who would be thrown out of it. */
    const vxp_vec3 player = demo_miner_reach(&scene->miner, 0.0f);
    if (hypotf(edit.position.x - player.x, edit.position.y - player.y) > 1.3f) {
        demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &edit, NULL, NULL));
    }
}

static void play_itself(caves *scene, demo_app *demo, float seconds) {
    demo_miner *miner = &scene->miner;
    const float from_middle = miner->mover.position.x / scene->nest.width - 0.5f;
    scene->own_walk = fabsf(from_middle) > 0.4f ? -copysignf(1.0f, from_middle) : scene->own_walk;
    /* It aims higher as it sinks, so that it does not bomb its way to the bottom. */
    const float lift = 0.55f - miner->mover.position.y / scene->nest.height + 0.3f * sinf(2.3f * (float)demo->time);
    miner->aim = atan2f(lift, scene->own_walk);
    if (miner->mover.hit_wall) {
        dig(scene, demo);
    }
    demo_miner_step(miner, demo, 0.5f * scene->own_walk, miner->mover.hit_wall || demo_is_due(demo, 2.0, 2.7), seconds);
    if (demo_is_due(demo, 0.05, 0.75)) {
        scene->throws_bouncers = (int)(demo->time / 0.75) % 3 == 2;
        throw_bomb(scene);
    }
}

static void obey_player(caves *scene, demo_app *demo, float seconds) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    demo_miner_aim_at(&scene->miner, demo_pointer_ray(demo).origin);
    if ((SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_RMASK) != 0) {
        dig(scene, demo);
    }
    if (held[SDL_SCANCODE_E]) {
        build(scene, demo);
    }
    const int walk =
        (held[SDL_SCANCODE_D] | held[SDL_SCANCODE_RIGHT]) - (held[SDL_SCANCODE_A] | held[SDL_SCANCODE_LEFT]);
    demo_miner_step(&scene->miner, demo, (float)walk,
                    held[SDL_SCANCODE_SPACE] || held[SDL_SCANCODE_W] || held[SDL_SCANCODE_UP], seconds);
}

static void update(demo_app *demo, float seconds) {
    caves *scene = demo->scene_state;
    (demo->is_playing_itself ? play_itself : obey_player)(scene, demo, seconds);
    for (size_t i = 0; i < COUNT_OF(scene->bombs); i++) {
        if (scene->bombs[i].fuse > 0.0f) {
            fly(scene, demo, &scene->bombs[i], seconds);
        }
    }
    follow(scene, demo, 1.0f - expf(-4.0f * seconds));
}

static void shine(demo_app *demo, vxp_vec3 position, uint32_t color, float strength, float range) {
    vxp_light light = demo_light(position, color, strength, 0.25f);
    light.range = range;
    demo_shine(demo, light);
}

/* At night the miner has a lantern, and the fuses give light. */
static void dress(demo_app *demo) {
    const caves *scene = demo->scene_state;
    if (!demo->is_night) {
        return;
    }
    shine(demo, demo_miner_reach(&scene->miner, 0.0f), 0xFFDCA8, 1.7f, 9.0f);
    for (const bomb *flying = scene->bombs; flying < scene->bombs + COUNT_OF(scene->bombs); flying++) {
        if (flying->fuse > 0.0f) {
            shine(demo, flying->position, flying->bounces ? 0xB0FF90 : 0xFF9070, 1.8f, 6.0f);
        }
    }
}

static void click(demo_app *demo, int button, demo_ray ray) {
    caves *scene = demo->scene_state;
    demo_miner_aim_at(&scene->miner, ray.origin);
    if (button == SDL_BUTTON_LEFT) {
        throw_bomb(scene);
    } else if (button == SDL_BUTTON_RIGHT) {
        dig(scene, demo);
    }
}

static void press(demo_app *demo, SDL_Keycode key) {
    caves *scene = demo->scene_state;
    if (key == SDLK_b) {
        scene->throws_bouncers = !scene->throws_bouncers;
    } else if (key == SDLK_e) {
        build(scene, demo);
    }
}

const demo_scene demo_scene_caves = {
    .name = "caves",
    .keys = "A D: walk   Space: jump   Click: throw a bomb   B: bouncing or contact bombs\n"
            "Right button: dig   E: build at the pointer",
    .file_kinds = 1u << VXP_FILE_IMAGE,
    .is_2d = true,
    .create = create,
    .update = update,
    .dress = dress,
    .click = click,
    .key = press};
