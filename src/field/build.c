/* From occupancy bits to offsets. The flood's schedule depends on the field's reach alone, so re-flooding a box with a
 * halo of the jumps' sum gives the bits of a fresh build. */
#include "base/check.h"
#include "field/field.h"

/* In a flooded 2D field the exact search stops here: the flood is accurate enough beyond, and cheaper. */
#define FLOODED_REACH_2D 16
#define SECOND_ROUND_DIVISOR 32
#define MAX_JUMPS 32

vxp_ivec3 vxp_field_tile_size(const vxp_field_state *field) {
    return field->is_2d ? (vxp_ivec3){NEAR_TILE_2D_X, NEAR_TILE_2D_Y, 1}
                        : (vxp_ivec3){NEAR_TILE_3D_X, NEAR_TILE_3D_YZ, NEAR_TILE_3D_YZ};
}

static vxp_ivec3 blocks_of(vxp_ivec3 size, vxp_ivec3 block) {
    return (vxp_ivec3){(size.x + block.x - 1) / block.x, (size.y + block.y - 1) / block.y,
                       (size.z + block.z - 1) / block.z};
}

static int32_t offset_bits(int32_t side, int32_t reach) {
    int32_t bits = 0;
    for (int32_t longest = VXP_MIN(side - 1, reach); longest > 0; longest >>= 1) {
        bits++;
    }
    return bits == 0 ? 0 : bits + 1;
}

vxp_result vxp_field_plan(vxp_world *world, vxp_field_state *field) {
    const vxp_ivec3 size = field->shape.size;
    if (vxp_size_is_large(size)) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "a field of %dx%dx%d exceeds the limits of %d cells and %d per side in 3D; for a large "
                        "terrain, make the field of a region with vxp_terrain_create_field()",
                        size.x, size.y, size.z, VXP_MAX_TERRAIN_CELLS, VXP_MAX_TERRAIN_SIDE_3D);
    }
    const int32_t window = field->is_2d ? NEAR_REACH_2D : NEAR_REACH_3D;
    const float reach = fminf(vxp_distance_in_cells(field->max_distance, field->is_2d),
                              fmaxf(ceilf(vxp_length(vxp_to_vec3(size))), (float)window));
    field->max_distance = reach;

    FieldParams *params = &field->params;
    params->reach_squared = (i32)((reach + 0.5) * (reach + 0.5));
    field->has_flood = params->reach_squared >= (window + 1) * (window + 1);
    const int32_t exact_reach = field->is_2d ? FLOODED_REACH_2D : NEAR_REACH_3D;
    params->exact_squared = field->has_flood ? (exact_reach + 1) * (exact_reach + 1) - 1 : params->reach_squared;
    const int32_t longest = field->has_flood ? (int32_t)reach + 3 * NODE_SPACING : window;
    params->node_squared = longest * longest;
    params->size = vxp_i32x4(size, 0);
    params->bits = (i32x4){offset_bits(size.x, longest), offset_bits(size.y, longest), offset_bits(size.z, longest), 0};
    params->tiles = vxp_i32x4(blocks_of(size, vxp_field_tile_size(field)), 0);
    if (params->bits.x + params->bits.y + params->bits.z > 31) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "a field of %dx%dx%d cannot have a range of %g cells; set desc.max_distance to 480 or less",
                        size.x, size.y, size.z, reach);
    }
    const int32_t farthest = VXP_MIN(longest - exact_reach, VXP_MAX(VXP_MAX(size.x, size.y), size.z));
    field->first_jump = 1;
    while (field->first_jump * 2 * NODE_SPACING < farthest) {
        field->first_jump *= 2;
    }
    return VXP_OK;
}

/* The blocks within `margin` blocks of a region of cells. */
static void blocks_around(const vxp_field_state *field, vxp_region cells, int32_t margin, i32x4 *first, i32x4 *count) {
    const vxp_ivec3 spacing = {NODE_SPACING, NODE_SPACING, NODE_SPACING};
    const vxp_ivec3 all = blocks_of(field->shape.size, spacing);
    const vxp_ivec3 end = blocks_of(vxp_ivec3_add(cells.min, cells.size), spacing);
    *first = (i32x4){VXP_MAX(cells.min.x / NODE_SPACING - margin, 0), VXP_MAX(cells.min.y / NODE_SPACING - margin, 0),
                     VXP_MAX(cells.min.z / NODE_SPACING - margin, 0), 0};
    *count = (i32x4){VXP_MIN(end.x + margin, all.x) - first->x, VXP_MIN(end.y + margin, all.y) - first->y,
                     VXP_MIN(end.z + margin, all.z) - first->z, 0};
}

