/* The array of instances and its lists. motion.c moves them. */
#include "scene/scene.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"

#include <string.h>

/* In cells. A grid that moves farther in a tick has jumped, and sweeps no debris along. */
#define MAX_GRID_SWEEP 64.0f

vxp_result vxp_scene_create(vxp_world *world) {
    world->scene = vxp_allocate(world, 1, sizeof *world->scene);
    if (world->scene == NULL) {
        return VXP_ERROR_MEMORY;
    }
    *world->scene = (vxp_scene){.world = world, .first_free = VXP_NO_INSTANCE, .tree = vxp_bvh_empty()};
    return VXP_OK;
}

void vxp_scene_destroy(vxp_world *world) {
    if (world->scene != NULL) {
        vxp_map_release(world, &world->scene->keys);
        vxp_bvh_release(world, &world->scene->tree);
        vxp_release(world, world->scene->instances);
        vxp_release(world, world->scene);
    }
}

vxp_result vxp_scene_reserve(vxp_world *world, uint32_t more) {
    vxp_scene *scene = world->scene;
    if (scene->live_count + more <= scene->capacity) {
        return VXP_OK;
    }
    const uint32_t capacity = scene->live_count + more + scene->capacity / 2 + 7;
    VXP_TRY(vxp_map_reserve(world, &scene->keys, capacity));
    VXP_TRY(vxp_bvh_reserve(world, &scene->tree, capacity));
    /* One block holds the instances and both lists. */
    vxp_instance *instances = vxp_allocate(world, capacity, sizeof *instances + 2 * sizeof(uint32_t));
    if (instances == NULL) {
        return VXP_ERROR_MEMORY;
    }
    uint32_t *moving = (uint32_t *)(instances + capacity), *changed = moving + capacity;
    if (scene->instances != NULL) {
        memcpy(instances, scene->instances, scene->count * sizeof *instances);
        memcpy(moving, scene->moving, scene->moving_count * sizeof *moving);
        memcpy(changed, scene->changed, scene->changed_count * sizeof *changed);
        vxp_release(world, scene->instances);
    }
    scene->instances = instances;
    scene->moving = moving;
    scene->changed = changed;
    scene->capacity = capacity;
    return VXP_OK;
}

void vxp_scene_clear_changes(vxp_scene *scene) {
    for (uint32_t i = 0; i < scene->changed_count; i++) {
        scene->instances[scene->changed[i]].changes = 0;
    }
    scene->changed_count = 0;
}

void vxp_scene_set_moving(vxp_scene *scene, uint32_t index, bool is_moving) {
    vxp_instance *instance = &scene->instances[index];
    if (is_moving && instance->moving_at == VXP_NO_INSTANCE) {
        instance->moving_at = scene->moving_count;
        scene->moving[scene->moving_count++] = index;
    } else if (!is_moving && instance->moving_at != VXP_NO_INSTANCE) {
        const uint32_t last = scene->moving[--scene->moving_count];
        scene->moving[instance->moving_at] = last;
        scene->instances[last].moving_at = instance->moving_at;
        instance->moving_at = VXP_NO_INSTANCE;
    }
}

/* In cells. Even the smallest debris stands off a grid by a skin, and must find the grid from there. */
#define GRID_MARGIN 0.05f

vxp_instance_desc vxp_grid_instance_desc(vxp_ivec3 size, float cell_size, bool is_2d, uint64_t layers) {
    const vxp_bounds bounds = {.max = vxp_scale(vxp_to_vec3(size), cell_size)};
    return (vxp_instance_desc){.layers = layers,
                               .is_prism = is_2d,
                               .local_bounds = bounds,
                               .pivot = vxp_bounds_center(bounds),
                               .margin = GRID_MARGIN * cell_size,
                               .max_sweep = MAX_GRID_SWEEP * cell_size};
}

static float reach_of(const vxp_instance_desc *desc) {
    return vxp_length(
        vxp_vec3_max(vxp_sub(desc->local_bounds.max, desc->pivot), vxp_sub(desc->pivot, desc->local_bounds.min)));
}

