/* Queries of the whole world against a loop over its terrains, from one thread and from several. */
#include "support/grids.h"

#include <SDL.h>

enum { TERRAINS = 60, THREADS = 4, ROUNDS = 400 };

typedef struct clutter {
    vxp_world *world;
    vxp_terrain terrains[TERRAINS];
} clutter;

static uint8_t lumps(vxp_vec3 point, const void *user) {
    (void)user;
    return sinf(point.x * 2.1f) + sinf(point.y * 2.7f + 1.0f) + sinf(point.z * 1.9f) > 0.6f;
}

/* Every tenth is 2D, and every seventh is a twin of the one before, so that hits tie. */
static clutter make_clutter(vxp_world *world) {
    clutter made = {.world = world};
    uint64_t seed = 3;
    vxp_terrain_desc desc;
    for (int i = 0; i < TERRAINS; i++) {
        if (i % 7 != 6) {
            const float cell_size = test_random_range(&seed, 0.1f, 0.4f);
            desc =
                grid_desc((vxp_ivec3){i == 1 ? 150 : 14, 11, i % 10 == 0 ? 1 : 17}, cell_size, vec_random(&seed, 8.0f));
            desc.pose.rotation = i % 20 == 0 ? desc.pose.rotation : quat_random(&seed);
            desc.layers = 1u << (i % 3);
        }
        made.terrains[i] = grid_create(world, &desc, lumps, NULL);
    }
    const vxp_collider_desc collider = vxp_collider_desc_default();
    assert_ok(world, vxp_collider_create(world, &collider, &(vxp_collider){0}));
    return made;
}

typedef enum query_kind { RAY, SPHERE, CAPSULE, NEAREST, QUERY_KINDS } query_kind;

typedef struct question {
    query_kind kind;
    vxp_capsule capsule;
    vxp_vec3 translation;
    float max_distance;
    uint64_t mask;
} question;

static question random_question(uint64_t *seed) {
    question asked = {.kind = (query_kind)(test_random(seed) % QUERY_KINDS)};
    asked.capsule.a = vec_random(seed, 11.0f);
    asked.capsule.b = vec_plus(asked.capsule.a, vec_random(seed, 2.0f), 1.0f);
    asked.capsule.radius = test_random_range(seed, 0.05f, 0.6f);
    asked.translation = vec_random(seed, 12.0f);
    asked.max_distance = test_random_range(seed, 0.0f, 5.0f);
    asked.mask = test_random(seed) % 8;
    return asked;
}

static vxp_result ask_world(vxp_world *world, const question *asked, vxp_hit *hit) {
    const vxp_capsule capsule = asked->capsule;
    switch (asked->kind) {
    case RAY:
        return vxp_world_cast_ray(world, capsule.a, asked->translation, asked->mask, hit);
    case SPHERE:
        return vxp_world_cast_sphere(world, capsule.a, capsule.radius, asked->translation, asked->mask, hit);
    case CAPSULE:
        return vxp_world_cast_capsule(world, capsule, asked->translation, asked->mask, hit);
    default:
        return vxp_world_find_nearest(world, capsule.a, asked->max_distance, asked->mask, hit);
    }
}

static vxp_result ask_terrain(vxp_world *world, vxp_terrain terrain, const question *asked, vxp_hit *hit) {
    const vxp_capsule capsule = asked->capsule;
    switch (asked->kind) {
    case RAY:
        return vxp_terrain_cast_ray(world, terrain, capsule.a, asked->translation, hit);
    case SPHERE:
        return vxp_terrain_cast_sphere(world, terrain, capsule.a, capsule.radius, asked->translation, hit);
    case CAPSULE:
        return vxp_terrain_cast_capsule(world, terrain, capsule, asked->translation, hit);
    default:
        return vxp_terrain_find_nearest(world, terrain, capsule.a, asked->max_distance, hit);
    }
}

