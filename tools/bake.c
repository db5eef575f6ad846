#include "tool.h"

#include <math.h>
#include <string.h>

typedef struct bake_request {
    const char *path, *folder, *texture, *name;
    int resolution, is_shell, frames, axes;
    float frame_rate, size, speed, units;
    uint32_t seed;
} bake_request;

typedef struct bake_scene {
    vxp_voxels voxels;
    vxp_voxels_contents contents;
    vxp_pool pool;
    vxp_recorder recorder;
} bake_scene;

static vxp_result parse(tool_job *job, bake_request *request) {
    const host_option options[] = {
        {"MESH", .help = "glTF, GLB, OBJ, FBX, PLY or STL. Its units are taken for metres.", .is_required = true,
         .text = &request->path},
        {"--output", "-o", "FOLDER", "Receives the mesh, the textures and the sidecar.", true,
         .text = &request->folder},
        {"--name", NULL, "NAME", "What their names start with. Default: the mesh's.", .text = &request->name},
        {"--resolution", NULL, "N", "Cubes along the longest side. Default 20.", .integers = &request->resolution,
         .min = 1, .max = VXP_MAX_VOXELS_SIDE},
        FILL_OPTION(request->is_shell),
        TEXTURE_OPTION(request->texture),
        UP_OPTION(job),
        {"--axes", NULL, "right-y-up|left-y-up|left-z-up|right-z-up",
         "Of the textures. Default right-y-up; Unity needs left-y-up, and Unreal left-z-up.", .choice = &request->axes},
        {"--units", NULL, "METRES", "A unit of the export: 1 (the default), or 0.01 for Unreal's centimetres.",
         .numbers = &request->units, .min = 0.01, .max = 1},
        {"--frames", NULL, "N", "Frames to record; the first is the whole figure. Default 90.",
         .integers = &request->frames, .min = 1, .max = VXP_MAX_VAT_FRAMES},
        {"--frame-rate", "--fps", "N", "Frames a second. Default 30.", .numbers = &request->frame_rate, .min = 1,
         .max = 1000},
        {"--size", NULL, "METRES", "It falls as a thing this large would. Default: its own size, kept within 1 to 10.",
         .numbers = &request->size, .min = 0.01, .max = 1000},
        {"--speed", NULL, "N", "Of the burst, in sizes of the mesh a second. Default 1.", .numbers = &request->speed,
         .max = 100},
        {"--seed", NULL, "N", "Of the burst. Default 1.", .seed = &request->seed},
        JSON_OPTION(job)};
    TRY(tool_parse(job, options, COUNT_OF(options)));
    if (request->units != 1.0f && request->units != 0.01f) {
        return TOOL_FAIL(job, "--units is %g; VAT 3 can record only 1 and 0.01", request->units);
    }
    return VXP_OK;
}

static float longest_side(const vxp_mesh_file *file) {
    return fmaxf(file->bounds_max.x - file->bounds_min.x,
                 fmaxf(file->bounds_max.y - file->bounds_min.y, file->bounds_max.z - file->bounds_min.z));
}

/* A frame is a whole number of ticks, and gravity is scaled so that a mesh in any unit falls believably. */
static vxp_world_desc world_desc(const bake_request *request, float side) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.max_ticks = (uint32_t)ceilf(120.0f / request->frame_rate);
    desc.tick_rate = request->frame_rate * (float)desc.max_ticks;
    desc.gravity.y *= side / (request->size > 0.0f ? request->size : fminf(fmaxf(side, 1.0f), 10.0f));
    desc.seed = request->seed;
    return desc;
}

static vxp_result shatter(tool_job *job, const bake_request *request, bake_scene *scene) {
    const vxp_voxels_contents *contents = &scene->contents;
    const vxp_vec3 low = job->mesh_file.bounds_min, high = job->mesh_file.bounds_max;
    const float speed = request->speed * longest_side(&job->mesh_file);
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = (uint32_t)contents->list.count;
    pool.contacts = true;
    pool.contact_size = contents->cell_size;
    TRY(vxp_pool_create(job->world, &pool, &scene->pool));

    vxp_collider_desc ground = vxp_collider_desc_default();
    ground.shape = VXP_COLLIDER_PLANE;
    ground.pose = vxp_pose_at(contents->origin);
    TRY(vxp_collider_create(job->world, &ground, &(vxp_collider){0}));

    vxp_shatter_desc hit = vxp_shatter_desc_default();
    hit.center = (vxp_vec3){0.5f * (low.x + high.x), 0.75f * low.y + 0.25f * high.y, 0.5f * (low.z + high.z)};
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = scene->pool;
    launch.speed = (vxp_range){0.4f * speed, 1.2f * speed};
    launch.life = (vxp_range){VXP_FOREVER, VXP_FOREVER};
    return vxp_voxels_shatter(job->world, scene->voxels, &hit, &launch);
}

