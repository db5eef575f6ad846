#include "gpu/kernel.h"

#include "base/check.h"
#include "base/memory.h"
#include "gpu/context.h"
#include "gpu/source.h"

#include <stdio.h>
#include <string.h>

#define MAX_KEY 512
#define MAX_LOG 1536

#define ALL_COMPILER_THREADS 0xFFFFFFFFu

struct vxp_kernel {
    vxp_kernel *next;
    GLuint program;
    GLuint shaders[2]; /* Until the driver has been asked whether they compiled. */
    bool is_linked;
    char key[MAX_KEY];
    vxp_kernel_inputs inputs;
};

/* Asks the driver nothing, since any question would wait for the compiler. */
static vxp_result start_compiling(vxp_gpu *gpu, vxp_kernel *kernel, const char *defines, const char *user_code) {
    static const struct {
        GLenum stage;
        const char *define;
    } stages[] = {{GL_COMPUTE_SHADER, "COMPUTE_STAGE"},
                  {GL_VERTEX_SHADER, "VERTEX_STAGE"},
                  {GL_FRAGMENT_SHADER, "FRAGMENT_STAGE"}};
    const GladGLContext *gl = &gpu->gl;
    const size_t first = strstr(kernel->inputs.path, ".draw") != NULL;
    kernel->program = gl->CreateProgram();
    for (size_t i = 0; i <= first; i++) {
        char all_defines[MAX_KEY + 32];
        snprintf(all_defines, sizeof all_defines, "%s#define %s 1\n", defines, stages[first + i].define);
        char *text = NULL;
        VXP_TRY(vxp_source_build(gpu->world, kernel->inputs.path, all_defines, user_code, &text));
        const GLuint shader = kernel->shaders[i] = gl->CreateShader(stages[first + i].stage);
        const char *const sources[] = {text};
        gl->ShaderSource(shader, 1, sources, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(kernel->program, shader);
        vxp_release(gpu->world, text);
    }
    gl->LinkProgram(kernel->program);
    return VXP_OK;
}

static vxp_result await_link(vxp_gpu *gpu, const vxp_kernel *kernel, const char *name) {
    const GladGLContext *gl = &gpu->gl;
    GLint is_sound = 0;
    char log[MAX_LOG] = "";
    gl->GetProgramiv(kernel->program, GL_LINK_STATUS, &is_sound);
    if (is_sound) {
        return VXP_OK;
    }
    for (size_t i = 0; i < VXP_COUNT_OF(kernel->shaders) && kernel->shaders[i] != 0; i++) {
        gl->GetShaderiv(kernel->shaders[i], GL_COMPILE_STATUS, &is_sound);
        if (!is_sound) {
            gl->GetShaderInfoLog(kernel->shaders[i], sizeof log, NULL, log);
            return VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "%s does not compile:\n%s", name, log);
        }
    }
    gl->GetProgramInfoLog(kernel->program, sizeof log, NULL, log);
    return VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "%s does not link:\n%s", name, log);
}

