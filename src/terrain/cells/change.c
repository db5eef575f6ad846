#include "terrain/cells/change.h"

#include "base/assert.h"
#include "base/memory.h"
#include "terrain/cells/mass.h"

static vxp_page *page_at(vxp_terrain_state *terrain, vxp_ivec3 page) {
    return &terrain->pages[vxp_grid_place(terrain->page_grid, page)];
}

vxp_brick *vxp_page_open(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick) {
    vxp_page *page = page_at(terrain, vxp_page_of(brick));
    if (page->bricks == NULL) {
        const uint32_t count = vxp_page_brick_count(page);
        page->bricks = vxp_allocate(world, count, sizeof *page->bricks);
        if (page->bricks == NULL) {
            return NULL;
        }
        for (uint32_t place = 0; place < count; place++) {
            page->bricks[place] = page->whole;
        }
    }
    page->is_open = true;
    return &page->bricks[vxp_page_place(page, brick)];
}

void vxp_terrain_settle_brick(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick) {
    vxp_page *page = page_at(terrain, vxp_page_of(brick));
    if (page->bricks != NULL) {
        vxp_brick_settle(world, &page->bricks[vxp_page_place(page, brick)]);
    }
}

void vxp_page_close(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick) {
    vxp_page *page = page_at(terrain, vxp_page_of(brick));
    if (!page->is_open) {
        return;
    }
    page->is_open = false;
    const vxp_brick *sample = vxp_page_brick(page, brick);
    if (sample->data != NULL) {
        return;
    }
    const uint32_t count = vxp_page_brick_count(page);
    for (uint32_t place = 0; place < count; place++) {
        if (page->bricks[place].data != NULL || !vxp_cell_equal(page->bricks[place].uniform, sample->uniform)) {
            return;
        }
    }
    page->whole.uniform = sample->uniform;
    vxp_page_release(world, page);
}

void vxp_page_release(vxp_world *world, vxp_page *page) {
    const uint32_t count = page->bricks != NULL ? vxp_page_brick_count(page) : 0;
    for (uint32_t place = 0; place < count; place++) {
        vxp_release(world, page->bricks[place].data);
    }
    vxp_release(world, page->bricks);
    page->bricks = NULL;
}

void vxp_terrain_unlist(vxp_world *world, vxp_terrain_state *terrain) {
    if (terrain->older != NULL) {
        terrain->older->newer = terrain->newer;
    }
    if (terrain->newer != NULL) {
        terrain->newer->older = terrain->older;
    } else if (world->newest_terrain == terrain) {
        world->newest_terrain = terrain->older;
    }
    terrain->older = terrain->newer = NULL;
}

void vxp_terrain_note_change(vxp_world *world, vxp_terrain_state *terrain, bool solidity_changed) {
    terrain->revision = world->revision;
    if (solidity_changed) {
        terrain->solid_revision = world->revision;
    }
    if (world->newest_terrain != terrain) {
        vxp_terrain_unlist(world, terrain);
        terrain->older = world->newest_terrain;
        if (terrain->older != NULL) {
            terrain->older->newer = terrain;
        }
        world->newest_terrain = terrain;
    }
}

static void make_newest(vxp_terrain_state *terrain, vxp_page *page) {
    const uint32_t link = (uint32_t)(page - terrain->pages) + 1;
    if (terrain->newest_page == link) {
        return;
    }
    if (page->older != 0) {
        terrain->pages[page->older - 1].newer = page->newer;
    }
    if (page->newer != 0) {
        terrain->pages[page->newer - 1].older = page->older;
    }
    page->older = terrain->newest_page;
    page->newer = 0;
    if (page->older != 0) {
        terrain->pages[page->older - 1].newer = link;
    }
    terrain->newest_page = link;
}

/* `brick` is in the page's array, or is its `whole`. */
static void note_change(vxp_world *world, vxp_terrain_state *terrain, vxp_page *page, vxp_brick *brick,
                        bool solidity_changed) {
    brick->revision = page->whole.revision = world->revision;
    if (solidity_changed) {
        brick->solid_revision = page->whole.solid_revision = world->revision;
    }
    page->hash = 0;
    make_newest(terrain, page);
    vxp_terrain_note_change(world, terrain, solidity_changed);
}

void vxp_terrain_swap_brick(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick, vxp_brick *replacement) {
    vxp_page *page = page_at(terrain, vxp_page_of(brick));
    VXP_ASSERT(page->is_open);
    vxp_brick *target = &page->bricks[vxp_page_place(page, brick)];
    const vxp_brick old = *target;
    target->data = replacement->data;
    target->uniform = replacement->uniform;
    *replacement = old;
    const vxp_bits *before = vxp_brick_solid(&old), *after = vxp_brick_solid(target);
    terrain->solid_cells = terrain->solid_cells + vxp_bits_count(after) - vxp_bits_count(before);
    vxp_moments_note_cells(world, terrain, brick, &old, before, -1);
    vxp_moments_note_cells(world, terrain, brick, target, after, 1);
    note_change(world, terrain, page, target, !vxp_bits_equal(before, after));
}

void vxp_terrain_remove_cells(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick, const vxp_bits *cells) {
    vxp_page *page = page_at(terrain, vxp_page_of(brick));
    VXP_ASSERT(page->is_open);
    vxp_brick *target = &page->bricks[vxp_page_place(page, brick)];
    vxp_moments_note_cells(world, terrain, brick, target, cells, -1);
    if (target->data != NULL) {
        vxp_bits_remove(&target->data->solid, cells);
        target->data->hash = 0;
        target->data->is_joined = false;
    } else {
        VXP_ASSERT(vxp_bits_all(cells) && target->uniform.material != 0);
        target->uniform = (vxp_cell){0};
    }
    terrain->solid_cells -= vxp_bits_count(cells);
    note_change(world, terrain, page, target, true);
}

void vxp_terrain_fill_page(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 page, vxp_cell cell) {
    vxp_page *target = page_at(terrain, page);
    VXP_ASSERT(target->bricks == NULL);
    const bool was_solid = target->whole.uniform.material != 0, is_solid = cell.material != 0;
    const uint64_t cells = (uint64_t)vxp_page_brick_count(target) * VXP_BRICK_CELLS;
    terrain->solid_cells = terrain->solid_cells + (is_solid ? cells : 0) - (was_solid ? cells : 0);
    const vxp_region box = vxp_bricks_cells(terrain, vxp_page_bricks(terrain, page));
    vxp_moments_note_box(world, terrain, box, target->whole.uniform.material, -1);
    vxp_moments_note_box(world, terrain, box, cell.material, 1);
    target->whole.uniform = cell;
    note_change(world, terrain, target, &target->whole, was_solid != is_solid);
}
