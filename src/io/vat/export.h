/* An export while it is loaded. Each stage settles more of `settings`, where the caller and the sidecar left it open.
 */
#ifndef VXP_IO_VAT_EXPORT_H
#define VXP_IO_VAT_EXPORT_H

#include "io/image.h"
#include "io/mesh/import.h"
#include "io/vat/axes.h"
#include "io/vat/sidecar.h"

#include <cglm/quat.h>

typedef enum vat_role {
    VAT_POSITIONS,
    VAT_FINE_POSITIONS, /* The second of two position textures. */
    VAT_ROTATIONS,
    VAT_NORMALS,
    VAT_LOOKUP,
    VAT_COLORS,
    VAT_IMAGE_ROLES,
    VAT_MESH = VAT_IMAGE_ROLES,
    VAT_SIDECAR,
    VAT_ROLES
} vat_role;

/* A track's texel in frame 0, and one of the vertices that follow it. */
typedef struct vat_track {
    int32_t column, row;
    uint32_t vertex;
} vat_track;

typedef struct vat_export {
    vxp_vat_file_desc settings;
    vxp_arena *kept, scratch;
    vxp_warnings *warnings;
    vxp_vat_asset *asset;
    const char *paths[VAT_ROLES]; /* NULL if there is none. */
    vxp_sidecar sidecar;
    vxp_float_image images[VAT_IMAGE_ROLES];
    vxp_import mesh;
    bool has_markers;
    vat_box markers;  /* Around VAT 3's two marker triangles, in the mesh's space. */
    vat_box bounds;   /* Of positions, in the textures' axes and units. NaN if unknown. */
    double used[2];   /* The share of the indexed texture's width and height that holds data. */
    double max_scale; /* Of VAT 3's rigid pieces. */
    int lookup_base;
    int32_t frame_rows; /* From a track's texel to its next. */
    int32_t row_count;  /* That tracks start in. */
    vat_track *tracks;
} vat_export;

/* Fails unless the files settle something, naming the member of the desc and the tool's flag that would. */
#define VAT_NEED(error, condition, member, flag, format, ...)                                                          \
    IO_CHECK(error, condition, VXP_ERROR_ARGUMENT, format "; set desc." member " (the tool's " flag ")", __VA_ARGS__)

/* The stages, in order. */
vxp_result vxp_export_find_files(vat_export *export, const char *path, vxp_error *error);
vxp_result vxp_export_settle_layout(vat_export *export, vxp_error *error);
vxp_result vxp_export_find_tracks(vat_export *export, vxp_error *error);
vxp_result vxp_export_settle_meaning(vat_export *export, vxp_error *error);
vxp_result vxp_export_decode_soft(vat_export *export, vxp_error *error);
vxp_result vxp_export_decode_rigid(vat_export *export, vxp_error *error);

/* Reads the mesh file, afresh if it has been read before. */
vxp_result vxp_export_read_mesh(vat_export *export, bool keeps_order, vxp_error *error);

/* VAT 3. The first counts marker triangles by that UV set; the second drops them, and reads the flags in the bounds. */
uint32_t vxp_export_count_markers(const vat_export *export, int32_t uv_set);
vxp_result vxp_export_read_flags(vat_export *export, vxp_error *error);

/* Sets `bounds` from the caller's, the sidecar's or the markers, the last by the axes as they stand. */
void vxp_export_choose_bounds(vat_export *export);

/* The plain layout: how vertices find their columns, and then what the texels mean. */
vxp_result vxp_export_settle_plain_index(vat_export *export, vxp_error *error);
vxp_result vxp_export_settle_plain_positions(vat_export *export, vxp_error *error);

/* The first changes a guess of the plain layout to Godot's, or fails if it could be either. The second turns Godot's
 * textures and settings into the plain layout's. */
vxp_result vxp_export_detect_godot(vat_export *export, vxp_error *error);
void vxp_export_make_godot_plain(vat_export *export);

/* Tries the axes and units that are still open against where the rigid pieces are, and keeps a clear winner. */
vxp_result vxp_export_fit_pieces(vat_export *export, vxp_error *error);

/* The texture that index UVs address. */
const vxp_float_image *vxp_export_indexed_image(const vat_export *export);

/* The row that a v coordinate addresses, where that share of the height holds data. */
double vxp_export_row_of(const vat_export *export, float v, double used_height);

/* The first float of a key's texel in the position texture and its fellows; negative for a fluid's unused key. */
int64_t vxp_export_key(const vat_export *export, uint32_t frame, uint32_t track);

/* Y up, in metres. */
void vxp_export_position(const vat_export *export, int64_t key, vec3 position);

/* Whether `channels` of an image hold unit vectors as they stand, rather than as (v + 1) / 2. */
bool vxp_export_is_signed(const vat_export *export, const float *texels, int channels);

/* Whether every position texel is from 0 to 1. */
bool vxp_export_fits_unit_range(const vat_export *export);

static inline bool vat_is_plain(const vat_export *export) {
    return export->settings.layout == VXP_VAT_LAYOUT_PLAIN || export->settings.layout == VXP_VAT_LAYOUT_GODOT;
}

static inline vxp_vec3 vat_vec3(const float vector[3]) {
    return (vxp_vec3){vector[0], vector[1], vector[2]};
}

#endif
