#include "game.h"

#include <string.h>

#define RING_SECONDS 1.0
#define AWAY_SECONDS 5.0

enum { AROUND = 64, ACROSS = 20 };

static const vxp_vec3 ring_center = {0.0f, 4.6f, 0.0f};

static const box props[] = {
    {{0.0f, -0.25f, 0.0f}, {7.0f, 0.25f, 5.5f}, {0.55f, 0.55f, 0.55f}},
    {{0.0f, 0.3f, 0.0f}, {3.0f, 0.3f, 2.6f}, {0.62f, 0.62f, 0.62f}},
    {{0.0f, 0.9f, -0.4f}, {2.0f, 0.3f, 1.6f}, {0.7f, 0.7f, 0.7f}},
    {{0.0f, 1.5f, -0.7f}, {1.0f, 0.3f, 0.8f}, {0.78f, 0.78f, 0.78f}},
    {{-5.0f, 1.5f, -3.5f}, {0.5f, 1.5f, 0.5f}, {0.7f, 0.7f, 0.7f}},
    {{5.0f, 1.5f, -3.5f}, {0.5f, 1.5f, 0.5f}, {0.7f, 0.7f, 0.7f}},
};

typedef struct vertex {
    vxp_vec3 position;
    uint8_t color[4];
} vertex;

static vxp_result create_ring(vxp_world *world, vxp_mesh *mesh) {
    vertex vertices[AROUND * ACROSS];
    uint16_t indices[AROUND * ACROSS][6];
    for (int i = 0; i < AROUND * ACROSS; i++) {
        const int slice = i / ACROSS;
        const float around = 2.0f * GLM_PIf * (float)slice / AROUND;
        const float across = 2.0f * GLM_PIf * (float)(i % ACROSS) / ACROSS;
        const float reach = 1.4f + 0.55f * cosf(across);
        vertices[i] = (vertex){{reach * cosf(around), ring_center.y + reach * sinf(around), 0.55f * sinf(across)},
                               {245, slice / 4 % 2 == 0 ? 70 : 170, 30, 255}};
        const uint16_t above = (uint16_t)(slice * ACROSS + (i + 1) % ACROSS);
        const uint16_t next = (uint16_t)((i + ACROSS) % (AROUND * ACROSS));
        const uint16_t next_above = (uint16_t)((above + ACROSS) % (AROUND * ACROSS));
        const uint16_t quad[6] = {(uint16_t)i, next, next_above, (uint16_t)i, next_above, above};
        memcpy(indices[i], quad, sizeof quad);
    }
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.vertex_count = AROUND * ACROSS;
    desc.triangle_count = 2 * AROUND * ACROSS;
    desc.positions = (vxp_stream){.data = vertices, .stride = sizeof(vertex)};
    desc.colors = (vxp_stream){.data = vertices, .offset = offsetof(vertex, color), .stride = sizeof(vertex)};
    desc.indices.data = indices;
    desc.index_format = VXP_INDEX_U16;
    return vxp_mesh_create(world, &desc, mesh);
}

vxp_result game_create(game *g, vxp_world *world, int width, int height) {
    *g = (game){.world = world};
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 1u << 16;
    pool.mask = 1; /* It passes through the tower and its floor, so the G-buffer alone holds it up. */
    TRY(vxp_pool_create(world, &pool, &g->pool));

    vxp_depth_view_desc view = vxp_depth_view_desc_default();
    view.width = width;
    view.height = height;
    TRY(vxp_depth_view_create(world, &view, &g->view));

    vxp_displacement wave = vxp_displacement_default();
    wave.axis = (vxp_vec3){0.3f, 1.0f, 0.0f};
    wave.wavelength = 1.5f;
    wave.speed = 2.0f;
    vxp_deformer_desc ring = vxp_deformer_desc_default();
    ring.displacements = &wave;
    ring.displacement_count = 1;
    TRY(create_ring(world, &ring.source));
    TRY(vxp_deformer_create(world, &ring, &g->ring));

    TRY(tower_create(&g->tower, world, &props[0], width, height));

    vxp_voxels_desc voxels = vxp_voxels_desc_default();
    voxels.max_size = (vxp_ivec3){32, 32, 32};
    voxels.capacity = 1u << 15;
    return vxp_voxels_create(world, &voxels, &g->voxels);
}

static vxp_result burst(const game *g) {
    vxp_deformer_info ring;
    TRY(vxp_deformer_get_info(g->world, g->ring, &ring));
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = ring.mesh;
    TRY(vxp_voxels_voxelize(g->world, g->voxels, &voxelize));

    vxp_shatter_desc hit = vxp_shatter_desc_default();
    hit.center = ring_center;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = g->pool;
    launch.speed = (vxp_range){1.0f, 4.0f};
    launch.scatter = 0.7f;
    launch.life = (vxp_range){4.5f, 6.0f};
    return vxp_voxels_shatter(g->world, g->voxels, &hit, &launch);
}

vxp_result game_update(game *g, double seconds) {
    g->time += seconds;
    g->ring_age += seconds;
    TRY(vxp_deformer_update(g->world, g->ring, g->time));
    if (g->ring_age >= RING_SECONDS) {
        g->ring_age = -AWAY_SECONDS;
        TRY(burst(g));
    }
    TRY(tower_update(&g->tower, seconds));
    return vxp_world_step(g->world, seconds);
}

static vxp_result hand_over_gbuffer(const game *g, const renderer *r) {
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = vxp_camera_make(r->view[0], r->projection[0], r->width, r->height);
    capture.source = VXP_DEPTH_TEXTURE;
    capture.gl_depth = r->depth;
    capture.normals = VXP_NORMALS_UNSIGNED;
    capture.gl_normals = r->normals;
    return vxp_depth_view_capture(g->world, g->view, &capture);
}

vxp_result game_draw_props(const game *g, const renderer *r) {
    for (size_t i = 0; i < sizeof props / sizeof *props; i++) {
        renderer_draw_box(r, &props[i]);
    }
    /* Before the ring and the debris are drawn, so that debris meets neither its own picture nor its parent's. */
    return hand_over_gbuffer(g, r);
}

vxp_result game_draw_destruction(const game *g, renderer *r) {
    if (g->ring_age >= 0.0) {
        vxp_deformer_info ring;
        vxp_mesh_info mesh;
        TRY(vxp_deformer_get_info(g->world, g->ring, &ring));
        TRY(vxp_mesh_get_info(g->world, ring.mesh, &mesh));
        renderer_draw_mesh(r, &mesh);
    }
    vxp_pool_streams streams;
    TRY(vxp_pool_get_streams(g->world, g->pool, &streams));
    renderer_draw_debris(r, &streams);
    return tower_draw(&g->tower, r);
}
