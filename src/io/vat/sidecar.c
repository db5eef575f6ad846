#include "io/vat/sidecar.h"

#include "io/file.h"
#include "io/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_NUMBER 1.0e9

/* Keeps the first fault, so that a run of keys is checked once. */
typedef struct key_reader {
    json_object *object;
    const char *prefix;
    vxp_error *error;
    vxp_result *result;
} key_reader;

vxp_sidecar vxp_sidecar_empty(void) {
    return (vxp_sidecar){.frame_count = NAN,
                         .frame_rate = NAN,
                         .loops_a_second = NAN,
                         .low = {NAN, NAN, NAN},
                         .high = {NAN, NAN, NAN},
                         .pivot_low = NAN,
                         .pivot_high = NAN,
                         .is_hdr = NAN,
                         .is_normalized = NAN,
                         .packs_normals = NAN,
                         .packs_scale = NAN,
                         .is_split = NAN,
                         .used = {NAN, NAN}};
}

static double plain_number(json_object *value) {
    const json_type type = json_object_get_type(value);
    return type == json_type_int || type == json_type_double || type == json_type_boolean
               ? json_object_get_double(value)
               : NAN;
}

/* A string is read as JSON too, so that the locale's decimal sign plays no part. */
static double to_number(json_object *value) {
    if (!json_object_is_type(value, json_type_string)) {
        return plain_number(value);
    }
    const char *text = json_object_get_string(value);
    char wrapped[80];
    const bool fits = snprintf(wrapped, sizeof wrapped, "[%s]", text + (text[0] == '+')) < (int)sizeof wrapped;
    json_object *array = fits && strchr(text, ']') == NULL ? json_tokener_parse(wrapped) : NULL;
    const double number = vxp_json_length(array) == 1 ? plain_number(json_object_array_get_idx(array, 0)) : NAN;
    json_object_put(array);
    return number;
}

static void complain(const key_reader *reader, const char *key, json_object *value, const char *wanted) {
    if (*reader->result == VXP_OK) {
        *reader->result = IO_FAIL(reader->error, VXP_ERROR_FORMAT, "\"%s%s\" is %.80s; it must be %s", reader->prefix,
                                  key, value != NULL ? json_object_to_json_string(value) : "missing", wanted);
    }
}

static json_object *find_key(const key_reader *reader, const char *key) {
    char name[64];
    snprintf(name, sizeof name, "%s%s", reader->prefix, key);
    return json_object_object_get(reader->object, name);
}

static double read_number(const key_reader *reader, const char *key) {
    json_object *value = find_key(reader, key);
    const double number = to_number(value);
    if (value != NULL && !(fabs(number) <= MAX_NUMBER)) {
        complain(reader, key, value, "a finite number, with a point for its decimals");
        return NAN;
    }
    return number;
}

static double read_frame(const key_reader *reader, const char *key) {
    const double frame = read_number(reader, key);
    if (!isnan(frame) && (frame < 1.0 || frame > VXP_MAX_VAT_FRAMES || frame != floor(frame))) {
        complain(reader, key, find_key(reader, key), "a whole number from 1 to VXP_MAX_VAT_FRAMES");
        return NAN;
    }
    return frame;
}

/* The position of the key's text among `words`, from 1; or 0 if the key is missing. */
static int read_word(const key_reader *reader, const char *key, const char *const *words, size_t count,
                     const char *wanted) {
    json_object *value = find_key(reader, key);
    for (size_t i = 0; value != NULL && i < count; i++) {
        if (vxp_are_alike(json_object_get_string(value), words[i])) {
            return (int)i + 1;
        }
    }
    if (value != NULL) {
        complain(reader, key, value, wanted);
    }
    return 0;
}

