/* The poses of instances from tick to tick, and the boxes that follow them. */
#include "scene/scene.h"

#include "base/assert.h"
#include "terrain/terrain.h"

/* A world box grows by this part of its coordinates, which covers the rounding of whatever tests against it. */
#define ROUNDING_MARGIN 1.0e-6f

/* A moving instance's leaf is larger than it must be, so that it seldom changes: all around by this part of its reach,
 * and ahead by as many times its latest move, up to its reach. */
#define LEAF_MARGIN 0.15f
#define LEAF_LOOKAHEAD 12.0f

static const vxp_bounds everywhere = {{-VXP_SCENE_EDGE, -VXP_SCENE_EDGE, -VXP_SCENE_EDGE},
                                      {VXP_SCENE_EDGE, VXP_SCENE_EDGE, VXP_SCENE_EDGE}};

vxp_bounds vxp_instance_place(const vxp_instance *instance, vxp_bounds local, vxp_pose pose) {
    const vxp_mat3 axes = vxp_mat3_of(pose.rotation);
    const vxp_vec3 middle = vxp_bounds_center(local);
    vxp_vec3 half = vxp_sub(local.max, middle);
    const float size = vxp_largest(vxp_add(vxp_vec3_abs(middle), half));
    if (instance->desc.is_prism) {
        half.z = VXP_SCENE_EDGE;
    }
    const vxp_vec3 center = vxp_add(pose.position, vxp_mat3_apply(&axes, middle));
    const vxp_vec3 reach =
        vxp_add_scaled(vxp_mat3_reach(&axes, half), vxp_add(vxp_vec3_abs(center), vxp_splat(size)), ROUNDING_MARGIN);
    return (vxp_bounds){vxp_sub(center, reach), vxp_add(center, reach)};
}

vxp_bounds vxp_instance_bounds_at(const vxp_instance *instance, vxp_pose pose) {
    const vxp_bounds local = vxp_bounds_grow(instance->desc.local_bounds, instance->desc.margin);
    return instance->desc.is_unbounded ? everywhere : vxp_instance_place(instance, local, pose);
}

/* The box around the path between two poses. A point of a turning instance leaves the straight line by at most the
 * height of its arc. */
static inline vxp_bounds sweep(const vxp_instance *instance, vxp_bounds from_bounds, vxp_quat from,
                               vxp_bounds to_bounds, vxp_quat to) {
    const vxp_bounds ends = vxp_bounds_union(from_bounds, to_bounds);
    const float arc_height = instance->reach * (1.0f - fabsf(vxp_quat_dot(from, to)));
    return vxp_bounds_grow(ends, VXP_MAX(arc_height, 0.0f));
}

/* `move` is the latest move of the box. */
void vxp_scene_cover(vxp_scene *scene, uint32_t index, vxp_bounds bounds, vxp_vec3 move) {
    const vxp_instance *instance = &scene->instances[index];
    if (!vxp_bounds_hold(scene->tree.nodes[instance->leaf].bounds, bounds)) {
        const float distance = vxp_length(move);
        const float lookahead =
            distance * LEAF_LOOKAHEAD > instance->reach ? instance->reach / distance : LEAF_LOOKAHEAD;
        const vxp_bounds ahead =
            vxp_bounds_sweep(vxp_bounds_union(bounds, instance->swept_bounds), vxp_scale(move, lookahead));
        vxp_bvh_move(&scene->tree, instance->leaf, vxp_bounds_grow(ahead, LEAF_MARGIN * instance->reach));
    }
}

/* Makes the leaf hold the last tick's path, and the path on to the target. */
static inline void fit_leaf(vxp_scene *scene, uint32_t index, vxp_vec3 move) {
    const vxp_instance *instance = &scene->instances[index];
    const vxp_motion *motion = &instance->motion;
    vxp_scene_cover(
        scene, index,
        sweep(instance, instance->swept_bounds, motion->tick_pose.rotation, instance->bounds, motion->target.rotation),
        move);
}

