/* A pool's creation and its buffers. */
#include "debris/pool.h"

#include "base/check.h"
#include "base/memory.h"
#include "gpu/source.h"

#define MAX_INPUT_STATES 65536u
#define MAX_EVENTS (1u << 20)
#define MAX_REQUEST (1u << 24)
#define REPORT_SLOTS 4

_Static_assert(SURFACE_FIELD == VXP_SURFACE_FIELD && SURFACE_DEPTH == VXP_SURFACE_DEPTH &&
                   SURFACE_COLLIDER == VXP_SURFACE_COLLIDER && ACTION_KILL == VXP_IMPACT_KILL &&
                   ACTION_STICK == VXP_IMPACT_STICK && FORCE_ATTRACTOR == VXP_FORCE_ATTRACTOR &&
                   FORCE_VORTEX == VXP_FORCE_VORTEX,
               "the kernels have the values of the public enums");

static const vxp_kernel_file kernel_files[VXP_POOL_KERNELS] = {
    [VXP_KERNEL_ADMIT] = {"debris/admit.comp", ""},
    [VXP_KERNEL_ALLOCATE] = {"debris/allocate.comp", ""},
    [VXP_KERNEL_EMIT] = {"debris/emit.comp", ""},
    [VXP_KERNEL_SHATTER_COUNT] = {"debris/shatter.comp", "#define COUNT_BLOCKS\n"},
    [VXP_KERNEL_SHATTER] = {"debris/shatter.comp", ""},
    [VXP_KERNEL_RECYCLE_BEGIN] = {"debris/recycle.comp", "#define BEGIN\n"},
    [VXP_KERNEL_RECYCLE_HISTOGRAM] = {"debris/recycle.comp", "#define HISTOGRAM\n"},
    [VXP_KERNEL_RECYCLE_CHOOSE] = {"debris/recycle.comp", "#define CHOOSE\n"},
    [VXP_KERNEL_PICK_COUNT] = {"debris/pick_count.comp", ""},
    [VXP_KERNEL_PICK_RANK] = {"debris/pick_rank.comp", ""},
    [VXP_KERNEL_PICK_GATHER] = {"debris/pick_gather.comp", ""},
    [VXP_KERNEL_BLAST] = {"debris/blast.comp", ""},
    [VXP_KERNEL_WAKE] = {"debris/wake.comp", ""},
    [VXP_KERNEL_INDEX] = {"debris/index.comp", ""},
    [VXP_KERNEL_COLLIDE] = {"debris/collide.comp", ""},
};

static void finish_pool(vxp_world *world, void *object) {
    vxp_pool_state *pool = object;
    vxp_gpu *gpu = world->gpu;
    vxp_buffer *const buffers[] = {
        &pool->streams[0],    &pool->streams[1],      &pool->streams[2], &pool->streams[3],   &pool->control,
        &pool->work,          &pool->scratch,         &pool->input,      &pool->table_buffer, &pool->block_ranks,
        &pool->events.buffer, &pool->requests.buffer, &pool->impacts};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(gpu, buffers[i]);
    }
    vxp_texture_destroy(gpu, &pool->index);
    vxp_waker_destroy(world, &pool->waker);
    vxp_release(world, pool->surroundings.restored);
    vxp_scan_destroy(gpu, &pool->block_scan);
    vxp_readback_destroy(gpu, &pool->stats.readback);
    vxp_readback_destroy(gpu, &pool->events.readback);
    vxp_readback_destroy(gpu, &pool->requests.particles);
    vxp_readback_destroy(gpu, &pool->requests.rubble);
    vxp_solver_destroy(world, pool->solver);
    vxp_release(world, pool->requests.records);
    vxp_release(world, pool->requests.voxels);
    vxp_release(world, pool->queue.commands);
    vxp_release(world, pool->queue.items);
}

const vxp_object_kind vxp_pool_kind = {"pool", finish_pool};

vxp_pool_desc vxp_pool_desc_default(void) {
    return (vxp_pool_desc){.cookie = VXP_COOKIE,
                           .capacity = 262144,
                           .mask = VXP_ALL_LAYERS,
                           .layers = 1,
                           .gravity_scale = 1.0f,
                           .drag = 0.1f,
                           .restitution = 0.3f,
                           .friction = 0.6f,
                           .contact_size = 0.1f,
                           .event_speed = 2.0f};
}

