/* The profiler's hooks, and CPU timings against a clock that the test controls. */
#include "support/files.h"

typedef struct profiler {
    double now;
    const char *open[8];
    size_t depth;
    struct seen_stage {
        const char *name, *parent;
        double milliseconds;
    } seen[16];
    size_t seen_count;
} profiler;

static struct seen_stage *find_stage(profiler *log, const char *name) {
    for (size_t i = 0; i < log->seen_count; i++) {
        if (strcmp(log->seen[i].name, name) == 0) {
            return &log->seen[i];
        }
    }
    assert_that(log->seen_count < COUNT_OF(log->seen), "too many stages");
    log->seen[log->seen_count] = (struct seen_stage){name, log->depth > 0 ? log->open[log->depth - 1] : "", 0.0};
    return &log->seen[log->seen_count++];
}

static void begin_stage(void *user, const char *name) {
    profiler *log = user;
    assert_that(log->depth < COUNT_OF(log->open), "stages are left open");
    find_stage(log, name);
    log->open[log->depth++] = name;
}

static void end_stage(void *user) {
    profiler *log = user;
    assert_that(log->depth > 0, "a stage ends that has not begun");
    log->depth--;
}

/* A millisecond passes after each reading. The stages that are open then are charged with it, except that a stage's
 * last reading is its end, which the caller corrects for. */
static double read_clock(void *user) {
    profiler *log = user;
    for (size_t i = 0; i < log->depth; i++) {
        find_stage(log, log->open[i])->milliseconds += 1.0;
    }
    log->now += 0.001;
    return log->now;
}

static void end_timed_stage(void *user) {
    profiler *log = user;
    end_stage(user);
    find_stage(log, log->open[log->depth])->milliseconds -= 1.0;
}

static vxp_world *make_world(vxp_world_desc desc, profiler *log) {
    *log = (profiler){.now = 1.0e6};
    desc.user = log;
    desc.begin_stage = begin_stage;
    desc.end_stage = end_timed_stage;
    desc.read_clock = read_clock;
    return test_world(&desc);
}

/* A pillar that is cut through, so that its top falls. */
static void build_scene(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){16, 32, 16};
    desc.loose = VXP_LOOSE_FALL;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_FILL;
    edit.shape = VXP_SHAPE_BOX;
    edit.position = (vxp_vec3){8.0f, 0.0f, 8.0f};
    edit.half_extents = (vxp_vec3){3.0f, 24.0f, 3.0f};
    assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, NULL));
    edit.operation = VXP_EDIT_CARVE;
    edit.position.y = 8.0f;
    edit.half_extents.y = 2.0f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, NULL));
}

static void check_stage(profiler *log, const char *name, const char *parent, float milliseconds) {
    const struct seen_stage *stage = find_stage(log, name);
    assert_that(stage->milliseconds >= 1.0, "%s has not run", name);
    assert_string_equal(stage->parent, parent);
    assert_near(milliseconds, stage->milliseconds, 1.0e-3);
}

static void stages_nest_and_add_up(void **state) {
    (void)state;
    profiler log;
    vxp_world *world = make_world(test_gpu_world_desc(), &log);
    const vxp_pool_desc pool = vxp_pool_desc_default();
    assert_ok(world, vxp_pool_create(world, &pool, &(vxp_pool){0}));
    build_scene(world);
    assert_ok(world, vxp_world_step(world, 3.0 / 60.0));
    vxp_cpu_timings timings;
    assert_ok(world, vxp_world_get_cpu_timings(world, &timings));
    assert_int_equal(log.depth, 0);
    check_stage(&log, "voxphys: edits", "", timings.edits);
    check_stage(&log, "voxphys: step", "", timings.step);
    check_stage(&log, "voxphys: bodies", "voxphys: step", timings.bodies);
    check_stage(&log, "voxphys: contacts", "voxphys: bodies", timings.contacts);
    check_stage(&log, "voxphys: solver", "voxphys: bodies", timings.solver);
    check_stage(&log, "voxphys: damage", "voxphys: step", timings.damage);
    check_stage(&log, "voxphys: debris", "voxphys: step", timings.debris);
    assert_near(timings.uploads, find_stage(&log, "voxphys: uploads")->milliseconds, 1.0e-3);
    assert_true(timings.uploads > 0.0f);
    assert_near(timings.edits, 2.0, 1.0e-3);

    /* The next frame starts from nothing. */
    assert_ok(world, vxp_world_step(world, 0.0));
    assert_ok(world, vxp_world_get_cpu_timings(world, &timings));
    assert_true(timings.edits == 0.0f && timings.bodies == 0.0f && timings.step > 0.0f);
    vxp_world_destroy(world);
}

static void a_failed_call_leaves_no_stage_open(void **state) {
    (void)state;
    profiler log;
    vxp_world *world = make_world(test_gpu_world_desc(), &log);
    assert_ok(world, vxp_world_lose_context(world));
    assert_refused(world, vxp_world_step(world, 0.1), VXP_ERROR_NO_GPU, "lost");
    assert_int_equal(log.depth, 0);
    vxp_world_destroy(world);
}

static void missing_hooks_are_named(void **state) {
    vxp_world *world = *state;
    assert_refused(world, vxp_world_get_cpu_timings(world, &(vxp_cpu_timings){0}), VXP_ERROR_ARGUMENT,
                   "desc.read_clock");
    vxp_world_desc desc = vxp_world_desc_default();
    desc.begin_stage = begin_stage;
    assert_failed(vxp_world_create(&desc, &world, &test_error), VXP_ERROR_ARGUMENT, "desc.end_stage");
}

static void the_library_has_the_version_of_its_headers(void **state) {
    (void)state;
    const vxp_version_number version = vxp_version();
    assert_int_equal(version.major, VXP_VERSION_MAJOR);
    assert_int_equal(version.minor, VXP_VERSION_MINOR);
    assert_int_equal(version.patch, VXP_VERSION_PATCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_nest_and_add_up),
        cmocka_unit_test(a_failed_call_leaves_no_stage_open),
        cpu_test(missing_hooks_are_named),
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
