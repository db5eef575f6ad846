/* Instances and their time. Frames are chosen on the CPU, in doubles, so that a game can run for days. */
#include "base/check.h"
#include "base/maths.h"
#include "gpu/timers.h"
#include "vat/player.h"

#define MAX_SECONDS 1.0e12

/* In frames: a time such as 47 / 30.0 must show frame 47, though it falls just short. */
#define FRAME_SLACK 1.0e-4

vxp_vat_instance vxp_vat_instance_default(void) {
    return (vxp_vat_instance){.cookie = VXP_COOKIE, .speed = 1.0f, .pose = vxp_pose_at((vxp_vec3){0}), .scale = 1.0f};
}

void vxp_vat_store_instance(vxp_vat_state *player, uint32_t index, const vxp_vat_instance *instance) {
    const vxp_loop loop = instance->loop != VXP_LOOP_AS_CLIP ? instance->loop : player->clips[instance->clip].loop;
    player->clocks[index] = (vxp_vat_clock){instance->time_offset, instance->speed, instance->clip, loop};
    player->places[index] = (VatPlace){vxp_f32x4(instance->pose.position, instance->scale),
                                       vxp_quat_f32x4(vxp_quat_normalize(instance->pose.rotation))};
    player->places_changed = true;
}

static vxp_result check_instance(vxp_world *world, const vxp_vat_state *player, const vxp_vat_instance *instance) {
    VXP_REQUIRE_DESC(world, instance, vxp_vat_instance);
    VXP_TRY(vxp_check_int(world, "instance.clip", instance->clip, 0, player->clip_count - 1));
    VXP_TRY(vxp_check_int(world, "instance.loop", instance->loop, VXP_LOOP_AS_CLIP, VXP_LOOP_PING_PONG));
    VXP_TRY(vxp_check_float(world, "instance.speed", instance->speed, -VXP_MAX_MAGNITUDE, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "instance.scale", instance->scale, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE(world, fabs(instance->time_offset) <= MAX_SECONDS,
                "instance.time_offset is %g; it must be within %g of zero", instance->time_offset, MAX_SECONDS);
    return vxp_check_pose(world, "instance.pose", instance->pose);
}

vxp_result vxp_vat_set_instances(vxp_world *world, vxp_vat vat, uint32_t first, const vxp_vat_instance *instances,
                                 uint32_t count) {
    VXP_ENTER(world);
    vxp_vat_state *player = vxp_object_get(world, &vxp_vat_player_kind, vat.id, "vat");
    if (player == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE(world, instances != NULL || count == 0, "instances must not be NULL");
    VXP_TRY(vxp_check_int(world, "first + count", (int64_t)first + count, 0, player->instance_count));
    for (uint32_t i = 0; i < count; i++) {
        VXP_TRY(check_instance(world, player, &instances[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        vxp_vat_store_instance(player, first + i, &instances[i]);
    }
    return VXP_OK;
}

/* The frame of a clip of `count` frames that a whole number of steps leads to. */
static uint32_t looped_frame(int64_t steps, int64_t count, vxp_loop loop) {
    if (loop == VXP_LOOP_CLAMP || count == 1) {
        return (uint32_t)VXP_CLAMP(steps, 0, count - 1);
    }
    const int64_t period = loop == VXP_LOOP_PING_PONG ? 2 * count - 2 : count;
    const int64_t remainder = steps % period, frame = remainder < 0 ? remainder + period : remainder;
    return (uint32_t)(frame < count ? frame : period - frame);
}

static f32x4 choose_frames(const vxp_vat_state *player, const vxp_vat_clock *clock, double time) {
    const vxp_vat_clip *clip = &player->clips[clock->clip];
    const double unbounded = (time * clock->speed + clock->time_offset) * clip->frame_rate;
    const double position = VXP_CLAMP(unbounded, -1.0e18, 1.0e18), whole = floor(position + FRAME_SLACK);
    const float share = player->interpolates ? (float)VXP_MAX(position - whole, 0.0) : 0.0f;
    return (f32x4){(float)(clip->first_frame + looped_frame((int64_t)whole, clip->frame_count, clock->loop)),
                   (float)(clip->first_frame + looped_frame((int64_t)whole + 1, clip->frame_count, clock->loop)), share,
                   0.0f};
}

static void run_kernel(vxp_gpu *gpu, const vxp_vat_state *player, const vxp_mesh_state *source,
                       const vxp_mesh_state *output) {
    const MeshLayout from = vxp_mesh_layout(source), to = vxp_mesh_layout(output);
    const VatParams params = {.source_positions = player->reads_positions ? from.positions : (u32x4){0},
                              .source_normals = player->reads_normals ? from.normals : (u32x4){0},
                              .positions = to.positions,
                              .normals = to.normals,
                              .instance_vertices = source->vertex_count,
                              .vertex_count = output->vertex_count};
    const vxp_dispatch dispatch = {.kernel = player->kernel,
                                   VXP_PARAMS(params),
                                   .buffers = {[VAT_SOURCE_POSITIONS] = vxp_mesh_buffer(source, VXP_POSITIONS),
                                               [VAT_SOURCE_NORMALS] = vxp_mesh_buffer(source, VXP_NORMALS),
                                               [VAT_POSITIONS] = vxp_mesh_buffer(output, VXP_POSITIONS),
                                               [VAT_NORMALS] = vxp_mesh_buffer(output, VXP_NORMALS),
                                               [VAT_PLACES] = player->place_buffer,
                                               [VAT_FRAMES] = player->frame_buffer},
                                   .textures = {player->texture}};
    vxp_run(gpu, &dispatch, vxp_divide_up(output->vertex_count, VAT_GROUP));
}

vxp_result vxp_vat_play(vxp_world *world, vxp_vat_state *player, double time) {
    const vxp_mesh_state *source = vxp_object_get(world, &vxp_mesh_kind, player->source.id, "the player's source");
    const vxp_mesh_state *output = vxp_object_find(world, &vxp_mesh_kind, player->output.id);
    if (source == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_mesh_prepare(world, source));
    VXP_TRY(vxp_mesh_prepare(world, output));
    for (uint32_t i = 0; i < player->instance_count; i++) {
        player->frames[i] = choose_frames(player, &player->clocks[i], time);
    }
    vxp_timer_start(world->gpu, VXP_PASS(vat));
    if (player->places_changed) {
        vxp_buffer_write(world->gpu, player->place_buffer, 0, player->place_buffer.size, player->places);
        player->places_changed = false;
    }
    vxp_buffer_write(world->gpu, player->frame_buffer, 0, player->frame_buffer.size, player->frames);
    run_kernel(world->gpu, player, source, output);
    vxp_timer_stop(world->gpu);
    return VXP_OK;
}

vxp_result vxp_vat_update(vxp_world *world, vxp_vat vat, double time) {
    VXP_ENTER(world);
    vxp_vat_state *player = vxp_object_get(world, &vxp_vat_player_kind, vat.id, "vat");
    if (player == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE(world, fabs(time) <= MAX_SECONDS, "time is %g; it must be within %g seconds of zero", time,
                MAX_SECONDS);
    VXP_TRY(vxp_gpu_require(world));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_vat_play(world, player, time);
    vxp_gpu_end(world->gpu);
    return result;
}
