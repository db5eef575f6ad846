/* For tests that read the project's own files. */
#ifndef TESTS_GUEST_SOURCES_H
#define TESTS_GUEST_SOURCES_H

#include "support/fixture.h"

#include <glob.h>

/* Skips the test if the program runs away from its checkout. */
static inline void find_sources(const char *pattern, glob_t *files) {
    if (glob(pattern, 0, NULL, files) != 0) {
        print_message("skipped: there is no %s on this machine\n", pattern);
        skip();
    }
}

#endif
