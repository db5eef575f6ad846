/* Handing a field to the host: as a texture, as distances, or through a probe. */
#include "base/check.h"
#include "base/memory.h"
#include "field/field.h"
#include "gpu/readback.h"
#include "gpu/source.h"

#include <string.h>

#define READ_BATCH ((size_t)1 << 22)
#define PROBE_REQUESTS 4
#define SAMPLE_FLOATS 8

typedef struct probe_state {
    uint32_t capacity;
    const vxp_kernel *kernel;
    vxp_buffer points, results;
    vxp_readback readback;
    size_t counts[PROBE_REQUESTS]; /* By readback slot. */
} probe_state;

_Static_assert(sizeof(vxp_field_sample) == SAMPLE_FLOATS * sizeof(float), "samples are read in place");

static void finish_probe(vxp_world *world, void *object) {
    probe_state *probe = object;
    vxp_buffer_destroy(world->gpu, &probe->points);
    vxp_buffer_destroy(world->gpu, &probe->results);
    vxp_readback_destroy(world->gpu, &probe->readback);
}

static const vxp_object_kind probe_kind = {"probe", finish_probe};

const char *vxp_field_glsl(void) {
    return vxp_source_file("field/access.glsl");
}

static vxp_result get_usable_field(vxp_world *world, vxp_field handle, vxp_field_state **field) {
    *field = vxp_object_get(world, &vxp_field_kind, handle.id, "field");
    return *field != NULL ? vxp_gpu_require(world) : VXP_ERROR_HANDLE;
}

static vxp_pose current_pose(const vxp_world *world, const vxp_field_state *field) {
    return vxp_field_place(field, vxp_instance_at(world, field->instance)->motion.target);
}

static SampleParams sample_params(const vxp_world *world, const vxp_field_state *field) {
    const vxp_pose pose = current_pose(world, field);
    return (SampleParams){.packing = vxp_field_packing(field),
                          .position = vxp_f32x4(pose.position, 0.0f),
                          .rotation = vxp_quat_f32x4(pose.rotation),
                          .size = field->params.size,
                          .cell_size = field->shape.cell_size};
}

vxp_result vxp_field_get_info(vxp_world *world, vxp_field field, vxp_field_info *info) {
    VXP_ENTER(world);
    vxp_field_state *state;
    VXP_TRY(get_usable_field(world, field, &state));
    VXP_REQUIRE_POINTER(world, info);
    vxp_gpu_begin(world->gpu);
    vxp_field_sync(world->gpu, state);
    vxp_gpu_end(world->gpu);
    const f32x4 packing = vxp_field_packing(state);
    *info = (vxp_field_info){.size = state->shape.size,
                             .cell_size = state->shape.cell_size,
                             .pose = current_pose(world, state),
                             .max_distance = state->max_distance,
                             .gl_texture = state->offsets.name,
                             .packing = {packing.x, packing.y, packing.z, packing.w}};
    return VXP_OK;
}

static vxp_result read_cells(vxp_world *world, vxp_field_state *field, vxp_region region, float *distances) {
    vxp_gpu *gpu = world->gpu;
    const size_t count = (size_t)region.size.x * (size_t)region.size.y * (size_t)region.size.z;
    SampleParams params = sample_params(world, field);
    params.first = vxp_i32x4(region.min, 0);
    params.size = vxp_i32x4(region.size, 0);
    vxp_dispatch run = {VXP_PARAMS(params), .textures = {[FIELD_OFFSETS] = field->offsets}};
    vxp_buffer *results = &run.buffers[FIELD_OUTPUT];
    VXP_TRY(vxp_kernel_get(gpu, "field/sample.comp", "#define READ_CELLS\n", &run.kernel));
    VXP_TRY(vxp_buffer_create(gpu, "distances", VXP_MIN(count, READ_BATCH) * sizeof(float), NULL, results));
    vxp_field_sync(gpu, field);
    for (size_t done = 0; done < count; done += READ_BATCH) {
        const size_t batch = VXP_MIN(count - done, READ_BATCH);
        params.done = (i32)done;
        params.count = (i32)batch;
        vxp_run(gpu, &run, vxp_divide_up((uint32_t)batch, FIELD_GROUP));
        vxp_buffer_read_wait(gpu, *results, 0, batch * sizeof(float), distances + done);
    }
    vxp_buffer_destroy(gpu, results);
    return VXP_OK;
}

vxp_result vxp_field_read_wait(vxp_world *world, vxp_field field, vxp_region region, float *distances) {
    VXP_ENTER(world);
    vxp_field_state *state;
    VXP_TRY(get_usable_field(world, field, &state));
    VXP_REQUIRE_POINTER(world, distances);
    const vxp_ivec3 size = state->shape.size;
    VXP_TRY(vxp_check_int(world, "region.min.x", region.min.x, 0, size.x));
    VXP_TRY(vxp_check_int(world, "region.min.y", region.min.y, 0, size.y));
    VXP_TRY(vxp_check_int(world, "region.min.z", region.min.z, 0, size.z));
    VXP_TRY(vxp_check_int(world, "region.size.x", region.size.x, 0, size.x - region.min.x));
    VXP_TRY(vxp_check_int(world, "region.size.y", region.size.y, 0, size.y - region.min.y));
    VXP_TRY(vxp_check_int(world, "region.size.z", region.size.z, 0, size.z - region.min.z));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = read_cells(world, state, region, distances);
    vxp_gpu_end(world->gpu);
    return result;
}

