/* The kernels and the memory of sprites, which a renderer gets when it first draws any. */
#include "render/sprites.h"

#include "base/check.h"
#include "base/maths.h"

static const vxp_kernel_file kernel_files[VXP_SPRITE_KERNELS] = {
    [VXP_SPRITE_PUFFS] = {"render/sprites/puffs.comp", ""},
    [VXP_SPRITE_PROJECT] = {"render/sprites/project.comp", ""},
    [VXP_SPRITE_BEGIN] = {"render/sprites/begin.comp", ""},
    [VXP_SPRITE_LIGHT] = {"render/sprites/light.comp", ""},
    [VXP_SPRITE_SORT] = {"render/sprites/sort.comp", ""},
    [VXP_SPRITE_STRIPS] = {"render/sprites/strips.comp", ""},
    [VXP_SPRITE_COMPOSITE] = {"render/sprites/composite.draw", ""},
};

static void destroy_growing(vxp_gpu *gpu, vxp_sprites *sprites) {
    vxp_buffer *const buffers[] = {&sprites->records, &sprites->keys[0], &sprites->keys[1], &sprites->counts};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(gpu, buffers[i]);
    }
    vxp_scan_destroy(gpu, &sprites->scan);
    vxp_texture_destroy(gpu, &sprites->strips);
    vxp_texture_destroy(gpu, &sprites->layer);
    sprites->room = (vxp_sprite_room){0};
}

void vxp_sprites_destroy(vxp_gpu *gpu, vxp_sprites *sprites) {
    destroy_growing(gpu, sprites);
    vxp_buffer_destroy(gpu, &sprites->header);
    vxp_buffer_destroy(gpu, &sprites->density);
    vxp_texture_destroy(gpu, &sprites->puffs);
    vxp_depth_copy_destroy(gpu, &sprites->depth_copy);
    sprites->is_set_up = false;
}

vxp_result vxp_sprites_compile(vxp_gpu *gpu) {
    const vxp_kernel *kernels[VXP_SPRITE_KERNELS];
    VXP_TRY(vxp_kernel_get(gpu, VXP_SPRITE_BLEND_FILE, "", kernels));
    VXP_TRY(vxp_kernel_get_all(gpu, kernel_files, VXP_SPRITE_KERNELS, kernels));
    return vxp_depth_copy_compile(gpu);
}

static vxp_result set_up(vxp_gpu *gpu, vxp_sprites *sprites) {
    const vxp_ivec3 size = {PUFF_COLUMNS * PUFF_TEXELS, PUFF_ROWS * PUFF_TEXELS, 1};
    VXP_TRY(vxp_kernel_get_all(gpu, kernel_files, VXP_SPRITE_KERNELS, sprites->kernels));
    VXP_TRY(vxp_buffer_create(gpu, "counts of sprites", sizeof(SpriteHeader), NULL, &sprites->header));
    VXP_TRY(vxp_buffer_create(gpu, "density of sprites", DENSITY_CELLS * sizeof(u32), NULL, &sprites->density));
    VXP_TRY(vxp_depth_copy_create(gpu, &sprites->depth_copy));
    VXP_TRY(vxp_texture_create(gpu, "cloud shapes", VXP_TEXTURE_2D, VXP_FORMAT_RGBA8, size, &sprites->puffs));
    sprites->puffs.is_linear = true;
    const vxp_dispatch paint = {.kernel = sprites->kernels[VXP_SPRITE_PUFFS], .images = {sprites->puffs}};
    vxp_run_grid(gpu, &paint, (uint32_t)size.x / PUFF_GROUP_SIDE, (uint32_t)size.y / PUFF_GROUP_SIDE, 1);
    sprites->is_set_up = true;
    return VXP_OK;
}

static vxp_result create_growing(vxp_gpu *gpu, vxp_sprites *sprites, vxp_sprite_room room) {
    const char *what = "sprites (desc.max_sprites)";
    /* The counts are first those of the chunks, and then one for each digit and block of the sort. */
    const uint32_t counts = VXP_MAX(room.sprites, room.chunks);
    const uint32_t run = vxp_divide_up(room.sprites, STRIP_TEXEL_SPRITES * SPRITE_GROUP);
    const uint32_t strips =
        vxp_divide_up((uint32_t)room.width, SPRITE_TILE) + vxp_divide_up((uint32_t)room.height, SPRITE_TILE);
    VXP_TRY(vxp_buffer_create(gpu, what, room.sprites * sizeof(Sprite), NULL, &sprites->records));
    for (size_t i = 0; i < VXP_COUNT_OF(sprites->keys); i++) {
        VXP_TRY(vxp_buffer_create(gpu, what, room.sprites * sizeof(u32[2]), NULL, &sprites->keys[i]));
    }
    VXP_TRY(vxp_buffer_create(gpu, what, (counts + 1) * sizeof(u32), NULL, &sprites->counts));
    VXP_TRY(vxp_scan_create(gpu, counts, &sprites->scan));
    VXP_TRY(vxp_texture_create(
        gpu, what, VXP_TEXTURE_2D, VXP_FORMAT_RGBA32UI,
        (vxp_ivec3){(int32_t)(run * STRIP_BLOCK_WIDTH), (int32_t)(strips * STRIP_BLOCK_HEIGHT), 1}, &sprites->strips));
    VXP_TRY(vxp_texture_create(gpu, "pixels of the viewport", VXP_TEXTURE_2D, VXP_FORMAT_RG32UI,
                               (vxp_ivec3){room.width, room.height, 1}, &sprites->layer));
    sprites->room = room;
    return VXP_OK;
}

/* Nothing is kept from draw to draw, so the old memory can go first. */
static vxp_result grow(vxp_gpu *gpu, vxp_sprites *sprites, vxp_sprite_room needed) {
    const vxp_sprite_room current = sprites->room;
    if (needed.sprites <= current.sprites && needed.chunks <= current.chunks && needed.width <= current.width &&
        needed.height <= current.height) {
        return VXP_OK;
    }
    destroy_growing(gpu, sprites);
    return create_growing(
        gpu, sprites,
        (vxp_sprite_room){VXP_MAX(needed.sprites, current.sprites), VXP_MAX(needed.chunks, current.chunks),
                          VXP_MAX(needed.width, current.width), VXP_MAX(needed.height, current.height)});
}

vxp_result vxp_sprites_make_room(vxp_gpu *gpu, vxp_sprites *sprites, vxp_sprite_room needed) {
    vxp_result result = sprites->is_set_up ? VXP_OK : set_up(gpu, sprites);
    if (result == VXP_OK) {
        result = grow(gpu, sprites, needed);
    }
    if (result != VXP_OK) {
        vxp_sprites_destroy(gpu, sprites);
    }
    return result;
}
