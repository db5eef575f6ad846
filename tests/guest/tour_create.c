/* The tour's loading screen, and its end. */
#include "guest/spoil.h"
#include "support/shapes.h"

static void set_materials(tour *t) {
    vxp_material_desc desc = vxp_material_desc_default();
    uint32_t material = 2;
    desc.glow = 1.0f;
    CALL(vxp_material_set(WORLD, BOUNDED(material),
                          DESC(desc, IS(POSITIVE, desc.density), IS(POSITIVE, desc.friction),
                               IS(POSITIVE, desc.restitution), IS(POSITIVE, desc.glow))));
    CALL(vxp_material_get(WORLD, BOUNDED(material), POINTER(&desc)));
    ABSORB(desc.glow);
}

/* A slab from x = 0 to 8, up to y = 4, with a pillar that edits can cut loose. */
static void create_terrain(tour *t, int which) {
    static vxp_cell cells[16 * 20 * 32];
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){16, 20, which == 0 ? 32 : 1};
    desc.cell_size = 0.5f;
    desc.layers = 1u << which;
    desc.loose = which == 0 ? VXP_LOOSE_HAND_OVER : VXP_LOOSE_CRUMBLE;
    vxp_terrain *terrain = &t->the.terrains[which];
    CALL(vxp_terrain_create(WORLD,
                            DESC(desc, IS(BOUNDED, desc.size), IS(POSITIVE, desc.cell_size), IS(FINITE, desc.pose),
                                 IS(BOUNDED, desc.border), IS(POSITIVE, desc.max_distance), IS(BOUNDED, desc.loose),
                                 IS(BOUNDED, desc.anchor_count)),
                            POINTER(terrain)));
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const bool is_solid = i / 16 % 20 < 8 || (i % 16 == 2 && i / 320 < 2);
        cells[i] = (vxp_cell){(uint8_t)i, 90, 40, is_solid ? (uint8_t)(1 + i % 2) : 0};
    }
    vxp_region all = {.size = desc.size};
    CALL(vxp_terrain_write(WORLD, HANDLE(*terrain), BOUNDED(all), POINTER(cells)));
    vxp_field field;
    CALL(vxp_terrain_get_field(WORLD, HANDLE(*terrain), POINTER(&field)));
    vxp_region part = {{3, 5, 0}, {9, 9, 1}};
    CALL(vxp_terrain_create_field(WORLD, HANDLE(*terrain), BOUNDED(part), POINTER(&field)));
}

static void create_field(tour *t, int which) {
    vxp_field_desc desc = vxp_field_desc_default();
    desc.size = which == 0 ? (vxp_ivec3){8, 8, 8} : (vxp_ivec3){16, 16, 1};
    desc.pose.position.x = -30.0f;
    desc.max_distance = VXP_DISTANCE_FULL;
    desc.layers = 1u << which;
    CALL(vxp_field_create(WORLD,
                          DESC(desc, IS(BOUNDED, desc.size), IS(POSITIVE, desc.cell_size), IS(FINITE, desc.pose),
                               IS(POSITIVE, desc.max_distance), IS(BOUNDED, desc.material)),
                          POINTER(&t->the.fields[which])));
}

static void set_effects(tour *t, int which) {
    vxp_style_desc style = vxp_style_sparks();
    uint32_t number = 3;
    style.sprite.texture = (uint32_t)which;
    style.death_count = 1;
    style.trail_rate = 2.0f;
    style.death.style = style.trail.style = 2;
    CALL(vxp_pool_set_style(
        WORLD, HANDLE(t->the.pools[which]), BOUNDED(number),
        DESC(style, IS(BOUNDED, style.look), IS(POSITIVE, style.sprite.opacity), IS(POSITIVE, style.sprite.billow),
             IS(POSITIVE, style.sprite.roll), IS(POSITIVE, style.sprite.roll_speed), IS(POSITIVE, style.sprite.stretch),
             IS(BOUNDED, style.sprite.texture), IS(BOUNDED, style.sprite.columns), IS(BOUNDED, style.sprite.rows),
             IS(POSITIVE, style.sprite.frame_rate), IS(FINITE, style.gravity_scale), IS(POSITIVE, style.drag),
             IS(POSITIVE, style.friction), IS(POSITIVE, style.restitution), IS(BOUNDED, style.death_count),
             IS(BOUNDED, style.death.style), IS(POSITIVE, style.death.size), IS(POSITIVE, style.death.speed),
             IS(POSITIVE, style.death.life), IS(POSITIVE, style.death.inherit_motion), IS(POSITIVE, style.trail_rate),
             IS(BOUNDED, style.trail.style), IS(POSITIVE, style.trail.size))));
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.amount = 0.1f;
    CALL(vxp_pool_set_dust(WORLD, HANDLE(t->the.pools[which]),
                           (IS(ZERO, dust.cookie), IS(BOUNDED, dust.style), IS(ZERO, dust.style_desc.cookie),
                            IS(POSITIVE, dust.style_desc.drag), IS(POSITIVE, dust.amount), IS(POSITIVE, dust.size),
                            IS(POSITIVE, dust.speed), IS(POSITIVE, dust.life), IS(POSITIVE, dust.paleness),
                            IS(POSITIVE, dust.landing_speed), &dust)));
}

