/* Makes up for two gaps in assimp's FBX reader. It ties bones and curves to nodes by name, although a mesh and a bone
 * are often both called "Head". And it reports a weight of 1 for every morph target. So this walks the file's objects,
 * makes their names unique in place, and notes each morph channel's default weight. Damage is left for assimp to find.
 */
#include "io/mesh/assimp/reader.h"

#include <stdlib.h>
#include <string.h>

#define BINARY_HEADER_BYTES 27
#define FIRST_64_BIT_VERSION 7500

/* A node, a deformer or a geometry. */
typedef struct fbx_object {
    int64_t id; /* First, as the key. */
    char *name; /* In the file's bytes. */
    size_t length;
    bool is_channel;
    float weight;
    uint32_t channel; /* The number of the morph channel that this is, or that this shape belongs to. */
} fbx_object;

typedef struct fbx_link {
    int64_t child, parent;
} fbx_link;

typedef struct fbx_lists {
    vxp_byte_array objects, links;
} fbx_lists;

typedef struct fbx_record {
    size_t properties, children, end; /* Offsets in the file. */
    vxp_bytes name;
} fbx_record;

static void set_last_weight(vxp_byte_array *objects, double percent) {
    if (objects->size > 0) {
        fbx_object *last = (fbx_object *)(void *)(objects->data + objects->size) - 1;
        last->is_channel = true;
        last->weight = (float)(percent / 100.0);
    }
}

/* False at the end of a list, and for a record that does not fit before `limit`. */
static bool read_record(vxp_bytes file, size_t at, size_t limit, fbx_record *record) {
    /* Three sizes, of which the low words are enough for a file that can be loaded; and the length of the name. */
    const size_t word = vxp_read_u32(file.data + BINARY_HEADER_BYTES - 4) >= FIRST_64_BIT_VERSION ? 8 : 4;
    if (limit - at <= 3 * word) {
        return false;
    }
    record->name = (vxp_bytes){file.data + at + 3 * word + 1, file.data[at + 3 * word]};
    record->properties = at + 3 * word + 1 + record->name.size;
    record->children = record->properties + vxp_read_u32(file.data + at + 2 * word);
    record->end = vxp_read_u32(file.data + at);
    return record->properties <= record->children && record->children <= record->end && record->end <= limit;
}

static bool is_named(const fbx_record *record, const char *name) {
    return record->name.size == strlen(name) && memcmp(record->name.data, name, record->name.size) == 0;
}

/* An object's properties start with 'L' and its id, and then 'S', a length and "NAME\0\1CLASS". */
static void list_binary_object(vxp_bytes file, const fbx_record *record, vxp_byte_array *objects) {
    const size_t name_offset = 14, room = record->children - record->properties;
    uint8_t *properties = file.data + record->properties;
    if (room < name_offset || properties[0] != 'L' || properties[9] != 'S') {
        return;
    }
    char *name = (char *)properties + name_offset;
    const char *end = memchr(name, '\0', IO_MIN(vxp_read_u32(properties + 10), room - name_offset));
    fbx_object object = {.name = name, .length = end != NULL ? (size_t)(end - name) : 0};
    memcpy(&object.id, properties + 1, sizeof object.id);
    vxp_byte_array_append(objects, &object, sizeof object);
    fbx_record child;
    for (size_t at = record->children; read_record(file, at, record->end, &child); at = child.end) {
        double percent;
        if (is_named(&child, "DeformPercent") && child.children - child.properties == 1 + sizeof percent) {
            memcpy(&percent, file.data + child.properties + 1, sizeof percent);
            set_last_weight(objects, percent);
        }
    }
}

/* A link between two objects is the string "OO", and then 'L' and an id for each. */
static void list_binary_link(vxp_bytes file, const fbx_record *record, vxp_byte_array *links) {
    static const char start[] = "S\2\0\0\0OOL";
    const uint8_t *properties = file.data + record->properties;
    fbx_link link;
    if (record->children - record->properties == sizeof start + sizeof link &&
        memcmp(properties, start, sizeof start - 1) == 0) {
        memcpy(&link.child, properties + sizeof start - 1, sizeof link.child);
        memcpy(&link.parent, properties + sizeof start + sizeof link.child, sizeof link.parent);
        vxp_byte_array_append(links, &link, sizeof link);
    }
}

static void list_binary(vxp_bytes file, fbx_lists *lists) {
    fbx_record section, record;
    for (size_t top = BINARY_HEADER_BYTES; read_record(file, top, file.size, &section); top = section.end) {
        for (size_t at = section.children; read_record(file, at, section.end, &record); at = record.end) {
            if (is_named(&record, "Model") || is_named(&record, "Deformer") || is_named(&record, "Geometry")) {
                list_binary_object(file, &record, &lists->objects);
            } else if (is_named(&record, "C")) {
                list_binary_link(file, &record, &lists->links);
            }
        }
    }
}

