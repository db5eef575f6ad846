/* Sprites against a painter on the CPU, which sorts them and blends them from far to near. */
#include "render/picture.h"

#define NEAR_PLANE 0.5f

enum { TRANSLUCENT, ADDITIVE };

typedef struct sprite {
    vxp_vec3 position;
    float size; /* Exact as a half float. */
    vxp_cell cell;
    uint32_t style;
    vec3 in_view;
} sprite;

static const float opacities[] = {0.8f, 0.15f};
static const test_box host_boxes[] = {{{-1.5f, 0.0f, 0.0f}, {1.0f, 1.5f, 0.5f}, 0.4f},
                                      {{0.0f, -1.2f, 0.0f}, {4.0f, 0.2f, 3.0f}, 0.0f}};

static vxp_pool sprite_pool(vxp_world *world, uint32_t capacity) {
    const vxp_pool_desc desc = test_pool_desc(capacity);
    const vxp_pool pool = test_pool(world, &desc);
    for (uint32_t number = TRANSLUCENT; number <= ADDITIVE; number++) {
        vxp_style_desc style = vxp_style_desc_default();
        style.look = number == ADDITIVE ? VXP_LOOK_ADDITIVE : VXP_LOOK_TRANSLUCENT;
        style.sprite.opacity[0] = opacities[number];
        assert_ok(world, vxp_pool_set_style(world, pool, number, &style));
    }
    return pool;
}

/* Every fourth is additive. */
static sprite *random_sprites(size_t count, float least_size, uint32_t size_steps) {
    sprite *sprites = test_allocate(count, sizeof *sprites);
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++) {
        sprites[i].position.x = test_random_range(&seed, -7.0f, 7.0f);
        sprites[i].position.y = test_random_range(&seed, -2.0f, 3.0f);
        sprites[i].position.z = test_random_range(&seed, -4.0f, 4.0f);
        sprites[i].size = least_size + (float)(test_random(&seed) % size_steps) / 32.0f;
        const uint32_t color = test_random(&seed);
        sprites[i].cell = (vxp_cell){(uint8_t)color, (uint8_t)(color >> 8), (uint8_t)(color >> 16), 1};
        sprites[i].style = i % 4 == 3 ? ADDITIVE : TRANSLUCENT;
    }
    return sprites;
}

static void emit_style(vxp_world *world, vxp_pool pool, const sprite *sprites, size_t count, uint32_t style) {
    vxp_vec3 *positions = test_allocate(count, sizeof *positions);
    float *sizes = test_allocate(count, sizeof *sizes);
    vxp_cell *cells = test_allocate(count, sizeof *cells);
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.positions = positions;
    arrays.sizes = sizes;
    arrays.cells = cells;
    for (size_t i = 0; i < count; i++) {
        positions[arrays.count] = sprites[i].position;
        sizes[arrays.count] = sprites[i].size;
        cells[arrays.count] = sprites[i].cell;
        arrays.count += sprites[i].style == style;
    }
    const vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_launch_desc launch = test_launch(pool);
    launch.style = style;
    assert_ok(world, vxp_debris_emit_arrays(world, &emit, &launch, &arrays));
    free(positions);
    free(sizes);
    free(cells);
}

static void emit_sprites(vxp_world *world, vxp_pool pool, const sprite *sprites, size_t count) {
    emit_style(world, pool, sprites, count, TRANSLUCENT);
    emit_style(world, pool, sprites, count, ADDITIVE);
}

static int far_first(const void *left, const void *right) {
    const float a = ((const sprite *)left)->in_view[2], b = ((const sprite *)right)->in_view[2];
    return (a > b) - (a < b);
}

typedef struct canvas {
    float colors[TEST_HEIGHT][TEST_WIDTH][3];
    float depths[TEST_HEIGHT][TEST_WIDTH];
} canvas;

/* From the picture without sprites, whose depths are turned back into distances. */
static void start_canvas(const picture *image, canvas *paint) {
    const test_convention *convention = &image->view.convention;
    const float scale = image->view.projection[2][2], offset = image->view.projection[3][2];
    for (int y = 0; y < TEST_HEIGHT; y++) {
        for (int x = 0; x < TEST_WIDTH; x++) {
            const float window = image->depths[y][x];
            const float z = convention->is_zero_to_one ? window : 2.0f * window - 1.0f;
            const float depth = convention->is_orthographic ? (offset - z) / scale : offset / (z + scale);
            paint->depths[y][x] = window == (convention->is_reversed ? 0.0f : 1.0f) ? INFINITY : depth;
            for (int channel = 0; channel < 3; channel++) {
                paint->colors[y][x][channel] = image->colors[y][x][channel];
            }
        }
    }
}

