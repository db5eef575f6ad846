/* Many terrains, large ones and moving ones, against the CPU's rays; and what a frame costs in dispatches. */
#include "render/picture.h"

static struct {
    long dispatches, groups;
    int allocations;
    bool refuses_textures;
} seen;

static void GLAD_API_PTR count_dispatch(GLuint x, GLuint y, GLuint z) {
    seen.dispatches++;
    seen.groups += (long)x * y * z;
    glDispatchCompute(x, y, z);
}

static void GLAD_API_PTR count_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height,
                                       GLsizei depth) {
    seen.allocations++;
    if (!seen.refuses_textures) {
        glTexStorage3D(target, levels, format, width, height, depth);
    }
}

static vxp_gl_function load_counted(const char *name) {
    if (strcmp(name, "glDispatchCompute") == 0) {
        return (vxp_gl_function)count_dispatch;
    }
    return strcmp(name, "glTexStorage3D") == 0 ? (vxp_gl_function)count_storage : host_gl_loader(name);
}

static int set_up_counted_world(void **state) {
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gl_loader = load_counted;
    memset(&seen, 0, sizeof seen);
    *state = test_world(&desc);
    return 0;
}

#define counted_test(function) cmocka_unit_test_setup_teardown(function, set_up_counted_world, test_teardown_world)

static vxp_vec3 random_point(uint64_t *seed, float reach) {
    return (vxp_vec3){test_random_range(seed, -reach, reach), test_random_range(seed, -reach, reach),
                      test_random_range(seed, -reach, reach)};
}

static vxp_pose random_pose(uint64_t *seed, float reach) {
    const vxp_vec3 axis = random_point(seed, 1.0f);
    return (vxp_pose){random_point(seed, reach), {axis.x, axis.y, axis.z, 0.5f}};
}

/* Scattered cells of up to `colors` colours, so that bricks get every width of index. */
static void scatter(vxp_world *world, vxp_terrain terrain, vxp_region region, uint32_t colors, uint64_t *seed) {
    const size_t count = (size_t)region.size.x * (size_t)region.size.y * (size_t)region.size.z;
    vxp_cell *cells = test_allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = test_random(seed) % colors + 1;
        cells[i] = (vxp_cell){(uint8_t)(color * 37), (uint8_t)(color / 4 * 11), 200, test_random(seed) % 4 != 0};
    }
    assert_ok(world, vxp_terrain_write(world, terrain, region, cells));
    free(cells);
}

static vxp_terrain add_piece(vxp_world *world, uint64_t *seed, uint64_t layers) {
    static const uint32_t colors[] = {1, 2, 4, 13, 200, 5000};
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){(int32_t)(test_random(seed) % 12 + 2), 9, (int32_t)(test_random(seed) % 12 + 2)};
    desc.cell_size = test_random_range(seed, 0.04f, 0.1f);
    desc.pose = random_pose(seed, 3.5f);
    desc.layers = layers;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    scatter(world, terrain, (vxp_region){.size = desc.size}, colors[test_random(seed) % COUNT_OF(colors)], seed);
    return terrain;
}

static vxp_vec3 unproject(picture *image, int32_t x, int32_t y, float window_depth) {
    mat4 to_clip;
    vec3 point;
    glm_mat4_mul(image->view.projection, image->view.view, to_clip);
    glm_unproject((vec3){(float)x + 0.5f, (float)y + 0.5f, window_depth}, to_clip,
                  (vec4){0.0f, 0.0f, TEST_WIDTH, TEST_HEIGHT}, point);
    return (vxp_vec3){point[0], point[1], point[2]};
}

/* The pixels whose colour is not that of the cell that the CPU's ray finds. At least `least_seen` must show a cell. */
static int count_wrong_pixels(picture *image, int least_seen) {
    picture_draw(image, NULL, 0);
    int wrong = 0;
    int hits = 0;
    for (int32_t y = 0; y < TEST_HEIGHT; y++) {
        for (int32_t x = 0; x < TEST_WIDTH; x++) {
            const vxp_vec3 from = unproject(image, x, y, 0.0f);
            const vxp_vec3 to = unproject(image, x, y, 1.0f);
            vxp_hit hit;
            assert_ok(image->world,
                      vxp_world_cast_ray(image->world, from, (vxp_vec3){to.x - from.x, to.y - from.y, to.z - from.z},
                                         image->desc.mask, &hit));
            const uint8_t *pixel = image->colors[y][x];
            wrong += abs(pixel[0] - hit.cell.r) > 1 || abs(pixel[1] - hit.cell.g) > 1 || abs(pixel[2] - hit.cell.b) > 1;
            hits += hit.found;
        }
    }
    assert_that(hits >= least_seen, "only %d pixels show a cell", hits);
    return wrong;
}

