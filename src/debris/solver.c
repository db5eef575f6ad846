/* Contacts between particles: the buffers and the order of the kernels. shaders/debris/contacts has the method. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"

#include "debris/contacts/solver_shared.h"

#include <string.h>

#define ITERATIONS 10

typedef enum stage {
    START,
    FILE_CLEAR,
    FILE_COUNT,
    FILE_SCATTER,
    MARK,
    GATHER_UNFILED,
    GATHER_FILED,
    UNMARK,
    SIZE_TABLE,
    CLEAR,
    COUNT,
    SCATTER,
    ORDER,
    NEIGHBORS,
    PLANES,
    ITERATE,
    RESULT,
    APPLY,
    STAGES
} stage;

static const vxp_kernel_file stage_files[STAGES] = {
    [START] = {"debris/contacts/prepare.comp", "#define START\n"},
    [FILE_CLEAR] = {"debris/contacts/file.comp", "#define CLEAR\n"},
    [FILE_COUNT] = {"debris/contacts/file.comp", "#define COUNT\n"},
    [FILE_SCATTER] = {"debris/contacts/file.comp", "#define SCATTER\n"},
    [MARK] = {"debris/contacts/gather.comp", "#define MARK\n"},
    [GATHER_UNFILED] = {"debris/contacts/gather.comp", "#define UNFILED\n"},
    [GATHER_FILED] = {"debris/contacts/gather.comp", "#define FILED\n"},
    [UNMARK] = {"debris/contacts/gather.comp", "#define UNMARK\n"},
    [SIZE_TABLE] = {"debris/contacts/prepare.comp", ""},
    [CLEAR] = {"debris/contacts/bin.comp", "#define CLEAR\n"},
    [COUNT] = {"debris/contacts/bin.comp", "#define COUNT\n"},
    [SCATTER] = {"debris/contacts/bin.comp", "#define SCATTER\n"},
    [ORDER] = {"debris/contacts/order.comp", ""},
    [NEIGHBORS] = {"debris/contacts/neighbors.comp", ""},
    [PLANES] = {"debris/contacts/planes.comp", ""},
    [ITERATE] = {"debris/contacts/iterate.comp", ""},
    [RESULT] = {"debris/contacts/result.comp", ""},
    [APPLY] = {"debris/contacts/apply.comp", ""},
};

typedef struct vxp_solver {
    const vxp_kernel *kernels[STAGES];
    uint32_t max_cells;
    vxp_buffer cells, slots, spheres, free_steps, steps[2], lists, planes;
    vxp_buffer file, file_starts; /* The filed sleepers' slots, and where each bucket's begin. */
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
    VXP_TRY(vxp_buffer_create(gpu, what, slots * MAX_PLANES * sizeof(u32x4), NULL, &solver->planes));
    const size_t buckets = SOLVER_BUCKETS(solver->max_cells);
    VXP_TRY(vxp_buffer_create(gpu, what, (solver->max_cells + 1 + 2 * buckets) * sizeof(u32), NULL, &solver->cells));
    VXP_TRY(vxp_buffer_create(gpu, what, (buckets + 1) * sizeof(u32), NULL, &solver->file_starts));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32), NULL, &solver->file));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32), NULL, &solver->slots));
    vxp_buffer *const vectors[] = {&solver->spheres, &solver->free_steps, &solver->steps[0], &solver->steps[1]};
    for (size_t i = 0; i < VXP_COUNT_OF(vectors); i++) {
        VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(f32x4), NULL, vectors[i]));
    }
    return vxp_scan_create(gpu, solver->max_cells, &solver->scan);
}

vxp_result vxp_solver_order_kernels(vxp_gpu *gpu, vxp_solver *solver) {
    return vxp_kernel_order_all(gpu, stage_files, STAGES, solver->kernels);
}

void vxp_solver_destroy(vxp_world *world, vxp_solver *solver) {
    if (solver == NULL) {
        return;
    }
    vxp_buffer *const buffers[] = {&solver->cells,    &solver->slots,      &solver->spheres, &solver->free_steps,
                                   &solver->steps[0], &solver->steps[1],   &solver->lists,   &solver->planes,
                                   &solver->file,     &solver->file_starts};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(world->gpu, buffers[i]);
    }
    vxp_scan_destroy(world->gpu, &solver->scan);
    vxp_release(world, solver);
}

