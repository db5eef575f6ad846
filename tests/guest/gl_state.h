/* The GL state of a host that cleans up after nothing, and a record of all that the library could disturb. */
#ifndef TESTS_GUEST_GL_STATE_H
#define TESTS_GUEST_GL_STATE_H

#include "support/fixture.h"

enum { MAX_STATE_ITEMS = 1024 };

typedef struct gl_state_item {
    const char *name;
    int index;
    double values[4];
} gl_state_item;

typedef struct gl_state {
    size_t count;
    gl_state_item items[MAX_STATE_ITEMS];
} gl_state;

/* Sets every piece of state to an awkward value, or back to GL's default. */
void set_gl_state(bool is_odd);

void record_gl_state(gl_state *state);

/* Fails, naming `call` and the first item that differs. */
void assert_same_gl_state(const gl_state *before, const char *call);

#endif
