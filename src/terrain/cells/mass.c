#include "terrain/cells/mass.h"

#include "base/check.h"
#include "base/memory.h"

/* Moments weighted by density. */
typedef struct weighted {
    uint64_t cells;
    double mass, first[3], second[6];
    bool has_anchor_material;
} weighted;

static void weigh(weighted *sum, const vxp_material_desc *material, const vxp_moments *moments) {
    const double density = material->density;
    sum->cells += moments->count;
    sum->mass += density * (double)moments->count;
    for (int i = 0; i < 3; i++) {
        sum->first[i] += density * (double)moments->first[i];
        sum->second[i] += density * (double)moments->second[i];
        sum->second[3 + i] += density * (double)moments->second[3 + i];
    }
    sum->has_anchor_material |= material->anchor && moments->count > 0;
}

static weighted weigh_table(const vxp_world *world, const vxp_moments *table) {
    weighted sum = {0};
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        if (table[material].count > 0) {
            weigh(&sum, &world->materials[material], &table[material]);
        }
    }
    return sum;
}

static void keep_table(vxp_world *world, vxp_terrain_state *terrain, const vxp_moments *table) {
    size_t count = 0;
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        count += table[material].count > 0;
    }
    vxp_kept_moments *kept = vxp_allocate(world, 1, sizeof *kept + count * sizeof *kept->items);
    for (int material = 1; kept != NULL && material < VXP_MATERIAL_COUNT; material++) {
        if (table[material].count > 0) {
            kept->items[kept->count++] = (struct vxp_material_moments){(uint8_t)material, table[material]};
        }
    }
    terrain->moments = kept;
}

static weighted weigh_terrain(vxp_world *world, vxp_terrain_state *terrain) {
    if (terrain->moments == NULL) {
        vxp_moments table[VXP_MATERIAL_COUNT] = {{0}};
        vxp_moments_gather(terrain, (vxp_region){.size = terrain->desc.size}, table);
        keep_table(world, terrain, table);
        return weigh_table(world, table);
    }
    weighted sum = {0};
    for (uint32_t i = 0; i < terrain->moments->count; i++) {
        const struct vxp_material_moments *item = &terrain->moments->items[i];
        weigh(&sum, &world->materials[item->material], &item->moments);
    }
    return sum;
}

static vxp_mass describe(const weighted *sum, double cell_size) {
    if (sum->cells == 0) {
        return (vxp_mass){0};
    }
    const double volume = cell_size * cell_size * cell_size, scale = volume * cell_size * cell_size;
    double center[3], spread[3];
    for (int i = 0; i < 3; i++) {
        center[i] = (sum->first[i] / sum->mass + 0.5) * cell_size;
        /* About the centre, with each cube's own 1/12. */
        spread[i] = sum->second[i] - sum->first[i] * sum->first[i] / sum->mass + sum->mass / 12.0;
    }
    vxp_mass mass = {.cells = sum->cells,
                     .mass = (float)(sum->mass * volume),
                     .center = {(float)center[0], (float)center[1], (float)center[2]}};
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        const double product = sum->second[3 + i] - sum->first[j] * sum->first[k] / sum->mass;
        mass.inertia[i * 3 + i] = (float)((spread[j] + spread[k]) * scale);
        mass.inertia[j * 3 + k] = mass.inertia[k * 3 + j] = (float)((0.0 - product) * scale);
    }
    return mass;
}

vxp_mass vxp_terrain_mass(vxp_world *world, vxp_terrain_state *terrain) {
    const weighted sum = weigh_terrain(world, terrain);
    return describe(&sum, terrain->desc.cell_size);
}

vxp_result vxp_terrain_keep_moments(vxp_world *world, vxp_terrain_state *terrain) {
    weigh_terrain(world, terrain);
    return terrain->moments != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

bool vxp_terrain_has_anchor_material(vxp_world *world, vxp_terrain_state *terrain) {
    return weigh_terrain(world, terrain).has_anchor_material;
}

vxp_mass vxp_region_mass(const vxp_world *world, const vxp_terrain_state *terrain, vxp_region region) {
    vxp_moments table[VXP_MATERIAL_COUNT] = {{0}};
    vxp_moments_gather(terrain, region, table);
    const weighted sum = weigh_table(world, table);
    return describe(&sum, terrain->desc.cell_size);
}

vxp_result vxp_terrain_get_mass(vxp_world *world, vxp_terrain terrain, const vxp_region *region, vxp_mass *mass) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE_POINTER(world, mass);
    if (region == NULL) {
        VXP_TRY(vxp_terrain_keep_moments(world, state));
        *mass = vxp_terrain_mass(world, state);
        return VXP_OK;
    }
    VXP_TRY(vxp_terrain_check_region(world, state, *region));
    *mass = vxp_region_is_empty(*region) ? (vxp_mass){0} : vxp_region_mass(world, state, *region);
    return VXP_OK;
}
