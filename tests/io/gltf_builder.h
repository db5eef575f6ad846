/* Writes small glTF files, with a buffer view for each accessor. JSON is written with ' for ". */
#ifndef TESTS_IO_GLTF_BUILDER_H
#define TESTS_IO_GLTF_BUILDER_H

#include "io/mesh_checks.h"

enum { GLTF_I8 = 5120, GLTF_U8 = 5121, GLTF_I16 = 5122, GLTF_U16 = 5123, GLTF_F32 = 5126 };

/* Forgets all accessors, and then adds number 0: the positions (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
void gltf_start(void);

/* Accessors and their views are numbered in the order of these calls. `extras` is further members, each after a comma.
 */
void gltf_accessor(const char *type, int component_type, int count, const void *data, size_t bytes, const char *extras);

#define GLTF_FLOATS(type, count, ...)                                                                                  \
    gltf_accessor(type, GLTF_F32, count, (const float[]){__VA_ARGS__}, sizeof(const float[]){__VA_ARGS__}, "")

/* `members` is the rest of the document. Its scene has node 0. */
test_path gltf_write(const char *members);

#define GLTF_ONE_NODE "'nodes':[{'mesh':0}],"
#define GLTF_TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

#endif
