/* Walks the scene graph, and evaluates its nodes at a frame. */
#include "io/vox/scene.h"

/* The last key at or before the frame, or else the first. `frame` is wrapped first if the node loops. */
static const vox_key *find_key(const vox_node *node, int64_t *frame) {
    const int64_t first = node->keys[0].frame, last = node->keys[node->key_count - 1].frame;
    if (node->loops && *frame > last) {
        *frame = first + (*frame - first) % (last - first + 1);
    }
    uint32_t low = 0, high = node->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (node->keys[middle].frame <= *frame) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &node->keys[low];
}

/* Between keys, an object keeps its rotation and moves by whole cells. */
static vox_transform transform_at(const vox_node *node, int64_t frame) {
    if (node->key_count == 0) {
        return VOX_IDENTITY;
    }
    const vox_key *key = find_key(node, &frame);
    vox_transform transform = key->transform;
    if (frame > key->frame && key + 1 < node->keys + node->key_count) {
        const double share = (double)(frame - key->frame) / (double)(key[1].frame - key->frame);
        for (int axis = 0; axis < 3; axis++) {
            const int64_t step = key[1].transform.offset[axis] - transform.offset[axis];
            transform.offset[axis] = (int64_t)((double)transform.offset[axis] + share * (double)step);
        }
    }
    return transform;
}

static vox_transform combine(const vox_transform *parent, const vox_transform *child) {
    vox_transform result;
    for (int row = 0; row < 3; row++) {
        const uint8_t from = parent->axis[row];
        result.axis[row] = child->axis[from];
        result.sign[row] = (int8_t)(parent->sign[row] * child->sign[from]);
        result.offset[row] = parent->offset[row] + parent->sign[row] * child->offset[from];
    }
    return result;
}

vxp_result vxp_vox_evaluate(const vox_scene *scene, const vox_path *path, int64_t frame, const vox_model **model,
                            vox_transform *transform, vxp_error *error) {
    *transform = VOX_IDENTITY;
    for (size_t i = 0; i + 1 < path->depth; i++) {
        const vox_transform step = transform_at(path->nodes[i], frame);
        *transform = combine(transform, &step);
    }
    const int32_t index = find_key(path->nodes[path->depth - 1], &frame)->model;
    IO_CHECK(error, (size_t)index < scene->model_count, VXP_ERROR_FORMAT,
             "a shape uses model %d, which is missing; save it again", index);
    *model = &scene->models[index];
    /* An offset is that of the model's middle. A model that no node places stands on the ground. */
    if (path->depth == 1) {
        transform->offset[2] = (*model)->size[2] / 2;
    }
    return VXP_OK;
}

bool vxp_vox_is_hidden(const vox_scene *scene, const vox_node *node) {
    const vox_node *layer = node->layer >= 0 ? vxp_vox_find(scene->layers, scene->layer_count, node->layer) : NULL;
    return node->is_hidden || (layer != NULL && layer->is_hidden);
}

typedef struct walk_state {
    const vox_scene *scene;
    const vox_visitor *visitor;
    vox_path path;
    uint32_t next_child[VXP_VOX_MAX_DEPTH];
} walk_state;

static vxp_result enter_node(walk_state *walk, int32_t id, vxp_error *error) {
    vox_path *path = &walk->path;
    const vox_node *node = vxp_vox_find(walk->scene->nodes, walk->scene->node_count, id);
    IO_CHECK(error, node != NULL, VXP_ERROR_FORMAT, "its scene graph lacks node %d; save it again", id);
    if (!walk->visitor->wants_hidden && vxp_vox_is_hidden(walk->scene, node)) {
        return VXP_OK;
    }
    for (size_t i = 0; i < path->depth; i++) {
        IO_CHECK(error, path->nodes[i] != node, VXP_ERROR_FORMAT, "its scene graph has a cycle through node %d", id);
    }
    IO_CHECK(error, path->depth < VXP_VOX_MAX_DEPTH, VXP_ERROR_LIMIT,
             "its groups nest deeper than VXP_VOX_MAX_DEPTH (%d); ungroup some", VXP_VOX_MAX_DEPTH);
    walk->next_child[path->depth] = 0;
    path->nodes[path->depth++] = node;
    return node->is_shape && node->key_count > 0 ? walk->visitor->visit(walk->visitor->user, path, error) : VXP_OK;
}

vxp_result vxp_vox_walk(const vox_scene *scene, const vox_visitor *visitor, vxp_error *error) {
    walk_state walk = {.scene = scene, .visitor = visitor};
    size_t visits = 0;
    IO_TRY(enter_node(&walk, 0, error));
    while (walk.path.depth > 0) {
        const vox_node *node = walk.path.nodes[walk.path.depth - 1];
        uint32_t *next = &walk.next_child[walk.path.depth - 1];
        if (*next == node->child_count) {
            walk.path.depth--;
            continue;
        }
        IO_CHECK(error, ++visits < VXP_VOX_MAX_INSTANCES, VXP_ERROR_LIMIT,
                 "has more instances than VXP_VOX_MAX_INSTANCES (%d); split the scene", VXP_VOX_MAX_INSTANCES);
        IO_TRY(enter_node(&walk, (int32_t)vxp_read_u32(node->children + (size_t)4 * (*next)++), error));
    }
    return VXP_OK;
}
