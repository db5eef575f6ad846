/* The support graph of a terrain. A node is a connected part of a brick, and a bond is the area of cell faces that two
 * nodes share. Nodes are made on demand, a brick at a time, so a graph costs what has been visited. What outlives it is
 * cached in the bricks: one that was found to be a single part is not searched again until it changes. */
#ifndef VXP_STRUCTURE_GRAPH_H
#define VXP_STRUCTURE_GRAPH_H

#include "terrain/edit/plan.h"

/* A face is twice its axis, plus one for the positive side. */
enum { VXP_FACE_DOWN = 2, VXP_FACE_COUNT = 6 };

/* A 2D brick has at most this many parts on one face, and a 3D one has a checkerboard of them. */
#define VXP_MAX_FACE_BONDS 32

typedef struct vxp_node {
    vxp_patch part;
    bool is_last; /* Of its brick, whose nodes are consecutive. */
    /* For the search that walks the graph. They start at 0. */
    uint8_t crossed_faces; /* A bit each. */
    uint32_t group, next;
} vxp_node;

typedef struct vxp_bond {
    uint32_t node;
    uint32_t area; /* In cell faces. */
} vxp_bond;

typedef struct vxp_bonds {
    uint32_t count;
    vxp_bond items[VXP_MAX_FACE_BONDS];
} vxp_bonds;

/* Start with the first three fields. */
typedef struct vxp_support_graph {
    vxp_world *world;
    const vxp_terrain_state *terrain;
    const vxp_plan *plan; /* If set, the graph is of the terrain as this indexed plan will leave it. */
    vxp_node *nodes;      /* It moves when nodes are added. */
    size_t node_count, node_capacity;
    vxp_map first_nodes; /* From a brick's key to its first node's index plus 1. */
} vxp_support_graph;

/* The cells of `solid`, which is not empty, that are joined to its first one. */
vxp_bits vxp_first_part(const vxp_bits *solid, bool is_2d);

/* Whether a brick that is not empty is known to be one part. */
static inline bool vxp_brick_is_joined(const vxp_brick *brick) {
    return brick->data == NULL || brick->data->is_joined || vxp_bits_all(&brick->data->solid);
}

/* The index plus 1 of the brick's first node, or 0 if it has no solid cells. */
vxp_result vxp_graph_open_brick(vxp_support_graph *graph, vxp_ivec3 brick, uint32_t *first);

/* The nodes that some cells touch across one face of their brick. */
vxp_result vxp_graph_find_bonds(vxp_support_graph *graph, const vxp_patch *cells, int face, vxp_bonds *bonds);

void vxp_graph_release(vxp_support_graph *graph);

#endif
