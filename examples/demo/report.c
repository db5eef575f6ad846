#include "demo/report.h"

#include "host/json.h"

#include <stdlib.h>

demo_totals demo_count(demo_app *demo, bool wait) {
    demo_totals totals = {0};
    for (int i = 0; i < demo->pool_count; i++) {
        vxp_pool_stats stats = {0};
        demo_check(demo, (wait ? vxp_pool_get_stats_wait : vxp_pool_get_stats)(demo->world, demo->pools[i], &stats));
        totals.debris.live += stats.live;
        totals.debris.asleep += stats.asleep;
        totals.debris.emitted += stats.emitted;
        totals.debris.dropped += stats.dropped;
        totals.debris.field_hits += stats.field_hits;
        totals.debris.depth_hits += stats.depth_hits;
    }
    if (demo->sprites.id != 0) {
        vxp_pool_stats stats = {0};
        demo_check(demo, (wait ? vxp_pool_get_stats_wait : vxp_pool_get_stats)(demo->world, demo->sprites, &stats));
        totals.sprites = stats.sprites;
    }
    vxp_terrain_info terrain = {0};
    if (demo->terrain.id != 0) {
        demo_check(demo, vxp_terrain_get_info(demo->world, demo->terrain, &terrain));
    }
    totals.terrain_cells = terrain.solid_cells;
    return totals;
}

demo_body_totals demo_count_bodies(demo_app *demo) {
    size_t count = 0;
    vxp_terrain *terrains = demo_list_terrains(demo, &count);
    demo_body_totals totals = {0};
    for (size_t i = 0; i < count; i++) {
        vxp_mass mass = {0};
        vxp_body_info body;
        if (terrains[i].id != demo->terrain.id &&
            demo_check(demo, vxp_terrain_get_mass(demo->world, terrains[i], NULL, &mass))) {
            totals.cells += mass.cells;
        }
        if (vxp_body_get_info(demo->world, terrains[i], &body) == VXP_OK) {
            totals.height += (double)mass.cells * body.center.y;
        }
    }
    free(terrains);
    totals.height /= fmax((double)totals.cells, 1.0);
    return totals;
}

bool demo_save_screenshot(demo_app *demo, const char *path) {
    const size_t row_bytes = (size_t)demo->width * 4;
    const vxp_image image = {demo->width, demo->height, malloc(row_bytes * (size_t)demo->height)};
    if (image.pixels == NULL) {
        return demo_fail(demo, "out of memory for the screenshot; use a smaller --size");
    }
    for (int row = 0; row < demo->height; row++) {
        glReadPixels(0, demo->height - 1 - row, demo->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels + row_bytes * (size_t)row);
    }
    vxp_error error;
    const vxp_result result = vxp_image_save_png(path, &image, &error);
    free(image.pixels);
    return result == VXP_OK || demo_fail(demo, error.message);
}

static uint64_t state_hash(demo_app *demo) {
    uint64_t hash = 0;
    demo_check(demo, vxp_world_hash(demo->world, &hash));
    for (int i = 0; i < demo->pool_count; i++) {
        uint64_t pool_hash = 0;
        demo_check(demo, vxp_pool_hash_wait(demo->world, demo->pools[i], &pool_hash));
        hash = hash * 0x9E3779B97F4A7C15u + pool_hash;
    }
    return hash;
}

bool demo_print_json(demo_app *demo, int gl_errors, double frames_a_second, const char *screenshot) {
    static const char *const qualities[] = {[DEMO_LOW] = "low", [DEMO_MEDIUM] = "medium", [DEMO_HIGH] = "high"};
    const demo_totals totals = demo_count(demo, true);
    char hash[17];
    snprintf(hash, sizeof hash, "%016llx", (unsigned long long)state_hash(demo));
    vxp_light flashes[VXP_MAX_FLASHES];
    size_t flash_count = 0;
    demo_check(demo, vxp_world_get_flashes(demo->world, flashes, COUNT_OF(flashes), &flash_count));
    const demo_body_totals loose = demo_count_bodies(demo);
    vxp_body_stats bodies;
    if (!demo_check(demo, vxp_world_get_body_stats(demo->world, &bodies))) {
        return false;
    }
    host_json json = host_json_begin(stdout);
    host_json_text(&json, "scene", demo->scene->name);
    host_json_text(&json, "renderer", (const char *)glGetString(GL_RENDERER));
    host_json_text(&json, "quality", qualities[demo->quality]);
    host_json_integer(&json, "width", demo->width);
    host_json_integer(&json, "height", demo->height);
    host_json_integer(&json, "frames", demo->frames);
    host_json_number(&json, "frames_per_second", frames_a_second);
    host_json_number(&json, "start_seconds", demo->start_seconds);
    host_json_number(&json, "worst_physics_ms", demo->worst_physics_ms);
    host_json_integer(&json, "debris_live", (int64_t)totals.debris.live);
    host_json_integer(&json, "debris_asleep", (int64_t)totals.debris.asleep);
    host_json_integer(&json, "debris_emitted", (int64_t)totals.debris.emitted);
    host_json_integer(&json, "debris_dropped", (int64_t)totals.debris.dropped);
    host_json_integer(&json, "dust_live", (int64_t)totals.sprites);
    host_json_integer(&json, "lights", (int64_t)(demo->look.light_count + flash_count));
    host_json_integer(&json, "field_hits", (int64_t)totals.debris.field_hits);
    host_json_integer(&json, "depth_hits", (int64_t)totals.debris.depth_hits);
    host_json_integer(&json, "terrain_cells", (int64_t)totals.terrain_cells);
    host_json_integer(&json, "terrain_cells_initial", (int64_t)demo->initial_cells);
    host_json_integer(&json, "bodies", bodies.bodies);
    host_json_integer(&json, "bodies_asleep", bodies.asleep);
    host_json_integer(&json, "body_cells", (int64_t)loose.cells);
    host_json_integer(&json, "body_cells_initial", (int64_t)demo->initial_body_cells);
    host_json_integer(&json, "body_cells_lost", (int64_t)bodies.removed_cells);
    host_json_number(&json, "body_height", loose.height);
    host_json_integer(&json, "blasts", demo->blasts);
    host_json_integer(&json, "stress_breaks", demo->stress_breaks);
    host_json_integer(&json, "impact_breaks", demo->impact_breaks);
    host_json_text(&json, "state_hash", hash);
    host_json_integer(&json, "gl_errors", gl_errors);
    host_json_integer(&json, "clicks", demo->clicks);
    host_json_integer(&json, "throws", demo->throws);
    host_json_integer(&json, "restarts", demo->restarts);
    host_json_bool(&json, "playing_itself", demo->is_playing_itself);
    host_json_bool(&json, "paused", demo->is_paused);
    host_json_bool(&json, "slow_motion", demo->is_slow);
    host_json_bool(&json, "night", demo->is_night);
    host_json_bool(&json, "walking", demo->camera.mode == DEMO_CAMERA_WALK);
    host_json_vec3(&json, "camera_target", demo->camera.target);
    host_json_vec3(&json, "eye", demo_camera_eye(&demo->camera));
    if (screenshot != NULL) {
        host_json_text(&json, "screenshot", screenshot);
    }
    return host_json_end(&json) || demo_fail(demo, "cannot write to standard output");
}
