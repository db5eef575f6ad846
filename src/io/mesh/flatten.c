/* Joins the parts into one vertex array and one index array. */
#include "io/mesh/import.h"
#include "io/unique.h"

#include <assimp/scene.h>
#include <assimp/version.h>
#include <cglm/mat3.h>
#include <cglm/mat4.h>

#include <string.h>

typedef struct part_frame {
    mat4 matrix;
    mat3 cofactors; /* Turn normals under any scale, a flat one too. */
    bool is_mirrored;
    const struct aiMesh *mesh;
    float (*crease_normals)[3]; /* By corner, if the file has none. */
    uint32_t first_vertex;
} part_frame;

static part_frame make_frame(const vxp_part *part) {
    part_frame frame = {.mesh = part->mesh};
    memcpy(frame.matrix, part->matrix, sizeof frame.matrix);
    for (int i = 0; i < 3; i++) {
        glm_vec3_cross(frame.matrix[(i + 1) % 3], frame.matrix[(i + 2) % 3], frame.cofactors[i]);
    }
    frame.is_mirrored = glm_vec3_dot(frame.matrix[0], frame.cofactors[0]) < 0.0f;
    glm_mat3_scale(frame.cofactors, frame.is_mirrored ? -1.0f : 1.0f);
    return frame;
}

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0.0f;
}

static void set_normal(part_frame *frame, vec3 normal, vxp_file_vertex *vertex) {
    vec3 turned;
    glm_mat3_mulv(frame->cofactors, normal, turned);
    const double length = hypot(hypot((double)turned[0], (double)turned[1]), (double)turned[2]);
    for (int i = 0; i < 3; i++) {
        vertex->normal[i] = length > 0.0 && isfinite(length) ? (float)(turned[i] / length) + 0.0f : (float)(i == 1);
    }
}

static vxp_file_vertex read_vertex(const vxp_import *import, part_frame *frame, uint32_t index) {
    const struct aiMesh *mesh = frame->mesh;
    vxp_file_vertex vertex = {.color = {1.0f, 1.0f, 1.0f, 1.0f}};
    const struct aiVector3D position = mesh->mVertices[index];
    glm_mat4_mulv3(frame->matrix, (vec3){position.x, position.y, position.z}, 1.0f, vertex.position);
    const struct aiVector3D normal = mesh->mNormals != NULL ? mesh->mNormals[index] : (struct aiVector3D){0};
    set_normal(frame, (vec3){normal.x, normal.y, normal.z}, &vertex);
    if (mesh->mColors[0] != NULL) {
        memcpy(vertex.color, &mesh->mColors[0][index], sizeof vertex.color);
    }
    const vxp_uv_mapping *mapping = &import->mappings[mesh->mMaterialIndex];
    const struct aiVector3D *uvs = mesh->mTextureCoords[mesh->mTextureCoords[mapping->set] != NULL ? mapping->set : 0];
    for (int i = 0; i < 2 && uvs != NULL; i++) {
        const float *row = mapping->matrix[i];
        vertex.uv[i] = finite_or_zero(row[0] * uvs[index].x + row[1] * uvs[index].y + row[2]);
    }
    for (int set = 0; import->keeps_data && set < IO_UV_SETS && mesh->mTextureCoords[set] != NULL; set++) {
        vertex.sets[set][0] = finite_or_zero(mesh->mTextureCoords[set][index].x);
        vertex.sets[set][1] = finite_or_zero(mesh->mTextureCoords[set][index].y);
    }
    return vertex;
}

/* Stores the vertex under the file's own number for it, which an OBJ vertex carries as its colour. */
static uint32_t put_in_order(vxp_import *import, uint32_t number, vxp_file_vertex vertex) {
    if (import->is_obj) {
        number = IO_MIN((uint32_t)vertex.color[0] * 4096 + (uint32_t)vertex.color[1], import->desc.vertex_count - 1);
        glm_vec3_one(vertex.color);
    }
    import->vertices[number] = vertex;
    return number;
}

static void add_triangles(vxp_import *import, part_frame *frame, vxp_unique *welded, size_t first_triangle) {
    size_t corner = 0;
    for (const struct aiFace *face = frame->mesh->mFaces; face < frame->mesh->mFaces + frame->mesh->mNumFaces; face++) {
        const size_t triangle = first_triangle + corner / 3;
        for (size_t i = 0; i < 3 && face->mNumIndices == 3; i++, corner++) {
            vxp_file_vertex vertex = read_vertex(import, frame, face->mIndices[i]);
            if (frame->crease_normals != NULL) {
                set_normal(frame, frame->crease_normals[corner], &vertex);
            }
            if (import->face_color_count == import->desc.triangle_count) {
                memcpy(vertex.color, import->face_colors[triangle], sizeof vertex.color);
            }
            import->indices[3 * triangle + (frame->is_mirrored ? 2 - i : i)] =
                import->keeps_order ? put_in_order(import, frame->first_vertex + face->mIndices[i], vertex)
                                    : vxp_unique_put(welded, &vertex);
        }
    }
}

/* STL files often have zeros for normals. */
static bool has_normals(const struct aiMesh *mesh) {
    return mesh->mNormals != NULL &&
           (mesh->mNormals->x != 0.0f || mesh->mNormals->y != 0.0f || mesh->mNormals->z != 0.0f);
}