static void create_pool(tour *t, int which) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = desc.request_capacity = desc.event_capacity = TOUR_PARTICLES;
    desc.is_2d = which == 1;
    desc.overflow = which == 0 ? VXP_OVERFLOW_RECYCLE : VXP_OVERFLOW_DROP;
    desc.mask = 1u << which;
    desc.contacts = which == 1;
    CALL(vxp_pool_create(WORLD,
                         DESC(desc, IS(BOUNDED, desc.capacity), IS(BOUNDED, desc.overflow),
                              IS(FINITE, desc.gravity_scale), IS(POSITIVE, desc.drag), IS(POSITIVE, desc.restitution),
                              IS(POSITIVE, desc.friction), IS(POSITIVE, desc.contact_size),
                              IS(BOUNDED, desc.event_capacity), IS(POSITIVE, desc.event_speed),
                              IS(BOUNDED, desc.request_capacity)),
                         POINTER(&t->the.pools[which])));
    vxp_style_desc style = vxp_style_desc_default();
    uint32_t number = 1;
    style.spawn_count = 2;
    style.spawn_style = 3;
    CALL(vxp_pool_set_style(
        WORLD, HANDLE(t->the.pools[which]), BOUNDED(number),
        DESC(style, IS(POSITIVE, style.keys[0]), IS(BOUNDED, style.key_count), IS(POSITIVE, style.impact_speed),
             IS(BOUNDED, style.impact), IS(BOUNDED, style.spawn_count), IS(POSITIVE, style.spawn_size),
             IS(POSITIVE, style.spawn_speed), IS(POSITIVE, style.spawn_life), IS(BOUNDED, style.spawn_style))));
}

static void create_surroundings(tour *t) {
    uint32_t capacity = 4;
    CALL(vxp_probe_create(WORLD, BOUNDED(capacity), POINTER(&t->the.probe)));
    vxp_depth_view_desc view = vxp_depth_view_desc_default();
    view.width = view.height = TOUR_SIDE;
    CALL(vxp_depth_view_create(WORLD,
                               DESC(view, IS(BOUNDED, view.width), IS(BOUNDED, view.height),
                                    IS(POSITIVE, view.thickness), IS(BOUNDED, view.material)),
                               POINTER(&t->the.view)));
    vxp_collider_desc collider = vxp_collider_desc_default();
    collider.pose.position = (vxp_vec3){10.0f, 3.0f, 8.0f};
    CALL(vxp_collider_create(WORLD,
                             DESC(collider, IS(BOUNDED, collider.shape), IS(FINITE, collider.pose),
                                  IS(POSITIVE, collider.radius), IS(POSITIVE, collider.half_height),
                                  IS(POSITIVE, collider.half_extents), IS(BOUNDED, collider.material)),
                             POINTER(&t->the.collider)));
    vxp_force_desc force = vxp_force_desc_default();
    CALL(vxp_force_create(WORLD,
                          DESC(force, IS(BOUNDED, force.kind), IS(FINITE, force.position), IS(POSITIVE, force.radius),
                               IS(FINITE, force.vector), IS(FINITE, force.strength), IS(POSITIVE, force.noise_size),
                               IS(FINITE, force.noise_rate)),
                          POINTER(&t->the.force)));
    vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_launch_desc launch = vxp_launch_desc_default();
    float rate = 200.0f;
    launch.pool = t->the.pools[0];
    CALL(vxp_emitter_create(WORLD, marked_emit(t, &emit), POINTER(marked_launch(t, &launch)), POSITIVE(rate),
                            POINTER(&t->the.emitter)));
}

