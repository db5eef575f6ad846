/* The lights of a draw: their checks, the table that kernels read, and their shadow maps. lights_shared.h has the
 * layouts. */
#include "base/check.h"
#include "base/memory.h"
#include "render/flashes.h"
#include "render/renderer.h"

#include <string.h>

#define MIN_RANGE 1.0e-6f
/* In cosines. A cone whose two angles are equal still needs a slope. */
#define SHARPEST_CONE 1.0e-4f

_Static_assert(MAX_DRAWN_LIGHTS == VXP_MAX_LIGHTS + VXP_MAX_FLASHES, "the table has a column for every light");

typedef struct vxp_light_table {
    f32x4 lights[LIGHT_FIRST_WORD_ROW][MAX_DRAWN_LIGHTS];
    uint32_t words[LIGHT_WORDS][MAX_DRAWN_LIGHTS][4];
} vxp_light_table;

vxp_light vxp_light_default(void) {
    return (vxp_light){.cookie = VXP_COOKIE,
                       .color = {1.0f, 1.0f, 1.0f},
                       .range = 10.0f,
                       .radius = 0.1f,
                       .direction = {0.0f, -1.0f, 0.0f},
                       .inner_angle = VXP_ALL_AROUND,
                       .outer_angle = VXP_ALL_AROUND,
                       .casts_shadows = true};
}

/* `name` is NULL in the first, quick pass over the lights, which builds no names. */
static const char *field(vxp_item_name *name, const char *own) {
    return name != NULL ? vxp_item_field(name, own) : own;
}

