#include "demo/input.h"

#include "demo/grab.h"
#include "demo/walker.h"

#include <stdio.h>

#define RADIANS_A_PIXEL 0.005f
#define CAPTURED_RADIANS_A_PIXEL 0.0025f

static void restart(demo_app *demo, const demo_scene *scene, const char *file, char *notice, size_t notice_size) {
    demo_start(demo, scene, file);
    snprintf(notice, notice_size, "%s", demo->failure);
    demo->failure[0] = '\0';
}

static void press_key(demo_app *demo, SDL_Keycode key, char *notice, size_t notice_size) {
    for (int i = 0; demo_scenes[i] != NULL; i++) {
        if (key == SDLK_1 + i) {
            demo->is_playing_itself = true;
            restart(demo, demo_scenes[i], "", notice, notice_size);
            return;
        }
    }
    if (key == SDLK_r) {
        restart(demo, demo->scene, demo->file, notice, notice_size);
    } else if (key == SDLK_p) {
        demo->is_paused = !demo->is_paused;
    } else if (key == SDLK_t) {
        demo->is_slow = !demo->is_slow;
    } else if (key == SDLK_g) {
        demo_toggle_grab(demo);
    } else if (key == SDLK_h) {
        demo->shows_overlay = !demo->shows_overlay;
    } else if (key == SDLK_m) {
        demo->shows_timings = !demo->shows_timings;
    } else if (key == SDLK_n) {
        demo->is_night = !demo->is_night;
    } else if (key == SDLK_v) {
        demo->look.field_view = (vxp_field_view)((demo->look.field_view + 1) % (VXP_VIEW_VORONOI + 1));
    } else if (key == SDLK_x) {
        demo->look.show_stress = !demo->look.show_stress;
    } else if (key == SDLK_i) {
        demo->look.compute_pixels = demo->look.compute_pixels > 0.0f ? 0.0f : vxp_draw_desc_default().compute_pixels;
    } else if (key == SDLK_f && demo->camera.mode != DEMO_CAMERA_FLAT) {
        demo_toggle_walking(demo);
    } else if (demo->scene->key != NULL) {
        demo->scene->key(demo, key);
    }
}

static void handle_mouse(demo_app *demo, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        demo->mouse_x = event->motion.x;
        demo->mouse_y = event->motion.y;
        const bool is_captured = SDL_GetRelativeMouseMode();
        if (is_captured || (event->motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0) {
            const float rate = is_captured ? CAPTURED_RADIANS_A_PIXEL : RADIANS_A_PIXEL;
            demo_camera_turn(&demo->camera, (float)-event->motion.xrel * rate, (float)event->motion.yrel * rate);
        }
    } else if (event->type == SDL_MOUSEWHEEL) {
        demo->is_playing_itself = false;
        demo->camera.distance = glm_clamp(demo->camera.distance * powf(0.9f, (float)event->wheel.y), 1.0f, 400.0f);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        demo->is_playing_itself = false;
        demo->mouse_x = event->button.x;
        demo->mouse_y = event->button.y;
        demo->clicks++;
        const bool is_turning = event->button.button != SDL_BUTTON_LEFT && demo->camera.mode != DEMO_CAMERA_FLAT;
        if (demo->held.id != 0 && event->button.button == SDL_BUTTON_LEFT) {
            demo_throw(demo);
        } else if (!is_turning && demo->scene->click != NULL) {
            demo->scene->click(demo, event->button.button, demo_pointer_ray(demo));
        }
    }
}

bool demo_read_events(demo_app *demo, char *notice, size_t notice_size) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
            demo->is_playing_itself = false;
            press_key(demo, event.key.keysym.sym, notice, notice_size);
        } else if (event.type == SDL_DROPFILE) {
            restart(demo, NULL, event.drop.file, notice, notice_size);
            SDL_free(event.drop.file);
        } else {
            handle_mouse(demo, &event);
        }
    }
    demo->camera.is_fixed &= demo->is_playing_itself;
    const bool captures = demo->camera.mode == DEMO_CAMERA_WALK && !demo->is_playing_itself && !demo->is_paused;
    SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE);
    SDL_GL_GetDrawableSize(demo->host.window, &demo->width, &demo->height);
    demo->width = SDL_max(demo->width, 1);
    demo->height = SDL_max(demo->height, 1);
    return true;
}

void demo_steer_camera(demo_app *demo, float seconds) {
    demo_camera *camera = &demo->camera;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const vxp_vec3 heading = demo_camera_heading(camera, (float)(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]),
                                                 (float)(held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]));
    if (camera->mode == DEMO_CAMERA_WALK) {
        demo_walk(demo, heading, held[SDL_SCANCODE_SPACE] != 0, seconds);
    } else if (camera->mode == DEMO_CAMERA_ORBIT) {
        const float reach = (4.0f + 0.4f * camera->distance) * seconds;
        camera->target.x += heading.x * reach;
        camera->target.y += (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]) * reach;
        camera->target.z += heading.z * reach;
        camera->yaw += demo->is_playing_itself ? 0.05f * seconds : 0.0f;
    }
}
