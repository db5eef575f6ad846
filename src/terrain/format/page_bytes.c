/* Pages as bytes: runs of those that are one value, and the bricks of each other one. */
#include "base/check.h"
#include "terrain/format/cell_bytes.h"

enum { FORM_RUN = 0, FORM_BRICKS = 1 };

static vxp_region part_in_page(const vxp_terrain_state *terrain, vxp_ivec3 page, vxp_region region) {
    return vxp_region_clip(vxp_bricks_cells(terrain, vxp_page_bricks(terrain, page)), region);
}

static void end_run(vxp_writer *writer, uint32_t *run, vxp_cell cell) {
    if (*run > 0) {
        vxp_put(writer, FORM_RUN, 1);
        vxp_put(writer, *run, 4);
        vxp_put_cell(writer, cell);
    }
    *run = 0;
}

void vxp_put_pages(vxp_writer *writer, const vxp_terrain_state *terrain, vxp_region region) {
    const vxp_region pages = vxp_pages_around(vxp_bricks_around(terrain, region));
    uint32_t run = 0;
    vxp_cell run_cell = {0};
    vxp_ivec3 at = pages.min;
    do {
        const vxp_page *page = vxp_terrain_page(terrain, at);
        if (page->bricks != NULL || !vxp_cell_equal(page->whole.uniform, run_cell)) {
            end_run(writer, &run, run_cell);
        }
        if (page->bricks != NULL) {
            vxp_put(writer, FORM_BRICKS, 1);
            vxp_put_bricks(writer, terrain, part_in_page(terrain, at, region));
        } else {
            run_cell = page->whole.uniform;
            run++;
        }
    } while (vxp_region_step(pages, &at));
    end_run(writer, &run, run_cell);
}

static vxp_result fill_page(vxp_reader *reader, vxp_rewrite *rewrite, vxp_ivec3 page, vxp_region region,
                            vxp_cell cell) {
    const vxp_terrain_state *terrain = rewrite->terrain;
    const vxp_region all = vxp_page_bricks(terrain, page), cells = vxp_bricks_cells(terrain, all);
    reader->is_bad |= cell.material != 0 && !vxp_ivec3_equal(cells.size, vxp_brick_origin(terrain, all.size));
    if (reader->is_bad) {
        return VXP_OK;
    }
    if (vxp_region_holds(region, cells)) {
        return vxp_rewrite_page(rewrite, page, cell);
    }
    const vxp_region bricks = vxp_bricks_around(terrain, part_in_page(terrain, page, region));
    vxp_ivec3 at = bricks.min;
    do {
        VXP_TRY(vxp_rewrite_with_cell(rewrite, at, region, cell));
    } while (vxp_region_step(bricks, &at));
    return VXP_OK;
}

vxp_result vxp_take_pages(vxp_reader *reader, vxp_rewrite *rewrite, vxp_region region) {
    const vxp_region pages = vxp_pages_around(vxp_bricks_around(rewrite->terrain, region));
    uint32_t run = 0;
    vxp_cell run_cell = {0};
    vxp_ivec3 at = pages.min;
    do {
        if (run == 0 && vxp_take_up_to(reader, 1, FORM_BRICKS) == FORM_BRICKS) {
            VXP_TRY(vxp_take_bricks(reader, rewrite, part_in_page(rewrite->terrain, at, region)));
            continue;
        }
        if (run == 0) {
            run = (uint32_t)vxp_take(reader, 4);
            run_cell = vxp_take_canonical_cell(reader);
            reader->is_bad |= run == 0;
        }
        run--;
        VXP_TRY(fill_page(reader, rewrite, at, region, run_cell));
    } while (!reader->is_bad && vxp_region_step(pages, &at));
    reader->is_bad |= run != 0;
    return VXP_OK;
}
