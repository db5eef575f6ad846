// The cells of a terrain or a field. Points are in the grid's own space, in which a cell measures 1.
#include "atlas/scene.glsl"
#include "lib/quaternion.glsl"

layout(binding = ATLAS_TABLES_UNIT) uniform usampler2DArray atlas_tables;
layout(binding = ATLAS_RECORDS_UNIT) uniform usampler2DArray atlas_records;

// A head that only grid_entry() gives, for a brick of an empty page. The detail is the page's clearance.
const uint ENTRY_EMPTY_PAGE = 2u;

struct Grid {
    ivec3 size;
    uint directory, flags;
};

Grid grid_of(uint instance, uint flags) {
    uvec4 shape = instance_texel(instance, 1u);
    return Grid(ivec3(shape.xyz), shape.w, flags);
}

bool grid_is_2d(Grid grid) {
    return (grid.flags & INSTANCE_IS_2D) != 0u;
}

bool grid_has_solid_border(Grid grid) {
    return (grid.flags & INSTANCE_HAS_SOLID_BORDER) != 0u;
}

ivec3 grid_shift(Grid grid) {
    return brick_shift(grid_is_2d(grid));
}

// From world space. A 2D grid is endless along z.
vec3 grid_vector(Grid grid, Pose pose, vec3 vector) {
    vec3 local = vxp_unrotate(pose.rotation, vector) / pose.scale;
    return vec3(local.xy, grid_is_2d(grid) ? 0.0 : local.z);
}

vec3 grid_point(Grid grid, Pose pose, vec3 point) {
    return grid_vector(grid, pose, point - pose.position) + vec3(0.0, 0.0, grid_is_2d(grid) ? 0.5 : 0.0);
}

bool grid_contains(Grid grid, ivec3 cell) {
    return all(lessThanEqual(uvec3(cell), uvec3(grid.size - 1)));
}

// The entry of a brick of the grid.
uvec2 grid_entry(Grid grid, ivec3 brick) {
    ivec3 bricks = ((grid.size - 1) >> grid_shift(grid)) + 1;
    uvec2 entry =
        texelFetch(atlas_tables, atlas_texel(page_address(grid.directory, bricks, brick >> PAGE_SHIFT)), 0).xy;
    if (entry.x >= FIRST_ADDRESS) {
        return texelFetch(atlas_tables, atlas_texel(brick_address(entry.x, bricks, brick)), 0).xy;
    }
    return uvec2(entry.x == ENTRY_EMPTY ? ENTRY_EMPTY_PAGE : ENTRY_SOLID, entry.y);
}

bool entry_is_empty(uvec2 entry) {
    return entry.x == ENTRY_EMPTY || entry.x == ENTRY_EMPTY_PAGE;
}

uint record_word(uint address) {
    return texelFetch(atlas_records, atlas_texel(address), 0).x;
}

bool entry_is_solid_at(uvec2 entry, int place) {
    if (entry.x < FIRST_ADDRESS) {
        return entry.x == ENTRY_SOLID;
    }
    return (record_word(entry.x + uint(place >> 5)) >> (place & 31) & 1u) != 0u;
}

// A box of cells. Both corners belong to it.
struct Cells {
    ivec3 low, high;
};

// The cells around an empty brick that the jump flood found to be empty too.
Cells empty_cells_around(ivec3 brick, uvec2 entry, ivec3 shift) {
    bool is_page = entry.x == ENTRY_EMPTY_PAGE;
    int inside = is_page ? PAGE_SIDE - 1 : 0;
    int margin = is_page ? int(entry.y) * PAGE_SIDE + FLOOD_REACH : int(entry.y);
    return Cells(((brick & ~inside) - margin) * (ivec3(1) << shift), (((brick | inside) + (margin + 1)) << shift) - 1);
}

// The box around the solid cells of a brick that is not empty.
Cells solid_cells_of(ivec3 brick, uvec2 entry, ivec3 shift) {
    ivec2 corners = entry.x == ENTRY_SOLID ? ivec2(0, 511) : ivec2(entry.y, entry.y >> DETAIL_HIGH_SHIFT);
    return Cells((brick << shift) + cell_at_place(corners.x, shift),
                 (brick << shift) + cell_at_place(corners.y, shift));
}

// Any cell, the border included.
bool grid_is_solid(Grid grid, ivec3 cell) {
    if (!grid_contains(grid, cell)) {
        return grid_has_solid_border(grid);
    }
    return entry_is_solid_at(grid_entry(grid, cell >> grid_shift(grid)), place_of(cell, grid_shift(grid)));
}

// The colour and, in the top byte, the material of a solid cell of a terrain.
uint grid_cell(Grid grid, ivec3 cell) {
    uvec2 entry = grid_entry(grid, cell >> grid_shift(grid));
    if (entry.x < FIRST_ADDRESS) {
        return entry.y;
    }
    uint bits = bitfieldExtract(entry.y, DETAIL_INDEX_SHIFT, 6);
    uint first_bit = uint(place_of(cell, grid_shift(grid))) * bits;
    uint word = record_word(entry.x + BRICK_WORDS + (first_bit >> 5));
    if (bits == 32u) {
        return word;
    }
    return record_word(entry.x + BRICK_WORDS * (1u + bits) + (word >> (first_bit & 31u) & ((1u << bits) - 1u)));
}

// Of a solid cell of any grid. A solid border has material 1.
uint grid_material(Grid grid, ivec3 cell) {
    if ((grid.flags & INSTANCE_IS_FIELD) != 0u) {
        return flags_material(grid.flags);
    }
    return grid_contains(grid, cell) ? grid_cell(grid, cell) >> 24 : 1u;
}
