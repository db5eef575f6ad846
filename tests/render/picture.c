#include "render/picture.h"

picture *picture_create(vxp_world *world) {
    picture *image = test_allocate(1, sizeof *image);
    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    renderer.shadow_size = 256;
    image->world = world;
    assert_ok(world, vxp_renderer_create(world, &renderer, &image->renderer));
    image->desc = vxp_draw_desc_default();
    image->desc.ambient_occlusion = 0.0f;
    for (int channel = 0; channel < 3; channel++) {
        image->desc.sun_color[channel] = 0.0f;
        image->desc.sky_color[channel] = image->desc.ground_color[channel] = 1.0f;
    }
    test_view_create(&image->view, test_conventions[0], (vec3){0.0f, 6.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
    glGenFramebuffers(1, &image->framebuffer);
    glGenTextures(1, &image->color_texture);
    glGenTextures(1, &image->depth_texture);
    glBindTexture(GL_TEXTURE_2D, image->color_texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, TEST_WIDTH, TEST_HEIGHT);
    return image;
}

void picture_draw(picture *image, const test_box *host_boxes, size_t count) {
    test_view_write_depth(&image->view, host_boxes, count, image->depth_texture);
    glBindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image->color_texture, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, image->depth_texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    image->desc.camera = test_camera(&image->view);
    assert_ok(image->world, vxp_renderer_draw(image->world, image->renderer, &image->desc));
    glReadPixels(0, 0, TEST_WIDTH, TEST_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, image->colors);
    glReadPixels(0, 0, TEST_WIDTH, TEST_HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, image->depths);
}

const uint8_t *picture_at(picture *image, vxp_vec3 point) {
    mat4 to_clip;
    vec3 pixel;
    glm_mat4_mul(image->view.projection, image->view.view, to_clip);
    glm_project((vec3){point.x, point.y, point.z}, to_clip, (vec4){0.0f, 0.0f, TEST_WIDTH, TEST_HEIGHT}, pixel);
    assert_that(pixel[0] >= 0.0f && pixel[0] < TEST_WIDTH && pixel[1] >= 0.0f && pixel[1] < TEST_HEIGHT,
                "the point is out of view");
    return image->colors[(int)pixel[1]][(int)pixel[0]];
}

double picture_lit_red(double light) {
    return 255.0 * (1.055 * pow(pow((200.0 / 255.0 + 0.055) / 1.055, 2.4) * light, 1.0 / 2.4) - 0.055);
}