static void set_target(vxp_instance *instance, vxp_pose target) {
    instance->motion.target = target;
    instance->bounds = vxp_instance_bounds_at(instance, target);
    if (instance->desc.kind == VXP_INSTANCE_TERRAIN) {
        ((vxp_terrain_state *)instance->desc.object)->desc.pose = target;
    }
}

void vxp_scene_move(vxp_scene *scene, uint32_t index, vxp_pose target) {
    vxp_instance *instance = &scene->instances[index];
    if (vxp_pose_equal(target, instance->motion.target)) {
        return;
    }
    if (instance->body != NULL) {
        vxp_scene_teleport(scene, index, target);
        return;
    }
    const vxp_vec3 center = vxp_bounds_center(instance->bounds);
    set_target(instance, target);
    fit_leaf(scene, index, vxp_sub(vxp_bounds_center(instance->bounds), center));
    vxp_scene_set_moving(scene, index, true);
    vxp_scene_note_change(scene, index, VXP_INSTANCE_MOVED);
}

void vxp_scene_set_motion(vxp_scene *scene, uint32_t index, const vxp_motion *motion) {
    vxp_instance *instance = &scene->instances[index];
    instance->motion = *motion;
    set_target(instance, motion->target);
    instance->tick_bounds = instance->swept_bounds = vxp_instance_bounds_at(instance, motion->tick_pose);
    if (!vxp_pose_equal(motion->earlier_pose, motion->tick_pose)) {
        instance->swept_bounds =
            sweep(instance, vxp_instance_bounds_at(instance, motion->earlier_pose), motion->earlier_pose.rotation,
                  instance->tick_bounds, motion->tick_pose.rotation);
    }
    const bool is_moving = !vxp_motion_is_still(motion);
    if (is_moving) {
        fit_leaf(scene, index, (vxp_vec3){0});
    } else if (!vxp_bounds_equal(scene->tree.nodes[instance->leaf].bounds, instance->bounds)) {
        vxp_bvh_move(&scene->tree, instance->leaf, instance->bounds);
    }
    vxp_scene_set_moving(scene, index, is_moving);
    vxp_scene_note_change(scene, index, VXP_INSTANCE_MOVED);
}

void vxp_scene_teleport(vxp_scene *scene, uint32_t index, vxp_pose pose) {
    const vxp_motion motion = vxp_motion_at(pose);
    vxp_scene_tell(scene, index, VXP_INSTANCE_MOVED);
    vxp_scene_set_motion(scene, index, &motion);
    vxp_scene_note_change(scene, index, VXP_INSTANCE_JUMPED);
    vxp_scene_tell(scene, index, VXP_INSTANCE_JUMPED);
}

/* Whether both its origin and its pivot would go too far in a tick. Either alone may do so in a fast turn. */
static bool has_jumped(const vxp_instance *instance, float ticks) {
    const vxp_pose from = instance->motion.tick_pose, to = instance->motion.target;
    const float limit = instance->desc.max_sweep * ticks;
    const vxp_vec3 displacement = vxp_sub(to.position, from.position), pivot = instance->desc.pivot;
    return vxp_dot(displacement, displacement) > limit * limit &&
           vxp_length(vxp_sub(vxp_pose_apply(to, pivot), vxp_pose_apply(from, pivot))) > limit;
}

/* Ends the tick that began at the earlier pose, whose box is `from_bounds`. Returns the move of the pivot. */
static inline vxp_vec3 end_tick(vxp_instance *instance, vxp_bounds from_bounds, vxp_pose to, vxp_bounds to_bounds,
                                float rate) {
    vxp_motion *motion = &instance->motion;
    const vxp_pose from = motion->earlier_pose;
    const vxp_vec3 pivot = instance->desc.pivot;
    const vxp_vec3 turn_of_pivot = vxp_sub(vxp_rotate(to.rotation, pivot), vxp_rotate(from.rotation, pivot));
    const vxp_vec3 move = vxp_add(vxp_sub(to.position, from.position), turn_of_pivot);
    motion->tick_pose = to;
    motion->linear_velocity = vxp_scale(move, rate);
    motion->angular_velocity = vxp_scale(vxp_turn_between(from.rotation, to.rotation), rate);
    instance->swept_bounds = sweep(instance, from_bounds, from.rotation, to_bounds, to.rotation);
    instance->tick_bounds = to_bounds;
    return move;
}

