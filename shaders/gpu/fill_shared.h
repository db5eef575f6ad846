/* The fill kernel's interface between C and GLSL. */
#ifndef VXP_SHADERS_FILL_H
#define VXP_SHADERS_FILL_H

#include "lib/shared.h"

#define FILL_GROUP 256u

SHARED_STRUCT(FillParams) {
    u32 word;
    u32 item_count; /* Of 16 bytes each. */
    u32 pad0, pad1;
};

#endif
