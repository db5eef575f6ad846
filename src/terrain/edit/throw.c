/* Lists the cells that an edit throws. To take fewer than all, it cuts their sequence into equal runs, and takes one
 * cell from each at a hashed position; a fixed stride would pick planes of the grid. */
#include "base/hash.h"
#include "terrain/edit/plan.h"

typedef struct sampler {
    const vxp_plan *plan;
    uint64_t total, passed; /* Cells in the sequence, and before the current patch. */
    uint64_t count, taken;
    uint64_t next; /* The position in the sequence of the next cell to take. */
    vxp_voxel *voxels;
} sampler;

static void choose_next(sampler *sample) {
    if (sample->taken == sample->count) {
        sample->next = UINT64_MAX;
        return;
    }
    const uint64_t first = sample->taken * sample->total / sample->count;
    const uint64_t end = (sample->taken + 1) * sample->total / sample->count;
    sample->next = first + vxp_hash_mix(sample->total, sample->taken) % (end - first);
}

static void sample_patch(sampler *sample, const vxp_patch *patch) {
    const uint64_t end = sample->passed + vxp_bits_count(&patch->cells);
    if (sample->next < end) {
        const vxp_brick brick = vxp_plan_colors(sample->plan, patch->brick);
        uint64_t position = sample->passed;
        const vxp_ivec3 origin = vxp_brick_origin(sample->plan->terrain, patch->brick);
        VXP_EACH_BIT (place, &patch->cells) {
            if (position++ == sample->next) {
                const vxp_ivec3 at = vxp_cell_at_place(sample->plan->terrain, origin, place);
                sample->voxels[sample->taken++] = (vxp_voxel){at.x, at.y, at.z, vxp_brick_cell(&brick, place)};
                choose_next(sample);
            }
        }
    }
    sample->passed = end;
}

vxp_voxel *vxp_plan_list_cells(const vxp_plan *plan, const vxp_patch *patch, vxp_ivec3 origin, vxp_voxel *voxels) {
    const vxp_brick brick = vxp_plan_colors(plan, patch->brick);
    const vxp_ivec3 corner = vxp_ivec3_sub(vxp_brick_origin(plan->terrain, patch->brick), origin);
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        for (uint64_t word = patch->cells.words[i]; word != 0; word &= word - 1) {
            const uint32_t place = i * 64 + vxp_word_lowest(word);
            const vxp_ivec3 at = vxp_cell_at_place(plan->terrain, corner, place);
            *voxels++ = (vxp_voxel){at.x, at.y, at.z, vxp_brick_cell(&brick, place)};
        }
    }
    return voxels;
}

static void throw_patch(sampler *sample, const vxp_patch *patch) {
    if (sample->count == sample->total) {
        sample->voxels = vxp_plan_list_cells(sample->plan, patch, (vxp_ivec3){0, 0, 0}, sample->voxels);
    } else {
        sample_patch(sample, patch);
    }
}

uint64_t vxp_plan_thrown_cells(const vxp_plan *plan) {
    return plan->crumbled_cells + (plan->edit->operation == VXP_EDIT_CARVE ? plan->edited_cells : 0);
}

void vxp_plan_throw(const vxp_plan *plan, size_t count, vxp_voxel *voxels) {
    sampler sample = {.plan = plan, .total = vxp_plan_thrown_cells(plan), .count = count, .voxels = voxels};
    choose_next(&sample);
    if (plan->edit->operation == VXP_EDIT_CARVE) {
        vxp_patch patch;
        for (vxp_plan_cursor cursor = {0}; vxp_plan_next_edited(plan, &cursor, &patch);) {
            throw_patch(&sample, &patch);
        }
    }
    for (size_t i = 0; i < plan->island_count; i++) {
        const vxp_island *island = &plan->islands[i];
        for (size_t j = 0; j < island->patch_count && island->crumbles; j++) {
            throw_patch(&sample, &plan->patches[island->first_patch + j]);
        }
    }
}
