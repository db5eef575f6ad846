/* A server without GL plays a match of blasts in a collapsing town. A client with another frame rate and three threads
 * replays its edits, and so does a late joiner, from a snapshot.
 *
 * With a path as its argument, the program keeps the match in that file, or replays the one that is there. CI uses that
 * to give the server and the clients different compilers. */
#include "host/jobs.h"
#include "support/files.h"

#include <stdio.h>

#define BLASTS 200
#define TICKS_BETWEEN 2
#define JOIN_AT 90
#define TOWERS 6

typedef struct match {
    struct turn {
        uint64_t tick, hash; /* The hash is the server's, after the blast. */
        uint64_t size;
        uint8_t bytes[64 * VXP_EDIT_BYTES];
    } turns[BLASTS];
    uint64_t snapshot_size;
    uint8_t snapshot[1 << 21];
} match;

static const char *match_path;

static uint64_t world_hash(vxp_world *world) {
    uint64_t hash;
    assert_ok(world, vxp_world_hash(world, &hash));
    return hash;
}

static uint64_t tick_of(vxp_world *world) {
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    return info.tick;
}

static void fill_box(vxp_world *world, vxp_vec3 center, vxp_vec3 half_extents, uint8_t material) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_FILL;
    edit.shape = VXP_SHAPE_BOX;
    edit.position = center;
    edit.half_extents = half_extents;
    edit.cell.material = material;
    assert_ok(world, vxp_world_edit(world, &edit, VXP_ALL_LAYERS, NULL, NULL));
}

/* Thin towers with wide floors, on indestructible ground. Each world cracks and shatters them by itself. */
static void build_town(vxp_world *world, bool is_2d) {
    vxp_material_desc bedrock = vxp_material_desc_default();
    bedrock.hardness = VXP_INDESTRUCTIBLE;
    assert_ok(world, vxp_material_set(world, 2, &bedrock));
    const vxp_material_desc concrete = vxp_material_desc_preset(VXP_MATERIAL_CONCRETE);
    assert_ok(world, vxp_material_set(world, 1, &concrete));
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){160, 64, is_2d ? 1 : 32};
    desc.cell_size = 0.25f;
    desc.loose = VXP_LOOSE_FALL;
    desc.min_piece_cells = 8;
    assert_ok(world, vxp_terrain_create(world, &desc, &(vxp_terrain){0}));
    fill_box(world, (vxp_vec3){20.0f, 0.5f, 4.0f}, (vxp_vec3){20.0f, 0.5f, 4.0f}, 2);
    for (int tower = 0; tower < TOWERS; tower++) {
        const float x = 5.0f + 6.0f * (float)tower;
        fill_box(world, (vxp_vec3){x, 8.0f, 4.0f}, (vxp_vec3){0.25f, 7.0f, 0.25f}, 1);
        for (int floor = 1; floor <= 5; floor++) {
            fill_box(world, (vxp_vec3){x, 3.0f * (float)floor, 4.0f}, (vxp_vec3){2.0f, 0.25f, 0.5f}, 1);
        }
    }
}

static void serve(match *record, bool is_2d) {
    const vxp_world_desc desc = vxp_world_desc_default();
    vxp_world *world = test_world(&desc);
    build_town(world, is_2d);
    uint64_t random = 1;
    size_t size, pieces = 0, blasted_pieces = 0, causes[2] = {0};
    for (int i = 0; i < BLASTS; i++) {
        struct turn *turn = &record->turns[i];
        assert_ok(world, vxp_world_step(world, TICKS_BETWEEN / 60.0));
        const vxp_damage *damage;
        assert_ok(world, vxp_world_get_damage(world, &damage, &size));
        for (size_t k = 0; k < size; k++) {
            causes[damage[k].cause]++;
        }
        if (i == JOIN_AT) {
            assert_ok(world, vxp_world_save(world, record->snapshot, sizeof record->snapshot, &size));
            record->snapshot_size = size;
        }
        vxp_explosion_desc blast = vxp_explosion_desc_default();
        blast.center.x = 5.0f + 6.0f * (float)(i % TOWERS) + test_random_range(&random, -0.8f, 0.8f);
        blast.center.y = test_random_range(&random, 1.0f, 15.0f - 0.05f * (float)i);
        blast.center.z = 4.0f;
        blast.radius = 0.7f;
        vxp_world_edit_report report;
        assert_ok(world,
                  vxp_world_serialize_explosion(world, &blast, VXP_ALL_LAYERS, turn->bytes, sizeof turn->bytes, &size));
        assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, NULL, &report));
        turn->size = size;
        turn->tick = tick_of(world);
        turn->hash = world_hash(world);
        pieces += report.piece_count;
        blasted_pieces += report.terrain_count > 1;
    }
    assert_true(pieces >= 15 && blasted_pieces >= 5 && causes[VXP_DAMAGE_STRESS] > 0 && causes[VXP_DAMAGE_IMPACT] > 0);
    vxp_world_destroy(world);
}

static void follow(vxp_world *world, const match *record, int first, double frame_rate, const vxp_launch_desc *debris) {
    for (int i = first; i < BLASTS; i++) {
        const struct turn *turn = &record->turns[i];
        while (tick_of(world) < turn->tick) {
            assert_ok(world, vxp_world_step(world, 1.0 / frame_rate));
        }
        assert_ok(world, vxp_world_replay(world, turn->bytes, (size_t)turn->size, debris, NULL));
        assert_that(world_hash(world) == turn->hash, "the worlds differ after blast %d", i);
    }
}

static void get_matches(match *records, size_t count) {
    FILE *file = match_path != NULL ? fopen(match_path, "rb") : NULL;
    if (file != NULL) {
        const size_t read = fread(records, sizeof *records, count, file);
        assert_true(fclose(file) == 0 && read == count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        serve(&records[i], i == 0);
    }
    if (match_path != NULL) {
        file = fopen(match_path, "wb");
        assert_that(file != NULL, "cannot write %s", match_path);
        const size_t written = fwrite(records, sizeof *records, count, file);
        assert_true(fclose(file) == 0 && written == count);
    }
}

static void clients_stay_in_step_with_the_server(void **state) {
    (void)state;
    static match records[2];
    get_matches(records, COUNT_OF(records));
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        vxp_world_desc desc = vxp_world_desc_default();
        host_jobs *jobs = host_jobs_create(3);
        assert_non_null(jobs);
        desc.parallel_for = host_jobs_run;
        desc.user = jobs;
        vxp_world *client = test_world(&desc);
        build_town(client, i == 0);
        follow(client, &records[i], 0, 144.0, NULL);
        vxp_world_destroy(client);
        host_jobs_destroy(jobs);

        desc = test_gpu_world_desc();
        vxp_world *joiner = test_world(&desc);
        vxp_pool_desc pool = vxp_pool_desc_default();
        pool.capacity = 256;
        pool.is_2d = i == 0;
        vxp_launch_desc debris = vxp_launch_desc_default();
        assert_ok(joiner, vxp_pool_create(joiner, &pool, &debris.pool));
        assert_ok(joiner, vxp_world_load(joiner, records[i].snapshot, (size_t)records[i].snapshot_size));
        follow(joiner, &records[i], JOIN_AT, 75.0, &debris);
        vxp_world_destroy(joiner);
    }
}

int main(int argc, char **argv) {
    match_path = argc > 1 ? argv[1] : NULL;
    const struct CMUnitTest tests[] = {cmocka_unit_test(clients_stay_in_step_with_the_server)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
