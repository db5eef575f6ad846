#include "gpu/source.h"

#include "base/check.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define MAX_FILES 48

extern const char *const vxp_shader_files[][2];

typedef struct builder {
    vxp_world *world;
    char *text;
    size_t length, capacity;
    const char *included[MAX_FILES];
    size_t included_count;
} builder;

/* A file that is being expanded. */
typedef struct open_file {
    const char *rest;
    int line;
} open_file;

static const char *find_file(const char *path, size_t length) {
    for (size_t i = 0; vxp_shader_files[i][0] != NULL; i++) {
        if (strncmp(vxp_shader_files[i][0], path, length) == 0 && vxp_shader_files[i][0][length] == '\0') {
            return vxp_shader_files[i][1];
        }
    }
    return NULL;
}

const char *vxp_source_file(const char *path) {
    return find_file(path, strlen(path));
}

static vxp_result append(builder *out, const char *text, size_t length) {
    VXP_TRY(vxp_reserve(out->world, &out->text, &out->capacity, out->length + length + 1, 1));
    memcpy(out->text + out->length, text, length);
    out->length += length;
    return VXP_OK;
}

static vxp_result append_text(builder *out, const char *text) {
    return append(out, text, strlen(text));
}

static vxp_result append_line_number(builder *out, int line) {
    char directive[32];
    snprintf(directive, sizeof directive, "\n#line %d\n", line);
    return append_text(out, directive);
}

/* The file's text, or "" if it has been included already. */
static vxp_result include_once(builder *out, const char *path, size_t length, const char **text) {
    *text = find_file(path, length);
    if (*text == NULL || out->included_count == MAX_FILES) {
        return VXP_FAIL(out->world, VXP_ERROR_SHADER, "cannot include the shader %.*s", (int)length, path);
    }
    for (size_t i = 0; i < out->included_count; i++) {
        if (out->included[i] == *text) {
            *text = "";
            return VXP_OK;
        }
    }
    out->included[out->included_count++] = *text;
    return VXP_OK;
}

static vxp_result expand(builder *out, const char *path) {
    static const char directive[] = "#include \"";
    open_file stack[MAX_FILES + 1] = {{NULL, 1}};
    int top = 0;
    VXP_TRY(include_once(out, path, strlen(path), &stack[0].rest));
    VXP_TRY(append_line_number(out, 1));
    while (top >= 0) {
        const char *line = stack[top].rest;
        if (*line == '\0') {
            top--;
            VXP_TRY(append_line_number(out, top >= 0 ? stack[top].line : 1));
            continue;
        }
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        stack[top].rest += length;
        stack[top].line++;
        if (strncmp(line, directive, sizeof directive - 1) == 0) {
            const char *name = line + sizeof directive - 1;
            stack[++top].line = 1;
            VXP_TRY(include_once(out, name, strcspn(name, "\""), &stack[top].rest));
            VXP_TRY(append_line_number(out, 1));
        } else if (strncmp(line, "#include <", sizeof directive - 1) == 0) {
            /* The C side of a shared header; some drivers reject the line even where it is switched off. */
            VXP_TRY(append_text(out, "\n"));
        } else {
            VXP_TRY(append(out, line, length));
        }
    }
    return VXP_OK;
}

static vxp_result build(builder *out, const char *path, const char *defines, const char *user_code) {
    VXP_TRY(vxp_reserve(out->world, &out->text, &out->capacity, (size_t)1 << 16, 1));
    VXP_TRY(append_text(out, "#version 430 core\n// "));
    VXP_TRY(append_text(out, path));
    VXP_TRY(append_text(out, "\n#define VXP_GLSL 1\n"));
    VXP_TRY(append_text(out, defines));
    VXP_TRY(expand(out, path));
    return append_text(out, user_code != NULL ? user_code : "");
}

vxp_result vxp_source_build(vxp_world *world, const char *path, const char *defines, const char *user_code,
                            char **text) {
    builder out = {.world = world};
    const vxp_result result = build(&out, path, defines, user_code);
    if (result != VXP_OK) {
        vxp_release(world, out.text);
        return result;
    }
    *text = out.text;
    return VXP_OK;
}