static vxp_result check_light(vxp_world *world, const vxp_light *light, vxp_item_name *name) {
    VXP_REQUIRE(world, light->cookie == VXP_COOKIE, "%s is not valid; start each light from vxp_light_default()",
                field(name, "cookie"));
    VXP_TRY(vxp_check_vec3(world, field(name, "position"), light->position));
    for (int channel = 0; channel < 3; channel++) {
        VXP_TRY(vxp_check_float(world, field(name, "color"), light->color[channel], 0.0f, VXP_MAX_MAGNITUDE));
    }
    VXP_TRY(vxp_check_float(world, field(name, "range"), light->range, MIN_RANGE, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, field(name, "radius"), light->radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_vec3(world, field(name, "direction"), light->direction));
    VXP_REQUIRE(world, vxp_length(light->direction) > 1.0e-6f, "%s must not be zero", field(name, "direction"));
    VXP_TRY(vxp_check_float(world, field(name, "outer_angle"), light->outer_angle, 0.0f, VXP_ALL_AROUND));
    VXP_TRY(vxp_check_float(world, field(name, "inner_angle"), light->inner_angle, 0.0f, VXP_ALL_AROUND));
    VXP_REQUIRE(world, light->inner_angle <= light->outer_angle,
                "%s must not exceed outer_angle; set both angles of a spot light", field(name, "inner_angle"));
    return VXP_OK;
}

vxp_result vxp_lights_check(vxp_world *world, const vxp_renderer_state *renderer, const vxp_draw_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.light_count", desc->light_count, 0, VXP_MAX_LIGHTS));
    VXP_REQUIRE(world, desc->light_count == 0 || desc->lights != NULL,
                "desc.lights must not be NULL unless desc.light_count is 0");
    VXP_REQUIRE(world, desc->light_count == 0 || vxp_renderer_has_lights(renderer),
                "desc.light_count is %u, but the renderer has no lights; create it with desc.lighting set to "
                "VXP_LIGHTING_3D or VXP_LIGHTING_2D",
                (unsigned)desc->light_count);
    for (uint32_t i = 0; i < desc->light_count; i++) {
        if (check_light(NULL, &desc->lights[i], NULL) != VXP_OK) {
            return check_light(world, &desc->lights[i], &(vxp_item_name){.array = "desc.lights", .index = i});
        }
    }
    return VXP_OK;
}

vxp_result vxp_lights_create(vxp_world *world, vxp_lights *lights, bool is_2d) {
    const vxp_ivec3 table = {MAX_DRAWN_LIGHTS, LIGHT_FIRST_WORD_ROW + LIGHT_WORDS, 1};
    const vxp_ivec3 squares = {LIGHT_MAP_SIDE * LIGHT_MAPS_A_ROW, LIGHT_MAP_SIDE * MAX_DRAWN_LIGHTS / LIGHT_MAPS_A_ROW,
                               1};
    const vxp_ivec3 rows = {LIGHT_MAP_ANGLES, LIGHT_MAP_ORIGINS * MAX_DRAWN_LIGHTS, 1};
    lights->draft = vxp_allocate(world, 1, sizeof *lights->draft);
    if (lights->draft == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_texture_create(world->gpu, "lights", VXP_TEXTURE_2D, VXP_FORMAT_RGBA32UI, table, &lights->table));
    return vxp_texture_create(world->gpu, "shadows of lights", VXP_TEXTURE_2D, VXP_FORMAT_R32F, is_2d ? rows : squares,
                              &lights->maps);
}

void vxp_lights_destroy(vxp_world *world, vxp_lights *lights) {
    vxp_release(world, lights->draft);
    vxp_texture_destroy(world->gpu, &lights->table);
    vxp_texture_destroy(world->gpu, &lights->maps);
}

/* Whether the light reaches the side of a plane on which `row` lies between `low` and `high`, both times `unit`. */
static bool reaches_between(const vxp_light *light, f32x4 row, f32x4 unit, float low, float high) {
    for (int side = 0; side < 2; side++) {
        const float limit = side == 0 ? low : high;
        const vxp_vec3 normal = {row.x - limit * unit.x, row.y - limit * unit.y, row.z - limit * unit.z};
        const float height = vxp_dot(normal, light->position) + row.w - limit * unit.w;
        if ((side == 0 ? -height : height) > light->range * vxp_length(normal)) {
            return false;
        }
    }
    return true;
}

static bool is_in_view(const Camera *camera, const vxp_light *light, bool is_2d) {
    /* A 2D light is endless along z, so only a camera that looks straight along z can miss it. */
    if (is_2d && (camera->to_x.z != 0.0f || camera->to_y.z != 0.0f || camera->to_w.z != 0.0f)) {
        return true;
    }
    return reaches_between(light, camera->to_x, camera->to_w, 0.0f, camera->width) &&
           reaches_between(light, camera->to_y, camera->to_w, 0.0f, camera->height) &&
           (is_2d ||
            reaches_between(light, camera->to_depth, (f32x4){.w = 1.0f}, camera->near_depth, camera->far_depth));
}

/* The cone's share is clamp(dot(xyz, the direction from the light) + w). */
static f32x4 cone_of(const vxp_light *light, bool is_2d) {
    if (light->inner_angle == VXP_ALL_AROUND) {
        return (f32x4){.w = 1.0f};
    }
    const vxp_vec3 axis = {light->direction.x, light->direction.y, is_2d ? 0.0f : light->direction.z};
    const float outer = cosf(light->outer_angle);
    const float slope = 1.0f / fmaxf(cosf(light->inner_angle) - outer, SHARPEST_CONE);
    return vxp_f32x4(vxp_scale(vxp_direction(axis, (vxp_vec3){0}), slope), -outer * slope);
}

static void list_lights(vxp_drawing *drawing, const vxp_light *lights, size_t count, bool cast_shadows) {
    vxp_light_table *table = drawing->renderer->lights.draft;
    DrawParams *params = &drawing->params;
    for (const vxp_light *light = lights; count > 0; count--, light++) {
        const vxp_vec3 color = {light->color[0], light->color[1], light->color[2]};
        if (light->casts_shadows == cast_shadows && vxp_largest(color) > 0.0f &&
            is_in_view(&params->camera, light, params->lights_are_2d != 0)) {
            const i32 column = params->light_count++;
            table->lights[LIGHT_PLACE_ROW][column] = vxp_f32x4(light->position, light->range);
            table->lights[LIGHT_COLOR_ROW][column] = vxp_f32x4(color, light->radius);
            table->lights[LIGHT_CONE_ROW][column] = cone_of(light, params->lights_are_2d != 0);
        }
    }
}

static int slab_of(float place, float origin, float per_unit) {
    return (int)VXP_CLAMP((place - origin) * per_unit, 0.0f, (float)(LIGHT_SLABS - 1));
}

/* The slabs divide the box around the lights' centres and their shortest range. The first and last are endless, so one
 * light with a very long range does not make them coarse. */
static void sort_into_slabs(vxp_light_table *table, DrawParams *params) {
    const f32x4 *places = table->lights[LIGHT_PLACE_ROW];
    vxp_bounds box = vxp_bounds_none();
    float shortest = VXP_MAX_MAGNITUDE;
    for (int32_t i = 0; i < params->light_count; i++) {
        box = vxp_bounds_include(box, (vxp_vec3){places[i].x, places[i].y, places[i].z});
        shortest = fminf(shortest, places[i].w);
    }
    box = vxp_bounds_grow(box, 1.1f * shortest);
    const vxp_vec3 size = vxp_vec3_max(vxp_sub(box.max, box.min), vxp_splat(shortest));
    const vxp_vec3 per_unit = {LIGHT_SLABS / size.x, LIGHT_SLABS / size.y,
                               params->lights_are_2d != 0 ? 0.0f : LIGHT_SLABS / size.z};
    params->slab_origin = vxp_f32x4(box.min, 0.0f);
    params->slabs_per_unit = vxp_f32x4(per_unit, 0.0f);
    memset(table->words, 0, vxp_divide_up((uint32_t)params->light_count, 32) * sizeof table->words[0]);
    for (int32_t i = 0; i < params->light_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const float center = vxp_component((vxp_vec3){places[i].x, places[i].y, places[i].z}, axis);
            const float origin = vxp_component(box.min, axis);
            const float scale = vxp_component(per_unit, axis);
            const int last = slab_of(center + places[i].w, origin, scale);
            for (int slab = slab_of(center - places[i].w, origin, scale); slab <= last; slab++) {
                table->words[i / 32][slab][axis] |= 1u << i % 32;
            }
        }
    }
}

