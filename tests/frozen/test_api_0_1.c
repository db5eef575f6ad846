/* Calls every public function of version 0.1, as a program written against it would. DO NOT EDIT THE CALLS: if this
 * file stops compiling or passing, the API has broken. Only the GL context comes from the project's host code. */
#define _XOPEN_SOURCE 700

#include <voxphys/io.h>
#include <voxphys/voxphys.h>

#include "host/context.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static vxp_world *world;
static vxp_error error;

static void expect(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n%s\n%s\n", line, text, vxp_world_error(world), error.message);
        exit(1);
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == VXP_OK)
#define ARRIVES(poll) (glFinish(), OK(poll))

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const vxp_vec3 above = {8.0f, 12.0f, 0.5f}, down = {0.0f, -20.0f, 0.0f};

/* 16 by 16, with a floor 4 high. */
static vxp_terrain make_terrain(void) {
    vxp_cell cells[16 * 4];
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
        cells[i] = (vxp_cell){200, 100, 50, 1};
    }
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){16, 16, 1};
    vxp_terrain terrain;
    OK(vxp_terrain_create(world, &desc, &terrain));
    OK(vxp_terrain_write(world, terrain, (vxp_region){{0, 0, 0}, {16, 4, 1}}, cells));
    OK(vxp_terrain_set_pose(world, terrain, vxp_pose_at((vxp_vec3){0.0f, 0.0f, 0.0f})));
    OK(vxp_terrain_read(world, terrain, (vxp_region){{0, 4, 0}, {1, 1, 1}}, cells));
    EXPECT(cells[0].material == 0);
    return terrain;
}

static void query(vxp_terrain terrain) {
    vxp_hit hit;
    vxp_cell cell;
    bool overlaps = true;
    OK(vxp_terrain_get_cell(world, terrain, (vxp_vec3){1.5f, 1.5f, 0.5f}, &cell));
    EXPECT(cell.r == 200);
    OK(vxp_terrain_find_nearest(world, terrain, above, 10.0f, &hit));
    EXPECT(hit.found && fabsf(hit.distance - 8.0f) < 0.01f);
    OK(vxp_terrain_cast_ray(world, terrain, above, down, &hit));
    EXPECT(fabsf(hit.point.y - 4.0f) < 0.01f && hit.normal.y == 1.0f);
    OK(vxp_terrain_cast_sphere(world, terrain, above, 1.0f, down, &hit));
    EXPECT(fabsf(hit.distance - 7.0f) < 0.05f);
    OK(vxp_terrain_cast_capsule(world, terrain, (vxp_capsule){above, above, 2.0f}, down, &hit));
    EXPECT(fabsf(hit.distance - 6.0f) < 0.05f);
    OK(vxp_terrain_overlap(world, terrain, (vxp_capsule){above, above, 1.0f}, &overlaps));
    EXPECT(!overlaps);
    const vxp_outline *outlines = NULL;
    size_t count = 0;
    OK(vxp_terrain_trace_outlines(world, terrain, (vxp_region){{0, 0, 0}, {16, 16, 1}}, 0.1f, &outlines, &count));
    EXPECT(count == 1 && outlines[0].is_loop);
    const vxp_mover_desc desc = vxp_mover_desc_default();
    vxp_mover mover = {.position = above, .velocity = down};
    OK(vxp_mover_step(world, terrain, &desc, 1.0f, &mover));
    EXPECT(mover.is_grounded);
}

static uint64_t hash_of(vxp_terrain terrain) {
    uint64_t hash = 0;
    OK(vxp_terrain_hash(world, terrain, &hash));
    return hash;
}

