/* Bakes a mesh file's animation clips into keys for the VAT player. */
#include "io/mesh/import.h"
#include "io/mesh/pose.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Frames. A clip's length is a rounded float, which must not gain a frame by that. */
#define FRAME_SLACK 1.0e-3

vxp_clips_desc vxp_clips_desc_default(void) {
    return (vxp_clips_desc){.cookie = IO_COOKIE, .frame_rate = 30.0f, .loop = VXP_LOOP_REPEAT};
}

static vxp_result refuse_name(const vxp_import *import, const char *name, vxp_error *error) {
    char names[240] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < import->scene.clip_count && length < sizeof names; i++) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s\"%s\"", i > 0 ? ", " : "",
                                   import->clips[i].name);
    }
    return IO_FAIL(error, VXP_ERROR_ARGUMENT, "has no clip \"%.60s\"; its clips are %s%s", name, names,
                   length >= sizeof names ? "..." : "");
}

/* By its whole name; else by what follows the last '|', as in Blender's "Armature|Walk"; else by its number. */
static vxp_result find_clip(const vxp_import *import, const char *name, uint32_t *found, vxp_error *error) {
    IO_REQUIRE(error, name != NULL, "desc.names must not hold NULL");
    uint32_t short_matches = 0;
    for (uint32_t i = 0; i < import->scene.clip_count; i++) {
        const char *bar = strrchr(import->clips[i].name, '|');
        if (strcmp(import->clips[i].name, name) == 0) {
            *found = i;
            return VXP_OK;
        }
        if (bar != NULL && strcmp(bar + 1, name) == 0) {
            *found = i;
            short_matches++;
        }
    }
    IO_REQUIRE(error, short_matches <= 1, "has several clips that end in \"|%.60s\"; give the whole name", name);
    if (short_matches == 1) {
        return VXP_OK;
    }
    char *end = NULL;
    const unsigned long number = strtoul(name, &end, 10);
    *found = (uint32_t)number;
    return end != name && *end == '\0' && number < import->scene.clip_count ? VXP_OK : refuse_name(import, name, error);
}

/* A repeating clip leaves out its end, which the player reaches by blending into the start. */
static double count_frames(const vxp_clips_desc *desc, double seconds) {
    const double frames = seconds * desc->frame_rate;
    return desc->loop == VXP_LOOP_REPEAT ? fmax(round(frames), 1.0) : ceil(frames - FRAME_SLACK) + 1.0;
}

/* Fills the data's clips and frame count. `sources` receives each clip's number in the file. */
static vxp_result plan_clips(vxp_import *import, const vxp_clips_desc *desc, vxp_vat_data *data, uint32_t *sources,
                             vxp_error *error) {
    vxp_vat_clip *clips = vxp_arena_allocate(import->kept, data->clip_count, sizeof *clips);
    IO_REQUIRE_MEMORY(error, clips);
    data->clips = clips;
    for (uint32_t i = 0; i < data->clip_count; i++) {
        sources[i] = i;
        if (desc->name_count > 0) {
            IO_TRY(find_clip(import, desc->names[i], &sources[i], error));
        }
        const vxp_file_clip *source = &import->clips[sources[i]];
        const double frames = count_frames(desc, source->seconds), total = data->frame_count + frames;
        IO_CHECK(error, total <= VXP_MAX_VAT_FRAMES && total * import->track_count <= VXP_MAX_VAT_KEYS, VXP_ERROR_LIMIT,
                 "%.0f frames of %u tracks exceed VXP_MAX_VAT_FRAMES or VXP_MAX_VAT_KEYS; load fewer clips, or lower "
                 "the frame rate",
                 total, import->track_count);
        const char *name = desc->name_count > 0 ? vxp_arena_print(import->kept, "%s", desc->names[i]) : source->name;
        IO_REQUIRE_MEMORY(error, name);
        clips[i] = (vxp_vat_clip){name, data->frame_count, (uint32_t)frames, desc->frame_rate, desc->loop};
        data->frame_count = (uint32_t)total;
    }
    return VXP_OK;
}

/* Returns whether every position is finite. */
static bool bake_frame(const vxp_import *import, model_pose *pose, vxp_vec3 *positions, vxp_vec3 *normals) {
    bool is_finite = true;
    for (uint32_t i = 0; i < import->track_count; i++) {
        const vxp_file_track *track = &import->tracks[i];
        if (i == 0 || track->part != track[-1].part) {
            vxp_pose_select_part(pose, &import->scene.parts[track->part]);
        }
        const posed_vertex posed = vxp_pose_vertex(pose, track->vertex, track->normal);
        memcpy(&positions[i], posed.position, sizeof *positions);
        memcpy(&normals[i], posed.normal, sizeof *normals);
        is_finite &= isfinite(posed.position[0] + posed.position[1] + posed.position[2]) != 0;
    }
    return is_finite;
}

