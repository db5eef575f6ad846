/* A collapse with debris repeats exactly, down to its picture. scripts/check-windows compares the digest that this
 * program prints on Linux and on Windows. */
#include "support/debris.h"

enum { SIDE = 96 };

static uint64_t mix(uint64_t digest, uint64_t value) {
    return (digest ^ value) * 0x100000001B3u;
}

static void build_and_blast(vxp_world *world, vxp_pool pool) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){48, 48, 48};
    desc.cell_size = 0.25f;
    desc.loose = VXP_LOOSE_FALL;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {48, 4, 48}}, 1);
    test_fill(world, terrain, (vxp_region){{22, 4, 22}, {4, 24, 4}}, 1);
    test_fill(world, terrain, (vxp_region){{14, 28, 20}, {16, 4, 8}}, 1);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){6.0f, 3.0f, 6.0f};
    blast.radius = 1.25f;
    vxp_launch_desc debris = vxp_launch_desc_default();
    debris.pool = pool;
    vxp_world_edit_report report;
    assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, &debris, &report));
    assert_true(report.piece_count > 0);
}

static uint64_t hash_picture(vxp_world *world) {
    GLuint framebuffer, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  buffers[i]);
    }
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    /* Exact matrices, since the C libraries of two systems may round a tangent differently. */
    const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -6, -4, -16, 1};
    const float projection[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.03125f, -1, 0, 0, -2, 0};
    const vxp_renderer_desc desc = vxp_renderer_desc_default();
    vxp_renderer renderer;
    assert_ok(world, vxp_renderer_create(world, &desc, &renderer));
    vxp_draw_desc draw = vxp_draw_desc_default();
    draw.camera = vxp_camera_make(view, projection, SIDE, SIDE);
    assert_ok(world, vxp_renderer_draw(world, renderer, &draw));

    static uint32_t pixels[SIDE * SIDE];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(2, buffers);
    uint64_t hash = 0;
    size_t covered = 0;
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        hash = mix(hash, pixels[i]);
        covered += pixels[i] != 0;
    }
    assert_in_range(covered, COUNT_OF(pixels) / 10, COUNT_OF(pixels) * 9 / 10);
    return hash;
}

static uint64_t play(void) {
    const vxp_world_desc desc = test_gpu_world_desc();
    vxp_world *world = test_world(&desc);
    const vxp_pool_desc pool_desc = test_pool_desc(1024);
    const vxp_pool pool = test_pool(world, &pool_desc);
    build_and_blast(world, pool);
    test_tick(world, 45);
    assert_true(test_stats(world, pool).emitted > 50);
    uint64_t cells_and_bodies;
    assert_ok(world, vxp_world_hash(world, &cells_and_bodies));
    const uint64_t debris = test_hash(world, pool), picture = hash_picture(world);
    print_message("world %016llx, debris %016llx, picture %016llx\n", (unsigned long long)cells_and_bodies,
                  (unsigned long long)debris, (unsigned long long)picture);
    vxp_world_destroy(world);
    assert_int_equal(test_take_gl_errors(), 0);
    return mix(mix(cells_and_bodies, debris), picture);
}

static void a_collapse_repeats(void **state) {
    (void)state;
    const uint64_t digest = play();
    assert_int_equal(play(), digest);
    print_message("digest %016llx\n", (unsigned long long)digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_collapse_repeats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
