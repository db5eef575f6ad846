/* What the tour's host draws and lends. Its camera looks down from y = 20 at 16 by 16 units, with a floor at y = 2. */
#include "guest/tour.h"
#include "support/shapes.h"

static const float view[16] = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, -8, 8, -20, 1};
static const float projection[16] = {0.125f, 0, 0, 0, 0, 0.125f, 0, 0, 0, 0, -0.05f, 0, 0, 0, -1, 1};

static GLuint make_texture(GLenum target) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    return name;
}

static GLuint make_framebuffer(GLuint color, GLuint depth) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    return name;
}

void tour_create_host(tour_host *host) {
    uint32_t texels[8 * 8 * 8];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = test_random(&seed) | 0xFF000000u;
    }
    host->image = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    host->volume = make_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    host->color = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, TOUR_SIDE, TOUR_SIDE);
    host->depth = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, TOUR_SIDE, TOUR_SIDE);
    host->multisample_depth = make_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_DEPTH_COMPONENT32F, TOUR_SIDE, TOUR_SIDE, GL_TRUE);
    host->framebuffer = make_framebuffer(host->color, host->depth);
    host->multisample_framebuffer = make_framebuffer(0, host->multisample_depth);
    host->vertices = test_gl_buffer(NULL, 1 << 16);
    host->camera = vxp_camera_make(view, projection, TOUR_SIDE, TOUR_SIDE);
}

void tour_draw_host(const tour_host *host) {
    const float depth = TOUR_FLOOR_DEPTH;
    const float upwards[4] = {0.5f, 1.0f, 0.5f, 1.0f};
    glBindFramebuffer(GL_FRAMEBUFFER, host->multisample_framebuffer);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffer);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glClearBufferfv(GL_COLOR, 0, upwards);
}

void tour_destroy_host(tour_host *host) {
    const GLuint textures[] = {host->image, host->volume, host->color, host->depth, host->multisample_depth};
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteFramebuffers(2, (const GLuint[]){host->framebuffer, host->multisample_framebuffer});
    glDeleteBuffers(1, &host->vertices);
    *host = (tour_host){0};
}
