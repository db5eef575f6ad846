#include "io/gltf_builder.h"

#include <stdio.h>

static struct {
    uint8_t data[4096];
    size_t size;
    int count;
    char views[2048], accessors[4096];
} file;

void gltf_start(void) {
    memset(&file, 0, sizeof file);
    GLTF_FLOATS("VEC3", 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

void gltf_accessor(const char *type, int component_type, int count, const void *data, size_t bytes,
                   const char *extras) {
    const char *comma = file.count > 0 ? "," : "";
    const size_t views = strlen(file.views), accessors = strlen(file.accessors);
    snprintf(file.views + views, sizeof file.views - views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
             file.size, bytes);
    snprintf(file.accessors + accessors, sizeof file.accessors - accessors,
             "%s{'bufferView':%d,'type':'%s','componentType':%d,'count':%d%s}", comma, file.count++, type,
             component_type, count, extras);
    assert_true(file.size + bytes <= sizeof file.data);
    memcpy(file.data + file.size, data, bytes);
    file.size += (bytes + 3) / 4 * 4;
}

test_path gltf_write(const char *members) {
    static char text[16384];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'buffers':[{'uri':'built.bin','byteLength':%zu}],\n"
             "'bufferViews':[%s],\n'accessors':[%s],\n%s}",
             file.size, file.views, file.accessors, members);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    /* Exporters pad a buffer's file past its declared length. */
    test_write_file("built.bin", file.data, file.size + 4);
    return test_write_file("built.gltf", text, strlen(text));
}
