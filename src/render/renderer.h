/* The renderer: kernels draw into two images, and one triangle takes those to the host's framebuffer. */
#ifndef VXP_RENDER_RENDERER_H
#define VXP_RENDER_RENDERER_H

#include "field/field.h"
#include "gpu/raster.h"
#include "render/race.h"
#include "render/sprites.h"

#include "render/draw_shared.h"
#include "render/lights_shared.h"

#include <voxphys/draw.h>

typedef enum vxp_draw_kernel {
    VXP_DRAW_CLEAR,
    VXP_DRAW_START_SHADOWS,
    VXP_DRAW_TILES,
    VXP_DRAW_TERRAIN,
    VXP_DRAW_STRESS, /* Compiled when it is first shown. */
    VXP_DRAW_TERRAIN_SHADOWS,
    VXP_DRAW_FIELD_VIEW,
    VXP_DRAW_OCCLUDE,
    VXP_DRAW_RESOLVE,
    VXP_DRAW_LARGE_CUBES,
    VXP_DRAW_CONTACT,
    VXP_DRAW_SUNLIGHT,
    VXP_DRAW_LIGHT_MAPS,
    VXP_DRAW_SHADE,
    VXP_DRAW_KERNELS
} vxp_draw_kernel;

/* Each of these has a kernel for pools and one for voxels. */
typedef enum vxp_cube_pass {
    VXP_CUBE_SHADOWS,
    VXP_CUBE_DEPTHS,
    VXP_CUBE_COLORS,
    VXP_CUBE_SURFACES,
    VXP_CUBE_INSTANCES,
    VXP_CUBE_PASSES
} vxp_cube_pass;

/* Terrain's shadows are kept from frame to frame, and drawn again only where it has changed. */
typedef struct vxp_shadows {
    vxp_texture terrain_map, map;
    vxp_texture near_map; /* Debris and the host's casters near the camera, for sharp shadows. */
    vxp_buffer stale_patches;
    bool is_cast; /* In the last draw. */
    /* What the kept map shows: the sun's camera, the layers, and the atlas's picture log up to this cursor. */
    Camera sun;
    uint64_t mask, cursor;
    bool has_map;
    /* The box around the terrains in the sun's space, for the direction of the sun that it was measured with. */
    vxp_bounds terrain_box;
    vxp_vec3 to_sun;
    bool has_terrain_box;
} vxp_shadows;

typedef struct vxp_lights {
    vxp_texture table, maps;
    struct vxp_light_table *draft; /* The table before it is sent. */
} vxp_lights;

/* Kernels and images that a renderer's lighting does not need are NULL or none. */
typedef struct vxp_renderer_state {
    vxp_lighting lighting;
    const vxp_kernel *kernels[VXP_DRAW_KERNELS];
    const vxp_kernel *pool_kernels[VXP_CUBE_PASSES], *voxel_kernels[VXP_CUBE_PASSES];
    vxp_texture depths, colors, surfaces, identities, light_image;
    vxp_texture first_round_tiles, final_tiles; /* See shaders/render/hidden.glsl. */
    bool has_drawn;
    vxp_buffer large_cubes, stress;
    uint64_t stress_revision; /* What `stress` holds. */
    vxp_raster raster;
    vxp_shadows shadows;
    vxp_lights lights;
    vxp_sprites sprites;
    vxp_race race;
} vxp_renderer_state;

static inline bool vxp_renderer_has_lights(const vxp_renderer_state *renderer) {
    return renderer->lighting == VXP_LIGHTING_3D || renderer->lighting == VXP_LIGHTING_2D;
}

/* The vectors of one cube in the list of large ones. */
static inline size_t vxp_large_cube_vectors(const vxp_renderer_state *renderer) {
    return renderer->lighting == VXP_LIGHTING_GBUFFER ? 4 : 3;
}

extern const vxp_object_kind vxp_renderer_kind;

/* One draw in progress. `run` has the parameters and the target's images. */
typedef struct vxp_drawing {
    vxp_world *world;
    vxp_renderer_state *renderer;
    const vxp_draw_desc *desc;
    DrawParams params;
    vxp_dispatch run;
} vxp_drawing;

/* How far between the last two ticks the picture is. */
static inline float vxp_drawing_blend(const vxp_drawing *drawing) {
    return (float)fmax(drawing->world->spare_ticks, 0.0);
}

/* kernels.c */
vxp_result vxp_renderer_get_kernels(vxp_gpu *gpu, vxp_renderer_state *renderer);
vxp_result vxp_renderer_get_stress_kernel(vxp_gpu *gpu, vxp_renderer_state *renderer);

/* stress_view.c */
vxp_result vxp_stress_view_prepare(vxp_world *world, vxp_renderer_state *renderer);

/* renderer.c */
vxp_result vxp_renderer_make_room(vxp_gpu *gpu, vxp_renderer_state *renderer, int32_t width, int32_t height);

/* pixels.c: kernels with a thread for each pixel of an area, which runs from xy up to zw. */
i32x4 vxp_area_whole(const Camera *camera);
void vxp_draw_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area);
/* For a kernel that traces the terrains. `table` may be none. */
void vxp_trace_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area, vxp_buffer table);
/* The debug views. Returns whether there was any field. */
bool vxp_draw_fields(vxp_drawing *drawing);

/* cubes.c: every pool and set of voxels. The first two return whether there was any. */
bool vxp_draw_cubes(vxp_drawing *drawing, vxp_cube_pass pass);
bool vxp_draw_cube_depths(vxp_drawing *drawing);
void vxp_draw_cube_colors(vxp_drawing *drawing);
void vxp_draw_large_cubes(vxp_drawing *drawing);

/* sun.c: aims the sun's camera at the sphere or the terrains that shadows cover. False if there is nothing to cover. */
bool vxp_aim_sun(const vxp_drawing *drawing, Camera *sun);
/* Aims a camera that is `gain` times as fine as the sun's at a sphere in front of the eye. Returns `near_window` as
 * DrawParams has it. */
f32x4 vxp_aim_near_sun(const Camera *eye, float gain, float radius, const Camera *sun, Camera *near_sun);

/* lights.c. vxp_lights_prepare() leaves the draw's lights and their maps in the drawing. */
vxp_result vxp_lights_create(vxp_world *world, vxp_lights *lights, bool is_2d);
void vxp_lights_destroy(vxp_world *world, vxp_lights *lights);
vxp_result vxp_lights_check(vxp_world *world, const vxp_renderer_state *renderer, const vxp_draw_desc *desc);
void vxp_lights_prepare(vxp_drawing *drawing);

/* surfaces.c: what renderers with lights or a G-buffer do once each pixel has its surface. */
vxp_result vxp_surfaces_check(vxp_world *world, const vxp_draw_desc *desc);
void vxp_surfaces_set_params(vxp_drawing *drawing);
void vxp_surfaces_finish(vxp_drawing *drawing, bool has_any);

/* shadows.c. Leaves the sun's camera and the map in the drawing. `casters` may be NULL. */
struct vxp_depth_view_state;
void vxp_draw_shadows(vxp_drawing *drawing, const struct vxp_depth_view_state *casters);

#endif
