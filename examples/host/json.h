/* Writes one JSON object to a stream. Text comes out as valid UTF-8 whatever bytes go in; NaN and infinity as null. */
#ifndef HOST_JSON_H
#define HOST_JSON_H

#include <voxphys/base.h>

#include <stdio.h>

typedef struct host_json {
    FILE *stream;
    bool needs_comma;
} host_json;

/* Opens the top object, and closes it with a newline. Ending returns false if the stream could not be written. */
host_json host_json_begin(FILE *stream);
bool host_json_end(host_json *json);

/* Inside an array, `key` is NULL. */
void host_json_open_object(host_json *json, const char *key);
void host_json_close_object(host_json *json);
void host_json_open_array(host_json *json, const char *key);
void host_json_close_array(host_json *json);
void host_json_text(host_json *json, const char *key, const char *text);
void host_json_integer(host_json *json, const char *key, int64_t value);
void host_json_number(host_json *json, const char *key, double value); /* With a float's precision. */
void host_json_bool(host_json *json, const char *key, bool value);
void host_json_vec3(host_json *json, const char *key, vxp_vec3 value);
void host_json_ivec3(host_json *json, const char *key, vxp_ivec3 value);

#endif
