/* The part of the tour's frame that edits and asks about terrain and fields. */
#include "guest/spoil.h"

static void absorb_report(tour *t, const vxp_edit_report *report) {
    ABSORB(report->region), ABSORB(report->removed_cells), ABSORB(report->added_cells);
    ABSORB(report->crumbled_cells), ABSORB(report->piece_cells);
}

static const vxp_explosion_desc *marked_explosion(tour *t, vxp_explosion_desc *desc) {
    return DESC(*desc, IS(FINITE, desc->center), IS(POSITIVE, desc->radius), IS(BOUNDED, desc->power),
                IS(POSITIVE, desc->push_radius), IS(FINITE, desc->push_speed), IS(POSITIVE, desc->fracture_reach));
}

static const vxp_edit_desc *marked_capsule(tour *t, vxp_edit_desc *desc) {
    return DESC(*desc, IS(BOUNDED, desc->operation), IS(BOUNDED, desc->shape), IS(FINITE, desc->position),
                IS(FINITE, desc->end), IS(POSITIVE, desc->radius), IS(BOUNDED, desc->power));
}

static void edit_terrain(tour *t, int which) {
    vxp_terrain terrain = t->the.terrains[which];
    vxp_launch_desc launch = vxp_launch_desc_default();
    vxp_edit_report report = {0};
    launch.pool = t->the.pools[which];
    vxp_edit_desc cut = vxp_edit_desc_default();
    cut.shape = VXP_SHAPE_CAPSULE;
    cut.position = (vxp_vec3){1.25f, 8.0f - (float)(t->frame % 4), 0.0f};
    cut.end = (vxp_vec3){1.25f, cut.position.y, 2.0f};
    cut.radius = 0.4f;
    CALL(vxp_terrain_edit(WORLD, HANDLE(terrain), marked_capsule(t, &cut), marked_launch(t, &launch), &report));
    absorb_report(t, &report);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){(float)(3 + t->frame % 5), 4.0f, (float)(t->frame % 13)};
    CALL(vxp_terrain_explode(WORLD, HANDLE(terrain), marked_explosion(t, &blast), marked_launch(t, &launch), &report));
    absorb_report(t, &report);

    unsigned char bytes[VXP_EDIT_BYTES] = {0};
    size_t size = 0;
    cut.operation = VXP_EDIT_FILL;
    cut.position.x = cut.end.x = 6.0f;
    CALL(vxp_terrain_serialize_explosion(WORLD, HANDLE(terrain), marked_explosion(t, &blast), bytes, sizeof bytes,
                                         POINTER(&size)));
    tour_absorb(t, bytes, size);
    CALL(vxp_terrain_serialize_edit(WORLD, HANDLE(terrain), marked_capsule(t, &cut), bytes, sizeof bytes,
                                    POINTER(&size)));
    CALL(vxp_terrain_replay(WORLD, HANDLE(terrain), POINTER(bytes), SIZE(size), marked_launch(t, &launch), &report));
    absorb_report(t, &report);
}

static void edit_world(tour *t) {
    vxp_launch_desc launch = vxp_launch_desc_default();
    vxp_world_edit_report report = {0};
    launch.pool = t->the.pools[0];
    vxp_edit_desc paint = vxp_edit_desc_default();
    paint.operation = VXP_EDIT_PAINT;
    paint.shape = VXP_SHAPE_CAPSULE;
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){7.0f, 1.0f, (float)t->frame};
    blast.radius = 0.5f;
    CALL(vxp_world_edit(WORLD, marked_capsule(t, &paint), VXP_ALL_LAYERS, marked_launch(t, &launch), &report));
    ABSORB(report.painted_cells);
    CALL(vxp_world_explode(WORLD, marked_explosion(t, &blast), VXP_ALL_LAYERS, marked_launch(t, &launch), &report));
    ABSORB(report.removed_cells);

    unsigned char bytes[4 * VXP_EDIT_BYTES] = {0};
    size_t size = 0;
    CALL(vxp_world_serialize_explosion(WORLD, marked_explosion(t, &blast), VXP_ALL_LAYERS, bytes, sizeof bytes,
                                       POINTER(&size)));
    ABSORB(size);
    CALL(vxp_world_serialize_edit(WORLD, marked_capsule(t, &paint), VXP_ALL_LAYERS, bytes, sizeof bytes,
                                  POINTER(&size)));
    CALL(vxp_world_replay(WORLD, POINTER(bytes), SIZE(size), marked_launch(t, &launch), &report));
    ABSORB(report.terrain_count);
}

