#include "io/mesh_checks.h"

const float *mesh_attribute(const vxp_mesh_file *file, vxp_stream stream, uint32_t corner) {
    assert_that(stream.data != NULL, "the stream is absent");
    const uint32_t vertex = ((const uint32_t *)file->desc.indices.data)[corner];
    assert_true(vertex < file->desc.vertex_count);
    return (const float *)((const char *)stream.data + stream.offset + vertex * stream.stride);
}

vxp_mesh_file mesh_load(const char *path, uint32_t warnings) {
    vxp_mesh_file file;
    assert_done(vxp_mesh_file_load(path, &file, &test_error));
    assert_that(file.warnings.count == warnings, "%u warnings: %s", file.warnings.count,
                file.warnings.count > 0 ? file.warnings.lines[0] : "");
    return file;
}

void write_four_colors(const char *name) {
    uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255};
    assert_done(vxp_image_save_png(test_scratch(name).text, &(vxp_image){2, 2, pixels}, &test_error));
}

void mesh_assert_fails(test_path path, vxp_result result, const char *fragment) {
    vxp_mesh_file file = {0};
    assert_failed(vxp_mesh_file_load(path.text, &file, &test_error), result, fragment);
    assert_null(file.storage);
}

vxp_vat_file clip_load(const char *path, const char *name, float frame_rate) {
    vxp_clips_desc desc = vxp_clips_desc_default();
    desc.names = &name;
    desc.name_count = 1;
    desc.frame_rate = frame_rate;
    desc.loop = VXP_LOOP_CLAMP;
    vxp_vat_file file;
    assert_done(vxp_vat_file_load_clips(path, &desc, &file, &test_error));
    return file;
}

const float *clip_key(const vxp_vat_file *file, const vxp_vec3 *keys, uint32_t frame, uint32_t corner) {
    const vxp_vat_data *data = &file->asset.data;
    assert_true(frame < data->frame_count);
    const uint32_t vertex = ((const uint32_t *)file->asset.mesh.indices.data)[corner];
    return &keys[(size_t)frame * data->track_count + data->tracks[vertex]].x;
}