uint32_t vxp_scene_add(vxp_scene *scene, const vxp_instance_desc *desc, vxp_pose pose) {
    VXP_ASSERT(scene->live_count < scene->capacity);
    uint32_t index = scene->first_free;
    if (index == VXP_NO_INSTANCE) {
        index = scene->count++;
    } else {
        scene->first_free = scene->instances[index].moving_at;
    }
    vxp_instance *instance = &scene->instances[index];
    *instance = (vxp_instance){.desc = *desc,
                               .order = scene->next_order++,
                               .motion = vxp_motion_at(pose),
                               .reach = reach_of(desc),
                               .moving_at = VXP_NO_INSTANCE,
                               .changes = instance->changes};
    instance->bounds = vxp_instance_bounds_at(instance, pose);
    instance->tick_bounds = instance->swept_bounds = instance->bounds;
    instance->leaf = vxp_bvh_insert(&scene->tree, instance->bounds, index);
    scene->live_count++;
    vxp_scene_note_change(scene, index, VXP_INSTANCE_ADDED);
    vxp_scene_tell(scene, index, VXP_INSTANCE_ADDED);
    return index;
}

void vxp_scene_remove(vxp_scene *scene, uint32_t index) {
    vxp_instance *instance = &scene->instances[index];
    vxp_scene_tell(scene, index, VXP_INSTANCE_REMOVED);
    vxp_scene_set_moving(scene, index, false);
    vxp_bvh_remove(&scene->tree, instance->leaf);
    instance->desc = (vxp_instance_desc){.kind = VXP_INSTANCE_FREE};
    instance->moving_at = scene->first_free;
    scene->first_free = index;
    scene->live_count--;
    vxp_scene_note_change(scene, index, VXP_INSTANCE_REMOVED);
}

void vxp_scene_set_layers(vxp_scene *scene, uint32_t index, uint64_t layers) {
    if (scene->instances[index].desc.layers != layers) {
        scene->instances[index].desc.layers = layers;
        vxp_scene_note_change(scene, index, VXP_INSTANCE_RELAYERED);
        vxp_scene_tell(scene, index, VXP_INSTANCE_RELAYERED);
    }
}

void vxp_scene_set_shape(vxp_scene *scene, uint32_t index, vxp_bounds local_bounds, vxp_vec3 pivot) {
    vxp_instance *instance = &scene->instances[index];
    vxp_motion motion = instance->motion;
    const vxp_vec3 shift = vxp_rotate(motion.tick_pose.rotation, vxp_sub(pivot, instance->desc.pivot));
    motion.linear_velocity = vxp_add(motion.linear_velocity, vxp_cross(motion.angular_velocity, shift));
    instance->desc.local_bounds = local_bounds;
    instance->desc.pivot = pivot;
    instance->reach = reach_of(&instance->desc);
    vxp_scene_set_motion(scene, index, &motion);
    vxp_scene_note_change(scene, index, VXP_INSTANCE_RESHAPED);
}

void vxp_scene_validate(const vxp_scene *scene) {
    vxp_bvh_validate(&scene->tree);
    uint32_t live = 0, moving = 0, changed = 0;
    for (uint32_t index = 0; index < scene->count; index++) {
        const vxp_instance *instance = &scene->instances[index];
        changed += instance->changes != 0;
        if (instance->desc.kind == VXP_INSTANCE_FREE) {
            continue;
        }
        live++;
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only assertions read it. */
        const vxp_bvh_node *leaf = &scene->tree.nodes[instance->leaf];
        VXP_ASSERT(vxp_bvh_is_leaf(leaf) && leaf->item == index && instance->order < scene->next_order);
        VXP_ASSERT(vxp_bounds_hold(leaf->bounds, vxp_bounds_union(instance->bounds, instance->swept_bounds)));
        VXP_ASSERT(vxp_bounds_hold(instance->swept_bounds, instance->tick_bounds));
        if (instance->moving_at == VXP_NO_INSTANCE) {
            VXP_ASSERT(vxp_motion_is_still(&instance->motion));
        } else {
            VXP_ASSERT(scene->moving[instance->moving_at] == index);
            moving++;
        }
    }
    VXP_ASSERT(live == scene->live_count && moving == scene->moving_count && changed == scene->changed_count);
}
