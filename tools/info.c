#include "tool.h"

static vxp_result describe_image(tool_session *session, const char *path, const char *rule) {
    static const char *const rules[] = {"auto", "alpha", "non-black", "key"};
    TRY(tool_load_map(session, path, rule));
    tool_report_text(session, "kind", "image");
    tool_report_integer(session, "width", session->map.size.x);
    tool_report_integer(session, "height", session->map.size.y);
    tool_report_integer(session, "solid_cells", (int64_t)session->map.solid_cells);
    tool_report_text(session, "solid_rule", rules[session->map.rule]);
    return VXP_OK;
}

static vxp_result describe_vox(tool_session *session, const char *path) {
    TRY(vxp_vox_load(path, &session->vox, &session->error));
    tool_report_text(session, "kind", "vox");
    tool_report_ivec3(session, "size", session->vox.size);
    tool_report_integer(session, "solid_cells", (int64_t)session->vox.count);
    return VXP_OK;
}

static vxp_result describe_mesh(tool_session *session, const char *path) {
    TRY(tool_load_mesh(session, path, NULL));
    const vxp_mesh_file *file = &session->mesh_file;
    uint32_t textured = 0;
    for (uint32_t i = 0; i < file->desc.material_count; i++) {
        textured += file->desc.materials[i].pixels != NULL;
    }
    tool_report_text(session, "kind", "mesh");
    tool_report_integer(session, "triangles", file->desc.triangle_count);
    tool_report_integer(session, "vertices", file->desc.vertex_count);
    tool_report_integer(session, "materials", file->desc.material_count);
    tool_report_integer(session, "textured_materials", textured);
    tool_report_vec3(session, "bounds_min", file->bounds_min);
    tool_report_vec3(session, "bounds_max", file->bounds_max);
    return VXP_OK;
}

static vxp_result describe_vat(tool_session *session, const char *path) {
    const vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    TRY(vxp_vat_file_load(path, &desc, &session->vat_file, &session->error));
    tool_report_text(session, "kind", "vat");
    tool_report_vat(session);
    tool_report_integer(session, "triangles", session->vat_file.asset.mesh.triangle_count);
    return VXP_OK;
}

vxp_result tool_info(tool_session *session) {
    const char *path = NULL, *rule = "auto";
    const host_option options[] = {
        {"FILE", .help = "The file, or a VAT export's folder.", .is_required = true, .text = &path},
        MASK_OPTION(rule),
        JSON_OPTION(session)};
    TRY(tool_parse(session, options, COUNT_OF(options)));
    vxp_file_kind kind;
    TRY(vxp_file_get_kind(path, &kind, &session->error));
    TRY(kind == VXP_FILE_IMAGE  ? describe_image(session, path, rule)
        : kind == VXP_FILE_VOX  ? describe_vox(session, path)
        : kind == VXP_FILE_MESH ? describe_mesh(session, path)
                                : describe_vat(session, path));
    tool_report_text(session, "file", path);
    return VXP_OK;
}
