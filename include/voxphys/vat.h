/* Vertex animation textures: baked motion, played on the GPU into a mesh. io_vat.h loads them, and recorder.h bakes
 * them. */
#ifndef VOXPHYS_VAT_H
#define VOXPHYS_VAT_H

#include "mesh.h"

#define VXP_MAX_VAT_FRAMES 65536u
/* Frames times tracks. A key takes 16 bytes on the GPU, and a rigid key takes 32. */
#define VXP_MAX_VAT_KEYS (1u << 26)
#define VXP_MAX_VAT_CLIPS 1024u
#define VXP_MAX_VAT_INSTANCES (1u << 18) /* Their total vertices must also stay within VXP_MAX_VERTICES. */

/* What a key's position means. */
typedef enum vxp_vat_kind {
    VXP_VAT_OFFSETS = 1,  /* It is added to the vertex. */
    VXP_VAT_ABSOLUTE = 2, /* It replaces the vertex. */
    VXP_VAT_RIGID = 3,    /* It is the position of the piece's pivot, about which the piece rotates and scales. */
    VXP_VAT_FLUID = 4     /* It replaces the vertex, and frames are unrelated, so they are never blended. */
} vxp_vat_kind;

typedef enum vxp_loop {
    VXP_LOOP_AS_CLIP = 0,  /* For an instance: use the loop mode of its clip. */
    VXP_LOOP_REPEAT = 1,   /* The last frame blends into the first. */
    VXP_LOOP_CLAMP = 2,    /* The first and the last frame are held. */
    VXP_LOOP_PING_PONG = 3 /* Forwards, then backwards. */
} vxp_loop;

typedef struct vxp_vat_clip {
    const char *name;
    uint32_t first_frame, frame_count;
    float frame_rate; /* Frames per second. */
    vxp_loop loop;
} vxp_vat_clip;

/* An animation in CPU memory. Each vertex follows a track, which has a key in every frame. The index of that key in the
 * arrays below is `frame * track_count + track`. Vertices may share a track, as the vertices of one rigid piece do. */
typedef struct vxp_vat_data {
    uint32_t cookie;
    vxp_vat_kind kind; /* Default VXP_VAT_OFFSETS. */
    uint32_t frame_count, track_count;
    float frame_rate;          /* Frames per second. Default 30. */
    uint32_t vertex_count;     /* The number of vertices in the animated mesh. */
    const uint32_t *tracks;    /* One per vertex. Default NULL: vertex i follows track i. */
    const vxp_vec3 *positions; /* One per key. Required. */
    /* One per key; not for rigid data. If a normal is absent or zero, the mesh's own normal is used. */
    const vxp_vec3 *normals;
    const vxp_quat *rotations; /* One per key; required for rigid data. */
    const float *scales;       /* One per key, 0 or more; for rigid data. 0 hides the piece. Default NULL: 1. */
    const vxp_vec3 *pivots;    /* One per track, in the mesh's space; for rigid data. Default NULL: the origin. */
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
    bool interpolate;         /* Blend between frames, with slerp for rotations. Default true. */
    /* Streams in your GL buffers that receive three floats per vertex. Other bytes are not changed. By default the
     * library uses its own buffers. */
    vxp_stream output_positions, output_normals;
} vxp_vat_desc;

/* One member of a crowd. At an update's `time`, it is `time * speed + time_offset` seconds into its clip. */
typedef struct vxp_vat_instance {
    uint32_t cookie;
    uint32_t clip;      /* Default 0. */
    vxp_loop loop;      /* Default VXP_LOOP_AS_CLIP. */
    float speed;        /* Negative plays backwards. Default 1. */
    double time_offset; /* Seconds. Default 0. */
    vxp_pose pose;      /* Default: the origin. */
    float scale;        /* 0 or more; 0 hides it. Default 1. */
} vxp_vat_instance;

typedef struct vxp_vat_info {
    /* The output, which the player owns, with the source's UVs, colours and materials. The triangles of instance i
     * start at i * instance_triangles. */
    vxp_mesh mesh;
    uint32_t instance_count, instance_triangles, clip_count;
    uint32_t gl_texture; /* A GL_TEXTURE_2D for the usampler2D of vxp_vat_glsl(). The player owns it. */
} vxp_vat_info;

VXP_API vxp_vat_data vxp_vat_data_default(void);
VXP_API vxp_vat_desc vxp_vat_desc_default(void);
VXP_API vxp_vat_instance vxp_vat_instance_default(void);

/* Every instance starts with the defaults. The initial output is that of an update at time 0. */
VXP_API vxp_result vxp_vat_create(vxp_world *world, const vxp_vat_desc *desc, vxp_vat *vat);
VXP_API vxp_result vxp_vat_destroy(vxp_world *world, vxp_vat vat);
VXP_API vxp_result vxp_vat_get_info(vxp_world *world, vxp_vat vat, vxp_vat_info *info);

/* Returns the number of the first clip with that name. */
VXP_API vxp_result vxp_vat_find_clip(vxp_world *world, vxp_vat vat, const char *name, uint32_t *clip);

/* Replaces `count` instances starting at number `first`. The change applies from the next update. */
VXP_API vxp_result vxp_vat_set_instances(vxp_world *world, vxp_vat vat, uint32_t first,
                                         const vxp_vat_instance *instances, uint32_t count);

/* Writes the output for `time`, in seconds. The host can draw, deform or voxelize it immediately. */
VXP_API vxp_result vxp_vat_update(vxp_world *world, vxp_vat vat, double time);

/* GLSL 3.30 source for hosts that animate in their own vertex shader, to put after a #version line. The string is
 * static, and its comments describe the functions. */
VXP_API const char *vxp_vat_glsl(void);

#endif
