/* A region of a terrain as bytes, for worlds that are saved and streamed in parts. docs/save-formats.md gives the
 * format. */
#include "base/check.h"
#include "terrain/format/cell_bytes.h"

#include <voxphys/snapshot.h>

static const vxp_format region_format = {"region snapshot", "VXPR", 1};

typedef struct part {
    const vxp_terrain_state *terrain;
    vxp_region region;
} part;

static void put_part(vxp_writer *writer, const void *subject) {
    const part *saved = subject;
    vxp_put_sides(writer, saved->terrain->desc.size);
    vxp_put(writer, saved->terrain->is_2d, 1);
    vxp_put_sides(writer, saved->region.min);
    vxp_put_sides(writer, saved->region.size);
    if (!vxp_region_is_empty(saved->region)) {
        vxp_put_pages(writer, saved->terrain, saved->region);
    }
}

vxp_result vxp_terrain_save_region(vxp_world *world, vxp_terrain terrain, vxp_region region, void *bytes,
                                   size_t capacity, size_t *size) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_terrain_check_region(world, state, region));
    return vxp_serialize(world, &region_format, put_part, &(part){state, region}, bytes, capacity, size);
}

static vxp_result take_part(vxp_reader *reader, vxp_rewrite *rewrite, vxp_region *region) {
    const vxp_terrain_state *terrain = rewrite->terrain;
    const vxp_ivec3 size = vxp_take_sides(reader, UINT16_MAX);
    const bool is_2d = vxp_take_up_to(reader, 1, 1) == 1;
    VXP_REQUIRE(
        rewrite->world, reader->is_bad || (vxp_ivec3_equal(size, terrain->desc.size) && is_2d == terrain->is_2d),
        "the region is from a %s terrain of %d x %d x %d cells; restore it into a terrain of that kind and size",
        is_2d ? "2D" : "3D", size.x, size.y, size.z);
    region->min = vxp_take_sides(reader, UINT16_MAX);
    region->size = vxp_take_sides(reader, UINT16_MAX);
    reader->is_bad |= !vxp_region_holds((vxp_region){.size = size}, *region);
    if (!reader->is_bad && !vxp_region_is_empty(*region)) {
        VXP_TRY(vxp_take_pages(reader, rewrite, *region));
    }
    return vxp_close_envelope(rewrite->world, &region_format, reader);
}

vxp_result vxp_terrain_restore_region(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                                      vxp_region *region) {
    VXP_ENTER(world);
    vxp_rewrite rewrite = {.world = world};
    VXP_TRY(vxp_terrain_get(world, terrain, &rewrite.terrain));
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &region_format, bytes, size, &reader));
    vxp_region restored = {0};
    VXP_TRY(vxp_rewrite_finish(&rewrite, take_part(&reader, &rewrite, &restored)));
    if (region != NULL) {
        *region = restored;
    }
    return VXP_OK;
}
