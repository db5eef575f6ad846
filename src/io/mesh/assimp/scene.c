/* Runs assimp, and then the steps that convert its scene. */
#include "io/mesh/assimp/reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <math.h>
#include <string.h>

static vxp_result check_mesh(const struct aiMesh *mesh, const struct aiScene *scene, vxp_error *error) {
    IO_CHECK(error, mesh->mMaterialIndex < scene->mNumMaterials && (mesh->mVertices != NULL || mesh->mNumFaces == 0),
             VXP_ERROR_FORMAT, "a mesh lacks its positions or its material; export it again");
    for (uint32_t i = 0; mesh->mVertices != NULL && i < mesh->mNumVertices; i++) {
        const struct aiVector3D point = mesh->mVertices[i];
        IO_CHECK(error, isfinite(point.x) && isfinite(point.y) && isfinite(point.z), VXP_ERROR_FORMAT,
                 "has a position that is not finite (NaN or infinity); repair the mesh");
    }
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        IO_CHECK(error, face->mNumIndices > 0, VXP_ERROR_FORMAT, "has a face with no corners; repair the mesh");
        for (uint32_t corner = 0; corner < face->mNumIndices; corner++) {
            IO_CHECK(error, face->mIndices[corner] < mesh->mNumVertices, VXP_ERROR_FORMAT,
                     "a face uses vertex %u of %u; repair the mesh", face->mIndices[corner], mesh->mNumVertices);
        }
    }
    return VXP_OK;
}

static const struct aiScene *run_assimp(const assimp_reader *reader, const char *extension, bool reads_clips) {
    const vxp_import *import = reader->import;
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, reads_clips);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    /* Only glTF needs assimp to open further files. */
    const struct aiScene *scene =
        reader->is_gltf
            ? aiImportFileExWithProperties(import->path, 0, NULL, properties)
            : aiImportFileFromMemoryWithProperties((const char *)import->file.data, (unsigned int)import->file.size, 0,
                                                   extension, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

static int reason_length(void) {
    return (int)IO_MIN(strcspn(aiGetErrorString(), "\r\n"), 250);
}

static vxp_result import_scene(assimp_reader *reader, const char *extension, vxp_error *error) {
    vxp_import *import = reader->import;
    const bool reads_clips = strcmp(extension, "fbx") == 0 && !import->keeps_data;
    reader->scene = run_assimp(reader, extension, reads_clips);
    if (reader->scene == NULL && reads_clips) {
        vxp_warn_once(import->kept, import->warnings, "the animation in %s cannot be read (%.*s)",
                      vxp_path_name(import->path), reason_length(), aiGetErrorString());
        reader->scene = run_assimp(reader, extension, false);
    }
    IO_CHECK(error, reader->scene != NULL, VXP_ERROR_FORMAT, "cannot be read as a mesh (%.*s); export it again",
             reason_length(), aiGetErrorString());
    /* Triangulation trusts indices, and assimp's steps that weld or clean would corrupt a VAT's mesh. */
    for (uint32_t i = 0; i < reader->scene->mNumMeshes; i++) {
        IO_TRY(check_mesh(reader->scene->mMeshes[i], reader->scene, error));
    }
    reader->scene = aiApplyPostProcessing(reader->scene, aiProcess_Triangulate);
    IO_CHECK(error, reader->scene != NULL, VXP_ERROR_FORMAT, "its polygons cannot be triangulated; export triangles");
    return VXP_OK;
}

static vxp_result run_steps(assimp_reader *reader, const char *extension, vxp_error *error) {
    const bool is_obj = strcmp(extension, "obj") == 0, is_ply = strcmp(extension, "ply") == 0;
    IO_CHECK(error, !reader->import->keeps_order || is_obj || is_ply, VXP_ERROR_FORMAT,
             "loses its vertex numbers when read; export it as glTF 2, OBJ or PLY, or with an index UV");
    if (is_obj) {
        IO_TRY(vxp_obj_prepare(reader, error));
    } else if (is_ply) {
        IO_TRY(vxp_ply_prepare(reader, error));
    } else if (strcmp(extension, "fbx") == 0) {
        IO_TRY(vxp_fbx_prepare(reader, error));
    }
    IO_TRY(import_scene(reader, extension, error));
    IO_TRY(vxp_assimp_convert_materials(reader, error));
    IO_TRY(vxp_assimp_convert_meshes(reader, error));
    if (is_obj) {
        IO_TRY(vxp_obj_finish(reader, error));
    } else if (is_ply) {
        IO_TRY(vxp_ply_finish(reader, error));
    }
    IO_TRY(vxp_assimp_convert_nodes(reader, error));
    return vxp_assimp_convert_clips(reader, error);
}

vxp_result vxp_import_read_with_assimp(vxp_import *import, const char *extension, vxp_error *error) {
    assimp_reader reader = {.import = import, .is_gltf = strncmp(extension, "gl", 2) == 0};
    const vxp_result result = run_steps(&reader, extension, error);
    aiReleaseImport(reader.scene);
    return result;
}
