/* An export while it is built in memory, before any file is touched. */
#ifndef VXP_IO_VAT_SAVE_H
#define VXP_IO_VAT_SAVE_H

#include "io/image.h"
#include "io/mesh/import.h"

/* The widest texture that engines take everywhere; more tracks wrap into further rows. */
#define VAT_MAX_COLUMNS 8192u

/* VAT 3's two marker triangles. */
#define VAT_MARKER_VERTICES 6u

typedef struct vat_output_file {
    const char *ending;
    vxp_writer bytes;
} vat_output_file;

typedef struct vat_output {
    const vxp_vat_asset *asset;
    const char *name;
    vxp_arena arena;
    /* The mesh, with room for markers. `sets` are as glTF has them: v runs down. */
    vxp_file_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count, uv_set_count;
    uint32_t track_count; /* Up to the last one in use. */
    uint32_t columns, strips;
    float *texels; /* Room for one RGBA texture. */
    vat_output_file files[5];
    size_t file_count;
} vat_output;

/* Each adds its textures, its mesh and, last, its sidecar. */
vxp_result vxp_output_openvat(vat_output *output, vxp_error *error);
vxp_result vxp_output_houdini_rigid(vat_output *output, vxp_error *error);

vxp_writer *vxp_output_add_file(vat_output *output, const char *ending);
void vxp_output_add_texture(vat_output *output, const char *ending, int32_t channels);
void vxp_output_add_mesh(vat_output *output, const char *ending);

/* The "animations" member of a sidecar. */
void vxp_output_print_clips(const vxp_vat_data *data, vxp_writer *writer);

static inline uint32_t vat_track_of(const vxp_vat_data *data, uint32_t vertex) {
    return data->tracks != NULL ? data->tracks[vertex] : vertex;
}

#endif
