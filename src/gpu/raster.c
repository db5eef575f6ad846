#include "gpu/raster.h"

#include "base/check.h"
#include "gpu/context.h"

#include <string.h>

/* All are off while we draw, but for the first three. */
static const GLenum switches[] = {GL_DEPTH_TEST,     GL_FRAMEBUFFER_SRGB,         GL_CULL_FACE,
                                  GL_STENCIL_TEST,   GL_RASTERIZER_DISCARD,       GL_DEPTH_CLAMP,
                                  GL_DITHER,         GL_COLOR_LOGIC_OP,           GL_POLYGON_OFFSET_FILL,
                                  GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE,
                                  GL_SAMPLE_MASK,    GL_SAMPLE_SHADING,           GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,           GL_CLIP_DISTANCE3,
                                  GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5,           GL_CLIP_DISTANCE6,
                                  GL_CLIP_DISTANCE7, GL_SAMPLE_ALPHA_TO_ONE};

enum { DEPTH_SWITCH = 0, CULLING_SWITCH = 2 };

_Static_assert(VXP_COUNT_OF(switches) <= VXP_RASTER_SWITCHES, "each switch has a place");

void vxp_raster_create(vxp_gpu *gpu, vxp_raster *raster) {
    gpu->gl.GenVertexArrays(1, &raster->vertex_array);
}

void vxp_raster_destroy(vxp_gpu *gpu, vxp_raster *raster) {
    if (raster->vertex_array != 0 && !gpu->is_lost) {
        gpu->gl.DeleteVertexArrays(1, &raster->vertex_array);
    }
    raster->vertex_array = 0;
}

vxp_result vxp_raster_check_target(vxp_gpu *gpu) {
    VXP_REQUIRE(gpu->world, gpu->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
                "the bound draw framebuffer is incomplete; bind a complete framebuffer before the draw");
    return VXP_OK;
}

static void read_state(const vxp_gpu *gpu, vxp_raster_state *state) {
    const GladGLContext *gl = &gpu->gl;
    for (size_t i = 0; i < VXP_COUNT_OF(switches); i++) {
        state->switches[i] = gl->IsEnabled(switches[i]);
    }
    for (GLuint i = 0; i < VXP_DRAW_BUFFERS; i++) {
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, state->color_masks[i]);
        state->blends[i] = gl->IsEnabledi(GL_BLEND, i);
    }
    state->scissor = gl->IsEnabledi(GL_SCISSOR_TEST, 0);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetFloati_v(GL_VIEWPORT, 0, state->viewport);
    gl->GetDoublei_v(GL_DEPTH_RANGE, 0, state->depth_range);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetIntegerv(GL_PROVOKING_VERTEX, &state->provoking_vertex);
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    if (gpu->limits.clip_control) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &state->clip_origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip_depth);
    }
}

static bool differ(const void *left, const void *right, size_t size) {
    return memcmp(left, right, size) != 0;
}

/* `before` is the state that GL has, if we have read it: a driver may revalidate even after a call that changes
 * nothing. */
