/* Recomputed normals, seams and hard edges, and the host's own buffers. */
#include "deform/pose.h"

static vxp_vec3 toward(vxp_vec3 from, vxp_vec3 to) {
    const float length = (float)gap_between(from, to);
    return (vxp_vec3){(to.x - from.x) / length, (to.y - from.y) / length, (to.z - from.z) / length};
}

/* The face's normal, as long as the angle at `a`. */
static vxp_vec3 corner_normal(vxp_vec3 a, vxp_vec3 b, vxp_vec3 c) {
    const vxp_vec3 u = toward(a, b);
    const vxp_vec3 v = toward(a, c);
    const vxp_vec3 n =
        toward((vxp_vec3){0}, (vxp_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x});
    const float angle = acosf(u.x * v.x + u.y * v.y + u.z * v.z);
    return (vxp_vec3){n.x * angle, n.y * angle, n.z * angle};
}

static vxp_vec3 face_normal(const vxp_vec3 *positions, const uint32_t *triangle) {
    return toward((vxp_vec3){0}, corner_normal(positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]));
}

static void smooth_normals_are_weighted_by_angle(void **state) {
    test_shape shape = make_floor();
    vxp_displacement noise = vxp_displacement_default();
    noise.kind = VXP_DISPLACE_NOISE;
    noise.amplitude = 0.7f;
    const posed_mesh *posed =
        pose_at(*state, make_deformer(*state, stack_on(test_shape_mesh(*state, &shape), &noise, 1)), 0.3);
    vxp_vec3 *sums = test_allocate(posed->count, sizeof *sums);
    for (uint32_t corner = 0; corner < 3 * shape.triangle_count; corner++) {
        const uint32_t *t = shape.triangles[corner / 3];
        const vxp_vec3 *p = posed->positions;
        const vxp_vec3 n = corner_normal(p[t[corner % 3]], p[t[(corner + 1) % 3]], p[t[(corner + 2) % 3]]);
        vxp_vec3 *sum = &sums[t[corner % 3]];
        *sum = (vxp_vec3){sum->x + n.x, sum->y + n.y, sum->z + n.z};
    }
    for (uint32_t i = 0; i < posed->count; i++) {
        assert_near(gap_between(posed->normals[i], toward((vxp_vec3){0}, sums[i])), 0.0, 2e-4);
    }
    free(sums);
    test_shape_free(&shape);
}

/* Returns how many pairs of vertices coincide in the shape. */
static int assert_closed(const test_shape *shape, const posed_mesh *posed, bool is_smooth) {
    int pairs = 0;
    for (uint32_t i = 0; i < posed->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            if (gap_between(shape->positions[i], shape->positions[k]) < 1e-5) {
                pairs++;
                assert_near(gap_between(posed->positions[i], posed->positions[k]), 0.0, 0.0);
                assert_true((gap_between(posed->normals[i], posed->normals[k]) == 0.0) == is_smooth);
            }
        }
    }
    return pairs;
}

static vxp_deformer push_by_uv(vxp_world *world, vxp_mesh mesh, float crease_angle) {
    vxp_displacement layer = vxp_displacement_default();
    layer.kind = VXP_DISPLACE_GLSL;
    vxp_deformer_desc desc = stack_on(mesh, &layer, 1);
    desc.glsl = "vec3 displace(vec3 p, vec3 n, vec2 uv, float t, vec4 v) { return p + n * (t * (1.0 + uv.x)); }";
    desc.crease_angle = crease_angle;
    return make_deformer(world, desc);
}

static void seams_and_poles_stay_closed_and_smooth(void **state) {
    test_shape ball = {0};
    test_add_sphere(&ball, (vxp_vec3){0}, 1.0f, 21);
    vxp_mesh_desc desc = test_shape_desc(&ball);
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        desc.normals.data = has_normals ? ball.positions : NULL;
        const vxp_deformer deformer = push_by_uv(*state, test_mesh(*state, &desc), 0.87f);
        assert_int_equal(assert_closed(&ball, pose_at(*state, deformer, 0.1), true), 20 + 2 * (22 * 21 / 2));
        const posed_mesh *rest = pose_at(*state, deformer, 0.0);
        for (uint32_t i = 0; i < rest->count; i++) {
            assert_near(gap_between(rest->normals[i], ball.positions[i]), 0.0, 0.02);
        }
    }
    test_shape_free(&ball);
}

static void hard_edges_stay_hard_and_closed(void **state) {
    test_shape box = {0};
    test_add_box(&box, (vxp_vec3){-1.0f, -1.0f, -1.0f}, (vxp_vec3){1.0f, 1.0f, 1.0f});
    vxp_vec3 normals[24];
    for (uint32_t i = 0; i < 24; i++) {
        normals[i] = face_normal(box.positions, box.triangles[(size_t)i / 4 * 2]);
    }
    vxp_mesh_desc desc = test_shape_desc(&box);
    const vxp_mesh bare = test_mesh(*state, &desc);
    assert_int_equal(assert_closed(&box, pose_at(*state, push_by_uv(*state, bare, 0.87f), 0.2), false), 24);
    assert_int_equal(assert_closed(&box, pose_at(*state, push_by_uv(*state, bare, 2.0f), 0.2), true), 24);
    desc.normals.data = normals;
    const vxp_deformer authored = push_by_uv(*state, test_mesh(*state, &desc), 2.0f);
    assert_int_equal(assert_closed(&box, pose_at(*state, authored, 0.2), false), 24);
    const posed_mesh *rest = pose_at(*state, authored, 0.0);
    for (uint32_t i = 0; i < 24; i++) {
        assert_near(gap_between(rest->normals[i], normals[i]), 0.0, 1e-5);
    }
    test_shape_free(&box);
}

