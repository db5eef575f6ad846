#include "base/objects.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"

#define SLOT_BITS 20
#define GENERATION_BITS 22
#define MAX_SLOTS ((size_t)1 << SLOT_BITS)
#define LAST_GENERATION ((1u << GENERATION_BITS) - 1u)

/* Each object is on two lists. */
enum { AMONG_ALL, AMONG_KIND, LIST_COUNT };

typedef struct vxp_object_slot {
    const vxp_object_kind *kind; /* NULL while the slot is free. */
    void *object;
    uint64_t key; /* 0 for none. */
    uint32_t generation;
    uint32_t next_free;
    uint32_t older[LIST_COUNT], newer[LIST_COUNT];
} vxp_object_slot;

/* The address tells live worlds apart without a global counter. */
static uint64_t world_tag(const vxp_world *world) {
    return ((uint64_t)(uintptr_t)world * 0x9E3779B97F4A7C15u) >> (SLOT_BITS + GENERATION_BITS);
}

static uint64_t id_of(const vxp_world *world, size_t slot) {
    return (world_tag(world) << GENERATION_BITS | world->objects.slots[slot].generation) << SLOT_BITS | slot;
}

/* The kind's entry, or the unused one that it would take. */
static size_t entry_of(const vxp_object_table *table, const vxp_object_kind *kind) {
    size_t entry = 0;
    while (table->kinds[entry].kind != kind && table->kinds[entry].kind != NULL) {
        entry++;
        VXP_ASSERT(entry < VXP_MAX_OBJECT_KINDS);
    }
    return entry;
}

static struct vxp_kind_list *claim_entry(vxp_object_table *table, const vxp_object_kind *kind) {
    struct vxp_kind_list *entry = &table->kinds[entry_of(table, kind)];
    entry->kind = kind;
    return entry;
}

static uint32_t link_of(uint64_t id) {
    return (uint32_t)(id & (MAX_SLOTS - 1)) + 1;
}

static void append(vxp_object_slot *slots, vxp_object_list *list, int among, uint32_t link) {
    slots[link - 1].older[among] = list->newest;
    slots[link - 1].newer[among] = 0;
    if (list->newest != 0) {
        slots[list->newest - 1].newer[among] = link;
    } else {
        list->oldest = link;
    }
    list->newest = link;
}

static void take_out(vxp_object_slot *slots, vxp_object_list *list, int among, uint32_t link) {
    const uint32_t older = slots[link - 1].older[among], newer = slots[link - 1].newer[among];
    if (older != 0) {
        slots[older - 1].newer[among] = newer;
    } else {
        list->oldest = newer;
    }
    if (newer != 0) {
        slots[newer - 1].older[among] = older;
    } else {
        list->newest = older;
    }
}

void *vxp_object_create(vxp_world *world, const vxp_object_kind *kind, size_t bytes, uint64_t *id) {
    vxp_object_table *table = &world->objects;
    const size_t slot = table->first_free != 0 ? table->first_free - 1 : table->count;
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
    table->first_free = table->slots[slot].next_free;
    table->slots[slot] =
        (vxp_object_slot){.kind = kind, .object = object, .generation = table->slots[slot].generation + 1};
    struct vxp_kind_list *of_kind = claim_entry(table, kind);
    of_kind->count++;
    append(table->slots, &table->all, AMONG_ALL, (uint32_t)slot + 1);
    append(table->slots, &of_kind->list, AMONG_KIND, (uint32_t)slot + 1);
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
    const uint32_t link =
        *cursor != 0 ? table->slots[*cursor - 1].newer[AMONG_KIND] : table->kinds[entry_of(table, kind)].list.oldest;
    if (link == 0) {
        return NULL;
    }
    *cursor = link;
    return table->slots[link - 1].object;
}

size_t vxp_object_count(const vxp_world *world, const vxp_object_kind *kind) {
    return world->objects.kinds[entry_of(&world->objects, kind)].count;
}

uint64_t vxp_object_id_at(const vxp_world *world, size_t cursor) {
    return id_of(world, cursor - 1);
}

void vxp_object_make_newest(vxp_world *world, const vxp_object_kind *kind, uint64_t id) {
    vxp_object_list *list = &claim_entry(&world->objects, kind)->list;
    take_out(world->objects.slots, list, AMONG_KIND, link_of(id));
    append(world->objects.slots, list, AMONG_KIND, link_of(id));
}

vxp_result vxp_object_reserve_key(vxp_world *world, const vxp_object_kind *kind, uint64_t key) {
    struct vxp_kind_list *of_kind = claim_entry(&world->objects, kind);
    VXP_REQUIRE(world, vxp_map_get(&of_kind->keys, key) == 0,
                "desc.key is %llu, which another %s has; use an unused key, or 0 for the next free one",
                (unsigned long long)key, kind->name);
    return vxp_map_reserve(world, &of_kind->keys, of_kind->count + 1);
}

static void drop_key(struct vxp_kind_list *of_kind, uint64_t key, uint32_t link) {
    if (vxp_map_get(&of_kind->keys, key) == link) {
        vxp_map_remove(&of_kind->keys, key);
    }
}

void vxp_object_set_key(vxp_world *world, const vxp_object_kind *kind, uint64_t id, uint64_t key) {
    struct vxp_kind_list *of_kind = claim_entry(&world->objects, kind);
    vxp_object_slot *slot = &world->objects.slots[link_of(id) - 1];
    drop_key(of_kind, slot->key, link_of(id));
    slot->key = key;
    while (slot->key == 0 || (key == 0 && vxp_map_get(&of_kind->keys, slot->key) != 0)) {
        slot->key = ++of_kind->last_key;
    }
    vxp_map_set(world, &of_kind->keys, slot->key, link_of(id));
}

uint64_t vxp_object_key(const vxp_world *world, uint64_t id) {
    return world->objects.slots[link_of(id) - 1].key;
}

uint64_t vxp_object_with_key(const vxp_world *world, const vxp_object_kind *kind, uint64_t key) {
    const size_t link = vxp_map_get(&world->objects.kinds[entry_of(&world->objects, kind)].keys, key);
    return link != 0 ? id_of(world, link - 1) : 0;
}

uint64_t *vxp_object_last_key(vxp_world *world, const vxp_object_kind *kind) {
    return &claim_entry(&world->objects, kind)->last_key;
}

static void destroy_slot(vxp_world *world, size_t index) {
    vxp_object_table *table = &world->objects;
    const vxp_object_slot slot = table->slots[index];
    const uint32_t link = (uint32_t)index + 1;
    struct vxp_kind_list *of_kind = &table->kinds[entry_of(table, slot.kind)];
    of_kind->count--;
    drop_key(of_kind, slot.key, link);
    take_out(table->slots, &table->all, AMONG_ALL, link);
    take_out(table->slots, &of_kind->list, AMONG_KIND, link);
    table->slots[index].kind = NULL;
    if (slot.kind->finish != NULL) {
        slot.kind->finish(world, slot.object);
    }
    vxp_release(world, slot.object);
    /* A slot that has used up its generations is retired, so that no old handle comes back to life. */
    if (slot.generation != LAST_GENERATION) {
        table->slots[index].next_free = table->first_free;
        table->first_free = link;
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
    while (world->objects.all.oldest != 0) {
        destroy_slot(world, world->objects.all.oldest - 1);
    }
    for (size_t i = 0; i < VXP_MAX_OBJECT_KINDS; i++) {
        vxp_map_release(world, &world->objects.kinds[i].keys);
    }
    vxp_release(world, world->objects.slots);
    world->objects = (vxp_object_table){0};
}
