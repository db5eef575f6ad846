#include "support/view.h"

#define NEAR_PLANE 0.5f
#define FAR_PLANE 100.0f

const test_convention test_conventions[TEST_CONVENTIONS] = {
    {.name = "standard"},
    {"zero to one", .is_zero_to_one = true},
    {"reversed", .is_reversed = true},
    {"reversed, zero to one, infinite", .is_reversed = true, .is_zero_to_one = true, .is_infinite = true},
    {"infinite", .is_infinite = true},
    {"orthographic", .is_orthographic = true},
    {"orthographic, reversed, zero to one", .is_orthographic = true, .is_reversed = true, .is_zero_to_one = true},
    {"flipped", .flips_y = true},
    {"inset", .is_inset = true},
    {"rolled, flipped, inset", .is_rolled = true, .flips_y = true, .is_inset = true},
};

void test_view_create(test_view *view, test_convention convention, vec3 eye, vec3 target) {
    *view = (test_view){.convention = convention, .width = TEST_WIDTH, .height = TEST_HEIGHT};
    if (convention.is_inset) {
        *view = (test_view){convention, .x = 21, .y = 9, .width = 200, .height = 150};
    }
    glm_lookat(eye, target, convention.is_rolled ? (vec3){0.6f, 0.8f, 0.0f} : (vec3){0.0f, 1.0f, -0.01f}, view->view);
    if (convention.is_orthographic) {
        glm_ortho(-6.0f, 6.0f, -4.5f, 4.5f, NEAR_PLANE, FAR_PLANE, view->projection);
    } else {
        glm_perspective(0.8f, 4.0f / 3.0f, NEAR_PLANE, FAR_PLANE, view->projection);
    }
    if (convention.is_infinite) {
        view->projection[2][2] = -1.0f;
        view->projection[3][2] = -2.0f * NEAR_PLANE;
    }
    for (int column = 2; column < 4; column++) {
        float *z = &view->projection[column][2];
        *z = convention.is_reversed ? -*z : *z;
        *z = convention.is_zero_to_one ? (*z + view->projection[column][3]) / 2.0f : *z;
    }
}

vxp_camera test_camera(const test_view *view) {
    vxp_camera camera = vxp_camera_make(view->view[0], view->projection[0], view->width, view->height);
    camera.x = view->x;
    camera.y = view->y;
    camera.flip_y = view->convention.flips_y;
    camera.clip_depth = view->convention.is_zero_to_one ? VXP_CLIP_ZERO_TO_ONE : VXP_CLIP_MINUS_ONE_TO_ONE;
    return camera;
}

/* The distance to the box, with its normal there; infinite for a miss. */
static float cast_at_box(test_box box, vec3 origin, vec3 direction, vec3 normal) {
    vec3 from = {origin[0] - box.center.x, origin[1] - box.center.y, origin[2] - box.center.z};
    vec3 way = {direction[0], direction[1], direction[2]};
    const float half[3] = {box.half_size.x, box.half_size.y, box.half_size.z};
    if (box.tilt != 0.0f) {
        glm_vec3_rotate(from, -box.tilt, GLM_ZUP);
        glm_vec3_rotate(way, -box.tilt, GLM_ZUP);
    }
    float entry = 0.0f;
    float leave = INFINITY;
    glm_vec3_zero(normal);
    for (int axis = 0; axis < 3; axis++) {
        const float side = copysignf(1.0f, way[axis]);
        const float front = (-side * half[axis] - from[axis]) / way[axis];
        if (front > entry) {
            entry = front;
            glm_vec3_zero(normal);
            normal[axis] = -side;
        }
        leave = fminf(leave, (side * half[axis] - from[axis]) / way[axis]);
    }
    glm_vec3_rotate(normal, box.tilt, GLM_ZUP);
    return entry > 0.0f && entry <= leave ? entry : INFINITY;
}

test_sight test_view_cast(test_view *view, const test_box *boxes, size_t count, int32_t x, int32_t y) {
    const test_convention *convention = &view->convention;
    test_sight sight = {.box = -1, .window_depth = convention->is_reversed ? 0.0f : 1.0f};
    const float across = ((float)(x - view->x) + 0.5f) / (float)view->width * 2.0f - 1.0f;
    const float up =
        (((float)(y - view->y) + 0.5f) / (float)view->height * 2.0f - 1.0f) * (convention->flips_y ? -1.0f : 1.0f);
    vec3 off_axis = {across / view->projection[0][0], up / view->projection[1][1], 0.0f};
    vec3 origin = {0.0f, 0.0f, 0.0f};
    vec3 direction = {0.0f, 0.0f, -1.0f};
    glm_vec3_muladds(off_axis, 1.0f, convention->is_orthographic ? origin : direction);
    mat4 to_world;
    glm_mat4_inv(view->view, to_world);
    glm_mat4_mulv3(to_world, origin, 1.0f, origin);
    glm_mat4_mulv3(to_world, direction, 0.0f, direction);
    float nearest = INFINITY;
    for (size_t i = 0; i < count && fabsf(across) < 1.0f && fabsf(up) < 1.0f; i++) {
        vec3 normal;
        const float depth = cast_at_box(boxes[i], origin, direction, normal);
        if (depth < nearest) {
            const double z = ((double)view->projection[3][2] - (double)view->projection[2][2] * depth) /
                             (convention->is_orthographic ? 1.0 : depth);
            nearest = depth;
            sight = (test_sight){
                (int)i,
                {origin[0] + direction[0] * depth, origin[1] + direction[1] * depth, origin[2] + direction[2] * depth},
                {normal[0], normal[1], normal[2]},
                (float)(convention->is_zero_to_one ? z : z / 2.0 + 0.5)};
        }
    }
    return sight;
}

void test_view_write_depth(test_view *view, const test_box *boxes, size_t count, GLuint texture) {
    static float depths[TEST_HEIGHT][TEST_WIDTH];
    for (int32_t y = 0; y < TEST_HEIGHT; y++) {
        for (int32_t x = 0; x < TEST_WIDTH; x++) {
            depths[y][x] = test_view_cast(view, boxes, count, x, y).window_depth;
        }
    }
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, TEST_WIDTH, TEST_HEIGHT, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 depths);
}
