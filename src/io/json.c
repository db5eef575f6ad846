#include "io/json.h"

#include <string.h>

static size_t line_at(const uint8_t *text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
    }
    return line;
}

vxp_result vxp_json_parse(const uint8_t *text, size_t bytes, int flags, json_object **document, vxp_error *error) {
    IO_CHECK(error, bytes < 4 || memchr(text, 0, 4) == NULL, VXP_ERROR_FORMAT, "is UTF-16 or binary; save it as UTF-8");
    if (bytes >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        bytes -= 3;
    }
    json_tokener *tokener = json_tokener_new_ex(64);
    IO_REQUIRE_MEMORY(error, tokener);
    json_tokener_set_flags(tokener, flags);
    *document = json_tokener_parse_ex(tokener, (const char *)text, (int)bytes);
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const size_t end = IO_MIN(json_tokener_get_parse_end(tokener), bytes);
    json_tokener_free(tokener);
    IO_CHECK(error, *document != NULL, VXP_ERROR_FORMAT,
             "is not valid JSON at line %zu (%s); repair it or export it again", line_at(text, end),
             fault == json_tokener_continue ? "it ends too soon" : json_tokener_error_desc(fault));
    return VXP_OK;
}

size_t vxp_json_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *vxp_json_add(vxp_json_builder *json, json_object *parent, const char *key, json_object *value) {
    if (parent != NULL && value != NULL &&
        (key != NULL ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) == 0) {
        return value;
    }
    json->has_failed = true;
    json_object_put(value);
    return NULL;
}

void vxp_json_add_integer(vxp_json_builder *json, json_object *parent, const char *key, int64_t value) {
    vxp_json_add(json, parent, key, json_object_new_int64(value));
}

void vxp_json_add_number(vxp_json_builder *json, json_object *parent, const char *key, double value) {
    vxp_json_add(json, parent, key, json_object_new_double(value));
}

void vxp_json_add_text(vxp_json_builder *json, json_object *parent, const char *key, const char *text) {
    vxp_json_add(json, parent, key, text != NULL ? json_object_new_string(text) : NULL);
}

void vxp_json_finish(vxp_json_builder *json, int flags, vxp_byte_array *writer) {
    size_t length = 0;
    const char *text = json_object_to_json_string_length(json->root, flags | JSON_C_TO_STRING_NOSLASHESCAPE, &length);
    writer->has_failed |= json->has_failed || text == NULL;
    vxp_byte_array_append(writer, text, length);
    json_object_put(json->root);
}

const char *vxp_json_safe_text(vxp_arena *arena, const char *text) {
    json_object *string = json_object_new_string(text);
    const char *quoted = string != NULL ? json_object_to_json_string(string) : NULL;
    char *copy = quoted != NULL ? vxp_arena_print(arena, "%s", text) : NULL;
    json_object *parsed = NULL;
    if (copy != NULL &&
        vxp_json_parse((const uint8_t *)quoted, strlen(quoted), JSON_TOKENER_VALIDATE_UTF8, &parsed, NULL) != VXP_OK) {
        for (char *at = copy; *at != '\0'; at++) {
            *at = (char)((uint8_t)*at > 127 ? '_' : *at);
        }
    }
    json_object_put(parsed);
    json_object_put(string);
    return copy;
}
