/* Point and spot lights in 3D, and flashes, against the formula in light.h and the CPU's ray casts. */
#include "render/picture.h"

#define AMBIENT 0.02f

static picture *night(vxp_world *world) {
    picture *image = picture_create_shaded(world, VXP_LIGHTING_3D);
    image->desc.sky_color[0] = image->desc.ground_color[0] = AMBIENT;
    return image;
}

static const test_box floor_box = {{0.0f, -0.25f, 0.0f}, {4.0f, 0.25f, 4.0f}, 0.0f};

static vxp_terrain add_floor(vxp_world *world) {
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 32, 64}, 0.125f);
    assert_ok(world, vxp_terrain_set_pose(world, terrain, vxp_pose_at((vxp_vec3){-4.0f, -0.5f, -4.0f})));
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {64, 4, 64}}, 1);
    return terrain;
}

static vxp_light lamp_at(vxp_vec3 position, float red) {
    vxp_light light = vxp_light_default();
    light.position = position;
    light.color[0] = red;
    light.color[1] = light.color[2] = 0.0f;
    return light;
}

static vxp_vec3 way_to(const vxp_light *light, vxp_vec3 point) {
    return (vxp_vec3){light->position.x - point.x, light->position.y - point.y, light->position.z - point.z};
}

static double cosine(vxp_vec3 a, vxp_vec3 b) {
    return (a.x * b.x + a.y * b.y + a.z * b.z) / (test_length(a) * test_length(b));
}

static double unshadowed(const vxp_light *light, vxp_vec3 point, vxp_vec3 normal) {
    const vxp_vec3 way = way_to(light, point);
    const double apart = test_length(way);
    const double outer = cosf(light->outer_angle);
    const double cone = light->inner_angle == VXP_ALL_AROUND
                            ? 1.0
                            : (-cosine(way, light->direction) - outer) / (cosf(light->inner_angle) - outer);
    const double fade = fmax(1.0 - pow(apart / light->range, 4.0), 0.0) * fmin(fmax(cone, 0.0), 1.0);
    return light->color[0] * fade * fade * fmax(cosine(way, normal), 0.0) /
           (apart * apart + light->radius * light->radius);
}

static void lights_fall_off_as_the_header_says_in_every_convention(void **state) {
    picture *image = night(*state);
    add_floor(*state);
    vxp_light lights[3] = {lamp_at((vxp_vec3){-2.0f, 1.0f, 1.0f}, 1.5f), lamp_at((vxp_vec3){1.0f, 3.0f, -1.0f}, 8.0f),
                           lamp_at((vxp_vec3){8.5f, 1.0f, 3.0f}, 30.0f)};
    lights[0].range = 3.0f;
    lights[0].radius = 0.5f;
    lights[1].direction = (vxp_vec3){0.5f, -2.0f, 0.4f};
    lights[1].inner_angle = 0.3f;
    lights[1].outer_angle = 0.6f;
    lights[2].range = 7.0f; /* It shines in from outside the view. */
    image->desc.lights = lights;
    image->desc.light_count = COUNT_OF(lights);
    for (int convention = 0; convention < TEST_CONVENTIONS; convention++) {
        test_view_create(&image->view, test_conventions[convention], (vec3){0.0f, 6.0f, 9.0f}, GLM_VEC3_ZERO);
        picture_draw(image, NULL, 0);
        int checked = 0;
        for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel += 7) {
            const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
            const test_sight sight = test_view_cast(&image->view, &floor_box, 1, x, y);
            if (sight.box == 0 && fmaxf(fabsf(sight.point.x), fabsf(sight.point.z)) < 3.9f) {
                double light = AMBIENT;
                for (size_t i = 0; i < COUNT_OF(lights); i++) {
                    light += unshadowed(&lights[i], sight.point, sight.normal);
                }
                assert_near(image->colors[y][x][0], picture_lit_red(light), 1.5);
                checked++;
            }
        }
        assert_true(checked > 1000);
    }
    free(image);
}

typedef struct comparison {
    double wrong_share;    /* Of the pixels, those that are off by more than the tolerance. */
    double shadowed_share; /* Those that would be, had the CPU cast no shadows. */
} comparison;

