/* Bursts, at random or from the caller's arrays. */
#include "base/check.h"
#include "debris/emitter.h"

#include <string.h>

#define MIN_SIZE 1.0e-4f
#define MAX_SIZE 1.0e4f

vxp_emit_desc vxp_emit_desc_default(void) {
    return (vxp_emit_desc){.cookie = VXP_COOKIE,
                           .pose = vxp_pose_at((vxp_vec3){0}),
                           .size = {0.1f, 0.1f},
                           .cells = {{255, 255, 255, 1}, {255, 255, 255, 1}}};
}

vxp_particle_arrays vxp_particle_arrays_default(void) {
    return (vxp_particle_arrays){.cookie = VXP_COOKIE};
}

vxp_result vxp_emit_check(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                          vxp_pool_state **pool) {
    VXP_REQUIRE_DESC(world, desc, vxp_emit_desc);
    VXP_TRY(vxp_check_pose(world, "desc.pose", desc->pose));
    VXP_TRY(vxp_check_int(world, "desc.shape", desc->shape, 0, VXP_EMIT_BOX));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.x", desc->half_extents.x, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.y", desc->half_extents.y, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.half_extents.z", desc->half_extents.z, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_range(world, "desc.size", desc->size, MIN_SIZE, MAX_SIZE));
    return vxp_launch_check(world, launch, pool);
}

Batch vxp_shape_batch(const vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch) {
    const vxp_quat rotation = vxp_quat_normalize(desc->pose.rotation);
    Batch batch = vxp_launch_batch(world, launch, desc->pose.position);
    batch.source = desc->shape == VXP_EMIT_BOX ? SOURCE_BOX : SOURCE_SPHERE;
    batch.position = vxp_f32x4(desc->pose.position, 0.0f);
    batch.rotation = vxp_quat_f32x4(rotation);
    batch.extents = vxp_f32x4(desc->half_extents, 0.0f);
    batch.velocity = vxp_f32x4(vxp_rotate(rotation, launch->velocity), 0.0f);
    batch.size_min = desc->size.min;
    batch.size_max = desc->size.max;
    memcpy(&batch.color_a, &desc->cells[0], sizeof batch.color_a);
    memcpy(&batch.color_b, &desc->cells[1], sizeof batch.color_b);
    return batch;
}

vxp_result vxp_debris_emit(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch, size_t count) {
    VXP_ENTER(world);
    vxp_pool_state *pool;
    VXP_TRY(vxp_emit_check(world, desc, launch, &pool));
    VXP_REQUIRE(world, count <= VXP_MAX_PARTICLES, "count is %zu; it must be at most %u", count, VXP_MAX_PARTICLES);
    VXP_TRY(vxp_queue_reserve(world, &pool->queue, 1, 0));
    vxp_queue_emit(world, pool, vxp_shape_batch(world, desc, launch), (uint32_t)count);
    return VXP_OK;
}

static vxp_result make_initial_state(vxp_world *world, const vxp_particle_arrays *arrays, size_t i,
                                     InitialState *initial) {
    const vxp_vec3 position = arrays->positions[i];
    VXP_TRY(vxp_check_vec3(world, "one of arrays.positions", position));
    *initial = (InitialState){
        .x = position.x, .y = position.y, .z = position.z, .tag = arrays->tags != NULL ? arrays->tags[i] : 0};
    if (arrays->velocities != NULL) {
        VXP_TRY(vxp_check_vec3(world, "one of arrays.velocities", arrays->velocities[i]));
        initial->velocity = vxp_f32x4(arrays->velocities[i], 0.0f);
    }
    if (arrays->sizes != NULL) {
        VXP_TRY(vxp_check_float(world, "one of arrays.sizes", arrays->sizes[i], MIN_SIZE, MAX_SIZE));
        initial->size = arrays->sizes[i];
    }
    if (arrays->cells != NULL) {
        memcpy(&initial->cell, &arrays->cells[i], sizeof initial->cell);
    }
    return VXP_OK;
}

vxp_result vxp_debris_emit_arrays(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                                  const vxp_particle_arrays *arrays) {
    VXP_ENTER(world);
    vxp_pool_state *pool;
    VXP_TRY(vxp_emit_check(world, desc, launch, &pool));
    VXP_REQUIRE_DESC(world, arrays, vxp_particle_arrays);
    VXP_REQUIRE(world, arrays->count <= VXP_MAX_PARTICLES, "arrays.count is %zu; it must be at most %u", arrays->count,
                VXP_MAX_PARTICLES);
    VXP_REQUIRE(world, arrays->positions != NULL || arrays->count == 0, "arrays.positions must not be NULL");
    VXP_TRY(vxp_queue_reserve(world, &pool->queue, 1, arrays->count * (sizeof(InitialState) / sizeof(u32x4))));
    InitialState *states = (InitialState *)vxp_queue_spare_items(&pool->queue);
    for (size_t i = 0; i < arrays->count; i++) {
        VXP_TRY(make_initial_state(world, arrays, i, &states[i]));
    }
    Batch batch = vxp_shape_batch(world, desc, launch);
    batch.source = SOURCE_STATES;
    batch.given_parts = (arrays->velocities != NULL ? GIVEN_VELOCITY : 0) | (arrays->sizes != NULL ? GIVEN_SIZE : 0) |
                        (arrays->cells != NULL ? GIVEN_CELL : 0) | (arrays->tags != NULL ? GIVEN_TAG : 0);
    vxp_queue_emit(world, pool, batch, (uint32_t)arrays->count);
    return VXP_OK;
}
