/* Particles and rubble that the game asks for, and polls. */
#include "base/check.h"
#include "debris/pool.h"
#include "terrain/terrain.h"

#include <stdlib.h>
#include <string.h>

static vxp_result get_requestable(vxp_world *world, vxp_pool handle, vxp_pool_state **pool) {
    VXP_TRY(vxp_pool_get(world, handle, "pool", pool));
    VXP_REQUIRE(world, (*pool)->desc.request_capacity > 0,
                "the pool accepts no requests; create it with desc.request_capacity set");
    return VXP_OK;
}

static vxp_result request(vxp_world *world, vxp_pool_state *pool, vxp_readback *readback, PickParams pick) {
    if (vxp_readback_is_full(readback)) {
        return VXP_FAIL(world, VXP_ERROR_BUSY, "the pool already has a request of this kind in flight; poll it first");
    }
    const vxp_buffer buffer = pool->requests.buffer;
    pick.limit = pool->desc.request_capacity;
    pick.tick = (u32)world->tick;
    vxp_gpu_begin(world->gpu);
    vxp_pool_flush(world, pool);
    vxp_pool_pick(world, pool, &pick, buffer);
    vxp_buffer_copy(world->gpu, vxp_readback_next(readback), 0, buffer, 0, buffer.size);
    vxp_readback_submit(world->gpu, readback);
    vxp_gpu_end(world->gpu);
    return VXP_OK;
}

/* Fills the pool's records, unless there are more than `capacity`. */
static vxp_result receive(vxp_world *world, const vxp_pool_state *pool, vxp_readback *readback, size_t capacity,
                          PickedHeader *header) {
    VXP_REQUIRE(world, readback->in_flight > 0,
                "the pool has no such request; call vxp_pool_request_particles() or vxp_pool_request_rubble() first");
    if (!vxp_readback_has_arrived(world->gpu, readback, false)) {
        return VXP_PENDING;
    }
    vxp_gpu_begin(world->gpu);
    vxp_readback_read(world->gpu, readback, 0, sizeof *header, header);
    if (header->count <= capacity) {
        vxp_readback_read(world->gpu, readback, sizeof *header, header->count * sizeof(ParticleRecord),
                          pool->requests.records);
        vxp_readback_pop(world->gpu, readback);
    }
    vxp_gpu_end(world->gpu);
    VXP_REQUIRE(world, header->count <= capacity, "capacity is %zu, but %u particles have arrived; pass a larger array",
                capacity, header->count);
    return VXP_OK;
}

vxp_result vxp_pool_request_particles(vxp_world *world, vxp_pool pool, uint32_t tag, uint32_t tag_mask) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(get_requestable(world, pool, &state));
    return request(world, state, &state->requests.particles,
                   (PickParams){.mode = PICK_TAGGED, .tag = tag & tag_mask, .tag_mask = tag_mask});
}

vxp_result vxp_pool_poll_particles(vxp_world *world, vxp_pool pool, vxp_particle *particles, size_t capacity,
                                   size_t *count) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(get_requestable(world, pool, &state));
    VXP_REQUIRE_POINTER(world, particles);
    VXP_REQUIRE_POINTER(world, count);
    PickedHeader header;
    VXP_TRY(receive(world, state, &state->requests.particles, capacity, &header));
    for (uint32_t i = 0; i < header.count; i++) {
        particles[i] = vxp_particle_decode(&state->requests.records[i], header.tick, 1.0f / world->desc.tick_rate);
    }
    *count = header.count;
    return VXP_OK;
}

vxp_result vxp_pool_request_rubble(vxp_world *world, vxp_pool pool, vxp_terrain terrain) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    vxp_terrain_state *ground;
    VXP_TRY(get_requestable(world, pool, &state));
    VXP_TRY(vxp_terrain_get(world, terrain, &ground));
    const vxp_terrain_settings *desc = &ground->desc;
    const PickParams pick = {.position = vxp_f32x4(desc->pose.position, 0.0f),
                             .rotation = vxp_quat_f32x4(desc->pose.rotation),
                             .extents = vxp_f32x4(vxp_scale(vxp_to_vec3(desc->size), desc->cell_size), 0.0f),
                             .is_terrain_2d = ground->is_2d,
                             .mode = PICK_RUBBLE};
    VXP_TRY(request(world, state, &state->requests.rubble, pick));
    state->requests.rubble_pose = desc->pose;
    state->requests.rubble_size = desc->size;
    state->requests.rubble_cell_size = desc->cell_size;
    return VXP_OK;
}

static int32_t cell_along(float position, float cell_size, int32_t side) {
    return (int32_t)fminf(fmaxf(floorf(position / cell_size), 0.0f), (float)(side - 1));
}

static int64_t place_key(const vxp_voxel *voxel) {
    return (int64_t)voxel->z << 32 | (int64_t)voxel->y << 16 | voxel->x;
}

/* By place, and then by cell, so that the order is total and any qsort() gives the same. */
static int compare_voxels(const void *left, const void *right) {
    const vxp_voxel *a = left;
    const vxp_voxel *b = right;
    const int64_t order = place_key(a) - place_key(b);
    return order != 0 ? (order > 0) - (order < 0) : memcmp(&a->cell, &b->cell, sizeof a->cell);
}

vxp_result vxp_pool_poll_rubble(vxp_world *world, vxp_pool pool, vxp_voxel_list *rubble) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(get_requestable(world, pool, &state));
    VXP_REQUIRE_POINTER(world, rubble);
    vxp_request_channel *requests = &state->requests;
    PickedHeader header;
    VXP_TRY(receive(world, state, &requests->rubble, SIZE_MAX, &header));
    const vxp_ivec3 size = requests->rubble_size;
    const float cell_size = requests->rubble_cell_size;
    vxp_voxel *voxels = requests->voxels;
    for (uint32_t i = 0; i < header.count; i++) {
        const vxp_particle particle = vxp_particle_decode(&requests->records[i], header.tick, 0.0f);
        const vxp_vec3 local = vxp_pose_unapply(requests->rubble_pose, particle.position);
        voxels[i] = (vxp_voxel){cell_along(local.x, cell_size, size.x), cell_along(local.y, cell_size, size.y),
                                cell_along(local.z, cell_size, size.z), particle.cell};
        voxels[i].cell.material = VXP_MAX(particle.cell.material, 1);
    }
    qsort(voxels, header.count, sizeof *voxels, compare_voxels);
    size_t count = 0;
    for (uint32_t i = 0; i < header.count; i++) {
        if (count == 0 || place_key(&voxels[count - 1]) != place_key(&voxels[i])) {
            voxels[count++] = voxels[i];
        }
    }
    *rubble = (vxp_voxel_list){voxels, count, size};
    return VXP_OK;
}
