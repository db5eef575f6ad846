/* An edit as bytes, with and without its envelope. docs/save-formats.md gives the format. */
#ifndef VXP_TERRAIN_EDIT_BYTES_H
#define VXP_TERRAIN_EDIT_BYTES_H

#include "terrain/edit/edit.h"
#include "terrain/format/bytes.h"

void vxp_put_edit(vxp_writer *writer, const vxp_terrain_state *terrain, const vxp_edit *edit);

/* Each reads all its bytes into a zeroed edit. Whatever the result, the caller releases `edit->owned`. */
vxp_result vxp_take_edit(vxp_world *world, const vxp_terrain_state *terrain, vxp_reader *reader, vxp_edit *edit);
vxp_result vxp_edit_decode(vxp_world *world, const vxp_terrain_state *terrain, const void *bytes, size_t size,
                           vxp_edit *edit);

#endif
