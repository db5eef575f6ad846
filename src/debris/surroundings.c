/* What a pool meets in a tick, and which sleepers the changes since the last one disturb. */
#include "base/check.h"
#include "debris/push.h"
#include "depth/view.h"
#include "field/field.h"

#include <string.h>

_Static_assert(MAX_GRIDS == VXP_MAX_POOL_FIELDS && MAX_VIEWS == VXP_MAX_POOL_DEPTH_VIEWS &&
                   MAX_COLLIDERS == VXP_MAX_POOL_COLLIDERS && MAX_FORCES == VXP_MAX_POOL_FORCES,
               "the kernels have the limits that the header states");

#define FAR (4.0f * VXP_MAX_MAGNITUDE)
static const vxp_bounds everywhere = {{-FAR, -FAR, -FAR}, {FAR, FAR, FAR}};

/* The next object of a kind that the pool's mask selects. `layers_at` is where the kind keeps its layers. */
static void *next_selected(const vxp_world *world, const vxp_pool_state *pool, const vxp_object_kind *kind,
                           size_t layers_at, size_t *cursor) {
    for (char *object; (object = vxp_object_next(world, kind, cursor)) != NULL;) {
        uint64_t layers;
        memcpy(&layers, object + layers_at, sizeof layers);
        if ((layers & pool->desc.mask) != 0) {
            return object;
        }
    }
    return NULL;
}

#define LAYERS_AT(state) offsetof(state, desc.layers)

vxp_result vxp_surroundings_check(vxp_world *world, const vxp_pool_state *pool) {
    const struct {
        const vxp_object_kind *kind;
        size_t layers_at;
        const char *name;
        int limit;
    } kinds[] = {{&vxp_field_kind, LAYERS_AT(vxp_field_state), "terrains and fields", MAX_GRIDS},
                 {&vxp_depth_view_kind, LAYERS_AT(vxp_depth_view_state), "depth views", MAX_VIEWS},
                 {&vxp_collider_kind, LAYERS_AT(vxp_collider_state), "colliders", MAX_COLLIDERS},
                 {&vxp_force_object_kind, LAYERS_AT(vxp_force_state), "forces", MAX_FORCES}};
    for (size_t i = 0; i < VXP_COUNT_OF(kinds); i++) {
        int count = 0;
        for (size_t cursor = 0; next_selected(world, pool, kinds[i].kind, kinds[i].layers_at, &cursor) != NULL;) {
            count++;
        }
        if (count > kinds[i].limit) {
            return VXP_FAIL(world, VXP_ERROR_LIMIT,
                            "a pool's mask selects %d %s, and the limit is %d; put some on layers "
                            "outside its mask, or destroy them",
                            count, kinds[i].name, kinds[i].limit);
        }
    }
    return VXP_OK;
}

static void wake_within(vxp_surroundings *known, vxp_bounds bounds, bool frees_depth_sleepers) {
    if (known->wake_count == MAX_WAKE_BOXES) {
        const WakeBox last = known->wake_boxes[--known->wake_count];
        bounds = vxp_bounds_union(
            bounds, (vxp_bounds){{last.low.x, last.low.y, last.low.z}, {last.high.x, last.high.y, last.high.z}});
        frees_depth_sleepers |= last.low.w != 0.0f;
    }
    known->wake_boxes[known->wake_count++] =
        (WakeBox){vxp_f32x4(bounds.min, frees_depth_sleepers ? 1.0f : 0.0f), vxp_f32x4(bounds.max, 0.0f)};
}

/* This tick's obstacles, matched against the last one's as they are found. */
typedef struct survey {
    vxp_surroundings *known;
    vxp_obstacle found[VXP_MAX_OBSTACLES];
    size_t found_count;
} survey;

/* Takes an obstacle off the last tick's list. Its id is 0 if it is new. */
static vxp_obstacle take_known(vxp_surroundings *known, uint64_t id) {
    for (size_t i = 0; i < known->obstacle_count; i++) {
        if (known->obstacles[i].id == id) {
            const vxp_obstacle before = known->obstacles[i];
            known->obstacles[i] = known->obstacles[--known->obstacle_count];
            return before;
        }
    }
    return (vxp_obstacle){0};
}

/* Wakes round an obstacle that is new or has moved. If it is neither, returns the revision that it had. */
static uint64_t note(survey *scene, vxp_obstacle now) {
    const vxp_obstacle before = take_known(scene->known, now.id);
    scene->found[scene->found_count++] = now;
    if (before.id != 0 && vxp_pose_equal(before.pose, now.pose)) {
        return before.revision;
    }
    wake_within(scene->known, before.id != 0 ? vxp_bounds_union(before.bounds, now.bounds) : now.bounds,
                now.frees_depth_sleepers);
    return now.revision;
}

static Earlier pack_earlier(const vxp_motion *motion) {
    const vxp_pose earlier = motion->earlier_pose;
    return (Earlier){vxp_f32x4(earlier.position, vxp_pose_equal(earlier, motion->tick_pose) ? 0.0f : 1.0f),
                     vxp_quat_f32x4(earlier.rotation)};
}

