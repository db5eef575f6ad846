/* Vertex animation textures: baked motion, played on the GPU into a mesh. io_vat.h loads, and recorder.h bakes. */
#ifndef VOXPHYS_VAT_H
#define VOXPHYS_VAT_H

#include "mesh.h"

#define VXP_MAX_VAT_FRAMES 65536u
#define VXP_MAX_VAT_KEYS (1u << 26) /* Frames times tracks. A key takes 16 bytes on the GPU, and a rigid one 32. */
#define VXP_MAX_VAT_CLIPS 1024u
#define VXP_MAX_VAT_INSTANCES (1u << 18) /* Together they must also stay within VXP_MAX_VERTICES. */

/* What a key's position means. */
typedef enum vxp_vat_kind {
    VXP_VAT_OFFSETS = 1,  /* It is added to the vertex. */
    VXP_VAT_ABSOLUTE = 2, /* It replaces the vertex. */
    VXP_VAT_RIGID = 3,    /* It is where the piece's pivot goes; the piece turns and scales about that. */
    VXP_VAT_FLUID = 4     /* It replaces the vertex, and frames are unrelated, so they are never blended. */
} vxp_vat_kind;

typedef enum vxp_loop {
    VXP_LOOP_AS_CLIP = 0,  /* For an instance: as its clip says. */
    VXP_LOOP_REPEAT = 1,   /* The last frame blends into the first. */
    VXP_LOOP_CLAMP = 2,    /* The first and the last frame are held. */
    VXP_LOOP_PING_PONG = 3 /* Forwards, then backwards. */
} vxp_loop;

typedef struct vxp_vat_clip {
    const char *name;
    uint32_t first_frame, frame_count;
    float frame_rate; /* Frames a second. */
    vxp_loop loop;
} vxp_vat_clip;

/* An animation in CPU memory. Each vertex follows a track, which has a key in every frame: key `frame * track_count +
 * track` of the arrays below. Vertices may share a track, as those of one rigid piece do. */
typedef struct vxp_vat_data {
    uint32_t cookie;
    vxp_vat_kind kind; /* Default VXP_VAT_OFFSETS. */
    uint32_t frame_count, track_count;
    float frame_rate;          /* Frames a second. Default 30. */
    uint32_t vertex_count;     /* Of the mesh that it animates. */
    const uint32_t *tracks;    /* One a vertex. Default NULL: vertex i follows track i. */
    const vxp_vec3 *positions; /* One a key. Required. */
    const vxp_vec3 *normals;   /* One a key; not for rigid. Where absent or zero, the mesh's own normal is kept. */
    const vxp_quat *rotations; /* One a key; required for rigid. */
    const float *scales;       /* One a key, 0 or more; for rigid. 0 hides the piece. Default NULL: 1. */
    const vxp_vec3 *pivots;    /* One a track, in the mesh's space; for rigid. Default NULL: the origin. */
    const vxp_vat_clip *clips; /* Default none: one repeating clip of all frames at frame_rate, named "all". */
    uint32_t clip_count;
} vxp_vat_data;

/* An animation with its mesh, as the loader and the recorder give it. */
typedef struct vxp_vat_asset {
    vxp_mesh_desc mesh;
    vxp_vat_data data;
} vxp_vat_asset;

typedef struct vxp_vat_desc {
    uint32_t cookie;
    vxp_mesh source;          /* Required, and read at every update. It needs normals unless the data has them. */
    const vxp_vat_data *data; /* Required. */
    uint32_t instance_count;  /* Copies of the mesh in the output. Default 1. */
    bool interpolate;         /* Blend between frames, rotations by slerp. Default true. */
    /* Where to write, three floats a vertex, in GL buffers of yours; the bytes between are left alone. Default absent:
     * buffers of the library's. */
    vxp_stream output_positions, output_normals;
} vxp_vat_desc;

/* One of a crowd. At an update's `time` it is `time * speed + time_offset` seconds into its clip. */
typedef struct vxp_vat_instance {
    uint32_t cookie;
    uint32_t clip;      /* Default 0. */
    vxp_loop loop;      /* Default VXP_LOOP_AS_CLIP. */
    float speed;        /* Negative plays backwards. Default 1. */
    double time_offset; /* Seconds. Default 0. */
    vxp_pose pose;      /* Default: no move. */
    float scale;        /* 0 or more; 0 hides it. Default 1. */
} vxp_vat_instance;

typedef struct vxp_vat_info {
    /* The output, which the player owns, with the source's UVs, colours and materials. Instance i has the triangles
     * from i * instance_triangles on. */
    vxp_mesh mesh;
    uint32_t instance_count, instance_triangles, clip_count;
    uint32_t gl_texture; /* A GL_TEXTURE_2D for the usampler2D of vxp_vat_glsl(). Borrowed for the player's life. */
} vxp_vat_info;

VXP_API vxp_vat_data vxp_vat_data_default(void);
VXP_API vxp_vat_desc vxp_vat_desc_default(void);
VXP_API vxp_vat_instance vxp_vat_instance_default(void);

/* Every instance starts as the default one, and the output as that of an update at time 0. */
VXP_API vxp_result vxp_vat_create(vxp_world *world, const vxp_vat_desc *desc, vxp_vat *vat);
VXP_API vxp_result vxp_vat_destroy(vxp_world *world, vxp_vat vat);
VXP_API vxp_result vxp_vat_get_info(vxp_world *world, vxp_vat vat, vxp_vat_info *info);

/* The number of the first clip with that name. */
VXP_API vxp_result vxp_vat_find_clip(vxp_world *world, vxp_vat vat, const char *name, uint32_t *clip);

/* Replaces `count` instances from number `first` on, as of the next update. */
VXP_API vxp_result vxp_vat_set_instances(vxp_world *world, vxp_vat vat, uint32_t first,
                                         const vxp_vat_instance *instances, uint32_t count);

/* Writes the output for `time`, in seconds. The host can draw, deform or voxelize it at once. */
VXP_API vxp_result vxp_vat_update(vxp_world *world, vxp_vat vat, double time);

/* GLSL 3.30 source for hosts that animate in their own vertex shader, to put after a #version line. Static text; its
 * comments describe the functions. */
VXP_API const char *vxp_vat_glsl(void);

#endif
