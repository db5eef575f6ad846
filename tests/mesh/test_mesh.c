#include "support/shapes.h"

static const vxp_vec3 corners[4] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 2}};
static const uint16_t quad_indices[6] = {0, 1, 2, 0, 2, 3};

static vxp_mesh_desc quad(void) {
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.vertex_count = 4;
    desc.triangle_count = 2;
    desc.positions.data = corners;
    desc.indices.data = quad_indices;
    desc.index_format = VXP_INDEX_U16;
    return desc;
}

static void strided_unaligned_input_is_packed_and_read_back(void **state) {
    enum { COUNT = 3000, STRIDE = 27 };
    static uint8_t bytes[COUNT * STRIDE];
    static vxp_vec3 expected[COUNT];
    static vxp_vec3 positions[COUNT];
    static vxp_vec3 normals[COUNT];
    static uint32_t indices[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        expected[i] = (vxp_vec3){(float)i, 0.5f, -(float)i};
        memcpy(bytes + i * STRIDE + 3, &expected[i], sizeof *expected);
        normals[i].x = 7.0f;
    }
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.vertex_count = COUNT;
    desc.triangle_count = COUNT / 3;
    desc.positions = (vxp_stream){.data = bytes, .offset = 3, .stride = STRIDE};
    const vxp_mesh mesh = test_mesh(*state, &desc);
    memset(bytes, 0, sizeof bytes);
    assert_ok(*state, vxp_mesh_read_wait(*state, mesh, positions, normals, indices));
    assert_memory_equal(positions, expected, sizeof expected);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(indices[i] == i && normals[i].x == 0.0f);
    }
}

static void info_describes_buffers_that_a_host_can_draw(void **state) {
    const vxp_mesh_desc desc = quad();
    const vxp_mesh mesh = test_mesh(*state, &desc);
    vxp_mesh_info info;
    vxp_vec3 positions[4];
    uint32_t indices[6];
    assert_ok(*state, vxp_mesh_get_info(*state, mesh, &info));
    assert_true(info.positions.stride == 12 && info.normals.gl_buffer == 0 && info.index_format == VXP_INDEX_U16);
    glBindBuffer(GL_ARRAY_BUFFER, info.positions.gl_buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, (GLintptr)info.positions.offset, sizeof positions, positions);
    assert_memory_equal(positions, corners, sizeof corners);
    assert_ok(*state, vxp_mesh_read_wait(*state, mesh, NULL, NULL, indices));
    assert_memory_equal(indices, ((const uint32_t[]){0, 1, 2, 0, 2, 3}), sizeof indices);
    assert_ok(*state, vxp_mesh_destroy(*state, mesh));
    assert_false(glIsBuffer(info.positions.gl_buffer));
}

static void a_borrowed_buffer_outlives_its_mesh(void **state) {
    vxp_mesh_desc desc = quad();
    desc.positions = (vxp_stream){.gl_buffer = test_gl_buffer(corners, sizeof corners)};
    assert_ok(*state, vxp_mesh_destroy(*state, test_mesh(*state, &desc)));
    assert_true(glIsBuffer(desc.positions.gl_buffer));
}

#define assert_quad_refused(change, result, fragment)                                                                  \
    do {                                                                                                               \
        vxp_mesh_material materials[2] = {vxp_mesh_material_default(), vxp_mesh_material_default()};                   \
        vxp_mesh_desc desc = quad();                                                                                   \
        vxp_mesh mesh;                                                                                                 \
        desc.materials = materials;                                                                                    \
        desc.material_count = 2;                                                                                       \
        (void)(change);                                                                                                \
        assert_refused(*state, vxp_mesh_create(*state, &desc, &mesh), result, fragment);                               \
    } while (0)

static void bad_streams_are_refused_by_name(void **state) {
    const vxp_vec3 with_nan[4] = {[2] = {0.0f, NAN, 0.0f}};
    const uint16_t too_high[6] = {0, 1, 2, 0, 4, 3};
    const uint32_t small = test_gl_buffer(corners, sizeof corners - 4);
    assert_quad_refused(desc.positions.data = with_nan, VXP_ERROR_ARGUMENT, "desc.positions[2]");
    assert_quad_refused(desc.indices.data = too_high, VXP_ERROR_ARGUMENT, "desc.indices[4] is 4");
    assert_quad_refused(desc.indices.data = NULL, VXP_ERROR_ARGUMENT, "needs 6 vertices");
    assert_quad_refused(desc.positions.data = NULL, VXP_ERROR_ARGUMENT, "desc.positions");
    assert_quad_refused(desc.positions.gl_buffer = small, VXP_ERROR_ARGUMENT, "both");
    assert_quad_refused(desc.positions.stride = 8, VXP_ERROR_ARGUMENT, "desc.positions.stride");
    assert_quad_refused(desc.indices.stride = 4, VXP_ERROR_ARGUMENT, "tightly packed");
    assert_quad_refused(desc.normals.gl_buffer = small, VXP_ERROR_ARGUMENT, "needs 48 bytes");
    assert_quad_refused(desc.normals.gl_buffer = 99999, VXP_ERROR_ARGUMENT, "not a buffer");
    assert_quad_refused((desc.uvs.gl_buffer = small, desc.uvs.offset = 2), VXP_ERROR_ARGUMENT, "multiples of 4");
    assert_quad_refused((desc.uvs.gl_buffer = small, desc.uvs.offset = INT32_MAX - 3), VXP_ERROR_LIMIT,
                        "split the mesh");
    assert_quad_refused(desc.vertex_count = UINT32_MAX, VXP_ERROR_ARGUMENT, "desc.vertex_count");
}

static void bad_materials_are_refused_by_name(void **state) {
    const uint8_t pixel[4] = {0};
    assert_quad_refused(materials[0].first_triangle = 1, VXP_ERROR_ARGUMENT, "materials[0].first_triangle");
    assert_quad_refused(materials[1].first_triangle = 3, VXP_ERROR_ARGUMENT, "materials[1].first_triangle");
    assert_quad_refused(materials[1].material = 0, VXP_ERROR_ARGUMENT, "materials[1].material");
    assert_quad_refused(materials[1].factor[3] = NAN, VXP_ERROR_ARGUMENT, "materials[1].factor");
    assert_quad_refused(materials[1].pixels = pixel, VXP_ERROR_ARGUMENT, "materials[1].width");
    assert_quad_refused(materials[1].gl_texture = 99999, VXP_ERROR_ARGUMENT, "materials[1].gl_texture");
    assert_quad_refused((materials[0].pixels = pixel, materials[0].width = materials[0].height = 65536),
                        VXP_ERROR_LIMIT, "scale them down");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(strided_unaligned_input_is_packed_and_read_back),
        gpu_test(info_describes_buffers_that_a_host_can_draw),
        gpu_test(a_borrowed_buffer_outlives_its_mesh),
        gpu_test(bad_streams_are_refused_by_name),
        gpu_test(bad_materials_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
