#include "tool.h"

static vxp_result describe_image(tool_job *job, const char *path, const char *rule) {
    static const char *const rules[] = {"auto", "alpha", "non-black", "key"};
    TRY(tool_load_map(job, path, rule));
    tool_report_text(job, "kind", "image");
    tool_report_integer(job, "width", job->map.size.x);
    tool_report_integer(job, "height", job->map.size.y);
    tool_report_integer(job, "solid_cells", (int64_t)job->map.solid_cells);
    tool_report_text(job, "solid_rule", rules[job->map.rule]);
    return VXP_OK;
}

static vxp_result describe_vox(tool_job *job, const char *path) {
    TRY(vxp_vox_load(path, &job->vox, &job->error));
    tool_report_text(job, "kind", "vox");
    tool_report_ivec3(job, "size", job->vox.size);
    tool_report_integer(job, "solid_cells", (int64_t)job->vox.count);
    /* A fault in a hidden object or in a material does not spoil the list above. */
    vxp_error cause;
    if (vxp_vox_scene_load(path, &job->vox_scene, &cause) == VXP_OK) {
        tool_report_vox_scene(job);
    } else {
        tool_report_text(job, "objects_error", cause.message);
    }
    return VXP_OK;
}

static vxp_result describe_mesh(tool_job *job, const char *path) {
    TRY(tool_load_mesh(job, path, NULL));
    const vxp_mesh_file *file = &job->mesh_file;
    uint32_t textured = 0;
    for (uint32_t i = 0; i < file->desc.material_count; i++) {
        textured += file->desc.materials[i].pixels != NULL;
    }
    tool_report_text(job, "kind", "mesh");
    tool_report_integer(job, "triangles", file->desc.triangle_count);
    tool_report_integer(job, "vertices", file->desc.vertex_count);
    tool_report_integer(job, "materials", file->desc.material_count);
    tool_report_integer(job, "textured_materials", textured);
    tool_report_vec3(job, "bounds_min", file->bounds_min);
    tool_report_vec3(job, "bounds_max", file->bounds_max);
    tool_report_mesh_clips(job);
    return VXP_OK;
}

static vxp_result describe_vat(tool_job *job, const char *path, const vxp_vat_file_desc *desc) {
    TRY(vxp_vat_file_load(path, desc, &job->vat_file, &job->error));
    tool_report_text(job, "kind", "vat");
    tool_report_vat(job);
    tool_report_integer(job, "triangles", job->vat_file.asset.mesh.triangle_count);
    return VXP_OK;
}

vxp_result tool_info(tool_job *job) {
    const char *path = NULL, *rule = "auto";
    const host_option options[] = {
        {"FILE", .help = "The file, or a VAT export's folder.", .is_required = true, .text = &path},
        MASK_OPTION(rule),
        UP_OPTION(job),
        JSON_OPTION(job)};
    vxp_vat_file_desc overrides = vxp_vat_file_desc_default();
    TRY(tool_parse_with_overrides(job, options, COUNT_OF(options), &overrides));
    vxp_file_kind kind = VXP_FILE_VAT;
    if (!host_names_vat_export(&overrides)) {
        TRY(vxp_file_get_kind(path, &kind, &job->error));
    }
    TRY(kind == VXP_FILE_IMAGE  ? describe_image(job, path, rule)
        : kind == VXP_FILE_VOX  ? describe_vox(job, path)
        : kind == VXP_FILE_MESH ? describe_mesh(job, path)
                                : describe_vat(job, path, &overrides));
    tool_report_text(job, "file", path);
    return VXP_OK;
}