static void edit_and_save(vxp_terrain terrain) {
    uint8_t bytes[4096];
    size_t size = 0;
    vxp_terrain twin = {0};
    OK(vxp_terrain_save(world, terrain, bytes, sizeof bytes, &size));
    OK(vxp_terrain_load(world, bytes, size, &twin));
    vxp_edit_desc edit = vxp_edit_desc_default();
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    vxp_edit_report report;
    explosion.center.x = 16.0f;
    OK(vxp_terrain_serialize_edit(world, terrain, &edit, bytes, VXP_EDIT_BYTES, &size));
    OK(vxp_terrain_edit(world, terrain, &edit, NULL, &report));
    OK(vxp_terrain_replay(world, twin, bytes, size, NULL, NULL));
    OK(vxp_terrain_serialize_explosion(world, terrain, &explosion, bytes, VXP_EDIT_BYTES, &size));
    OK(vxp_terrain_explode(world, terrain, &explosion, NULL, NULL));
    OK(vxp_terrain_replay(world, twin, bytes, size, NULL, NULL));
    EXPECT(report.removed_cells == 1 && hash_of(twin) == hash_of(terrain));
    OK(vxp_terrain_save_file(world, terrain, "a.save"));
    OK(vxp_terrain_save(world, terrain, bytes, sizeof bytes, &size));
    OK(vxp_terrain_restore(world, twin, bytes, size));
    OK(vxp_terrain_restore_file(world, twin, "a.save"));
    OK(vxp_terrain_destroy(world, twin));
    OK(vxp_terrain_load_file(world, "a.save", &twin));
    vxp_terrain_info info;
    OK(vxp_terrain_get_info(world, twin, &info));
    EXPECT(info.solid_cells == 62);
    OK(vxp_terrain_destroy(world, twin));
}

/* 4 by 4, with red at 1 in one texel and at 0.25 in the rest. */
static GLuint make_texture(void) {
    float texels[16];
    for (int i = 0; i < 16; i++) {
        texels[i] = i == 0 ? 1.0f : 0.25f;
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 4, 4, 0, GL_RED, GL_FLOAT, texels);
    return texture;
}

static void use_fields(vxp_terrain terrain) {
    vxp_field_desc desc = vxp_field_desc_default();
    desc.size = (vxp_ivec3){4, 4, 1};
    vxp_flood_desc flood = vxp_flood_desc_default();
    flood.gl_texture = make_texture();
    vxp_field field;
    vxp_field_info info;
    float distance = 0.0f;
    OK(vxp_field_create(world, &desc, &field));
    OK(vxp_field_set_pose(world, field, vxp_pose_at(above)));
    OK(vxp_field_flood(world, field, &flood));
    OK(vxp_field_get_info(world, field, &info));
    OK(vxp_field_read_wait(world, field, (vxp_region){{3, 0, 0}, {1, 1, 1}}, &distance));
    EXPECT(fabsf(distance - 2.5f) < 0.001f && info.gl_texture != 0 && strlen(vxp_field_glsl()) > 0);
    OK(vxp_field_destroy(world, field));

    vxp_probe probe;
    vxp_field_sample sample;
    size_t count = 0;
    OK(vxp_terrain_get_field(world, terrain, &field));
    OK(vxp_probe_create(world, 1, &probe));
    OK(vxp_probe_request_samples(world, probe, field, &above, 1));
    ARRIVES(vxp_probe_poll_samples(world, probe, &sample, 1, &count));
    EXPECT(count == 1 && fabsf(sample.distance - 8.0f) < 0.75f);
    OK(vxp_probe_destroy(world, probe));
}

static vxp_launch_desc make_pool(void) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = desc.event_capacity = desc.request_capacity = 256;
    desc.is_2d = true;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.speed = (vxp_range){0.0f, 0.0f};
    const vxp_style_desc style = vxp_style_desc_default();
    OK(vxp_pool_create(world, &desc, &launch.pool));
    OK(vxp_pool_set_style(world, launch.pool, 0, &style));
    return launch;
}

