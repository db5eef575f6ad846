/* Types for headers that are read as both C and GLSL. Uniform blocks are std140: put vectors first, pad the scalars to
 * a multiple of four, and make arrays of vectors or structs only. */
#ifndef VXP_SHADERS_SHARED_H
#define VXP_SHADERS_SHARED_H

#ifdef VXP_GLSL
#define u32 uint
#define i32 int
#define f32 float
#define u32x4 uvec4
#define i32x4 ivec4
#define f32x4 vec4
#define f32x16 mat4
#define SHARED_STRUCT(name) struct name
#else
#include <stdint.h>
typedef uint32_t u32;
typedef int32_t i32;
typedef float f32;
typedef struct u32x4 {
    u32 x, y, z, w;
} u32x4;
typedef struct i32x4 {
    i32 x, y, z, w;
} i32x4;
typedef struct f32x4 {
    f32 x, y, z, w;
} f32x4;
typedef struct f32x16 {
    f32 m[16];
} f32x16;
#define SHARED_STRUCT(name)                                                                                            \
    typedef struct name name;                                                                                          \
    struct name
#endif

#define PARAMS_BINDING 0 /* The uniform block that a dispatch fills. */
#define TABLE_BINDING 1  /* A second block, for data that outlasts the dispatch. */

/* A long dispatch is folded into rows of this many groups, since GL promises only 65,535 an axis. */
#define GROUPS_PER_ROW 32768u

#endif
