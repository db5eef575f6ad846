#include "host/context.h"

#include <stdio.h>
#include <string.h>

vxp_gl_function host_gl_loader(const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    const void *address = SDL_GL_GetProcAddress(name);
    vxp_gl_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool start_video(host_context *context) {
    /* Or SDL would turn Ctrl-C into an event that a headless program never reads. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
#ifdef __linux__
    context->is_headless |=
        SDL_getenv("DISPLAY") == NULL && SDL_getenv("WAYLAND_DISPLAY") == NULL && SDL_getenv("SDL_VIDEODRIVER") == NULL;
#endif
    if (!context->is_headless && SDL_VideoInit(NULL) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        context->is_headless = strcmp(driver, "offscreen") == 0;
        if (strcmp(driver, "dummy") != 0) {
            return true;
        }
    }
    context->is_headless = true;
    return SDL_VideoInit("offscreen") == 0;
}

static bool create_context(host_context *context, host_context_desc desc) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, desc.debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    const bool is_shown = !context->is_headless;
    context->window = SDL_CreateWindow(desc.title != NULL ? desc.title : "voxphys", SDL_WINDOWPOS_CENTERED,
                                       SDL_WINDOWPOS_CENTERED, is_shown ? desc.width : 64, is_shown ? desc.height : 64,
                                       SDL_WINDOW_OPENGL | (is_shown ? SDL_WINDOW_RESIZABLE : SDL_WINDOW_HIDDEN));
    context->gl = context->window != NULL ? SDL_GL_CreateContext(context->window) : NULL;
    return context->gl != NULL && gladLoadGL(host_gl_loader) != 0 && GLAD_GL_VERSION_4_3;
}

bool host_context_open(host_context *context, host_context_desc desc, vxp_error *error) {
    *context = (host_context){.is_headless = desc.title == NULL};
    bool is_open = start_video(context) && create_context(context, desc);
    if (!is_open && desc.title == NULL) {
        /* Where there is no EGL, a hidden window on the display serves as well. */
        host_context_close(context);
        context->is_headless = true;
        is_open = SDL_VideoInit(NULL) == 0 && create_context(context, desc);
    }
    if (!is_open) {
        snprintf(error->message, sizeof error->message,
                 "cannot create an OpenGL 4.3 context (%s); update the graphics driver, or install Mesa (libegl1, "
                 "libegl-mesa0, libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1",
                 SDL_GetError());
        host_context_close(context);
        return false;
    }
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    context->is_software = strstr(renderer, "llvmpipe") != NULL || strstr(renderer, "softpipe") != NULL;
    return true;
}

void host_context_close(host_context *context) {
    if (context->gl != NULL) {
        SDL_GL_DeleteContext(context->gl);
    }
    if (context->window != NULL) {
        SDL_DestroyWindow(context->window);
    }
    SDL_VideoQuit();
    SDL_Quit();
    *context = (host_context){0};
}
