/* Runs the real `voxphys` program. Every run checks what all commands promise about their output. */
#ifndef TESTS_TOOL_RUN_H
#define TESTS_TOOL_RUN_H

#include "support/files.h"

#include <voxphys/io.h>

#include <json-c/json.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* With --json added. It must succeed and print one strict, valid UTF-8 object, which the getters below then read. */
void tool_run(const char *const *words);

/* It must exit with 1, print nothing to standard output, and give a one-line cause with `fragment` in it. */
void tool_run_failing(const char *const *words, const char *fragment);

/* Returns the exit status, and checks nothing. */
int tool_spawn(const char *const *words, const char *extra);

/* Of the last run; borrowed until the next. */
const char *tool_output(void);
const char *tool_errors(void);
double tool_number(const char *key);
double tool_element(const char *key, size_t index);
const char *tool_text(const char *key);

#endif
