/* The depth views and forces of a pool's tick, and the changes since the last one that disturb its sleepers. Terrains,
 * fields and colliders are the atlas's, which logs their changes. */
#include "debris/surroundings.h"

#include "base/check.h"
#include "debris/pool.h"
#include "debris/push.h"
#include "depth/view.h"

_Static_assert(MAX_VIEWS == VXP_MAX_POOL_DEPTH_VIEWS && MAX_FORCES == VXP_MAX_POOL_FORCES,
               "the kernels have the limits that the header states");

static const vxp_bounds everywhere = {{-VXP_SCENE_EDGE, -VXP_SCENE_EDGE, -VXP_SCENE_EDGE},
                                      {VXP_SCENE_EDGE, VXP_SCENE_EDGE, VXP_SCENE_EDGE}};

static const vxp_depth_view_state *next_view(const vxp_world *world, const vxp_pool_state *pool, size_t *cursor) {
    const vxp_depth_view_state *view;
    do {
        view = vxp_object_next(world, &vxp_depth_view_kind, cursor);
    } while (view != NULL && (view->desc.layers & pool->desc.mask) == 0);
    return view;
}

static const vxp_force_state *next_force(const vxp_world *world, const vxp_pool_state *pool, size_t *cursor) {
    const vxp_force_state *force;
    do {
        force = vxp_object_next(world, &vxp_force_object_kind, cursor);
    } while (force != NULL && (force->desc.layers & pool->desc.mask) == 0);
    return force;
}

static vxp_result check_count(vxp_world *world, int count, const char *name, int limit) {
    if (count > limit) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "a pool's mask selects %d %s, and the limit is %d; put some on layers outside its mask, or "
                        "destroy them",
                        count, name, limit);
    }
    return VXP_OK;
}

vxp_result vxp_surroundings_check(vxp_world *world, const vxp_pool_state *pool) {
    int views = 0;
    int forces = 0;
    for (size_t cursor = 0; next_view(world, pool, &cursor) != NULL;) {
        views++;
    }
    for (size_t cursor = 0; next_force(world, pool, &cursor) != NULL;) {
        forces++;
    }
    VXP_TRY(check_count(world, views, "depth views", MAX_VIEWS));
    return check_count(world, forces, "forces", MAX_FORCES);
}

static const vxp_influence *find_influence(const vxp_influences *list, uint64_t id) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].id == id) {
            return &list->items[i];
        }
    }
    return NULL;
}

void vxp_surroundings_gather(const vxp_world *world, const vxp_pool_state *pool, TickParams *params,
                             vxp_dispatch *dispatch) {
    params->scene_root = vxp_atlas_bind(world->atlas, dispatch);
    vxp_index_place(world, pool, params);
    dispatch->textures[TICK_INDEX] = pool->index;
    const vxp_depth_view_state *view;
    for (size_t cursor = 0; (view = next_view(world, pool, &cursor)) != NULL;) {
        if (view->captures != 0) {
            const i32 slot = params->view_count++;
            const vxp_influence *seen = find_influence(&pool->surroundings.views, view->id);
            params->views[slot] =
                (View){.camera = view->camera, .thickness = view->desc.thickness, .material = view->desc.material};
            params->has_new_depth |= seen == NULL || seen->revision != view->captures;
            dispatch->textures[TICK_VIEW_TILES + slot] = view->textures.tiles;
            dispatch->textures[TICK_VIEW_SURFACES + slot] = view->textures.surface;
        }
    }
    const vxp_force_state *force;
    for (size_t cursor = 0; (force = next_force(world, pool, &cursor)) != NULL;) {
        params->forces[params->force_count++] = vxp_force_pack(world, force);
    }
}

/* Only a view's end wakes anything: what lay on it has nothing left to lie on. */
static void visit_views(const vxp_world *world, const vxp_pool_state *pool, vxp_influences *known,
                        vxp_wake_visitor visit, void *user) {
    vxp_influences now = {0};
    const vxp_depth_view_state *view;
    for (size_t cursor = 0; now.count < MAX_VIEWS && (view = next_view(world, pool, &cursor)) != NULL;) {
        if (view->captures != 0) {
            now.items[now.count++] = (vxp_influence){view->id, view->captures, everywhere};
        }
    }
    for (size_t i = 0; i < known->count; i++) {
        if (find_influence(&now, known->items[i].id) == NULL) {
            visit(user, (vxp_wake_box){everywhere, true});
        }
    }
    *known = now;
}

/* Visits the forces of `list` that `other` lacks, or has with other settings. */
static void visit_different(const vxp_influences *list, const vxp_influences *other, vxp_wake_visitor visit,
                            void *user) {
    for (size_t i = 0; i < list->count; i++) {
        const vxp_influence *match = find_influence(other, list->items[i].id);
        if (match == NULL || match->revision != list->items[i].revision) {
            visit(user, (vxp_wake_box){list->items[i].bounds, true});
        }
    }
}

static void visit_forces(const vxp_world *world, const vxp_pool_state *pool, vxp_influences *known,
                         vxp_wake_visitor visit, void *user) {
    vxp_influences now = {0};
    const vxp_force_state *force;
    for (size_t cursor = 0; now.count < MAX_FORCES && (force = next_force(world, pool, &cursor)) != NULL;) {
        const vxp_bounds center = {force->desc.position, force->desc.position};
        now.items[now.count++] =
            (vxp_influence){force->id, force->revision, vxp_bounds_grow(center, force->desc.radius)};
    }
    visit_different(&now, known, visit, user);
    visit_different(known, &now, visit, user);
    *known = now;
}

void vxp_surroundings_visit_changes(const vxp_world *world, const vxp_pool_state *pool, vxp_surroundings *known,
                                    vxp_wake_visitor visit, void *user) {
    for (size_t i = 0; i < known->restored_count; i++) {
        visit(user, known->restored[i]);
    }
    known->restored_count = 0;
    for (vxp_disturbance entry; vxp_disturbances_next(vxp_atlas_tick_log(world->atlas), &known->log_cursor, &entry);) {
        if ((entry.layers & pool->desc.mask) != 0) {
            visit(user, (vxp_wake_box){entry.bounds, false});
        }
    }
    visit_views(world, pool, &known->views, visit, user);
    visit_forces(world, pool, &known->forces, visit, user);
    const bool has_new_pull =
        !vxp_vec3_equal(known->gravity, world->desc.gravity) || known->rest_revision != pool->rest_revision;
    if (has_new_pull || known->material_revision != world->material_revision || known->mask != pool->desc.mask) {
        visit(user, (vxp_wake_box){everywhere, has_new_pull});
    }
    known->gravity = world->desc.gravity;
    known->material_revision = world->material_revision;
    known->rest_revision = pool->rest_revision;
    known->mask = pool->desc.mask;
}
