/* Which colour and material each voxel gets. */
#include "voxels/grid.h"

static const uint8_t four_colors[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 40}, {0, 0, 255, 255}, {200, 100, 50, 255}};

/* 12 cells a side, facing +z. */
static void add_panel(test_shape *shape, float x, float z) {
    test_add_sheet(shape, (vxp_vec3){x, 0.0f, z}, (vxp_vec3){12.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, 12.0f, 0.0f}, 1);
}

static vxp_mesh_material with_image(const uint8_t *pixels, int32_t width, int32_t height) {
    vxp_mesh_material material = vxp_mesh_material_default();
    material.pixels = pixels;
    material.width = width;
    material.height = height;
    return material;
}

static vxp_mesh painted(vxp_world *world, const test_shape *shape, const vxp_mesh_material *materials, uint32_t count) {
    vxp_mesh_desc desc = test_shape_desc(shape);
    desc.materials = materials;
    desc.material_count = count;
    return test_mesh(world, &desc);
}

static double to_linear(double byte) {
    return byte / 255.0 <= 0.04045 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

static double to_byte(double linear) {
    return 255.0 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1.0 / 2.4) - 0.055);
}

static void images_wrap_by_their_modes(void **state) {
    test_shape panel = {0};
    add_panel(&panel, 0.0f, 0.5f);
    for (uint32_t i = 0; i < panel.vertex_count; i++) {
        panel.uvs[i][0] = 3.0f * panel.uvs[i][0] - 1.0f;
        panel.uvs[i][1] = 3.0f * panel.uvs[i][1] - 1.0f;
    }
    const int texels[][6] = {[VXP_WRAP_REPEAT] = {0, 1, 0, 1, 0, 1},
                             [VXP_WRAP_CLAMP] = {0, 0, 0, 1, 1, 1},
                             [VXP_WRAP_MIRROR] = {1, 0, 0, 1, 1, 0}};
    vxp_mesh_material material = with_image(four_colors[0], 2, 2);
    for (int wraps = 0; wraps < 9; wraps++) {
        material.wrap_u = (vxp_wrap)(1 + wraps % 3);
        material.wrap_v = (vxp_wrap)(1 + wraps / 3);
        const dense_grid grid =
            voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(painted(*state, &panel, &material, 1)));
        assert_int_equal(grid.contents.list.count, 144);
        for (size_t i = 0; i < grid.cell_count; i++) {
            const int texel = texels[material.wrap_u][i % 12 / 2] + 2 * texels[material.wrap_v][i / 24];
            assert_memory_equal(&grid.cells[i], four_colors[texel], 3);
        }
        free(grid.cells);
    }
    test_shape_free(&panel);
}

static void cut_out_texels_make_no_voxels(void **state) {
    test_shape panel = {0};
    add_panel(&panel, 0.0f, 0.5f);
    vxp_mesh_material material = with_image(four_colors[0], 2, 2);
    const float cutoffs[] = {0.1f, 0.5f, 1.0f};
    for (size_t k = 0; k < COUNT_OF(cutoffs); k++) {
        material.alpha_cutoff = cutoffs[k];
        const dense_grid grid =
            voxelize(*state, VXP_FILL_SOLID, on_unit_lattice(painted(*state, &panel, &material, 1)));
        for (size_t i = 0; i < grid.cell_count; i++) {
            /* The quad's diagonal grazes one cell of the clear quarter, just where the opaque ones meet. */
            const bool is_grazed = i == 5 * 12 + 6;
            assert_true(is_grazed || grid.cells[i].material == (k == 0 || i % 12 < 6 || i / 12 >= 6));
        }
        free(grid.cells);
    }
    test_shape_free(&panel);
}

