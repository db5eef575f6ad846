#include "gpu/texture.h"

#include "base/check.h"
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
    [VXP_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [VXP_FORMAT_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT, 8},
    [VXP_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [VXP_FORMAT_HOST] = {0, 0, 0, 0},
};

static const struct {
    GLenum target;
    const char *name;
} shapes[VXP_TEXTURE_SHAPES] = {
    [VXP_SHAPE_2D] = {GL_TEXTURE_2D, "GL_TEXTURE_2D"},
    [VXP_SHAPE_ARRAY] = {GL_TEXTURE_2D_ARRAY, "GL_TEXTURE_2D_ARRAY"},
    [VXP_SHAPE_3D] = {GL_TEXTURE_3D, "GL_TEXTURE_3D"},
    [VXP_SHAPE_MULTISAMPLE] = {GL_TEXTURE_2D_MULTISAMPLE, "GL_TEXTURE_2D_MULTISAMPLE"},
};

GLenum vxp_texture_target(vxp_texture_shape shape) {
    return shapes[shape].target;
}

GLenum vxp_texture_gl_format(vxp_texture_format format) {
    return formats[format].internal;
}

static size_t texture_bytes(const vxp_texture *texture) {
    return (size_t)texture->size.x * (size_t)texture->size.y * (size_t)texture->size.z * formats[texture->format].bytes;
}

static vxp_ivec3 bound_size(const GladGLContext *gl, GLenum target) {
    vxp_ivec3 size = {0};
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &size.x);
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_HEIGHT, &size.y);
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_DEPTH, &size.z);
    return size;
}

vxp_result vxp_texture_create(vxp_gpu *gpu, const char *what, vxp_texture_shape shape, vxp_texture_format format,
                              vxp_ivec3 size, vxp_texture *texture) {
    const GladGLContext *gl = &gpu->gl;
    const int32_t side = shape == VXP_SHAPE_3D ? gpu->limits.texture_layers : gpu->limits.texture_side;
    if (size.x > side || size.y > side || size.z > gpu->limits.texture_layers) {
        return VXP_FAIL(gpu->world, VXP_ERROR_LIMIT,
                        "%s of %dx%dx%d exceed the texture limit of %dx%dx%d; ask for less", what, size.x, size.y,
                        size.z, side, side, gpu->limits.texture_layers);
    }
    vxp_texture made = {.shape = shape, .format = format, .size = size};
    const GLenum target = shapes[shape].target;
    gl->GenTextures(1, &made.name);
    vxp_bind_texture(gpu, 0, shape, made.name);
    if (shape == VXP_SHAPE_2D) {
        gl->TexStorage2D(target, 1, formats[format].internal, size.x, size.y);
    } else {
        gl->TexStorage3D(target, 1, formats[format].internal, size.x, size.y, size.z);
    }
    if (bound_size(gl, target).x != size.x) {
        gl->GetError();
        gl->DeleteTextures(1, &made.name);
        return VXP_FAIL(gpu->world, VXP_ERROR_MEMORY, "out of GPU memory for %zu bytes of %s; ask for less",
                        texture_bytes(&made), what);
    }
    /* With the default filters an integer texture is incomplete, and a host without a sampler would read zeros. */
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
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

vxp_result vxp_texture_borrow(vxp_gpu *gpu, const char *argument, uint32_t name, vxp_texture_shape shape,
                              vxp_texture *texture) {
    const GladGLContext *gl = &gpu->gl;
    VXP_REQUIRE(gpu->world, gl->IsTexture(name), "%s is %u, which is no texture of the current GL context", argument,
                name);
    /* GL 4.3 cannot tell a texture's target. Binding one of another fails, and leaves the empty default in place. */
    vxp_bind_texture(gpu, 0, shape, 0);
    vxp_bind_texture(gpu, 0, shape, name);
    const vxp_ivec3 size = bound_size(gl, shapes[shape].target);
    if (size.x == 0) {
        gl->GetError();
        return VXP_FAIL(gpu->world, VXP_ERROR_ARGUMENT, "%s must be a %s with an image at level 0", argument,
                        shapes[shape].name);
    }
    *texture = (vxp_texture){.name = name, .shape = shape, .format = VXP_FORMAT_HOST, .size = size};
    return VXP_OK;
}

bool vxp_texture_is_srgb(vxp_gpu *gpu, vxp_texture texture) {
    const GLenum target = shapes[texture.shape].target;
    GLint format = 0;
    vxp_bind_texture(gpu, 0, texture.shape, texture.name);
    gpu->gl.GetTexLevelParameteriv(target, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    /* The first range runs on through the four sRGB formats of S3TC, which core GL does not name. */
    return (format >= GL_SRGB && format <= GL_COMPRESSED_SRGB_ALPHA + 6) ||
           format == GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM || format == GL_COMPRESSED_SRGB8_ETC2 ||
           format == GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2 || format == GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC;
}

void vxp_texture_write(vxp_gpu *gpu, vxp_texture texture, vxp_region region, const void *texels) {
    const GLenum channels = formats[texture.format].channels;
    const GLenum type = formats[texture.format].type;
    vxp_reset_unpacking(gpu);
    vxp_bind_texture(gpu, 0, texture.shape, texture.name);
    if (texture.shape == VXP_SHAPE_2D) {
        gpu->gl.TexSubImage2D(GL_TEXTURE_2D, 0, region.min.x, region.min.y, region.size.x, region.size.y, channels,
                              type, texels);
    } else {
        gpu->gl.TexSubImage3D(shapes[texture.shape].target, 0, region.min.x, region.min.y, region.min.z, region.size.x,
                              region.size.y, region.size.z, channels, type, texels);
    }
}
