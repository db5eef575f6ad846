/* Queries against brute force over the model's cells. Lengths here are in cells. */
#include "terrain/model.h"

#define CLOSE 2.0e-3f
#define MARGIN 6 /* Of cells outside the grid that the brute force looks at. */

typedef void query_check(const model *grid, uint64_t *random);

static float distance_to_cell(vxp_vec3 point, vxp_ivec3 cell) {
    const vxp_vec3 gap = {fmaxf(fabsf(point.x - (float)cell.x - 0.5f) - 0.5f, 0.0f),
                          fmaxf(fabsf(point.y - (float)cell.y - 0.5f) - 0.5f, 0.0f),
                          fmaxf(fabsf(point.z - (float)cell.z - 0.5f) - 0.5f, 0.0f)};
    return sqrtf(dot_of(gap, gap));
}

/* By ternary search, since the distance is convex along the line. */
static float line_to_cell(vxp_vec3 start, vxp_vec3 axis, vxp_ivec3 cell) {
    float low = 0.0f, high = dot_of(axis, axis) > 0.0f ? 1.0f : 0.0f;
    while (high - low > 1.0e-5f) {
        const float third = (high - low) / 3.0f;
        if (distance_to_cell(moved_by(start, axis, low + third), cell) <
            distance_to_cell(moved_by(start, axis, high - third), cell)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return distance_to_cell(moved_by(start, axis, low), cell);
}

/* From a line to the nearest solid or empty cell, or `limit`. */
static float clearance(const model *grid, vxp_vec3 start, vxp_vec3 axis, bool solid, float limit) {
    const vxp_ivec3 size = grid->desc.size;
    const int32_t depth = size.z == 1 ? 0 : MARGIN;
    const vxp_vec3 end = moved_by(start, axis, 1.0f);
    for (vxp_ivec3 at = {0, 0, -depth}; at.z < size.z + depth; at.z++) {
        for (at.y = -MARGIN; at.y < size.y + MARGIN; at.y++) {
            for (at.x = -MARGIN; at.x < size.x + MARGIN; at.x++) {
                const vxp_vec3 center = {(float)at.x + 0.5f, (float)at.y + 0.5f, (float)at.z + 0.5f};
                if (model_is_solid(grid, at) == solid && distance_to_segment(center, start, end) < limit + 0.9f) {
                    limit = fminf(limit, line_to_cell(start, axis, at));
                }
            }
        }
    }
    return limit;
}

static bool is_solid_at(const model *grid, vxp_vec3 point) {
    return model_is_solid(grid,
                          (vxp_ivec3){(int32_t)floorf(point.x), (int32_t)floorf(point.y), (int32_t)floorf(point.z)});
}

static vxp_vec3 world_way(const model *grid, vxp_vec3 way) {
    return moved_by((vxp_vec3){0}, model_turn(grid, way), grid->desc.cell_size);
}

static void check_hit_cell(const model *grid, const vxp_hit *hit) {
    const vxp_cell *cell = model_cell(grid, hit->place);
    assert_true(model_is_solid(grid, hit->place));
    assert_memory_equal(&hit->cell, cell != NULL ? cell : &air, sizeof air);
    assert_near(distance_to_cell(model_to_cells(grid, hit->point), hit->place), 0.0, CLOSE);
    assert_near(dot_of(hit->normal, hit->normal), 1.0, 1.0e-5);
}

static void check_nearest(const model *grid, uint64_t *random) {
    const vxp_vec3 point = model_random_point(grid, random, 3.0f), in_world = model_to_world(grid, point);
    const bool is_inside = is_solid_at(grid, point);
    const float reach = test_random_range(random, 0.0f, 20.0f), size = grid->desc.cell_size;
    const float expected = clearance(grid, point, (vxp_vec3){0}, !is_inside, 100.0f);
    vxp_hit hit;
    vxp_cell cell;
    assert_ok(grid->world, vxp_terrain_find_nearest(grid->world, grid->terrain, in_world, reach * size, &hit));
    assert_int_equal(hit.found, expected <= reach);
    if (hit.found) {
        assert_near(hit.distance / size, is_inside ? -expected : expected, CLOSE);
        assert_near(distance_between(hit.point, in_world) / size, expected, CLOSE);
        check_hit_cell(grid, &hit);
    }
    const vxp_ivec3 place = {(int32_t)floorf(point.x), (int32_t)floorf(point.y), (int32_t)floorf(point.z)};
    assert_ok(grid->world, vxp_terrain_get_cell(grid->world, grid->terrain, in_world, &cell));
    assert_memory_equal(&cell, model_cell(grid, place) != NULL ? model_cell(grid, place) : &air, sizeof cell);
}

static void check_ray(const model *grid, uint64_t *random) {
    const vxp_vec3 start = model_random_point(grid, random, 4.0f);
    vxp_vec3 way = moved_by(model_random_point(grid, random, 4.0f), start, -1.0f);
    way.x = test_random(random) % 4 == 0 ? 0.0f : way.x;
    const float length = sqrtf(dot_of(way, way));
    vxp_hit hit;
    assert_ok(grid->world, vxp_terrain_cast_ray(grid->world, grid->terrain, model_to_world(grid, start),
                                                world_way(grid, way), &hit));
    const float reached = hit.found ? hit.distance / grid->desc.cell_size : length;
    for (int i = 0; (float)i * 0.01f < reached - CLOSE; i++) {
        assert_false(is_solid_at(grid, moved_by(start, way, (float)i * 0.01f / length)));
    }
    if (hit.found) {
        const vxp_vec3 point = model_to_cells(grid, hit.point);
        check_hit_cell(grid, &hit);
        assert_near(distance_between(point, moved_by(start, way, reached / length)), 0.0, CLOSE);
        assert_true(dot_of(model_unturn(grid, hit.normal), way) < 0.0f);
        assert_true(reached == 0.0f || !is_solid_at(grid, moved_by(point, model_unturn(grid, hit.normal), 0.5f)));
    }
}

static void check_sweep(const model *grid, uint64_t *random) {
    const vxp_vec3 start = model_random_point(grid, random, 1.0f), zero = {0};
    const vxp_vec3 way = moved_by(model_random_point(grid, random, 1.0f), start, -1.0f);
    const uint32_t kind = test_random(random) % 3;
    const vxp_vec3 skew = moved_by(zero, moved_by(model_random_point(grid, random, 0.0f), start, -1.0f), 0.1f);
    const vxp_vec3 axis = kind == 0 ? zero : kind == 1 ? (vxp_vec3){0.0f, -2.5f, 0.0f} : skew;
    const float radius = test_random_range(random, 0.1f, 2.0f), size = grid->desc.cell_size;
    const vxp_capsule capsule = {model_to_world(grid, start), model_to_world(grid, moved_by(start, axis, 1.0f)),
                                 radius * size};
    vxp_hit hit;
    bool overlaps;
    assert_ok(grid->world, vxp_terrain_overlap(grid->world, grid->terrain, capsule, &overlaps));
    assert_int_equal(overlaps, clearance(grid, start, axis, true, radius) < radius);
    assert_ok(grid->world,
              kind == 0 ? vxp_terrain_cast_sphere(grid->world, grid->terrain, capsule.a, capsule.radius,
                                                  world_way(grid, way), &hit)
                        : vxp_terrain_cast_capsule(grid->world, grid->terrain, capsule, world_way(grid, way), &hit));
    if (overlaps) {
        assert_true(hit.found && hit.distance == 0.0f);
        return;
    }
    const vxp_vec3 travelled = moved_by(zero, way, hit.found ? hit.distance / size / sqrtf(dot_of(way, way)) : 1.0f);
    for (int part = 0; part <= (kind == 0 ? 0 : 4); part++) {
        assert_near(clearance(grid, moved_by(start, axis, (float)part / 4.0f), travelled, true, radius), radius, CLOSE);
    }
    if (hit.found) {
        const vxp_vec3 end = moved_by(start, travelled, 1.0f);
        const vxp_vec3 on_line = moved_by(model_to_cells(grid, hit.point), model_unturn(grid, hit.normal), radius);
        check_hit_cell(grid, &hit);
        assert_near(clearance(grid, end, axis, true, radius + 1.0f), radius, CLOSE);
        assert_near(distance_to_segment(on_line, end, moved_by(end, axis, 1.0f)), 0.0, CLOSE);
    }
}

/* In 2D and 3D, with both borders, in place and moved. */
static void check_everywhere(vxp_world *world, query_check *check, int count) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        uint64_t random = seed;
        vxp_terrain_desc desc = seed & 1 ? sized_desc(101, 53, 1) : sized_desc(27, 19, 21);
        desc.border = seed & 2 ? VXP_BORDER_SOLID : VXP_BORDER_OPEN;
        model grid = model_create(world, seed & 4 ? moved_desc(desc) : desc);
        model_add_blobs(&grid, &random, 6);
        for (int i = 0; i < count * (test_is_full() ? 5 : 1); i++) {
            check(&grid, &random);
        }
        model_destroy(&grid);
    }
}

