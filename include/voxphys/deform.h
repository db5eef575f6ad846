/* Deformers: a stack of displacements that turns one mesh into another on the GPU. All coordinates are in the mesh's
 * own space. */
#ifndef VOXPHYS_DEFORM_H
#define VOXPHYS_DEFORM_H

#include "mesh.h"

#define VXP_MAX_DISPLACEMENTS 16u
#define VXP_MAX_HEIGHT_DISPLACEMENTS 4u
#define VXP_MAX_GLSL_BYTES (1u << 20)
#define VXP_MAX_DEFORM_TIME 1.0e12 /* The largest positive or negative time, in seconds. */

typedef enum vxp_displacement_kind {
    VXP_DISPLACE_WAVE = 1,   /* A sine wave that travels along `axis`. */
    VXP_DISPLACE_NOISE = 2,  /* Smooth noise from -1 to 1 that drifts along `axis`. */
    VXP_DISPLACE_HEIGHT = 3, /* The red channel of `gl_texture` at the vertex's UV, filtered and repeated. */
    VXP_DISPLACE_RIPPLE = 4, /* Rings that spread from `center`, starting at `start_time`. */
    VXP_DISPLACE_GLSL = 5    /* The deformer's own function, which gets `values` and the displacement's time. */
} vxp_displacement_kind;

/* One entry of the stack. It moves a vertex by its amplitude times its value, after the earlier entries have moved
 * it. */
typedef struct vxp_displacement {
    uint32_t cookie;
    vxp_displacement_kind kind; /* Default VXP_DISPLACE_WAVE. */
    float amplitude;            /* Units. Default 0.1. */
    bool along_normal;          /* Move along the surface's normal rather than along `direction`. Default true. */
    vxp_vec3 direction;         /* The library normalizes it. Default (0, 1, 0). */
    vxp_vec3 axis;              /* The library normalizes it. Default (1, 0, 0). */
    float wavelength;           /* Units from crest to crest, or between the features of noise. Default 1. */
    float speed;                /* The speed of waves, noise and ripples, in units per second. Default 1. */
    vxp_vec3 center;            /* The centre of a ripple. Default zero. */
    double start_time;          /* In seconds. The displacement's time is the update's time minus this. Default 0. */
    float decay;                /* A ripple fades by exp(-decay * its own time). Per second; default 1. */
    uint32_t gl_texture;        /* Your GL_TEXTURE_2D, which is read at every update. Default 0. */
    float values[4];            /* Passed to the GLSL function. Default zero. */
} vxp_displacement;

typedef enum vxp_shading {
    VXP_SHADING_SMOOTH = 1, /* The output has the source's vertices and indices. */
    VXP_SHADING_FLAT = 2    /* The output has three vertices per triangle, and no indices. */
} vxp_shading;

typedef struct vxp_deformer_desc {
    uint32_t cookie;
    /* Required. Every update reads it, and it may be another deformer's output. Vertices that have the same position
     * when the deformer is created move together. The source's triangles must stay the same. */
    vxp_mesh source;
    vxp_shading shading; /* Default VXP_SHADING_SMOOTH. */
    /* Vertices at the same position share a smooth normal if they have the same normal in the source. If the source has
     * no normals, they share one if the angle between their faces is less than this. Radians, 0 to pi; default 0.87 (50
     * degrees). */
    float crease_angle;
    const vxp_displacement *displacements; /* The initial stack. Default none. */
    uint32_t displacement_count;
    /* Defines `vec3 displace(vec3 position, vec3 normal, vec2 uv, float time, vec4 values)`, which returns the new
     * position, for displacements of VXP_DISPLACE_GLSL. A compile error has this text's line numbers. Default NULL. */
    const char *glsl;
    /* Streams in your GL buffers that receive three floats per vertex. Other bytes are not changed. By default the
     * library uses its own buffers. */
    vxp_stream output_positions, output_normals;
} vxp_deformer_desc;

typedef struct vxp_deformer_info {
    vxp_mesh mesh; /* The output, which the deformer owns. It has the source's UVs, colours and materials. */
} vxp_deformer_info;

VXP_API vxp_displacement vxp_displacement_default(void);
VXP_API vxp_deformer_desc vxp_deformer_desc_default(void);

/* The initial output is that of an update at time 0. */
VXP_API vxp_result vxp_deformer_create(vxp_world *world, const vxp_deformer_desc *desc, vxp_deformer *deformer);
VXP_API vxp_result vxp_deformer_destroy(vxp_world *world, vxp_deformer deformer);
VXP_API vxp_result vxp_deformer_get_info(vxp_world *world, vxp_deformer deformer, vxp_deformer_info *info);

/* Replaces the stack, starting with the next update. */
VXP_API vxp_result vxp_deformer_set_displacements(vxp_world *world, vxp_deformer deformer,
                                                  const vxp_displacement *displacements, uint32_t count);

/* Adds a permanent dent, starting with the next update. The surface at `center` moves by `push`, and the effect fades
 * smoothly to zero at `radius`. Any number of dents add up, and they are applied before the stack. */
VXP_API vxp_result vxp_deformer_add_dent(vxp_world *world, vxp_deformer deformer, vxp_vec3 center, float radius,
                                         vxp_vec3 push);
VXP_API vxp_result vxp_deformer_clear_dents(vxp_world *world, vxp_deformer deformer);

/* Writes the output for `time`, in seconds. The host can draw it immediately. Update chained deformers in order,
 * starting at the source. */
VXP_API vxp_result vxp_deformer_update(vxp_world *world, vxp_deformer deformer, double time);

#endif
