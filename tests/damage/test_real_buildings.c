/* Artists' buildings, accepted as they are built. */
#include "damage/site.h"

#include <voxphys/io_vox.h>

#include <stdio.h>

static vxp_terrain load_building(const yard *place, const char *name, int material, vxp_vec3 *size) {
    char relative[64];
    snprintf(relative, sizeof relative, "vox/%s.vox", name);
    vxp_edit_desc stamp = vxp_edit_desc_default();
    stamp.operation = VXP_EDIT_STAMP;
    assert_int_equal(vxp_vox_load(test_data_path(relative), &stamp.voxels, NULL), VXP_OK);
    const vxp_ivec3 cells = stamp.voxels.size;
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){cells.x, cells.y, cells.z + 1}, VXP_LOOSE_CRUMBLE);
    const vxp_material_desc preset = vxp_material_desc_preset((vxp_material_preset)(material - FIRST_PRESET));
    assert_ok(place->world, vxp_material_set(place->world, 1, &preset));
    assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &stamp, NULL, NULL));
    vxp_vox_free(&stamp.voxels);
    *size = vec_times((vxp_vec3){(float)cells.x, (float)cells.y, (float)cells.z}, CELL);
    return terrain;
}

/* Paint changes no load, but it has the structure analysed again from that place. */
static void repaint(const yard *place, vxp_terrain terrain, vxp_vec3 at) {
    vxp_edit_desc paint = vxp_edit_desc_default();
    paint.operation = VXP_EDIT_PAINT;
    paint.position = at;
    paint.radius = 1.5f;
    assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &paint, NULL, NULL));
}

static void every_file_stands_until_it_is_hit(void **state) {
    static const char *const names[] = {"bevy_study",     "bevy_test",       "dotvox_axes",
                                        "mmmm_chr_mayor", "mmmm_obj_house1", "ogt_meta_chunk"};
    yard place = {0};
    uint64_t seed = 1;
    int cracks_after_hits = 0;
    (void)state;
    test_data_path("vox");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (int material = WOOD; material <= SOIL; material++) {
            if (!test_is_full() && material != BRICK && material != SOIL) {
                continue;
            }
            yard_reset(&place, NULL);
            vxp_vec3 size;
            const vxp_terrain terrain = load_building(&place, names[i], material, &size);
            assert_ok(place.world, vxp_terrain_accept_as_built(place.world, terrain));
            assert_false(site_has_work(&place));
            for (int round = 0; round < 4; round++) {
                repaint(&place, terrain,
                        (vxp_vec3){test_random_range(&seed, 0, size.x), test_random_range(&seed, 0, size.y),
                                   test_random_range(&seed, 0, size.z)});
                assert_that(site_finish(&place, 2000).cracks == 0, "%s of material %d cracked by itself", names[i],
                            material);
            }
            assert_between(site_stress(&place, terrain, zero, 1000.0f), 0.0, 0.9);
            yard_carve(&place, terrain, (vxp_vec3){0, 0.25f * size.y, 0}, (vxp_vec3){0.6f * size.x, 0.2f, size.z});
            cracks_after_hits += site_run(&place, 30).cracks > 0;
        }
    }
    assert_true(cracks_after_hits >= 4);
    vxp_world_destroy(place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_file_stands_until_it_is_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
