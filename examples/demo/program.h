/* The demo's own GL programs and render targets. */
#ifndef DEMO_PROGRAM_H
#define DEMO_PROGRAM_H

#include <glad/gl.h>

/* From a file of demo/shaders, compiled with VERTEX and with FRAGMENT defined. 0 on failure, with the log on stderr. */
GLuint demo_program(const char *file, const char *defines);

typedef struct demo_target {
    GLuint framebuffer, color, depth;
    int width, height;
} demo_target;

/* Binds the target and its viewport, remaking it if its size has changed. A format of 0 leaves that texture out. */
void demo_target_bind(demo_target *target, int width, int height, GLenum color_format, GLenum depth_format);

#endif
