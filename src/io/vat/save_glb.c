/* The export's mesh as binary glTF: one interleaved vertex buffer, and a primitive for each material. */
#include "io/vat/save.h"

#include <math.h>
#include <stdlib.h>

/* The numbers that glTF takes from OpenGL. */
enum {
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP = 33071,
    GLTF_MIRROR = 33648,
    GLTF_VERTICES = 34962,
    GLTF_INDICES = 34963
};

typedef struct glb {
    vxp_json_builder json;
    vxp_byte_array binary;
    json_object *attributes;
    const uint8_t *last_pixels; /* Materials in a row that share an image write it once. */
} glb;

static int64_t count_items(const glb *file, const char *array) {
    return (int64_t)vxp_json_length(json_object_object_get(file->json.root, array));
}

/* glTF forbids empty arrays, so each is made with its first item. */
static json_object *add_item(glb *file, const char *array) {
    json_object *items = json_object_object_get(file->json.root, array);
    if (items == NULL) {
        items = vxp_json_add(&file->json, file->json.root, array, json_object_new_array());
    }
    return vxp_json_add(&file->json, items, NULL, json_object_new_object());
}

static void add_floats(glb *file, json_object *object, const char *key, const float *values, int count) {
    json_object *array = vxp_json_add(&file->json, object, key, json_object_new_array());
    for (int i = 0; i < count; i++) {
        vxp_json_add_number(&file->json, array, NULL, values[i]);
    }
}

static void pad(vxp_byte_array *writer, const char *filler) {
    vxp_byte_array_append(writer, filler, (4 - writer->size % 4) % 4);
}

/* A view of what the binary chunk has gained since `start`. */
static json_object *add_view(glb *file, size_t start) {
    json_object *view = add_item(file, "bufferViews");
    vxp_json_add_integer(&file->json, view, "buffer", 0);
    vxp_json_add_integer(&file->json, view, "byteOffset", (int64_t)start);
    vxp_json_add_integer(&file->json, view, "byteLength", (int64_t)(file->binary.size - start));
    pad(&file->binary, "\0\0\0");
    return view;
}

/* It reads the last view. */
static json_object *add_accessor(glb *file, int component_type, const char *type, size_t count) {
    json_object *accessor = add_item(file, "accessors");
    vxp_json_add_integer(&file->json, accessor, "bufferView", count_items(file, "bufferViews") - 1);
    vxp_json_add_integer(&file->json, accessor, "componentType", component_type);
    vxp_json_add_integer(&file->json, accessor, "count", (int64_t)count);
    vxp_json_add_text(&file->json, accessor, "type", type);
    return accessor;
}

static void add_bounds(glb *file, const vat_output *output, json_object *accessor) {
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < (size_t)3 * output->vertex_count; i++) {
        low[i % 3] = fminf(low[i % 3], output->vertices[i / 3].position[i % 3]);
        high[i % 3] = fmaxf(high[i % 3], output->vertices[i / 3].position[i % 3]);
    }
    add_floats(file, accessor, "min", low, 3);
    add_floats(file, accessor, "max", high, 3);
}

static void add_vertices(glb *file, const vat_output *output) {
    vxp_byte_array_append(&file->binary, output->vertices, output->vertex_count * sizeof *output->vertices);
    json_object *view = add_view(file, 0);
    vxp_json_add_integer(&file->json, view, "byteStride", sizeof *output->vertices);
    vxp_json_add_integer(&file->json, view, "target", GLTF_VERTICES);
    const bool has_normals = output->asset->mesh.normals.data != NULL;
    const struct {
        const char *name, *type;
        size_t offset;
        bool is_present;
    } attributes[] = {{"POSITION", "VEC3", offsetof(vat_vertex, position), true},
                      {"NORMAL", "VEC3", offsetof(vat_vertex, normal), has_normals},
                      {"TANGENT", "VEC4", offsetof(vat_vertex, tangent), has_normals},
                      {"COLOR_0", "VEC4", offsetof(vat_vertex, color), output->asset->mesh.colors.data != NULL},
                      {"TEXCOORD_0", "VEC2", offsetof(vat_vertex, sets[0]), true},
                      {"TEXCOORD_1", "VEC2", offsetof(vat_vertex, sets[1]), true},
                      {"TEXCOORD_2", "VEC2", offsetof(vat_vertex, sets[2]), output->uv_set_count > 2},
                      {"TEXCOORD_3", "VEC2", offsetof(vat_vertex, sets[3]), output->uv_set_count > 3}};
    for (size_t i = 0; i < IO_COUNT_OF(attributes); i++) {
        if (!attributes[i].is_present) {
            continue;
        }
        vxp_json_add_integer(&file->json, file->attributes, attributes[i].name, count_items(file, "accessors"));
        json_object *accessor = add_accessor(file, GLTF_FLOAT, attributes[i].type, output->vertex_count);
        vxp_json_add_integer(&file->json, accessor, "byteOffset", (int64_t)attributes[i].offset);
        if (i == 0) {
            add_bounds(file, output, accessor);
        }
    }
}

