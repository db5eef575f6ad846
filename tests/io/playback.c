#include "io/playback.h"

playback playback_start(vxp_world *world, const vxp_vat_asset *asset) {
    playback player = {.world = world, .frame_rate = asset->data.frame_rate};
    vxp_vat_data data = asset->data;
    data.clip_count = 0;
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &data;
    vxp_vat_info info;
    assert_ok(world, vxp_mesh_create(world, &asset->mesh, &desc.source));
    assert_ok(world, vxp_vat_create(world, &desc, &player.vat));
    assert_ok(world, vxp_vat_get_info(world, player.vat, &info));
    player.mesh = info.mesh;
    return player;
}

posed_corner *playback_read_mesh(vxp_world *world, vxp_mesh mesh) {
    vxp_mesh_info info;
    assert_ok(world, vxp_mesh_get_info(world, mesh, &info));
    vxp_vec3 *vectors = test_allocate(info.vertex_count, 2 * sizeof *vectors);
    uint32_t *indices = test_allocate(info.triangle_count, 3 * sizeof *indices);
    posed_corner *corners = test_allocate(info.triangle_count, 3 * sizeof *corners);
    assert_ok(world, vxp_mesh_read_wait(world, mesh, vectors, vectors + info.vertex_count, indices));
    for (uint32_t i = 0; i < 3 * info.triangle_count; i++) {
        memcpy(corners[i].position, &vectors[indices[i]], sizeof *vectors);
        memcpy(corners[i].normal, &vectors[info.vertex_count + indices[i]], sizeof *vectors);
    }
    free(vectors);
    free(indices);
    return corners;
}

posed_corner *playback_frame(const playback *player, double frame) {
    assert_ok(player->world, vxp_vat_update(player->world, player->vat, frame / player->frame_rate));
    return playback_read_mesh(player->world, player->mesh);
}

float playback_distance(const float a[3], const float b[3]) {
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}
