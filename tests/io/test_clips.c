/* Animation clips of glTF and FBX files, against closed forms and against real characters. */
#include "io/gltf_builder.h"
#include "support/shapes.h"

#define FBX_SECOND "46186158000"

/* Three clips of one second. Node 1 has the triangle, and one morph target that moves it by (0, 0, 2). */
static test_path write_animated_gltf(void) {
    gltf_start();
    GLTF_FLOATS("SCALAR", 2, 0, 1);
    /* A third of a turn about z, with the sign that a blend must not follow the long way. */
    GLTF_FLOATS("VEC4", 2, 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    /* The spline t * t * t in x. */
    GLTF_FLOATS("VEC3", 6, 9, 9, 9, 0, 0, 0, 0, 0, 0, 3, 0, 0, 1, 0, 0, 9, 9, 9);
    GLTF_FLOATS("VEC3", 3, 0, 0, 2, 0, 0, 2, 0, 0, 2);
    GLTF_FLOATS("VEC3", 2, 1, 1, 1, 5, 5, 5);
    return gltf_write(
        "'nodes':[{'children':[1]},{'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':4}]}]}],'animations':["
        "{'name':'Rig|Turn','samplers':[{'input':1,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},{'sampler':0,'target':{'path':'pointer'}}]},"
        "{'name':'Slide','samplers':[{'input':1,'output':3,'interpolation':'CUBICSPLINE'},{'input':1,'output':1}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}},"
        "{'sampler':1,'target':{'node':1,'path':'weights'}}]},"
        "{'samplers':[{'input':1,'output':5,'interpolation':'STEP'}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}]");
}

static void gltf_keys_are_interpolated_by_the_specification(void **state) {
    (void)state;
    const test_path path = write_animated_gltf();
    vxp_vat_file files[] = {clip_load(path.text, "Turn", 8), clip_load(path.text, "Slide", 8),
                            clip_load(path.text, "2", 8)};
    for (uint32_t frame = 0; frame <= 8; frame++) {
        const double t = frame / 8.0, angle = t * 2.0 * TEST_PI / 3.0;
        assert_point(clip_key(&files[0], files[0].asset.data.positions, frame, 1), cos(angle), sin(angle), 0);
        assert_point(clip_key(&files[1], files[1].asset.data.positions, frame, 1), 1 + t * t * t, 0, 2 * t);
        assert_point(clip_key(&files[2], files[2].asset.data.positions, frame, 1), frame < 8 ? 1 : 5, 0, 0);
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(files[i].asset.data.frame_count, 9);
        vxp_vat_file_free(&files[i]);
    }
}

static void clips_are_listed_and_chosen_by_name(void **state) {
    (void)state;
    const test_path path = write_animated_gltf();
    vxp_mesh_file mesh = mesh_load(path.text, 0);
    assert_int_equal(mesh.clip_count, 3);
    assert_string_equal(mesh.clips[0].name, "Rig|Turn");
    assert_string_equal(mesh.clips[2].name, "2");
    assert_near(mesh.clips[1].seconds, 1.0, 0.0);
    vxp_mesh_file_free(&mesh);

    vxp_clips_desc desc = vxp_clips_desc_default();
    vxp_vat_file file;
    assert_done(vxp_vat_file_load_clips(path.text, &desc, &file, &test_error));
    assert_int_equal(file.asset.data.frame_count, 90);
    assert_int_equal(file.asset.data.clips[1].first_frame, 30);
    /* A clip leaves nothing behind for the next. */
    assert_point(clip_key(&file, file.asset.data.positions, 60, 1), 1, 0, 0);
    vxp_vat_file_free(&file);

    desc.frame_rate = 1e5f;
    assert_failed(vxp_vat_file_load_clips(path.text, &desc, &file, &test_error), VXP_ERROR_LIMIT,
                  "lower the frame rate");
    desc.names = (const char *const[]){"Fly"};
    desc.name_count = 1;
    assert_failed(vxp_vat_file_load_clips(path.text, &desc, &file, &test_error), VXP_ERROR_ARGUMENT, "\"Slide\"");
    assert_failed(vxp_vat_file_load_clips(gltf_write(GLTF_ONE_NODE GLTF_TRIANGLE).text, &desc, &file, &test_error),
                  VXP_ERROR_FORMAT, "no animation clips");
}

static void vertices_that_start_together_can_part(void **state) {
    (void)state;
    gltf_start();
    GLTF_FLOATS("SCALAR", 2, 0, 1);
    GLTF_FLOATS("VEC3", 6, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    GLTF_FLOATS("VEC3", 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3);
    vxp_vat_file file = clip_load(
        gltf_write(GLTF_ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':2},'targets':[{'POSITION':3}]}]}],"
                                 "'animations':[{'samplers':[{'input':1,'output':1}],'channels':[{'sampler':0,'target':"
                                 "{'node':0,'path':'weights'}}]}]")
            .text,
        "0", 1);
    assert_int_equal(file.asset.data.track_count, 4);
    assert_point(clip_key(&file, file.asset.data.positions, 1, 2), 0, 1, 0);
    assert_point(clip_key(&file, file.asset.data.positions, 1, 5), 0, 1, 3);
    vxp_vat_file_free(&file);
}

/* A bone at (0, 1, 0) that points up by a pre-rotation, as Maya's and Mixamo's do, and a mesh of the same name. Vertex
 * 1 is 1 along the bone, and 2 with its morph target. By default the bone is turned 60 degrees, and the weight is a
 * half. The clip turns it from 0 to 90, and takes the weight from 0 to 1. */
static test_path write_fbx_arm(const char *bone_properties) {
    return test_write_text(
        "arm.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: \"TimeMode\",\"enum\",\"\",\"\",6\n}\n}\nObjects: {\n"
        "Geometry: 1,\"Geometry::g\",\"Mesh\" {\nVertices: *9 {\na: 0,1,0,0,2,0,0,1,1\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 3,\"Model::Arm\",\"LimbNode\" {\nVersion: 232\nProperties70: {\n%s"
        "P: \"PreRotation\",\"Vector3D\",\"Vector\",\"\",0,0,90\n"
        "P: \"Lcl Translation\",\"Lcl Translation\",\"\",\"A\",0,1,0\n"
        "P: \"Lcl Rotation\",\"Lcl Rotation\",\"\",\"A\",0,0,60\n}\n}\n"
        "Model: 2,\"Model::Arm\",\"Mesh\" {\nVersion: 232\n}\n"
        "Deformer: 4,\"Deformer::s\",\"Skin\" {\nVersion: 101\n}\n"
        "Deformer: 5,\"SubDeformer::c\",\"Cluster\" {\nIndexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: 1,1,1\n}\n"
        "Transform: *16 {\na: 0,-1,0,0,1,0,0,0,0,0,1,0,-1,0,0,1\n}\n"
        "TransformLink: *16 {\na: 0,1,0,0,-1,0,0,0,0,0,1,0,0,1,0,1\n}\n}\n"
        "Deformer: 6,\"Deformer::b\",\"BlendShape\" {\nVersion: 100\n}\n"
        "Deformer: 7,\"SubDeformer::Long\",\"BlendShapeChannel\" {\nDeformPercent: 50\n}\n"
        "Geometry: 8,\"Geometry::Half\",\"Shape\" {\nIndexes: *1 {\na: 1\n}\nVertices: *3 {\na: 0,0.5,0\n}\n"
        "Normals: *3 {\na: 0,0,0\n}\n}\n"
        "Geometry: 9,\"Geometry::Long\",\"Shape\" {\nIndexes: *1 {\na: 1\n}\nVertices: *3 {\na: 0,1,0\n}\n"
        "Normals: *3 {\na: 0,0,0\n}\n}\n"
        "AnimationStack: 10,\"AnimStack::Swing\",\"\" {\n}\nAnimationLayer: 11,\"AnimLayer::l\",\"\" {\n}\n"
        "AnimationCurveNode: 12,\"AnimCurveNode::R\",\"\" {\n}\nAnimationCurveNode: 13,\"AnimCurveNode::W\",\"\" {\n}\n"
        "AnimationCurve: 14,\"AnimCurve::\",\"\" {\nKeyTime: *2 {\na: 0," FBX_SECOND
        "\n}\nKeyValueFloat: *2 {\na: 0,90\n}\n}\n"
        "AnimationCurve: 15,\"AnimCurve::\",\"\" {\nKeyTime: *2 {\na: 0," FBX_SECOND
        "\n}\nKeyValueFloat: *2 {\na: 0,100\n}\n}\n"
        "}\nConnections: {\nC: \"OO\",3,0\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",4,1\nC: \"OO\",5,4\nC: \"OO\",3,5\n"
        "C: \"OO\",6,1\nC: \"OO\",7,6\nC: \"OO\",8,7\nC: \"OO\",9,7\nC: \"OO\",11,10\nC: \"OO\",12,11\nC: "
        "\"OO\",13,11\n"
        "C: \"OP\",12,3,\"Lcl Rotation\"\nC: \"OP\",14,12,\"d|Z\"\n"
        "C: \"OP\",13,7,\"DeformPercent\"\nC: \"OP\",15,13,\"d|DeformPercent\"\n}\n",
        bone_properties);
}

/* LeakSanitizer's own functions, which are NULL in other builds. */
void pause_leak_checks(void) __asm__("__lsan_disable") __attribute__((weak));
void resume_leak_checks(void) __asm__("__lsan_enable") __attribute__((weak));

/* assimp 5.2 never frees a few bytes for each key of an FBX file's morph animation. */
static void load_leaky_fbx(const char *path, vxp_mesh_file *mesh, vxp_vat_file *clip) {
    if (pause_leak_checks != NULL) {
        pause_leak_checks();
    }
    *mesh = mesh_load(path, 0);
    *clip = clip_load(path, "Swing", 4);
    if (resume_leak_checks != NULL) {
        resume_leak_checks();
    }
}

static void fbx_bones_turn_through_their_fixed_rotations(void **state) {
    (void)state;
    /* FBX applies the inverse of a post-rotation. A pivot on the axis changes nothing, but takes another path in
     * assimp. */
    const struct {
        const char *properties;
        double degrees;
    } bones[] = {{"", 90},
                 {"P: \"PostRotation\",\"Vector3D\",\"Vector\",\"\",0,0,20\n", 70},
                 {"P: \"RotationPivot\",\"Vector3D\",\"Vector\",\"\",0,0,5\n", 90}};
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        vxp_mesh_file mesh;
        vxp_vat_file file;
        load_leaky_fbx(write_fbx_arm(bones[i].properties).text, &mesh, &file);
        const double rest = (bones[i].degrees + 60) * TEST_PI / 180;
        assert_point(mesh_attribute(&mesh, mesh.desc.positions, 1), 1.5 * cos(rest), 1 + 1.5 * sin(rest), 0);
        vxp_mesh_file_free(&mesh);
        assert_int_equal(file.asset.data.frame_count, 5);
        for (uint32_t frame = 0; frame <= 4; frame++) {
            const double t = frame / 4.0, angle = (bones[i].degrees + 90 * t) * TEST_PI / 180;
            assert_point(clip_key(&file, file.asset.data.positions, frame, 1), (1 + t) * cos(angle),
                         1 + (1 + t) * sin(angle), 0);
            assert_point(clip_key(&file, file.asset.data.normals, frame, 1), sin(angle), -cos(angle), 0);
        }
        vxp_vat_file_free(&file);
    }
}

static void assert_box(const vxp_vec3 *points, uint32_t count, json_object *expected) {
    for (size_t axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            const float value = axis == 0 ? points[i].x : axis == 1 ? points[i].y : points[i].z;
            low = fminf(low, value);
            high = fmaxf(high, value);
        }
        const double true_low = manifest_element(expected, "bbox_min", axis);
        const double true_high = manifest_element(expected, "bbox_max", axis);
        assert_near(low, true_low, 1e-3 * (true_high - true_low));
        assert_near(high, true_high, 1e-3 * (true_high - true_low));
    }
}

