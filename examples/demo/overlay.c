#include "demo/overlay.h"

#include "demo/program.h"
#include "demo/report.h"

#include <stb_easy_font.h>

#include <stdio.h>
#include <string.h>

#define MAX_QUADS 8192
#define MARGIN 6.0f
#define PADDING 4.0f
#define TEXT_BYTES 1024
#define NOTICE_COLUMNS 90

/* As stb_easy_font writes them. */
typedef struct text_vertex {
    float x, y, z;
    uint8_t color[4];
} text_vertex;

bool demo_overlay_create(demo_overlay *overlay) {
    static uint16_t indices[MAX_QUADS * 6];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        static const size_t corners[6] = {0, 1, 2, 0, 2, 3};
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    overlay->program = demo_program("text.glsl", "");
    glGenVertexArrays(1, &overlay->vertex_array);
    glGenBuffers(1, &overlay->vertices);
    glGenBuffers(1, &overlay->indices);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, overlay->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(text_vertex), NULL);
    glEnableVertexAttribArray(0);
    stb_easy_font_spacing(0.0f);
    return overlay->program != 0;
}

static void draw_quads(const text_vertex *vertices, int quads, float red, float green, float blue, float alpha) {
    glUniform4f(1, red, green, blue, alpha);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *vertices * 4 * quads, vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, quads * 6, GL_UNSIGNED_SHORT, NULL);
}

/* A panel of one column, or of two with `values`. `anchor_x` and `anchor_y` place it from 0 (left, top) to 1. */
static void draw_panel(const demo_app *demo, char *labels, char *values, float anchor_x, float anchor_y) {
    static text_vertex vertices[MAX_QUADS * 4];
    const float scale = fmaxf(floorf((float)demo->height / 540.0f), 1.0f);
    const float label_width = (float)stb_easy_font_width(labels) + (values != NULL ? 8.0f : 0.0f);
    const float width = label_width + (values != NULL ? (float)stb_easy_font_width(values) : 0.0f) + 2.0f * PADDING;
    const float height = (float)stb_easy_font_height(labels) + 2.0f * PADDING - 3.0f;
    const float x = floorf(MARGIN + anchor_x * ((float)demo->width / scale - width - 2.0f * MARGIN));
    const float y = floorf(MARGIN + anchor_y * ((float)demo->height / scale - height - 2.0f * MARGIN));
    glUniform4f(0, 2.0f * scale / (float)demo->width, -2.0f * scale / (float)demo->height, -1.0f, 1.0f);
    const text_vertex panel[4] = {
        {.x = x, .y = y}, {.x = x + width, .y = y}, {.x = x + width, .y = y + height}, {.x = x, .y = y + height}};
    draw_quads(panel, 1, 0.03f, 0.04f, 0.08f, 0.6f);
    draw_quads(vertices, stb_easy_font_print(x + PADDING, y + PADDING, labels, NULL, vertices, sizeof vertices), 0.9f,
               0.92f, 1.0f, 1.0f);
    if (values != NULL) {
        const int quads =
            stb_easy_font_print(x + PADDING + label_width, y + PADDING, values, NULL, vertices, sizeof vertices);
        draw_quads(vertices, quads, 1.0f, 0.82f, 0.45f, 1.0f);
    }
}

static void draw_figures(demo_app *demo, double frames_a_second) {
    const demo_totals totals = demo_count(demo, demo->host.is_headless);
    vxp_body_stats bodies = {0};
    vxp_timings ms = {0};
    demo_check(demo, vxp_world_get_body_stats(demo->world, &bodies));
    demo_check(demo, vxp_world_get_timings(demo->world, &ms));
    char labels[TEXT_BYTES], values[TEXT_BYTES];
    snprintf(
        labels, sizeof labels, "%s\nframes a second\nterrain cells\nbodies\ndebris\nsprites\nlights%s",
        demo->scene->name,
        !demo->shows_timings
            ? ""
            : "\nCPU physics, ms\n\nGPU milliseconds\nfield\ndepth\ndeform, VAT\nvoxelize\nemit\ndebris\ncontacts\n"
              "shadows\ndraw terrain\ndraw cubes\nlights\nresolve\nsprites");
    int length =
        snprintf(values, sizeof values, "%s\n%.0f\n%llu\n%u\n%llu\n%llu\n%u", demo->status != NULL ? demo->status : "",
                 frames_a_second, (unsigned long long)totals.terrain_cells, bodies.bodies,
                 (unsigned long long)totals.debris.live, (unsigned long long)totals.sprites, demo->look.light_count);
    if (demo->shows_timings) {
        length += snprintf(values + length, sizeof values - (size_t)length, "\n%.2f\n\n", demo->physics_ms);
    }
    const float times[] = {ms.field,  ms.depth,    ms.deform + ms.vat, ms.voxelize,     ms.emit,
                           ms.debris, ms.contacts, ms.shadows,         ms.draw_terrain, ms.draw_cubes,
                           ms.lights, ms.resolve,  ms.sprites};
    for (size_t i = 0; i < COUNT_OF(times) && demo->shows_timings; i++) {
        length += snprintf(values + length, sizeof values - (size_t)length, "\n%.2f", times[i]);
    }
    draw_panel(demo, labels, values, 1.0f, 0.0f);
}

