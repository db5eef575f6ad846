/* Every terrain, collider and free field as an instance, with one tree of boxes over them all.
 *
 * A pose that the host sets belongs to the time at the end of the next step, which in general lies between two ticks.
 * Each tick takes its pose from the line between the poses of two step ends, at the tick's own time, so the velocity of
 * a surface does not depend on the frame rate. */
#ifndef VXP_SCENE_SCENE_H
#define VXP_SCENE_SCENE_H

#include "base/bvh.h"
#include "base/map.h"
#include "base/world_state.h"

#define VXP_NO_INSTANCE UINT32_MAX

/* In world units: where the boxes of endless instances end. It is beyond every point that the API accepts. */
#define VXP_SCENE_EDGE 4.0e9f

typedef enum vxp_instance_kind {
    VXP_INSTANCE_FREE = 0, /* An unused index. */
    VXP_INSTANCE_TERRAIN,  /* The object is a vxp_terrain_state. */
    VXP_INSTANCE_COLLIDER, /* A vxp_collider_state. */
    VXP_INSTANCE_FIELD     /* A vxp_field_state from vxp_field_create(). It has no CPU cells, so queries skip it. */
} vxp_instance_kind;

/* What has happened to an instance since vxp_scene_clear_changes(). An index that was reused has both of the first. */
enum {
    VXP_INSTANCE_ADDED = 1,
    VXP_INSTANCE_REMOVED = 2,
    VXP_INSTANCE_MOVED = 4,    /* One of its poses changed. */
    VXP_INSTANCE_JUMPED = 8,   /* It was put somewhere without a sweep. */
    VXP_INSTANCE_STOPPED = 16, /* All its poses became equal, and its velocities zero. */
    VXP_INSTANCE_RELAYERED = 32,
    VXP_INSTANCE_RESHAPED = 64 /* Its local bounds or its pivot changed. */
};

/* All that a snapshot must keep of an instance's motion. */
typedef struct vxp_motion {
    vxp_pose target;                  /* The latest pose that was set. Queries and edits use it. */
    vxp_pose step_pose;               /* The target as the last step ended. */
    vxp_pose earlier_pose, tick_pose; /* As the last tick began and ended. Debris and bodies use them. */
    vxp_vec3 linear_velocity;         /* Of the pivot, during the last tick. Units per second. */
    vxp_vec3 angular_velocity;        /* About world axes. Radians per second. */
} vxp_motion;

typedef struct vxp_instance_desc {
    vxp_instance_kind kind;
    void *object;
    uint64_t id; /* The object's handle. */
    uint64_t layers;
    bool is_prism;           /* It is endless along its own z: a 2D grid. */
    bool is_unbounded;       /* Its solid may be anywhere: a plane, or a terrain with a solid border. */
    vxp_bounds local_bounds; /* In its own space, in world units. */
    vxp_vec3 pivot;          /* In its own space. Poses are blended about it. */
    float margin;            /* By which its world boxes reach beyond the local bounds. */
    float max_sweep;         /* If it moves farther in a tick, it has jumped. INFINITY for never. */
} vxp_instance_desc;

typedef struct vxp_instance {
    vxp_instance_desc desc;
    uint64_t order; /* Rises with each creation. It breaks all ties, so no result depends on an index or on the tree. */
    vxp_motion motion;
    vxp_bounds bounds;       /* The world box at the target pose. */
    vxp_bounds tick_bounds;  /* At the tick pose. */
    vxp_bounds swept_bounds; /* Around all of its path from the earlier pose to the tick pose. */
    float reach;             /* From the pivot to the farthest corner of the local bounds. */
    uint32_t leaf;           /* Its node, whose box holds those three and the path on to the target. */
    uint32_t moving_at;      /* Its place in `moving`, or VXP_NO_INSTANCE. In a free instance, the next free one. */
    uint8_t changes;
    bool is_driven; /* It is an awake body, so the solver sets its poses. */
    /* These belong to src/bodies, and may be NULL. */
    struct vxp_body_state *body;
    struct vxp_shape *shape;
} vxp_instance;

typedef struct vxp_scene {
    vxp_world *world;
    /* Told at once of an instance that was added or relayered, is about to be removed, or jumps: with
     * VXP_INSTANCE_MOVED before the jump, and VXP_INSTANCE_JUMPED after it. It may be NULL. */
    void (*listener)(vxp_world *world, uint32_t index, uint8_t change);
    vxp_instance *instances;  /* Indices are stable. Pointers are valid until the next vxp_scene_add(). */
    uint32_t count, capacity; /* Instances below `count` are in use or VXP_INSTANCE_FREE. */
    uint32_t live_count, first_free;
    uint64_t next_order;
    vxp_map keys;      /* From a terrain's key to its instance, plus 1. */
    uint64_t last_key; /* The latest that the scene chose by itself. */
    vxp_bvh tree;      /* A leaf's item is the index of its instance. */
    uint32_t *moving;  /* The instances whose poses are not all equal, in no particular order. */
    uint32_t moving_count;
    uint32_t *changed; /* The instances with `changes`, each once, in no particular order. */
    uint32_t changed_count;
} vxp_scene;