static void query_terrain(tour *t, vxp_terrain terrain) {
    vxp_vec3 from = {4.0f, 7.0f, 0.25f};
    vxp_vec3 down = {0.0f, -9.0f, 0.0f};
    vxp_capsule capsule = {from, {4.0f, 8.0f, 0.25f}, 0.4f};
    float length = 0.75f;
    vxp_hit hits[8] = {{0}};
    vxp_cell cell = {0};
    bool overlaps = false;
    CALL(vxp_terrain_get_cell(WORLD, HANDLE(terrain), FINITE(from), POINTER(&cell)));
    CALL(vxp_terrain_find_nearest(WORLD, HANDLE(terrain), FINITE(from), POSITIVE(length), POINTER(&hits[0])));
    CALL(vxp_terrain_cast_ray(WORLD, HANDLE(terrain), FINITE(from), FINITE(down), POINTER(&hits[1])));
    CALL(vxp_terrain_cast_sphere(WORLD, HANDLE(terrain), FINITE(from), POSITIVE(length), FINITE(down),
                                 POINTER(&hits[2])));
    CALL(vxp_terrain_cast_capsule(WORLD, HANDLE(terrain), FINITE(capsule), FINITE(down), POINTER(&hits[3])));
    CALL(vxp_terrain_overlap(WORLD, HANDLE(terrain), FINITE(capsule), POINTER(&overlaps)));
    const uint64_t mask = VXP_ALL_LAYERS;
    size_t count = 0;
    CALL(vxp_world_find_nearest(WORLD, FINITE(from), POSITIVE(length), mask, POINTER(&hits[4])));
    CALL(vxp_world_cast_ray(WORLD, FINITE(from), FINITE(down), mask, POINTER(&hits[5])));
    CALL(vxp_world_cast_sphere(WORLD, FINITE(from), POSITIVE(length), FINITE(down), mask, POINTER(&hits[6])));
    CALL(vxp_world_cast_capsule(WORLD, FINITE(capsule), FINITE(down), mask, POINTER(&hits[7])));
    CALL(vxp_world_overlap(WORLD, FINITE(capsule), mask, POINTER(&(vxp_terrain){0}), 1, POINTER(&count)));
    ABSORB(cell), ABSORB(overlaps), ABSORB(count);
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        ABSORB(hits[i].distance);
    }
    vxp_mover_desc desc = vxp_mover_desc_default();
    vxp_mover mover = {.position = from, .velocity = down};
    CALL(vxp_mover_step(WORLD, HANDLE(terrain),
                        DESC(desc, IS(POSITIVE, desc.radius), IS(POSITIVE, desc.height), IS(FINITE, desc.up),
                             IS(POSITIVE, desc.step_height), IS(POSITIVE, desc.snap_distance),
                             IS(POSITIVE, desc.max_slope), IS(FINITE, mover.position), IS(FINITE, mover.velocity)),
                        POSITIVE(length), POINTER(&mover)));
    CALL(vxp_world_step_mover(WORLD,
                              DESC(desc, IS(POSITIVE, desc.radius), IS(POSITIVE, desc.mass),
                                   IS(POSITIVE, desc.push_force), IS(FINITE, mover.position),
                                   IS(FINITE, mover.ground_velocity)),
                              POSITIVE(length), mask, POINTER(&mover)));
    ABSORB(mover.position);
}

