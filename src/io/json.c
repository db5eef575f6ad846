#include "io/json.h"

#include <string.h>

static size_t line_at(const uint8_t *text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
    }
    return line;
}

vxp_result vxp_json_parse(const uint8_t *text, size_t bytes, json_object **document, vxp_error *error) {
    IO_CHECK(error, bytes < 4 || memchr(text, 0, 4) == NULL, VXP_ERROR_FORMAT, "is UTF-16 or binary; save it as UTF-8");
    if (bytes >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        bytes -= 3;
    }
    json_tokener *tokener = json_tokener_new_ex(64);
    IO_REQUIRE_MEMORY(error, tokener);
    *document = json_tokener_parse_ex(tokener, (const char *)text, (int)bytes);
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const size_t end = IO_MIN(json_tokener_get_parse_end(tokener), bytes);
    json_tokener_free(tokener);
    IO_CHECK(error, *document != NULL, VXP_ERROR_FORMAT, "is not valid JSON at line %zu (%s); mend it or export it again",
             line_at(text, end), fault == json_tokener_continue ? "it ends too soon" : json_tokener_error_desc(fault));
    return VXP_OK;
}

size_t vxp_json_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}
