/* Binding state: saved when first touched, restored when the outermost guard ends. raster.c guards drawing state. */
#include "gpu/context.h"

#include <string.h>

static const struct {
    GLenum target, binding;
} buffer_targets[VXP_TARGET_COUNT] = {
    [VXP_TARGET_STORAGE] = {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    [VXP_TARGET_UNIFORM] = {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    [VXP_TARGET_COPY_READ] = {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    [VXP_TARGET_COPY_WRITE] = {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    [VXP_TARGET_DISPATCH] = {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    [VXP_TARGET_DRAW] = {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    [VXP_TARGET_UNPACK] = {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    [VXP_TARGET_QUERY] = {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
};

static const GLenum unpack_settings[VXP_UNPACK_SETTINGS] = {
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

static bool has_bit(uint32_t bits, GLuint index) {
    return (bits >> index & 1u) != 0;
}

/* True once for each bit, and never when the host has opted out. */
static bool must_save(const vxp_gpu *gpu, uint32_t *saved, GLuint index) {
    if (!gpu->world->desc.restore_state || has_bit(*saved, index)) {
        return false;
    }
    *saved |= 1u << index;
    return true;
}

static void save_target(vxp_gpu *gpu, vxp_buffer_target target) {
    if (must_save(gpu, &gpu->guard.targets, target)) {
        gpu->gl.GetIntegerv(buffer_targets[target].binding, &gpu->guard.target[target]);
    }
}

static vxp_indexed_binding read_indexed(const GladGLContext *gl, GLenum name, GLenum start, GLenum size, GLuint slot) {
    vxp_indexed_binding binding = {0};
    gl->GetIntegeri_v(name, slot, &binding.name);
    if (binding.name != 0) {
        gl->GetInteger64i_v(start, slot, &binding.start);
        gl->GetInteger64i_v(size, slot, &binding.size);
    }
    return binding;
}

void vxp_bind_program(vxp_gpu *gpu, GLuint program) {
    vxp_guard *guard = &gpu->guard;
    if (!guard->has_program && gpu->world->desc.restore_state) {
        guard->has_program = true;
        gpu->gl.GetIntegerv(GL_CURRENT_PROGRAM, &guard->program);
    }
    if (guard->bound_program != program) {
        guard->bound_program = program;
        gpu->gl.UseProgram(program);
    }
}

void vxp_bind_buffer(vxp_gpu *gpu, vxp_buffer_target target, GLuint name) {
    save_target(gpu, target);
    gpu->gl.BindBuffer(buffer_targets[target].target, name);
}

void vxp_bind_storage(vxp_gpu *gpu, GLuint slot, GLuint name) {
    vxp_guard *guard = &gpu->guard;
    if (guard->bound_storage[slot] == name) {
        return;
    }
    save_target(gpu, VXP_TARGET_STORAGE);
    if (must_save(gpu, &guard->storage_slots, slot)) {
        guard->storage[slot] = read_indexed(&gpu->gl, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                                            GL_SHADER_STORAGE_BUFFER_SIZE, slot);
    }
    guard->bound_storage[slot] = name;
    gpu->gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, name);
}

void vxp_bind_uniforms(vxp_gpu *gpu, GLuint slot, GLuint name, size_t offset, size_t size) {
    save_target(gpu, VXP_TARGET_UNIFORM);
    if (must_save(gpu, &gpu->guard.uniform_slots, slot)) {
        gpu->guard.uniform[slot] =
            read_indexed(&gpu->gl, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, slot);
    }
    gpu->gl.BindBufferRange(GL_UNIFORM_BUFFER, slot, name, (GLintptr)offset, (GLsizeiptr)size);
}

static void activate_unit(vxp_gpu *gpu, GLuint unit) {
    if (!gpu->guard.has_active_texture && gpu->world->desc.restore_state) {
        gpu->guard.has_active_texture = true;
        gpu->gl.GetIntegerv(GL_ACTIVE_TEXTURE, &gpu->guard.active_texture);
    }
    gpu->gl.ActiveTexture(GL_TEXTURE0 + unit);
}

void vxp_bind_texture(vxp_gpu *gpu, GLuint unit, vxp_texture_type type, GLuint name) {
    activate_unit(gpu, unit);
    if (must_save(gpu, &gpu->guard.texture_units[type], unit)) {
        gpu->gl.GetIntegerv(vxp_texture_binding(type), &gpu->guard.texture[type][unit]);
    }
    gpu->gl.BindTexture(vxp_texture_target(type), name);
    gpu->guard.bound_textures[unit] = name;
    gpu->guard.bound_types[unit] = type;
}

void vxp_bind_sampler(vxp_gpu *gpu, GLuint unit, GLuint sampler) {
    if (gpu->guard.bound_samplers[unit] == sampler) {
        return;
    }
    gpu->guard.bound_samplers[unit] = sampler;
    if (must_save(gpu, &gpu->guard.sampler_units, unit)) {
        activate_unit(gpu, unit);
        gpu->gl.GetIntegerv(GL_SAMPLER_BINDING, &gpu->guard.sampler[unit]);
    }
    gpu->gl.BindSampler(unit, sampler);
}

void vxp_bind_image(vxp_gpu *gpu, GLuint unit, GLuint name, bool layered, GLenum format) {
    const GladGLContext *gl = &gpu->gl;
    if (gpu->guard.bound_images[unit] == name) {
        return;
    }
    gpu->guard.bound_images[unit] = name;
    if (must_save(gpu, &gpu->guard.image_units, unit)) {
        vxp_image_state *image = &gpu->guard.image[unit];
        gl->GetIntegeri_v(GL_IMAGE_BINDING_NAME, unit, &image->name);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LEVEL, unit, &image->level);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYERED, unit, &image->layered);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_LAYER, unit, &image->layer);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, unit, &image->access);
        gl->GetIntegeri_v(GL_IMAGE_BINDING_FORMAT, unit, &image->format);
    }
    gl->BindImageTexture(unit, name, 0, layered, 0, GL_READ_WRITE, format);
}

void vxp_reset_unpacking(vxp_gpu *gpu) {
    vxp_guard *guard = &gpu->guard;
    vxp_bind_buffer(gpu, VXP_TARGET_UNPACK, 0);
    const bool is_saving = !guard->has_unpack && gpu->world->desc.restore_state;
    guard->has_unpack |= is_saving;
    for (int i = 0; i < VXP_UNPACK_SETTINGS; i++) {
        if (is_saving) {
            gpu->gl.GetIntegerv(unpack_settings[i], &guard->unpack[i]);
        }
        gpu->gl.PixelStorei(unpack_settings[i], unpack_settings[i] == GL_UNPACK_ALIGNMENT ? 1 : 0);
    }
}

static void restore_indexed(const GladGLContext *gl, GLenum target, uint32_t saved, const vxp_indexed_binding *slots) {
    for (GLuint slot = 0; saved >> slot != 0; slot++) {
        if (!has_bit(saved, slot)) {
            continue;
        }
        /* A size of zero means bound whole, which must stay so: the host may yet resize the buffer. */
        if (slots[slot].size == 0) {
            gl->BindBufferBase(target, slot, (GLuint)slots[slot].name);
        } else {
            gl->BindBufferRange(target, slot, (GLuint)slots[slot].name, (GLintptr)slots[slot].start,
                                (GLsizeiptr)slots[slot].size);
        }
    }
}

static void restore_textures(const GladGLContext *gl, const vxp_guard *guard) {
    for (GLuint unit = 0; unit < VXP_MAX_TEXTURES; unit++) {
        for (int type = 0; type < VXP_TEXTURE_TYPES; type++) {
            if (has_bit(guard->texture_units[type], unit)) {
                gl->ActiveTexture(GL_TEXTURE0 + unit);
                gl->BindTexture(vxp_texture_target((vxp_texture_type)type), (GLuint)guard->texture[type][unit]);
            }
        }
        if (has_bit(guard->sampler_units, unit)) {
            gl->BindSampler(unit, (GLuint)guard->sampler[unit]);
        }
    }
    for (GLuint unit = 0; unit < VXP_MAX_IMAGES; unit++) {
        if (has_bit(guard->image_units, unit)) {
            const vxp_image_state *image = &guard->image[unit];
            gl->BindImageTexture(unit, (GLuint)image->name, image->level, image->layered != 0, image->layer,
                                 (GLenum)image->access, (GLenum)image->format);
        }
    }
    if (guard->has_active_texture) {
        gl->ActiveTexture((GLenum)guard->active_texture);
    }
}

void vxp_forget_bindings(vxp_gpu *gpu) {
    vxp_guard *guard = &gpu->guard;
    guard->bound_table = 0;
    memset(guard->bound_storage, 0, sizeof guard->bound_storage);
    memset(guard->bound_textures, 0, sizeof guard->bound_textures);
    memset(guard->bound_images, 0, sizeof guard->bound_images);
}

void vxp_gpu_begin(vxp_gpu *gpu) {
    gpu->guard.depth++;
}

void vxp_gpu_end(vxp_gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    vxp_guard *guard = &gpu->guard;
    if (--guard->depth > 0) {
        return;
    }
    if (guard->has_written) {
        gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    if (guard->has_program) {
        /* One that the host had deleted while in use is gone now. */
        gl->UseProgram(guard->program != 0 && gl->IsProgram((GLuint)guard->program) ? (GLuint)guard->program : 0);
    }
    restore_textures(gl, guard);
    /* Indexed bindings first, since they also set the general ones. */
    restore_indexed(gl, GL_SHADER_STORAGE_BUFFER, guard->storage_slots, guard->storage);
    restore_indexed(gl, GL_UNIFORM_BUFFER, guard->uniform_slots, guard->uniform);
    for (GLuint target = 0; target < VXP_TARGET_COUNT; target++) {
        if (has_bit(guard->targets, target)) {
            gl->BindBuffer(buffer_targets[target].target, (GLuint)guard->target[target]);
        }
    }
    for (int i = 0; guard->has_unpack && i < VXP_UNPACK_SETTINGS; i++) {
        gl->PixelStorei(unpack_settings[i], guard->unpack[i]);
    }
    memset(guard, 0, sizeof *guard);
}
