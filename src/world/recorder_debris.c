/* Records particles as rigid cubes. Poses are kept sparsely, since how many pieces there will be is not known. */
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "world/recorder.h"

#include <string.h>

enum { CUBE_VERTICES = 24, CUBE_INDICES = 36 };

typedef struct cube_vertex {
    vxp_vec3 position, normal;
    vxp_cell color;
} cube_vertex;

/* A slot can change hands between two captures; its new particle must not look like the old one leaping. */
static vxp_recorded_piece *find_piece(const vxp_recorder_state *recorder, const vxp_particle *particle, float seconds,
                                      float gravity) {
    const uint32_t number = recorder->debris.slot_pieces[particle->slot];
    if (number == 0) {
        return NULL;
    }
    vxp_recorded_piece *piece = &recorder->debris.pieces[number - 1];
    const vxp_particle *before = &piece->latest;
    const float speed = vxp_length(before->velocity) + vxp_length(particle->velocity) + gravity * seconds;
    const bool is_same =
        piece->latest_frame + 1 == recorder->frame_count && before->size == particle->size &&
        before->tag == particle->tag && memcmp(&before->cell, &particle->cell, sizeof before->cell) == 0 &&
        vxp_length(vxp_sub(particle->position, before->position)) <= 2.0f * (speed * seconds + particle->size);
    return is_same ? piece : NULL;
}

static vxp_result read_particles(vxp_world *world, vxp_recorder_state *recorder, size_t *count) {
    vxp_debris_recording *debris = &recorder->debris;
    VXP_TRY(vxp_reserve(world, &debris->particles, &debris->particle_capacity, 1, sizeof *debris->particles));
    VXP_TRY(vxp_pool_read_wait(world, recorder->desc.pool, debris->particles, debris->particle_capacity, count));
    if (*count > debris->particle_capacity) {
        VXP_TRY(vxp_reserve(world, &debris->particles, &debris->particle_capacity, *count, sizeof *debris->particles));
        VXP_TRY(vxp_pool_read_wait(world, recorder->desc.pool, debris->particles, debris->particle_capacity, count));
    }
    size_t slots = 0;
    for (size_t i = 0; i < *count; i++) {
        slots = VXP_MAX(slots, debris->particles[i].slot + (size_t)1);
    }
    return vxp_reserve(world, &debris->slot_pieces, &debris->slot_capacity, slots, sizeof *debris->slot_pieces);
}

vxp_result vxp_debris_recording_capture(vxp_world *world, vxp_recorder_state *recorder) {
    vxp_debris_recording *debris = &recorder->debris;
    vxp_world_info info;
    size_t count = 0, pieces = debris->piece_count;
    VXP_TRY(vxp_world_get_info(world, &info));
    VXP_TRY(read_particles(world, recorder, &count));
    const float seconds = (float)(info.tick - debris->latest_tick) * info.tick_time,
                gravity = vxp_length(world->desc.gravity);
    for (size_t i = 0; i < count; i++) {
        pieces += find_piece(recorder, &debris->particles[i], seconds, gravity) == NULL;
    }
    VXP_TRY(vxp_recorder_check_room(world, recorder, pieces));
    if (pieces > VXP_MAX_VERTICES / CUBE_VERTICES) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "%zu cubes exceed VXP_MAX_VERTICES; record fewer particles", pieces);
    }
    VXP_TRY(vxp_reserve(world, &debris->pieces, &debris->piece_capacity, pieces, sizeof *debris->pieces));
    VXP_TRY(
        vxp_reserve(world, &debris->poses, &debris->pose_capacity, debris->pose_count + count, sizeof *debris->poses));
    for (size_t i = 0; i < count; i++) {
        const vxp_particle *particle = &debris->particles[i];
        vxp_recorded_piece *piece = find_piece(recorder, particle, seconds, gravity);
        if (piece == NULL) {
            piece = &debris->pieces[debris->piece_count++];
            piece->first_position = particle->position;
            debris->slot_pieces[particle->slot] = (uint32_t)debris->piece_count;
        }
        piece->latest = *particle;
        piece->latest_frame = recorder->frame_count;
        debris->poses[debris->pose_count++] = (vxp_recorded_pose){
            {particle->position, particle->rotation}, recorder->frame_count, (uint32_t)(piece - debris->pieces)};
    }
    debris->latest_tick = info.tick;
    return VXP_OK;
}

