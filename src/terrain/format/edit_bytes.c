/* Edits as bytes. docs/save-formats.md gives the format. */
#include "terrain/format/edit_bytes.h"

#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit/fracture.h"

#define VOXEL_BYTES 10u
/* In cells: further than any centre that passes the API's checks. */
#define MAX_CENTER 1.0e14f

/* The shape's number for a sphere that is a fracture, which is all that version 2 adds. */
#define FRACTURE_SHAPE 4u

static const vxp_format edit_format = {"serialized edit", "VXPE", 2};
static const vxp_format plain_edit_format = {"serialized edit", "VXPE", 1};

typedef struct edit_of_terrain {
    const vxp_terrain_state *terrain;
    vxp_edit edit;
} edit_of_terrain;

static void put_three(vxp_writer *writer, const int32_t values[3]) {
    for (int i = 0; i < 3; i++) {
        vxp_put_int(writer, values[i]);
    }
}

static void take_three(vxp_reader *reader, int32_t min, int32_t max, int32_t values[3]) {
    for (int i = 0; i < 3; i++) {
        values[i] = vxp_take_int(reader, min, max);
    }
}

static void put_mask(vxp_writer *writer, const vxp_edit *edit) {
    vxp_put_sides(writer, edit->mask_size);
    const size_t count = (size_t)vxp_grid_cells(edit->mask_size);
    for (size_t first = 0; first < count; first += 8) {
        uint64_t bits = 0;
        for (size_t i = first; i < VXP_MIN(first + 8, count); i++) {
            bits |= (uint64_t)(edit->mask[i] != 0) << i % 8;
        }
        vxp_put(writer, bits, 1);
    }
}

