/* The inside of the atlas, for this folder alone. */
#ifndef VXP_ATLAS_STATE_H
#define VXP_ATLAS_STATE_H

#include "atlas/atlas.h"
#include "atlas/heap.h"
#include "scene/scene.h"
#include "terrain/terrain.h"

/* The CPU keeps what it has written to the tables, but for the clearances, which only the GPU knows. */
typedef struct vxp_brick_copy {
    uint32_t head, detail;
    uint32_t words; /* The size of its record, or 0 if it has none. */
} vxp_brick_copy;

typedef struct vxp_page_copy {
    uint32_t head, detail;
    vxp_brick_copy *bricks; /* NULL if the page is one value. An empty one may still have a table. */
    bool is_listed;         /* In the atlas's `listed`, to be flooded. */
    bool is_table_stale, is_entry_stale;
    bool is_block_listed; /* The block of the directory that starts at this page is to be flooded. */
    bool is_incomplete;   /* Something of it found no room. */
} vxp_page_copy;

typedef struct vxp_grid_copy {
    vxp_ivec3 bricks, page_grid;
    vxp_ivec3 table_size; /* The bricks of a page, or of the whole grid if that is smaller. */
    uint32_t directory;   /* 0 while the grid is not in the atlas. */
    vxp_page_copy *pages;
    uint32_t field_records; /* The address of all the records of a flooded field. */
} vxp_grid_copy;

/* The part of an instance's texels that its moves do not change. */
typedef struct vxp_shape_copy {
    uint32_t size[3], flags;
    float scale;
} vxp_shape_copy;

/* An instance as the atlas last saw it. */
typedef struct vxp_instance_copy {
    uint64_t id; /* 0 for none. */
    uint64_t layers;
    uint64_t added_in; /* The sync that copied all its cells. */
    bool casts_shadows, is_incomplete;
    vxp_shape_copy shape;
    vxp_pose tick_pose, drawn_pose;
    vxp_bounds tick_bounds, drawn_bounds;
    vxp_grid_copy grid;
} vxp_instance_copy;

/* Runs of texels and flood jobs that are waiting to go to the GPU together. */
typedef struct vxp_atlas_batch {
    uint32_t *words;
    WriteJob *jobs;
    FloodJob *floods;
    uint32_t word_count, job_count, flood_count;
    vxp_buffer upload, flood_jobs;
    const vxp_kernel *write, *flood;
} vxp_atlas_batch;

struct vxp_atlas {
    vxp_world *world;
    vxp_heap heaps[ATLAS_TEXTURES];
    vxp_atlas_batch batch;
    const vxp_kernel *copy_field;
    vxp_instance_copy *instances;
    size_t instance_capacity;
    bool has_scene;   /* The instances and nodes are in step with the scene, but for its lists of changes. */
    uint64_t cursor;  /* The revision of the cells that it has seen. */
    uint32_t *listed; /* Pages of the grid that is being updated. */
    size_t listed_count, listed_capacity;
    vxp_disturbance_log tick_log, picture_log;
    uint64_t overflows;
    uint64_t syncs;
    uint64_t retry_in, retry_interval; /* The sync that will try again what found no room, and the wait before it. */
};

/* batch.c. No two runs of one sync may overlap, since a batch's runs are written in any order.
 * Creating only orders the kernels, and the caller awaits them. */
vxp_result vxp_batch_create(vxp_atlas *atlas);
void vxp_batch_destroy(vxp_atlas *atlas);
/* Room for a run of at most VXP_MAX_RUN_TEXELS, valid until the next call for the batch. */
uint32_t *vxp_batch_write(vxp_atlas *atlas, uint32_t texture, uint32_t address, uint32_t texels);
/* The flood comes after all the runs so far. */
void vxp_batch_flood(vxp_atlas *atlas, FloodJob job);
void vxp_batch_send(vxp_atlas *atlas);

enum { VXP_MAX_RUN_TEXELS = 1024 };

/* grid.c: the directory and the tables of a terrain or a field. Functions that return false found no room. */
bool vxp_grid_copy_create(vxp_atlas *atlas, vxp_grid_copy *grid, vxp_ivec3 bricks);
void vxp_grid_copy_release(vxp_atlas *atlas, vxp_grid_copy *grid);
void vxp_page_copy_drop_bricks(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page);
bool vxp_page_copy_give_table(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page);
void vxp_page_copy_drop_table(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page, uint32_t head,
                              uint32_t detail);
void vxp_page_copy_list(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page);
/* Writes and floods the listed pages. A new grid's directory is written whole. */
void vxp_grid_copy_send(vxp_atlas *atlas, const vxp_grid_copy *grid, bool is_new);
void vxp_grid_copy_flood(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_ivec3 block, bool is_directory);
void vxp_grid_copy_validate(const vxp_atlas *atlas, const vxp_grid_copy *grid);

static inline vxp_page_copy *vxp_page_copy_at(const vxp_grid_copy *grid, vxp_ivec3 page) {
    return &grid->pages[vxp_grid_place(grid->page_grid, page)];
}

/* cells.c: a terrain's cells. These return whether everything found room. */
bool vxp_atlas_add_terrain(vxp_atlas *atlas, vxp_instance_copy *copy, const vxp_terrain_state *terrain);
bool vxp_atlas_update_terrain(vxp_atlas *atlas, vxp_instance_copy *copy, const vxp_terrain_state *terrain,
                              bool is_retry);

/* field.c */
bool vxp_atlas_add_field(vxp_atlas *atlas, vxp_instance_copy *copy, vxp_ivec3 size, bool is_2d);

/* instances.c. `blend` is that of a picture, or negative for a tick. */
void vxp_atlas_update_instance(vxp_atlas *atlas, uint32_t index, float blend);
void vxp_atlas_write_node(vxp_atlas *atlas, uint32_t index);

/* Logs a change of solidity in some cells of a grid. */
void vxp_atlas_disturb_cells(vxp_atlas *atlas, uint32_t index, vxp_region cells, float cell_size);

/* Counts an overflow, and has the instance, which may be NULL, tried again. */
void vxp_atlas_note_overflow(vxp_atlas *atlas, vxp_instance_copy *copy);

#endif
