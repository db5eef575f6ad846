/* The tour marks each argument with the kinds of bad value that it must refuse. Each mark offers a few; the one
 * numbered `t->spoiled`, if any, is put in for one attempt. */
#ifndef TESTS_GUEST_SPOIL_H
#define TESTS_GUEST_SPOIL_H

#include "guest/tour.h"

typedef enum spoil_kind {
    SPOIL_FINITE,   /* Floats: NaN and both infinities in each. */
    SPOIL_POSITIVE, /* Floats: those, and a negative one. */
    SPOIL_TIME,     /* A double. */
    SPOIL_BOUNDED,  /* 32-bit integers, enums and GL names: -1 and INT32_MAX in each. */
    SPOIL_SIZE,     /* A size_t. */
    SPOIL_ZERO,     /* A cookie or a pointer. */
    SPOIL_HANDLE    /* Null, stale, and of another world. */
} spoil_kind;

/* Returns whether it has changed the place. */
bool spoil(tour *t, const char *name, void *place, size_t size, spoil_kind kind);
void undo_spoiling(tour *t);

/* These take a variable, or a member of one, and evaluate to it. */
#define MARK(place, kind) (*(spoil(t, #place, &(place), sizeof(place), kind), &(place)))
#define FINITE(place) MARK(place, SPOIL_FINITE)
#define POSITIVE(place) MARK(place, SPOIL_POSITIVE)
#define TIME(place) MARK(place, SPOIL_TIME)
#define BOUNDED(place) MARK(place, SPOIL_BOUNDED)
#define SIZE(place) MARK(place, SPOIL_SIZE)
#define HANDLE(place) MARK(place, SPOIL_HANDLE)

bool spoil_pointer(tour *t, const char *name);
#define POINTER(pointer) (spoil_pointer(t, #pointer) ? NULL : (pointer))
#define WORLD POINTER(t->world)

/* For the members of a desc: `DESC(desc, IS(FINITE, desc.radius), ...)` evaluates to its address. */
#define IS(kind, place) spoil(t, #place, &(place), sizeof(place), SPOIL_##kind)
#define IS_SET(pointer) spoil(t, #pointer, (void *)&(pointer), sizeof(void *), SPOIL_ZERO)
#define DESC(desc, ...) (IS(ZERO, (desc).cookie), __VA_ARGS__, POINTER(&(desc)))

/* Shared by several calls. */
const vxp_launch_desc *marked_launch(tour *t, vxp_launch_desc *launch);
const vxp_emit_desc *marked_emit(tour *t, vxp_emit_desc *emit);
void mark_camera(tour *t, vxp_camera *camera);

#endif
