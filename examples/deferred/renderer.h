/* The host's own deferred renderer. The library lends it GL buffers, and writes into its G-buffer. */
#ifndef DEFERRED_RENDERER_H
#define DEFERRED_RENDERER_H

#include <voxphys/voxphys.h>

#include <glad/gl.h>

#include <cglm/cglm.h>

typedef struct renderer {
    GLuint box_program, mesh_program, debris_program, light_program;
    GLuint empty_array, mesh_array, debris_array;
    GLuint framebuffer, albedo, normals, emission, objects, motion, depth;
    GLuint outlined; /* The low half of an id, or 0. */
    vxp_light flash; /* All zero while there is none. */
    int width, height;
    mat4 view, projection, view_projection;
} renderer;

typedef struct box {
    vec3 center, half_size, color;
} box;

/* False, with a message on standard error, if a shader does not compile. Its objects go with the context. */
bool renderer_create(renderer *r);

/* Binds and clears the G-buffer, resizing it if need be. */
void renderer_begin(renderer *r, int width, int height);

void renderer_draw_box(const renderer *r, const box *shape);
void renderer_draw_mesh(const renderer *r, const vxp_mesh_info *mesh);
void renderer_draw_debris(const renderer *r, const vxp_pool_streams *streams);

/* The host's own shaders write only albedo and normals. This adds the other draw buffers, until the next frame. */
void renderer_use_all_buffers(void);

/* Lights the G-buffer into the window. */
void renderer_finish(renderer *r);

#endif
