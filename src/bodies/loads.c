/* The forces that bodies exert on the terrains that they rest on. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/state.h"

static vxp_result add_loads(vxp_world *world, const vxp_body_state *body, const vxp_terrain_state *wanted) {
    vxp_bodies *bodies = world->bodies;
    for (const vxp_pair *pair = body->pairs; body->pair_count > 0 && pair < body->pairs + body->pair_count; pair++) {
        const vxp_instance *other = pair->other != VXP_NO_INSTANCE ? vxp_instance_at(world, pair->other) : NULL;
        const vxp_terrain_state *terrain =
            other != NULL && other->order == pair->other_order ? vxp_instance_terrain(other) : NULL;
        if (terrain == NULL || other->body != NULL || (wanted != NULL && terrain != wanted)) {
            continue;
        }
        VXP_TRY(VXP_RESERVE(world, bodies->loads, bodies->loads.count + pair->manifold.count));
        const vxp_quat second = pair->owner_is_first ? other->motion.tick_pose.rotation : body->rotation;
        for (uint32_t i = 0; i < pair->manifold.count; i++) {
            const vxp_contact_point *point = &pair->manifold.points[i];
            const vxp_vec3 on_first =
                vxp_add_scaled(point->friction_force, vxp_rotate(second, point->normal), point->normal_force);
            if (point->normal_force > 0.0f) {
                bodies->loads.items[bodies->loads.count++] =
                    (vxp_body_load){body->terrain,
                                    terrain,
                                    point->anchors[pair->owner_is_first],
                                    vxp_scale(on_first, pair->owner_is_first ? -1.0f : 1.0f),
                                    {other->order, body->order, i}};
            }
        }
    }
    return VXP_OK;
}

static int compare_loads(const void *a_item, const void *b_item) {
    const uint64_t *a = ((const vxp_body_load *)a_item)->ranks, *b = ((const vxp_body_load *)b_item)->ranks;
    int i = 0;
    while (i < 2 && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

vxp_result vxp_bodies_list_loads(vxp_world *world, const vxp_terrain_state *terrain, const vxp_body_load **loads,
                                 size_t *count) {
    vxp_bodies *bodies = world->bodies;
    bodies->loads.count = 0;
    for (size_t i = 0; terrain == NULL && i < bodies->awake.count; i++) {
        VXP_TRY(add_loads(world, bodies->awake.items[i], NULL));
    }
    if (terrain != NULL) {
        vxp_bvh_search search;
        vxp_bvh_begin_overlap(
            &search, &world->scene->tree,
            vxp_bounds_grow(vxp_instance_at(world, terrain->instance)->tick_bounds, terrain->desc.cell_size));
        for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
            const vxp_instance *instance = vxp_instance_at(world, index);
            if (instance->body != NULL && vxp_bounds_overlap(instance->tick_bounds, search.bounds)) {
                VXP_TRY(add_loads(world, instance->body, terrain));
            }
        }
    }
    if (bodies->loads.count > 0) {
        qsort(bodies->loads.items, bodies->loads.count, sizeof *bodies->loads.items, compare_loads);
    }
    *loads = bodies->loads.items;
    *count = bodies->loads.count;
    return VXP_OK;
}
