#include "io/manifest.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected) {
    char *text = test_read_file(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static int count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    assert_that(listing != NULL, "cannot list %s", folder);
    int count = 0;
    while (readdir(listing) != NULL) {
        count++;
    }
    closedir(listing);
    return count - 2;
}

static void a_full_disk_leaves_the_old_file_and_no_litter(void **state) {
    (void)state;
    const test_path path = test_write_text("full/old", "precious");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max}), 0);
    const vxp_result results[] = {
        vxp_file_save(path.text, (const char[100]){0}, 100, NULL),
        vxp_image_save_png(path.text, &(vxp_image){1, 1, (uint8_t[4]){0}}, NULL),
        vxp_image_save_exr(path.text, 1, 1, 1, &(float){1.0f}, NULL),
        vxp_vox_save(path.text, &(vxp_voxel_list){0}, NULL),
    };
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], VXP_ERROR_FILE);
    }
    assert_holds(path.text, "precious");
    assert_int_equal(count_entries(test_scratch("full").text), 1);
}

static void saving_keeps_links_and_permissions(void **state) {
    (void)state;
    const test_path target = test_write_text("target", "old"), link = test_scratch("link");
    assert_int_equal(chmod(target.text, 0600), 0);
    assert_int_equal(symlink(target.text, link.text), 0);
    assert_done(vxp_file_save(link.text, "new", 3, &test_error));
    assert_holds(target.text, "new");
    struct stat status;
    assert_int_equal(stat(target.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void pipes_and_oversized_files_are_refused_at_once(void **state) {
    (void)state;
    const test_path pipe = test_scratch("pipe.vox"), sparse = test_write_text("sparse.vox", "VOX ");
    assert_int_equal(mkfifo(pipe.text, 0600), 0);
    assert_int_equal(truncate(sparse.text, (off_t)VXP_FILE_MAX_BYTES + 1), 0);
    vxp_voxel_list list;
    assert_failed(vxp_vox_load(pipe.text, &list, &test_error), VXP_ERROR_FILE, "ordinary file");
    assert_failed(vxp_file_save(pipe.text, "x", 1, &test_error), VXP_ERROR_FILE, "ordinary file");
    assert_failed(vxp_vox_load(sparse.text, &list, &test_error), VXP_ERROR_LIMIT, "VXP_FILE_MAX_BYTES");
}

static void contents_tell_the_kind_before_the_extension_does(void **state) {
    (void)state;
    static const struct {
        const char *name, *text;
        vxp_file_kind kind;
    } cases[] = {{"a.png", "VOX 1234", VXP_FILE_VOX},
                 {"no extension", "\x89PNG", VXP_FILE_IMAGE},
                 {"B.OBJ", "v 0 0 0", VXP_FILE_MESH},
                 {"a_data.json", "[]", VXP_FILE_VAT}};
    vxp_file_kind kind;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_done(vxp_file_get_kind(test_write_text(cases[i].name, "%s", cases[i].text).text, &kind, &test_error));
        assert_int_equal(kind, cases[i].kind);
    }
    assert_failed(vxp_file_get_kind(test_write_text("a.txt", "hi").text, &kind, &test_error), VXP_ERROR_FORMAT, "glTF");
    assert_failed(vxp_file_get_kind(test_write_file("a.obj", "", 0).text, &kind, &test_error), VXP_ERROR_FORMAT,
                  "empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_old_file_and_no_litter),
        cmocka_unit_test(saving_keeps_links_and_permissions),
        cmocka_unit_test(pipes_and_oversized_files_are_refused_at_once),
        cmocka_unit_test(contents_tell_the_kind_before_the_extension_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
