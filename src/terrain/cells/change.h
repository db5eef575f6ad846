/* The only ways in which cells change. A change has three phases, so that it is all or nothing:
 *
 * 1. Open the pages and make the bricks. This can fail, and changes no cell.
 * 2. vxp_change_begin(), then swap, remove and fill. None of these can fail.
 * 3. Whether or not the second phase ran, settle every brick that was expanded or cut, and then close the pages. */
#ifndef VXP_TERRAIN_CHANGE_H
#define VXP_TERRAIN_CHANGE_H

#include "terrain/terrain.h"

/* Gives the brick's page an array, and returns the brick in it; NULL when out of memory. */
vxp_brick *vxp_page_open(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick);

/* vxp_brick_settle(), if the brick's page has an array. */
void vxp_terrain_settle_brick(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick);

/* Makes the brick's page one value if it is open and its bricks are all alike. */
void vxp_page_close(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick);

/* Frees the page's array, with its bricks' data. */
void vxp_page_release(vxp_world *world, vxp_page *page);

static inline void vxp_change_begin(vxp_world *world) {
    world->revision++;
}

/* Puts a brick with other cells into an open page. `*replacement` gets the old one, for the caller to release. */
void vxp_terrain_swap_brick(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick, vxp_brick *replacement);

/* Removes solid cells from a brick of an open page. The brick has data, unless `cells` are all of it. */
void vxp_terrain_remove_cells(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 brick, const vxp_bits *cells);

/* Gives a page that is one value another one. A solid value needs a page whose bricks lie wholly in the grid. */
void vxp_terrain_fill_page(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 page, vxp_cell cell);

/* Stamps the terrain with the current revision and makes it the world's newest. The calls above do this. */
void vxp_terrain_note_change(vxp_world *world, vxp_terrain_state *terrain, bool solidity_changed);
void vxp_terrain_unlist(vxp_world *world, vxp_terrain_state *terrain);

/* Assert the canonical form: of the pages changed by the last change, in builds with VXP_VALIDATE. */
void vxp_terrain_validate(const vxp_world *world, const vxp_terrain_state *terrain);

/* Replacements that are collected first, and then made together or not at all. Start with the first two fields. */
typedef struct vxp_rewrite {
    vxp_world *world;
    vxp_terrain_state *terrain;
    struct vxp_replacement *items;
    size_t count, capacity;
} vxp_rewrite;

/* Takes over the replacement's data, even if it fails. Each brick or page may be named once. */
vxp_result vxp_rewrite_brick(vxp_rewrite *rewrite, vxp_ivec3 brick, vxp_brick replacement);

/* The same for the cells of a brick that lie in `region`, which are taken from `cells`. */
vxp_result vxp_rewrite_cells(vxp_rewrite *rewrite, vxp_ivec3 brick, vxp_region region,
                             const vxp_cell cells[VXP_BRICK_CELLS]);

/* The same for all bricks of a page. */
vxp_result vxp_rewrite_page(vxp_rewrite *rewrite, vxp_ivec3 page, vxp_cell cell);

/* Makes the replacements if `result` is VXP_OK, frees the rest, and returns `result`. A zeroed rewrite is allowed. */
vxp_result vxp_rewrite_finish(vxp_rewrite *rewrite, vxp_result result);

#endif
