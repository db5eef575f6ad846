/* The benchmark's own GL: kernels for baselines and limits, and a screen. */
#include "bench.h"

#include "host/arguments.h"

#define LIMIT_BUFFER_BYTES ((size_t)1 << 27)
#define LONGEST_SPIN_SECONDS 1.5

extern const char *const bench_shader_files[][2];

GLuint bench_kernel(const char *file, const char *defines) {
    const char *parts[] = {"#version 430 core\n", defines, ""};
    for (size_t i = 0; bench_shader_files[i][0] != NULL; i++) {
        parts[2] = strcmp(bench_shader_files[i][0], file) == 0 ? bench_shader_files[i][1] : parts[2];
    }
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, parts);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[1024];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        exit(host_report("voxphys-bench", "%s: %s", file, log));
    }
    glUseProgram(program);
    return program;
}

GLuint bench_buffer(size_t bytes, const void *data) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    return buffer;
}

void bench_dispatch(uint32_t groups) {
    const uint32_t rows = groups / 32768 + 1;
    glDispatchCompute((groups + rows - 1) / rows, rows, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void bench_raise_clocks(const bench *run) {
    static GLuint kernel;
    static GLuint buffer;
    static double fastest = INFINITY;
    if (run->samples == 1 || run->is_software) {
        return;
    }
    GLint program;
    GLint bound;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &bound);
    const bool is_first = kernel == 0;
    if (is_first) {
        kernel = bench_kernel("limit.comp", "");
        buffer = bench_buffer(LIMIT_BUFFER_BYTES, NULL);
    }
    glUseProgram(kernel);
    glUniform3ui(0, LIMIT_BUFFER_BYTES / 16, LIMIT_BUFFER_BYTES / 16, 1);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    const double start = bench_seconds();
    for (bool is_fast = false; !is_fast && bench_seconds() < start + LONGEST_SPIN_SECONDS;) {
        const double before = bench_seconds();
        for (int i = 0; i < 200; i++) {
            bench_dispatch(LIMIT_BUFFER_BYTES / 16 / 256);
        }
        glFinish();
        const double seconds = bench_seconds() - before;
        fastest = fmin(fastest, seconds);
        is_fast = !is_first && seconds < 1.02 * fastest;
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, (GLuint)bound);
    glUseProgram((GLuint)program);
}

typedef struct traffic {
    GLuint buffers[16];
    size_t reads, writes; /* 16-byte items. */
} traffic;

/* Each buffer in turn, since a storage block has a size limit. */
static void move_bytes(bench *run, void *user, int round) {
    (void)run;
    const traffic *work = user;
    const size_t buffer_items = LIMIT_BUFFER_BYTES / 16;
    for (size_t first = 0; first < SDL_max(work->reads, work->writes); first += buffer_items) {
        const size_t reads = work->reads > first ? SDL_min(work->reads - first, buffer_items) : 0;
        const size_t writes = work->writes > first ? SDL_min(work->writes - first, buffer_items) : 0;
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, work->buffers[first / buffer_items]);
        glUniform3ui(0, (GLuint)reads, (GLuint)writes, (GLuint)round);
        bench_dispatch((uint32_t)(SDL_max(reads, writes) + 255) / 256);
    }
}

void bench_note_limit(bench *run, size_t read_bytes, size_t written_bytes) {
    if (!run->wants_baselines) {
        return;
    }
    traffic work = {.reads = read_bytes / 16, .writes = written_bytes / 16};
    const size_t bytes = SDL_max(read_bytes, written_bytes);
    for (size_t i = 0; i * LIMIT_BUFFER_BYTES < bytes && i < COUNT_OF(work.buffers); i++) {
        work.buffers[i] = bench_buffer(SDL_min(bytes, LIMIT_BUFFER_BYTES), NULL);
    }
    const GLuint kernel = bench_kernel("limit.comp", "");
    bench_note(run, "limit_ms", bench_time(run, (bench_work){NULL, move_bytes, &work}).gpu_ms);
    glUseProgram(0);
    glDeleteProgram(kernel);
    glDeleteBuffers(COUNT_OF(work.buffers), work.buffers);
}

static GLuint attach(GLenum attachment, GLenum format, int32_t width, int32_t height) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

void bench_screen_create(bench_screen *screen, int32_t width, int32_t height, vec3 eye, vec3 target) {
    *screen = (bench_screen){.width = width, .height = height};
    glGenFramebuffers(1, &screen->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    screen->color = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height);
    screen->depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glm_lookat(eye, target, GLM_YUP, screen->view);
    glm_perspective(0.9f, (float)width / (float)height, 1.0f, 1000.0f, screen->projection);
}

void bench_screen_destroy(const bench_screen *screen) {
    glDeleteFramebuffers(1, &screen->framebuffer);
    glDeleteTextures(1, &screen->color);
    glDeleteTextures(1, &screen->depth);
}

vxp_camera bench_camera(const bench_screen *screen) {
    return vxp_camera_make(screen->view[0], screen->projection[0], screen->width, screen->height);
}
