/* Lit 2D worlds and the 2D camera, in pixel units. */
#include "render/picture.h"

#define AMBIENT 0.1f

enum { WALL_LAYER = 1, BACKDROP_LAYER = 2 };

/* One unit is one pixel, and the world's origin is the bottom left corner of the picture. */
static picture *flat_picture(vxp_world *world, vxp_lighting lighting, vxp_camera_2d *camera) {
    picture *image = picture_create_shaded(world, lighting);
    *camera = vxp_camera_2d_default(TEST_WIDTH, TEST_HEIGHT);
    camera->center = (vxp_vec3){0.5f * TEST_WIDTH, 0.5f * TEST_HEIGHT, 0.0f};
    image->desc.sky_color[0] = AMBIENT;
    image->desc.light_shadow_mask = WALL_LAYER;
    return image;
}

static void draw(picture *image, vxp_camera_2d *camera) {
    vxp_camera_from_2d(camera);
    memcpy(image->view.view, camera->view, sizeof camera->view);
    memcpy(image->view.projection, camera->projection, sizeof camera->projection);
    picture_draw(image, NULL, 0);
}

static vxp_terrain add_rectangle(vxp_world *world, vxp_pose pose, int32_t width, int32_t height, uint64_t layers) {
    const vxp_ivec3 size = {width, height, 1};
    const vxp_terrain terrain = test_terrain(world, size, 1.0f);
    test_fill(world, terrain, (vxp_region){.size = size}, 1);
    assert_ok(world, vxp_terrain_teleport(world, terrain, pose));
    assert_ok(world, vxp_terrain_set_layers(world, terrain, layers));
    return terrain;
}

static vxp_light torch_at(float x, float y) {
    vxp_light light = vxp_light_default();
    light.position = (vxp_vec3){x, y, 0.0f};
    light.range = 300.0f;
    light.radius = 6.0f;
    return light;
}

static double unshadowed(const vxp_light *light, int x, int y) {
    const double apart = hypot(x + 0.5 - light->position.x, y + 0.5 - light->position.y);
    return light->color[0] * pow(fmax(1.0 - pow(apart / light->range, 2.0), 0.0), 2.0);
}

static float *read_light(const picture *image) {
    uint32_t texture = 0;
    assert_ok(image->world, vxp_renderer_get_light_texture(image->world, image->renderer, &texture));
    float *reds = test_allocate((size_t)TEST_WIDTH * TEST_HEIGHT, sizeof *reds);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, reds);
    return reds;
}

/* The share of the light's disc that the CPU's rays reach, from 41 chords that are weighted by their length. */
static double visible_share(vxp_world *world, const vxp_light *light, int x, int y) {
    const vxp_vec3 from = {(float)x + 0.5f, (float)y + 0.5f, 0.5f};
    const vxp_vec3 way = {light->position.x - from.x, light->position.y - from.y, 0.0f};
    double seen = 0.0, whole = 0.0;
    for (int chord = -20; chord <= 20; chord++) {
        const float aside = (float)chord / 20.5f * light->radius / test_length(way);
        vxp_hit hit;
        assert_ok(world, vxp_world_cast_ray(world, from, (vxp_vec3){way.x - way.y * aside, way.y + way.x * aside, 0.0f},
                                            WALL_LAYER, &hit));
        const double weight = sqrt(1.0 - pow(chord / 20.5, 2.0));
        whole += weight;
        seen += hit.found ? 0.0 : weight;
    }
    return seen / whole;
}

