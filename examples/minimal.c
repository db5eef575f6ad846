/* The whole library in one page: a block of terrain that is blown up, by itself and wherever you click.
 * With a number as its argument it stops after that many frames. */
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

static vxp_terrain make_ground(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){96, 32, 96};
    desc.cell_size = 0.125f;
    desc.pose.position = (vxp_vec3){-6.0f, -2.0f, -6.0f};
    vxp_terrain terrain;
    check(world, vxp_terrain_create(world, &desc, &terrain));

    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    for (int layer = 0; layer < 4; layer++) {
        fill.position = (vxp_vec3){0.0f, -0.25f - 0.5f * (float)layer, 0.0f};
        fill.half_extents = (vxp_vec3){6.0f, 0.25f, 6.0f};
        fill.cell = layer == 0 ? (vxp_cell){110, 170, 70, 1} : (vxp_cell){(uint8_t)(200 - 30 * layer), 110, 70, 1};
        check(world, vxp_terrain_edit(world, terrain, &fill, NULL, NULL));
    }
    return terrain;
}

/* Queries read cells on the CPU, so they see the last crater at once. */
static void blast_along(vxp_world *world, vxp_terrain terrain, vxp_pool pool, vxp_vec3 from, vxp_vec3 way) {
    vxp_hit hit;
    check(world, vxp_terrain_cast_ray(world, terrain, from, way, &hit));
    if (hit.found) {
        vxp_explosion_desc explosion = vxp_explosion_desc_default();
        explosion.center = hit.point;
        vxp_launch_desc debris = vxp_launch_desc_default();
        debris.pool = pool;
        debris.velocity.y = 6.0f;
        check(world, vxp_terrain_explode(world, terrain, &explosion, &debris, NULL));
    }
}

int main(int argc, char **argv) {
    host_context host;
    vxp_error error;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    vxp_world *world;
    if (!host_context_open(&host, (host_context_desc){.title = "voxphys", .width = 960, .height = 540}, &error) ||
        vxp_world_create(&desc, &world, &error) != VXP_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const vxp_terrain terrain = make_ground(world);
    const vxp_pool_desc pool_desc = vxp_pool_desc_default();
    const vxp_renderer_desc renderer_desc = vxp_renderer_desc_default();
    vxp_pool pool;
    vxp_renderer renderer;
    check(world, vxp_pool_create(world, &pool_desc, &pool));
    check(world, vxp_renderer_create(world, &renderer_desc, &renderer));

    const long last_frame = argc > 1 ? strtol(argv[1], NULL, 10) : host.is_headless ? 60 : -1;
    uint64_t then = SDL_GetTicks64();
    bool is_open = true;
    for (long frame = 0; is_open && frame != last_frame; frame++) {
        int width;
        int height;
        SDL_GL_GetDrawableSize(host.window, &width, &height);
        mat4 view;
        mat4 projection;
        glm_lookat((vec3){0.0f, 7.0f, 12.0f}, (vec3){0.0f, 0.0f, 0.0f}, GLM_YUP, view);
        glm_perspective(0.8f, (float)width / (float)height, 0.1f, 100.0f, projection);

        for (SDL_Event event; SDL_PollEvent(&event);) {
            is_open &= event.type != SDL_QUIT;
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                mat4 to_clip;
                vec3 end;
                glm_mat4_mul(projection, view, to_clip);
                glm_unproject((vec3){(float)event.button.x, (float)(height - event.button.y), 1.0f}, to_clip,
                              (vec4){0.0f, 0.0f, (float)width, (float)height}, end);
                blast_along(world, terrain, pool, (vxp_vec3){0.0f, 7.0f, 12.0f},
                            (vxp_vec3){end[0], end[1] - 7.0f, end[2] - 12.0f});
            }
        }
        if (frame % 30 == 0) {
            const vxp_vec3 above = {4.0f * sinf((float)frame), 5.0f, 4.0f * sinf((float)frame * 0.7f)};
            blast_along(world, terrain, pool, above, (vxp_vec3){0.0f, -10.0f, 0.0f});
        }
        const uint64_t now = SDL_GetTicks64();
        check(world, vxp_world_step(world, host.is_headless ? 1.0 / 60.0 : (double)(now - then) / 1000.0));
        then = now;

        glClearColor(0.55f, 0.7f, 0.85f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        vxp_draw_desc draw = vxp_draw_desc_default();
        draw.camera = vxp_camera_make(view[0], projection[0], width, height);
        check(world, vxp_renderer_draw(world, renderer, &draw));
        SDL_GL_SwapWindow(host.window);
    }
    vxp_pool_stats stats;
    check(world, vxp_pool_get_stats_wait(world, pool, &stats));
    printf("%llu cubes were thrown\n", (unsigned long long)stats.emitted);
    vxp_world_destroy(world);
    host_context_close(&host);
    return 0;
}
