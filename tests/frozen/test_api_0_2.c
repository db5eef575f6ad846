/* Calls every public function that version 0.2 added, as a program written against it would. DO NOT EDIT THE CALLS: if
 * this file stops compiling or passing, the API has broken. Only the GL context comes from the project's host code. */
#define _XOPEN_SOURCE 700

#include <voxphys/io.h>
#include <voxphys/voxphys.h>

#include "host/context.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GROUND_KEY = 1, CRATE_KEY, POOL_KEY, COLLIDER_KEY, FORCE_KEY, EMITTER_KEY };

static vxp_world *world;
static vxp_error error;
static unsigned char bytes[1 << 18];
static size_t size;

static void expect(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n%s\n%s\n", line, text, vxp_world_error(world), error.message);
        exit(1);
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == VXP_OK)

static const vxp_vec3 zero = {0.0f, 0.0f, 0.0f}, above = {3.0f, 3.0f, 3.0f}, down = {0.0f, -5.0f, 0.0f};

static void step(int ticks) {
    for (int i = 0; i < ticks; i++) {
        OK(vxp_world_step(world, 1.0 / 60.0));
    }
}

static uint64_t world_hash(void) {
    uint64_t hash = 0;
    OK(vxp_world_hash(world, &hash));
    return hash;
}

/* Solid, with cells of 0.1. */
static vxp_terrain make_block(uint64_t key, vxp_ivec3 cells, vxp_vec3 corner) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = cells;
    desc.cell_size = 0.1f;
    desc.key = key;
    desc.loose = VXP_LOOSE_FALL;
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.half_extents = (vxp_vec3){10.0f, 10.0f, 10.0f};
    fill.cell = (vxp_cell){200, 100, 50, 1};
    vxp_terrain terrain, found;
    OK(vxp_terrain_create(world, &desc, &terrain));
    OK(vxp_terrain_edit(world, terrain, &fill, NULL, NULL));
    OK(vxp_terrain_teleport(world, terrain, vxp_pose_at(corner)));
    OK(vxp_terrain_set_layers(world, terrain, 1));
    OK(vxp_world_find_terrain(world, key, &found));
    EXPECT(found.id == terrain.id);
    return terrain;
}

/* The ground's top is at y = 0.8. */
static void query(vxp_terrain ground) {
    vxp_hit hit;
    OK(vxp_world_cast_ray(world, above, down, VXP_ALL_LAYERS, &hit));
    EXPECT(hit.found && hit.terrain.id == ground.id && fabsf(hit.point.y - 0.8f) < 0.01f);
    OK(vxp_world_cast_sphere(world, above, 0.2f, down, VXP_ALL_LAYERS, &hit));
    EXPECT(fabsf(hit.distance - 2.0f) < 0.01f);
    OK(vxp_world_cast_capsule(world, (vxp_capsule){above, above, 0.4f}, down, VXP_ALL_LAYERS, &hit));
    EXPECT(fabsf(hit.distance - 1.8f) < 0.01f);
    OK(vxp_world_find_nearest(world, above, 2.5f, VXP_ALL_LAYERS, &hit));
    EXPECT(fabsf(hit.distance - 2.2f) < 0.01f);
    vxp_terrain overlapped[2];
    size_t count = 0;
    OK(vxp_world_overlap(world, (vxp_capsule){above, above, 2.3f}, VXP_ALL_LAYERS, overlapped, 2, &count));
    EXPECT(count == 1 && overlapped[0].id == ground.id);
    const vxp_mover_desc desc = vxp_mover_desc_default();
    vxp_mover mover = {.position = above, .velocity = down};
    OK(vxp_world_step_mover(world, &desc, 1.0f, VXP_ALL_LAYERS, &mover));
    EXPECT(mover.is_grounded);

    vxp_mass mass;
    const vxp_region *boxes = NULL;
    const vxp_changed_region *changes = NULL;
    OK(vxp_terrain_get_mass(world, ground, NULL, &mass));
    EXPECT(mass.cells == 12800 && fabsf(mass.center.y - 0.4f) < 0.001f);
    OK(vxp_terrain_get_boxes(world, ground, NULL, &boxes, &count));
    EXPECT(count == 1 && boxes[0].size.x == 40);
    OK(vxp_terrain_poll_changes(world, ground, &(uint64_t){0}, &changes, &count));
    EXPECT(count > 0 && changes[0].solidity_changed);
    OK(vxp_world_poll_changes(world, &(uint64_t){0}, &changes, &count));
    EXPECT(count > 0 && changes[0].terrain.id == ground.id);
}

