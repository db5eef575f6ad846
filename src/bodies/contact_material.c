/* The material at one side of a contact. */
#include "bodies/collision.h"

#include "scene/collider.h"

/* In cells: how far inside a surface its material is read. */
#define DEPTH 0.1f

/* In cells: how far around that point cells are tried, first and then second. At an edge, the point may round into the
 * empty cell beside it. A contact with a face that the other side has yet to slide onto lies farther beside it. */
#define NEAR_REACH 0.05f
#define FAR_REACH (VXP_ROUNDING + VXP_CONTACT_MARGIN)

/* A small shape of one material gives the same answer as the bricks, from memory that the search has just read. */
static uint8_t material_at(const vxp_instance *instance, vxp_vec3 point) {
    const vxp_terrain_state *terrain = instance->desc.object;
    point.z = terrain->is_2d ? 0.5f : point.z;
    if (!(vxp_smallest(point) >= 0.0f && vxp_smallest(vxp_sub(vxp_to_vec3(terrain->desc.size), point)) > 0.0f)) {
        return 0;
    }
    const vxp_ivec3 cell = {(int32_t)point.x, (int32_t)point.y, (int32_t)point.z};
    const vxp_shape *shape = instance->shape;
    if (shape != NULL && shape->material != 0) {
        return (vxp_shape_site(shape, cell.x, cell.y, cell.z) & VXP_SITE_OWN_CELL) != 0 ? shape->material : 0;
    }
    return vxp_terrain_cell(terrain, cell).material;
}

static uint8_t material_around(const vxp_instance *instance, vxp_vec3 point, float reach) {
    const vxp_bounds around = vxp_bounds_grow((vxp_bounds){point, point}, reach);
    uint8_t material = 0;
    for (int corner = 0; corner < 8 && material == 0; corner++) {
        material = material_at(instance, vxp_bounds_corner(around, corner));
    }
    return material;
}

uint8_t vxp_contact_material(const vxp_instance *instance, vxp_vec3 anchor, vxp_vec3 outward) {
    if (instance->desc.kind == VXP_INSTANCE_COLLIDER) {
        return (uint8_t)((const vxp_collider_state *)instance->desc.object)->desc.material;
    }
    const vxp_terrain_state *terrain = instance->desc.object;
    const vxp_vec3 inside = vxp_add_scaled(vxp_scale(anchor, 1.0f / terrain->desc.cell_size), outward, -DEPTH);
    uint8_t material = material_at(instance, inside);
    material = material != 0 ? material : material_around(instance, inside, NEAR_REACH);
    return material != 0 ? material : material_around(instance, inside, FAR_REACH);
}
