/* Starting and stopping scenes, and the services that they share. */
#include "demo/demo.h"

#include "demo/report.h"
#include "host/vat_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RAY_LENGTH 2000.0f
#define FLASH_SHARE 0.4f     /* Of the default, because several charges often flash at once. */
#define WORLD_RADIUS 1000.0f /* It holds every scene. */
#define MAX_WORKERS 8
#define LOWEST_PIECE (-100.0f)

const demo_scene *const demo_scenes[] = {&demo_scene_pixels, &demo_scene_caves, &demo_scene_collapse,
                                         &demo_scene_motion, &demo_scene_city,  NULL};

bool demo_fail(demo_app *demo, const char *message) {
    if (demo->failure[0] == '\0') {
        snprintf(demo->failure, sizeof demo->failure, "%s", message);
    }
    return false;
}

bool demo_check(demo_app *demo, vxp_result result) {
    return result >= VXP_OK ? demo->failure[0] == '\0' : demo_fail(demo, vxp_world_error(demo->world));
}

void *demo_allocate_state(demo_app *demo, size_t bytes) {
    demo->scene_state = calloc(1, bytes);
    if (demo->scene_state == NULL) {
        demo_fail(demo, "out of memory");
    }
    return demo->scene_state;
}

vxp_pool demo_add_pool(demo_app *demo, const vxp_pool_desc *desc) {
    vxp_pool pool = {0};
    if (demo->pool_count == DEMO_MAX_POOLS) {
        demo_fail(demo, "a scene has too many pools");
    } else if (demo_check(demo, vxp_pool_create(demo->world, desc, &pool))) {
        demo->pools[demo->pool_count++] = pool;
    }
    return pool;
}

double demo_seconds_now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static double read_clock(void *user) {
    (void)user;
    return demo_seconds_now();
}

void demo_step(demo_app *demo, double seconds) {
    vxp_cpu_timings ms = {0};
    demo_check(demo, vxp_world_step(demo->world, seconds));
    demo_check(demo, vxp_world_get_cpu_timings(demo->world, &ms));
    demo->physics_ms = ms.bodies + ms.damage;
    demo->worst_physics_ms = fmaxf(demo->worst_physics_ms, demo->physics_ms);
    const vxp_damage *damage = NULL;
    size_t count = 0;
    demo_check(demo, vxp_world_get_damage(demo->world, &damage, &count));
    for (size_t i = 0; i < count; i++) {
        demo->stress_breaks += damage[i].cause == VXP_DAMAGE_STRESS;
        demo->impact_breaks += damage[i].cause == VXP_DAMAGE_IMPACT;
    }
}

bool demo_is_due(const demo_app *demo, double first, double period) {
    if (period == 0.0 || demo->last_time < first) {
        return demo->last_time < first && demo->time >= first;
    }
    return floor((demo->time - first) / period) > floor((demo->last_time - first) / period);
}

const demo_sky *demo_sky_now(const demo_app *demo) {
    return demo->is_night ? &demo->night : &demo->day;
}

float demo_random(demo_app *demo, float min, float max) {
    demo->random_state = demo->random_state * 6364136223846793005u + 1442695040888963407u;
    return min + (max - min) * (float)(demo->random_state >> 40) / 16777216.0f;
}

demo_ray demo_pointer_ray(const demo_app *demo) {
    const bool is_aimed = demo->camera.mode == DEMO_CAMERA_WALK;
    return demo_camera_ray(&demo->camera, is_aimed ? 0.5f : (float)demo->mouse_x / (float)demo->width,
                           is_aimed ? 0.5f : (float)demo->mouse_y / (float)demo->height);
}

bool demo_hit_terrain(demo_app *demo, demo_ray ray, vxp_hit *hit) {
    const vxp_vec3 way = {ray.direction.x * RAY_LENGTH, ray.direction.y * RAY_LENGTH, ray.direction.z * RAY_LENGTH};
    return demo_check(demo, vxp_world_cast_ray(demo->world, ray.origin, way, DEMO_SOLID_LAYER, hit)) && hit->found;
}

vxp_terrain *demo_list_terrains(demo_app *demo, size_t *count) {
    const vxp_capsule everywhere = {.radius = WORLD_RADIUS};
    size_t capacity = 0;
    *count = 0;
    demo_check(demo, vxp_world_overlap(demo->world, everywhere, DEMO_SOLID_LAYER, NULL, 0, &capacity));
    vxp_terrain *terrains = calloc(capacity + 1, sizeof *terrains);
    if (terrains == NULL) {
        demo_fail(demo, "out of memory");
    } else {
        demo_check(demo, vxp_world_overlap(demo->world, everywhere, DEMO_SOLID_LAYER, terrains, capacity, count));
    }
    return terrains;
}

void demo_stop(demo_app *demo) {
    if (demo->scene_state != NULL && demo->scene->destroy != NULL) {
        demo->scene->destroy(demo);
    }
    free(demo->scene_state);
    demo_props_clear(&demo->props);
    vxp_world_destroy(demo->world);
    host_jobs_destroy(demo->jobs);
    demo->jobs = NULL;
    demo->scene_state = NULL;
    demo->world = NULL;
}

