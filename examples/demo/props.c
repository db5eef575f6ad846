#include "demo/demo.h"

#include <stdlib.h>

/* The locations in prop.glsl. */
enum { MODEL_UNIFORM = 0, FACTOR_UNIFORM = 1, SETTINGS_UNIFORM = 2 };

static GLint gl_wrap(vxp_wrap wrap) {
    if (wrap == VXP_WRAP_CLAMP) {
        return GL_CLAMP_TO_EDGE;
    }
    return wrap == VXP_WRAP_MIRROR ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static GLuint upload_texture(const vxp_mesh_material *material) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, material->width, material->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 material->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, gl_wrap(material->wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, gl_wrap(material->wrap_v));
    return texture;
}

int demo_add_prop(demo_app *demo, vxp_mesh mesh, const vxp_mesh_desc *source) {
    demo_prop prop = {.model = GLM_MAT4_IDENTITY_INIT,
                      .part_count = SDL_max(source->material_count, 1),
                      .copy_triangles = source->triangle_count};
    if (!demo_check(demo, vxp_mesh_get_info(demo->world, mesh, &prop.mesh))) {
        return -1;
    }
    prop.parts = demo->props.count < DEMO_MAX_PROPS ? calloc(prop.part_count, sizeof *prop.parts) : NULL;
    if (prop.parts == NULL) {
        demo_fail(demo, "there is no room for another prop");
        return -1;
    }
    for (uint32_t i = 0; i < prop.part_count; i++) {
        demo_part *part = &prop.parts[i];
        part->material = source->material_count > 0 ? source->materials[i] : vxp_mesh_material_default();
        for (uint32_t earlier = 0; earlier < i && part->texture == 0; earlier++) {
            const vxp_mesh_material *other = &prop.parts[earlier].material;
            const bool is_same = other->pixels == part->material.pixels && other->wrap_u == part->material.wrap_u &&
                                 other->wrap_v == part->material.wrap_v;
            part->texture = is_same ? prop.parts[earlier].texture : 0;
        }
        if (part->material.pixels != NULL && part->texture == 0) {
            part->texture = upload_texture(&part->material);
        }
    }
    demo->props.items[demo->props.count] = prop;
    return demo->props.count++;
}

int demo_add_shapes(demo_app *demo, demo_shapes *shapes) {
    const vxp_mesh_desc desc = demo_shapes_desc(shapes);
    vxp_mesh mesh;
    const int prop =
        demo_check(demo, vxp_mesh_create(demo->world, &desc, &mesh)) ? demo_add_prop(demo, mesh, &desc) : -1;
    demo_shapes_free(shapes);
    return prop;
}

void demo_props_clear(demo_props *props) {
    for (int i = 0; i < props->count; i++) {
        for (uint32_t part = 0; part < props->items[i].part_count; part++) {
            glDeleteTextures(1, &props->items[i].parts[part].texture);
        }
        free(props->items[i].parts);
    }
    props->count = 0;
}

static void bind_stream(GLuint location, vxp_stream stream, GLint size, GLenum type) {
    glBindVertexBuffer(location, stream.gl_buffer, (GLintptr)stream.offset, (GLsizei)stream.stride);
    glVertexAttribFormat(location, size, type, type == GL_UNSIGNED_BYTE, 0);
    glVertexAttrib4f(location, 1.0f, 1.0f, 1.0f, 1.0f);
    (stream.gl_buffer != 0 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(location);
}

static void draw_triangles(const vxp_mesh_info *mesh, uint32_t first, uint32_t count) {
    if (mesh->indices.gl_buffer == 0) {
        glDrawArrays(GL_TRIANGLES, (GLint)first * 3, (GLsizei)count * 3);
        return;
    }
    const bool is_short = mesh->index_format == VXP_INDEX_U16;
    const union {
        uintptr_t offset;
        const void *pointer;
    } place = {mesh->indices.offset + (size_t)first * (is_short ? 6 : 12)};
    glDrawElements(GL_TRIANGLES, (GLsizei)count * 3, is_short ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, place.pointer);
}

static void draw_prop(const demo_prop *prop) {
    const vxp_mesh_info *mesh = &prop->mesh;
    const bool has_byte_colors = mesh->color_format == VXP_COLOR_RGBA8;
    bind_stream(0, mesh->positions, 3, GL_FLOAT);
    bind_stream(1, mesh->normals, 3, GL_FLOAT);
    bind_stream(2, mesh->uvs, 2, GL_FLOAT);
    bind_stream(3, mesh->colors, mesh->color_format == VXP_COLOR_RGB_FLOAT ? 3 : 4,
                has_byte_colors ? GL_UNSIGNED_BYTE : GL_FLOAT);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.gl_buffer);
    glUniformMatrix4fv(MODEL_UNIFORM, 1, GL_FALSE, prop->model[0]);
    for (uint32_t i = 0; i < prop->part_count; i++) {
        const demo_part *part = &prop->parts[i];
        const uint32_t first = part->material.first_triangle;
        const uint32_t end =
            i + 1 < prop->part_count ? prop->parts[i + 1].material.first_triangle : prop->copy_triangles;
        glBindTexture(GL_TEXTURE_2D, part->texture);
        glUniform4fv(FACTOR_UNIFORM, 1, part->material.factor);
        glUniform4f(SETTINGS_UNIFORM, part->texture != 0 ? 1.0f : 0.0f, part->material.alpha_cutoff,
                    has_byte_colors ? 2.2f : 1.0f, prop->glow);
        for (uint32_t copy = 0; copy < mesh->triangle_count; copy += prop->copy_triangles) {
            draw_triangles(mesh, copy + first, end - first);
        }
    }
}

void demo_props_draw(const demo_props *props) {
    for (int i = 0; i < props->count; i++) {
        if (!props->items[i].is_hidden) {
            draw_prop(&props->items[i]);
        }
    }
    for (GLuint location = 0; location < 4; location++) {
        bind_stream(location, (vxp_stream){0}, 4, GL_FLOAT);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
}
