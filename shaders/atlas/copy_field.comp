// Turns the solid bits of a flooded field into bricks of the atlas, a thread for each brick.
#include "atlas/address.glsl"
#include "lib/kernel.glsl"
layout(local_size_x = COPY_GROUP) in;

PARAMS(CopyFieldParams);

// A texel is 32 cells of a row.
layout(binding = 0) uniform usampler2DArray occupancy;
layout(binding = ATLAS_TABLES, rg32ui) uniform uimage2DArray tables;
layout(binding = ATLAS_RECORDS, r32ui) writeonly uniform uimage2DArray records;

void main() {
    ivec3 bricks = ivec3(params.bricks_x, params.bricks_y, params.bricks_z);
    int index = int(THREAD_INDEX);
    ivec3 brick = ivec3(index % bricks.x, index / bricks.x % bricks.y, index / (bricks.x * bricks.y));
    if (brick.z >= bricks.z) {
        return;
    }
    ivec3 shift = brick_shift(params.is_2d != 0u);
    uint record = params.first_record + uint(index) * BRICK_WORDS;
    int row_cells = 1 << shift.x;
    ivec3 low = ivec3(31);
    ivec3 high = ivec3(-1);
    uint word = 0u;
    for (int place = 0; place < 512; place += row_cells) {
        ivec3 inside = cell_at_place(place, shift);
        ivec3 cell = (brick << shift) + inside;
        bool is_in_grid = all(lessThan(cell.yz, textureSize(occupancy, 0).yz));
        uint row = is_in_grid ? texelFetch(occupancy, ivec3(cell.x >> 5, cell.yz), 0).x : 0u;
        row = (row >> (cell.x & 31)) & (0xFFFFFFFFu >> (32 - row_cells));
        if (row != 0u) {
            low = min(low, ivec3(findLSB(row), inside.yz));
            high = max(high, ivec3(findMSB(row), inside.yz));
        }
        word |= row << (place & 31);
        if (((place + row_cells) & 31) == 0) {
            imageStore(records, atlas_texel(record + uint(place >> 5)), uvec4(word));
            word = 0u;
        }
    }
    uint table = imageLoad(tables, atlas_texel(page_address(params.directory, bricks, brick >> PAGE_SHIFT))).x;
    uint corners = uint(place_of(low, shift) | place_of(high, shift) << DETAIL_HIGH_SHIFT);
    imageStore(tables, atlas_texel(brick_address(table, bricks, brick)),
               high.x < 0 ? uvec4(ENTRY_EMPTY, 0u, 0u, 0u) : uvec4(record, corners, 0u, 0u));
}
