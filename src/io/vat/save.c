#include "io/vat/save.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

vxp_byte_array *vxp_output_add_file(vat_output *output, const char *ending) {
    output->files[output->file_count].ending = ending;
    return &output->files[output->file_count++].bytes;
}

void vxp_output_add_texture(vat_output *output, const char *ending, int32_t channels) {
    vxp_exr_encode((int32_t)output->columns, (int32_t)(output->strips * output->asset->data.frame_count), channels,
                   output->texels, vxp_output_add_file(output, ending));
}

void vxp_output_add_clips(vat_output *output, vxp_json_builder *json, json_object *object) {
    const vxp_vat_data *data = &output->asset->data;
    json_object *clips = vxp_json_add(json, object, "animations", json_object_new_object());
    const vxp_vat_clip whole = {"all", 0, data->frame_count, data->frame_rate, VXP_LOOP_REPEAT};
    for (uint32_t i = 0; i < IO_MAX(data->clip_count, 1); i++) {
        const vxp_vat_clip *clip = data->clip_count > 0 ? &data->clips[i] : &whole;
        const char *name = vxp_json_safe_text(&output->arena, clip->name);
        json_object *item = vxp_json_add(json, name != NULL ? clips : NULL, name, json_object_new_object());
        vxp_json_add_integer(json, item, "startFrame", clip->first_frame + 1);
        vxp_json_add_integer(json, item, "endFrame", clip->first_frame + clip->frame_count);
        vxp_json_add_number(json, item, "framerate", clip->frame_rate);
        vxp_json_add(json, item, "looping", json_object_new_boolean(clip->loop != VXP_LOOP_CLAMP));
        if (clip->loop == VXP_LOOP_PING_PONG) {
            vxp_json_add(json, item, "pingPong", json_object_new_boolean(true));
        }
    }
}

void vxp_output_add_sidecar(vat_output *output, const char *ending, vxp_json_builder *json) {
    vxp_byte_array *writer = vxp_output_add_file(output, ending);
    vxp_json_finish(json, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED, writer);
    vxp_byte_array_append(writer, "\n", 1);
}

static bool are_sane(const void *floats, size_t count) {
    for (size_t i = 0; floats != NULL && i < count; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        if (!(fabsf(value) <= 1.0e9f)) {
            return false;
        }
    }
    return true;
}

static vxp_result check_data(const vxp_vat_data *data, vxp_error *error) {
    IO_REQUIRE(error, data->cookie == vxp_vat_data_default().cookie,
               "asset.data must start from vxp_vat_data_default()");
    IO_REQUIRE(error, data->kind >= VXP_VAT_OFFSETS && data->kind <= VXP_VAT_RIGID,
               "asset.data.kind must be soft or rigid; a fluid cannot be saved");
    const uint64_t keys = (uint64_t)data->frame_count * data->track_count;
    IO_REQUIRE(error, keys > 0 && keys <= VXP_MAX_VAT_KEYS && data->frame_count <= VXP_MAX_VAT_FRAMES,
               "asset.data must have from 1 key to VXP_MAX_VAT_KEYS, in at most VXP_MAX_VAT_FRAMES");
    IO_REQUIRE(error, data->positions != NULL && (data->rotations != NULL || data->kind != VXP_VAT_RIGID),
               "asset.data needs positions and, if it is rigid, rotations");
    IO_REQUIRE(error,
               are_sane(data->positions, 3 * keys) && are_sane(data->normals, 3 * keys) &&
                   are_sane(data->rotations, 4 * keys) && are_sane(data->scales, keys) &&
                   are_sane(data->pivots, (size_t)3 * data->track_count),
               "asset.data must hold finite numbers only");
    IO_REQUIRE(error, data->frame_rate > 0.0f && are_sane(&data->frame_rate, 1),
               "asset.data.frame_rate must be above 0");
    IO_REQUIRE(error, data->clip_count <= (data->clips != NULL ? VXP_MAX_VAT_CLIPS : 0),
               "asset.data.clip_count is too large, or asset.data.clips is NULL");
    for (uint32_t i = 0; i < data->clip_count; i++) {
        const vxp_vat_clip *clip = &data->clips[i];
        IO_REQUIRE(error,
                   clip->name != NULL && clip->frame_count > 0 && clip->frame_rate > 0.0f &&
                       are_sane(&clip->frame_rate, 1) &&
                       (uint64_t)clip->first_frame + clip->frame_count <= data->frame_count,
                   "asset.data.clips[%u] needs a name, a frame rate and frames within the data's", i);
    }
    return VXP_OK;
}

