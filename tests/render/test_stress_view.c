/* The stress view against the closed form of a column, whose stress falls evenly from its foot to its top. */
#include "render/picture.h"
#include "support/grids.h"

static void assert_color(const uint8_t *pixel, double red, double green, double blue) {
    /* The cells' own brightness scales all channels alike. */
    const double scale = (pixel[0] + pixel[1] + pixel[2]) / (red + green + blue);
    assert_between(scale, 200.0, 260.0);
    assert_near(pixel[0] / scale, red, 0.13);
    assert_near(pixel[1] / scale, green, 0.13);
    assert_near(pixel[2] / scale, blue, 0.13);
}

static void a_column_goes_from_red_to_grey_and_follows_its_load(void **state) {
    enum { HEIGHT = 320 };
    const float cell = 3.0f / HEIGHT;
    for (int lighting = VXP_LIGHTING_BASIC; lighting <= VXP_LIGHTING_3D; lighting++) {
        vxp_world *world = *state;
        picture *image = picture_create_shaded(world, (vxp_lighting)lighting);
        vxp_material_desc material = vxp_material_desc_default();
        material.compressive_strength = 1.01f * material.density * 9.81f * 3.0f;
        assert_ok(world, vxp_material_set(world, 1, &material));
        vxp_terrain_desc desc = grid_desc((vxp_ivec3){64, HEIGHT, 8}, cell, (vxp_vec3){-0.3f, 0.0f, -8.0f * cell});
        desc.loose = VXP_LOOSE_FALL;
        const vxp_terrain column = grid_create_full(world, &desc, 1);
        assert_ok(world, vxp_world_step(world, 0.2));
        image->desc.show_stress = true;
        picture_draw(image, NULL, 0);
        assert_color(picture_at(image, (vxp_vec3){0.0f, 0.1f, 0.0f}), 1.0, 0.15, 0.05);
        assert_color(picture_at(image, (vxp_vec3){0.0f, 0.8f, 0.0f}), 1.0, 0.9, 0.1);
        assert_color(picture_at(image, (vxp_vec3){0.0f, 1.54f, 0.0f}), 0.15, 0.85, 0.3);
        assert_color(picture_at(image, (vxp_vec3){0.0f, 2.29f, 0.0f}), 0.2, 0.45, 1.0);
        material.compressive_strength *= 2.0f;
        assert_ok(world, vxp_material_set(world, 1, &material));
        assert_ok(world, vxp_world_step(world, 0.2));
        picture_draw(image, NULL, 0);
        assert_color(picture_at(image, (vxp_vec3){0.0f, 0.1f, 0.0f}), 0.15, 0.85, 0.3);
        assert_ok(world, vxp_terrain_destroy(world, column));
        free(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {gpu_test(a_column_goes_from_red_to_grey_and_follows_its_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
