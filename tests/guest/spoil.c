#include "guest/spoil.h"

/* Which of `count` more offers is to be taken, or -1. */
static int take_offer(tour *t, const char *name, size_t count) {
    const int choice = t->spoiled - t->offered;
    t->offered += (int)count;
    if (choice < 0 || choice >= (int)count) {
        return -1;
    }
    t->spoiled_name = name;
    return choice;
}

/* Offers each of the bad values for each item of the place. */
static bool offer(tour *t, const char *name, void *place, size_t size, const void *bad, size_t bad_count,
                  size_t item_size) {
    const int choice = take_offer(t, name, size / item_size * bad_count);
    if (choice < 0) {
        return false;
    }
    t->spoiled_place = (char *)place + (size_t)choice / bad_count * item_size;
    t->spoiled_size = item_size;
    memcpy(t->original, t->spoiled_place, item_size);
    memcpy(t->spoiled_place, (const char *)bad + (size_t)choice % bad_count * item_size, item_size);
    return true;
}

bool spoil(tour *t, const char *name, void *place, size_t size, spoil_kind kind) {
    const float floats[] = {NAN, INFINITY, -INFINITY, -3.0f};
    const double doubles[] = {NAN, INFINITY, -INFINITY};
    const int32_t integers[] = {-1, INT32_MAX};
    const size_t sizes[] = {SIZE_MAX, SIZE_MAX / 2 + 1};
    const uint64_t ids[] = {0, t->stale_id, t->foreign_id};
    switch (kind) {
    case SPOIL_FINITE:
    case SPOIL_POSITIVE:
        return offer(t, name, place, size, floats, kind == SPOIL_FINITE ? 3 : 4, sizeof *floats);
    case SPOIL_TIME:
        return offer(t, name, place, size, doubles, COUNT_OF(doubles), sizeof *doubles);
    case SPOIL_BOUNDED:
        return offer(t, name, place, size, integers, COUNT_OF(integers), sizeof *integers);
    case SPOIL_SIZE:
        return offer(t, name, place, size, sizes, COUNT_OF(sizes), sizeof *sizes);
    case SPOIL_ZERO:
        return offer(t, name, place, size, ids, 1, size);
    case SPOIL_HANDLE:
        return offer(t, name, place, size, ids, COUNT_OF(ids), sizeof *ids);
    }
    return false;
}

bool spoil_pointer(tour *t, const char *name) {
    return take_offer(t, name, 1) == 0;
}

void undo_spoiling(tour *t) {
    if (t->spoiled_place != NULL) {
        memcpy(t->spoiled_place, t->original, t->spoiled_size);
        t->spoiled_place = NULL;
    }
}

const vxp_launch_desc *marked_launch(tour *t, vxp_launch_desc *launch) {
    IS(ZERO, launch->cookie), IS(HANDLE, launch->pool), IS(FINITE, launch->velocity), IS(FINITE, launch->speed);
    IS(POSITIVE, launch->scatter), IS(FINITE, launch->spin), IS(POSITIVE, launch->life), IS(BOUNDED, launch->style);
    return launch;
}

const vxp_emit_desc *marked_emit(tour *t, vxp_emit_desc *emit) {
    return DESC(*emit, IS(FINITE, emit->pose), IS(BOUNDED, emit->shape), IS(POSITIVE, emit->half_extents),
                IS(POSITIVE, emit->size));
}

void mark_camera(tour *t, vxp_camera *camera) {
    IS_SET(camera->view), IS_SET(camera->projection), IS(BOUNDED, camera->clip_depth);
    IS(BOUNDED, camera->x), IS(BOUNDED, camera->y), IS(BOUNDED, camera->width), IS(BOUNDED, camera->height);
}