static void build_cube(const vxp_recorded_piece *piece, uint32_t first_vertex, cube_vertex *vertices,
                       uint32_t *indices) {
    static const float corners[4][2] = {{-1.0f, -1.0f}, {1.0f, -1.0f}, {1.0f, 1.0f}, {-1.0f, 1.0f}};
    static const vxp_vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};
    static const uint32_t quad[6] = {0, 1, 2, 0, 2, 3};
    const vxp_cell cell = piece->latest.cell;
    for (uint32_t face = 0; face < 6; face++) {
        const vxp_vec3 normal = vxp_scale(axes[face % 3], face < 3 ? 1.0f : -1.0f);
        const vxp_vec3 across = axes[(face + 1) % 3], up = vxp_cross(normal, across);
        for (uint32_t i = 0; i < 4; i++) {
            const vxp_vec3 arm =
                vxp_add(normal, vxp_add(vxp_scale(across, corners[i][0]), vxp_scale(up, corners[i][1])));
            *vertices++ = (cube_vertex){vxp_add(piece->first_position, vxp_scale(arm, 0.5f * piece->latest.size)),
                                        normal,
                                        {cell.r, cell.g, cell.b, 255}};
        }
        for (uint32_t i = 0; i < 6; i++) {
            *indices++ = first_vertex + 4 * face + quad[i];
        }
    }
}

static void *take(char **memory, size_t bytes) {
    *memory += bytes;
    return *memory - bytes;
}

static void build_mesh(const vxp_debris_recording *debris, char **memory, vxp_vat_asset *asset) {
    const size_t count = debris->piece_count;
    cube_vertex *vertices = take(memory, count * CUBE_VERTICES * sizeof *vertices);
    uint32_t *tracks = take(memory, count * CUBE_VERTICES * sizeof *tracks);
    uint32_t *indices = take(memory, count * CUBE_INDICES * sizeof *indices);
    vxp_vec3 *pivots = take(memory, count * sizeof *pivots);
    for (size_t i = 0; i < count; i++) {
        build_cube(&debris->pieces[i], (uint32_t)i * CUBE_VERTICES, vertices + i * CUBE_VERTICES,
                   indices + i * CUBE_INDICES);
        pivots[i] = debris->pieces[i].first_position;
    }
    for (size_t i = 0; i < count * CUBE_VERTICES; i++) {
        tracks[i] = (uint32_t)(i / CUBE_VERTICES);
    }
    asset->mesh.vertex_count = asset->data.vertex_count = (uint32_t)count * CUBE_VERTICES;
    asset->mesh.triangle_count = (uint32_t)count * CUBE_INDICES / 3;
    asset->mesh.positions = (vxp_stream){.data = &vertices->position, .stride = sizeof *vertices};
    asset->mesh.normals = (vxp_stream){.data = &vertices->normal, .stride = sizeof *vertices};
    asset->mesh.colors = (vxp_stream){.data = &vertices->color, .stride = sizeof *vertices};
    asset->mesh.indices.data = indices;
    asset->data.tracks = tracks;
    asset->data.pivots = pivots;
}

/* Outside its life a piece has no size, and waits where it is born or stays where it died. */
static void build_keys(const vxp_debris_recording *debris, char **memory, vxp_vat_data *data) {
    const size_t count = debris->piece_count, keys = count * data->frame_count;
    vxp_vec3 *positions = take(memory, keys * sizeof *positions);
    vxp_quat *rotations = take(memory, keys * sizeof *rotations);
    float *scales = take(memory, keys * sizeof *scales);
    for (size_t key = 0; key < keys; key++) {
        const vxp_recorded_piece *piece = &debris->pieces[key % count];
        const bool has_died = key / count > piece->latest_frame;
        positions[key] = has_died ? piece->latest.position : piece->first_position;
        rotations[key] = has_died ? piece->latest.rotation : (vxp_quat){0.0f, 0.0f, 0.0f, 1.0f};
    }
    for (const vxp_recorded_pose *pose = debris->poses; pose < debris->poses + debris->pose_count; pose++) {
        const size_t key = pose->frame * count + pose->piece;
        positions[key] = pose->pose.position;
        rotations[key] = pose->pose.rotation;
        scales[key] = 1.0f;
    }
    data->kind = VXP_VAT_RIGID;
    data->track_count = (uint32_t)count;
    data->positions = positions;
    data->rotations = rotations;
    data->scales = debris->pose_count < keys ? scales : NULL;
}

vxp_result vxp_debris_recording_build(vxp_world *world, vxp_recorder_state *recorder, vxp_vat_asset *asset) {
    vxp_debris_recording *debris = &recorder->debris;
    VXP_REQUIRE(world, debris->piece_count > 0, "recorder has seen no debris yet; emit some, and capture again");
    const size_t piece_bytes = CUBE_VERTICES * (sizeof(cube_vertex) + sizeof(uint32_t)) +
                               CUBE_INDICES * sizeof(uint32_t) + sizeof(vxp_vec3) +
                               recorder->frame_count * (sizeof(vxp_vec3) + sizeof(vxp_quat) + sizeof(float));
    char *memory = vxp_allocate(world, debris->piece_count, piece_bytes);
    if (memory == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_release(world, debris->asset_memory);
    debris->asset_memory = memory;
    build_mesh(debris, &memory, asset);
    build_keys(debris, &memory, &asset->data);
    return VXP_OK;
}