static vxp_result add_parts(vxp_import *import, vxp_unique *welded, vxp_error *error) {
    uint32_t first_triangle = 0, first_vertex = 0;
    for (const vxp_part *part = import->parts; part < import->parts + import->part_count; part++) {
        part_frame frame = make_frame(part);
        frame.first_vertex = first_vertex;
        vxp_arena arena = {0};
        const vxp_result result =
            has_normals(part->mesh) ? VXP_OK : vxp_crease_normals(&arena, part, &frame.crease_normals, error);
        if (result == VXP_OK) {
            add_triangles(import, &frame, welded, first_triangle);
        }
        vxp_arena_free(&arena);
        IO_TRY(result);
        first_triangle += part->triangle_count;
        first_vertex += part->mesh->mNumVertices;
    }
    return VXP_OK;
}

static void note_attributes(vxp_import *import) {
    import->named_index_set = -1;
    import->has_colors = import->face_color_count == import->desc.triangle_count;
    for (const vxp_part *part = import->parts; part < import->parts + import->part_count; part++) {
        import->has_colors |= part->mesh->mColors[0] != NULL && !(import->is_obj && import->keeps_order);
        for (uint32_t set = 0; set < IO_UV_SETS && part->mesh->mTextureCoords[set] != NULL; set++) {
            import->uv_set_count = IO_MAX(import->uv_set_count, set + 1);
            struct aiString *const *names = part->mesh->mTextureCoordsNames;
            if (names != NULL && names[set] != NULL && strcmp(names[set]->data, "VAT_UV") == 0) {
                import->named_index_set = (int32_t)set;
            }
        }
    }
}

static vxp_result reserve_vertices(vxp_import *import, vxp_unique *welded, vxp_error *error) {
    size_t capacity = (size_t)3 * import->desc.triangle_count;
    if (import->keeps_order) {
        const bool keeps_gltf_order = aiGetVersionMajor() == 5 && aiGetVersionMinor() < 3;
        IO_CHECK(error, import->is_obj || vxp_ends_with(import->path, ".ply") || (import->is_gltf && keeps_gltf_order),
                 VXP_ERROR_FORMAT, "loses its vertex numbers when read; export it as OBJ or PLY, or with an index UV");
        capacity = import->desc.vertex_count;
        for (uint32_t i = 0; i < import->part_count && !import->is_obj; i++) {
            capacity += import->parts[i].mesh->mNumVertices;
        }
        import->desc.vertex_count = (uint32_t)IO_MIN(capacity, UINT32_MAX);
    }
    import->vertices = vxp_arena_allocate(import->kept, capacity, sizeof *import->vertices);
    IO_REQUIRE_MEMORY(error, import->vertices);
    *welded = (vxp_unique){.items = import->vertices,
                           .item_size = sizeof(vxp_file_vertex),
                           .key_size = import->keeps_data ? sizeof(vxp_file_vertex) : offsetof(vxp_file_vertex, sets)};
    return vxp_unique_reserve(&import->scratch, welded, capacity, error);
}

/* glTF's colours are linear. Those of other formats are sRGB, and some OBJ writers count them to 255. */
static void make_colors_linear(vxp_import *import) {
    float brightest = 0.0f;
    for (uint32_t i = 0; i < import->desc.vertex_count; i++) {
        brightest = fmaxf(brightest, glm_vec3_max(import->vertices[i].color));
    }
    const float scale = import->is_obj && brightest > 2.0f ? 1.0f / 255.0f : 1.0f;
    for (uint32_t i = 0; i < import->desc.vertex_count; i++) {
        float *color = import->vertices[i].color;
        for (int c = 0; c < 4; c++) {
            color[c] = glm_clamp_zo(finite_or_zero(c < 3 ? color[c] * scale : color[c]));
            color[c] = c == 3 || import->is_gltf ? color[c] : vxp_srgb_to_linear(color[c]);
        }
    }
}

static vxp_stream vertex_stream(const float *first, bool is_present) {
    return is_present ? (vxp_stream){.data = first, .stride = sizeof(vxp_file_vertex)} : (vxp_stream){0};
}

vxp_result vxp_import_flatten(vxp_import *import, vxp_error *error) {
    vxp_mesh_desc *desc = &import->desc;
    note_attributes(import);
    import->indices = vxp_arena_allocate(import->kept, desc->triangle_count, 3 * sizeof *import->indices);
    IO_REQUIRE_MEMORY(error, import->indices);
    vxp_unique welded;
    IO_TRY(reserve_vertices(import, &welded, error));
    IO_TRY(add_parts(import, &welded, error));
    desc->vertex_count = import->keeps_order ? desc->vertex_count : welded.count;
    IO_CHECK(error, desc->vertex_count <= VXP_MAX_VERTICES, VXP_ERROR_LIMIT,
             "has more vertices than VXP_MAX_VERTICES (%u); simplify it", VXP_MAX_VERTICES);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        IO_CHECK(error, glm_vec3_isvalid(import->vertices[i].position), VXP_ERROR_FORMAT,
                 "a node's transform is not finite; repair the scene");
    }
    if (import->has_colors && !import->keeps_data) {
        make_colors_linear(import);
    }
    desc->positions = vertex_stream(import->vertices->position, true);
    desc->normals = vertex_stream(import->vertices->normal, true);
    desc->uvs = vertex_stream(import->vertices->uv, import->uv_set_count > 0);
    desc->colors = vertex_stream(import->vertices->color, import->has_colors);
    desc->color_format = VXP_COLOR_RGBA_FLOAT;
    desc->indices.data = import->indices;
    return VXP_OK;
}
