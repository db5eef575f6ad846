/* The stages that turn a mesh file into flat arrays. Their messages do not name the file. */
#ifndef VXP_IO_MESH_IMPORT_H
#define VXP_IO_MESH_IMPORT_H

#include "io/file.h"

#define IO_UV_SETS 4

typedef struct vxp_file_vertex {
    float position[3], normal[3];
    float uv[2];               /* For the material's image: v runs down from its top row. */
    float color[4];            /* As in the file, or white. */
    float sets[IO_UV_SETS][2]; /* As in the file, with v up. Only if `keeps_data`. */
} vxp_file_vertex;

/* How a material's image lies on its triangles: uv = matrix * (u, v, 1), from the file's v-up coordinates. */
typedef struct vxp_uv_mapping {
    uint32_t set;
    float matrix[2][3];
} vxp_uv_mapping;

/* A mesh of the scene where one node puts it. */
typedef struct vxp_part {
    const struct aiMesh *mesh;
    float matrix[4][4]; /* Column-major. */
    uint32_t order, triangle_count;
} vxp_part;

typedef struct vxp_import {
    /* Set by the caller. */
    const char *path;
    vxp_arena *kept; /* Holds the results. */
    vxp_warnings *warnings;
    bool keeps_data;  /* All UV sets and raw colours are kept, as a VAT needs them. */
    bool keeps_order; /* Vertices keep the numbers that they have in the file. */

    /* Results. */
    vxp_mesh_desc desc; /* Its streams point into `vertices` and `indices`. */
    vxp_file_vertex *vertices;
    uint32_t *indices;
    vxp_mesh_material *materials;
    uint32_t uv_set_count;
    int32_t named_index_set; /* The UV set called VAT_UV, or -1. */
    bool has_colors;
    float fbx_units; /* Metres in a unit, as an FBX file declares it; else 0. */

    /* Only while loading. */
    vxp_arena scratch;
    vxp_path folder;
    vxp_bytes file;
    const struct aiScene *scene;
    bool is_gltf, is_obj;
    vxp_part *parts;
    uint32_t part_count;
    vxp_uv_mapping *mappings; /* By the scene's material index. */
    float (*face_colors)[4];  /* Of a PLY file, by triangle; else NULL. */
    size_t face_color_count;
} vxp_import;

vxp_result vxp_import_mesh(vxp_import *import, vxp_error *error);

void vxp_warn_once(vxp_arena *arena, vxp_warnings *warnings, const char *format, ...) IO_PRINTF(3, 4);

/* The stages, in order. */
vxp_result vxp_import_prepare_obj(vxp_import *import, vxp_error *error);
vxp_result vxp_import_check_ply(vxp_import *import, vxp_error *error);
vxp_result vxp_import_check_gltf(vxp_import *import, vxp_error *error);
vxp_result vxp_import_read_scene(vxp_import *import, vxp_error *error);
vxp_result vxp_import_list_parts(vxp_import *import, vxp_error *error);
vxp_result vxp_import_read_materials(vxp_import *import, vxp_error *error);
vxp_result vxp_import_flatten(vxp_import *import, vxp_error *error);

/* Rewrites OBJ or MTL text in place, in the plain form that assimp reads reliably. */
void vxp_tidy_obj_text(vxp_bytes *text);

/* A normal for each corner of each triangle: smooth, but for edges sharper than 60 degrees. */
vxp_result vxp_crease_normals(vxp_arena *arena, const vxp_part *part, float (**normals)[3], vxp_error *error);

/* Gives the material the image at `path`, copied into the arena. */
vxp_result vxp_material_load_image(vxp_arena *arena, const char *path, vxp_mesh_material *material, vxp_error *error);

float vxp_srgb_to_linear(float value);

#endif
