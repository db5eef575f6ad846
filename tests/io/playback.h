/* Plays an asset on the GPU, and reads its poses corner by corner, so that vertex order does not matter. */
#ifndef TESTS_IO_PLAYBACK_H
#define TESTS_IO_PLAYBACK_H

#include "io/manifest.h"

typedef struct playback {
    vxp_world *world;
    vxp_vat vat;
    vxp_mesh mesh; /* The output. */
    float frame_rate;
} playback;

typedef struct posed_corner {
    float position[3], normal[3];
} posed_corner;

/* Ignores the asset's clips. */
playback playback_start(vxp_world *world, const vxp_vat_asset *asset);

/* Three a triangle. Release them with free(). */
posed_corner *playback_frame(const playback *player, double frame);
posed_corner *playback_read_mesh(vxp_world *world, vxp_mesh mesh);

float playback_distance(const float a[3], const float b[3]);

#endif
