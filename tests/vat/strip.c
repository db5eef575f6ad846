#include "vat/strip.h"

#include <cglm/quat.h>

static vxp_vec3 random_vector(uint64_t *seed, bool is_unit) {
    vec3 v;
    for (int i = 0; i < 3; i++) {
        v[i] = test_random_range(seed, -2.0f, 2.0f);
    }
    glm_vec3_scale(v, is_unit ? 1.0f / glm_vec3_norm(v) : 1.0f, v);
    return (vxp_vec3){v[0], v[1], v[2]};
}

vxp_vat_asset *strip_asset(vxp_vat_kind kind) {
    static test_vertex vertices[STRIP_VERTICES];
    static uint32_t tracks[STRIP_VERTICES];
    static vxp_vec3 positions[STRIP_KEYS], normals[STRIP_KEYS], pivots[STRIP_TRACKS];
    static vxp_quat rotations[STRIP_KEYS];
    static float scales[STRIP_KEYS];
    static vxp_vat_asset asset;
    uint64_t seed = 5;
    for (uint32_t i = 0; i < STRIP_VERTICES; i++) {
        vertices[i].position = random_vector(&seed, false);
        vertices[i].normal = random_vector(&seed, true);
        tracks[i] = i * 13 % STRIP_TRACKS;
        pivots[tracks[i]] = random_vector(&seed, false);
    }
    for (size_t key = 0; key < STRIP_KEYS; key++) {
        positions[key] = random_vector(&seed, false);
        normals[key] = random_vector(&seed, true);
        const float angle = test_random_range(&seed, 0.0f, 6.28f), sine = sinf(angle);
        rotations[key] = (vxp_quat){normals[key].x * sine, normals[key].y * sine, normals[key].z * sine, cosf(angle)};
        scales[key] = key % 9 == 0 ? 0.0f : test_random_range(&seed, 0.5f, 1.5f);
    }
    asset = (vxp_vat_asset){vxp_mesh_desc_default(), vxp_vat_data_default()};
    asset.mesh.vertex_count = asset.data.vertex_count = STRIP_VERTICES;
    asset.mesh.triangle_count = STRIP_VERTICES / 3;
    asset.mesh.positions = (vxp_stream){.data = vertices, .stride = sizeof *vertices};
    asset.mesh.normals = (vxp_stream){.data = vertices, .offset = sizeof(vxp_vec3), .stride = sizeof *vertices};
    asset.data.kind = kind;
    asset.data.frame_count = STRIP_FRAMES;
    asset.data.track_count = STRIP_TRACKS;
    asset.data.tracks = tracks;
    asset.data.positions = positions;
    asset.data.normals = normals;
    asset.data.rotations = rotations;
    asset.data.scales = scales;
    asset.data.pivots = pivots;
    return &asset;
}

vxp_vat_desc strip_desc(vxp_world *world, const vxp_vat_asset *asset) {
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &asset->data;
    assert_ok(world, vxp_mesh_create(world, &asset->mesh, &desc.source));
    return desc;
}

static vxp_vec3 combine(vxp_vec3 a, float a_weight, vxp_vec3 b, float b_weight) {
    return (vxp_vec3){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                      a.z * a_weight + b.z * b_weight};
}

/* Turns by `a`, and then by a share of the short way from `a` to `b`, through axis and angle. */
static vxp_vec3 turn_between(vxp_quat a, vxp_quat b, float share, vxp_vec3 vector) {
    versor from = {a.x, a.y, a.z, a.w}, to = {b.x, b.y, b.z, b.w}, back, step;
    glm_quat_conjugate(from, back);
    glm_quat_mul(to, back, step);
    glm_vec4_scale(step, step[3] < 0.0f ? -1.0f : 1.0f, step);
    vec3 turned;
    glm_quat_rotatev(from, (vec3){vector.x, vector.y, vector.z}, turned);
    if (glm_vec3_norm(step) > 1e-6f) {
        glm_vec3_rotate(turned, share * 2.0f * atan2f(glm_vec3_norm(step), step[3]), step);
    }
    return (vxp_vec3){turned[0], turned[1], turned[2]};
}

test_vertex strip_oracle(const vxp_vat_asset *asset, uint32_t vertex, uint32_t first, uint32_t second, float share) {
    const vxp_vat_data *data = &asset->data;
    const test_vertex rest = ((const test_vertex *)asset->mesh.positions.data)[vertex];
    const uint32_t track = data->tracks[vertex], a = first * data->track_count + track,
                   b = second * data->track_count + track;
    share = data->kind == VXP_VAT_FLUID ? 0.0f : share;
    const vxp_vec3 moved = combine(data->positions[a], 1.0f - share, data->positions[b], share);
    if (data->kind == VXP_VAT_RIGID) {
        const vxp_vec3 arm = combine(rest.position, 1.0f, data->pivots[track], -1.0f);
        const float scale = data->scales[a] * (1.0f - share) + data->scales[b] * share;
        return (test_vertex){
            combine(moved, 1.0f, turn_between(data->rotations[a], data->rotations[b], share, arm), scale),
            turn_between(data->rotations[a], data->rotations[b], share, rest.normal)};
    }
    const vxp_vec3 n =
        data->normals != NULL ? combine(data->normals[a], 1.0f - share, data->normals[b], share) : rest.normal;
    return (test_vertex){combine(moved, 1.0f, rest.position, data->kind == VXP_VAT_OFFSETS ? 1.0f : 0.0f),
                         combine(n, 1.0f / sqrtf(n.x * n.x + n.y * n.y + n.z * n.z), n, 0.0f)};
}

test_vertex *strip_read(vxp_world *world, vxp_vat vat) {
    vxp_vat_info info;
    vxp_mesh_info mesh;
    assert_ok(world, vxp_vat_get_info(world, vat, &info));
    assert_ok(world, vxp_mesh_get_info(world, info.mesh, &mesh));
    vxp_vec3 *streams = test_allocate(mesh.vertex_count, 2 * sizeof *streams);
    assert_ok(world, vxp_mesh_read_wait(world, info.mesh, streams, streams + mesh.vertex_count, NULL));
    test_vertex *vertices = test_allocate(mesh.vertex_count, sizeof *vertices);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        vertices[i] = (test_vertex){streams[i], streams[mesh.vertex_count + i]};
    }
    free(streams);
    return vertices;
}

void assert_same_vertex(test_vertex actual, test_vertex expected) {
    assert_near(actual.position.x, expected.position.x, 1e-3);
    assert_near(actual.position.y, expected.position.y, 1e-3);
    assert_near(actual.position.z, expected.position.z, 1e-3);
    assert_near(actual.normal.x, expected.normal.x, 2e-3);
    assert_near(actual.normal.y, expected.normal.y, 2e-3);
    assert_near(actual.normal.z, expected.normal.z, 2e-3);
}
