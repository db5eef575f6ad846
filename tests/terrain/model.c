#include "terrain/model.h"

vxp_terrain_desc sized_desc(int32_t x, int32_t y, int32_t z) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){x, y, z};
    return desc;
}

vxp_terrain_desc moved_desc(vxp_terrain_desc desc) {
    desc.cell_size = 0.25f;
    desc.pose = (vxp_pose){{-13.5f, 7.25f, 21.0f}, {0.1f, -0.5f, 0.5f, 0.7f}};
    return desc;
}

model model_create(vxp_world *world, vxp_terrain_desc desc) {
    model grid = {
        .world = world, .desc = desc, .count = (size_t)desc.size.x * (size_t)desc.size.y * (size_t)desc.size.z};
    assert_ok(world, vxp_terrain_create(world, &desc, &grid.terrain));
    grid.cells = test_allocate(grid.count, sizeof(vxp_cell));
    return grid;
}

void model_destroy(model *grid) {
    assert_ok(grid->world, vxp_terrain_destroy(grid->world, grid->terrain));
    free(grid->cells);
}

vxp_ivec3 model_place(const model *grid, size_t index) {
    const vxp_ivec3 size = grid->desc.size;
    const int32_t at = (int32_t)index;
    return (vxp_ivec3){at % size.x, at / size.x % size.y, at / size.x / size.y};
}

vxp_cell *model_cell(const model *grid, vxp_ivec3 place) {
    const vxp_ivec3 size = grid->desc.size;
    if (place.x < 0 || place.y < 0 || place.z < 0 || place.x >= size.x || place.y >= size.y || place.z >= size.z) {
        return NULL;
    }
    return &grid->cells[(place.z * size.y + place.y) * size.x + place.x];
}

bool model_is_solid(const model *grid, vxp_ivec3 place) {
    const vxp_cell *cell = model_cell(grid, place);
    return cell != NULL ? cell->material != 0 : grid->desc.border == VXP_BORDER_SOLID;
}

uint64_t model_count_solid(const model *grid) {
    uint64_t count = 0;
    for (size_t i = 0; i < grid->count; i++) {
        count += grid->cells[i].material != 0;
    }
    return count;
}

void model_upload(const model *grid) {
    assert_ok(grid->world,
              vxp_terrain_write(grid->world, grid->terrain, (vxp_region){.size = grid->desc.size}, grid->cells));
}

void model_set_box(model *grid, vxp_region region, vxp_cell cell) {
    for (int32_t z = region.min.z; z < region.min.z + region.size.z; z++) {
        for (int32_t y = region.min.y; y < region.min.y + region.size.y; y++) {
            for (int32_t x = region.min.x; x < region.min.x + region.size.x; x++) {
                vxp_cell *target = model_cell(grid, (vxp_ivec3){x, y, z});
                if (target != NULL) {
                    *target = cell;
                }
            }
        }
    }
    model_upload(grid);
}

void model_add_blobs(model *grid, uint64_t *seed, int count) {
    for (int blob = 0; blob < count; blob++) {
        const vxp_vec3 center = model_random_point(grid, seed, 0.0f);
        const float radius = test_random_range(seed, 2.0f, (float)grid->desc.size.y / 3.0f);
        const vxp_cell cell = {(uint8_t)(blob * 40), 120, 60, (uint8_t)(1 + blob % 3)};
        for (size_t i = 0; i < grid->count; i++) {
            const vxp_ivec3 at = model_place(grid, i);
            const vxp_vec3 middle = {(float)at.x + 0.5f, (float)at.y + 0.5f, (float)at.z + 0.5f};
            grid->cells[i] = distance_between(middle, center) < radius ? cell : grid->cells[i];
        }
        grid->cells[(uint64_t)test_random(seed) * grid->count >> 32] = cell;
    }
    model_upload(grid);
}

uint64_t hash_of(vxp_world *world, vxp_terrain terrain) {
    uint64_t hash = 0;
    assert_ok(world, vxp_terrain_hash(world, terrain, &hash));
    return hash;
}