static void throw_debris(vxp_terrain terrain, const vxp_launch_desc *launch) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose = vxp_pose_at(above);
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = 1;
    arrays.positions = &above;
    vxp_emitter emitter;
    OK(vxp_debris_emit(world, &emit, launch, 3));
    OK(vxp_debris_emit_arrays(world, &emit, launch, &arrays));
    OK(vxp_emitter_create(world, &emit, launch, 60.0f, &emitter));
    OK(vxp_emitter_set_pose(world, emitter, emit.pose));
    OK(vxp_emitter_set_rate(world, emitter, 0.0f));
    OK(vxp_world_flush(world));
    vxp_event events[64] = {0};
    size_t count = 0;
    for (int i = 0; i < 20; i++) {
        OK(vxp_world_step(world, 0.25));
        ARRIVES(vxp_pool_poll_events(world, launch->pool, events, 64, &count, NULL));
    }
    EXPECT(events[0].surface == VXP_SURFACE_FIELD);
    OK(vxp_emitter_destroy(world, emitter));

    vxp_pool_stats stats;

    vxp_particle particles[4];
    vxp_voxel_list rubble;
    OK(vxp_pool_get_stats_wait(world, launch->pool, &stats));
    EXPECT(stats.live == 4 && stats.field_hits > 0);
    OK(vxp_pool_get_stats(world, launch->pool, &stats));

    OK(vxp_pool_request_particles(world, launch->pool, 0, 0));
    ARRIVES(vxp_pool_poll_particles(world, launch->pool, particles, 4, &count));
    EXPECT(count == 4 && fabsf(particles[0].position.y - 4.05f) < 0.1f);
    OK(vxp_pool_read_wait(world, launch->pool, particles, 4, &count));
    OK(vxp_pool_hash_wait(world, launch->pool, &(uint64_t){0}));
    static uint8_t saved[1 << 16];
    size_t size = 0;
    OK(vxp_world_save_wait(world, saved, sizeof saved, &size));
    OK(vxp_pool_clear(world, launch->pool));
    OK(vxp_world_restore(world, saved, size));
    OK(vxp_pool_request_rubble(world, launch->pool, terrain));
    ARRIVES(vxp_pool_poll_rubble(world, launch->pool, &rubble));
    EXPECT(rubble.count > 0);
}

static void push_and_draw(vxp_pool pool) {
    const vxp_collider_desc ball = vxp_collider_desc_default();
    const vxp_force_desc wind = vxp_force_desc_default();
    const vxp_blast_desc blast = vxp_blast_desc_default();
    vxp_collider collider;
    vxp_force force;
    OK(vxp_collider_create(world, &ball, &collider));
    OK(vxp_collider_set_pose(world, collider, vxp_pose_at(down)));
    OK(vxp_collider_move(world, collider, vxp_pose_at(above)));
    OK(vxp_force_create(world, &wind, &force));
    OK(vxp_force_set(world, force, &wind));
    OK(vxp_debris_blast(world, &blast));
    OK(vxp_collider_destroy(world, collider));
    OK(vxp_force_destroy(world, force));

    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.1f, 0, 0, 0, 0, 1};
    const vxp_depth_view_desc view_desc = vxp_depth_view_desc_default();
    const vxp_renderer_desc renderer_desc = vxp_renderer_desc_default();
    vxp_capture_desc capture = vxp_capture_desc_default();
    vxp_draw_desc draw = vxp_draw_desc_default();
    draw.camera = capture.camera = vxp_camera_make(identity, projection, 4, 4);
    capture.source = VXP_DEPTH_TEXTURE;
    capture.gl_depth = make_texture();
    vxp_depth_view view;
    vxp_renderer renderer;
    vxp_pool_streams streams;
    OK(vxp_depth_view_create(world, &view_desc, &view));
    OK(vxp_depth_view_capture(world, view, &capture));
    OK(vxp_renderer_create(world, &renderer_desc, &renderer));
    OK(vxp_renderer_draw(world, renderer, &draw));
    OK(vxp_renderer_get_shadow_map(world, renderer, &(vxp_shadow_map){0}));
    OK(vxp_pool_get_streams(world, pool, &streams));
    EXPECT(streams.gl_buffers[0] != 0 && strlen(vxp_pool_glsl()) > 0);
    OK(vxp_depth_view_destroy(world, view));
    OK(vxp_renderer_destroy(world, renderer));
}