/* Returns whether anything was hit. */
static bool check_question(const clutter *scene, const question *asked) {
    vxp_world *world = scene->world;
    vxp_hit best = {0}, hit;
    vxp_terrain reached[TERRAINS], listed[3];
    size_t reached_count = 0, count;
    bool is_inside = false;
    for (int i = 0; i < TERRAINS; i++) {
        if ((grid_info(world, scene->terrains[i]).layers & asked->mask) == 0) {
            continue;
        }
        bool overlaps;
        vxp_cell cell;
        assert_ok(world, ask_terrain(world, scene->terrains[i], asked, &hit));
        assert_ok(world, vxp_terrain_overlap(world, scene->terrains[i], asked->capsule, &overlaps));
        assert_ok(world, vxp_terrain_get_cell(world, scene->terrains[i], asked->capsule.a, &cell));
        is_inside |= cell.material != 0;
        best = hit.found && (!best.found || hit.distance < best.distance) ? hit : best;
        reached[reached_count] = scene->terrains[i];
        reached_count += overlaps;
    }
    best = is_inside && best.distance > 0.0f ? (vxp_hit){0} : best;
    assert_ok(world, ask_world(world, asked, &hit));
    assert_int_equal(hit.found, best.found);
    assert_int_equal(hit.terrain.id, best.terrain.id);
    assert_near(hit.distance, best.distance, 0.0);
    assert_near(vec_distance(hit.point, best.point), 0.0, 1.0e-5);
    assert_ok(world, vxp_world_overlap(world, asked->capsule, asked->mask, listed, COUNT_OF(listed), &count));
    assert_int_equal(count, reached_count);
    for (size_t i = 0; i < count && i < COUNT_OF(listed); i++) {
        assert_int_equal(listed[i].id, reached[i].id);
    }
    return hit.found;
}

static void the_world_answers_as_its_terrains_do_while_they_move(void **state) {
    vxp_world *world = *state;
    const clutter scene = make_clutter(world);
    uint64_t seed = 4;
    int hits = 0;
    for (int round = 0; round < 3000; round++) {
        const question asked = random_question(&seed);
        hits += check_question(&scene, &asked);
        const vxp_terrain changed = scene.terrains[test_random(&seed) % (TERRAINS / 2)];
        vxp_pose pose = grid_info(world, changed).pose;
        pose.position = vec_random(&seed, 8.0f);
        assert_ok(world,
                  round % 2 ? vxp_terrain_set_pose(world, changed, pose) : vxp_terrain_teleport(world, changed, pose));
        assert_ok(world, vxp_terrain_set_layers(world, changed, 1u << (round % 3)));
        assert_ok(world, vxp_world_step(world, 0.004));
    }
    assert_between(hits, 900, 2400);
}

static void rays_and_long_capsules_cross_the_empty_pages_of_a_large_terrain(void **state) {
    vxp_world *world = *state;
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        const vxp_terrain_desc desc = grid_desc((vxp_ivec3){4001, 700, is_2d ? 1 : 3003}, 1.0f, (vxp_vec3){0});
        vxp_terrain terrain;
        assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
        uint64_t seed = 5;
        for (int round = 0; round < 60; round++) {
            const vxp_vec3 middle = {2000.0f, 350.0f, 1500.0f}, offset = vec_random(&seed, 1.0f);
            const vxp_ivec3 place = {(int32_t)(middle.x + offset.x * 2000.0f), (int32_t)(middle.y + offset.y * 349.0f),
                                     is_2d ? 0 : (int32_t)(middle.z + offset.z * 1500.0f)};
            const vxp_region region = {place, {1, 1, 1}};
            assert_ok(world, vxp_terrain_write(world, terrain, region, &(vxp_cell){9, 9, 9, 1}));
            const vxp_vec3 target = {(float)place.x + 0.5f, (float)place.y + 0.5f, (float)place.z + 0.5f};
            const vxp_vec3 way = vec_random(&seed, 3000.0f), start = vec_plus(target, way, -0.7f);
            vxp_hit hit;
            assert_ok(world, vxp_world_cast_ray(world, start, way, VXP_ALL_LAYERS, &hit));
            assert_true(hit.found);
            assert_memory_equal(&hit.place, &place, sizeof place);

            /* The same line as a capsule, and then moved aside and swept back. */
            const vxp_vec3 across = vec_times((vxp_vec3){-way.y, way.x, 0.0f}, 20.0f / hypotf(way.x, way.y));
            vxp_capsule beam = {start, vec_plus(start, way, 1.0f), 0.3f};
            size_t count;
            assert_ok(world, vxp_world_overlap(world, beam, VXP_ALL_LAYERS, NULL, 0, &count));
            assert_int_equal(count, 1);
            beam = (vxp_capsule){vec_plus(beam.a, across, 1.0f), vec_plus(beam.b, across, 1.0f), 0.3f};
            assert_ok(world, vxp_world_cast_capsule(world, beam, vec_times(across, -2.0f), VXP_ALL_LAYERS, &hit));
            assert_between(hit.distance, 18.9, 19.21);
            assert_ok(world, vxp_terrain_write(world, terrain, region, &(vxp_cell){0}));
        }
    }
}

