/* The JSON of a glTF file, checked and prepared for tinygltf. */
#ifndef VXP_IO_MESH_GLTF_DOCUMENT_H
#define VXP_IO_MESH_GLTF_DOCUMENT_H

#include "io/mesh/import.h"

struct json_object;

/* In the prepared JSON, a buffer that is already in memory has this URI, followed by its number. */
#define GLTF_BUFFER_SCHEME "buffer:"

typedef struct gltf_document {
    const char *json;
    size_t length;
    const vxp_bytes *buffers; /* Those with a data URI are empty here. */
    size_t buffer_count;
} gltf_document;

/* Checks the type of every member that the reader uses, and that every index refers to something. */
vxp_result vxp_gltf_check_members(struct json_object *root, vxp_error *error);

/* Fills the import's scene. It trusts the checks. */
vxp_result vxp_gltf_convert(vxp_import *import, const gltf_document *document, vxp_error *error);

#endif