/* The tick ends a `share` of the way from the step's start to its end. */
static void advance(vxp_scene *scene, uint32_t index, float share, float tick_rate) {
    vxp_instance *instance = &scene->instances[index];
    vxp_motion *motion = &instance->motion;
    motion->earlier_pose = motion->tick_pose;
    if (share >= 1.0f) {
        const vxp_vec3 move = end_tick(instance, instance->tick_bounds, motion->target, instance->bounds, tick_rate);
        vxp_scene_cover(scene, index, instance->swept_bounds, move);
        return;
    }
    const vxp_pose to = vxp_pose_blend(motion->step_pose, motion->target, instance->desc.pivot, share);
    fit_leaf(scene, index,
             end_tick(instance, instance->tick_bounds, to, vxp_instance_bounds_at(instance, to), tick_rate));
}

void vxp_instance_drive(vxp_instance *instance, vxp_pose pose, bool starts_tick, float rate) {
    vxp_motion *motion = &instance->motion;
    motion->earlier_pose = starts_tick ? motion->tick_pose : motion->earlier_pose;
    motion->step_pose = pose;
    set_target(instance, pose);
    end_tick(instance, starts_tick ? instance->tick_bounds : vxp_instance_bounds_at(instance, motion->earlier_pose),
             pose, instance->bounds, rate);
}

void vxp_scene_note_driven(vxp_scene *scene, uint32_t index) {
    const vxp_instance *instance = &scene->instances[index];
    vxp_scene_cover(scene, index, instance->swept_bounds,
                    vxp_sub(instance->motion.tick_pose.position, instance->motion.earlier_pose.position));
    vxp_scene_set_moving(scene, index, true);
    vxp_scene_note_change(scene, index, VXP_INSTANCE_MOVED);
}

void vxp_scene_advance(vxp_scene *scene, double ticks_done, double ticks_left, float tick_rate) {
    const float share = (float)(ticks_done / (ticks_done + ticks_left));
    /* Backwards, since an instance that leaves the list is replaced by the last. */
    for (uint32_t i = scene->moving_count; i > 0; i--) {
        const uint32_t index = scene->moving[i - 1];
        vxp_instance *instance = &scene->instances[index];
        if (instance->is_driven) {
            continue;
        }
        const vxp_pose target = instance->motion.target;
        if (vxp_pose_equal(instance->motion.tick_pose, target) && vxp_pose_equal(instance->motion.step_pose, target)) {
            const vxp_motion still = vxp_motion_at(target);
            vxp_scene_set_motion(scene, index, &still);
            vxp_scene_note_change(scene, index, VXP_INSTANCE_STOPPED);
        } else if (has_jumped(instance, 1.0f + (float)ticks_left)) {
            vxp_scene_teleport(scene, index, target);
        } else {
            advance(scene, index, share, tick_rate);
            vxp_scene_note_change(scene, index, VXP_INSTANCE_MOVED);
        }
    }
}

void vxp_scene_end_step(vxp_scene *scene) {
    for (uint32_t i = 0; i < scene->moving_count; i++) {
        vxp_motion *motion = &scene->instances[scene->moving[i]].motion;
        motion->step_pose = motion->target;
    }
    if (VXP_VALIDATE) {
        vxp_scene_validate(scene);
    }
}

vxp_pose vxp_instance_drawn_pose(const vxp_instance *instance, float blend) {
    const vxp_motion *motion = &instance->motion;
    if (!vxp_pose_equal(motion->step_pose, motion->target)) {
        return motion->target;
    }
    return vxp_pose_blend(motion->earlier_pose, motion->tick_pose, instance->desc.pivot, blend);
}
