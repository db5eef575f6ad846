/* The envelope of all that is serialized: four letters, a version, a little-endian payload, and a CRC-32 of those. */
#ifndef VXP_TERRAIN_BYTES_H
#define VXP_TERRAIN_BYTES_H

#include "base/world_state.h"

typedef struct vxp_format {
    const char *name; /* For messages. */
    char magic[5];
    uint16_t version; /* The one to write, or the newest to read. Every older one is read too. */
} vxp_format;

/* With `bytes` NULL it only counts. */
typedef struct vxp_writer {
    uint8_t *bytes;
    size_t size;
} vxp_writer;

/* A read past the end, or of a value out of range, gives zero or the range's low end and sets `is_bad`. */
typedef struct vxp_reader {
    const uint8_t *bytes;
    size_t left;
    bool is_bad;
    uint16_t version; /* Of the envelope. */
} vxp_reader;

typedef void vxp_write_payload(vxp_writer *writer, const void *subject);

/* `width` is in bytes. */
void vxp_put(vxp_writer *writer, uint64_t value, size_t width);
void vxp_put_int(vxp_writer *writer, int32_t value);
void vxp_put_float(vxp_writer *writer, float value);
void vxp_put_vec3(vxp_writer *writer, vxp_vec3 value);
void vxp_put_sides(vxp_writer *writer, vxp_ivec3 value); /* 16 bits each, unsigned. */
void vxp_put_cell(vxp_writer *writer, vxp_cell cell);

uint64_t vxp_take(vxp_reader *reader, size_t width);
uint32_t vxp_take_up_to(vxp_reader *reader, size_t width, uint32_t max);
int32_t vxp_take_int(vxp_reader *reader, int32_t min, int32_t max);
float vxp_take_float(vxp_reader *reader); /* Finite. */
float vxp_take_float_in(vxp_reader *reader, float min, float max);
vxp_vec3 vxp_take_vec3(vxp_reader *reader);
vxp_ivec3 vxp_take_sides(vxp_reader *reader, uint32_t max);
vxp_cell vxp_take_cell(vxp_reader *reader);

/* A reader of the next `size` bytes, which this one skips. */
vxp_reader vxp_take_part(vxp_reader *reader, uint64_t size);

/* The public functions' contract: `*size` gets the number of bytes, and `bytes` gets them unless it is NULL. */
vxp_result vxp_serialize(vxp_world *world, const vxp_format *format, vxp_write_payload *write_payload,
                         const void *subject, void *bytes, size_t capacity, size_t *size);

/* Checks the envelope, and points `payload` at what is in it. */
vxp_result vxp_open_envelope(vxp_world *world, const vxp_format *format, const void *bytes, size_t size,
                             vxp_reader *payload);

/* VXP_ERROR_FORMAT, with a message, if the reader went bad or has bytes left. */
vxp_result vxp_close_envelope(vxp_world *world, const vxp_format *format, const vxp_reader *payload);

#endif
