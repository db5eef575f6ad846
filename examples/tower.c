/* A tower loses its legs on one side, topples, and comes to rest. With a number as its argument it stops after that
 * many frames. */
#include <voxphys/voxphys.h>

#include "host/context.h" /* SDL2 and a GL 4.3 context; any window library will do. */

#include <cglm/cglm.h>

#include <stdio.h>
#include <stdlib.h>

static void check(const vxp_world *world, vxp_result result) {
    if (result != VXP_OK) {
        fprintf(stderr, "%s\n", vxp_world_error(world));
        exit(1);
    }
}

static void fill(vxp_world *world, vxp_terrain terrain, vxp_vec3 center, vxp_vec3 half_extents, vxp_cell cell) {
    vxp_edit_desc box = vxp_edit_desc_default();
    box.operation = VXP_EDIT_FILL;
    box.shape = VXP_SHAPE_BOX;
    box.position = center;
    box.half_extents = half_extents;
    box.cell = cell;
    check(world, vxp_terrain_edit(world, terrain, &box, NULL, NULL));
}

static void build(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){240, 112, 120};
    desc.cell_size = 0.1f;
    desc.pose.position = (vxp_vec3){-7.0f, -0.8f, -6.0f};
    desc.loose = VXP_LOOSE_FALL; /* This one setting makes a rigid body of whatever an edit cuts loose. */
    vxp_terrain terrain;
    check(world, vxp_terrain_create(world, &desc, &terrain));
    fill(world, terrain, (vxp_vec3){5.0f, -0.4f, 0.0f}, (vxp_vec3){12.0f, 0.4f, 6.0f}, (vxp_cell){110, 160, 80, 1});
    for (int leg = 0; leg < 4; leg++) {
        const vxp_vec3 center = {leg & 1 ? 0.9f : -0.9f, 5.0f, leg & 2 ? 0.9f : -0.9f};
        fill(world, terrain, center, (vxp_vec3){0.2f, 5.0f, 0.2f}, (vxp_cell){180, 90, 60, 1});
    }
    for (int storey = 2; storey <= 5; storey++) {
        fill(world, terrain, (vxp_vec3){0.0f, 2.0f * (float)storey, 0.0f}, (vxp_vec3){1.3f, 0.1f, 1.3f},
             (vxp_cell){220, 210, 190, 1});
    }
}

/* A large blast takes the legs on the right. A small one then cuts through those on the left. */
static void blow_up(vxp_world *world, vxp_pool pool) {
    vxp_launch_desc debris = vxp_launch_desc_default();
    debris.pool = pool;
    for (int leg = 0; leg < 4; leg++) {
        vxp_explosion_desc explosion = vxp_explosion_desc_default();
        explosion.center = (vxp_vec3){leg < 2 ? 0.9f : -0.9f, 1.5f, leg & 1 ? 0.9f : -0.9f};
        explosion.radius = leg < 2 ? 1.4f : 0.3f;
        check(world, vxp_world_explode(world, &explosion, VXP_ALL_LAYERS, &debris, NULL));
    }
}

static void tell_news(vxp_world *world) {
    vxp_body_events news;
    check(world, vxp_world_get_body_events(world, &news));
    for (size_t i = 0; i < news.event_count; i++) {
        const vxp_body_event *event = &news.events[i];
        if (event->kind == VXP_BODY_APPEARED || event->kind == VXP_BODY_FELL_ASLEEP) {
            printf("a piece of %llu cells %s\n", (unsigned long long)event->cells,
                   event->kind == VXP_BODY_APPEARED ? "came loose" : "came to rest");
        }
    }
    for (size_t i = 0; i < news.impact_count; i++) {
        printf("a crash at x = %.1f, at %.1f m/s\n", news.impacts[i].point.x, news.impacts[i].speed);
    }
}

int main(int argc, char **argv) {
    host_context host;
    vxp_error error;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    vxp_world *world;
    if (!host_context_open(&host, (host_context_desc){.title = "tower", .width = 960, .height = 540}, &error) ||
        vxp_world_create(&desc, &world, &error) != VXP_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    build(world);
    const vxp_pool_desc pool_desc = vxp_pool_desc_default();
    const vxp_renderer_desc renderer_desc = vxp_renderer_desc_default();
    vxp_pool pool;
    vxp_renderer renderer;
    check(world, vxp_pool_create(world, &pool_desc, &pool));
    check(world, vxp_renderer_create(world, &renderer_desc, &renderer));
    blow_up(world, pool);

    const long last_frame = argc > 1 ? strtol(argv[1], NULL, 10) : host.is_headless ? 30 : -1;
    uint64_t then = SDL_GetTicks64();
    for (long frame = 0; frame != last_frame && !SDL_QuitRequested(); frame++) {
        const uint64_t now = SDL_GetTicks64();
        check(world, vxp_world_step(world, host.is_headless ? 0.25 : (double)(now - then) / 1000.0));
        then = now;
        tell_news(world);

        int width, height;
        mat4 view, projection;
        SDL_GL_GetDrawableSize(host.window, &width, &height);
        glm_lookat((vec3){4.0f, 7.0f, 17.0f}, (vec3){4.0f, 4.0f, 0.0f}, GLM_YUP, view);
        glm_perspective(0.8f, (float)width / (float)height, 0.1f, 100.0f, projection);
        glClearColor(0.55f, 0.7f, 0.85f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        vxp_draw_desc draw = vxp_draw_desc_default();
        draw.camera = vxp_camera_make(view[0], projection[0], width, height);
        check(world, vxp_renderer_draw(world, renderer, &draw));
        SDL_GL_SwapWindow(host.window);
    }
    vxp_world_destroy(world);
    host_context_close(&host);
    return 0;
}
