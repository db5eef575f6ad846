/* host/context.h on plain WGL, in a hidden window. A driver gives such a context its highest version. */
#include <windows.h>

#include "host/context.h"

#include <stdio.h>

vxp_gl_function host_gl_loader(const char *name) {
    const vxp_gl_function function = (vxp_gl_function)wglGetProcAddress(name);
    return function != NULL ? function : (vxp_gl_function)GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
}

bool host_context_open(host_context *context, host_context_desc desc, vxp_error *error) {
    (void)desc;
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .cColorBits = 32,
                                          .cDepthBits = 24};
    HDC device = GetDC(CreateWindowA("STATIC", "voxphys", WS_POPUP, 0, 0, 64, 64, NULL, NULL, NULL, NULL));
    *context = (host_context){.is_headless = true};
    if (SetPixelFormat(device, ChoosePixelFormat(device, &format), &format)) {
        context->gl = wglCreateContext(device);
    }
    if (context->gl == NULL || !wglMakeCurrent(device, context->gl) || gladLoadGL(host_gl_loader) == 0 ||
        !GLAD_GL_VERSION_4_3) {
        snprintf(error->message, sizeof error->message, "WGL gave no OpenGL 4.3 context; Wine needs a display for one");
        return false;
    }
    glEnable(GL_DEBUG_OUTPUT);
    return true;
}
