#include "terrain/format/bytes.h"

#include "base/assert.h"
#include "base/check.h"

#include <voxphys/snapshot.h>

#include <math.h>
#include <string.h>

#define MAGIC_BYTES 4u
#define VERSION_BYTES 2u
#define CHECKSUM_BYTES 4u

/* The CRC-32 of zlib and PNG. Its table is linear, so one for each half of a byte will do. */
static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t halves[2][16];
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t value = (i % 16) << (i / 16 * 4);
        for (int bit = 0; bit < 8; bit++) {
            value = (value >> 1) ^ ((value & 1) * 0xEDB88320u);
        }
        halves[i / 16][i % 16] = value;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        sum = (sum >> 8) ^ halves[0][sum & 15] ^ halves[1][(sum >> 4) & 15];
    }
    return ~sum;
}

void vxp_put(vxp_writer *writer, uint64_t value, size_t width) {
    for (size_t i = 0; writer->bytes != NULL && i < width; i++) {
        writer->bytes[writer->size + i] = (uint8_t)(value >> 8 * i);
    }
    writer->size += width;
}

void vxp_put_int(vxp_writer *writer, int32_t value) {
    vxp_put(writer, (uint32_t)value, 4);
}

void vxp_put_float(vxp_writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    vxp_put(writer, bits, 4);
}

void vxp_put_vec3(vxp_writer *writer, vxp_vec3 value) {
    vxp_put_float(writer, value.x);
    vxp_put_float(writer, value.y);
    vxp_put_float(writer, value.z);
}

void vxp_put_sides(vxp_writer *writer, vxp_ivec3 value) {
    vxp_put(writer, (uint64_t)value.x | (uint64_t)value.y << 16 | (uint64_t)value.z << 32, 6);
}

void vxp_put_cell(vxp_writer *writer, vxp_cell cell) {
    vxp_put(writer, cell.r | (uint32_t)cell.g << 8 | (uint32_t)cell.b << 16 | (uint32_t)cell.material << 24, 4);
}

uint64_t vxp_take(vxp_reader *reader, size_t width) {
    if (reader->left < width) {
        reader->is_bad = true;
        return 0;
    }
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)reader->bytes[i] << 8 * i;
    }
    reader->bytes += width;
    reader->left -= width;
    return value;
}

uint32_t vxp_take_up_to(vxp_reader *reader, size_t width, uint32_t max) {
    const uint64_t value = vxp_take(reader, width);
    reader->is_bad |= value > max;
    return value > max ? 0 : (uint32_t)value;
}

int32_t vxp_take_int(vxp_reader *reader, int32_t min, int32_t max) {
    const int64_t value = (int64_t)(vxp_take(reader, 4) ^ 0x80000000u) + INT32_MIN;
    const bool fits = value >= min && value <= max;
    reader->is_bad |= !fits;
    return fits ? (int32_t)value : min;
}