static void soft_shadows_are_those_of_a_disc(void **state) {
    vxp_camera_2d camera;
    picture *image = flat_picture(*state, VXP_LIGHTING_2D, &camera);
    add_rectangle(*state, vxp_pose_at((vxp_vec3){130.0f, 80.0f, 0.0f}), 2, 30, WALL_LAYER);
    add_rectangle(*state, (vxp_pose){{60.0f, 40.0f, 0.0f}, {0.0f, 0.0f, 0.3f, 1.0f}}, 20, 12, WALL_LAYER);
    add_rectangle(*state, (vxp_pose){{70.0f, 120.0f, 0.0f}, {0.0f, 0.0f, -0.8f, 1.0f}}, 8, 8, WALL_LAYER);
    add_rectangle(*state, vxp_pose_at((vxp_vec3){0.0f, 0.0f, -3.0f}), TEST_WIDTH / 2, TEST_HEIGHT, BACKDROP_LAYER);
    const vxp_light light = torch_at(95.0f, 85.0f);
    image->desc.lights = &light;
    image->desc.light_count = 1;
    draw(image, &camera);
    float *lights = read_light(image);
    int in_penumbra = 0, in_umbra = 0, wrong = 0;
    double penumbra_error = 0.0;
    for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel += 11) {
        const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
        vxp_hit near;
        assert_ok(*state, vxp_world_find_nearest(*state, (vxp_vec3){(float)x + 0.5f, (float)y + 0.5f, 0.5f}, 1.0f,
                                                 WALL_LAYER, &near));
        vxp_hit inside;
        assert_ok(*state, vxp_world_cast_ray(*state, (vxp_vec3){(float)x + 0.5f, (float)y + 0.5f, 0.5f},
                                             (vxp_vec3){0.01f, 0.0f, 0.0f}, WALL_LAYER, &inside));
        if (near.found || inside.found) {
            continue;
        }
        const double expected = visible_share(*state, &light, x, y);
        const double error = fabs((lights[pixel] - AMBIENT) / unshadowed(&light, x, y) - expected);
        const bool is_partial = expected > 0.0 && expected < 1.0;
        in_umbra += expected == 0.0;
        in_penumbra += is_partial;
        penumbra_error += is_partial ? error : 0.0;
        wrong += error > 0.15;
        /* The backdrop on the left shows the same light as the texture. */
        assert_near(image->colors[y][x][0], x < TEST_WIDTH / 2 ? picture_lit_red(lights[pixel]) : 0.0, 1.5);
    }
    print_message("%d in umbra, %d in penumbra with a mean error of %.3f, %d wrong\n", in_umbra, in_penumbra,
                  penumbra_error / in_penumbra, wrong);
    assert_true(in_umbra > 200 && in_penumbra > 200);
    assert_between(penumbra_error / in_penumbra, 0.0, 0.04);
    assert_between(wrong, 0, 4);
    free(lights);
    free(image);
}

static void light_fades_into_a_wall_and_lights_debris_before_it(void **state) {
    vxp_world *world = *state;
    vxp_camera_2d camera;
    picture *image = flat_picture(world, VXP_LIGHTING_2D, &camera);
    add_rectangle(world, vxp_pose_at((vxp_vec3){120.0f, 0.0f, 0.0f}), 60, TEST_HEIGHT, WALL_LAYER);
    vxp_pool_desc pool = test_pool_desc(2);
    pool.is_2d = true;
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[0] = emit.cells[1] = (vxp_cell){200, 0, 0, 1};
    emit.size = (vxp_range){6.0f, 6.0f};
    const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    for (int i = 0; i < 2; i++) {
        emit.pose.position = (vxp_vec3){i == 0 ? 90.5f : 200.5f, 90.5f, 0.0f};
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
    vxp_light light = torch_at(30.0f, 90.5f);
    light.color[0] = 0.8f;
    light.direction = (vxp_vec3){1.0f, 0.0f, 5.0f};
    light.inner_angle = light.outer_angle = 0.4f;
    image->desc.lights = &light;
    image->desc.light_count = 1;
    for (int instanced = 0; instanced < 2; instanced++) {
        image->desc.compute_pixels = instanced ? 0.0f : 24.0f;
        draw(image, &camera);
        for (int x = 120; x < 150; x++) {
            const double left = fmax(1.0 - (x + 0.5 - 120.0) / 18.0, 0.0);
            assert_near(image->colors[90][x][0], picture_lit_red(AMBIENT + left * left * unshadowed(&light, x, 90)),
                        2.0);
        }
        assert_near(image->colors[150][120][0], picture_lit_red(AMBIENT), 1.0);
        assert_near(image->colors[90][90][0], picture_lit_red(AMBIENT + unshadowed(&light, 90, 90)), 1.5);
        assert_near(image->colors[90][200][0], picture_lit_red(AMBIENT), 1.0);
    }

    picture *unlit = flat_picture(world, VXP_LIGHTING_3D, &camera);
    unlit->desc = image->desc;
    for (int instanced = 0; instanced < 2; instanced++) {
        unlit->desc.compute_pixels = instanced ? 0.0f : 24.0f;
        draw(unlit, &camera);
        assert_memory_equal(unlit->colors[90][121], ((uint8_t[]){200, 100, 50}), 3);
        assert_memory_equal(unlit->colors[90][90], ((uint8_t[]){200, 0, 0}), 3);
    }
    assert_refused(world, vxp_renderer_get_light_texture(world, unlit->renderer, &(uint32_t){0}), VXP_ERROR_ARGUMENT,
                   "VXP_LIGHTING_2D");
    free(unlit);
    free(image);
}

static void the_camera_draws_a_cell_where_it_says(void **state) {
    vxp_camera_2d camera;
    picture *image = flat_picture(*state, VXP_LIGHTING_BASIC, &camera);
    add_rectangle(*state, vxp_pose_at((vxp_vec3){1010.0f, -490.0f, 0.0f}), 1, 1, WALL_LAYER);
    camera.center = (vxp_vec3){1000.1f, -500.1f, 0.0f};
    camera.zoom = 4.0f;
    camera.snaps = true;
    for (int y_down = 0; y_down < 2; y_down++) {
        camera.y_down = y_down != 0;
        draw(image, &camera);
        const int left = TEST_WIDTH / 2 + 40, top = TEST_HEIGHT / 2 + (y_down ? 40 : -44);
        for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel++) {
            const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
            const bool is_inside = x >= left && x < left + 4 && y >= top && y < top + 4;
            assert_int_equal(image->colors[TEST_HEIGHT - 1 - y][x][0], is_inside ? 200 : 0);
        }
        const vxp_vec3 window = vxp_camera_2d_to_window(&camera, (vxp_vec3){1010.5f, -489.5f, 0.0f});
        assert_near(window.x, left + 2, 1.0e-3);
        assert_near(window.y, top + 2, 1.0e-3);
        const vxp_vec3 point = vxp_camera_2d_to_world(&camera, window.x, window.y);
        assert_near(point.x, 1010.5, 1.0e-3);
        assert_near(point.y, -489.5, 1.0e-3);
    }
    camera.snaps = false;
    assert_near(vxp_camera_2d_to_world(&camera, 0.5f * TEST_WIDTH, 0.0f).x, 1000.1, 1.0e-3);
    const float bad_zooms[] = {0.0f, -1.0f, NAN, INFINITY};
    for (size_t i = 0; i <= COUNT_OF(bad_zooms); i++) {
        camera.zoom = bad_zooms[i % COUNT_OF(bad_zooms)];
        image->desc.camera = vxp_camera_from_2d(i < COUNT_OF(bad_zooms) ? &camera : NULL);
        assert_refused(*state, vxp_renderer_draw(*state, image->renderer, &image->desc), VXP_ERROR_ARGUMENT,
                       "desc.camera");
    }
    free(image);
}

