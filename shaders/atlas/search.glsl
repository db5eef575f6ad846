// Searches of a grid's cells near a place. They pass over empty bricks, and read the solid bits of the others a word or
// a row at a time.
#include "atlas/grid.glsl"

// A box test that would visit more bricks than this gives up, and says that there may be solid.
const int MAX_TESTED_BRICKS = 27;

// The bits from `low` to `high`, both included.
uint bits_between(int low, int high) {
    return (0xFFFFFFFFu >> (31 - high)) & (0xFFFFFFFFu << low);
}

// The next place of a box in the order of its cells. Past the last one, its z is beyond the box.
ivec3 next_in(Cells box, ivec3 place) {
    return place.x < box.high.x   ? place + ivec3(1, 0, 0)
           : place.y < box.high.y ? ivec3(box.low.x, place.y + 1, place.z)
                                  : ivec3(box.low.xy, place.z + 1);
}

Cells intersection(Cells a, Cells b) {
    return Cells(max(a.low, b.low), min(a.high, b.high));
}

bool is_void(Cells box) {
    return any(greaterThan(box.low, box.high));
}

// `box` lies in the brick. A word is a row in 2D, and in 3D the lower or the upper four rows of a slice.
bool record_has_solid(uint record, Cells box, bool is_2d) {
    ivec3 inside = (ivec3(1) << brick_shift(is_2d)) - 1;
    ivec3 low = box.low & inside;
    ivec3 high = box.high & inside;
    uvec2 masks = uvec2(bits_between(low.x, high.x));
    if (!is_2d) {
        // The multiplication moves each of four bits to the bottom of a byte of its own.
        uint rows = bits_between(low.y, high.y);
        masks *= (uvec2(rows & 15u, rows >> 4) * 0x00204081u) & 0x01010101u;
    }
    uint found = 0u;
    int last = place_of(high, brick_shift(is_2d)) >> 5;
    for (int word = place_of(low, brick_shift(is_2d)) >> 5; word <= last && found == 0u; word++) {
        found = record_word(record + uint(word)) & ((word & 1) == 0 ? masks.x : masks.y);
    }
    return found != 0u;
}

// False only if no cell that the box from `low` to `high` touches is solid. The border counts.
bool grid_may_have_solid(Grid grid, vec3 low, vec3 high) {
    vec3 limit = vec3(grid.size);
    Cells wanted = Cells(ivec3(floor(clamp(low, vec3(-1.0), limit))), ivec3(floor(clamp(high, vec3(-1.0), limit))));
    if (grid_is_2d(grid)) {
        wanted.low.z = wanted.high.z = 0;
    }
    Cells box = intersection(wanted, Cells(ivec3(0), grid.size - 1));
    if (grid_has_solid_border(grid) && (box.low != wanted.low || box.high != wanted.high)) {
        return true;
    }
    if (is_void(box)) {
        return false;
    }
    ivec3 shift = grid_shift(grid);
    Cells bricks = Cells(box.low >> shift, box.high >> shift);
    ivec3 brick = bricks.low;
    for (int tested = 0; brick.z <= bricks.high.z; tested++) {
        uvec2 entry = grid_entry(grid, brick);
        if (entry_is_empty(entry)) {
            Cells empty = empty_cells_around(brick, entry, shift);
            if (all(lessThanEqual(empty.low, box.low)) && all(greaterThanEqual(empty.high, box.high))) {
                return false;
            }
        } else {
            Cells part = intersection(box, solid_cells_of(brick, entry, shift));
            if (!is_void(part) && (entry.x == ENTRY_SOLID || record_has_solid(entry.x, part, grid_is_2d(grid)))) {
                return true;
            }
        }
        if (tested == MAX_TESTED_BRICKS) {
            return true;
        }
        brick = next_in(bricks, brick);
    }
    return false;
}

// The nearest cell that a search has found so far.
struct Nearest {
    ivec3 offset;
    int squared; // Its distance, centre to centre; until there is one, the least that is too far.
};