static comparison compare_with_rays(picture *image, int stride, double tolerance) {
    int seen = 0, wrong = 0, shadowed = 0;
    picture_draw(image, NULL, 0);
    for (int pixel = 0; pixel < TEST_WIDTH * TEST_HEIGHT; pixel += stride) {
        const int x = pixel % TEST_WIDTH, y = pixel / TEST_WIDTH;
        const vxp_hit hit = picture_cast(image, x, y);
        double open = AMBIENT, lit = AMBIENT;
        for (uint32_t i = 0; hit.found && i < image->desc.light_count; i++) {
            const vxp_light *light = &image->desc.lights[i];
            const double own = unshadowed(light, hit.point, hit.normal);
            const vxp_vec3 way = way_to(light, hit.point);
            const float share = fmaxf(1.0f - light->radius / test_length(way), 0.0f);
            const vxp_vec3 to_edge = {way.x * share, way.y * share, way.z * share};
            open += own;
            lit += own > 0.0 && light->casts_shadows && picture_is_blocked(image, &hit, to_edge) ? 0.0 : own;
        }
        const double expected = fmin(picture_lit_red(lit), 255.0);
        seen += hit.found;
        wrong += hit.found && fabs(image->colors[y][x][0] - expected) > tolerance;
        shadowed += hit.found && fmin(picture_lit_red(open), 255.0) - expected > tolerance;
    }
    print_message("%d pixels, %d in shadow, %d wrong\n", seen, shadowed, wrong);
    return (comparison){(double)wrong / seen, (double)shadowed / seen};
}

static void shadows_on_rough_ground_are_those_of_exact_rays(void **state) {
    picture *image = night(*state);
    picture_add_rough_scene(image);
    const vxp_light light = lamp_at((vxp_vec3){0.53f, 2.1f, 0.77f}, 6.0f);
    image->desc.lights = &light;
    image->desc.light_count = 1;
    const comparison found = compare_with_rays(image, 1, 3.0);
    assert_between(found.shadowed_share, 0.15, 0.7);
    assert_between(found.wrong_share, 0.0, 0.005);
    free(image);
}

/* The weak lights of a pixel take their shadows from coarse maps, which the tolerance allows for. */
static void the_most_lights_add_up(void **state) {
    picture *image = night(*state);
    picture_add_rough_scene(image);
    vxp_light lights[VXP_MAX_LIGHTS + 1];
    uint64_t seed = 9;
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        lights[i] = lamp_at((vxp_vec3){test_random_range(&seed, -5.0f, 5.0f), test_random_range(&seed, 0.4f, 2.0f),
                                       test_random_range(&seed, -5.0f, 5.0f)},
                            test_random_range(&seed, 0.05f, 0.3f));
        lights[i].range = test_random_range(&seed, 1.0f, 2.5f);
        lights[i].casts_shadows = i % 5 != 0;
        lights[i].inner_angle = i % 3 == 0 ? 0.5f : VXP_ALL_AROUND;
        lights[i].outer_angle = i % 3 == 0 ? 1.0f : VXP_ALL_AROUND;
    }
    image->desc.lights = lights;
    image->desc.light_count = VXP_MAX_LIGHTS;
    const comparison found = compare_with_rays(image, 3, 6.0);
    assert_between(found.shadowed_share, 0.1, 0.7);
    assert_between(found.wrong_share, 0.0, 0.01);

    image->desc.light_count++;
    assert_refused(*state, vxp_renderer_draw(*state, image->renderer, &image->desc), VXP_ERROR_ARGUMENT, "light_count");
    image->desc.light_count--;
    lights[77].inner_angle = VXP_ALL_AROUND;
    lights[77].outer_angle = 1.0f;
    assert_refused(*state, vxp_renderer_draw(*state, image->renderer, &image->desc), VXP_ERROR_ARGUMENT,
                   "desc.lights[77].inner_angle");
    picture *basic = picture_create(*state);
    assert_refused(*state, vxp_renderer_draw(*state, basic->renderer, &image->desc), VXP_ERROR_ARGUMENT,
                   "VXP_LIGHTING_3D");
    free(basic);
    free(image);
}

static void a_bulb_blocks_its_light_unless_it_is_small_or_masked(void **state) {
    picture *image = night(*state);
    add_floor(*state);
    const vxp_terrain bulb = test_terrain(*state, (vxp_ivec3){2, 2, 2}, 0.2f);
    test_fill(*state, bulb, (vxp_region){{0, 0, 0}, {2, 2, 2}}, 1);
    assert_ok(*state, vxp_terrain_set_pose(*state, bulb, vxp_pose_at((vxp_vec3){-0.2f, 1.8f, -0.2f})));
    assert_ok(*state, vxp_terrain_set_layers(*state, bulb, 2));
    for (int way = 0; way < 4; way++) {
        vxp_light light = lamp_at((vxp_vec3){0.0f, 2.0f, 0.0f}, 3.0f);
        light.radius = way == 1 ? 0.35f : 0.1f;
        light.casts_shadows = way != 2;
        image->desc.light_shadow_mask = way == 3 ? 1 : VXP_ALL_LAYERS;
        image->desc.lights = &light;
        image->desc.light_count = 1;
        picture_draw(image, NULL, 0);
        const vxp_vec3 point = {0.5f, 0.0f, 0.5f};
        const double own = way == 0 ? 0.0 : unshadowed(&light, point, (vxp_vec3){0.0f, 1.0f, 0.0f});
        assert_near(picture_at(image, point)[0], picture_lit_red(AMBIENT + own), 2.5);
    }
    free(image);
}