static vxp_result check_mesh(const vxp_mesh_desc *mesh, const vxp_vat_data *data, vxp_error *error) {
    IO_REQUIRE(error, mesh->cookie == vxp_mesh_desc_default().cookie,
               "asset.mesh must start from vxp_mesh_desc_default()");
    IO_REQUIRE(error,
               mesh->positions.data != NULL && (mesh->normals.gl_buffer | mesh->uvs.gl_buffer | mesh->colors.gl_buffer |
                                                mesh->indices.gl_buffer) == 0,
               "asset.mesh needs positions, and all its streams in memory");
    IO_REQUIRE(error, mesh->vertex_count == data->vertex_count, "asset.data.vertex_count must be the mesh's, %u",
               mesh->vertex_count);
    IO_REQUIRE(error, mesh->triangle_count > 0, "asset.mesh has no triangles");
    /* GLB counts its bytes in 32 bits, and must load again. */
    IO_CHECK(error,
             (uint64_t)mesh->vertex_count * sizeof(vat_vertex) + mesh->triangle_count * UINT64_C(12) <
                 VXP_FILE_MAX_BYTES,
             VXP_ERROR_LIMIT, "asset.mesh would exceed VXP_FILE_MAX_BYTES; save it in parts");
    IO_REQUIRE(error, mesh->material_count <= (mesh->materials != NULL ? VXP_MAX_MESH_MATERIALS : 0),
               "asset.mesh.material_count is too large, or asset.mesh.materials is NULL");
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        const vxp_mesh_material *material = &mesh->materials[i];
        const uint32_t first = material->first_triangle;
        IO_REQUIRE(
            error,
            (i > 0 ? first >= material[-1].first_triangle && first <= mesh->triangle_count : first == 0) &&
                are_sane(material->factor, 4) && are_sane(&material->alpha_cutoff, 1) &&
                (material->pixels == NULL || vxp_image_check_size(material->width, material->height, NULL) == VXP_OK),
            "asset.mesh.materials[%u] has a bad first_triangle, factor, alpha_cutoff or image size", i);
    }
    return VXP_OK;
}

static void read_item(vxp_stream stream, size_t item_size, size_t index, void *item) {
    if (stream.data != NULL) {
        memcpy(item,
               (const char *)stream.data + stream.offset + index * (stream.stride != 0 ? stream.stride : item_size),
               item_size);
    }
}

static vat_vertex read_vertex(const vxp_mesh_desc *mesh, uint32_t index) {
    vat_vertex vertex = {.normal = {0.0f, 1.0f, 0.0f}, .color = {1.0f, 1.0f, 1.0f, 1.0f}};
    read_item(mesh->positions, sizeof vertex.position, index, vertex.position);
    read_item(mesh->normals, sizeof vertex.normal, index, vertex.normal);
    read_item(mesh->uvs, sizeof vertex.sets[0], index, vertex.sets[0]);
    if (mesh->color_format != VXP_COLOR_RGBA8) {
        read_item(mesh->colors, (mesh->color_format == VXP_COLOR_RGB_FLOAT ? 3 : 4) * sizeof(float), index,
                  vertex.color);
        return vertex;
    }
    uint8_t bytes[4] = {255, 255, 255, 255};
    read_item(mesh->colors, sizeof bytes, index, bytes);
    for (int i = 0; i < 4; i++) {
        vertex.color[i] = i < 3 ? vxp_srgb_to_linear((float)bytes[i] / 255.0f) : (float)bytes[i] / 255.0f;
    }
    return vertex;
}

static vxp_result copy_mesh(vat_output *output, vxp_error *error) {
    const vxp_mesh_desc *mesh = &output->asset->mesh;
    output->vertex_count = mesh->vertex_count;
    output->triangle_count = mesh->triangle_count;
    output->vertices =
        vxp_arena_allocate(&output->arena, mesh->vertex_count + VAT_MARKER_VERTICES, sizeof *output->vertices);
    IO_REQUIRE_MEMORY(error, output->vertices);
    output->indices =
        vxp_arena_allocate(&output->arena, 3 * mesh->triangle_count + VAT_MARKER_VERTICES, sizeof *output->indices);
    IO_REQUIRE_MEMORY(error, output->indices);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        output->vertices[i] = read_vertex(mesh, i);
        IO_REQUIRE(error, are_sane(&output->vertices[i], sizeof *output->vertices / sizeof(float)),
                   "vertex %u of asset.mesh is not finite", i);
        IO_REQUIRE(error, vat_track_of(&output->asset->data, i) < output->asset->data.track_count,
                   "the track of vertex %u is not below asset.data.track_count", i);
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint16_t narrow = 0;
        uint32_t wide = mesh->indices.data != NULL ? 0 : i;
        const bool is_narrow = mesh->index_format == VXP_INDEX_U16;
        read_item(mesh->indices, is_narrow ? sizeof narrow : sizeof wide, i,
                  is_narrow ? (void *)&narrow : (void *)&wide);
        output->indices[i] = wide | narrow;
        IO_REQUIRE(error, output->indices[i] < mesh->vertex_count,
                   "index %u of asset.mesh is not below its vertex_count", i);
        output->track_count = IO_MAX(output->track_count, vat_track_of(&output->asset->data, output->indices[i]) + 1);
    }
    return VXP_OK;
}

