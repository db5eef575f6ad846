/* The public mover: checks, riding, and the way from world space to a walker and back. */
#include "base/check.h"
#include "scene/mover/walker.h"
#include "scene/terrains.h"

/* Against the whole world there is no one cell size, so the mover's radius counts as this many cells. */
#define CELLS_PER_RADIUS 4.0

vxp_mover_desc vxp_mover_desc_default(void) {
    return (vxp_mover_desc){.cookie = VXP_COOKIE,
                            .radius = 0.4f,
                            .height = 1.8f,
                            .up = {0.0f, 1.0f, 0.0f},
                            .step_height = 0.5f,
                            .snap_distance = 0.5f,
                            .max_slope = 0.8726646f,
                            .pass_lone_cells = true,
                            .mass = 80.0f,
                            .push_force = 1000.0f};
}

/* One 2D terrain takes no notice of what goes along its prism. */
static vxp_point within_course(const vxp_course *course, vxp_vec3 vector) {
    const vxp_point scaled = vxp_course_vector(course, vector);
    return course->only != NULL && course->only->is_2d ? vxp_point_flatten(scaled, vxp_world_axis(course->only, 2))
                                                       : scaled;
}

static vxp_result check_desc(vxp_world *speaker, const vxp_course *course, const vxp_mover_desc *desc) {
    const float cell = (float)course->unit, longest = VXP_MAX_MOVER_CELLS * cell;
    VXP_TRY(vxp_check_float(speaker, "desc.radius", desc->radius, 0.05f * cell, longest / 2.0f));
    VXP_TRY(vxp_check_float(speaker, "desc.height", desc->height, 2.0f * desc->radius, longest));
    VXP_TRY(vxp_check_float(speaker, "desc.step_height", desc->step_height, 0.0f, longest));
    VXP_TRY(vxp_check_float(speaker, "desc.snap_distance", desc->snap_distance, 0.0f, longest));
    VXP_TRY(vxp_check_float(speaker, "desc.max_slope", desc->max_slope, 0.0f, 1.5f));
    VXP_TRY(vxp_check_float(speaker, "desc.mass", desc->mass, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(speaker, "desc.push_force", desc->push_force, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_vec3(speaker, "desc.up", desc->up));
    VXP_REQUIRE(speaker, vxp_point_length(within_course(course, desc->up)) * course->unit > 1.0e-6,
                "desc.up has no length (in 2D, none in the terrain's plane); use a direction such as (0, 1, 0)");
    return VXP_OK;
}

static vxp_result check_motion(vxp_world *speaker, const vxp_course *course, float seconds, const vxp_mover *mover) {
    VXP_TRY(vxp_check_float(speaker, "seconds", seconds, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(speaker, mover);
    VXP_TRY(vxp_check_vec3(speaker, "mover.position", mover->position));
    VXP_TRY(vxp_check_vec3(speaker, "mover.velocity", mover->velocity));
    const double cells = vxp_point_length(within_course(course, mover->velocity)) * seconds;
    if (cells > VXP_MAX_MOVER_CELLS) {
        return VXP_FAIL(
            speaker, VXP_ERROR_LIMIT,
            "mover.velocity covers %g cells in this step; the limit is %d, so use a lower speed or a shorter step",
            cells, VXP_MAX_MOVER_CELLS);
    }
    return VXP_OK;
}

/* By its series, since C libraries differ in the last bit. */
static double cosine(double angle) {
    static const double factors[] = {1.0 / 182, 1.0 / 132, 1.0 / 90, 1.0 / 56, 1.0 / 30, 1.0 / 12, 1.0 / 2};
    double sum = 1.0;
    for (size_t i = 0; i < VXP_COUNT_OF(factors); i++) {
        sum = 1.0 - sum * (angle * angle * factors[i]);
    }
    return sum;
}

static vxp_walker make_walker(const vxp_course *course, const vxp_mover_desc *desc, const vxp_mover *mover) {
    const double cells = 1.0 / course->unit, radius = desc->radius * cells;
    const vxp_point up = vxp_point_direction(within_course(course, desc->up), (vxp_point){{0.0, 1.0, 0.0}});
    /* Far from the world's origin the skin grows, to stay thicker than the rounding of the position. */
    const double rounding = vxp_point_length(vxp_point_of(mover->position)) * cells * 4.0e-7;
    const double skin = VXP_CLAMP(rounding, VXP_MIN(0.01, radius / 50.0), radius / 4.0);
    const double slope_cosine = cosine(desc->max_slope);
    return (vxp_walker){.course = course,
                        .capsule = {vxp_point_scale(up, radius),
                                    vxp_point_scale(up, desc->height * cells - 2.0 * radius), radius + skin},
                        .skin = skin,
                        .up = up,
                        .velocity = within_course(course, mover->velocity),
                        .step_height = desc->step_height * cells,
                        .snap_distance = desc->snap_distance * cells,
                        .slope_cosine = slope_cosine,
                        .slope_tangent = sqrt(1.0 - slope_cosine * slope_cosine) / slope_cosine,
                        .gentle_cosine = cosine(VXP_MAX(desc->max_slope - VXP_NORMAL_ERROR, 0.0)),
                        .steep_cosine = cosine(desc->max_slope + VXP_NORMAL_ERROR),
                        .is_grounded = mover->is_grounded};
}

/* Where an ordinary step stays. One that leaves it is only slower. */
static vxp_box likely_bounds(const vxp_walker *walker, double seconds) {
    const double travel = VXP_MIN(vxp_point_length(walker->velocity) * seconds, walker->capsule.radius + 8.0);
    const vxp_point head = vxp_point_move(walker->capsule.start, walker->capsule.axis, 1.0);
    return vxp_box_around(vxp_point_move(walker->capsule.start, walker->up, -walker->snap_distance),
                          vxp_point_move(head, walker->up, VXP_MAX(walker->step_height, 2.0) + travel),
                          walker->capsule.radius + travel + 4.0 * walker->skin);
}

static void report_ground(const vxp_walker *walker, vxp_mover *mover) {
    const vxp_course_hit *ground = &walker->ground;
    const vxp_terrain_state *terrain = ground->terrain;
    mover->ground_normal = vxp_point_to_vec3(vxp_course_smooth_normal(walker->course, ground));
    mover->ground_material =
        vxp_grid_holds(terrain->desc.size, ground->cell) ? vxp_terrain_cell(terrain, ground->cell).material : 0;
    mover->ground_terrain.id = terrain->id;
    mover->ground_key = terrain->desc.key;
    mover->ground_pose = terrain->desc.pose;
    mover->ground_velocity =
        vxp_instance_velocity_at(&walker->course->scene->instances[terrain->instance], mover->position);
}

/* Moves the walker on from wherever it has been carried. Changes are added to the caller's values, so that what the
 * step left alone keeps its bits. */
static void finish_step(vxp_course *course, const vxp_walker *before, vxp_walker *walker, float seconds,
                        vxp_mover *mover) {
    vxp_box storage[VXP_COURSE_BOXES];
    vxp_course_gather(course, likely_bounds(walker, seconds), storage);
    if (!vxp_walker_escape(walker)) {
        *mover = (vxp_mover){.position = mover->position, .is_stuck = true};
        return;
    }
    vxp_walker_advance(walker, seconds);
    const vxp_point unnoticed = vxp_point_sub(vxp_course_vector(course, mover->velocity), before->velocity);
    const vxp_point moved =
        vxp_point_move(vxp_point_sub(walker->capsule.start, before->capsule.start), unnoticed, seconds);
    *mover = (vxp_mover){
        .position = vxp_course_offset(course, mover->position, moved),
        .velocity = vxp_course_offset(course, mover->velocity, vxp_point_sub(walker->velocity, before->velocity)),
        .is_grounded = walker->is_grounded,
        .hit_wall = walker->hit_wall,
        .hit_ceiling = walker->hit_ceiling};
    if (walker->is_grounded) {
        report_ground(walker, mover);
    }
}

/* The course's unit is set. */
static vxp_result prepare(vxp_world *speaker, vxp_course *course, const vxp_mover_desc *desc, float seconds,
                          const vxp_mover *mover) {
    VXP_TRY(check_desc(speaker, course, desc));
    VXP_TRY(check_motion(speaker, course, seconds, mover));
    course->origin = mover->position;
    course->lone_cell_size = desc->pass_lone_cells ? desc->radius : 0.0f;
    return VXP_OK;
}

static vxp_result step_on_terrain(vxp_world *speaker, const vxp_world *world, vxp_terrain handle,
                                  const vxp_mover_desc *desc, float seconds, vxp_mover *mover) {
    vxp_course course = {.scene = world->scene, .only = vxp_terrain_find(world, speaker, handle)};
    if (course.only == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_DESC(speaker, desc, vxp_mover_desc);
    course.unit = course.only->desc.cell_size;
    VXP_TRY(prepare(speaker, &course, desc, seconds, mover));
    const vxp_walker before = make_walker(&course, desc, mover);
    vxp_walker walker = before;
    finish_step(&course, &before, &walker, seconds, mover);
    return VXP_OK;
}

vxp_result vxp_mover_step(vxp_world *world, vxp_terrain terrain, const vxp_mover_desc *desc, float seconds,
                          vxp_mover *mover) {
    VXP_RUN_QUERY(world, step_on_terrain, terrain, desc, seconds, mover);
}

/* Carries the walker as far as its ground has moved since the last step, and returns the angle that the ground has
 * turned by. The point that rides is the centre of the lower end, whose distance from the ground a tilt leaves alone.
 */
static float ride(vxp_course *course, vxp_walker *walker, const vxp_terrain_state *ground, vxp_pose last_pose) {
    const vxp_pose pose = ground->desc.pose;
    if (vxp_pose_equal(pose, last_pose)) {
        return 0.0f;
    }
    const vxp_point arm = vxp_point_move(vxp_point_sub(vxp_point_of(course->origin), vxp_point_of(last_pose.position)),
                                         walker->capsule.start, course->unit);
    const vxp_point turned =
        vxp_point_rotate(pose.rotation, vxp_point_rotate(vxp_quat_inverse(last_pose.rotation), arm));
    const vxp_point shift = vxp_point_sub(vxp_point_of(pose.position), vxp_point_of(last_pose.position));
    const vxp_point translation = vxp_point_move(shift, vxp_point_sub(turned, arm), 1.0);
    if (vxp_point_length(translation) > course->scene->instances[ground->instance].desc.max_sweep) {
        return 0.0f;
    }
    course->ignored = ground;
    vxp_walker_carry(walker, vxp_point_scale(translation, 1.0 / course->unit));
    course->ignored = NULL;
    return (float)vxp_walker_height(walker, vxp_point_of(vxp_turn_between(last_pose.rotation, pose.rotation)));
}

vxp_result vxp_mover_step_in_scene(vxp_world *speaker, const vxp_world *world, const vxp_mover_desc *desc,
                                   float seconds, uint64_t mask, vxp_mover *mover, vxp_mover_push *push) {
    VXP_REQUIRE_DESC(speaker, desc, vxp_mover_desc);
    VXP_TRY(vxp_check_float(speaker, "desc.radius", desc->radius, 1.0e-6f, 1.0e6f));
    vxp_course course = {.scene = world->scene, .mask = mask, .unit = desc->radius / CELLS_PER_RADIUS};
    VXP_TRY(prepare(speaker, &course, desc, seconds, mover));
    VXP_TRY(vxp_check_vec3(speaker, "mover.ground_velocity", mover->ground_velocity));
    const vxp_terrain_state *ground = mover->is_grounded ? vxp_scene_find_key(world, mover->ground_key) : NULL;
    if (ground != NULL) {
        VXP_TRY(vxp_check_pose(speaker, "mover.ground_pose", mover->ground_pose));
    }
    const vxp_walker before = make_walker(&course, desc, mover);
    vxp_walker walker = before;
    const vxp_point ground_velocity = vxp_course_vector(&course, mover->ground_velocity);
    vxp_point drift = vxp_point_flatten(ground_velocity, walker.up);
    float turn = 0.0f;
    if (ground != NULL && (ground->desc.layers & mask) != 0) {
        turn = ride(&course, &walker, ground, mover->ground_pose);
    } else if (!mover->is_grounded) {
        drift = vxp_point_without_part_into(
            drift, vxp_walker_level(&walker, vxp_walker_carry(&walker, vxp_point_scale(drift, seconds))));
    }
    finish_step(&course, &before, &walker, seconds, mover);
    mover->ground_turn = turn;
    *push = walker.push;
    if (mover->is_grounded) {
        push->ground = walker.ground.terrain;
        push->ground_point = vxp_course_offset(&course, course.origin, walker.ground.point);
    } else if (!mover->is_stuck) {
        /* In the air it keeps the speed of the ground that it left: the level part apart, since steering sets that. */
        const vxp_point lift = vxp_point_scale(walker.up, vxp_walker_height(&walker, ground_velocity));
        mover->velocity = vxp_course_offset(&course, mover->velocity, before.is_grounded ? lift : (vxp_point){{0.0}});
        mover->ground_velocity = vxp_course_offset(&course, (vxp_vec3){0}, drift);
    }
    return VXP_OK;
}
