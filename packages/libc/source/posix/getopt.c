/*
 * As in glibc, options may follow operands, which are moved to the end. If the letters start with a plus, or
 * POSIXLY_CORRECT is set, the first operand ends the options. If they start with a minus, each operand is returned in
 * its turn, as the argument of option 1.
 */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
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
    char name[] = {*group++, 0};
    const char *known = *name == ':' ? NULL : strchr(command->letters, *name);
    optopt = *name;
    if (!*group || (known && known[1] == ':')) optind++;
    if (!known) return complain(command, "%s: invalid option -- '%s'\n", name, 0);
    if (known[1] != ':') return *name;
    optarg = *group ? group : NULL;
    group = NULL;
    if (optarg || known[2] == ':') return *name;
    if (optind >= command->count) return complain(command, "%s: option requires an argument -- '%s'\n", name, 1);
    optarg = command->words[optind++];
    return *name;
}

static int act_alike(const struct option *one, const struct option *other) {
    return one->has_arg == other->has_arg && one->flag == other->flag && one->val == other->val;
}

/* Finds the option that `name` is or abbreviates. Returns how many different ones it could be, up to 2. */
static int find_name(const char *name, const struct option *options, const struct option **found) {
    size_t length = strcspn(name, "=");
    int matches = 0;
    for (const struct option *option = options; option->name; option++) {
        if (strncmp(option->name, name, length)) continue;
        if (!option->name[length]) return *found = option, 1;
        if (matches == 0) *found = option, matches = 1;
        else if (!act_alike(*found, option)) matches = 2;
    }
    return matches;
}

static int complain_of_name(const struct command *command, const char *format, const char *word, const char *name, int is_missing) {
    char dashed[strlen(name) + 3];
    return complain(command, format, strcat(strcpy(dashed, word[1] == '-' ? "--" : "-"), name), is_missing);
}

static int take_name(const struct command *command, char *word, const struct option *options, int *index) {
    char *name = word + 1 + (word[1] == '-'), *equals = strchr(name, '=');
    const struct option *found;
    int matches = find_name(name, options, &found);
    optopt = matches == 1 ? found->val : 0;
    if (matches == 0) return complain(command, "%s: unrecognized option '%s'\n", word, 0);
    if (matches > 1) return complain(command, "%s: option '%s' is ambiguous\n", word, 0);
    if (equals) {
        if (!found->has_arg) return complain_of_name(command, "%s: option '%s' doesn't allow an argument\n", word, found->name, 0);
        optarg = equals + 1;
    } else if (found->has_arg == required_argument) {
        if (optind >= command->count) return complain_of_name(command, "%s: option '%s' requires an argument\n", word, found->name, 1);
        optarg = command->words[optind++];
    }
    if (index) *index = found - options;
    if (!found->flag) return found->val;
    *found->flag = found->val;
    return 0;
}

/* For `getopt_long_only`: a word with one dash is a name, unless it is one known letter, or starts with one and is no name. */
static int is_name(const struct command *command, const char *word, const struct option *options) {
    const struct option *found;
    return !strchr(command->letters, word[1]) || (word[2] && find_name(word + 1, options, &found));
}

static int parse(int count, char *const words[], const char *letters, const struct option *options, int *index, int takes_one_dash) {
    int has_order = *letters == '+' || *letters == '-';
    struct command command = {count, (char **)words, letters + has_order};
    optarg = NULL;
    if (optind == 0) optind = operands_start = operands_end = 1, group = NULL;
    if (!group || !*group) {
        if (*letters == '-' && optind < count && (words[optind][0] != '-' || !words[optind][1])) return optarg = words[optind++], 1;
        char *word = next_option(&command, has_order || getenv("POSIXLY_CORRECT"));
        if (!word) return -1;
        if (options && (word[1] == '-' || (takes_one_dash && is_name(&command, word, options)))) {
            return take_name(&command, word, options, index);
        }
        /* `optind` stays at a group such as -abc until its last letter. */
        group = word + 1;
        optind--;
    }
    return take_letter(&command);
}

int getopt(int count, char *const words[], const char *letters) { return parse(count, words, letters, NULL, NULL, 0); }

int getopt_long(int count, char *const words[], const char *letters, const struct option *options, int *index) {
    return parse(count, words, letters, options, index, 0);
}

int getopt_long_only(int count, char *const words[], const char *letters, const struct option *options, int *index) {
    return parse(count, words, letters, options, index, 1);
}
