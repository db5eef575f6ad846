#include "gpu/depth_copy.h"

#include "base/check.h"
#include "gpu/context.h"

#include <math.h>

typedef struct blit_state {
    GLint read, draw;
    GLboolean scissor, discard, depth_mask;
} blit_state;

static blit_state save_state(const GladGLContext *gl) {
    blit_state state = {.scissor = gl->IsEnabledi(GL_SCISSOR_TEST, 0), .discard = gl->IsEnabled(GL_RASTERIZER_DISCARD)};
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state.read);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state.draw);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    return state;
}

static void apply_state(const GladGLContext *gl, blit_state state) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state.read);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state.draw);
    (state.scissor ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    (state.discard ? gl->Enable : gl->Disable)(GL_RASTERIZER_DISCARD);
    gl->DepthMask(state.depth_mask);
}

static GLint attachment_value(const GladGLContext *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* The bound framebuffer's depth format, which a blit must match; 0 if it has no depth. */
static GLenum depth_format(const GladGLContext *gl, bool is_window) {
    const GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return 0;
    }
    const GLenum stencil = is_window ? GL_STENCIL : GL_DEPTH_ATTACHMENT;
    const bool has_stencil = attachment_value(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE &&
                             attachment_value(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    }
    switch (attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 16:
        return GL_DEPTH_COMPONENT16;
    case 24:
        return has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    case 32:
        return GL_DEPTH_COMPONENT32;
    default:
        return 0;
    }
}

static void release_texture(vxp_gpu *gpu, vxp_depth_copy *copy) {
    vxp_texture_destroy(gpu, &copy->texture);
    gpu->bytes -= copy->bytes;
    copy->bytes = 0;
}

static vxp_result remake_texture(vxp_gpu *gpu, vxp_depth_copy *copy, GLenum format, GLint samples, vxp_ivec3 size) {
    const GladGLContext *gl = &gpu->gl;
    vxp_texture made = {
        .type = samples > 0 ? VXP_TEXTURE_MULTISAMPLE : VXP_TEXTURE_2D, .format = VXP_FORMAT_HOST, .size = size};
    const GLenum target = vxp_texture_target(made.type);
    gl->GenTextures(1, &made.name);
    vxp_bind_texture(gpu, 0, made.type, made.name);
    if (samples > 0) {
        gl->TexStorage2DMultisample(target, samples, format, size.x, size.y, GL_TRUE);
    } else {
        gl->TexStorage2D(target, 1, format, size.x, size.y);
    }
    GLint width = 0;
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &width);
    if (width != size.x) {
        gl->GetError();
        gl->DeleteTextures(1, &made.name);
        return VXP_FAIL(gpu->world, VXP_ERROR_MEMORY,
                        "out of GPU memory for a %dx%d copy of the depth; pass a depth texture instead", size.x,
                        size.y);
    }
    release_texture(gpu, copy);
    vxp_label(gpu, GL_TEXTURE, made.name, "a copy of the host's depth");
    if (copy->gl_format != format || copy->samples != samples) {
        copy->is_proven[0] = copy->is_proven[1] = false;
    }
    copy->texture = made;
    copy->gl_format = format;
    copy->samples = samples;
    copy->bytes = (size_t)size.x * (size_t)size.y * 4 * (size_t)(samples > 0 ? samples : 1);
    gpu->bytes += copy->bytes;
    return VXP_OK;
}

