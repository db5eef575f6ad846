/* Runs assimp, serving it files from memory so that names are resolved, and text is tidied, our way. */
#include "io/mesh/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct served_file {
    struct aiFile calls;
    vxp_arena arena;
    vxp_bytes bytes;
    size_t position;
} served_file;

typedef struct file_server {
    struct aiFileIO calls;
    const vxp_import *import;
    const char *main_name; /* assimp sees a bare name, so that it makes nothing of the real folder's spelling. */
    bool lacked_memory;    /* assimp would take that for a missing file, and go on without it. */
} file_server;

static size_t read_items(struct aiFile *calls, char *destination, size_t item_size, size_t count) {
    served_file *file = (served_file *)calls;
    count = item_size > 0 ? IO_MIN(count, (file->bytes.size - file->position) / item_size) : 0;
    memcpy(destination, file->bytes.data + file->position, count * item_size);
    file->position += count * item_size;
    return count;
}

static size_t tell_position(struct aiFile *calls) {
    return ((served_file *)calls)->position;
}

static size_t tell_size(struct aiFile *calls) {
    return ((served_file *)calls)->bytes.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    served_file *file = (served_file *)calls;
    const size_t target = offset + (origin == aiOrigin_CUR   ? file->position
                                    : origin == aiOrigin_END ? file->bytes.size
                                                             : 0);
    if (target > file->bytes.size) {
        return aiReturn_FAILURE;
    }
    file->position = target;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *server, struct aiFile *calls) {
    (void)server;
    vxp_arena_free(&((served_file *)calls)->arena);
    free(calls);
}

static vxp_result read_companion(const vxp_import *import, const char *name, served_file *file) {
    vxp_path path;
    if (!vxp_find_reference(import->folder.text, name, &path)) {
        return VXP_ERROR_FILE;
    }
    IO_TRY(vxp_read_whole_file(&file->arena, path.text, &file->bytes, NULL));
    if (import->is_obj) {
        vxp_tidy_obj_text(&file->bytes);
    }
    return VXP_OK;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *name, const char *mode) {
    (void)mode;
    file_server *server = (file_server *)calls;
    served_file *file = calloc(1, sizeof *file);
    if (file == NULL) {
        server->lacked_memory = true;
        return NULL;
    }
    file->calls =
        (struct aiFile){.ReadProc = read_items, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek};
    if (strcmp(name, server->main_name) == 0) {
        file->bytes = server->import->file;
        return &file->calls;
    }
    const vxp_result result = read_companion(server->import, name, file);
    if (result != VXP_OK) {
        server->lacked_memory |= result == VXP_ERROR_MEMORY;
        close_file(calls, &file->calls);
        return NULL;
    }
    return &file->calls;
}

static vxp_result check_mesh(const struct aiMesh *mesh, const struct aiScene *scene, vxp_error *error) {
    IO_CHECK(error, mesh->mMaterialIndex < scene->mNumMaterials && (mesh->mVertices != NULL || mesh->mNumFaces == 0),
             VXP_ERROR_FORMAT, "a mesh lacks its positions or its material; export it again");
    for (uint32_t i = 0; mesh->mVertices != NULL && i < mesh->mNumVertices; i++) {
        const struct aiVector3D point = mesh->mVertices[i];
        IO_CHECK(error, isfinite(point.x) && isfinite(point.y) && isfinite(point.z), VXP_ERROR_FORMAT,
                 "has a position that is not finite (NaN or infinity); repair the mesh");
    }
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        IO_CHECK(error, face->mNumIndices > 0, VXP_ERROR_FORMAT, "has a face with no corners; repair the mesh");
        for (uint32_t corner = 0; corner < face->mNumIndices; corner++) {
            IO_CHECK(error, face->mIndices[corner] < mesh->mNumVertices, VXP_ERROR_FORMAT,
                     "a face uses vertex %u of %u; repair the mesh", face->mIndices[corner], mesh->mNumVertices);
        }
    }
    return VXP_OK;
}

vxp_result vxp_import_read_scene(vxp_import *import, vxp_error *error) {
    const bool is_glb = strncmp((const char *)import->file.data, "glTF", 4) == 0;
    const bool is_fbx = strncmp((const char *)import->file.data, "Kaydara", 7) == 0;
    const char *name = vxp_path_name(import->path);
    file_server server = {.calls = {.OpenProc = open_file, .CloseProc = close_file},
                          .import = import,
                          .main_name = is_glb   ? "file.glb"
                                       : is_fbx ? "file.fbx"
                                                : name};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    import->scene = aiImportFileExWithProperties(server.main_name, 0, &server.calls, properties);
    aiReleasePropertyStore(properties);
    IO_CHECK(error, !server.lacked_memory, VXP_ERROR_MEMORY, "out of memory");
    IO_CHECK(error, import->scene != NULL, VXP_ERROR_FORMAT, "cannot be read as a mesh (%.*s); export it again",
             (int)IO_MIN(strcspn(aiGetErrorString(), "\r\n"), 250), aiGetErrorString());
    /* Triangulation trusts indices, and assimp's steps that weld or clean would corrupt a VAT's mesh. */
    for (uint32_t i = 0; i < import->scene->mNumMeshes; i++) {
        IO_TRY(check_mesh(import->scene->mMeshes[i], import->scene, error));
    }
    import->scene = aiApplyPostProcessing(import->scene, aiProcess_Triangulate);
    IO_CHECK(error, import->scene != NULL, VXP_ERROR_FORMAT, "its polygons cannot be triangulated; export triangles");
    return VXP_OK;
}
