/* Mesh files: glTF, GLB, OBJ, FBX, PLY and STL, with their colours and textures. */
#ifndef VOXPHYS_IO_MESH_H
#define VOXPHYS_IO_MESH_H

#include "mesh.h"

/* The limit of nodes and their meshes, each counted once for every use. mesh.h has the limits on triangles and
 * texels. */
#define VXP_MESH_FILE_MAX_PARTS (1 << 20)

/* Problems that did not stop a loader, such as a missing texture. Each line names its file. */
typedef struct vxp_warnings {
    const char *lines[32]; /* Further warnings are dropped. */
    uint32_t count;
} vxp_warnings;

/* An animation in a glTF or FBX file. vxp_vat_file_load_clips() loads its motion. */
typedef struct vxp_file_clip {
    const char *name; /* A clip with no name in the file is named by its number: "0", "1" and so on. */
    float seconds;
} vxp_file_clip;

/* A whole scene as one mesh in the file's own units, in its default pose: skins and default morph weights are applied,
 * and no clip plays. */
typedef struct vxp_mesh_file {
    /* Ready for vxp_mesh_create(). It always has normals and 32-bit indices; its streams are interleaved. */
    vxp_mesh_desc desc;
    vxp_vec3 bounds_min, bounds_max;
    vxp_warnings warnings;
    void *storage; /* Private: it owns all that the other fields point to. */
    const vxp_file_clip *clips;
    uint32_t clip_count;
} vxp_mesh_file;

/* Free the file with vxp_mesh_file_free(), which you may do as soon as the mesh is created. */
VXP_API vxp_result vxp_mesh_file_load(const char *path, vxp_mesh_file *file, vxp_error *error);

/* Replaces all materials with one that shows the image at `image_path`. The mesh must have UVs. */
VXP_API vxp_result vxp_mesh_file_set_texture(vxp_mesh_file *file, const char *image_path, vxp_error *error);

/* For a file that was saved with Z up, as STL and PLY files often are. It turns (x, y, z) into (x, z, -y). */
VXP_API vxp_result vxp_mesh_file_convert_z_up(vxp_mesh_file *file, vxp_error *error);

VXP_API void vxp_mesh_file_free(vxp_mesh_file *file);

#endif
