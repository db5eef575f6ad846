#include "terrain/edit/fracture.h"

#include "base/hash.h"

#include <string.h>

/* A brick and the cells after it span at most this many centres, and this many cells, in 2D or in 3D. */
#define MAX_CENTERS 125
#define MAX_LABELS 729
#define UNLABELLED 255

/* A large zone breaks into larger fragments, so that one fracture makes a few dozen bodies and not thousands. */
#define FRAGMENTS_PER_RADIUS 2.5f

typedef struct voronoi_center {
    vxp_ivec3 at;
    uint8_t label; /* 0 outside the zone, where all regions count as one. */
} voronoi_center;

/* The centres of one size of fragment around one brick. */
typedef struct pattern {
    int32_t pitch;
    bool has_fragment; /* Some centre is in the zone. */
    vxp_ivec3 origin, label_size;
    vxp_region lattice;
    voronoi_center centers[MAX_CENTERS];
    uint8_t labels[MAX_LABELS];
} pattern;

int32_t vxp_fragment_cells(const vxp_terrain_state *terrain, const vxp_material_desc *material) {
    const float cells = material->fragment_size / terrain->desc.cell_size + 0.5f;
    return material->fragment_size > 0.0f ? (int32_t)VXP_CLAMP(cells, VXP_MIN_FRAGMENT, VXP_MAX_FRAGMENT) : 0;
}

void vxp_edit_add_fracture(const vxp_world *world, const vxp_terrain_state *terrain, vxp_edit *edit, float zone,
                           uint32_t seed) {
    const int32_t least_fragment = (int32_t)fminf(zone / FRAGMENTS_PER_RADIUS, VXP_MAX_FRAGMENT);
    int32_t largest = 0;
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        largest = VXP_MAX(largest, vxp_fragment_cells(terrain, &world->materials[material]));
    }
    /* A region reaches about as far as the lattice's pitch from its centre. */
    const float outer = zone + (float)VXP_MAX(largest, least_fragment) + 1.0f;
    if (largest > 0 && zone * VXP_FIXED_CELL > (float)edit->radius && outer <= VXP_MAX_EDIT_REACH) {
        edit->fracture = (vxp_fracture){.crater = edit->radius,
                                        .zone = (int32_t)(zone * VXP_FIXED_CELL),
                                        .least_fragment = least_fragment,
                                        .seed = seed};
        edit->radius = (int32_t)(outer * VXP_FIXED_CELL);
    }
}

static bool is_within(const vxp_terrain_state *terrain, const vxp_edit *edit, vxp_ivec3 cell, int32_t radius) {
    const int64_t x = (int64_t)cell.x * VXP_FIXED_CELL + VXP_FIXED_CELL / 2 - edit->position[0];
    const int64_t y = (int64_t)cell.y * VXP_FIXED_CELL + VXP_FIXED_CELL / 2 - edit->position[1];
    const int64_t z = terrain->is_2d ? 0 : (int64_t)cell.z * VXP_FIXED_CELL + VXP_FIXED_CELL / 2 - edit->position[2];
    return x * x + y * y + z * z <= (int64_t)radius * radius;
}

/* A cell lies between the centres of this square of the lattice and those of the next. */
static vxp_ivec3 square_of(vxp_ivec3 cell, int32_t pitch) {
    return (vxp_ivec3){cell.x / pitch, cell.y / pitch, cell.z / pitch};
}

