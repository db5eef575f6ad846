#include "gpu/texture.h"

#include "base/check.h"
#include "base/maths.h"
#include "gpu/context.h"

static const struct {
    GLenum internal, channels, type;
    size_t bytes;
} formats[] = {
    [VXP_FORMAT_R16UI] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2},
    [VXP_FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    [VXP_FORMAT_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8},
    [VXP_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [VXP_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [VXP_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
    [VXP_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [VXP_FORMAT_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT, 8},
    [VXP_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [VXP_FORMAT_HOST] = {0, 0, 0, 0},
};

static const struct {
    GLenum target, binding;
    const char *name;
} types[VXP_TEXTURE_TYPES] = {
    [VXP_TEXTURE_2D] = {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, "GL_TEXTURE_2D"},
    [VXP_TEXTURE_ARRAY] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, "GL_TEXTURE_2D_ARRAY"},
    [VXP_TEXTURE_3D] = {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, "GL_TEXTURE_3D"},
    [VXP_TEXTURE_MULTISAMPLE] = {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                                 "GL_TEXTURE_2D_MULTISAMPLE"},
};

GLenum vxp_texture_target(vxp_texture_type type) {
    return types[type].target;
}

GLenum vxp_texture_binding(vxp_texture_type type) {
    return types[type].binding;
}

GLenum vxp_texture_gl_format(vxp_texture_format format) {
    return formats[format].internal;
}

static size_t texture_bytes(const vxp_texture *texture) {
    return (size_t)texture->size.x * (size_t)texture->size.y * (size_t)texture->size.z * formats[texture->format].bytes;
}

static vxp_ivec3 bound_size(const GladGLContext *gl, GLenum target, GLint level) {
    vxp_ivec3 size = {0};
    gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &size.x);
    gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_HEIGHT, &size.y);
    gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_DEPTH, &size.z);
    return size;
}

vxp_result vxp_texture_create(vxp_gpu *gpu, const char *what, vxp_texture_type type, vxp_texture_format format,
                              vxp_ivec3 size, vxp_texture *texture) {
    const GladGLContext *gl = &gpu->gl;
    const int32_t side = type == VXP_TEXTURE_3D ? gpu->limits.texture_layers : gpu->limits.texture_side;
    if (size.x > side || size.y > side || size.z > gpu->limits.texture_layers) {
        return VXP_FAIL(gpu->world, VXP_ERROR_LIMIT,
                        "%s of %dx%dx%d exceed the texture limit of %dx%dx%d; use a smaller size or capacity", what,
                        size.x, size.y, size.z, side, side, gpu->limits.texture_layers);
    }
    vxp_texture made = {.type = type, .format = format, .size = size};
    const GLenum target = types[type].target;
    gl->GenTextures(1, &made.name);
    vxp_bind_texture(gpu, 0, type, made.name);
    if (type == VXP_TEXTURE_2D) {
        gl->TexStorage2D(target, 1, formats[format].internal, size.x, size.y);
    } else {
        gl->TexStorage3D(target, 1, formats[format].internal, size.x, size.y, size.z);
    }
    if (bound_size(gl, target, 0).x != size.x) {
        gl->GetError();
        gl->DeleteTextures(1, &made.name);
        return VXP_FAIL(gpu->world, VXP_ERROR_MEMORY,
                        "out of GPU memory for %zu bytes of %s; use a smaller size or capacity", texture_bytes(&made),
                        what);
    }
    /* With the default filters an integer texture is incomplete, and a host without a sampler would read zeros. */
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    vxp_label(gpu, GL_TEXTURE, made.name, what);
    gpu->bytes += texture_bytes(&made);
    *texture = made;
    return VXP_OK;
}

void vxp_texture_destroy(vxp_gpu *gpu, vxp_texture *texture) {
    if (texture->name == 0) {
        return;
    }
    if (!gpu->is_lost) {
        gpu->gl.DeleteTextures(1, &texture->name);
    }
    vxp_forget_bindings(gpu);
    gpu->bytes -= texture_bytes(texture);
    *texture = (vxp_texture){0};
}

/* The level of the bound texture that shaders read as level 0. */
static GLint base_level(const GladGLContext *gl, vxp_texture_type type) {
    /* Past the levels of the largest texture there is no image, and asking for one would be a GL error. */
    const GLint last_possible = type == VXP_TEXTURE_3D ? 11 : 14;
    GLint level = 0;
    GLint fixed_levels = 0;
    if (type != VXP_TEXTURE_MULTISAMPLE) {
        gl->GetTexParameteriv(types[type].target, GL_TEXTURE_BASE_LEVEL, &level);
        gl->GetTexParameteriv(types[type].target, GL_TEXTURE_IMMUTABLE_LEVELS, &fixed_levels);
    }
    return VXP_MIN(level, fixed_levels > 0 ? fixed_levels - 1 : last_possible);
}

/* Whether a shader gets integers from the bound texture, which a float sampler cannot read. */
static bool gives_integers(const GladGLContext *gl, GLenum target, GLint level) {
    GLint red_type = GL_NONE;
    GLint stencil_bits = 0;
    GLint depth_bits = 0;
    GLint mode = GL_DEPTH_COMPONENT;
    gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_RED_TYPE, &red_type);
    gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_STENCIL_SIZE, &stencil_bits);
    if (stencil_bits > 0) {
        gl->GetTexLevelParameteriv(target, level, GL_TEXTURE_DEPTH_SIZE, &depth_bits);
        gl->GetTexParameteriv(target, GL_DEPTH_STENCIL_TEXTURE_MODE, &mode);
        return depth_bits == 0 || mode == GL_STENCIL_INDEX;
    }
    return red_type == GL_INT || red_type == GL_UNSIGNED_INT;
}

