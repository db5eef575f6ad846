#include "demo/figure.h"

#include "demo/animation.h"

#include <stdio.h>
#include <string.h>

#define FIGURE_SIZE 10.0f
#define SECONDS_IN_PIECES 5.0
#define SECONDS_TO_GROW 0.7

static void add_duck(demo_shapes *shapes) {
    const uint32_t yellow = 0xFFC21F;
    demo_add_ellipsoid(shapes, (demo_solid){{0.0f, 2.5f, 0.0f}, {4.1f, 2.5f, 3.1f}, .color = yellow});
    demo_add_ellipsoid(shapes, (demo_solid){{3.6f, 4.1f, 0.0f}, {1.9f, 0.9f, 1.4f}, .color = yellow, .tilt = 0.85f});
    demo_add_ellipsoid(shapes, (demo_solid){{-1.9f, 6.3f, 0.0f}, {2.15f, 2.1f, 2.1f}, .color = yellow});
    demo_add_ellipsoid(shapes,
                       (demo_solid){{-4.0f, 6.0f, 0.0f}, {1.25f, 0.36f, 1.15f}, .color = 0xFF5A1F, .tilt = -0.15f});
    demo_add_ellipsoid(shapes,
                       (demo_solid){{-3.8f, 5.55f, 0.0f}, {1.05f, 0.28f, 0.95f}, .color = 0xE8441A, .tilt = 0.2f});
    demo_add_ring(
        shapes,
        (demo_solid){
            {-1.7f, 4.65f, 0.0f}, {1.75f, 1.75f, 1.75f}, .color = 0xF0306A, .tilt = 0.18f, .stripe_color = 0xFFFFFF},
        0.27f);
    demo_add_cone(
        shapes,
        (demo_solid){
            {-1.5f, 9.1f, 0.0f}, {1.0f, 1.05f, 1.0f}, .color = 0x20B8F0, .tilt = -0.2f, .stripe_color = 0x7A4DF0},
        0.05f);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? 1.0f : -1.0f;
        demo_add_ellipsoid(
            shapes, (demo_solid){{0.6f, 2.9f, 2.65f * side}, {2.3f, 1.3f, 0.7f}, .color = 0xFFA314, .tilt = 0.3f});
        demo_add_ellipsoid(shapes, (demo_solid){{-3.1f, 7.0f, 1.2f * side}, {0.55f, 0.62f, 0.5f}, .color = 0xFFFFFF});
        demo_add_ellipsoid(shapes,
                           (demo_solid){{-3.36f, 7.05f, 1.42f * side}, {0.3f, 0.36f, 0.28f}, .color = 0x1A1A28});
    }
}

static bool add_wobble(demo_figure *figure, demo_app *demo, vxp_mesh source, float longest) {
    vxp_displacement waves[2] = {vxp_displacement_default(), vxp_displacement_default()};
    for (int i = 0; i < 2; i++) {
        waves[i].along_normal = false;
        waves[i].axis = i == 0 ? (vxp_vec3){0.0f, 1.0f, 0.0f} : (vxp_vec3){1.0f, 0.0f, 0.4f};
        waves[i].direction = i == 0 ? (vxp_vec3){1.0f, 0.0f, 0.6f} : (vxp_vec3){0.0f, 1.0f, 0.0f};
        waves[i].amplitude = (i == 0 ? 0.028f : 0.016f) * longest;
        waves[i].wavelength = (i == 0 ? 0.8f : 0.6f) * longest;
        waves[i].speed = 0.6f * longest;
    }
    vxp_deformer_desc deformer = vxp_deformer_desc_default();
    deformer.displacements = waves;
    deformer.displacement_count = COUNT_OF(waves);
    deformer.source = source;
    vxp_deformer_info info = {0};
    const bool is_made = demo_check(demo, vxp_deformer_create(demo->world, &deformer, &figure->deformer)) &&
                         demo_check(demo, vxp_deformer_get_info(demo->world, figure->deformer, &info));
    figure->posed = info.mesh;
    return is_made;
}

static bool add_player(demo_figure *figure, demo_app *demo, vxp_mesh source, const vxp_vat_data *data) {
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.source = source;
    desc.data = data;
    vxp_vat_info info = {0};
    const bool is_made = demo_check(demo, vxp_vat_create(demo->world, &desc, &figure->player)) &&
                         demo_check(demo, vxp_vat_get_info(demo->world, figure->player, &info));
    figure->posed = info.mesh;
    return is_made;
}

/* An asset with no frames wobbles. */
static bool set_up(demo_figure *figure, demo_app *demo, const vxp_vat_asset *asset, vxp_vec3 low, vxp_vec3 high) {
    static const int32_t resolutions[] = {[DEMO_LOW] = 40, [DEMO_MEDIUM] = 88, [DEMO_HIGH] = 120};
    const float longest = fmaxf(fmaxf(high.x - low.x, high.y - low.y), fmaxf(high.z - low.z, 1.0e-6f));
    figure->scale = FIGURE_SIZE / longest;
    figure->mesh_foot = (vxp_vec3){(low.x + high.x) / 2.0f, low.y, (low.z + high.z) / 2.0f};
    figure->center =
        (vxp_vec3){figure->foot.x, figure->foot.y + (high.y - low.y) * figure->scale / 2.0f, figure->foot.z};
    figure->radius = 0.45f * FIGURE_SIZE;

    const int32_t side = resolutions[demo->quality];
    vxp_voxels_desc voxels = vxp_voxels_desc_default();
    voxels.max_size = (vxp_ivec3){side, side, side};
    voxels.capacity = (uint32_t)(side * side * side);
    /* Layer 2 is not drawn: the voxels exist only for the moment of the burst. */
    voxels.layers = 2;
    demo->look.mask = 1;
    vxp_mesh source;
    if (!demo_check(demo, vxp_mesh_create(demo->world, &asset->mesh, &source))) {
        return false;
    }
    const bool is_moving = asset->data.frame_count > 0 ? add_player(figure, demo, source, &asset->data)
                                                       : add_wobble(figure, demo, source, longest);
    if (!is_moving || !demo_check(demo, vxp_voxels_create(demo->world, &voxels, &figure->voxels))) {
        return false;
    }
    figure->prop = demo_add_prop(demo, figure->posed, &asset->mesh);
    return figure->prop >= 0;
}