static void place_centers(const vxp_plan *plan, vxp_ivec3 origin, int32_t pitch, pattern *regions) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_ivec3 next = {1, 1, !terrain->is_2d};
    const vxp_ivec3 label_size = vxp_ivec3_add(terrain->brick_size, next);
    const vxp_ivec3 last = square_of(vxp_ivec3_add(origin, vxp_ivec3_sub(label_size, (vxp_ivec3){1, 1, 1})), pitch);
    regions->pitch = pitch;
    regions->has_fragment = false;
    regions->origin = origin;
    regions->label_size = label_size;
    regions->lattice =
        vxp_region_between(square_of(origin, pitch), vxp_ivec3_add(vxp_ivec3_add(last, next), (vxp_ivec3){1, 1, 1}));
    memset(regions->labels, UNLABELLED, sizeof regions->labels);
    vxp_ivec3 square = regions->lattice.min;
    uint8_t count = 0;
    do {
        const uint64_t key = (uint64_t)square.x | (uint64_t)square.y << 16 | (uint64_t)square.z << 32;
        const uint64_t bits = vxp_hash_mix(vxp_hash_mix(plan->edit->fracture.seed, (uint64_t)pitch), key);
        /* Each centre strays from its corner by up to three eighths of the pitch. */
        const int32_t range = pitch * 3 / 4 + 1;
        const vxp_ivec3 at = {square.x * pitch + (int32_t)((bits & 0xFFFF) % (uint32_t)range) - range / 2,
                              square.y * pitch + (int32_t)((bits >> 16 & 0xFFFF) % (uint32_t)range) - range / 2,
                              next.z *
                                  (square.z * pitch + (int32_t)((bits >> 32 & 0xFFFF) % (uint32_t)range) - range / 2)};
        regions->centers[count] =
            (voronoi_center){at, is_within(terrain, plan->edit, at, plan->edit->fracture.zone) ? count + 1 : 0};
        regions->has_fragment |= regions->centers[count++].label != 0;
    } while (vxp_region_step(regions->lattice, &square));
}

static uint8_t label_of(pattern *regions, vxp_ivec3 cell) {
    uint8_t *label = &regions->labels[vxp_grid_place(regions->label_size, vxp_ivec3_sub(cell, regions->origin))];
    if (*label != UNLABELLED) {
        return *label;
    }
    const vxp_ivec3 first = vxp_ivec3_sub(square_of(cell, regions->pitch), regions->lattice.min);
    int32_t nearest = INT32_MAX;
    for (int32_t corner = 0; corner < (regions->lattice.size.z > 1 ? 8 : 4); corner++) {
        const vxp_ivec3 square = vxp_ivec3_add(first, (vxp_ivec3){corner & 1, corner >> 1 & 1, corner >> 2});
        const voronoi_center *own = &regions->centers[vxp_grid_place(regions->lattice.size, square)];
        const vxp_ivec3 apart = vxp_ivec3_sub(cell, own->at);
        const int32_t squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        if (squared < nearest) {
            nearest = squared;
            *label = own->label;
        }
    }
    return *label;
}

static bool is_crack(pattern *regions, vxp_ivec3 cell) {
    const uint8_t own = label_of(regions, cell);
    return own != label_of(regions, vxp_ivec3_add(cell, (vxp_ivec3){1, 0, 0})) ||
           own != label_of(regions, vxp_ivec3_add(cell, (vxp_ivec3){0, 1, 0})) ||
           (regions->lattice.size.z > 1 && own != label_of(regions, vxp_ivec3_add(cell, (vxp_ivec3){0, 0, 1})));
}

void vxp_keep_fracture_cells(const vxp_plan *plan, vxp_patch *covered) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_brick *brick = vxp_terrain_brick(terrain, covered->brick);
    const vxp_ivec3 origin = vxp_brick_origin(terrain, covered->brick);
    const vxp_material_desc *materials = plan->world->materials;
    const int32_t common = vxp_fragment_cells(terrain, &materials[brick->uniform.material]);
    vxp_bits left = covered->cells;
    vxp_bits_keep(&left, vxp_brick_solid(brick));
    covered->cells = vxp_no_bits;
    /* A pass for each size of fragment that the brick's materials have. */
    while (vxp_bits_any(&left)) {
        pattern regions;
        regions.pitch = 0;
        VXP_EACH_BIT (place, &left) {
            const vxp_ivec3 cell = vxp_cell_at_place(terrain, origin, place);
            const int32_t own = brick->uniform.material != 0
                                    ? common
                                    : vxp_fragment_cells(terrain, &materials[vxp_brick_cell(brick, place).material]);
            const int32_t pitch = VXP_MAX(own, plan->edit->fracture.least_fragment);
            if (is_within(terrain, plan->edit, cell, plan->edit->fracture.crater)) {
                vxp_bits_set(&covered->cells, place);
            } else if (own != 0) {
                if (regions.pitch == 0) {
                    place_centers(plan, origin, pitch, &regions);
                }
                if (regions.pitch != pitch) {
                    continue;
                }
                if (regions.has_fragment && is_crack(&regions, cell)) {
                    vxp_bits_set(&covered->cells, place);
                }
            }
            vxp_bits_clear(&left, place);
        }
    }
}