uint32_t vxp_solver_max_cells(const vxp_solver *solver) {
    return solver->max_cells;
}

/* Every stage gets the tick's parameters and the control buffer, beside the inputs that `run` names. `groups_at` is
 * where the pool's header has its group counts. */
static void run_stage(vxp_gpu *gpu, const vxp_pool_state *pool, const TickParams *params, stage which, size_t groups_at,
                      vxp_dispatch run) {
    run.kernel = pool->solver->kernels[which];
    run.params = params;
    run.params_size = sizeof *params;
    run.buffers[POOL_CONTROL] = pool->control;
    vxp_run_indirect(gpu, &run, pool->control, groups_at);
}

static void prepare(vxp_gpu *gpu, const vxp_pool_state *pool, const TickParams *params, stage which) {
    const vxp_dispatch run = {
        .kernel = pool->solver->kernels[which], VXP_PARAMS(*params), .buffers = {[POOL_CONTROL] = pool->control}};
    vxp_run(gpu, &run, 1);
}

static void file_sleepers(vxp_gpu *gpu, const vxp_pool_state *pool, const TickParams *params) {
    const vxp_solver *solver = pool->solver;
    const vxp_dispatch file = {.buffers = {[FILE_PLACES] = pool->streams[POOL_PLACE],
                                           [FILE_RANKS] = solver->slots,
                                           [FILE_STARTS] = solver->file_starts,
                                           [FILE_FILE] = solver->file}};
    run_stage(gpu, pool, params, FILE_CLEAR, VXP_HEADER_AT(buckets), file);
    run_stage(gpu, pool, params, FILE_COUNT, VXP_HEADER_AT(filing), file);
    vxp_scan_run_counted(gpu, &solver->scan, solver->file_starts, SOLVER_BUCKETS(solver->max_cells), pool->control,
                         VXP_HEADER_AT(buckets.w));
    run_stage(gpu, pool, params, FILE_SCATTER, VXP_HEADER_AT(filing), file);
}

static void sort_spheres(vxp_gpu *gpu, const vxp_pool_state *pool, const TickParams *params) {
    const vxp_solver *solver = pool->solver;
    /* The members and the ranks are dead once the entries are scattered, so the lists and the slots share their memory.
     */
    const vxp_dispatch gather = {.buffers = {[GATHER_PLACES] = pool->streams[POOL_PLACE],
                                             [GATHER_MOTIONS] = pool->streams[POOL_MOTION],
                                             [GATHER_LOOKS] = pool->streams[POOL_LOOK],
                                             [GATHER_CELLS] = solver->cells,
                                             [GATHER_MEMBERS] = solver->lists,
                                             [GATHER_STARTS] = solver->file_starts,
                                             [GATHER_FILE] = solver->file}};
    const vxp_dispatch bin = {.buffers = {[BIN_PLACES] = pool->streams[POOL_PLACE],
                                          [BIN_CELLS] = solver->cells,
                                          [BIN_RANKS] = solver->slots,
                                          [BIN_ENTRIES] = pool->work,
                                          [BIN_MEMBERS] = solver->lists}};
    const vxp_dispatch order = {.buffers = {[ORDER_PLACES] = pool->streams[POOL_PLACE],
                                            [ORDER_MOTIONS] = pool->streams[POOL_MOTION],
                                            [ORDER_ENTRIES] = pool->work,
                                            [ORDER_CELLS] = solver->cells,
                                            [ORDER_SPHERES] = solver->spheres,
                                            [ORDER_STEPS] = solver->steps[0],
                                            [ORDER_SLOTS] = solver->slots}};
    run_stage(gpu, pool, params, MARK, VXP_HEADER_AT(marking), gather);
    run_stage(gpu, pool, params, GATHER_UNFILED, VXP_HEADER_AT(solving), gather);
    run_stage(gpu, pool, params, GATHER_FILED, VXP_HEADER_AT(marked), gather);
    prepare(gpu, pool, params, SIZE_TABLE);
    run_stage(gpu, pool, params, CLEAR, VXP_HEADER_AT(cells), bin);
    run_stage(gpu, pool, params, COUNT, VXP_HEADER_AT(spheres), bin);
    vxp_scan_run_counted(gpu, &solver->scan, solver->cells, solver->max_cells, pool->control, VXP_HEADER_AT(cells.w));
    run_stage(gpu, pool, params, SCATTER, VXP_HEADER_AT(spheres), bin);
    run_stage(gpu, pool, params, ORDER, VXP_HEADER_AT(spheres), order);
    run_stage(gpu, pool, params, UNMARK, VXP_HEADER_AT(marked), gather);
}