/* Gives the world its scene, and frees it after the last object. */
vxp_result vxp_scene_create(vxp_world *world);
void vxp_scene_destroy(vxp_world *world);

/* Makes room for `more` instances, so that adding as many cannot fail. */
vxp_result vxp_scene_reserve(vxp_world *world, uint32_t more);

/* Needs reserved room. Returns the index. Here and below, poses are normalized already. */
uint32_t vxp_scene_add(vxp_scene *scene, const vxp_instance_desc *desc, vxp_pose pose);
void vxp_scene_remove(vxp_scene *scene, uint32_t index);
void vxp_scene_set_layers(vxp_scene *scene, uint32_t index, uint64_t layers);
void vxp_scene_set_shape(vxp_scene *scene, uint32_t index, vxp_bounds local_bounds, vxp_vec3 pivot);

/* Sweeps there during the next step, unless it is a body; jumps there; or takes up a saved motion. A terrain's own pose
 * follows. */
void vxp_scene_move(vxp_scene *scene, uint32_t index, vxp_pose target);
void vxp_scene_teleport(vxp_scene *scene, uint32_t index, vxp_pose pose);
void vxp_scene_set_motion(vxp_scene *scene, uint32_t index, const vxp_motion *motion);

/* Runs a tick of everything that moves. The step began `ticks_done` before the tick's end, and it ends `ticks_left`
 * after it. */
void vxp_scene_advance(vxp_scene *scene, double ticks_done, double ticks_left, float tick_rate);

/* For the solver. The first sets a body's pose as a tick, or a part of one, ends, and touches only that instance.
 * `rate` is one over the time since the tick began. The second must follow. The third makes a leaf hold a box. */
void vxp_instance_drive(vxp_instance *instance, vxp_pose pose, bool starts_tick, float rate);
void vxp_scene_note_driven(vxp_scene *scene, uint32_t index);
void vxp_scene_cover(vxp_scene *scene, uint32_t index, vxp_bounds bounds, vxp_vec3 move);

/* Ends a step that took any time, whether or not it had a tick. */
void vxp_scene_end_step(vxp_scene *scene);

/* Clears the list of changed instances. The tree has a list of its own. */
void vxp_scene_clear_changes(vxp_scene *scene);
void vxp_scene_validate(const vxp_scene *scene);

/* The world box around a box of an instance's space, at a pose. For a 2D grid it is endless along the grid's z. */
vxp_bounds vxp_instance_place(const vxp_instance *instance, vxp_bounds local, vxp_pose pose);

/* The same around the whole instance. That of an unbounded one fills the scene. */
vxp_bounds vxp_instance_bounds_at(const vxp_instance *instance, vxp_pose pose);

/* Where to draw it, `blend` of the way through the last tick. A pose that no step has seen yet is drawn as it is. */
vxp_pose vxp_instance_drawn_pose(const vxp_instance *instance, float blend);

/* The desc of a grid's instance, but for its kind, object and id. */
vxp_instance_desc vxp_grid_instance_desc(vxp_ivec3 size, float cell_size, bool is_2d, uint64_t layers);

/* For the files of this folder. */
void vxp_scene_set_moving(vxp_scene *scene, uint32_t index, bool is_moving);

static inline void vxp_scene_tell(const vxp_scene *scene, uint32_t index, uint8_t change) {
    if (scene->listener != NULL) {
        scene->listener(scene->world, index, change);
    }
}

static inline void vxp_scene_note_change(vxp_scene *scene, uint32_t index, uint8_t changes) {
    if (scene->instances[index].changes == 0) {
        scene->changed[scene->changed_count++] = index;
    }
    scene->instances[index].changes |= changes;
}

static inline vxp_motion vxp_motion_at(vxp_pose pose) {
    return (vxp_motion){.target = pose, .step_pose = pose, .earlier_pose = pose, .tick_pose = pose};
}

static inline bool vxp_motion_is_still(const vxp_motion *motion) {
    return vxp_pose_equal(motion->target, motion->step_pose) && vxp_pose_equal(motion->target, motion->tick_pose) &&
           vxp_pose_equal(motion->target, motion->earlier_pose);
}

/* The velocity that the instance's point at `point` had during the last tick. */
static inline vxp_vec3 vxp_instance_velocity_at(const vxp_instance *instance, vxp_vec3 point) {
    const vxp_motion *motion = &instance->motion;
    const vxp_vec3 arm = vxp_sub(point, vxp_pose_apply(motion->target, instance->desc.pivot));
    return vxp_add(motion->linear_velocity, vxp_cross(motion->angular_velocity, arm));
}

static inline vxp_instance *vxp_instance_at(const vxp_world *world, uint32_t index) {
    return &world->scene->instances[index];
}

#endif
