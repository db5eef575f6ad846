/* Kernels with a thread a pixel, each over no more of the picture than it can touch. */
#include "render/renderer.h"

const vxp_field_state *vxp_drawing_next_field(const vxp_drawing *drawing, size_t *cursor) {
    for (const vxp_field_state *field; (field = vxp_object_next(drawing->world, &vxp_field_kind, cursor)) != NULL;) {
        if ((field->desc.layers & drawing->desc->mask) != 0) {
            return field;
        }
    }
    return NULL;
}

i32x4 vxp_area_whole(const Camera *camera) {
    return (i32x4){0, 0, (i32)camera->width, (i32)camera->height};
}

static float apply_row(f32x4 row, vxp_vec3 point) {
    return row.x * point.x + row.y * point.y + row.z * point.z + row.w;
}

i32x4 vxp_area_of(const Camera *camera, vxp_bounds bounds) {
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

void vxp_draw_area(vxp_drawing *drawing, vxp_draw_kernel kernel, i32x4 area) {
    if (area.z > area.x && area.w > area.y) {
        drawing->params.area = area;
        drawing->run.kernel = drawing->renderer->kernels[kernel];
        vxp_run_grid(drawing->world->gpu, &drawing->run, vxp_divide_up((uint32_t)(area.z - area.x), DRAW_TILE),
                     vxp_divide_up((uint32_t)(area.w - area.y), DRAW_TILE), 1);
    }
}

void vxp_draw_field(vxp_drawing *drawing, vxp_draw_kernel kernel, const vxp_field_state *field, i32x4 within) {
    const vxp_bounds local = {.max = vxp_scale(vxp_to_vec3(field->desc.size), field->desc.cell_size)};
    const i32x4 seen = vxp_area_of(&drawing->params.camera, vxp_bounds_place(local, field->desc.pose));
    drawing->params.grid = vxp_field_grid(field, field->desc.pose);
    /* A solid border is not drawn. */
    drawing->params.grid.size.w = 0;
    drawing->run.textures[DRAW_OFFSETS] = field->offsets;
    drawing->run.textures[DRAW_CELLS] = field->cells;
    vxp_draw_area(drawing, kernel,
                  (i32x4){VXP_MAX(seen.x, within.x), VXP_MAX(seen.y, within.y), VXP_MIN(seen.z, within.z),
                          VXP_MIN(seen.w, within.w)});
    drawing->run.textures[DRAW_OFFSETS] = drawing->run.textures[DRAW_CELLS] = (vxp_texture){0};
}
