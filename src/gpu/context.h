/* The inside of vxp_gpu, for this folder alone. */
#ifndef VXP_GPU_CONTEXT_H
#define VXP_GPU_CONTEXT_H

#include "gpu/dispatch.h"
#include "gpu/gpu.h"
#include "gpu/ring.h"

#include <glad/gl.h>

/* windows.h defines this as a macro, which would rename the member of glad's table. */
#undef MemoryBarrier

typedef enum vxp_buffer_target {
    VXP_TARGET_STORAGE,
    VXP_TARGET_UNIFORM,
    VXP_TARGET_COPY_READ,
    VXP_TARGET_COPY_WRITE,
    VXP_TARGET_DISPATCH,
    VXP_TARGET_DRAW,
    VXP_TARGET_UNPACK,
    VXP_TARGET_QUERY, /* Only where the driver has query buffers. */
    VXP_TARGET_COUNT
} vxp_buffer_target;

enum { VXP_TEXTURE_TYPES = 4, VXP_UNIFORM_SLOTS = 2, VXP_UNPACK_SETTINGS = 7 };

typedef struct vxp_indexed_binding {
    GLint name;
    GLint64 start, size;
} vxp_indexed_binding;

typedef struct vxp_image_state {
    GLint name, level, layered, layer, access, format;
} vxp_image_state;

/* A bit for each binding that a program uses. */
typedef struct vxp_kernel_inputs {
    const char *path;
    uint32_t blocks, buffers, textures, images;
} vxp_kernel_inputs;

/* The host's state, each piece saved when we first touch it. A set bit or flag means saved. */
typedef struct vxp_guard {
    int depth;
    bool has_program, has_active_texture, has_unpack, has_written;
    uint32_t targets, storage_slots, uniform_slots, image_units, sampler_units, texture_units[VXP_TEXTURE_TYPES];
    GLint program, active_texture, unpack[VXP_UNPACK_SETTINGS];
    GLint target[VXP_TARGET_COUNT];
    vxp_indexed_binding storage[VXP_MAX_BUFFERS], uniform[VXP_UNIFORM_SLOTS];
    vxp_image_state image[VXP_MAX_IMAGES];
    GLint sampler[VXP_MAX_TEXTURES], texture[VXP_TEXTURE_TYPES][VXP_MAX_TEXTURES];
    /* What we have bound since the guard began, to skip repeats. */
    GLuint bound_program, bound_table, bound_storage[VXP_MAX_BUFFERS];
    GLuint bound_textures[VXP_MAX_TEXTURES], bound_samplers[VXP_MAX_TEXTURES], bound_images[VXP_MAX_IMAGES];
    vxp_texture_type bound_types[VXP_MAX_TEXTURES];
    size_t bound_params_size; /* Their bytes are the gpu's last_params. */
} vxp_guard;

struct vxp_gpu {
    vxp_world *world;
    GladGLContext gl;
    vxp_gpu_limits limits;
    bool is_lost;
    size_t bytes;
    vxp_guard guard;
    GLuint nearest_sampler, linear_sampler;
    vxp_ring params, uploads;
    vxp_buffer read_staging;
    size_t params_alignment;
    uint8_t last_params[VXP_MAX_PARAMS_BYTES];
    struct vxp_kernel *kernels;         /* Every program compiled so far, as a list. */
    struct vxp_kernel *ordered_kernels; /* Those that have not been awaited yet. */
    bool is_loading;
    struct vxp_kernel *failed_kernel; /* One that was ordered while loading. No kernel runs from then on. */
    const vxp_kernel *fill_kernel;
    struct vxp_timers *timers; /* NULL unless the world profiles. */
};

/* After a deletion, since GL hands the name out again and what it then names is not bound. */
void vxp_forget_bindings(vxp_gpu *gpu);

/* Each binds through the guard. */
void vxp_bind_program(vxp_gpu *gpu, GLuint program);
void vxp_bind_buffer(vxp_gpu *gpu, vxp_buffer_target target, GLuint name);
void vxp_bind_storage(vxp_gpu *gpu, GLuint slot, GLuint name);
void vxp_bind_uniforms(vxp_gpu *gpu, GLuint slot, GLuint name, size_t offset, size_t size);
void vxp_bind_texture(vxp_gpu *gpu, GLuint unit, vxp_texture_type type, GLuint name);
void vxp_bind_sampler(vxp_gpu *gpu, GLuint unit, GLuint sampler);
void vxp_bind_image(vxp_gpu *gpu, GLuint unit, GLuint name, bool layered, GLenum format);
void vxp_reset_unpacking(vxp_gpu *gpu);

/* Binds a program and all its inputs. If it returns false, nothing may be run or drawn. */
bool vxp_bind_dispatch(vxp_gpu *gpu, const vxp_dispatch *dispatch);

/* Names an object for debuggers such as RenderDoc. `kind` is GL_BUFFER, GL_TEXTURE or GL_PROGRAM. */
void vxp_label(vxp_gpu *gpu, GLenum kind, GLuint name, const char *what);

/* The rings, and the staging buffer of blocking reads. */
vxp_result vxp_buffer_create_own(vxp_gpu *gpu);

GLenum vxp_texture_target(vxp_texture_type type);
GLenum vxp_texture_binding(vxp_texture_type type);
GLenum vxp_texture_gl_format(vxp_texture_format format);
/* Waits for a kernel that may still be compiling. Returns whether kernels may run. */
bool vxp_kernel_make_ready(vxp_gpu *gpu, const vxp_kernel *kernel);
vxp_result vxp_kernel_report_failure(vxp_gpu *gpu);
GLuint vxp_kernel_program(const vxp_kernel *kernel);
const vxp_kernel_inputs *vxp_kernel_get_inputs(const vxp_kernel *kernel);
void vxp_kernel_start_threads(const vxp_gpu *gpu);
void vxp_kernel_destroy_all(vxp_gpu *gpu);
vxp_result vxp_timers_create(vxp_gpu *gpu);
void vxp_timers_destroy(vxp_gpu *gpu);

#endif