static void write_state(const vxp_gpu *gpu, const vxp_raster_state *state, const vxp_raster_state *before) {
    const GladGLContext *gl = &gpu->gl;
    const bool is_unknown = !gpu->world->desc.restore_state;
#define CHANGES(member) (is_unknown || differ(&before->member, &state->member, sizeof state->member))
    for (size_t i = 0; i < VXP_COUNT_OF(switches); i++) {
        if (CHANGES(switches[i])) {
            (state->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
        }
    }
    for (GLuint i = 0; i < VXP_DRAW_BUFFERS; i++) {
        const uint8_t *mask = state->color_masks[i];
        if (CHANGES(color_masks[i])) {
            gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        }
        if (CHANGES(blends[i])) {
            (state->blends[i] ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        }
    }
    if (CHANGES(scissor)) {
        (state->scissor ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    }
    if (CHANGES(viewport) || CHANGES(depth_range)) {
        gl->ViewportIndexedfv(0, state->viewport);
        gl->DepthRangeIndexed(0, state->depth_range[0], state->depth_range[1]);
    }
    if (CHANGES(cull_face) || CHANGES(front_face) || CHANGES(provoking_vertex)) {
        gl->CullFace((GLenum)state->cull_face);
        gl->FrontFace((GLenum)state->front_face);
        gl->ProvokingVertex((GLenum)state->provoking_vertex);
    }
    if (CHANGES(polygon_modes[0])) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    }
    if (gpu->limits.clip_control && (CHANGES(clip_origin) || CHANGES(clip_depth))) {
        gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    }
#undef CHANGES
    gl->DepthMask(state->depth_mask);
    gl->DepthFunc((GLenum)state->depth_function);
    gl->BindVertexArray((GLuint)state->vertex_array);
}

void vxp_raster_begin(vxp_gpu *gpu, vxp_raster *raster, vxp_raster_desc desc) {
    if (gpu->world->desc.restore_state) {
        read_state(gpu, &raster->saved);
    }
    vxp_raster_state ours = {.switches = {GL_TRUE, desc.is_linear, GL_TRUE},
                             .depth_mask = GL_TRUE,
                             .color_masks = {{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}},
                             .viewport = {(float)desc.x, (float)desc.y, (float)desc.width, (float)desc.height},
                             .depth_range = {0.0, 1.0},
                             .vertex_array = (int32_t)raster->vertex_array,
                             .depth_function = desc.is_depth_reversed ? GL_GEQUAL : GL_LEQUAL,
                             .cull_face = GL_BACK,
                             .front_face = desc.is_mirrored ? GL_CW : GL_CCW,
                             .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
                             .polygon_modes = {GL_FILL},
                             .clip_origin = GL_LOWER_LEFT,
                             .clip_depth = desc.is_clip_zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE};
    memset(ours.color_masks + 1, GL_TRUE, (size_t)desc.extra_color_buffers * sizeof ours.color_masks[0]);
    raster->ours = ours;
    write_state(gpu, &ours, &raster->saved);
    gpu->gl.MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}

void vxp_raster_end(vxp_gpu *gpu, const vxp_raster *raster) {
    if (gpu->world->desc.restore_state) {
        write_state(gpu, &raster->saved, &raster->ours);
    }
}

void vxp_raster_set_attributes(vxp_gpu *gpu, vxp_raster *raster, const vxp_attribute attributes[VXP_MAX_ATTRIBUTES]) {
    const GladGLContext *gl = &gpu->gl;
    for (GLuint i = 0; i < VXP_MAX_ATTRIBUTES; i++) {
        const vxp_attribute attribute = attributes != NULL ? attributes[i] : (vxp_attribute){0};
        if (attribute.buffer.name == raster->attribute_buffers[i]) {
            continue;
        }
        raster->attribute_buffers[i] = attribute.buffer.name;
        gl->BindVertexBuffer(i, attribute.buffer.name, (GLintptr)attribute.offset, attribute.stride);
        if (attribute.buffer.name == 0) {
            gl->DisableVertexAttribArray(i);
            continue;
        }
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribIFormat(i, attribute.words, GL_UNSIGNED_INT, 0);
        gl->VertexBindingDivisor(i, 1);
    }
}

void vxp_raster_cover(vxp_gpu *gpu, vxp_raster *raster, const vxp_dispatch *draw) {
    gpu->gl.Disable(GL_CULL_FACE);
    raster->ours.switches[CULLING_SWITCH] = GL_FALSE;
    if (vxp_bind_dispatch(gpu, draw)) {
        gpu->gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void vxp_raster_strips(vxp_gpu *gpu, const vxp_dispatch *draw, vxp_buffer arguments, size_t offset) {
    /* GL takes the offset in a pointer's clothes. */
    const union {
        uintptr_t offset;
        const void *pointer;
    } place = {offset};
    if (vxp_bind_dispatch(gpu, draw)) {
        vxp_bind_buffer(gpu, VXP_TARGET_DRAW, arguments.name);
        gpu->gl.DrawArraysIndirect(GL_TRIANGLE_STRIP, place.pointer);
    }
}

void vxp_raster_blend_strips(vxp_gpu *gpu, vxp_raster *raster, const vxp_dispatch *draw, vxp_buffer arguments,
                             size_t offset) {
    static const GLenum settings[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                      GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    const GladGLContext *gl = &gpu->gl;
    const bool restores = gpu->world->desc.restore_state;
    GLint saved[VXP_COUNT_OF(settings)] = {0};
    for (size_t i = 0; i < VXP_COUNT_OF(settings) && restores; i++) {
        gl->GetIntegeri_v(settings[i], 0, &saved[i]);
    }
    gl->Disable(GL_DEPTH_TEST);
    gl->Enablei(GL_BLEND, 0);
    raster->ours.switches[DEPTH_SWITCH] = GL_FALSE;
    raster->ours.blends[0] = GL_TRUE;
    gl->BlendFunci(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->BlendEquationi(0, GL_FUNC_ADD);
    vxp_raster_strips(gpu, draw, arguments, offset);
    if (restores) {
        gl->BlendFuncSeparatei(0, (GLenum)saved[0], (GLenum)saved[1], (GLenum)saved[2], (GLenum)saved[3]);
        gl->BlendEquationSeparatei(0, (GLenum)saved[4], (GLenum)saved[5]);
    }
}
