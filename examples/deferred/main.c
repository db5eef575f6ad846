/* libvoxphys as a guest of a deferred renderer on GLFW. game.c and tower.c have all the calls that a frame makes to
 * the library. */
#include "game.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 600 };

static const char usage[] = "usage: voxphys-deferred [FRAMES PICTURE.ppm]\n"
                            "With arguments, it runs that many frames of one tick each and saves the last.\n";

static bool save_picture(const char *path, int width, int height) {
    unsigned char *row = malloc((size_t)width * 3);
    FILE *file = row != NULL ? fopen(path, "wb") : NULL;
    bool is_saved = file != NULL && fprintf(file, "P6\n%d %d\n255\n", width, height) > 0;
    for (int y = height - 1; is_saved && y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        is_saved = fwrite(row, 3, (size_t)width, file) == (size_t)width;
    }
    is_saved = file != NULL && fclose(file) == 0 && is_saved;
    free(row);
    if (!is_saved) {
        perror(path);
    }
    return is_saved;
}

static bool succeeded(const vxp_world *world, vxp_result result) {
    if (result != VXP_OK) {
        fprintf(stderr, "%s\n", vxp_world_error(world));
    }
    return result == VXP_OK;
}

static bool report(const game *g) {
    vxp_pool_stats stats = {0};
    const bool is_read = succeeded(g->world, vxp_pool_get_stats_wait(g->world, g->pool, &stats));
    printf("{\"live\": %llu, \"asleep\": %llu, \"depth_hits\": %llu, \"gl_error\": %u}\n",
           (unsigned long long)stats.live, (unsigned long long)stats.asleep, (unsigned long long)stats.depth_hits,
           glGetError());
    return is_read;
}

/* With `frames` at 0 it runs in real time, until the window is closed. */
static bool play(GLFWwindow *window, vxp_world *world, long frames, const char *picture) {
    renderer r;
    game g;
    if (!renderer_create(&r) || !succeeded(world, game_create(&g, world, WIDTH, HEIGHT))) {
        return false;
    }
    double last = glfwGetTime();
    for (long frame = 1; !glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS; frame++) {
        const double now = glfwGetTime();
        const double seconds = frames > 0 ? 1.0 / 60.0 : fmin(now - last, 0.1);
        last = now;
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        renderer_begin(&r, width > 0 ? width : 1, height > 0 ? height : 1);
        if (!succeeded(world, game_update(&g, seconds)) || !succeeded(world, game_draw_props(&g, &r))) {
            return false;
        }
        if (frame < frames) {
            continue; /* Nobody sees this frame. */
        }
        if (!succeeded(world, game_draw_destruction(&g, &r))) {
            return false;
        }
        renderer_finish(&r);
        if (frame == frames) {
            return save_picture(picture, r.width, r.height) && report(&g);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

static bool host(GLFWwindow *window, long frames, const char *picture) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(frames == 0);
    gladLoadGL(glfwGetProcAddress);

    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = glfwGetProcAddress;
    vxp_world *world = NULL;
    vxp_error error;
    if (vxp_world_create(&desc, &world, &error) != VXP_OK) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    const bool has_played = play(window, world, frames, picture);
    vxp_world_destroy(world);
    return has_played;
}

static void print_glfw_error(int code, const char *message) {
    (void)code;
    fprintf(stderr, "%s (this needs a display and OpenGL 4.3)\n", message);
}

int main(int argc, char **argv) {
    const long frames = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    if (argc != 1 && frames <= 0) {
        fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    glfwSetErrorCallback(print_glfw_error);
    if (!glfwInit()) {
        return EXIT_FAILURE;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "voxphys in a deferred renderer", NULL, NULL);
    const bool is_done = window != NULL && host(window, frames, argv[argc - 1]);
    glfwTerminate();
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
