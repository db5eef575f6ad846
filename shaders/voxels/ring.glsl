// Tells a tube, whose open ends are holes in a solid, from a ring-shaped sheet, which has no inside. Rays from a cell
// in either one cross the wall along two axes and escape along the third. The difference is the proportion: a ring is
// much shorter than it is wide. That is measured at the middle of the opening, so that all its cells agree.
// The kernel defines votes_along().

// A tube is at least half as long as it is wide: this many samples, which are a sixteenth of the width apart.
const int TUBE_SAMPLES = 8;
const float SAMPLES_A_WIDTH = 16.0;

uint votes_along(uint axis, ivec3 cell);

ivec3 unit_along(uint axis) {
    return ivec3(equal(uvec3(axis), uvec3(0u, 1u, 2u)));
}

// Moves the cell to the middle between the nearest shell cells on both sides, and returns the width of that gap.
int center_in_gap(uint axis, inout ivec3 cell) {
    ivec2 walls = shell_around(axis, cell);
    cell += unit_along(axis) * ((walls.x + 1 + walls.y) / 2 - along(axis, cell).x);
    return walls.y - walls.x - 1;
}

bool is_in_ring(uint open_axis, ivec3 cell) {
    uint first_axis = (open_axis + 1u) % 3u;
    uint second_axis = (open_axis + 2u) % 3u;
    center_in_gap(first_axis, cell);
    int width = center_in_gap(second_axis, cell);
    width = min(width, center_in_gap(first_axis, cell));
    if (votes_along(open_axis, cell) != 0u) {
        return false;
    }
    int enclosed = 0;
    for (int sense = -1; sense <= 1; sense += 2) {
        for (int i = 0; enclosed < TUBE_SAMPLES; i++) {
            int offset = sense * int(round((float(i) + 0.5) * float(width) / SAMPLES_A_WIDTH));
            ivec3 there = cell + unit_along(open_axis) * offset;
            bool is_in_grid = all(greaterThanEqual(there, ivec3(0))) && all(lessThan(there, grid.header.size.xyz));
            if (!is_in_grid || votes_along(first_axis, there) + votes_along(second_axis, there) < 3u) {
                break;
            }
            enclosed++;
        }
    }
    return enclosed < TUBE_SAMPLES;
}
