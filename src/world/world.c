/* A world's creation, destruction and settings. step.c advances it. */
#include "atlas/atlas.h"
#include "base/check.h"
#include "base/memory.h"
#include "base/objects.h"
#include "bodies/bodies.h"
#include "gpu/gpu.h"
#include "gpu/timers.h"
#include "scene/scene.h"
#include "world/damage/damage.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate_with_malloc(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void release_with_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

vxp_world_desc vxp_world_desc_default(void) {
    return (vxp_world_desc){.cookie = VXP_COOKIE,
                            .tick_rate = 60.0f,
                            .max_ticks = 16,
                            .gravity = {0.0f, -9.81f, 0.0f},
                            .seed = 1,
                            .restore_state = true,
                            .body_friction = 0.6f,
                            .body_restitution = 0.1f,
                            .impact_speed = 2.0f,
                            .max_bodies = 4096,
                            .body_bounds_min = vxp_splat(-VXP_MAX_MAGNITUDE),
                            .body_bounds_max = vxp_splat(VXP_MAX_MAGNITUDE),
                            .stress_work = 1400000};
}

/* Checks the desc into `draft`, which stands in for the world until there is memory for one. */
static vxp_result draft_world(vxp_world *draft, const vxp_world_desc *desc, vxp_world *const *world) {
    VXP_REQUIRE_DESC(draft, desc, vxp_world_desc);
    draft->desc = *desc;
    VXP_REQUIRE_POINTER(draft, world);
    VXP_TRY(vxp_check_float(draft, "desc.tick_rate", desc->tick_rate, VXP_MIN_TICK_RATE, VXP_MAX_TICK_RATE));
    VXP_TRY(vxp_check_int(draft, "desc.max_ticks", desc->max_ticks, 1, 100000));
    VXP_TRY(vxp_check_vec3(draft, "desc.gravity", desc->gravity));
    VXP_TRY(vxp_check_body_settings(draft, desc));
    VXP_TRY(vxp_check_int(draft, "desc.stress_work", desc->stress_work, VXP_MIN_STRESS_WORK, UINT32_MAX));
    VXP_REQUIRE(draft, (desc->allocate == NULL) == (desc->release == NULL),
                "set both desc.allocate and desc.release, or neither");
    VXP_REQUIRE(draft, (desc->begin_stage == NULL) == (desc->end_stage == NULL),
                "set both desc.begin_stage and desc.end_stage, or neither");
    if (desc->allocate == NULL) {
        draft->desc.allocate = allocate_with_malloc;
        draft->desc.release = release_with_free;
    }
    for (int material = 0; material < VXP_MATERIAL_COUNT; material++) {
        draft->materials[material] = vxp_material_desc_default();
    }
    draft->material_revision = 1;
    return VXP_OK;
}

static vxp_result report(vxp_result result, const vxp_world *world, vxp_error *error) {
    if (error != NULL) {
        snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1, world->message);
    }
    return result;
}

static vxp_result set_up(vxp_world *world) {
    VXP_TRY(vxp_scene_create(world));
    VXP_TRY(vxp_bodies_create(world));
    VXP_TRY(vxp_damage_create(world));
    return world->desc.gl_loader != NULL ? vxp_gpu_create(world) : VXP_OK;
}

vxp_result vxp_world_create(const vxp_world_desc *desc, vxp_world **world, vxp_error *error) {
    vxp_world draft = {.function = __func__};
    vxp_result result = draft_world(&draft, desc, world);
    if (result != VXP_OK) {
        return report(result, &draft, error);
    }
    vxp_world *made = vxp_allocate(&draft, 1, sizeof *made);
    if (made == NULL) {
        return report(VXP_ERROR_MEMORY, &draft, error);
    }
    *made = draft;
    result = report(set_up(made), made, error);
    if (result != VXP_OK) {
        vxp_world_destroy(made);
        return result;
    }
    *world = made;
    return VXP_OK;
}

void vxp_world_destroy(vxp_world *world) {
    if (world == NULL) {
        return;
    }
    world->function = __func__;
    vxp_damage_destroy(world);
    vxp_bodies_destroy(world);
    vxp_object_destroy_all(world);
    vxp_scene_destroy(world);
    vxp_atlas_destroy(world);
    vxp_gpu_destroy(world);
    vxp_release(world, world->lent_changes.items);
    vxp_release(world, world->lent_edits.items);
    vxp_release(world, world->game_state.bytes);
    vxp_release(world, world->flashes);
    vxp_release(world, world);
}

vxp_result vxp_world_set_gravity(vxp_world *world, vxp_vec3 gravity) {
    VXP_ENTER(world);
    VXP_TRY(vxp_check_vec3(world, "gravity", gravity));
    world->desc.gravity = gravity;
    vxp_bodies_follow_edits(world);
    return VXP_OK;
}

vxp_result vxp_world_get_info(vxp_world *world, vxp_world_info *info) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, info);
    *info = (vxp_world_info){.tick = world->tick,
                             .tick_time = 1.0f / world->desc.tick_rate,
                             .blend = world->spare_ticks > 0.0 ? (float)world->spare_ticks : 0.0f,
                             .cpu_bytes = world->cpu_bytes,
                             .gpu_bytes = world->gpu != NULL ? vxp_gpu_bytes(world->gpu) : 0,
                             .has_gpu = vxp_gpu_is_usable(world),
                             .atlas_overflows = vxp_atlas_overflows(world->atlas)};
    return VXP_OK;
}

vxp_result vxp_world_get_timings(vxp_world *world, vxp_timings *timings) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, timings);
    VXP_TRY(vxp_gpu_require(world));
    VXP_REQUIRE(world, world->desc.profile, "the world keeps no timings; create it with desc.profile set");
    *timings = vxp_timers_latest(world->gpu);
    return VXP_OK;
}

vxp_result vxp_world_lose_context(vxp_world *world) {
    VXP_ENTER(world);
    if (world->gpu != NULL) {
        vxp_gpu_mark_lost(world->gpu);
    }
    return VXP_OK;
}