/* The lines are `Model: ID, "CLASS::NAME", ...`, `C: "OO",CHILD,PARENT` and `DeformPercent: NUMBER`. */
static void list_text(vxp_bytes file, fbx_lists *lists) {
    for (char *line = (char *)file.data; *line != '\0'; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (vxp_starts_with(line, "Model:") || vxp_starts_with(line, "Deformer:") ||
            vxp_starts_with(line, "Geometry:")) {
            char *name = NULL;
            fbx_object object = {.id = strtoll(strchr(line, ':') + 1, &name, 10)};
            name += strcspn(name, ":\r\n");
            if (vxp_starts_with(name, "::")) {
                object.name = name + 2;
                object.length = strcspn(object.name, "\"\r\n");
                vxp_byte_array_append(&lists->objects, &object, sizeof object);
            }
        } else if (vxp_starts_with(line, "C: \"OO\",")) {
            char *comma = NULL;
            fbx_link link = {.child = strtoll(strchr(line, ',') + 1, &comma, 10)};
            link.parent = *comma == ',' ? strtoll(comma + 1, NULL, 10) : 0;
            vxp_byte_array_append(&lists->links, &link, sizeof link);
        } else if (vxp_starts_with(line, "DeformPercent:")) {
            const char *number = line + strlen("DeformPercent:");
            double percent = 0.0;
            vxp_take_decimal(&number, &percent);
            set_last_weight(&lists->objects, percent);
        }
    }
}

/* Overwrites up to three letters at the end of the name. `serial` counts on from one object to the next. */
static named_item rename_object(const vxp_unique *names, const fbx_object *object, uint32_t *serial) {
    static const char letters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const uint32_t base = sizeof letters - 1;
    named_item item = vxp_name_key(object->name, object->length);
    for (uint32_t attempt = 0; attempt < base && vxp_unique_find(names, &item) != NULL; attempt++) {
        uint32_t digits = (*serial)++;
        for (size_t i = 1; i <= IO_MIN(object->length, 3); i++, digits /= base) {
            object->name[object->length - i] = letters[digits % base];
        }
        item = vxp_name_key(object->name, object->length);
    }
    return item;
}

/* assimp names a morph target after its channel, or after its shape if the mesh has several materials. */
static vxp_result link_shapes(vxp_arena *arena, const fbx_lists *lists, vxp_unique *objects, vxp_error *error) {
    const size_t count = lists->objects.size / sizeof(fbx_object);
    *objects = (vxp_unique){.item_size = sizeof(fbx_object), .key_size = sizeof(int64_t)};
    IO_TRY(vxp_unique_reserve(arena, objects, count, error));
    for (uint32_t i = 0; i < count; i++) {
        fbx_object object = ((const fbx_object *)(const void *)lists->objects.data)[i];
        object.channel = i;
        vxp_unique_put(objects, &object);
    }
    const fbx_link *links = (const void *)lists->links.data;
    for (size_t i = 0; i < lists->links.size / sizeof *links; i++) {
        const fbx_object *child = vxp_unique_find(objects, &links[i].child);
        const fbx_object *parent = vxp_unique_find(objects, &links[i].parent);
        if (child != NULL && parent != NULL && parent->is_channel) {
            fbx_object shape = *child;
            shape.weight = parent->weight;
            shape.channel = parent->channel;
            vxp_unique_put(objects, &shape);
        }
    }
    return VXP_OK;
}

static vxp_result index_objects(assimp_reader *reader, const fbx_lists *lists, vxp_error *error) {
    IO_CHECK(error, !lists->objects.has_failed && !lists->links.has_failed, VXP_ERROR_MEMORY, "out of memory");
    vxp_unique objects;
    IO_TRY(link_shapes(&reader->import->scratch, lists, &objects, error));
    IO_TRY(vxp_names_reserve(&reader->import->scratch, &reader->fbx_names, objects.count, error));
    uint32_t serial = 0;
    for (size_t i = 0; i < objects.count; i++) {
        const fbx_object *object = (const fbx_object *)objects.items + i;
        named_item item = rename_object(&reader->fbx_names, object, &serial);
        item.index = object->channel;
        item.weight = object->weight;
        vxp_unique_put(&reader->fbx_names, &item);
    }
    return VXP_OK;
}

vxp_result vxp_fbx_prepare(assimp_reader *reader, vxp_error *error) {
    const vxp_bytes file = reader->import->file;
    fbx_lists lists = {0};
    if (file.size >= BINARY_HEADER_BYTES && vxp_starts_with((const char *)file.data, "Kaydara FBX Binary")) {
        list_binary(file, &lists);
    } else {
        list_text(file, &lists);
    }
    const vxp_result result = index_objects(reader, &lists, error);
    free(lists.objects.data);
    free(lists.links.data);
    return result;
}

bool vxp_fbx_keeps_target(const assimp_reader *reader, const struct aiMesh *mesh, uint32_t target) {
    if (target + 1 == mesh->mNumAnimMeshes) {
        return true;
    }
    const named_item *own = vxp_names_find(&reader->fbx_names, mesh->mAnimMeshes[target]->mName.data);
    const named_item *next = vxp_names_find(&reader->fbx_names, mesh->mAnimMeshes[target + 1]->mName.data);
    return own == NULL || next == NULL || own->index != next->index;
}
