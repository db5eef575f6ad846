/* Snapshots, with a version and a checksum. A terrain's snapshot is compact, has the same bytes on every machine, and
 * needs no GL. */
#ifndef VOXPHYS_SNAPSHOT_H
#define VOXPHYS_SNAPSHOT_H

#include "base.h"

/* The largest possible snapshot of a terrain within VXP_MAX_TERRAIN_CELLS. */
#define VXP_MAX_SNAPSHOT_BYTES ((size_t)1200 << 20)
/* The limit of any snapshot that is written or read. If a terrain needs more, save it by regions. */
#define VXP_MAX_LARGE_SNAPSHOT_BYTES ((size_t)4000 << 20)
/* The limit of vxp_world_set_game_state(). */
#define VXP_MAX_GAME_STATE_BYTES ((size_t)256 << 20)

/* Writes the terrain's cells, pose and desc. `*size` receives the number of bytes. Pass NULL for `bytes` to get only
 * the size. Materials belong to the world, and are not saved. */
VXP_API vxp_result vxp_terrain_save(vxp_world *world, vxp_terrain terrain, void *bytes, size_t capacity, size_t *size);

/* Creates the terrain that was saved. A truncated or damaged snapshot returns VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_terrain_load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain);

/* Replaces the cells and the pose of a terrain of the saved size. Its handle and the rest of its desc do not change. */
VXP_API vxp_result vxp_terrain_restore(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size);

/* These do the same with a file, whose path is in UTF-8. They wait for the disk. A save writes a new file beside the
 * old file, and replaces the old file only when the new file is complete. */
VXP_API vxp_result vxp_terrain_save_file(vxp_world *world, vxp_terrain terrain, const char *path);
VXP_API vxp_result vxp_terrain_load_file(vxp_world *world, const char *path, vxp_terrain *terrain);
VXP_API vxp_result vxp_terrain_restore_file(vxp_world *world, vxp_terrain terrain, const char *path);

/* These do the same for the cells of one region, so that a large terrain can be saved and streamed in parts. A restore
 * writes the cells at their saved position, in a terrain of the saved size, as vxp_terrain_write() would. It returns
 * that position in `region`, which may be NULL. */
VXP_API vxp_result vxp_terrain_save_region(vxp_world *world, vxp_terrain terrain, vxp_region region, void *bytes,
                                           size_t capacity, size_t *size);
VXP_API vxp_result vxp_terrain_restore_region(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                                              vxp_region *region);

/* Saves a whole world: its time, tick rate, gravity, seed and materials, and its terrains, bodies, colliders, forces,
 * pools, styles and emitters. vxp_world_save() leaves out the particles, and never waits. The other two functions
 * include them, and wait for the GPU. */
VXP_API vxp_result vxp_world_save(vxp_world *world, void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_save_wait(vxp_world *world, void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_save_file_wait(vxp_world *world, const char *path);

/* Replaces the contents of the world with the snapshot. An object whose key and settings are in the snapshot keeps its
 * handle. Other objects of the saved kinds are destroyed, and missing objects are created. Pools and emitters are not
 * changed if the saving or the loading world has no GL. The same calls then give exactly the same results as they did
 * after the save. Events that have not been polled are discarded, but a pending request still arrives. A snapshot from
 * version 0.1 is treated as in vxp_world_restore(). */
VXP_API vxp_result vxp_world_load(vxp_world *world, const void *bytes, size_t size);
VXP_API vxp_result vxp_world_load_file(vxp_world *world, const char *path);

/* Restores the time, cells, motion and particles in a world that has the same terrains, pools and emitters, created in
 * the same order. It creates and destroys nothing. You must restore materials, styles, gravity, colliders and forces
 * yourself. */
VXP_API vxp_result vxp_world_restore(vxp_world *world, const void *bytes, size_t size);

/* Copies bytes of your own, such as a struct with the player's vxp_mover, into the world. Every later snapshot contains
 * them, and a load or a restore replaces them with those of its snapshot. The library never interprets them. */
VXP_API vxp_result vxp_world_set_game_state(vxp_world *world, const void *bytes, size_t size);

/* Copies those bytes back. `*size` receives their number, which is 0 if there are none. Pass NULL for `bytes` to get
 * only the size. */
VXP_API vxp_result vxp_world_get_game_state(vxp_world *world, void *bytes, size_t capacity, size_t *size);

/* Returns a hash of every terrain's key, cells and pose, and of every body's velocities. Debris is not included. */
VXP_API vxp_result vxp_world_hash(vxp_world *world, uint64_t *hash);

/* These return the object with a key, or a null handle if there is none. terrain.h has the function for terrains. */
VXP_API vxp_result vxp_world_find_collider(vxp_world *world, uint64_t key, vxp_collider *collider);
VXP_API vxp_result vxp_world_find_force(vxp_world *world, uint64_t key, vxp_force *force);
VXP_API vxp_result vxp_world_find_pool(vxp_world *world, uint64_t key, vxp_pool *pool);
VXP_API vxp_result vxp_world_find_emitter(vxp_world *world, uint64_t key, vxp_emitter *emitter);

#endif
