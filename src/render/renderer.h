/* The renderer: kernels draw into two images, and one triangle takes those to the host's framebuffer. */
#ifndef VXP_RENDER_RENDERER_H
#define VXP_RENDER_RENDERER_H

#include "field/field.h"
#include "gpu/raster.h"

#include "render/draw_shared.h"

#include <voxphys/draw.h>

typedef enum vxp_draw_kernel {
    VXP_DRAW_CLEAR,
    VXP_DRAW_CLEAR_SHADOWS,
    VXP_DRAW_START_SHADOWS,
    VXP_DRAW_TERRAIN_3D,
    VXP_DRAW_TERRAIN_SHADOWS,
    VXP_DRAW_TERRAIN_2D,
    VXP_DRAW_OCCLUDE,
    VXP_DRAW_RESOLVE,
    VXP_DRAW_LARGE_CUBES,
    /* Each of these is for pools, and the one after it for voxels. */
    VXP_DRAW_CUBE_SHADOWS,
    VXP_DRAW_CUBE_DEPTHS = VXP_DRAW_CUBE_SHADOWS + 2,
    VXP_DRAW_CUBE_COLORS = VXP_DRAW_CUBE_DEPTHS + 2,
    VXP_DRAW_ALL_CUBES = VXP_DRAW_CUBE_COLORS + 2,
    VXP_DRAW_KERNELS = VXP_DRAW_ALL_CUBES + 2
} vxp_draw_kernel;

enum { VXP_CACHED_TERRAINS = 16 };

/* Terrain's shadows are kept from frame to frame, and drawn again only where it has changed. */
typedef struct vxp_shadows {
    vxp_texture terrain_map, map;
    Camera sun;
    bool is_cast; /* In the last draw. */
    struct {
        uint64_t id, revision;
        vxp_pose pose;
    } terrains[VXP_CACHED_TERRAINS];
    size_t terrain_count;
} vxp_shadows;

typedef struct vxp_renderer_state {
    const vxp_kernel *kernels[VXP_DRAW_KERNELS];
    vxp_texture depths, colors;
    vxp_buffer large_cubes;
    vxp_raster raster;
    vxp_shadows shadows;
} vxp_renderer_state;

extern const vxp_object_kind vxp_renderer_kind;

/* One draw in progress. `run` has the parameters and the target's images. */
typedef struct vxp_drawing {
    vxp_world *world;
    vxp_renderer_state *renderer;
    const vxp_draw_desc *desc;
    DrawParams params;
    vxp_dispatch run;
} vxp_drawing;

/* renderer.c */
vxp_result vxp_renderer_make_room(vxp_gpu *gpu, vxp_renderer_state *renderer, int32_t width, int32_t height);

/* terrain.c. Areas are pixels, from xy up to zw. */
const vxp_field_state *vxp_drawing_next_field(const vxp_drawing *drawing, size_t *cursor);
i32x4 vxp_area_whole(const Camera *camera);
i32x4 vxp_area_of(const Camera *camera, vxp_bounds bounds);
void vxp_draw_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area);
void vxp_draw_field(vxp_drawing *drawing, vxp_draw_kernel kernel, const vxp_field_state *field, i32x4 within);

/* cubes.c: every pool and set of voxels, with one of the paired kernels. Returns whether there was any. */
bool vxp_draw_cubes(vxp_drawing *drawing, vxp_draw_kernel kernel);
void vxp_draw_large_cubes(vxp_drawing *drawing);

/* shadows.c. Leaves the sun's camera and the map in the drawing. `casters` may be NULL. */
struct vxp_depth_view_state;
void vxp_draw_shadows(vxp_drawing *drawing, const struct vxp_depth_view_state *casters);

#endif
