#include "fuzz/level.h"
#include "support/debris.h"

/* One world serves every input, since a pool takes seconds to compile. */
static vxp_world *world;
static vxp_terrain terrain;
static vxp_launch_desc launch;

static void make_scene(void) {
    if (world != NULL) {
        return;
    }
    const vxp_world_desc world_desc = test_gpu_world_desc();
    world = test_world(&world_desc);
    terrain = test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.1f);
    test_fill(world, terrain, (vxp_region){.size = {8, 2, 8}}, 1);
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = 300;
    desc.contacts = true;
    desc.event_capacity = 4;
    launch = test_launch(test_pool(world, &desc));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){0.4f, 0.5f, 0.4f};
    assert_ok(world, vxp_emitter_create(world, &emit, &launch, 4.0f, &(vxp_emitter){0}));
}

static uint8_t *save(size_t *size) {
    assert_ok(world, vxp_world_save_wait(world, NULL, 0, size));
    uint8_t *bytes = test_allocate(*size, 1);
    assert_ok(world, vxp_world_save_wait(world, bytes, *size, size));
    return bytes;
}

static uint64_t state_hash(void) {
    uint64_t cells = 0;
    assert_ok(world, vxp_terrain_hash(world, terrain, &cells));
    return cells ^ test_hash(world, launch.pool);
}

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    make_scene();
    test_tick(world, 80);
    /* So that there is a box in which sleepers are to wake. */
    test_fill(world, terrain, (vxp_region){{3, 1, 3}, {2, 1, 2}}, 0);
    size_t size;
    uint8_t *bytes = save(&size);
    sink(bytes, size);
    free(bytes);
}

/* What is refused changes nothing. What is accepted runs, and can then be saved and restored again. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    make_scene();
    uint64_t expected = state_hash();
    uint8_t *sealed = sealed_copy(bytes, size);
    const vxp_result result = vxp_world_restore(world, sealed, size);
    free(sealed);
    assert_that(result == VXP_OK || result == VXP_ERROR_FORMAT || result == VXP_ERROR_ARGUMENT, "%s",
                vxp_world_error(world));
    if (result == VXP_OK) {
        test_tick(world, 1);
        expected = state_hash();
        uint8_t *saved = save(&size);
        assert_ok(world, vxp_world_restore(world, saved, size));
        free(saved);
    }
    assert_int_equal(state_hash(), expected);
    assert_int_equal(test_take_gl_errors(), 0);
    return result == VXP_OK;
}
