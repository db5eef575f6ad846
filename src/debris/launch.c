#include "base/check.h"
#include "debris/pool.h"

#define MAX_SPIN 1.0e4f

vxp_launch_desc vxp_launch_desc_default(void) {
    return (vxp_launch_desc){
        .cookie = VXP_COOKIE, .speed = {2.0f, 6.0f}, .scatter = 0.3f, .spin = {0.0f, 10.0f}, .life = {6.0f, 10.0f}};
}

vxp_result vxp_launch_check(vxp_world *world, const vxp_launch_desc *launch, vxp_pool_state **pool) {
    VXP_REQUIRE_DESC(world, launch, vxp_launch_desc);
    VXP_TRY(vxp_check_vec3(world, "launch.velocity", launch->velocity));
    VXP_TRY(vxp_check_range(world, "launch.speed", launch->speed, -VXP_MAX_MAGNITUDE, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "launch.scatter", launch->scatter, 0.0f, 1.0f));
    VXP_TRY(vxp_check_range(world, "launch.spin", launch->spin, -MAX_SPIN, MAX_SPIN));
    VXP_REQUIRE(world, (launch->life.min == VXP_FOREVER) == (launch->life.max == VXP_FOREVER),
                "launch.life has VXP_FOREVER at one end; set both ends to it, or neither");
    if (launch->life.min != VXP_FOREVER) {
        VXP_TRY(vxp_check_range(world, "launch.life", launch->life, 0.0f, VXP_MAX_LIFE));
    }
    VXP_TRY(vxp_check_float(world, "launch.inherit_motion", launch->inherit_motion, 0.0f, 1.0f));
    VXP_TRY(vxp_check_int(world, "launch.style", launch->style, 0, VXP_MAX_STYLES - 1));
    return vxp_pool_get(world, launch->pool, "launch.pool", pool);
}

uint32_t vxp_life_ticks(const vxp_world *world, float seconds) {
    if (seconds == VXP_FOREVER) {
        return 0;
    }
    return (uint32_t)fmin(fmax(round((double)seconds * world->desc.tick_rate), 1.0), MAX_LIFE_TICKS);
}

Batch vxp_launch_batch(const vxp_world *world, const vxp_launch_desc *launch, vxp_vec3 center) {
    return (Batch){.rotation = {0.0f, 0.0f, 0.0f, 1.0f},
                   .center = vxp_f32x4(center, 0.0f),
                   .scatter = launch->scatter,
                   .velocity = vxp_f32x4(launch->velocity, 0.0f),
                   .speed_min = launch->speed.min,
                   .speed_max = launch->speed.max,
                   .spin_min = launch->spin.min,
                   .spin_max = launch->spin.max,
                   .life_min = vxp_life_ticks(world, launch->life.min),
                   .life_max = vxp_life_ticks(world, launch->life.max),
                   .style = launch->style,
                   .tag = launch->tag};
}

void vxp_batch_inherit(Batch *batch, float share, vxp_vec3 pivot, vxp_vec3 velocity, vxp_vec3 angular_velocity) {
    batch->pivot = vxp_f32x4(pivot, 0.0f);
    batch->pivot_velocity = vxp_f32x4(vxp_scale(velocity, share), 0.0f);
    batch->angular_velocity = vxp_f32x4(vxp_scale(angular_velocity, share), 0.0f);
}

Batch vxp_cells_batch(const vxp_world *world, const vxp_launch_desc *launch, const vxp_instance *terrain,
                      float cell_size, vxp_vec3 center) {
    const vxp_motion *motion = &terrain->motion;
    /* The next tick finds a moving terrain where the last one left it, so that is where the hole is. */
    const bool is_moving = !vxp_pose_equal(motion->earlier_pose, motion->tick_pose);
    const vxp_pose pose = is_moving ? motion->tick_pose : motion->target;
    Batch batch = vxp_launch_batch(world, launch,
                                   is_moving ? vxp_pose_apply(pose, vxp_pose_unapply(motion->target, center)) : center);
    batch.source = SOURCE_CELLS;
    batch.position = vxp_f32x4(pose.position, 0.0f);
    batch.rotation = vxp_quat_f32x4(pose.rotation);
    batch.cell_size = batch.size_min = batch.size_max = cell_size;
    vxp_batch_inherit(&batch, launch->inherit_motion, vxp_pose_apply(pose, terrain->desc.pivot),
                      motion->linear_velocity, motion->angular_velocity);
    return batch;
}

uint32_t vxp_pool_next_seed(const vxp_world *world, vxp_pool_state *pool) {
    uint64_t mixed = ((uint64_t)world->desc.seed << 32 | ++pool->serial) * 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93u;
    return (uint32_t)(mixed >> 32);
}
