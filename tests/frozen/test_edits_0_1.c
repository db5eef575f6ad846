/* Edits that version 0.1 serialized must give for ever what they gave there. DO NOT RECORD THE FILES AGAIN.
 *
 * A file is a terrain snapshot, and then edits of every operation and shape, and explosions. Each of those is a u32
 * length and the bytes. An edit is followed by three u64: the terrain's hash, report_digest(), and the length and
 * checksum of the terrain's snapshot. Material 2 has a hardness of 100, 3 is indestructible, and 4 is an anchor. */
#include "support/files.h"

typedef struct recording {
    const uint8_t *at, *end;
} recording;

static uint64_t take(recording *file, size_t width) {
    assert_true(width <= (size_t)(file->end - file->at));
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)*file->at++ << (8 * i);
    }
    return value;
}

static uint64_t region_digest(vxp_ivec3 min, vxp_ivec3 size) {
    const int32_t values[] = {min.x, min.y, min.z, size.x, size.y, size.z};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        digest = digest * 1009 + (uint64_t)values[i];
    }
    return digest;
}

/* The order of the pieces does not count. */
static uint64_t report_digest(const vxp_edit_report *report) {
    const uint64_t counts[] = {report->removed_cells,  report->added_cells, report->painted_cells,
                               report->crumbled_cells, report->piece_cells, report->piece_count};
    uint64_t digest = region_digest(report->region.min, report->region.size);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        digest = digest * 1000003 + counts[i];
    }
    for (size_t i = 0; i < COUNT_OF(report->removed_by_material); i++) {
        digest = digest * 31 + report->removed_by_material[i];
    }
    for (size_t i = 0; i < report->piece_count; i++) {
        const vxp_piece *piece = &report->pieces[i];
        digest += region_digest(piece->offset, piece->voxels.size) * piece->voxels.count;
    }
    return digest;
}

static uint64_t snapshot_digest(vxp_world *world, vxp_terrain terrain) {
    static uint8_t bytes[1 << 20];
    size_t size;
    assert_ok(world, vxp_terrain_save(world, terrain, bytes, sizeof bytes, &size));
    return (uint64_t)size << 32 | take(&(recording){bytes + size - 4, bytes + size}, 4);
}

static void set_materials(vxp_world *world) {
    for (uint32_t material = 2; material <= 4; material++) {
        vxp_material_desc desc = vxp_material_desc_default();
        desc.hardness = (const uint8_t[]){100, VXP_INDESTRUCTIBLE, 0}[material - 2];
        desc.anchor = material == 4;
        assert_ok(world, vxp_material_set(world, material, &desc));
    }
}

static void replay_file(vxp_world *world, const char *path) {
    size_t size;
    uint8_t *bytes = (uint8_t *)test_read_file(path, &size);
    recording file = {bytes, bytes + size};
    set_materials(world);
    vxp_terrain terrain;
    size = (size_t)take(&file, 4);
    assert_ok(world, vxp_terrain_load(world, file.at, size, &terrain));
    file.at += size;
    int count = 0;
    for (; file.at < file.end; count++) {
        vxp_edit_report report;
        uint64_t hash;
        size = (size_t)take(&file, 4);
        assert_ok(world, vxp_terrain_replay(world, terrain, file.at, size, NULL, &report));
        file.at += size;
        assert_ok(world, vxp_terrain_hash(world, terrain, &hash));
        assert_that(take(&file, 8) == hash, "edit %d gave other cells", count);
        assert_that(take(&file, 8) == report_digest(&report), "edit %d gave another report", count);
        assert_that(take(&file, 8) == snapshot_digest(world, terrain), "edit %d gave another snapshot", count);
    }
    assert_true(count >= 100);
    free(bytes);
}

static void edits_in_2d_give_what_they_gave(void **state) {
    replay_file(*state, FIXTURES "/edits_2d_v1.bin");
}

static void edits_in_3d_give_what_they_gave(void **state) {
    replay_file(*state, FIXTURES "/edits_3d_v1.bin");
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(edits_in_2d_give_what_they_gave),
                                       cpu_test(edits_in_3d_give_what_they_gave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