static void use_images(void) {
    vxp_image image;
    vxp_map map;
    vxp_file_kind kind;
    vxp_map_desc desc = vxp_map_desc_default();
    OK(vxp_image_save_png("a.png", &(vxp_image){2, 1, (uint8_t[8]){9, 9, 9, 255, 0, 0, 0, 255}}, &error));
    OK(vxp_image_save_exr("a.exr", 4, 4, 1, identity, &error));
    OK(vxp_file_get_kind("a.png", &kind, &error));
    OK(vxp_image_load("a.png", &image, &error));
    OK(vxp_map_desc_parse_rule(&desc, "non-black", &error));
    OK(vxp_map_load("a.png", &desc, &map, &error));
    EXPECT(kind == VXP_FILE_IMAGE && image.width == 2 && map.solid_cells == 1);
    vxp_image_free(&image);
    vxp_map_free(&map);
}

static vxp_mesh load_triangle(void) {
    static const char text[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    vxp_mesh_file file;
    OK(vxp_file_save("a.obj", text, strlen(text), &error));
    OK(vxp_mesh_file_load("a.obj", &file, &error));
    OK(vxp_mesh_file_set_texture(&file, "a.png", &error));
    const vxp_mesh_material material = vxp_mesh_material_default();
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.vertex_count = file.desc.vertex_count;
    desc.triangle_count = file.desc.triangle_count;
    desc.positions = file.desc.positions;
    desc.materials = &material;
    desc.material_count = 1;
    vxp_mesh mesh;
    vxp_mesh_info info;
    OK(vxp_mesh_create(world, &desc, &mesh));
    OK(vxp_mesh_get_info(world, mesh, &info));
    EXPECT(info.triangle_count == 1);
    vxp_mesh_file_free(&file);
    return mesh;
}

static void use_voxels(vxp_mesh mesh, const vxp_launch_desc *launch) {
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.max_size = (vxp_ivec3){4, 4, 4};
    desc.capacity = 64;
    vxp_voxelize_desc voxelize = vxp_voxelize_desc_default();
    voxelize.mesh = mesh;
    vxp_voxels voxels;
    vxp_voxels_contents contents;
    vxp_voxel_list list;
    OK(vxp_voxels_create(world, &desc, &voxels));
    OK(vxp_voxels_set_pose(world, voxels, vxp_pose_at(above)));
    OK(vxp_voxels_voxelize(world, voxels, &voxelize));
    OK(vxp_voxels_request_contents(world, voxels));
    ARRIVES(vxp_voxels_poll_contents(world, voxels, &contents));
    OK(vxp_vox_save("a.vox", &contents.list, &error));
    OK(vxp_vox_load("a.vox", &list, &error));
    EXPECT(list.count >= 10 && list.count == contents.list.count);
    OK(vxp_voxels_set_list(world, voxels, &list, above, 0.1f));
    vxp_vox_free(&list);
    EXPECT(vxp_vox_load_memory("VOX?", 4, &list, NULL) == VXP_ERROR_FORMAT);
    const vxp_shatter_desc shatter = vxp_shatter_desc_default();
    OK(vxp_voxels_shatter(world, voxels, &shatter, launch));
    OK(vxp_voxels_read_wait(world, voxels, &contents));
    EXPECT(contents.list.count == 0);
    OK(vxp_voxels_destroy(world, voxels));
}

/* Two frames: flat, and dented by 1 along z at the origin. */
static void deform_and_bake(vxp_mesh mesh) {
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.source = mesh;
    vxp_displacement still = vxp_displacement_default();
    still.amplitude = 0.0f;
    vxp_deformer deformer;
    vxp_deformer_info info;
    OK(vxp_deformer_create(world, &desc, &deformer));
    OK(vxp_deformer_set_displacements(world, deformer, &still, 1));
    OK(vxp_deformer_get_info(world, deformer, &info));
    vxp_recorder_desc recording = vxp_recorder_desc_default();
    recording.mesh = info.mesh;
    vxp_recorder recorder;
    vxp_vat_asset asset;
    OK(vxp_recorder_create(world, &recording, &recorder));
    OK(vxp_recorder_capture_wait(world, recorder));
    OK(vxp_deformer_add_dent(world, deformer, (vxp_vec3){0.0f, 0.0f, 0.0f}, 0.5f, (vxp_vec3){0.0f, 0.0f, 1.0f}));
    OK(vxp_deformer_update(world, deformer, 1.0));
    OK(vxp_recorder_capture_wait(world, recorder));
    OK(vxp_recorder_get_asset(world, recorder, &asset));
    OK(vxp_vat_file_save(".", "a", &asset, &error));
    OK(vxp_deformer_clear_dents(world, deformer));
    OK(vxp_recorder_destroy(world, recorder));
    OK(vxp_deformer_destroy(world, deformer));
}

static void play_vat(void) {
    const vxp_vat_file_desc overrides = vxp_vat_file_desc_default();
    vxp_vat_file file;
    OK(vxp_vat_file_load("a-remap_info.json", &overrides, &file, &error));
    EXPECT(file.asset.data.kind == vxp_vat_data_default().kind && strlen(vxp_vat_glsl()) > 0);
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &file.asset.data;
    vxp_vat_instance instance = vxp_vat_instance_default();
    vxp_vat vat;
    vxp_vat_info info;
    vxp_vec3 positions[3];
    OK(vxp_mesh_create(world, &file.asset.mesh, &desc.source));
    OK(vxp_vat_create(world, &desc, &vat));
    vxp_vat_file_free(&file);
    OK(vxp_vat_find_clip(world, vat, "all", &instance.clip));
    OK(vxp_vat_set_instances(world, vat, 0, &instance, 1));
    OK(vxp_vat_update(world, vat, 0.5 / 30.0));
    OK(vxp_vat_get_info(world, vat, &info));
    OK(vxp_mesh_read_wait(world, info.mesh, positions, NULL, NULL));
    EXPECT(fabsf(positions[0].z - 0.5f) < 0.001f);
    OK(vxp_vat_destroy(world, vat));
    OK(vxp_mesh_destroy(world, desc.source));
}

static void use_world(void) {
    vxp_material_desc material = vxp_material_desc_default();
    vxp_world_info info;
    OK(vxp_material_set(world, 2, &material));
    OK(vxp_material_get(world, 2, &material));
    OK(vxp_world_set_gravity(world, (vxp_vec3){0.0f, -10.0f, 0.0f}));
    const vxp_terrain terrain = make_terrain();
    const vxp_launch_desc launch = make_pool();
    query(terrain);
    edit_and_save(terrain);
    use_fields(terrain);
    throw_debris(terrain, &launch);
    push_and_draw(launch.pool);
    use_images();
    const vxp_mesh mesh = load_triangle();
    use_voxels(mesh, &launch);
    deform_and_bake(mesh);
    play_vat();
    OK(vxp_pool_clear(world, launch.pool));
    OK(vxp_pool_destroy(world, launch.pool));
    EXPECT(strcmp(vxp_result_name(vxp_pool_clear(world, launch.pool)), "VXP_ERROR_HANDLE") == 0);
    OK(vxp_world_get_timings(world, &(vxp_timings){0}));
    OK(vxp_world_lose_context(world));
    OK(vxp_world_get_info(world, &info));
    EXPECT(info.tick == 300 && !info.has_gpu);
}

int main(void) {
    host_context host;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    desc.profile = true;
    EXPECT(host_context_open(&host, (host_context_desc){0}, &error));
    OK(vxp_world_create(&desc, &world, &error));
    char folder[] = "/tmp/voxphys-frozen-XXXXXX";
    EXPECT(mkdtemp(folder) != NULL && chdir(folder) == 0);
    use_world();
    EXPECT(glGetError() == GL_NO_ERROR);
    vxp_world_destroy(world);
    host_context_close(&host);
    const char *const files[] = {
        "a.save", "a.png", "a.exr", "a.obj", "a.vox", "a.glb", "a_vat.exr", "a_vnrm.exr", "a-remap_info.json"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        remove(files[i]);
    }
    return rmdir(folder);
}
