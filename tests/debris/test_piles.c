/* Contacts between particles. */
#include "debris/pouring.h"

#define SIZE 0.1f

static vxp_pool contact_pool(vxp_world *world, uint32_t capacity) {
    const vxp_pool_desc desc = default_pool_desc(capacity, true, SIZE);
    return test_pool(world, &desc);
}

/* A floor whose top is at 0.4, 12 units wide. */
static vxp_terrain wide_floor(vxp_world *world) {
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){120, 24, 120}, SIZE);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {120, 4, 120}}, 1);
    return terrain;
}

typedef struct heap {
    double top, mean_height, top_speed;
    double mean_spacing; /* To the nearest neighbour, in diameters. */
} heap;

static heap measure(vxp_world *world, vxp_pool pool, double floor) {
    const test_particles all = test_read(world, pool);
    heap result = {0};
    for (size_t i = 0; i < all.count; i++) {
        const vxp_vec3 a = all.items[i].position;
        float nearest = SIZE;
        for (size_t j = 0; j < all.count; j++) {
            const vxp_vec3 b = all.items[j].position;
            nearest = j == i ? nearest : fminf(nearest, test_length((vxp_vec3){a.x - b.x, a.y - b.y, a.z - b.z}));
        }
        result.top = fmax(result.top, a.y - floor);
        result.top_speed = fmax(result.top_speed, test_length(all.items[i].velocity));
        result.mean_height += (a.y - floor) / (double)all.count;
        result.mean_spacing += nearest / SIZE / (double)all.count;
    }
    free(all.items);
    return result;
}

static void poured_debris_makes_a_heap_that_sleeps_and_falls_when_undermined(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = wide_floor(world);
    const int count = test_is_flat() ? 400 : 3000;
    const vxp_pool pool = contact_pool(world, (uint32_t)count);
    pour(world, pool, (vxp_vec3){6.0f, 3.2f, 6.0f}, 0.6f, count, 300);
    const int ticks = ticks_until_asleep(world, pool, 400);
    const heap standing = measure(world, pool, 0.4);
    print_message("asleep after %d ticks; top %.2f, mean %.2f, spacing %.3f\n", ticks, standing.top,
                  standing.mean_height, standing.mean_spacing);
    /* That many make a heap with its centre of mass this high, at slopes from 25 to 50 degrees. */
    assert_between(standing.mean_height, test_is_flat() ? 0.43 : 0.2, test_is_flat() ? 0.75 : 0.4);
    assert_between(standing.mean_spacing, 0.93, 1.0);
    const uint64_t hash = test_hash(world, pool);
    test_tick(world, 100);
    assert_int_equal(test_hash(world, pool), hash);

    test_fill(world, terrain, (vxp_region){{0, 1, 0}, {120, 3, 120}}, 0);
    test_tick(world, 45);
    assert_between(measure(world, pool, 0.4).mean_height, -0.3, standing.mean_height - 0.27);
}

/* A close-packed column in a shaft, so that its height is known. */
static void thirty_layers_keep_their_volume_and_do_not_boil(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc shaft = vxp_terrain_desc_default();
    shaft.size = (vxp_ivec3){8, 60, test_is_flat() ? 1 : 8};
    shaft.cell_size = SIZE;
    shaft.border = VXP_BORDER_SOLID;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &shaft, &terrain));
    const vxp_pool pool = contact_pool(world, 2000);
    const float layer = SIZE * sqrtf(test_is_flat() ? 0.75f : 0.5f);
    vxp_vec3 positions[2000];
    size_t count = 0;
    for (int y = 0; y < 30; y++) {
        const int across = 8 - y % 2;
        for (int i = 0; i < (test_is_flat() ? across : across * across); i++) {
            const int row = i / across;
            const float inset = y % 2 == 0 ? 0.5f : 1.0f;
            positions[count++] = (vxp_vec3){((float)(i % across) + inset) * SIZE, SIZE / 2.0f + layer * (float)y,
                                            ((float)row + inset) * SIZE};
        }
    }
    test_emit(world, pool, positions, NULL, count, SIZE, 0);
    const double packed = measure(world, pool, 0.0).mean_height;
    for (int round = 0; round < 8; round++) {
        test_tick(world, 5);
        const heap now = measure(world, pool, 0.0);
        assert_between(now.mean_height / packed, 0.9, 1.01);
        assert_between(now.top_speed, 0.0, 1.0);
    }
    const int ticks = ticks_until_asleep(world, pool, 300);
    const double kept = measure(world, pool, 0.0).mean_height / packed;
    print_message("asleep after %d ticks, with %.1f%% of the packed height\n", 40 + ticks, kept * 100.0);
    assert_between(kept, 0.9, 1.01);
}

static void overlapping_debris_parts_without_exploding(void **state) {
    vxp_world *world = *state;
    assert_ok(world, vxp_world_set_gravity(world, (vxp_vec3){0}));
    const vxp_pool pool = contact_pool(world, 1000);
    vxp_vec3 positions[1000];
    const size_t count = test_is_flat() ? 100 : 1000;
    for (size_t i = 0; i < count; i++) {
        const vxp_ivec3 cell = {(int32_t)i % 10, (int32_t)i / 10 % 10, (int32_t)i / 100};
        positions[i] = (vxp_vec3){(float)cell.x * 0.07f, (float)cell.y * 0.07f, (float)cell.z * 0.07f};
    }
    test_emit(world, pool, positions, NULL, count, SIZE, 0);
    test_tick(world, 90);
    const heap parted = measure(world, pool, 0.0);
    assert_between(parted.top_speed, 0.0, 0.01);
    assert_between(parted.mean_spacing, 0.97, 1.0);
}

