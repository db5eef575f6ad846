/* Finds the cells that an edit cuts loose, and adds them to its plan as islands. */
#ifndef VXP_STRUCTURE_LOOSE_H
#define VXP_STRUCTURE_LOOSE_H

#include "structure/graph.h"

/* Follows the terrain's policy. */
vxp_result vxp_plan_loose(vxp_plan *plan);

/* What the searches share. Only the start nodes, which are beside the cut, can have lost their support. */
typedef struct vxp_loose_search {
    vxp_plan *plan;
    vxp_support_graph graph;
    uint32_t *starts; /* A node may be listed more than once. */
    size_t start_count, start_capacity;
} vxp_loose_search;

/* Every part with no path to an anchor is loose. */
vxp_result vxp_search_unanchored(vxp_loose_search *search);

/* Every part but the largest is loose. */
vxp_result vxp_search_free(vxp_loose_search *search);

/* Adds an island: the node with index `first`, and those chained to it by `next`, which is an index plus 1. */
vxp_result vxp_search_add_island(vxp_loose_search *search, uint32_t first);

#endif
