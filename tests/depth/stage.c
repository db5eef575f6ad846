#include "depth/stage.h"

void stage_create(stage *scene, vxp_world *world, float restitution) {
    vxp_pool_desc pool = test_pool_desc(4);
    pool.restitution = restitution;
    *scene = (stage){.world = world, .pool = test_pool(world, &pool)};
    const vxp_depth_view_desc desc = vxp_depth_view_desc_default();
    assert_ok(world, vxp_depth_view_create(world, &desc, &scene->depth_view));
    glGenTextures(1, &scene->texture);
    stage_aim(scene, test_conventions[0]);
}

void stage_aim(stage *scene, test_convention convention) {
    test_view_create(&scene->view, convention, (vec3){0.0f, 6.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
}

vxp_capture_desc stage_draw(stage *scene, const test_box *boxes, size_t count) {
    test_view_write_depth(&scene->view, boxes, count, scene->texture);
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = test_camera(&scene->view);
    capture.source = VXP_DEPTH_TEXTURE;
    capture.gl_depth = scene->texture;
    return capture;
}

void stage_capture(stage *scene, const test_box *boxes, size_t count) {
    const vxp_capture_desc capture = stage_draw(scene, boxes, count);
    assert_ok(scene->world, vxp_depth_view_capture(scene->world, scene->depth_view, &capture));
}

vxp_particle stage_throw(const stage *scene, vxp_vec3 position, vxp_vec3 velocity, int ticks) {
    assert_ok(scene->world, vxp_pool_clear(scene->world, scene->pool));
    test_emit_one(scene->world, scene->pool, position, velocity, CUBE);
    test_tick(scene->world, ticks);
    return test_only(scene->world, scene->pool);
}
