#include "guest/spy.h"

spy_state spy;

/* Defines spy_NAME, which does `effect` and then calls GL. */
#define WRAP(name, parameters, arguments, effect)                                                                      \
    static void GLAD_API_PTR spy_##name parameters {                                                                   \
        spy.counts.calls++;                                                                                            \
        effect;                                                                                                        \
        gl##name arguments;                                                                                            \
    }

#define WRAP_OBJECTS(kind)                                                                                             \
    WRAP(Gen##kind, (GLsizei count, GLuint * names), (count, names), spy.gl_objects += count)                          \
    WRAP(Delete##kind, (GLsizei count, const GLuint *names), (count, names), forget(count, names))

/* A failed allocation leaves its object without storage, as GL_OUT_OF_MEMORY does. */
#define WRAP_ALLOCATION(name, parameters, arguments)                                                                   \
    WRAP(name, parameters, arguments, if (++spy.counts.gl_allocations == spy.failing_gl_allocation) return )

/* From an extension that the host's glad does not load. */
typedef void(GLAD_API_PTR *buffer_storage_function)(GLenum, GLsizeiptr, const void *, GLbitfield);
#define glBufferStorage ((buffer_storage_function)host_gl_loader("glBufferStorage"))

static void forget(GLsizei count, const GLuint *names) {
    for (GLsizei i = 0; i < count; i++) {
        spy.gl_objects -= names[i] != 0;
    }
}

static void check_indirect_groups(GLintptr offset) {
    GLuint groups[3];
    glGetBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, offset, sizeof groups, groups);
    check_groups(groups[0], groups[1], groups[2]);
}

static void see_source(GLuint shader, const char *source) {
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    assert_that(!spy.checks_limits || strstr(source, "#extension") == NULL, "a portable world uses an extension");
    if (spy.see_shader != NULL) {
        spy.see_shader((GLenum)stage, source);
    }
}

/* clang-format off */
WRAP_OBJECTS(Buffers)
WRAP_OBJECTS(Framebuffers)
WRAP_OBJECTS(Queries)
WRAP_OBJECTS(Samplers)
WRAP_OBJECTS(Textures)
WRAP_OBJECTS(VertexArrays)
WRAP(DeleteProgram, (GLuint program), (program), spy.gl_objects--)
WRAP(DeleteShader, (GLuint shader), (shader), spy.gl_objects--)
WRAP(DeleteSync, (GLsync fence), (fence), spy.gl_objects -= fence != NULL)

WRAP_ALLOCATION(BufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage), (target, size, data, usage))
WRAP_ALLOCATION(BufferStorage, (GLenum target, GLsizeiptr size, const void *data, GLbitfield flags),
                (target, size, data, flags))
WRAP_ALLOCATION(TexStorage2D, (GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height),
                (target, levels, format, width, height))
WRAP_ALLOCATION(TexStorage3D, (GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height, GLsizei depth),
                (target, levels, format, width, height, depth))
WRAP_ALLOCATION(TexStorage2DMultisample,
                (GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height, GLboolean is_fixed),
                (target, samples, format, width, height, is_fixed))

WRAP(Finish, (void), (), spy.counts.blocking++)
WRAP(GetBufferSubData, (GLenum target, GLintptr offset, GLsizeiptr size, void *data), (target, offset, size, data),
     spy.counts.blocking++)
WRAP(GetTexImage, (GLenum target, GLint level, GLenum format, GLenum type, void *data),
     (target, level, format, type, data), spy.counts.blocking++)
WRAP(ReadPixels, (GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *data),
     (x, y, width, height, format, type, data), spy.counts.blocking++)
WRAP(GetQueryObjectui64v, (GLuint query, GLenum name, GLuint64 *value), (query, name, value),
     spy.counts.blocking += spy.holds_fences)

WRAP(CompileShader, (GLuint shader), (shader), spy.counts.compiles++)
WRAP(ShaderSource, (GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths),
     (shader, count, spy.refuses_shaders ? (const GLchar *const[]){"refused"} : texts, lengths), see_source(shader, texts[0]))
WRAP(GetProgramiv, (GLuint program, GLenum name, GLint *value), (program, name, value),
     spy.counts.link_waits += name == GL_LINK_STATUS)
WRAP(DispatchCompute, (GLuint x, GLuint y, GLuint z), (x, y, z), check_groups(x, y, z))
WRAP(DispatchComputeIndirect, (GLintptr offset), (offset), if (spy.checks_limits) check_indirect_groups(offset))

WRAP(BindBuffer, (GLenum target, GLuint name), (target, name), (void)0)
WRAP(BindFramebuffer, (GLenum target, GLuint name), (target, name), (void)0)
WRAP(BindTexture, (GLenum target, GLuint name), (target, name), (void)0)
WRAP(GetIntegerv, (GLenum name, GLint *values), (name, values), (void)0)
WRAP(MemoryBarrier, (GLbitfield barriers), (barriers), (void)0)
WRAP(UseProgram, (GLuint program), (program), (void)0)
/* clang-format on */

static GLuint GLAD_API_PTR spy_CreateProgram(void) {
    spy.gl_objects++;
    return glCreateProgram();
}

static GLuint GLAD_API_PTR spy_CreateShader(GLenum stage) {
    spy.gl_objects++;
    return glCreateShader(stage);
}

