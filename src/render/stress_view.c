/* The GPU's copy of the stress, for the debug view. It is sent whole whenever any of it has changed. */
#include "base/check.h"
#include "base/memory.h"
#include "render/renderer.h"
#include "structure/stress/stress.h"

#include <stdlib.h>

typedef struct shown_area {
    uint32_t instance, key;
    uint8_t ratios[VXP_BRICK_CELLS];
} shown_area;

_Static_assert(sizeof(shown_area) == STRESS_AREA_WORDS * sizeof(uint32_t), "the shader reads areas as words");

/* As many as fit the 16 MiB that every driver allows a buffer. */
#define MAX_AREAS 32000u

static int compare_areas(const void *left, const void *right) {
    const shown_area *a = left, *b = right;
    return a->instance != b->instance ? (a->instance > b->instance) - (a->instance < b->instance)
                                      : (a->key > b->key) - (a->key < b->key);
}

/* Returns their number. With `areas` NULL it only counts. */
static uint32_t list_areas(const vxp_world *world, shown_area *areas) {
    uint32_t count = 0;
    for (size_t i = 0; i < world->stress->structure_count; i++) {
        const vxp_structure *structure = world->stress->structures[i];
        const vxp_terrain_state *terrain = vxp_stress_find_terrain(world, structure->terrain_id);
        for (size_t k = 0; terrain != NULL && k < structure->area_count && count < MAX_AREAS; k++) {
            const vxp_stress_area *area = &structure->areas[k];
            if (area->blocks != NULL && areas != NULL) {
                areas[count].instance = terrain->instance;
                areas[count].key = (uint32_t)(area->at.x | area->at.y << 8 | area->at.z << 16);
                for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
                    areas[count].ratios[place] =
                        (uint8_t)(fminf(vxp_ratio_value(area->blocks[place].now), 1.0f) * 255.0f);
                }
            }
            count += area->blocks != NULL;
        }
    }
    return count;
}

vxp_result vxp_stress_view_prepare(vxp_world *world, vxp_renderer_state *renderer) {
    VXP_TRY(vxp_renderer_get_stress_kernel(world->gpu, renderer));
    if (renderer->stress.name != 0 && renderer->stress_revision == world->stress->revision) {
        return VXP_OK;
    }
    const uint32_t count = list_areas(world, NULL);
    const size_t size = count * sizeof(shown_area);
    if (renderer->stress.size < sizeof count + size) {
        vxp_buffer larger;
        VXP_TRY(vxp_buffer_create(world->gpu, "the stress view",
                                  sizeof count + VXP_MIN(2 * count + 1, MAX_AREAS) * sizeof(shown_area), NULL,
                                  &larger));
        vxp_buffer_destroy(world->gpu, &renderer->stress);
        renderer->stress = larger;
        renderer->stress_revision = UINT64_MAX;
    }
    shown_area *areas = vxp_allocate(world, count, sizeof *areas);
    if (areas == NULL) {
        return VXP_ERROR_MEMORY;
    }
    list_areas(world, areas);
    qsort(areas, count, sizeof *areas, compare_areas);
    vxp_buffer_write(world->gpu, renderer->stress, 0, sizeof count, &count);
    vxp_buffer_write(world->gpu, renderer->stress, sizeof count, size, areas);
    vxp_release(world, areas);
    renderer->stress_revision = world->stress->revision;
    return VXP_OK;
}
