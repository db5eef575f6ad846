#include "io/exporter.h"

#include <cglm/quat.h>

#include <stdio.h>

#define BOUND 3.0f

typedef struct export_vertex {
    float position[3], normal[3], color[4], sets[4][2];
} export_vertex;

typedef struct exporter {
    export_spec spec;
    char folder[32];
    int columns, rows, width, height; /* The last two include padding. */
    float low[3], high[3];            /* In the mesh's space, in metres. */
    float texture_unit, mesh_unit;
    float positions[1024], fine[1024], second[1024], lookup[1024];
} exporter;

uint32_t export_triangle_count(const export_spec *spec) {
    return spec->mode == VXP_VAT_MODE_RIGID   ? EXPORT_TRACKS
           : spec->mode == VXP_VAT_MODE_FLUID ? EXPORT_TRACKS / 3
                                              : EXPORT_TRACKS - 2;
}

/* A soft strip lists its triangles last first, so that no reader finds the vertices in their order by chance. */
static uint32_t track_of(const export_spec *spec, uint32_t corner) {
    const uint32_t strip = EXPORT_TRACKS - 3 - corner / 3;
    return spec->mode == VXP_VAT_MODE_RIGID   ? corner / 3
           : spec->mode == VXP_VAT_MODE_FLUID ? corner
                                              : strip + (strip % 2 ? 2 - corner % 3 : corner % 3);
}

static void rest_of(const export_spec *spec, uint32_t corner, vec3 position, vec3 pivot) {
    const uint32_t track = track_of(spec, corner), along = track / 2;
    glm_vec3_copy((vec3){0.3f * (float)along - 0.4f, 1.0f, 0.5f * (float)(track % 2) - 1.5f}, pivot);
    glm_vec3_copy(pivot, position);
    position[corner % 3] += spec->mode == VXP_VAT_MODE_RIGID ? 0.05f : 0.0f;
    position[(corner + 1) % 3] -= spec->mode == VXP_VAT_MODE_RIGID ? 0.05f : 0.0f;
}

static float motion_of(const export_spec *spec, uint32_t frame, uint32_t track, vec3 offset, versor rotation) {
    const float f = (float)frame, t = (float)track;
    const bool stays_flat = spec->normals == VXP_VAT_NORMALS_COMPUTED;
    glm_vec3_copy((vec3){0.03f * f * sinf(t), 0.1f * f * (stays_flat ? 1.0f : cosf(t)), -0.15f * f}, offset);
    glm_quatv(rotation, stays_flat ? 0.0f : (spec->mode == VXP_VAT_MODE_RIGID ? 0.8f : 0.3f) * f,
              (vec3){sinf(t), cosf(2.0f * t), cosf(t)});
    return spec->has_scale ? 2.0f - 0.4f * f : 1.0f;
}

export_pose export_true_pose(const export_spec *spec, uint32_t frame, uint32_t corner) {
    export_pose pose = {.is_unused = spec->mode == VXP_VAT_MODE_FLUID && frame % 2 == 1 && corner >= 9};
    vec3 rest, pivot, offset;
    versor rotation;
    rest_of(spec, corner, rest, pivot);
    const float scale = motion_of(spec, frame, track_of(spec, corner), offset, rotation);
    glm_vec3_sub(rest, pivot, rest);
    glm_quat_rotatev(rotation, rest, rest);
    glm_vec3_add(pivot, offset, pose.position);
    glm_vec3_muladds(rest, scale, pose.position);
    glm_quat_rotatev(rotation, GLM_YUP, pose.normal);
    return pose;
}

