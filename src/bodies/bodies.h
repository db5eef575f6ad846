/* Rigid bodies: terrains that the world moves. This is what the modules above need; state.h has the rest. */
#ifndef VXP_BODIES_BODIES_H
#define VXP_BODIES_BODIES_H

#include "scene/terrains.h"
#include "terrain/format/bytes.h"

#include <voxphys/body.h>

typedef struct vxp_body_state vxp_body_state;

vxp_result vxp_check_body_settings(vxp_world *world, const vxp_world_desc *desc);

/* Gives the world its solver, and frees it before the world's objects. */
vxp_result vxp_bodies_create(vxp_world *world);
void vxp_bodies_destroy(vxp_world *world);

/* Makes room for `more` bodies and for the news of as many pieces, so that the two calls below cannot fail. */
vxp_result vxp_bodies_reserve(vxp_world *world, uint32_t more);

/* Makes a terrain that is in the scene a body, at rest. It may still be empty. */
void vxp_bodies_add(vxp_world *world, vxp_terrain_state *terrain);

/* Tells the game of a piece that was cut from `parent`; both are in the scene. If the piece's `is_dynamic` is set, it
 * becomes a body that moves as its cells did. Call this before vxp_bodies_follow_edits(). */
void vxp_bodies_add_piece(vxp_world *world, vxp_terrain_state *piece, const vxp_terrain_state *parent);

/* Ends every call that changes cells, materials or gravity: updates the masses of the changed bodies, and wakes the
 * bodies near the changes. It costs by what changed, and cannot fail. */
void vxp_bodies_follow_edits(vxp_world *world);

/* Throws the bodies on `mask` as a blast throws debris: by `speed` at the centre, and not at all at the radius. */
void vxp_bodies_blast(vxp_world *world, vxp_vec3 center, float radius, float speed, uint64_t mask);

typedef struct vxp_velocities {
    vxp_vec3 linear, angular;
} vxp_velocities;

/* Adds to a terrain's velocities, if it is a body. */
void vxp_bodies_add_motion(vxp_world *world, const vxp_terrain_state *terrain, vxp_velocities more);

/* For a body of one of the last tick's impacts: its velocities before that impact, less those that it has now. */
vxp_velocities vxp_bodies_lost_motion(const vxp_world *world, const vxp_terrain_state *body);

/* The velocity of the point of a terrain that is at `point` in the world, whether the host or the solver moves it. */
vxp_vec3 vxp_terrain_velocity_at(const vxp_world *world, const vxp_terrain_state *terrain, vxp_vec3 point);

/* A tick, after vxp_scene_advance(); and the end of a step, which publishes its events. */
void vxp_bodies_tick(vxp_world *world);
void vxp_bodies_end_step(vxp_world *world);

/* As vxp_world_get_body_stats() gives them. */
vxp_body_stats vxp_bodies_stats(const vxp_world *world);

/* The impacts of the tick that has just run, in an order that is the same on every machine. Call it before the step
 * ends. The array is valid until the next tick. */
const vxp_body_impact *vxp_bodies_tick_impacts(const vxp_world *world, size_t *count);

/* Calls `visit` for each contact of an awake body whose force, divided by the area of one of its cell's faces, exceeds
 * `least_pressure`. The contact is described at its most loaded point. The order is the same on every machine. */
typedef void vxp_press_visitor(void *context, const vxp_body_impact *contact, float force);
void vxp_bodies_visit_presses(const vxp_world *world, float least_pressure, vxp_press_visitor *visit, void *context);

/* What a body exerts on a terrain that is no body, at one contact point, as the last tick that moved it ended. */
typedef struct vxp_body_load {
    const vxp_terrain_state *body, *terrain;
    vxp_vec3 point;    /* In the terrain's own space, in world units. */
    vxp_vec3 force;    /* On the terrain, in world space, with friction. That of an impact is not included. */
    uint64_t ranks[3]; /* For sorting: the two orders, and the point's number. */
} vxp_body_load;

/* The loads of all bodies on one terrain; or, with `terrain` NULL, those of the bodies that are awake on all terrains.
 * They are sorted by the terrain's age and then by the body's. The array is valid until the next call. */
vxp_result vxp_bodies_list_loads(vxp_world *world, const vxp_terrain_state *terrain, const vxp_body_load **loads,
                                 size_t *count);

/* Snapshots. Contacts name instances by their `order`, so a snapshot keeps that of each terrain and collider, and the
 * scene's `next_order`. A terrain that is no body takes one byte, and reads back as NULL. */
void vxp_body_put(vxp_writer *writer, const vxp_world *world, const vxp_terrain_state *terrain);

/* Damaged data sets the reader's `is_bad`. The caller owns `*saved`, whatever the result, until it is adopted. */
vxp_result vxp_body_take(vxp_world *world, vxp_reader *reader, vxp_body_state **saved);
void vxp_body_discard(vxp_world *world, vxp_body_state *saved);

/* A load reserves room for its bodies, and begins by ending all present ones. Once all cells, orders and motions are in
 * place, it adopts the saved state of every terrain, and ends. Only the first call can fail. */
vxp_result vxp_bodies_reserve_load(vxp_world *world, uint32_t count);
void vxp_bodies_begin_load(vxp_world *world);
void vxp_body_adopt(vxp_world *world, vxp_terrain_state *terrain, vxp_body_state *saved);
void vxp_bodies_end_load(vxp_world *world);

#endif