static void a_head_on_hit_keeps_momentum(void **state) {
    vxp_world *world = *state;
    assert_ok(world, vxp_world_set_gravity(world, (vxp_vec3){0}));
    vxp_pool_desc desc = test_pool_desc(2);
    desc.contacts = true;
    const vxp_pool pool = test_pool(world, &desc);
    test_emit(world, pool, (vxp_vec3[]){{0.0f, 0.0f, 0.0f}, {0.5f, 0.0f, 0.0f}},
              (vxp_vec3[]){{1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f}}, 2, SIZE, 0);
    test_tick(world, 60);
    const test_particles both = test_read(world, pool);
    assert_near(both.items[0].velocity.x, 0.5, 0.01);
    assert_near(both.items[1].velocity.x, 0.5, 0.01);
    assert_near(both.items[1].position.x - both.items[0].position.x, SIZE, 0.005);
    free(both.items);
}

static void a_heap_comes_down_when_its_bottom_expires(void **state) {
    vxp_world *world = *state;
    wide_floor(world);
    const vxp_pool pool = contact_pool(world, 5);
    const int bottom = test_is_flat() ? 2 : 4;
    vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_launch_desc launch = test_launch(pool);
    launch.life = (vxp_range){2.0f, 2.0f};
    for (int i = 0; i < bottom; i++) {
        emit.pose = vxp_pose_at((vxp_vec3){i % 2 == 0 ? 5.95f : 6.05f, 0.45f, i < 2 ? 5.95f : 6.05f});
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    }
    const float top = 0.05f + SIZE * sqrtf(test_is_flat() ? 0.75f : 0.5f);
    test_emit_one(world, pool, (vxp_vec3){6.0f, 0.4f + top, 6.0f}, (vxp_vec3){0}, SIZE);
    test_tick(world, 110);
    assert_int_equal(test_stats(world, pool).asleep, bottom + 1);
    assert_near(measure(world, pool, 0.4).top, top, 0.015);
    test_tick(world, 50);
    assert_near(measure(world, pool, 0.4).top, 0.05, 0.005);
}

/* Settling is chaotic, and a few particles can keep each other awake; so many small heaps must all come to rest. */
static void every_heap_goes_to_sleep(void **state) {
    vxp_world *world = *state;
    wide_floor(world);
    const int count = test_is_flat() ? 300 : 600;
    const vxp_pool pool = contact_pool(world, (uint32_t)count);
    for (int round = 0; round < (test_is_full() ? 40 : 2); round++) {
        assert_ok(world, vxp_pool_clear(world, pool));
        pour(world, pool, (vxp_vec3){6.0f, 2.5f, 6.0f}, 0.5f, count, 100);
        assert_between(ticks_until_asleep(world, pool, 600), 10, 600);
    }
}

static void a_capsule_ploughs_settled_rubble(void **state) {
    vxp_world *world = *state;
    wide_floor(world);
    const int count = test_is_flat() ? 40 : 600;
    const vxp_pool pool = contact_pool(world, (uint32_t)count);
    pour(world, pool, (vxp_vec3){6.0f, 0.9f, 6.0f}, 1.0f, count, 60);
    ticks_until_asleep(world, pool, 400);
    const test_particles before = test_read(world, pool);
    vxp_collider_desc desc = vxp_collider_desc_default();
    desc.shape = VXP_COLLIDER_CAPSULE;
    desc.pose = vxp_pose_at((vxp_vec3){3.0f, 0.6f, test_is_flat() ? before.items[0].position.z : 6.0f});
    vxp_collider capsule;
    assert_ok(world, vxp_collider_create(world, &desc, &capsule));
    for (int tick = 0; tick < 120; tick++) {
        desc.pose.position.x += 2.0f * (float)TICK;
        assert_ok(world, vxp_collider_move(world, capsule, desc.pose));
        test_tick(world, 1);
    }
    const test_particles after = test_read(world, pool);
    assert_int_equal(after.count, before.count);
    double advance = 0.0;
    int in_the_way = 0;
    for (size_t i = 0; i < after.count; i++) {
        const vxp_vec3 at = after.items[i].position;
        const float beside = test_is_flat() ? 0.0f : at.z - 6.0f;
        assert_between(hypotf(at.x - desc.pose.position.x, beside) + fmaxf(at.y - 1.1f, 0.0f), 0.5, 20.0);
        if (test_is_flat() || fabsf(before.items[i].position.z - 6.0f) < 0.2f) {
            advance += at.x - before.items[i].position.x;
            in_the_way++;
        }
    }
    assert_between(advance / in_the_way, 0.3, 3.0);
    free(before.items);
    free(after.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(poured_debris_makes_a_heap_that_sleeps_and_falls_when_undermined),
        tests_2d_and_3d(every_heap_goes_to_sleep),
        tests_2d_and_3d(thirty_layers_keep_their_volume_and_do_not_boil),
        tests_2d_and_3d(overlapping_debris_parts_without_exploding),
        tests_2d_and_3d(a_head_on_hit_keeps_momentum),
        tests_2d_and_3d(a_heap_comes_down_when_its_bottom_expires),
        tests_2d_and_3d(a_capsule_ploughs_settled_rubble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
