/* Steady emitters. They move as the scene's instances do, so their trails do not depend on the frame rate. */
#include "debris/emitter.h"

#include "base/check.h"
#include "gpu/timers.h"

const vxp_object_kind vxp_emitter_kind = {"emitter", NULL};

static vxp_result check_rate(vxp_world *world, float rate) {
    return vxp_check_float(world, "rate", rate, 0.0f, (float)VXP_MAX_PARTICLES);
}

static void place(vxp_emitter_state *emitter, vxp_pose pose, bool is_jump) {
    emitter->desc.pose = vxp_pose_normalize(pose);
    if (is_jump) {
        emitter->step_pose = emitter->earlier_pose = emitter->tick_pose = emitter->desc.pose;
    }
}

vxp_result vxp_emitter_create(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch, float rate,
                              vxp_emitter *emitter) {
    VXP_ENTER(world);
    vxp_pool_state *pool;
    VXP_TRY(vxp_emit_check(world, desc, launch, &pool));
    VXP_TRY(check_rate(world, rate));
    VXP_REQUIRE_POINTER(world, emitter);
    VXP_TRY(vxp_object_reserve_key(world, &vxp_emitter_kind, desc->key));
    vxp_emitter_state *state = vxp_object_create(world, &vxp_emitter_kind, sizeof *state, &emitter->id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_object_set_key(world, &vxp_emitter_kind, emitter->id, desc->key);
    *state = (vxp_emitter_state){.desc = *desc, .launch = *launch, .rate = rate};
    place(state, desc->pose, true);
    return VXP_OK;
}

vxp_result vxp_emitter_destroy(vxp_world *world, vxp_emitter emitter) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_emitter_kind, emitter.id);
}

static vxp_result check_and_place(vxp_world *world, vxp_emitter emitter, vxp_pose pose, bool is_jump) {
    vxp_emitter_state *state = vxp_object_get(world, &vxp_emitter_kind, emitter.id, "emitter");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    place(state, pose, is_jump);
    return VXP_OK;
}

vxp_result vxp_emitter_move(vxp_world *world, vxp_emitter emitter, vxp_pose pose) {
    VXP_ENTER(world);
    return check_and_place(world, emitter, pose, false);
}

vxp_result vxp_emitter_set_pose(vxp_world *world, vxp_emitter emitter, vxp_pose pose) {
    VXP_ENTER(world);
    return check_and_place(world, emitter, pose, true);
}

vxp_result vxp_emitter_set_rate(vxp_world *world, vxp_emitter emitter, float rate) {
    VXP_ENTER(world);
    vxp_emitter_state *state = vxp_object_get(world, &vxp_emitter_kind, emitter.id, "emitter");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(check_rate(world, rate));
    state->rate = rate;
    return VXP_OK;
}

void vxp_emitters_advance(vxp_world *world, float share) {
    vxp_emitter_state *emitter;
    for (size_t cursor = 0; (emitter = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL;) {
        emitter->earlier_pose = emitter->tick_pose;
        emitter->tick_pose = vxp_pose_blend(emitter->step_pose, emitter->desc.pose, (vxp_vec3){0}, share);
    }
}

void vxp_emitters_end_step(vxp_world *world) {
    vxp_emitter_state *emitter;
    for (size_t cursor = 0; (emitter = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL;) {
        emitter->step_pose = emitter->desc.pose;
    }
}

/* `owed` includes the `per_tick` particles of this tick. One is born whenever the sum passes a whole number. */
static Batch tick_batch(const vxp_world *world, const vxp_emitter_state *emitter, double per_tick) {
    const vxp_pose from = emitter->earlier_pose, to = emitter->tick_pose;
    vxp_emit_desc desc = emitter->desc;
    desc.pose = to;
    Batch batch = vxp_shape_batch(world, &desc, &emitter->launch);
    if (!vxp_pose_equal(from, to)) {
        const vxp_quat turn = vxp_quat_multiply(from.rotation, vxp_quat_inverse(to.rotation));
        const float shortest = turn.w < 0.0f ? -1.0f : 1.0f;
        const vxp_vec3 move = vxp_sub(to.position, from.position);
        batch.move_back = vxp_f32x4(vxp_scale(move, -1.0f), 0.0f);
        batch.turn_back = (f32x4){turn.x * shortest, turn.y * shortest, turn.z * shortest, turn.w * shortest};
        batch.first_lag = (float)fmin((emitter->owed - 1.0) / per_tick, 1.0);
        batch.lag_step = (float)(1.0 / per_tick);
        vxp_batch_inherit(&batch, emitter->launch.inherit_motion, to.position, vxp_scale(move, world->desc.tick_rate),
                          vxp_scale(vxp_turn_between(from.rotation, to.rotation), world->desc.tick_rate));
    }
    return batch;
}

static void send_batches(vxp_world *world, const vxp_pool_state *pool, EmitParams *params) {
    if (params->batch_count > 0) {
        vxp_timer_start(world->gpu, VXP_PASS(emit));
        vxp_pool_emit(world, pool, params);
        vxp_timer_stop(world->gpu);
        params->batch_count = params->count = 0;
    }
}

void vxp_emitters_tick(vxp_world *world, vxp_pool_state *pool) {
    EmitParams params = vxp_emit_params(world, pool);
    vxp_emitter_state *emitter;
    for (size_t cursor = 0; (emitter = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL;) {
        if (vxp_object_find(world, &vxp_pool_kind, emitter->launch.pool.id) != pool) {
            continue;
        }
        const double per_tick = (double)emitter->rate / world->desc.tick_rate;
        emitter->owed += per_tick;
        const uint32_t count = (uint32_t)(emitter->owed + 1.0e-6);
        if (count > 0) {
            Batch *batch = &params.batches[params.batch_count++];
            *batch = tick_batch(world, emitter, per_tick);
            batch->random_seed = vxp_pool_next_seed(world, pool);
            batch->end = params.count += count;
            emitter->owed -= count;
        }
        if (params.batch_count == MAX_BATCHES) {
            send_batches(world, pool, &params);
        }
    }
    send_batches(world, pool, &params);
}