vxp_result vxp_pool_check(vxp_world *world, const vxp_pool_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_pool_desc);
    VXP_TRY(vxp_check_int(world, "desc.capacity", desc->capacity, 1, VXP_MAX_PARTICLES));
    VXP_TRY(vxp_check_int(world, "desc.overflow", desc->overflow, 0, VXP_OVERFLOW_DROP));
    VXP_TRY(vxp_check_float(world, "desc.gravity_scale", desc->gravity_scale, -1000.0f, 1000.0f));
    VXP_TRY(vxp_check_float(world, "desc.drag", desc->drag, 0.0f, 1000.0f));
    VXP_TRY(vxp_check_float(world, "desc.restitution", desc->restitution, 0.0f, 1.0f));
    VXP_TRY(vxp_check_float(world, "desc.friction", desc->friction, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.contact_size", desc->contact_size, 1.0e-4f, 1.0e4f));
    VXP_TRY(vxp_check_int(world, "desc.event_capacity", desc->event_capacity, 0, MAX_EVENTS));
    VXP_TRY(vxp_check_float(world, "desc.event_speed", desc->event_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_vec3(world, "desc.bounds_min", desc->bounds_min));
    VXP_TRY(vxp_check_vec3(world, "desc.bounds_max", desc->bounds_max));
    const vxp_vec3 sides = vxp_sub(desc->bounds_max, desc->bounds_min);
    VXP_REQUIRE(world, !desc->has_bounds || (sides.x > 0.0f && sides.y > 0.0f && (sides.z > 0.0f || desc->is_2d)),
                "desc.bounds_max must be above desc.bounds_min on every axis, since desc.has_bounds is set");
    return vxp_check_int(world, "desc.request_capacity", desc->request_capacity, 0, MAX_REQUEST);
}

static vxp_result create_particles(vxp_gpu *gpu, vxp_pool_state *pool) {
    const char *what = "particles (desc.capacity)";
    const size_t chunks = vxp_divide_up(pool->desc.capacity, CHUNK_SLOTS);
    const size_t slots = chunks * CHUNK_SLOTS;
    for (int stream = 0; stream < VXP_STREAMS; stream++) {
        VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32x4), NULL, &pool->streams[stream]));
    }
    VXP_TRY(vxp_buffer_create(gpu, what, sizeof(PoolHeader) + chunks * sizeof(Chunk), NULL, &pool->control));
    const PoolHeader header = {.work = {{0, 1, 1, 0}, {0, 1, 1, 0}}};
    vxp_buffer_write(gpu, pool->control, 0, sizeof header, &header);
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32), NULL, &pool->work));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32x4), NULL, &pool->scratch));
    VXP_TRY(vxp_buffer_create(gpu, what, slots * sizeof(u32), NULL, &pool->impacts));
    const size_t states = VXP_MIN(slots, MAX_INPUT_STATES);
    VXP_TRY(vxp_buffer_create(gpu, what, sizeof(PickedHeader) + states * sizeof(InitialState), NULL, &pool->input));
    VXP_TRY(vxp_buffer_create(gpu, "styles", sizeof pool->table, NULL, &pool->table_buffer));
    VXP_TRY(vxp_buffer_create(gpu, "shatter ranks", (VXP_SHATTER_BLOCKS + 1) * sizeof(u32), NULL, &pool->block_ranks));
    return vxp_scan_create(gpu, VXP_SHATTER_BLOCKS, &pool->block_scan);
}

static vxp_result create_reports(vxp_world *world, vxp_pool_state *pool) {
    vxp_gpu *gpu = world->gpu;
    VXP_TRY(vxp_readback_create(gpu, "counts", sizeof pool->stats.counters, REPORT_SLOTS, &pool->stats.readback));
    if (pool->desc.event_capacity > 0) {
        const char *what = "events (desc.event_capacity)";
        const size_t bytes = sizeof(PickedHeader) + pool->desc.event_capacity * sizeof(EventRecord);
        VXP_TRY(vxp_buffer_create(gpu, what, bytes, NULL, &pool->events.buffer));
        VXP_TRY(vxp_readback_create(gpu, what, bytes, REPORT_SLOTS, &pool->events.readback));
    }
    if (pool->desc.request_capacity == 0) {
        return VXP_OK;
    }
    const char *what = "requested particles (desc.request_capacity)";
    const size_t bytes = sizeof(PickedHeader) + pool->desc.request_capacity * sizeof(ParticleRecord);
    vxp_request_channel *requests = &pool->requests;
    VXP_TRY(vxp_buffer_create(gpu, what, bytes, NULL, &requests->buffer));
    VXP_TRY(vxp_readback_create(gpu, what, bytes, 1, &requests->particles));
    VXP_TRY(vxp_readback_create(gpu, what, bytes, 1, &requests->rubble));
    requests->records = vxp_allocate(world, pool->desc.request_capacity, sizeof *requests->records);
    requests->voxels = vxp_allocate(world, pool->desc.request_capacity, sizeof *requests->voxels);
    return requests->records != NULL && requests->voxels != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

static vxp_result create_surroundings(vxp_world *world, vxp_pool_state *pool) {
    VXP_TRY(vxp_atlas_require(world));
    VXP_TRY(vxp_index_create(world->gpu, pool));
    pool->surroundings.log_cursor = vxp_atlas_tick_log(world->atlas)->end;
    return vxp_waker_create(world, &pool->waker);
}

/* The slowest to compile are first, so that the others compile beside them. */
static vxp_result order_kernels(vxp_gpu *gpu, vxp_pool_state *pool) {
    VXP_TRY(vxp_kernel_order(gpu, "debris/fly.comp", pool->desc.contacts ? "#define HAS_CONTACTS\n" : "", &pool->fly));
    const size_t count = pool->desc.overflow == VXP_OVERFLOW_RECYCLE ? VXP_POOL_KERNELS : VXP_KERNEL_RECYCLE_BEGIN;
    VXP_TRY(vxp_kernel_order_all(gpu, kernel_files, count, pool->kernels));
    return pool->solver != NULL ? vxp_solver_order_kernels(gpu, pool->solver) : VXP_OK;
}

static vxp_result set_up(vxp_world *world, vxp_pool_state *pool) {
    VXP_TRY(create_particles(world->gpu, pool));
    VXP_TRY(create_reports(world, pool));
    VXP_TRY(create_surroundings(world, pool));
    if (pool->desc.contacts) {
        VXP_TRY(vxp_solver_create(world, pool));
    }
    VXP_TRY(vxp_kernel_await(world->gpu, order_kernels(world->gpu, pool)));
    vxp_pool_reset_styles(world, pool);
    return VXP_OK;
}

vxp_result vxp_pool_create(vxp_world *world, const vxp_pool_desc *desc, vxp_pool *pool) {
    VXP_ENTER(world);
    VXP_TRY(vxp_pool_check(world, desc));
    VXP_REQUIRE_POINTER(world, pool);
    VXP_TRY(vxp_gpu_require(world));
    VXP_TRY(vxp_object_reserve_key(world, &vxp_pool_kind, desc->key));
    uint64_t id;
    vxp_pool_state *state = vxp_object_create(world, &vxp_pool_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    state->desc = *desc;
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, state);
    vxp_gpu_end(world->gpu);
    VXP_TRY(vxp_object_keep(world, &vxp_pool_kind, id, result, &pool->id));
    vxp_object_set_key(world, &vxp_pool_kind, id, desc->key);
    return VXP_OK;
}

vxp_result vxp_pool_destroy(vxp_world *world, vxp_pool pool) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_pool_kind, pool.id);
}

