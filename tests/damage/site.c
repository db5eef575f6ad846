#include "damage/site.h"

void site_set_strengths(const yard *place, float tensile, float compressive, float shear) {
    vxp_material_desc desc = vxp_material_desc_default();
    desc.density = DENSITY;
    desc.tensile_strength = tensile;
    desc.compressive_strength = compressive;
    desc.shear_strength = shear;
    assert_ok(place->world, vxp_material_set(place->world, TESTED, &desc));
}

void site_set_presets(const yard *place) {
    for (uint32_t preset = VXP_MATERIAL_WOOD; preset <= VXP_MATERIAL_SOIL; preset++) {
        const vxp_material_desc desc = vxp_material_desc_preset((vxp_material_preset)preset);
        assert_ok(place->world, vxp_material_set(place->world, FIRST_PRESET + preset, &desc));
    }
}

vxp_terrain_desc site_desc(const yard *place, vxp_ivec3 size, vxp_loose_policy loose) {
    size.z = place->is_2d ? 1 : size.z;
    vxp_terrain_desc desc = grid_desc(size, CELL, zero);
    desc.loose = loose;
    return desc;
}

vxp_terrain site_create(const yard *place, vxp_ivec3 size, vxp_loose_policy loose) {
    const vxp_terrain_desc desc = site_desc(place, size, loose);
    vxp_terrain terrain;
    assert_ok(place->world, vxp_terrain_create(place->world, &desc, &terrain));
    return terrain;
}

void site_box(const yard *place, vxp_terrain terrain, vxp_region box, uint8_t material) {
    const vxp_pose pose = grid_info(place->world, terrain).pose;
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = material != 0 ? VXP_EDIT_FILL : VXP_EDIT_CARVE;
    edit.shape = VXP_SHAPE_BOX;
    edit.half_extents = vec_times((vxp_vec3){(float)box.size.x, (float)box.size.y, (float)box.size.z}, CELL / 2.0f);
    const vxp_vec3 middle =
        vec_plus(edit.half_extents, (vxp_vec3){(float)box.min.x, (float)box.min.y, (float)box.min.z}, CELL);
    edit.position = vec_plus(pose.position, vec_turn(pose.rotation, middle), 1.0f);
    edit.rotation = pose.rotation;
    edit.cell = (vxp_cell){180, 90, 60, material};
    assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &edit, NULL, NULL));
}

vxp_terrain site_tower(const yard *place, vxp_region *tower) {
    enum { STOREY = 22, STOREYS = 4, WIDTH = 26, WALL = 3 };
    const vxp_ivec3 at = {117, SITE_GROUND, 51};
    *tower = (vxp_region){at, {WIDTH, STOREY * STOREYS, WIDTH}};
    site_set_presets(place);
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){256, 112, 128}, VXP_LOOSE_FALL);
    site_box(place, terrain, (vxp_region){{0, 0, 0}, {256, SITE_GROUND, 128}}, SOIL);
    site_box(place, terrain, *tower, BRICK);
    for (int32_t y = at.y; y < at.y + tower->size.y; y += STOREY) {
        site_box(place, terrain,
                 (vxp_region){{at.x + WALL, y, at.z + WALL}, {WIDTH - 2 * WALL, STOREY - WALL, WIDTH - 2 * WALL}}, 0);
        if (!place->is_2d) {
            site_box(place, terrain, (vxp_region){{at.x + 9, y + 7, at.z}, {8, 9, WIDTH}}, 0);
        }
    }
    assert_ok(place->world, vxp_terrain_accept_as_built(place->world, terrain));
    return terrain;
}

void site_count(const yard *place, int tick, site_damage *total) {
    const vxp_damage *damage;
    size_t count;
    assert_ok(place->world, vxp_world_get_damage(place->world, &damage, &count));
    if (count > 0 && total->first_tick == 0) {
        total->first_tick = tick;
        total->first_point = damage->point;
    }
    for (size_t i = 0; i < count; i++) {
        total->cracks += damage[i].cause == VXP_DAMAGE_STRESS;
        total->impacts += damage[i].cause == VXP_DAMAGE_IMPACT;
        total->removed_cells += damage[i].removed_cells;
        total->piece_cells += damage[i].piece_cells;
    }
}

site_damage site_run(const yard *place, int ticks) {
    site_damage total = {0};
    for (int tick = 1; tick <= ticks; tick++) {
        yard_step(place, 1);
        site_count(place, tick, &total);
    }
    return total;
}

site_damage site_finish(const yard *place, int max_ticks) {
    site_damage total = {0};
    for (int tick = 1; site_has_work(place) || yard_stats(place).asleep < yard_stats(place).bodies; tick++) {
        assert_that(tick <= max_ticks, "after %d ticks, %u bodies are awake and stress has %s work", max_ticks,
                    yard_stats(place).bodies - yard_stats(place).asleep, site_has_work(place) ? "more" : "no");
        yard_step(place, 1);
        site_count(place, tick, &total);
    }
    return total;
}

bool site_has_work(const yard *place) {
    bool has_work;
    assert_ok(place->world, vxp_world_has_stress_work(place->world, &has_work));
    return has_work;
}

float site_stress(const yard *place, vxp_terrain terrain, vxp_vec3 point, float radius) {
    float stress;
    assert_ok(place->world, vxp_terrain_get_stress(place->world, terrain, point, radius, &stress));
    return stress;
}

uint64_t site_hash(const yard *place) {
    uint64_t hash;
    assert_ok(place->world, vxp_world_hash(place->world, &hash));
    return hash;
}
