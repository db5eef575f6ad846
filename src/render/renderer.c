/* A renderer's creation and its images. */
#include "render/renderer.h"

#include "base/check.h"
#include "base/maths.h"

static void finish_renderer(vxp_world *world, void *object) {
    vxp_renderer_state *renderer = object;
    vxp_texture_destroy(world->gpu, &renderer->depths);
    vxp_texture_destroy(world->gpu, &renderer->colors);
    vxp_texture_destroy(world->gpu, &renderer->first_round_tiles);
    vxp_texture_destroy(world->gpu, &renderer->final_tiles);
    vxp_texture_destroy(world->gpu, &renderer->surfaces);
    vxp_texture_destroy(world->gpu, &renderer->identities);
    vxp_texture_destroy(world->gpu, &renderer->light_image);
    vxp_lights_destroy(world, &renderer->lights);
    vxp_texture_destroy(world->gpu, &renderer->shadows.near_map);
    vxp_texture_destroy(world->gpu, &renderer->shadows.terrain_map);
    vxp_texture_destroy(world->gpu, &renderer->shadows.map);
    vxp_buffer_destroy(world->gpu, &renderer->shadows.stale_patches);
    vxp_buffer_destroy(world->gpu, &renderer->large_cubes);
    vxp_buffer_destroy(world->gpu, &renderer->stress);
    vxp_sprites_destroy(world->gpu, &renderer->sprites);
    vxp_race_destroy(world->gpu, &renderer->race);
    vxp_raster_destroy(world->gpu, &renderer->raster);
}

const vxp_object_kind vxp_renderer_kind = {"renderer", finish_renderer};

vxp_renderer_desc vxp_renderer_desc_default(void) {
    return (vxp_renderer_desc){.cookie = VXP_COOKIE, .width = 1, .height = 1, .shadow_size = 2048};
}

static vxp_result grow_image(vxp_gpu *gpu, vxp_texture *image, vxp_texture_format format, int32_t width,
                             int32_t height) {
    const vxp_ivec3 current = image->size;
    if (width > current.x || height > current.y) {
        vxp_texture larger;
        VXP_TRY(vxp_texture_create(gpu, "pixels of the viewport", VXP_TEXTURE_2D, format,
                                   (vxp_ivec3){VXP_MAX(width, current.x), VXP_MAX(height, current.y), 1}, &larger));
        vxp_texture_destroy(gpu, image);
        *image = larger;
    }
    return VXP_OK;
}

vxp_result vxp_renderer_make_room(vxp_gpu *gpu, vxp_renderer_state *renderer, int32_t width, int32_t height) {
    VXP_TRY(grow_image(gpu, &renderer->depths, VXP_FORMAT_R32UI, width, height));
    VXP_TRY(grow_image(gpu, &renderer->colors, VXP_FORMAT_R32UI, width, height));
    const int32_t columns = (int32_t)vxp_divide_up((uint32_t)width, DRAW_TILE);
    const int32_t rows = (int32_t)vxp_divide_up((uint32_t)height, DRAW_TILE);
    VXP_TRY(grow_image(gpu, &renderer->first_round_tiles, VXP_FORMAT_R32UI, columns, rows));
    VXP_TRY(grow_image(gpu, &renderer->final_tiles, VXP_FORMAT_R32UI, columns, rows));
    if (renderer->lighting != VXP_LIGHTING_BASIC) {
        VXP_TRY(grow_image(gpu, &renderer->surfaces, VXP_FORMAT_RGBA32UI, width, height));
    }
    if (renderer->lighting == VXP_LIGHTING_GBUFFER) {
        VXP_TRY(grow_image(gpu, &renderer->identities, VXP_FORMAT_RGBA32UI, width, height));
    }
    /* Last, since the host may hold the old one, which a failed draw must leave alive. */
    if (renderer->lighting == VXP_LIGHTING_2D) {
        VXP_TRY(grow_image(gpu, &renderer->light_image, VXP_FORMAT_RGBA16F, width, height));
    }
    return VXP_OK;
}

static vxp_result set_up(vxp_world *world, vxp_renderer_state *renderer, const vxp_renderer_desc *desc) {
    vxp_gpu *gpu = world->gpu;
    renderer->lighting = desc->lighting;
    VXP_TRY(vxp_atlas_require(world));
    VXP_TRY(vxp_renderer_make_room(gpu, renderer, desc->width, desc->height));
    if (desc->shadow_size > 0) {
        const char *what = "shadows (desc.shadow_size)";
        const vxp_ivec3 size = {desc->shadow_size, desc->shadow_size, 1};
        VXP_TRY(vxp_texture_create(gpu, what, VXP_TEXTURE_2D, VXP_FORMAT_R32F, size, &renderer->shadows.terrain_map));
        VXP_TRY(vxp_texture_create(gpu, what, VXP_TEXTURE_2D, VXP_FORMAT_R32F, size, &renderer->shadows.map));
        if (desc->lighting == VXP_LIGHTING_3D) {
            VXP_TRY(vxp_texture_create(gpu, what, VXP_TEXTURE_2D, VXP_FORMAT_R32F, size, &renderer->shadows.near_map));
        }
        VXP_TRY(vxp_buffer_create(gpu, "stale patches of the shadows", SHADOW_PATCHES * sizeof(u32x4), NULL,
                                  &renderer->shadows.stale_patches));
    }
    if (vxp_renderer_has_lights(renderer)) {
        VXP_TRY(vxp_lights_create(world, &renderer->lights, desc->lighting == VXP_LIGHTING_2D));
    }
    const size_t list_bytes = sizeof(LargeHeader) + sizeof(f32x4) * vxp_large_cube_vectors(renderer) * MAX_LARGE_CUBES;
    VXP_TRY(vxp_buffer_create(gpu, "large cubes", list_bytes, NULL, &renderer->large_cubes));
    vxp_raster_create(gpu, &renderer->raster);
    return vxp_renderer_get_kernels(gpu, renderer);
}

vxp_result vxp_renderer_create(vxp_world *world, const vxp_renderer_desc *desc, vxp_renderer *renderer) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_renderer_desc);
    VXP_REQUIRE_POINTER(world, renderer);
    VXP_TRY(vxp_check_int(world, "desc.width", desc->width, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.height", desc->height, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.shadow_size", desc->shadow_size, 0, VXP_MAX_SHADOW_SIZE));
    VXP_TRY(vxp_check_int(world, "desc.lighting", desc->lighting, VXP_LIGHTING_BASIC, VXP_LIGHTING_GBUFFER));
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

vxp_result vxp_renderer_get_light_texture(vxp_world *world, vxp_renderer renderer, uint32_t *gl_texture) {
    VXP_ENTER(world);
    const vxp_renderer_state *state = vxp_object_get(world, &vxp_renderer_kind, renderer.id, "renderer");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, gl_texture);
    VXP_REQUIRE(world, state->lighting == VXP_LIGHTING_2D,
                "renderer has no light texture; create it with desc.lighting set to VXP_LIGHTING_2D");
    VXP_TRY(vxp_gpu_require(world));
    *gl_texture = state->has_drawn ? state->light_image.name : 0;
    return VXP_OK;
}
