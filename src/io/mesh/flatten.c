/* Joins the parts, in their default pose, into one vertex array and one index array. */
#include "io/mesh/import.h"
#include "io/mesh/pose.h"
#include "io/unique.h"

#include <cglm/vec3.h>

#include <string.h>

typedef struct flattener {
    vxp_import *import;
    model_pose pose;
    vxp_unique vertices, tracks;
    uint32_t triangle_count, first_vertex; /* Of the parts that are done. */
} flattener;

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0.0f;
}

static vxp_file_vertex read_attributes(const vxp_import *import, const model_primitive *primitive, size_t index) {
    vxp_file_vertex vertex = {.color = {1.0f, 1.0f, 1.0f, 1.0f}};
    if (primitive->colors != NULL) {
        memcpy(vertex.color, &primitive->colors[4 * index], sizeof vertex.color);
    }
    const model_material *material = &import->scene.materials[primitive->material];
    const float *uvs = primitive->uv_sets[primitive->uv_sets[material->uv_set] != NULL ? material->uv_set : 0];
    for (int i = 0; i < 2 && uvs != NULL; i++) {
        const float *row = material->uv_matrix[i];
        vertex.uv[i] = finite_or_zero(row[0] * uvs[2 * index] + row[1] * uvs[2 * index + 1] + row[2]);
    }
    for (int set = 0; import->keeps_data && set < IO_UV_SETS && primitive->uv_sets[set] != NULL; set++) {
        vertex.sets[set][0] = finite_or_zero(primitive->uv_sets[set][2 * index]);
        vertex.sets[set][1] = finite_or_zero(primitive->uv_sets[set][2 * index + 1]);
    }
    return vertex;
}

static uint32_t find_track(flattener *state, uint32_t vertex, const float normal[3]) {
    const model_primitive *primitive = state->pose.part->primitive;
    vxp_file_track track = {.part = (uint32_t)(state->pose.part - state->import->scene.parts), .vertex = vertex};
    memcpy(track.position, &primitive->positions[(size_t)3 * vertex], sizeof track.position);
    memcpy(track.normal, normal, sizeof track.normal);
    uint64_t hash = 0;
    if (primitive->influence_count > 0) {
        hash = vxp_hash_words(hash, &primitive->influences[(size_t)vertex * primitive->influence_count],
                              primitive->influence_count * sizeof *primitive->influences);
    }
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        const float *const offsets[] = {primitive->targets[i].positions, primitive->targets[i].normals};
        for (size_t k = 0; k < IO_COUNT_OF(offsets); k++) {
            hash = offsets[k] != NULL ? vxp_hash_words(hash, &offsets[k][(size_t)3 * vertex], sizeof(vec3)) : hash;
        }
    }
    memcpy(track.motion_hash, &hash, sizeof track.motion_hash);
    return vxp_unique_put(&state->tracks, &track);
}

/* Returns the vertex's index in the result. */
static uint32_t add_vertex(flattener *state, uint32_t index, const float normal[3], bool *is_mirrored) {
    vxp_import *import = state->import;
    const model_primitive *primitive = state->pose.part->primitive;
    const posed_vertex posed = vxp_pose_vertex(&state->pose, index, normal);
    vxp_file_vertex vertex = read_attributes(import, primitive, index);
    memcpy(vertex.position, posed.position, sizeof vertex.position);
    memcpy(vertex.normal, posed.normal, sizeof vertex.normal);
    vertex.track = import->keeps_tracks ? find_track(state, index, normal) : 0;
    *is_mirrored = posed.is_mirrored;
    if (!import->keeps_order) {
        return vxp_unique_put(&state->vertices, &vertex);
    }
    const uint32_t number = primitive->numbers != NULL ? primitive->numbers[index] : state->first_vertex + index;
    import->vertices[number] = vertex;
    return number;
}

/* STL files often have zeros for normals. */
static bool has_normals(const model_primitive *primitive) {
    const float *first = primitive->normals;
    return first != NULL && (first[0] != 0.0f || first[1] != 0.0f || first[2] != 0.0f);
}