vxp_result vxp_pool_get(vxp_world *world, vxp_pool handle, const char *argument, vxp_pool_state **pool) {
    *pool = vxp_object_get(world, &vxp_pool_kind, handle.id, argument);
    return *pool != NULL ? vxp_gpu_require(world) : VXP_ERROR_HANDLE;
}

vxp_result vxp_pool_set_mask(vxp_world *world, vxp_pool pool, uint64_t mask) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    state->desc.mask = mask;
    return VXP_OK;
}

vxp_result vxp_pool_set_layers(vxp_world *world, vxp_pool pool, uint64_t layers) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    state->desc.layers = layers;
    return VXP_OK;
}

vxp_dispatch vxp_pool_dispatch(const vxp_pool_state *pool, vxp_pool_kernel kernel) {
    return (vxp_dispatch){.kernel = pool->kernels[kernel],
                          .table = pool->table_buffer,
                          .buffers = {[POOL_PLACE] = pool->streams[0],
                                      [POOL_MOTION] = pool->streams[1],
                                      [POOL_SPIN] = pool->streams[2],
                                      [POOL_LOOK] = pool->streams[3],
                                      [POOL_CONTROL] = pool->control,
                                      [POOL_WORK] = pool->work,
                                      [POOL_SCRATCH] = pool->scratch,
                                      [POOL_EXTRA] = pool->input}};
}

void vxp_pool_run_chunks(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *dispatch) {
    vxp_run_indirect(gpu, dispatch, pool->control, VXP_HEADER_AT(used));
}

vxp_result vxp_pool_clear(vxp_world *world, vxp_pool pool) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    vxp_gpu_begin(world->gpu);
    vxp_pool_flush(world, state);
    vxp_pool_count_only(world, state, PICK_ALL);
    vxp_pool_trim(world, state);
    vxp_gpu_end(world->gpu);
    return VXP_OK;
}

f32x4 vxp_pool_clock(const vxp_world *world) {
    return (f32x4){(float)(world->tick & TICK_MASK), (float)VXP_MAX(world->spare_ticks, 0.0),
                   1.0f / world->desc.tick_rate, 0.0f};
}

vxp_result vxp_pool_get_streams(vxp_world *world, vxp_pool pool, vxp_pool_streams *streams) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_REQUIRE_POINTER(world, streams);
    vxp_gpu_begin(world->gpu);
    vxp_pool_flush(world, state);
    vxp_gpu_end(world->gpu);
    const f32x4 clock = vxp_pool_clock(world);
    *streams = (vxp_pool_streams){.gl_indirect_buffer = state->control.name,
                                  .indirect_offset = VXP_HEADER_AT(draw),
                                  .clock = {clock.x, clock.y, clock.z, clock.w}};
    for (int stream = 0; stream < VXP_STREAMS; stream++) {
        streams->gl_buffers[stream] = state->streams[stream].name;
    }
    return VXP_OK;
}

const char *vxp_pool_glsl(void) {
    return vxp_source_file("debris/access.glsl");
}
