/* Running a deformer and reading what it made. */
#ifndef TESTS_DEFORM_POSE_H
#define TESTS_DEFORM_POSE_H

#include "support/shapes.h"

enum { MAX_POSED = 8192 };

typedef struct posed_mesh {
    uint32_t count;
    vxp_vec3 positions[MAX_POSED], normals[MAX_POSED];
} posed_mesh;

vxp_deformer_desc stack_on(vxp_mesh source, const vxp_displacement *layers, uint32_t count);
vxp_deformer make_deformer(vxp_world *world, vxp_deformer_desc desc);
vxp_mesh output_of(vxp_world *world, vxp_deformer deformer);

/* Updates and reads, and checks that every normal is a unit vector. Valid until the next call. */
const posed_mesh *pose_at(vxp_world *world, vxp_deformer deformer, double time);

/* From (-2, 0, -2) to (2, 0, 2), facing up, with 1,369 vertices. */
test_shape make_floor(void);

double gap_between(vxp_vec3 a, vxp_vec3 b);

#endif
