/* A GL loader and an allocator that count what the library does, and can make it fail. */
#ifndef TESTS_GUEST_SPY_H
#define TESTS_GUEST_SPY_H

#include "support/fixture.h"

typedef struct spy_counts {
    int calls;      /* Of all the wrapped GL functions. */
    int blocking;   /* Calls that wait for the GPU. */
    int link_waits; /* Questions that wait for the compiler. */
    int compiles, gl_allocations, cpu_allocations;
} spy_counts;

typedef struct spy_state {
    spy_counts counts;
    int gl_objects, cpu_blocks; /* Alive now. */
    /* The allocation that brings its count to this fails. 0 fails none. */
    int failing_gl_allocation, failing_cpu_allocation;
    bool holds_fences;    /* Fences and queries stay pending, except for a wait. */
    bool refuses_shaders; /* Every shader's source is replaced with a syntax error. */
    bool reports_reset;   /* As a robust context does after the GPU has hung. */
    bool checks_limits;   /* Going past one of GL 4.3's guarantees fails the test. */
    void (*see_shader)(GLenum stage, const char *source);
} spy_state;

extern spy_state spy;

/* Zeroes the spy, and returns a desc that reports to it. */
vxp_world_desc spy_world_desc(void);

/* For spy.c: each fails the test if what is bound or linked needs more than GL 4.3 guarantees. */
void check_program_limits(GLuint program);
void check_storage_binding(GLuint slot);
void check_groups(GLuint x, GLuint y, GLuint z);

#endif
