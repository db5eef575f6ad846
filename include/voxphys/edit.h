/* Edits: carve, fill, paint, stamp and explode, and the same as bytes for other players. They take effect at once. */
#ifndef VOXPHYS_EDIT_H
#define VOXPHYS_EDIT_H

#include "launch.h"

/* In cells: the most that a shape's radius or half extent may measure, a capsule's length, and a stamp's offset. */
#define VXP_MAX_EDIT_REACH 32768
/* A mask has at most this many bytes and a stamp this many voxels; a side of either is at most VXP_MAX_EDIT_REACH. */
#define VXP_MAX_EDIT_CELLS (1 << 28)
/* The power that removes all but VXP_INDESTRUCTIBLE. */
#define VXP_MAX_POWER 254

typedef enum vxp_edit_operation {
    VXP_EDIT_CARVE = 0, /* Removes the shape's cells, if `power` reaches their hardness. */
    VXP_EDIT_FILL = 1,  /* Sets the shape's empty cells to `cell`. */
    VXP_EDIT_PAINT = 2, /* Sets solid cells that `power` reaches to `cell`; with material 0 they keep their own. */
    VXP_EDIT_STAMP = 3  /* Puts `voxels` into empty cells. It has no shape. */
} vxp_edit_operation;

/* A shape takes the cells whose centres it holds. A 2D terrain ignores depth, and all turning but that about its z. */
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
    const uint8_t *mask;          /* Not zero where the shape is; x fastest, then y (upwards), then z. */
    vxp_ivec3 mask_size;          /* Its z is 1 for a 2D terrain. */
    vxp_cell cell;                /* Default: grey, material 1. */
    uint32_t power;               /* 0 to VXP_MAX_POWER, the default. */
    vxp_voxel_list voxels;        /* Those that land outside the grid are left out; of two in a cell, the first wins. */
    vxp_ivec3 offset;             /* The cell in which voxel (0, 0, 0) lands. Default zero. */
} vxp_edit_desc;

typedef struct vxp_explosion_desc {
    uint32_t cookie;
    vxp_vec3 center;   /* World space. Default zero. */
    float radius;      /* Of the crater, in world units. Default 1. */
    uint32_t power;    /* 0 to VXP_MAX_POWER, the default. */
    float push_radius; /* Debris this near, in world units, is pushed away. Default 2. */
    float push_speed;  /* Units per second at the centre, fading to nothing at push_radius. Default 6. */
    /* Brittle material breaks into chunks out to this multiple of `radius`, unless the terrain's loose policy is
     * VXP_LOOSE_STAY. Chunks that become bodies are thrown at up to `push_speed`. 1 to 16; default 1.7. */
    float fracture_reach;
    uint32_t seed; /* Chooses the pattern of the cracks. Default 0. */
} vxp_explosion_desc;

/* Cells that came loose together, with what a rigid-body engine needs. Its cells are the terrain's size. */
typedef struct vxp_piece {
    vxp_voxel_list voxels;
    vxp_ivec3 offset; /* The terrain's cell in which voxel (0, 0, 0) was. */
    vxp_pose pose;    /* Of the minimum corner of voxel (0, 0, 0), in world space. */
    float mass;       /* From the materials' densities. A 2D cell counts as a cube. */
    vxp_vec3 center;  /* Of mass, in world units in the space of `pose`. */
    float inertia[9]; /* The tensor about `center`, along the axes of `pose`. */
    /* In cells, like the voxels, which they cover exactly and without overlap. */
    const vxp_region *boxes;
    size_t box_count;
    /* With VXP_LOOSE_SPLIT and VXP_LOOSE_FALL, the new terrain, whose cell (0, 0, 0) is at `offset` and `pose`. It
     * holds the cells, so there are no voxels or boxes. With VXP_LOOSE_HAND_OVER it is null. */
    vxp_terrain terrain;
} vxp_piece;

/* Solid cells before + added_cells = solid cells after + removed_cells + crumbled_cells + piece_cells. */
typedef struct vxp_edit_report {
    vxp_region region;                 /* The smallest that holds every changed cell; all zero if there is none. */
    uint32_t removed_cells;            /* Carved out. */
    uint32_t added_cells;              /* Filled or stamped. */
    uint32_t painted_cells;            /* Reached by paint. */
    uint32_t crumbled_cells;           /* Came loose, and became debris. */
    uint32_t piece_cells;              /* Came loose, and are in `pieces`. */
    uint32_t removed_by_material[256]; /* Adds up to removed_cells. */
    const vxp_piece *pieces;           /* Borrowed until the terrain's next edit has returned, or it is destroyed. */
    size_t piece_count;
} vxp_edit_report;

/* One terrain's share of a world-wide edit. The fields are those of vxp_edit_report. */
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

/* Removed and crumbled cells fly off as `debris` says, or vanish if that is NULL. If they outnumber the pool's
 * capacity, an even sample of them does. An edit that would change 2^32 cells or more is VXP_ERROR_LIMIT. `report` may
 * be NULL. */
VXP_API vxp_result vxp_terrain_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                                    const vxp_launch_desc *debris, vxp_edit_report *report);

/* Carves a sphere as vxp_terrain_edit() does, and pushes the debris that is already there. */
VXP_API vxp_result vxp_terrain_explode(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                                       const vxp_launch_desc *debris, vxp_edit_report *report);

/* Write an edit as bytes, in the terrain's own cell coordinates, without applying it. `*size` gets their number; with
 * `bytes` NULL that is all that happens. An edit with no mask or voxels fits in VXP_EDIT_BYTES. */
#define VXP_EDIT_BYTES 128
VXP_API vxp_result vxp_terrain_serialize_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                                              void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_terrain_serialize_explosion(vxp_world *world, vxp_terrain terrain,
                                                   const vxp_explosion_desc *desc, void *bytes, size_t capacity,
                                                   size_t *size);

/* Applies such bytes to a terrain of the same size, wherever it stands. Given the same cells, materials, anchors and
 * policy, it changes the same cells on every machine. Damaged bytes get VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_terrain_replay(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                                      const vxp_launch_desc *debris, vxp_edit_report *report);

/* The same for every terrain on a layer of `mask` that the shape reaches. Either all of them change or none does. A
 * stamp is refused, since it has no place in world space. An explosion pushes all debris, and the bodies on `mask`,
 * once. */
VXP_API vxp_result vxp_world_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask,
                                  const vxp_launch_desc *debris, vxp_world_edit_report *report);
VXP_API vxp_result vxp_world_explode(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask,
                                     const vxp_launch_desc *debris, vxp_world_edit_report *report);

/* The bytes name each terrain that the shape reaches now by its key, and hold the edit in that terrain's own cells.
 * With no mask shape, they take at most VXP_EDIT_BYTES, and as many again for each terrain. */
VXP_API vxp_result vxp_world_serialize_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask, void *bytes,
                                            size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_serialize_explosion(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask,
                                                 void *bytes, size_t capacity, size_t *size);

/* Changes the same cells in the terrains with those keys, wherever they stand. A missing key is VXP_ERROR_ARGUMENT. */
VXP_API vxp_result vxp_world_replay(vxp_world *world, const void *bytes, size_t size, const vxp_launch_desc *debris,
                                    vxp_world_edit_report *report);

#endif
