/* The limits that every GL 4.3 driver reaches. */
#include "guest/spy.h"

static GLint resource_count(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static GLint property_of(GLuint program, GLenum interface, GLint index, GLenum property) {
    GLint value = 0;
    glGetProgramResourceiv(program, interface, (GLuint)index, 1, &property, 1, NULL, &value);
    return value;
}

static bool is_image(GLint type) {
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

/* Mesa 22.3 reports most storage blocks as not referenced, so only other drivers check their number. */
static void check_stage(GLuint program, GLenum referenced_by, GLint most_writable) {
    GLint writable = 0;
    GLint samplers = 0;
    for (GLint i = 0; i < resource_count(program, GL_SHADER_STORAGE_BLOCK); i++) {
        writable += property_of(program, GL_SHADER_STORAGE_BLOCK, i, referenced_by);
    }
    /* The library's only uniforms outside blocks are samplers and images. */
    for (GLint i = 0; i < resource_count(program, GL_UNIFORM); i++) {
        if (property_of(program, GL_UNIFORM, i, GL_BLOCK_INDEX) < 0 &&
            property_of(program, GL_UNIFORM, i, referenced_by)) {
            *(is_image(property_of(program, GL_UNIFORM, i, GL_TYPE)) ? &writable : &samplers) +=
                property_of(program, GL_UNIFORM, i, GL_ARRAY_SIZE);
        }
    }
    assert_in_range(writable, 0, most_writable);
    assert_in_range(samplers, 0, 16);
}

static bool is_kernel(GLuint program) {
    GLuint shader = 0;
    GLint stage = 0;
    glGetAttachedShaders(program, 1, NULL, &shader);
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    return stage == GL_COMPUTE_SHADER;
}

void check_program_limits(GLuint program) {
    check_stage(program, GL_REFERENCED_BY_COMPUTE_SHADER, 8);
    check_stage(program, GL_REFERENCED_BY_VERTEX_SHADER, 0);
    /* The framebuffer's colour is one of a fragment shader's eight outputs. */
    check_stage(program, GL_REFERENCED_BY_FRAGMENT_SHADER, 7);
    for (GLint i = 0; i < resource_count(program, GL_UNIFORM_BLOCK); i++) {
        assert_in_range(property_of(program, GL_UNIFORM_BLOCK, i, GL_BUFFER_DATA_SIZE), 0, 16384);
    }
    if (is_kernel(program)) {
        GLint size[3] = {0};
        glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, size);
        assert_in_range(size[0] * size[1] * size[2], 1, 1024);
        assert_in_range(size[2], 1, 64);
    }
}

/* Binding to a slot also binds to the general target. */
void check_storage_binding(GLuint slot) {
    GLint64 size = 0;
    glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, slot, &size);
    if (size == 0) {
        glGetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &size);
    }
    assert_in_range(slot, 0, 7);
    assert_in_range(size, 0, 1 << 24);
}

void check_groups(GLuint x, GLuint y, GLuint z) {
    assert_that(x <= 65535 && y <= 65535 && z <= 65535, "a dispatch has %u x %u x %u groups", x, y, z);
}
