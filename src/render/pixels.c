/* Kernels with a thread a pixel, each over no more of the picture than it can touch. */
#include "render/renderer.h"

i32x4 vxp_area_whole(const Camera *camera) {
    return (i32x4){0, 0, (i32)camera->width, (i32)camera->height};
}

static float apply_row(f32x4 row, vxp_vec3 point) {
    return row.x * point.x + row.y * point.y + row.z * point.z + row.w;
}

static i32x4 area_of(const Camera *camera, vxp_bounds bounds) {
    vxp_bounds pixels = {{camera->width, camera->height, 0.0f}, {0.0f, 0.0f, 0.0f}};
    for (int corner = 0; corner < 8; corner++) {
        const vxp_vec3 point = vxp_bounds_corner(bounds, corner);
        const float w = apply_row(camera->to_w, point);
        if (w <= 0.0f) {
            return vxp_area_whole(camera);
        }
        const vxp_vec3 pixel = {apply_row(camera->to_x, point) / w, apply_row(camera->to_y, point) / w, 0.0f};
        pixels = vxp_bounds_union(pixels, (vxp_bounds){pixel, pixel});
    }
    return (i32x4){(i32)fmaxf(pixels.min.x - 1.0f, 0.0f), (i32)fmaxf(pixels.min.y - 1.0f, 0.0f),
                   (i32)fminf(pixels.max.x + 2.0f, camera->width), (i32)fminf(pixels.max.y + 2.0f, camera->height)};
}

static void run_over(vxp_drawing *drawing, vxp_dispatch *run, vxp_draw_kernel kernel, i32x4 area) {
    if (area.z > area.x && area.w > area.y) {
        drawing->params.area = area;
        run->kernel = drawing->renderer->kernels[kernel];
        vxp_run_grid(drawing->world->gpu, run, vxp_divide_up((uint32_t)(area.z - area.x), DRAW_TILE),
                     vxp_divide_up((uint32_t)(area.w - area.y), DRAW_TILE), 1);
    }
}

void vxp_draw_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area) {
    run_over(drawing, &drawing->run, kernel, area);
}

void vxp_trace_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area, vxp_buffer table) {
    vxp_dispatch run = drawing->run;
    run.table = table;
    drawing->params.root = vxp_atlas_bind(drawing->world->atlas, &run);
    run_over(drawing, &run, kernel, area);
}

bool vxp_draw_fields(vxp_drawing *drawing) {
    bool has_any = false;
    const vxp_field_state *field;
    for (size_t cursor = 0; (field = vxp_object_next(drawing->world, &vxp_field_kind, &cursor)) != NULL;) {
        const vxp_instance *instance = vxp_instance_at(drawing->world, field->instance);
        if ((instance->desc.layers & drawing->desc->mask) == 0) {
            continue;
        }
        const vxp_pose pose = vxp_field_place(field, vxp_instance_drawn_pose(instance, vxp_drawing_blend(drawing)));
        const vxp_bounds local = {.max = vxp_scale(vxp_to_vec3(field->shape.size), field->shape.cell_size)};
        drawing->params.object_position = vxp_f32x4(pose.position, 0.0f);
        drawing->params.object_rotation = vxp_quat_f32x4(pose.rotation);
        drawing->params.field_packing = vxp_field_packing(field);
        drawing->params.field_cell_size = field->shape.cell_size;
        vxp_dispatch run = drawing->run;
        run.textures[DRAW_OFFSETS] = field->offsets;
        run_over(drawing, &run, VXP_DRAW_FIELD_VIEW, area_of(&drawing->params.camera, vxp_bounds_place(local, pose)));
        has_any = true;
    }
    return has_any;
}
