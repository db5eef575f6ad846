/* The export's mesh as binary glTF: one interleaved vertex buffer, and a primitive for each material. */
#include "io/json.h"
#include "io/vat/save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The JSON's arrays grow side by side, and are joined at the end. */
enum { VIEWS, ACCESSORS, PRIMITIVES, MATERIALS, TEXTURES, SAMPLERS, IMAGES, ARRAY_COUNT };

typedef struct glb {
    vxp_writer arrays[ARRAY_COUNT], binary;
    uint32_t counts[ARRAY_COUNT];
    const uint8_t *last_pixels; /* Materials in a row that share an image write it once. */
    char attributes[256];
} glb;

static vxp_writer *add_item(glb *file, int array) {
    vxp_writer_print(&file->arrays[array], "%s", file->counts[array]++ > 0 ? "," : "");
    return &file->arrays[array];
}

static void pad(vxp_writer *writer, const char *filler) {
    vxp_writer_append(writer, filler, (4 - writer->size % 4) % 4);
}

/* A view of what the binary chunk has gained since `start`. */
static uint32_t add_view(glb *file, size_t start, const char *extras) {
    vxp_writer_print(add_item(file, VIEWS), "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu%s}", start,
                     file->binary.size - start, extras);
    pad(&file->binary, "\0\0\0");
    return file->counts[VIEWS] - 1;
}

static void add_vertices(glb *file, const vat_output *output) {
    _Static_assert(sizeof(vxp_file_vertex) == 80, "the view's stride");
    vxp_writer_append(&file->binary, output->vertices, output->vertex_count * sizeof *output->vertices);
    add_view(file, 0, ",\"byteStride\":80,\"target\":34962");
    const size_t sets = offsetof(vxp_file_vertex, sets);
    const struct {
        const char *name;
        size_t offset;
        int size;
        bool is_present;
    } attributes[] = {{"POSITION", offsetof(vxp_file_vertex, position), 3, true},
                      {"NORMAL", offsetof(vxp_file_vertex, normal), 3, output->asset->mesh.normals.data != NULL},
                      {"COLOR_0", offsetof(vxp_file_vertex, color), 4, output->asset->mesh.colors.data != NULL},
                      {"TEXCOORD_0", sets, 2, true},
                      {"TEXCOORD_1", sets + 8, 2, true},
                      {"TEXCOORD_2", sets + 16, 2, output->uv_set_count > 2},
                      {"TEXCOORD_3", sets + 24, 2, output->uv_set_count > 3}};
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < (size_t)3 * output->vertex_count; i++) {
        low[i % 3] = fminf(low[i % 3], output->vertices[i / 3].position[i % 3]);
        high[i % 3] = fmaxf(high[i % 3], output->vertices[i / 3].position[i % 3]);
    }
    for (size_t i = 0, length = 0; i < IO_COUNT_OF(attributes); i++) {
        if (!attributes[i].is_present) {
            continue;
        }
        length += (size_t)snprintf(file->attributes + length, sizeof file->attributes - length, "%s\"%s\":%u",
                                   i > 0 ? "," : "", attributes[i].name, file->counts[ACCESSORS]);
        vxp_writer *accessor = add_item(file, ACCESSORS);
        vxp_writer_print(accessor,
                         "{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%u,\"type\":\"VEC%d\"",
                         attributes[i].offset, output->vertex_count, attributes[i].size);
        if (i == 0) {
            vxp_writer_print(accessor, ",\"min\":[%s,%s,%s],\"max\":[%s,%s,%s]", vxp_json_number(low[0]).text,
                             vxp_json_number(low[1]).text, vxp_json_number(low[2]).text, vxp_json_number(high[0]).text,
                             vxp_json_number(high[1]).text, vxp_json_number(high[2]).text);
        }
        vxp_writer_print(accessor, "}");
    }
}

static int gl_wrap(vxp_wrap wrap) {
    return wrap == VXP_WRAP_CLAMP ? 33071 : wrap == VXP_WRAP_MIRROR ? 33648 : 10497;
}

