#include "io/json.h"

#include <stdio.h>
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
    IO_CHECK(error, *document != NULL, VXP_ERROR_FORMAT,
             "is not valid JSON at line %zu (%s); mend it or export it again", line_at(text, end),
             fault == json_tokener_continue ? "it ends too soon" : json_tokener_error_desc(fault));
    return VXP_OK;
}

size_t vxp_json_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

vxp_number_text vxp_json_number(double value) {
    vxp_number_text number;
    snprintf(number.text, sizeof number.text, "%.12g", value);
    char *comma = strchr(number.text, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    return number;
}

/* How many bytes the character at `text` has, or 0 if they are not valid UTF-8. */
static size_t character_bytes(const uint8_t *text) {
    const uint8_t lead = text[0];
    const size_t count = lead < 0x80 ? 1 : lead < 0xC2 || lead > 0xF4 ? 0 : 2u + (lead >= 0xE0) + (lead >= 0xF0);
    uint8_t low = lead == 0xE0   ? 0xA0
                  : lead == 0xF0 ? 0x90
                                 : 0x80,
            high = lead == 0xED   ? 0x9F
                   : lead == 0xF4 ? 0x8F
                                  : 0xBF;
    for (size_t i = 1; i < count; i++, low = 0x80, high = 0xBF) {
        if (text[i] < low || text[i] > high) {
            return 0;
        }
    }
    return count;
}

void vxp_json_print_text(vxp_writer *writer, const char *text) {
    vxp_writer_append(writer, "\"", 1);
    for (const uint8_t *at = (const uint8_t *)text; *at != '\0'; at += IO_MAX(character_bytes(at), 1)) {
        if (character_bytes(at) == 0) {
            vxp_writer_append(writer, "_", 1);
        } else if (*at < ' ' || *at == '"' || *at == '\\') {
            vxp_writer_print(writer, "\\u%04x", *at);
        } else {
            vxp_writer_append(writer, at, character_bytes(at));
        }
    }
    vxp_writer_append(writer, "\"", 1);
}
