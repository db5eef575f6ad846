#include "gpu/context.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"

#include <stdio.h>

static const vxp_gpu_limits guaranteed_limits = {
    .block_bytes = (size_t)1 << 24, .texture_side = 16384, .texture_layers = 2048};

static vxp_result load_functions(vxp_gpu *gpu) {
    vxp_world *world = gpu->world;
    const vxp_gl_loader load = world->desc.gl_loader;
    if (load("glGetString") == NULL && load("glCreateShader") != NULL) {
        return VXP_FAIL(world, VXP_ERROR_NO_GPU,
                        "desc.gl_loader finds no OpenGL 1.1 functions, as happens with wglGetProcAddress alone; pass a "
                        "loader that falls back to GetProcAddress on opengl32.dll, as those of SDL and GLFW do");
    }
    const int version = gladLoadGLContext(&gpu->gl, load);
    if (version == 0) {
        return VXP_FAIL(world, VXP_ERROR_NO_GPU,
                        "desc.gl_loader found no OpenGL context; create a 4.3 context and make it current first");
    }
    if (!gpu->gl.VERSION_4_3) {
        return VXP_FAIL(
            world, VXP_ERROR_NO_GPU,
            "the context is OpenGL %d.%d (%s), and compute shaders need 4.3; ask for a 4.3 core context, or "
            "update the graphics driver",
            GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version), (const char *)gpu->gl.GetString(GL_RENDERER));
    }
    return VXP_OK;
}

static void read_limits(vxp_gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    GLint alignment = 0;
    gl->GetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    gpu->params_alignment = (size_t)VXP_MAX(alignment, 16);
    gpu->limits = guaranteed_limits;
    if (!gpu->world->desc.portable) {
        GLint64 block_bytes = 0;
        gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
        /* Kernels compute byte offsets in 32 bits. */
        gpu->limits.block_bytes = (size_t)VXP_MIN(block_bytes, INT32_MAX);
        gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->limits.texture_side);
        gl->GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &gpu->limits.texture_layers);
    }
    /* Even a portable world must undo the clip control that its host has set. */
    gpu->limits.clip_control = gl->ARB_clip_control != 0;
}

static GLuint create_sampler(const GladGLContext *gl, GLint filter) {
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return sampler;
}

vxp_result vxp_gpu_create(vxp_world *world) {
    vxp_gpu *gpu = vxp_allocate(world, 1, sizeof *gpu);
    if (gpu == NULL) {
        return VXP_ERROR_MEMORY;
    }
    world->gpu = gpu;
    gpu->world = world;
    gpu->is_lost = true;
    VXP_TRY(load_functions(gpu));
    gpu->is_lost = false;
    read_limits(gpu);
    gpu->nearest_sampler = create_sampler(&gpu->gl, GL_NEAREST);
    gpu->linear_sampler = create_sampler(&gpu->gl, GL_LINEAR);
    vxp_gpu_begin(gpu);
    const vxp_result result = vxp_buffer_create_own(gpu);
    vxp_gpu_end(gpu);
    VXP_TRY(result);
    vxp_kernel_start_threads(gpu);
    VXP_TRY(vxp_kernel_get(gpu, "gpu/fill.comp", "", &gpu->fill_kernel));
    return world->desc.profile ? vxp_timers_create(gpu) : VXP_OK;
}

void vxp_gpu_destroy(vxp_world *world) {
    vxp_gpu *gpu = world->gpu;
    if (gpu == NULL) {
        return;
    }
    vxp_timers_destroy(gpu);
    vxp_kernel_destroy_all(gpu);
    vxp_ring_destroy(gpu, &gpu->params);
    vxp_ring_destroy(gpu, &gpu->uploads);
    vxp_buffer_destroy(gpu, &gpu->read_staging);
    if (!gpu->is_lost) {
        gpu->gl.DeleteSamplers(1, &gpu->nearest_sampler);
        gpu->gl.DeleteSamplers(1, &gpu->linear_sampler);
    }
    vxp_release(world, gpu);
    world->gpu = NULL;
}

bool vxp_gpu_is_usable(const vxp_world *world) {
    return world->gpu != NULL && !world->gpu->is_lost;
}

vxp_result vxp_gpu_require(vxp_world *world) {
    if (world->gpu == NULL) {
        return VXP_FAIL(world, VXP_ERROR_NO_GPU, "this call needs a GPU; create the world with desc.gl_loader set");
    }
    if (world->gpu->is_lost) {
        return VXP_FAIL(world, VXP_ERROR_NO_GPU, "the GL context is lost; save the terrain and load it in a new world");
    }
    return vxp_kernel_report_failure(world->gpu);
}

void vxp_gpu_mark_lost(vxp_gpu *gpu) {
    gpu->is_lost = true;
}

void vxp_gpu_detect_reset(vxp_gpu *gpu) {
    if (!gpu->is_lost && gpu->gl.KHR_robustness && gpu->gl.GetGraphicsResetStatus() != GL_NO_ERROR) {
        gpu->is_lost = true;
    }
}

const vxp_gpu_limits *vxp_gpu_get_limits(const vxp_gpu *gpu) {
    return &gpu->limits;
}

size_t vxp_gpu_bytes(const vxp_gpu *gpu) {
    return gpu->bytes;
}

void vxp_gpu_await_host_writes(vxp_gpu *gpu) {
    gpu->gl.MemoryBarrier(GL_ALL_BARRIER_BITS);
}

void vxp_label(vxp_gpu *gpu, GLenum kind, GLuint name, const char *what) {
    char label[128];
    snprintf(label, sizeof label, "voxphys: %s", what);
    gpu->gl.ObjectLabel(kind, name, -1, label);
}
