/* The tour's frame. */
#include "guest/spoil.h"

static void animate(tour *t, int which) {
    double time = 0.01 * t->frame;
    uint32_t first = 1;
    uint32_t count = 1;
    vxp_vat_instance one = vxp_vat_instance_default();
    one.pose.position.x = 0.7f;
    CALL(vxp_vat_find_clip(WORLD, HANDLE(t->the.vats[which]), POINTER("all"), POINTER(&one.clip)));
    CALL(vxp_vat_set_instances(WORLD, HANDLE(t->the.vats[which]), BOUNDED(first),
                               DESC(one, IS(BOUNDED, one.clip), IS(BOUNDED, one.loop), IS(FINITE, one.speed),
                                    IS(TIME, one.time_offset), IS(FINITE, one.pose), IS(POSITIVE, one.scale)),
                               BOUNDED(count)));
    CALL(vxp_vat_update(WORLD, HANDLE(t->the.vats[which]), TIME(time)));
    vxp_displacement layer = vxp_displacement_default();
    layer.kind = VXP_DISPLACE_HEIGHT;
    layer.gl_texture = t->host.image;
    CALL(vxp_deformer_set_displacements(
        WORLD, HANDLE(t->the.deformers[0]),
        DESC(layer, IS(BOUNDED, layer.kind), IS(FINITE, layer.amplitude), IS(FINITE, layer.direction),
             IS(FINITE, layer.axis), IS(POSITIVE, layer.wavelength), IS(FINITE, layer.speed), IS(FINITE, layer.center),
             IS(TIME, layer.start_time), IS(POSITIVE, layer.decay), IS(BOUNDED, layer.gl_texture),
             IS(FINITE, layer.values)),
        BOUNDED(count)));
    vxp_vec3 top = {0.0f, 1.0f, 0.0f};
    vxp_vec3 push = {0.0f, -0.01f, 0.0f};
    float radius = 0.5f;
    CALL(vxp_deformer_add_dent(WORLD, HANDLE(t->the.deformers[which]), FINITE(top), POSITIVE(radius), FINITE(push)));
    CALL(vxp_deformer_update(WORLD, HANDLE(t->the.deformers[which]), TIME(time)));
}

static void shatter(tour *t, int which) {
    vxp_voxels voxels = t->the.voxels[which];
    vxp_deformer_info deformed = {{0}};
    CALL(vxp_deformer_get_info(WORLD, HANDLE(t->the.deformers[which]), POINTER(&deformed)));
    vxp_voxelize_desc job = vxp_voxelize_desc_default();
    job.mesh = deformed.mesh;
    CALL(vxp_voxels_voxelize(WORLD, HANDLE(voxels),
                             DESC(job, IS(HANDLE, job.mesh), IS(BOUNDED, job.resolution), IS(POSITIVE, job.cell_size),
                                  IS(FINITE, job.transform), IS(BOUNDED, job.first_triangle))));
    vxp_pose pose = vxp_pose_at((vxp_vec3){12.0f, 3.5f, 4.0f + 8.0f * (float)which});
    CALL(vxp_voxels_set_pose(WORLD, HANDLE(voxels), FINITE(pose)));
    vxp_shatter_desc hit = vxp_shatter_desc_default();
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = t->the.pools[which];
    hit.center = pose.position;
    hit.radius = 0.9f;
    hit.wave_speed = 20.0f;
    CALL(vxp_voxels_shatter(WORLD, HANDLE(voxels),
                            DESC(hit, IS(FINITE, hit.center), IS(POSITIVE, hit.radius), IS(POSITIVE, hit.wave_speed),
                                 IS(FINITE, hit.angular_velocity)),
                            POINTER(marked_launch(t, &launch))));
    vxp_voxels_contents left = {0};
    CALL(vxp_voxels_request_contents(WORLD, HANDLE(voxels)));
    CALL(vxp_voxels_poll_contents(WORLD, HANDLE(voxels), POINTER(&left)));
    tour_absorb(t, left.list.voxels, left.list.count * sizeof *left.list.voxels);
    t->voxel_count += left.list.count;
}

static void emit(tour *t, int which) {
    vxp_emit_desc desc = vxp_emit_desc_default();
    vxp_launch_desc launch = vxp_launch_desc_default();
    desc.pose.position = (vxp_vec3){9.0f, 4.5f, 8.0f};
    desc.half_extents = (vxp_vec3){3.0f, 0.2f, 1.0f};
    launch.pool = t->the.pools[which];
    launch.velocity.y = -20.0f;
    launch.style = 1;
    size_t count = 150;
    CALL(vxp_debris_emit(WORLD, marked_emit(t, &desc), POINTER(marked_launch(t, &launch)), SIZE(count)));
    vxp_vec3 position = {10.0f, 4.0f, 8.0f};
    vxp_vec3 velocity = {0.0f, -5.0f, 0.0f};
    float size = 0.6f;
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = 1;
    arrays.positions = &position;
    arrays.velocities = &velocity;
    arrays.sizes = &size;
    CALL(vxp_debris_emit_arrays(WORLD, marked_emit(t, &desc), POINTER(marked_launch(t, &launch)),
                                DESC(arrays, IS(SIZE, arrays.count), IS_SET(arrays.positions), IS(FINITE, position),
                                     IS(FINITE, velocity), IS(POSITIVE, size))));
}

