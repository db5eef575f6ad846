#include "tool/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

static char *output, *errors;
static json_object *result;

int tool_spawn(const char *const *words, const char *extra) {
    const char *arguments[32] = {VOXPHYS_TOOL};
    size_t count = 1;
    while (*words != NULL) {
        arguments[count++] = *words++;
    }
    arguments[count] = extra;
    char *writable[32];
    memcpy(writable, arguments, sizeof writable);
    const test_path out = test_scratch("stdout"), err = test_scratch("stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, out.text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, err.text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawn(&child, VOXPHYS_TOOL, &actions, NULL, writable, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(child, &status, 0), child);
    free(output);
    free(errors);
    output = test_read_file(out.text, NULL);
    errors = test_read_file(err.text, NULL);
    assert_that(WIFEXITED(status), "the tool crashed: %s", errors);
    return WEXITSTATUS(status);
}

void tool_run(const char *const *words) {
    assert_that(tool_spawn(words, "--json") == 0, "the tool failed: %s", errors);
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object_put(result);
    result = json_tokener_parse_ex(tokener, output, (int)strlen(output) + 1);
    json_tokener_free(tokener);
    assert_that(json_object_is_type(result, json_type_object), "not one JSON object: %s", output);
}

void tool_run_failing(const char *const *words, const char *fragment) {
    assert_int_equal(tool_spawn(words, "--json"), 1);
    assert_string_equal(output, "");
    /* Drivers may print lines of their own first. */
    const char *cause = strstr(errors, "voxphys");
    assert_that(cause != NULL && strstr(cause, fragment) != NULL && strcspn(cause, "\n") + 1 == strlen(cause),
                "expected one line with \"%s\", got \"%s\"", fragment, errors);
}

const char *tool_output(void) {
    return output;
}

const char *tool_errors(void) {
    return errors;
}

static json_object *member(const char *key) {
    json_object *value = json_object_object_get(result, key);
    assert_that(value != NULL, "%s is missing from %s", key, output);
    return value;
}

double tool_number(const char *key) {
    return json_object_get_double(member(key));
}

double tool_element(const char *key, size_t index) {
    return json_object_get_double(json_object_array_get_idx(member(key), index));
}

const char *tool_text(const char *key) {
    return json_object_get_string(member(key));
}
