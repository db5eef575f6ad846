/* Voxelizing, displacing and playing meshes. */
#include "bench.h"

#define TEXTURE_SIDE 1024
#define VAT_FRAMES 8

typedef struct ball {
    vxp_mesh_desc desc;
    vxp_vec3 *positions, *normals;
    float *uvs;
    uint32_t *indices;
} ball;

/* A lumpy ball of `side` by `side` quads. */
static ball make_ball(uint32_t side) {
    const uint32_t stride = side + 1;
    ball made = {.desc = vxp_mesh_desc_default()};
    made.desc.vertex_count = stride * stride;
    made.desc.triangle_count = 2 * side * side;
    made.desc.positions.data = made.positions = bench_allocate(made.desc.vertex_count, sizeof(vxp_vec3));
    made.desc.normals.data = made.normals = bench_allocate(made.desc.vertex_count, sizeof(vxp_vec3));
    made.desc.uvs.data = made.uvs = bench_allocate(made.desc.vertex_count, 2 * sizeof(float));
    made.desc.indices.data = made.indices = bench_allocate(made.desc.triangle_count, 3 * sizeof(uint32_t));
    for (uint32_t row = 0, quad = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            const uint32_t i = row * stride + column;
            const float turn = 2.0f * GLM_PIf * (float)(column % side) / (float)side;
            const float tilt = GLM_PIf * (0.002f + 0.996f * (float)row / (float)side);
            const vxp_vec3 n = {sinf(tilt) * sinf(turn), -cosf(tilt), sinf(tilt) * cosf(turn)};
            const float radius = 1.0f + 0.08f * sinf(7.0f * n.x) * sinf(6.0f * n.y) * sinf(8.0f * n.z);
            made.normals[i] = n;
            made.positions[i] = (vxp_vec3){n.x * radius, n.y * radius, n.z * radius};
            memcpy(made.uvs + (size_t)2 * i, (float[]){(float)column / (float)side, (float)row / (float)side},
                   2 * sizeof(float));
            if (row < side && column < side) {
                memcpy(made.indices + (size_t)6 * quad++,
                       (uint32_t[]){i, i + 1, i + stride + 1, i, i + stride + 1, i + stride}, 6 * sizeof(uint32_t));
            }
        }
    }
    return made;
}

static void free_ball(const ball *made) {
    free(made->positions);
    free(made->normals);
    free(made->uvs);
    free(made->indices);
}

static vxp_mesh textured_mesh(bench *run, vxp_mesh_desc desc) {
    uint8_t *pixels = bench_allocate((size_t)TEXTURE_SIDE * TEXTURE_SIDE, 4);
    for (size_t i = 0; i < (size_t)TEXTURE_SIDE * TEXTURE_SIDE * 4; i++) {
        pixels[i] = i % 4 == 3 ? 255 : (uint8_t)(i * 2654435761u >> 13);
    }
    vxp_mesh_material material = vxp_mesh_material_default();
    material.pixels = pixels;
    material.width = material.height = TEXTURE_SIDE;
    desc.materials = &material;
    desc.material_count = 1;
    vxp_mesh mesh;
    bench_check(run, vxp_mesh_create(run->world, &desc, &mesh));
    free(pixels);
    return mesh;
}

typedef struct voxelizing {
    vxp_voxels voxels;
    vxp_voxelize_desc desc;
} voxelizing;

static void voxelize(bench *run, void *user, int round) {
    (void)round;
    const voxelizing *work = user;
    bench_check(run, vxp_voxels_voxelize(run->world, work->voxels, &work->desc));
}

