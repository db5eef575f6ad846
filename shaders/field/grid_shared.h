/* A field as the kernels of other modules see it. */
#ifndef VXP_SHADERS_GRID_SHARED_H
#define VXP_SHADERS_GRID_SHARED_H

#include "lib/shared.h"

SHARED_STRUCT(Grid) {
    f32x4 position; /* w: the cell size. */
    f32x4 rotation;
    i32x4 size;      /* w: 1 if the border is solid. */
    i32x4 bits;      /* w: the material of all solid cells, or 0 if there is a cell texture. */
    f32 exact_reach; /* Offsets up to this long are exact; longer ones may overestimate. */
    f32 far_reach;   /* A cell with no offset is at least this far, centre to centre, from the other kind. */
    f32 max_distance;
    f32 pad0;
};

#endif
