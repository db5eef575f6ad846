/* The fields of terrains, which are made when something asks for them. */
#include "base/check.h"
#include "field/field.h"

static vxp_result make_field(vxp_world *world, vxp_terrain_state *terrain, vxp_region region, vxp_field_owner owner,
                             uint64_t *handle) {
    const vxp_field_state settings = {.shape = {region.size, terrain->desc.cell_size, 0},
                                      .owner = owner,
                                      .terrain = terrain,
                                      .origin = region.min,
                                      .max_distance = terrain->desc.max_distance,
                                      .is_2d = terrain->is_2d};
    return vxp_field_make(world, &settings, terrain->desc.pose, terrain->desc.layers, handle);
}

/* NULL if nothing has asked for it yet. */
static vxp_field_state *whole_field(const vxp_terrain_state *terrain) {
    vxp_field_state *field = terrain->dense_fields;
    while (field != NULL && field->owner == VXP_FIELD_OF_HOST) {
        field = field->next;
    }
    return field;
}

vxp_result vxp_terrain_get_field(vxp_world *world, vxp_terrain terrain, vxp_field *field) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE_POINTER(world, field);
    VXP_TRY(vxp_gpu_require(world));
    vxp_field_state *existing = whole_field(state);
    if (existing == NULL) {
        return make_field(world, state, (vxp_region){.size = state->desc.size}, VXP_FIELD_OF_TERRAIN, &field->id);
    }
    existing->owner = VXP_FIELD_OF_TERRAIN;
    field->id = existing->id;
    return VXP_OK;
}

vxp_result vxp_terrain_create_field(vxp_world *world, vxp_terrain terrain, vxp_region region, vxp_field *field) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_terrain_check_region(world, state, region));
    VXP_REQUIRE(world, !vxp_region_is_empty(region), "region has no cells; each of its sides must be at least 1");
    VXP_REQUIRE_POINTER(world, field);
    return make_field(world, state, region, VXP_FIELD_OF_HOST, &field->id);
}

vxp_result vxp_field_prepare_views(vxp_world *world, uint64_t mask) {
    vxp_terrain_state *terrain;
    for (size_t cursor = 0; (terrain = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL;) {
        if ((vxp_instance_at(world, terrain->instance)->desc.layers & mask) == 0) {
            continue;
        }
        if (whole_field(terrain) == NULL && !vxp_size_is_large(terrain->desc.size)) {
            uint64_t id;
            VXP_TRY(make_field(world, terrain, (vxp_region){.size = terrain->desc.size}, VXP_FIELD_OF_VIEWS, &id));
        }
        for (vxp_field_state *field = terrain->dense_fields; field != NULL; field = field->next) {
            vxp_field_sync(world->gpu, field);
        }
    }
    return VXP_OK;
}
