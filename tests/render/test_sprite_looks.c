/* One sprite's shape and texture, and the targets that it is drawn into, against closed forms. */
#include "render/sprite_stage.h"

static void opacity_size_and_tint_follow_the_keys(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    on.style.key_count = 2;
    on.style.keys[1] = (vxp_style_key){1.0f, {1.0f, 0.0f, 1.0f}, 3.0f, 0.0f};
    on.style.sprite.opacity[1] = 0.2f;
    on.launch.life = (vxp_range){0.5f, 0.5f};
    add_sprite(&on);
    /* The picture is one tick behind. */
    test_tick(on.world, 16);
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.6, 0.005);
    assert_near(seen(&on, 0.0f, 0.0f, 1), 0.6 * 0.5, 0.005);
    assert_near(seen(&on, 1.0f, 0.0f, 0), 0.6 * spot(0.5), 0.005);
    assert_near(seen(&on, 0.0f, 2.0f, 0), 0.0, 0.0);
    free(on.image);
}

static void a_spark_trails_behind_its_head(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    on.style.look = VXP_LOOK_ADDITIVE;
    on.style.sprite.stretch = 0.5f;
    on.emit.size = (vxp_range){1.0f, 1.0f};
    on.launch.velocity = (vxp_vec3){8.0f, 6.0f, 0.0f};
    add_sprite(&on);
    /* Its middle is 2.5 units back, and its radii are 3 and 0.5. */
    assert_near(red_after_drawing(&on, -2.0f, -1.5f), 1.0, 0.005);
    assert_near(seen(&on, -3.2f, -2.4f, 0), spot(0.5), 0.005);
    assert_near(seen(&on, 0.0f, 0.0f, 0), spot(2.5 / 3.0), 0.005);
    assert_near(seen(&on, -2.15f, -1.3f, 0), spot(0.5), 0.005);
    assert_near(seen(&on, 0.6f, 0.45f, 0), 0.0, 0.0);
    free(on.image);
}

static void a_sprite_smaller_than_a_pixel_keeps_its_light(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    on.style.look = VXP_LOOK_ADDITIVE;
    on.style.keys[0].glow = 9.0f;
    on.emit.size = (vxp_range){0.03125f, 0.03125f};
    for (int i = 0; i < 3; i++) {
        assert_ok(on.world, vxp_pool_clear(on.world, on.launch.pool));
        on.emit.pose.position.x = on.emit.pose.position.y = MIDDLE + 0.0125f * (float)i;
        add_sprite(&on);
        picture_draw(on.image, NULL, 0);
        double sum = 0.0;
        for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel++) {
            const uint8_t red = on.image->colors[pixel / TEST_WIDTH][pixel % TEST_WIDTH][0];
            sum += red / 255.0;
        }
        assert_near(sum / (10.0 * GLM_PI / 3.0 * pow(0.015625 * PIXELS_A_UNIT, 2.0)), 1.0, 0.15);
    }
    free(on.image);
}

/* Pixels share the colour of a cloud this large. The host's wall ends in the middle of such a block. */
static void a_large_cloud_is_lumpy_and_keeps_the_scenes_edges_sharp(void **state) {
    static uint8_t open[TEST_HEIGHT][TEST_WIDTH][4];
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    on.style.sprite.billow = 1.0f;
    on.style.keys[0].size = 4.0f;
    add_sprite(&on);
    picture_draw(on.image, NULL, 0);
    memcpy(open, on.image->colors, sizeof open);
    double least = 1.0, most = 0.0;
    for (int step = 0; step < 64; step++) {
        const float x = cosf(0.1f * (float)step), y = sinf(0.1f * (float)step);
        least = fmin(least, seen(&on, 2.8f * x, 2.8f * y, 0));
        most = fmax(most, seen(&on, 2.8f * x, 2.8f * y, 0));
        assert_near(seen(&on, 4.0f * x, 4.0f * y, 0), 0.0, 0.0);
    }
    assert_between(most - least, 0.3, 1.0);
    picture_draw(on.image, &(test_box){{-4.95f, 0.0f, 6.0f}, {5.0f, 5.0f, 1.0f}, 0.0f}, 1);
    for (int y = 0; y < TEST_HEIGHT; y++) {
        for (int x = 0; x < TEST_WIDTH; x++) {
            assert_int_equal(on.image->colors[y][x][0], x <= TEST_WIDTH / 2 ? 0 : open[y][x][0]);
        }
    }
    assert_true(open[TEST_HEIGHT / 2][TEST_WIDTH / 2][0] > 0);
    free(on.image);
}

