#include "gpu/kernel.h"

#include "base/check.h"
#include "base/memory.h"
#include "gpu/context.h"
#include "gpu/source.h"

#include <stdio.h>
#include <string.h>

#define MAX_KEY 512
#define MAX_LOG 1536

struct vxp_kernel {
    vxp_kernel *next;
    GLuint program;
    char key[MAX_KEY];
    vxp_kernel_inputs inputs;
};

static vxp_result attach_stage(vxp_gpu *gpu, GLuint program, GLenum stage, const char *path, const char *defines,
                               const char *user_code) {
    const GladGLContext *gl = &gpu->gl;
    const char *drawing_stage = stage == GL_VERTEX_SHADER ? "VERTEX_STAGE" : "FRAGMENT_STAGE";
    char all_defines[MAX_KEY + 32];
    snprintf(all_defines, sizeof all_defines, "%s#define %s 1\n", defines,
             stage == GL_COMPUTE_SHADER ? "COMPUTE_STAGE" : drawing_stage);
    char *text = NULL;
    VXP_TRY(vxp_source_build(gpu->world, path, all_defines, user_code, &text));
    const GLuint shader = gl->CreateShader(stage);
    const char *const sources[] = {text};
    gl->ShaderSource(shader, 1, sources, NULL);
    gl->CompileShader(shader);
    vxp_release(gpu->world, text);
    GLint is_compiled = 0;
    char log[MAX_LOG] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled) {
        gl->AttachShader(program, shader);
    } else {
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    }
    gl->DeleteShader(shader);
    return is_compiled ? VXP_OK
                       : VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "%s does not compile:\n%s",
                                  user_code != NULL ? "your GLSL" : path, log);
}

static vxp_result link_program(vxp_gpu *gpu, GLuint program, const char *path, const char *defines,
                               const char *user_code) {
    if (strstr(path, ".draw") != NULL) {
        VXP_TRY(attach_stage(gpu, program, GL_VERTEX_SHADER, path, defines, user_code));
        VXP_TRY(attach_stage(gpu, program, GL_FRAGMENT_SHADER, path, defines, user_code));
    } else {
        VXP_TRY(attach_stage(gpu, program, GL_COMPUTE_SHADER, path, defines, user_code));
    }
    GLint is_linked = 0;
    gpu->gl.LinkProgram(program);
    gpu->gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[MAX_LOG] = "";
        gpu->gl.GetProgramInfoLog(program, sizeof log, NULL, log);
        return VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "%s does not link:\n%s", user_code != NULL ? "your GLSL" : path,
                        log);
    }
    return VXP_OK;
}

/* The bindings of the uniform or storage blocks that some stage reads or writes. */
static uint32_t find_blocks(const GladGLContext *gl, GLuint program, GLenum interface) {
    static const GLenum properties[] = {GL_BUFFER_BINDING, GL_REFERENCED_BY_COMPUTE_SHADER,
                                        GL_REFERENCED_BY_VERTEX_SHADER, GL_REFERENCED_BY_FRAGMENT_SHADER};
    GLint count = 0;
    uint32_t bindings = 0;
    gl->GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        GLint values[4] = {0};
        gl->GetProgramResourceiv(program, interface, i, 4, properties, 4, NULL, values);
        if (values[0] < 32 && (values[1] || values[2] || values[3])) {
            bindings |= 1u << values[0];
        }
    }
    return bindings;
}

static vxp_kernel_inputs find_inputs(const GladGLContext *gl, GLuint program, const char *path) {
    static const GLenum properties[] = {GL_LOCATION, GL_TYPE, GL_ARRAY_SIZE};
    vxp_kernel_inputs inputs = {.path = path,
                                .blocks = find_blocks(gl, program, GL_UNIFORM_BLOCK),
                                .buffers = find_blocks(gl, program, GL_SHADER_STORAGE_BLOCK)};
    GLint count = 0;
    gl->GetProgramInterfaceiv(program, GL_UNIFORM, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        GLint values[3] = {0};
        gl->GetProgramResourceiv(program, GL_UNIFORM, i, 3, properties, 3, NULL, values);
        /* Members of blocks have no location. The rest are samplers and images, or plain ones in the user's GLSL. */
        if (values[0] < 0) {
            continue;
        }
        const bool is_image = values[1] >= GL_IMAGE_1D && values[1] <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
        uint32_t *units = is_image ? &inputs.images : &inputs.textures;
        GLint first[16] = {0};
        gl->GetUniformiv(program, values[0], first);
        for (GLint unit = first[0]; unit >= 0 && unit < VXP_MAX_TEXTURES && unit - first[0] < values[2]; unit++) {
            *units |= 1u << unit;
        }
    }
    return inputs;
}

vxp_result vxp_kernel_create(vxp_gpu *gpu, const char *path, const char *defines, const char *user_code,
                             vxp_kernel **kernel) {
    vxp_kernel *made = vxp_allocate(gpu->world, 1, sizeof *made);
    if (made == NULL) {
        return VXP_ERROR_MEMORY;
    }
    made->program = gpu->gl.CreateProgram();
    const vxp_result result = link_program(gpu, made->program, path, defines, user_code);
    if (result != VXP_OK) {
        vxp_kernel_destroy(gpu, made);
        return result;
    }
    made->inputs = find_inputs(&gpu->gl, made->program, path);
    if (user_code != NULL) {
        /* The user's GLSL may declare inputs of its own, which no dispatch of ours names. */
        made->inputs = (vxp_kernel_inputs){.path = path, .textures = made->inputs.textures};
    }
    vxp_label(gpu, GL_PROGRAM, made->program, path);
    *kernel = made;
    return VXP_OK;
}

vxp_result vxp_kernel_get(vxp_gpu *gpu, const char *path, const char *defines, const vxp_kernel **kernel) {
    char key[MAX_KEY];
    if (snprintf(key, sizeof key, "%s\n%s", path, defines) >= MAX_KEY) {
        return VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "the defines of %s are too long", path);
    }
    vxp_kernel *found = gpu->kernels;
    while (found != NULL && strcmp(found->key, key) != 0) {
        found = found->next;
    }
    if (found == NULL) {
        VXP_TRY(vxp_kernel_create(gpu, path, defines, NULL, &found));
        memcpy(found->key, key, strlen(key) + 1);
        found->next = gpu->kernels;
        gpu->kernels = found;
    }
    *kernel = found;
    return VXP_OK;
}

vxp_result vxp_kernel_get_all(vxp_gpu *gpu, const vxp_kernel_file *files, size_t count, const vxp_kernel **kernels) {
    for (size_t i = 0; i < count; i++) {
        VXP_TRY(vxp_kernel_get(gpu, files[i].path, files[i].defines, &kernels[i]));
    }
    return VXP_OK;
}

void vxp_kernel_destroy(vxp_gpu *gpu, vxp_kernel *kernel) {
    if (kernel == NULL) {
        return;
    }
    if (!gpu->is_lost) {
        gpu->gl.DeleteProgram(kernel->program);
    }
    vxp_release(gpu->world, kernel);
}

void vxp_kernel_destroy_all(vxp_gpu *gpu) {
    while (gpu->kernels != NULL) {
        vxp_kernel *kernel = gpu->kernels;
        gpu->kernels = kernel->next;
        vxp_kernel_destroy(gpu, kernel);
    }
}

const vxp_kernel_inputs *vxp_kernel_get_inputs(const vxp_kernel *kernel) {
    return &kernel->inputs;
}

GLuint vxp_kernel_program(const vxp_kernel *kernel) {
    return kernel->program;
}
