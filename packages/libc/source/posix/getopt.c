/* As in glibc, options may follow operands, which are moved to the end, unless the letters start with a plus. */
#include <getopt.h>
#include <stdio.h>
#include <string.h>

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

/* The letters still to come in a group such as -abc. */
static char *group;

/* The operands that were passed over lie from here to `operands_end`; the options after them are yet to be moved. */
static int operands_start = 1, operands_end = 1;

struct command {
    int count;
    char **words;
    const char *letters;
};

static int complain(const struct command *command, const char *format, const char *name, int is_missing) {
    int is_quiet = *command->letters == ':';
    if (opterr && !is_quiet) fprintf(stderr, format, command->words[0], name);
    return is_missing && is_quiet ? ':' : '?';
}

static void move_options_forward(char **words) {
    for (; operands_end < optind; operands_start++, operands_end++) {
        char *option = words[operands_end];
        memmove(words + operands_start + 1, words + operands_start, (operands_end - operands_start) * sizeof *words);
        words[operands_start] = option;
    }
}

/* Takes the next word that is an option. After the last, `optind` is left at the first operand. */
static char *next_option(const struct command *command, int keeps_order) {
    char **words = command->words;
    if (optind < operands_end || operands_start == operands_end) operands_start = operands_end = optind;
    move_options_forward(words);
    while (!keeps_order && optind < command->count && (words[optind][0] != '-' || !words[optind][1])) optind++;
    operands_end = optind;
    if (optind < command->count && words[optind][0] == '-' && words[optind][1]) {
        if (strcmp(words[optind++], "--")) return words[optind - 1];
        move_options_forward(words);
    }
    optind = operands_end = operands_start;
    return NULL;
}

static int take_letter(const struct command *command) {
    char name[] = {optopt = *group++, 0};
    const char *known = *name == ':' ? NULL : strchr(command->letters, *name);
    if (!known) return complain(command, "%s: invalid option -- '%s'\n", name, 0);
    if (known[1] != ':') return *name;
    optarg = *group ? group : NULL;
    group = NULL;
    if (optarg || known[2] == ':') return *name;
    if (optind >= command->count) return complain(command, "%s: option requires an argument -- '%s'\n", name, 1);
    optarg = command->words[optind++];
    return *name;
}

static int take_name(const struct command *command, char *name, const struct option *options, int *index) {
    size_t length = strcspn(name, "=");
    const struct option *found = NULL;
    int matches = optopt = 0;
    for (const struct option *option = options; option->name; option++) {
        if (strncmp(option->name, name, length)) continue;
        found = option;
        matches = option->name[length] ? matches + 1 : 1;
        if (!option->name[length]) break;
    }
    if (matches == 0) return complain(command, "%s: unrecognized option '--%s'\n", name, 0);
    if (matches > 1) return complain(command, "%s: option '--%s' is ambiguous\n", name, 0);
    optopt = found->val;
    if (name[length]) {
        if (!found->has_arg) return complain(command, "%s: option '--%s' doesn't allow an argument\n", found->name, 0);
        optarg = name + length + 1;
    } else if (found->has_arg == required_argument) {
        if (optind >= command->count) return complain(command, "%s: option '--%s' requires an argument\n", found->name, 1);
        optarg = command->words[optind++];
    }
    if (index) *index = found - options;
    if (!found->flag) return found->val;
    *found->flag = found->val;
    return 0;
}

static int parse(int count, char *const words[], const char *letters, const struct option *options, int *index) {
    struct command command = {count, (char **)words, letters + (*letters == '+')};
    optarg = NULL;
    if (optind == 0) optind = operands_start = operands_end = 1, group = NULL;
    if (!group || !*group) {
        char *word = next_option(&command, *letters == '+');
        if (!word) return -1;
        if (options && word[1] == '-') return take_name(&command, word + 2, options, index);
        group = word + 1;
    }
    return take_letter(&command);
}

int getopt(int count, char *const words[], const char *letters) { return parse(count, words, letters, NULL, NULL); }

int getopt_long(int count, char *const words[], const char *letters, const struct option *options, int *index) {
    return parse(count, words, letters, options, index);
}
