/* The order of the solver's stages. Each small island is one worker's job; the workers share each stage of a large one.
 */
#include "bodies/solver.h"

#include "base/check.h"
#include "base/memory.h"

/* An island with this many links is large. */
#define LARGE_LINKS 400u

/* A phase with fewer links is not worth waking the workers for. */
#define MIN_SHARED_LINKS 48u

/* Bodies a task, in a stage of a large island; and about as many bodies and links for small islands. */
#define BODY_GRAIN 128u
#define ISLAND_GRAIN 48u

typedef struct stage_run {
    vxp_solving solving;
    const vxp_body_island *island;
    const vxp_partition *partition; /* NULL for a small island. */
    vxp_solver_stage *stage;
    const uint32_t *starts; /* Of the phase's tasks. */
} stage_run;

static void run_body_range(void *context, uint32_t first, uint32_t count) {
    const stage_run *run = context;
    run->stage(&run->solving, run->island->first_body + first, count);
}

static void run_parts(void *context, uint32_t first, uint32_t count) {
    const stage_run *run = context;
    run->stage(&run->solving, run->starts[first], run->starts[first + count] - run->starts[first]);
}

static void run_on_bodies(stage_run *run, vxp_solver_stage *stage) {
    run->stage = stage;
    if (run->partition == NULL) {
        run_body_range(run, 0, run->island->body_count);
    } else {
        vxp_run_tasks(run->solving.world, run_body_range, run, run->island->body_count, BODY_GRAIN);
    }
}

static void run_on_links(stage_run *run, vxp_solver_stage *stage) {
    if (run->partition == NULL) {
        stage(&run->solving, run->island->first_link, run->island->link_count);
        return;
    }
    run->stage = stage;
    for (size_t phase = 0; phase < VXP_PHASES; phase++) {
        run->starts = &run->partition->starts[phase * VXP_PARTS];
        const bool is_shared = phase < VXP_PHASES - 1 && run->starts[VXP_PARTS] - run->starts[0] >= MIN_SHARED_LINKS;
        vxp_run_tasks(run->solving.world, run_parts, run, VXP_PARTS, is_shared ? 1 : VXP_PARTS);
    }
}

static void find_top_speeds(const vxp_body_island *island, vxp_solving *solving) {
    for (uint32_t slot = island->first_body; slot < island->first_body + island->body_count; slot++) {
        const vxp_body_state *body = solving->world->bodies->members.items[slot];
        const float speed = vxp_length(body->linear_velocity);
        const float rim_speed = vxp_body_instance(solving->world, body)->reach * vxp_length(body->angular_velocity);
        solving->top_speed = VXP_MAX(solving->top_speed, speed);
        solving->top_point_speed =
            body->touches_moving ? INFINITY : VXP_MAX(solving->top_point_speed, speed + rim_speed);
    }
}

static void solve_island(const vxp_world *world, const vxp_body_island *island, const vxp_partition *partition) {
    if (island->link_count == 0) {
        vxp_body_state *body = world->bodies->members.items[island->first_body];
        vxp_body_fly(world, body);
        vxp_body_limit_velocity(world, body);
        body->substeps = 0;
        return;
    }
    stage_run run = {
        .solving = {world, island->substeps, 0, world->bodies->seconds / (float)island->substeps, 0.0f, 0.0f},
        .island = island,
        .partition = partition};
    find_top_speeds(island, &run.solving);
    run_on_bodies(&run, vxp_load_bodies);
    run_on_links(&run, vxp_prepare_links);
    for (; run.solving.substep < island->substeps; run.solving.substep++) {
        if (run.solving.substep > 0) {
            run_on_bodies(&run, vxp_start_substep);
        }
        run_on_links(&run, vxp_solve_links);
        run_on_bodies(&run, vxp_move_bodies);
        run_on_links(&run, vxp_relax_links);
    }
    run_on_links(&run, vxp_finish_links);
    run_on_bodies(&run, vxp_store_bodies);
}

/* `numbers` has the first island of each job. */
static void run_jobs(void *context, uint32_t first, uint32_t count) {
    const vxp_world *world = context;
    const vxp_bodies *bodies = world->bodies;
    for (uint32_t i = bodies->numbers.items[first]; i < bodies->numbers.items[first + count]; i++) {
        if (bodies->islands.items[i].link_count < LARGE_LINKS) {
            solve_island(world, &bodies->islands.items[i], NULL);
        }
    }
}

/* The rows follow the order of the links, so that each task reads one run of memory. */
static uint32_t place_rows(vxp_bodies *bodies, const vxp_body_island *island, uint32_t first_row) {
    for (uint32_t i = island->first_link; i < island->first_link + island->link_count; i++) {
        bodies->links.items[i].first_row = first_row;
        first_row += bodies->links.items[i].row_count;
    }
    return first_row;
}

vxp_result vxp_islands_solve(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    uint32_t rows = 0;
    for (size_t i = 0; i < bodies->links.count; i++) {
        rows += bodies->links.items[i].row_count;
    }
    VXP_TRY(VXP_RESERVE(world, bodies->rows, rows));
    VXP_TRY(VXP_RESERVE(world, bodies->solver_bodies, bodies->awake.count));
    VXP_TRY(VXP_RESERVE(world, bodies->numbers, VXP_PHASES * bodies->awake.count + bodies->links.count));
    bodies->stats.contacts = rows;
    rows = 0;
    for (const vxp_body_island *island = bodies->islands.items; island < bodies->islands.items + bodies->islands.count;
         island++) {
        if (island->link_count < LARGE_LINKS) {
            rows = place_rows(bodies, island, rows);
            continue;
        }
        vxp_partition partition;
        vxp_partition_island(bodies, island, &partition);
        rows = place_rows(bodies, island, rows);
        solve_island(world, island, &partition);
    }
    size_t jobs = 0;
    for (uint32_t i = 0, work = ISLAND_GRAIN; i < bodies->islands.count; i++) {
        if (work >= ISLAND_GRAIN) {
            bodies->numbers.items[jobs++] = i;
            work = 0;
        }
        work += bodies->islands.items[i].body_count + bodies->islands.items[i].link_count;
    }
    bodies->numbers.items[jobs] = (uint32_t)bodies->islands.count;
    vxp_run_tasks(world, run_jobs, world, jobs, 1);
    return VXP_OK;
}
