/* How bodies learn of changes to cells, instances and settings. All are followed at once, so that a
 * snapshot has no news to keep. */
#include "bodies/state.h"

/* Wakes the bodies whose boxes reach into a world box, and has their contacts found anew. */
void vxp_bodies_disturb(vxp_world *world, vxp_bounds bounds) {
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, bounds);
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_instance *instance = vxp_instance_at(world, index);
        if (instance->body != NULL && vxp_bounds_overlap(instance->bounds, bounds)) {
            instance->body->is_disturbed = true;
            vxp_body_wake(world, instance->body);
        }
    }
}

static void disturb_around(vxp_world *world, const vxp_instance *instance) {
    if (world->bodies->all.count > 0 && instance->desc.kind != VXP_INSTANCE_FIELD) {
        /* A collider has no cells, so a part of its size stands in for the contact margin. */
        const vxp_terrain_state *terrain = vxp_instance_terrain(instance);
        const float margin = terrain != NULL ? terrain->desc.cell_size : VXP_CONTACT_MARGIN * instance->reach;
        vxp_bodies_disturb(world, vxp_bounds_grow(vxp_bounds_union(instance->bounds, instance->tick_bounds), margin));
    }
}

void vxp_bodies_hear(vxp_world *world, uint32_t index, uint8_t change) {
    vxp_instance *instance = vxp_instance_at(world, index);
    disturb_around(world, instance);
    if (change == VXP_INSTANCE_REMOVED) {
        vxp_shape_destroy(world, instance);
        if (instance->body != NULL) {
            vxp_body_remove(world, instance->body);
        }
    } else if (change == VXP_INSTANCE_JUMPED && instance->body != NULL) {
        vxp_body_take_pose(world, instance->body);
    }
}

static void follow_cells(vxp_world *world, vxp_instance *instance, vxp_region cells) {
    if (instance->shape != NULL) {
        vxp_shape_forget(world, instance, cells);
    }
    if (world->bodies->all.count > 0) {
        /* A pair may be counting on a gap of as many cells as a site knows of. */
        const float cell = vxp_instance_terrain(instance)->desc.cell_size;
        const vxp_bounds local = {vxp_scale(vxp_to_vec3(cells.min), cell),
                                  vxp_scale(vxp_to_vec3(vxp_region_end(cells)), cell)};
        vxp_bodies_disturb(world, vxp_instance_place(instance, vxp_bounds_grow(local, VXP_SITE_REACH * cell),
                                                     instance->motion.tick_pose));
    }
}

static void follow_terrain(vxp_world *world, const vxp_terrain_state *terrain, uint64_t cursor) {
    for (const vxp_page *page = NULL; (page = vxp_next_changed_page(terrain, page, cursor)) != NULL;) {
        const vxp_region bricks = vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page));
        vxp_region changed = {0};
        vxp_ivec3 at = bricks.min;
        do {
            if (vxp_page_brick(page, at)->solid_revision > cursor) {
                changed = vxp_region_join(changed, (vxp_region){at, {1, 1, 1}});
            }
        } while (vxp_region_step(bricks, &at));
        if (!vxp_region_is_empty(changed)) {
            follow_cells(world, vxp_instance_at(world, terrain->instance), vxp_bricks_cells(terrain, changed));
        }
    }
}

static void follow_settings(vxp_world *world) {
    vxp_bodies *bodies = world->bodies;
    const bool has_new_materials = bodies->material_revision != world->material_revision;
    if (!has_new_materials && vxp_vec3_equal(bodies->gravity, world->desc.gravity)) {
        return;
    }
    for (size_t i = 0; i < bodies->all.count; i++) {
        bodies->all.items[i]->is_disturbed = true;
        vxp_body_wake(world, bodies->all.items[i]);
        if (has_new_materials) {
            vxp_body_update_mass(world, bodies->all.items[i]);
        }
    }
    bodies->gravity = world->desc.gravity;
    bodies->material_revision = world->material_revision;
}

void vxp_bodies_follow_edits(vxp_world *world) {
    follow_settings(world);
    const uint64_t cursor = world->bodies->cell_cursor;
    world->bodies->cell_cursor = world->revision;
    for (vxp_terrain_state *terrain = NULL; (terrain = vxp_next_changed_terrain(world, terrain, cursor)) != NULL;) {
        /* A piece is filled before it enters the scene. */
        if (terrain->instance >= world->scene->count ||
            vxp_instance_at(world, terrain->instance)->desc.object != terrain) {
            continue;
        }
        const vxp_instance *instance = vxp_instance_at(world, terrain->instance);
        if (instance->shape != NULL || world->bodies->all.count > 0) {
            follow_terrain(world, terrain, cursor);
        }
        if (instance->shape != NULL && instance->shape->whole != NULL) {
            vxp_small_shape_read_material(instance->shape, terrain);
        }
        if (instance->body != NULL) {
            vxp_body_update_mass(world, instance->body);
        }
    }
}
