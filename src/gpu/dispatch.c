#include "gpu/dispatch.h"

#include "base/assert.h"
#include "base/maths.h"
#include "gpu/context.h"

#include "gpu/fill_shared.h"

#include <string.h>

static const GLbitfield between_kernels = GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                          GL_TEXTURE_FETCH_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                          GL_BUFFER_UPDATE_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT;

static void bind_params(vxp_gpu *gpu, const void *params, size_t size) {
    if (size == gpu->guard.bound_params_size && memcmp(params, gpu->last_params, size) == 0) {
        return;
    }
    gpu->guard.bound_params_size = size;
    memcpy(gpu->last_params, params, size);
    const size_t span = (size + gpu->params_alignment - 1) / gpu->params_alignment * gpu->params_alignment;
    const size_t offset = vxp_ring_take(gpu, &gpu->params, span);
    vxp_bind_uniforms(gpu, PARAMS_BINDING, gpu->params.buffer.name, offset, span);
    gpu->gl.BufferSubData(GL_UNIFORM_BUFFER, (GLintptr)offset, (GLsizeiptr)size, params);
}

/* Says which inputs of its kernel a dispatch fails to name. */
static bool names_all_inputs(const vxp_dispatch *dispatch) {
    vxp_kernel_inputs missing = *vxp_kernel_get_inputs(dispatch->kernel);
    missing.blocks &= ~((uint32_t)(dispatch->params != NULL) << PARAMS_BINDING);
    missing.blocks &= ~((uint32_t)(dispatch->table.name != 0) << TABLE_BINDING);
    for (uint32_t slot = 0; slot < VXP_MAX_BUFFERS; slot++) {
        missing.buffers &= ~((uint32_t)(dispatch->buffers[slot].name != 0) << slot);
    }
    for (uint32_t unit = 0; unit < VXP_MAX_IMAGES; unit++) {
        missing.images &= ~((uint32_t)(dispatch->images[unit].name != 0) << unit);
    }
    if ((missing.blocks | missing.buffers | missing.images) != 0) {
        fprintf(stderr, "voxphys: a dispatch of %s lacks the blocks %#x, the buffers %#x and the images %#x\n",
                missing.path, (unsigned)missing.blocks, (unsigned)missing.buffers, (unsigned)missing.images);
        return false;
    }
    return true;
}

/* For a texture that the kernel has, and that this dispatch leaves out because the run does not read it. */
static void bind_absent_texture(vxp_gpu *gpu, GLuint unit) {
    /* Drivers warn if the host has left a shadow sampler there. */
    if (gpu->guard.bound_samplers[unit] == 0) {
        vxp_bind_sampler(gpu, unit, gpu->nearest_sampler);
    }
    /* A run that does read it then gets zeros, rather than what an earlier run left. */
    if (VXP_VALIDATE && gpu->guard.bound_textures[unit] != 0) {
        vxp_bind_texture(gpu, unit, gpu->guard.bound_types[unit], 0);
    }
}

bool vxp_bind_dispatch(vxp_gpu *gpu, const vxp_dispatch *dispatch) {
    VXP_ASSERT(gpu->guard.depth > 0);
    if (!vxp_kernel_make_ready(gpu, dispatch->kernel)) {
        return false;
    }
    VXP_ASSERT(names_all_inputs(dispatch));
    vxp_bind_program(gpu, vxp_kernel_program(dispatch->kernel));
    if (dispatch->params != NULL) {
        bind_params(gpu, dispatch->params, dispatch->params_size);
    }
    if (dispatch->table.name != 0 && dispatch->table.name != gpu->guard.bound_table) {
        gpu->guard.bound_table = dispatch->table.name;
        vxp_bind_uniforms(gpu, TABLE_BINDING, dispatch->table.name, 0, dispatch->table.size);
    }
    for (GLuint slot = 0; slot < VXP_MAX_BUFFERS; slot++) {
        if (dispatch->buffers[slot].name != 0) {
            vxp_bind_storage(gpu, slot, dispatch->buffers[slot].name);
        }
    }
    for (GLuint unit = 0; unit < VXP_MAX_TEXTURES; unit++) {
        const vxp_texture *texture = &dispatch->textures[unit];
        if (texture->name != 0) {
            if (gpu->guard.bound_textures[unit] != texture->name) {
                vxp_bind_texture(gpu, unit, texture->type, texture->name);
            }
            vxp_bind_sampler(gpu, unit, texture->is_linear ? gpu->linear_sampler : gpu->nearest_sampler);
        } else if ((vxp_kernel_get_inputs(dispatch->kernel)->textures >> unit & 1u) != 0) {
            bind_absent_texture(gpu, unit);
        }
    }
    for (GLuint unit = 0; unit < VXP_MAX_IMAGES; unit++) {
        const vxp_texture *image = &dispatch->images[unit];
        if (image->name != 0) {
            vxp_bind_image(gpu, unit, image->name, image->type != VXP_TEXTURE_2D, vxp_texture_gl_format(image->format));
        }
    }
    return true;
}

static bool start_run(vxp_gpu *gpu, const vxp_dispatch *dispatch) {
    /* A call's first stores must wait for the host's draws, which may still be reading what they overwrite. */
    if (!gpu->guard.has_written) {
        gpu->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }
    return vxp_bind_dispatch(gpu, dispatch);
}

static void finish_run(vxp_gpu *gpu) {
    gpu->gl.MemoryBarrier(between_kernels);
    gpu->guard.has_written = true;
}

void vxp_run_grid(vxp_gpu *gpu, const vxp_dispatch *dispatch, uint32_t x, uint32_t y, uint32_t z) {
    if (x > 0 && y > 0 && z > 0 && start_run(gpu, dispatch)) {
        gpu->gl.DispatchCompute(x, y, z);
        finish_run(gpu);
    }
}

void vxp_run(vxp_gpu *gpu, const vxp_dispatch *dispatch, uint32_t groups) {
    const uint32_t rows = groups == 0 ? 1 : vxp_divide_up(groups, GROUPS_PER_ROW);
    vxp_run_grid(gpu, dispatch, vxp_divide_up(groups, rows), rows, 1);
}

void vxp_run_indirect(vxp_gpu *gpu, const vxp_dispatch *dispatch, vxp_buffer arguments, size_t offset) {
    if (start_run(gpu, dispatch)) {
        vxp_bind_buffer(gpu, VXP_TARGET_DISPATCH, arguments.name);
        gpu->gl.DispatchComputeIndirect((GLintptr)offset);
        finish_run(gpu);
    }
}

void vxp_run_fill(vxp_gpu *gpu, vxp_buffer buffer, uint32_t word) {
    const FillParams params = {.word = word, .item_count = (u32)(buffer.size / sizeof(u32x4))};
    const vxp_dispatch dispatch = {.kernel = gpu->fill_kernel, VXP_PARAMS(params), .buffers = {buffer}};
    vxp_run(gpu, &dispatch, vxp_divide_up(params.item_count, FILL_GROUP));
}
