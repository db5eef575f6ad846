#include "host/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The length of the well-formed UTF-8 sequence at `text`, or 0. */
static size_t sequence_length(const unsigned char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0xC0 || text[0] > 0xF7) {
        return text[0] < 0x80;
    }
    const size_t length = 2u + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3Fu);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static void write_string(FILE *stream, const char *text) {
    fputc('"', stream);
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        const size_t length = sequence_length(at);
        if (length == 0) {
            fputs("\\ufffd", stream);
        } else if (*at < ' ') {
            fprintf(stream, "\\u%04x", *at);
        } else if (*at == '"' || *at == '\\') {
            fprintf(stream, "\\%c", *at);
        } else {
            fwrite(at, 1, length, stream);
        }
        at += length > 0 ? length : 1;
    }
    fputc('"', stream);
}

static void start_value(host_json *json, const char *key) {
    fputs(json->needs_comma ? ", " : "", json->stream);
    if (key != NULL) {
        write_string(json->stream, key);
        fputs(": ", json->stream);
    }
    json->needs_comma = true;
}

static void open_bracket(host_json *json, const char *key, char bracket) {
    start_value(json, key);
    fputc(bracket, json->stream);
    json->needs_comma = false;
}

static void close_bracket(host_json *json, char bracket) {
    fputc(bracket, json->stream);
    json->needs_comma = true;
}

host_json host_json_begin(FILE *stream) {
    host_json json = {.stream = stream};
    host_json_open_object(&json, NULL);
    return json;
}

bool host_json_end(host_json *json) {
    fputs("}\n", json->stream);
    return fflush(json->stream) == 0 && !ferror(json->stream);
}

void host_json_open_object(host_json *json, const char *key) {
    open_bracket(json, key, '{');
}

void host_json_close_object(host_json *json) {
    close_bracket(json, '}');
}

void host_json_open_array(host_json *json, const char *key) {
    open_bracket(json, key, '[');
}

void host_json_close_array(host_json *json) {
    close_bracket(json, ']');
}

void host_json_text(host_json *json, const char *key, const char *text) {
    start_value(json, key);
    write_string(json->stream, text);
}

void host_json_integer(host_json *json, const char *key, int64_t value) {
    start_value(json, key);
    fprintf(json->stream, "%" PRId64, value);
}

void host_json_number(host_json *json, const char *key, double value) {
    char text[32] = "null";
    /* The fewest digits that read back as the same float. */
    for (int digits = 6; digits <= 9 && isfinite(value); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == (float)value) {
            break;
        }
    }
    start_value(json, key);
    fputs(text, json->stream);
}

void host_json_bool(host_json *json, const char *key, bool value) {
    start_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}

void host_json_vec3(host_json *json, const char *key, vxp_vec3 value) {
    host_json_open_array(json, key);
    host_json_number(json, NULL, value.x);
    host_json_number(json, NULL, value.y);
    host_json_number(json, NULL, value.z);
    host_json_close_array(json);
}

void host_json_ivec3(host_json *json, const char *key, vxp_ivec3 value) {
    start_value(json, key);
    fprintf(json->stream, "[%" PRId32 ", %" PRId32 ", %" PRId32 "]", value.x, value.y, value.z);
}
