#include "mesh/look.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"

_Static_assert(MESH_WRAP_CLAMP == VXP_WRAP_CLAMP && MESH_WRAP_MIRROR == VXP_WRAP_MIRROR, "kernels read vxp_wrap");

vxp_mesh_material vxp_mesh_material_default(void) {
    return (vxp_mesh_material){.cookie = VXP_COOKIE,
                               .factor = {1.0f, 1.0f, 1.0f, 1.0f},
                               .wrap_u = VXP_WRAP_REPEAT,
                               .wrap_v = VXP_WRAP_REPEAT,
                               .material = 1};
}

static vxp_result check_material(vxp_world *world, const vxp_mesh_desc *desc, uint32_t i) {
    const vxp_mesh_material *material = &desc->materials[i];
    vxp_item_name name = {.array = "desc.materials", .index = i};
    VXP_REQUIRE(world, material->cookie == VXP_COOKIE, "desc.materials[%u] must start from vxp_mesh_material_default()",
                i);
    VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "first_triangle"), material->first_triangle,
                          i == 0 ? 0 : desc->materials[i - 1].first_triangle, i == 0 ? 0 : desc->triangle_count));
    for (int channel = 0; channel < 4; channel++) {
        VXP_TRY(vxp_check_float(world, vxp_item_field(&name, "factor"), material->factor[channel], 0.0f, 1.0f));
    }
    VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "wrap_u"), material->wrap_u, VXP_WRAP_REPEAT, VXP_WRAP_MIRROR));
    VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "wrap_v"), material->wrap_v, VXP_WRAP_REPEAT, VXP_WRAP_MIRROR));
    VXP_TRY(vxp_check_float(world, vxp_item_field(&name, "alpha_cutoff"), material->alpha_cutoff, 0.0f, 1.0f));
    VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "material"), material->material, 1, VXP_MATERIAL_COUNT - 1));
    if (material->pixels != NULL) {
        VXP_REQUIRE(world, material->gl_texture == 0, "desc.materials[%u] has both pixels and a texture; set one", i);
        VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "width"), material->width, 1, VXP_MAX_MESH_TEXELS));
        VXP_TRY(vxp_check_int(world, vxp_item_field(&name, "height"), material->height, 1, VXP_MAX_MESH_TEXELS));
    }
    return VXP_OK;
}

vxp_result vxp_mesh_look_check(vxp_world *world, const vxp_mesh_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.material_count", desc->material_count, 0, VXP_MAX_MESH_MATERIALS));
    VXP_REQUIRE(world, desc->materials != NULL || desc->material_count == 0,
                "desc.materials is NULL; point it to desc.material_count materials");
    for (uint32_t i = 0; i < desc->material_count; i++) {
        VXP_TRY(check_material(world, desc, i));
    }
    return VXP_OK;
}

/* The first material with the same image as material `i`. */
static uint32_t first_user(const vxp_mesh_material *materials, uint32_t i) {
    const vxp_mesh_material *own = &materials[i];
    uint32_t first = 0;
    while (materials[first].pixels != own->pixels || materials[first].gl_texture != own->gl_texture ||
           (own->pixels != NULL && (materials[first].width != own->width || materials[first].height != own->height))) {
        first++;
    }
    return first;
}

/* Fills in `rows`, giving each image its place. */
static vxp_result lay_out(vxp_world *world, const vxp_mesh_material *materials, uint32_t count, MeshMaterial *rows,
                          uint32_t *texel_count) {
    uint64_t texels = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vxp_mesh_material *material = &materials[i];
        vxp_texture image = {.size = {material->pixels != NULL ? material->width : 0, material->height, 1}};
        if (material->gl_texture != 0) {
            vxp_item_name name = {.array = "desc.materials", .index = i};
            VXP_TRY(vxp_texture_borrow(world->gpu, vxp_item_field(&name, "gl_texture"), material->gl_texture,
                                       VXP_TEXTURE_2D, &image));
        }
        const uint32_t first = first_user(materials, i);
        const float *factor = material->factor;
        rows[i] = (MeshMaterial){.first_triangle = material->first_triangle,
                                 .cell_material = material->material,
                                 .alpha_cutoff = material->alpha_cutoff,
                                 .wraps = (u32)material->wrap_u | (u32)material->wrap_v << 8,
                                 .factor = {factor[0], factor[1], factor[2], factor[3]},
                                 .first_texel = first == i ? (u32)texels : rows[first].first_texel,
                                 .width = (u32)image.size.x,
                                 .height = (u32)image.size.y};
        texels += first == i ? (uint64_t)rows[i].width * rows[i].height : 0;
        if (texels > VXP_MAX_MESH_TEXELS) {
            return VXP_FAIL(world, VXP_ERROR_LIMIT,
                            "the images of desc.materials have over %u texels together; scale them down",
                            VXP_MAX_MESH_TEXELS);
        }
    }
    *texel_count = (uint32_t)texels;
    return VXP_OK;
}

