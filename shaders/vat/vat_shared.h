#ifndef VXP_SHADERS_VAT_H
#define VXP_SHADERS_VAT_H

#include "lib/shared.h"

#define VAT_GROUP 256u

#define VAT_SOURCE_POSITIONS 0
#define VAT_SOURCE_NORMALS 1
#define VAT_POSITIONS 2
#define VAT_NORMALS 3
#define VAT_PLACES 4
#define VAT_FRAMES 5

SHARED_STRUCT(VatPlace) {
    f32x4 position_scale, rotation;
};

/* Streams are as in mesh/mesh_shared.h. */
SHARED_STRUCT(VatParams) {
    u32x4 source_positions, source_normals, positions, normals;
    u32 instance_vertices, vertex_count, pad0, pad1;
};

#endif
