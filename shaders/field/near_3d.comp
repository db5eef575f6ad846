// Fills one 3D tile with exact offsets: bit scans along x, then searches along y and z over keys held in registers.
#pragma optionNV(unroll all)
layout(local_size_x = 256) in;
#define AXIS_BITS 5
#include "field/near.glsl"

const int REACH = NEAR_REACH_3D;
const int SIDE = NEAR_TILE_3D_YZ;
const int WINDOW = SIDE + 2 * REACH;

// Both are padded against bank conflicts.
shared uint rows[WINDOW][WINDOW + 1];
shared int keys[WINDOW][SIDE * NEAR_TILE_3D_X + 8];

int scan_row(uint row, int x, uint inside) {
    bool is_solid = (row >> (x + REACH) & 1u) != 0u;
    uint other = ((is_solid ? ~row : row) & inside) >> x;
    return row_key(is_solid, REACH - findMSB(other & 0xFFu), findLSB(other >> (REACH + 1) | 0x100u) + 1);
}

// Sets `best` for line[centre], from the keys up to REACH away along `axis`.
#define SEARCH(line, centre, axis)                                                                                     \
    int solid_bit = line[centre] & SOLID_BIT;                                                                          \
    int best = line[centre] ^ solid_bit;                                                                               \
    for (int away = 1; away <= REACH; away++) {                                                                        \
        best = min(best, min(offer(line[centre - away], solid_bit, -away, axis),                                       \
                             offer(line[centre + away], solid_bit, away, axis)));                                      \
    }

void search_y(int x, int z, uint inside) {
    int line[WINDOW];
    for (int y = 0; y < WINDOW; y++) {
        line[y] = scan_row(rows[z][y], x, inside);
    }
    for (int y = 0; y < SIDE; y++) {
        SEARCH(line, y + REACH, 1)
        keys[z][y * NEAR_TILE_3D_X + x] = best | solid_bit;
    }
}

void search_z(int column, int first_z, ivec3 first_cell) {
    int line[SIDE / 2 + 2 * REACH];
    for (int z = 0; z < SIDE / 2 + 2 * REACH; z++) {
        line[z] = keys[first_z + z][column];
    }
    for (int z = 0; z < SIDE / 2; z++) {
        SEARCH(line, z + REACH, 2)
        store_key(first_cell + ivec3(0, 0, z), solid_bit, best);
    }
}

void main() {
    if (GROUP_INDEX >= params.count) {
        return;
    }
    int thread = int(gl_LocalInvocationID.x);
    ivec3 origin = tile_position() * ivec3(NEAR_TILE_3D_X, SIDE, SIDE);
    ivec3 window = origin - REACH;
    uint inside = inside_bits(window.x) & 0xFFFFFFu;
    if (thread == 0) {
        kinds_seen = 0u;
    }
    SYNC_GROUP();
    uint kinds = 0u;
    int shift = window.x & 31;
    for (int i = 0; i < 4; i++) {
        int y = thread & 31;
        int z = (thread >> 5) + i * 8;
        uint row = occupancy_word(window.x >> 5, window.y + y, window.z + z) >> shift;
        if (shift > 8) {
            row |= occupancy_word((window.x >> 5) + 1, window.y + y, window.z + z) << (32 - shift);
        }
        rows[z][y] = row;
        kinds |= kinds_in(row, inside);
    }
    atomicOr(kinds_seen, kinds);
    SYNC_GROUP();
    int first_z = (thread >> 7) * (SIDE / 2);
    ivec3 first_cell = origin + ivec3(thread & 7, (thread >> 3) & 15, first_z);
    if (kinds_seen != 3u) {
        for (int z = 0; z < SIDE / 2; z++) {
            store_key(first_cell + ivec3(0, 0, z), int(kinds_seen & 2u), NOTHING_FOUND);
        }
        return;
    }
    search_y(thread & 7, thread >> 3, inside);
    SYNC_GROUP();
    search_z(thread & 127, first_z, first_cell);
}
