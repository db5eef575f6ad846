/* The cells of a region as records, by bricks or by pages. docs/save-formats.md gives the formats. Regions are in
 * cells, and are not empty. A reader fails only for lack of memory; it marks damaged bytes in `reader`. */
#ifndef VXP_TERRAIN_CELL_BYTES_H
#define VXP_TERRAIN_CELL_BYTES_H

#include "terrain/cells/change.h"
#include "terrain/format/bytes.h"

void vxp_put_bricks(vxp_writer *writer, const vxp_terrain_state *terrain, vxp_region region);
vxp_result vxp_take_bricks(vxp_reader *reader, vxp_rewrite *rewrite, vxp_region region);

void vxp_put_pages(vxp_writer *writer, const vxp_terrain_state *terrain, vxp_region region);
vxp_result vxp_take_pages(vxp_reader *reader, vxp_rewrite *rewrite, vxp_region region);

/* A cell that is solid or all zero. */
vxp_cell vxp_take_canonical_cell(vxp_reader *reader);

/* Sets the cells of a brick that lie in the region. */
vxp_result vxp_rewrite_with_cell(vxp_rewrite *rewrite, vxp_ivec3 at, vxp_region region, vxp_cell cell);

#endif