static void nearest_points_match_brute_force(void **state) {
    check_everywhere(*state, check_nearest, 100);
}

static void rays_match_marching(void **state) {
    check_everywhere(*state, check_ray, 1000);
}

static void sweeps_and_overlaps_match_brute_force(void **state) {
    check_everywhere(*state, check_sweep, 100);
}

static void a_ball_of_cells_has_the_normals_of_a_ball(void **state) {
    for (int32_t depth = 1; depth <= 50; depth += 49) {
        model grid = model_create(*state, moved_desc(sized_desc(50, 50, depth)));
        const vxp_vec3 center = {25.0f, 25.0f, (float)depth / 2.0f};
        vxp_edit_desc edit = vxp_edit_desc_default();
        edit.operation = VXP_EDIT_FILL;
        edit.position = model_to_world(&grid, center);
        edit.radius = 20.0f * grid.desc.cell_size;
        assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &edit, NULL, NULL));
        uint64_t random = 3;
        for (int i = 0; i < 200; i++) {
            const vxp_vec3 point = model_to_world(&grid, model_random_point(&grid, &random, 0.0f));
            vxp_hit hit;
            assert_ok(grid.world, vxp_terrain_find_nearest(grid.world, grid.terrain, point, 100.0f, &hit));
            const vxp_vec3 outwards = moved_by(hit.point, edit.position, -1.0f);
            assert_between(dot_of(hit.normal, outwards) / sqrtf(dot_of(outwards, outwards)), 0.96, 1.0001);
        }
        model_destroy(&grid);
    }
}

