/* Checks of the canonical form, the revisions and the list of changed pages. */
#include "base/assert.h"
#include "terrain/cells/change.h"

static void validate_data(const vxp_brick *brick) {
    const vxp_brick_data *data = brick->data;
    const uint32_t bits = data->index_bits;
    if (bits == VXP_RAW_BITS) {
        VXP_ASSERT(data->color_count == 0);
    } else {
        VXP_ASSERT(bits <= 8 && (bits & (bits - 1)) == 0);
        VXP_ASSERT(data->color_count >= 1 && data->color_count <= (1u << bits));
    }
    bool are_alike = vxp_bits_all(&data->solid);
    VXP_ASSERT(vxp_bits_any(&data->solid));
    VXP_EACH_BIT (place, &data->solid) {
        const vxp_cell cell = vxp_brick_cell(brick, place);
        VXP_ASSERT(cell.material != 0);
        VXP_ASSERT(brick->uniform.material == 0 || brick->uniform.material == cell.material);
        are_alike = are_alike && vxp_cell_equal(cell, vxp_brick_cell(brick, 0));
    }
    VXP_ASSERT(!are_alike);
}

static void validate_brick(const vxp_terrain_state *terrain, vxp_ivec3 at) {
    const vxp_brick *brick = vxp_terrain_brick(terrain, at);
    vxp_bits outside = *vxp_brick_solid(brick);
    const vxp_bits inside = vxp_brick_bits_in(terrain, at, (vxp_region){.size = terrain->desc.size});
    vxp_bits_remove(&outside, &inside);
    VXP_ASSERT(!vxp_bits_any(&outside));
    VXP_ASSERT(brick->solid_revision <= brick->revision);
    if (brick->data != NULL) {
        validate_data(brick);
    } else {
        VXP_ASSERT(brick->uniform.material != 0 || vxp_cell_word(brick->uniform) == 0);
    }
}

static void validate_page(const vxp_terrain_state *terrain, const vxp_page *page) {
    const vxp_region bricks = vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page));
    VXP_ASSERT(!page->is_open && page->whole.data == NULL);
    VXP_ASSERT(page->whole.revision <= terrain->revision && page->whole.solid_revision <= terrain->solid_revision);
    VXP_ASSERT(page->older == 0 || &terrain->pages[terrain->pages[page->older - 1].newer - 1] == page);
    VXP_ASSERT(page->older == 0 || terrain->pages[page->older - 1].whole.revision <= page->whole.revision);
    if (page->bricks == NULL) {
        validate_brick(terrain, vxp_ivec3_sub(vxp_region_end(bricks), (vxp_ivec3){1, 1, 1}));
        return;
    }
    bool are_alike = true;
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_page_brick(page, at);
        VXP_ASSERT(brick->revision <= page->whole.revision && brick->solid_revision <= page->whole.solid_revision);
        if (brick->revision == page->whole.revision) {
            validate_brick(terrain, at);
        }
        are_alike = are_alike && brick->data == NULL && vxp_cell_equal(brick->uniform, page->bricks[0].uniform);
    } while (vxp_region_step(bricks, &at));
    VXP_ASSERT(!are_alike);
}

void vxp_terrain_validate(const vxp_world *world, const vxp_terrain_state *terrain) {
    if (!VXP_VALIDATE) {
        return;
    }
    VXP_ASSERT(terrain->solid_revision <= terrain->revision && terrain->revision <= world->revision);
    VXP_ASSERT(terrain->solid_cells <= vxp_grid_cells(terrain->desc.size));
    VXP_ASSERT(terrain->older == NULL ||
               (terrain->older->newer == terrain && terrain->older->revision <= terrain->revision));
    for (const vxp_page *page = NULL; (page = vxp_next_changed_page(terrain, page, terrain->revision - 1)) != NULL;) {
        validate_page(terrain, page);
    }
}
