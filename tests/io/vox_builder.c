#include "io/vox_builder.h"

static void set_int(vox_builder *file, size_t offset, size_t value) {
    for (size_t i = 0; i < 4; i++) {
        file->data[offset + i] = (uint8_t)(value >> (8 * i));
    }
}

static void put(vox_builder *file, const void *bytes, size_t count) {
    assert_that(file->size + count <= sizeof file->data, "the .vox builder is full");
    memcpy(file->data + file->size, bytes, count);
    file->size += count;
    set_int(file, 16, file->size - 20);
    set_int(file, file->chunk_start + 4, file->size - file->chunk_start - 12);
}

static void put_int(vox_builder *file, int value) {
    put(file, "....", 4);
    set_int(file, file->size - 4, (size_t)value);
}

static void open_chunk(vox_builder *file, const char *id) {
    file->chunk_start = file->size;
    put(file, id, 4);
    put(file, (const uint8_t[8]){0}, 8);
}

/* Reads up to the next '|', and returns what follows it. */
static const char *put_dictionary(vox_builder *file, const char *text) {
    const char *end = text + strcspn(text, "|");
    int entries = 0;
    for (const char *at = text; at < end; at++) {
        entries += *at == '=';
    }
    put_int(file, entries);
    while (text < end) {
        const size_t length = strcspn(text, "=;|");
        put_int(file, (int)length);
        put(file, text, length);
        text += length + 1;
    }
    return end + (*end == '|');
}

vox_builder *vox_start(void) {
    static vox_builder file;
    memcpy(file.data, "VOX \xC8\0\0\0MAIN\0\0\0\0\0\0\0", 20);
    file.size = 20;
    return &file;
}

void vox_chunk(vox_builder *file, const char *id, const void *content, size_t bytes) {
    open_chunk(file, id);
    put(file, content, bytes);
}

void vox_model(vox_builder *file, vxp_ivec3 size, const uint8_t *voxels, int count) {
    open_chunk(file, "SIZE");
    put_int(file, size.x);
    put_int(file, size.y);
    put_int(file, size.z);
    open_chunk(file, "XYZI");
    put_int(file, count);
    put(file, voxels, 4 * (size_t)count);
}

void vox_transform(vox_builder *file, int id, int child, int layer, const char *attributes, const char *frames) {
    open_chunk(file, "nTRN");
    put_int(file, id);
    put_dictionary(file, attributes);
    put_int(file, child);
    put_int(file, -1);
    put_int(file, layer);
    int count = 1;
    for (const char *at = frames; *at != '\0'; at++) {
        count += *at == '|';
    }
    put_int(file, count);
    while (count-- > 0) {
        frames = put_dictionary(file, frames);
    }
}

void vox_group(vox_builder *file, int id, const int *children, int count) {
    open_chunk(file, "nGRP");
    put_int(file, id);
    put_int(file, 0);
    put_int(file, count);
    for (int i = 0; i < count; i++) {
        put_int(file, children[i]);
    }
}

void vox_shape(vox_builder *file, int id, int model) {
    open_chunk(file, "nSHP");
    const int words[] = {id, 0, 1, model, 0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        put_int(file, words[i]);
    }
}

void vox_layer(vox_builder *file, int id, const char *attributes) {
    open_chunk(file, "LAYR");
    put_int(file, id);
    put_dictionary(file, attributes);
    put_int(file, -1);
}

void vox_material(vox_builder *file, int index, const char *attributes) {
    open_chunk(file, "MATL");
    put_int(file, index);
    put_dictionary(file, attributes);
}