float vxp_take_float(vxp_reader *reader) {
    const uint32_t bits = (uint32_t)vxp_take(reader, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    reader->is_bad |= !isfinite(value);
    return isfinite(value) ? value : 0.0f;
}

float vxp_take_float_in(vxp_reader *reader, float min, float max) {
    const float value = vxp_take_float(reader);
    const bool fits = value >= min && value <= max;
    reader->is_bad |= !fits;
    return fits ? value : min;
}

vxp_vec3 vxp_take_vec3(vxp_reader *reader) {
    const float x = vxp_take_float(reader);
    const float y = vxp_take_float(reader);
    return (vxp_vec3){x, y, vxp_take_float(reader)};
}

vxp_ivec3 vxp_take_sides(vxp_reader *reader, uint32_t max) {
    const int32_t x = (int32_t)vxp_take_up_to(reader, 2, max);
    const int32_t y = (int32_t)vxp_take_up_to(reader, 2, max);
    return (vxp_ivec3){x, y, (int32_t)vxp_take_up_to(reader, 2, max)};
}

vxp_cell vxp_take_cell(vxp_reader *reader) {
    const uint64_t value = vxp_take(reader, 4);
    return (vxp_cell){(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
}

vxp_reader vxp_take_part(vxp_reader *reader, uint64_t size) {
    reader->is_bad |= size > reader->left;
    vxp_reader part = *reader;
    part.left = reader->is_bad ? 0 : (size_t)size;
    reader->bytes += part.left;
    reader->left -= part.left;
    return part;
}

vxp_result vxp_serialize(vxp_world *world, const vxp_format *format, vxp_write_payload *write_payload,
                         const void *subject, void *bytes, size_t capacity, size_t *size) {
    VXP_REQUIRE_POINTER(world, size);
    vxp_writer counter = {.size = MAGIC_BYTES + VERSION_BYTES + CHECKSUM_BYTES};
    write_payload(&counter, subject);
    if (counter.size > VXP_MAX_LARGE_SNAPSHOT_BYTES) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "the %s needs %zu bytes, and the limit is %zu; save it by regions",
                        format->name, counter.size, VXP_MAX_LARGE_SNAPSHOT_BYTES);
    }
    if (bytes != NULL) {
        VXP_REQUIRE(world, capacity >= counter.size,
                    "capacity is %zu, but the %s needs %zu bytes; pass NULL for bytes to get the size", capacity,
                    format->name, counter.size);
        memcpy(bytes, format->magic, MAGIC_BYTES);
        vxp_writer writer = {bytes, MAGIC_BYTES};
        vxp_put(&writer, format->version, VERSION_BYTES);
        write_payload(&writer, subject);
        VXP_ASSERT(writer.size + CHECKSUM_BYTES <= counter.size);
        vxp_put(&writer, checksum(bytes, writer.size), CHECKSUM_BYTES);
    }
    *size = counter.size;
    return VXP_OK;
}

vxp_result vxp_open_envelope(vxp_world *world, const vxp_format *format, const void *bytes, size_t size,
                             vxp_reader *payload) {
    VXP_REQUIRE_POINTER(world, bytes);
    VXP_REQUIRE(world, size <= VXP_MAX_LARGE_SNAPSHOT_BYTES,
                "size is %zu, which is larger than any %s; pass the length of the data", size, format->name);
    if (size < MAGIC_BYTES + VERSION_BYTES + CHECKSUM_BYTES || memcmp(bytes, format->magic, MAGIC_BYTES) != 0) {
        return VXP_FAIL(world, VXP_ERROR_FORMAT,
                        "these %zu bytes are not a valid %s; pass the complete data, which starts with \"%s\"", size,
                        format->name, format->magic);
    }
    *payload = (vxp_reader){.bytes = (const uint8_t *)bytes + MAGIC_BYTES, .left = size - MAGIC_BYTES - CHECKSUM_BYTES};
    vxp_reader trailer = {.bytes = payload->bytes + payload->left, .left = CHECKSUM_BYTES};
    if (vxp_take(&trailer, CHECKSUM_BYTES) != checksum(bytes, size - CHECKSUM_BYTES)) {
        return VXP_FAIL(world, VXP_ERROR_FORMAT,
                        "the %s is cut short or damaged (its checksum is wrong); use another copy", format->name);
    }
    payload->version = (uint16_t)vxp_take(payload, VERSION_BYTES);
    if (payload->version == 0 || payload->version > format->version) {
        return VXP_FAIL(world, VXP_ERROR_FORMAT,
                        "the %s has version %u and this library reads up to %u; update the library", format->name,
                        (unsigned)payload->version, (unsigned)format->version);
    }
    return VXP_OK;
}

vxp_result vxp_close_envelope(vxp_world *world, const vxp_format *format, const vxp_reader *payload) {
    if (payload->is_bad || payload->left != 0) {
        return VXP_FAIL(world, VXP_ERROR_FORMAT, "the %s is damaged (it breaks the format's rules); use another copy",
                        format->name);
    }
    return VXP_OK;
}
