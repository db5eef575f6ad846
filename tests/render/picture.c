#include "render/picture.h"

#define CAST_DEPTH 600.0f
#define CAST_LIFT 0.001f

picture *picture_create(vxp_world *world) {
    return picture_create_shaded(world, VXP_LIGHTING_BASIC);
}

picture *picture_create_shaded(vxp_world *world, vxp_lighting lighting) {
    picture *image = test_allocate(1, sizeof *image);
    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    renderer.shadow_size = 256;
    renderer.lighting = lighting;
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

vxp_hit picture_cast(picture *image, int x, int y) {
    mat4 to_world;
    vec3 eye;
    vec3 way = {(((float)x + 0.5f) * 2.0f / TEST_WIDTH - 1.0f) / image->view.projection[0][0],
                (((float)y + 0.5f) * 2.0f / TEST_HEIGHT - 1.0f) / image->view.projection[1][1], -1.0f};
    glm_mat4_inv(image->view.view, to_world);
    glm_mat4_mulv3(to_world, GLM_VEC3_ZERO, 1.0f, eye);
    glm_mat4_mulv3(to_world, way, 0.0f, way);
    glm_vec3_scale(way, CAST_DEPTH, way);
    vxp_hit hit;
    assert_ok(image->world, vxp_world_cast_ray(image->world, (vxp_vec3){eye[0], eye[1], eye[2]},
                                               (vxp_vec3){way[0], way[1], way[2]}, VXP_ALL_LAYERS, &hit));
    return hit;
}

bool picture_is_blocked(const picture *image, const vxp_hit *from, vxp_vec3 way) {
    const vxp_vec3 start = {from->point.x + from->normal.x * CAST_LIFT, from->point.y + from->normal.y * CAST_LIFT,
                            from->point.z + from->normal.z * CAST_LIFT};
    vxp_hit hit;
    assert_ok(image->world, vxp_world_cast_ray(image->world, start, way, VXP_ALL_LAYERS, &hit));
    return hit.found;
}

void picture_add_rough_scene(picture *image) {
    vxp_world *world = image->world;
    const vxp_terrain ground = test_terrain(world, (vxp_ivec3){64, 32, 64}, 0.125f);
    assert_ok(world, vxp_terrain_set_pose(world, ground, vxp_pose_at((vxp_vec3){-4.0f, -0.5f, -4.0f})));
    uint64_t seed = 3;
    for (int32_t z = 0; z < 64; z += 4) {
        for (int32_t x = 0; x < 64; x += 4) {
            test_fill(world, ground, (vxp_region){{x, 0, z}, {4, 3 + (int32_t)(test_random(&seed) % 3), 4}}, 1);
            test_fill(world, ground, (vxp_region){{x, 0, z}, {1, test_random(&seed) % 24 == 0 ? 20 : 1, 2}}, 1);
        }
    }
    for (int i = 0; i < 3; i++) {
        const vxp_terrain block = test_terrain(world, (vxp_ivec3){10, 4, 12}, 0.1f);
        test_fill(world, block, (vxp_region){{0, 0, 0}, {10, 4, 12}}, 1);
        test_fill(world, block, (vxp_region){{3, 0, 3}, {4, 4, 5}}, 0);
        const vxp_pose pose = {{2.2f * (float)i - 2.8f, 0.9f, 1.0f - (float)i}, {0.2f, 0.3f * (float)i, 0.1f, 1.0f}};
        assert_ok(world, vxp_terrains_move(world, &block, &pose, 1));
    }
    /* A picture is a tick behind, so the second tick brings it to the poses that queries use. */
    test_tick(world, 2);
}

double picture_lit_red(double light) {
    return 255.0 * (1.055 * pow(pow((200.0 / 255.0 + 0.055) / 1.055, 2.4) * light, 1.0 / 2.4) - 0.055);
}