static void factor_image_and_vertex_colours_multiply_in_linear_light(void **state) {
    test_shape panel = {0};
    add_panel(&panel, 0.0f, 0.5f);
    const uint8_t bytes[4][4] = {{0, 128, 255, 255}, {255, 128, 255, 255}, {0, 128, 255, 255}, {255, 128, 255, 255}};
    float floats[4][4];
    for (int vertex = 0; vertex < 4; vertex++) {
        for (int channel = 0; channel < 4; channel++) {
            floats[vertex][channel] = (float)to_linear(bytes[vertex][channel]);
        }
    }
    vxp_mesh_material material = with_image(four_colors[3], 1, 1);
    material.factor[2] = 0.25f;
    vxp_mesh_desc desc = test_shape_desc(&panel);
    desc.materials = &material;
    desc.material_count = 1;
    for (int format = VXP_COLOR_RGBA8; format <= VXP_COLOR_RGBA_FLOAT; format++) {
        desc.color_format = (vxp_color_format)format;
        desc.colors = format == VXP_COLOR_RGBA8 ? (vxp_stream){.data = bytes} : (vxp_stream){floats, .stride = 16};
        const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(test_mesh(*state, &desc)));
        for (int32_t x = 0; x < 12; x++) {
            /* Off the diagonal, where two triangles share a cell. */
            const vxp_cell cell = cell_at(&grid, x, (x + 6) % 12, 0);
            assert_near(cell.r, to_byte(to_linear(200) * (x + 0.5) / 12.0), 0.6);
            assert_near(cell.g, to_byte(to_linear(100) * to_linear(128)), 0.6);
            assert_near(cell.b, to_byte(to_linear(50) * 0.25), 0.6);
        }
        free(grid.cells);
    }
    test_shape_free(&panel);
}

static void each_range_has_its_own_image_and_material(void **state) {
    enum { PANELS = 9, SIDE = 156 };
    static uint8_t images[PANELS][SIDE][SIDE][4];
    test_shape panels = {0};
    vxp_mesh_material materials[PANELS];
    for (int k = 0; k < PANELS; k++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint8_t texel[4] = {(uint8_t)(i % SIDE), (uint8_t)(i / SIDE), (uint8_t)k, 255};
            memcpy(images[k][i / SIDE][i % SIDE], texel, sizeof texel);
        }
        materials[k] = with_image(images[k % 7][0][0], SIDE, SIDE);
        materials[k].first_triangle = panels.triangle_count;
        materials[k].material = 247 + (uint32_t)k;
        add_panel(&panels, 13.0f * (float)k, 0.5f);
    }
    const dense_grid grid =
        voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(painted(*state, &panels, materials, PANELS)));
    for (size_t i = 0; i < grid.cell_count; i++) {
        const vxp_ivec3 p = place_of(&grid, i);
        if (p.x % 13 < 12) {
            const vxp_cell expected = {(uint8_t)(p.x % 13 * 13 + 6), (uint8_t)(p.y * 13 + 6), (uint8_t)(p.x / 13 % 7),
                                       (uint8_t)(247 + p.x / 13)};
            assert_memory_equal(&grid.cells[i], &expected, sizeof expected);
        }
    }
    free(grid.cells);
    test_shape_free(&panels);
}

static void a_texture_of_the_hosts_keeps_its_bytes(void **state) {
    test_shape panel = {0};
    add_panel(&panel, 0.0f, 0.5f);
    const GLint formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        vxp_mesh_material material = vxp_mesh_material_default();
        glGenTextures(1, &material.gl_texture);
        glBindTexture(GL_TEXTURE_2D, material.gl_texture);
        glTexImage2D(GL_TEXTURE_2D, 0, formats[i], 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, four_colors);
        const vxp_mesh mesh = painted(*state, &panel, &material, 1);
        glDeleteTextures(1, &material.gl_texture);
        const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(mesh));
        assert_memory_equal(&grid.cells[0], four_colors[0], 3);
        assert_memory_equal(&grid.cells[143], four_colors[3], 3);
        free(grid.cells);
    }
    test_shape_free(&panel);
}

static void a_decal_wins_over_the_wall_behind_it(void **state) {
    test_shape shape = {0};
    add_panel(&shape, 0.0f, 0.6f);
    add_panel(&shape, 0.0f, 0.63f);
    vxp_mesh_material materials[] = {with_image(four_colors[2], 1, 1), with_image(four_colors[0], 1, 1)};
    materials[1].first_triangle = 2;
    vxp_voxelize_desc desc = on_unit_lattice(painted(*state, &shape, materials, 2));
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        desc.transform[0] = mirrored ? -1.0f : 1.0f;
        const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, desc);
        for (size_t i = 0; i < grid.cell_count; i++) {
            assert_memory_equal(&grid.cells[i], four_colors[0], 3);
        }
        free(grid.cells);
    }
    test_shape_free(&shape);
}