static void run_over(vxp_gpu *gpu, const vxp_dispatch *dispatch, vxp_ivec3 threads, vxp_ivec3 group) {
    const vxp_ivec3 groups = blocks_of(threads, group);
    vxp_run_grid(gpu, dispatch, (uint32_t)groups.x, (uint32_t)groups.y, (uint32_t)groups.z);
}

/* The flood's jumps, in nodes, after the first pass, which is jump 0. The second, shorter round corrects the nodes that
 * a single round leaves with a neighbouring region's candidate, as it does where distances are long. Returns their
 * number. */
static int list_jumps(const vxp_field_state *field, int32_t jumps[MAX_JUMPS]) {
    int count = 0;
    jumps[count++] = 0;
    for (int32_t jump = field->first_jump; jump >= 1; jump /= 2) {
        jumps[count++] = jump;
    }
    for (int32_t jump = VXP_MAX(field->first_jump / SECOND_ROUND_DIVISOR, 1); jump >= 1; jump /= 2) {
        jumps[count++] = jump;
    }
    return count;
}

static void flood(vxp_gpu *gpu, const vxp_field_state *field, vxp_region changed) {
    FieldParams params = field->params;
    int32_t jumps[MAX_JUMPS];
    const int passes = list_jumps(field, jumps);
    /* A cell looks up to two nodes further than the jumps reach. Whole tiles were searched again. */
    int32_t travel = 2;
    for (int pass = 0; pass < passes; pass++) {
        travel += jumps[pass];
    }
    const int32_t searched =
        (field->is_2d ? NEAR_REACH_2D + NEAR_TILE_2D_X : NEAR_REACH_3D + NEAR_TILE_3D_YZ) / NODE_SPACING;
    const int32_t affected = VXP_MAX(searched, NEAR_REACH_2D / NODE_SPACING + travel) + 1;
    blocks_around(field, changed, affected, &params.first_block, &params.blocks);
    blocks_around(field, changed, affected + travel, &params.first_node, &params.nodes);

    vxp_dispatch run = {.kernel = field->flood, VXP_PARAMS(params), .textures = {[FIELD_OFFSETS] = field->offsets}};
    const vxp_ivec3 nodes = {params.nodes.x, params.nodes.y, params.nodes.z};
    int latest = 1;
    for (int pass = 0; pass < passes; pass++) {
        params.jump = jumps[pass];
        run.buffers[FIELD_INPUT] = field->nodes[latest];
        latest = 1 - latest;
        run.buffers[FIELD_OUTPUT] = field->nodes[latest];
        run_over(gpu, &run, nodes, field->is_2d ? (vxp_ivec3){32, 8, 1} : (vxp_ivec3){16, 4, 4});
    }
    const vxp_dispatch spread = {.kernel = field->spread,
                                 VXP_PARAMS(params),
                                 .buffers = {[FIELD_INPUT] = field->nodes[latest]},
                                 .textures = {[FIELD_OFFSETS] = field->offsets},
                                 .images = {[FIELD_OFFSETS] = field->offsets}};
    const vxp_ivec3 rows = {params.blocks.x, params.blocks.y * NODE_SPACING,
                            field->is_2d ? 1 : params.blocks.z * NODE_SPACING};
    run_over(gpu, &spread, rows, field->is_2d ? (vxp_ivec3){16, 16, 1} : (vxp_ivec3){8, 8, 4});
}

void vxp_field_rebuild(vxp_gpu *gpu, const vxp_field_state *field, uint32_t listed_tiles, vxp_region changed) {
    FieldParams params = field->params;
    params.has_tile_list = listed_tiles != 0;
    params.count = listed_tiles != 0 ? listed_tiles : (u32)(params.tiles.x * params.tiles.y * params.tiles.z);
    const vxp_dispatch search = {
        .kernel = field->search,
        VXP_PARAMS(params),
        .buffers = {[FIELD_INPUT] = listed_tiles != 0 ? field->upload.tile_buffer : field->nodes[0]},
        .textures = {[FIELD_OCCUPANCY] = field->occupancy},
        .images = {[FIELD_OFFSETS] = field->offsets}};
    vxp_run(gpu, &search, params.count);
    if (field->has_flood) {
        flood(gpu, field, changed);
    }
}
