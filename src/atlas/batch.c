/* Gathers all that a sync changes, so that one upload and one dispatch take it to the textures, and one more floods. */
#include "atlas/state.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"

#include <string.h>

/* Words of texels and of jobs together: 1 MiB. */
#define BATCH_WORDS (1u << 18)
#define MAX_JOBS 8192u
#define MAX_FLOODS 2048u
#define JOB_WORDS ((uint32_t)(sizeof(WriteJob) / sizeof(uint32_t)))

/* Runs that follow each other are joined up to this many texels, which one group writes quickly. */
#define JOINED_TEXELS 256u

static const uint32_t texel_words[ATLAS_TEXTURES] = {
    [ATLAS_NODES] = 4, [ATLAS_INSTANCES] = 4, [ATLAS_TABLES] = 2, [ATLAS_RECORDS] = 1};

vxp_result vxp_batch_create(vxp_atlas *atlas) {
    vxp_world *world = atlas->world;
    vxp_atlas_batch *batch = &atlas->batch;
    batch->words = vxp_allocate(world, BATCH_WORDS, sizeof *batch->words);
    batch->jobs = vxp_allocate(world, MAX_JOBS, sizeof *batch->jobs);
    batch->floods = vxp_allocate(world, MAX_FLOODS, sizeof *batch->floods);
    if (batch->words == NULL || batch->jobs == NULL || batch->floods == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_buffer_create(world->gpu, "atlas uploads", BATCH_WORDS * sizeof(u32), NULL, &batch->upload));
    VXP_TRY(vxp_buffer_create(world->gpu, "atlas flood jobs", MAX_FLOODS * sizeof(FloodJob), NULL, &batch->flood_jobs));
    VXP_TRY(vxp_kernel_order(world->gpu, "atlas/write.comp", "", &batch->write));
    return vxp_kernel_order(world->gpu, "atlas/flood.comp", "", &batch->flood);
}

void vxp_batch_destroy(vxp_atlas *atlas) {
    vxp_release(atlas->world, atlas->batch.words);
    vxp_release(atlas->world, atlas->batch.jobs);
    vxp_release(atlas->world, atlas->batch.floods);
    vxp_buffer_destroy(atlas->world->gpu, &atlas->batch.upload);
    vxp_buffer_destroy(atlas->world->gpu, &atlas->batch.flood_jobs);
}

static void send_runs(vxp_atlas *atlas) {
    vxp_atlas_batch *batch = &atlas->batch;
    if (batch->job_count == 0) {
        return;
    }
    const WriteParams params = {.job_count = batch->job_count, .first_job_word = batch->word_count};
    vxp_dispatch run = {.kernel = batch->write, VXP_PARAMS(params), .buffers = {batch->upload}};
    for (size_t i = 0; i < ATLAS_TEXTURES; i++) {
        run.images[i] = atlas->heaps[i].texture;
    }
    memcpy(batch->words + batch->word_count, batch->jobs, batch->job_count * sizeof *batch->jobs);
    const size_t bytes = (batch->word_count + (size_t)batch->job_count * JOB_WORDS) * sizeof(u32);
    vxp_buffer_write(atlas->world->gpu, batch->upload, 0, bytes, batch->words);
    vxp_run(atlas->world->gpu, &run, batch->job_count);
    batch->word_count = batch->job_count = 0;
}

void vxp_batch_send(vxp_atlas *atlas) {
    vxp_atlas_batch *batch = &atlas->batch;
    send_runs(atlas);
    if (batch->flood_count > 0) {
        const FloodParams params = {.job_count = batch->flood_count};
        const vxp_dispatch run = {.kernel = batch->flood,
                                  VXP_PARAMS(params),
                                  .buffers = {batch->flood_jobs},
                                  .images = {[ATLAS_TABLES] = atlas->heaps[ATLAS_TABLES].texture}};
        vxp_buffer_write(atlas->world->gpu, batch->flood_jobs, 0, batch->flood_count * sizeof(FloodJob), batch->floods);
        vxp_run(atlas->world->gpu, &run, batch->flood_count);
        batch->flood_count = 0;
    }
}

uint32_t *vxp_batch_write(vxp_atlas *atlas, uint32_t texture, uint32_t address, uint32_t texels) {
    VXP_ASSERT(texels <= VXP_MAX_RUN_TEXELS && address + texels <= atlas->heaps[texture].capacity);
    vxp_atlas_batch *batch = &atlas->batch;
    const uint32_t words = texels * texel_words[texture];
    if (batch->job_count == MAX_JOBS || batch->word_count + words + (batch->job_count + 1) * JOB_WORDS > BATCH_WORDS) {
        send_runs(atlas);
    }
    WriteJob *last = &batch->jobs[batch->job_count > 0 ? batch->job_count - 1 : 0];
    if (batch->job_count > 0 && last->texture_index == texture && last->address + last->texel_count == address &&
        last->texel_count + texels <= JOINED_TEXELS) {
        last->texel_count += texels;
    } else {
        batch->jobs[batch->job_count++] = (WriteJob){texture, address, texels, batch->word_count};
    }
    batch->word_count += words;
    return batch->words + batch->word_count - words;
}

void vxp_batch_flood(vxp_atlas *atlas, FloodJob job) {
    if (atlas->batch.flood_count == MAX_FLOODS) {
        vxp_batch_send(atlas);
    }
    atlas->batch.floods[atlas->batch.flood_count++] = job;
}
