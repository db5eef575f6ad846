/* Edits carve, fill, paint, stamp and explode terrain. They take effect immediately. They can also be serialized, to
 * send them to other players. */
#ifndef VOXPHYS_EDIT_H
#define VOXPHYS_EDIT_H

#include "launch.h"

/* The limit, in cells, of a shape's radius or half extent, of a capsule's length, and of a stamp's offset. */
#define VXP_MAX_EDIT_REACH 32768
/* The limit of the bytes in a mask and of the voxels in a stamp. Each of their sides is at most VXP_MAX_EDIT_REACH. */
#define VXP_MAX_EDIT_CELLS (1 << 28)
/* The power that removes every material except VXP_INDESTRUCTIBLE. */
#define VXP_MAX_POWER 254

typedef enum vxp_edit_operation {
    VXP_EDIT_CARVE = 0, /* Removes the shape's cells whose hardness is at most `power`. */
    VXP_EDIT_FILL = 1,  /* Sets the shape's empty cells to `cell`. */
    /* Sets solid cells whose hardness is at most `power` to `cell`. If `cell` has material 0, only the colour
     * changes. */
    VXP_EDIT_PAINT = 2,
    VXP_EDIT_STAMP = 3 /* Puts `voxels` into empty cells. It has no shape. */
} vxp_edit_operation;

/* A shape selects the cells whose centres it contains. A 2D terrain ignores the shape's depth, and uses only its
 * rotation about the terrain's z axis. */
typedef enum vxp_edit_shape {
    VXP_SHAPE_SPHERE = 0,  /* position, radius */
    VXP_SHAPE_CAPSULE = 1, /* position, end, radius */
    VXP_SHAPE_BOX = 2,     /* position, half_extents, rotation */
    VXP_SHAPE_MASK = 3     /* That box, with `mask` stretched over it. */
} vxp_edit_shape;

/* Shapes are in world space and world units. */
typedef struct vxp_edit_desc {
    uint32_t cookie;
    vxp_edit_operation operation; /* Default VXP_EDIT_CARVE. */
    vxp_edit_shape shape;         /* Default VXP_SHAPE_SPHERE. */
    vxp_vec3 position;            /* The centre, or a capsule's first end. Default zero. */
    vxp_vec3 end;                 /* A capsule's other end. Default zero. */
    float radius;                 /* Default 1. */
    vxp_vec3 half_extents;        /* Default 1 each. */
    vxp_quat rotation;            /* Default: none. */
    const uint8_t *mask;          /* Nonzero inside the shape. x varies fastest, then y (upwards), then z. */
    vxp_ivec3 mask_size;          /* Its z is 1 for a 2D terrain. */
    vxp_cell cell;                /* Default: grey, material 1. */
    uint32_t power;               /* 0 to VXP_MAX_POWER, the default. */
    /* For a stamp. Voxels outside the grid are skipped. If two share a cell, the first is used. */
    vxp_voxel_list voxels;
    vxp_ivec3 offset; /* The cell that receives voxel (0, 0, 0). Default zero. */
} vxp_edit_desc;

typedef struct vxp_explosion_desc {
    uint32_t cookie;
    vxp_vec3 center;   /* World space. Default zero. */
    float radius;      /* The radius of the crater, in world units. Default 1. */
    uint32_t power;    /* 0 to VXP_MAX_POWER, the default. */
    float push_radius; /* Debris and bodies within this many units are pushed away. Default 2. */
    float push_speed;  /* Units per second at the centre, fading to zero at push_radius. Default 6. */
    /* Brittle material breaks into chunks out to this multiple of `radius`, unless the terrain's loose policy is
     * VXP_LOOSE_STAY. Chunks that become bodies are thrown at up to `push_speed`. 1 to 16; default 1.7. */
    float fracture_reach;
    uint32_t seed; /* Chooses the pattern of the cracks. Default 0. */
} vxp_explosion_desc;

/* Cells that came loose together, with what a rigid-body engine needs. The cell size is that of the parent terrain. */
typedef struct vxp_piece {
    vxp_voxel_list voxels;
    vxp_ivec3 offset; /* The terrain's cell that voxel (0, 0, 0) came from. */
    vxp_pose pose;    /* The pose of the minimum corner of voxel (0, 0, 0), in world space. */
    float mass;       /* From the materials' densities. A 2D cell counts as a cube. */
    vxp_vec3 center;  /* The centre of mass, in world units, in the space of `pose`. */
    float inertia[9]; /* The inertia tensor about `center`, along the axes of `pose`. */
    /* Boxes, in cells, that cover the voxels exactly and without overlap. */
    const vxp_region *boxes;
    size_t box_count;
    /* With VXP_LOOSE_SPLIT and VXP_LOOSE_FALL, the new terrain, whose cell (0, 0, 0) is at `offset` and `pose`. That
     * terrain contains the cells, so the piece has no voxels or boxes. With VXP_LOOSE_HAND_OVER the handle is null. */
    vxp_terrain terrain;
} vxp_piece;

