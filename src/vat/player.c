/* Making and describing a player. */
#include "vat/player.h"

#include "base/check.h"
#include "base/memory.h"
#include "gpu/source.h"
#include "vat/data.h"

#include <string.h>

static void finish_player(vxp_world *world, void *object) {
    vxp_vat_state *player = object;
    vxp_mesh_destroy_derived(world, player->output);
    vxp_texture_destroy(world->gpu, &player->texture);
    vxp_buffer_destroy(world->gpu, &player->place_buffer);
    vxp_buffer_destroy(world->gpu, &player->frame_buffer);
    vxp_release(world, player->clips);
    vxp_release(world, player->clocks);
    vxp_release(world, player->places);
    vxp_release(world, player->frames);
}

const vxp_object_kind vxp_vat_player_kind = {"VAT player", finish_player};

vxp_vat_desc vxp_vat_desc_default(void) {
    return (vxp_vat_desc){.cookie = VXP_COOKIE, .instance_count = 1, .interpolate = true};
}

const char *vxp_vat_glsl(void) {
    return vxp_source_file("vat/vat.glsl");
}

static vxp_result copy_clips(vxp_world *world, const vxp_vat_data *data, vxp_vat_state *player) {
    player->clip_count = vxp_vat_clip_count(data);
    size_t bytes = player->clip_count * sizeof *player->clips;
    for (uint32_t i = 0; i < player->clip_count; i++) {
        bytes += strlen(vxp_vat_clip_at(data, i).name) + 1;
    }
    player->clips = vxp_allocate(world, bytes, 1);
    if (player->clips == NULL) {
        return VXP_ERROR_MEMORY;
    }
    char *names = (char *)(player->clips + player->clip_count);
    for (uint32_t i = 0; i < player->clip_count; i++) {
        player->clips[i] = vxp_vat_clip_at(data, i);
        const size_t size = strlen(player->clips[i].name) + 1;
        player->clips[i].name = memcpy(names, player->clips[i].name, size);
        names += size;
    }
    return VXP_OK;
}

static vxp_result create_instances(vxp_world *world, vxp_vat_state *player) {
    const uint32_t count = player->instance_count;
    player->clocks = vxp_allocate(world, count, sizeof *player->clocks);
    player->places = vxp_allocate(world, count, sizeof *player->places);
    player->frames = vxp_allocate(world, count, sizeof *player->frames);
    if (player->clocks == NULL || player->places == NULL || player->frames == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const vxp_vat_instance instance = vxp_vat_instance_default();
    for (uint32_t i = 0; i < count; i++) {
        vxp_vat_store_instance(player, i, &instance);
    }
    const char *what = "the instances of desc.instance_count";
    VXP_TRY(vxp_buffer_create(world->gpu, what, count * sizeof *player->places, NULL, &player->place_buffer));
    return vxp_buffer_create(world->gpu, what, count * sizeof *player->frames, NULL, &player->frame_buffer);
}

static vxp_result set_up(vxp_world *world, const vxp_vat_desc *desc, const vxp_mesh_state *source,
                         vxp_vat_state *player) {
    *player =
        (vxp_vat_state){.source = desc->source,
                        .instance_count = desc->instance_count,
                        .instance_triangles = source->triangle_count,
                        .interpolates = desc->interpolate,
                        .reads_positions = desc->data->kind == VXP_VAT_OFFSETS || desc->data->kind == VXP_VAT_RIGID,
                        .reads_normals = vxp_vat_needs_mesh_normals(desc->data)};
    const vxp_mesh_derivation derivation = {
        .copies = desc->instance_count, .positions = desc->output_positions, .normals = desc->output_normals};
    VXP_TRY(vxp_mesh_derive(world, source, &derivation, &player->output));
    VXP_TRY(vxp_kernel_get(world->gpu, "vat/play.comp", "", &player->kernel));
    VXP_TRY(copy_clips(world, desc->data, player));
    VXP_TRY(create_instances(world, player));
    VXP_TRY(vxp_vat_upload(world, desc->data, &player->texture));
    return vxp_vat_play(world, player, 0.0);
}

static vxp_result check_desc(vxp_world *world, const vxp_vat_desc *desc, const vxp_mesh_state *source) {
    const vxp_vat_data *data = desc->data;
    VXP_REQUIRE(world, data != NULL && data->cookie == VXP_COOKIE,
                "desc.data must point to data that starts from vxp_vat_data_default()");
    VXP_TRY(vxp_check_int(world, "desc.instance_count", desc->instance_count, 1, VXP_MAX_VAT_INSTANCES));
    VXP_REQUIRE(world, data->vertex_count == source->vertex_count,
                "data.vertex_count is %u, and desc.source has %u vertices; use the mesh that the data was made for",
                data->vertex_count, source->vertex_count);
    VXP_REQUIRE(world, source->streams[VXP_NORMALS].count > 0 || (data->normals != NULL && data->kind != VXP_VAT_RIGID),
                "desc.source has no normals, and desc.data supplies none; give the mesh normals");
    return vxp_vat_data_check(world, data);
}

vxp_result vxp_vat_create(vxp_world *world, const vxp_vat_desc *desc, vxp_vat *vat) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_vat_desc);
    VXP_REQUIRE_POINTER(world, vat);
    VXP_TRY(vxp_gpu_require(world));
    const vxp_mesh_state *source = vxp_object_get(world, &vxp_mesh_kind, desc->source.id, "desc.source");
    if (source == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(check_desc(world, desc, source));
    uint64_t id = 0;
    vxp_vat_state *player = vxp_object_create(world, &vxp_vat_player_kind, sizeof *player, &id);
    if (player == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, desc, source, player);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_vat_player_kind, id, result, &vat->id);
}

vxp_result vxp_vat_destroy(vxp_world *world, vxp_vat vat) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_vat_player_kind, vat.id);
}

vxp_result vxp_vat_get_info(vxp_world *world, vxp_vat vat, vxp_vat_info *info) {
    VXP_ENTER(world);
    const vxp_vat_state *player = vxp_object_get(world, &vxp_vat_player_kind, vat.id, "vat");
    if (player == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, info);
    *info = (vxp_vat_info){.mesh = player->output,
                           .instance_count = player->instance_count,
                           .instance_triangles = player->instance_triangles,
                           .clip_count = player->clip_count,
                           .gl_texture = player->texture.name};
    return VXP_OK;
}

vxp_result vxp_vat_find_clip(vxp_world *world, vxp_vat vat, const char *name, uint32_t *clip) {
    VXP_ENTER(world);
    const vxp_vat_state *player = vxp_object_get(world, &vxp_vat_player_kind, vat.id, "vat");
    if (player == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, name);
    VXP_REQUIRE_POINTER(world, clip);
    for (uint32_t i = 0; i < player->clip_count; i++) {
        if (strcmp(player->clips[i].name, name) == 0) {
            *clip = i;
            return VXP_OK;
        }
    }
    return VXP_FAIL(world, VXP_ERROR_ARGUMENT,
                    "name is \"%s\", but no clip has that name; the first of the %u clips is \"%s\"", name,
                    player->clip_count, player->clips[0].name);
}
