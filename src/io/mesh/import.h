/* The stages that turn a mesh file into flat arrays. Their messages do not name the file. */
#ifndef VXP_IO_MESH_IMPORT_H
#define VXP_IO_MESH_IMPORT_H

#include "io/mesh/model.h"

#define IO_UV_SETS 4

typedef struct vxp_file_vertex {
    float position[3], normal[3];
    float uv[2];               /* For the material's image: v runs down from its top row. */
    float color[4];            /* As in the file, or white. */
    uint32_t track;            /* Only if `keeps_tracks`. */
    float sets[IO_UV_SETS][2]; /* As in the file, with v up. Only if `keeps_data`. */
} vxp_file_vertex;

/* Vertices that move alike in every clip, such as those on both sides of a UV seam. */
typedef struct vxp_file_track {
    uint32_t part;
    float position[3], normal[3]; /* Before posing. */
    uint32_t motion_hash[2];      /* Of the joints, weights and morph offsets. */
    uint32_t vertex;              /* One of them, in the part's primitive. The fields above are the key. */
} vxp_file_track;

typedef struct vxp_import {
    /* Set by the caller. */
    const char *path;
    vxp_arena *kept; /* Holds the results. */
    vxp_warnings *warnings;
    bool keeps_data;   /* All UV sets and raw colours are kept, as a VAT needs them. */
    bool keeps_order;  /* Vertices keep the numbers that they have in the file. */
    bool keeps_tracks; /* Vertices are welded only if they move alike. */

    /* Results. */
    vxp_mesh_desc desc; /* Its streams point into `vertices` and `indices`. */
    vxp_file_vertex *vertices;
    uint32_t *indices;
    vxp_mesh_material *materials;
    vxp_file_clip *clips;
    uint32_t uv_set_count;
    int32_t named_index_set; /* The UV set called VAT_UV, or -1. */
    bool has_colors;
    float fbx_units; /* Metres in a unit, as an FBX file declares it; else 0. */

    /* Only until the scratch arena is freed. */
    vxp_arena scratch;
    vxp_path folder;
    vxp_bytes file;
    model_scene scene;
    vxp_file_track *tracks; /* In order of their parts. */
    uint32_t track_count;
} vxp_import;

/* The first leaves the scene in place, and the caller frees the scratch arena even after a failure. */
vxp_result vxp_import_scene(vxp_import *import, vxp_error *error);
vxp_result vxp_import_mesh(vxp_import *import, vxp_error *error);

void vxp_warn_once(vxp_arena *arena, vxp_warnings *warnings, const char *format, ...) IO_PRINTF(3, 4);

/* The readers, one of which fills `scene` from `file`. The first sets `is_version_1`, and reads nothing, for glTF 1. */
vxp_result vxp_import_read_gltf(vxp_import *import, bool *is_version_1, vxp_error *error);
vxp_result vxp_import_read_with_assimp(vxp_import *import, const char *extension, vxp_error *error);

/* The stages after that, in order. */
vxp_result vxp_import_make_materials(vxp_import *import, vxp_error *error);
vxp_result vxp_import_flatten(vxp_import *import, vxp_error *error);

/* A normal for each corner of each triangle: smooth, but for edges sharper than 60 degrees. */
vxp_result vxp_crease_normals(vxp_arena *arena, const model_primitive *primitive, float (**normals)[3],
                              vxp_error *error);

/* Gives the material the image at `path`, copied into the arena. */
vxp_result vxp_material_load_image(vxp_arena *arena, const char *path, vxp_mesh_material *material, vxp_error *error);

/* Where nothing says what an image's alpha means, only what is all but invisible is cut out. */
#define IO_CAUTIOUS_CUTOFF 0.1f

float vxp_srgb_to_linear(float value);

#endif