/* Every file is first written under a hidden name, so that a failure leaves an older export whole. */
static vxp_result write_files(vat_output *output, const char *folder, vxp_error *error) {
    IO_CHECK(error, vxp_make_folder(folder), VXP_ERROR_FILE, "%s: the folder cannot be created (%s)", folder,
             strerror(errno));
    const char *targets[IO_COUNT_OF(output->files)] = {0}, *staged[IO_COUNT_OF(output->files)] = {0};
    for (size_t i = 0; i < output->file_count; i++) {
        targets[i] = vxp_arena_print(&output->arena, "%s/%s%s", folder, output->name, output->files[i].ending);
        staged[i] = vxp_arena_print(&output->arena, "%s/.%s%s.new", folder, output->name, output->files[i].ending);
        IO_CHECK(error, targets[i] != NULL && staged[i] != NULL, VXP_ERROR_MEMORY, "out of memory");
        IO_CHECK(error, !vxp_is_folder(targets[i]), VXP_ERROR_FILE, "%s: is a folder; move it away", targets[i]);
    }
    vxp_result result = VXP_OK;
    for (size_t i = 0; i < output->file_count && result == VXP_OK; i++) {
        result = vxp_byte_array_save(&output->files[i].bytes, staged[i], error);
    }
    for (size_t i = 0; i < output->file_count; i++) {
        if (result == VXP_OK && !vxp_disk_move(staged[i], targets[i])) {
            result = IO_FAIL(error, VXP_ERROR_FILE, "%s: cannot be written (%s)", targets[i], strerror(errno));
        }
        vxp_disk_remove(staged[i]);
    }
    return result;
}

static vxp_result build_and_write(vat_output *output, const char *folder, vxp_error *error) {
    const vxp_vat_data *data = &output->asset->data;
    IO_TRY(copy_mesh(output, error));
    IO_TRY(vxp_output_add_tangents(output, error));
    output->columns = IO_MIN(IO_MAX(output->track_count, 1), VAT_MAX_COLUMNS);
    output->strips = (output->track_count + output->columns - 1) / output->columns;
    output->texels = vxp_arena_allocate(&output->arena, (size_t)output->columns * output->strips * data->frame_count,
                                        4 * sizeof(float));
    IO_REQUIRE_MEMORY(error, output->texels);
    IO_TRY(data->kind == VXP_VAT_RIGID ? vxp_output_houdini_rigid(output, error) : vxp_output_openvat(output, error));
    return write_files(output, folder, error);
}

vxp_vat_save_desc vxp_vat_save_desc_default(void) {
    return (vxp_vat_save_desc){.cookie = IO_COOKIE, .axes = VXP_VAT_AXES_RIGHT_Y_UP, .units = 1.0f};
}

static vxp_result check_desc(const vxp_vat_save_desc *desc, const vxp_vat_data *data, vxp_error *error) {
    IO_REQUIRE_DESC(error, desc, vxp_vat_save_desc);
    IO_REQUIRE(error, desc->axes >= VXP_VAT_AXES_RIGHT_Y_UP && desc->axes <= VXP_VAT_AXES_RIGHT_Z_UP,
               "desc.axes must name a system of axes");
    IO_REQUIRE(error, desc->units == 1.0f || desc->units == 0.01f,
               "desc.units is %g; VAT 3 can record only 1 (metres) and 0.01 (centimetres)", desc->units);
    IO_REQUIRE(error, data->kind == VXP_VAT_RIGID || (desc->axes == VXP_VAT_AXES_RIGHT_Y_UP && desc->units == 1.0f),
               "desc.axes and desc.units are for rigid data; soft data becomes OpenVAT, whose axes and unit are fixed");
    return VXP_OK;
}

vxp_result vxp_vat_file_save(const char *folder, const char *name, const vxp_vat_asset *asset, vxp_error *error) {
    const vxp_vat_save_desc desc = vxp_vat_save_desc_default();
    return vxp_vat_file_save_as(folder, name, asset, &desc, error);
}

vxp_result vxp_vat_file_save_as(const char *folder, const char *name, const vxp_vat_asset *asset,
                                const vxp_vat_save_desc *desc, vxp_error *error) {
    IO_REQUIRE_POINTER(error, folder);
    IO_REQUIRE(error, name != NULL && name[0] != '\0' && name[0] != '.' && vxp_path_name(name) == name,
               "name must be the start of a file name, with no folder and no leading dot");
    IO_REQUIRE_POINTER(error, asset);
    IO_TRY(check_data(&asset->data, error));
    IO_TRY(check_mesh(&asset->mesh, &asset->data, error));
    IO_TRY(check_desc(desc, &asset->data, error));
    vat_output output = {.asset = asset, .name = name, .settings = *desc};
    const vxp_result result = build_and_write(&output, folder, error);
    for (size_t i = 0; i < output.file_count; i++) {
        free(output.files[i].bytes.data);
    }
    vxp_arena_free(&output.arena);
    return result;
}