vxp_result vxp_texture_borrow(vxp_gpu *gpu, const char *argument, uint32_t name, vxp_texture_type type,
                              vxp_texture *texture) {
    const GladGLContext *gl = &gpu->gl;
    VXP_REQUIRE(gpu->world, gl->IsTexture(name), "%s is %u, which is not a texture of the current GL context", argument,
                name);
    /* GL 4.3 cannot tell a texture's target. Binding one of another fails, and leaves the empty default in place. */
    vxp_bind_texture(gpu, 0, type, 0);
    vxp_bind_texture(gpu, 0, type, name);
    GLint bound = 0;
    gl->GetIntegerv(vxp_texture_binding(type), &bound);
    if ((GLuint)bound != name) {
        gl->GetError();
        return VXP_FAIL(gpu->world, VXP_ERROR_ARGUMENT, "%s must be a %s", argument, types[type].name);
    }
    const GLint level = base_level(gl, type);
    const vxp_ivec3 size = bound_size(gl, types[type].target, level);
    VXP_REQUIRE(gpu->world, size.x > 0, "%s must be a %s with an image at its base level, which is %d", argument,
                types[type].name, level);
    VXP_REQUIRE(gpu->world, !gives_integers(gl, types[type].target, level),
                "%s holds integers or is set to read its stencil; it must give float, normalized or depth values",
                argument);
    *texture = (vxp_texture){.name = name, .type = type, .format = VXP_FORMAT_HOST, .size = size};
    return VXP_OK;
}

bool vxp_texture_is_srgb(vxp_gpu *gpu, vxp_texture texture) {
    GLint format = 0;
    vxp_bind_texture(gpu, 0, texture.type, texture.name);
    gpu->gl.GetTexLevelParameteriv(types[texture.type].target, base_level(&gpu->gl, texture.type),
                                   GL_TEXTURE_INTERNAL_FORMAT, &format);
    /* The first range runs on through the four sRGB formats of S3TC, which core GL does not name. */
    return (format >= GL_SRGB && format <= GL_COMPRESSED_SRGB_ALPHA + 6) ||
           format == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM || format == GL_COMPRESSED_SRGB8_ETC2 ||
           format == GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2 || format == GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC;
}

void vxp_texture_write(vxp_gpu *gpu, vxp_texture texture, vxp_region region, const void *texels) {
    const GLenum channels = formats[texture.format].channels;
    const GLenum type = formats[texture.format].type;
    gpu->gl.MemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    vxp_reset_unpacking(gpu);
    vxp_bind_texture(gpu, 0, texture.type, texture.name);
    if (texture.type == VXP_TEXTURE_2D) {
        gpu->gl.TexSubImage2D(GL_TEXTURE_2D, 0, region.min.x, region.min.y, region.size.x, region.size.y, channels,
                              type, texels);
    } else {
        gpu->gl.TexSubImage3D(types[texture.type].target, 0, region.min.x, region.min.y, region.min.z, region.size.x,
                              region.size.y, region.size.z, channels, type, texels);
    }
}

void vxp_texture_copy(vxp_gpu *gpu, vxp_texture to, vxp_texture from) {
    const GLenum target = types[from.type].target;
    gpu->gl.MemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    gpu->gl.CopyImageSubData(from.name, target, 0, 0, 0, 0, to.name, target, 0, 0, 0, 0, from.size.x, from.size.y,
                             from.size.z);
}
