/* Contacts between particles: the buffers and the order of the kernels. shaders/debris/contacts has the method. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"

#define ITERATIONS 10

typedef enum stage {
    PREPARE,
    CLEAR,
    MARK,
    COUNT,
    SCATTER,
    ORDER,
    NEIGHBORS,
    PLANES,
    ITERATE,
    VERDICT,
    APPLY,
    STAGES
} stage;

static const vxp_kernel_file stage_files[STAGES] = {
    [PREPARE] = {"debris/contacts/prepare.comp", ""},
    [CLEAR] = {"debris/contacts/bin.comp", "#define CLEAR\n"},
    [MARK] = {"debris/contacts/bin.comp", "#define MARK\n"},
    [COUNT] = {"debris/contacts/bin.comp", "#define COUNT\n"},
    [SCATTER] = {"debris/contacts/bin.comp", "#define SCATTER\n"},
    [ORDER] = {"debris/contacts/order.comp", ""},
    [NEIGHBORS] = {"debris/contacts/neighbors.comp", ""},
    [PLANES] = {"debris/contacts/planes.comp", ""},
    [ITERATE] = {"debris/contacts/iterate.comp", ""},
    [VERDICT] = {"debris/contacts/verdict.comp", ""},
    [APPLY] = {"debris/contacts/apply.comp", ""},
};

typedef struct vxp_solver {
    const vxp_kernel *kernels[STAGES];
    uint32_t max_cells;
    vxp_buffer cells, slots, bodies, free_steps, steps[2], lists, planes;
    vxp_scan scan;
} vxp_solver;

vxp_result vxp_solver_create(vxp_world *world, vxp_pool_state *pool) {
    vxp_gpu *gpu = world->gpu;
    vxp_solver *solver = pool->solver = vxp_allocate(world, 1, sizeof *solver);
    if (solver == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const char *what = "contacts (desc.capacity, with desc.contacts)";
    const size_t slots = pool->work.size / sizeof(u32);
    for (solver->max_cells = MIN_SOLVER_CELLS; solver->max_cells < slots;) {
        solver->max_cells *= 2;
    }
    VXP_TRY(vxp_buffer_create(gpu, what, slots * MAX_NEIGHBORS * sizeof(u32), NULL, &solver->lists));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * MAX_PLANES * 2 * sizeof(u32), NULL, &solver->planes));
    VXP_TRY(vxp_buffer_create(gpu, what, ((size_t)solver->max_cells + 1 + SOLVER_MARKS) * sizeof(u32), NULL,
                              &solver->cells));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32), NULL, &solver->slots));
    vxp_buffer *const vectors[] = {&solver->bodies, &solver->free_steps, &solver->steps[0], &solver->steps[1]};
    for (size_t i = 0; i < VXP_COUNT_OF(vectors); i++) {
        VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(f32x4), NULL, vectors[i]));
    }
    VXP_TRY(vxp_kernel_get_all(gpu, stage_files, STAGES, solver->kernels));
    return vxp_scan_create(gpu, solver->max_cells, &solver->scan);
}

void vxp_solver_destroy(vxp_world *world, vxp_solver *solver) {
    if (solver == NULL) {
        return;
    }
    vxp_buffer *const buffers[] = {&solver->cells,    &solver->slots,    &solver->bodies, &solver->free_steps,
                                   &solver->steps[0], &solver->steps[1], &solver->lists,  &solver->planes};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(world->gpu, buffers[i]);
    }
    vxp_scan_destroy(world->gpu, &solver->scan);
    vxp_release(world, solver);
}

uint32_t vxp_solver_max_cells(const vxp_solver *solver) {
    return solver->max_cells;
}

void vxp_solver_forget(vxp_gpu *gpu, const vxp_solver *solver) {
    vxp_buffer_fill(gpu, solver->cells, 0, solver->cells.size, 0);
}

/* A stage keeps the bindings of the one before, but for those that `run` names. */
static void run_stage(vxp_gpu *gpu, const vxp_pool_state *pool, stage which, vxp_dispatch run, size_t arguments) {
    run.kernel = pool->solver->kernels[which];
    vxp_run_indirect(gpu, &run, pool->control, arguments);
}

static void sort_bodies(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const vxp_solver *solver = pool->solver;
    vxp_dispatch first = *tick;
    first.kernel = solver->kernels[PREPARE];
    first.buffers[SOLVER_CELLS] = solver->cells;
    first.buffers[SOLVER_RANKS] = solver->slots;
    vxp_run(gpu, &first, 1);
    run_stage(gpu, pool, CLEAR, (vxp_dispatch){0}, VXP_HEADER_AT(cells));
    run_stage(gpu, pool, MARK, (vxp_dispatch){0}, VXP_HEADER_AT(solving));
    run_stage(gpu, pool, COUNT, (vxp_dispatch){0}, VXP_HEADER_AT(solving));
    vxp_scan_run_counted(gpu, &solver->scan, solver->cells, solver->max_cells, pool->control, VXP_HEADER_AT(cells.w));
    first.buffers[SOLVER_BODIES] = solver->bodies;
    first.buffers[SOLVER_STEPS] = solver->steps[0];
    run_stage(gpu, pool, SCATTER, first, VXP_HEADER_AT(solving));
    run_stage(gpu, pool, ORDER, (vxp_dispatch){0}, VXP_HEADER_AT(bodies));
}

void vxp_solver_run(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const vxp_solver *solver = pool->solver;
    const size_t bodies = VXP_HEADER_AT(bodies);
    sort_bodies(gpu, pool, tick);
    run_stage(gpu, pool, NEIGHBORS,
              (vxp_dispatch){.buffers = {[SOLVER_NEXT_STEPS] = solver->free_steps, [SOLVER_LISTS] = solver->lists}},
              bodies);
    run_stage(gpu, pool, PLANES,
              (vxp_dispatch){.buffers = {[SOLVER_PLANES] = solver->planes,
                                         [SOLVER_STEPS] = pool->streams[POOL_MOTION],
                                         [POOL_WORK] = solver->slots}},
              bodies);
    vxp_buffer latest = solver->free_steps;
    for (int i = 0; i < ITERATIONS; i++) {
        run_stage(gpu, pool, ITERATE,
                  (vxp_dispatch){.buffers = {[SOLVER_STEPS] = latest, [SOLVER_NEXT_STEPS] = solver->steps[i % 2]}},
                  bodies);
        latest = solver->steps[i % 2];
    }
    run_stage(
        gpu, pool, VERDICT,
        (vxp_dispatch){
            .buffers =
                {[SOLVER_FREE_STEPS] = solver->free_steps, [SOLVER_STEPS] = latest, [POOL_SCRATCH] = pool->scratch}},
        bodies);
    run_stage(gpu, pool, APPLY,
              (vxp_dispatch){
                  .buffers = {[POOL_PLACE] = pool->streams[POOL_PLACE], [POOL_MOTION] = pool->streams[POOL_MOTION]}},
              bodies);
}