static bool takes_file(const demo_scene *scene, vxp_file_kind kind) {
    return (scene->file_kinds >> kind & 1u) != 0;
}

static bool choose_scene(demo_app *demo, const demo_scene *scene) {
    vxp_error error;
    demo->scene = scene != NULL ? scene : demo_scenes[0];
    if (demo->file[0] == '\0') {
        return true;
    }
    if (host_names_vat_export(&demo->file_options.vat)) {
        demo->file_kind = VXP_FILE_VAT;
    } else if (vxp_file_get_kind(demo->file, &demo->file_kind, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    for (size_t i = 0; scene == NULL && demo_scenes[i] != NULL && !takes_file(demo->scene, demo->file_kind); i++) {
        demo->scene = demo_scenes[i];
    }
    if (!takes_file(demo->scene, demo->file_kind)) {
        snprintf(error.message, sizeof error.message,
                 "the scene %s has no use for %.300s; leave out --scene, and the file picks one", demo->scene->name,
                 demo->file);
        return demo_fail(demo, error.message);
    }
    return true;
}

static void set_look(demo_app *demo) {
    demo->day = demo_evening;
    demo->night = demo_night;
    demo->look = vxp_draw_desc_default();
    demo->look.linear_output = true;
    demo->look.mask = DEMO_SOLID_LAYER | DEMO_BACKDROP_LAYER;
    demo->look.light_shadow_mask = DEMO_SOLID_LAYER;
    if (demo->quality == DEMO_LOW) {
        demo->look.sharp_shadow_distance = 0.0f;
    }
}

static bool create_world(demo_app *demo) {
    static const int32_t shadow_sizes[] = {[DEMO_LOW] = 768, [DEMO_MEDIUM] = 2048, [DEMO_HIGH] = 4096};
    vxp_error error;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    desc.seed = demo->seed;
    desc.profile = true;
    desc.read_clock = read_clock;
    desc.body_bounds_min.y = LOWEST_PIECE;
    demo->jobs = host_jobs_create(SDL_min(SDL_GetCPUCount(), MAX_WORKERS));
    if (demo->jobs == NULL) {
        return demo_fail(demo, "cannot start the worker threads");
    }
    desc.parallel_for = host_jobs_run;
    desc.user = demo->jobs;
    if (vxp_world_create(&desc, &demo->world, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    renderer.shadow_size = demo->scene->is_2d ? 0 : shadow_sizes[demo->quality];
    renderer.lighting = demo->scene->is_2d ? VXP_LIGHTING_2D : VXP_LIGHTING_3D;
    vxp_flash_desc flash = vxp_flash_desc_default();
    glm_vec3_scale(flash.color, demo->scene->is_2d ? 1.0f : FLASH_SHARE, flash.color);
    const vxp_depth_view_desc view = vxp_depth_view_desc_default();
    return demo_check(demo, vxp_world_begin_loading(demo->world)) &&
           demo_check(demo, vxp_world_set_flash(demo->world, &flash)) &&
           demo_check(demo, vxp_renderer_create(demo->world, &renderer, &demo->renderer)) &&
           demo_check(demo, vxp_depth_view_create(demo->world, &view, &demo->eye_view)) &&
           demo_check(demo, vxp_depth_view_create(demo->world, &view, &demo->sun_view));
}

static bool create_scene(demo_app *demo, const demo_scene *scene) {
    const double start = demo_seconds_now();
    set_look(demo);
    if (!choose_scene(demo, scene) || !create_world(demo) || !demo->scene->create(demo) ||
        !demo_check(demo, vxp_world_end_loading(demo->world))) {
        return demo_fail(demo, "out of memory");
    }
    demo->start_seconds = demo_seconds_now() - start;
    demo->initial_cells = demo_count(demo, false).terrain_cells;
    demo->initial_body_cells = demo_count_bodies(demo).cells;
    demo_camera_update(&demo->camera, demo->width, demo->height);
    return demo->failure[0] == '\0';
}

bool demo_start(demo_app *demo, const demo_scene *scene, const char *file) {
    /* The new scene is built beside the old, so that a bad file loses nothing. */
    demo_app next = {.host = demo->host,
                     .quality = demo->quality,
                     .seed = demo->seed,
                     .width = demo->width,
                     .height = demo->height,
                     .random_state = demo->seed,
                     .is_playing_itself = demo->is_playing_itself,
                     .is_night = demo->is_night,
                     .shows_overlay = demo->shows_overlay,
                     .shows_timings = demo->shows_timings,
                     .mouse_x = demo->mouse_x,
                     .mouse_y = demo->mouse_y,
                     .frames = demo->frames,
                     .clicks = demo->clicks,
                     .restarts = demo->restarts + (demo->world != NULL)};
    snprintf(next.file, sizeof next.file, "%s", file);
    const bool is_another_file = demo->world != NULL && strcmp(file, demo->file) != 0;
    next.file_options = is_another_file ? (demo_file_options){.vat = vxp_vat_file_desc_default()} : demo->file_options;
    if (!create_scene(&next, scene)) {
        demo_stop(&next);
        return demo_fail(demo, next.failure);
    }
    demo_stop(demo);
    *demo = next;
    return true;
}