static void one_member_of_a_crowd_has_the_sources_materials(void **state) {
    test_shape shape = {0};
    add_panel(&shape, 0.0f, 0.5f);
    add_panel(&shape, 13.0f, 0.5f);
    vxp_mesh_material materials[] = {with_image(four_colors[0], 2, 2), with_image(four_colors[3], 1, 1)};
    materials[1].first_triangle = 2;
    vxp_vat_data data = vxp_vat_data_default();
    data.kind = VXP_VAT_ABSOLUTE;
    data.frame_count = 1;
    data.track_count = data.vertex_count = shape.vertex_count;
    data.positions = data.normals = shape.positions;
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.source = painted(*state, &shape, materials, 2);
    desc.data = &data;
    desc.instance_count = 4;
    vxp_vat_instance third = vxp_vat_instance_default();
    third.pose.position.y = 40.0f;
    vxp_vat vat;
    vxp_vat_info crowd;
    assert_ok(*state, vxp_vat_create(*state, &desc, &vat));
    assert_ok(*state, vxp_vat_set_instances(*state, vat, 2, &third, 1));
    assert_ok(*state, vxp_vat_update(*state, vat, 0.0));
    assert_ok(*state, vxp_vat_get_info(*state, vat, &crowd));

    vxp_voxelize_desc job = on_unit_lattice(crowd.mesh);
    job.first_triangle = 2 * crowd.instance_triangles;
    job.triangle_count = crowd.instance_triangles;
    const dense_grid member = voxelize(*state, VXP_FILL_SHELL, job);
    const dense_grid source = voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(desc.source));
    assert_size(member, 25, 12, 1);
    assert_near(member.contents.origin.y, 40.0, 0.0);
    assert_memory_equal(member.cells, source.cells, source.cell_count * sizeof(vxp_cell));
    free(member.cells);
    free(source.cells);
    test_shape_free(&shape);
}

static double gap(vxp_ivec3 a, vxp_ivec3 b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* Colours that vary smoothly would hide a wrong choice, so each surface cell gets one of its own from a noisy image. */
static void inner_cells_copy_a_nearest_surface_cell_or_take_the_given_one(void **state) {
    static uint32_t noise[256 * 256];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(noise); i++) {
        noise[i] = test_random(&seed);
    }
    test_shape ball = {0};
    test_add_sphere(&ball, (vxp_vec3){0}, 1.0f, 16);
    const vxp_mesh_material material = with_image((const uint8_t *)noise, 256, 256);
    vxp_voxelize_desc desc = at_resolution(painted(*state, &ball, &material, 1), 36);
    desc.transform[5] = 0.6f;
    desc.transform[4] = 0.3f;
    const dense_grid copied = voxelize(*state, VXP_FILL_SOLID, desc);
    desc.inside = (vxp_cell){1, 2, 3, 9};
    const dense_grid given = voxelize(*state, VXP_FILL_SOLID, desc);
    double excess = 0.0;
    int judged = 0;
    for (size_t i = 0; i < given.cell_count; i += 13) {
        if (given.cells[i].material != 9) {
            assert_memory_equal(&given.cells[i], &copied.cells[i], sizeof(vxp_cell));
            continue;
        }
        assert_memory_equal(&given.cells[i], &desc.inside, sizeof(vxp_cell));
        double nearest = INFINITY;
        double chosen = INFINITY;
        for (size_t k = 0; k < given.cell_count; k++) {
            if (given.cells[k].material == 1) {
                const double distance = gap(place_of(&given, i), place_of(&given, k));
                nearest = fmin(nearest, distance);
                chosen =
                    memcmp(&given.cells[k], &copied.cells[i], sizeof(vxp_cell)) == 0 ? fmin(chosen, distance) : chosen;
            }
        }
        assert_between(chosen, nearest, 1.25 * nearest + 1.0);
        excess += chosen - nearest;
        judged++;
    }
    assert_true(judged > 500);
    assert_between(excess / judged, 0.0, 0.3);
    free(copied.cells);
    free(given.cells);
    test_shape_free(&ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(images_wrap_by_their_modes),
        gpu_test(cut_out_texels_make_no_voxels),
        gpu_test(factor_image_and_vertex_colours_multiply_in_linear_light),
        gpu_test(each_range_has_its_own_image_and_material),
        gpu_test(a_texture_of_the_hosts_keeps_its_bytes),
        gpu_test(a_decal_wins_over_the_wall_behind_it),
        gpu_test(one_member_of_a_crowd_has_the_sources_materials),
        gpu_test(inner_cells_copy_a_nearest_surface_cell_or_take_the_given_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
