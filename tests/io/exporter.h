/* Writes one small animation as each exporter would, from the formats' descriptions, and knows its true poses. */
#ifndef TESTS_IO_EXPORTER_H
#define TESTS_IO_EXPORTER_H

#include "io/manifest.h"

enum { EXPORT_TRACKS = 12, EXPORT_FRAMES = 5 };

typedef enum export_image { EXPORT_EXR, EXPORT_PNG_16, EXPORT_PNG_8, EXPORT_TGA } export_image;

typedef struct export_spec {
    vxp_vat_layout layout;
    vxp_vat_mode mode;
    vxp_vat_axes axes;
    vxp_vat_normals normals;
    vxp_vat_index index;
    export_image image;
    bool is_raw, is_absolute, is_padded, is_split, has_scale, has_no_sidecar, is_unity_shape;
    bool textures_in_cm, mesh_in_cm;
    bool is_blender_fbx, has_float_lookup, hides_pivots;
} export_spec;

typedef struct export_pose {
    float position[3], normal[3];
    bool is_unused;
} export_pose;

/* Into a fresh folder, whose path is returned. The files are called "thing_pos.exr" and so on. */
test_path export_write(const export_spec *spec);

uint32_t export_triangle_count(const export_spec *spec);
export_pose export_true_pose(const export_spec *spec, uint32_t frame, uint32_t corner);

/* For the exporter's own files: RGBA floats in any of the formats. */
void export_write_image(const char *stem, export_image format, int width, int height, const float *texels);

#endif
