#include "io/common.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

union vxp_arena_block {
    union vxp_arena_block *next;
    _Alignas(16) char alignment; /* MSVC has no max_align_t. */
};

void vxp_io_set_message(vxp_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

vxp_result vxp_io_blame(vxp_error *error, const char *path, vxp_result result) {
    if (result != VXP_OK && error != NULL) {
        /* A long path gives way to the cause. */
        const size_t length = strlen(path), kept = 160;
        const vxp_error cause = *error;
        vxp_io_set_message(error, "%s%s: %s", length > kept ? "..." : "", path + (length > kept ? length - kept : 0),
                           cause.message);
    }
    return result;
}

bool vxp_take_decimal(const char **text, double *value) {
    const char *start = *text + strspn(*text, " \t\r\n");
    const size_t length = strcspn(start, " \t\r\n");
    char word[64] = "";
    if (length == 0 || length >= sizeof word) {
        return false;
    }
    memcpy(word, start, length);
    char *separator = strpbrk(word, ".,"), *end = NULL;
    if (separator != NULL) {
        *separator = localeconv()->decimal_point[0];
    }
    const double number = strtod(word, &end);
    if (*end != '\0') {
        return false;
    }
    *value = number;
    *text = start + length;
    return true;
}

void *vxp_arena_allocate(vxp_arena *arena, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    union vxp_arena_block *block = calloc(1, sizeof *block + count * item_size + 1);
    if (block == NULL) {
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block + 1;
}

void *vxp_arena_copy(vxp_arena *arena, const void *data, size_t bytes) {
    void *copy = vxp_arena_allocate(arena, bytes, 1);
    return copy != NULL && bytes > 0 ? memcpy(copy, data, bytes) : copy;
}

char *vxp_arena_print(vxp_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length >= 0 ? vxp_arena_allocate(arena, (size_t)length, 1) : NULL;
    if (text != NULL) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void vxp_arena_free(vxp_arena *arena) {
    while (arena->blocks != NULL) {
        union vxp_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void vxp_byte_array_append(vxp_byte_array *writer, const void *data, size_t bytes) {
    if (writer->has_failed || bytes == 0) {
        return;
    }
    if (bytes > writer->capacity - writer->size) {
        const size_t capacity = IO_MAX(writer->size + bytes, 2 * writer->capacity + 256);
        uint8_t *grown = realloc(writer->data, capacity);
        if (grown == NULL) {
            writer->has_failed = true;
            return;
        }
        writer->data = grown;
        writer->capacity = capacity;
    }
    memcpy(writer->data + writer->size, data, bytes);
    writer->size += bytes;
}

void vxp_byte_array_append_u32(vxp_byte_array *writer, uint32_t value) {
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    vxp_byte_array_append(writer, bytes, sizeof bytes);
}

vxp_result vxp_byte_array_save(vxp_byte_array *writer, const char *path, vxp_error *error) {
    const vxp_result result = writer->has_failed ? IO_FAIL(error, VXP_ERROR_MEMORY, "%s: out of memory", path)
                                                 : vxp_file_save(path, writer->data, writer->size, error);
    free(writer->data);
    *writer = (vxp_byte_array){0};
    return result;
}