static void to_texture_axes(vxp_vat_axes axes, bool is_rotation, float v[3]) {
    const float flip = is_rotation ? -1.0f : 1.0f;
    const float turned[5][3] = {[VXP_VAT_AXES_RIGHT_Y_UP] = {v[0], v[1], v[2]},
                                [VXP_VAT_AXES_LEFT_Y_UP] = {-flip * v[0], flip * v[1], flip * v[2]},
                                [VXP_VAT_AXES_LEFT_Z_UP] = {flip * v[0], flip * v[2], flip * v[1]},
                                [VXP_VAT_AXES_RIGHT_Z_UP] = {v[0], -v[2], v[1]}};
    memcpy(v, turned[axes], sizeof turned[axes]);
}

static void texture_bounds(const exporter *out, vec3 low, vec3 high) {
    vec3 a = {out->low[0], out->low[1], out->low[2]}, b = {out->high[0], out->high[1], out->high[2]};
    to_texture_axes(out->spec.axes, false, a);
    to_texture_axes(out->spec.axes, false, b);
    for (int i = 0; i < 3; i++) {
        low[i] = fminf(a[i], b[i]) * out->texture_unit;
        high[i] = fmaxf(a[i], b[i]) * out->texture_unit;
    }
}

static void encode_vector(const exporter *out, vec3 meters, float *texel) {
    vec3 low, high;
    texture_bounds(out, low, high);
    glm_vec3_scale(meters, out->texture_unit, texel);
    to_texture_axes(out->spec.axes, false, texel);
    for (int i = 0; i < 3 && !out->spec.is_raw; i++) {
        texel[i] = (texel[i] - low[i]) / (high[i] - low[i]);
    }
}

static float pack_normal(const vec3 n) {
    const float scale = sqrtf(8.0f * n[2] + 8.0f);
    return (32.0f * roundf(31.0f * (n[0] / scale + 0.5f)) + 31.0f * (n[1] / scale + 0.5f)) / 1023.0f;
}

static void encode_turn(const exporter *out, versor q, float scale, float *position, float *second) {
    const export_spec *spec = &out->spec;
    const bool is_vat_3 = spec->layout == VXP_VAT_LAYOUT_HOUDINI_3, is_rigid = spec->mode == VXP_VAT_MODE_RIGID;
    vec3 normal;
    glm_quat_rotatev(q, GLM_YUP, normal);
    to_texture_axes(is_vat_3 ? VXP_VAT_AXES_LEFT_Z_UP : spec->axes, false, normal);
    position[3] = spec->normals == VXP_VAT_NORMALS_PACKED ? pack_normal(normal) : 1.0f;
    if (is_vat_3 && is_rigid) {
        int largest = 3;
        for (int i = 0; i < 3; i++) {
            largest = fabsf(q[i]) > fabsf(q[largest]) ? i : largest;
        }
        glm_vec4_scale(q, q[largest] < 0.0f ? -1.0f : 1.0f, q);
        q[largest] = q[3];
        q[3] = 0.1f;
        position[3] = ((float)((largest + 1) % 4) + (spec->has_scale ? 0.998f * (1.0f - scale / 2.0f) : 0.0f)) / 4.0f;
    }
    to_texture_axes(spec->axes, true, q);
    for (int i = 0; i < 4; i++) {
        const float value = is_vat_3 || is_rigid ? q[i] : i < 3 ? normal[i] : 1.0f;
        second[i] = spec->is_raw && spec->layout != VXP_VAT_LAYOUT_OPENVAT ? value : 0.5f * value + 0.5f;
    }
}