static void read_houdini_2(const key_reader *reader, vxp_sidecar *sidecar) {
    static const char *const padding[2][3] = {{"textureSizeX", "paddedSizeX", "paddedX"},
                                              {"textureSizeY", "paddedSizeY", "paddedY"}};
    sidecar->layout = VXP_VAT_LAYOUT_HOUDINI_2;
    sidecar->is_unity_shape = reader->prefix[0] == '_';
    sidecar->frame_count = read_frame(reader, "numOfFrames");
    sidecar->loops_a_second = read_number(reader, "speed");
    sidecar->low[0] = sidecar->low[1] = sidecar->low[2] = read_number(reader, "posMin");
    sidecar->high[0] = sidecar->high[1] = sidecar->high[2] = read_number(reader, "posMax");
    sidecar->pivot_low = read_number(reader, "pivMin");
    sidecar->pivot_high = read_number(reader, "pivMax");
    sidecar->is_normalized = read_number(reader, "normData");
    sidecar->packs_normals = read_number(reader, "packNorm");
    sidecar->packs_scale = read_number(reader, "packPscale");
    sidecar->is_split = read_number(reader, "doubleTex");
    for (int side = 0; side < 2 && read_number(reader, "padPowTwo") != 0.0; side++) {
        const double used = read_number(reader, padding[side][0]), padded = read_number(reader, padding[side][1]);
        const double share = used > 0.0 && padded > 0.0 ? used / padded : read_number(reader, padding[side][2]);
        sidecar->used[side] = share > 0.0 && share <= 1.0 ? share : NAN;
    }
}

static void read_houdini_3(const key_reader *reader, vxp_sidecar *sidecar) {
    static const char *const axes[] = {"Right-Handed Y-Up", "Left-Handed Y-Up", "Left-Handed Z-Up",
                                       "Right-Handed Z-Up"};
    static const char *const modes[] = {"Softbody", "Rigidbody", "DynamicMesh"};
    static const char *const bounds[3][2] = {
        {"Bound Min X", "Bound Max X"}, {"Bound Min Y", "Bound Max Y"}, {"Bound Min Z", "Bound Max Z"}};
    sidecar->layout = VXP_VAT_LAYOUT_HOUDINI_3;
    sidecar->axes =
        (vxp_vat_axes)read_word(reader, "Axis System", axes, IO_COUNT_OF(axes), "Left- or Right-Handed, Y-Up or Z-Up");
    sidecar->mode = (vxp_vat_mode)read_word(reader, "VAT Type", modes, IO_COUNT_OF(modes),
                                            "Softbody, Rigidbody or DynamicMesh; sprites are not supported");
    sidecar->frame_count = read_frame(reader, "Frame Count");
    sidecar->frame_rate = read_number(reader, "Houdini FPS");
    sidecar->is_hdr = read_number(reader, "Use HDR Textures");
    sidecar->is_split = read_number(reader, "Two Position Textures");
    for (int axis = 0; axis < 3; axis++) {
        sidecar->low[axis] = read_number(reader, bounds[axis][0]);
        sidecar->high[axis] = read_number(reader, bounds[axis][1]);
    }
}

static void read_corner(const key_reader *reader, const char *key, double corner[3]) {
    json_object *array = find_key(reader, key);
    for (size_t axis = 0; axis < 3 && array != NULL; axis++) {
        corner[axis] = vxp_json_length(array) == 3 ? to_number(json_object_array_get_idx(array, axis)) : NAN;
        if (!(fabs(corner[axis]) <= MAX_NUMBER)) {
            complain(reader, key, array, "three finite numbers");
        }
    }
}

static void read_openvat(const key_reader *reader, vxp_sidecar *sidecar) {
    sidecar->layout = VXP_VAT_LAYOUT_OPENVAT;
    sidecar->frame_count = read_frame(reader, "Frames");
    read_corner(reader, "Min", sidecar->low);
    read_corner(reader, "Max", sidecar->high);
}

static vxp_result read_clip(const key_reader *reader, vxp_vat_clip *clip) {
    const double first = read_frame(reader, "startFrame"), last = read_frame(reader, "endFrame");
    const double rate = read_number(reader, "framerate");
    clip->loop = read_number(reader, "looping") == 0.0 ? VXP_LOOP_CLAMP : VXP_LOOP_REPEAT;
    clip->loop = read_number(reader, "pingPong") == 1.0 ? VXP_LOOP_PING_PONG : clip->loop;
    IO_TRY(*reader->result);
    IO_CHECK(reader->error, first <= last, VXP_ERROR_FORMAT,
             "the clip \"%.80s\" needs a startFrame, and an endFrame that is not before it", clip->name);
    clip->first_frame = (uint32_t)first - 1;
    clip->frame_count = (uint32_t)(last - first) + 1;
    clip->frame_rate = rate > 0.0 ? (float)rate : 0.0f;
    return VXP_OK;
}

