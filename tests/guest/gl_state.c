#include "guest/gl_state.h"

enum { UNITS = 16, SLOTS = 8 };

typedef struct named_enum {
    GLenum value;
    const char *name;
} named_enum;

#define NAMED(value)                                                                                                   \
    { value, #value }

/* clang-format off */
static const named_enum switches[] = {
    NAMED(GL_BLEND), NAMED(GL_CLIP_DISTANCE0), NAMED(GL_CLIP_DISTANCE7), NAMED(GL_COLOR_LOGIC_OP), NAMED(GL_CULL_FACE),
    NAMED(GL_DEPTH_CLAMP), NAMED(GL_DEPTH_TEST), NAMED(GL_FRAMEBUFFER_SRGB), NAMED(GL_POLYGON_OFFSET_FILL),
    NAMED(GL_POLYGON_SMOOTH), NAMED(GL_PRIMITIVE_RESTART), NAMED(GL_PRIMITIVE_RESTART_FIXED_INDEX),
    NAMED(GL_PROGRAM_POINT_SIZE), NAMED(GL_RASTERIZER_DISCARD), NAMED(GL_SAMPLE_ALPHA_TO_COVERAGE),
    NAMED(GL_SAMPLE_ALPHA_TO_ONE), NAMED(GL_SAMPLE_COVERAGE), NAMED(GL_SAMPLE_MASK), NAMED(GL_SAMPLE_SHADING),
    NAMED(GL_SCISSOR_TEST), NAMED(GL_STENCIL_TEST)};

static const named_enum pixel_stores[] = {
    NAMED(GL_PACK_ROW_LENGTH), NAMED(GL_PACK_SKIP_PIXELS), NAMED(GL_PACK_SKIP_ROWS), NAMED(GL_PACK_SWAP_BYTES),
    NAMED(GL_UNPACK_IMAGE_HEIGHT), NAMED(GL_UNPACK_ROW_LENGTH), NAMED(GL_UNPACK_SKIP_IMAGES),
    NAMED(GL_UNPACK_SKIP_PIXELS), NAMED(GL_UNPACK_SKIP_ROWS), NAMED(GL_UNPACK_SWAP_BYTES)};

static const named_enum values[] = {
    NAMED(GL_ACTIVE_TEXTURE), NAMED(GL_ARRAY_BUFFER_BINDING), NAMED(GL_ATOMIC_COUNTER_BUFFER_BINDING),
    NAMED(GL_BLEND_COLOR), NAMED(GL_COLOR_CLEAR_VALUE), NAMED(GL_COPY_READ_BUFFER_BINDING),
    NAMED(GL_COPY_WRITE_BUFFER_BINDING), NAMED(GL_CULL_FACE_MODE), NAMED(GL_CURRENT_PROGRAM),
    NAMED(GL_DEPTH_CLEAR_VALUE), NAMED(GL_DEPTH_FUNC), NAMED(GL_DEPTH_WRITEMASK),
    NAMED(GL_DISPATCH_INDIRECT_BUFFER_BINDING), NAMED(GL_DITHER), NAMED(GL_DRAW_BUFFER0),
    NAMED(GL_DRAW_FRAMEBUFFER_BINDING), NAMED(GL_DRAW_INDIRECT_BUFFER_BINDING), NAMED(GL_ELEMENT_ARRAY_BUFFER_BINDING),
    NAMED(GL_FRONT_FACE), NAMED(GL_LOGIC_OP_MODE), NAMED(GL_MULTISAMPLE), NAMED(GL_PACK_ALIGNMENT),
    NAMED(GL_PIXEL_PACK_BUFFER_BINDING), NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING), NAMED(GL_POLYGON_MODE),
    NAMED(GL_POLYGON_OFFSET_FACTOR), NAMED(GL_POLYGON_OFFSET_UNITS), NAMED(GL_PRIMITIVE_RESTART_INDEX),
    NAMED(GL_PROVOKING_VERTEX), NAMED(GL_READ_BUFFER), NAMED(GL_READ_FRAMEBUFFER_BINDING),
    NAMED(GL_RENDERBUFFER_BINDING), NAMED(GL_SHADER_STORAGE_BUFFER_BINDING), NAMED(GL_STENCIL_FUNC),
    NAMED(GL_STENCIL_WRITEMASK), NAMED(GL_UNIFORM_BUFFER_BINDING), NAMED(GL_UNPACK_ALIGNMENT),
    NAMED(GL_VERTEX_ARRAY_BINDING)};

