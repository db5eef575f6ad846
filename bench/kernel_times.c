#include "kernel_times.h"

#include "bench.h"

enum { MAX_KERNELS = 256, MAX_DISPATCHES = 512, MAX_LABEL = 128, MAX_ROUNDS = 64 };

typedef struct kernel_time {
    GLint program;
    char label[MAX_LABEL];
    double ms, dispatches;
} kernel_time;

typedef struct stretch {
    kernel_time kernels[MAX_KERNELS];
    int kernel_count, rounds;
    double round_ms[MAX_ROUNDS + 1]; /* Any further rounds add to the last, which is not used. */
    double median_ms;
} stretch;

/* GL gives its functions no pointer to carry this in. */
static struct {
    bool is_enabled, is_software, is_in_round;
    GLuint queries[MAX_DISPATCHES][2];
    kernel_time *pending[MAX_DISPATCHES]; /* The kernel of each pair of queries. */
    int pending_count;
    double started;
    stretch current, slowest;
} timing;

static kernel_time *bound_kernel(void) {
    stretch *current = &timing.current;
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    for (int i = 0; i < current->kernel_count; i++) {
        if (current->kernels[i].program == program) {
            return &current->kernels[i];
        }
    }
    SDL_assert_release(current->kernel_count < MAX_KERNELS);
    kernel_time *added = &current->kernels[current->kernel_count++];
    *added = (kernel_time){.program = program};
    glGetObjectLabel(GL_PROGRAM, (GLuint)program, MAX_LABEL, NULL, added->label);
    return added;
}

static void add_dispatch(kernel_time *kernel, double ms) {
    kernel->ms += ms;
    kernel->dispatches++;
    timing.current.round_ms[SDL_min(timing.current.rounds, MAX_ROUNDS)] += ms;
}

static void read_queries(void) {
    for (int i = 0; i < timing.pending_count; i++) {
        GLuint64 start, end;
        glGetQueryObjectui64v(timing.queries[i][0], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(timing.queries[i][1], GL_QUERY_RESULT, &end);
        add_dispatch(timing.pending[i], (double)(end - start) * 1.0e-6);
    }
    timing.pending_count = 0;
}

/* A software renderer runs its compute shaders outside its timestamps, so it gets the wall time. */
static void before_dispatch(void) {
    if (timing.is_in_round && timing.is_software) {
        glFinish();
        timing.started = bench_seconds();
    } else if (timing.is_in_round) {
        glQueryCounter(timing.queries[timing.pending_count][0], GL_TIMESTAMP);
    }
}

static void after_dispatch(void) {
    if (timing.is_in_round && timing.is_software) {
        glFinish();
        add_dispatch(bound_kernel(), (bench_seconds() - timing.started) * 1.0e3);
    } else if (timing.is_in_round) {
        glQueryCounter(timing.queries[timing.pending_count][1], GL_TIMESTAMP);
        timing.pending[timing.pending_count++] = bound_kernel();
        if (timing.pending_count == MAX_DISPATCHES) {
            read_queries();
        }
    }
}

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    before_dispatch();
    glDispatchCompute(x, y, z);
    after_dispatch();
}

static void GLAD_API_PTR dispatch_indirect(GLintptr offset) {
    before_dispatch();
    glDispatchComputeIndirect(offset);
    after_dispatch();
}

void kernel_times_enable(bool is_software) {
    timing.is_enabled = true;
    timing.is_software = is_software;
    for (int i = 0; i < MAX_DISPATCHES; i++) {
        glGenQueries(2, timing.queries[i]);
    }
}

vxp_gl_function kernel_times_loader(const char *name) {
    if (timing.is_enabled && strcmp(name, "glDispatchCompute") == 0) {
        return (vxp_gl_function)dispatch;
    }
    if (timing.is_enabled && strcmp(name, "glDispatchComputeIndirect") == 0) {
        return (vxp_gl_function)dispatch_indirect;
    }
    return host_gl_loader(name);
}

void kernel_times_begin_round(void) {
    timing.is_in_round = timing.is_enabled;
}

void kernel_times_end_round(void) {
    read_queries();
    timing.current.rounds += timing.is_in_round;
    timing.is_in_round = false;
}

void kernel_times_end_stretch(void) {
    timing.current.median_ms = bench_median(timing.current.round_ms, SDL_min(timing.current.rounds, MAX_ROUNDS));
    if (timing.current.median_ms > timing.slowest.median_ms) {
        timing.slowest = timing.current;
    }
    timing.current = (stretch){0};
}

void kernel_times_print(FILE *stream) {
    const stretch *slowest = &timing.slowest;
    for (int i = 0; i < slowest->kernel_count; i++) {
        const kernel_time *kernel = &slowest->kernels[i];
        fprintf(stream, "%22s %9.4f ms  %5.1f x %s\n", "", kernel->ms / slowest->rounds,
                kernel->dispatches / slowest->rounds, kernel->label);
    }
    fflush(stream);
    timing.slowest = (stretch){0};
}
