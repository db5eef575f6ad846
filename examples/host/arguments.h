/* Command lines: a table of options that fills variables and prints its own --help. */
#ifndef HOST_ARGUMENTS_H
#define HOST_ARGUMENTS_H

#include <voxphys/base.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define HOST_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define HOST_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define HOST_PRINTF(text, first)
#endif

/* Set one destination, which holds the default. Values come as `--name VALUE` or `--name=VALUE`. */
typedef struct host_option {
    const char *name;  /* "--frames". A name without a dash, such as "FILE", is a positional argument. */
    const char *alias; /* "-o", or NULL. */
    const char *value; /* How --help shows the value: "N". For a choice, its words: "solid|shell". */
    const char *help;
    bool is_required;
    bool *flag;        /* Takes no value. */
    const char **text; /* Points into argv. */
    int *choice;       /* The position of the given word in `value`, from 0. */
    int *integers;     /* `count` of them, parted by 'x' or ',': 1280x720. */
    uint32_t *seed;    /* Any 32-bit number. */
    float *numbers;    /* `count` of them, parted by ','. */
    int count;         /* 0 means 1. */
    double min, max;   /* For integers and numbers. */
} host_option;

typedef struct host_command {
    const char *name;    /* "voxphys field". */
    const char *summary; /* Printed under the usage line. */
    const host_option *options;
    size_t option_count; /* At most 64. */
} host_command;

typedef enum host_parsed {
    HOST_PARSED_RUN,  /* Go on. */
    HOST_PARSED_HELP, /* Help was printed: exit 0. */
    HOST_PARSED_ERROR /* A one-line cause was printed to standard error: exit 1. */
} host_parsed;

/* Reads argv[1] onwards. */
host_parsed host_parse_arguments(const host_command *command, int argc, char *const *argv);

/* Prints "name: message" to standard error as one line, whatever the message holds, and returns 1. */
int host_report(const char *name, const char *format, ...) HOST_PRINTF(2, 3);

#endif
