/* JSON through json-c. Unless parsing is strict, it reads comments and trailing commas, as people write them. */
#ifndef VXP_IO_JSON_H
#define VXP_IO_JSON_H

#include "io/common.h"

#include <json-c/json.h>

/* `flags` is 0 or JSON_TOKENER_STRICT. Release the document with json_object_put(). The message gives the line of a
 * fault. */
vxp_result vxp_json_parse(const uint8_t *text, size_t bytes, int flags, json_object **document, vxp_error *error);

/* 0 for anything but an array. */
size_t vxp_json_length(json_object *array);

/* A document that is being written. If memory runs out, further additions do nothing and vxp_json_finish() fails. */
typedef struct vxp_json_builder {
    json_object *root;
    bool has_failed;
} vxp_json_builder;

/* Gives `value` to the object `parent`, or to the array `parent` if `key` is NULL. Returns it, or NULL on failure. */
json_object *vxp_json_add(vxp_json_builder *json, json_object *parent, const char *key, json_object *value);
void vxp_json_add_integer(vxp_json_builder *json, json_object *parent, const char *key, int64_t value);
void vxp_json_add_number(vxp_json_builder *json, json_object *parent, const char *key, double value);
void vxp_json_add_text(vxp_json_builder *json, json_object *parent, const char *key, const char *text);

/* Appends the document's text, laid out by json-c's `flags`, and releases the document. */
void vxp_json_finish(vxp_json_builder *json, int flags, vxp_byte_array *writer);

/* A copy that is safe in JSON: if the text is not UTF-8, its bytes above 127 become underscores. NULL on failure. */
const char *vxp_json_safe_text(vxp_arena *arena, const char *text);

#endif
