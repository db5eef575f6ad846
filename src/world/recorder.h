/* A recorder's two sources. Each capture either adds a whole frame or changes nothing. */
#ifndef VXP_WORLD_RECORDER_H
#define VXP_WORLD_RECORDER_H

#include "base/world_state.h"

#include <voxphys/recorder.h>
#include <voxphys/report.h>

typedef struct vxp_mesh_recording {
    vxp_mesh_desc mesh; /* Its streams point into the arrays below. */
    vxp_vec3 *positions, *normals;
    size_t position_capacity, normal_capacity;
    uint32_t *indices;
    void *uvs, *colors;
} vxp_mesh_recording;

/* A particle, from its first capture to its latest. */
typedef struct vxp_recorded_piece {
    vxp_vec3 first_position;
    vxp_particle latest;
    uint32_t latest_frame;
} vxp_recorded_piece;

typedef struct vxp_recorded_pose {
    vxp_pose pose;
    uint32_t frame, piece;
} vxp_recorded_pose;

typedef struct vxp_debris_recording {
    vxp_particle *particles; /* Of the capture under way. */
    uint32_t *slot_pieces;   /* By slot: its latest piece + 1, or 0. */
    vxp_recorded_piece *pieces;
    vxp_recorded_pose *poses;
    size_t particle_capacity, slot_capacity, piece_capacity, pose_capacity, piece_count, pose_count;
    uint64_t latest_tick;
    void *asset_memory; /* Behind the last asset that was handed out. */
} vxp_debris_recording;

typedef struct vxp_recorder_state {
    vxp_recorder_desc desc;
    uint32_t frame_count;
    vxp_mesh_recording mesh;
    vxp_debris_recording debris;
} vxp_recorder_state;

/* Refuses one more frame of that many tracks if it would be past what a VAT holds. */
vxp_result vxp_recorder_check_room(vxp_world *world, const vxp_recorder_state *recorder, size_t tracks);

vxp_result vxp_debris_recording_capture(vxp_world *world, vxp_recorder_state *recorder);
vxp_result vxp_debris_recording_build(vxp_world *world, vxp_recorder_state *recorder, vxp_vat_asset *asset);

#endif