static void check_default_pose(const char *path, json_object *expected) {
    vxp_mesh_file file = mesh_load(path, 0);
    assert_int_equal(file.desc.triangle_count, manifest_number(expected, "triangles"));
    assert_box((const vxp_vec3[]){file.bounds_min, file.bounds_max}, 2, expected);
    vxp_mesh_file_free(&file);
}

static void check_clips(const char *path, json_object *expected) {
    vxp_mesh_file mesh = mesh_load(path, 0);
    json_object *clips = json_object_object_get(expected, "clips"), *poses = json_object_object_get(expected, "poses");
    assert_int_equal(mesh.clip_count, json_object_array_length(clips));
    for (size_t i = 0; i < mesh.clip_count; i++) {
        json_object *clip = json_object_array_get_idx(clips, i);
        const char *name = json_object_get_string(json_object_object_get(clip, "name"));
        uint32_t found = 0;
        while (name != NULL && found + 1 < mesh.clip_count && strcmp(mesh.clips[found].name, name) != 0) {
            found++;
        }
        assert_string_equal(mesh.clips[found].name, name != NULL ? name : "0");
        assert_near(mesh.clips[found].seconds, manifest_number(clip, "seconds"), 1e-4);
    }
    vxp_mesh_file_free(&mesh);
    for (size_t i = 0; i < json_object_array_length(poses); i++) {
        json_object *pose = json_object_array_get_idx(poses, i);
        const char *name = json_object_get_string(json_object_object_get(pose, "clip"));
        vxp_vat_file file = clip_load(path, name != NULL ? name : "0", (float)(1.0 / manifest_number(pose, "seconds")));
        assert_box(file.asset.data.positions + file.asset.data.track_count, file.asset.data.track_count, pose);
        vxp_vat_file_free(&file);
    }
}

