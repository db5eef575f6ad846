/* The hills that the game-like cases share: a shallow bowl with waves, in cells of 0.1 m, centred on the origin. */
#ifndef BENCH_HILLS_H
#define BENCH_HILLS_H

#include "bench.h"

/* 512x128x512 cells, or for a smaller run fewer and larger cells over the same 51 m. */
vxp_terrain bench_hills(bench *run, uint64_t layers);

/* Rolling country of this many cells of 0.1 m, whose surface cells each have a colour of their own. */
vxp_terrain bench_country(bench *run, vxp_ivec3 size);
float bench_country_height(vxp_ivec3 size, float x, float z);

/* A 1080p screen with a renderer and a desc for it. */
typedef struct bench_picture {
    bench_screen screen;
    vxp_renderer renderer;
    vxp_draw_desc desc;
} bench_picture;

void bench_picture_create(bench *run, bench_picture *picture, vec3 eye, vec3 target);
void bench_picture_create_lit(bench *run, bench_picture *picture, vec3 eye, vec3 target, vxp_lighting lighting);
void bench_picture_clear(bench *run, void *picture, int round);
void bench_picture_draw(bench *run, void *picture, int round);

/* Notes `pixels_covered`. */
void bench_picture_note_coverage(bench *run, const bench_picture *picture);

/* Saves what has been drawn as NAME.bmp, if the run has a folder for pictures. */
void bench_picture_save(const bench *run, const bench_picture *picture, const char *name);

#endif