static void push(tour *t) {
    vxp_pose pose = vxp_pose_at((vxp_vec3){10.0f, 3.0f, 8.0f});
    float rate = 100.0f;
    CALL(vxp_collider_set_pose(WORLD, HANDLE(t->the.collider), FINITE(pose)));
    CALL(vxp_collider_set_layers(WORLD, HANDLE(t->the.collider), 1));
    pose.position.x += 0.2f;
    CALL(vxp_collider_move(WORLD, HANDLE(t->the.collider), FINITE(pose)));
    pose.position.y += 4.0f;
    CALL(vxp_emitter_set_pose(WORLD, HANDLE(t->the.emitter), FINITE(pose)));
    CALL(vxp_emitter_move(WORLD, HANDLE(t->the.emitter), FINITE(pose)));
    CALL(vxp_pool_set_mask(WORLD, HANDLE(t->the.pools[0]), 1));
    CALL(vxp_pool_set_layers(WORLD, HANDLE(t->the.pools[0]), 1));
    CALL(vxp_emitter_set_rate(WORLD, HANDLE(t->the.emitter), POSITIVE(rate)));
    vxp_force_desc force = vxp_force_desc_default();
    force.kind = (vxp_force_kind)(t->frame % 4);
    CALL(vxp_force_set(WORLD, HANDLE(t->the.force), DESC(force, IS(BOUNDED, force.kind), IS(FINITE, force.strength))));
    vxp_blast_desc blast = vxp_blast_desc_default();
    blast.center = pose.position;
    CALL(vxp_debris_blast(WORLD,
                          DESC(blast, IS(FINITE, blast.center), IS(POSITIVE, blast.radius), IS(FINITE, blast.speed))));
    vxp_vec3 gravity = {0.0f, -10.0f, 0.0f};
    CALL(vxp_world_set_gravity(WORLD, FINITE(gravity)));
}

static void capture_depth(tour *t) {
    const GLuint names[] = {t->host.multisample_framebuffer, t->host.depth, t->host.multisample_depth};
    tour_draw_host(&t->host);
    for (int source = VXP_DEPTH_FRAMEBUFFER; source <= VXP_DEPTH_MULTISAMPLE_TEXTURE; source++) {
        /* Each takes a turn at being the last, which is the one that debris meets. */
        vxp_capture_desc desc = vxp_capture_desc_default();
        desc.camera = t->host.camera;
        desc.source = (vxp_depth_source)((source + t->frame) % 3);
        desc.gl_depth = names[desc.source];
        desc.normals = desc.source == VXP_DEPTH_TEXTURE ? VXP_NORMALS_UNSIGNED : VXP_NORMALS_FROM_DEPTH;
        desc.gl_normals = desc.source == VXP_DEPTH_TEXTURE ? t->host.color : 0;
        CALL(vxp_depth_view_set_layers(WORLD, HANDLE(t->the.view), 1));
        CALL(vxp_depth_view_capture(WORLD, HANDLE(t->the.view),
                                    DESC(desc, mark_camera(t, &desc.camera), IS(BOUNDED, desc.source),
                                         IS(BOUNDED, desc.gl_depth), IS(BOUNDED, desc.normals))));
    }
}

static void listen(tour *t, int which) {
    static vxp_event events[TOUR_PARTICLES];
    static vxp_particle particles[TOUR_PARTICLES];
    vxp_pool pool = t->the.pools[which];
    size_t count = 0;
    CALL(vxp_pool_poll_events(WORLD, HANDLE(pool), POINTER(events), TOUR_PARTICLES, POINTER(&count), NULL));
    t->event_count += count;
    ABSORB(count);
    CALL(vxp_pool_request_particles(WORLD, HANDLE(pool), 0, 0));
    CALL(vxp_pool_poll_particles(WORLD, HANDLE(pool), POINTER(particles), TOUR_PARTICLES, POINTER(&count)));
    ABSORB(count);
    vxp_voxel_list rubble = {0};
    CALL(vxp_pool_request_rubble(WORLD, HANDLE(pool), HANDLE(t->the.terrains[which])));
    CALL(vxp_pool_poll_rubble(WORLD, HANDLE(pool), POINTER(&rubble)));
    vxp_pool_stats stats = {0};
    vxp_pool_streams streams;
    CALL(vxp_pool_get_stats(WORLD, HANDLE(pool), POINTER(&stats)));
    CALL(vxp_pool_get_streams(WORLD, HANDLE(pool), POINTER(&streams)));
    ABSORB(rubble.count), ABSORB(stats);
}

void tour_play(tour *t) {
    for (int which = 0; which < 2; which++) {
        tour_play_terrain(t, which);
        animate(t, which);
        shatter(t, which);
        emit(t, which);
    }
    push(t);
    capture_depth(t);
    double seconds = 0.09;
    vxp_world_info info = {0};
    vxp_timings timings;
    CALL(vxp_world_flush(WORLD));
    CALL(vxp_world_step(WORLD, TIME(seconds)));
    CALL(vxp_world_get_info(WORLD, POINTER(&info)));
    CALL(vxp_world_get_timings(WORLD, POINTER(&timings)));
    CALL(vxp_world_get_cpu_timings(WORLD, POINTER(&(vxp_cpu_timings){0})));
    ABSORB(info.tick);
    tour_draw(t);
    listen(t, 0);
    listen(t, 1);
    t->frame++;
}
