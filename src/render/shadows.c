/* The sun's shadow map: the kept depths of the terrains, cubes ray-cast over them, and the host's casters. */
#include "base/check.h"
#include "depth/view.h"
#include "render/renderer.h"

/* How many times finer than the wide map the near map is. Past the most, floats no longer resolve its texels. */
#define LEAST_NEAR_GAIN 1.5f
#define MOST_NEAR_GAIN 256.0f

/* The patches of the kept map that must be drawn again, and the texels around them all. */
typedef struct stale_patches {
    uint32_t rows[SHADOW_PATCHES][SHADOW_PATCHES / 32];
    int32_t patch_texels;
    i32x4 area;
} stale_patches;

static bool is_same_row(f32x4 a, f32x4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* The texels that a box covers along one axis of the map, with one to spare. False if it misses the map. */
static bool find_texels(f32x4 row, vxp_bounds bounds, float width, int32_t *first, int32_t *last) {
    const vxp_vec3 axis = {row.x, row.y, row.z};
    const vxp_vec3 center = vxp_bounds_center(bounds);
    const float middle = vxp_dot(axis, center) + row.w;
    const float reach = vxp_dot(vxp_vec3_abs(axis), vxp_sub(bounds.max, center)) + 1.0f;
    *first = (int32_t)VXP_CLAMP(middle - reach, 0.0f, width - 1.0f);
    *last = (int32_t)VXP_CLAMP(middle + reach, 0.0f, width - 1.0f);
    return middle + reach >= 0.0f && middle - reach < width;
}

static void mark_texels(stale_patches *stale, i32x4 area) {
    const int32_t first_x = area.x / stale->patch_texels;
    for (int32_t y = area.y / stale->patch_texels; y * stale->patch_texels < area.w; y++) {
        for (int32_t x = first_x; x * stale->patch_texels < area.z; x++) {
            stale->rows[y][x / 32] |= 1u << x % 32;
        }
    }
    stale->area = (i32x4){VXP_MIN(stale->area.x, area.x), VXP_MIN(stale->area.y, area.y),
                          VXP_MAX(stale->area.z, area.z), VXP_MAX(stale->area.w, area.w)};
}

static void update_terrain(vxp_drawing *drawing, vxp_shadows *shadows, const Camera *sun) {
    const vxp_disturbance_log *log = vxp_atlas_picture_log(drawing->world->atlas);
    const uint32_t tiles = vxp_divide_up((uint32_t)shadows->map.size.x, SHADOW_PATCHES * DRAW_TILE);
    stale_patches stale = {.patch_texels = (int32_t)tiles * DRAW_TILE, .area = {INT32_MAX, INT32_MAX, 0, 0}};
    if (!shadows->has_map || shadows->mask != drawing->desc->mask || !is_same_row(sun->to_x, shadows->sun.to_x) ||
        !is_same_row(sun->to_y, shadows->sun.to_y) || !is_same_row(sun->to_depth, shadows->sun.to_depth)) {
        mark_texels(&stale, vxp_area_whole(sun));
        shadows->cursor = log->end;
    }
    for (vxp_disturbance change; vxp_disturbances_next(log, &shadows->cursor, &change);) {
        i32x4 texels;
        if ((change.layers & drawing->desc->mask) != 0 &&
            find_texels(sun->to_x, change.bounds, sun->width, &texels.x, &texels.z) &&
            find_texels(sun->to_y, change.bounds, sun->width, &texels.y, &texels.w)) {
            mark_texels(&stale, (i32x4){texels.x, texels.y, texels.z + 1, texels.w + 1});
        }
    }
    if (stale.area.z > 0) {
        /* Groups that start on a tile lie in one patch each, so they skip it or draw it together. */
        stale.area.x -= stale.area.x % DRAW_TILE;
        stale.area.y -= stale.area.y % DRAW_TILE;
        drawing->params.patch_texels = stale.patch_texels;
        vxp_buffer_write(drawing->world->gpu, shadows->stale_patches, 0, sizeof stale.rows, stale.rows);
        vxp_trace_area(drawing, VXP_DRAW_TERRAIN_SHADOWS, stale.area, shadows->stale_patches);
    }
    shadows->sun = *sun;
    shadows->mask = drawing->desc->mask;
    shadows->has_map = true;
}

static vxp_texture as_words(vxp_texture texture) {
    texture.format = VXP_FORMAT_R32UI;
    return texture;
}

static float texel_size(const Camera *sun) {
    return 1.0f / sun->pixels_per_unit;
}

/* It is left out where it would not be much finer than the wide map. */
static void draw_near_map(vxp_drawing *drawing, const Camera *eye, const Camera *sun) {
    const vxp_texture map = drawing->renderer->shadows.near_map;
    const float radius = drawing->desc->near_shadow_radius;
    const float gain = texel_size(sun) * sun->width / (2.0f * radius);
    if (map.name == 0 || drawing->params.sharp_distance == 0.0f || radius == 0.0f || gain < LEAST_NEAR_GAIN) {
        return;
    }
    drawing->params.near_window =
        vxp_aim_near_sun(eye, fminf(gain, MOST_NEAR_GAIN), radius, sun, &drawing->params.camera);
    drawing->params.is_near_map = 1;
    drawing->run.images[DRAW_DEPTH] = as_words(map);
    vxp_draw_area(drawing, VXP_DRAW_START_SHADOWS, vxp_area_whole(sun));
    vxp_draw_cubes(drawing, VXP_CUBE_SHADOWS);
}

void vxp_draw_shadows(vxp_drawing *drawing, const vxp_depth_view_state *casters) {
    vxp_shadows *shadows = &drawing->renderer->shadows;
    Camera sun;
    shadows->is_cast = shadows->map.name != 0 && vxp_aim_sun(drawing, &sun);
    if (!shadows->is_cast) {
        shadows->has_map = false;
        shadows->mask = drawing->desc->mask;
        shadows->cursor = vxp_atlas_picture_log(drawing->world->atlas)->end;
        return;
    }
    const Camera eye = drawing->params.camera;
    const vxp_dispatch picture = drawing->run;
    drawing->params.camera = sun;
    drawing->run.images[DRAW_DEPTH] = as_words(shadows->terrain_map);
    update_terrain(drawing, shadows, &sun);

    drawing->run.images[DRAW_DEPTH] = as_words(shadows->map);
    drawing->run.textures[DRAW_SHADOWS] = shadows->terrain_map;
    if (casters != NULL && casters->captures > 0) {
        drawing->params.has_casters = 1;
        drawing->params.other = casters->camera;
        drawing->run.textures[DRAW_CASTERS] = casters->textures.surface;
    }
    vxp_draw_area(drawing, VXP_DRAW_START_SHADOWS, vxp_area_whole(&sun));
    if (vxp_draw_cubes(drawing, VXP_CUBE_SHADOWS) || drawing->params.has_casters != 0) {
        drawing->params.has_debris_shadows = 1;
        draw_near_map(drawing, &eye, &sun);
    }

    drawing->run = picture;
    if (vxp_renderer_has_lights(drawing->renderer)) {
        drawing->run.textures[DRAW_TERRAIN_SHADOWS] = shadows->terrain_map;
        drawing->run.textures[DRAW_NEAR_SHADOWS] = shadows->near_map;
    }
    drawing->run.textures[DRAW_SHADOWS] = shadows->map;
    drawing->params.camera = eye;
    drawing->params.other = sun;
    drawing->params.shadow_texel = texel_size(&sun);
}

vxp_result vxp_renderer_get_shadow_map(vxp_world *world, vxp_renderer renderer, vxp_shadow_map *map) {
    VXP_ENTER(world);
    const vxp_renderer_state *state = vxp_object_get(world, &vxp_renderer_kind, renderer.id, "renderer");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, map);
    VXP_TRY(vxp_gpu_require(world));
    *map = (vxp_shadow_map){0};
    if (state->shadows.is_cast) {
        const Camera *sun = &state->shadows.sun;
        const f32x4 rows[4] = {sun->to_x, sun->to_y, sun->to_depth, sun->to_w};
        for (int row = 0; row < 4; row++) {
            const float scale = row < 2 ? 1.0f / sun->width : 1.0f;
            const float values[4] = {rows[row].x, rows[row].y, rows[row].z, rows[row].w};
            for (int column = 0; column < 4; column++) {
                map->matrix[column * 4 + row] = values[column] * scale;
            }
        }
        map->gl_texture = state->shadows.map.name;
        map->texel_size = texel_size(sun);
    }
    return VXP_OK;
}
