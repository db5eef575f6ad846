/* One sprite's shape, texture and light, against closed forms. The camera is orthographic, at 20 pixels a unit, and
 * the output is linear. */
#include "render/picture.h"

#define PIXELS_A_UNIT 20.0
/* The centre of a pixel in the middle of the picture. */
#define MIDDLE 0.025f

typedef struct stage {
    picture *image;
    vxp_world *world;
    vxp_style_desc style;
    vxp_emit_desc emit;
    vxp_launch_desc launch;
} stage;

static stage make_stage(vxp_world *world, vxp_lighting lighting) {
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

static void add_sprite(const stage *on) {
    assert_ok(on->world, vxp_pool_set_style(on->world, on->launch.pool, on->launch.style, &on->style));
    assert_ok(on->world, vxp_debris_emit(on->world, &on->emit, &on->launch, 1));
}

static double seen(const stage *on, float x, float y, int channel) {
    return picture_at(on->image, (vxp_vec3){x + MIDDLE, y + MIDDLE, 0.0f})[channel] / 255.0;
}

static double red_after_drawing(const stage *on, float x, float y) {
    picture_draw(on->image, NULL, 0);
    return seen(on, x, y, 0);
}

static double spot(double apart) {
    return pow(1.0 - apart * apart, 2.0);
}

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
            sum += on.image->colors[pixel / TEST_WIDTH][pixel % TEST_WIDTH][0] / 255.0;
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

static void set_light(stage *on, float ambient, float sun) {
    for (int channel = 0; channel < 3; channel++) {
        on->image->desc.sky_color[channel] = on->image->desc.ground_color[channel] = ambient;
        on->image->desc.sun_color[channel] = sun;
    }
}

static void the_sun_lights_one_side_unless_terrain_shades_it_and_fog_covers_it(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    set_light(&on, 0.1f, 0.8f);
    on.image->desc.to_sun = (vxp_vec3){1.0f, 0.0f, 0.0f};
    on.image->desc.shadow_radius = 8.0f;
    add_sprite(&on);
    const double sunny = red_after_drawing(&on, 0.5f, 0.0f) / spot(0.5), shady = seen(&on, -0.5f, 0.0f, 0) / spot(0.5);
    assert_between(sunny, 0.75, 0.9);
    assert_between(shady, 0.1, sunny - 0.25);
    const vxp_terrain wall = test_terrain(on.world, (vxp_ivec3){1, 8, 8}, 0.5f);
    test_fill(on.world, wall, (vxp_region){.size = {1, 8, 8}}, 1);
    assert_ok(on.world, vxp_terrain_set_pose(on.world, wall, vxp_pose_at((vxp_vec3){4.0f, -2.0f, -2.0f})));
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.1, 0.005);
    on.image->desc.fog_density = 0.1f;
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), 0.6 + (0.1 - 0.6) * exp(-0.9), 0.005);
    on.style.look = VXP_LOOK_ADDITIVE;
    assert_ok(on.world, vxp_pool_set_style(on.world, on.launch.pool, 0, &on.style));
    assert_near(red_after_drawing(&on, 0.0f, 0.0f), exp(-0.9), 0.005);
    free(on.image);
}

/* Smooth spots of radius 0.5 and opacity 0.9 lie one to a cell, three cells thick, beyond the top of the picture. */
static void a_cloud_shades_a_sprite_by_its_optical_depth(void **state) {
    stage on = make_stage(*state, VXP_LIGHTING_BASIC);
    set_light(&on, 0.0f, 1.0f);
    on.image->desc.to_sun = (vxp_vec3){0.0f, 1.0f, 0.0f};
    on.image->desc.sprite_shade_cell = 1.0f;
    on.emit.pose.position.y = MIDDLE + 4.0f;
    on.emit.size = (vxp_range){0.5f, 0.5f};
    add_sprite(&on);
    const double alone = red_after_drawing(&on, 0.0f, 4.0f);
    on.launch.style = 1;
    on.style.sprite.opacity[0] = 0.9f;
    on.emit.size = (vxp_range){1.0f, 1.0f};
    for (int i = 0; i < 48; i++) {
        on.emit.pose.position = (vxp_vec3){(float)(i % 4 - 2), (float)(7 + i / 4 % 3), (float)(i / 12 - 2)};
        add_sprite(&on);
    }
    const double optical_depth = 3.0 * 0.9 * GLM_PI * 0.25 / 3.0;
    assert_near(red_after_drawing(&on, 0.0f, 4.0f) / alone,
                0.75 * exp(-optical_depth) + 0.25 * exp(-0.12 * optical_depth), 0.03);
    free(on.image);
}

/* In 2D the sprite lies in the middle of a terrain, and is drawn over it. */
static void a_lamp_lights_a_sprite_by_its_distance(void **state) {
    stage on = make_stage(*state, test_is_flat() ? VXP_LIGHTING_2D : VXP_LIGHTING_3D);
    set_light(&on, 0.0f, 0.0f);
    vxp_light lamp = vxp_light_default();
    lamp.casts_shadows = false;
    lamp.range = test_is_flat() ? 8.0f : 100.0f;
    lamp.color[0] = test_is_flat() ? 1.0f : 6.0f;
    on.image->desc.lights = &lamp;
    on.image->desc.light_count = 1;
    if (test_is_flat()) {
        const vxp_terrain black = test_terrain(on.world, (vxp_ivec3){1, 1, 1}, 4.0f);
        assert_ok(on.world,
                  vxp_terrain_write(on.world, black, (vxp_region){.size = {1, 1, 1}}, &(vxp_cell){0, 0, 0, 1}));
        assert_ok(on.world, vxp_terrain_set_pose(on.world, black, vxp_pose_at((vxp_vec3){-2.0f, -2.0f, -2.0f})));
    }
    add_sprite(&on);
    for (int distance = 2; distance <= 4; distance += 2) {
        lamp.position = (vxp_vec3){MIDDLE + (float)distance, MIDDLE, 0.0f};
        const double expected = test_is_flat() ? spot(distance / 8.0) : 0.5 * 6.0 / (distance * distance);
        assert_near(red_after_drawing(&on, 0.0f, 0.0f), expected, 0.01);
    }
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
        gpu_test(the_sun_lights_one_side_unless_terrain_shades_it_and_fog_covers_it),
        gpu_test(a_cloud_shades_a_sprite_by_its_optical_depth),
        tests_2d_and_3d(a_lamp_lights_a_sprite_by_its_distance),
        gpu_test(any_framebuffers_depth_hides_sprites_that_are_drawn_later),
        gpu_test(a_snapshot_keeps_how_sprites_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