static void draw_legend(const demo_app *demo) {
    static const char *const legends[][2] = {
        [VXP_VIEW_COLORS] = {"Stress\ngrey\nblue, green, yellow\nred",
                             "\nno load\n1/4, 1/2 and 3/4 of its strength\nabout to crack"},
        [VXP_VIEW_DISTANCE] = {"Distance field\norange\nblue\nwhite\nbands",
                               "\nair\nsolid\nthe surface\nequal distances from the surface"},
        [VXP_VIEW_NORMALS] = {"Field normals\nred, green, blue\ndarker", "\nthe normal points along +x, +y, +z\nsolid"},
        [VXP_VIEW_VORONOI] = {"Voronoi cells\none colour\ndarker\ndark grey",
                              "\nthe same nearest surface cell\nsolid\nbeyond the field's reach"}};
    if (demo->look.field_view != VXP_VIEW_COLORS || demo->look.show_stress) {
        char labels[TEXT_BYTES], values[TEXT_BYTES];
        snprintf(labels, sizeof labels, "%s", legends[demo->look.field_view][0]);
        snprintf(values, sizeof values, "%s", legends[demo->look.field_view][1]);
        draw_panel(demo, labels, values, 0.0f, 0.15f);
    }
}

static void draw_keys(const demo_app *demo) {
    const char *camera_keys = "";
    if (demo->camera.mode == DEMO_CAMERA_ORBIT) {
        camera_keys = "Right drag: orbit   Wheel: zoom   WASD, Q, E: fly   F: walk\n";
    } else if (demo->camera.mode == DEMO_CAMERA_WALK) {
        camera_keys = "Mouse: look   WASD: walk   Space: jump   F: fly\n";
    }
    char text[TEXT_BYTES];
    int length =
        snprintf(text, sizeof text,
                 "%s\nG: grab or drop a piece, and click to throw it\n%sP: %s   T: %s   R: reset   N: %s   H: hide\n"
                 "V: field views   X: stress   M: timings   I: %s\n",
                 demo->scene->keys, camera_keys, demo->is_paused ? "go on" : "pause",
                 demo->is_slow ? "full speed" : "slow motion", demo->is_night ? "day" : "night",
                 demo->look.compute_pixels > 0.0f ? "instance cubes" : "ray-cast cubes");
    for (int i = 0; demo_scenes[i] != NULL; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%d: %s   ", i + 1, demo_scenes[i]->name);
    }
    snprintf(text + length, sizeof text - (size_t)length, "or drop a file");
    draw_panel(demo, text, NULL, 0.0f, 1.0f);
}

/* The font has only printable ASCII. */
static void draw_notice(const demo_app *demo, const char *notice) {
    char text[TEXT_BYTES] = "";
    for (size_t from = 0, to = 0, column = 0; notice[from] != '\0' && to + 1 < sizeof text; from++) {
        const bool breaks = notice[from] == ' ' && column > NOTICE_COLUMNS;
        const bool is_printable = notice[from] >= ' ' && notice[from] <= '~';
        text[to++] = (char)(breaks ? '\n' : is_printable ? notice[from] : '?');
        column = breaks ? 0 : column + 1;
    }
    draw_panel(demo, text, NULL, 0.0f, 0.0f);
}

void demo_overlay_draw(const demo_overlay *overlay, demo_app *demo, double frames_a_second, const char *notice) {
    glUseProgram(overlay->program);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->vertices);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (demo->shows_overlay) {
        draw_figures(demo, frames_a_second);
        draw_keys(demo);
        draw_legend(demo);
    }
    if (demo_camera_is_first_person(&demo->camera) && !demo->is_playing_itself) {
        char sight[] = "+";
        draw_panel(demo, sight, NULL, 0.5f, 0.5f);
    }
    if (notice[0] != '\0') {
        draw_notice(demo, notice);
    }
    glDisable(GL_BLEND);
}
