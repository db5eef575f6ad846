#include "support/debris.h"

static bool is_flat;

int test_setup_flat_world(void **state) {
    is_flat = true;
    return test_setup_gpu_world(state);
}

int test_teardown_flat_world(void **state) {
    is_flat = false;
    return test_teardown_world(state);
}

bool test_is_flat(void) {
    return is_flat;
}

vxp_pool_desc test_pool_desc(uint32_t capacity) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = capacity;
    desc.is_2d = is_flat;
    desc.drag = desc.restitution = desc.friction = 0.0f;
    return desc;
}

vxp_pool test_pool(vxp_world *world, const vxp_pool_desc *desc) {
    vxp_pool pool = {0};
    assert_ok(world, vxp_pool_create(world, desc, &pool));
    return pool;
}

vxp_terrain test_terrain(vxp_world *world, vxp_ivec3 size, float cell_size) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){size.x, size.y, is_flat ? 1 : size.z};
    desc.cell_size = cell_size;
    vxp_terrain terrain = {0};
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    return terrain;
}

void test_fill(vxp_world *world, vxp_terrain terrain, vxp_region region, uint8_t material) {
    if (is_flat) {
        region.min.z = 0;
        region.size.z = 1;
    }
    const size_t count = (size_t)region.size.x * (size_t)region.size.y * (size_t)region.size.z;
    vxp_cell *cells = test_allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (vxp_cell){200, 100, 50, material};
    }
    assert_ok(world, vxp_terrain_write(world, terrain, region, cells));
    free(cells);
}

vxp_launch_desc test_launch(vxp_pool pool) {
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = pool;
    launch.speed = launch.spin = (vxp_range){0.0f, 0.0f};
    launch.life = (vxp_range){VXP_FOREVER, VXP_FOREVER};
    return launch;
}

void test_emit(vxp_world *world, vxp_pool pool, const vxp_vec3 *positions, const vxp_vec3 *velocities, size_t count,
               float size, uint32_t first_tag) {
    uint32_t *tags = test_allocate(count, sizeof *tags);
    for (size_t i = 0; i < count; i++) {
        tags[i] = first_tag + (uint32_t)i;
    }
    vxp_emit_desc desc = vxp_emit_desc_default();
    desc.size = (vxp_range){size, size};
    const vxp_launch_desc launch = test_launch(pool);
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = count;
    arrays.positions = positions;
    arrays.velocities = velocities;
    arrays.tags = tags;
    assert_ok(world, vxp_debris_emit_arrays(world, &desc, &launch, &arrays));
    free(tags);
}

void test_emit_one(vxp_world *world, vxp_pool pool, vxp_vec3 position, vxp_vec3 velocity, float size) {
    test_emit(world, pool, &position, &velocity, 1, size, 0);
}

void test_tick(vxp_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(world, vxp_world_step(world, TICK));
    }
}

test_particles test_read(vxp_world *world, vxp_pool pool) {
    test_particles particles = {0};
    assert_ok(world, vxp_pool_read_wait(world, pool, NULL, 0, &particles.count));
    particles.items = test_allocate(particles.count, sizeof *particles.items);
    assert_ok(world, vxp_pool_read_wait(world, pool, particles.items, particles.count, &particles.count));
    return particles;
}

vxp_particle test_only(vxp_world *world, vxp_pool pool) {
    vxp_particle particle = {0};
    size_t count = 0;
    assert_ok(world, vxp_pool_read_wait(world, pool, &particle, 1, &count));
    assert_int_equal(count, 1);
    return particle;
}

vxp_pool_stats test_stats(vxp_world *world, vxp_pool pool) {
    vxp_pool_stats stats = {0};
    assert_ok(world, vxp_pool_get_stats_wait(world, pool, &stats));
    assert_int_equal(stats.emitted, stats.live + stats.expired + stats.killed + stats.buried + stats.recycled +
                                        stats.collected + stats.escaped);
    return stats;
}

uint64_t test_hash(vxp_world *world, vxp_pool pool) {
    uint64_t hash = 0;
    assert_ok(world, vxp_pool_hash_wait(world, pool, &hash));
    return hash;
}

float test_length(vxp_vec3 vector) {
    return sqrtf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}