static void paint_sprite(const test_view *view, const sprite *own, canvas *paint) {
    const float depth = -own->in_view[2], radius = own->size / 2.0f;
    const float w = view->convention.is_orthographic ? 1.0f : depth;
    const float across = view->projection[0][0] / w * (float)view->width / 2.0f;
    const float up = view->projection[1][1] / w * (float)view->height / (view->convention.flips_y ? -2.0f : 2.0f);
    const float centre_x = (float)view->x + (float)view->width / 2.0f + own->in_view[0] * across;
    const float centre_y = (float)view->y + (float)view->height / 2.0f + own->in_view[1] * up;
    const float near_fade = view->convention.is_orthographic ? 1.0f : fminf((depth - NEAR_PLANE) / radius, 1.0f);
    const float color[3] = {own->cell.r, own->cell.g, own->cell.b};
    const int reach = (int)(radius * across) + 2;
    for (int y = SDL_max((int)centre_y - reach, view->y); y < SDL_min((int)centre_y + reach, view->y + view->height);
         y++) {
        for (int x = SDL_max((int)centre_x - reach, view->x); x < SDL_min((int)centre_x + reach, view->x + view->width);
             x++) {
            const float apart =
                hypotf(((float)x + 0.5f - centre_x) / across, ((float)y + 0.5f - centre_y) / up) / radius;
            const float soft = SDL_clamp((paint->depths[y][x] - depth + radius) / radius, 0.0f, 1.0f);
            const float alpha =
                opacities[own->style] * powf(fmaxf(1.0f - apart * apart, 0.0f), 2.0f) * soft * near_fade;
            for (int channel = 0; channel < 3; channel++) {
                float *held = &paint->colors[y][x][channel];
                *held = *held * (own->style == ADDITIVE ? 1.0f : 1.0f - alpha) + color[channel] * alpha;
            }
        }
    }
}

/* Returns the pixels that differ from the painter's, after checking that the sprites have changed many. */
static int compare_with_painter(picture *image, sprite *sprites, size_t count) {
    static canvas paint;
    static uint8_t solids[TEST_HEIGHT][TEST_WIDTH][4];
    static float depths[TEST_HEIGHT][TEST_WIDTH];
    image->desc.parts = VXP_DRAW_SOLIDS;
    picture_draw(image, host_boxes, COUNT_OF(host_boxes));
    start_canvas(image, &paint);
    memcpy(solids, image->colors, sizeof solids);
    memcpy(depths, image->depths, sizeof depths);
    for (size_t i = 0; i < count; i++) {
        const vxp_vec3 at = sprites[i].position;
        glm_mat4_mulv3(image->view.view, (vec3){at.x, at.y, at.z}, 1.0f, sprites[i].in_view);
    }
    qsort(sprites, count, sizeof *sprites, far_first);
    for (size_t i = 0; i < count && -sprites[i].in_view[2] > NEAR_PLANE; i++) {
        paint_sprite(&image->view, &sprites[i], &paint);
    }
    image->desc.parts = VXP_DRAW_ALL;
    image->desc.sprite_shade_cell = 0.0f;
    picture_draw(image, host_boxes, COUNT_OF(host_boxes));
    assert_memory_equal(image->depths, depths, sizeof depths);
    int wrong = 0, changed = 0;
    for (int y = 0; y < TEST_HEIGHT; y++) {
        for (int x = 0; x < TEST_WIDTH; x++) {
            float error = 0.0f;
            for (int channel = 0; channel < 3; channel++) {
                error = fmaxf(error,
                              fabsf(fminf(paint.colors[y][x][channel], 255.0f) - (float)image->colors[y][x][channel]));
            }
            wrong += error > 2.0f;
            changed += memcmp(solids[y][x], image->colors[y][x], 3) != 0;
        }
    }
    assert_between(changed, 5000, TEST_WIDTH * TEST_HEIGHT);
    return wrong;
}