static void drop_crate(vxp_terrain ground) {
    const vxp_terrain crate = make_block(CRATE_KEY, (vxp_ivec3){4, 4, 4}, (vxp_vec3){1.0f, 2.0f, 1.0f});
    const vxp_pose lower = vxp_pose_at((vxp_vec3){1.0f, 1.0f, 1.0f});
    OK(vxp_terrains_move(world, &crate, &lower, 1));
    step(2);
    OK(vxp_terrain_set_dynamic(world, crate, true));
    OK(vxp_terrain_set_collision_mask(world, crate, VXP_ALL_LAYERS));
    OK(vxp_terrain_set_user_data(world, crate, &size));
    OK(vxp_body_set_velocity(world, crate, zero, zero));
    vxp_body_info info;
    OK(vxp_body_get_info(world, crate, &info));
    OK(vxp_body_apply_impulse(world, crate, (vxp_vec3){0.0f, info.mass, 0.0f}, info.center));
    OK(vxp_body_apply_force(world, crate, (vxp_vec3){0.0f, 9.81f * info.mass, 0.0f}, info.center));
    OK(vxp_body_apply_torque(world, crate, (vxp_vec3){0.0f, info.mass, 0.0f}));
    step(1);
    OK(vxp_body_get_info(world, crate, &info));
    EXPECT(fabsf(info.linear_velocity.y - 1.0f) < 0.01f && info.angular_velocity.y > 0.1f);
    vxp_body_events events;
    OK(vxp_world_get_body_events(world, &events));
    EXPECT(events.event_count == 1 && events.events[0].kind == VXP_BODY_MOVED && events.events[0].user_data == &size);
    step(180);
    vxp_body_stats stats;
    OK(vxp_world_get_body_stats(world, &stats));
    EXPECT(stats.bodies == 1 && stats.asleep == 1);
    vxp_contact contacts[VXP_MAX_CONTACTS];
    size_t count = 0;
    OK(vxp_terrain_get_contacts(world, crate, ground, zero, contacts, &count));
    EXPECT(count >= 3 && contacts[0].normal.y > 0.99f);
}

static void load_with_stress(vxp_terrain ground) {
    float stress = 0.0f;
    bool has_work = true;
    const vxp_damage *damage = NULL;
    size_t count = 1;
    OK(vxp_world_enable_damage(world, true));
    OK(vxp_terrain_accept_as_built(world, ground));
    step(10);
    OK(vxp_terrain_get_stress(world, ground, (vxp_vec3){2.0f, 0.4f, 2.0f}, 1.0f, &stress));
    OK(vxp_world_has_stress_work(world, &has_work));
    OK(vxp_world_get_damage(world, &damage, &count));
    EXPECT(stress < 1.0f && !has_work && count == 0);
}

static vxp_launch_desc add_particles(vxp_terrain ground) {
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 1000;
    pool.key = POOL_KEY;
    vxp_launch_desc launch = vxp_launch_desc_default();
    OK(vxp_pool_create(world, &pool, &launch.pool));
    OK(vxp_pool_set_mask(world, launch.pool, 1));
    OK(vxp_pool_set_layers(world, launch.pool, 1));
    const vxp_style_desc styles[] = {vxp_style_dust(), vxp_style_smoke(), vxp_style_fire(), vxp_style_sparks()};
    for (uint32_t i = 0; i < 4; i++) {
        OK(vxp_pool_set_style(world, launch.pool, i + 1, &styles[i]));
    }
    const vxp_dust_desc dust = vxp_dust_desc_default();
    OK(vxp_pool_set_dust(world, launch.pool, &dust));
    OK(vxp_terrain_set_debris(world, ground, &launch));

    vxp_collider_desc collider = vxp_collider_desc_default();
    vxp_force_desc force = vxp_force_desc_default();
    vxp_emit_desc emit = vxp_emit_desc_default();
    collider.key = COLLIDER_KEY;
    collider.pose.position.x = -10.0f;
    force.key = FORCE_KEY;
    emit.key = EMITTER_KEY;
    vxp_collider colliders[2];
    vxp_force forces[2];
    vxp_emitter emitters[2];
    vxp_pool found;
    OK(vxp_collider_create(world, &collider, &colliders[0]));
    OK(vxp_collider_set_layers(world, colliders[0], 2));
    OK(vxp_force_create(world, &force, &forces[0]));
    OK(vxp_emitter_create(world, &emit, &launch, 10.0f, &emitters[0]));
    OK(vxp_emitter_move(world, emitters[0], vxp_pose_at(above)));
    OK(vxp_world_find_collider(world, COLLIDER_KEY, &colliders[1]));
    OK(vxp_world_find_force(world, FORCE_KEY, &forces[1]));
    OK(vxp_world_find_emitter(world, EMITTER_KEY, &emitters[1]));
    OK(vxp_world_find_pool(world, POOL_KEY, &found));
    EXPECT(colliders[0].id == colliders[1].id && forces[0].id == forces[1].id && emitters[0].id == emitters[1].id &&
           found.id == launch.pool.id);
    return launch;
}

