/* Checks what assimp would otherwise allocate, copy or recurse into without asking. */
#include "io/json.h"
#include "io/mesh/import.h"

#include <string.h>

#define MAX_NODE_DEPTH 1024

static vxp_result check_nodes(vxp_arena *arena, json_object *nodes, vxp_error *error) {
    const size_t count = vxp_json_length(nodes);
    IO_CHECK(error, count <= VXP_MESH_FILE_MAX_PARTS, VXP_ERROR_LIMIT,
             "has more nodes than VXP_MESH_FILE_MAX_PARTS (%d); join some", VXP_MESH_FILE_MAX_PARTS);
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

static vxp_result check_document(vxp_import *import, json_object *document, vxp_error *error) {
    json_object *accessors = json_object_object_get(document, "accessors");
    for (size_t i = 0; i < vxp_json_length(accessors); i++) {
        json_object *accessor = json_object_array_get_idx(accessors, i);
        const char *type = json_object_get_string(json_object_object_get(accessor, "type"));
        const double limit = type != NULL && strcmp(type, "SCALAR") == 0 ? 3.0 * VXP_MAX_TRIANGLES : VXP_MAX_VERTICES;
        IO_CHECK(error, json_object_get_double(json_object_object_get(accessor, "count")) <= limit, VXP_ERROR_LIMIT,
                 "accessor %zu is past VXP_MAX_VERTICES or VXP_MAX_TRIANGLES (%u); simplify it", i, VXP_MAX_TRIANGLES);
    }
    json_object *required = json_object_object_get(document, "extensionsRequired");
    for (size_t i = 0; i < vxp_json_length(required); i++) {
        /* assimp reads these as floats, and gives garbage. */
        const char *name = json_object_get_string(json_object_array_get_idx(required, i));
        IO_CHECK(error, name == NULL || (strstr(name, "_meshopt_") == NULL && strstr(name, "_quantization") == NULL),
                 VXP_ERROR_FORMAT, "the extension %s is not supported; export without compression", name);
    }
    json_object *buffers = json_object_object_get(document, "buffers");
    for (size_t i = 0; i < vxp_json_length(buffers); i++) {
        const char *uri = json_object_get_string(json_object_object_get(json_object_array_get_idx(buffers, i), "uri"));
        vxp_path found;
        IO_CHECK(error,
                 uri == NULL || strncmp(uri, "data:", 5) == 0 || vxp_find_reference(import->folder.text, uri, &found),
                 VXP_ERROR_FILE, "its buffer \"%s\" is missing; put it beside the file", uri);
    }
    return check_nodes(&import->scratch, json_object_object_get(document, "nodes"), error);
}

vxp_result vxp_import_check_gltf(vxp_import *import, vxp_error *error) {
    vxp_bytes text = import->file;
    if (strncmp((const char *)text.data, "glTF", 4) == 0) {
        const size_t length = text.size >= 20 ? vxp_read_u32(text.data + 12) : 0;
        IO_CHECK(error, length > 0 && length <= text.size - 20 && vxp_read_u32(text.data + 8) <= text.size,
                 VXP_ERROR_FORMAT, "is cut short; export or copy it again");
        text = (vxp_bytes){text.data + 20, length};
    } else if (strncmp((const char *)text.data, "\xEF\xBB\xBF", 3) == 0) {
        memset(text.data, ' ', 3);
    }
    json_object *document = NULL;
    IO_TRY(vxp_json_parse(text.data, text.size, &document, error));
    const vxp_result result = check_document(import, document, error);
    json_object_put(document);
    return result;
}