/* Solid cells before + added_cells = solid cells after + removed_cells + crumbled_cells + piece_cells. */
typedef struct vxp_edit_report {
    vxp_region region;                 /* The bounding box of the changed cells, or all zero if none changed. */
    uint32_t removed_cells;            /* Cells that were carved out. */
    uint32_t added_cells;              /* Cells that were filled or stamped. */
    uint32_t painted_cells;            /* Cells that were painted. */
    uint32_t crumbled_cells;           /* Cells that came loose and became debris. */
    uint32_t piece_cells;              /* Cells that came loose and are in `pieces`. */
    uint32_t removed_by_material[256]; /* The sum is removed_cells. */
    const vxp_piece *pieces;           /* Valid until the terrain is edited again or destroyed. */
    size_t piece_count;
} vxp_edit_report;

/* One terrain's part of a world-wide edit. The fields are those of vxp_edit_report. */
typedef struct vxp_edited_terrain {
    vxp_terrain terrain;
    vxp_region region;
    uint32_t removed_cells, added_cells, painted_cells, crumbled_cells, piece_cells;
    const vxp_piece *pieces;
    size_t piece_count;
} vxp_edited_terrain;

/* The counts are sums over the terrains. */
typedef struct vxp_world_edit_report {
    uint32_t removed_cells, added_cells, painted_cells, crumbled_cells, piece_cells;
    uint32_t removed_by_material[256];
    size_t piece_count;
    /* The terrains that changed, in the order of their creation. Valid until the next world-wide edit. */
    const vxp_edited_terrain *terrains;
    size_t terrain_count;
} vxp_world_edit_report;

VXP_API vxp_edit_desc vxp_edit_desc_default(void);
VXP_API vxp_explosion_desc vxp_explosion_desc_default(void);

/* Removed and crumbled cells are thrown as `debris` describes. If `debris` is NULL, they make no debris. If they exceed
 * the pool's capacity, an even sample of them is thrown. An edit that would change 2^32 cells or more returns
 * VXP_ERROR_LIMIT. `report` may be NULL. */
VXP_API vxp_result vxp_terrain_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                                    const vxp_launch_desc *debris, vxp_edit_report *report);

/* Carves a sphere as vxp_terrain_edit() does, and pushes the debris and the bodies that are nearby. */
VXP_API vxp_result vxp_terrain_explode(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                                       const vxp_launch_desc *debris, vxp_edit_report *report);

/* These write an edit as bytes, in the terrain's own cell coordinates, without applying it. `*size` receives the number
 * of bytes. Pass NULL for `bytes` to get only the size. An edit with no mask or voxels fits in VXP_EDIT_BYTES. */
#define VXP_EDIT_BYTES 128
VXP_API vxp_result vxp_terrain_serialize_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                                              void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_terrain_serialize_explosion(vxp_world *world, vxp_terrain terrain,
                                                   const vxp_explosion_desc *desc, void *bytes, size_t capacity,
                                                   size_t *size);

/* Applies such bytes to a terrain of the same size, at any pose. Given the same cells, materials, anchors and policy,
 * it changes the same cells on every machine. Damaged bytes return VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_terrain_replay(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                                      const vxp_launch_desc *debris, vxp_edit_report *report);

/* These edit every terrain that `mask` selects and that the shape overlaps. Either all of those terrains change, or
 * none changes. A stamp is rejected, because it has no position in world space. An explosion pushes all debris, and the
 * bodies that `mask` selects, once. */
VXP_API vxp_result vxp_world_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask,
                                  const vxp_launch_desc *debris, vxp_world_edit_report *report);
VXP_API vxp_result vxp_world_explode(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask,
                                     const vxp_launch_desc *debris, vxp_world_edit_report *report);

/* For each terrain that the shape overlaps now, the bytes contain its key and the edit in its own cells. Unless the
 * shape is VXP_SHAPE_MASK, they take at most VXP_EDIT_BYTES, plus VXP_EDIT_BYTES for each terrain. */
VXP_API vxp_result vxp_world_serialize_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask, void *bytes,
                                            size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_serialize_explosion(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask,
                                                 void *bytes, size_t capacity, size_t *size);

/* Changes the same cells in the terrains with those keys, at any pose. A missing key returns VXP_ERROR_ARGUMENT. */
VXP_API vxp_result vxp_world_replay(vxp_world *world, const void *bytes, size_t size, const vxp_launch_desc *debris,
                                    vxp_world_edit_report *report);

#endif
