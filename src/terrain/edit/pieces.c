/* Describes islands for a rigid-body engine: voxels, mass, centre, inertia and merged boxes. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit/plan.h"

void vxp_piece_store_release(vxp_world *world, vxp_piece_store *store) {
    vxp_release(world, store->pieces);
    vxp_release(world, store->voxels);
    vxp_release(world, store->boxes);
}

static void weigh(const vxp_world *world, double cell_size, vxp_piece *piece) {
    double mass = 0.0, first[3] = {0}, second[3][3] = {{0}};
    for (size_t i = 0; i < piece->voxels.count; i++) {
        const vxp_voxel voxel = piece->voxels.voxels[i];
        const double density = world->materials[voxel.cell.material].density;
        const double at[3] = {voxel.x + 0.5, voxel.y + 0.5, voxel.z + 0.5};
        mass += density;
        for (int a = 0; a < 3; a++) {
            first[a] += density * at[a];
            for (int b = 0; b < 3; b++) {
                second[a][b] += density * at[a] * at[b];
            }
        }
    }
    /* Second moments about the centre, with each cube's own 1/12 on the diagonal. */
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            second[a][b] += (a == b ? mass / 12.0 : 0.0) - first[a] * first[b] / mass;
        }
    }
    const double volume = cell_size * cell_size * cell_size;
    const double trace = second[0][0] + second[1][1] + second[2][2];
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            piece->inertia[a * 3 + b] =
                (float)(((a == b ? trace : 0.0) - second[a][b]) * volume * cell_size * cell_size);
        }
    }
    piece->mass = (float)(mass * volume);
    piece->center = (vxp_vec3){(float)(first[0] / mass * cell_size), (float)(first[1] / mass * cell_size),
                               (float)(first[2] / mass * cell_size)};
}

/* A bit for each cell of a piece's grid: those that no box covers yet. */
typedef struct uncovered {
    uint64_t *words;
    vxp_ivec3 size;
} uncovered;

static void flip(const uncovered *cells, vxp_ivec3 cell) {
    const size_t place = vxp_grid_place(cells->size, cell);
    cells->words[place / 64] ^= (uint64_t)1 << place % 64;
}

/* Covers a region, if all of it is there to be covered. */
static bool claim(const uncovered *cells, vxp_region region) {
    if (!vxp_grid_holds(cells->size, region.min)) {
        return false;
    }
    vxp_ivec3 at = region.min;
    do {
        const size_t place = vxp_grid_place(cells->size, at);
        if ((cells->words[place / 64] >> place % 64 & 1) == 0) {
            return false;
        }
    } while (vxp_region_step(region, &at));
    at = region.min;
    do {
        flip(cells, at);
    } while (vxp_region_step(region, &at));
    return true;
}

/* Greedy: as far as it goes along x, then y, then z. */
static vxp_region grow_box(const uncovered *cells, vxp_ivec3 min) {
    vxp_ivec3 size = {0, 1, 1};
    while (claim(cells, (vxp_region){{min.x + size.x, min.y, min.z}, {1, 1, 1}})) {
        size.x++;
    }
    while (claim(cells, (vxp_region){{min.x, min.y + size.y, min.z}, {size.x, 1, 1}})) {
        size.y++;
    }
    while (claim(cells, (vxp_region){{min.x, min.y, min.z + size.z}, {size.x, size.y, 1}})) {
        size.z++;
    }
    return (vxp_region){min, size};
}

static vxp_result merge_boxes(vxp_world *world, vxp_piece_store *store, vxp_piece *piece) {
    const vxp_ivec3 size = piece->voxels.size;
    const size_t word_count = (size_t)vxp_grid_cells(size) / 64 + 1;
    const uncovered cells = {vxp_allocate(world, word_count, sizeof(uint64_t)), size};
    if (cells.words == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < piece->voxels.count; i++) {
        const vxp_voxel voxel = piece->voxels.voxels[i];
        flip(&cells, (vxp_ivec3){voxel.x, voxel.y, voxel.z});
    }
    vxp_result result = VXP_OK;
    for (size_t word = 0; word < word_count && result == VXP_OK;) {
        if (cells.words[word] == 0) {
            word++;
            continue;
        }
        const int32_t place = (int32_t)(word * 64 + vxp_word_lowest(cells.words[word]));
        result = vxp_reserve(world, &store->boxes, &store->box_capacity, store->box_count + 1, sizeof *store->boxes);
        if (result == VXP_OK) {
            store->boxes[store->box_count++] =
                grow_box(&cells, (vxp_ivec3){place % size.x, place / size.x % size.y, place / size.x / size.y});
            piece->box_count++;
        }
    }
    vxp_release(world, cells.words);
    return result;
}

static vxp_piece describe(const vxp_plan *plan, const vxp_island *island, vxp_voxel *voxels) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_patch *patches = &plan->patches[island->first_patch];
    vxp_region region = {0};
    for (size_t i = 0; i < island->patch_count; i++) {
        region = vxp_region_join(region, vxp_brick_region_of(terrain, patches[i].brick, &patches[i].cells));
    }
    vxp_piece piece = {.voxels = {voxels, (size_t)island->cells, region.size},
                       .offset = region.min,
                       .pose = {vxp_terrain_to_world(terrain, vxp_to_vec3(region.min)), terrain->desc.pose.rotation}};
    for (size_t i = 0; i < island->patch_count; i++) {
        voxels = vxp_plan_list_cells(plan, &patches[i], region.min, voxels);
    }
    weigh(plan->world, terrain->desc.cell_size, &piece);
    return piece;
}

vxp_result vxp_plan_pieces(vxp_plan *plan) {
    size_t piece_count = 0, voxel_count = 0;
    for (size_t i = 0; i < plan->island_count; i++) {
        piece_count += !plan->islands[i].crumbles;
        voxel_count += plan->islands[i].crumbles ? 0 : plan->islands[i].cells;
    }
    if (piece_count == 0) {
        return VXP_OK;
    }
    vxp_piece_store *store = &plan->pieces;
    store->pieces = vxp_allocate(plan->world, piece_count, sizeof *store->pieces);
    store->voxels = vxp_allocate(plan->world, voxel_count, sizeof *store->voxels);
    if (store->pieces == NULL || store->voxels == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_voxel *voxels = store->voxels;
    for (size_t i = 0; i < plan->island_count; i++) {
        if (!plan->islands[i].crumbles) {
            vxp_piece *piece = &store->pieces[store->count++];
            *piece = describe(plan, &plan->islands[i], voxels);
            voxels += piece->voxels.count;
            VXP_TRY(merge_boxes(plan->world, store, piece));
        }
    }
    /* Only now has the array of boxes stopped moving. */
    const vxp_region *boxes = store->boxes;
    for (size_t i = 0; i < store->count; i++) {
        store->pieces[i].boxes = boxes;
        boxes += store->pieces[i].box_count;
    }
    return VXP_OK;
}
