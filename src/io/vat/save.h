/* An export while it is built in memory, before any file is touched. */
#ifndef VXP_IO_VAT_SAVE_H
#define VXP_IO_VAT_SAVE_H

#include "io/image.h"
#include "io/json.h"
#include "io/mesh/import.h"
#include "io/vat/axes.h"

/* The widest texture that engines take everywhere; more tracks wrap into further rows. */
#define VAT_MAX_COLUMNS 8192u

/* VAT 3's two marker triangles. */
#define VAT_MARKER_VERTICES 6u

typedef struct vat_vertex {
    float position[3], normal[3], tangent[4], color[4];
    float sets[IO_UV_SETS][2]; /* As glTF has them: v runs down. */
} vat_vertex;

typedef struct vat_output_file {
    const char *ending;
    vxp_byte_array bytes;
} vat_output_file;

typedef struct vat_output {
    const vxp_vat_asset *asset;
    const char *name;
    vxp_arena arena;
    vxp_vat_save_desc settings;
    vat_vertex *vertices; /* With room for markers. */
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

vxp_byte_array *vxp_output_add_file(vat_output *output, const char *ending);
void vxp_output_add_texture(vat_output *output, const char *ending, int32_t channels);
void vxp_output_add_mesh(vat_output *output, const char *ending);
vxp_result vxp_output_add_tangents(vat_output *output, vxp_error *error);

/* Adds the "animations" member to an object of a sidecar. */
void vxp_output_add_clips(vat_output *output, vxp_json_builder *json, json_object *object);

/* Writes the sidecar, and releases it. */
void vxp_output_add_sidecar(vat_output *output, const char *ending, vxp_json_builder *json);

static inline uint32_t vat_track_of(const vxp_vat_data *data, uint32_t vertex) {
    return data->tracks != NULL ? data->tracks[vertex] : vertex;
}

#endif
