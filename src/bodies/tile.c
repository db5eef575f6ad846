/* Builds a tile from a window of the cells in and around it. */
#include "base/memory.h"
#include "bodies/state.h"

#include <string.h>

enum {
    SIDE = VXP_TILE_SIDE,
    BORDER = VXP_SITE_REACH,
    WINDOW = VXP_WINDOW_SIDE,
    LAYER_SITES = SIDE * SIDE,
    BLOCK_CELLS = 64, /* No batch spans two blocks of 4x4x4 cells, which keeps its sphere small. */
    MAX_BATCHES = SIDE * LAYER_SITES * 12 / VXP_BATCH_ELEMENTS + 8
};

static void read_brick(const vxp_terrain_state *terrain, vxp_ivec3 at, vxp_region wanted, vxp_window *cells) {
    const vxp_brick *brick = vxp_terrain_brick(terrain, at);
    if (vxp_brick_is_empty(brick)) {
        return;
    }
    const vxp_bits *solid = vxp_brick_solid(brick);
    const vxp_region part = vxp_region_clip(wanted, (vxp_region){vxp_brick_origin(terrain, at), terrain->brick_size});
    const uint64_t run = vxp_word_run(0, (uint32_t)part.size.x);
    for (int32_t z = part.min.z; z < part.min.z + part.size.z; z++) {
        for (int32_t y = part.min.y; y < part.min.y + part.size.y; y++) {
            const uint32_t place = vxp_place_of(terrain, (vxp_ivec3){part.min.x, y, z});
            const uint64_t row = (solid->words[place / 64] >> (place % 64)) & run;
            cells->rows[z - wanted.min.z][y - wanted.min.y] |= (uint16_t)(row << (part.min.x - wanted.min.x));
        }
    }
}

static void read_window(const vxp_terrain_state *terrain, vxp_ivec3 tile, vxp_window *cells) {
    const vxp_region wanted = {{tile.x * SIDE - BORDER, tile.y * SIDE - BORDER, tile.z * SIDE - BORDER},
                               {WINDOW, WINDOW, WINDOW}};
    const vxp_region bricks =
        vxp_bricks_around(terrain, vxp_region_clip(wanted, (vxp_region){.size = terrain->desc.size}));
    memset(cells, 0, sizeof *cells);
    vxp_ivec3 at = bricks.min;
    do {
        read_brick(terrain, at, wanted, cells);
    } while (vxp_region_step(bricks, &at));
    for (int z = 0; terrain->is_2d && z < WINDOW; z++) {
        memmove(cells->rows[z], cells->rows[BORDER], sizeof cells->rows[z]);
    }
}

typedef struct element_list {
    vxp_quad quads[2 * MAX_BATCHES];
    uint32_t count; /* With the unused places that end a batch. */
} element_list;

static void add_element(element_list *list, const int cell[3], const int within[3], int flags) {
    if (list->count % VXP_BATCH_ELEMENTS == 0) {
        memset(&list->quads[list->count / 4], 0, 2 * sizeof(vxp_quad));
    }
    vxp_quad *quad = &list->quads[list->count / 4];
    for (int axis = 0; axis < 3; axis++) {
        quad->rows[axis][list->count % 4] = (uint8_t)(cell[axis] * VXP_TENTHS + within[axis]);
    }
    quad->rows[3][list->count % 4] = (uint8_t)flags;
    list->count++;
}

/* Unused places repeat the last element's position, so that they are looked up where it is. */
static void end_batch(element_list *list) {
    for (; list->count % VXP_BATCH_ELEMENTS != 0; list->count++) {
        const uint32_t last = list->count - 1;
        for (int axis = 0; axis < 3; axis++) {
            list->quads[list->count / 4].rows[axis][list->count % 4] = list->quads[last / 4].rows[axis][last % 4];
        }
    }
}

/* A bit for each bare face of a solid cell: twice the axis, plus one for the high side. */
static uint32_t bare_faces(const vxp_window *cells, const int cell[3]) {
    const int x = cell[0] + BORDER, y = cell[1] + BORDER, z = cell[2] + BORDER;
    const uint32_t row = cells->rows[z][y];
    if ((row >> x & 1) == 0) {
        return 0;
    }
    const uint32_t covered = (row >> (x - 1) & 1) | (row >> (x + 1) & 1) << 1 | (cells->rows[z][y - 1] >> x & 1u) << 2 |
                             (cells->rows[z][y + 1] >> x & 1u) << 3 | (cells->rows[z - 1][y] >> x & 1u) << 4 |
                             (cells->rows[z + 1][y] >> x & 1u) << 5;
    return ~covered & 63;
}