static void trace_maps(vxp_drawing *drawing) {
    const bool is_2d = drawing->params.lights_are_2d != 0;
    vxp_dispatch run = drawing->run;
    run.kernel = drawing->renderer->kernels[VXP_DRAW_LIGHT_MAPS];
    run.images[DRAW_DEPTH] = drawing->renderer->lights.maps;
    drawing->params.root = vxp_atlas_bind(drawing->world->atlas, &run);
    vxp_run_grid(drawing->world->gpu, &run, (is_2d ? LIGHT_MAP_ANGLES : LIGHT_MAP_SIDE) / DRAW_TILE,
                 (is_2d ? LIGHT_MAP_ORIGINS : LIGHT_MAP_SIDE) / DRAW_TILE, (uint32_t)drawing->params.shadowed_lights);
}

void vxp_lights_prepare(vxp_drawing *drawing) {
    const vxp_draw_desc *desc = drawing->desc;
    const vxp_lights *lights = &drawing->renderer->lights;
    DrawParams *params = &drawing->params;
    vxp_light flashes[VXP_MAX_FLASHES];
    const size_t flash_count = vxp_flashes_as_lights(drawing->world, params->lights_are_2d != 0, flashes);
    list_lights(drawing, flashes, flash_count, true);
    list_lights(drawing, desc->lights, desc->light_count, true);
    params->shadowed_lights = params->light_count;
    list_lights(drawing, desc->lights, desc->light_count, false);
    if (params->light_count == 0) {
        return;
    }
    sort_into_slabs(lights->draft, params);
    const int32_t rows = LIGHT_FIRST_WORD_ROW + (int32_t)vxp_divide_up((uint32_t)params->light_count, 32);
    vxp_texture_write(drawing->world->gpu, lights->table, (vxp_region){.size = {MAX_DRAWN_LIGHTS, rows, 1}},
                      lights->draft);
    drawing->run.textures[DRAW_LIGHTS] = lights->table;
    trace_maps(drawing);
    drawing->run.textures[DRAW_LIGHT_MAPS] = lights->maps;
}
