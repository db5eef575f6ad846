#include "io/playback.h"
#include "support/debris.h"
#include "support/shapes.h"

#include <cglm/quat.h>

#include <sys/stat.h>

enum { FRAMES = 8 };

static vxp_recorder create_recorder(vxp_world *world, vxp_mesh mesh, vxp_pool pool) {
    vxp_recorder_desc desc = vxp_recorder_desc_default();
    desc.mesh = mesh;
    desc.pool = pool;
    desc.frame_rate = 12.0f;
    vxp_recorder recorder;
    assert_ok(world, vxp_recorder_create(world, &desc, &recorder));
    return recorder;
}

/* `part` is the file, or "" for the folder, that the loader is pointed at. */
static vxp_vat_file save_and_load(const vxp_vat_asset *asset, const char *folder, const char *part) {
    const vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    vxp_vat_file file;
    assert_done(vxp_vat_file_save(test_scratch(folder).text, "take \xC3\xA9", asset, &test_error));
    assert_done(vxp_vat_file_load(test_scratch(part[0] != '\0' ? part : folder).text, &desc, &file, &test_error));
    assert_int_equal(file.warnings.count, 0);
    assert_int_equal(file.asset.data.frame_count, asset->data.frame_count);
    assert_int_equal(file.asset.mesh.triangle_count, asset->mesh.triangle_count);
    assert_near(file.asset.data.frame_rate, asset->data.frame_rate, 0.0);
    return file;
}

static void assert_same_poses(const posed_corner *expected, const playback *player, double frame, uint32_t triangles) {
    posed_corner *corners = playback_frame(player, frame);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        assert_near(playback_distance(corners[i].position, expected[i].position), 0.0, 2e-5);
        assert_near(playback_distance(corners[i].normal, expected[i].normal), 0.0, 3e-4);
    }
    free(corners);
}

static vxp_deformer create_wobbler(vxp_world *world, uint32_t cuts) {
    test_shape shape = {0};
    test_add_sheet(&shape, (vxp_vec3){0.0f, 1.0f, 0.0f}, (vxp_vec3){2.0f, 0.5f, 0.0f}, (vxp_vec3){0.0f, 1.0f, 3.0f},
                   cuts);
    const vxp_displacement wave = vxp_displacement_default();
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.source = test_shape_mesh(world, &shape);
    desc.displacements = &wave;
    desc.displacement_count = 1;
    test_shape_free(&shape);
    vxp_deformer deformer;
    assert_ok(world, vxp_deformer_create(world, &desc, &deformer));
    return deformer;
}

static void a_deforming_mesh_comes_back_from_memory_and_from_files(void **state) {
    vxp_world *world = *state;
    /* More vertices than a texture has columns. */
    const vxp_deformer deformer = create_wobbler(world, 95);
    vxp_deformer_info info;
    assert_ok(world, vxp_deformer_get_info(world, deformer, &info));
    const vxp_recorder recorder = create_recorder(world, info.mesh, (vxp_pool){0});
    posed_corner *truth[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(world, vxp_deformer_update(world, deformer, frame / 12.0));
        assert_ok(world, vxp_recorder_capture_wait(world, recorder));
        truth[frame] = playback_read_mesh(world, info.mesh);
    }
    vxp_vat_asset asset;
    assert_ok(world, vxp_recorder_get_asset(world, recorder, &asset));
    assert_true(asset.data.track_count > 8192);
    vxp_mesh_material material = vxp_mesh_material_default();
    material.pixels = (const uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8};
    material.width = 2;
    material.height = 1;
    material.wrap_v = VXP_WRAP_MIRROR;
    asset.mesh.materials = &material;
    asset.mesh.material_count = 1;

    vxp_vat_file file = save_and_load(&asset, "soft", "");
    assert_int_equal(file.layout, VXP_VAT_LAYOUT_OPENVAT);
    assert_memory_equal(file.asset.mesh.materials[0].pixels, material.pixels, 8);
    assert_int_equal(file.asset.mesh.materials[0].wrap_v, VXP_WRAP_MIRROR);
    assert_non_null(file.asset.mesh.uvs.data);
    const playback players[] = {playback_start(world, &asset), playback_start(world, &file.asset)};
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_same_poses(truth[frame], &players[0], frame, asset.mesh.triangle_count);
        assert_same_poses(truth[frame], &players[1], frame, asset.mesh.triangle_count);
        free(truth[frame]);
    }
    vxp_vat_file_free(&file);
}

/* Whether the cube's 36 corners are the particle's, going by their place in its own space. */
static bool is_cube_of(const posed_corner *corners, const vxp_particle *particle) {
    versor back = {-particle->rotation.x, -particle->rotation.y, -particle->rotation.z, particle->rotation.w};
    for (int i = 0; i < 36; i++) {
        const float *at = corners[i].position;
        vec3 local;
        glm_quat_rotatev(
            back, (vec3){at[0] - particle->position.x, at[1] - particle->position.y, at[2] - particle->position.z},
            local);
        glm_vec3_abs(local, local);
        if (!(playback_distance(local, (const float[]){particle->size / 2, particle->size / 2, particle->size / 2}) <
              1e-4f)) {
            return false;
        }
    }
    return true;
}

static void assert_shows_particles(const playback *player, uint32_t frame, uint32_t pieces, test_particles truth) {
    posed_corner *corners = playback_frame(player, frame);
    size_t shown = 0;
    for (const posed_corner *cube = corners; cube < corners + (size_t)36 * pieces; cube += 36) {
        size_t matches = 0;
        for (size_t i = 0; i < truth.count; i++) {
            matches += is_cube_of(cube, &truth.items[i]);
        }
        assert_int_equal(matches, playback_distance(cube[0].position, cube[2].position) > 0.0f);
        shown += matches;
    }
    assert_int_equal(shown, truth.count);
    free(corners);
}