/* Only pixel centres that all but lie on the edge of a cell may differ. */
#define assert_matches_rays(image, least_seen) assert_in_range(count_wrong_pixels(image, least_seen), 0, 40)

static void hundreds_of_pieces_are_where_rays_find_them(void **state) {
    enum { PIECES = 300 };
    vxp_world *world = *state;
    picture *image = picture_create(world);
    uint64_t seed = 1;
    vxp_terrain pieces[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        pieces[i] = add_piece(world, &seed, i % 5 == 0 ? 1ull << 40 : 1);
    }
    assert_matches_rays(image, 10000);
    for (size_t i = 0; i < PIECES; i++) {
        vxp_terrain_info info;
        assert_ok(world, vxp_terrain_get_info(world, pieces[i], &info));
        if (i % 4 == 0) {
            assert_ok(world, vxp_terrain_destroy(world, pieces[i]));
            pieces[i] = add_piece(world, &seed, 1);
        } else if (i % 4 == 1) {
            assert_ok(world, vxp_terrain_set_pose(world, pieces[i], random_pose(&seed, 3.5f)));
        } else if (i % 4 == 2) {
            scatter(world, pieces[i], (vxp_region){.size = {2, 9, info.size.z}}, 30, &seed);
        } else if (i % 8 == 3) {
            assert_ok(world, vxp_terrain_set_layers(world, pieces[i], 1ull << 40));
        }
    }
    assert_matches_rays(image, 10000);
    image->desc.mask = 1ull << 40;
    assert_matches_rays(image, 3000);
    free(image);
}

/* Whole pages and single cells come and go, far apart, so that rays skip by the clearances of bricks and of pages. */
static void rays_miss_nothing_in_a_large_terrain_that_changes(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){1100, 700, 900};
    desc.cell_size = 0.008f;
    desc.pose.position = (vxp_vec3){-4.4f, -2.8f, -3.6f};
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    uint64_t seed = 2;
    vxp_edit_desc edits[24];
    for (int round = 0; round < (test_is_full() ? 12 : 3); round++) {
        for (size_t i = 0; i < COUNT_OF(edits); i++) {
            if (round > 0 && i % 2 == 0) {
                edits[i].operation = VXP_EDIT_CARVE;
            } else {
                const float half = (float[]){0.02f, 0.06f, 0.2f, 0.55f}[i / 2 % 4];
                edits[i] = vxp_edit_desc_default();
                edits[i].operation = round == 0 || i % 3 != 0 ? VXP_EDIT_FILL : VXP_EDIT_PAINT;
                edits[i].shape = VXP_SHAPE_BOX;
                edits[i].position = random_point(&seed, 3.0f);
                edits[i].half_extents = (vxp_vec3){half, half, half};
                edits[i].cell = (vxp_cell){(uint8_t)test_random(&seed), (uint8_t)test_random(&seed), 99, 1};
            }
            assert_ok(world, vxp_terrain_edit(world, terrain, &edits[i], NULL, NULL));
        }
        const vxp_vec3 side = random_point(&seed, 4.0f);
        test_view_create(&image->view, test_conventions[0], (vec3){side.x, side.y, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
        assert_matches_rays(image, 1000);
    }
    free(image);
}

static void the_far_corner_of_the_largest_terrain_is_drawn(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){8192, 1024, 8192};
    desc.cell_size = 0.125f;
    desc.pose.position = (vxp_vec3){-1022.0f, -127.0f, -1022.0f};
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    uint64_t seed = 3;
    scatter(world, terrain, (vxp_region){{8160, 1012, 8160}, {32, 12, 32}}, 3, &seed);
    assert_in_range(count_wrong_pixels(image, 3000), 0, 100);
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    assert_true(info.gpu_bytes < (size_t)48 << 20);
    free(image);
}

static vxp_terrain sunny_ground(picture *image) {
    const vxp_terrain ground = test_terrain(image->world, (vxp_ivec3){96, 80, 96}, 0.125f);
    assert_ok(image->world, vxp_terrain_teleport(image->world, ground, vxp_pose_at((vxp_vec3){-6.0f, -5.0f, -6.0f})));
    test_fill(image->world, ground, (vxp_region){.size = {96, 4, 96}}, 1);
    image->desc.sun_color[0] = image->desc.sun_color[1] = 1.0f;
    image->desc.sky_color[0] = image->desc.ground_color[0] = 0.2f;
    return ground;
}

