/* Files for the VAT player: the animation clips of glTF and FBX files, and VAT exports in the plain layout, SideFX Labs
 * VAT 2 and VAT 3 (soft, rigid and fluid), Blender OpenVAT, and the layout of Blender's add-on for Godot. */
#ifndef VOXPHYS_IO_VAT_H
#define VOXPHYS_IO_VAT_H

#include "io_mesh.h"
#include "vat.h"

#define VXP_VAT_MAX_SIDECAR_BYTES (1 << 22)

/* As a number in a vxp_vat_file_desc, this makes the loader take the value from the files. */
#define VXP_INFER (-1)

typedef enum vxp_vat_layout {
    VXP_VAT_LAYOUT_INFER = 0,
    /* One column per vertex and one row per frame, with frame 0 at the top. It has no sidecar. */
    VXP_VAT_LAYOUT_PLAIN = 1,
    VXP_VAT_LAYOUT_HOUDINI_2 = 2,
    VXP_VAT_LAYOUT_HOUDINI_3 = 3,
    VXP_VAT_LAYOUT_OPENVAT = 4,
    /* Like the plain layout, but with frame 0 at the bottom, and with its offsets in left-handed axes with Z up. */
    VXP_VAT_LAYOUT_GODOT = 5,
    VXP_VAT_LAYOUT_CLIPS = 6 /* Only vxp_vat_file_load_clips() returns this. It is not an input. */
} vxp_vat_layout;

typedef enum vxp_vat_mode {
    VXP_VAT_MODE_INFER = 0,
    VXP_VAT_MODE_SOFT = 1,
    VXP_VAT_MODE_RIGID = 2,
    VXP_VAT_MODE_FLUID = 3
} vxp_vat_mode;

/* The axes of the textures and the bounds. The mesh is always right-handed with Y up. */
typedef enum vxp_vat_axes {
    VXP_VAT_AXES_INFER = 0,
    VXP_VAT_AXES_RIGHT_Y_UP = 1,
    VXP_VAT_AXES_LEFT_Y_UP = 2, /* Unity. */
    VXP_VAT_AXES_LEFT_Z_UP = 3, /* Unreal. */
    VXP_VAT_AXES_RIGHT_Z_UP = 4 /* Blender. */
} vxp_vat_axes;

typedef enum vxp_vat_positions {
    VXP_VAT_POSITIONS_INFER = 0,
    VXP_VAT_POSITIONS_OFFSETS = 1, /* Offsets from the vertex, or from a rigid piece's pivot. */
    VXP_VAT_POSITIONS_ABSOLUTE = 2
} vxp_vat_positions;

typedef enum vxp_vat_values {
    VXP_VAT_VALUES_INFER = 0,
    VXP_VAT_VALUES_RAW = 1,     /* Texels are unscaled positions ("HDR", "No Remap"). */
    VXP_VAT_VALUES_REMAPPED = 2 /* Texels from 0 to 1 span the bounds. */
} vxp_vat_values;

typedef enum vxp_vat_normals {
    VXP_VAT_NORMALS_INFER = 0,
    VXP_VAT_NORMALS_TEXTURE = 1, /* In a texture of normals or, in VAT 3, of rotations. */
    VXP_VAT_NORMALS_PACKED = 2,  /* In the position's alpha, as Houdini packs them; in OpenVAT, in the lower half. */
    VXP_VAT_NORMALS_COMPUTED = 3 /* Smooth, from each frame's triangles. */
} vxp_vat_normals;

/* How a vertex of the plain layout finds its column. */
typedef enum vxp_vat_index {
    VXP_VAT_INDEX_INFER = 0,
    VXP_VAT_INDEX_VERTEX = 1,       /* By its number in the mesh file. */
    VXP_VAT_INDEX_UV_WHOLE = 2,     /* u is the column. */
    VXP_VAT_INDEX_UV_NORMALIZED = 3 /* u runs from 0 to 1 across the texture. */
} vxp_vat_index;

/* Overrides. By default every setting comes from the sidecar, or is inferred where that is safe. If a setting cannot be
 * inferred, loading fails with VXP_ERROR_ARGUMENT, and the message names the setting. */
