/* A smooth normal points away from the weighted middle of the solid cells nearby. */
#include "terrain/query/collide.h"

#define REACH 3

/* Bit i says whether the cell i along from `first` is solid, for 2 * REACH cells. */
static uint64_t solid_in_row(const vxp_terrain_state *terrain, vxp_ivec3 first) {
    const vxp_ivec3 last = {first.x + 2 * REACH - 1, first.y, first.z};
    uint64_t row = 0;
    if (!vxp_grid_holds(terrain->desc.size, first) || !vxp_grid_holds(terrain->desc.size, last)) {
        for (int32_t i = 0; i < 2 * REACH; i++) {
            row |= (uint64_t)vxp_terrain_is_solid(terrain, (vxp_ivec3){first.x + i, first.y, first.z}) << i;
        }
        return row;
    }
    const vxp_brick *brick = vxp_terrain_brick(terrain, vxp_brick_of(terrain, first));
    const uint32_t place = vxp_place_of(terrain, first), width = (uint32_t)terrain->brick_size.x;
    const uint32_t column = place & (width - 1);
    row = vxp_brick_solid(brick)->words[place / 64] >> place % 64 & vxp_word_run(0, width - column);
    if (width - column < 2 * REACH) {
        const vxp_brick *next = vxp_terrain_brick(terrain, vxp_brick_of(terrain, last));
        row |= vxp_brick_solid(next)->words[place / 64] >> (place - column) % 64 << (width - column);
    }
    return row & vxp_word_run(0, 2 * REACH);
}

vxp_point vxp_sum_normals(const vxp_terrain_state *terrain, vxp_point point) {
    const int32_t depth = terrain->is_2d ? 0 : REACH;
    const vxp_ivec3 corner = vxp_cell_of_point(vxp_point_move(point, (vxp_point){{1.0, 1.0, 1.0}}, 0.5));
    const vxp_region rows = {vxp_ivec3_sub(corner, (vxp_ivec3){REACH, REACH, depth}),
                             {1, 2 * REACH, VXP_MAX(2 * depth, 1)}};
    vxp_point sum = {{0.0}};
    vxp_ivec3 row = rows.min;
    do {
        vxp_point away = {{0.0, point.at[1] - row.y - 0.5, terrain->is_2d ? 0.0 : point.at[2] - row.z - 0.5}};
        const double room = REACH * REACH - vxp_point_dot(away, away);
        for (uint64_t solid = room > 0.0 ? solid_in_row(terrain, row) : 0; solid != 0; solid &= solid - 1) {
            away.at[0] = point.at[0] - row.x - vxp_word_lowest(solid) - 0.5;
            const double weight = VXP_MAX(room - away.at[0] * away.at[0], 0.0);
            sum = vxp_point_move(sum, away, weight * weight);
        }
    } while (vxp_region_step(rows, &row));
    return sum;
}