static vxp_result bake_keys(vxp_import *import, const uint32_t *sources, vxp_vat_data *data, vxp_error *error) {
    const size_t keys = (size_t)data->frame_count * data->track_count;
    vxp_vec3 *positions = vxp_arena_allocate(import->kept, 2 * keys, sizeof *positions);
    IO_REQUIRE_MEMORY(error, positions);
    data->positions = positions;
    data->normals = positions + keys;
    model_pose pose;
    IO_TRY(vxp_pose_create(&import->scratch, &import->scene, &pose, error));
    for (uint32_t i = 0; i < data->clip_count; i++) {
        const model_clip *source = &import->scene.clips[sources[i]];
        for (uint32_t frame = 0; frame < data->clips[i].frame_count; frame++, positions += data->track_count) {
            vxp_pose_set_time(&pose, source, fminf((float)frame / data->frame_rate, source->seconds));
            IO_CHECK(error, bake_frame(import, &pose, positions, positions + keys), VXP_ERROR_FORMAT,
                     "the clip \"%.60s\" has a key that is not finite; repair the animation", data->clips[i].name);
        }
    }
    return VXP_OK;
}

static vxp_result load_clips(vxp_import *import, const vxp_clips_desc *desc, vxp_vat_asset *asset, vxp_error *error) {
    IO_TRY(vxp_import_scene(import, error));
    IO_CHECK(error, import->scene.clip_count > 0, VXP_ERROR_FORMAT,
             "has no animation clips; export it as glTF or FBX, with its animation");
    vxp_vat_data *data = &asset->data;
    *data = vxp_vat_data_default();
    data->kind = VXP_VAT_ABSOLUTE;
    data->frame_rate = desc->frame_rate;
    data->vertex_count = import->desc.vertex_count;
    data->track_count = import->track_count;
    data->clip_count = desc->name_count > 0 ? desc->name_count : import->scene.clip_count;
    IO_CHECK(error, data->clip_count <= VXP_MAX_VAT_CLIPS, VXP_ERROR_LIMIT,
             "%u clips are more than VXP_MAX_VAT_CLIPS (%u); name fewer in desc.names", data->clip_count,
             VXP_MAX_VAT_CLIPS);
    uint32_t sources[VXP_MAX_VAT_CLIPS] = {0};
    IO_TRY(plan_clips(import, desc, data, sources, error));
    uint32_t *tracks = vxp_arena_allocate(import->kept, data->vertex_count, sizeof *tracks);
    IO_REQUIRE_MEMORY(error, tracks);
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        tracks[i] = import->vertices[i].track;
    }
    data->tracks = tracks;
    asset->mesh = import->desc;
    return bake_keys(import, sources, data, error);
}

vxp_result vxp_vat_file_load_clips(const char *path, const vxp_clips_desc *desc, vxp_vat_file *file, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_DESC(error, desc, vxp_clips_desc);
    IO_REQUIRE_POINTER(error, file);
    IO_REQUIRE(error, desc->names != NULL || desc->name_count == 0, "desc.names must not be NULL");
    IO_REQUIRE(error, desc->frame_rate >= IO_MIN_FRAME_RATE && desc->frame_rate <= IO_MAX_FRAME_RATE,
               "desc.frame_rate is %g; it must be from %g to %g", desc->frame_rate, IO_MIN_FRAME_RATE,
               IO_MAX_FRAME_RATE);
    IO_REQUIRE(error, desc->loop >= VXP_LOOP_REPEAT && desc->loop <= VXP_LOOP_PING_PONG,
               "desc.loop must be VXP_LOOP_REPEAT, VXP_LOOP_CLAMP or VXP_LOOP_PING_PONG");
    vxp_arena kept = {0};
    vxp_vat_file loaded = {.layout = VXP_VAT_LAYOUT_CLIPS};
    vxp_import import = {.path = path, .kept = &kept, .warnings = &loaded.warnings, .keeps_tracks = true};
    const vxp_result result = load_clips(&import, desc, &loaded.asset, error);
    vxp_arena_free(&import.scratch);
    if (result != VXP_OK) {
        vxp_arena_free(&kept);
        return vxp_io_blame(error, path, result);
    }
    loaded.storage = kept.blocks;
    *file = loaded;
    return VXP_OK;
}