typedef struct asker {
    const clutter *scene;
    vxp_terrain flat; /* Its own, since outlines are lent by terrain. */
    double sum;
} asker;

/* cmocka's assertions work on one thread only, so the answers and the results are summed. */
static int ask_everything(void *user) {
    asker *self = user;
    vxp_world *world = self->scene->world;
    vxp_mover_desc body = vxp_mover_desc_default();
    body.mass = body.push_force = 0.0f;
    uint64_t seed = 6;
    for (int round = 0; round < ROUNDS; round++) {
        question asked = random_question(&seed);
        asked.capsule.a.x = round % 9 == 0 ? NAN : asked.capsule.a.x;
        vxp_terrain terrain = {0};
        vxp_terrain_info info = {0};
        vxp_hit hits[2] = {{0}};
        vxp_cell cell = {0};
        vxp_mover movers[2] = {{.position = asked.capsule.b}, {.position = asked.capsule.b}};
        const vxp_outline *outlines;
        size_t counts[2] = {0};
        bool overlaps = false;
        self->sum += (double)vxp_world_find_terrain(world, (uint64_t)round % (TERRAINS + 5), &terrain);
        self->sum += (double)vxp_terrain_get_info(world, terrain, &info);
        self->sum += ask_world(world, &asked, &hits[0]) + ask_terrain(world, terrain, &asked, &hits[1]);
        self->sum += (double)vxp_terrain_get_cell(world, terrain, asked.capsule.a, &cell);
        self->sum += (double)vxp_terrain_overlap(world, terrain, asked.capsule, &overlaps);
        self->sum += (double)vxp_world_overlap(world, asked.capsule, asked.mask, NULL, 0, &counts[0]);
        self->sum += (double)vxp_mover_step(world, terrain, &body, 0.1f, &movers[0]);
        self->sum += (double)vxp_world_step_mover(world, &body, 0.1f, asked.mask, &movers[1]);
        self->sum += (double)vxp_terrain_trace_outlines(world, self->flat, (vxp_region){.size = {14, 11, 1}}, 0.0f,
                                                        &outlines, &counts[1]);
        self->sum += hits[0].distance + hits[1].distance + info.cell_size + movers[0].position.y + movers[1].position.y;
        self->sum += (double)(counts[0] + counts[1] + overlaps + cell.material);
    }
    return 0;
}

/* scripts/test --threads runs this under ThreadSanitizer. Some of the calls fail. */
static void threads_may_ask_at_once(void **state) {
    const clutter scene = make_clutter(*state);
    vxp_terrain_desc flat = grid_desc((vxp_ivec3){14, 11, 1}, 0.3f, (vxp_vec3){0});
    flat.layers = 0;
    asker askers[THREADS + 1];
    for (int i = 0; i <= THREADS; i++) {
        askers[i] = (asker){&scene, grid_create(*state, &flat, lumps, NULL), 0.0};
    }
    ask_everything(&askers[THREADS]);
    SDL_Thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        threads[i] = SDL_CreateThread(ask_everything, "asker", &askers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        SDL_WaitThread(threads[i], NULL);
        assert_near(askers[i].sum, askers[THREADS].sum, 0.0);
    }
    assert_non_null(strstr(vxp_world_error(*state), "vxp_"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(the_world_answers_as_its_terrains_do_while_they_move),
                                       cpu_test(rays_and_long_capsules_cross_the_empty_pages_of_a_large_terrain),
                                       cpu_test(threads_may_ask_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
