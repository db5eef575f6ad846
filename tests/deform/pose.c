#include "deform/pose.h"

vxp_deformer_desc stack_on(vxp_mesh source, const vxp_displacement *layers, uint32_t count) {
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.source = source;
    desc.displacements = layers;
    desc.displacement_count = count;
    return desc;
}

vxp_deformer make_deformer(vxp_world *world, vxp_deformer_desc desc) {
    vxp_deformer deformer;
    assert_ok(world, vxp_deformer_create(world, &desc, &deformer));
    return deformer;
}

vxp_mesh output_of(vxp_world *world, vxp_deformer deformer) {
    vxp_deformer_info info;
    assert_ok(world, vxp_deformer_get_info(world, deformer, &info));
    return info.mesh;
}

const posed_mesh *pose_at(vxp_world *world, vxp_deformer deformer, double time) {
    static posed_mesh posed;
    vxp_mesh_info info;
    assert_ok(world, vxp_deformer_update(world, deformer, time));
    assert_ok(world, vxp_mesh_get_info(world, output_of(world, deformer), &info));
    assert_that(info.vertex_count <= MAX_POSED, "the mesh is too large for this helper");
    posed.count = info.vertex_count;
    assert_ok(world, vxp_mesh_read_wait(world, output_of(world, deformer), posed.positions, posed.normals, NULL));
    for (uint32_t i = 0; i < posed.count; i++) {
        assert_near(gap_between(posed.normals[i], (vxp_vec3){0}), 1.0, 1e-5);
    }
    return &posed;
}

test_shape make_floor(void) {
    test_shape shape = {0};
    test_add_sheet(&shape, (vxp_vec3){-2.0f, 0.0f, -2.0f}, (vxp_vec3){0.0f, 0.0f, 4.0f}, (vxp_vec3){4.0f, 0.0f, 0.0f},
                   36);
    return shape;
}

double gap_between(vxp_vec3 a, vxp_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}