static void kept_shadows_equal_fresh_ones(void **state) {
    enum { PIECES = 40 };
    vxp_world *world = *state;
    picture *kept = picture_create(world);
    picture *fresh = picture_create(world);
    const vxp_terrain ground = sunny_ground(kept);
    fresh->desc = kept->desc;
    uint64_t seed = 4;
    vxp_terrain pieces[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        pieces[i] = add_piece(world, &seed, 1);
    }
    for (size_t frame = 0; frame < 8; frame++) {
        picture_draw(kept, NULL, 0);
        const size_t first = frame * 5;
        /* In one frame a piece leaves the ground's box, which the map must then cover too. */
        assert_ok(world, vxp_terrain_set_pose(world, pieces[first], random_pose(&seed, frame == 3 ? 9.0f : 3.0f)));
        assert_ok(world, vxp_terrain_teleport(world, pieces[first + 1], random_pose(&seed, 3.0f)));
        assert_ok(world, vxp_terrain_destroy(world, pieces[first + 2]));
        assert_ok(world, vxp_terrain_set_layers(world, pieces[first + 3], 0));
        test_fill(world, pieces[first + 4], (vxp_region){.size = {2, 9, 2}}, 0);
        test_fill(world, ground, (vxp_region){{(int32_t)frame * 9, 4, 30}, {4, 20, 4}}, 1);
        assert_ok(world, vxp_world_step(world, 0.7 * TICK));
        picture_draw(kept, NULL, 0);
        /* Another sun, and then the same again, leaves nothing kept. */
        fresh->desc.to_sun.x = -fresh->desc.to_sun.x;
        picture_draw(fresh, NULL, 0);
        fresh->desc.to_sun.x = -fresh->desc.to_sun.x;
        picture_draw(fresh, NULL, 0);
        assert_memory_equal(kept->colors, fresh->colors, sizeof kept->colors);
    }
    free(kept);
    free(fresh);
}

static long groups_of_a_frame(picture *image, long *dispatches) {
    seen.dispatches = seen.groups = 0;
    picture_draw(image, NULL, 0);
    *dispatches = seen.dispatches;
    return seen.groups;
}

static void a_frame_costs_by_what_changes(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    sunny_ground(image);
    uint64_t seed = 5;
    long few;
    long many;
    const vxp_terrain piece = add_piece(world, &seed, 1);
    assert_ok(world, vxp_terrain_teleport(world, piece, vxp_pose_at((vxp_vec3){0.0f, 0.0f, 0.0f})));
    groups_of_a_frame(image, &few);
    const long still = groups_of_a_frame(image, &few);
    const int allocations = seen.allocations;
    for (int i = 0; i < 200; i++) {
        add_piece(world, &seed, 1);
    }
    assert_int_equal(seen.allocations, allocations);
    groups_of_a_frame(image, &many);
    assert_in_range(many, few, few + 3);
    assert_int_equal(groups_of_a_frame(image, &many), still);
    assert_int_equal(many, few);

    /* The whole map has 1,024 groups. */
    assert_ok(world, vxp_terrain_set_pose(world, piece, vxp_pose_at((vxp_vec3){0.1f, 0.0f, 0.0f})));
    assert_in_range(groups_of_a_frame(image, &many), still + 1, still + 64);
    free(image);
}

static void a_moving_terrain_is_drawn_between_its_last_two_ticks(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_terrain block = test_terrain(world, (vxp_ivec3){2, 2, 2}, 0.1f);
    test_fill(world, block, (vxp_region){.size = {2, 2, 2}}, 1);
    /* It travels 2 units a tick, and its pose is set for the end of each step of half a tick. */
    assert_ok(world, vxp_terrain_teleport(world, block, vxp_pose_at((vxp_vec3){-3.1f, -0.1f, -0.1f})));
    for (int frame = 1; frame <= 7; frame++) {
        assert_ok(world,
                  vxp_terrain_set_pose(world, block, vxp_pose_at((vxp_vec3){(float)frame - 3.1f, -0.1f, -0.1f})));
        assert_ok(world, vxp_world_step(world, 0.5 * TICK));
        picture_draw(image, NULL, 0);
        const float drawn = fmaxf((float)frame - 2.0f, 0.0f) - 3.0f;
        for (int side = -1; side <= 1; side++) {
            assert_int_equal(picture_at(image, (vxp_vec3){drawn + 0.3f * (float)side, 0.0f, 0.0f})[0],
                             side == 0 ? 200 : 0);
        }
    }
    free(image);
}