void model_check(const model *grid) {
    vxp_world *world = grid->world;
    model fresh = model_create(world, grid->desc);
    assert_ok(world, vxp_terrain_read(world, grid->terrain, (vxp_region){.size = grid->desc.size}, fresh.cells));
    assert_that(memcmp(fresh.cells, grid->cells, grid->count * sizeof(vxp_cell)) == 0,
                "the cells differ from the model's");
    model_upload(&fresh);
    assert_int_equal(hash_of(world, grid->terrain), hash_of(world, fresh.terrain));
    model_destroy(&fresh);
    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, grid->terrain, &info));
    assert_int_equal(info.solid_cells, model_count_solid(grid));
}

vxp_vec3 rotated(vxp_quat rotation, vxp_vec3 vector) {
    const float x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const vxp_vec3 rows[3] = {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                              {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                              {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}};
    return (vxp_vec3){dot_of(rows[0], vector), dot_of(rows[1], vector), dot_of(rows[2], vector)};
}

vxp_vec3 model_turn(const model *grid, vxp_vec3 direction) {
    return rotated(grid->desc.pose.rotation, direction);
}

vxp_vec3 model_unturn(const model *grid, vxp_vec3 direction) {
    vxp_quat inverse = grid->desc.pose.rotation;
    inverse.w = -inverse.w;
    return rotated(inverse, direction);
}

vxp_vec3 model_to_world(const model *grid, vxp_vec3 cells) {
    return moved_by(grid->desc.pose.position, model_turn(grid, cells), grid->desc.cell_size);
}

vxp_vec3 model_to_cells(const model *grid, vxp_vec3 point) {
    const vxp_vec3 local = model_unturn(grid, moved_by(point, grid->desc.pose.position, -1.0f));
    return moved_by((vxp_vec3){0}, local, 1.0f / grid->desc.cell_size);
}

vxp_vec3 moved_by(vxp_vec3 point, vxp_vec3 way, float factor) {
    return (vxp_vec3){point.x + way.x * factor, point.y + way.y * factor, point.z + way.z * factor};
}

float dot_of(vxp_vec3 a, vxp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

float distance_between(vxp_vec3 a, vxp_vec3 b) {
    const vxp_vec3 gap = moved_by(a, b, -1.0f);
    return sqrtf(dot_of(gap, gap));
}

float distance_to_segment(vxp_vec3 point, vxp_vec3 a, vxp_vec3 b) {
    const vxp_vec3 way = moved_by(b, a, -1.0f);
    const float along = dot_of(moved_by(point, a, -1.0f), way) / fmaxf(dot_of(way, way), 1.0e-12f);
    return distance_between(point, moved_by(a, way, fminf(fmaxf(along, 0.0f), 1.0f)));
}

vxp_vec3 model_random_point(const model *grid, uint64_t *seed, float margin) {
    const vxp_ivec3 size = grid->desc.size;
    const float x = test_random_range(seed, -margin, (float)size.x + margin);
    const float y = test_random_range(seed, -margin, (float)size.y + margin);
    return (vxp_vec3){x, y, size.z == 1 ? 0.5f : test_random_range(seed, -margin, (float)size.z + margin)};
}

/* In 2D it turns the terrain's own plane. */
static vxp_quat random_rotation(const model *grid, uint64_t *seed) {
    const bool is_2d = grid->desc.size.z == 1;
    float parts[4], squared = 0.0f;
    for (int i = 0; i < 4; i++) {
        parts[i] = is_2d && i < 2 ? 0.0f : test_random_range(seed, -1.0f, 1.0f);
        squared += parts[i] * parts[i];
    }
    const float length = sqrtf(squared), x = parts[0] / length, y = parts[1] / length, z = parts[2] / length;
    const float w = parts[3] / length;
    const vxp_quat p = grid->desc.pose.rotation;
    return (vxp_quat){p.w * x + p.x * w + p.y * z - p.z * y, p.w * y - p.x * z + p.y * w + p.z * x,
                      p.w * z + p.x * y - p.y * x + p.z * w, p.w * w - p.x * x - p.y * y - p.z * z};
}

static void add_random_arrays(const model *grid, uint64_t *seed, vxp_edit_desc *edit) {
    static uint8_t mask[5 * 4 * 3];
    static vxp_voxel voxels[200];
    const int32_t depth = grid->desc.size.z == 1 ? 1 : 3;
    for (size_t i = 0; i < COUNT_OF(mask); i++) {
        mask[i] = (uint8_t)(test_random(seed) % 3 * 100);
    }
    for (size_t i = 0; i < COUNT_OF(voxels); i++) {
        const int32_t bits = (int32_t)(test_random(seed) >> 1);
        voxels[i] = (vxp_voxel){bits % 12, bits / 12 % 12, bits / 144 % depth, {(uint8_t)i, 7, 9, (uint8_t)(i % 3)}};
    }
    const vxp_vec3 offset = model_random_point(grid, seed, 8.0f);
    edit->mask = mask;
    edit->mask_size = (vxp_ivec3){5, 4, depth};
    edit->voxels = (vxp_voxel_list){voxels, COUNT_OF(voxels), {12, 12, depth}};
    edit->offset = (vxp_ivec3){(int32_t)offset.x, (int32_t)offset.y, (int32_t)offset.z};
}

vxp_edit_desc model_random_edit(const model *grid, uint64_t *seed) {
    const float reach = (float)grid->desc.size.y / 2.0f * grid->desc.cell_size;
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = (vxp_edit_operation)(test_random(seed) % 5 % 4);
    edit.shape = (vxp_edit_shape)(test_random(seed) % 4);
    edit.position = model_to_world(grid, model_random_point(grid, seed, 5.0f));
    edit.end = model_to_world(grid, model_random_point(grid, seed, 5.0f));
    edit.radius = test_random_range(seed, 0.0f, edit.shape == VXP_SHAPE_SPHERE ? reach : reach / 3.0f);
    edit.half_extents.x = test_random_range(seed, 0.0f, reach);
    edit.half_extents.y = test_random_range(seed, 0.0f, reach);
    edit.half_extents.z = test_random_range(seed, 0.0f, reach);
    edit.rotation = random_rotation(grid, seed);
    edit.power = test_random(seed) % 2 == 0 ? 99 : 100;
    edit.cell.r = (uint8_t)test_random(seed);
    edit.cell.material = (uint8_t)(test_random(seed) % 2 + (edit.operation != VXP_EDIT_PAINT));
    add_random_arrays(grid, seed, &edit);
    return edit;
}

vxp_region model_random_region(const model *grid, uint64_t *random) {
    const vxp_ivec3 a = model_place(grid, test_random(random) % grid->count);
    const vxp_ivec3 b = model_place(grid, test_random(random) % grid->count);
    return (vxp_region){{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                        {abs(a.x - b.x) + 1, abs(a.y - b.y) + 1, abs(a.z - b.z) + 1}};
}

bool region_holds(vxp_region region, vxp_ivec3 at) {
    return (uint32_t)(at.x - region.min.x) < (uint32_t)region.size.x &&
           (uint32_t)(at.y - region.min.y) < (uint32_t)region.size.y &&
           (uint32_t)(at.z - region.min.z) < (uint32_t)region.size.z;
}

void set_hardnesses(vxp_world *world) {
    vxp_material_desc material = vxp_material_desc_default();
    material.hardness = 100;
    assert_ok(world, vxp_material_set(world, 2, &material));
    material.hardness = VXP_INDESTRUCTIBLE;
    assert_ok(world, vxp_material_set(world, 3, &material));
}

static void *allocate_or_fail(void *user, size_t bytes) {
    allocations *counter = user;
    if (++counter->made == counter->fail_at) {
        return NULL;
    }
    counter->live++;
    counter->bytes += bytes;
    return malloc(bytes);
}

static void release_counted(void *user, void *memory) {
    ((allocations *)user)->live--;
    free(memory);
}

vxp_world *faulty_world(allocations *counter) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.allocate = allocate_or_fail;
    desc.release = release_counted;
    desc.user = counter;
    return test_world(&desc);
}

size_t cpu_bytes_of(vxp_world *world) {
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    return info.cpu_bytes;
}