static void encode_key(exporter *out, uint32_t frame, uint32_t corner) {
    const export_spec *spec = &out->spec;
    const int track = (int)track_of(spec, corner), strip = track / out->columns;
    const int row =
        spec->layout == VXP_VAT_LAYOUT_OPENVAT ? strip * EXPORT_FRAMES + (int)frame : strip + (int)frame * out->rows;
    int at = row * out->width + track % out->columns;
    const bool is_unused = export_true_pose(spec, frame, corner).is_unused;
    if (spec->layout == VXP_VAT_LAYOUT_HOUDINI_3 && spec->mode == VXP_VAT_MODE_FLUID) {
        float *link = &out->lookup[(size_t)4 * (size_t)at];
        at = out->width * out->height - 1 - at;
        const int target_row = at / out->width;
        const float place[2] = {((float)(at % out->width) + 0.5f) / (float)out->width,
                                ((float)target_row + 0.5f) / (float)out->height};
        for (size_t i = 0; i < 2 && !is_unused; i++) {
            const float base = spec->has_float_lookup ? 2048.0f : 255.0f;
            link[2 * i] = floorf(base * place[i]) / base;
            link[2 * i + 1] = base * (place[i] - link[2 * i]);
        }
    }
    vec3 rest, pivot, offset;
    versor rotation;
    rest_of(spec, corner, rest, pivot);
    const float scale = motion_of(spec, frame, (uint32_t)track, offset, rotation);
    glm_vec3_muladds(pivot, spec->is_absolute ? 1.0f : 0.0f, offset);
    const size_t first = (size_t)4 * (size_t)at;
    encode_vector(out, is_unused ? GLM_VEC3_ZERO : offset, &out->positions[first]);
    encode_turn(out, rotation, scale, &out->positions[first], &out->second[first]);
    for (size_t i = first; i < first + 3 && spec->is_split; i++) {
        const float coarse = floorf(255.0f * out->positions[i]) / 255.0f;
        out->fine[i] = 100.0f * (out->positions[i] - coarse);
        out->positions[i] = coarse;
    }
}

static void write_texture(const exporter *out, const char *role, export_image format, int height, const float *texels) {
    char stem[128];
    snprintf(stem, sizeof stem, "%s/%sthing_%s", out->folder,
             out->spec.layout == VXP_VAT_LAYOUT_HOUDINI_3 ? "tex/" : "", role);
    export_write_image(stem, format, out->width, height, texels);
}

static void write_textures(exporter *out) {
    const export_spec *spec = &out->spec;
    const bool is_openvat = spec->layout == VXP_VAT_LAYOUT_OPENVAT;
    const bool has_rotations = spec->layout == VXP_VAT_LAYOUT_HOUDINI_3 || spec->mode == VXP_VAT_MODE_RIGID;
    const bool is_stacked = is_openvat && spec->normals == VXP_VAT_NORMALS_PACKED;
    const size_t floats = (size_t)4 * (size_t)(out->width * out->height);
    memcpy(out->positions + floats, out->second, is_stacked ? floats * sizeof(float) : 0);
    write_texture(out, is_openvat ? "vat" : "pos", spec->image, out->height * (is_stacked ? 2 : 1), out->positions);
    if (spec->normals == VXP_VAT_NORMALS_TEXTURE) {
        write_texture(out, is_openvat ? "vnrm" : has_rotations ? "rot" : "norm", spec->image, out->height, out->second);
    }
    if (spec->is_split) {
        write_texture(out, "pos2", spec->image, out->height, out->fine);
    }
    if (spec->layout == VXP_VAT_LAYOUT_HOUDINI_3 && spec->mode == VXP_VAT_MODE_FLUID) {
        write_texture(out, "lookup", spec->has_float_lookup ? EXPORT_EXR : EXPORT_PNG_8, out->height, out->lookup);
    }
}