static GLsync GLAD_API_PTR spy_FenceSync(GLenum condition, GLbitfield flags) {
    spy.gl_objects++;
    return glFenceSync(condition, flags);
}

static void GLAD_API_PTR spy_LinkProgram(GLuint program) {
    spy.counts.compiles++;
    glLinkProgram(program);
    if (spy.checks_limits) {
        check_program_limits(program);
    }
}

static void GLAD_API_PTR spy_BindBufferBase(GLenum target, GLuint slot, GLuint name) {
    glBindBufferBase(target, slot, name);
    if (spy.checks_limits && target == GL_SHADER_STORAGE_BUFFER && name != 0) {
        check_storage_binding(slot);
    }
}

static GLenum GLAD_API_PTR spy_ClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    spy.counts.calls++;
    spy.counts.blocking += timeout > 0;
    return spy.holds_fences && timeout == 0 ? GL_TIMEOUT_EXPIRED : glClientWaitSync(fence, flags, timeout);
}

static void GLAD_API_PTR spy_GetQueryObjectiv(GLuint query, GLenum name, GLint *value) {
    spy.counts.calls++;
    spy.counts.blocking += spy.holds_fences && name == GL_QUERY_RESULT;
    glGetQueryObjectiv(query, name, value);
    *value = spy.holds_fences && name == GL_QUERY_RESULT_AVAILABLE ? GL_FALSE : *value;
}

static void *GLAD_API_PTR spy_MapBufferRange(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    spy.counts.calls++;
    spy.counts.blocking += spy.holds_fences && (access & GL_MAP_UNSYNCHRONIZED_BIT) == 0;
    return glMapBufferRange(target, offset, size, access);
}

/* It waits for a threaded driver, and would swallow an error of the host's. */
static GLenum GLAD_API_PTR spy_GetError(void) {
    spy.counts.blocking++;
    return glGetError();
}

static GLenum GLAD_API_PTR spy_GetGraphicsResetStatus(void) {
    const GLenum unknown_context_reset = 0x8255;
    return spy.reports_reset ? unknown_context_reset : GL_NO_ERROR;
}

#define ENTRY(name)                                                                                                    \
    { "gl" #name, (vxp_gl_function)spy_##name }
#define OBJECT_ENTRIES(kind) ENTRY(Gen##kind), ENTRY(Delete##kind)

static vxp_gl_function load_spied(const char *name) {
    /* clang-format off */
    static const struct {
        const char *name;
        vxp_gl_function function;
    } wrapped[] = {
        OBJECT_ENTRIES(Buffers), OBJECT_ENTRIES(Framebuffers), OBJECT_ENTRIES(Queries), OBJECT_ENTRIES(Samplers),
        OBJECT_ENTRIES(Textures), OBJECT_ENTRIES(VertexArrays), ENTRY(BindBuffer), ENTRY(BindBufferBase),
        ENTRY(BindFramebuffer), ENTRY(BindTexture), ENTRY(BufferData), ENTRY(BufferStorage),
        ENTRY(ClientWaitSync), ENTRY(CompileShader),
        ENTRY(CreateProgram), ENTRY(CreateShader), ENTRY(DeleteProgram), ENTRY(DeleteShader), ENTRY(DeleteSync),
        ENTRY(DispatchCompute), ENTRY(DispatchComputeIndirect), ENTRY(FenceSync), ENTRY(Finish),
        ENTRY(GetBufferSubData), ENTRY(GetError), ENTRY(GetGraphicsResetStatus), ENTRY(GetIntegerv),
        ENTRY(GetProgramiv), ENTRY(GetQueryObjectiv),
        ENTRY(GetQueryObjectui64v), ENTRY(GetTexImage), ENTRY(LinkProgram),
        ENTRY(MapBufferRange), ENTRY(MemoryBarrier), ENTRY(ReadPixels), ENTRY(ShaderSource), ENTRY(TexStorage2D),
        ENTRY(TexStorage2DMultisample), ENTRY(TexStorage3D), ENTRY(UseProgram)};
    /* clang-format on */
    /* Other ways to allocate or to wait would go unseen, so a library that took one up would crash here. */
    static const char *const unwatched[] = {"glGetQueryObjectuiv", "glMapBuffer", "glRenderbufferStorage",
                                            "glTexImage2D", "glTexImage3D"};
    for (size_t i = 0; i < COUNT_OF(wrapped); i++) {
        if (strcmp(name, wrapped[i].name) == 0) {
            return wrapped[i].function;
        }
    }
    for (size_t i = 0; i < COUNT_OF(unwatched); i++) {
        if (strcmp(name, unwatched[i]) == 0) {
            return NULL;
        }
    }
    return host_gl_loader(name);
}

/* Dirty memory shows up code that counts on zeros. */
static void *allocate_spied(void *user, size_t bytes) {
    (void)user;
    void *memory = ++spy.counts.cpu_allocations == spy.failing_cpu_allocation ? NULL : malloc(bytes);
    spy.cpu_blocks += memory != NULL;
    return memory != NULL ? memset(memory, 0xA5, bytes) : NULL;
}

static void release_spied(void *user, void *memory) {
    (void)user;
    spy.cpu_blocks--;
    free(memory);
}

vxp_world_desc spy_world_desc(void) {
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gl_loader = load_spied;
    desc.allocate = allocate_spied;
    desc.release = release_spied;
    spy = (spy_state){0};
    return desc;
}
