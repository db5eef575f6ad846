/* The life of a set of voxels. */
#include "voxels/voxels.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "voxels/voxelizer.h"

static void finish_voxels(vxp_world *world, void *object) {
    vxp_voxels_state *voxels = object;
    vxp_buffer_destroy(world->gpu, &voxels->list);
    vxp_buffer_destroy(world->gpu, &voxels->header);
    vxp_readback_destroy(world->gpu, &voxels->readback);
    vxp_voxelizer_destroy(world, voxels->voxelizer);
    vxp_release(world, voxels->read_voxels);
}

const vxp_object_kind vxp_voxels_kind = {"voxels", finish_voxels};

vxp_voxels_desc vxp_voxels_desc_default(void) {
    return (vxp_voxels_desc){.cookie = VXP_COOKIE,
                             .max_size = {128, 128, 128},
                             .capacity = 1u << 20,
                             .fill = VXP_FILL_SOLID,
                             .pose = vxp_pose_at((vxp_vec3){0.0f, 0.0f, 0.0f}),
                             .layers = 1};
}

static vxp_result check_desc(vxp_world *world, const vxp_voxels_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.max_size.x", desc->max_size.x, 1, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.max_size.y", desc->max_size.y, 1, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.max_size.z", desc->max_size.z, 1, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.capacity", desc->capacity, 1, VXP_MAX_VOXELS));
    VXP_TRY(vxp_check_int(world, "desc.fill", desc->fill, VXP_FILL_SHELL, VXP_FILL_SOLID));
    return vxp_check_pose(world, "desc.pose", desc->pose);
}

static vxp_result set_up(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxels_state *voxels) {
    const char *const what = "voxels for desc.capacity";
    const size_t list_bytes = (size_t)desc->capacity * 2 * sizeof(u32);
    const VoxelGrid empty = {.header = {.origin_and_cell_size = {.w = 1.0f}, .size = {1, 1, 1, 0}}};
    *voxels =
        (vxp_voxels_state){.capacity = desc->capacity, .pose = vxp_pose_normalize(desc->pose), .layers = desc->layers};
    VXP_TRY(vxp_buffer_create(world->gpu, what, list_bytes, NULL, &voxels->list));
    VXP_TRY(vxp_buffer_create(world->gpu, "a voxel grid", sizeof empty, &empty, &voxels->header));
    VXP_TRY(vxp_readback_create(world->gpu, what, sizeof(VoxelsHeader) + voxels->list.size, 1, &voxels->readback));
    return vxp_voxelizer_create(world, desc, &voxels->voxelizer);
}

vxp_result vxp_voxels_create(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxels *voxels) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_voxels_desc);
    VXP_REQUIRE_POINTER(world, voxels);
    VXP_TRY(check_desc(world, desc));
    VXP_TRY(vxp_gpu_require(world));
    uint64_t id = 0;
    vxp_voxels_state *state = vxp_object_create(world, &vxp_voxels_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, desc, state);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_voxels_kind, id, result, &voxels->id);
}

vxp_result vxp_voxels_destroy(vxp_world *world, vxp_voxels voxels) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_voxels_kind, voxels.id);
}

vxp_result vxp_voxels_get_usable(vxp_world *world, vxp_voxels voxels, vxp_voxels_state **state) {
    *state = vxp_object_get(world, &vxp_voxels_kind, voxels.id, "voxels");
    return *state != NULL ? vxp_gpu_require(world) : VXP_ERROR_HANDLE;
}

vxp_result vxp_voxels_set_pose(vxp_world *world, vxp_voxels voxels, vxp_pose pose) {
    VXP_ENTER(world);
    vxp_voxels_state *state = NULL;
    VXP_TRY(vxp_voxels_get_usable(world, voxels, &state));
    VXP_TRY(vxp_check_pose(world, "pose", pose));
    state->pose = vxp_pose_normalize(pose);
    return VXP_OK;
}
