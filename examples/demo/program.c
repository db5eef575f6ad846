#include "demo/program.h"

#include <stdio.h>
#include <string.h>

extern const char *const demo_shader_files[][2];

GLuint demo_program(const char *file, const char *defines) {
    const char *text = "";
    for (size_t i = 0; demo_shader_files[i][0] != NULL; i++) {
        text = strcmp(demo_shader_files[i][0], file) == 0 ? demo_shader_files[i][1] : text;
    }
    const GLuint program = glCreateProgram();
    char log[2048];
    GLint is_good = GL_FALSE;
    for (int stage = 0; stage < 2; stage++) {
        const char *parts[] = {"#version 430 core\n", stage == 0 ? "#define VERTEX\n" : "#define FRAGMENT\n", defines,
                               text};
        const GLuint shader = glCreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 4, parts, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_good);
        if (!is_good) {
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
            fprintf(stderr, "%s: %s\n", file, log);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_good);
    if (!is_good) {
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "%s: %s\n", file, log);
        glDeleteProgram(program);
    }
    return is_good ? program : 0;
}

static void attach_texture(GLuint *texture, GLenum attachment, GLenum format, int width, int height) {
    if (format == 0) {
        return;
    }
    glDeleteTextures(1, texture);
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, *texture, 0);
}

void demo_target_bind(demo_target *target, int width, int height, GLenum color_format, GLenum depth_format) {
    if (target->framebuffer == 0) {
        glGenFramebuffers(1, &target->framebuffer);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->width != width || target->height != height) {
        attach_texture(&target->color, GL_COLOR_ATTACHMENT0, color_format, width, height);
        attach_texture(&target->depth, GL_DEPTH_ATTACHMENT, depth_format, width, height);
        glDrawBuffer(color_format != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
        target->width = width;
        target->height = height;
    }
    glViewport(0, 0, width, height);
}
