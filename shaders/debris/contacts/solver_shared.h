/* The interface between C and the kernels of the contact solver.
 *
 * The solver has more buffers than GL has bindings, so each kernel numbers its own. All have the pool's control buffer
 * at POOL_CONTROL, and the tick's parameters. */
#ifndef VXP_SHADERS_SOLVER_SHARED_H
#define VXP_SHADERS_SOLVER_SHARED_H

#include "debris/tick_shared.h"

#define GATHER_PLACES 0
#define GATHER_MOTIONS 1
#define GATHER_LOOKS 2
#define GATHER_CELLS 3
#define GATHER_MEMBERS 5
#define GATHER_STARTS 6
#define GATHER_FILE 7

#define FILE_PLACES 0
#define FILE_RANKS 1
#define FILE_STARTS 2
#define FILE_FILE 3

#define BIN_PLACES 0
#define BIN_CELLS 1
#define BIN_RANKS 2
#define BIN_ENTRIES 3
#define BIN_MEMBERS 5

#define ORDER_PLACES 0
#define ORDER_MOTIONS 1
#define ORDER_ENTRIES 2
#define ORDER_CELLS 3
#define ORDER_SPHERES 5
#define ORDER_STEPS 6
#define ORDER_SLOTS 7

#define NEIGHBORS_CELLS 0
#define NEIGHBORS_SPHERES 1
#define NEIGHBORS_STEPS 2
#define NEIGHBORS_FREE_STEPS 3
#define NEIGHBORS_LISTS 5

#define PLANES_SPHERES 0
#define PLANES_FREE_STEPS 1
#define PLANES_SLOTS 2
#define PLANES_MOTIONS 3
#define PLANES_PLANES 5

#define ITERATE_SPHERES 0
#define ITERATE_STEPS 1
#define ITERATE_NEXT_STEPS 2
#define ITERATE_PLANES 3
#define ITERATE_LISTS 5

#define RESULT_FREE_STEPS 0
#define RESULT_STEPS 1
#define RESULT_PLANES 2
#define RESULT_LISTS 3
#define RESULT_SLOTS 5
#define RESULT_SCRATCH 6
#define RESULT_SPHERES 7

/* The last kernel has the pool's own bindings, and these. */
#define APPLY_STEPS 6
#define APPLY_SLOTS 7

#define SOLVER_GROUP 128u
#define GATHER_GROUP 64u
#define MIN_SOLVER_CELLS 4096u
#define CELLS_A_CLEAR 1024u /* A group's. */
/* Blocks of cells are hashed into buckets. After the table's cells and their total come a word of marks for each
 * bucket, and then the list of the buckets that have a mark. */
#define SOLVER_BUCKETS(max_cells) ((max_cells) > 16u * MIN_SOLVER_CELLS ? (max_cells) / 16u : MIN_SOLVER_CELLS)
#define TICKS_BETWEEN_FILINGS 16u /* At the least. Other ticks save the dispatches. */
#define MAX_NEIGHBORS 12u
#define MAX_PLANES 3u

#endif