static void create_mesh(tour *t, const test_shape *ball) {
    vxp_mesh_material materials[2] = {vxp_mesh_material_default(), vxp_mesh_material_default()};
    materials[0].gl_texture = t->host.image;
    materials[1].first_triangle = 40;
    materials[1].pixels = (const uint8_t[]){9, 200, 9, 255, 200, 9, 9, 255};
    materials[1].width = 1;
    materials[1].height = 2;
    vxp_mesh_desc desc = test_shape_desc(ball);
    desc.normals = desc.positions;
    desc.materials = materials;
    desc.material_count = 2;
    CALL(vxp_mesh_create(
        WORLD,
        DESC(desc, IS(BOUNDED, desc.vertex_count), IS(BOUNDED, desc.triangle_count), IS_SET(desc.positions.data),
             IS(SIZE, desc.uvs.offset), IS(SIZE, desc.uvs.stride), IS(BOUNDED, desc.colors.gl_buffer),
             IS(BOUNDED, desc.color_format), IS(BOUNDED, desc.index_format), IS_SET(desc.materials),
             IS(BOUNDED, desc.material_count), IS(FINITE, ball->positions[5]), IS(BOUNDED, ball->triangles[7]),
             IS(ZERO, materials[1].cookie), IS(POSITIVE, materials[1].factor), IS(BOUNDED, materials[1].width),
             IS(BOUNDED, materials[1].height), IS(BOUNDED, materials[0].gl_texture), IS(BOUNDED, materials[1].wrap_u),
             IS(BOUNDED, materials[1].wrap_v), IS(POSITIVE, materials[1].alpha_cutoff)),
        POINTER(&t->the.mesh)));
}

static void create_vat(tour *t, int which, const test_shape *ball) {
    vxp_vec3 positions[2] = {{0.0f, 0.0f, 0.0f}, {0.5f, 0.0f, 0.0f}};
    vxp_quat rotations[2] = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.6f, 0.0f, 0.8f}};
    uint32_t *tracks = test_allocate(ball->vertex_count, sizeof *tracks);
    vxp_vat_data data = vxp_vat_data_default();
    data.kind = which == 0 ? VXP_VAT_OFFSETS : VXP_VAT_RIGID;
    data.frame_count = 2;
    data.track_count = 1;
    data.vertex_count = ball->vertex_count;
    data.tracks = tracks;
    data.positions = positions;
    data.rotations = which == 0 ? NULL : rotations;
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.source = t->the.mesh;
    desc.data = &data;
    desc.instance_count = 2;
    CALL(
        vxp_vat_create(WORLD,
                       DESC(desc, IS(HANDLE, desc.source), IS_SET(desc.data), IS(BOUNDED, desc.instance_count),
                            IS(BOUNDED, desc.output_normals.gl_buffer), IS(ZERO, data.cookie), IS(BOUNDED, data.kind),
                            IS(BOUNDED, data.frame_count), IS(BOUNDED, data.track_count), IS(POSITIVE, data.frame_rate),
                            IS(BOUNDED, data.vertex_count), IS(BOUNDED, data.clip_count), IS_SET(data.positions),
                            IS(FINITE, positions), IS(BOUNDED, tracks[3])),
                       POINTER(&t->the.vats[which])));
    free(tracks);
}