static void attach(const GladGLContext *gl, vxp_depth_copy *copy, GLuint texture) {
    const bool is_new = copy->framebuffer == 0;
    if (is_new) {
        gl->GenFramebuffers(1, &copy->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, copy->framebuffer);
    if (is_new) {
        gl->DrawBuffer(GL_NONE);
    }
    gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
}

static vxp_result order_kernels(vxp_gpu *gpu, vxp_depth_copy *copy) {
    VXP_TRY(vxp_kernel_order(gpu, "gpu/read_texel.comp", "", &copy->read_single));
    return vxp_kernel_order(gpu, "gpu/read_texel.comp", "#define MULTISAMPLE\n", &copy->read_multisample);
}

vxp_result vxp_depth_copy_compile(vxp_gpu *gpu) {
    return vxp_kernel_await(gpu, order_kernels(gpu, &(vxp_depth_copy){0}));
}

vxp_result vxp_depth_copy_create(vxp_gpu *gpu, vxp_depth_copy *copy) {
    VXP_TRY(vxp_kernel_await(gpu, order_kernels(gpu, copy)));
    return vxp_buffer_create(gpu, "a texel of depth", sizeof(float), NULL, &copy->texel);
}

static void blit_region(const GladGLContext *gl, vxp_region region) {
    const GLint right = region.min.x + region.size.x;
    const GLint top = region.min.y + region.size.y;
    gl->BlitFramebuffer(region.min.x, region.min.y, right, top, region.min.x, region.min.y, right, top,
                        GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

/* Clears the copy to `marker`, blits, and tells whether the region's first texel has changed. */
static bool blit_changes(vxp_gpu *gpu, const vxp_depth_copy *copy, vxp_region region, float marker) {
    const i32x4 place = vxp_i32x4(region.min, 0);
    const vxp_dispatch read = {.kernel = copy->samples > 0 ? copy->read_multisample : copy->read_single,
                               VXP_PARAMS(place),
                               .buffers = {copy->texel},
                               .textures = {copy->texture}};
    float depth = marker;
    gpu->gl.ClearBufferfv(GL_DEPTH, 0, &marker);
    blit_region(&gpu->gl, region);
    /* zink needs the flush, and llvmpipe 22.3 the barrier, or the kernel runs before a clear that they have queued. */
    gpu->gl.Flush();
    vxp_gpu_await_host_writes(gpu);
    vxp_run(gpu, &read, 1);
    vxp_buffer_read_wait(gpu, copy->texel, 0, sizeof depth, &depth);
    return fabsf(depth - marker) > 0.01f;
}

/* Whether the texture can take that region of the bound draw framebuffer. */
static bool fits(const vxp_depth_copy *copy, GLenum format, GLint samples, vxp_region region) {
    return copy->gl_format == format && copy->samples == samples &&
           copy->texture.size.x >= region.min.x + region.size.x && copy->texture.size.y >= region.min.y + region.size.y;
}

static vxp_result blit(vxp_gpu *gpu, vxp_depth_copy *copy, GLuint source, vxp_region region) {
    const GladGLContext *gl = &gpu->gl;
    apply_state(gl, (blit_state){.read = (GLint)source, .draw = (GLint)source, .depth_mask = GL_TRUE});
    const bool is_complete = gl->CheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    const GLenum format = is_complete ? depth_format(gl, source == 0) : 0;
    VXP_REQUIRE(gpu->world, format != 0, "desc.gl_depth, framebuffer %u, must be complete and have a depth buffer",
                source);
    GLint samples = 0;
    gl->GetIntegerv(GL_SAMPLES, &samples);
    const vxp_ivec3 end = {region.min.x + region.size.x, region.min.y + region.size.y, 1};
    if (!fits(copy, format, samples, region)) {
        VXP_TRY(remake_texture(gpu, copy, format, samples, end));
    }
    attach(gl, copy, copy->texture.name);
    bool *is_proven = &copy->is_proven[source == 0];
    if (*is_proven) {
        blit_region(gl, region);
        return VXP_OK;
    }
    /* glGetError would swallow an error of the host's, so the result is read. The host's depth can equal one marker. */
    *is_proven = blit_changes(gpu, copy, region, 0.25f) || blit_changes(gpu, copy, region, 0.75f);
    if (!*is_proven) {
        gl->GetError();
        return VXP_FAIL(
            gpu->world, VXP_ERROR_ARGUMENT,
            "the driver did not blit the depth of desc.gl_depth, framebuffer %u, to a texture of the format "
            "that it reports (0x%04X, %d samples); draw into a depth texture and capture that instead",
            source, format, samples);
    }
    return VXP_OK;
}

vxp_result vxp_depth_copy_take(vxp_gpu *gpu, vxp_depth_copy *copy, uint32_t framebuffer, vxp_region region) {
    VXP_REQUIRE(
        gpu->world, framebuffer == 0 || gpu->gl.IsFramebuffer(framebuffer),
        "desc.gl_depth is %u, which is not a framebuffer of the current GL context; for a texture set desc.source",
        framebuffer);
    const blit_state saved = save_state(&gpu->gl);
    const vxp_result result = blit(gpu, copy, framebuffer, region);
    apply_state(&gpu->gl, saved);
    return result;
}

vxp_result vxp_depth_copy_prepare_target(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_region region, bool *has_depth) {
    GLint target = 0;
    GLint samples = 0;
    gpu->gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    gpu->gl.GetIntegerv(GL_SAMPLES, &samples);
    const GLenum format = depth_format(&gpu->gl, target == 0);
    *has_depth = format != 0;
    if (format == 0 || (fits(copy, format, samples, region) && copy->is_proven[target == 0])) {
        return VXP_OK;
    }
    const vxp_result result = vxp_depth_copy_take(gpu, copy, (uint32_t)target, region);
    VXP_REQUIRE(gpu->world, result != VXP_ERROR_ARGUMENT,
                "sprites need a copy of the bound framebuffer's depth, and the driver did not make one; draw into a "
                "framebuffer object with a depth texture that covers desc.camera's viewport");
    return result;
}

void vxp_depth_copy_take_target(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_region region) {
    const blit_state saved = save_state(&gpu->gl);
    apply_state(&gpu->gl, (blit_state){.read = saved.draw, .draw = saved.draw, .depth_mask = GL_TRUE});
    attach(&gpu->gl, copy, copy->texture.name);
    blit_region(&gpu->gl, region);
    apply_state(&gpu->gl, saved);
}

void vxp_depth_copy_locate_sample(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_texture texture, float position[2]) {
    const GladGLContext *gl = &gpu->gl;
    GLint depth_bits = 0;
    vxp_bind_texture(gpu, 0, texture.type, texture.name);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_DEPTH_SIZE, &depth_bits);
    position[0] = position[1] = 0.5f;
    if (depth_bits > 0) {
        const blit_state saved = save_state(gl);
        attach(gl, copy, texture.name);
        gl->GetMultisamplefv(GL_SAMPLE_POSITION, 0, position);
        /* Or our framebuffer would keep the host's texture alive. */
        attach(gl, copy, 0);
        apply_state(gl, saved);
    }
}

void vxp_depth_copy_destroy(vxp_gpu *gpu, vxp_depth_copy *copy) {
    if (copy->framebuffer != 0 && !gpu->is_lost) {
        gpu->gl.DeleteFramebuffers(1, &copy->framebuffer);
    }
    release_texture(gpu, copy);
    vxp_buffer_destroy(gpu, &copy->texel);
    *copy = (vxp_depth_copy){0};
}
