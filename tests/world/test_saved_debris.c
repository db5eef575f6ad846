/* Every kind of particle in a world that version 0.1 saved must go on from where it was.
 *
 * The fixture is this file's scene at tick 120. It has an emitter's stream in flight, a sleeping heap with contacts,
 * and in a second pool cubes that are stuck to a wall, asleep on the floor, asleep on a depth surface, and waiting for
 * a shatter's wave. */
#include "support/view.h"

#include <stdio.h>

enum { HEAP = 1, STREAM, STUCK, ON_FLOOR, ON_DEPTH, WAITING };
enum { SAVED_TICK = 120, HEAP_COUNT = 14, WAITING_COUNT = 4, MAX_FIXTURE_BYTES = 16384 };

#define CUBE 0.25f
#define STREAM_RATE 7.3f

static const vxp_region wall = {{14, 2, 0}, {2, 14, 16}};
static const vxp_region floor_cells = {{0, 0, 0}, {16, 2, 16}};
static const test_box table = {{-2.0f, 1.4f, 0.0f}, {1.0f, 0.1f, 1.0f}, 0.0f};

typedef struct scene {
    vxp_world *world;
    vxp_terrain terrain;
    vxp_pool piling, plain;
    vxp_depth_view depth_view;
} scene;

static void capture(const scene *at, size_t box_count) {
    test_view view;
    test_view_create(&view, test_conventions[0], (vec3){0.0f, 6.0f, 9.0f}, (vec3){0.0f, 0.0f, 0.0f});
    vxp_capture_desc desc = vxp_capture_desc_default();
    desc.camera = test_camera(&view);
    desc.source = VXP_DEPTH_TEXTURE;
    glGenTextures(1, &desc.gl_depth);
    test_view_write_depth(&view, &table, box_count, desc.gl_depth);
    assert_ok(at->world, vxp_depth_view_capture(at->world, at->depth_view, &desc));
    glDeleteTextures(1, &desc.gl_depth);
}

/* The objects of the saved world, with no cells and no debris. */
static scene make_scene(vxp_world *world) {
    scene made = {.world = world, .terrain = test_terrain(world, (vxp_ivec3){16, 16, 16}, CUBE)};
    vxp_pool_desc desc = test_pool_desc(300);
    desc.friction = 0.6f;
    made.plain = test_pool(world, &desc);
    desc.contacts = true;
    desc.contact_size = CUBE;
    made.piling = test_pool(world, &desc);
    vxp_style_desc sticky = vxp_style_desc_default();
    sticky.impact = VXP_IMPACT_STICK;
    assert_ok(world, vxp_pool_set_style(world, made.plain, 1, &sticky));

    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){50.0f, 0.0f, 0.0f};
    vxp_launch_desc launch = test_launch(made.piling);
    launch.tag = STREAM;
    launch.velocity.x = 3.0f;
    assert_ok(world, vxp_emitter_create(world, &emit, &launch, STREAM_RATE, &(vxp_emitter){0}));
    const vxp_depth_view_desc view = vxp_depth_view_desc_default();
    assert_ok(world, vxp_depth_view_create(world, &view, &made.depth_view));
    capture(&made, 1);
    return made;
}

static scene restored_scene(vxp_world *world) {
    const scene made = make_scene(world);
    static uint8_t bytes[MAX_FIXTURE_BYTES];
    FILE *file = fopen(FIXTURES "/world_v1_debris.vxw", "rb");
    assert_that(file != NULL, "the fixture is missing");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_ok(world, vxp_world_restore(world, bytes, size));
    return made;
}

static test_particles tagged(const scene *at, vxp_pool pool, uint32_t tag) {
    test_particles all = test_read(at->world, pool);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].tag == tag) {
            all.items[kept++] = all.items[i];
        }
    }
    all.count = kept;
    return all;
}

static vxp_particle only_tagged(const scene *at, uint32_t tag) {
    const test_particles found = tagged(at, at->plain, tag);
    assert_int_equal(found.count, 1);
    const vxp_particle particle = found.items[0];
    free(found.items);
    return particle;
}