static void describe_terrain(tour *t, vxp_terrain terrain) {
    vxp_terrain_info info = {0};
    vxp_region corner = {{1, 6, 0}, {4, 4, 1}};
    vxp_cell cells[16] = {{0}};
    uint64_t hash = 0;
    CALL(vxp_terrain_get_info(WORLD, HANDLE(terrain), POINTER(&info)));
    CALL(vxp_terrain_set_pose(WORLD, HANDLE(terrain), FINITE(info.pose)));
    size_t one = 1;
    CALL(vxp_terrains_move(WORLD, POINTER(&HANDLE(terrain)), POINTER(&FINITE(info.pose)), SIZE(one)));
    CALL(vxp_terrain_teleport(WORLD, HANDLE(terrain), FINITE(info.pose)));
    CALL(vxp_terrain_set_layers(WORLD, HANDLE(terrain), info.layers));
    CALL(vxp_terrain_set_user_data(WORLD, HANDLE(terrain), t));
    CALL(vxp_world_find_terrain(WORLD, info.key, POINTER(&terrain)));
    CALL(vxp_terrain_read(WORLD, HANDLE(terrain), BOUNDED(corner), POINTER(cells)));
    CALL(vxp_terrain_hash(WORLD, HANDLE(terrain), POINTER(&hash)));
    ABSORB(info.solid_cells), ABSORB(cells), ABSORB(hash);
    if (info.size.z == 1) {
        const vxp_outline *outlines = NULL;
        size_t count = 0;
        float tolerance = 0.1f;
        CALL(vxp_terrain_trace_outlines(WORLD, HANDLE(terrain), BOUNDED(corner), POSITIVE(tolerance),
                                        POINTER(&outlines), POINTER(&count)));
        ABSORB(count);
    }
}

static void shape_terrain(tour *t, vxp_terrain terrain) {
    vxp_region corner = {{1, 2, 0}, {6, 6, 1}};
    vxp_mass mass = {0};
    const vxp_region *boxes = NULL;
    const vxp_changed_region *changes = NULL;
    size_t counts[3] = {0};
    uint64_t cursors[2] = {0};
    CALL(vxp_terrain_get_mass(WORLD, HANDLE(terrain), &BOUNDED(corner), POINTER(&mass)));
    CALL(vxp_terrain_get_boxes(WORLD, HANDLE(terrain), &BOUNDED(corner), POINTER(&boxes), POINTER(&counts[0])));
    CALL(
        vxp_terrain_poll_changes(WORLD, HANDLE(terrain), POINTER(&cursors[0]), POINTER(&changes), POINTER(&counts[1])));
    CALL(vxp_world_poll_changes(WORLD, POINTER(&cursors[1]), POINTER(&changes), POINTER(&counts[2])));
    ABSORB(mass.mass), ABSORB(counts);

    unsigned char bytes[1024] = {0};
    size_t size = 0;
    CALL(vxp_terrain_save_region(WORLD, HANDLE(terrain), BOUNDED(corner), bytes, sizeof bytes, POINTER(&size)));
    CALL(vxp_terrain_restore_region(WORLD, HANDLE(terrain), POINTER(bytes), SIZE(size), &corner));
    tour_absorb(t, bytes, size);
}

static void use_fields(tour *t, int which) {
    vxp_flood_desc flood = vxp_flood_desc_default();
    vxp_field field = t->the.fields[which];
    vxp_field_info info = {.pose = vxp_pose_at((vxp_vec3){0})};
    flood.gl_texture = which == 0 ? t->host.volume : t->host.image;
    CALL(vxp_field_flood(
        WORLD, HANDLE(field),
        DESC(flood, IS(BOUNDED, flood.gl_texture), IS(BOUNDED, flood.channel), IS(FINITE, flood.threshold))));
    CALL(vxp_field_get_info(WORLD, HANDLE(field), POINTER(&info)));
    CALL(vxp_field_set_pose(WORLD, HANDLE(field), FINITE(info.pose)));
    CALL(vxp_field_set_layers(WORLD, HANDLE(field), 1u << which));
    CALL(vxp_terrain_get_field(WORLD, HANDLE(t->the.terrains[which]), POINTER(&field)));
    vxp_vec3 point = {4.0f, 5.0f, 0.25f};
    vxp_field_sample sample = {0};
    size_t count = 1;
    CALL(vxp_probe_request_samples(WORLD, HANDLE(t->the.probe), HANDLE(field), POINTER(&FINITE(point)), SIZE(count)));
    CALL(vxp_probe_poll_samples(WORLD, HANDLE(t->the.probe), POINTER(&sample), 1, POINTER(&count)));
    ABSORB(sample.distance), ABSORB(sample.normal);
}

void tour_play_terrain(tour *t, int which) {
    edit_terrain(t, which);
    if (which == 0) {
        edit_world(t);
    }
    query_terrain(t, t->the.terrains[which]);
    describe_terrain(t, t->the.terrains[which]);
    shape_terrain(t, t->the.terrains[which]);
    use_fields(t, which);
    tour_play_bodies(t, which);
    tour_play_damage(t, which);
}