static vxp_result read_clips(vxp_arena *arena, key_reader reader, vxp_sidecar *sidecar) {
    json_object *animations = json_object_object_get(reader.object, "animations");
    const size_t count =
        json_object_is_type(animations, json_type_object) ? (size_t)json_object_object_length(animations) : 0;
    IO_CHECK(reader.error, count <= VXP_MAX_VAT_CLIPS, VXP_ERROR_LIMIT,
             "has more clips than VXP_MAX_VAT_CLIPS (%u); remove some", VXP_MAX_VAT_CLIPS);
    if (count == 0) {
        return VXP_OK;
    }
    sidecar->clips = vxp_arena_allocate(arena, count, sizeof *sidecar->clips);
    IO_REQUIRE_MEMORY(reader.error, sidecar->clips);
    for (struct json_object_iterator at = json_object_iter_begin(animations); sidecar->clip_count < count;
         json_object_iter_next(&at)) {
        vxp_vat_clip *clip = &sidecar->clips[sidecar->clip_count++];
        clip->name = vxp_arena_print(arena, "%s", json_object_iter_peek_name(&at));
        IO_REQUIRE_MEMORY(reader.error, clip->name);
        reader.object = json_object_iter_peek_value(&at);
        IO_TRY(read_clip(&reader, clip));
    }
    return VXP_OK;
}

/* Houdini's keys are in the one object of an array, which Unity's shape puts under the export's name. */
static json_object *find_settings(json_object *document) {
    if (json_object_is_type(document, json_type_object) && json_object_object_length(document) == 1) {
        const struct json_object_iterator only = json_object_iter_begin(document);
        document =
            vxp_json_length(json_object_iter_peek_value(&only)) > 0 ? json_object_iter_peek_value(&only) : document;
    }
    return vxp_json_length(document) > 0 ? json_object_array_get_idx(document, 0) : document;
}

static vxp_result read_document(vxp_arena *arena, json_object *document, vxp_sidecar *sidecar, vxp_error *error) {
    vxp_result result = VXP_OK;
    const key_reader settings = {find_settings(document), "", error, &result};
    if (find_key(&settings, "os-remap") != NULL) {
        read_openvat(&(key_reader){find_key(&settings, "os-remap"), "", error, &result}, sidecar);
    } else if (find_key(&settings, "Bound Max X") != NULL || find_key(&settings, "Axis System") != NULL) {
        read_houdini_3(&settings, sidecar);
    } else if (find_key(&settings, "numOfFrames") != NULL || find_key(&settings, "posMax") != NULL) {
        read_houdini_2(&settings, sidecar);
    } else if (find_key(&settings, "_numOfFrames") != NULL || find_key(&settings, "_posMax") != NULL) {
        read_houdini_2(&(key_reader){settings.object, "_", error, &result}, sidecar);
    } else {
        return IO_FAIL(error, VXP_ERROR_FORMAT,
                       "is not a VAT sidecar: it has none of \"os-remap\", \"Axis System\" and \"numOfFrames\"");
    }
    IO_TRY(result);
    return read_clips(arena, settings, sidecar);
}

vxp_result vxp_sidecar_parse(vxp_arena *arena, const uint8_t *text, size_t bytes, vxp_sidecar *sidecar,
                             vxp_error *error) {
    IO_CHECK(error, bytes <= VXP_VAT_MAX_SIDECAR_BYTES, VXP_ERROR_LIMIT,
             "exceeds VXP_VAT_MAX_SIDECAR_BYTES (%d), so it is probably not a sidecar", VXP_VAT_MAX_SIDECAR_BYTES);
    json_object *document = NULL;
    IO_TRY(vxp_json_parse(text, bytes, 0, &document, error));
    *sidecar = vxp_sidecar_empty();
    const vxp_result result = read_document(arena, document, sidecar, error);
    json_object_put(document);
    return result;
}