static int convert_wrap(vxp_wrap wrap) {
    return wrap == VXP_WRAP_CLAMP ? GLTF_CLAMP : wrap == VXP_WRAP_MIRROR ? GLTF_MIRROR : GLTF_REPEAT;
}

static void add_texture(glb *file, const vxp_mesh_material *material) {
    vxp_json_builder *json = &file->json;
    if (material->pixels != file->last_pixels) {
        const size_t start = file->binary.size;
        vxp_png_encode(material->width, material->height, material->pixels, &file->binary);
        add_view(file, start);
        json_object *image = add_item(file, "images");
        vxp_json_add_text(json, image, "mimeType", "image/png");
        vxp_json_add_integer(json, image, "bufferView", count_items(file, "bufferViews") - 1);
        file->last_pixels = material->pixels;
    }
    json_object *texture = add_item(file, "textures"), *sampler = add_item(file, "samplers");
    vxp_json_add_integer(json, texture, "sampler", count_items(file, "samplers") - 1);
    vxp_json_add_integer(json, texture, "source", count_items(file, "images") - 1);
    vxp_json_add_integer(json, sampler, "wrapS", convert_wrap(material->wrap_u));
    vxp_json_add_integer(json, sampler, "wrapT", convert_wrap(material->wrap_v));
}

static void add_material(glb *file, const vxp_mesh_material *material) {
    vxp_json_builder *json = &file->json;
    json_object *item = add_item(file, "materials");
    json_object *surface = vxp_json_add(json, item, "pbrMetallicRoughness", json_object_new_object());
    vxp_json_add_integer(json, surface, "metallicFactor", 0);
    add_floats(file, surface, "baseColorFactor", material->factor, 4);
    if (material->pixels != NULL) {
        json_object *reference = vxp_json_add(json, surface, "baseColorTexture", json_object_new_object());
        vxp_json_add_integer(json, reference, "index", count_items(file, "textures"));
        add_texture(file, material);
    }
    if (material->alpha_cutoff > 0.0f) {
        vxp_json_add_text(json, item, "alphaMode", "MASK");
        vxp_json_add_number(json, item, "alphaCutoff", material->alpha_cutoff);
    }
}

static void add_primitives(glb *file, const vat_output *output) {
    vxp_json_builder *json = &file->json;
    json_object *primitives = vxp_json_add(json, add_item(file, "meshes"), "primitives", json_object_new_array());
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
        json_object *primitive = vxp_json_add(json, primitives, NULL, json_object_new_object());
        vxp_json_add(json, primitive, "attributes", json_object_get(file->attributes));
        vxp_json_add_integer(json, primitive, "indices", count_items(file, "accessors"));
        vxp_json_add_integer(json, primitive, "material", count_items(file, "materials"));
        vxp_byte_array_append(&file->binary, output->indices + 3 * first, count * sizeof *output->indices);
        vxp_json_add_integer(json, add_view(file, start), "target", GLTF_INDICES);
        add_accessor(file, GLTF_UNSIGNED_INT, "SCALAR", count);
        add_material(file, material);
    }
}

static void add_chunk(vxp_byte_array *to, const char type[4], vxp_byte_array *from) {
    vxp_byte_array_append_u32(to, (uint32_t)from->size);
    vxp_byte_array_append(to, type, 4);
    vxp_byte_array_append(to, from->data, from->size);
    to->has_failed |= from->has_failed;
    free(from->data);
}

void vxp_output_add_mesh(vat_output *output, const char *ending) {
    static const char scene[] = "{\"asset\":{\"version\":\"2.0\",\"generator\":\"voxphys\"},\"scene\":0,"
                                "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}]}";
    glb file = {.json = {.root = json_tokener_parse(scene)}, .attributes = json_object_new_object()};
    add_vertices(&file, output);
    add_primitives(&file, output);
    vxp_json_add_integer(&file.json, add_item(&file, "buffers"), "byteLength", (int64_t)file.binary.size);
    json_object_put(file.attributes);
    vxp_byte_array text = {0};
    vxp_json_finish(&file.json, JSON_C_TO_STRING_PLAIN, &text);
    pad(&text, "   ");

    vxp_byte_array *writer = vxp_output_add_file(output, ending);
    vxp_byte_array_append(writer, "glTF\2\0\0", 8);
    vxp_byte_array_append_u32(writer, (uint32_t)(28 + text.size + file.binary.size));
    add_chunk(writer, "JSON", &text);
    add_chunk(writer, "BIN", &file.binary);
}
