/* The table behind handles. An id packs a slot, its generation and a tag of the world. */
#ifndef VXP_BASE_OBJECTS_H
#define VXP_BASE_OBJECTS_H

#include "base/world_state.h"

/* A module defines one of these, as a constant, for each kind of object. Its address is the kind's identity. */
typedef struct vxp_object_kind {
    const char *name;
    /* Frees what the object holds, not the object. It must cope with one whose creation stopped half way. */
    void (*finish)(vxp_world *world, void *object);
} vxp_object_kind;

/* Makes a zeroed object and its id; NULL, with a message, when out of memory. If setting it up fails, destroy it. */
void *vxp_object_create(vxp_world *world, const vxp_object_kind *kind, size_t bytes, uint64_t *id);

/* Ends a creation and returns its result: hands out the id on success, else destroys the object. */
vxp_result vxp_object_keep(vxp_world *world, const vxp_object_kind *kind, uint64_t id, vxp_result result,
                           uint64_t *handle);

/* NULL, with a message that names `argument`, if the id is not a live object of that kind: the caller returns
 * VXP_ERROR_HANDLE. */
void *vxp_object_get(vxp_world *world, const vxp_object_kind *kind, uint64_t id, const char *argument);

/* The same with no message, for references that may outlive their object. */
void *vxp_object_find(const vxp_world *world, const vxp_object_kind *kind, uint64_t id);

/* Walks a kind's objects in the order of their creation, which snapshots and repeatable results rest on.
 * Start `*cursor` at 0; NULL ends the walk. The current object may be destroyed, if none is created meanwhile. */
void *vxp_object_next(const vxp_world *world, const vxp_object_kind *kind, size_t *cursor);

size_t vxp_object_count(const vxp_world *world, const vxp_object_kind *kind);

/* The id of the object that vxp_object_next() has just returned. */
uint64_t vxp_object_id_at(const vxp_world *world, size_t cursor);

/* Moves a live object to the end of its kind's order. */
void vxp_object_make_newest(vxp_world *world, const vxp_object_kind *kind, uint64_t id);

/* Keys name objects in saves; the scene keeps those of terrains. Before a creation, the first call refuses a desc's key
 * that is in use, and makes room. After it, the second cannot fail: 0 takes the next unused key, and any other is taken
 * from the object that has it. */
vxp_result vxp_object_reserve_key(vxp_world *world, const vxp_object_kind *kind, uint64_t key);
void vxp_object_set_key(vxp_world *world, const vxp_object_kind *kind, uint64_t id, uint64_t key);

/* The key of a live object; the id of the object with a key, or 0; and the latest key that was chosen. */
uint64_t vxp_object_key(const vxp_world *world, uint64_t id);
uint64_t vxp_object_with_key(const vxp_world *world, const vxp_object_kind *kind, uint64_t key);
uint64_t *vxp_object_last_key(vxp_world *world, const vxp_object_kind *kind);

vxp_result vxp_object_destroy(vxp_world *world, const vxp_object_kind *kind, uint64_t id);
void vxp_object_destroy_all(vxp_world *world);

#endif
