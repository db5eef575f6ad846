#include "io/mesh/import.h"
#include "io/unique.h"

#include <cglm/vec3.h>

#define CREASE_COSINE 0.5f
/* Keeps a huge fan from taking quadratic time. */
#define MAX_NEIGHBORS 64

typedef struct corner_link {
    uint32_t point;
    uint32_t next; /* The next corner at that point + 1, or 0. */
} corner_link;

static void link_corners(const model_primitive *primitive, vxp_unique *points, uint32_t *first_corners,
                         corner_link *links, vec3 *areas) {
    for (uint32_t triangle = 0; triangle < primitive->triangle_count; triangle++) {
        vec3 at[3];
        for (uint32_t i = 0; i < 3; i++) {
            const uint32_t corner = 3 * triangle + i;
            const float *position = &primitive->positions[(size_t)3 * primitive->indices[corner]];
            /* Adding zero turns -0 into 0. */
            glm_vec3_adds((vec3){position[0], position[1], position[2]}, 0.0f, at[i]);
            const uint32_t point = vxp_unique_put(points, at[i]);
            links[corner] = (corner_link){point, first_corners[point]};
            first_corners[point] = corner + 1;
        }
        glm_vec3_sub(at[1], at[0], at[1]);
        glm_vec3_sub(at[2], at[0], at[2]);
        glm_vec3_cross(at[1], at[2], areas[triangle]);
    }
}

vxp_result vxp_crease_normals(vxp_arena *arena, const model_primitive *primitive, float (**normals)[3],
                              vxp_error *error) {
    const size_t corner_count = (size_t)3 * primitive->triangle_count;
    vxp_unique points = {.item_size = sizeof(vec3), .key_size = sizeof(vec3)};
    IO_TRY(vxp_unique_reserve(arena, &points, primitive->vertex_count, error));
    uint32_t *first_corners = vxp_arena_allocate(arena, primitive->vertex_count, sizeof *first_corners);
    corner_link *links = vxp_arena_allocate(arena, corner_count, sizeof *links);
    vec3 *areas = vxp_arena_allocate(arena, primitive->triangle_count, sizeof *areas);
    vec3 *sums = vxp_arena_allocate(arena, corner_count, sizeof *sums);
    IO_CHECK(error, first_corners != NULL && links != NULL && areas != NULL && sums != NULL, VXP_ERROR_MEMORY,
             "out of memory");
    link_corners(primitive, &points, first_corners, links, areas);
    for (size_t corner = 0; corner < corner_count; corner++) {
        float *own = areas[corner / 3];
        uint32_t other = first_corners[links[corner].point];
        for (int seen = 0; other != 0 && seen < MAX_NEIGHBORS; other = links[other - 1].next, seen++) {
            float *area = areas[(other - 1) / 3];
            if (glm_vec3_dot(own, area) >= CREASE_COSINE * glm_vec3_norm(own) * glm_vec3_norm(area)) {
                glm_vec3_add(sums[corner], area, sums[corner]);
            }
        }
        if (other != 0) {
            glm_vec3_add(sums[corner], own, sums[corner]);
        }
    }
    *normals = sums;
    return VXP_OK;
}
