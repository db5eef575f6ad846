/* A scene at one moment: its default pose, or a time in a clip. Morph targets apply first, and then the skin. */
#ifndef VXP_IO_MESH_POSE_H
#define VXP_IO_MESH_POSE_H

#include "io/mesh/model.h"

typedef struct model_pose {
    const model_scene *scene;
    model_node *nodes; /* Copies of the scene's, with the values of the moment and matrices in the scene's space. */
    bool *is_moved;    /* By node: whether the clip sets its translation, rotation or scale. */
    const model_part *part; /* The selected one, to which the matrices below belong. */
    model_matrix part_matrix, *joint_matrices;
} model_pose;

typedef struct posed_vertex {
    float position[3], normal[3];
    bool is_mirrored; /* Its transform turns triangles inside out. */
} posed_vertex;

/* It starts as the default pose. */
vxp_result vxp_pose_create(vxp_arena *arena, const model_scene *scene, model_pose *pose, vxp_error *error);

/* Outside its keys, a channel holds the nearest one. A NULL clip gives the default pose. */
void vxp_pose_set_time(model_pose *pose, const model_clip *clip, float seconds);

/* Call it again after the time changes. */
void vxp_pose_select_part(model_pose *pose, const model_part *part);

/* A vertex of the selected part. `normal` is its normal before posing. */
posed_vertex vxp_pose_vertex(const model_pose *pose, uint32_t vertex, const float normal[3]);

#endif
