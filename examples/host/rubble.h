/* The pile of rubble that the benchmark times and the tests check. Cells measure 0.1 m, and the floor's top is at 0. */
#ifndef HOST_RUBBLE_H
#define HOST_RUBBLE_H

#include <voxphys/voxphys.h>

#define HOST_RUBBLE_CELL 0.1f

typedef enum host_rubble_kind {
    /* A block of 112 cells a side is cut into Voronoi chunks, with one random seed in each 8x8x8 cells. The first
     * chunks that have 300 to 1,000 cells are taken, and fall from a lattice with a pitch of 1.7 m. */
    HOST_RUBBLE_CHUNKS,
    /* Slabs of 8 to 14 by 8 to 14 by 2 cells, and beams of 12 to 20 by 3 by 3, from a lattice with a pitch of 2.1 m. */
    HOST_RUBBLE_SLABS
} host_rubble_kind;

typedef struct host_rubble_desc {
    host_rubble_kind kind;
    uint32_t count;   /* Up to 2,000 chunks are all different. */
    uint32_t columns; /* Of the lattice, along x and along z. */
    uint64_t seed;
} host_rubble_desc;

/* Creates the floor, which reaches 15 m past the lattice, and then the bodies, with random rotations. */
vxp_result host_rubble_create(vxp_world *world, const host_rubble_desc *desc, vxp_terrain *floor, vxp_terrain *bodies);

#endif
