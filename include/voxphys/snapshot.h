/* Snapshots, versioned and checksummed. A terrain's is compact, the same bytes on every machine, and needs no GL. */
#ifndef VOXPHYS_SNAPSHOT_H
#define VOXPHYS_SNAPSHOT_H

#include "base.h"

/* The most that the snapshot of a terrain within VXP_MAX_TERRAIN_CELLS can take. */
#define VXP_MAX_SNAPSHOT_BYTES ((size_t)1200 << 20)
/* The limit of any snapshot that is written or read. Save a terrain that needs more by regions. */
#define VXP_MAX_LARGE_SNAPSHOT_BYTES ((size_t)4000 << 20)

/* Writes the terrain's cells, pose and desc. `*size` gets the number of bytes; with `bytes` NULL that is all that
 * happens. Materials belong to the world, and are not saved. */
VXP_API vxp_result vxp_terrain_save(vxp_world *world, vxp_terrain terrain, void *bytes, size_t capacity, size_t *size);

/* Creates the terrain that was saved. A snapshot that is cut short or damaged gets VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_terrain_load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain);

/* Replaces the cells and the pose of a terrain of the saved size. Its handle and the rest of its desc stay. */
VXP_API vxp_result vxp_terrain_restore(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size);

/* The same with a file, whose path is in UTF-8. These wait for the disk. A save goes to a new file beside the old one,
 * and takes its place only once it is whole. */
VXP_API vxp_result vxp_terrain_save_file(vxp_world *world, vxp_terrain terrain, const char *path);
VXP_API vxp_result vxp_terrain_load_file(vxp_world *world, const char *path, vxp_terrain *terrain);
VXP_API vxp_result vxp_terrain_restore_file(vxp_world *world, vxp_terrain terrain, const char *path);

/* The same for the cells of one region, so that a large terrain can be saved and streamed in parts. Restoring puts them
 * back where they were, in a terrain of the saved size, as vxp_terrain_write() would. `region` may be NULL there. */
VXP_API vxp_result vxp_terrain_save_region(vxp_world *world, vxp_terrain terrain, vxp_region region, void *bytes,
                                           size_t capacity, size_t *size);
VXP_API vxp_result vxp_terrain_restore_region(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                                              vxp_region *region);

/* Saves a whole world: its time, tick rate, gravity, seed and materials, and its terrains, bodies, colliders, forces,
 * pools, styles and emitters. The first call leaves out the particles, and never waits. The others wait for the GPU. */
VXP_API vxp_result vxp_world_save(vxp_world *world, void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_save_wait(vxp_world *world, void *bytes, size_t capacity, size_t *size);
VXP_API vxp_result vxp_world_save_file_wait(vxp_world *world, const char *path);

/* Makes the world the one that was saved. An object whose key and settings are in the snapshot keeps its handle, other
 * objects of those kinds are destroyed, and missing ones are created. Pools and emitters are left alone if either world
 * has no GL. The same calls then give the same bits as they did after the save. Events that have not been polled are
 * discarded; a request in flight still arrives. Version 1 data is restored, as below. */
VXP_API vxp_result vxp_world_load(vxp_world *world, const void *bytes, size_t size);
VXP_API vxp_result vxp_world_load_file(vxp_world *world, const char *path);

/* Puts the time, cells, motion and particles back into a world that has the same terrains, pools and emitters, created
 * in the same order. It creates and destroys nothing, and leaves materials, styles, gravity, colliders and forces to
 * you. */
VXP_API vxp_result vxp_world_restore(vxp_world *world, const void *bytes, size_t size);

/* A hash of every terrain's key, cells and pose, and of every body's velocities. Debris does not count. */
VXP_API vxp_result vxp_world_hash(vxp_world *world, uint64_t *hash);

/* The object with a key, or a null handle if there is none. terrain.h has the same for terrains. */
VXP_API vxp_result vxp_world_find_collider(vxp_world *world, uint64_t key, vxp_collider *collider);
VXP_API vxp_result vxp_world_find_force(vxp_world *world, uint64_t key, vxp_force *force);
VXP_API vxp_result vxp_world_find_pool(vxp_world *world, uint64_t key, vxp_pool *pool);
VXP_API vxp_result vxp_world_find_emitter(vxp_world *world, uint64_t key, vxp_emitter *emitter);

#endif
