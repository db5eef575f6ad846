/* A world snapshot is a head and then a section for each kind of object. docs/save-formats.md gives the format.
 *
 * Saving captures each object as a record and writes it. Loading reads all records, matches them with the world's
 * objects, and creates and reserves whatever is missing. Only then does it apply them, which cannot fail. */
#ifndef VXP_WORLD_PARTS_H
#define VXP_WORLD_PARTS_H

#include "base/objects.h"
#include "world/saves/transfer.h"

typedef struct vxp_saved_head {
    uint64_t tick;
    double spare_ticks;
    float tick_rate;
    vxp_vec3 gravity;
    uint32_t seed;
    float body_friction, body_restitution, impact_speed;
    uint32_t max_bodies;
    vxp_vec3 body_bounds_min, body_bounds_max;
    uint32_t stress_work;
    uint64_t next_order;
    bool has_debris_objects; /* The world had GL. Otherwise the snapshot says nothing of pools and emitters. */
    bool has_particles;
    vxp_material_desc materials[VXP_MATERIAL_COUNT];
} vxp_saved_head;

/* The start of every record. */
typedef struct vxp_record {
    uint64_t key;
    uint64_t id; /* The object that gets the record; 0 for none. */
    bool is_new; /* The load has created it. */
} vxp_record;

typedef struct vxp_section {
    uint64_t last_key;
    size_t count;
    void *records;
    vxp_map numbers; /* From a key to its record's index plus 1. */
} vxp_section;

/* In the order of the format. The debris objects come last. */
enum { VXP_PART_TERRAIN, VXP_PART_COLLIDER, VXP_PART_FORCE, VXP_PART_POOL, VXP_PART_EMITTER, VXP_PART_COUNT };

/* A snapshot that is being saved or loaded. */
typedef struct vxp_saved_world {
    vxp_world *world;
    vxp_saved_head head;
    /* For loading. */
    bool is_complete; /* vxp_world_load(), and not vxp_world_restore(), which keeps the world's objects and settings. */
    vxp_section sections[VXP_PART_COUNT];
    vxp_map orders;                  /* Those of the instances so far, which must differ. */
    struct vxp_saved_damage *damage; /* NULL in version 1. */
    vxp_game_state game_state;
    void *scratch; /* For sending particles. */
} vxp_saved_world;

typedef struct vxp_part {
    const vxp_object_kind *kind;
    size_t record_size;
    /* Writes an object, after its key. */
    vxp_result (*put)(const vxp_saved_world *saved, void *object, vxp_writer *writer);
    /* Reads and checks a zeroed record, after its key. Damage is VXP_ERROR_ARGUMENT, or leaves the reader bad. */
    vxp_result (*take)(vxp_saved_world *saved, vxp_reader *reader, void *record);
    /* Whether the object with the record's key can take it. If not, the object is replaced. NULL means always. */
    bool (*fits)(const void *record, const void *object);
    /* Creates the record's object if its id is 0, and does all else that can fail. */
    vxp_result (*prepare)(vxp_saved_world *saved, void *record);
    /* Applies it, after the objects that the snapshot lacks have gone. */
    void (*apply)(vxp_saved_world *saved, void *record, void *object);
    /* Frees what the record holds, whether or not it was applied. May be NULL. */
    void (*release)(vxp_saved_world *saved, void *record);
} vxp_part;

extern const vxp_part vxp_terrain_part, vxp_collider_part, vxp_force_part, vxp_pool_part, vxp_emitter_part;
extern const vxp_part *const vxp_parts[VXP_PART_COUNT];
extern const vxp_format vxp_world_format;

static inline vxp_record *vxp_record_at(const vxp_saved_world *saved, int part, size_t index) {
    return (vxp_record *)((char *)saved->sections[part].records + index * vxp_parts[part]->record_size);
}

/* head.c */
vxp_saved_head vxp_head_capture(const vxp_world *world);
void vxp_head_transfer(const vxp_transfer *io, vxp_saved_head *head);
vxp_result vxp_head_check(vxp_world *world, const vxp_saved_head *head);
void vxp_head_apply(const vxp_saved_world *saved);

/* game_state.c: the part after the head. Replacing moves the bytes out of `state`. */
void vxp_game_state_put(const vxp_world *world, vxp_writer *writer);
vxp_result vxp_game_state_take(vxp_saved_world *saved, vxp_reader *reader);
void vxp_game_state_replace(vxp_world *world, vxp_game_state *state);

/* damage_part.c: the last part, which has the stress and the terrains' debris settings. Its phases follow those of the
 * sections. */
void vxp_damage_put(const vxp_saved_world *saved, vxp_writer *writer);
vxp_result vxp_damage_take(vxp_saved_world *saved, vxp_reader *reader);
vxp_result vxp_damage_prepare(vxp_saved_world *saved, bool has_pools);
void vxp_damage_apply(vxp_saved_world *saved, bool has_pools);
void vxp_damage_discard(vxp_saved_world *saved);

/* version_1.c: reads that version into the same records, for the world's objects in order. */
vxp_result vxp_take_version_1(vxp_saved_world *saved, vxp_reader *reader);

/* load.c. For a restore: refuses a count that is not the world's; and gives a section its zeroed records. */
vxp_result vxp_check_same_count(vxp_world *world, int part, size_t count);
vxp_result vxp_section_allocate(vxp_saved_world *saved, int part, size_t count);

#endif
