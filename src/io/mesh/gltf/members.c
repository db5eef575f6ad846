/* tinygltf takes a member of the wrong type for an absent one, so a matrix that holds null would become the identity.
 * It does not check indices either. The rules here cover the members that lead to a shape or a colour. */
#include "io/json.h"
#include "io/mesh/gltf/document.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum member_type { OBJECT, ARRAY, TEXT, FLAG, NUMBER, WHOLE } member_type;

typedef struct member_rule {
    const char *path; /* Keys joined by '/'. A '#' stands for each item of an array, and '*' for each member. */
    member_type type;
    const char *target; /* A whole number is an index into this array of the document. */
    size_t length;      /* Of an array, if that is fixed. */
} member_rule;

#define PRIMITIVE "meshes/#/primitives/#/"
#define DRACO PRIMITIVE "extensions/KHR_draco_mesh_compression/"
#define PBR "materials/#/pbrMetallicRoughness/"
#define GLOSSY "materials/#/extensions/KHR_materials_pbrSpecularGlossiness/"
#define NUMBERS(path, count)                                                                                           \
    {path, ARRAY, NULL, count}, {                                                                                      \
        path "/#", NUMBER, NULL, 0                                                                                     \
    }
#define INDEX(path, target)                                                                                            \
    { path, WHOLE, target, 0 }
#define PLAIN(path, type)                                                                                              \
    { path, type, NULL, 0 }
#define REFERENCE(path) INDEX(path "/index", "textures"), PLAIN(path "/texCoord", WHOLE)
#define TEXTURE(path)                                                                                                  \
    REFERENCE(path), PLAIN(path "/extensions/KHR_texture_transform/texCoord", WHOLE),                                  \
        PLAIN(path "/extensions/KHR_texture_transform/rotation", NUMBER),                                              \
        NUMBERS(path "/extensions/KHR_texture_transform/offset", 2),                                                   \
        NUMBERS(path "/extensions/KHR_texture_transform/scale", 2)

/* clang-format off */
static const member_rule rules[] = {
    PLAIN("extensionsRequired/#", TEXT), PLAIN("extensionsUsed", ARRAY), PLAIN("scenes/#/name", TEXT),
    INDEX("scene", "scenes"), INDEX("scenes/#/nodes/#", "nodes"),
    INDEX("nodes/#/children/#", "nodes"), INDEX("nodes/#/mesh", "meshes"), INDEX("nodes/#/skin", "skins"),
    INDEX("nodes/#/camera", "cameras"), NUMBERS("nodes/#/matrix", 16), NUMBERS("nodes/#/translation", 3),
    NUMBERS("nodes/#/rotation", 4), NUMBERS("nodes/#/scale", 3), NUMBERS("nodes/#/weights", 0),
    INDEX("nodes/#/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"),
    INDEX("skins/#/joints/#", "nodes"), INDEX("skins/#/inverseBindMatrices", "accessors"),
    NUMBERS("meshes/#/weights", 0), INDEX(PRIMITIVE "attributes/*", "accessors"),
    INDEX(PRIMITIVE "targets/#/*", "accessors"), INDEX(PRIMITIVE "indices", "accessors"),
    INDEX(PRIMITIVE "material", "materials"), PLAIN(PRIMITIVE "mode", WHOLE),
    INDEX(DRACO "bufferView", "bufferViews"), PLAIN(DRACO "attributes/*", WHOLE),
    PLAIN("buffers/#/uri", TEXT), PLAIN("buffers/#/byteLength", WHOLE),
    INDEX("bufferViews/#/buffer", "buffers"), PLAIN("bufferViews/#/byteOffset", WHOLE),
    PLAIN("bufferViews/#/byteLength", WHOLE), PLAIN("bufferViews/#/byteStride", WHOLE),
    INDEX("accessors/#/bufferView", "bufferViews"), PLAIN("accessors/#/byteOffset", WHOLE),
    PLAIN("accessors/#/count", WHOLE), PLAIN("accessors/#/componentType", WHOLE), PLAIN("accessors/#/type", TEXT),
    PLAIN("accessors/#/normalized", FLAG), PLAIN("accessors/#/sparse/count", WHOLE),
    INDEX("accessors/#/sparse/indices/bufferView", "bufferViews"), PLAIN("accessors/#/sparse/indices/byteOffset", WHOLE),
    INDEX("accessors/#/sparse/values/bufferView", "bufferViews"), PLAIN("accessors/#/sparse/values/byteOffset", WHOLE),
    PLAIN("materials/#/alphaMode", TEXT), PLAIN("materials/#/alphaCutoff", NUMBER),
    NUMBERS(PBR "baseColorFactor", 4), TEXTURE(PBR "baseColorTexture"),
    NUMBERS(GLOSSY "diffuseFactor", 4), TEXTURE(GLOSSY "diffuseTexture"),
    REFERENCE(PBR "metallicRoughnessTexture"), REFERENCE("materials/#/emissiveTexture"),
    REFERENCE("materials/#/normalTexture"), PLAIN("materials/#/normalTexture/scale", NUMBER),
    REFERENCE("materials/#/occlusionTexture"), PLAIN("materials/#/occlusionTexture/strength", NUMBER),
    INDEX("textures/#/source", "images"), INDEX("textures/#/sampler", "samplers"),
    PLAIN("samplers/#/wrapS", WHOLE), PLAIN("samplers/#/wrapT", WHOLE),
    PLAIN("images/#/uri", TEXT), INDEX("images/#/bufferView", "bufferViews"),
    PLAIN("animations/#/channels/#/sampler", WHOLE), INDEX("animations/#/channels/#/target/node", "nodes"),
    INDEX("animations/#/samplers/#/input", "accessors"), INDEX("animations/#/samplers/#/output", "accessors"),
    PLAIN("animations/#/samplers/#/interpolation", TEXT), PLAIN("animations/#/channels/#/target/path", TEXT),
};
/* clang-format on */