static void degenerate_and_two_sided_triangles_give_no_nan(void **state) {
    test_shape shape = {0};
    const vxp_vec3 p[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {5, 0, 0}};
    test_add_triangle(&shape, p[1], p[1], p[1]);
    test_add_triangle(&shape, p[0], p[1], p[2]);
    test_add_triangle(&shape, p[0], p[2], p[3]);
    test_add_triangle(&shape, p[0], p[3], p[2]);
    const vxp_displacement wave = vxp_displacement_default();
    vxp_deformer_desc desc = stack_on(test_shape_mesh(*state, &shape), &wave, 1);
    for (desc.shading = VXP_SHADING_SMOOTH; desc.shading <= VXP_SHADING_FLAT; desc.shading++) {
        const posed_mesh *posed = pose_at(*state, make_deformer(*state, desc), 0.25);
        for (uint32_t i = 0; i < posed->count; i++) {
            assert_near(gap_between(posed->positions[i], shape.positions[i]), 0.1, 1e-5);
        }
    }
    test_shape_free(&shape);
}

static void flat_normals_write_three_vertices_a_triangle(void **state) {
    test_shape shape = make_floor();
    const vxp_displacement wave = vxp_displacement_default();
    vxp_deformer_desc desc = stack_on(test_shape_mesh(*state, &shape), &wave, 1);
    memcpy(shape.positions, pose_at(*state, make_deformer(*state, desc), 0.1)->positions,
           shape.vertex_count * sizeof(vxp_vec3));
    desc.shading = VXP_SHADING_FLAT;
    const vxp_deformer flat = make_deformer(*state, desc);
    const posed_mesh *posed = pose_at(*state, flat, 0.1);
    vxp_mesh_info info;
    assert_ok(*state, vxp_mesh_get_info(*state, output_of(*state, flat), &info));
    assert_int_equal(info.vertex_count, 3 * shape.triangle_count);
    assert_int_equal(info.indices.gl_buffer, 0);
    static float uvs[MAX_POSED][2];
    glBindBuffer(GL_ARRAY_BUFFER, info.uvs.gl_buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(info.vertex_count * sizeof *uvs), uvs);
    for (uint32_t i = 0; i < posed->count; i++) {
        const uint32_t *triangle = shape.triangles[i / 3];
        assert_near(gap_between(posed->positions[i], shape.positions[triangle[i % 3]]), 0.0, 0.0);
        assert_near(gap_between(posed->normals[i], face_normal(shape.positions, triangle)), 0.0, 1e-5);
        assert_memory_equal(uvs[i], shape.uvs[triangle[i % 3]], sizeof *uvs);
    }
    test_shape_free(&shape);
}

typedef struct host_vertex {
    uint32_t tag;
    vxp_vec3 rest, position, normal;
    uint32_t other;
} host_vertex;

static vxp_stream member_of(uint32_t buffer, size_t offset) {
    return (vxp_stream){.gl_buffer = buffer, .offset = offset, .stride = sizeof(host_vertex)};
}

static void the_hosts_interleaved_buffer_is_read_and_written_in_place(void **state) {
    test_shape shape = make_floor();
    const size_t size = shape.vertex_count * sizeof(host_vertex);
    host_vertex *vertices = test_allocate(1, size);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        vertices[i] = (host_vertex){.tag = i, .rest = shape.positions[i], .other = 0xFFC00001u};
    }
    const uint32_t buffer = test_gl_buffer(vertices, size);
    vxp_mesh_desc mesh = test_shape_desc(&shape);
    mesh.positions = member_of(buffer, offsetof(host_vertex, rest));
    const vxp_displacement wave = vxp_displacement_default();
    vxp_deformer_desc desc = stack_on(test_mesh(*state, &mesh), &wave, 1);
    vxp_deformer deformer;
    desc.output_positions = member_of(buffer, offsetof(host_vertex, rest) + 4);
    assert_refused(*state, vxp_deformer_create(*state, &desc, &deformer), VXP_ERROR_ARGUMENT, "overlaps");
    desc.output_positions = member_of(buffer, offsetof(host_vertex, position));
    desc.output_normals = member_of(buffer, offsetof(host_vertex, normal));
    desc.shading = VXP_SHADING_FLAT;
    assert_refused(*state, vxp_deformer_create(*state, &desc, &deformer), VXP_ERROR_ARGUMENT, "7776 items");
    desc.shading = VXP_SHADING_SMOOTH;
    deformer = make_deformer(*state, desc);

    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        vertices[i].rest.y = 2.0f;
    }
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, vertices);
    const posed_mesh *posed = pose_at(*state, deformer, 0.0);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        assert_near(posed->positions[i].y, 2.0 + 0.1 * sin(2.0 * TEST_PI * shape.positions[i].x), 1e-5);
        vertices[i].position = posed->positions[i];
        vertices[i].normal = posed->normals[i];
    }
    assert_memory_equal(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY), vertices, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glBufferData(GL_ARRAY_BUFFER, 64, NULL, GL_DYNAMIC_DRAW);
    assert_refused(*state, vxp_deformer_update(*state, deformer, 0.0), VXP_ERROR_ARGUMENT, "make the buffer larger");
    free(vertices);
    test_shape_free(&shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(smooth_normals_are_weighted_by_angle),
        gpu_test(seams_and_poles_stay_closed_and_smooth),
        gpu_test(hard_edges_stay_hard_and_closed),
        gpu_test(degenerate_and_two_sided_triangles_give_no_nan),
        gpu_test(flat_normals_write_three_vertices_a_triangle),
        gpu_test(the_hosts_interleaved_buffer_is_read_and_written_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