static void destroy_and_restore(vxp_terrain ground, const vxp_launch_desc *launch) {
    const uint64_t intact = world_hash();
    const vxp_flash_desc flash = vxp_flash_desc_default();
    OK(vxp_world_set_flash(world, &flash));
    OK(vxp_world_set_game_state(world, "lives", 5));
    OK(vxp_world_save_file_wait(world, "a.save"));
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){3.0f, 0.8f, 3.0f};
    blast.radius = 0.3f;
    vxp_world_edit_report report, replayed;
    OK(vxp_world_serialize_explosion(world, &blast, VXP_ALL_LAYERS, bytes, sizeof bytes, &size));
    OK(vxp_world_explode(world, &blast, VXP_ALL_LAYERS, launch, &report));
    vxp_light light;
    size_t count = 0;
    OK(vxp_world_get_flashes(world, &light, 1, &count));
    EXPECT(count == 1 && light.position.x == 3.0f && report.removed_cells > 0 && world_hash() != intact);
    OK(vxp_world_load_file(world, "a.save"));
    EXPECT(world_hash() == intact);
    OK(vxp_world_replay(world, bytes, size, NULL, &replayed));
    EXPECT(replayed.removed_cells == report.removed_cells);

    vxp_edit_desc carve = vxp_edit_desc_default();
    carve.position = (vxp_vec3){3.0f, 0.8f, 0.0f};
    carve.radius = 0.3f;
    OK(vxp_world_serialize_edit(world, &carve, VXP_ALL_LAYERS, bytes, sizeof bytes, &size));
    const uint64_t blasted = world_hash();
    vxp_region region = {{24, 0, 0}, {16, 8, 8}};
    OK(vxp_terrain_save_region(world, ground, region, bytes, sizeof bytes, &size));
    OK(vxp_world_edit(world, &carve, VXP_ALL_LAYERS, NULL, &report));
    OK(vxp_terrain_restore_region(world, ground, bytes, size, &region));
    EXPECT(report.terrain_count == 1 && region.min.x == 24 && world_hash() == blasted);
    OK(vxp_world_save(world, bytes, sizeof bytes, &size));
    OK(vxp_world_load(world, bytes, size));
    OK(vxp_world_get_game_state(world, bytes, sizeof bytes, &size));
    EXPECT(world_hash() == blasted && size == 5 && memcmp(bytes, "lives", 5) == 0);
}

static void draw(vxp_terrain ground) {
    vxp_field field;
    OK(vxp_terrain_create_field(world, ground, (vxp_region){{0, 0, 0}, {8, 8, 8}}, &field));
    vxp_field_desc sized = vxp_field_desc_default();
    sized.size = (vxp_ivec3){8, 8, 1};
    OK(vxp_field_create(world, &sized, &field));
    OK(vxp_field_set_layers(world, field, 2));
    const vxp_depth_view_desc view_desc = vxp_depth_view_desc_default();
    vxp_depth_view view;
    OK(vxp_depth_view_create(world, &view_desc, &view));
    OK(vxp_depth_view_set_layers(world, view, 2));

    vxp_camera_2d camera = vxp_camera_2d_default(16, 16);
    camera.zoom = 4.0f;
    const vxp_vec3 corner = vxp_camera_2d_to_world(&camera, 0.0f, 0.0f);
    EXPECT(corner.x == -2.0f && corner.y == 2.0f && vxp_camera_2d_to_window(&camera, zero).x == 8.0f);
    vxp_renderer_desc desc = vxp_renderer_desc_default();
    desc.lighting = VXP_LIGHTING_2D;
    desc.shadow_size = 0;
    vxp_renderer renderer;
    OK(vxp_renderer_create(world, &desc, &renderer));
    const vxp_light light = vxp_light_default();
    vxp_draw_desc drawing = vxp_draw_desc_default();
    drawing.camera = vxp_camera_from_2d(&camera);
    drawing.lights = &light;
    drawing.light_count = 1;
    uint32_t texture = 0;
    OK(vxp_renderer_draw(world, renderer, &drawing));
    OK(vxp_renderer_get_light_texture(world, renderer, &texture));
    EXPECT(glIsTexture(texture));
}

