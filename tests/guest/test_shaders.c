/* Every shader that the library compiles passes the reference compiler, which is stricter than any one driver. */
#include "guest/sources.h"
#include "guest/tour.h"
#include "support/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SHADERS = 512 };

static char *sources[MAX_SHADERS];
static test_path paths[MAX_SHADERS];
static size_t shader_count;

/* For scripts/shader-stats. */
static void save_copy(const char *name, const char *source) {
    const char *folder = getenv("VOXPHYS_SAVE_SHADERS");
    if (folder != NULL) {
        test_path path;
        snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
        FILE *file = fopen(path.text, "w");
        assert_that(file != NULL && fputs(source, file) >= 0 && fclose(file) == 0, "cannot write %s", path.text);
    }
}

static void keep_shader(GLenum stage, const char *source) {
    for (size_t i = 0; i < shader_count; i++) {
        if (strcmp(sources[i], source) == 0) {
            return;
        }
    }
    const char *drawing_suffix = stage == GL_VERTEX_SHADER ? "vert" : "frag";
    char name[32];
    snprintf(name, sizeof name, "%zu.%s", shader_count, stage == GL_COMPUTE_SHADER ? "comp" : drawing_suffix);
    assert_that(shader_count < MAX_SHADERS, "raise MAX_SHADERS");
    paths[shader_count] = test_write_text(name, "%s", source);
    sources[shader_count++] = strdup(source);
    save_copy(name, source);
}

static int collect_shaders(void **state) {
    (void)state;
    for (int portable = 0; portable < 2; portable++) {
        vxp_world_desc desc = spy_world_desc();
        desc.portable = portable != 0;
        spy.see_shader = keep_shader;
        tour_run(&desc, (tour_guide){0});
    }
    return 0;
}

static int release_shaders(void **state) {
    (void)state;
    while (shader_count > 0) {
        free(sources[--shader_count]);
    }
    return 0;
}

/* Its exit status, or -1 if it cannot be run. */
static int validate(test_path *files, size_t count, bool is_silent) {
    static char program[] = VALIDATOR;
    char *arguments[MAX_SHADERS + 2] = {program};
    char *environment[] = {NULL};
    for (size_t i = 0; i < count; i++) {
        arguments[i + 1] = files[i].text;
    }
    pid_t child = 0;
    int status = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (is_silent) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    }
    const int error = posix_spawn(&child, program, &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0 || waitpid(child, &status, 0) != child) {
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

static void every_variant_passes_glslang(void **state) {
    (void)state;
    test_path sound = test_write_text("sound.frag", "#version 430\nvoid main() {}\n");
    test_path broken = test_write_text("broken.frag", "#version 430\nvoid main() { int meant_to_fail = 0.5; }\n");
    if (validate(&sound, 1, true) != 0) {
        print_message("skipped: glslangValidator (glslang-tools) is missing\n");
        skip();
    }
    assert_true(validate(&broken, 1, true) > 0);
    print_message("%zu shaders\n", shader_count);
    if (validate(paths, shader_count, true) != 0) {
        for (size_t i = 0; i < shader_count; i++) {
            assert_that(validate(&paths[i], 1, false) == 0, "this shader is refused:\n%.400s", sources[i]);
        }
        fail();
    }
}

/* A file is recognized by its first line, the comment that says what it does. */
static void the_tour_compiles_every_shader_file(void **state) {
    (void)state;
    glob_t files;
    int missing = 0;
    find_sources(SOURCE_DIR "/shaders/*/*.comp", &files);
    glob(SOURCE_DIR "/shaders/*/*/*.comp", GLOB_APPEND, NULL, &files);
    glob(SOURCE_DIR "/shaders/*/*.draw", GLOB_APPEND, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *text = test_read_file(files.gl_pathv[i], NULL);
        text[strcspn(text, "\n")] = '\0';
        size_t user = 0;
        while (user < shader_count && strstr(sources[user], text) == NULL) {
            user++;
        }
        if (user == shader_count) {
            print_error("nothing in tests/guest/tour_*.c compiles %s\n", files.gl_pathv[i]);
            missing++;
        }
        free(text);
    }
    globfree(&files);
    assert_int_equal(missing, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_variant_passes_glslang),
        cmocka_unit_test(the_tour_compiles_every_shader_file),
    };
    return cmocka_run_group_tests(tests, collect_shaders, release_shaders);
}
