/* voxphys-demo: its command line and its frame loop. */
#include "demo/grab.h"
#include "demo/input.h"
#include "demo/overlay.h"
#include "demo/report.h"
#include "demo/stage.h"
#include "host/vat_options.h"

#include <string.h>

#define NAME "voxphys-demo"
#define HEADLESS_FRAMES 90
#define DEFAULT_SCREENSHOT "voxphys-demo.png"
#define LONGEST_FRAME 0.05 /* Seconds of game time; a slow machine plays slowly rather than ever more slowly. */
#define SLOW_MOTION 0.15
#define SOFTWARE_PIXELS (512.0f * 288.0f)

typedef struct settings {
    const char *file, *screenshot;
    int scene, quality, frames, size[2], screenshot_period;
    float camera[6]; /* The first is NAN if none is given. */
    uint32_t seed;
    demo_file_options file_options;
    bool headless, json, no_overlay, night, skips_drawing;
} settings;

typedef struct player {
    demo_app demo;
    demo_stage stage;
    demo_overlay overlay;
    char notice[640];
    float scale;          /* Of the drawn picture to the output. */
    double frame_seconds; /* Smoothed. */
    int gl_errors;
} player;

static host_parsed parse(int argc, char **argv, settings *chosen) {
    char scene_names[128] = "";
    for (size_t i = 0, length = 0; demo_scenes[i] != NULL; i++) {
        length += (size_t)snprintf(scene_names + length, sizeof scene_names - length, "%s%s", i > 0 ? "|" : "",
                                   demo_scenes[i]->name);
    }
    const host_option options[] = {
        {"FILE",
         .help = "a mesh for the figure, a .vox for the town or the city, an image for a 2D map, or a VAT export for "
                 "the crowd",
         .text = &chosen->file},
        {"--scene", .value = scene_names, .help = "default: pixels, or the scene that takes FILE",
         .choice = &chosen->scene},
        {"--clip", .value = "NAME", .help = "the clip of an animated mesh to play; default: a walk, or its first",
         .text = &chosen->file_options.clip},
        {"--up", .value = "y|z", .help = "the up axis of a mesh with no animation; default: y",
         .choice = &chosen->file_options.is_z_up},
        {"--headless", .help = "open no window; a frame is one tick", .flag = &chosen->headless},
        {"--frames", .value = "N", .help = "stop after N frames (headless default: 90)", .integers = &chosen->frames,
         .min = 1, .max = 1e9},
        {"--size", .value = "WxH", .help = "default: 1280x720", .integers = chosen->size, .count = 2, .min = 16,
         .max = 8192},
        {"--seed", .value = "N", .help = "default: 1", .seed = &chosen->seed},
        {"--quality", .value = "low|medium|high", .help = "default: by the GPU", .choice = &chosen->quality},
        {"--screenshot", .value = "F.png", .help = "save the last frame", .text = &chosen->screenshot},
        {"--screenshot-every", .value = "N", .help = "also save every Nth frame, as F-0060.png and so on",
         .integers = &chosen->screenshot_period, .min = 1, .max = 1e9},
        {"--skip-drawing", .help = "headless: draw only the last frame and those that are saved",
         .flag = &chosen->skips_drawing},
        {"--night", .help = "start at night", .flag = &chosen->night},
        {"--camera", .value = "X,Y,Z,X,Y,Z",
         .help = "look from the first point at the second, until you touch the demo", .numbers = chosen->camera,
         .count = 6, .min = -1e4, .max = 1e4},
        {"--no-overlay", .help = "start with the keys and figures hidden", .flag = &chosen->no_overlay},
        {"--json", .help = "print the run's counts as one JSON object", .flag = &chosen->json},
    };
    const host_command command = {NAME, "Blows things up. It plays itself until you touch it.", options,
                                  COUNT_OF(options)};
    return host_parse_with_vat_overrides(&command, argc, argv, &chosen->file_options.vat);
}