static const named_enum slot_values[] = {
    NAMED(GL_BLEND_DST_RGB), NAMED(GL_BLEND_EQUATION_RGB), NAMED(GL_BLEND_SRC_RGB), NAMED(GL_COLOR_WRITEMASK),
    NAMED(GL_IMAGE_BINDING_ACCESS), NAMED(GL_IMAGE_BINDING_FORMAT), NAMED(GL_IMAGE_BINDING_LAYER),
    NAMED(GL_IMAGE_BINDING_LAYERED), NAMED(GL_IMAGE_BINDING_LEVEL), NAMED(GL_IMAGE_BINDING_NAME),
    NAMED(GL_SCISSOR_BOX), NAMED(GL_SHADER_STORAGE_BUFFER_BINDING), NAMED(GL_SHADER_STORAGE_BUFFER_SIZE),
    NAMED(GL_SHADER_STORAGE_BUFFER_START), NAMED(GL_UNIFORM_BUFFER_BINDING), NAMED(GL_UNIFORM_BUFFER_SIZE),
    NAMED(GL_UNIFORM_BUFFER_START), NAMED(GL_VIEWPORT)};

static const named_enum unit_values[] = {
    NAMED(GL_SAMPLER_BINDING), NAMED(GL_TEXTURE_BINDING_2D), NAMED(GL_TEXTURE_BINDING_2D_ARRAY),
    NAMED(GL_TEXTURE_BINDING_2D_MULTISAMPLE), NAMED(GL_TEXTURE_BINDING_3D), NAMED(GL_TEXTURE_BINDING_BUFFER)};

static const GLenum buffer_targets[] = {
    GL_ARRAY_BUFFER, GL_ATOMIC_COUNTER_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_DISPATCH_INDIRECT_BUFFER,
    GL_DRAW_INDIRECT_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER};

static const GLenum texture_targets[] = {
    GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BUFFER};
/* clang-format on */

/* What the odd state binds; all zero for the default state. */
typedef struct bound_objects {
    GLuint buffers[2], textures[COUNT_OF(texture_targets)], sampler, program, vertex_array, framebuffers[2],
        renderbuffer;
} bound_objects;

static const bound_objects *odd_objects(void) {
    static bound_objects made;
    if (made.program != 0) {
        return &made;
    }
    const char *const source = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}";
    made.program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    glGenBuffers(2, made.buffers);
    for (size_t i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, made.buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, 4096, NULL, GL_STATIC_DRAW);
    }
    glGenTextures(COUNT_OF(made.textures), made.textures);
    glBindTexture(GL_TEXTURE_2D_ARRAY, made.textures[1]);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RG16F, 2, 2, 3);
    glGenSamplers(1, &made.sampler);
    glSamplerParameteri(made.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.buffers[0]);
    glGenFramebuffers(2, made.framebuffers);
    glGenRenderbuffers(1, &made.renderbuffer);
    return &made;
}

static void bind_objects(const bound_objects *objects) {
    for (GLuint slot = 0; slot < SLOTS; slot++) {
        /* Both whole buffers and ranges, which must come back as they were. */
        const GLenum whole = slot % 2 == 0 ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER;
        const GLenum part = slot % 2 == 0 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
        glBindBufferBase(whole, slot, objects->buffers[0]);
        glBindBufferRange(part, slot, objects->buffers[0], 256 * (GLintptr)slot, 64);
        glBindImageTexture(slot, objects->textures[1], 1, GL_FALSE, 2, GL_READ_ONLY, GL_RG16F);
    }
    for (size_t i = 0; i < COUNT_OF(buffer_targets); i++) {
        glBindBuffer(buffer_targets[i], objects->buffers[1]);
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, objects->sampler);
        for (size_t i = 0; i < COUNT_OF(texture_targets); i++) {
            glBindTexture(texture_targets[i], objects->textures[i]);
        }
    }
    glUseProgram(objects->program);
    glBindVertexArray(objects->vertex_array);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, objects->framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, objects->framebuffers[1]);
    glBindRenderbuffer(GL_RENDERBUFFER, objects->renderbuffer);
}

/* Each draw buffer and viewport differs from the next, so that restoring them all as one is caught. */
static void set_indexed(bool is_odd) {
    for (GLuint slot = 0; slot < SLOTS; slot++) {
        const bool is_set = is_odd && slot % 2 == 0;
        const float place = is_odd ? (float)slot + 1.0f : 0.0f;
        (is_set ? glEnablei : glDisablei)(GL_BLEND, slot);
        (is_set ? glEnablei : glDisablei)(GL_SCISSOR_TEST, slot);
        glBlendFunci(slot, is_set ? GL_ZERO : GL_ONE, is_set ? GL_SRC_COLOR : GL_ZERO);
        glBlendEquationi(slot, is_set ? GL_FUNC_SUBTRACT : GL_FUNC_ADD);
        glColorMaski(slot, !is_set, GL_TRUE, !is_odd, !is_set);
        glScissorIndexed(slot, (GLint)place, 1, 2, 3);
        glViewportIndexedf(slot, place, 2.0f, 5.0f, 7.0f);
        glDepthRangeIndexed(slot, place / 16.0, is_odd ? 0.75 : 1.0);
    }
}