static vxp_result set_up_probe(vxp_gpu *gpu, probe_state *probe) {
    const size_t result_bytes = probe->capacity * sizeof(vxp_field_sample);
    VXP_TRY(vxp_kernel_get(gpu, "field/sample.comp", "", &probe->kernel));
    VXP_TRY(
        vxp_buffer_create(gpu, "probe points (capacity)", probe->capacity * sizeof(vxp_vec3), NULL, &probe->points));
    VXP_TRY(vxp_buffer_create(gpu, "probe samples (capacity)", result_bytes, NULL, &probe->results));
    return vxp_readback_create(gpu, "probe samples (capacity)", result_bytes, PROBE_REQUESTS, &probe->readback);
}

vxp_result vxp_probe_create(vxp_world *world, uint32_t capacity, vxp_probe *probe) {
    VXP_ENTER(world);
    VXP_TRY(vxp_check_int(world, "capacity", capacity, 1, VXP_MAX_PROBE_POINTS));
    VXP_REQUIRE_POINTER(world, probe);
    VXP_TRY(vxp_gpu_require(world));
    uint64_t id;
    probe_state *state = vxp_object_create(world, &probe_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    state->capacity = capacity;
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up_probe(world->gpu, state);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &probe_kind, id, result, &probe->id);
}

vxp_result vxp_probe_destroy(vxp_world *world, vxp_probe probe) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &probe_kind, probe.id);
}

static void send_points(vxp_world *world, probe_state *probe, vxp_field_state *field, const vxp_vec3 *points,
                        size_t count) {
    vxp_gpu *gpu = world->gpu;
    vxp_field_sync(gpu, field);
    SampleParams params = sample_params(world, field);
    params.count = (i32)count;
    const vxp_dispatch run = {.kernel = probe->kernel,
                              VXP_PARAMS(params),
                              .buffers = {[FIELD_INPUT] = probe->points, [FIELD_OUTPUT] = probe->results},
                              .textures = {[FIELD_OFFSETS] = field->offsets}};
    vxp_buffer_write(gpu, probe->points, 0, count * sizeof *points, points);
    vxp_run(gpu, &run, vxp_divide_up((uint32_t)count, FIELD_GROUP));
    vxp_buffer_copy(gpu, vxp_readback_next(&probe->readback), 0, probe->results, 0, count * sizeof(vxp_field_sample));
    probe->counts[(probe->readback.oldest + probe->readback.in_flight) % PROBE_REQUESTS] = count;
    vxp_readback_submit(gpu, &probe->readback);
}

vxp_result vxp_probe_request_samples(vxp_world *world, vxp_probe probe, vxp_field field, const vxp_vec3 *points,
                                     size_t count) {
    VXP_ENTER(world);
    probe_state *state = vxp_object_get(world, &probe_kind, probe.id, "probe");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    vxp_field_state *sampled;
    VXP_TRY(get_usable_field(world, field, &sampled));
    VXP_REQUIRE_POINTER(world, points);
    VXP_REQUIRE(world, count <= state->capacity,
                "count is %zu, which exceeds the probe's capacity of %u; send fewer points", count, state->capacity);
    for (size_t i = 0; i < count; i++) {
        VXP_TRY(vxp_check_vec3(world, "one of points", points[i]));
    }
    if (vxp_readback_is_full(&state->readback)) {
        return VXP_FAIL(world, VXP_ERROR_BUSY,
                        "the probe has %d requests in flight; call vxp_probe_poll_samples() first", PROBE_REQUESTS);
    }
    vxp_gpu_begin(world->gpu);
    send_points(world, state, sampled, points, count);
    vxp_gpu_end(world->gpu);
    return VXP_OK;
}

static void receive_samples(vxp_gpu *gpu, probe_state *probe, vxp_field_sample *samples, size_t count) {
    vxp_gpu_begin(gpu);
    vxp_readback_read(gpu, &probe->readback, 0, count * sizeof *samples, samples);
    vxp_readback_pop(gpu, &probe->readback);
    vxp_gpu_end(gpu);
    for (size_t i = 0; i < count; i++) {
        float floats[SAMPLE_FLOATS];
        memcpy(floats, &samples[i], sizeof floats);
        samples[i].has_nearest = floats[SAMPLE_FLOATS - 1] != 0.0f;
    }
}

vxp_result vxp_probe_poll_samples(vxp_world *world, vxp_probe probe, vxp_field_sample *samples, size_t capacity,
                                  size_t *count) {
    VXP_ENTER(world);
    probe_state *state = vxp_object_get(world, &probe_kind, probe.id, "probe");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, samples);
    VXP_REQUIRE_POINTER(world, count);
    VXP_TRY(vxp_gpu_require(world));
    VXP_REQUIRE(world, state->readback.in_flight > 0,
                "the probe has no request; call vxp_probe_request_samples() first");
    const size_t requested = state->counts[state->readback.oldest];
    VXP_REQUIRE(world, capacity >= requested, "capacity is %zu, but the request has %zu points; pass a larger array",
                capacity, requested);
    if (!vxp_readback_has_arrived(world->gpu, &state->readback, false)) {
        return VXP_PENDING;
    }
    receive_samples(world->gpu, state, samples, requested);
    *count = requested;
    return VXP_OK;
}