/* UVs are as glTF has them, with v down. */
static export_vertex make_vertex(const exporter *out, uint32_t corner) {
    const export_spec *spec = &out->spec;
    const int track = (int)track_of(spec, corner), strip = track / out->columns;
    export_vertex vertex = {.normal = {0.0f, 1.0f, 0.0f}, .color[3] = 1.0f};
    vec3 pivot;
    rest_of(spec, corner, vertex.position, pivot);
    encode_vector(out, pivot, vertex.color);
    glm_vec3_scale(vertex.position, out->mesh_unit, vertex.position);
    glm_vec3_scale(pivot, out->mesh_unit, pivot);
    memcpy(vertex.sets[2], (const float[]){pivot[0], 0.0f, pivot[1], pivot[2]}, 4 * sizeof(float));
    if (spec->hides_pivots) {
        vertex.sets[2][0] = vertex.sets[2][1] = 0.123f;
    }
    const bool is_openvat = spec->layout == VXP_VAT_LAYOUT_OPENVAT;
    const int rows = out->rows * EXPORT_FRAMES * (is_openvat && spec->normals == VXP_VAT_NORMALS_PACKED ? 2 : 1);
    float *index = vertex.sets[spec->mode != VXP_VAT_MODE_FLUID];
    index[0] = spec->index == VXP_VAT_INDEX_UV_WHOLE ? (float)track
                                                     : ((float)(track % out->columns) + 0.5f) / (float)out->columns;
    index[1] = ((float)(strip * (is_openvat ? EXPORT_FRAMES : 1)) + 0.5f) / (float)rows;
    return vertex;
}

static void write_obj(const exporter *out) {
    char name[64], text[2048] = "";
    vec3 points[EXPORT_TRACKS] = {{0}}, pivot;
    for (uint32_t corner = 0; corner < 3 * export_triangle_count(&out->spec); corner++) {
        rest_of(&out->spec, corner, points[track_of(&out->spec, corner)], pivot);
    }
    size_t length = 0;
    for (int i = 0; i < EXPORT_TRACKS; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "v %f %f %f\n", points[i][0], points[i][1],
                                   points[i][2]);
    }
    for (uint32_t corner = 0; corner < 3 * export_triangle_count(&out->spec); corner++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s %u", corner % 3 == 0 ? "\nf" : "",
                                   track_of(&out->spec, corner) + 1);
    }
    snprintf(name, sizeof name, "%s/any name.obj", out->folder);
    test_write_text(name, "%s\n", text);
}

static void write_gltf(const exporter *out) {
    const export_spec *spec = &out->spec;
    const bool is_vat_3 = spec->layout == VXP_VAT_LAYOUT_HOUDINI_3;
    export_vertex vertices[3 * EXPORT_TRACKS + 6];
    uint32_t count = 0;
    for (; count < 3 * export_triangle_count(spec); count++) {
        vertices[count] = make_vertex(out, count);
    }
    for (int i = 0; i < 6 && is_vat_3; i++, count++) {
        const float *corner = i % 2 == 0 ? out->low : out->high, unit = out->mesh_unit;
        vertices[count] = (export_vertex){{corner[0] * unit, corner[1] * unit, corner[2] * unit},
                                          .sets = {{0.0f, 1.0f}, {0.0f, 1.0f}}};
    }
    char name[128], accessors[1024] = "";
    for (size_t i = 0, length = 0; i < 7; i++) {
        length += (size_t)snprintf(
            accessors + length, sizeof accessors - length,
            "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%u,\"type\":\"VEC%d\"}",
            i > 0 ? "," : "", i < 3 ? 12 * i : 16 + 8 * i, count,
            i < 2    ? 3
            : i == 2 ? 4
                     : 2);
    }
    snprintf(name, sizeof name, "%s/%smesh.bin", out->folder, is_vat_3 ? "geo/" : "");
    test_write_file(name, vertices, count * sizeof *vertices);
    snprintf(name, sizeof name, "%s/%s.gltf", out->folder,
             is_vat_3                                 ? "geo/thing_mesh"
             : spec->layout == VXP_VAT_LAYOUT_OPENVAT ? "thing"
                                                      : "thing_mesh");
    test_write_text(
        name,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"meshes\":"
        "[{\"primitives\":"
        "[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,\"COLOR_0\":2,\"TEXCOORD_0\":3%s%s}}]}],\"accessors\":[%s],"
        "\"buffers\":[{\"uri\":\"mesh.bin\",\"byteLength\":%u}],\"bufferViews\":[{\"buffer\":0,\"byteStride\":72,"
        "\"byteLength\":%u}]}",
        spec->mode != VXP_VAT_MODE_FLUID ? ",\"TEXCOORD_1\":4" : "",
        is_vat_3 && spec->mode == VXP_VAT_MODE_RIGID ? ",\"TEXCOORD_2\":5,\"TEXCOORD_3\":6" : "", accessors, 72 * count,
        72 * count);
}