void set_gl_state(bool is_odd) {
    bind_objects(is_odd ? odd_objects() : &(const bound_objects){0});
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        (is_odd ? glEnable : glDisable)(switches[i].value);
    }
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++) {
        glPixelStorei(pixel_stores[i].value, is_odd ? 3 + (GLint)i : 0);
    }
    set_indexed(is_odd);
    glPixelStorei(GL_PACK_ALIGNMENT, is_odd ? 8 : 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, is_odd ? 8 : 4);
    glActiveTexture(is_odd ? GL_TEXTURE11 : GL_TEXTURE0);
    glClearColor(is_odd ? 1.0f : 0.0f, 0.0f, 0.0f, 0.0f);
    glClearDepth(is_odd ? 0.25 : 1.0);
    glCullFace(is_odd ? GL_FRONT_AND_BACK : GL_BACK);
    glDepthFunc(is_odd ? GL_NEVER : GL_LESS);
    glDepthMask(!is_odd);
    glFrontFace(is_odd ? GL_CW : GL_CCW);
    glLogicOp(is_odd ? GL_INVERT : GL_COPY);
    glPolygonMode(GL_FRONT_AND_BACK, is_odd ? GL_LINE : GL_FILL);
    glPolygonOffset(is_odd ? 40.0f : 0.0f, is_odd ? 1.0e6f : 0.0f);
    glPrimitiveRestartIndex(is_odd ? 2 : 0);
    glProvokingVertex(is_odd ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
    glSampleCoverage(is_odd ? 0.0f : 1.0f, GL_FALSE);
    glSampleMaski(0, is_odd ? 0 : UINT32_MAX);
    glStencilFunc(is_odd ? GL_NEVER : GL_ALWAYS, 0, 0xFF);
    if (GLAD_GL_ARB_clip_control) {
        glClipControl(is_odd ? GL_UPPER_LEFT : GL_LOWER_LEFT, is_odd ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
}

static double *add_item(gl_state *state, const char *name, int index) {
    assert_that(state->count < MAX_STATE_ITEMS, "raise MAX_STATE_ITEMS");
    state->items[state->count] = (gl_state_item){.name = name, .index = index};
    return state->items[state->count++].values;
}

static void record_values(gl_state *state, const named_enum *names, size_t count, int index) {
    for (size_t i = 0; i < count; i++) {
        glGetDoublev(names[i].value, add_item(state, names[i].name, index));
    }
}

static void record_slot(gl_state *state, int slot) {
    for (size_t i = 0; i < COUNT_OF(slot_values); i++) {
        GLint64 whole[4] = {0};
        double *item = add_item(state, slot_values[i].name, slot);
        glGetInteger64i_v(slot_values[i].value, (GLuint)slot, whole);
        for (int k = 0; k < 4; k++) {
            item[k] = (double)whole[k];
        }
    }
    glGetDoublei_v(GL_DEPTH_RANGE, (GLuint)slot, add_item(state, "GL_DEPTH_RANGE", slot));
    *add_item(state, "GL_BLEND", slot) = glIsEnabledi(GL_BLEND, (GLuint)slot);
    *add_item(state, "GL_SCISSOR_TEST", slot) = glIsEnabledi(GL_SCISSOR_TEST, (GLuint)slot);
}

void record_gl_state(gl_state *state) {
    const named_enum clip_control[] = {NAMED(GL_CLIP_ORIGIN), NAMED(GL_CLIP_DEPTH_MODE)};
    state->count = 0;
    record_values(state, switches, COUNT_OF(switches), 0);
    record_values(state, pixel_stores, COUNT_OF(pixel_stores), 0);
    record_values(state, values, COUNT_OF(values), 0);
    record_values(state, clip_control, GLAD_GL_ARB_clip_control ? COUNT_OF(clip_control) : 0, 0);
    for (int slot = 0; slot < SLOTS; slot++) {
        record_slot(state, slot);
    }
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        record_values(state, unit_values, COUNT_OF(unit_values), unit);
    }
    glActiveTexture((GLenum)active);
}

void assert_same_gl_state(const gl_state *before, const char *call) {
    static gl_state after;
    record_gl_state(&after);
    for (size_t i = 0; i < after.count; i++) {
        const gl_state_item *item = &before->items[i];
        for (int k = 0; k < 4; k++) {
            assert_that(item->values[k] == after.items[i].values[k], "%s changed %s[%d] from %g to %g", call,
                        item->name, item->index, item->values[k], after.items[i].values[k]);
        }
    }
}