/* Two pools, among the host's boxes, a terrain, and a cube that is large enough to be instanced. */
static void sprites_blend_in_depth_order_in_every_convention(void **state) {
    enum { COUNT = 300 };
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_pool pools[] = {sprite_pool(world, 300), sprite_pool(world, 700)};
    sprite *sprites = random_sprites(COUNT, 0.5f, 64);
    /* One is about to pass the eye, and one is behind it. */
    sprites[0] = (sprite){{0.3f, 5.4f, 8.2f}, 2.0f, {255, 0, 0, 1}, TRANSLUCENT, {0}};
    sprites[1].position = (vxp_vec3){0.0f, 7.0f, 10.0f};
    emit_sprites(world, pools[0], sprites, COUNT / 2);
    emit_sprites(world, pools[1], sprites + COUNT / 2, COUNT / 2);
    test_fill(world, test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.25f), (vxp_region){.size = {8, 8, 8}}, 1);
    const vxp_emit_desc cube = {vxp_emit_desc_default().cookie, vxp_pose_at((vxp_vec3){-3.0f, 1.0f, 2.0f}),
                                .size = {1.5f, 1.5f}, .cells = {{0, 200, 0, 1}, {0, 200, 0, 1}}};
    vxp_launch_desc launch = test_launch(pools[0]);
    launch.style = 2;
    assert_ok(world, vxp_debris_emit(world, &cube, &launch, 1));
    for (int i = 0; i < TEST_CONVENTIONS; i++) {
        test_view_create(&image->view, test_conventions[i], (vec3){0.0f, 6.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
        const int wrong = compare_with_painter(image, sprites, COUNT);
        assert_that(wrong == 0, "%d pixels are wrong under the convention \"%s\"", wrong, test_conventions[i].name);
    }
    free(sprites);
    free(image);
}

/* More than a tile holds at once, and more than one texel of the strips for each thread. */
static void a_crowd_gives_the_same_picture_in_any_order_of_emission(void **state) {
    enum { COUNT = 45000 };
    static uint8_t first[TEST_HEIGHT][TEST_WIDTH][4];
    vxp_world *world = *state;
    picture *image = picture_create(world);
    const vxp_pool pool = sprite_pool(world, COUNT);
    sprite *sprites = random_sprites(COUNT, 0.1875f, 4);
    /* Each has a depth of its own, by more than the sort's precision. */
    for (size_t i = 0; i < COUNT; i++) {
        sprites[i].position.x *= 0.6f;
        sprites[i].position.z = 1.0f + (float)(i * 7919 % COUNT) * 1.5e-4f;
    }
    test_view_create(&image->view, test_conventions[5], (vec3){0.0f, 0.0f, 8.4f}, (vec3){0.0f, 0.0f, 0.0f});
    emit_sprites(world, pool, sprites, COUNT);
    assert_int_equal(compare_with_painter(image, sprites, COUNT), 0);
    memcpy(first, image->colors, sizeof first);
    /* The painter has sorted the array. */
    assert_ok(world, vxp_pool_clear(world, pool));
    emit_sprites(world, pool, sprites, COUNT);
    picture_draw(image, host_boxes, COUNT_OF(host_boxes));
    assert_memory_equal(image->colors, first, sizeof first);
    free(sprites);
    free(image);
}

static void past_the_limit_the_highest_slots_are_left_out(void **state) {
    enum { COUNT = 600, LIMIT = 333 };
    vxp_world *world = *state;
    picture *image = picture_create(world);
    sprite *sprites = random_sprites(COUNT, 1.0f, 8);
    for (size_t i = 0; i < COUNT; i++) {
        sprites[i].position =
            (vxp_vec3){sprites[i].position.x / 3.0f, sprites[i].position.y / 2.0f, sprites[i].position.z / 2.0f};
        sprites[i].style = TRANSLUCENT;
    }
    emit_sprites(world, sprite_pool(world, COUNT), sprites, COUNT);
    image->desc.max_sprites = LIMIT;
    assert_int_equal(compare_with_painter(image, sprites, LIMIT), 0);
    free(sprites);
    free(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(sprites_blend_in_depth_order_in_every_convention),
        gpu_test(a_crowd_gives_the_same_picture_in_any_order_of_emission),
        gpu_test(past_the_limit_the_highest_slots_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
