/* Paths on Windows: UTF-8, backslashes and drive letters. The wide functions of Windows are the oracle for names. */
#include <windows.h>

#include "io/file.h"
#include "support/files.h"

/* Latin, Japanese, and a character that takes two UTF-16 units. */
#define FOLDER "Gr\xC3\xBC\xC3\x9F \xE5\x9F\x8E \xF0\x9F\x8F\xB0"
#define WIDE_FOLDER L"Gr\u00FC\u00DF \u57CE \U0001F3F0"

static int enter_scratch_folder(void **state) {
    const test_path scratch = test_scratch("");
    assert_true(SetCurrentDirectoryA(scratch.text) && vxp_make_folder(FOLDER));
    return test_setup_cpu_world(state);
}

static int leave_scratch_folder(void **state) {
    assert_true(SetCurrentDirectoryA(".."));
    return test_teardown_world(state);
}

static vxp_path save(const char *path, const char *text) {
    assert_done(vxp_file_save(path, text, strlen(text), &test_error));
    vxp_path absolute;
    assert_true(vxp_resolve_path(path, &absolute));
    assert_true(absolute.text[1] == ':' && absolute.text[2] == '\\');
    return absolute;
}

static void paths_are_split_at_both_separators(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"C:\\art\\a.obj", "C:\\art", "a.obj"},
                                           {"C:/art\\x/a.obj", "C:/art\\x", "a.obj"},
                                           {"C:\\a.obj", "C:\\", "a.obj"},
                                           {"C:a.obj", "C:", "a.obj"},
                                           {"\\a.obj", "\\", "a.obj"},
                                           {"a\\b.obj", "a", "b.obj"},
                                           {"a.obj", ".", "a.obj"},
                                           {"\\\\server\\share\\a.obj", "\\\\server\\share", "a.obj"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vxp_path folder = vxp_path_folder(cases[i][0]);
        assert_string_equal(folder.text, cases[i][1]);
        assert_string_equal(vxp_path_name(cases[i][0]), cases[i][2]);
    }
    static const char *const joins[][2] = {{"C:", "C:a"}, {"C:\\", "C:\\a"}, {"\\", "\\a"}, {"C:\\b", "C:\\b/a"}};
    for (size_t i = 0; i < COUNT_OF(joins); i++) {
        vxp_path joined;
        assert_true(vxp_path_join(joins[i][0], "a", &joined));
        assert_string_equal(joined.text, joins[i][1]);
    }
}

static void a_file_is_saved_replaced_and_read(void **state) {
    (void)state;
    save(FOLDER "\\\xC3\xA9.vox", "old");
    const vxp_path path = save(FOLDER "/\xC3\xA9.vox", "VOX \r\n\x1A\n");
    assert_true(GetFileAttributesW(WIDE_FOLDER L"\\\u00E9.vox") != INVALID_FILE_ATTRIBUTES);
    vxp_arena arena = {0};
    vxp_bytes bytes;
    assert_done(vxp_read_whole_file(&arena, path.text, &bytes, &test_error));
    assert_string_equal((const char *)bytes.data, "VOX \r\n\x1A\n");
    vxp_file_kind kind;
    assert_done(vxp_file_get_kind(path.text, &kind, &test_error));
    assert_int_equal(kind, VXP_FILE_VOX);

    assert_true(vxp_is_folder(FOLDER "\\") && vxp_make_folder(FOLDER) && !vxp_make_folder(path.text));
    assert_failed(vxp_file_save(FOLDER, "", 0, &test_error), VXP_ERROR_FILE, "is a folder");
    assert_failed(vxp_file_save("NUL", "", 0, &test_error), VXP_ERROR_FILE, "or a device");
    assert_failed(vxp_read_whole_file(&arena, FOLDER, &bytes, &test_error), VXP_ERROR_FILE, "is a folder");
    assert_failed(vxp_read_whole_file(&arena, FOLDER "\\none", &bytes, &test_error), VXP_ERROR_FILE, "No such file");
    vxp_arena_free(&arena);
}

static void note_name(void *names, const char *path) {
    const size_t length = strlen(names);
    snprintf((char *)names + length, 64 - length, "%s;", vxp_path_name(path));
}

static void a_folder_is_listed_in_order(void **state) {
    (void)state;
    assert_true(vxp_make_folder(FOLDER "\\list"));
    save(FOLDER "\\list\\\xE5\x9F\x8E", "");
    save(FOLDER "\\list\\a", "");
    save(FOLDER "\\list\\B", "");
    save(FOLDER "\\list\\.hidden", "");
    char names[64] = "";
    vxp_list_folder(FOLDER "\\list\\", note_name, names);
    assert_string_equal(names, "B;a;\xE5\x9F\x8E;");
}

static void references_are_found(void **state) {
    (void)state;
    assert_true(vxp_make_folder(FOLDER "\\maps") && vxp_make_folder("elsewhere"));
    const vxp_path texture = save(FOLDER "\\maps\\wood.png", "");
    const char *const references[] = {"maps\\wood.png", "Q:\\artist\\maps\\WOOD.png", "/home/artist/maps/wood.png"};
    vxp_path found, resolved;
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        assert_true(vxp_find_reference(FOLDER, references[i], &found) && vxp_resolve_path(found.text, &resolved));
        assert_true(vxp_are_alike(resolved.text, texture.text));
    }
    assert_true(vxp_find_reference("elsewhere", texture.text, &found));
    assert_false(vxp_find_reference("elsewhere", "maps\\wood.png", &found));
}

static void a_world_is_saved_and_loaded(void **state) {
    vxp_world *world = *state;
    assert_ok(world, vxp_world_step(world, 0.1));
    assert_ok(world, vxp_world_save_file_wait(world, FOLDER "\\quick.vxw"));
    assert_true(GetFileAttributesW(WIDE_FOLDER L"\\quick.vxw") != INVALID_FILE_ATTRIBUTES);
    assert_ok(world, vxp_world_step(world, 0.1));
    assert_ok(world, vxp_world_load_file(world, FOLDER "/quick.vxw"));
    vxp_world_info info;
    assert_ok(world, vxp_world_get_info(world, &info));
    assert_int_equal(info.tick, 6);
    assert_refused(world, vxp_world_load_file(world, FOLDER), VXP_ERROR_FILE, "directory");
}

#define scratch_test(function) cmocka_unit_test_setup_teardown(function, enter_scratch_folder, leave_scratch_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_split_at_both_separators),
        scratch_test(a_file_is_saved_replaced_and_read),
        scratch_test(a_folder_is_listed_in_order),
        scratch_test(references_are_found),
        scratch_test(a_world_is_saved_and_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
