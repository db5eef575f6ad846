// Fills one 2D tile with exact offsets: bit scans along x, then a search along y that stops once it cannot improve.
layout(local_size_x = 256) in;
#define AXIS_BITS 7
#include "field/near.glsl"

const int REACH = NEAR_REACH_2D;
const int ROWS = NEAR_TILE_2D_Y + 2 * REACH;

shared uint rows[ROWS * 3];
shared int keys[ROWS][NEAR_TILE_2D_X];

int scan_row(int row, int x, uvec3 inside) {
    uvec3 words = uvec3(rows[row * 3], rows[row * 3 + 1], rows[row * 3 + 2]);
    bool is_solid = (words.y >> x & 1u) != 0u;
    uvec3 other = (is_solid ? ~words : words) & inside;
    uint left = other.x >> x | other.y << 1 << (31 - x);
    uint right = other.y >> 1 >> x | other.z << (31 - x);
    return row_key(is_solid, 32 - findMSB(left), right != 0u ? findLSB(right) + 1 : 33);
}

void main() {
    if (GROUP_INDEX >= params.count) {
        return;
    }
    int thread = int(gl_LocalInvocationID.x);
    ivec3 origin = tile_position() * ivec3(NEAR_TILE_2D_X, NEAR_TILE_2D_Y, 1);
    // Cells beyond the exact reach are left out. The search along y goes in steps of four.
    int reach = clamp((int(sqrt(float(params.exact_squared)) + 0.01) + 3) & ~3, 4, REACH);
    uvec3 inside = uvec3(inside_bits(origin.x - 32) & 0xFFFFFFFFu << (32 - reach), inside_bits(origin.x),
                         inside_bits(origin.x + 32) & 0xFFFFFFFFu >> (32 - reach));
    if (thread == 0) {
        kinds_seen = 0u;
    }
    SYNC_GROUP();
    for (int i = (REACH - reach) * 3 + thread; i < (ROWS - REACH + reach) * 3; i += 256) {
        int word = (origin.x >> 5) - 1 + i % 3;
        rows[i] = occupancy_word(word, origin.y - REACH + i / 3, 0);
        atomicOr(kinds_seen, kinds_in(rows[i], i % 3 == 0 ? inside.x : i % 3 == 1 ? inside.y : inside.z));
    }
    SYNC_GROUP();
    int x = thread & 31;
    if (kinds_seen != 3u) {
        for (int y = thread >> 5; y < NEAR_TILE_2D_Y; y += 8) {
            store_key(origin + ivec3(x, y, 0), int(kinds_seen & 2u), NOTHING_FOUND);
        }
        return;
    }
    for (int row = REACH - reach + (thread >> 5); row < ROWS - REACH + reach; row += 8) {
        keys[row][x] = scan_row(row, x, inside);
    }
    SYNC_GROUP();
    for (int y = thread >> 5; y < NEAR_TILE_2D_Y; y += 8) {
        int row = y + REACH;
        int solid_bit = keys[row][x] & SOLID_BIT;
        int best = min(keys[row][x] ^ solid_bit, (params.exact_squared + 1) << 16);
        for (int first = 1; first <= reach && first * first <= best >> 16; first += 4) {
            for (int i = 0; i < 4; i++) {
                int away = first + i;
                best = min(best, min(offer(keys[row - away][x], solid_bit, -away, 1),
                                     offer(keys[row + away][x], solid_bit, away, 1)));
            }
        }
        store_key(origin + ivec3(x, y, 0), solid_bit, best);
    }
}
