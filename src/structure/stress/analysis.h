/* The analysis of one connected structure, in steps of bounded work, so that it can be spread over ticks.
 *
 * Its graph is the support graph: a node is a connected part of a block, and a bond is the cell faces that two nodes
 * share. The graph is a copy, so edits during an analysis do not disturb it; they make their blocks stale for the next.
 */
#ifndef VXP_STRESS_ANALYSIS_H
#define VXP_STRESS_ANALYSIS_H

#include "structure/graph.h"
#include "structure/stress/joint.h"
#include "structure/stress/structure.h"

/* An analysis that reaches this many nodes takes the rest of the structure to be fixed. */
#define VXP_MAX_STRESS_NODES 49152u
#define VXP_MAX_STRESS_ROUNDS 80u

/* The most parts that a block can have, as a checkerboard. */
#define VXP_MAX_BLOCK_NODES (VXP_BRICK_CELLS / 2)

typedef enum vxp_node_kind {
    VXP_NODE_FREE,
    VXP_NODE_FIXED,   /* It has an anchor, or it is ground. */
    VXP_NODE_FRONTIER /* It is past the limit. It does not move. */
} vxp_node_kind;

typedef struct vxp_stress_node {
    vxp_ivec3 block;
    vxp_node_kind kind;
    bool is_last; /* Of its block, whose nodes are consecutive. */
    bool was_stale;
    vxp_bits cells;
    vxp_vec3 force, torque;                  /* As in a vxp_block_load. */
    vxp_strengths strengths[VXP_FACE_COUNT]; /* In pascals. */
    float ratio;                             /* The worst of its bonds. */
    /* These follow from the bonds. */
    uint32_t face_bonds[VXP_FACE_COUNT]; /* The largest bond on each face, as an index plus 1; or 0. */
    uint32_t first_bond;                 /* The start of the chain of all its bonds, likewise. */
    uint32_t unknown;                    /* Its node in the springs. */
} vxp_stress_node;

typedef struct vxp_stress_bond {
    uint32_t nodes[2];      /* The second lies further along the axis. */
    uint32_t next_bonds[2]; /* In the chains of its nodes. */
    uint64_t section;
    uint8_t axis;
    /* What the last judging found: its load as a share of its strength, and the layer of cells that would crack,
     * counted along the axis from the second node's origin. */
    int8_t layer;
    bool is_pressed; /* On average. */
    float ratio;
} vxp_stress_bond;

typedef enum vxp_analysis_phase {
    VXP_PHASE_IDLE,
    VXP_PHASE_GATHER, /* `cursor` is the next node whose bonds are to be found. */
    VXP_PHASE_SOLVE,
    VXP_PHASE_JUDGE,  /* `cursor` is the next bond. */
    VXP_PHASE_RECORD, /* `cursor` is the next node. */
    VXP_PHASE_CRACK   /* `cursor` is the next bond. */
} vxp_analysis_phase;

/* A zeroed one is idle. */
typedef struct vxp_analysis {
    vxp_analysis_phase phase;
    uint64_t terrain_id;
    uint64_t solid_cells; /* Of the terrain, as the last tick began. */
    bool is_accepting;    /* It records the structure as built, and cracks nothing. */
    uint32_t cursor;
    uint32_t room; /* The nodes for which memory has been paid for. The arrays may have more, or after a load less. */
    uint32_t solver_steps; /* Since the bonds were complete. The springs follow from the graph and this number. */
    float worst;           /* The largest ratio that the judging has found, after allowances. */
    vxp_stress_node *nodes;
    size_t node_count, node_capacity;
    vxp_stress_bond *bonds;
    size_t bond_count, bond_capacity;
    vxp_map first_nodes; /* From a block's key to the index of its first node plus 1. */
    vxp_springs springs;
} vxp_analysis;

/* What a step works on. It adds its cost, in about nanoseconds of a desktop processor, to `work`. */
typedef struct vxp_stress_task {
    vxp_world *world;
    const vxp_terrain_state *terrain;
    vxp_structure *structure;
    vxp_analysis *analysis;
    uint64_t work;
} vxp_stress_task;

/* A bond answers for this many layers of cells on each side of it. A crack is at most this many layers thick. */
enum { VXP_BOND_DEPTH = VXP_BLOCK_SIDE / 2, VXP_CRACK_LAYERS = 3 };

/* A cross-section is followed this many blocks to each side of a bond. */
enum {
    VXP_SECTION_REACH = 3,
    VXP_SECTION_SIDE = 2 * VXP_SECTION_REACH + 1,
    VXP_MAX_SECTION_BONDS = VXP_SECTION_SIDE * VXP_SECTION_SIDE
};

