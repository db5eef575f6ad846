/* The public mover: checks, and the way from world space to a walker and back. */
#include "base/check.h"
#include "terrain/query/walker.h"

#include <voxphys/mover.h>

vxp_mover_desc vxp_mover_desc_default(void) {
    return (vxp_mover_desc){.cookie = VXP_COOKIE,
                            .radius = 0.4f,
                            .height = 1.8f,
                            .up = {0.0f, 1.0f, 0.0f},
                            .step_height = 0.5f,
                            .snap_distance = 0.5f,
                            .max_slope = 0.8726646f,
                            .pass_lone_cells = true};
}

static vxp_result check_desc(vxp_world *world, const vxp_terrain_state *terrain, const vxp_mover_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_mover_desc);
    const float longest = VXP_MAX_MOVER_CELLS * terrain->desc.cell_size;
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 0.05f * terrain->desc.cell_size, longest / 2.0f));
    VXP_TRY(vxp_check_float(world, "desc.height", desc->height, 2.0f * desc->radius, longest));
    VXP_TRY(vxp_check_float(world, "desc.step_height", desc->step_height, 0.0f, longest));
    VXP_TRY(vxp_check_float(world, "desc.snap_distance", desc->snap_distance, 0.0f, longest));
    VXP_TRY(vxp_check_float(world, "desc.max_slope", desc->max_slope, 0.0f, 1.5f));
    VXP_TRY(vxp_check_vec3(world, "desc.up", desc->up));
    VXP_REQUIRE(world, vxp_point_length(vxp_space_vector(terrain, desc->up)) * terrain->desc.cell_size > 1.0e-6,
                "desc.up has no length (in 2D, none in the terrain's plane); use a direction such as (0, 1, 0)");
    return VXP_OK;
}

static vxp_result check_motion(vxp_world *world, const vxp_terrain_state *terrain, float seconds,
                               const vxp_mover *mover) {
    VXP_TRY(vxp_check_float(world, "seconds", seconds, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(world, mover);
    VXP_TRY(vxp_check_vec3(world, "mover.position", mover->position));
    VXP_TRY(vxp_check_vec3(world, "mover.velocity", mover->velocity));
    const double cells = vxp_point_length(vxp_space_vector(terrain, mover->velocity)) * seconds;
    if (cells > VXP_MAX_MOVER_CELLS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT, "mover.velocity covers %g cells in this step; keep that within %d",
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

static vxp_walker make_walker(const vxp_vicinity *vicinity, const vxp_mover_desc *desc, const vxp_mover *mover) {
    const vxp_terrain_state *terrain = vicinity->terrain;
    const double cells = 1.0 / terrain->desc.cell_size, radius = desc->radius * cells;
    const vxp_point up = vxp_point_direction(vxp_space_vector(terrain, desc->up), (vxp_point){{0.0, 1.0, 0.0}});
    /* Far from the world's origin the skin grows, to stay thicker than the rounding of the position. */
    const double rounding = vxp_point_length(vxp_point_of(mover->position)) * cells * 4.0e-7;
    const double skin = VXP_CLAMP(rounding, VXP_MIN(0.01, radius / 50.0), radius / 4.0);
    const double slope_cosine = cosine(desc->max_slope);
    return (vxp_walker){.terrain = terrain,
                        .vicinity = vicinity,
                        .body = {vxp_point_move(vxp_space_point(terrain, mover->position), up, radius),
                                 vxp_point_scale(up, desc->height * cells - 2.0 * radius), radius + skin},
                        .skin = skin,
                        .up = up,
                        .velocity = vxp_space_vector(terrain, mover->velocity),
                        .step_height = desc->step_height * cells,
                        .snap_distance = desc->snap_distance * cells,
                        .slope_cosine = slope_cosine,
                        .slope_tangent = sqrt(1.0 - slope_cosine * slope_cosine) / slope_cosine,
                        .is_grounded = mover->is_grounded};
}

/* Where an ordinary step stays. One that leaves it is only slower. */
static vxp_box likely_bounds(const vxp_walker *walker, double seconds) {
    const double travel = VXP_MIN(vxp_point_length(walker->velocity) * seconds, walker->body.radius + 8.0);
    const vxp_point head = vxp_point_move(walker->body.start, walker->body.axis, 1.0);
    return vxp_box_around(vxp_point_move(walker->body.start, walker->up, -walker->snap_distance),
                          vxp_point_move(head, walker->up, VXP_MAX(walker->step_height, 2.0) + travel),
                          walker->body.radius + travel + 4.0 * walker->skin);
}

/* Changes are added to the caller's values, so that what the step left alone keeps its bits. */
static void write_back(const vxp_walker *before, const vxp_walker *after, float seconds, vxp_mover *mover) {
    const vxp_terrain_state *terrain = after->terrain;
    vxp_vec3 position = mover->position;
    if (terrain->is_2d) {
        const vxp_vec3 along_prism = vxp_rotate(terrain->desc.pose.rotation, (vxp_vec3){0.0f, 0.0f, 1.0f});
        position = vxp_add(position, vxp_scale(along_prism, vxp_dot(mover->velocity, along_prism) * seconds));
    }
    *mover = (vxp_mover){
        .position = vxp_world_offset(terrain, position, vxp_point_sub(after->body.start, before->body.start)),
        .velocity = vxp_world_offset(terrain, mover->velocity, vxp_point_sub(after->velocity, before->velocity)),
        .is_grounded = after->is_grounded,
        .hit_wall = after->hit_wall,
        .hit_ceiling = after->hit_ceiling};
    if (after->is_grounded) {
        const vxp_contact *ground = &after->ground;
        mover->ground_normal = vxp_world_direction(terrain, vxp_smooth_normal(terrain, ground->point, ground->normal));
        mover->ground_material =
            vxp_grid_holds(terrain->desc.size, ground->cell) ? vxp_terrain_cell(terrain, ground->cell).material : 0;
    }
}

vxp_result vxp_mover_step(vxp_world *world, vxp_terrain terrain, const vxp_mover_desc *desc, float seconds,
                          vxp_mover *mover) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(check_desc(world, state, desc));
    VXP_TRY(check_motion(world, state, seconds, mover));
    vxp_vicinity vicinity;
    vxp_vicinity_init(&vicinity, state);
    vicinity.skips_lone_cells = desc->pass_lone_cells && desc->radius > state->desc.cell_size;
    const vxp_walker before = make_walker(&vicinity, desc, mover);
    vxp_vicinity_gather(&vicinity, likely_bounds(&before, seconds));
    vxp_walker walker = before;
    if (!vxp_walker_escape(&walker)) {
        *mover = (vxp_mover){.position = mover->position, .is_stuck = true};
        return VXP_OK;
    }
    vxp_walker_advance(&walker, seconds);
    write_back(&before, &walker, seconds, mover);
    return VXP_OK;
}
