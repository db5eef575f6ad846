/* From the caller's descs, in world space, to edits. */
#include "base/check.h"
#include "terrain/edit/fracture.h"

#define MAX_FRACTURE_REACH 16.0f

vxp_edit_desc vxp_edit_desc_default(void) {
    return (vxp_edit_desc){.cookie = VXP_COOKIE,
                           .radius = 1.0f,
                           .half_extents = {1.0f, 1.0f, 1.0f},
                           .rotation = {0.0f, 0.0f, 0.0f, 1.0f},
                           .cell = {128, 128, 128, 1},
                           .power = VXP_MAX_POWER};
}

vxp_explosion_desc vxp_explosion_desc_default(void) {
    return (vxp_explosion_desc){.cookie = VXP_COOKIE,
                                .radius = 1.0f,
                                .power = VXP_MAX_POWER,
                                .push_radius = 2.0f,
                                .push_speed = 6.0f,
                                .fracture_reach = 1.7f};
}

static int32_t to_fixed(float value, int32_t unit, int32_t limit) {
    const double scaled = floor((double)value * unit + 0.5);
    return (int32_t)VXP_CLAMP(scaled, -limit, limit);
}

static void vector_to_fixed(vxp_vec3 value, int32_t unit, int32_t limit, int32_t fixed[3]) {
    fixed[0] = to_fixed(value.x, unit, limit);
    fixed[1] = to_fixed(value.y, unit, limit);
    fixed[2] = to_fixed(value.z, unit, limit);
}

/* Returns the point in cells. Clamping its fixed form changes no cell: the shape is out of reach either way. */
static vxp_vec3 place_point(const vxp_terrain_state *terrain, vxp_vec3 point, int32_t fixed[3]) {
    vxp_vec3 cells = vxp_terrain_to_cells(terrain, point);
    cells.z = terrain->is_2d ? 0.5f : cells.z;
    vector_to_fixed(cells, VXP_FIXED_CELL, VXP_FIXED_MAX_POSITION, fixed);
    return cells;
}

static vxp_result check_reach(vxp_world *world, const char *name, float cells) {
    if (cells > VXP_MAX_EDIT_REACH) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "%s measures %g cells; keep it within %d", name, cells,
                        VXP_MAX_EDIT_REACH);
    }
    return VXP_OK;
}

static vxp_result take_length(vxp_world *world, const vxp_terrain_state *terrain, const char *name, float length,
                              int32_t *fixed) {
    VXP_TRY(vxp_check_float(world, name, length, 0.0f, VXP_MAX_MAGNITUDE));
    const float cells = length / terrain->desc.cell_size;
    *fixed = to_fixed(cells, VXP_FIXED_CELL, VXP_FIXED_MAX_LENGTH);
    return check_reach(world, name, cells);
}

static vxp_result take_capsule(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                               vxp_edit *edit) {
    VXP_TRY(vxp_check_vec3(world, "desc.end", desc->end));
    const vxp_vec3 along = vxp_sub(place_point(terrain, desc->end, edit->end), edit->center);
    edit->center = vxp_add(edit->center, vxp_scale(along, 0.5f));
    return check_reach(world, "the distance from desc.position to desc.end", vxp_length(along));
}

static vxp_result take_box(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                           vxp_edit *edit) {
    VXP_TRY(vxp_check_quat(world, "desc.rotation", desc->rotation));
    const float half_extents[3] = {desc->half_extents.x, desc->half_extents.y, desc->half_extents.z};
    const vxp_quat rotation = vxp_quat_normalize(desc->rotation);
    vxp_vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};
    for (int i = 0; i < 3; i++) {
        VXP_TRY(take_length(world, terrain, "desc.half_extents", half_extents[i], &edit->half_extents[i]));
        axes[i] = vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), vxp_rotate(rotation, axes[i]));
    }
    if (terrain->is_2d) {
        axes[0] = vxp_direction((vxp_vec3){axes[0].x, axes[0].y, 0.0f}, (vxp_vec3){1.0f, 0.0f, 0.0f});
        axes[1] = (vxp_vec3){-axes[0].y, axes[0].x, 0.0f};
        axes[2] = (vxp_vec3){0.0f, 0.0f, 1.0f};
        edit->half_extents[2] = VXP_FIXED_CELL / 2;
    }
    for (int i = 0; i < 3; i++) {
        vector_to_fixed(axes[i], VXP_FIXED_UNIT, VXP_FIXED_UNIT, edit->axes[i]);
    }
    return VXP_OK;
}

static vxp_result check_sides(vxp_world *world, const char *name, vxp_ivec3 sides, int32_t min) {
    VXP_TRY(vxp_check_int(world, name, sides.x, min, VXP_MAX_EDIT_REACH));
    VXP_TRY(vxp_check_int(world, name, sides.y, min, VXP_MAX_EDIT_REACH));
    return vxp_check_int(world, name, sides.z, min, VXP_MAX_EDIT_REACH);
}

static vxp_result check_count(vxp_world *world, const char *name, uint64_t count) {
    if (count > VXP_MAX_EDIT_CELLS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "%s has %llu cells; split it into edits of at most %d", name,
                        (unsigned long long)count, VXP_MAX_EDIT_CELLS);
    }
    return VXP_OK;
}