static void flush_often(vxp_world *world, int times) {
    for (int i = 0; i < times; i++) {
        assert_ok(world, vxp_world_flush(world));
    }
}

static void an_atlas_that_cannot_grow_degrades_and_recovers(void **state) {
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){104, 40, 104}, 0.06f);
    assert_ok(world, vxp_terrain_teleport(world, terrain, vxp_pose_at((vxp_vec3){-3.0f, -2.0f, -3.0f})));
    uint64_t seed = 6;
    seen.refuses_textures = true;
    scatter(world, terrain, (vxp_region){.size = {104, 40, 104}}, 5000, &seed);
    assert_true(count_wrong_pixels(image, 5000) > 1000);
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    assert_true(info.atlas_overflows > 0);
    const int attempts = seen.allocations;
    flush_often(world, 100);
    assert_in_range(seen.allocations - attempts, 2, 10);
    seen.refuses_textures = false;
    flush_often(world, 300);
    assert_matches_rays(image, 5000);
    free(image);
}

/* The shading of a 2D terrain's inside follows the distance to the nearest empty cell, which brute force finds here. */
static void a_2d_terrain_darkens_with_its_distance_from_the_edge(void **state) {
    enum { WIDTH = 150, HEIGHT = 110 };
    vxp_world *world = *state;
    picture *image = picture_create(world);
    test_view_create(&image->view, (test_convention){.is_orthographic = true}, (vec3){0.0f, 0.0f, 9.0f},
                     (vec3){0.0f, 0.0f, 0.0f});
    image->desc.ambient_occlusion = 1.0f;
    image->desc.to_sun = (vxp_vec3){0.0f, 0.0f, 1.0f};
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){WIDTH, HEIGHT, 1}, 0.07f);
    assert_ok(world, vxp_terrain_teleport(world, terrain, vxp_pose_at((vxp_vec3){-5.25f, -3.85f, 0.0f})));
    test_fill(world, terrain, (vxp_region){.size = {WIDTH, HEIGHT, 1}}, 1);
    static const vxp_region holes[] = {{{0, 0, 0}, {40, 20, 1}}, {{95, 47, 0}, {1, 1, 1}}, {{64, 90, 0}, {3, 9, 1}}};
    for (size_t i = 0; i < COUNT_OF(holes); i++) {
        test_fill(world, terrain, holes[i], 0);
    }
    picture_draw(image, NULL, 0);
    int checked = 0;
    for (int32_t y = 0; y < TEST_HEIGHT; y++) {
        for (int32_t x = 0; x < TEST_WIDTH; x++) {
            const vxp_vec3 point = unproject(image, x, y, 0.5f);
            const double u = (point.x + 5.25) / 0.07;
            const double v = (point.y + 3.85) / 0.07;
            if (u < 0.0 || v < 0.0 || u >= WIDTH || v >= HEIGHT || fabs(u - round(u)) < 0.01 ||
                fabs(v - round(v)) < 0.01) {
                continue;
            }
            double apart = INFINITY;
            for (size_t i = 0; i < COUNT_OF(holes); i++) {
                const vxp_region hole = holes[i];
                apart = fmin(apart, hypot(floor(u) - fmin(fmax(floor(u), hole.min.x), hole.min.x + hole.size.x - 1),
                                          floor(v) - fmin(fmax(floor(v), hole.min.y), hole.min.y + hole.size.y - 1)));
            }
            const double depth = fmin((apart - 0.5) / 32.0, 1.0);
            const double light = apart == 0.0 ? 0.0 : 1.0 - 0.45 * depth * depth * (3.0 - 2.0 * depth);
            assert_near(image->colors[y][x][0], light == 0.0 ? 0.0 : picture_lit_red(light), 1.0);
            checked++;
        }
    }
    assert_true(checked > 5000);
    free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(hundreds_of_pieces_are_where_rays_find_them),
        gpu_test(rays_miss_nothing_in_a_large_terrain_that_changes),
        gpu_test(the_far_corner_of_the_largest_terrain_is_drawn),
        gpu_test(kept_shadows_equal_fresh_ones),
        counted_test(a_frame_costs_by_what_changes),
        gpu_test(a_moving_terrain_is_drawn_between_its_last_two_ticks),
        counted_test(an_atlas_that_cannot_grow_degrades_and_recovers),
        gpu_test(a_2d_terrain_darkens_with_its_distance_from_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