/* As Blender writes it: Z up under a turned node that scales to centimetres. */
static void write_fbx(const exporter *out) {
    char name[64], points[2048] = "", corners[256] = "", uvs[1024] = "";
    const uint32_t count = 3 * export_triangle_count(&out->spec);
    for (uint32_t i = 0; i < count; i++) {
        const export_vertex vertex = make_vertex(out, i);
        const char *comma = i > 0 ? "," : "";
        snprintf(points + strlen(points), 48, "%s%g,%g,%g", comma, vertex.position[0], -vertex.position[2],
                 vertex.position[1]);
        snprintf(corners + strlen(corners), 8, "%s%d", comma, i % 3 == 2 ? -1 - (int)i : (int)i);
        snprintf(uvs + strlen(uvs), 32, "%s%g,%g", comma, vertex.sets[1][0], 1.0f - vertex.sets[1][1]);
    }
    snprintf(name, sizeof name, "%s/thing.fbx", out->folder);
    test_write_text(
        name,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
        "P: \"UnitScaleFactor\",\"double\",\"Number\",\"\",1\n}\n}\nObjects: {\nGeometry: 1,\"Geometry::g\",\"Mesh\" "
        "{\n"
        "Vertices: *%u {\na: %s\n}\nPolygonVertexIndex: *%u {\na: %s\n}\n"
        "LayerElementUV: 0 {\nName: \"VAT_UV\"\nMappingInformationType: \"ByPolygonVertex\"\n"
        "ReferenceInformationType: \"Direct\"\nUV: *%u {\na: %s\n}\n}\n"
        "Layer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n}\n}\n"
        "Model: 2,\"Model::m\",\"Mesh\" {\nVersion: 232\nProperties70: {\n"
        "P: \"Lcl Rotation\",\"Lcl Rotation\",\"\",\"A\",-90,0,0\nP: \"Lcl Scaling\",\"Lcl "
        "Scaling\",\"\",\"A\",100,100,100\n"
        "}\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n",
        3 * count, points, count, corners, 2 * count, uvs);
}

