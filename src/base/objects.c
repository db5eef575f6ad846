#include "base/objects.h"

#include "base/check.h"
#include "base/memory.h"

#define SLOT_BITS 20
#define GENERATION_BITS 22
#define MAX_SLOTS ((size_t)1 << SLOT_BITS)
#define LAST_GENERATION ((1u << GENERATION_BITS) - 1u)

typedef struct vxp_object_slot {
    const vxp_object_kind *kind; /* NULL while the slot is free. */
    void *object;
    uint32_t generation;
    uint32_t older, newer; /* Its neighbours in the order of creation: a slot plus 1, or 0 for none. */
} vxp_object_slot;

/* The address tells live worlds apart without a global counter. */
static uint64_t world_tag(const vxp_world *world) {
    return ((uint64_t)(uintptr_t)world * 0x9E3779B97F4A7C15u) >> (SLOT_BITS + GENERATION_BITS);
}

static uint64_t id_of(const vxp_world *world, size_t slot) {
    return (world_tag(world) << GENERATION_BITS | world->objects.slots[slot].generation) << SLOT_BITS | slot;
}

static uint32_t *link_to_newer(vxp_object_table *table, uint32_t link) {
    return link != 0 ? &table->slots[link - 1].newer : &table->oldest;
}

void *vxp_object_create(vxp_world *world, const vxp_object_kind *kind, size_t bytes, uint64_t *id) {
    vxp_object_table *table = &world->objects;
    size_t slot = table->first_free;
    /* A slot that has used up its generations is retired, so that no old handle comes back to life. */
    while (slot < table->count &&
           (table->slots[slot].kind != NULL || table->slots[slot].generation == LAST_GENERATION)) {
        slot++;
    }
    if (slot == MAX_SLOTS) {
        vxp_set_message(world, "a world holds at most %zu objects; destroy some", MAX_SLOTS);
        return NULL;
    }
    if (vxp_reserve(world, &table->slots, &table->capacity, slot + 1, sizeof *table->slots) != VXP_OK) {
        return NULL;
    }
    void *object = vxp_allocate(world, 1, bytes);
    if (object == NULL) {
        return NULL;
    }
    table->count += slot == table->count;
    table->first_free = slot + 1;
    table->slots[slot] = (vxp_object_slot){kind, object, table->slots[slot].generation + 1, table->newest, 0};
    *link_to_newer(table, table->newest) = (uint32_t)slot + 1;
    table->newest = (uint32_t)slot + 1;
    *id = id_of(world, slot);
    return object;
}

void *vxp_object_find(const vxp_world *world, const vxp_object_kind *kind, uint64_t id) {
    const size_t slot = (size_t)(id & (MAX_SLOTS - 1));
    const bool is_live =
        slot < world->objects.count && world->objects.slots[slot].kind == kind && id_of(world, slot) == id;
    return is_live ? world->objects.slots[slot].object : NULL;
}

void *vxp_object_get(vxp_world *world, const vxp_object_kind *kind, uint64_t id, const char *argument) {
    void *object = vxp_object_find(world, kind, id);
    if (object == NULL) {
        const bool is_ours = id >> (SLOT_BITS + GENERATION_BITS) == world_tag(world);
        const char *fault = is_ours ? "was destroyed" : "belongs to another world";
        vxp_set_message(world, "%s %s; pass a live %s of this world", argument, id == 0 ? "is null" : fault,
                        kind->name);
    }
    return object;
}

void *vxp_object_next(const vxp_world *world, const vxp_object_kind *kind, size_t *cursor) {
    const vxp_object_table *table = &world->objects;
    for (uint32_t link = *cursor != 0 ? table->slots[*cursor - 1].newer : table->oldest; link != 0;
         link = table->slots[link - 1].newer) {
        *cursor = link;
        if (table->slots[link - 1].kind == kind) {
            return table->slots[link - 1].object;
        }
    }
    return NULL;
}

static void destroy_slot(vxp_world *world, size_t index) {
    vxp_object_table *table = &world->objects;
    const vxp_object_slot slot = table->slots[index];
    table->slots[index].kind = NULL;
    *link_to_newer(table, slot.older) = slot.newer;
    *(slot.newer != 0 ? &table->slots[slot.newer - 1].older : &table->newest) = slot.older;
    if (slot.kind->finish != NULL) {
        slot.kind->finish(world, slot.object);
    }
    vxp_release(world, slot.object);
    if (index < table->first_free) {
        table->first_free = index;
    }
}

vxp_result vxp_object_destroy(vxp_world *world, const vxp_object_kind *kind, uint64_t id) {
    if (vxp_object_get(world, kind, id, kind->name) == NULL) {
        return VXP_ERROR_HANDLE;
    }
    destroy_slot(world, (size_t)(id & (MAX_SLOTS - 1)));
    return VXP_OK;
}

vxp_result vxp_object_keep(vxp_world *world, const vxp_object_kind *kind, uint64_t id, vxp_result result,
                           uint64_t *handle) {
    if (result == VXP_OK) {
        *handle = id;
    } else {
        vxp_object_destroy(world, kind, id);
    }
    return result;
}

void vxp_object_destroy_all(vxp_world *world) {
    /* Oldest first, so that an owner goes before what it made and takes that with it. */
    while (world->objects.oldest != 0) {
        destroy_slot(world, world->objects.oldest - 1);
    }
    vxp_release(world, world->objects.slots);
    world->objects = (vxp_object_table){0};
}