typedef struct vxp_vat_file_desc {
    uint32_t cookie;
    vxp_vat_layout layout;
    vxp_vat_mode mode;
    vxp_vat_axes axes;
    vxp_vat_positions positions;
    vxp_vat_values values;
    vxp_vat_normals normals;
    vxp_vat_index index;
    int32_t uv_set; /* The UV set that contains the index, 0 to 3. */
    int32_t frame_count;
    float frame_rate; /* Frames per second. It also replaces that of every clip. */
    float units;      /* Metres per unit of the textures and the bounds: 0.01 for centimetres. */
    float mesh_units; /* The same for the mesh. */
    bool has_bounds, has_pivot_bounds;
    /* The bounds of the positions as the exporter gives them, in the textures' axes and units. */
    vxp_vec3 bounds_min, bounds_max;
    vxp_range pivot_bounds; /* The same for the pivots in VAT 2's vertex colours. */
    /* A frame whose offsets the exporter left in the mesh. The loader subtracts them. Default: none. */
    int32_t baked_frame;
    const char *mesh_path, *position_path, *normal_path, *rotation_path; /* For files with unusual names. */
} vxp_vat_file_desc;

typedef struct vxp_vat_file {
    /* Y up. An export is in metres, and clips are in their file's own units. A fluid's unused triangles are collapsed,
     * and have zero normals. */
    vxp_vat_asset asset;
    vxp_vat_layout layout;
    vxp_warnings warnings;
    void *storage; /* Private: it owns all that the fields above point to. */
} vxp_vat_file;

/* Which clips of a mesh file to load, and how to sample them. */
typedef struct vxp_clips_desc {
    uint32_t cookie;
    /* The result has these clips in this order, under these names. A name may leave out everything up to its last '|',
     * or be the clip's number from 0. Default none: all clips. */
    const char *const *names;
    uint32_t name_count;
    float frame_rate; /* Frame i of a clip is its pose at i / frame_rate seconds. Default 30. */
    /* Default VXP_LOOP_REPEAT, which has no frame for the clip's end. The other two modes include the end. */
    vxp_loop loop;
} vxp_clips_desc;

/* The space of a saved rigid export. Unity expects VXP_VAT_AXES_LEFT_Y_UP and 1, Unreal VXP_VAT_AXES_LEFT_Z_UP and
 * 0.01. */
typedef struct vxp_vat_save_desc {
    uint32_t cookie;
    vxp_vat_axes axes; /* The axes of the textures and the bounds. Default VXP_VAT_AXES_RIGHT_Y_UP. */
    float units;       /* Metres per unit of the textures, bounds and mesh: 1 (the default) or 0.01. */
} vxp_vat_save_desc;

VXP_API vxp_vat_file_desc vxp_vat_file_desc_default(void);
VXP_API vxp_clips_desc vxp_clips_desc_default(void);
VXP_API vxp_vat_save_desc vxp_vat_save_desc_default(void);

/* `path` is the export's folder, its sidecar, or any other of its files. Free the result with vxp_vat_file_free(),
 * which you may do as soon as the mesh and the player are created. */
VXP_API vxp_result vxp_vat_file_load(const char *path, const vxp_vat_file_desc *desc, vxp_vat_file *file,
                                     vxp_error *error);

/* Samples the skin, morph and node animation of a glTF or FBX file. The mesh is in its default pose. */
VXP_API vxp_result vxp_vat_file_load_clips(const char *path, const vxp_clips_desc *desc, vxp_vat_file *file,
                                           vxp_error *error);

VXP_API void vxp_vat_file_free(vxp_vat_file *file);

/* Writes a GLB mesh, float EXR textures and a sidecar, whose names start with `name`, into `folder`. The folder is
 * created if its parent exists. Rigid data is saved as VAT 3, and soft data as OpenVAT. A fluid is rejected. The mesh's
 * streams must be in memory, and its unit is assumed to be the metre. No old file is replaced until all new ones are
 * written. */
VXP_API vxp_result vxp_vat_file_save(const char *folder, const char *name, const vxp_vat_asset *asset,
                                     vxp_error *error);

/* Does the same, but in the axes and the unit of an engine. */
VXP_API vxp_result vxp_vat_file_save_as(const char *folder, const char *name, const vxp_vat_asset *asset,
                                        const vxp_vat_save_desc *desc, vxp_error *error);

#endif