static void real_characters_match_the_manifest(void **state) {
    (void)state;
    manifest_check_each("manifest_artists.json", "bbox_min", check_default_pose);
    manifest_check_each("manifest_artists.json", "clips", check_clips);
}

static void one_of_a_crowd_is_voxelized_in_mid_stride(void **state) {
    vxp_world *world = *state;
    vxp_vat_file file = clip_load(write_animated_gltf().text, "Slide", 8);
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.source = test_mesh(world, &file.asset.mesh);
    desc.data = &file.asset.data;
    desc.instance_count = 2;
    vxp_vat crowd;
    vxp_vat_info info;
    assert_ok(world, vxp_vat_create(world, &desc, &crowd));
    vxp_vat_file_free(&file);
    vxp_vat_instance late = vxp_vat_instance_default();
    assert_ok(world, vxp_vat_find_clip(world, crowd, "Slide", &late.clip));
    late.time_offset = 0.25;
    assert_ok(world, vxp_vat_set_instances(world, crowd, 1, &late, 1));
    assert_ok(world, vxp_vat_update(world, crowd, 0.25));
    assert_ok(world, vxp_vat_get_info(world, crowd, &info));

    vxp_voxels_desc room = vxp_voxels_desc_default();
    room.max_size = (vxp_ivec3){8, 8, 8};
    vxp_voxelize_desc member = vxp_voxelize_desc_default();
    member.mesh = info.mesh;
    member.first_triangle = info.instance_triangles;
    vxp_voxels voxels;
    vxp_voxels_contents contents;
    assert_ok(world, vxp_voxels_create(world, &room, &voxels));
    assert_ok(world, vxp_voxels_voxelize(world, voxels, &member));
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &contents));
    assert_point(&contents.origin.x, 0.125, 0, 1.0 - 1.0 / 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_keys_are_interpolated_by_the_specification),
        cmocka_unit_test(clips_are_listed_and_chosen_by_name),
        cmocka_unit_test(vertices_that_start_together_can_part),
        cmocka_unit_test(fbx_bones_turn_through_their_fixed_rotations),
        cmocka_unit_test(real_characters_match_the_manifest),
        gpu_test(one_of_a_crowd_is_voxelized_in_mid_stride),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
