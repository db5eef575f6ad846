/* A depth view: the library's own copy of surfaces that the host drew. */
#ifndef VXP_DEPTH_VIEW_H
#define VXP_DEPTH_VIEW_H

#include "base/objects.h"
#include "gpu/depth_copy.h"
#include "gpu/dispatch.h"

#include "depth/depth_shared.h"

#include <voxphys/depth.h>

typedef struct vxp_depth_textures {
    vxp_texture surface;
    vxp_texture own_tiles, tiles; /* Before and after widening. */
} vxp_depth_textures;

typedef struct vxp_depth_view_state {
    uint64_t id;
    vxp_depth_view_desc desc;
    const vxp_kernel *capture, *capture_multisample, *widen;
    vxp_depth_textures textures;
    vxp_depth_copy copy;
    Camera camera;
    uint64_t captures; /* So far. */
} vxp_depth_view_state;

extern const vxp_object_kind vxp_depth_view_kind;

#endif
