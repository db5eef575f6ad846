#include "support/grids.h"

vxp_terrain_desc grid_desc(vxp_ivec3 size, float cell_size, vxp_vec3 position) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    desc.cell_size = cell_size;
    desc.pose = vxp_pose_at(position);
    return desc;
}

vxp_terrain grid_create(vxp_world *world, const vxp_terrain_desc *desc, grid_rule *rule, const void *user) {
    const vxp_ivec3 size = desc->size;
    vxp_cell *cells = test_allocate((size_t)size.x * (size_t)size.y * (size_t)size.z, sizeof *cells), *cell = cells;
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t y = 0; y < size.y; y++) {
            for (int32_t x = 0; x < size.x; x++) {
                const vxp_vec3 center = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
                *cell++ = (vxp_cell){120, 110, 100, rule(vec_times(center, desc->cell_size), user)};
            }
        }
    }
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, desc, &terrain));
    assert_ok(world, vxp_terrain_write(world, terrain, (vxp_region){.size = size}, cells));
    free(cells);
    return terrain;
}

static uint8_t everywhere(vxp_vec3 point, const void *material) {
    (void)point;
    return *(const uint8_t *)material;
}

vxp_terrain grid_create_full(vxp_world *world, const vxp_terrain_desc *desc, uint8_t material) {
    return grid_create(world, desc, everywhere, &material);
}

vxp_terrain_info grid_info(vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    return info;
}

vxp_vec3 vec_plus(vxp_vec3 a, vxp_vec3 b, float factor) {
    return (vxp_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

vxp_vec3 vec_times(vxp_vec3 a, float factor) {
    return vec_plus((vxp_vec3){0}, a, factor);
}

float vec_dot(vxp_vec3 a, vxp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

vxp_vec3 vec_cross(vxp_vec3 a, vxp_vec3 b) {
    return (vxp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

float vec_length(vxp_vec3 a) {
    return sqrtf(vec_dot(a, a));
}

float vec_distance(vxp_vec3 a, vxp_vec3 b) {
    return vec_length(vec_plus(a, b, -1.0f));
}

vxp_vec3 vec_random(uint64_t *seed, float range) {
    const float x = test_random_range(seed, -range, range), y = test_random_range(seed, -range, range);
    return (vxp_vec3){x, y, test_random_range(seed, -range, range)};
}

vxp_vec3 vec_turn(vxp_quat rotation, vxp_vec3 a) {
    const vxp_vec3 axis = {rotation.x, rotation.y, rotation.z};
    const vxp_vec3 kept = vec_times(a, rotation.w * rotation.w - vec_dot(axis, axis));
    return vec_plus(vec_plus(kept, axis, 2.0f * vec_dot(axis, a)), vec_cross(axis, a), 2.0f * rotation.w);
}

vxp_vec3 vec_unturn(vxp_quat rotation, vxp_vec3 a) {
    rotation.w = -rotation.w;
    return vec_turn(rotation, a);
}

vxp_quat quat_about(vxp_vec3 axis, float angle) {
    const vxp_vec3 part = vec_times(axis, sinf(angle / 2.0f) / vec_length(axis));
    return (vxp_quat){part.x, part.y, part.z, cosf(angle / 2.0f)};
}

vxp_quat quat_random(uint64_t *seed) {
    const vxp_vec3 axis = vec_random(seed, 1.0f);
    return quat_about(axis, test_random_range(seed, 0.0f, 6.28f));
}

vxp_pose pose_through(vxp_vec3 point, vxp_quat rotation, vxp_vec3 local) {
    return (vxp_pose){vec_plus(point, vec_turn(rotation, local), -1.0f), rotation};
}
