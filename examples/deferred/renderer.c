#include "renderer.h"

#include <stdio.h>
#include <string.h>

/* The files of shaders/, which the build embeds as pairs of name and text. */
extern const char *const shader_files[][2];

/* In the order of vxp_gbuffer_output. A host with another order lists its attachments differently here. */
static const GLenum draw_buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                      GL_COLOR_ATTACHMENT3, GL_COLOR_ATTACHMENT4};

static GLuint compile(GLenum stage, const char *library, const char *name) {
    size_t file = 0;
    while (strcmp(shader_files[file][0], name) != 0) {
        file++;
    }
    const char *const parts[] = {"#version 430 core\n", library, "\n#line 1\n", shader_files[file][1]};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (log[0] != '\0') {
        fprintf(stderr, "%s: %s\n", name, log);
    }
    return shader;
}

/* 0 on failure. */
static GLuint make_program(const char *library, const char *vertex, const char *fragment) {
    const GLuint shaders[] = {compile(GL_VERTEX_SHADER, library, vertex), compile(GL_FRAGMENT_SHADER, "", fragment)};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        glAttachShader(program, shaders[i]);
        glDeleteShader(shaders[i]);
    }
    GLint is_linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        fprintf(stderr, "%s and %s do not link\n", vertex, fragment);
    }
    return is_linked ? program : 0;
}

static void make_vertex_arrays(renderer *r) {
    glGenVertexArrays(1, &r->empty_array);
    glGenVertexArrays(1, &r->mesh_array);
    glBindVertexArray(r->mesh_array);
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, 0);
    glVertexAttribFormat(1, 3, GL_UNSIGNED_BYTE, GL_TRUE, 0);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glGenVertexArrays(1, &r->debris_array);
    glBindVertexArray(r->debris_array);
    for (GLuint stream = 0; stream < 4; stream++) {
        glVertexAttribIFormat(stream, 4, GL_UNSIGNED_INT, 0);
        glVertexBindingDivisor(stream, 1);
        glEnableVertexAttribArray(stream);
    }
}

bool renderer_create(renderer *r) {
    *r = (renderer){.box_program = make_program("", "box.vert", "gbuffer.frag"),
                    .mesh_program = make_program("", "mesh.vert", "gbuffer.frag"),
                    .debris_program = make_program(vxp_pool_glsl(), "debris.vert", "gbuffer.frag"),
                    .light_program = make_program("", "light.vert", "light.frag")};
    make_vertex_arrays(r);
    glGenFramebuffers(1, &r->framebuffer);
    return r->box_program != 0 && r->mesh_program != 0 && r->debris_program != 0 && r->light_program != 0;
}

static void attach(const renderer *r, GLenum attachment, GLenum format, GLuint *texture) {
    glDeleteTextures(1, texture);
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, r->width, r->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, *texture, 0);
}

void renderer_begin(renderer *r, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, r->framebuffer);
    if (width != r->width || height != r->height) {
        r->width = width;
        r->height = height;
        attach(r, GL_COLOR_ATTACHMENT0, GL_RGBA8, &r->albedo);
        attach(r, GL_COLOR_ATTACHMENT1, GL_RGB10_A2, &r->normals);
        attach(r, GL_COLOR_ATTACHMENT2, GL_R11F_G11F_B10F, &r->emission);
        attach(r, GL_COLOR_ATTACHMENT3, GL_R32UI, &r->objects);
        attach(r, GL_COLOR_ATTACHMENT4, GL_RG16F, &r->motion);
        attach(r, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, &r->depth);
    }
    glm_lookat((vec3){4.0f, 9.5f, 11.0f}, (vec3){0.0f, 2.0f, 0.0f}, GLM_YUP, r->view);
    glm_perspective(0.8f, (float)width / (float)height, 0.5f, 100.0f, r->projection);
    glm_mat4_mul(r->projection, r->view, r->view_projection);
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    renderer_use_all_buffers();
    glClearBufferfv(GL_COLOR, VXP_GBUFFER_EMISSION, GLM_VEC4_ZERO);
    glClearBufferuiv(GL_COLOR, VXP_GBUFFER_OBJECT, (const GLuint[4]){0});
    glClearBufferfv(GL_COLOR, VXP_GBUFFER_MOTION, GLM_VEC4_ZERO);
    glDrawBuffers(2, draw_buffers);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void renderer_use_all_buffers(void) {
    glDrawBuffers(sizeof draw_buffers / sizeof *draw_buffers, draw_buffers);
}

static void use(const renderer *r, GLuint program, GLuint vertex_array) {
    glUseProgram(program);
    glUniformMatrix4fv(0, 1, GL_FALSE, r->view_projection[0]);
    glBindVertexArray(vertex_array);
}

void renderer_draw_box(const renderer *r, const box *shape) {
    use(r, r->box_program, r->empty_array);
    glUniform3fv(1, 1, shape->center);
    glUniform3fv(2, 1, shape->half_size);
    glUniform3fv(3, 1, shape->color);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

/* The outputs of deformers have 32-bit indices at the start of their buffer. */
void renderer_draw_mesh(const renderer *r, const vxp_mesh_info *mesh) {
    use(r, r->mesh_program, r->mesh_array);
    glBindVertexBuffer(0, mesh->positions.gl_buffer, (GLintptr)mesh->positions.offset, (GLsizei)mesh->positions.stride);
    glBindVertexBuffer(1, mesh->colors.gl_buffer, (GLintptr)mesh->colors.offset, (GLsizei)mesh->colors.stride);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.gl_buffer);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * mesh->triangle_count), GL_UNSIGNED_INT, NULL);
}

void renderer_draw_debris(const renderer *r, const vxp_pool_streams *streams) {
    use(r, r->debris_program, r->debris_array);
    glUniform4fv(1, 1, streams->clock);
    for (GLuint stream = 0; stream < 4; stream++) {
        glBindVertexBuffer(stream, streams->gl_buffers[stream], 0, 4 * sizeof(uint32_t));
    }
    /* GL takes the offset in a pointer. */
    const void *offset = NULL;
    memcpy((void *)&offset, &streams->indirect_offset, sizeof offset);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, streams->gl_indirect_buffer);
    glDrawArraysIndirect(GL_TRIANGLE_STRIP, offset);
}

void renderer_finish(renderer *r) {
    const GLuint textures[] = {r->albedo, r->normals, r->depth, r->emission, r->objects, r->motion};
    mat4 to_world;
    glm_mat4_inv(r->view_projection, to_world);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(r->light_program);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_world[0]);
    glUniform4f(1, r->flash.position.x, r->flash.position.y, r->flash.position.z, r->flash.range);
    glUniform3fv(2, 1, r->flash.color);
    glUniform1ui(3, r->outlined);
    for (GLuint unit = 0; unit < sizeof textures / sizeof *textures; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[unit]);
    }
    glBindVertexArray(r->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
