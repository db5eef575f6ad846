/* Reads the bytes of a .vox file. Reading past the end gives zeros and sets `is_damaged`, so that a chunk is checked
 * once, after it is read. */
#ifndef VXP_IO_VOX_CURSOR_H
#define VXP_IO_VOX_CURSOR_H

#include "io/common.h"

#include <string.h>

typedef struct vox_cursor {
    const uint8_t *at;
    size_t left;
    bool is_damaged;
} vox_cursor;

static inline vox_cursor vox_take(vox_cursor *from, size_t count, size_t item_size) {
    if (count > from->left / item_size) {
        *from = (vox_cursor){from->at, 0, true};
        return *from;
    }
    const vox_cursor part = {from->at, count * item_size, false};
    from->at += part.left;
    from->left -= part.left;
    return part;
}

static inline int32_t vox_take_int(vox_cursor *from) {
    const vox_cursor part = vox_take(from, 1, 4);
    return part.is_damaged ? 0 : (int32_t)vxp_read_u32(part.at);
}

/* A count, and that many items. */
static inline vox_cursor vox_take_array(vox_cursor *from, size_t item_size) {
    return vox_take(from, (uint32_t)vox_take_int(from), item_size);
}

static inline bool vox_is_text(vox_cursor text, const char *expected) {
    return text.left == strlen(expected) && memcmp(text.at, expected, text.left) == 0;
}

#endif