typedef struct outcome {
    vxp_vec3 body, debris; /* In metres. The debris is its mean. */
    uint64_t asleep;
    bool is_body_asleep;
} outcome;

/* A blast fells a pillar on a slope, with everything scaled as the manual's table of pixel units says. */
static outcome fell_pillar(float pixels_a_metre) {
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gravity.y *= pixels_a_metre;
    vxp_world *world = test_world(&desc);
    vxp_terrain_desc map = vxp_terrain_desc_default();
    map.size = (vxp_ivec3){256, 96, 1};
    map.cell_size = pixels_a_metre / 32.0f;
    map.border = VXP_BORDER_SOLID;
    map.loose = VXP_LOOSE_FALL;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &map, &terrain));
    for (int32_t x = 0; x < 256; x += 8) {
        test_fill(world, terrain, (vxp_region){{x, 0, 0}, {8, x == 128 ? 70 : 4 + x / 16, 1}}, 1);
    }
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 1024;
    pool.is_2d = true;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = test_pool(world, &pool);
    launch.speed = (vxp_range){launch.speed.min * pixels_a_metre, launch.speed.max * pixels_a_metre};
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){4.1f * pixels_a_metre, 0.8f * pixels_a_metre, 0.0f};
    blast.radius = 0.3f * pixels_a_metre;
    blast.push_radius *= pixels_a_metre;
    blast.push_speed = pixels_a_metre;
    vxp_edit_report report;
    assert_ok(world, vxp_terrain_explode(world, terrain, &blast, &launch, &report));
    assert_int_equal(report.piece_count, 1);
    const vxp_terrain pillar = report.pieces[0].terrain;
    test_tick(world, 300);
    vxp_body_info body;
    assert_ok(world, vxp_body_get_info(world, pillar, &body));
    outcome found = {.body = {body.center.x / pixels_a_metre, body.center.y / pixels_a_metre, 0.0f},
                     .asleep = test_stats(world, launch.pool).asleep,
                     .is_body_asleep = body.is_asleep};
    const test_particles debris = test_read(world, launch.pool);
    for (size_t i = 0; i < debris.count; i++) {
        found.debris.x += debris.items[i].position.x / pixels_a_metre / (float)debris.count;
        found.debris.y += debris.items[i].position.y / pixels_a_metre / (float)debris.count;
    }
    free(debris.items);
    vxp_world_destroy(world);
    return found;
}

static void a_world_in_pixels_behaves_as_one_in_metres(void **state) {
    (void)state;
    const outcome metres = fell_pillar(1.0f), pixels = fell_pillar(32.0f);
    assert_true(metres.is_body_asleep && pixels.is_body_asleep && metres.asleep > 100 && metres.body.y < 1.2f);
    assert_near((double)pixels.asleep, (double)metres.asleep, 5.0);
    assert_near(pixels.body.x, metres.body.x, 0.03);
    assert_near(pixels.body.y, metres.body.y, 0.03);
    assert_near(pixels.debris.x, metres.debris.x, 0.1);
    assert_near(pixels.debris.y, metres.debris.y, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(soft_shadows_are_those_of_a_disc),
        gpu_test(light_fades_into_a_wall_and_lights_debris_before_it),
        gpu_test(the_camera_draws_a_cell_where_it_says),
        gpu_test(a_world_in_pixels_behaves_as_one_in_metres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
