// Where things lie in the atlas, for the kernels that write it and those that read it.
#include "atlas/atlas_shared.h"

ivec3 atlas_texel(uint address) {
    return ivec3(bitfieldExtract(address, 0, ATLAS_COLUMN_BITS),
                 bitfieldExtract(address, ATLAS_COLUMN_BITS, ATLAS_ROW_BITS),
                 address >> (ATLAS_COLUMN_BITS + ATLAS_ROW_BITS));
}

uint flat_index(ivec3 place, ivec3 size) {
    return uint((place.z * size.y + place.y) * size.x + place.x);
}

// `bricks` is the size of the grid in bricks.
uint page_address(uint directory, ivec3 bricks, ivec3 page) {
    return directory + flat_index(page, (bricks + (PAGE_SIDE - 1)) >> PAGE_SHIFT);
}

// The tables of a grid that is smaller than a page are no larger than the grid.
uint brick_address(uint table, ivec3 bricks, ivec3 brick) {
    return table + flat_index(brick & (PAGE_SIDE - 1), min(bricks, ivec3(PAGE_SIDE)));
}

// Log2 of a brick's sides.
ivec3 brick_shift(bool is_2d) {
    return is_2d ? ivec3(5, 4, 0) : ivec3(3);
}

// A cell's place is its number in its brick.
int place_of(ivec3 cell, ivec3 shift) {
    ivec3 inside = cell & ((ivec3(1) << shift) - 1);
    return inside.x | (inside.y | inside.z << shift.y) << shift.x;
}

ivec3 cell_at_place(int place, ivec3 shift) {
    return ivec3(place, place >> shift.x, place >> (shift.x + shift.y)) & ((ivec3(1) << shift) - 1);
}