/* The cells that one crack takes. */
typedef struct vxp_crack {
    vxp_region region;
    uint8_t mask[VXP_MAX_SECTION_BONDS * VXP_BLOCK_SIDE * VXP_BLOCK_SIDE * VXP_CRACK_LAYERS];
    vxp_ivec3 cell; /* One of them. */
} vxp_crack;

/* gather.c. A call that fails has changed nothing, and can be made again. */
vxp_result vxp_gather_block(vxp_stress_task *task, vxp_ivec3 block, uint32_t *first);
vxp_result vxp_gather_bonds(vxp_stress_task *task, uint32_t node);
void vxp_gather_loads(vxp_stress_task *task);
void vxp_link_bond(vxp_analysis *analysis, uint32_t bond);

/* substance.c: sets the weight and the strengths. Returns whether a cell is of an anchor material. */
bool vxp_find_substance(vxp_stress_task *task, vxp_stress_node *node);

/* assemble.c: makes room for the springs, and then a spring of each bond. The parts that nothing holds do not move. */
vxp_result vxp_prepare_springs(vxp_stress_task *task);
void vxp_assemble(vxp_analysis *analysis);

/* Nodes near the limit get support that they do not have, so they are not judged. */
static inline bool vxp_node_is_trusted(const vxp_analysis *analysis, uint32_t node) {
    return node < VXP_MAX_STRESS_NODES / 2 || analysis->node_count < VXP_MAX_STRESS_NODES;
}

/* A node's block's origin, counted from that of the springs. */
static inline vxp_ivec3 vxp_node_origin(const vxp_analysis *analysis, const vxp_stress_node *node) {
    return vxp_block_origin(vxp_ivec3_sub(node->block, analysis->nodes[0].block));
}

static inline vxp_joint vxp_bond_joint(const vxp_analysis *analysis, const vxp_stress_bond *bond) {
    return (vxp_joint){bond->axis, vxp_node_origin(analysis, &analysis->nodes[bond->nodes[1]]), bond->section};
}

static inline vxp_screw vxp_bond_stretch(const vxp_analysis *analysis, const vxp_stress_bond *bond) {
    const vxp_screw *solution = analysis->springs.levels[0].solution;
    return vxp_screw_sub(&solution[analysis->nodes[bond->nodes[1]].unknown],
                         &solution[analysis->nodes[bond->nodes[0]].unknown]);
}

/* cross_section.c */
typedef struct vxp_section_member {
    const vxp_stress_bond *bond;
    size_t reached_from; /* An earlier member, which it adjoins. */
    int column, row;     /* In the square of blocks around the first. */
} vxp_section_member;

/* The bond comes first, and the others by their distance from it. Returns their number. */
size_t vxp_list_cross_section(const vxp_analysis *analysis, const vxp_stress_bond *bond,
                              vxp_section_member members[VXP_MAX_SECTION_BONDS]);

typedef struct vxp_cross_section {
    vxp_screw load;
    vxp_spring yield; /* Of all its springs together. */
    vxp_region bounds;
    double area;
} vxp_cross_section;

vxp_cross_section vxp_find_cross_section(vxp_stress_task *task, const vxp_stress_bond *bond);

/* Its ratio if it is allowed to open; infinite if nothing presses it shut. */
double vxp_thrust_ratio(const vxp_cross_section *whole, int axis, double compressive);

/* neck.c. The narrowest layer of the node on one side of a bond, or -1 if none is a neck; and that layer's ratio. */
int32_t vxp_find_neck(const vxp_stress_task *task, const vxp_stress_bond *bond, int side);
double vxp_neck_ratio(const vxp_analysis *analysis, const vxp_stress_bond *judged, int side, int32_t layer,
                      const vxp_strengths *strengths);

/* judge.c. The bond holds `allowance` times the strength of its cells. */
void vxp_judge_bond(vxp_stress_task *task, vxp_stress_bond *bond, float allowance);

/* crack.c. The region stays empty if none of the bond's cells is left to break. */
void vxp_shape_crack(vxp_stress_task *task, const vxp_stress_bond *bond, vxp_crack *crack);

/* queue.c: leaves a block for a later analysis. */
vxp_result vxp_stress_postpone(const vxp_stress_task *task, vxp_ivec3 block);

/* analysis.c */
vxp_result vxp_analysis_begin(vxp_stress_task *task, vxp_ivec3 block);
void vxp_analysis_release(vxp_world *world, vxp_analysis *analysis);

/* The cost of the next step, for those that are not small. */
uint64_t vxp_analysis_next_cost(const vxp_analysis *analysis);

/* `crack` gets a region that is not empty if the step has found one. */
vxp_result vxp_analysis_step(vxp_stress_task *task, vxp_crack *crack);

/* Brings the springs of a loaded analysis to where its `solver_steps` say. */
vxp_result vxp_analysis_resume(vxp_stress_task *task);

#endif
