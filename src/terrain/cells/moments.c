/* The integer moments of cells. Arithmetic wraps around, so removing cells undoes adding them exactly. */
#include "base/memory.h"
#include "terrain/cells/mass.h"

static void add(vxp_moments *sum, const vxp_moments *part, int sign) {
    const uint64_t factor = (uint64_t)(int64_t)sign;
    sum->count += factor * part->count;
    for (int i = 0; i < 3; i++) {
        sum->first[i] += factor * part->first[i];
        sum->second[i] += factor * part->second[i];
        sum->second[3 + i] += factor * part->second[3 + i];
    }
}

/* The sums of 1, of x and of x squared over some cells of one axis. */
typedef struct sums {
    uint64_t count, first, second;
} sums;

static sums sum_range(int32_t min, int32_t size) {
    const uint64_t start = (uint64_t)min, count = (uint64_t)size, steps = count * (count - 1) / 2;
    return (sums){count, count * start + steps,
                  count * start * start + 2 * start * steps + steps * (2 * count - 1) / 3};
}

/* Of the cells that take one coordinate from each set. */
static vxp_moments product(sums x, sums y, sums z) {
    return (vxp_moments){x.count * y.count * z.count,
                         {x.first * y.count * z.count, x.count * y.first * z.count, x.count * y.count * z.first},
                         {x.second * y.count * z.count, x.count * y.second * z.count, x.count * y.count * z.second,
                          x.count * y.first * z.first, x.first * y.count * z.first, x.first * y.first * z.count}};
}

static vxp_moments box_moments(vxp_region box) {
    return product(sum_range(box.min.x, box.size.x), sum_range(box.min.y, box.size.y),
                   sum_range(box.min.z, box.size.z));
}

static vxp_moments bits_moments(const vxp_terrain_state *terrain, vxp_ivec3 at, vxp_bits cells) {
    const vxp_ivec3 origin = vxp_brick_origin(terrain, at);
    vxp_moments sum = {0};
    VXP_EACH_BIT (place, &cells) {
        const vxp_region box = {vxp_cell_at_place(terrain, origin, place),
                                vxp_bits_take_box(&cells, place, terrain->is_2d)};
        const vxp_moments part = box_moments(box);
        add(&sum, &part, 1);
    }
    return sum;
}

/* Takes the cells of one material out of `left`, which are solid cells of the brick and not none. */
static uint8_t take_material(const vxp_brick *brick, vxp_bits *left, vxp_bits *taken) {
    uint8_t material = brick->uniform.material;
    *taken = *left;
    if (material == 0) {
        material = vxp_brick_cell(brick, vxp_bits_next(left, 0)).material;
        VXP_EACH_BIT (place, left) {
            if (vxp_word_cell(vxp_brick_data_word(brick->data, place)).material != material) {
                vxp_bits_clear(taken, place);
            }
        }
    }
    vxp_bits_remove(left, taken);
    return material;
}

static void gather_bricks(const vxp_terrain_state *terrain, vxp_region region, vxp_moments *table) {
    const vxp_region bricks = vxp_bricks_around(terrain, region);
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        vxp_bits left = vxp_brick_bits_in(terrain, at, region), taken;
        vxp_bits_keep(&left, vxp_brick_solid(brick));
        while (vxp_bits_any(&left)) {
            const uint8_t material = take_material(brick, &left, &taken);
            const vxp_moments part = bits_moments(terrain, at, taken);
            add(&table[material], &part, 1);
        }
    } while (vxp_region_step(bricks, &at));
}

void vxp_moments_gather(const vxp_terrain_state *terrain, vxp_region region, vxp_moments *table) {
    const vxp_region pages = vxp_pages_around(vxp_bricks_around(terrain, region));
    vxp_ivec3 at = pages.min;
    do {
        const vxp_page *page = vxp_terrain_page(terrain, at);
        const vxp_region part = vxp_region_clip(vxp_bricks_cells(terrain, vxp_page_bricks(terrain, at)), region);
        if (page->bricks != NULL) {
            gather_bricks(terrain, part, table);
        } else if (!vxp_page_is_empty(page)) {
            const vxp_moments whole = box_moments(part);
            add(&table[page->whole.uniform.material], &whole, 1);
        }
    } while (vxp_region_step(pages, &at));
}

static void note(vxp_world *world, vxp_terrain_state *terrain, uint8_t material, const vxp_moments *part, int sign) {
    vxp_kept_moments *kept = terrain->moments;
    for (uint32_t i = 0; i < kept->count; i++) {
        if (kept->items[i].material == material) {
            add(&kept->items[i].moments, part, sign);
            return;
        }
    }
    vxp_release(world, kept);
    terrain->moments = NULL;
}

void vxp_moments_note_cells(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 at, const vxp_brick *brick,
                            const vxp_bits *cells, int sign) {
    vxp_bits left = *cells, taken;
    while (terrain->moments != NULL && vxp_bits_any(&left)) {
        const uint8_t material = take_material(brick, &left, &taken);
        const vxp_moments part = bits_moments(terrain, at, taken);
        note(world, terrain, material, &part, sign);
    }
}

void vxp_moments_note_box(vxp_world *world, vxp_terrain_state *terrain, vxp_region box, uint8_t material, int sign) {
    if (terrain->moments != NULL && material != 0) {
        const vxp_moments part = box_moments(box);
        note(world, terrain, material, &part, sign);
    }
}