typedef struct member_walk {
    json_object *root;
    const member_rule *rule;
    char place[192]; /* Such as "nodes[3].matrix[0]". */
    vxp_error *error;
} member_walk;

static bool has_type(json_object *value, member_type type) {
    static const json_type json_types[] = {json_type_object, json_type_array, json_type_string, json_type_boolean};
    if (type < NUMBER) {
        return json_object_is_type(value, json_types[type]);
    }
    const bool is_number = json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    const double number = is_number ? json_object_get_double(value) : NAN;
    return type == NUMBER ? fabs(number) <= FLT_MAX : number >= 0.0 && number <= INT32_MAX && number == floor(number);
}

static vxp_result check_type(const member_walk *walk, json_object *value, member_type type) {
    static const char *const names[] = {"an object",     "an array", "text",
                                        "true or false", "a number", "a whole number from 0"};
    IO_CHECK(walk->error, has_type(value, type), VXP_ERROR_FORMAT, "%s is %.40s, which is not %s; export it again",
             walk->place, json_object_to_json_string(value), names[type]);
    return VXP_OK;
}

static vxp_result check_value(const member_walk *walk, json_object *value) {
    const member_rule *rule = walk->rule;
    IO_TRY(check_type(walk, value, rule->type));
    IO_CHECK(walk->error, rule->length == 0 || vxp_json_length(value) == rule->length, VXP_ERROR_FORMAT,
             "%s has %zu numbers, and must have %zu; export it again", walk->place, vxp_json_length(value),
             rule->length);
    if (rule->target != NULL) {
        const size_t count = vxp_json_length(json_object_object_get(walk->root, rule->target));
        IO_CHECK(walk->error, (size_t)json_object_get_int(value) < count, VXP_ERROR_FORMAT,
                 "%s is %d, which is out of range: the file has %zu %s; export it again", walk->place,
                 json_object_get_int(value), count, rule->target);
    }
    /* glTF allows 1.0 for 1, and tinygltf does not. */
    if (rule->type == WHOLE && json_object_is_type(value, json_type_double)) {
        static char format[] = "%.0f";
        json_object_set_serializer(value, json_object_double_to_json_string, format, NULL);
    }
    return VXP_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is that of the rule's path. */
static vxp_result follow_path(member_walk *walk, json_object *value, const char *path) {
    if (*path == '\0') {
        return check_value(walk, value);
    }
    const size_t step = strcspn(path, "/"), length = strlen(walk->place);
    const char *rest = path + step + (path[step] == '/');
    IO_TRY(check_type(walk, value, *path == '#' ? ARRAY : OBJECT));
    if (*path == '#') {
        for (size_t i = 0; i < vxp_json_length(value); i++) {
            snprintf(walk->place + length, sizeof walk->place - length, "[%zu]", i);
            IO_TRY(follow_path(walk, json_object_array_get_idx(value, i), rest));
        }
        return VXP_OK;
    }
    json_object_iter member;
    json_object_object_foreachC(value, member) {
        if (*path == '*' || (strncmp(member.key, path, step) == 0 && member.key[step] == '\0')) {
            snprintf(walk->place + length, sizeof walk->place - length, "%s%s", length > 0 ? "." : "", member.key);
            IO_TRY(follow_path(walk, member.val, rest));
        }
    }
    return VXP_OK;
}

vxp_result vxp_gltf_check_members(json_object *root, vxp_error *error) {
    for (size_t i = 0; i < IO_COUNT_OF(rules); i++) {
        member_walk walk = {.root = root, .rule = &rules[i], .error = error};
        IO_TRY(follow_path(&walk, root, rules[i].path));
    }
    return VXP_OK;
}