int squared_length(ivec3 offset) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

void offer(inout Nearest nearest, ivec3 offset) {
    if (squared_length(offset) < nearest.squared) {
        nearest = Nearest(offset, squared_length(offset));
    }
}

// Offers, from each row of `box` that is near enough, the nearest cell whose bit differs from those of `unwanted`.
void search_rows(inout Nearest nearest, ivec3 from, uint record, Cells box, ivec3 shift, uint unwanted) {
    int x = clamp(from.x, box.low.x, box.high.x);
    Cells rows = Cells(ivec3(x, box.low.yz), ivec3(x, box.high.yz));
    for (ivec3 cell = rows.low; cell.z <= rows.high.z; cell = next_in(rows, cell)) {
        if (squared_length(cell - from) < nearest.squared) {
            int place = place_of(cell, shift);
            int bit = place & 31;
            uint row = (record_word(record + uint(place >> 5)) ^ unwanted) &
                       bits_between(bit + box.low.x - x, bit + box.high.x - x);
            uint ahead = row >> bit;
            uint behind = row << (31 - bit);
            int right = ahead != 0u ? findLSB(ahead) : 1024;
            int left = behind != 0u ? 31 - findMSB(behind) : 1024;
            offer(nearest, cell - from + ivec3(right <= left ? right : -left, 0, 0));
        }
    }
}

void search_brick(inout Nearest nearest, Grid grid, ivec3 from, ivec3 brick, bool wants_solid) {
    ivec3 shift = grid_shift(grid);
    Cells box = Cells(brick << shift, min((brick + 1) << shift, grid.size) - 1);
    if (squared_length(clamp(from, box.low, box.high) - from) >= nearest.squared) {
        return;
    }
    uvec2 entry = grid_entry(grid, brick);
    bool is_full = entry.x == ENTRY_SOLID || (entry.x >= FIRST_ADDRESS && (entry.y & DETAIL_IS_FULL) != 0u);
    if (is_full || entry_is_empty(entry)) {
        if (is_full == wants_solid) {
            offer(nearest, clamp(from, box.low, box.high) - from);
        }
        return;
    }
    box = wants_solid ? solid_cells_of(brick, entry, shift) : box;
    // Along each axis, only as far as the distance along the other two leaves room for.
    ivec3 gap = clamp(from, box.low, box.high) - from;
    int room = nearest.squared - 1 - squared_length(gap);
    if (room >= 0) {
        ivec3 reach = ivec3(sqrt(vec3(room + gap * gap)) + 0.001);
        search_rows(nearest, from, entry.x, intersection(box, Cells(from - reach, from + reach)), shift,
                    wants_solid ? 0u : 0xFFFFFFFFu);
    }
}

// The nearest solid or empty cell to a cell of the grid, if one is less than `reach` away, centre to centre. Beyond the
// grid is neither solid nor empty. The cost grows with the reach, which should be a few bricks at the most.
bool grid_find_nearest(Grid grid, ivec3 from, bool wants_solid, float reach, out ivec3 offset) {
    int too_far = int(ceil(reach * reach));
    Nearest nearest = Nearest(ivec3(0), too_far);
    ivec3 shift = grid_shift(grid);
    ivec3 own = from >> shift;
    // The cell's own brick is first, since what it finds makes the rest of the search smaller.
    search_brick(nearest, grid, from, own, wants_solid);
    int cells = int(sqrt(float(max(nearest.squared - 1, 0))) + 0.001);
    Cells bricks = Cells(max(from - cells, ivec3(0)) >> shift, min(from + cells, grid.size - 1) >> shift);
    for (ivec3 brick = bricks.low; brick.z <= bricks.high.z; brick = next_in(bricks, brick)) {
        if (brick != own) {
            search_brick(nearest, grid, from, brick, wants_solid);
        }
    }
    offset = nearest.offset;
    return nearest.squared < too_far;
}