static demo_quality quality_for(const host_context *host) {
    if (host->is_software) {
        return DEMO_LOW;
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    const bool is_discrete = strstr(renderer, "NVIDIA") != NULL || strstr(renderer, "Radeon RX") != NULL;
    return is_discrete ? DEMO_HIGH : DEMO_MEDIUM;
}

static float best_scale(const demo_app *demo) {
    if (demo->host.is_software) {
        return fminf(sqrtf(SOFTWARE_PIXELS / (float)(demo->width * demo->height)), 1.0f);
    }
    return demo->quality == DEMO_HIGH && demo->width * demo->height <= 1920 * 1080 ? 2.0f : 1.0f;
}

/* In a window, a renderer that cannot keep up draws fewer pixels. That would not help while the physics is slow. */
static void adapt_scale(player *run) {
    const demo_app *demo = &run->demo;
    const bool is_software = demo->host.is_software;
    const double longest = is_software ? 1.0 / 12.0 : 1.0 / 40.0;
    const bool is_struggling = !demo->host.is_headless && (demo->frames + 1) % (is_software ? 15 : 60) == 0 &&
                               run->frame_seconds > longest && demo->physics_ms / 1000.0 < longest / 3.0;
    const float best = best_scale(demo), least = is_software ? 0.55f * best : 0.5f;
    const bool is_new_scene = demo->last_time == 0.0;
    run->scale = is_new_scene ? best : glm_clamp(run->scale * (is_struggling ? 0.75f : 1.0f), least, best);
}

static void run_frame(player *run, double real_seconds, bool is_photographed, bool is_drawn) {
    demo_app *demo = &run->demo;
    const double frame = demo->host.is_headless ? 1.0 / 60.0 : fmin(real_seconds, LONGEST_FRAME);
    const double seconds = demo->is_paused ? 0.0 : frame * (demo->is_slow ? SLOW_MOTION : 1.0);
    demo_steer_camera(demo, (float)frame);
    demo->last_time = demo->time;
    demo->time += seconds;
    if (seconds > 0.0 && demo->scene->update != NULL) {
        demo->scene->update(demo, (float)seconds);
    }
    demo_carry(demo);
    adapt_scale(run);
    const bool needs_sharp_copy = is_photographed && run->scale < 1.0f;
    demo_stage_frame(&run->stage, demo, seconds, run->scale, is_drawn && !needs_sharp_copy);
    if (needs_sharp_copy) {
        demo_stage_frame(&run->stage, demo, 0.0, 1.0f, true);
    }
    if (is_drawn) {
        demo_overlay_draw(&run->overlay, demo, 1.0 / run->frame_seconds, run->notice);
    }
    demo->frames++;
    while (glGetError() != GL_NO_ERROR) {
        run->gl_errors++;
    }
}

static void present_window(const demo_app *demo) {
    char title[64];
    snprintf(title, sizeof title, "libvoxphys: %s, frame %d", demo->scene->name, demo->frames);
    /* A fast renderer would flood the window manager. */
    if (demo->host.is_software || demo->frames % 30 == 1) {
        SDL_SetWindowTitle(demo->host.window, title);
    }
    SDL_GL_SwapWindow(demo->host.window);
}

/* The frame's number goes before the extension. */
static void save_numbered_screenshot(demo_app *demo, const char *path) {
    const size_t length = strlen(path);
    const size_t stem = length >= 4 && SDL_strcasecmp(path + length - 4, ".png") == 0 ? length - 4 : length;
    char numbered[sizeof demo->file + 16];
    snprintf(numbered, sizeof numbered, "%.*s-%04d.png", (int)stem, path, demo->frames);
    demo_save_screenshot(demo, numbered);
}

static bool play(player *run, const settings *chosen) {
    demo_app *demo = &run->demo;
    const double start = demo_seconds_now();
    double last = start;
    for (bool is_last = false; !is_last && demo->failure[0] == '\0';) {
        is_last = demo->frames + 1 == chosen->frames;
        is_last |= !demo->host.is_headless && !demo_read_events(demo, run->notice, sizeof run->notice);
        const double now = demo_seconds_now();
        /* Building a scene is not a slow frame. */
        last = demo->time == 0.0 ? fmax(last, now - run->frame_seconds) : last;
        run->frame_seconds += (now - last - run->frame_seconds) * (demo->frames < 10 ? 0.5 : 0.1);
        const bool is_in_series = chosen->screenshot_period > 0 && (demo->frames + 1) % chosen->screenshot_period == 0;
        run_frame(run, now - last, is_in_series || (is_last && chosen->screenshot != NULL),
                  is_in_series || is_last || !chosen->skips_drawing || !demo->host.is_headless);
        last = now;
        if (is_in_series) {
            save_numbered_screenshot(demo, chosen->screenshot != NULL ? chosen->screenshot : DEFAULT_SCREENSHOT);
        }
        if (is_last && chosen->screenshot != NULL && demo_save_screenshot(demo, chosen->screenshot)) {
            fprintf(chosen->json ? stderr : stdout, "The picture is in %s\n", chosen->screenshot);
        }
        if (!demo->host.is_headless) {
            present_window(demo);
        }
    }
    glFinish();
    const double frames_a_second = demo->frames / (demo_seconds_now() - start);
    return demo->failure[0] == '\0' &&
           (!chosen->json || demo_print_json(demo, run->gl_errors, frames_a_second, chosen->screenshot));
}

static bool fix_camera(demo_app *demo, const float points[6]) {
    demo_camera *camera = &demo->camera;
    camera->is_fixed = !isnan(points[0]);
    camera->fixed_eye = (vxp_vec3){points[0], points[1], points[2]};
    camera->fixed_target = (vxp_vec3){points[3], points[4], points[5]};
    return !camera->is_fixed || hypotf(points[0] - points[3], points[2] - points[5]) > 0.01f ||
           demo_fail(demo, "the two points of --camera must differ in X or in Z");
}

static bool set_up_and_play(player *run, settings chosen) {
    demo_app *demo = &run->demo;
    if (demo->host.is_headless) {
        if (!chosen.headless) {
            fprintf(stderr, "There is no display, so the demo renders headless.\n");
        }
        chosen.frames = chosen.frames != 0 ? chosen.frames : HEADLESS_FRAMES;
        const bool wants_picture = chosen.screenshot == NULL && !(chosen.headless && chosen.json);
        chosen.screenshot = wants_picture ? DEFAULT_SCREENSHOT : chosen.screenshot;
    } else {
        SDL_GL_SetSwapInterval(1);
    }
    demo->quality = chosen.quality >= 0 ? (demo_quality)chosen.quality : quality_for(&demo->host);
    demo->seed = chosen.seed;
    demo->file_options = chosen.file_options;
    demo->width = chosen.size[0];
    demo->height = chosen.size[1];
    demo->is_playing_itself = true;
    demo->is_night = chosen.night;
    demo->shows_overlay = !chosen.no_overlay;
    run->frame_seconds = 1.0 / 60.0;
    if (!demo_stage_create(&run->stage) || !demo_overlay_create(&run->overlay)) {
        return demo_fail(demo, "the driver refused the demo's shaders; update it");
    }
    return demo_start(demo, chosen.scene >= 0 ? demo_scenes[chosen.scene] : NULL, chosen.file) &&
           fix_camera(demo, chosen.camera) && play(run, &chosen);
}

int main(int argc, char **argv) {
    settings chosen = {.file = "", .scene = -1, .quality = -1, .size = {1280, 720}, .seed = 1, .camera = {NAN}};
    chosen.file_options.vat = vxp_vat_file_desc_default();
    const host_parsed parsed = parse(argc, argv, &chosen);
    if (parsed != HOST_PARSED_RUN) {
        return parsed == HOST_PARSED_HELP ? 0 : 1;
    }
    static player run;
    vxp_error error;
    const host_context_desc window = {chosen.headless ? NULL : "libvoxphys", chosen.size[0], chosen.size[1], false};
    if (!host_context_open(&run.demo.host, window, &error)) {
        return host_report(NAME, "%s", error.message);
    }
    const bool has_played = set_up_and_play(&run, chosen);
    demo_stop(&run.demo);
    host_context_close(&run.demo.host);
    return has_played ? 0 : host_report(NAME, "%s", run.demo.failure);
}
