/* Every public function refuses bad arguments, says why, and changes nothing. */
#include "guest/sources.h"
#include "guest/tour.h"
#include "support/files.h"

#include <stdio.h>

static char visited[1 << 17];
static int refusals;
static int faults;
static char message[256];

static void note_error(void *user, vxp_log_level level, const char *text) {
    (void)user;
    if (level == VXP_LOG_ERROR) {
        snprintf(message, sizeof message, "%s", text);
    }
}

static uint64_t small_terrain(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    vxp_terrain terrain;
    desc.size = (vxp_ivec3){1, 1, 1};
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    return terrain.id;
}

/* Later frames repeat the first one's calls. */
static void spoil_next(tour *t) {
    t->spoiled = t->frame == 0 || t->frame == TOUR_FRAMES ? t->attempt : -1;
    message[0] = '\0';
}

static bool expect_refusal(tour *t, vxp_result result) {
    if (t->spoiled_name == NULL) {
        snprintf(visited + strlen(visited), sizeof visited - strlen(visited), " %s(", t->function);
        return tour_expect_success(t, result);
    }
    const bool is_refused = result == VXP_ERROR_ARGUMENT || result == VXP_ERROR_HANDLE || result == VXP_ERROR_LIMIT ||
                            result == VXP_ERROR_FORMAT;
    const bool is_explained =
        strcmp(t->spoiled_name, "t->world") == 0 || strncmp(message, t->function, strlen(t->function)) == 0;
    if (!is_refused || !is_explained) {
        print_error("%s with a bad %s (number %d) gave %s \"%s\"\n", t->function, t->spoiled_name, t->spoiled,
                    vxp_result_name(result), message);
        faults++;
    }
    refusals++;
    return true;
}

static void bad_arguments_are_refused_and_change_nothing(void **state) {
    vxp_world_desc desc = test_gpu_world_desc();
    desc.log = note_error;
    tour *t = tour_begin(&desc, (tour_guide){spoil_next, expect_refusal});
    t->foreign_id = small_terrain(*state);
    t->stale_id = small_terrain(t->world);
    assert_ok(t->world, vxp_terrain_destroy(t->world, (vxp_terrain){t->stale_id}));
    tour_follow(t);
    print_message("%d bad calls\n", refusals);
    assert_int_equal(faults, 0);
    assert_int_equal(tour_end(t), tour_plain_digest());
}

/* Runs after the test above, which has noted the functions that it called. */
static void the_tour_calls_every_function_that_takes_a_world(void **state) {
    (void)state;
    static const char prefix[] = "VXP_API vxp_result";
    glob_t headers;
    find_sources(SOURCE_DIR "/include/voxphys/*.h", &headers);
    strncat(visited, " vxp_world_lose_context(", sizeof visited - strlen(visited) - 1); /* In test_faults.c. */
    int found = 0;
    int missing = 0;
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        char *text = test_read_file(headers.gl_pathv[i], NULL);
        for (const char *at = strstr(text, prefix); at != NULL; at = strstr(at, prefix)) {
            at += strlen(prefix);
            const size_t length = strcspn(at, "(") + 1;
            char name[80];
            snprintf(name, sizeof name, "%.*s", (int)length, at);
            if (strncmp(at + length, "vxp_world *", 11) == 0 && strstr(headers.gl_pathv[i], "voxphys/io") == NULL) {
                found++;
                if (strstr(visited, name) == NULL) {
                    print_error("add%s) to tests/guest/tour_*.c\n", name);
                    missing++;
                }
            }
        }
        free(text);
    }
    globfree(&headers);
    assert_true(found > 80);
    assert_int_equal(missing, 0);
}

static void a_bad_world_desc_is_refused(void **state) {
    (void)state;
    vxp_world_desc descs[5];
    const char *const names[] = {"desc.tick_rate", "desc.tick_rate", "desc.max_ticks", "desc.gravity", "desc.release"};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        descs[i] = vxp_world_desc_default();
    }
    descs[0].tick_rate = NAN;
    descs[1].tick_rate = -60.0f;
    descs[2].max_ticks = UINT32_MAX;
    descs[3].gravity.y = -INFINITY;
    descs[4].allocate = spy_world_desc().allocate;
    vxp_world *world = NULL;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_failed(vxp_world_create(&descs[i], &world, &test_error), VXP_ERROR_ARGUMENT, names[i]);
    }
    descs[0] = vxp_world_desc_default();
    assert_failed(vxp_world_create(NULL, &world, &test_error), VXP_ERROR_ARGUMENT, "desc");
    assert_failed(vxp_world_create(descs, NULL, &test_error), VXP_ERROR_ARGUMENT, "world");
    assert_int_equal(vxp_world_lose_context(NULL), VXP_ERROR_ARGUMENT);
    assert_null(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(bad_arguments_are_refused_and_change_nothing),
        cmocka_unit_test(the_tour_calls_every_function_that_takes_a_world),
        cmocka_unit_test(a_bad_world_desc_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