/* Three frames by two, of 4 by 4 texels. A frame's red is 255 in its top left quarter; its green is its number times
 * 50; its alpha is 102 in its bottom half. */
static GLuint make_flipbook(GLenum format) {
    uint8_t texels[8][12][4];
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 12; x++) {
            const uint8_t texel[4] = {x % 4 < 2 && y % 4 < 2 ? 255 : 0, (uint8_t)((y / 4 * 3 + x / 4) * 50), 0,
                                      y % 4 < 2 ? 255 : 102};
            memcpy(texels[y][x], texel, sizeof texel);
        }
    }
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, 12, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return name;
}

static double green_of_frame(int frame) {
    return frame == 0 ? 0.0 : pow((frame * 50.0 / 255.0 + 0.055) / 1.055, 2.4);
}

static void a_flipbook_plays_upright_and_blends_its_frames(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    on.style.sprite.texture = VXP_MAX_SPRITE_TEXTURES;
    on.style.sprite.columns = 3;
    on.style.sprite.rows = 2;
    on.launch.life = (vxp_range){0.5f, 0.5f};
    add_sprite(&on);
    test_tick(on.world, 16);
    assert_near(red_after_drawing(&on, 0.5f, 0.0f), spot(0.5), 0.005);
    const GLuint textures[] = {make_flipbook(GL_RGBA8), make_flipbook(GL_SRGB8_ALPHA8)};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        on.image->desc.sprite_textures[VXP_MAX_SPRITE_TEXTURES - 1] = textures[i];
        assert_near(red_after_drawing(&on, -0.95f, 0.95f), 1.0, 0.005);
        assert_near(seen(&on, 0.95f, 0.95f, 0), 0.0, 0.005);
        assert_near(seen(&on, 0.95f, 0.95f, 1), (green_of_frame(2) + green_of_frame(3)) / 2.0, 0.005);
        assert_near(seen(&on, 0.5f, -0.95f, 1), 0.4 * (green_of_frame(2) + green_of_frame(3)) / 2.0, 0.005);
    }
    /* After a quarter of a second, this loop is between its last frame and its first. */
    on.style.sprite.frame_rate = 45.0f;
    assert_ok(on.world, vxp_pool_set_style(on.world, on.launch.pool, 0, &on.style));
    picture_draw(on.image, NULL, 0);
    assert_near(seen(&on, 0.5f, 0.5f, 1), 0.75 * green_of_frame(5), 0.005);
    glDeleteTextures(COUNT_OF(textures), textures);
    free(on.image);
}

/* The host's wall hides the left half of the picture. It is drawn after our solids and before our sprites. */
static double draw_into_renderbuffers(stage *on, GLsizei samples, GLenum depth_format, float x) {
    GLuint framebuffer, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < (depth_format != 0 ? 2 : 1); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i == 0 ? GL_RGBA8 : depth_format, TEST_WIDTH,
                                         TEST_HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  buffers[i]);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    on->image->desc.parts = VXP_DRAW_SOLIDS;
    assert_ok(on->world, vxp_renderer_draw(on->world, on->image->renderer, &on->image->desc));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, TEST_WIDTH / 2, TEST_HEIGHT);
    glClearBufferfv(GL_DEPTH, 0, &(float){0.01f});
    on->image->desc.parts = VXP_DRAW_SPRITES;
    assert_ok(on->world, vxp_renderer_draw(on->world, on->image->renderer, &on->image->desc));
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, on->image->framebuffer);
    glBlitFramebuffer(0, 0, TEST_WIDTH, TEST_HEIGHT, 0, 0, TEST_WIDTH, TEST_HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, on->image->framebuffer);
    glReadPixels(0, 0, TEST_WIDTH, TEST_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, on->image->colors);
    glDeleteRenderbuffers(2, buffers);
    glDeleteFramebuffers(1, &framebuffer);
    return seen(on, x, 0.0f, 0);
}

