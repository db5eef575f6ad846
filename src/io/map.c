#include "io/image.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(vxp_cell) == 4, "pixels become cells in place");

vxp_map_desc vxp_map_desc_default(void) {
    return (vxp_map_desc){.cookie = IO_COOKIE, .key = 0xFF00FF, .jpeg_tolerance = 40, .material = 1};
}

vxp_result vxp_map_desc_parse_rule(vxp_map_desc *desc, const char *text, vxp_error *error) {
    static const char *const names[] = {
        [VXP_SOLID_AUTO] = "auto", [VXP_SOLID_ALPHA] = "alpha", [VXP_SOLID_NON_BLACK] = "non-black"};
    IO_REQUIRE_DESC(error, desc, vxp_map_desc);
    IO_REQUIRE_POINTER(error, text);
    for (size_t i = 0; i < IO_COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            desc->rule = (vxp_solid_rule)i;
            return VXP_OK;
        }
    }
    const char *digits = strncmp(text, "key=", 4) == 0 ? text + 4 + (text[4] == '#') : "";
    IO_REQUIRE(error, strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6,
               "the solid rule is \"%s\"; it must be auto, alpha, non-black or key=RRGGBB", text);
    desc->rule = VXP_SOLID_KEY;
    desc->key = (uint32_t)strtoul(digits, NULL, 16);
    return VXP_OK;
}

/* The greatest difference in any channel. */
static int color_distance(const uint8_t *pixel, uint32_t color) {
    const int red = abs(pixel[0] - (int)(color >> 16)), green = abs(pixel[1] - (int)(color >> 8 & 255));
    const int blue = abs(pixel[2] - (int)(color & 255));
    return IO_MAX(red, IO_MAX(green, blue));
}

static bool has_color(const uint8_t *pixel, uint32_t color, int tolerance) {
    return color_distance(pixel, color) <= tolerance;
}

static vxp_solid_rule choose_rule(const vxp_image *image, uint32_t key, int tolerance) {
    const uint8_t *pixel = image->pixels;
    bool border_has_key = false;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++, pixel += 4) {
            if (pixel[3] < 128) {
                return VXP_SOLID_ALPHA;
            }
            const bool is_border = x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
            border_has_key |= is_border && has_color(pixel, key, tolerance);
        }
    }
    return border_has_key ? VXP_SOLID_KEY : VXP_SOLID_NON_BLACK;
}

static void flip_rows(vxp_cell *cells, size_t width, size_t height) {
    for (size_t y = 0; y < height / 2; y++) {
        vxp_cell *low = &cells[y * width], *high = &cells[(height - 1 - y) * width];
        for (size_t x = 0; x < width; x++) {
            const vxp_cell swapped = low[x];
            low[x] = high[x];
            high[x] = swapped;
        }
    }
}

/* The material of the table's nearest colour within the tolerance, or else `fallback`. */
static uint8_t look_up_material(const vxp_map_desc *desc, const uint8_t *pixel, int tolerance, uint8_t fallback) {
    uint8_t material = fallback;
    for (uint32_t i = 0; i < desc->color_material_count; i++) {
        const int distance = color_distance(pixel, desc->color_materials[i].color);
        if (distance <= tolerance) {
            material = desc->color_materials[i].material;
            tolerance = distance - 1;
        }
    }
    return material;
}

static vxp_map turn_into_map(const vxp_image *image, const vxp_map_desc *desc, int tolerance) {
    /* JPEG blurs colour more than brightness, and the key would leave a rim. */
    const int key_tolerance = 2 * tolerance, table_tolerance = IO_MAX(tolerance, desc->color_tolerance);
    vxp_map map = {.size = {image->width, image->height, 1}, .cells = (vxp_cell *)image->pixels};
    map.rule = desc->rule == VXP_SOLID_AUTO ? choose_rule(image, desc->key, key_tolerance) : desc->rule;
    tolerance = map.rule == VXP_SOLID_KEY ? key_tolerance : tolerance;
    const uint32_t air = map.rule == VXP_SOLID_KEY ? desc->key : 0;
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = &image->pixels[4 * i];
        const bool is_solid = map.rule == VXP_SOLID_ALPHA ? pixel[3] >= 128 : !has_color(pixel, air, tolerance);
        uint8_t material = is_solid ? desc->material : 0;
        if (is_solid || map.rule != VXP_SOLID_ALPHA) {
            material = look_up_material(desc, pixel, table_tolerance, material);
        }
        map.cells[i] = material != 0 ? (vxp_cell){pixel[0], pixel[1], pixel[2], material} : (vxp_cell){0};
        map.solid_cells += material != 0;
    }
    flip_rows(map.cells, (size_t)image->width, (size_t)image->height);
    return map;
}

static vxp_result load_map(vxp_arena *arena, const char *path, const vxp_map_desc *desc, vxp_map *map,
                           vxp_error *error) {
    vxp_bytes file;
    vxp_image image;
    IO_TRY(vxp_read_whole_file(arena, path, &file, error));
    IO_TRY(vxp_image_decode(file, &image, error));
    *map = turn_into_map(&image, desc, vxp_image_is_jpeg(file) ? desc->jpeg_tolerance : 0);
    return VXP_OK;
}

vxp_result vxp_map_load(const char *path, const vxp_map_desc *desc, vxp_map *map, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_DESC(error, desc, vxp_map_desc);
    IO_REQUIRE_POINTER(error, map);
    IO_REQUIRE(error, (uint32_t)desc->rule <= VXP_SOLID_KEY, "desc.rule must be a vxp_solid_rule");
    IO_REQUIRE(error, desc->key <= 0xFFFFFF, "desc.key must be 0xRRGGBB, with no alpha");
    IO_REQUIRE(error, desc->material != 0, "desc.material is 0, which is empty; use 1 to 255");
    IO_REQUIRE(error, desc->color_materials != NULL || desc->color_material_count == 0,
               "desc.color_materials must not be NULL");
    for (uint32_t i = 0; i < desc->color_material_count; i++) {
        IO_REQUIRE(error, desc->color_materials[i].color <= 0xFFFFFF,
                   "desc.color_materials[%u].color must be 0xRRGGBB, with no alpha", i);
    }
    vxp_arena arena = {0};
    const vxp_result result = load_map(&arena, path, desc, map, error);
    vxp_arena_free(&arena);
    return vxp_io_blame(error, path, result);
}

void vxp_map_free(vxp_map *map) {
    if (map != NULL) {
        free(map->cells);
        *map = (vxp_map){0};
    }
}
