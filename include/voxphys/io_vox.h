/* MagicaVoxel's .vox files. The files have Z up. The lists here are rotated to Y up, and are not mirrored. */
#ifndef VOXPHYS_IO_VOX_H
#define VOXPHYS_IO_VOX_H

#include "launch.h"
#include "terrain.h"

#define VXP_VOX_MAX_VOXELS (1 << 27)    /* The voxels of all visible instances, before overlaps are merged. */
#define VXP_VOX_MAX_INSTANCES (1 << 20) /* Nodes of the scene graph, each counted once for every path to it. */
#define VXP_VOX_MAX_DEPTH 256           /* Nodes from the root to a model. */
#define VXP_VOX_MAX_SIDE 65536          /* Cells across the whole scene. */

/* Loads the visible scene at its first frame, with at most one voxel per cell, in its bounding box. Every voxel has
 * material 1. Where instances overlap, the later one is used. Free the list with vxp_vox_free(). */
VXP_API vxp_result vxp_vox_load(const char *path, vxp_voxel_list *list, vxp_error *error);
VXP_API vxp_result vxp_vox_load_memory(const void *bytes, size_t size, vxp_voxel_list *list, vxp_error *error);

/* Only for lists from the two functions above, and from vxp_vox_scene_merge(). */
VXP_API void vxp_vox_free(vxp_voxel_list *list);

/* Up to 255 colours are kept exactly, and a larger number is reduced to 255. Materials are not kept, and voxels of
 * material 0 are left out. A list with a side over 256 cells is split into models that line up. */
VXP_API vxp_result vxp_vox_save(const char *path, const vxp_voxel_list *list, vxp_error *error);

typedef enum vxp_vox_surface {
    VXP_VOX_DIFFUSE = 0, /* Also the editor's blended and cloud materials. */
    VXP_VOX_METAL = 1,
    VXP_VOX_GLASS = 2,
    VXP_VOX_EMISSIVE = 3
} vxp_vox_surface;

/* An entry of the palette. */
typedef struct vxp_vox_color {
    /* The colour and material of its voxels. The material is 1 until vxp_vox_scene_set_materials() changes it. */
    vxp_cell cell;
    vxp_vox_surface surface;
    float emission, power; /* The editor's Emission (0 to 1) and Power (0 to 4). Both are 0 unless it is emissive. */
} vxp_vox_color;

/* An object at one frame. Instances of one model share their arrays. */
typedef struct vxp_vox_frame {
    vxp_voxel_list voxels;          /* In their bounding box. A mirrored object has mirrored voxels. */
    const uint8_t *palette_indices; /* One for each voxel, 1 to 255. */
    vxp_pose pose;                  /* The pose of the box's minimum corner, as for a terrain, but in cells. */
} vxp_vox_frame;

typedef struct vxp_vox_object {
    const char *name, *group_name, *layer_name; /* "" for none. The group is the innermost one with a name. */
    int32_t layer;                              /* The layer's number, or -1. */
    bool is_hidden;                             /* The object, its group or its layer is hidden. */
    const vxp_vox_frame *frames;
    uint32_t frame_count; /* 1 if it is not animated, and otherwise the scene's frame_count. */
} vxp_vox_object;

typedef struct vxp_vox_scene {
    const vxp_vox_object *objects; /* In the file's order, including hidden objects. */
    uint32_t object_count;
    uint32_t frame_count;       /* From frame 0 to the last key. 1 if nothing is animated. */
    vxp_vox_color palette[256]; /* By palette index, as the editor numbers them. Entry 0 is unused. */
    void *storage;              /* Private: it owns all that the other fields point to. */
} vxp_vox_scene;

/* Loads the file's objects separately. Free the scene with vxp_vox_scene_free(). */
VXP_API vxp_result vxp_vox_scene_load(const char *path, vxp_vox_scene *scene, vxp_error *error);
VXP_API vxp_result vxp_vox_scene_load_memory(const void *bytes, size_t size, vxp_vox_scene *scene, vxp_error *error);
VXP_API void vxp_vox_scene_free(vxp_vox_scene *scene);

/* Gives every voxel the material `materials[its palette index]`. Material 0 makes a voxel empty. */
VXP_API vxp_result vxp_vox_scene_set_materials(vxp_vox_scene *scene, const uint8_t materials[256], vxp_error *error);

/* Merges objects at one frame into one list, for a static terrain. `is_chosen` has a flag for each object; NULL chooses
 * those that are not hidden. `origin` receives the position of the list's minimum corner, in the cells of the objects'
 * poses. Where objects overlap, the later one is used. Free the list with vxp_vox_free(). */
VXP_API vxp_result vxp_vox_scene_merge(const vxp_vox_scene *scene, const bool *is_chosen, uint32_t frame,
                                       vxp_voxel_list *list, vxp_ivec3 *origin, vxp_error *error);

typedef struct vxp_vox_level_desc {
    uint32_t cookie;
    /* The settings of the level and its props. `pose` is the pose of the file's origin, and `size` and `dimensions` are
     * ignored. Props do not take the key, the user data, the border or the anchors. The defaults are those of a
     * terrain, but with a `cell_size` of 0.1, VXP_LOOSE_FALL, and a `min_piece_cells` of 16. */
    vxp_terrain_desc terrain;
    /* An object is a prop if its name, its group's name or its layer's name starts with this text. NULL makes no props.
     * Default "prop". */
    const char *prop_prefix;
    const vxp_launch_desc *debris; /* For vxp_terrain_set_debris(), on the level and its props. Default NULL. */
} vxp_vox_level_desc;

VXP_API vxp_vox_level_desc vxp_vox_level_desc_default(void);

/* Creates terrains from the visible objects at the first frame. Each prop becomes a rigid body, and all other objects
 * become the one terrain `level`, in their bounding box. A call that fails leaves no terrain behind. This is a call on
 * the world, so make it on the world's thread. You can free the scene afterwards. */
VXP_API vxp_result vxp_vox_scene_create_level(const vxp_vox_scene *scene, vxp_world *world,
                                              const vxp_vox_level_desc *desc, vxp_terrain *level, vxp_error *error);

#endif