static vxp_result add_part(flattener *state, vxp_arena *arena, const model_part *part, vxp_error *error) {
    const model_primitive *primitive = part->primitive;
    float(*corner_normals)[3] = NULL;
    if (!has_normals(primitive)) {
        IO_TRY(vxp_crease_normals(arena, primitive, &corner_normals, error));
    }
    vxp_pose_select_part(&state->pose, part);
    for (size_t first = 0; first < (size_t)3 * primitive->triangle_count; first += 3) {
        uint32_t corners[3];
        bool is_mirrored = false;
        for (size_t i = 0; i < 3; i++) {
            const uint32_t index = primitive->indices[first + i];
            const float *normal =
                corner_normals != NULL ? corner_normals[first + i] : &primitive->normals[(size_t)3 * index];
            corners[i] = add_vertex(state, index, normal, &is_mirrored);
        }
        uint32_t *triangle = &state->import->indices[(size_t)3 * state->triangle_count++];
        for (size_t i = 0; i < 3; i++) {
            triangle[i] = corners[is_mirrored ? 2 - i : i];
        }
    }
    state->first_vertex += primitive->vertex_count;
    return VXP_OK;
}

static void note_attributes(vxp_import *import) {
    for (uint32_t i = 0; i < import->scene.part_count; i++) {
        const model_primitive *primitive = import->scene.parts[i].primitive;
        import->has_colors |= primitive->colors != NULL;
        for (uint32_t set = 0; set < IO_UV_SETS && primitive->uv_sets[set] != NULL; set++) {
            import->uv_set_count = IO_MAX(import->uv_set_count, set + 1);
        }
    }
}

static vxp_result reserve(flattener *state, vxp_error *error) {
    vxp_import *import = state->import;
    const model_scene *scene = &import->scene;
    size_t capacity = (size_t)3 * scene->triangle_count;
    if (import->keeps_order) {
        capacity = scene->numbered_vertex_count;
        for (uint32_t i = 0; i < scene->part_count && scene->numbered_vertex_count == 0; i++) {
            capacity += scene->parts[i].primitive->vertex_count;
        }
        import->desc.vertex_count = (uint32_t)IO_MIN(capacity, UINT32_MAX);
    }
    import->indices = vxp_arena_allocate(import->kept, scene->triangle_count, 3 * sizeof *import->indices);
    IO_REQUIRE_MEMORY(error, import->indices);
    import->vertices = vxp_arena_allocate(import->kept, capacity, sizeof *import->vertices);
    IO_REQUIRE_MEMORY(error, import->vertices);
    state->vertices =
        (vxp_unique){.items = import->vertices,
                     .item_size = sizeof(vxp_file_vertex),
                     .key_size = import->keeps_data ? sizeof(vxp_file_vertex) : offsetof(vxp_file_vertex, sets)};
    state->tracks = (vxp_unique){.item_size = sizeof(vxp_file_track), .key_size = offsetof(vxp_file_track, vertex)};
    IO_TRY(vxp_unique_reserve(&import->scratch, &state->tracks, import->keeps_tracks ? capacity : 0, error));
    return vxp_unique_reserve(&import->scratch, &state->vertices, capacity, error);
}

static void make_colors_linear(vxp_import *import) {
    for (uint32_t i = 0; i < import->desc.vertex_count; i++) {
        float *color = import->vertices[i].color;
        for (int c = 0; c < 4; c++) {
            color[c] = glm_clamp_zo(finite_or_zero(color[c]));
            color[c] = c == 3 || import->scene.has_linear_colors ? color[c] : vxp_srgb_to_linear(color[c]);
        }
    }
}

static vxp_stream vertex_stream(const float *first, bool is_present) {
    return is_present ? (vxp_stream){.data = first, .stride = sizeof(vxp_file_vertex)} : (vxp_stream){0};
}

vxp_result vxp_import_flatten(vxp_import *import, vxp_error *error) {
    vxp_mesh_desc *desc = &import->desc;
    flattener state = {.import = import};
    note_attributes(import);
    IO_TRY(reserve(&state, error));
    IO_TRY(vxp_pose_create(&import->scratch, &import->scene, &state.pose, error));
    for (uint32_t i = 0; i < import->scene.part_count; i++) {
        vxp_arena arena = {0};
        const vxp_result result = add_part(&state, &arena, &import->scene.parts[i], error);
        vxp_arena_free(&arena);
        IO_TRY(result);
    }
    import->tracks = state.tracks.items;
    import->track_count = state.tracks.count;
    desc->triangle_count = state.triangle_count;
    desc->vertex_count = import->keeps_order ? desc->vertex_count : state.vertices.count;
    IO_CHECK(error, desc->vertex_count <= VXP_MAX_VERTICES, VXP_ERROR_LIMIT,
             "has more vertices than VXP_MAX_VERTICES (%u); simplify it", VXP_MAX_VERTICES);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        IO_CHECK(error, glm_vec3_isvalid(import->vertices[i].position), VXP_ERROR_FORMAT,
                 "a node's transform, a skin or a morph target is not finite; repair the scene");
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