static void burst(vxp_world *world, vxp_pool pool, size_t count, float x) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position.x = x;
    emit.half_extents = (vxp_vec3){1.0f, 1.0f, 1.0f};
    emit.size = (vxp_range){0.1f, 0.3f};
    emit.cells[0] = emit.cells[1] = (vxp_cell){255, 128, 0, 1};
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = pool;
    launch.life = (vxp_range){0.2f, 0.5f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, count));
}

static void debris_that_is_born_dies_and_is_recycled_comes_back(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(40);
    const vxp_pool pool = test_pool(world, &desc);
    const vxp_recorder recorder = create_recorder(world, (vxp_mesh){0}, pool);
    test_particles truth[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        burst(world, pool, frame % 2 == 1 ? 25 : 0, (float)frame);
        test_tick(world, 5);
        assert_ok(world, vxp_recorder_capture_wait(world, recorder));
        truth[frame] = test_read(world, pool);
    }
    vxp_vat_asset asset;
    assert_ok(world, vxp_recorder_get_asset(world, recorder, &asset));
    assert_int_equal(asset.data.track_count, 100);
    const vxp_vat_clip clip = {"a \"b\" \xFF", 1, 3, 7.5f, VXP_LOOP_PING_PONG};
    asset.data.clips = &clip;
    asset.data.clip_count = 1;

    vxp_vat_file file = save_and_load(&asset, "rigid", "rigid/take \xC3\xA9_data.json");
    assert_int_equal(file.layout, VXP_VAT_LAYOUT_HOUDINI_3);
    assert_string_equal(file.asset.data.clips[0].name, "a \"b\" _");
    assert_int_equal(file.asset.data.clips[0].loop, VXP_LOOP_PING_PONG);
    assert_near(((const float *)file.asset.mesh.colors.data)[1], 0.2158, 1e-4);
    const playback players[] = {playback_start(world, &asset), playback_start(world, &file.asset)};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        assert_shows_particles(&players[0], frame, 100, truth[frame]);
        assert_shows_particles(&players[1], frame, 100, truth[frame]);
        free(truth[frame].items);
    }
    posed_corner *between = playback_frame(&players[0], 2.4);
    assert_same_poses(between, &players[1], 2.4, asset.mesh.triangle_count);
    free(between);
    vxp_vat_file_free(&file);
}

static void a_twin_in_a_recycled_slot_is_a_new_piece(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &desc);
    const vxp_recorder recorder = create_recorder(world, (vxp_mesh){0}, pool);
    vxp_vat_asset asset;
    assert_refused(world, vxp_recorder_get_asset(world, recorder, &asset), VXP_ERROR_ARGUMENT, "no frames");
    for (int frame = 0; frame < 4; frame++) {
        if (frame % 2 == 0) {
            test_emit_one(world, pool, (vxp_vec3){(float)frame * 10.0f, 0.0f, 0.0f}, (vxp_vec3){1.0f, 0.0f, 0.0f},
                          0.1f);
        }
        test_tick(world, 2);
        assert_ok(world, vxp_recorder_capture_wait(world, recorder));
    }
    assert_ok(world, vxp_pool_destroy(world, pool));
    assert_refused(world, vxp_recorder_capture_wait(world, recorder), VXP_ERROR_HANDLE, "pool");
    assert_ok(world, vxp_recorder_get_asset(world, recorder, &asset));
    assert_int_equal(asset.data.track_count, 2);
    assert_memory_equal(asset.data.scales, ((const float[]){1, 0, 1, 0, 0, 1, 0, 1}), 8 * sizeof(float));
    assert_ok(world, vxp_recorder_destroy(world, recorder));
}

static void a_refused_save_leaves_the_old_export(void **state) {
    vxp_world *world = *state;
    vxp_deformer_info info;
    assert_ok(world, vxp_deformer_get_info(world, create_wobbler(world, 2), &info));
    const vxp_recorder recorder = create_recorder(world, info.mesh, (vxp_pool){0});
    vxp_vat_asset asset;
    assert_ok(world, vxp_recorder_capture_wait(world, recorder));
    assert_ok(world, vxp_recorder_get_asset(world, recorder, &asset));
    const test_path folder = test_scratch("old"), old = test_write_text("old/a_vat.exr", "precious");
    assert_int_equal(mkdir(test_scratch("old/.a-remap_info.json.new").text, 0700), 0);
    assert_failed(vxp_vat_file_save(folder.text, "a", &asset, &test_error), VXP_ERROR_FILE, "remap_info");
    assert_failed(vxp_vat_file_save(folder.text, "../a", &asset, &test_error), VXP_ERROR_ARGUMENT, "name");
    asset.data.track_count--;
    assert_failed(vxp_vat_file_save(folder.text, "a", &asset, &test_error), VXP_ERROR_ARGUMENT, "track_count");
    asset.data.kind = VXP_VAT_FLUID;
    assert_failed(vxp_vat_file_save(folder.text, "a", &asset, &test_error), VXP_ERROR_ARGUMENT, "fluid");
    char *text = test_read_file(old.text, NULL);
    assert_string_equal(text, "precious");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(a_deforming_mesh_comes_back_from_memory_and_from_files),
        gpu_test(debris_that_is_born_dies_and_is_recycled_comes_back),
        gpu_test(a_twin_in_a_recycled_slot_is_a_new_piece),
        gpu_test(a_refused_save_leaves_the_old_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