static void add_material(glb *file, const vxp_mesh_material *material) {
    vxp_writer *item = add_item(file, MATERIALS);
    vxp_writer_print(item, "{\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorFactor\":[%s,%s,%s,%s]",
                     vxp_json_number(material->factor[0]).text, vxp_json_number(material->factor[1]).text,
                     vxp_json_number(material->factor[2]).text, vxp_json_number(material->factor[3]).text);
    if (material->pixels != NULL && material->pixels != file->last_pixels) {
        const size_t start = file->binary.size;
        vxp_png_encode(material->width, material->height, material->pixels, &file->binary);
        vxp_writer_print(add_item(file, IMAGES), "{\"mimeType\":\"image/png\",\"bufferView\":%u}",
                         add_view(file, start, ""));
        file->last_pixels = material->pixels;
    }
    if (material->pixels != NULL) {
        vxp_writer_print(item, ",\"baseColorTexture\":{\"index\":%u}", file->counts[TEXTURES]);
        vxp_writer_print(add_item(file, TEXTURES), "{\"sampler\":%u,\"source\":%u}", file->counts[SAMPLERS],
                         file->counts[IMAGES] - 1);
        vxp_writer_print(add_item(file, SAMPLERS), "{\"wrapS\":%d,\"wrapT\":%d}", gl_wrap(material->wrap_u),
                         gl_wrap(material->wrap_v));
    }
    vxp_writer_print(item, "}");
    if (material->alpha_cutoff > 0.0f) {
        vxp_writer_print(item, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":%s",
                         vxp_json_number(material->alpha_cutoff).text);
    }
    vxp_writer_print(item, "}");
}

static void add_primitives(glb *file, const vat_output *output) {
    const vxp_mesh_desc *mesh = &output->asset->mesh;
    const vxp_mesh_material plain = vxp_mesh_material_default();
    for (uint32_t i = 0; i < IO_MAX(mesh->material_count, 1); i++) {
        const vxp_mesh_material *material = mesh->material_count > 0 ? &mesh->materials[i] : &plain;
        const size_t first = material->first_triangle, start = file->binary.size;
        const size_t count =
            3 * ((i + 1 < mesh->material_count ? material[1].first_triangle : output->triangle_count) - first);
        if (count == 0) {
            continue;
        }
        vxp_writer_print(add_item(file, PRIMITIVES), "{\"attributes\":{%s},\"indices\":%u,\"material\":%u}",
                         file->attributes, file->counts[ACCESSORS], file->counts[MATERIALS]);
        vxp_writer_append(&file->binary, output->indices + 3 * first, count * sizeof *output->indices);
        vxp_writer_print(add_item(file, ACCESSORS),
                         "{\"bufferView\":%u,\"componentType\":5125,\"count\":%zu,\"type\":\"SCALAR\"}",
                         add_view(file, start, ",\"target\":34963"), count);
        add_material(file, material);
    }
}

static void move_bytes(vxp_writer *to, vxp_writer *from) {
    vxp_writer_append(to, from->data, from->size);
    to->has_failed |= from->has_failed;
    free(from->data);
}

void vxp_output_add_mesh(vat_output *output, const char *ending) {
    static const char *const names[ARRAY_COUNT] = {
        "bufferViews", "accessors", "meshes\":[{\"primitives", "materials", "textures", "samplers", "images"};
    glb file = {0};
    add_vertices(&file, output);
    add_primitives(&file, output);
    vxp_writer json = {0};
    vxp_writer_print(
        &json,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"voxphys\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"buffers\":[{\"byteLength\":%zu}]",
        file.binary.size);
    for (int array = 0; array < ARRAY_COUNT && file.counts[array] > 0; array++) {
        vxp_writer_print(&json, ",\"%s\":[", names[array]);
        move_bytes(&json, &file.arrays[array]);
        vxp_writer_print(&json, "%s", array == PRIMITIVES ? "]}]" : "]");
    }
    vxp_writer_print(&json, "}");
    pad(&json, "   ");

    vxp_writer *writer = vxp_output_add_file(output, ending);
    vxp_writer_append(writer, "glTF\2\0\0", 8);
    vxp_writer_append_u32(writer, (uint32_t)(28 + json.size + file.binary.size));
    vxp_writer_append_u32(writer, (uint32_t)json.size);
    vxp_writer_append(writer, "JSON", 4);
    move_bytes(writer, &json);
    vxp_writer_append_u32(writer, (uint32_t)file.binary.size);
    vxp_writer_append(writer, "BIN", 4);
    move_bytes(writer, &file.binary);
}