static vxp_result take_mask(vxp_world *world, vxp_reader *reader, vxp_edit *edit) {
    edit->mask_size = vxp_take_sides(reader, VXP_MAX_EDIT_REACH);
    const uint64_t count = vxp_grid_cells(edit->mask_size);
    reader->is_bad |= count == 0 || count > VXP_MAX_EDIT_CELLS || (count + 7) / 8 != reader->left;
    if (reader->is_bad) {
        return VXP_OK;
    }
    uint8_t *mask = vxp_allocate(world, (size_t)count, 1);
    edit->mask = edit->owned = mask;
    uint64_t bits = 0;
    for (size_t i = 0; mask != NULL && i < count; i++) {
        bits = i % 8 == 0 ? vxp_take(reader, 1) : bits >> 1;
        mask[i] = bits & 1;
    }
    return mask != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

static void put_stamp(vxp_writer *writer, const vxp_edit *edit) {
    put_three(writer, (const int32_t[]){edit->offset.x, edit->offset.y, edit->offset.z});
    vxp_put(writer, edit->voxels.count, 4);
    for (size_t i = 0; i < edit->voxels.count; i++) {
        const vxp_voxel voxel = edit->voxels.voxels[i];
        vxp_put_sides(writer, (vxp_ivec3){voxel.x, voxel.y, voxel.z});
        vxp_put_cell(writer, voxel.cell);
    }
}

static vxp_result take_stamp(vxp_world *world, vxp_reader *reader, vxp_edit *edit) {
    int32_t offset[3];
    take_three(reader, -VXP_MAX_EDIT_REACH, VXP_MAX_EDIT_REACH, offset);
    edit->offset = (vxp_ivec3){offset[0], offset[1], offset[2]};
    const size_t count = vxp_take_up_to(reader, 4, VXP_MAX_EDIT_CELLS);
    reader->is_bad |= count * VOXEL_BYTES != reader->left;
    if (reader->is_bad) {
        return VXP_OK;
    }
    vxp_voxel *voxels = vxp_allocate(world, count, sizeof *voxels);
    edit->owned = voxels;
    edit->voxels = (vxp_voxel_list){voxels, count, {VXP_MAX_EDIT_REACH, VXP_MAX_EDIT_REACH, VXP_MAX_EDIT_REACH}};
    for (size_t i = 0; voxels != NULL && i < count; i++) {
        const vxp_ivec3 at = vxp_take_sides(reader, VXP_MAX_EDIT_REACH - 1);
        voxels[i] = (vxp_voxel){at.x, at.y, at.z, vxp_take_cell(reader)};
    }
    return voxels != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

static void put_fracture(vxp_writer *writer, const vxp_fracture *fracture) {
    put_three(writer, (const int32_t[]){fracture->crater, fracture->zone, fracture->least_fragment});
    vxp_put(writer, fracture->seed, 4);
}

static void take_fracture(vxp_reader *reader, vxp_edit *edit) {
    edit->fracture.crater = vxp_take_int(reader, 0, edit->radius);
    edit->fracture.zone = vxp_take_int(reader, 1, edit->radius);
    edit->fracture.least_fragment = vxp_take_int(reader, 0, VXP_MAX_FRAGMENT);
    edit->fracture.seed = vxp_take_up_to(reader, 4, UINT32_MAX);
    reader->is_bad |= edit->operation != VXP_EDIT_CARVE;
}

static void put_shape(vxp_writer *writer, const vxp_edit *edit) {
    vxp_put(writer, vxp_edit_is_fracture(edit) ? FRACTURE_SHAPE : edit->shape, 1);
    vxp_put(writer, edit->power, 1);
    vxp_put_cell(writer, edit->cell);
    vxp_put_vec3(writer, edit->center);
    vxp_put_float(writer, edit->push_radius);
    vxp_put_float(writer, edit->push_speed);
    put_three(writer, edit->position);
    if (edit->shape == VXP_SHAPE_SPHERE || edit->shape == VXP_SHAPE_CAPSULE) {
        vxp_put_int(writer, edit->radius);
    } else {
        put_three(writer, edit->half_extents);
        for (int i = 0; i < 3; i++) {
            put_three(writer, edit->axes[i]);
        }
    }
    if (edit->shape == VXP_SHAPE_CAPSULE) {
        put_three(writer, edit->end);
    } else if (edit->shape == VXP_SHAPE_MASK) {
        put_mask(writer, edit);
    } else if (vxp_edit_is_fracture(edit)) {
        put_fracture(writer, &edit->fracture);
    }
}

static vxp_result take_shape(vxp_world *world, vxp_reader *reader, vxp_edit *edit) {
    const uint32_t shape = vxp_take_up_to(reader, 1, FRACTURE_SHAPE);
    edit->shape = shape == FRACTURE_SHAPE ? VXP_SHAPE_SPHERE : (vxp_edit_shape)shape;
    edit->power = (uint8_t)vxp_take_up_to(reader, 1, VXP_MAX_POWER);
    edit->cell = vxp_take_cell(reader);
    edit->center = vxp_take_vec3(reader);
    edit->push_radius = vxp_take_float_in(reader, 0.0f, VXP_MAX_MAGNITUDE);
    edit->push_speed = vxp_take_float_in(reader, 0.0f, VXP_MAX_MAGNITUDE);
    reader->is_bad |=
        (edit->operation == VXP_EDIT_FILL && edit->cell.material == 0) || vxp_length(edit->center) > MAX_CENTER;
    take_three(reader, -VXP_FIXED_MAX_POSITION, VXP_FIXED_MAX_POSITION, edit->position);
    if (edit->shape == VXP_SHAPE_SPHERE || edit->shape == VXP_SHAPE_CAPSULE) {
        edit->radius = vxp_take_int(reader, 0, VXP_FIXED_MAX_LENGTH);
    } else {
        take_three(reader, 0, VXP_FIXED_MAX_LENGTH, edit->half_extents);
        for (int i = 0; i < 3; i++) {
            take_three(reader, -VXP_FIXED_UNIT, VXP_FIXED_UNIT, edit->axes[i]);
        }
    }
    if (edit->shape == VXP_SHAPE_CAPSULE) {
        take_three(reader, -VXP_FIXED_MAX_POSITION, VXP_FIXED_MAX_POSITION, edit->end);
    } else if (shape == FRACTURE_SHAPE) {
        take_fracture(reader, edit);
    }
    return edit->shape == VXP_SHAPE_MASK ? take_mask(world, reader, edit) : VXP_OK;
}

void vxp_put_edit(vxp_writer *writer, const vxp_terrain_state *terrain, const vxp_edit *edit) {
    vxp_put_sides(writer, terrain->desc.size);
    vxp_put(writer, edit->operation, 1);
    if (edit->operation == VXP_EDIT_STAMP) {
        put_stamp(writer, edit);
    } else {
        put_shape(writer, edit);
    }
}

static void put_edit(vxp_writer *writer, const void *subject) {
    const edit_of_terrain *record = subject;
    vxp_put_edit(writer, record->terrain, &record->edit);
}

vxp_result vxp_take_edit(vxp_world *world, const vxp_terrain_state *terrain, vxp_reader *reader, vxp_edit *edit) {
    const vxp_ivec3 made_for = vxp_take_sides(reader, UINT16_MAX);
    VXP_REQUIRE(world, reader->is_bad || vxp_ivec3_equal(made_for, terrain->desc.size),
                "the edit was made for a terrain of %d x %d x %d cells; replay it on a terrain of that size",
                made_for.x, made_for.y, made_for.z);
    edit->operation = (vxp_edit_operation)vxp_take_up_to(reader, 1, VXP_EDIT_STAMP);
    VXP_TRY(edit->operation == VXP_EDIT_STAMP ? take_stamp(world, reader, edit) : take_shape(world, reader, edit));
    return vxp_close_envelope(world, &edit_format, reader);
}

vxp_result vxp_edit_decode(vxp_world *world, const vxp_terrain_state *terrain, const void *bytes, size_t size,
                           vxp_edit *edit) {
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &edit_format, bytes, size, &reader));
    return vxp_take_edit(world, terrain, &reader, edit);
}

vxp_result vxp_terrain_serialize_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc, void *bytes,
                                      size_t capacity, size_t *size) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    edit_of_terrain record = {.terrain = state};
    VXP_TRY(vxp_edit_from_desc(world, state, desc, &record.edit));
    return vxp_serialize(world, &plain_edit_format, put_edit, &record, bytes, capacity, size);
}

vxp_result vxp_terrain_serialize_explosion(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                                           void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    edit_of_terrain record = {.terrain = state};
    VXP_TRY(vxp_edit_from_explosion(world, state, desc, &record.edit));
    const vxp_format *format = vxp_edit_is_fracture(&record.edit) ? &edit_format : &plain_edit_format;
    return vxp_serialize(world, format, put_edit, &record, bytes, capacity, size);
}