static void any_framebuffers_depth_hides_sprites_that_are_drawn_later(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    vxp_world_info without, with;
    picture_draw(on.image, NULL, 0);
    assert_ok(on.world, vxp_world_get_info(on.world, &without));
    add_sprite(&on);
    picture_draw(on.image, NULL, 0);
    assert_ok(on.world, vxp_world_get_info(on.world, &with));
    assert_true(with.gpu_bytes > without.gpu_bytes + (1 << 20));
    const struct {
        GLsizei samples;
        GLenum depth;
    } targets[] = {{0, GL_DEPTH24_STENCIL8}, {4, GL_DEPTH_COMPONENT24}, {0, GL_DEPTH_COMPONENT16}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_near(draw_into_renderbuffers(&on, targets[i].samples, targets[i].depth, 0.5f), spot(0.5), 0.005);
        assert_near(seen(&on, -0.5f, 0.0f, 0), targets[i].depth != 0 ? 0.0 : spot(0.5), 0.005);
    }
    free(on.image);
}

static void a_g_buffer_gets_no_sprites_until_they_are_asked_for(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_GBUFFER);
    add_sprite(&on);
    assert_near(red_after_drawing(&on, 0.5f, 0.0f), 0.0, 0.0);
    on.image->desc.parts = VXP_DRAW_SPRITES;
    assert_near(red_after_drawing(&on, 0.5f, 0.0f), spot(0.5), 0.005);
    free(on.image);
}

static void a_snapshot_keeps_how_sprites_look(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    static uint8_t first[TEST_HEIGHT][TEST_WIDTH][4], bytes[16384];
    const GLuint flipbook = make_flipbook(GL_RGBA8);
    on.image->desc.sprite_textures[1] = flipbook;
    const vxp_sprite sprites[] = {{{0.7f}, 0.8f, 2.0f, 3.0f, 0.0f, 0, 1, 1, 0.0f},
                                  {{0.5f}, 0.0f, 0.0f, 0.0f, 0.3f, 2, 3, 2, 9.0f}};
    for (uint32_t i = 0; i < COUNT_OF(sprites); i++) {
        on.style.sprite = sprites[i];
        on.style.look = i == 0 ? VXP_LOOK_TRANSLUCENT : VXP_LOOK_ADDITIVE;
        on.launch.style = i;
        on.launch.velocity.x = 8.0f * (float)i;
        add_sprite(&on);
    }
    test_tick(on.world, 20);
    assert_between(red_after_drawing(&on, 0.0f, 0.0f), 0.1, 1.0);
    memcpy(first, on.image->colors, sizeof first);
    size_t size;
    assert_ok(on.world, vxp_world_save_wait(on.world, bytes, sizeof bytes, &size));
    assert_ok(on.world, vxp_pool_destroy(on.world, on.launch.pool));
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.0, 0.0);
    assert_ok(on.world, vxp_world_load(on.world, bytes, size));
    picture_draw(on.image, NULL, 0);
    assert_memory_equal(on.image->colors, first, sizeof first);
    glDeleteTextures(1, &flipbook);
    free(on.image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(opacity_size_and_tint_follow_the_keys),
        gpu_test(a_spark_trails_behind_its_head),
        gpu_test(a_sprite_smaller_than_a_pixel_keeps_its_light),
        gpu_test(a_large_cloud_is_lumpy_and_keeps_the_scenes_edges_sharp),
        gpu_test(a_flipbook_plays_upright_and_blends_its_frames),
        gpu_test(any_framebuffers_depth_hides_sprites_that_are_drawn_later),
        gpu_test(a_g_buffer_gets_no_sprites_until_they_are_asked_for),
        gpu_test(a_snapshot_keeps_how_sprites_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