static void load_level(void) {
    vxp_voxel voxels[] = {{0, 0, 0, {255, 0, 0, 1}}, {1, 0, 0, {0, 255, 0, 1}}};
    OK(vxp_vox_save("a.vox", &(vxp_voxel_list){voxels, 2, {2, 1, 1}}, &error));
    vxp_vox_scene scene;
    OK(vxp_vox_scene_load("a.vox", &scene, &error));
    vxp_vox_scene_free(&scene);
    FILE *file = fopen("a.vox", "rb");
    EXPECT(file != NULL);
    size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    OK(vxp_vox_scene_load_memory(bytes, size, &scene, &error));
    uint8_t materials[256];
    memset(materials, 7, sizeof materials);
    OK(vxp_vox_scene_set_materials(&scene, materials, &error));
    vxp_voxel_list merged;
    OK(vxp_vox_scene_merge(&scene, NULL, 0, &merged, &(vxp_ivec3){0}, &error));
    EXPECT(scene.object_count == 1 && merged.count == 2 && merged.voxels[0].cell.material == 7);
    vxp_vox_free(&merged);
    const vxp_vox_level_desc desc = vxp_vox_level_desc_default();
    vxp_terrain level;
    vxp_terrain_info info;
    OK(vxp_vox_scene_create_level(&scene, world, &desc, &level, &error));
    OK(vxp_terrain_get_info(world, level, &info));
    EXPECT(info.solid_cells == 2 && info.cell_size == 0.1f);
    vxp_vox_scene_free(&scene);
}

/* A triangle that rises by 2 in a second. */
static void bake_clip(void) {
    static const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 2, 0};
    static const char text[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"buffers\":[{\"uri\":\"a.bin\",\"byteLength\":68}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":68}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},"
        "{\"bufferView\":0,\"byteOffset\":44,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"}],"
        "\"animations\":[{\"name\":\"rise\",\"samplers\":[{\"input\":1,\"output\":2}],"
        "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}]}";
    OK(vxp_file_save("a.bin", numbers, sizeof numbers, &error));
    OK(vxp_file_save("a.gltf", text, strlen(text), &error));
    vxp_mesh_file mesh;
    OK(vxp_mesh_file_load("a.gltf", &mesh, &error));
    OK(vxp_mesh_file_convert_z_up(&mesh, &error));
    EXPECT(mesh.clip_count == 1 && mesh.bounds_min.z == -1.0f);
    vxp_mesh_file_free(&mesh);
    const vxp_clips_desc clips = vxp_clips_desc_default();
    const vxp_vat_save_desc save = vxp_vat_save_desc_default();
    vxp_vat_file file;
    OK(vxp_vat_file_load_clips("a.gltf", &clips, &file, &error));
    EXPECT(file.asset.data.frame_count == 30);
    OK(vxp_vat_file_save_as(".", "a", &file.asset, &save, &error));
    vxp_vat_file_free(&file);
}

static void use_world(void) {
    const vxp_material_desc concrete = vxp_material_desc_preset(VXP_MATERIAL_CONCRETE);
    OK(vxp_material_set(world, 1, &concrete));
    const vxp_terrain ground = make_block(GROUND_KEY, (vxp_ivec3){40, 8, 40}, zero);
    query(ground);
    drop_crate(ground);
    load_with_stress(ground);
    OK(vxp_world_begin_loading(world));
    const vxp_launch_desc launch = add_particles(ground);
    OK(vxp_world_end_loading(world));
    destroy_and_restore(ground, &launch);
    draw(ground);
    load_level();
    bake_clip();
    step(2);
    vxp_cpu_timings timings;
    OK(vxp_world_get_cpu_timings(world, &timings));
    EXPECT(timings.step > 0.0f);
}

static double read_clock(void *user) {
    static double seconds;
    (void)user;
    return seconds += 0.001;
}

int main(void) {
    const vxp_version_number version = vxp_version();
    EXPECT(version.major > 0 || version.minor >= 2);
    host_context host;
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = host_gl_loader;
    desc.read_clock = read_clock;
    EXPECT(host_context_open(&host, (host_context_desc){0}, &error));
    OK(vxp_world_create(&desc, &world, &error));
    char folder[] = "/tmp/voxphys-frozen-XXXXXX";
    EXPECT(mkdtemp(folder) != NULL && chdir(folder) == 0);
    use_world();
    EXPECT(glGetError() == GL_NO_ERROR);
    vxp_world_destroy(world);
    host_context_close(&host);
    const char *const files[] = {"a.save", "a.vox",     "a.bin",      "a.gltf",
                                 "a.glb",  "a_vat.exr", "a_vnrm.exr", "a-remap_info.json"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        remove(files[i]);
    }
    return rmdir(folder);
}
