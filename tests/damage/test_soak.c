/* A long game, in which a tower is rebuilt and blown up again and again. The full run has 100,000 ticks, with debris,
 * dust and drawing. The short run has no GL. */
#include "damage/site.h"

enum { ROUND_TICKS = 250, MAX_BODIES = 48, PICTURE_SIDE = 32 };

/* A software renderer would take too long over debris in every round. */
enum { ROUNDS_PER_POOL = 20 };

typedef struct game {
    yard place;
    vxp_terrain level;
    vxp_region tower;
    void *as_built;
    size_t as_built_size;
    vxp_renderer renderer; /* Null without GL. */
} game;

static void add_renderer(game *played) {
    vxp_renderer_desc desc = vxp_renderer_desc_default();
    desc.lighting = VXP_LIGHTING_3D;
    desc.shadow_size = 64;
    const vxp_flash_desc flash = vxp_flash_desc_default();
    assert_ok(played->place.world, vxp_world_set_flash(played->place.world, &flash));
    assert_ok(played->place.world, vxp_renderer_create(played->place.world, &desc, &played->renderer));
}

static vxp_launch_desc add_debris(const game *played) {
    vxp_world *world = played->place.world;
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 512;
    const vxp_dust_desc dust = vxp_dust_desc_default();
    vxp_launch_desc debris = vxp_launch_desc_default();
    assert_ok(world, vxp_pool_create(world, &pool, &debris.pool));
    assert_ok(world, vxp_pool_set_dust(world, debris.pool, &dust));
    assert_ok(world, vxp_terrain_set_debris(world, played->level, &debris));
    return debris;
}

static game start(bool has_gl) {
    game played = {0};
    vxp_world_desc desc = has_gl ? test_gpu_world_desc() : vxp_world_desc_default();
    desc.max_bodies = MAX_BODIES;
    desc.body_bounds_min.y = -5.0f;
    yard_reset(&played.place, &desc);
    vxp_world *world = played.place.world;
    site_set_presets(&played.place);
    played.level = site_tower(&played.place, &played.tower);
    assert_ok(world, vxp_terrain_save(world, played.level, NULL, 0, &played.as_built_size));
    played.as_built = test_allocate(played.as_built_size, 1);
    assert_ok(world,
              vxp_terrain_save(world, played.level, played.as_built, played.as_built_size, &played.as_built_size));
    if (has_gl) {
        add_renderer(&played);
    }
    return played;
}

static void draw(const game *played) {
    const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -13, -4, -25, 1};
    const float projection[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};
    vxp_draw_desc desc = vxp_draw_desc_default();
    desc.camera = vxp_camera_make(view, projection, PICTURE_SIDE, PICTURE_SIDE);
    assert_ok(played->place.world, vxp_renderer_draw(played->place.world, played->renderer, &desc));
}

/* The pieces that the last tick's damage made do not count towards the budget yet. */
static uint32_t count_older_bodies(const yard *place) {
    vxp_body_events news;
    assert_ok(place->world, vxp_world_get_body_events(place->world, &news));
    uint32_t count = yard_stats(place).bodies;
    for (size_t i = 0; i < news.event_count; i++) {
        count -= news.events[i].kind == VXP_BODY_APPEARED;
    }
    return count;
}

/* The rubble of earlier rounds stays, except where the tower is rebuilt. */
static void play_round(const game *played, const vxp_launch_desc *debris, uint64_t *seed) {
    vxp_world *world = played->place.world;
    const vxp_region tower = played->tower;
    vxp_edit_desc clear = vxp_edit_desc_default();
    clear.shape = VXP_SHAPE_BOX;
    clear.position = vec_times((vxp_vec3){(float)tower.min.x + 13.0f, 0.0f, (float)tower.min.z + 13.0f}, CELL);
    clear.half_extents = (vxp_vec3){1.5f, 12.0f, 1.5f};
    assert_ok(world, vxp_world_edit(world, &clear, VXP_ALL_LAYERS, NULL, NULL));
    assert_ok(world, vxp_terrain_restore(world, played->level, played->as_built, played->as_built_size));
    assert_ok(world, vxp_terrain_accept_as_built(world, played->level));
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = vec_plus(clear.position, (vxp_vec3){1.3f, 2.1f, test_random_range(seed, -0.5f, 0.5f)}, 1.0f);
    blast.radius = 1.6f;
    blast.seed = test_random(seed);
    assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, debris, NULL));
    int breaks = 0;
    for (int tick = 0; tick < ROUND_TICKS; tick += 50) {
        const site_damage damage = site_run(&played->place, 50);
        breaks += damage.cracks + damage.impacts;
        if (played->renderer.id != 0) {
            draw(played);
        }
    }
    assert_between(breaks, 5, INFINITY);
    assert_between(count_older_bodies(&played->place), 5, MAX_BODIES);
}

/* Arrays keep the room that the worst collapse so far needed, so the first half sets the level. */
static void memory_stays_flat_over_many_collapses(void **state) {
    (void)state;
    const int rounds = test_is_full() ? 400 : 14;
    const game played = start(test_is_full());
    uint64_t seed = 1;
    double cpu_peaks[2] = {0}, gpu_peaks[2] = {0};
    for (int round = 0; round < rounds; round++) {
        if (test_is_full() && round % ROUNDS_PER_POOL == 0) {
            const vxp_launch_desc debris = add_debris(&played);
            play_round(&played, &debris, &seed);
            assert_ok(played.place.world, vxp_pool_destroy(played.place.world, debris.pool));
        } else {
            play_round(&played, NULL, &seed);
        }
        vxp_world_info info;
        assert_ok(played.place.world, vxp_world_get_info(played.place.world, &info));
        const int half = round >= rounds / 2;
        cpu_peaks[half] = fmax(cpu_peaks[half], (double)info.cpu_bytes);
        gpu_peaks[half] = fmax(gpu_peaks[half], (double)info.gpu_bytes);
    }
    print_message("peaks of the two halves: %.0f and %.0f bytes on the CPU, %.0f and %.0f on the GPU\n", cpu_peaks[0],
                  cpu_peaks[1], gpu_peaks[0], gpu_peaks[1]);
    assert_between(cpu_peaks[1], 1.0, 1.1 * cpu_peaks[0]);
    assert_between(gpu_peaks[1], 0.0, 1.1 * gpu_peaks[0]);
    free(played.as_built);
    vxp_world_destroy(played.place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stays_flat_over_many_collapses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
