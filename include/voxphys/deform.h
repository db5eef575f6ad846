/* Deformers: a stack of displacements that turns one mesh into another on the GPU. All is in the mesh's own space. */
#ifndef VOXPHYS_DEFORM_H
#define VOXPHYS_DEFORM_H

#include "mesh.h"

#define VXP_MAX_DISPLACEMENTS 16u
#define VXP_MAX_HEIGHT_DISPLACEMENTS 4u
#define VXP_MAX_GLSL_BYTES (1u << 20)
#define VXP_MAX_DEFORM_TIME 1.0e12 /* Seconds, either side of zero. */

typedef enum vxp_displacement_kind {
    VXP_DISPLACE_WAVE = 1,   /* A sine wave that travels along `axis`. */
    VXP_DISPLACE_NOISE = 2,  /* Smooth noise from -1 to 1 that drifts along `axis`. */
    VXP_DISPLACE_HEIGHT = 3, /* The red channel of `gl_texture` at the vertex's UV, filtered and repeated. */
    VXP_DISPLACE_RIPPLE = 4, /* Rings that spread from `center`, from `start_time` on. */
    VXP_DISPLACE_GLSL = 5    /* The deformer's own function, which is given `values` and the layer's time. */
} vxp_displacement_kind;

/* One layer of the stack. It moves a vertex from where the layers before it left it, by amplitude * its value. */
typedef struct vxp_displacement {
    uint32_t cookie;
    vxp_displacement_kind kind; /* Default VXP_DISPLACE_WAVE. */
    float amplitude;            /* Units. Default 0.1. */
    bool along_normal;          /* Move along the surface's normal rather than along `direction`. Default true. */
    vxp_vec3 direction;         /* Normalized by the library. Default (0, 1, 0). */
    vxp_vec3 axis;              /* Normalized by the library. Default (1, 0, 0). */
    float wavelength;           /* Units from crest to crest, or between the features of noise. Default 1. */
    float speed;                /* At which waves, noise and ripples travel, in units per second. Default 1. */
    vxp_vec3 center;            /* Of a ripple. Default zero. */
    double start_time;          /* Seconds: the layer's own time is the update's time less this. Default 0. */
    float decay;                /* A ripple fades by exp(-decay * its own time). Per second; default 1. */
    uint32_t gl_texture;        /* A GL_TEXTURE_2D of yours, borrowed and read at every update. Default 0. */
    float values[4];            /* Passed to the GLSL function. Default zero. */
} vxp_displacement;

typedef enum vxp_shading {
    VXP_SHADING_SMOOTH = 1, /* The output has the source's vertices and indices. */
    VXP_SHADING_FLAT = 2    /* The output has three vertices a triangle, and no indices. */
} vxp_shading;

typedef struct vxp_deformer_desc {
    uint32_t cookie;
    /* Required, and read at every update; it may be another deformer's output. Vertices that coincide in it when the
     * deformer is created move as one. Its triangles must stay the same. */
    vxp_mesh source;
    vxp_shading shading; /* Default VXP_SHADING_SMOOTH. */
    /* Coinciding vertices share a smooth normal if the source gives them the same one. If it has no normals, they do
     * where their faces differ by less than this. Radians, 0 to pi; default 0.87 (50 degrees). */
    float crease_angle;
    const vxp_displacement *displacements; /* The first stack. Default none. */
    uint32_t displacement_count;
    /* Defines `vec3 displace(vec3 position, vec3 normal, vec2 uv, float time, vec4 values)`, which returns the new
     * position, for layers of VXP_DISPLACE_GLSL. A compile error has this text's line numbers. Default NULL. */
    const char *glsl;
    /* Where to write, three floats a vertex, in GL buffers of yours; the bytes between are left alone. Default absent:
     * buffers of the library's. */
    vxp_stream output_positions, output_normals;
} vxp_deformer_desc;

typedef struct vxp_deformer_info {
    vxp_mesh mesh; /* The output, which the deformer owns. It has the source's UVs, colours and materials. */
} vxp_deformer_info;

VXP_API vxp_displacement vxp_displacement_default(void);
VXP_API vxp_deformer_desc vxp_deformer_desc_default(void);

/* The output starts as that of an update at time 0. */
VXP_API vxp_result vxp_deformer_create(vxp_world *world, const vxp_deformer_desc *desc, vxp_deformer *deformer);
VXP_API vxp_result vxp_deformer_destroy(vxp_world *world, vxp_deformer deformer);
VXP_API vxp_result vxp_deformer_get_info(vxp_world *world, vxp_deformer deformer, vxp_deformer_info *info);

/* Replaces the stack, from the next update on. */
VXP_API vxp_result vxp_deformer_set_displacements(vxp_world *world, vxp_deformer deformer,
                                                  const vxp_displacement *displacements, uint32_t count);

/* A lasting dent, from the next update on: the surface at `center` moves by `push`, fading smoothly to nothing at
 * `radius`. Dents add up without limit, and lie under the stack. */
VXP_API vxp_result vxp_deformer_add_dent(vxp_world *world, vxp_deformer deformer, vxp_vec3 center, float radius,
                                         vxp_vec3 push);
VXP_API vxp_result vxp_deformer_clear_dents(vxp_world *world, vxp_deformer deformer);

/* Writes the output for `time`, in seconds. The host can draw it at once. Update a chain from its source onwards. */
VXP_API vxp_result vxp_deformer_update(vxp_world *world, vxp_deformer deformer, double time);

#endif
