#include "fuzz/target.h"
#include "io/vox_builder.h"

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    static const uint8_t voxels[] = {0, 0, 0, 1, 2, 3, 1, 9, 1, 1, 1, 255};
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){3, 4, 2}, voxels, 3);
    vox_model(file, (vxp_ivec3){1, 1, 1}, voxels, 1);
    sink(file->data, file->size);
    vox_transform(file, 0, 1, -1, "", "");
    vox_group(file, 1, (const int[]){2, 4, 6, 2}, 4);
    vox_transform(file, 2, 3, 0, "_name=a;_hidden=0", "_r=17;_t=5 -2 9");
    vox_shape(file, 3, 0);
    vox_transform(file, 4, 5, 0, "", "_f=7;_t=70 0 0|_f=3;_t=30 0 0");
    vox_shape(file, 5, 1);
    vox_transform(file, 6, 3, 1, "", "");
    vox_layer(file, 1, "_hidden=1");
    sink(file->data, file->size);
    vox_material(file, 9, "_type=_emit;_emit=0.5;_flux=1");
    vox_chunk(file, "MATT", (const uint32_t[]){1, 3, 0, 16, 0}, 20);
    vox_chunk(file, "IMAP", (const uint8_t[256]){9, 8, 7}, 256);
    vox_chunk(file, "RGBA", (const uint8_t[1024]){1, 2, 3, 255}, 1024);
    sink(file->data, file->size);
}

/* What loads lies inside the size that it gives. */
static void check_list(vxp_voxel_list list) {
    for (size_t i = 0; i < list.count; i++) {
        const vxp_voxel voxel = list.voxels[i];
        assert_true(voxel.x >= 0 && voxel.y >= 0 && voxel.z >= 0 && voxel.cell.material == 1);
        assert_true(voxel.x < list.size.x && voxel.y < list.size.y && voxel.z < list.size.z);
    }
}

static void parse_objects(const uint8_t *bytes, size_t size) {
    vxp_vox_scene scene;
    if (vxp_vox_scene_load_memory(bytes, size, &scene, &test_error) != VXP_OK) {
        return;
    }
    for (uint32_t i = 0; i < scene.object_count; i++) {
        check_list(scene.objects[i].frames[scene.objects[i].frame_count - 1].voxels);
    }
    vxp_voxel_list list;
    if (vxp_vox_scene_merge(&scene, NULL, scene.frame_count / 2, &list, &(vxp_ivec3){0}, &test_error) == VXP_OK) {
        check_list(list);
        vxp_vox_free(&list);
    }
    vxp_vox_scene_free(&scene);
}

bool fuzz_parse(const uint8_t *bytes, size_t size) {
    parse_objects(bytes, size);
    vxp_voxel_list list;
    if (vxp_vox_load_memory(bytes, size, &list, &test_error) != VXP_OK) {
        return false;
    }
    check_list(list);
    vxp_vox_free(&list);
    return true;
}
