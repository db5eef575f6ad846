/* An OpenGL 4.3 context from SDL2, in a window or with no display at all. */
#ifndef HOST_CONTEXT_H
#define HOST_CONTEXT_H

#include <voxphys/world.h>

#include <glad/gl.h>

#include <SDL.h>

typedef struct host_context {
    SDL_Window *window;
    SDL_GLContext gl;
    bool is_headless;
    bool is_software; /* llvmpipe or the like. */
} host_context;

typedef struct host_context_desc {
    const char *title; /* NULL asks for a headless context. With no display, any request becomes one. */
    int width, height;
    bool debug;
} host_context_desc;

/* Also loads the global glad. On failure `error` names the cause and the fix. */
bool host_context_open(host_context *context, host_context_desc desc, vxp_error *error);
void host_context_close(host_context *context);

/* For vxp_world_desc.gl_loader. */
vxp_gl_function host_gl_loader(const char *name);

#endif
