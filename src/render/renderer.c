/* A renderer's creation and its images. */
#include "render/renderer.h"

#include "base/check.h"

#define FROM_POOL "#define FROM_POOL\n"
#define FROM_VOXELS "#define FROM_VOXELS\n"
#define DEPTH_ONLY "#define DEPTH_ONLY\n"
#define COLOR_PASS "#define COLOR_PASS\n"

static const vxp_kernel_file kernel_files[VXP_DRAW_KERNELS] = {
    [VXP_DRAW_CLEAR] = {"render/clear.comp", ""},
    [VXP_DRAW_START_SHADOWS] = {"render/clear.comp", "#define START_SHADOWS\n"},
    [VXP_DRAW_TERRAIN] = {"render/terrain.comp", ""},
    [VXP_DRAW_TERRAIN_SHADOWS] = {"render/terrain_shadows.comp", ""},
    [VXP_DRAW_FIELD_VIEW] = {"render/field_view.comp", ""},
    [VXP_DRAW_OCCLUDE] = {"render/occlude.comp", ""},
    [VXP_DRAW_RESOLVE] = {"render/resolve.draw", ""},
    [VXP_DRAW_LARGE_CUBES] = {"render/instanced.draw", ""},
};

static const vxp_kernel_file pool_files[VXP_CUBE_PASSES] = {
    [VXP_CUBE_SHADOWS] = {"render/cubes.comp", FROM_POOL DEPTH_ONLY},
    [VXP_CUBE_DEPTHS] = {"render/cubes.comp", FROM_POOL},
    [VXP_CUBE_COLORS] = {"render/cubes.comp", FROM_POOL COLOR_PASS},
    [VXP_CUBE_INSTANCES] = {"render/instanced.draw", FROM_POOL},
};

static const vxp_kernel_file voxel_files[VXP_CUBE_PASSES] = {
    [VXP_CUBE_SHADOWS] = {"render/cubes.comp", FROM_VOXELS DEPTH_ONLY},
    [VXP_CUBE_DEPTHS] = {"render/cubes.comp", FROM_VOXELS},
    [VXP_CUBE_COLORS] = {"render/cubes.comp", FROM_VOXELS COLOR_PASS},
    [VXP_CUBE_INSTANCES] = {"render/instanced.draw", FROM_VOXELS},
};

static void finish_renderer(vxp_world *world, void *object) {
    vxp_renderer_state *renderer = object;
    vxp_texture_destroy(world->gpu, &renderer->depths);
    vxp_texture_destroy(world->gpu, &renderer->colors);
    vxp_texture_destroy(world->gpu, &renderer->shadows.terrain_map);
    vxp_texture_destroy(world->gpu, &renderer->shadows.map);
    vxp_buffer_destroy(world->gpu, &renderer->shadows.stale_patches);
    vxp_buffer_destroy(world->gpu, &renderer->large_cubes);
    vxp_raster_destroy(world->gpu, &renderer->raster);
}

const vxp_object_kind vxp_renderer_kind = {"renderer", finish_renderer};

vxp_renderer_desc vxp_renderer_desc_default(void) {
    return (vxp_renderer_desc){.cookie = VXP_COOKIE, .width = 1, .height = 1, .shadow_size = 2048};
}

vxp_result vxp_renderer_make_room(vxp_gpu *gpu, vxp_renderer_state *renderer, int32_t width, int32_t height) {
    vxp_texture *const images[] = {&renderer->depths, &renderer->colors};
    for (size_t i = 0; i < VXP_COUNT_OF(images); i++) {
        const vxp_ivec3 held = images[i]->size;
        if (width > held.x || height > held.y) {
            vxp_texture larger;
            VXP_TRY(vxp_texture_create(gpu, "pixels of the viewport", VXP_SHAPE_2D, VXP_FORMAT_R32UI,
                                       (vxp_ivec3){VXP_MAX(width, held.x), VXP_MAX(height, held.y), 1}, &larger));
            vxp_texture_destroy(gpu, images[i]);
            *images[i] = larger;
        }
    }
    return VXP_OK;
}

static vxp_result set_up(vxp_world *world, vxp_renderer_state *renderer, const vxp_renderer_desc *desc) {
    vxp_gpu *gpu = world->gpu;
    VXP_TRY(vxp_atlas_require(world));
    VXP_TRY(vxp_renderer_make_room(gpu, renderer, desc->width, desc->height));
    if (desc->shadow_size > 0) {
        const char *what = "shadows (desc.shadow_size)";
        const vxp_ivec3 size = {desc->shadow_size, desc->shadow_size, 1};
        VXP_TRY(vxp_texture_create(gpu, what, VXP_SHAPE_2D, VXP_FORMAT_R32F, size, &renderer->shadows.terrain_map));
        VXP_TRY(vxp_texture_create(gpu, what, VXP_SHAPE_2D, VXP_FORMAT_R32F, size, &renderer->shadows.map));
        VXP_TRY(vxp_buffer_create(gpu, "stale patches of the shadows", SHADOW_PATCHES * sizeof(u32x4), NULL,
                                  &renderer->shadows.stale_patches));
    }
    VXP_TRY(vxp_buffer_create(gpu, "large cubes", sizeof(LargeHeader) + sizeof(f32x4) * 3 * MAX_LARGE_CUBES, NULL,
                              &renderer->large_cubes));
    vxp_raster_create(gpu, &renderer->raster);
    VXP_TRY(vxp_kernel_get_all(gpu, pool_files, VXP_CUBE_PASSES, renderer->pool_kernels));
    VXP_TRY(vxp_kernel_get_all(gpu, voxel_files, VXP_CUBE_PASSES, renderer->voxel_kernels));
    return vxp_kernel_get_all(gpu, kernel_files, VXP_DRAW_KERNELS, renderer->kernels);
}

vxp_result vxp_renderer_create(vxp_world *world, const vxp_renderer_desc *desc, vxp_renderer *renderer) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_renderer_desc);
    VXP_REQUIRE_POINTER(world, renderer);
    VXP_TRY(vxp_check_int(world, "desc.width", desc->width, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.height", desc->height, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.shadow_size", desc->shadow_size, 0, VXP_MAX_SHADOW_SIZE));
    VXP_TRY(vxp_gpu_require(world));
    uint64_t id;
    vxp_renderer_state *state = vxp_object_create(world, &vxp_renderer_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, state, desc);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_renderer_kind, id, result, &renderer->id);
}

vxp_result vxp_renderer_destroy(vxp_world *world, vxp_renderer renderer) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_renderer_kind, renderer.id);
}
