/* Many bodies, and large ones: rest, saves and a lack of memory. */
#include "bodies/pile.h"

static float deepest_overlap(const pile *heap) {
    float deepest = 0.0f;
    for (uint32_t i = 0; i < heap->count; i++) {
        const vxp_vec3 center = yard_body(&heap->place, heap->bodies[i]).center;
        deepest = center.y < 1.2f ? fmaxf(deepest, yard_overlap(&heap->place, heap->bodies[i], heap->floor)) : deepest;
        for (uint32_t k = 0; k < i; k++) {
            if (vec_distance(center, yard_body(&heap->place, heap->bodies[k]).center) < 2.0f) {
                deepest = fmaxf(deepest, yard_overlap(&heap->place, heap->bodies[i], heap->bodies[k]));
            }
        }
    }
    return deepest;
}

static void a_pile_sleeps_within_12_seconds_with_no_deep_overlap(void **state) {
    (void)state;
    static pile heap;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.body_restitution = 0.0f;
    for (int kind = HOST_RUBBLE_CHUNKS; kind <= HOST_RUBBLE_SLABS; kind++) {
        pour(&heap, desc,
             (host_rubble_desc){(host_rubble_kind)kind, test_is_full() ? 500 : 100, test_is_full() ? 7 : 4, 1});
        const int ticks = yard_settle(&heap.place, 12 * 60);
        const float overlap = deepest_overlap(&heap);
        print_message("asleep after %.1f s, with overlaps of up to %.2f cells\n", ticks * TICK, overlap);
        assert_between(overlap, 0.0, 0.5);
        vxp_world_destroy(heap.place.world);
    }
}

static uint64_t hash_after(const yard *place, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(place->world, vxp_world_step(place->world, 1.0 / 144.0));
    }
    uint64_t hash;
    assert_ok(place->world, vxp_world_hash(place->world, &hash));
    return hash;
}

/* Some bodies sleep, some fall, and the floor is carved just before each save. */
static void a_save_in_the_middle_of_a_collapse_resumes_to_the_same_bits(void **state) {
    (void)state;
    static pile heap;
    static uint8_t bytes[1 << 20];
    pour(&heap, vxp_world_desc_default(), (host_rubble_desc){HOST_RUBBLE_SLABS, 24, 2, 3});
    yard copy = {0};
    yard_reset(&copy, NULL);
    uint32_t most_asleep = 0;
    for (int round = 0; round < 14; round++) {
        yard_crate(&heap.place, (vxp_ivec3){4, 4, 4},
                   (vxp_vec3){9.0f, 0.2f + 0.4f * (float)(round % 2), (float)(round - round % 2)}, 1);
        yard_carve(&heap.place, heap.floor, (vxp_vec3){(float)(round % 3), 0, 0},
                   (vxp_vec3){0.3f, 0.1f * (float)(round % 4), 0.3f});
        size_t size;
        assert_ok(heap.place.world, vxp_world_save(heap.place.world, bytes, sizeof bytes, &size));
        assert_ok(copy.world, vxp_world_load(copy.world, bytes, size));
        assert_int_equal(yard_stats(&copy).asleep, yard_stats(&heap.place).asleep);
        most_asleep = yard_stats(&copy).asleep;
        const uint64_t expected = hash_after(&heap.place, 77), digest = digest_of(&heap);
        assert_int_equal(hash_after(&copy, 77), expected);
        assert_ok(heap.place.world, vxp_world_restore(heap.place.world, bytes, size));
        hash_after(&heap.place, 77);
        assert_int_equal(digest_of(&heap), digest);
    }
    assert_between(most_asleep, 6, 38);
    vxp_world_destroy(copy.world);
    vxp_world_destroy(heap.place.world);
}

static uint8_t tower_rule(vxp_vec3 point, const void *is_2d) {
    const float across = fmaxf(fabsf(point.x - 1.5f), *(const bool *)is_2d ? 0.0f : fabsf(point.z - 1.5f));
    return across > 0.9f || fmodf(point.y, 3.0f) < 0.3f;
}

static uint8_t rough_rule(vxp_vec3 point, const void *user) {
    (void)user;
    return point.y < 0.8f + (point.x > 6.0f ? 0.3f * sinf(point.x * 1.3f) * cosf(point.z * 1.7f) : 0.0f);
}

