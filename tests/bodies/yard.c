#include "bodies/yard.h"

void yard_reset(yard *place, const vxp_world_desc *desc) {
    const vxp_world_desc plain = vxp_world_desc_default();
    vxp_world_destroy(place->world);
    place->world = test_world(desc != NULL ? desc : &plain);
}

void yard_play(void (*play)(yard *place)) {
    for (int is_2d = 1; is_2d >= 0; is_2d--) {
        yard place = {.is_2d = is_2d};
        print_message(is_2d ? "2D\n" : "3D\n");
        yard_reset(&place, NULL);
        play(&place);
        vxp_world_destroy(place.world);
    }
}

void yard_step(const yard *place, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(place->world, vxp_world_step(place->world, TICK));
    }
}

vxp_terrain_desc yard_desc(const yard *place, vxp_ivec3 size, vxp_vec3 center, vxp_quat rotation, bool is_dynamic) {
    size.z = place->is_2d ? 1 : size.z;
    vxp_terrain_desc desc = grid_desc(size, CELL, zero);
    desc.pose =
        pose_through(center, rotation, vec_times((vxp_vec3){(float)size.x, (float)size.y, (float)size.z}, CELL / 2.0f));
    desc.dimensions = place->is_2d ? VXP_DIMENSIONS_2D : VXP_DIMENSIONS_3D;
    desc.is_dynamic = is_dynamic;
    return desc;
}

vxp_terrain yard_block(const yard *place, vxp_ivec3 size, vxp_vec3 center) {
    const vxp_terrain_desc desc = yard_desc(place, size, center, no_turn, false);
    return grid_create_full(place->world, &desc, 1);
}

vxp_terrain yard_crate(const yard *place, vxp_ivec3 size, vxp_vec3 center, uint8_t material) {
    const vxp_terrain_desc desc = yard_desc(place, size, center, no_turn, true);
    return grid_create_full(place->world, &desc, material);
}

vxp_terrain yard_floor(const yard *place) {
    return yard_block(place, (vxp_ivec3){120, 6, 120}, (vxp_vec3){0.0f, -0.3f, 0.0f});
}

vxp_body_info yard_body(const yard *place, vxp_terrain body) {
    vxp_body_info info;
    assert_ok(place->world, vxp_body_get_info(place->world, body, &info));
    return info;
}

vxp_body_stats yard_stats(const yard *place) {
    vxp_body_stats stats;
    assert_ok(place->world, vxp_world_get_body_stats(place->world, &stats));
    return stats;
}

float yard_tilt(const yard *place, vxp_terrain body) {
    const vxp_vec3 up = vec_turn(grid_info(place->world, body).pose.rotation, y_axis);
    return atan2f(hypotf(up.x, up.z), up.y);
}

int yard_settle(const yard *place, int max_ticks) {
    int ticks = 0;
    for (; yard_stats(place).asleep < yard_stats(place).bodies; ticks++) {
        assert_that(ticks < max_ticks, "%u bodies are awake after %d ticks",
                    yard_stats(place).bodies - yard_stats(place).asleep, ticks);
        yard_step(place, 1);
    }
    return ticks;
}

void yard_set_material(const yard *place, uint32_t material, float density, float friction, float restitution) {
    vxp_material_desc desc = vxp_material_desc_default();
    desc.density = density;
    desc.friction = friction;
    desc.restitution = restitution;
    assert_ok(place->world, vxp_material_set(place->world, material, &desc));
}

void yard_carve(const yard *place, vxp_terrain terrain, vxp_vec3 center, vxp_vec3 half_extents) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.shape = VXP_SHAPE_BOX;
    edit.position = center;
    edit.half_extents = half_extents;
    assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &edit, NULL, NULL));
}

/* Two unit cubes: one has the coordinate axes, and the other has `axes` and lies at `offset` from it. */
static float cube_overlap(const vxp_vec3 axes[3], vxp_vec3 offset) {
    const vxp_vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float depth = INFINITY;
    for (int i = 0; i < 15 && depth > 0.0f; i++) {
        const vxp_vec3 own = i < 3 ? units[i] : axes[i % 3], way = i < 6 ? own : vec_cross(units[i / 3 - 2], own);
        float reach = 0.0f;
        for (int k = 0; k < 3; k++) {
            reach += 0.5f * (fabsf(vec_dot(way, units[k])) + fabsf(vec_dot(way, axes[k])));
        }
        depth =
            vec_length(way) > 1.0e-3f ? fminf(depth, (reach - fabsf(vec_dot(way, offset))) / vec_length(way)) : depth;
    }
    return depth;
}

static vxp_cell *read_all(const yard *place, vxp_terrain terrain, vxp_ivec3 size) {
    vxp_cell *cells = test_allocate((size_t)size.x * (size_t)size.y * (size_t)size.z, sizeof *cells);
    assert_ok(place->world, vxp_terrain_read(place->world, terrain, (vxp_region){.size = size}, cells));
    return cells;
}

float yard_overlap(const yard *place, vxp_terrain a, vxp_terrain b) {
    const vxp_terrain_info own = grid_info(place->world, a), other = grid_info(place->world, b);
    vxp_cell *cells = read_all(place, a, own.size);
    vxp_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        axes[i] = vec_unturn(other.pose.rotation, vec_turn(own.pose.rotation, axes[i]));
    }
    const vxp_vec3 origin = vec_times(
        vec_unturn(other.pose.rotation, vec_plus(own.pose.position, other.pose.position, -1.0f)), 1.0f / CELL);
    float deepest = 0.0f;
    for (int32_t i = 0; i < own.size.x * own.size.y * own.size.z; i++) {
        const int32_t x = i % own.size.x, y = i / own.size.x % own.size.y, z = i / (own.size.x * own.size.y);
        vxp_vec3 center = vec_plus(vec_plus(vec_plus(origin, axes[0], (float)x + 0.5f), axes[1], (float)y + 0.5f),
                                   axes[2], (float)z + 0.5f);
        center.z = place->is_2d ? 0.5f : center.z;
        for (int near = 0; near < 27 && cells[i].material != 0; near++) {
            const vxp_ivec3 at = {(int32_t)floorf(center.x) + near % 3 - 1,
                                  (int32_t)floorf(center.y) + near / 3 % 3 - 1,
                                  (int32_t)floorf(center.z) + near / 9 - 1};
            vxp_cell cell = {0};
            if (at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < other.size.x && at.y < other.size.y &&
                at.z < other.size.z) {
                assert_ok(place->world, vxp_terrain_read(place->world, b, (vxp_region){at, {1, 1, 1}}, &cell));
            }
            const vxp_vec3 offset = {center.x - (float)at.x - 0.5f, center.y - (float)at.y - 0.5f,
                                     center.z - (float)at.z - 0.5f};
            deepest = cell.material != 0 ? fmaxf(deepest, cube_overlap(axes, offset)) : deepest;
        }
    }
    free(cells);
    return deepest;
}