static Collider pack_collider(const vxp_collider_state *collider, const vxp_motion *motion) {
    const i32 material = (i32)collider->desc.material;
    return (Collider){.position = vxp_f32x4(motion->tick_pose.position, collider->radius),
                      .rotation = vxp_quat_f32x4(motion->tick_pose.rotation),
                      .earlier = pack_earlier(motion),
                      .half_x = collider->core.x,
                      .half_y = collider->core.y,
                      .half_z = collider->core.z,
                      .material = collider->desc.shape == VXP_COLLIDER_PLANE ? -material : material};
}

static void note_field(survey *scene, const vxp_field_state *field, vxp_pose pose) {
    const vxp_bounds whole = vxp_field_bounds(field, vxp_field_whole(field), pose);
    const uint64_t seen = note(scene, (vxp_obstacle){field->id, field->revision, pose, whole, false});
    if (field->revision - seen > VXP_FIELD_LOG) {
        wake_within(scene->known, whole, false);
        return;
    }
    for (uint64_t revision = seen; revision < field->revision; revision++) {
        /* A changed cell also tilts the smoothed normals of its neighbours. */
        const vxp_bounds changed = vxp_field_bounds(field, field->changes[revision % VXP_FIELD_LOG], pose);
        wake_within(scene->known, vxp_bounds_grow(changed, field->desc.cell_size), false);
    }
}

static void gather_fields(const vxp_world *world, const vxp_pool_state *pool, survey *scene, TickParams *params,
                          vxp_texture *textures) {
    const vxp_field_state *field;
    for (size_t cursor = 0;
         (field = next_selected(world, pool, &vxp_field_kind, LAYERS_AT(vxp_field_state), &cursor)) != NULL;) {
        const vxp_motion *motion = &vxp_instance_at(world, field->instance)->motion;
        const i32 slot = params->grid_count++;
        params->grids[slot] = vxp_field_grid(field, motion->tick_pose);
        params->earlier_grids[slot] = pack_earlier(motion);
        textures[TICK_OFFSETS + slot] = field->offsets;
        textures[TICK_CELLS + slot] = field->cells;
        note_field(scene, field, motion->tick_pose);
    }
}

static void gather_views(const vxp_world *world, const vxp_pool_state *pool, survey *scene, TickParams *params,
                         vxp_texture *textures, vxp_texture *view_tiles) {
    const vxp_depth_view_state *view;
    for (size_t cursor = 0;
         (view = next_selected(world, pool, &vxp_depth_view_kind, LAYERS_AT(vxp_depth_view_state), &cursor)) != NULL;) {
        if (view->captures == 0) {
            continue;
        }
        const i32 slot = params->view_count++;
        params->views[slot] =
            (View){.camera = view->camera, .thickness = view->desc.thickness, .material = view->desc.material};
        textures[TICK_VIEWS + slot] = view->textures.surface;
        view_tiles[slot] = view->textures.tiles;
        params->has_new_depth |= take_known(scene->known, view->id).revision != view->captures;
        /* Only a view's end wakes anything: what lay on it has nothing left to lie on. */
        scene->found[scene->found_count++] = (vxp_obstacle){
            .id = view->id, .revision = view->captures, .bounds = everywhere, .frees_depth_sleepers = true};
    }
}

static void gather_pushers(const vxp_world *world, const vxp_pool_state *pool, survey *scene, TickParams *params) {
    const vxp_collider_state *collider;
    for (size_t cursor = 0;
         (collider = next_selected(world, pool, &vxp_collider_kind, LAYERS_AT(vxp_collider_state), &cursor)) != NULL;) {
        const vxp_instance *instance = vxp_instance_at(world, collider->instance);
        params->colliders[params->collider_count++] = pack_collider(collider, &instance->motion);
        note(scene, (vxp_obstacle){collider->id, 0, instance->motion.tick_pose, instance->tick_bounds, false});
    }
    const vxp_force_state *force;
    for (size_t cursor = 0;
         (force = next_selected(world, pool, &vxp_force_object_kind, LAYERS_AT(vxp_force_state), &cursor)) != NULL;) {
        params->forces[params->force_count++] = vxp_force_pack(world, force);
        const vxp_bounds reach =
            vxp_bounds_grow((vxp_bounds){force->desc.position, force->desc.position}, force->desc.radius);
        if (note(scene, (vxp_obstacle){force->id, force->revision, vxp_pose_at(force->desc.position), reach, true}) !=
            force->revision) {
            wake_within(scene->known, reach, true);
        }
    }
}

void vxp_surroundings_gather(const vxp_world *world, vxp_pool_state *pool, TickParams *params, vxp_texture *textures,
                             vxp_texture *view_tiles) {
    vxp_surroundings *known = &pool->surroundings;
    survey scene = {.known = known};
    gather_fields(world, pool, &scene, params, textures);
    gather_views(world, pool, &scene, params, textures, view_tiles);
    gather_pushers(world, pool, &scene, params);
    for (size_t i = 0; i < known->obstacle_count; i++) {
        wake_within(known, known->obstacles[i].bounds, known->obstacles[i].frees_depth_sleepers);
    }
    if (!vxp_vec3_equal(known->gravity, world->desc.gravity) || known->material_revision != world->material_revision) {
        wake_within(known, everywhere, !vxp_vec3_equal(known->gravity, world->desc.gravity));
    }
    known->gravity = world->desc.gravity;
    known->material_revision = world->material_revision;
    known->obstacle_count = scene.found_count;
    memcpy(known->obstacles, scene.found, scene.found_count * sizeof *scene.found);
}