static void delete_shaders(vxp_gpu *gpu, vxp_kernel *kernel) {
    for (size_t i = 0; i < VXP_COUNT_OF(kernel->shaders) && kernel->shaders[i] != 0; i++) {
        gpu->gl.DeleteShader(kernel->shaders[i]);
        kernel->shaders[i] = 0;
    }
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

static vxp_result start_kernel(vxp_gpu *gpu, const char *path, const char *defines, const char *user_code,
                               vxp_kernel **kernel) {
    vxp_kernel *made = vxp_allocate(gpu->world, 1, sizeof *made);
    if (made == NULL) {
        return VXP_ERROR_MEMORY;
    }
    made->inputs.path = path;
    const vxp_result result = start_compiling(gpu, made, defines, user_code);
    if (result != VXP_OK) {
        vxp_kernel_destroy(gpu, made);
        return result;
    }
    *kernel = made;
    return VXP_OK;
}

/* The path, and the names and values that tell its variants apart. */
static void label_kernel(vxp_gpu *gpu, const vxp_kernel *kernel) {
    static const char define[] = "#define ";
    char label[MAX_KEY];
    size_t length = 0;
    for (const char *at = kernel->key[0] != '\0' ? kernel->key : kernel->inputs.path; *at != '\0'; at++) {
        if (*at != '\n') {
            label[length++] = *at;
        } else if (strncmp(at + 1, define, strlen(define)) == 0) {
            label[length++] = ' ';
            at += strlen(define);
        }
    }
    label[length] = '\0';
    vxp_label(gpu, GL_PROGRAM, kernel->program, label);
}

static vxp_result finish_kernel(vxp_gpu *gpu, vxp_kernel *kernel, const char *name) {
    VXP_TRY(await_link(gpu, kernel, name));
    delete_shaders(gpu, kernel);
    kernel->inputs = find_inputs(&gpu->gl, kernel->program, kernel->inputs.path);
    label_kernel(gpu, kernel);
    kernel->is_linked = true;
    return VXP_OK;
}

vxp_result vxp_kernel_create(vxp_gpu *gpu, const char *path, const char *defines, const char *user_code,
                             vxp_kernel **kernel) {
    vxp_kernel *made = NULL;
    VXP_TRY(start_kernel(gpu, path, defines, user_code, &made));
    const vxp_result result = finish_kernel(gpu, made, "your GLSL");
    if (result != VXP_OK) {
        vxp_kernel_destroy(gpu, made);
        return result;
    }
    /* The user's GLSL may declare inputs of its own, which no dispatch of ours names. */
    made->inputs = (vxp_kernel_inputs){.path = path, .textures = made->inputs.textures};
    *kernel = made;
    return VXP_OK;
}

static bool compiles_in_parallel(const vxp_gpu *gpu) {
    return !gpu->world->desc.portable && (gpu->gl.KHR_parallel_shader_compile || gpu->gl.ARB_parallel_shader_compile);
}

/* NVIDIA reports the default of no limit, but starts no threads until the limit is set. Setting it to what it is leaves
 * the host's state as it was. A limit of the host's own stays, since changing it waits for every compile. */
void vxp_kernel_start_threads(const vxp_gpu *gpu) {
    const GladGLContext *gl = &gpu->gl;
    GLint limit = 0;
    if (compiles_in_parallel(gpu)) {
        gl->GetIntegerv(GL_MAX_SHADER_COMPILER_THREADS_KHR, &limit);
    }
    if ((GLuint)limit == ALL_COMPILER_THREADS) {
        (gl->KHR_parallel_shader_compile ? gl->MaxShaderCompilerThreadsKHR
                                         : gl->MaxShaderCompilerThreadsARB)(ALL_COMPILER_THREADS);
    }
}

static vxp_kernel *find_kernel(vxp_kernel *list, const char *key) {
    while (list != NULL && strcmp(list->key, key) != 0) {
        list = list->next;
    }
    return list;
}

vxp_result vxp_kernel_order(vxp_gpu *gpu, const char *path, const char *defines, const vxp_kernel **kernel) {
    char key[MAX_KEY];
    if (snprintf(key, sizeof key, "%s\n%s", path, defines) >= MAX_KEY) {
        return VXP_FAIL(gpu->world, VXP_ERROR_SHADER, "the defines of %s are too long", path);
    }
    vxp_kernel *found = find_kernel(gpu->kernels, key);
    found = found != NULL ? found : find_kernel(gpu->ordered_kernels, key);
    if (found == NULL) {
        VXP_TRY(start_kernel(gpu, path, defines, NULL, &found));
        memcpy(found->key, key, strlen(key) + 1);
        found->next = gpu->ordered_kernels;
        gpu->ordered_kernels = found;
    }
    *kernel = found;
    return VXP_OK;
}

vxp_result vxp_kernel_order_all(vxp_gpu *gpu, const vxp_kernel_file *files, size_t count, const vxp_kernel **kernels) {
    for (size_t i = 0; i < count; i++) {
        VXP_TRY(vxp_kernel_order(gpu, files[i].path, files[i].defines, &kernels[i]));
    }
    return VXP_OK;
}

vxp_result vxp_kernel_await(vxp_gpu *gpu, vxp_result result) {
    while (gpu->ordered_kernels != NULL) {
        vxp_kernel *kernel = gpu->ordered_kernels;
        gpu->ordered_kernels = kernel->next;
        result = result == VXP_OK && !gpu->is_loading ? finish_kernel(gpu, kernel, kernel->inputs.path) : result;
        if (result == VXP_OK) {
            kernel->next = gpu->kernels;
            gpu->kernels = kernel;
        } else {
            vxp_kernel_destroy(gpu, kernel);
        }
    }
    return result;
}

/* Objects hold the kernel already, so if it fails it stays in the list, and the world refuses further GPU work. */
static void finish_postponed(vxp_gpu *gpu, vxp_kernel *kernel) {
    if (!kernel->is_linked && gpu->failed_kernel == NULL && finish_kernel(gpu, kernel, kernel->inputs.path) != VXP_OK) {
        gpu->failed_kernel = kernel;
    }
}

bool vxp_kernel_make_ready(vxp_gpu *gpu, const vxp_kernel *kernel) {
    if (!kernel->is_linked) {
        finish_postponed(gpu, find_kernel(gpu->kernels, kernel->key));
    }
    return gpu->failed_kernel == NULL;
}

vxp_result vxp_kernel_report_failure(vxp_gpu *gpu) {
    return gpu->failed_kernel != NULL ? await_link(gpu, gpu->failed_kernel, gpu->failed_kernel->inputs.path) : VXP_OK;
}

void vxp_kernel_begin_loading(vxp_gpu *gpu) {
    gpu->is_loading = true;
}

vxp_result vxp_kernel_end_loading(vxp_gpu *gpu) {
    gpu->is_loading = false;
    /* NVIDIA does the last third of a compile on the thread that asks for the result. So the kernels that are ready go
     * first, while the slow ones go on compiling. */
    for (vxp_kernel *kernel = gpu->kernels; kernel != NULL && compiles_in_parallel(gpu); kernel = kernel->next) {
        GLint is_ready = 0;
        gpu->gl.GetProgramiv(kernel->program, GL_COMPLETION_STATUS_KHR, &is_ready);
        if (is_ready) {
            finish_postponed(gpu, kernel);
        }
    }
    for (vxp_kernel *kernel = gpu->kernels; kernel != NULL; kernel = kernel->next) {
        finish_postponed(gpu, kernel);
    }
    return vxp_kernel_report_failure(gpu);
}

vxp_result vxp_kernel_get(vxp_gpu *gpu, const char *path, const char *defines, const vxp_kernel **kernel) {
    const vxp_kernel *ordered = NULL;
    VXP_TRY(vxp_kernel_await(gpu, vxp_kernel_order(gpu, path, defines, &ordered)));
    *kernel = ordered;
    return VXP_OK;
}

vxp_result vxp_kernel_get_all(vxp_gpu *gpu, const vxp_kernel_file *files, size_t count, const vxp_kernel **kernels) {
    const vxp_result result = vxp_kernel_await(gpu, vxp_kernel_order_all(gpu, files, count, kernels));
    for (size_t i = 0; i < count && result != VXP_OK; i++) {
        kernels[i] = NULL;
    }
    return result;
}

void vxp_kernel_destroy(vxp_gpu *gpu, vxp_kernel *kernel) {
    if (kernel == NULL) {
        return;
    }
    if (!gpu->is_lost) {
        delete_shaders(gpu, kernel);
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