static void debris_is_lit_and_shadowed_however_it_is_drawn(void **state) {
    vxp_world *world = *state;
    picture *image = night(world);
    test_fill(world, add_floor(world), (vxp_region){{40, 4, 0}, {2, 24, 64}}, 1);
    const vxp_vec3 places[] = {{-2.0f, 0.25f, 1.0f}, {3.0f, 0.25f, 1.0f}};
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[0] = emit.cells[1] = (vxp_cell){200, 0, 0, 1};
    emit.size = (vxp_range){0.5f, 0.5f};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const vxp_pool_desc pool = test_pool_desc(1);
        const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
        emit.pose.position = places[i];
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
    const vxp_light light = lamp_at((vxp_vec3){-1.0f, 2.5f, 1.0f}, 4.0f);
    image->desc.lights = &light;
    image->desc.light_count = 1;
    const float limits[] = {128.0f, 1.0f, 0.0f};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        image->desc.compute_pixels = limits[i];
        picture_draw(image, NULL, 0);
        const vxp_vec3 lit_top = {places[0].x, 0.5f, places[0].z};
        assert_near(picture_at(image, lit_top)[0],
                    picture_lit_red(AMBIENT + unshadowed(&light, lit_top, (vxp_vec3){0.0f, 1.0f, 0.0f})), 2.5);
        assert_near(picture_at(image, (vxp_vec3){places[1].x, 0.5f, places[1].z})[0], picture_lit_red(AMBIENT), 1.0);
        assert_int_equal(
            picture_at(image, lit_top)[1] + picture_at(image, (vxp_vec3){places[1].x, 0.5f, places[1].z})[1], 0);
    }
    free(image);
}

static size_t flash_count(vxp_world *world) {
    vxp_light lights[VXP_MAX_FLASHES + 1];
    size_t count = 0;
    assert_ok(world, vxp_world_get_flashes(world, lights, COUNT_OF(lights), &count));
    return count;
}

static void explosions_flash_and_fade_once_the_world_asks(void **state) {
    vxp_world *world = *state;
    picture *image = night(world);
    const vxp_terrain terrain = add_floor(world);
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center.y = 2.0f;
    assert_ok(world, vxp_terrain_explode(world, terrain, &explosion, NULL, NULL));
    assert_int_equal(flash_count(world), 0);

    vxp_flash_desc flash = vxp_flash_desc_default();
    flash.color[0] = 0.2f;
    flash.duration = 0.2f;
    assert_ok(world, vxp_world_set_flash(world, &flash));
    const vxp_edit_desc carve = vxp_edit_desc_default();
    assert_ok(world, vxp_terrain_edit(world, add_floor(world), &carve, NULL, NULL));
    assert_int_equal(flash_count(world), 0);
    assert_ok(world, vxp_world_explode(world, &explosion, VXP_ALL_LAYERS, NULL, NULL));
    const vxp_vec3 point = {1.5f, 0.0f, 0.0f};
    const float strengths[] = {1.0f, 0.25f, 0.0f};
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        vxp_light expected = lamp_at(explosion.center, strengths[i] * 0.2f * 4.0f * 4.0f);
        expected.range = 8.0f;
        expected.radius = 0.4f;
        picture_draw(image, NULL, 0);
        assert_near(picture_at(image, point)[0],
                    picture_lit_red(AMBIENT + unshadowed(&expected, point, (vxp_vec3){0.0f, 1.0f, 0.0f})), 2.5);
        test_tick(world, 6);
    }
    assert_int_equal(flash_count(world), 0);

    uint8_t bytes[VXP_EDIT_BYTES];
    size_t size = 0;
    assert_ok(world, vxp_terrain_serialize_explosion(world, terrain, &explosion, bytes, sizeof bytes, &size));
    for (size_t i = 1; i < VXP_MAX_FLASHES + 10; i++) {
        assert_ok(world, vxp_terrain_replay(world, terrain, bytes, size, NULL, NULL));
        assert_int_equal(flash_count(world), i < VXP_MAX_FLASHES ? i : VXP_MAX_FLASHES);
    }
    free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(lights_fall_off_as_the_header_says_in_every_convention),
        gpu_test(shadows_on_rough_ground_are_those_of_exact_rays),
        gpu_test(the_most_lights_add_up),
        gpu_test(a_bulb_blocks_its_light_unless_it_is_small_or_masked),
        gpu_test(debris_is_lit_and_shadowed_however_it_is_drawn),
        gpu_test(explosions_flash_and_fade_once_the_world_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