static vxp_result take_mask(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                            vxp_edit *edit) {
    VXP_REQUIRE(world, desc->mask != NULL, "desc.mask must not be NULL when desc.shape is VXP_SHAPE_MASK");
    VXP_TRY(check_sides(world, "a side of desc.mask_size", desc->mask_size, 1));
    VXP_TRY(check_count(world, "desc.mask_size", vxp_grid_cells(desc->mask_size)));
    VXP_REQUIRE(world, !terrain->is_2d || desc->mask_size.z == 1, "desc.mask_size.z must be 1 for a 2D terrain");
    edit->mask = desc->mask;
    edit->mask_size = desc->mask_size;
    return VXP_OK;
}

static vxp_result take_shape(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                             vxp_edit *edit) {
    VXP_TRY(vxp_check_int(world, "desc.shape", desc->shape, VXP_SHAPE_SPHERE, VXP_SHAPE_MASK));
    VXP_TRY(vxp_check_vec3(world, "desc.position", desc->position));
    edit->shape = desc->shape;
    edit->center = place_point(terrain, desc->position, edit->position);
    if (desc->shape == VXP_SHAPE_SPHERE || desc->shape == VXP_SHAPE_CAPSULE) {
        VXP_TRY(take_length(world, terrain, "desc.radius", desc->radius, &edit->radius));
        return desc->shape == VXP_SHAPE_CAPSULE ? take_capsule(world, terrain, desc, edit) : VXP_OK;
    }
    VXP_TRY(take_box(world, terrain, desc, edit));
    return desc->shape == VXP_SHAPE_MASK ? take_mask(world, terrain, desc, edit) : VXP_OK;
}

static vxp_result take_stamp(vxp_world *world, const vxp_edit_desc *desc, vxp_edit *edit) {
    const vxp_voxel_list list = desc->voxels;
    VXP_TRY(check_count(world, "desc.voxels", list.count));
    VXP_REQUIRE(world, list.voxels != NULL || list.count == 0, "desc.voxels.voxels must not be NULL");
    VXP_TRY(check_sides(world, "a side of desc.voxels.size", list.size, 0));
    VXP_TRY(check_sides(world, "a component of desc.offset", desc->offset, -VXP_MAX_EDIT_REACH));
    for (size_t i = 0; i < list.count; i++) {
        const vxp_voxel voxel = list.voxels[i];
        VXP_REQUIRE(world, vxp_grid_holds(list.size, (vxp_ivec3){voxel.x, voxel.y, voxel.z}),
                    "desc.voxels.voxels[%zu] is at (%d, %d, %d); it must lie inside the list's size, %d x %d x %d", i,
                    voxel.x, voxel.y, voxel.z, list.size.x, list.size.y, list.size.z);
    }
    edit->voxels = list;
    edit->offset = desc->offset;
    return VXP_OK;
}

vxp_result vxp_edit_from_desc(vxp_world *world, const vxp_terrain_state *terrain, const vxp_edit_desc *desc,
                              vxp_edit *edit) {
    VXP_REQUIRE_DESC(world, desc, vxp_edit_desc);
    VXP_TRY(vxp_check_int(world, "desc.operation", desc->operation, VXP_EDIT_CARVE, VXP_EDIT_STAMP));
    VXP_TRY(vxp_check_int(world, "desc.power", desc->power, 0, VXP_MAX_POWER));
    VXP_REQUIRE(world, desc->operation != VXP_EDIT_FILL || desc->cell.material != 0,
                "desc.cell.material is 0, which is empty; fill with a material from 1 to 255, or use VXP_EDIT_CARVE");
    *edit = (vxp_edit){.operation = desc->operation, .cell = desc->cell, .power = (uint8_t)desc->power};
    return desc->operation == VXP_EDIT_STAMP ? take_stamp(world, desc, edit) : take_shape(world, terrain, desc, edit);
}

vxp_result vxp_edit_from_explosion(vxp_world *world, const vxp_terrain_state *terrain, const vxp_explosion_desc *desc,
                                   vxp_edit *edit) {
    VXP_REQUIRE_DESC(world, desc, vxp_explosion_desc);
    VXP_TRY(vxp_check_vec3(world, "desc.center", desc->center));
    VXP_TRY(vxp_check_float(world, "desc.push_radius", desc->push_radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.push_speed", desc->push_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.fracture_reach", desc->fracture_reach, 1.0f, MAX_FRACTURE_REACH));
    vxp_edit_desc carve = vxp_edit_desc_default();
    carve.position = desc->center;
    carve.radius = desc->radius;
    carve.power = desc->power;
    VXP_TRY(vxp_edit_from_desc(world, terrain, &carve, edit));
    edit->push_radius = desc->push_radius;
    edit->push_speed = desc->push_speed;
    if (terrain->desc.loose != VXP_LOOSE_STAY && desc->fracture_reach > 1.0f) {
        vxp_edit_add_fracture(world, terrain, edit, desc->fracture_reach * desc->radius / terrain->desc.cell_size,
                              desc->seed);
    }
    return VXP_OK;
}
