#include "gpu/timers.h"

#include "base/memory.h"
#include "gpu/context.h"

enum { FRAMES = 4, SPANS = 128 };

typedef struct timed_frame {
    GLuint queries[SPANS][2];
    size_t passes[SPANS];
    int span_count;
} timed_frame;

typedef struct vxp_timers {
    timed_frame frames[FRAMES];
    uint64_t closed, collected; /* Frames so far. */
    bool is_running;
    vxp_timings latest;
} vxp_timers;

vxp_result vxp_timers_create(vxp_gpu *gpu) {
    gpu->timers = vxp_allocate(gpu->world, 1, sizeof *gpu->timers);
    if (gpu->timers == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        gpu->gl.GenQueries(SPANS * 2, &gpu->timers->frames[frame].queries[0][0]);
    }
    return VXP_OK;
}

void vxp_timers_destroy(vxp_gpu *gpu) {
    for (int frame = 0; gpu->timers != NULL && !gpu->is_lost && frame < FRAMES; frame++) {
        gpu->gl.DeleteQueries(SPANS * 2, &gpu->timers->frames[frame].queries[0][0]);
    }
    vxp_release(gpu->world, gpu->timers);
}

void vxp_timer_start(vxp_gpu *gpu, vxp_pass pass) {
    vxp_timers *timers = gpu->timers;
    if (gpu->world->desc.debug_groups) {
        gpu->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, pass.name);
    }
    if (timers == NULL) {
        return;
    }
    timed_frame *frame = &timers->frames[timers->closed % FRAMES];
    timers->is_running = frame->span_count < SPANS;
    if (timers->is_running) {
        frame->passes[frame->span_count] = pass.offset;
        gpu->gl.QueryCounter(frame->queries[frame->span_count][0], GL_TIMESTAMP);
    }
}

void vxp_timer_stop(vxp_gpu *gpu) {
    vxp_timers *timers = gpu->timers;
    if (timers != NULL && timers->is_running) {
        timed_frame *frame = &timers->frames[timers->closed % FRAMES];
        gpu->gl.QueryCounter(frame->queries[frame->span_count++][1], GL_TIMESTAMP);
        timers->is_running = false;
    }
    if (gpu->world->desc.debug_groups) {
        gpu->gl.PopDebugGroup();
    }
}

static bool collect(vxp_gpu *gpu, const timed_frame *frame) {
    GLint is_available = GL_TRUE;
    if (frame->span_count > 0) {
        gpu->gl.GetQueryObjectiv(frame->queries[frame->span_count - 1][1], GL_QUERY_RESULT_AVAILABLE, &is_available);
    }
    if (!is_available) {
        return false;
    }
    vxp_timings sums = {0};
    for (int span = 0; span < frame->span_count; span++) {
        GLuint64 start = 0;
        GLuint64 stop = 0;
        gpu->gl.GetQueryObjectui64v(frame->queries[span][0], GL_QUERY_RESULT, &start);
        gpu->gl.GetQueryObjectui64v(frame->queries[span][1], GL_QUERY_RESULT, &stop);
        float *sum = (float *)((char *)&sums + frame->passes[span]);
        *sum += stop > start ? (float)(stop - start) * 1.0e-6f : 0.0f;
    }
    gpu->timers->latest = sums;
    return true;
}

void vxp_timers_next_frame(vxp_gpu *gpu) {
    vxp_timers *timers = gpu->timers;
    if (timers == NULL) {
        return;
    }
    /* When the GPU is far behind, this frame goes untimed rather than wait. */
    if (timers->closed + 1 - timers->collected < FRAMES) {
        timers->closed++;
    }
    timers->frames[timers->closed % FRAMES].span_count = 0;
    /* With a query buffer of the host's bound, results would go there. */
    if (gpu->gl.ARB_query_buffer_object) {
        vxp_bind_buffer(gpu, VXP_TARGET_QUERY, 0);
    }
    while (timers->collected < timers->closed && collect(gpu, &timers->frames[timers->collected % FRAMES])) {
        timers->collected++;
    }
}

vxp_timings vxp_timers_latest(const vxp_gpu *gpu) {
    return gpu->timers->latest;
}
