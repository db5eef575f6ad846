/* Folders for scratch files, on POSIX and on Windows. */
#ifndef TESTS_FOLDERS_H
#define TESTS_FOLDERS_H

#include <stdbool.h>
#include <stddef.h>

bool test_make_temporary_folder(char *path, size_t capacity);
void test_make_folder(const char *path);

/* With all that is in it. */
void test_remove_folder(const char *path);

#endif
