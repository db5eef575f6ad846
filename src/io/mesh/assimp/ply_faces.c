/* Gives each corner of a PLY mesh a vertex of its own, with the colour and the UVs of its face. */
#include "io/mesh/assimp/reader.h"

#include <string.h>

static size_t triangles_in(const ply_face *face) {
    return face->corner_count > 2 ? face->corner_count - 2 : 0;
}

/* An attribute by corner instead of by vertex, or zeros where the primitive has none. NULL if memory runs out. */
static float *spread(vxp_arena *arena, const model_primitive *primitive, const float *values, size_t width) {
    const size_t corner_count = (size_t)3 * primitive->triangle_count;
    float *by_corner = vxp_arena_allocate(arena, corner_count, width * sizeof *by_corner);
    for (size_t i = 0; by_corner != NULL && values != NULL && i < corner_count; i++) {
        memcpy(&by_corner[width * i], &values[width * primitive->indices[i]], width * sizeof *values);
    }
    return by_corner;
}

/* Triangulation keeps the order of polygons, so a corner is found in its polygon by its vertex. */
static void copy_face_attributes(const assimp_reader *reader, const uint32_t *vertices, float *colors, float *uvs) {
    size_t corner = 0;
    for (const ply_face *face = reader->ply_faces; face < reader->ply_faces + reader->ply_face_count; face++) {
        const ply_corner *polygon = reader->ply_corners + face->first_corner;
        for (const size_t end = corner + 3 * triangles_in(face); corner < end; corner++) {
            if (reader->has_face_colors) {
                memcpy(&colors[4 * corner], face->color, sizeof face->color);
            }
            for (size_t i = 0; reader->has_face_uvs && i < face->corner_count; i++) {
                if (polygon[i].vertex == vertices[corner]) {
                    memcpy(&uvs[2 * corner], polygon[i].uv, sizeof polygon[i].uv);
                }
            }
        }
    }
}

vxp_result vxp_ply_finish(assimp_reader *reader, vxp_error *error) {
    vxp_import *import = reader->import;
    if (reader->ply_face_count == 0 || reader->scene->mNumMeshes == 0) {
        return VXP_OK;
    }
    model_primitive *primitive = &reader->primitives[0];
    size_t triangle_count = 0;
    for (size_t i = 0; i < reader->ply_face_count; i++) {
        triangle_count += triangles_in(&reader->ply_faces[i]);
    }
    if (triangle_count != primitive->triangle_count) {
        vxp_warn_once(
            import->kept, import->warnings,
            "some polygons of %s cannot be triangulated, so the colours and UVs of its faces are lost; export "
            "triangles",
            vxp_path_name(import->path));
        return VXP_OK;
    }
    vxp_arena *arena = &import->scratch;
    float *positions = spread(arena, primitive, primitive->positions, 3);
    float *normals = spread(arena, primitive, primitive->normals, 3);
    float *colors = spread(arena, primitive, primitive->colors, 4);
    float *uvs = spread(arena, primitive, primitive->uv_sets[0], 2);
    uint32_t *indices = vxp_arena_allocate(arena, triangle_count, 3 * sizeof *indices);
    IO_CHECK(error, positions != NULL && normals != NULL && colors != NULL && uvs != NULL && indices != NULL,
             VXP_ERROR_MEMORY, "out of memory");
    for (uint32_t i = 0; i < 3 * primitive->triangle_count; i++) {
        indices[i] = i;
    }
    copy_face_attributes(reader, primitive->indices, colors, uvs);
    import->scene.numbered_vertex_count = primitive->vertex_count;
    *primitive = (model_primitive){.vertex_count = 3 * primitive->triangle_count,
                                   .triangle_count = primitive->triangle_count,
                                   .material = primitive->material,
                                   .indices = indices,
                                   .numbers = primitive->indices,
                                   .positions = positions,
                                   .normals = primitive->normals != NULL ? normals : NULL,
                                   .colors = primitive->colors != NULL || reader->has_face_colors ? colors : NULL,
                                   .uv_sets = {primitive->uv_sets[0] != NULL || reader->has_face_uvs ? uvs : NULL}};
    return VXP_OK;
}
