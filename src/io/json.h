/* JSON as exporters and people write it: a byte-order mark, comments and trailing commas are all read. */
#ifndef VXP_IO_JSON_H
#define VXP_IO_JSON_H

#include "io/common.h"

#include <json-c/json.h>

/* Release the document with json_object_put(). The message gives the line of a fault. */
vxp_result vxp_json_parse(const uint8_t *text, size_t bytes, json_object **document, vxp_error *error);

/* 0 for anything but an array. */
size_t vxp_json_length(json_object *array);

typedef struct vxp_number_text {
    char text[32];
} vxp_number_text;

/* With a decimal point, whatever the locale. */
vxp_number_text vxp_json_number(double value);

/* Quoted and escaped. A byte that is not part of valid UTF-8 becomes an underscore. */
void vxp_json_print_text(vxp_writer *writer, const char *text);

#endif
