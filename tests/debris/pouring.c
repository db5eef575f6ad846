#include "debris/pouring.h"

#include <cglm/cglm.h>

#define GROUND_LAYERS 24

vxp_pool_desc default_pool_desc(uint32_t capacity, bool contacts, float size) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = capacity;
    desc.is_2d = test_is_flat();
    desc.contacts = contacts;
    desc.contact_size = size;
    return desc;
}

vxp_collider level_floor(vxp_world *world) {
    vxp_collider_desc desc = vxp_collider_desc_default();
    desc.shape = VXP_COLLIDER_PLANE;
    vxp_collider floor = {0};
    assert_ok(world, vxp_collider_create(world, &desc, &floor));
    return floor;
}

void fill_rough_ground(vxp_world *world, vxp_terrain terrain, vxp_ivec3 size, uint64_t *seed) {
    const size_t width = (size_t)size.x, depth = test_is_flat() ? 1 : (size_t)size.z;
    const float height = test_random_range(seed, 0.5f, 4.5f);
    const float waves[2] = {test_random_range(seed, 0.1f, 0.5f), test_random_range(seed, 0.1f, 0.5f)};
    const uint32_t steps = 1 + test_random(seed) % 4;
    vxp_cell *cells = test_allocate(width * GROUND_LAYERS * depth, sizeof *cells);
    for (size_t z = 0; z < depth; z++) {
        for (size_t x = 0; x < width; x++) {
            const float wave = height * (sinf((float)x * waves[0]) + cosf((float)z * waves[1]));
            for (size_t y = (size_t)(11.0f + wave) + test_random(seed) % steps; y > 0; y--) {
                cells[(z * GROUND_LAYERS + y - 1) * width + x] = (vxp_cell){90, 90, 90, 1};
            }
        }
    }
    const vxp_region region = {.size = {size.x, GROUND_LAYERS, (int32_t)depth}};
    assert_ok(world, vxp_terrain_write(world, terrain, region, cells));
    free(cells);
}

void pour(vxp_world *world, vxp_pool pool, vxp_vec3 from, float width, int count, int ticks) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose = vxp_pose_at(from);
    emit.shape = VXP_EMIT_BOX;
    emit.half_extents = (vxp_vec3){width / 2.0f, 0.1f, width / 2.0f};
    vxp_launch_desc launch = test_launch(pool);
    launch.velocity.y = -2.0f;
    vxp_emitter emitter;
    assert_ok(world, vxp_emitter_create(world, &emit, &launch, (float)count * 60.0f / (float)ticks, &emitter));
    test_tick(world, ticks);
    assert_ok(world, vxp_emitter_destroy(world, emitter));
}

int ticks_until_asleep(vxp_world *world, vxp_pool pool, int limit) {
    int ticks = 0;
    for (vxp_pool_stats stats = test_stats(world, pool); stats.asleep < stats.live; stats = test_stats(world, pool)) {
        assert_that(ticks < limit, "%d of %d are still awake", (int)(stats.live - stats.asleep), (int)stats.live);
        test_tick(world, 10);
        ticks += 10;
    }
    return ticks;
}

vxp_quat turn_about(vxp_vec3 axis, double angle) {
    const float sine = (float)sin(angle / 2.0);
    return (vxp_quat){axis.x * sine, axis.y * sine, axis.z * sine, (float)cos(angle / 2.0)};
}

static vxp_vec3 turned(vxp_quat q, float sign, vxp_vec3 vector) {
    vec3 result;
    glm_quat_rotatev((versor){q.x * sign, q.y * sign, q.z * sign, q.w}, (vec3){vector.x, vector.y, vector.z}, result);
    return (vxp_vec3){result[0], result[1], result[2]};
}

vxp_vec3 in_space_of(vxp_pose pose, vxp_vec3 point) {
    const vxp_vec3 origin = pose.position;
    return turned(pose.rotation, -1.0f, (vxp_vec3){point.x - origin.x, point.y - origin.y, point.z - origin.z});
}

vxp_vec3 placed_by(vxp_pose pose, vxp_vec3 local) {
    const vxp_vec3 arm = turned(pose.rotation, 1.0f, local);
    return (vxp_vec3){pose.position.x + arm.x, pose.position.y + arm.y, pose.position.z + arm.z};
}

float distance_between(vxp_vec3 a, vxp_vec3 b) {
    return test_length((vxp_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}