static void write_pixels(vxp_gpu *gpu, vxp_texture texels, const MeshMaterial *row, const uint8_t *pixels) {
    const uint32_t end = row->first_texel + row->width * row->height;
    for (uint32_t at = row->first_texel; at < end;) {
        const uint32_t x = at % MESH_TEXEL_ROW;
        const uint32_t width = VXP_MIN(MESH_TEXEL_ROW - x, end - at);
        const uint32_t height = width == MESH_TEXEL_ROW ? (end - at) / MESH_TEXEL_ROW : 1;
        const vxp_region region = {{(int32_t)x, (int32_t)(at / MESH_TEXEL_ROW), 0},
                                   {(int32_t)width, (int32_t)height, 1}};
        vxp_texture_write(gpu, texels, region, pixels + (size_t)(at - row->first_texel) * 4);
        at += width * height;
    }
}

static vxp_result copy_texture(vxp_gpu *gpu, vxp_texture texels, const MeshMaterial *row, uint32_t name) {
    vxp_dispatch dispatch = {.images = {texels}};
    VXP_TRY(vxp_kernel_get(gpu, "mesh/copy_image.comp", "", &dispatch.kernel));
    VXP_TRY(vxp_texture_borrow(gpu, "a material's texture", name, VXP_TEXTURE_2D, &dispatch.textures[0]));
    const CopyImageParams params = {row->first_texel, row->width, row->height,
                                    vxp_texture_is_srgb(gpu, dispatch.textures[0])};
    dispatch.params = &params;
    dispatch.params_size = sizeof params;
    vxp_gpu_await_host_writes(gpu);
    vxp_run(gpu, &dispatch, vxp_divide_up(row->width * row->height, MESH_GROUP));
    return VXP_OK;
}

static vxp_result upload(vxp_world *world, const vxp_mesh_material *materials, MeshMaterial *rows,
                         vxp_mesh_look *look) {
    vxp_gpu *gpu = world->gpu;
    uint32_t texel_count = 0;
    VXP_TRY(lay_out(world, materials, look->material_count, rows, &texel_count));
    texel_count = VXP_MAX(texel_count, 1);
    const vxp_ivec3 table_size = {sizeof *rows / sizeof(u32x4), (int32_t)look->material_count, 1};
    const vxp_ivec3 texels_size = {(int32_t)VXP_MIN(texel_count, MESH_TEXEL_ROW),
                                   (int32_t)vxp_divide_up(texel_count, MESH_TEXEL_ROW), 1};
    VXP_TRY(vxp_texture_create(gpu, "materials", VXP_TEXTURE_2D, VXP_FORMAT_RGBA32UI, table_size, &look->materials));
    VXP_TRY(vxp_texture_create(gpu, "a mesh's images", VXP_TEXTURE_2D, VXP_FORMAT_RGBA8, texels_size, &look->texels));
    vxp_texture_write(gpu, look->materials, (vxp_region){.size = table_size}, rows);
    for (uint32_t i = 0; i < look->material_count; i++) {
        look->has_cutout |= materials[i].alpha_cutoff > 0.0f;
        if (rows[i].width == 0 || first_user(materials, i) != i) {
            continue;
        }
        if (materials[i].pixels != NULL) {
            write_pixels(gpu, look->texels, &rows[i], materials[i].pixels);
        } else {
            VXP_TRY(copy_texture(gpu, look->texels, &rows[i], materials[i].gl_texture));
        }
    }
    return VXP_OK;
}

vxp_result vxp_mesh_look_create(vxp_world *world, const vxp_mesh_desc *desc, vxp_mesh_look **look) {
    *look = vxp_allocate(world, 1, sizeof **look);
    if (*look == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const uint32_t count = VXP_MAX(desc->material_count, 1);
    **look = (vxp_mesh_look){.material_count = count, .triangle_count = desc->triangle_count, .users = 1};
    MeshMaterial *rows = vxp_allocate(world, count, sizeof *rows);
    if (rows == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const vxp_mesh_material plain = vxp_mesh_material_default();
    const vxp_result result = upload(world, desc->material_count > 0 ? desc->materials : &plain, rows, *look);
    vxp_release(world, rows);
    return result;
}

void vxp_mesh_look_release(vxp_world *world, vxp_mesh_look *look) {
    if (look != NULL && --look->users == 0) {
        vxp_texture_destroy(world->gpu, &look->materials);
        vxp_texture_destroy(world->gpu, &look->texels);
        vxp_release(world, look);
    }
}
