#include "render/sprite_stage.h"

stage make_stage(vxp_world *world, vxp_lighting lighting) {
    vxp_pool_desc pool = test_pool_desc(1024);
    pool.gravity_scale = 0.0f;
    pool.mask = 0;
    stage made = {picture_create_shaded(world, lighting), world, vxp_style_desc_default(), vxp_emit_desc_default(),
                  test_launch(test_pool(world, &pool))};
    test_view_create(&made.image->view, test_conventions[5], (vec3){0.0f, 0.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
    made.image->desc.linear_output = true;
    made.image->desc.sprite_shade_cell = 0.0f;
    made.style.look = VXP_LOOK_TRANSLUCENT;
    made.emit.pose.position = (vxp_vec3){MIDDLE, MIDDLE, 0.0f};
    made.emit.size = (vxp_range){2.0f, 2.0f};
    return made;
}

void add_sprite(const stage *on) {
    assert_ok(on->world, vxp_pool_set_style(on->world, on->launch.pool, on->launch.style, &on->style));
    assert_ok(on->world, vxp_debris_emit(on->world, &on->emit, &on->launch, 1));
}

double seen(const stage *on, float x, float y, int channel) {
    return picture_at(on->image, (vxp_vec3){x + MIDDLE, y + MIDDLE, 0.0f})[channel] / 255.0;
}

double red_after_drawing(const stage *on, float x, float y) {
    picture_draw(on->image, NULL, 0);
    return seen(on, x, y, 0);
}

double spot(double apart) {
    return pow(1.0 - apart * apart, 2.0);
}
