/* The order of a tick. Everything that allocates comes before any body moves. If memory runs out, all bodies stay where
 * they are for that tick, and keep their velocities. */
#include "base/assert.h"
#include "base/check.h"
#include "base/stages.h"
#include "bodies/state.h"

/* Bodies a task. */
#define GRAIN 128u

typedef struct task_run {
    vxp_range_task *task;
    void *context;
    uint32_t count, grain;
} task_run;

static void run_part(void *context, uint32_t index) {
    const task_run *run = context;
    const uint32_t first = index * run->grain;
    run->task(run->context, first, VXP_MIN(run->grain, run->count - first));
}

void vxp_run_tasks(const vxp_world *world, vxp_range_task *task, void *context, size_t count, uint32_t grain) {
    if (world->desc.parallel_for == NULL || count <= grain) {
        task(context, 0, (uint32_t)count);
        return;
    }
    task_run run = {task, context, (uint32_t)count, grain};
    world->desc.parallel_for(world->desc.user, run_part, &run, vxp_divide_up(run.count, grain));
}

static int compare_orders(const void *a, const void *b) {
    const uint64_t first = (*(vxp_body_state *const *)a)->order, second = (*(vxp_body_state *const *)b)->order;
    return (first > second) - (first < second);
}

static void sort_awake(vxp_bodies *bodies) {
    if (!bodies->is_sorted && bodies->awake.count > 0) {
        qsort((void *)bodies->awake.items, bodies->awake.count, sizeof(vxp_body_state *), compare_orders);
        for (size_t i = 0; i < bodies->awake.count; i++) {
            bodies->awake.items[i]->awake_at = (uint32_t)i;
        }
    }
    bodies->is_sorted = true;
}

static void drive(const vxp_world *world, const vxp_body_state *body, vxp_pose pose) {
    const vxp_bodies *bodies = world->bodies;
    vxp_instance_drive(vxp_body_instance(world, body), pose, bodies->first_share == 0.0f,
                       world->desc.tick_rate / bodies->last_share);
}

static void place_bodies(void *context, uint32_t first, uint32_t count) {
    const vxp_world *world = context;
    for (uint32_t i = first; i < first + count; i++) {
        vxp_body_state *body = world->bodies->awake.items[i];
        drive(world, body, vxp_body_pose(world, body));
        vxp_body_track_calm(world, body);
        body->is_disturbed = false;
    }
}

static vxp_result find_contacts(vxp_world *world) {
    const vxp_stage stage = VXP_STAGE_BEGIN(world, contacts);
    const vxp_result result = vxp_bodies_find_contacts(world);
    vxp_stage_end(world, stage);
    return result;
}

static vxp_result solve_islands(vxp_world *world) {
    const vxp_stage stage = VXP_STAGE_BEGIN(world, solver);
    const vxp_result result = vxp_islands_solve(world);
    vxp_stage_end(world, stage);
    return result;
}

static vxp_result solve(vxp_world *world) {
    VXP_TRY(vxp_bodies_wake_pushed(world));
    sort_awake(world->bodies);
    VXP_TRY(find_contacts(world));
    sort_awake(world->bodies);
    VXP_TRY(vxp_islands_build(world));
    return world->bodies->awake.count > 0 ? solve_islands(world) : VXP_OK;
}

static vxp_result advance(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    VXP_TRY(solve(world));
    for (size_t i = 0; i < bodies->awake.count; i++) {
        if (bodies->awake.items[i]->needs_sweep) {
            vxp_body_stop_at_walls(world, bodies->awake.items[i]);
        }
    }
    vxp_run_tasks(world, place_bodies, world, bodies->awake.count, GRAIN);
    vxp_bodies_report_impacts(world);
    return VXP_OK;
}

void vxp_bodies_tick(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    bodies->stats.contacts = 0;
    bodies->earlier_impacts = bodies->pending.impacts.count;
    if (bodies->all.count == 0) {
        return;
    }
    vxp_result result = vxp_bodies_reserve_events(world, 0);
    const bool can_report = result == VXP_OK;
    const uint32_t parts = (uint32_t)ceilf(VXP_MIN_BODY_RATE / world->desc.tick_rate);
    bodies->seconds = 1.0f / (world->desc.tick_rate * (float)parts);
    for (uint32_t part = 0; part < parts; part++) {
        bodies->first_share = (float)part / (float)parts;
        bodies->last_share = (float)(part + 1) / (float)parts;
        result = result == VXP_OK ? advance(world) : result;
        for (size_t i = 0; i < bodies->awake.count; i++) {
            const vxp_body_state *body = bodies->awake.items[i];
            if (result != VXP_OK) {
                drive(world, body, body->terrain->desc.pose);
            }
            vxp_scene_note_driven(world->scene, body->terrain->instance);
        }
    }
    if (result == VXP_OK) {
        vxp_islands_sleep(world);
    } else {
        bodies->stats.stalled_ticks++;
    }
    if (can_report) {
        bodies->has_ticked = true;
        vxp_bodies_remove_unwanted(world);
    }
    sort_awake(bodies);
    if (VXP_VALIDATE) {
        vxp_bodies_validate(world);
    }
}

void vxp_bodies_end_step(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    sort_awake(bodies);
    for (size_t i = 0; i < bodies->awake.count; i++) {
        bodies->awake.items[i]->force = bodies->awake.items[i]->torque = (vxp_vec3){0};
        if (bodies->has_ticked) {
            vxp_bodies_report(world, VXP_BODY_MOVED, bodies->awake.items[i]->terrain);
        }
    }
    const vxp_body_news stale = bodies->published;
    bodies->published = bodies->pending;
    bodies->pending = stale;
    bodies->pending.events.count = bodies->pending.impacts.count = 0;
    bodies->has_ticked = false;
}
