/* Brings the scene's instances and the nodes of its tree into the atlas, and logs where they disturb the world. */
#include "atlas/state.h"

#include "base/assert.h"
#include "scene/collider.h"

#include <string.h>

_Static_assert(sizeof(InstanceTexels) == INSTANCE_TEXELS * sizeof(u32x4), "an instance is written as it is");

/* After these, an instance has not come to its place by a sweep from the last one. */
#define DISCONTINUITIES (VXP_INSTANCE_JUMPED | VXP_INSTANCE_RELAYERED | VXP_INSTANCE_RESHAPED)

void vxp_atlas_write_node(vxp_atlas *atlas, uint32_t index) {
    const vxp_bvh_node *node = &atlas->world->scene->tree.nodes[index];
    const bool is_leaf = vxp_bvh_is_leaf(node);
    const uint32_t parent = node->parent & NO_NODE;
    const uint32_t first = (is_leaf ? node->item : node->children[0]) & NO_NODE;
    uint32_t *words = vxp_batch_write(atlas, ATLAS_NODES, index * NODE_TEXELS, NODE_TEXELS);
    memcpy(words, &node->bounds, sizeof node->bounds);
    words[6] = first | parent << NODE_LINK_BITS;
    words[7] =
        (node->children[1] & NO_NODE) | parent >> (32 - NODE_LINK_BITS) << NODE_LINK_BITS | (uint32_t)is_leaf << 31;
}

static vxp_shape_copy describe_shape(const vxp_instance *instance) {
    const uint32_t prism = instance->desc.is_prism ? INSTANCE_IS_2D : 0;
    if (instance->desc.kind == VXP_INSTANCE_TERRAIN) {
        const vxp_terrain_settings *terrain = &((const vxp_terrain_state *)instance->desc.object)->desc;
        const float shade = fminf(ceilf(vxp_distance_in_cells(terrain->max_distance, prism != 0)), 255.0f);
        const uint32_t border = terrain->border == VXP_BORDER_SOLID ? INSTANCE_HAS_SOLID_BORDER : 0;
        return (vxp_shape_copy){{(u32)terrain->size.x, (u32)terrain->size.y, (u32)terrain->size.z},
                                INSTANCE_IS_TERRAIN | prism | border | (u32)shade << INSTANCE_SHADE_SHIFT,
                                terrain->cell_size};
    }
    if (instance->desc.kind == VXP_INSTANCE_FIELD) {
        const vxp_field_shape *field = instance->desc.object;
        return (vxp_shape_copy){{(u32)field->size.x, (u32)field->size.y, (u32)field->size.z},
                                INSTANCE_IS_FIELD | prism | field->material << INSTANCE_MATERIAL_SHIFT,
                                field->cell_size};
    }
    const vxp_collider_state *collider = instance->desc.object;
    const uint32_t kind = collider->desc.shape == VXP_COLLIDER_PLANE ? INSTANCE_IS_PLANE : INSTANCE_IS_ROUNDED_BOX;
    vxp_shape_copy shape = {.flags = kind | collider->desc.material << INSTANCE_MATERIAL_SHIFT,
                            .scale = collider->radius};
    memcpy(shape.size, &collider->core, sizeof shape.size);
    return shape;
}

static void write_instance(vxp_atlas *atlas, uint32_t index) {
    const vxp_instance *instance = vxp_instance_at(atlas->world, index);
    const vxp_instance_copy *copy = &atlas->instances[index];
    const vxp_motion *motion = &instance->motion;
    const vxp_shape_copy *shape = &copy->shape;
    /* A grid that found no room is on no layer, so no walk finds it. */
    const bool is_present = instance->desc.kind == VXP_INSTANCE_COLLIDER || copy->grid.directory != 0;
    const uint64_t layers = is_present ? instance->desc.layers : 0;
    const vxp_bounds swept = instance->swept_bounds;
    const uint32_t moved = vxp_pose_equal(motion->earlier_pose, motion->tick_pose) ? 0 : INSTANCE_HAS_MOVED;
    InstanceTexels *texels = (void *)vxp_batch_write(atlas, ATLAS_INSTANCES, index * INSTANCE_TEXELS, INSTANCE_TEXELS);
    *texels = (InstanceTexels){.layers_low = (u32)layers,
                               .layers_high = (u32)(layers >> 32),
                               .order = (u32)instance->order,
                               .flags = shape->flags | moved,
                               .size_x = shape->size[0],
                               .size_y = shape->size[1],
                               .size_z = shape->size[2],
                               .directory = copy->grid.directory,
                               .tick_position = vxp_f32x4(motion->tick_pose.position, shape->scale),
                               .tick_rotation = vxp_quat_f32x4(motion->tick_pose.rotation),
                               .earlier_position = vxp_f32x4(motion->earlier_pose.position, shape->scale),
                               .earlier_rotation = vxp_quat_f32x4(motion->earlier_pose.rotation),
                               .drawn_position = vxp_f32x4(copy->drawn_pose.position, shape->scale),
                               .drawn_rotation = vxp_quat_f32x4(copy->drawn_pose.rotation),
                               .handle_low = (u32)instance->desc.id,
                               .handle_high = (u32)(instance->desc.id >> 32),
                               .swept_low_x = swept.min.x,
                               .swept_low_y = swept.min.y,
                               .swept_low_z = swept.min.z,
                               .swept_high_x = swept.max.x,
                               .swept_high_y = swept.max.y,
                               .swept_high_z = swept.max.z};
}

