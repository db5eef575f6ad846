/* The kernels of each kind of lighting. A define goes only to the kernels that it changes, so that renderers of
 * different kinds share the others. */
#include "base/check.h"
#include "render/renderer.h"

#include <stdio.h>

#define DEPTH_ONLY "#define DEPTH_ONLY\n"
#define COLOR_PASS "#define COLOR_PASS\n"
#define WITH_SURFACES "#define SURFACES\n"
#define WITH_LIGHTS "#define LIGHTS\n"
#define WITH_GBUFFER "#define GBUFFER\n"

/* Sets of vxp_lighting, and a flag for kernels that a renderer without a shadow map never runs. */
enum {
    BASIC = 1 << VXP_LIGHTING_BASIC,
    LIT_3D = 1 << VXP_LIGHTING_3D,
    LIT_2D = 1 << VXP_LIGHTING_2D,
    GBUFFER = 1 << VXP_LIGHTING_GBUFFER,
    LIT = LIT_3D | LIT_2D,
    ALL = BASIC | LIT | GBUFFER,
    FOR_SHADOWS = ALL + 1
};

typedef struct kernel_choice {
    int slot, lightings;
    const char *path, *defines;
} kernel_choice;

static const kernel_choice draw_kernels[] = {
    {VXP_DRAW_CLEAR, ALL, "render/clear.comp", ""},
    {VXP_DRAW_START_SHADOWS, ALL | FOR_SHADOWS, "render/clear.comp", "#define START_SHADOWS\n"},
    {VXP_DRAW_TILES, ALL, "render/tiles.comp", ""},
    {VXP_DRAW_TERRAIN, BASIC, "render/terrain.comp", ""},
    {VXP_DRAW_TERRAIN, LIT, "render/terrain.comp", WITH_SURFACES},
    {VXP_DRAW_TERRAIN, GBUFFER, "render/terrain.comp", WITH_SURFACES WITH_GBUFFER},
    {VXP_DRAW_TERRAIN_SHADOWS, ALL | FOR_SHADOWS, "render/terrain_shadows.comp", ""},
    {VXP_DRAW_FIELD_VIEW, BASIC, "render/field_view.comp", ""},
    {VXP_DRAW_FIELD_VIEW, LIT | GBUFFER, "render/field_view.comp", WITH_SURFACES},
    {VXP_DRAW_OCCLUDE, BASIC | LIT, "render/occlude.comp", ""},
    {VXP_DRAW_RESOLVE, BASIC | LIT, "render/resolve.draw", ""},
    {VXP_DRAW_RESOLVE, GBUFFER, "render/gbuffer.draw", ""},
    {VXP_DRAW_LARGE_CUBES, BASIC, "render/instanced.draw", ""},
    {VXP_DRAW_LARGE_CUBES, LIT, "render/instanced.draw", WITH_LIGHTS},
    {VXP_DRAW_LARGE_CUBES, GBUFFER, "render/gbuffer_cubes.draw", ""},
    {VXP_DRAW_CONTACT, LIT_3D | GBUFFER, "render/contact.comp", ""},
    {VXP_DRAW_SUNLIGHT, LIT | FOR_SHADOWS, "render/sunlight.comp", ""},
    {VXP_DRAW_LIGHT_MAPS, LIT_3D, "render/light_maps.comp", ""},
    {VXP_DRAW_LIGHT_MAPS, LIT_2D, "render/light_maps.comp", "#define LIGHTS_2D\n"},
    {VXP_DRAW_SHADE, LIT_3D, "render/shade.comp", ""},
    {VXP_DRAW_SHADE, LIT_2D, "render/shade_2d.comp", ""},
};

static const kernel_choice stress_kernels[] = {
    {VXP_DRAW_STRESS, BASIC, "render/terrain.comp", ""},
    {VXP_DRAW_STRESS, LIT, "render/terrain.comp", WITH_SURFACES},
    {VXP_DRAW_STRESS, GBUFFER, "render/terrain.comp", WITH_SURFACES WITH_GBUFFER},
};

/* Each is compiled for pools and for voxels. */
static const kernel_choice cube_kernels[] = {
    {VXP_CUBE_SHADOWS, ALL | FOR_SHADOWS, "render/cubes.comp", DEPTH_ONLY},
    {VXP_CUBE_DEPTHS, BASIC | LIT, "render/cubes.comp", ""},
    {VXP_CUBE_DEPTHS, GBUFFER, "render/cubes.comp", WITH_GBUFFER},
    {VXP_CUBE_COLORS, BASIC, "render/cubes.comp", COLOR_PASS},
    {VXP_CUBE_COLORS, LIT | GBUFFER, "render/cubes.comp", COLOR_PASS WITH_SURFACES},
    {VXP_CUBE_SURFACES, LIT, "render/cube_surfaces.comp", ""},
    {VXP_CUBE_SURFACES, GBUFFER, "render/cube_surfaces.comp", WITH_GBUFFER},
    {VXP_CUBE_INSTANCES, BASIC, "render/instanced.draw", ""},
    {VXP_CUBE_INSTANCES, LIT, "render/instanced.draw", WITH_LIGHTS},
    {VXP_CUBE_INSTANCES, GBUFFER, "render/gbuffer_cubes.draw", ""},
};

static vxp_result order_chosen(vxp_gpu *gpu, const vxp_renderer_state *renderer, const kernel_choice *choices,
                               size_t count, const char *source, const vxp_kernel **kernels) {
    const int unwanted = renderer->shadows.map.name == 0 ? FOR_SHADOWS : 0;
    for (size_t i = 0; i < count; i++) {
        if ((choices[i].lightings & 1 << renderer->lighting) != 0 && (choices[i].lightings & unwanted) == 0) {
            char defines[128];
            snprintf(defines, sizeof defines, "%s%s", source, choices[i].defines);
            VXP_TRY(vxp_kernel_order(gpu, choices[i].path, defines, &kernels[choices[i].slot]));
        }
    }
    return VXP_OK;
}

static vxp_result order_kernels(vxp_gpu *gpu, vxp_renderer_state *renderer) {
    const size_t count = VXP_COUNT_OF(cube_kernels);
    VXP_TRY(order_chosen(gpu, renderer, cube_kernels, count, "#define FROM_POOL\n", renderer->pool_kernels));
    VXP_TRY(order_chosen(gpu, renderer, cube_kernels, count, "#define FROM_VOXELS\n", renderer->voxel_kernels));
    return order_chosen(gpu, renderer, draw_kernels, VXP_COUNT_OF(draw_kernels), "", renderer->kernels);
}

vxp_result vxp_renderer_get_kernels(vxp_gpu *gpu, vxp_renderer_state *renderer) {
    return vxp_kernel_await(gpu, order_kernels(gpu, renderer));
}

vxp_result vxp_renderer_get_stress_kernel(vxp_gpu *gpu, vxp_renderer_state *renderer) {
    const vxp_kernel *kernels[VXP_COUNT_OF(renderer->kernels)] = {0};
    VXP_TRY(vxp_kernel_await(
        gpu, order_chosen(gpu, renderer, stress_kernels, VXP_COUNT_OF(stress_kernels), "#define STRESS\n", kernels)));
    renderer->kernels[VXP_DRAW_STRESS] = kernels[VXP_DRAW_STRESS];
    return VXP_OK;
}