static int side_place(int side) {
    return side != 0 ? VXP_ELEMENT_HIGH : VXP_ELEMENT_LOW;
}

static void add_edges(const vxp_window *cells, const int cell[3], uint32_t bare, int axis, element_list *list) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int sides = 0; sides < 4; sides++) {
        const uint32_t faces = 1u << (2 * u + sides % 2) | 1u << (2 * v + sides / 2);
        if ((bare & faces) != faces) {
            continue;
        }
        int within[3], below[3] = {cell[0], cell[1], cell[2]}, above[3] = {cell[0], cell[1], cell[2]};
        within[axis] = VXP_ELEMENT_MIDDLE;
        within[u] = side_place(sides % 2);
        within[v] = side_place(sides / 2);
        below[axis]--;
        above[axis]++;
        const int goes_on = ((bare_faces(cells, below) & faces) == faces ? VXP_ELEMENT_GOES_ON_BELOW : 0) |
                            ((bare_faces(cells, above) & faces) == faces ? VXP_ELEMENT_GOES_ON_ABOVE : 0);
        /* Little can reach an edge of one cell that runs into a wall, and its corner stands in for it. */
        if (goes_on != 0 || (bare >> (2 * axis) & 3) == 3) {
            add_element(list, cell, within, VXP_ELEMENT_IS_USED | goes_on);
        }
    }
}

static void add_corners(const int cell[3], uint32_t bare, bool is_2d, element_list *list) {
    for (int corner = 0; corner < (is_2d ? 4 : 8); corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const uint32_t faces = 1u << x | 4u << y | (is_2d ? 0 : 16u << z);
        if ((bare & faces) == faces) {
            add_element(list, cell, (int[3]){side_place(x), side_place(y), is_2d ? VXP_ELEMENT_MIDDLE : side_place(z)},
                        VXP_ELEMENT_IS_USED);
        }
    }
}

/* Every third bit of a 9-bit number, and the reverse. */
static int unweave(int bits) {
    return (bits & 1) | (bits >> 2 & 2) | (bits >> 4 & 4);
}

static uint32_t weave(uint32_t bits) {
    return (bits & 1) | (bits & 2) << 2 | (bits & 4) << 4;
}

/* Sets a bit, in Morton order, for each cell that has bare faces along two axes. Only those have elements. */
static void mark_edge_cells(const vxp_window *cells, uint32_t layers, uint64_t blocks[SIDE]) {
    for (uint32_t z = BORDER; z < BORDER + layers; z++) {
        for (uint32_t y = BORDER; y < BORDER + SIDE; y++) {
            const uint32_t row = cells->rows[z][y], in_x = row << 1 & row >> 1;
            const uint32_t in_y = cells->rows[z][y - 1] & cells->rows[z][y + 1],
                           in_z = cells->rows[z - 1][y] & cells->rows[z + 1][y];
            const uint32_t edges = row & ~((in_x & in_y) | (in_y & in_z) | (in_z & in_x));
            for (uint32_t left = edges >> BORDER & UINT8_MAX; left != 0; left &= left - 1) {
                const uint32_t order = weave(vxp_word_lowest(left)) | weave(y - BORDER) << 1 | weave(z - BORDER) << 2;
                blocks[order / BLOCK_CELLS] |= (uint64_t)1 << order % BLOCK_CELLS;
            }
        }
    }
}

/* The cells go in Morton order, so that neighbours share a batch. */
static void find_elements(const vxp_window *cells, bool is_2d, element_list lists[VXP_ELEMENT_KINDS]) {
    uint64_t blocks[SIDE] = {0};
    mark_edge_cells(cells, is_2d ? 1 : SIDE, blocks);
    for (int block = 0; block < SIDE; block++) {
        for (uint64_t left = blocks[block]; left != 0; left &= left - 1) {
            const int order = block * BLOCK_CELLS + (int)vxp_word_lowest(left);
            const int cell[3] = {unweave(order), unweave(order >> 1), unweave(order >> 2)};
            const uint32_t bare = bare_faces(cells, cell);
            add_corners(cell, bare, is_2d, &lists[VXP_CORNER_ELEMENTS]);
            for (int axis = 0; axis < 3 && !is_2d; axis++) {
                add_edges(cells, cell, bare, axis, &lists[VXP_EDGE_ELEMENTS]);
            }
        }
        end_batch(&lists[VXP_CORNER_ELEMENTS]);
        end_batch(&lists[VXP_EDGE_ELEMENTS]);
    }
}

