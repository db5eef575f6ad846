/* An edit in a terrain's own fixed-point coordinates. From here on all arithmetic that picks cells is in integers. */
#ifndef VXP_TERRAIN_EDIT_H
#define VXP_TERRAIN_EDIT_H

#include "terrain/terrain.h"

#define VXP_FIXED_CELL 256       /* A cell, in an edit's positions and lengths. */
#define VXP_FIXED_UNIT (1 << 30) /* The length of a box's axis. */
#define VXP_FIXED_MAX_LENGTH (VXP_MAX_EDIT_REACH * VXP_FIXED_CELL)
#define VXP_FIXED_MAX_POSITION (4 * VXP_FIXED_MAX_LENGTH) /* No shape reaches a grid from further away. */

/* Makes the carve of a sphere a fracture, which removes only a crater and some cracks. fracture.h has the method. */
typedef struct vxp_fracture {
    int32_t crater, zone;   /* Radii, in the units of the edit's. The zone's is 0 in any other edit. */
    int32_t least_fragment; /* In cells. */
    uint32_t seed;
} vxp_fracture;

typedef struct vxp_edit {
    vxp_edit_operation operation;
    vxp_edit_shape shape;
    vxp_cell cell;
    uint8_t power;
    int32_t position[3], end[3], radius, half_extents[3], axes[3][3];
    vxp_fracture fracture;
    bool is_damage; /* The world made it, so it spares unbreakable cells. Only a serialized world edit keeps this. */
    const uint8_t *mask;
    vxp_ivec3 mask_size;
    vxp_voxel_list voxels;
    vxp_ivec3 offset;
    void *owned; /* The mask or the voxels of a decoded edit. */

    /* For debris alone. */
    vxp_vec3 center;               /* In cells. In 2D its z is the middle of the one layer. */
    float push_radius, push_speed; /* World units, and those per second. Zero unless this is an explosion. */
} vxp_edit;

/* These check the desc. The edit borrows its mask and voxels. */
vxp_result vxp_edit_from_desc(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                              vxp_edit *edit);
vxp_result vxp_edit_from_explosion(vxp_world *world, const vxp_terrain_state *terrain, const vxp_explosion_desc *desc,
                                   vxp_edit *edit);

static inline bool vxp_edit_is_fracture(const vxp_edit *edit) {
    return edit->fracture.zone > 0;
}

/* Where the edit's debris flies away from, in world space. */
static inline vxp_vec3 vxp_edit_center(const vxp_terrain_state *terrain, const vxp_edit *edit) {
    return vxp_terrain_to_world(terrain, edit->center);
}

#endif