static void find_contacts(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const vxp_solver *solver = pool->solver;
    const vxp_dispatch neighbors = {.buffers = {[NEIGHBORS_CELLS] = solver->cells,
                                                [NEIGHBORS_SPHERES] = solver->spheres,
                                                [NEIGHBORS_STEPS] = solver->steps[0],
                                                [NEIGHBORS_FREE_STEPS] = solver->free_steps,
                                                [NEIGHBORS_LISTS] = solver->lists}};
    vxp_dispatch planes = {.table = pool->table_buffer,
                           .buffers = {[PLANES_SPHERES] = solver->spheres,
                                       [PLANES_FREE_STEPS] = solver->free_steps,
                                       [PLANES_SLOTS] = solver->slots,
                                       [PLANES_MOTIONS] = pool->streams[POOL_MOTION],
                                       [PLANES_PLANES] = solver->planes}};
    memcpy(planes.textures, tick->textures, sizeof planes.textures);
    run_stage(gpu, pool, tick->params, NEIGHBORS, VXP_HEADER_AT(spheres), neighbors);
    run_stage(gpu, pool, tick->params, PLANES, VXP_HEADER_AT(spheres), planes);
}

/* Returns the buffer that holds the solved steps. */
static vxp_buffer iterate(vxp_gpu *gpu, const vxp_pool_state *pool, const TickParams *params) {
    const vxp_solver *solver = pool->solver;
    vxp_buffer latest = solver->free_steps;
    for (int i = 0; i < ITERATIONS; i++) {
        const vxp_dispatch run = {.buffers = {[ITERATE_SPHERES] = solver->spheres,
                                              [ITERATE_STEPS] = latest,
                                              [ITERATE_NEXT_STEPS] = solver->steps[i % 2],
                                              [ITERATE_PLANES] = solver->planes,
                                              [ITERATE_LISTS] = solver->lists}};
        run_stage(gpu, pool, params, ITERATE, VXP_HEADER_AT(spheres), run);
        latest = solver->steps[i % 2];
    }
    return latest;
}

void vxp_solver_run(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const vxp_solver *solver = pool->solver;
    const TickParams *params = tick->params;
    prepare(gpu, pool, params, START);
    if (params->tick % TICKS_BETWEEN_FILINGS == 0) {
        file_sleepers(gpu, pool, params);
    }
    sort_spheres(gpu, pool, params);
    find_contacts(gpu, pool, tick);
    const vxp_buffer solved = iterate(gpu, pool, params);
    const vxp_dispatch result = {.buffers = {[RESULT_FREE_STEPS] = solver->free_steps,
                                             [RESULT_STEPS] = solved,
                                             [RESULT_PLANES] = solver->planes,
                                             [RESULT_LISTS] = solver->lists,
                                             [RESULT_SLOTS] = solver->slots,
                                             [RESULT_SCRATCH] = pool->scratch,
                                             [RESULT_SPHERES] = solver->spheres}};
    vxp_dispatch apply = *tick;
    apply.buffers[APPLY_STEPS] = solved;
    apply.buffers[APPLY_SLOTS] = solver->slots;
    run_stage(gpu, pool, params, RESULT, VXP_HEADER_AT(spheres), result);
    run_stage(gpu, pool, params, APPLY, VXP_HEADER_AT(spheres), apply);
}