void vxp_batch_enclose(const vxp_quad batch[2], vxp_quad *spheres, uint32_t lane) {
    int squared[VXP_BATCH_ELEMENTS] = {0}, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        int low = UINT8_MAX, high = 0;
        for (int i = 0; i < VXP_BATCH_ELEMENTS; i++) {
            low = VXP_MIN(low, batch[i / 4].rows[axis][i % 4]);
            high = VXP_MAX(high, batch[i / 4].rows[axis][i % 4]);
        }
        memset(&spheres->rows[axis][lane], (low + high) / 2, 4 - lane);
        for (int i = 0; i < VXP_BATCH_ELEMENTS; i++) {
            const int offset = batch[i / 4].rows[axis][i % 4] - (low + high) / 2;
            squared[i] += offset * offset;
            farthest = VXP_MAX(farthest, squared[i]);
        }
    }
    spheres->rows[3][lane] = (uint8_t)(sqrtf((float)farthest) + 1.0f);
}

static vxp_tile *allocate_tile(vxp_world *world, size_t site_count, size_t quad_count) {
    return vxp_allocate(world, 1, sizeof(vxp_tile) + site_count * sizeof(uint16_t) + quad_count * sizeof(vxp_quad));
}

static bool is_all(const vxp_window *cells, uint16_t row) {
    bool is_same = true;
    for (int i = 0; i < WINDOW * WINDOW; i++) {
        is_same &= cells->rows[i / WINDOW][i % WINDOW] == row;
    }
    return is_same;
}

vxp_result vxp_tile_build(vxp_world *world, const vxp_terrain_state *terrain, vxp_ivec3 at, vxp_tile **tile) {
    vxp_window cells;
    read_window(terrain, at, &cells);
    if (is_all(&cells, 0) || is_all(&cells, UINT16_MAX)) {
        *tile = cells.rows[0][0] == 0 ? world->bodies->plain_tiles.empty : world->bodies->plain_tiles.solid;
        return VXP_OK;
    }
    element_list lists[VXP_ELEMENT_KINDS];
    lists[VXP_CORNER_ELEMENTS].count = lists[VXP_EDGE_ELEMENTS].count = 0;
    find_elements(&cells, terrain->is_2d, lists);
    const int layers = terrain->is_2d ? 1 : SIDE;
    size_t quad_count = 0;
    for (int kind = 0; kind < VXP_ELEMENT_KINDS; kind++) {
        quad_count += vxp_divide_up(lists[kind].count / VXP_BATCH_ELEMENTS, 4) + lists[kind].count / 4;
    }
    vxp_tile *made = allocate_tile(world, (size_t)layers * LAYER_SITES, quad_count);
    if (made == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const vxp_ivec3 left = {terrain->desc.size.x + 1 - at.x * SIDE, terrain->desc.size.y + 1 - at.y * SIDE,
                            terrain->desc.size.z + 1 - at.z * SIDE};
    vxp_fill_sites(&cells, vxp_ivec3_min(left, (vxp_ivec3){SIDE, SIDE, layers}), made->sites);
    vxp_quad *next = (vxp_quad *)&made->sites[(ptrdiff_t)layers * LAYER_SITES];
    for (int kind = 0; kind < VXP_ELEMENT_KINDS; kind++) {
        const uint32_t batches = made->batch_counts[kind] = lists[kind].count / VXP_BATCH_ELEMENTS;
        for (size_t batch = 0; batch < batches; batch++) {
            vxp_batch_enclose(&lists[kind].quads[2 * batch], &next[batch / 4], batch % 4);
        }
        made->spheres[kind] = next;
        next += vxp_divide_up(batches, 4);
        made->elements[kind] = memcpy(next, lists[kind].quads, sizeof *next * 2 * batches);
        next += (size_t)2 * batches;
    }
    *tile = made;
    return VXP_OK;
}

vxp_result vxp_plain_tiles_create(vxp_world *world, vxp_plain_tiles *tiles) {
    const size_t sites = (size_t)SIDE * LAYER_SITES;
    tiles->empty = allocate_tile(world, sites, 0);
    tiles->solid = allocate_tile(world, sites, 0);
    if (tiles->empty == NULL || tiles->solid == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < sites; i++) {
        tiles->empty->sites[i] = VXP_SITE_REACH * VXP_SITE_STEPS << 8;
        tiles->solid->sites[i] = UINT8_MAX;
    }
    return VXP_OK;
}