static void measure_voxelizing(bench *run, vxp_fill fill) {
    const int32_t side = bench_side(run, 256, 3);
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.max_size = (vxp_ivec3){side, side, side};
    desc.capacity = (uint32_t)(fill == VXP_FILL_SOLID ? side * side * side / 8 * 5 : side * side * 16);
    desc.fill = fill;
    voxelizing work = {.desc = vxp_voxelize_desc_default()};
    const ball shape = make_ball((uint32_t)bench_side(run, 188, 2));
    work.desc.mesh = textured_mesh(run, shape.desc);
    bench_check(run, vxp_voxels_create(run->world, &desc, &work.voxels));
    bench_measure(run, (bench_work){NULL, voxelize, &work});
    vxp_voxels_contents contents;
    bench_check(run, vxp_voxels_read_wait(run->world, work.voxels, &contents));
    bench_note(run, "triangles", shape.desc.triangle_count);
    bench_note(run, "voxels", (double)contents.list.count);
    bench_note(run, "dropped", contents.dropped);
    free_ball(&shape);

    const float corners[] = {0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1};
    vxp_mesh_desc quad = vxp_mesh_desc_default();
    quad.vertex_count = 6;
    quad.triangle_count = 2;
    quad.positions.data = corners;
    quad.uvs = (vxp_stream){.data = corners, .stride = 3 * sizeof(float)};
    work.desc.mesh = textured_mesh(run, quad);
    bench_note(run, "two_triangles_ms", bench_time(run, (bench_work){NULL, voxelize, &work}).gpu_ms);
}

void bench_voxelize_shell(bench *run) {
    measure_voxelizing(run, VXP_FILL_SHELL);
}

void bench_voxelize_solid(bench *run) {
    measure_voxelizing(run, VXP_FILL_SOLID);
}

static void displace(bench *run, void *user, int round) {
    bench_check(run, vxp_deformer_update(run->world, *(const vxp_deformer *)user, round * TICK));
}

void bench_displace(bench *run) {
    const ball shape = make_ball((uint32_t)bench_side(run, 1023, 2));
    vxp_displacement waves[2] = {vxp_displacement_default(), vxp_displacement_default()};
    waves[1].axis = (vxp_vec3){0.0f, 1.0f, 0.0f};
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.displacements = waves;
    desc.displacement_count = COUNT_OF(waves);
    vxp_deformer deformer;
    bench_check(run, vxp_mesh_create(run->world, &shape.desc, &desc.source));
    bench_check(run, vxp_deformer_create(run->world, &desc, &deformer));
    bench_measure(run, (bench_work){NULL, displace, &deformer});
    /* In: a position, a normal and two triangles a vertex. Out: a position and a normal. */
    bench_note_limit(run, (size_t)shape.desc.vertex_count * 48, (size_t)shape.desc.vertex_count * 24);
    bench_note(run, "vertices", shape.desc.vertex_count);
    free_ball(&shape);
}

static void play(bench *run, void *user, int round) {
    bench_check(run, vxp_vat_update(run->world, *(const vxp_vat *)user, round * 0.043));
}

/* One mesh in which every vertex has keys of its own: a crowd would share them, and read less. */
void bench_vat(bench *run) {
    const ball shape = make_ball((uint32_t)bench_side(run, 1023, 2));
    const size_t count = shape.desc.vertex_count;
    vxp_vec3 *offsets = bench_allocate(count * VAT_FRAMES, sizeof *offsets);
    vxp_vec3 *normals = bench_allocate(count * VAT_FRAMES, sizeof *normals);
    uint64_t seed = 4;
    for (size_t key = 0; key < count * VAT_FRAMES; key++) {
        offsets[key] = (vxp_vec3){bench_random(&seed, -0.1f, 0.1f), bench_random(&seed, -0.1f, 0.1f), 0.05f};
        normals[key] = shape.normals[key * 7 % count];
    }
    vxp_vat_data data = vxp_vat_data_default();
    data.frame_count = VAT_FRAMES;
    data.track_count = data.vertex_count = shape.desc.vertex_count;
    data.positions = offsets;
    data.normals = normals;
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &data;
    vxp_vat vat;
    bench_check(run, vxp_mesh_create(run->world, &shape.desc, &desc.source));
    bench_check(run, vxp_vat_create(run->world, &desc, &vat));
    bench_measure(run, (bench_work){NULL, play, &vat});
    /* In: a position and two keys a vertex. Out: a position and a normal. */
    bench_note_limit(run, count * 44, count * 24);
    bench_note(run, "vertices", (double)count);
    free(offsets);
    free(normals);
    free_ball(&shape);
}