/* In 3D it has over 100,000 cells. Its foot is cut like a tree's, and then cut through. */
YARD_TEST(a_tower_topples_lands_and_comes_to_rest) {
    vxp_world *world = place->world;
    const vxp_terrain_desc ground_desc =
        yard_desc(place, (vxp_ivec3){340, 12, 80}, (vxp_vec3){13.0f, -0.2f, 0}, no_turn, false);
    const vxp_terrain ground = grid_create(world, &ground_desc, rough_rule, NULL);
    vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){30, 190, 30}, (vxp_vec3){0, 9.5f, 0}, no_turn, false);
    desc.loose = VXP_LOOSE_FALL;
    const vxp_terrain stump = grid_create(world, &desc, tower_rule, &place->is_2d);
    yard_carve(place, stump, (vxp_vec3){0.5f, 1.1f, 0}, (vxp_vec3){1.6f, 0.6f, 2});
    yard_carve(place, stump, (vxp_vec3){-1.5f, 1.65f, 0}, (vxp_vec3){0.5f, 0.05f, 2});
    yard_step(place, 1);
    vxp_body_events events;
    assert_ok(world, vxp_world_get_body_events(world, &events));
    assert_true(events.event_count == 2 && events.events[0].cells > (place->is_2d ? 2000 : 100000));
    const vxp_terrain tower = events.events[0].terrain;
    print_message("at rest after %.1f s\n", yard_settle(place, 12 * 60) * TICK);
    assert_between(yard_tilt(place, tower), 80.0f * DEGREE, 100.0f * DEGREE);
    assert_between(yard_body(place, tower).center.y, 1.3, 2.8);
    assert_between(fmaxf(yard_overlap(place, tower, ground), yard_overlap(place, stump, tower)), 0.0, 0.5);
}

typedef struct ration {
    int left; /* Allocations until one fails; negative for never. */
    int live;
} ration;

static void *allocate_ration(void *user, size_t bytes) {
    ration *memory = user;
    void *block = memory->left-- != 0 ? malloc(bytes) : NULL;
    memory->live += block != NULL;
    return block;
}

static void release_ration(void *user, void *block) {
    ((ration *)user)->live--;
    free(block);
}

static void a_tick_without_memory_holds_the_bodies_and_is_counted(void **state) {
    (void)state;
    ration memory = {-1, 0};
    vxp_world_desc desc = vxp_world_desc_default();
    desc.allocate = allocate_ration;
    desc.release = release_ration;
    desc.user = &memory;
    uint64_t stalls = 0;
    for (int failing = 0; failing < 90; failing++) {
        yard place = {0};
        memory.left = -1;
        yard_reset(&place, &desc);
        yard_block(&place, (vxp_ivec3){50, 3, 60}, (vxp_vec3){0, -0.15f, 0});
        yard_crate(&place, (vxp_ivec3){6, 6, 6}, (vxp_vec3){0, 0.7f, 0}, 1);
        const vxp_terrain upper = yard_crate(&place, (vxp_ivec3){6, 6, 6}, (vxp_vec3){0, 1.6f, 0}, 1);
        memory.left = failing;
        yard_settle(&place, 200);
        assert_near(yard_body(&place, upper).center.y, 0.9, 0.003);
        stalls += yard_stats(&place).stalled_ticks;
        vxp_world_destroy(place.world);
        assert_int_equal(memory.live, 0);
    }
    assert_between((double)stalls, 15, 89);
}

static void *allocate_counted(void *calls, size_t bytes) {
    ++*(int *)calls;
    return malloc(bytes);
}

static void release_counted(void *calls, void *block) {
    (void)calls;
    free(block);
}

/* The plates cover more of the floor than it keeps collision data for when few bodies are awake. */
static void bodies_that_cover_a_wide_floor_have_its_collision_data_built_once(void **state) {
    (void)state;
    int calls = 0;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.allocate = allocate_counted;
    desc.release = release_counted;
    desc.user = &calls;
    yard place = {0};
    yard_reset(&place, &desc);
    const vxp_terrain_desc floor_desc =
        yard_desc(&place, (vxp_ivec3){1200, 8, 1200}, (vxp_vec3){0, -0.4f, 0}, no_turn, false);
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.half_extents = (vxp_vec3){70, 1, 70};
    vxp_terrain floor;
    assert_ok(place.world, vxp_terrain_create(place.world, &floor_desc, &floor));
    assert_ok(place.world, vxp_terrain_edit(place.world, floor, &fill, NULL, NULL));
    for (int i = 0; i < 36 * 36; i++) {
        const int row = i / 36;
        yard_crate(&place, (vxp_ivec3){23, 1, 23},
                   (vxp_vec3){3.2f * (float)(i % 36) - 56.0f, 0.05f, 3.2f * (float)row - 56.0f}, 1);
    }
    yard_step(&place, 3);
    assert_between(calls, 40000, INFINITY);
    calls = 0;
    assert_ok(place.world, vxp_world_set_gravity(place.world, (vxp_vec3){0, -9.0f, 0}));
    yard_step(&place, 3);
    assert_between(calls, 0, 10);
    vxp_world_destroy(place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_sleeps_within_12_seconds_with_no_deep_overlap),
        cmocka_unit_test(a_save_in_the_middle_of_a_collapse_resumes_to_the_same_bits),
        cmocka_unit_test(a_tower_topples_lands_and_comes_to_rest),
        cmocka_unit_test(a_tick_without_memory_holds_the_bodies_and_is_counted),
        cmocka_unit_test(bodies_that_cover_a_wide_floor_have_its_collision_data_built_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