static void write_sidecar(const exporter *out) {
    static const char *const axes[] = {"", "Right-Handed Y-Up", "Left-Handed Y-Up", "Left-Handed Z-Up",
                                       "Right-Handed Z-Up"};
    const export_spec *spec = &out->spec;
    vec3 low, high;
    texture_bounds(out, low, high);
    char name[128];
    if (spec->layout == VXP_VAT_LAYOUT_HOUDINI_3) {
        snprintf(name, sizeof name, "%s/data/thing_data.json", out->folder);
        test_write_text(name,
                        "[{\"Axis System\": \"%s\", \"Houdini FPS\": 10.0, \"Bound Min X\": %.9g, \"Bound Min Y\": "
                        "%.9g, \"Bound Min Z\": %.9g,"
                        "\"Bound Max X\": %.9g, \"Bound Max Y\": %.9g, \"Bound Max Z\": %.9g}]",
                        axes[spec->axes], low[0], low[1], low[2], high[0], high[1], high[2]);
    } else if (spec->layout == VXP_VAT_LAYOUT_OPENVAT) {
        snprintf(name, sizeof name, "%s/thing-remap_info.json", out->folder);
        test_write_text(name,
                        "\xEF\xBB\xBF{\"os-remap\": {\"Min\": [%g, %g, \"%g\",], \"Max\": [%g, %g, %g], \"Frames\": "
                        "5,},\r\n\"animations\": {"
                        "\"whole\": {\"startFrame\": 1, \"endFrame\": 5, \"framerate\": 10, \"looping\": true},"
                        "\"end\": {\"startFrame\": 3, \"endFrame\": 5, \"framerate\": 20, \"looping\": false}}}",
                        low[0], low[1], low[2], high[0], high[1], high[2]);
    } else {
        const char *const keys[] = {"numOfFrames",  "speed",       "posMin",     "posMax",    "pivMin",
                                    "pivMax",       "normData",    "packNorm",   "doubleTex", "textureSizeX",
                                    "textureSizeY", "paddedSizeX", "paddedSizeY"};
        const double values[] = {EXPORT_FRAMES,
                                 2.0,
                                 low[0],
                                 high[0],
                                 low[0],
                                 high[0],
                                 !spec->is_raw,
                                 spec->normals == VXP_VAT_NORMALS_PACKED,
                                 spec->is_split,
                                 out->columns,
                                 out->rows * EXPORT_FRAMES,
                                 out->width,
                                 out->height};
        const char *quote = spec->is_unity_shape ? "\"" : "";
        char text[1024] = "";
        for (size_t i = 0, length = 0; i < COUNT_OF(keys); i++) {
            length += (size_t)snprintf(text + length, sizeof text - length, "\"%s%s\": %s%g%s,",
                                       spec->is_unity_shape ? "_" : "", keys[i], quote, values[i], quote);
        }
        snprintf(name, sizeof name, "%s/materials/thing_data.json", out->folder);
        test_write_text(name, "%s[{%s}]%s", spec->is_unity_shape ? "{\"thing\": " : "", text,
                        spec->is_unity_shape ? "}" : "");
    }
}

static void set_flags(exporter *out) {
    out->low[0] -= 0.1f * (1.0f - (float)(out->rows * EXPORT_FRAMES) / (float)out->height);
    out->low[1] -= 0.001f * (float)out->rows;
    out->low[2] -= 0.1f * (1.0f - (float)out->columns / (float)out->width);
    out->high[0] += out->spec.mode != VXP_VAT_MODE_FLUID ? 0.0f : out->spec.has_float_lookup ? 0.07f : 0.03f;
    out->high[1] += out->spec.has_scale ? 0.05f : 0.0f;
    out->high[2] += (out->spec.is_raw ? 0.05f : 0.0f) + (out->spec.is_split ? 0.025f : 0.0f);
}

test_path export_write(const export_spec *spec) {
    static int serial;
    exporter out = {*spec, .low = {-BOUND, -BOUND, -BOUND}, .high = {BOUND, BOUND, BOUND},
                    .texture_unit = spec->textures_in_cm ? 100.0f : 1.0f,
                    .mesh_unit = spec->mesh_in_cm ? 100.0f : 1.0f};
    snprintf(out.folder, sizeof out.folder, "export %d", serial++);
    out.columns = spec->layout == VXP_VAT_LAYOUT_PLAIN ? EXPORT_TRACKS : 7;
    out.rows = (EXPORT_TRACKS + out.columns - 1) / out.columns;
    out.width = spec->is_padded ? 8 : out.columns;
    out.height = spec->is_padded ? 16 : out.rows * EXPORT_FRAMES;
    if (spec->layout == VXP_VAT_LAYOUT_HOUDINI_3) {
        set_flags(&out);
    }
    for (uint32_t i = 0; i < EXPORT_FRAMES * 3 * export_triangle_count(spec); i++) {
        encode_key(&out, i % EXPORT_FRAMES, i / EXPORT_FRAMES);
    }
    write_textures(&out);
    (spec->index == VXP_VAT_INDEX_VERTEX ? write_obj : spec->is_blender_fbx ? write_fbx : write_gltf)(&out);
    if (spec->layout != VXP_VAT_LAYOUT_PLAIN && !spec->has_no_sidecar) {
        write_sidecar(&out);
    }
    return test_scratch(out.folder);
}
