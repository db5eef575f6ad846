/* Reading FBX, OBJ, PLY, STL and glTF 1 through assimp, with what assimp leaves out of the first three. */
#ifndef VXP_IO_MESH_ASSIMP_READER_H
#define VXP_IO_MESH_ASSIMP_READER_H

#include "io/mesh/import.h"
#include "io/unique.h"

#include <assimp/scene.h>

typedef struct mtl_material {
    const char *name;
    model_material material;
    struct mtl_material *next;
} mtl_material;

/* A polygon of a PLY file whose faces have colours or UVs of their own. */
typedef struct ply_face {
    float color[4];
    size_t first_corner, corner_count;
} ply_face;

typedef struct ply_corner {
    uint32_t vertex;
    float uv[2];
} ply_corner;

/* An item of a vxp_unique that is keyed by a name. */
typedef struct named_item {
    uint32_t hash[2];
    uint32_t index;
    float weight;
} named_item;

typedef struct assimp_reader {
    vxp_import *import;
    const struct aiScene *scene;
    bool is_gltf, is_from_blender;
    model_primitive *primitives; /* By assimp's mesh index. */
    const struct aiNode **nodes; /* By the model's node index. */
    vxp_unique node_names;       /* The index of each node. */

    vxp_unique fbx_names; /* The channel and the default weight of each morph target. */

    mtl_material *mtl_materials; /* The last one first. */
    bool has_usemtl;

    ply_face *ply_faces;
    ply_corner *ply_corners;
    size_t ply_face_count;
    bool has_face_colors, has_face_uvs;
} assimp_reader;

/* Before assimp reads the file. These may rewrite `import->file`. */
vxp_result vxp_fbx_prepare(assimp_reader *reader, vxp_error *error);
vxp_result vxp_obj_prepare(assimp_reader *reader, vxp_error *error);
vxp_result vxp_ply_prepare(assimp_reader *reader, vxp_error *error);

/* From assimp's scene to the model, in order. The OBJ and PLY steps are for those formats only. */
vxp_result vxp_assimp_convert_materials(assimp_reader *reader, vxp_error *error);
vxp_result vxp_assimp_convert_meshes(assimp_reader *reader, vxp_error *error);
vxp_result vxp_obj_finish(assimp_reader *reader, vxp_error *error);
vxp_result vxp_ply_finish(assimp_reader *reader, vxp_error *error);
vxp_result vxp_assimp_convert_nodes(assimp_reader *reader, vxp_error *error);
vxp_result vxp_assimp_convert_clips(assimp_reader *reader, vxp_error *error);

/* Reads the MTL files that the rest of an "mtllib" line names. One that is missing or empty is a warning. */
vxp_result vxp_mtl_read_libraries(assimp_reader *reader, const char *names, vxp_error *error);

/* Rewrites OBJ or MTL text in place with one statement on each line, no indentation and no comment lines. */
void vxp_tidy_obj_text(vxp_bytes *text);

/* Whether the first line of OBJ or MTL text is Blender's. Call it before the text is tidied. */
bool vxp_has_blender_header(vxp_bytes text);

/* Sets the factor from a diffuse colour outside glTF, and decides when it is only the exporter's default. */
void vxp_set_diffuse_color(model_material *material, const float color[3], bool is_from_blender);

/* Sets the cutoff for a format that does not say what a texture's alpha means. */
void vxp_set_cutoff_from_images(model_material *material);

vxp_result vxp_names_reserve(vxp_arena *arena, vxp_unique *names, size_t capacity, vxp_error *error);
named_item vxp_name_key(const char *name, size_t length);
const named_item *vxp_names_find(const vxp_unique *names, const char *name); /* Or NULL. */

/* assimp makes a morph target of each in-between shape of an FBX channel. Only the last, at full weight, is kept. */
bool vxp_fbx_keeps_target(const assimp_reader *reader, const struct aiMesh *mesh, uint32_t target);

/* assimp puts an FBX node's pivots and its other fixed transforms in a chain of helper nodes above it. This returns the
 * helper's role, such as "PreRotation", or NULL if `helper` is not one of the node's. */
const char *vxp_assimp_helper_role(const struct aiNode *node, const struct aiNode *helper);

#endif