/* Logs a move as one box if its ends overlap, and otherwise as two. */
static void log_move(vxp_disturbance_log *log, vxp_bounds from, vxp_bounds to, uint64_t layers) {
    if (vxp_bounds_overlap(from, to)) {
        vxp_disturbances_add(log, vxp_bounds_union(from, to), layers);
    } else {
        vxp_disturbances_add(log, from, layers);
        vxp_disturbances_add(log, to, layers);
    }
}

static void remove_copy(vxp_atlas *atlas, vxp_instance_copy *copy) {
    vxp_disturbances_add(&atlas->tick_log, copy->tick_bounds, copy->layers);
    if (copy->casts_shadows) {
        vxp_disturbances_add(&atlas->picture_log, copy->drawn_bounds, copy->layers);
    }
    vxp_grid_copy_release(atlas, &copy->grid);
    *copy = (vxp_instance_copy){0};
}

static void add_copy(vxp_atlas *atlas, const vxp_instance *instance, vxp_instance_copy *copy) {
    *copy =
        (vxp_instance_copy){.id = instance->desc.id,
                            .layers = instance->desc.layers,
                            .casts_shadows = instance->desc.kind == VXP_INSTANCE_TERRAIN && !instance->desc.is_prism,
                            .added_in = atlas->syncs,
                            .tick_bounds = instance->tick_bounds};
    bool has_room = true;
    if (instance->desc.kind == VXP_INSTANCE_TERRAIN) {
        has_room = vxp_atlas_add_terrain(atlas, copy, instance->desc.object);
    } else if (instance->desc.kind == VXP_INSTANCE_FIELD) {
        const vxp_field_shape *field = instance->desc.object;
        has_room = vxp_atlas_add_field(atlas, copy, field->size, instance->desc.is_prism);
    }
    if (!has_room) {
        vxp_atlas_note_overflow(atlas, copy);
    }
}

void vxp_atlas_update_instance(vxp_atlas *atlas, uint32_t index, float blend) {
    const vxp_instance *instance = vxp_instance_at(atlas->world, index);
    vxp_instance_copy *copy = &atlas->instances[index];
    const bool is_free = instance->desc.kind == VXP_INSTANCE_FREE;
    const bool is_absent = instance->desc.kind != VXP_INSTANCE_COLLIDER && copy->grid.directory == 0;
    if (copy->id != 0 && (is_free || copy->id != instance->desc.id || (is_absent && !copy->is_incomplete))) {
        remove_copy(atlas, copy);
    }
    if (is_free) {
        return;
    }
    const bool is_new = copy->id == 0;
    if (is_new) {
        add_copy(atlas, instance, copy);
    }
    const bool has_jumped = is_new || (instance->changes & DISCONTINUITIES) != 0;
    if (has_jumped) {
        copy->shape = describe_shape(instance);
    }
    const uint64_t layers = copy->layers | instance->desc.layers;
    if (has_jumped || (instance->changes & VXP_INSTANCE_STOPPED) != 0 ||
        !vxp_pose_equal(copy->tick_pose, instance->motion.tick_pose)) {
        log_move(&atlas->tick_log, copy->tick_bounds, instance->swept_bounds, layers);
    }
    /* A tick leaves the drawn pose of a moving instance to the next picture. */
    if (has_jumped || blend >= 0.0f || instance->moving_at == VXP_NO_INSTANCE) {
        const vxp_pose pose = vxp_instance_drawn_pose(instance, VXP_MAX(blend, 0.0f));
        if (copy->casts_shadows && (has_jumped || !vxp_pose_equal(pose, copy->drawn_pose))) {
            const vxp_bounds bounds = vxp_instance_place(instance, instance->desc.local_bounds, pose);
            log_move(&atlas->picture_log, is_new ? bounds : copy->drawn_bounds, bounds, layers);
            copy->drawn_bounds = bounds;
        }
        copy->drawn_pose = pose;
    }
    copy->layers = instance->desc.layers;
    copy->tick_pose = instance->motion.tick_pose;
    copy->tick_bounds = instance->tick_bounds;
    write_instance(atlas, index);
}

void vxp_atlas_disturb_cells(vxp_atlas *atlas, uint32_t index, vxp_region cells, float cell_size) {
    const vxp_instance *instance = vxp_instance_at(atlas->world, index);
    const vxp_instance_copy *copy = &atlas->instances[index];
    VXP_ASSERT(copy->id == instance->desc.id);
    const vxp_bounds local = {vxp_scale(vxp_to_vec3(cells.min), cell_size),
                              vxp_scale(vxp_to_vec3(vxp_region_end(cells)), cell_size)};
    /* A changed cell also tilts the smoothed normals of its neighbours. */
    const vxp_bounds felt = vxp_instance_place(instance, vxp_bounds_grow(local, cell_size), copy->tick_pose);
    vxp_disturbances_add(&atlas->tick_log, felt, copy->layers);
    if (copy->casts_shadows) {
        vxp_disturbances_add(&atlas->picture_log, vxp_instance_place(instance, local, copy->drawn_pose), copy->layers);
    }
}