static void a_touching_sphere_slides_and_a_2d_terrain_is_a_prism(void **state) {
    vxp_world *world = *state;
    model grid = model_create(world, sized_desc(100, 20, 1));
    model_set_box(&grid, (vxp_region){{0, 0, 0}, {100, 5, 1}}, rock);
    vxp_hit hit;
    assert_ok(world,
              vxp_terrain_cast_sphere(world, grid.terrain, (vxp_vec3){3, 7, 0}, 2.0f, (vxp_vec3){90, 0, 0}, &hit));
    assert_false(hit.found);
    assert_ok(world, vxp_terrain_cast_ray(world, grid.terrain, (vxp_vec3){3, 7, 0}, (vxp_vec3){0, 0, 0}, &hit));
    assert_false(hit.found);
    assert_ok(world, vxp_terrain_find_nearest(world, grid.terrain, (vxp_vec3){40, 5, 0}, 0.0f, &hit));
    assert_true(hit.found && hit.distance == 0.0f && hit.normal.y == 1.0f);
    assert_ok(world, vxp_terrain_cast_ray(world, grid.terrain, (vxp_vec3){9.5f, 8, 500}, (vxp_vec3){0, -6, 8}, &hit));
    assert_near(hit.distance, 5.0, 1.0e-5);
    assert_near(distance_between(hit.point, (vxp_vec3){9.5f, 5.0f, 504.0f}), 0.0, 1.0e-4);
    assert_ok(world, vxp_terrain_cast_sphere(world, grid.terrain, (vxp_vec3){50, 1.0e6f, 0}, 1.0f,
                                             (vxp_vec3){0, -1.0e9f, 0}, &hit));
    assert_near(hit.distance, 1.0e6 - 6.0, 0.1);

    /* Queries see an edit and a new pose at once. */
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.position = (vxp_vec3){9.5f, 4.5f, 0.0f};
    assert_ok(world, vxp_terrain_edit(world, grid.terrain, &edit, NULL, NULL));
    assert_ok(world, vxp_terrain_set_pose(world, grid.terrain, vxp_pose_at((vxp_vec3){0.0f, -1.0f, 0.0f})));
    assert_ok(world, vxp_terrain_cast_ray(world, grid.terrain, (vxp_vec3){9.5f, 8, 0}, (vxp_vec3){0, -9, 0}, &hit));
    assert_near(hit.point.y, 2.0, 1.0e-5);
    model_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(nearest_points_match_brute_force),
        cpu_test(rays_match_marching),
        cpu_test(sweeps_and_overlaps_match_brute_force),
        cpu_test(a_ball_of_cells_has_the_normals_of_a_ball),
        cpu_test(a_touching_sphere_slides_and_a_2d_terrain_is_a_prism),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