static void the_stream_keeps_its_flight_and_its_rate(void **state) {
    const scene at = restored_scene(*state);
    test_tick(at.world, 20);
    const test_particles stream = tagged(&at, at.piling, STREAM);
    /* It would be one fewer without the part of a particle that was left over at the save. */
    assert_int_equal(stream.count, (size_t)(STREAM_RATE * (SAVED_TICK + 20) * TICK));
    for (size_t i = 0; i < stream.count; i++) {
        const double age = (stream.items[i].position.x - 50.0) / 3.0;
        assert_near(age, (SAVED_TICK + 20) * TICK - (double)(i + 1) / STREAM_RATE, 1.01 * TICK);
        assert_near(stream.items[i].position.y, -GRAVITY * age * age / 2.0, 0.01);
    }
    free(stream.items);
}

static void the_heap_sleeps_on_until_its_floor_goes(void **state) {
    const scene at = restored_scene(*state);
    const test_particles before = tagged(&at, at.piling, HEAP);
    test_tick(at.world, 30);
    const test_particles later = tagged(&at, at.piling, HEAP);
    test_fill(at.world, at.terrain, floor_cells, 0);
    test_tick(at.world, 40);
    const test_particles fallen = tagged(&at, at.piling, HEAP);
    assert_true(before.count == HEAP_COUNT && later.count == HEAP_COUNT && fallen.count == HEAP_COUNT);
    for (size_t i = 0; i < HEAP_COUNT; i++) {
        assert_true(later.items[i].is_asleep);
        assert_memory_equal(&later.items[i].position, &before.items[i].position, sizeof(vxp_vec3));
        assert_between(before.items[i].position.y - fallen.items[i].position.y, 1.2, 2.3);
    }
    assert_between(before.items[HEAP_COUNT - 1].position.y, 0.5 + 1.7 * CUBE, 0.5 + 2.0 * CUBE);
    free(before.items);
    free(later.items);
    free(fallen.items);
}

static void each_sleeper_stays_until_its_own_support_goes(void **state) {
    const scene at = restored_scene(*state);
    const double heights[] = {[STUCK] = 2.98, [ON_FLOOR] = 0.625, [ON_DEPTH] = 1.625};
    for (uint32_t next = STUCK; next <= ON_DEPTH; next++) {
        for (uint32_t tag = next; tag <= ON_DEPTH; tag++) {
            assert_true(only_tagged(&at, tag).is_asleep);
            assert_near(only_tagged(&at, tag).position.y, heights[tag], 0.02);
        }
        if (next == ON_DEPTH) {
            capture(&at, 0);
        } else {
            test_fill(at.world, at.terrain, next == STUCK ? wall : floor_cells, 0);
        }
        test_tick(at.world, 15);
        assert_near(only_tagged(&at, next).velocity.y, -GRAVITY * 15.0 * TICK, 0.2);
    }
}

/* The wave reaches cube i at tick 110 + 10 i. */
static void waiting_cubes_leave_as_the_wave_reaches_them(void **state) {
    const scene at = restored_scene(*state);
    test_tick(at.world, 15);
    const test_particles cubes = tagged(&at, at.plain, WAITING);
    assert_int_equal(cubes.count, WAITING_COUNT);
    for (size_t i = 0; i < WAITING_COUNT; i++) {
        const double falling = fmax(SAVED_TICK + 15 - 110.0 - 10.0 * (double)i, 0.0) * TICK;
        assert_near(cubes.items[i].velocity.y, -GRAVITY * falling, 1.01 * GRAVITY * TICK);
        assert_int_equal(cubes.items[i].cell.r, 10 + i);
    }
    assert_near(cubes.items[WAITING_COUNT - 1].position.y, 30.5, 0.0);
    free(cubes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(the_stream_keeps_its_flight_and_its_rate),
        gpu_test(the_heap_sleeps_on_until_its_floor_goes),
        gpu_test(each_sleeper_stays_until_its_own_support_goes),
        gpu_test(waiting_cubes_leave_as_the_wave_reaches_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
