/* The input is the sidecar of a small export: one triangle, four frames. */
#include "fuzz/target.h"

#include <voxphys/io.h>

#define FRAMES 4

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    static const char *const sidecars[] = {
        "\xEF\xBB\xBF{\"os-remap\": {\"Min\": [-1, -1, -1], \"Max\": [1, \"1.5\", 1], \"Frames\": 4,}, \"animations\": "
        "{\"walk\": {\"startFrame\": 1, \"endFrame\": 3, \"framerate\": 30, \"looping\": true, \"pingPong\": false}}}",
        "[{\"VAT Type\": \"Softbody\", \"Axis System\": \"Right-Handed Y-Up\", \"Frame Count\": 4, \"Houdini FPS\": "
        "24, "
        "\"Use HDR Textures\": 1, \"Two Position Textures\": 0, \"Bound Min X\": -1, \"Bound Min Y\": -1, "
        "\"Bound Min Z\": -1, \"Bound Max X\": 1, \"Bound Max Y\": 1, \"Bound Max Z\": 1}]",
        "{\"a\": [{\"_numOfFrames\": \"4\", \"_speed\": 0.5, \"_posMin\": -1, \"_posMax\": 1, \"_pivMin\": 0, "
        "\"_pivMax\": 1, "
        "\"_normData\": 1, \"_packNorm\": 1, \"_packPscale\": 0, \"_doubleTex\": 0, \"_padPowTwo\": 1, "
        "\"_textureSizeX\": 3, \"_paddedSizeX\": 3, \"_paddedY\": 1}]}",
    };
    for (size_t i = 0; i < COUNT_OF(sidecars); i++) {
        sink((const uint8_t *)sidecars[i], strlen(sidecars[i]));
    }
}

static void write_export_once(void) {
    static bool is_written;
    if (is_written) {
        return;
    }
    is_written = true;
    test_write_text("a_mesh.obj",
                    "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.1667 0.875\nvt 0.5 0.875\nvt 0.8333 0.875\nf 1/1 2/2 3/3\n");
    float texels[3 * FRAMES * 4];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = (float)i / 50.0f;
    }
    assert_done(vxp_image_save_exr(test_scratch("a_pos.exr").text, 3, FRAMES, 4, texels, &test_error));
}

/* What loads has a sane rate, and clips that lie within its frames. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    write_export_once();
    vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    desc.uv_set = 0;
    desc.mode = VXP_VAT_MODE_SOFT;
    desc.units = desc.mesh_units = 1.0f;
    vxp_vat_file file;
    if (vxp_vat_file_load(test_write_file("a_data.json", bytes, size).text, &desc, &file, &test_error) != VXP_OK) {
        return false;
    }
    const vxp_vat_data *data = &file.asset.data;
    assert_between(data->frame_count, 1, FRAMES);
    assert_between(data->frame_rate, 1.0e-3, 1.0e6);
    for (size_t i = 0; i < data->clip_count; i++) {
        assert_between((double)data->clips[i].first_frame + data->clips[i].frame_count, 1, data->frame_count);
    }
    vxp_vat_file_free(&file);
    return true;
}
