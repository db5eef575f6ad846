/* What VAT 3 hides in its export: two marker triangles that span the bounds, and flags in the bounds' lower digits. */
#include "io/vat/export.h"

#include <string.h>

static bool is_marker(const vxp_import *mesh, uint32_t triangle, int32_t uv_set) {
    const float *uv = mesh->vertices[mesh->indices[(size_t)3 * triangle]].sets[uv_set];
    return uv[1] <= 0.1f && uv[0] <= 1.0e-6f;
}

uint32_t vxp_export_count_markers(const vat_export *export, int32_t uv_set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < export->mesh.desc.triangle_count && (uint32_t)uv_set < export->mesh.uv_set_count; i++) {
        count += is_marker(&export->mesh, i, uv_set);
    }
    return count;
}

static void drop_markers(vat_export *export) {
    vxp_import *mesh = &export->mesh;
    export->markers = (vat_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    uint32_t kept = 0, kept_materials = 0, material = 0;
    for (uint32_t triangle = 0; triangle < mesh->desc.triangle_count; triangle++) {
        const uint32_t *corners = &mesh->indices[(size_t)3 * triangle];
        if (is_marker(mesh, triangle, export->settings.uv_set)) {
            export->has_markers = true;
            for (int i = 0; i < 9; i++) {
                const double value = mesh->vertices[corners[i / 3]].position[i % 3];
                export->markers.low[i % 3] = fmin(export->markers.low[i % 3], value);
                export->markers.high[i % 3] = fmax(export->markers.high[i % 3], value);
            }
            continue;
        }
        const uint32_t passed = material;
        while (material < mesh->desc.material_count && mesh->materials[material].first_triangle <= triangle) {
            material++;
        }
        if (material > passed) {
            mesh->materials[kept_materials] = mesh->materials[material - 1];
            mesh->materials[kept_materials++].first_triangle = kept;
        }
        memmove(&mesh->indices[(size_t)3 * kept++], corners, 3 * sizeof *corners);
    }
    mesh->desc.triangle_count = kept;
    mesh->desc.material_count = kept_materials;
}

static vxp_result drop_unused_vertices(vat_export *export, vxp_error *error) {
    vxp_import *mesh = &export->mesh;
    uint32_t *numbers = vxp_arena_allocate(&export->scratch, mesh->desc.vertex_count, sizeof *numbers);
    IO_REQUIRE_MEMORY(error, numbers);
    const size_t corners = (size_t)3 * mesh->desc.triangle_count;
    for (size_t i = 0; i < corners; i++) {
        numbers[mesh->indices[i]] = 1;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->desc.vertex_count; i++) {
        if (numbers[i] != 0) {
            mesh->vertices[kept] = mesh->vertices[i];
            numbers[i] = kept++;
        }
    }
    for (size_t i = 0; i < corners; i++) {
        mesh->indices[i] = numbers[mesh->indices[i]];
    }
    mesh->desc.vertex_count = kept;
    return VXP_OK;
}

void vxp_export_choose_bounds(vat_export *export) {
    const vxp_vec3 low = export->settings.bounds_min, high = export->settings.bounds_max;
    memcpy(export->bounds.low, export->sidecar.low, sizeof export->bounds.low);
    memcpy(export->bounds.high, export->sidecar.high, sizeof export->bounds.high);
    if (export->settings.has_bounds) {
        export->bounds = (vat_box){{low.x, low.y, low.z}, {high.x, high.y, high.z}};
    } else if (isnan(export->bounds.low[0]) && export->has_markers) {
        export->bounds = vxp_axes_box(export->settings.axes, export->markers, false);
    }
}

/* The second and third decimals, from 0 to 99. */
static int digits(double meters) {
    const double remainder = fmod(round(1000.0 * meters), 100.0);
    return isfinite(remainder) ? (int)(remainder < 0.0 ? remainder + 100.0 : remainder) : -1;
}

/* One less the fraction of ten times the value, where a fraction next to a whole number counts as none. */
static double share(double meters) {
    const double fraction = 10.0 * meters - floor(10.0 * meters), slack = 1.0e-4 + 2.0e-6 * fabs(meters);
    return fraction > slack && fraction < 1.0 - slack ? 1.0 - fraction : 1.0;
}

static double used_share(double meters, int32_t side) {
    return (side & (side - 1)) == 0 ? share(-meters) : 1.0;
}

/* The flags repeat the number of rows in a frame, which shows whether they are there, and in which unit. */
static bool has_flags(const vat_export *export, const vat_box *box, double units) {
    const double used_height = used_share(box->low[0] * units, vxp_export_indexed_image(export)->height);
    double rows = 0.0;
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        rows = fmax(rows,
                    vxp_export_row_of(export, export->mesh.vertices[i].sets[export->settings.uv_set][1], used_height) +
                        1.0);
    }
    return digits(-box->low[1] * units) == fmod(rows, 100.0);
}

static void settle_units(vat_export *export, const vat_box *box, double flag_units) {
    vxp_vat_file_desc *settings = &export->settings;
    if (settings->units == VXP_INFER) {
        settings->units = flag_units > 0.0                           ? (float)flag_units
                          : settings->axes == VXP_VAT_AXES_LEFT_Z_UP ? 0.01f
                                                                     : 1.0f;
    }
    if (settings->mesh_units == VXP_INFER) {
        const double ratio = (box->high[1] - box->low[1]) / (export->markers.high[1] - export->markers.low[1]);
        const bool is_scaled = fabs(ratio - 0.01) < 1.0e-4 || fabs(ratio - 100.0) < 1.0;
        settings->mesh_units = settings->units * (!is_scaled ? 1.0f : ratio < 1.0 ? 0.01f : 100.0f);
    }
}

vxp_result vxp_export_read_flags(vat_export *export, vxp_error *error) {
    drop_markers(export);
    VAT_NEED(error, export->mesh.desc.triangle_count > 0, "uv_set", "--uv-set", "UV set %d is not an index",
             export->settings.uv_set);
    IO_TRY(drop_unused_vertices(export, error));
    vxp_export_choose_bounds(export);
    const vat_box box = vxp_axes_box(export->settings.axes, export->bounds, true);
    const double units = has_flags(export, &box, 1.0) ? 1.0 : has_flags(export, &box, 0.01) ? 0.01 : 0.0;
    settle_units(export, &box, units);

    const vxp_float_image *indexed = vxp_export_indexed_image(export);
    const int base_flag = digits(box.high[0] * export->settings.units);
    export->lookup_base = base_flag == 70 || (base_flag != 30 && indexed->is_float) ? 2048 : 255;
    const int texture_flag = digits(box.high[2] * export->settings.units);
    if (isnan(export->sidecar.is_hdr)) {
        export->sidecar.is_hdr =
            export->images[VAT_POSITIONS].is_float && (texture_flag >= 50 || !vxp_export_fits_unit_range(export));
    }
    if (units > 0.0) {
        export->sidecar.is_split = isnan(export->sidecar.is_split) ? texture_flag % 50 >= 25 : export->sidecar.is_split;
        export->used[0] = used_share(box.low[2] * units, indexed->width);
        export->used[1] = used_share(box.low[0] * units, indexed->height);
        export->max_scale = 1.0 / share(box.high[1] * units);
    }
    return VXP_OK;
}
