/* Unpacks a glTF or GLB file, checks its limits, and rewrites the valid JSON that tinygltf would refuse. */
#include "io/mesh/gltf/document.h"

#include "io/json.h"

#include <stdio.h>
#include <string.h>

#define MAX_NODE_DEPTH 1024
#define GLB_JSON_OFFSET 20

static json_object *member(json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

static vxp_result check_nodes(vxp_arena *arena, json_object *nodes, vxp_error *error) {
    const size_t count = vxp_json_length(nodes);
    IO_CHECK(error, count <= VXP_MESH_FILE_MAX_PARTS, VXP_ERROR_LIMIT,
             "has more nodes than VXP_MESH_FILE_MAX_PARTS (%d); merge some of them", VXP_MESH_FILE_MAX_PARTS);
    size_t *parents = vxp_arena_allocate(arena, count, sizeof *parents); /* The index + 1, or 0. */
    IO_REQUIRE_MEMORY(error, parents);
    for (size_t node = 0; node < count; node++) {
        json_object *children = json_object_object_get(json_object_array_get_idx(nodes, node), "children");
        for (size_t i = 0; i < vxp_json_length(children); i++) {
            const uint64_t child = (uint64_t)json_object_get_int64(json_object_array_get_idx(children, i));
            IO_CHECK(error, child < count && parents[child] == 0, VXP_ERROR_FORMAT,
                     "a child of node %zu is missing or has two parents, which glTF forbids; export it again", node);
            parents[child] = node + 1;
        }
    }
    for (size_t node = 0; node < count; node++) {
        int depth = 0;
        for (size_t above = parents[node]; above != 0; above = parents[above - 1]) {
            IO_CHECK(error, ++depth < MAX_NODE_DEPTH, VXP_ERROR_LIMIT,
                     "its nodes form a cycle or nest more than %d deep; flatten them", MAX_NODE_DEPTH);
        }
    }
    return VXP_OK;
}

static vxp_result check_accessors(json_object *accessors, vxp_error *error) {
    for (size_t i = 0; i < vxp_json_length(accessors); i++) {
        json_object *accessor = json_object_array_get_idx(accessors, i);
        const char *type = json_object_get_string(member(accessor, "type"));
        const double limit = type != NULL && strcmp(type, "SCALAR") == 0 ? 3.0 * VXP_MAX_TRIANGLES : VXP_MAX_VERTICES;
        IO_CHECK(error, json_object_get_double(member(accessor, "count")) <= limit, VXP_ERROR_LIMIT,
                 "accessor %zu exceeds VXP_MAX_VERTICES or VXP_MAX_TRIANGLES (%u); simplify it", i, VXP_MAX_TRIANGLES);
    }
    return VXP_OK;
}

static bool is_accepted_extension(const char *name) {
    static const char *const accepted[] = {
        /* These are supported. */
        "KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_texture_transform", "EXT_mesh_gpu_instancing",
        "KHR_materials_pbrSpecularGlossiness", "KHR_node_visibility",
        /* These lose only a texture, which is a warning. */
        "EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu", "MSFT_texture_dds",
        /* These change neither the shape nor the base colour. */
        "KHR_lights_punctual", "KHR_materials_unlit", "KHR_materials_anisotropy", "KHR_materials_clearcoat",
        "KHR_materials_diffuse_transmission", "KHR_materials_dispersion", "KHR_materials_emissive_strength",
        "KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular",
        "KHR_materials_transmission", "KHR_materials_variants", "KHR_materials_volume"};
    for (size_t i = 0; i < IO_COUNT_OF(accepted); i++) {
        if (strcmp(name, accepted[i]) == 0) {
            return true;
        }
    }
    return false;
}

static vxp_result check_extensions(json_object *required, vxp_error *error) {
    for (size_t i = 0; i < vxp_json_length(required); i++) {
        const char *name = json_object_get_string(json_object_array_get_idx(required, i));
        IO_CHECK(error, is_accepted_extension(name), VXP_ERROR_FORMAT,
                 "requires the extension %.80s, which is not supported; export without it", name);
    }
    return VXP_OK;
}

static vxp_result set_uri(json_object *owner, const char *uri, vxp_error *error) {
    json_object *text = uri != NULL ? json_object_new_string(uri) : NULL;
    IO_CHECK(error, text != NULL && json_object_object_add(owner, "uri", text) == 0, VXP_ERROR_MEMORY, "out of memory");
    return VXP_OK;
}

/* tinygltf decodes data URIs of only a few media types, and nothing here depends on the type. */
static vxp_result restate_data_uris(vxp_arena *arena, json_object *owners, vxp_error *error) {
    static const char plain[] = "data:application/octet-stream";
    for (size_t i = 0; i < vxp_json_length(owners); i++) {
        json_object *owner = json_object_array_get_idx(owners, i);
        const char *uri = json_object_get_string(member(owner, "uri"));
        if (uri != NULL && vxp_starts_with(uri, "data:") && !vxp_starts_with(uri, plain)) {
            const char *payload = strstr(uri, ";base64,");
            IO_CHECK(error, payload != NULL, VXP_ERROR_FORMAT, "has a data URI that is not base64; export it again");
            IO_TRY(set_uri(owner, vxp_arena_print(arena, "%s%s", plain, payload), error));
        }
    }
    return VXP_OK;
}

/* `bytes` starts as the GLB's own data, which stands for a buffer with no URI. */
static vxp_result load_buffer(vxp_import *import, json_object *buffer, size_t index, vxp_bytes *bytes,
                              vxp_error *error) {
    const char *uri = json_object_get_string(member(buffer, "uri"));
    if (uri != NULL && vxp_starts_with(uri, "data:")) {
        *bytes = (vxp_bytes){0};
        return VXP_OK;
    }
    if (uri != NULL) {
        vxp_path found;
        IO_CHECK(error, vxp_find_reference(import->folder.text, uri, &found), VXP_ERROR_FILE,
                 "its buffer \"%s\" is missing; put it beside the file", uri);
        IO_TRY(vxp_io_blame(error, uri, vxp_read_whole_file(&import->scratch, found.text, bytes, error)));
    }
    const size_t length = (size_t)json_object_get_int64(member(buffer, "byteLength"));
    IO_CHECK(error, length <= bytes->size, VXP_ERROR_FORMAT,
             "its buffer \"%s\" is cut short, with %zu bytes of %zu; export or copy it again",
             uri != NULL ? uri : "BIN", bytes->size, length);
    bytes->size = length;
    return set_uri(buffer, vxp_arena_print(&import->scratch, GLTF_BUFFER_SCHEME "%zu", index), error);
}

/* A Draco stream has its own triangles, and tinygltf refuses their accessor because that has no buffer view. */
static void remove_draco_indices(json_object *meshes) {
    for (size_t mesh = 0; mesh < vxp_json_length(meshes); mesh++) {
        json_object *primitives = member(json_object_array_get_idx(meshes, mesh), "primitives");
        for (size_t i = 0; i < vxp_json_length(primitives); i++) {
            json_object *primitive = json_object_array_get_idx(primitives, i);
            if (member(member(primitive, "extensions"), "KHR_draco_mesh_compression") != NULL) {
                json_object_object_del(primitive, "indices");
            }
        }
    }
}

/* glTF has readers ignore a channel with no node, such as one that animates a material. */
static void remove_other_channels(json_object *animations) {
    for (size_t animation = 0; animation < vxp_json_length(animations); animation++) {
        json_object *channels = member(json_object_array_get_idx(animations, animation), "channels");
        for (size_t i = vxp_json_length(channels); i-- > 0;) {
            json_object *target = member(json_object_array_get_idx(channels, i), "target");
            if (target != NULL && member(target, "node") == NULL) {
                json_object_array_del_idx(channels, i, 1);
            }
        }
    }
}

static vxp_result read_document(vxp_import *import, json_object *root, vxp_bytes glb_data, vxp_error *error) {
    IO_TRY(check_accessors(member(root, "accessors"), error));
    IO_TRY(vxp_gltf_check_members(root, error));
    IO_TRY(check_extensions(member(root, "extensionsRequired"), error));
    IO_TRY(check_nodes(&import->scratch, member(root, "nodes"), error));

    json_object *buffers = member(root, "buffers");
    vxp_bytes *contents = vxp_arena_allocate(&import->scratch, vxp_json_length(buffers), sizeof *contents);
    IO_REQUIRE_MEMORY(error, contents);
    gltf_document document = {.buffers = contents, .buffer_count = vxp_json_length(buffers)};
    for (size_t i = 0; i < document.buffer_count; i++) {
        contents[i] = i == 0 ? glb_data : (vxp_bytes){0};
        IO_TRY(load_buffer(import, json_object_array_get_idx(buffers, i), i, &contents[i], error));
    }
    IO_TRY(restate_data_uris(&import->scratch, buffers, error));
    IO_TRY(restate_data_uris(&import->scratch, member(root, "images"), error));
    remove_draco_indices(member(root, "meshes"));
    remove_other_channels(member(root, "animations"));
    document.json = json_object_to_json_string_length(root, JSON_C_TO_STRING_NOSLASHESCAPE, &document.length);
    IO_REQUIRE_MEMORY(error, document.json);
    return vxp_gltf_convert(import, &document, error);
}

/* After a header of 12 bytes, each chunk is its length, its type and its data. */
static vxp_result unpack_glb(vxp_bytes file, vxp_bytes *text, vxp_bytes *data, vxp_error *error) {
    const size_t length = file.size >= GLB_JSON_OFFSET ? vxp_read_u32(file.data + 12) : 0;
    IO_CHECK(error, length > 0 && length <= file.size - GLB_JSON_OFFSET && vxp_read_u32(file.data + 8) <= file.size,
             VXP_ERROR_FORMAT, "is cut short; export or copy it again");
    *text = (vxp_bytes){file.data + GLB_JSON_OFFSET, length};
    const uint32_t version = vxp_read_u32(file.data + 4);
    IO_CHECK(error, version == 1 || (version == 2 && memcmp(file.data + 16, "JSON", 4) == 0), VXP_ERROR_FORMAT,
             "has a damaged GLB header; export it again");
    const size_t next = GLB_JSON_OFFSET + (length + 3) / 4 * 4;
    if (next + 8 <= file.size && memcmp(file.data + next + 4, "BIN", 4) == 0) {
        *data = (vxp_bytes){file.data + next + 8, vxp_read_u32(file.data + next)};
        IO_CHECK(error, data->size <= file.size - next - 8, VXP_ERROR_FORMAT, "is cut short; export or copy it again");
    }
    return VXP_OK;
}

static vxp_result check_version(json_object *root, bool *is_version_1, vxp_error *error) {
    const char *version = json_object_get_string(member(member(root, "asset"), "version"));
    IO_CHECK(error, version != NULL, VXP_ERROR_FORMAT, "is JSON with no asset.version, so it is not a glTF file");
    IO_CHECK(error, version[0] == '1' || version[0] == '2', VXP_ERROR_FORMAT,
             "is glTF version %.20s, which is not supported; export version 2.0", version);
    *is_version_1 = version[0] == '1';
    return VXP_OK;
}

vxp_result vxp_import_read_gltf(vxp_import *import, bool *is_version_1, vxp_error *error) {
    vxp_bytes text = import->file, data = {0};
    if (vxp_starts_with((const char *)text.data, "glTF")) {
        IO_TRY(unpack_glb(import->file, &text, &data, error));
    }
    json_object *root = NULL;
    IO_TRY(vxp_json_parse(text.data, text.size, JSON_TOKENER_STRICT, &root, error));
    vxp_result result = check_version(root, is_version_1, error);
    if (result == VXP_OK && !*is_version_1) {
        result = read_document(import, root, data, error);
    }
    json_object_put(root);
    return result;
}