/* The first deforms a crowd; the second writes flat triangles into the host's buffer. */
static void create_deformer(tour *t, int which) {
    vxp_vat_info crowd = {0};
    CALL(vxp_vat_get_info(WORLD, HANDLE(t->the.vats[which]), POINTER(&crowd)));
    vxp_displacement layer = vxp_displacement_default();
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.source = crowd.mesh;
    desc.displacements = &layer;
    desc.displacement_count = 1;
    if (which == 1) {
        layer.kind = VXP_DISPLACE_GLSL;
        desc.glsl = "vec3 displace(vec3 p, vec3 n, vec2 uv, float t, vec4 v) { return p + 0.1 * t * n; }";
        desc.shading = VXP_SHADING_FLAT;
        desc.output_positions = (vxp_stream){.gl_buffer = t->host.vertices, .stride = 24};
        desc.output_normals = (vxp_stream){.gl_buffer = t->host.vertices, .offset = 12, .stride = 24};
    }
    CALL(vxp_deformer_create(WORLD,
                             DESC(desc, IS(HANDLE, desc.source), IS(BOUNDED, desc.shading),
                                  IS(POSITIVE, desc.crease_angle), IS_SET(desc.displacements),
                                  IS(BOUNDED, desc.displacement_count), IS(FINITE, layer.amplitude),
                                  IS(BOUNDED, desc.output_positions.gl_buffer), IS(SIZE, desc.output_normals.offset)),
                             POINTER(&t->the.deformers[which])));
}

static void create_voxels(tour *t, int which) {
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.max_size = (vxp_ivec3){12, 12, 12};
    desc.capacity = 1024;
    desc.fill = which == 0 ? VXP_FILL_SOLID : VXP_FILL_SHELL;
    CALL(vxp_voxels_create(WORLD,
                           DESC(desc, IS(BOUNDED, desc.max_size), IS(BOUNDED, desc.capacity), IS(BOUNDED, desc.fill),
                                IS(FINITE, desc.pose)),
                           POINTER(&t->the.voxels[which])));
}

/* The first records a mesh, and the second a pool. */
static void create_recorder(tour *t, int which) {
    vxp_recorder_desc desc = vxp_recorder_desc_default();
    desc.mesh = which == 0 ? t->the.mesh : desc.mesh;
    desc.pool = which == 1 ? t->the.pools[1] : desc.pool;
    CALL(vxp_recorder_create(
        WORLD, DESC(desc, which == 0 ? IS(HANDLE, desc.mesh) : IS(HANDLE, desc.pool), IS(POSITIVE, desc.frame_rate)),
        POINTER(&t->the.recorders[which])));
}

void tour_create(tour *t) {
    test_shape ball = {0};
    test_add_sphere(&ball, (vxp_vec3){0.0f, 0.0f, 0.0f}, 1.0f, 6);
    set_materials(t);
    create_mesh(t, &ball);
    for (int which = 0; which < 2; which++) {
        create_terrain(t, which);
        create_field(t, which);
        create_pool(t, which);
        set_effects(t, which);
        create_vat(t, which, &ball);
        create_deformer(t, which);
        create_voxels(t, which);
        create_recorder(t, which);
    }
    create_surroundings(t);
    tour_create_renderer(t);
    test_shape_free(&ball);
}

/* The second of each pair is left for the world to destroy. */
void tour_destroy(tour *t) {
    CALL(vxp_pool_clear(WORLD, HANDLE(t->the.pools[0])));
    CALL(vxp_deformer_clear_dents(WORLD, HANDLE(t->the.deformers[0])));
    CALL(vxp_mesh_destroy(WORLD, HANDLE(t->the.mesh)));
    CALL(vxp_recorder_destroy(WORLD, HANDLE(t->the.recorders[0])));
    CALL(vxp_vat_destroy(WORLD, HANDLE(t->the.vats[0])));
    CALL(vxp_deformer_destroy(WORLD, HANDLE(t->the.deformers[0])));
    CALL(vxp_voxels_destroy(WORLD, HANDLE(t->the.voxels[0])));
    CALL(vxp_terrain_destroy(WORLD, HANDLE(t->the.terrains[0])));
    CALL(vxp_field_destroy(WORLD, HANDLE(t->the.fields[0])));
    CALL(vxp_pool_destroy(WORLD, HANDLE(t->the.pools[0])));
    CALL(vxp_world_step(WORLD, 0.05));
    CALL(vxp_renderer_destroy(WORLD, HANDLE(t->the.renderer)));
    CALL(vxp_probe_destroy(WORLD, HANDLE(t->the.probe)));
    CALL(vxp_depth_view_destroy(WORLD, HANDLE(t->the.view)));
    CALL(vxp_emitter_destroy(WORLD, HANDLE(t->the.emitter)));
    CALL(vxp_collider_destroy(WORLD, HANDLE(t->the.collider)));
    CALL(vxp_force_destroy(WORLD, HANDLE(t->the.force)));
}