/* It frees the file. */
static bool set_up_animated(demo_figure *figure, demo_app *demo, vxp_vat_file *file) {
    /* The keys of a mesh file's clip are positions. */
    const vxp_vat_data *data = &file->asset.data;
    vxp_vec3 low = data->positions[0], high = low;
    for (size_t i = 0; i < (size_t)data->frame_count * data->track_count; i++) {
        const vxp_vec3 key = data->positions[i];
        low = (vxp_vec3){fminf(low.x, key.x), fminf(low.y, key.y), fminf(low.z, key.z)};
        high = (vxp_vec3){fmaxf(high.x, key.x), fmaxf(high.y, key.y), fmaxf(high.z, key.z)};
    }
    const bool is_made = set_up(figure, demo, &file->asset, low, high);
    vxp_vat_file_free(file);
    return is_made;
}

bool demo_figure_create(demo_figure *figure, demo_app *demo, const char *path, vxp_vec3 foot) {
    *figure = (demo_figure){.foot = foot, .whole_since = -SECONDS_TO_GROW};
    if (path == NULL) {
        demo_shapes shapes = {.segments = demo->quality == DEMO_LOW ? 24 : 64};
        add_duck(&shapes);
        const vxp_vat_asset duck = {.mesh = demo_shapes_desc(&shapes)};
        const bool is_made = set_up(figure, demo, &duck, (vxp_vec3){-5.2f, 0.0f, -3.3f}, (vxp_vec3){5.0f, 10.1f, 3.3f});
        demo_shapes_free(&shapes);
        return is_made;
    }
    vxp_mesh_file file;
    vxp_error error;
    if (vxp_mesh_file_load(path, &file, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    vxp_vat_file animation;
    if (file.clip_count > 0 || demo->file_options.clip != NULL) {
        const bool is_loaded = demo_load_animation(demo, 1, &animation);
        if (is_loaded || demo->file_options.clip != NULL) {
            vxp_mesh_file_free(&file);
            return is_loaded && set_up_animated(figure, demo, &animation);
        }
        /* Nobody asked for this clip, so the mesh can do without it. */
        fprintf(stderr, "warning: %s\n", demo->failure);
        demo->failure[0] = '\0';
    }
    demo_print_warnings(&file.warnings);
    if (demo->file_options.is_z_up) {
        vxp_mesh_file_convert_z_up(&file, NULL);
    }
    const bool is_made = set_up(figure, demo, &(vxp_vat_asset){.mesh = file.desc}, file.bounds_min, file.bounds_max);
    vxp_mesh_file_free(&file);
    return is_made;
}

bool demo_figure_is_whole(const demo_figure *figure, const demo_app *demo) {
    return demo->time >= figure->whole_since + SECONDS_TO_GROW;
}

void demo_figure_update(demo_figure *figure, demo_app *demo) {
    demo_prop *prop = &demo->props.items[figure->prop];
    const float grown = (float)fmin((demo->time - figure->whole_since) / SECONDS_TO_GROW, 1.0);
    prop->is_hidden = grown <= 0.0f;
    if (!prop->is_hidden) {
        glm_translate_make(prop->model, (vec3){figure->foot.x, figure->foot.y + 0.2f, figure->foot.z});
        glm_rotate_y(prop->model, 0.85f, prop->model);
        glm_scale_uni(prop->model, figure->scale * glm_ease_back_out(grown));
        glm_translate(prop->model, (vec3){-figure->mesh_foot.x, -figure->mesh_foot.y, -figure->mesh_foot.z});
        demo_check(demo, figure->player.id != 0 ? vxp_vat_update(demo->world, figure->player, demo->time)
                                                : vxp_deformer_update(demo->world, figure->deformer, demo->time));
    }
}

void demo_figure_burst(demo_figure *figure, demo_app *demo, vxp_vec3 hit, vxp_pool pool) {
    demo_prop *prop = &demo->props.items[figure->prop];
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = figure->posed;
    memcpy(voxelize.transform, prop->model, sizeof voxelize.transform);
    vxp_shatter_desc shatter = vxp_shatter_desc_default();
    shatter.center = hit;
    shatter.wave_speed = 7.0f;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = pool;
    launch.velocity = (vxp_vec3){(hit.x - figure->center.x) * 1.0f, 2.5f, (hit.z - figure->center.z) * 1.1f};
    launch.speed = (vxp_range){0.5f, 9.0f};
    launch.scatter = 0.75f;
    launch.life = (vxp_range){3.0f, 9.0f};
    demo_check(demo, vxp_voxels_voxelize(demo->world, figure->voxels, &voxelize));
    demo_check(demo, vxp_voxels_shatter(demo->world, figure->voxels, &shatter, &launch));
    figure->whole_since = demo->time + SECONDS_IN_PIECES;
    prop->is_hidden = true;
}
