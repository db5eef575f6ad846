#include "gpu/stopwatch.h"

#include "gpu/context.h"

void vxp_stopwatch_start(vxp_gpu *gpu, vxp_stopwatch *watch) {
    if (watch->queries[0] == 0) {
        gpu->gl.GenQueries(2, watch->queries);
    }
    gpu->gl.QueryCounter(watch->queries[0], GL_TIMESTAMP);
}

void vxp_stopwatch_stop(vxp_gpu *gpu, const vxp_stopwatch *watch) {
    gpu->gl.QueryCounter(watch->queries[1], GL_TIMESTAMP);
}

bool vxp_stopwatch_poll(vxp_gpu *gpu, const vxp_stopwatch *watch, double *seconds) {
    /* With a query buffer of the host's bound, results would go there. */
    if (gpu->gl.ARB_query_buffer_object) {
        vxp_bind_buffer(gpu, VXP_TARGET_QUERY, 0);
    }
    GLint is_available = GL_FALSE;
    gpu->gl.GetQueryObjectiv(watch->queries[1], GL_QUERY_RESULT_AVAILABLE, &is_available);
    if (!is_available) {
        return false;
    }
    GLuint64 start = 0;
    GLuint64 stop = 0;
    gpu->gl.GetQueryObjectui64v(watch->queries[0], GL_QUERY_RESULT, &start);
    gpu->gl.GetQueryObjectui64v(watch->queries[1], GL_QUERY_RESULT, &stop);
    *seconds = stop > start ? (double)(stop - start) * 1.0e-9 : 0.0;
    return true;
}

void vxp_stopwatch_destroy(vxp_gpu *gpu, vxp_stopwatch *watch) {
    if (watch->queries[0] != 0 && !gpu->is_lost) {
        gpu->gl.DeleteQueries(2, watch->queries);
    }
    *watch = (vxp_stopwatch){0};
}
