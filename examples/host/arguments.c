#include "host/arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int host_report(const char *name, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *letter = text; *letter != '\0'; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = ' ';
        }
    }
    fprintf(stderr, "%s: %s\n", name, text);
    return 1;
}

static bool is_positional(const host_option *option) {
    return option->name[0] != '-';
}

static void print_help(const host_command *command) {
    printf("usage: %s", command->name);
    for (size_t i = 0; i < command->option_count; i++) {
        const host_option *option = &command->options[i];
        if (is_positional(option)) {
            printf(option->is_required ? " %s" : " [%s]", option->name);
        } else if (option->is_required) {
            printf(" %s %s", option->alias != NULL ? option->alias : option->name, option->value);
        }
    }
    printf(" [options]\n\n%s\n\n", command->summary);
    for (size_t i = 0; i < command->option_count; i++) {
        const host_option *option = &command->options[i];
        const int width = printf("  %s%s%s %s", option->alias != NULL ? option->alias : "",
                                 option->alias != NULL ? ", " : "", option->name, option->value ? option->value : "");
        printf("%s%*s%s\n", width < 28 ? "" : "\n", width < 28 ? 28 - width : 28, "", option->help);
    }
    printf("  %-26s%s\n", "-h, --help", "Show this text.");
}

static bool is_word(const char *word, const char *text, size_t length) {
    return word != NULL && strlen(word) == length && strncmp(word, text, length) == 0;
}

static bool read_choice(const host_option *option, const char *text) {
    const char *word = option->value;
    for (int position = 0; *word != '\0'; position++) {
        const size_t length = strcspn(word, "|");
        if (is_word(text, word, length)) {
            *option->choice = position;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return false;
}

static bool read_numbers(const host_option *option, const char *text, double min, double max) {
    const int count = option->count > 0 ? option->count : 1;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        const double number = option->numbers != NULL ? strtod(text, &end) : (double)strtoll(text, &end, 10);
        const bool ends_well = i + 1 < count ? *end == ',' || *end == 'x' || *end == 'X' : *end == '\0';
        if (end == text || !ends_well || !(number >= min && number <= max)) {
            return false;
        }
        if (option->numbers != NULL) {
            option->numbers[i] = (float)number;
        } else if (option->integers != NULL) {
            option->integers[i] = (int)number;
        } else if (option->seed != NULL) {
            *option->seed = (uint32_t)number;
        }
        text = end + 1;
    }
    return true;
}

static bool read_value(const host_command *command, const host_option *option, const char *text) {
    if (option->text != NULL) {
        *option->text = text;
        return true;
    }
    if (option->choice != NULL) {
        return read_choice(option, text) ||
               !host_report(command->name, "%s is \"%s\"; it must be one of %s", option->name, text, option->value);
    }
    const double max = option->seed != NULL ? UINT32_MAX : option->max;
    return read_numbers(option, text, option->min, max) ||
           !host_report(command->name, "%s is \"%s\"; it must be %s, in %s from %.10g to %.10g", option->name, text,
                        option->value, option->numbers != NULL ? "numbers" : "whole numbers", option->min, max);
}

/* The option that `word` names or, for a plain word, the first positional one that is not in `given` yet. */
static const host_option *find_option(const host_command *command, const char *word, bool is_plain, uint64_t given) {
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < command->option_count; i++) {
        const host_option *option = &command->options[i];
        if (is_plain ? is_positional(option) && (given >> i & 1) == 0
                     : is_word(option->name, word, length) || is_word(option->alias, word, length)) {
            return option;
        }
    }
    return NULL;
}

/* Takes the option's value from argv[*at] itself or from the next word. */
static bool read_option(const host_command *command, const host_option *option, int argc, char *const *argv, int *at) {
    const char *equals = strchr(argv[*at], '=');
    if (is_positional(option)) {
        return read_value(command, option, argv[*at]);
    }
    if (option->flag != NULL) {
        *option->flag = true;
        return equals == NULL || !host_report(command->name, "%s takes no value", option->name);
    }
    if (equals == NULL && *at + 1 == argc) {
        return !host_report(command->name, "%s needs a value: %s", option->name, option->value);
    }
    return read_value(command, option, equals != NULL ? equals + 1 : argv[++*at]);
}

host_parsed host_parse_arguments(const host_command *command, int argc, char *const *argv) {
    uint64_t given = 0;
    bool options_ended = false;
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        const bool is_plain = options_ended || word[0] != '-';
        if (!is_plain && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
            print_help(command);
            return HOST_PARSED_HELP;
        }
        if (!is_plain && strcmp(word, "--") == 0) {
            options_ended = true;
            continue;
        }
        const host_option *option = find_option(command, word, is_plain, given);
        if (option == NULL) {
            host_report(command->name, "%s \"%s\"; see --help", is_plain ? "unexpected word" : "unknown option", word);
            return HOST_PARSED_ERROR;
        }
        if (!read_option(command, option, argc, argv, &at)) {
            return HOST_PARSED_ERROR;
        }
        given |= UINT64_C(1) << (option - command->options);
    }
    for (size_t i = 0; i < command->option_count; i++) {
        if (command->options[i].is_required && (given >> i & 1) == 0) {
            host_report(command->name, "%s is missing; see --help", command->options[i].name);
            return HOST_PARSED_ERROR;
        }
    }
    return HOST_PARSED_RUN;
}