static vxp_result record_frames(tool_job *job, const bake_request *request, vxp_recorder recorder) {
    for (int frame = 0; frame < request->frames; frame++) {
        fprintf(stderr, "\r%s: frame %d of %d", job->name, frame + 1, request->frames);
        /* The excess is far below a tick, and keeps rounding from losing one. */
        TRY(vxp_world_step(job->world, frame > 0 ? (1.0 + 1.0e-7) / request->frame_rate : 0.0));
        TRY(vxp_recorder_capture_wait(job->world, recorder));
    }
    return VXP_OK;
}

static vxp_result record(tool_job *job, const bake_request *request, bake_scene *scene) {
    const size_t pieces = scene->contents.list.count;
    if (pieces * (size_t)request->frames > VXP_MAX_VAT_KEYS || pieces > 900000) {
        return TOOL_FAIL(job, "%zu cubes in %d frames are more than a VAT holds; lower --resolution or --frames",
                         pieces, request->frames);
    }
    /* Saving would find this out too, but only after all the frames. */
    if (!tool_make_folder(request->folder)) {
        return TOOL_FAIL(job, "-o is \"%s\"; it must be a folder, or a new name in one", request->folder);
    }
    TRY(shatter(job, request, scene));
    vxp_recorder_desc desc = vxp_recorder_desc_default();
    desc.pool = scene->pool;
    desc.frame_rate = request->frame_rate;
    TRY(vxp_recorder_create(job->world, &desc, &scene->recorder));
    const vxp_result result = record_frames(job, request, scene->recorder);
    fputc('\n', stderr);
    return result;
}

vxp_result tool_bake(tool_job *job) {
    bake_request request = {
        .resolution = 20, .frames = 90, .frame_rate = 30.0f, .speed = 1.0f, .units = 1.0f, .seed = 1};
    TRY(parse(job, &request));
    const char *file = tool_file_name(request.path), *dot = strrchr(file, '.');
    char stem[128];
    snprintf(stem, sizeof stem, "%.*s", dot != NULL ? (int)(dot - file) : (int)sizeof stem - 1, file);
    request.name = request.name != NULL ? request.name : stem;

    bake_scene scene;
    vxp_vat_asset asset;
    TRY(tool_load_mesh(job, request.path, request.texture));
    TRY(tool_open_world(job, world_desc(&request, longest_side(&job->mesh_file))));
    TRY(tool_make_voxels(job, request.resolution, request.is_shell ? VXP_FILL_SHELL : VXP_FILL_SOLID, &scene.voxels,
                         &scene.contents));
    TRY(record(job, &request, &scene));
    TRY(vxp_recorder_get_asset(job->world, scene.recorder, &asset));
    const vxp_vat_clip clip = {"shatter", 0, asset.data.frame_count, request.frame_rate, VXP_LOOP_CLAMP};
    asset.data.clips = &clip;
    asset.data.clip_count = 1;
    vxp_vat_save_desc space = vxp_vat_save_desc_default();
    space.axes = (vxp_vat_axes)(VXP_VAT_AXES_RIGHT_Y_UP + request.axes);
    space.units = request.units;
    TRY(vxp_vat_file_save_as(request.folder, request.name, &asset, &space, &job->error));
    tool_report_text(job, "output", request.folder);
    tool_report_text(job, "name", request.name);
    tool_report_integer(job, "frames", asset.data.frame_count);
    tool_report_number(job, "frame_rate", asset.data.frame_rate);
    tool_report_integer(job, "pieces", asset.data.track_count);
    tool_report_integer(job, "triangles", asset.mesh.triangle_count);
    tool_report_number(job, "cell_size", scene.contents.cell_size);
    return VXP_OK;
}
