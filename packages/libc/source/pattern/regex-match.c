/*
 * Finds the leftmost match, and of those the longest, as POSIX asks. Every path through the program is tried, in order
 * of preference, and the first path to reach each end gives the groups.
 *
 * What follows a split depends only on the position, so a split is never taken twice at one position, even for another
 * start: the second time could reach no new end. The time is therefore at most the length of the text times that of
 * the program. A back reference makes the outcome depend on the groups too, and such a program gets no such bound.
 */
#include "regex.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* What to do on failure: go on at the instruction `place` and the position, or, if `place` is ~slot, restore that slot. */
struct choice {
    int place;
    regoff_t position;
};

struct matcher {
    const struct __regex_program *program;
    const char *text;
    regoff_t first, length;
    int flags, is_out_of_memory;
    /* The slots on the present path, and on the path to the best match so far. */
    regoff_t *slots, *best;
    struct choice *choices;
    size_t choice_count, choice_capacity;
    /* A bit for each position and split. It grows as positions are reached. */
    unsigned char *taken;
    size_t taken_size;
};

static int push(struct matcher *matcher, int place, regoff_t position) {
    if (matcher->choice_count == matcher->choice_capacity) {
        struct choice *larger = reallocarray(matcher->choices, 2 * matcher->choice_capacity + 64, sizeof *larger);
        if (!larger) return matcher->is_out_of_memory = 1, 0;
        matcher->choices = larger;
        matcher->choice_capacity = 2 * matcher->choice_capacity + 64;
    }
    matcher->choices[matcher->choice_count++] = (struct choice){place, position};
    return 1;
}

static int is_first_visit(struct matcher *matcher, int split, regoff_t position) {
    if (matcher->program->has_back_references) return 1;
    unsigned long long bit = 1ULL * (position - matcher->first) * matcher->program->split_count + split;
    if (bit / 8 >= matcher->taken_size) {
        unsigned long long size = bit / 4 + 64;
        unsigned char *larger = size == (size_t)size ? realloc(matcher->taken, size) : NULL;
        if (!larger) return matcher->is_out_of_memory = 1, 0;
        memset(larger + matcher->taken_size, 0, size - matcher->taken_size);
        matcher->taken = larger;
        matcher->taken_size = size;
    }
    if (matcher->taken[bit / 8] >> bit % 8 & 1) return 0;
    matcher->taken[bit / 8] |= 1 << bit % 8;
    return 1;
}

/* Characters */

/* Steps over the character at a position, and gives it, or -1 at the end. */
static inline int take(const struct matcher *matcher, regoff_t *position) {
    if (*position == matcher->length) return -1;
    const char *next = matcher->text + *position;
    if ((unsigned char)*next < 0x80) return ++*position, *next;
    int character = __read_character(&next, matcher->text + matcher->length);
    *position = next - matcher->text;
    return character;
}

static inline int folded(const struct matcher *matcher, int character) {
    return matcher->program->flags & REG_ICASE && character >= 0 ? (int)towlower(character) : character;
}

static int is_in_set(const struct __regex_program *program, const struct set *set, int character) {
    if (character < 0x80 || character >> 8 == STRAY_BYTE >> 8) return character >= 0 && set->has_byte[(character & 255) / 8] >> character % 8 & 1;
    return __match_bracket(&(const char *){set->text}, character, bracket_flags(program));
}

static int starts_with_word_character(const struct matcher *matcher, regoff_t position) {
    int character = take(matcher, &position);
    return character == '_' || (character >= 0 && iswalnum(character));
}

static int holds(const struct matcher *matcher, int assertion, regoff_t position) {
    const char *text = matcher->text;
    int has_lines = matcher->program->flags & REG_NEWLINE, is_at_end = position == matcher->length;
    if (assertion == '^') return position == 0 ? !(matcher->flags & REG_NOTBOL) : has_lines && text[position - 1] == '\n';
    if (assertion == '$') return is_at_end ? !(matcher->flags & REG_NOTEOL) : has_lines && text[position] == '\n';
    if (assertion == '`' || assertion == '\'') return assertion == '`' ? position == 0 : is_at_end;
    regoff_t previous = position - 1;
    while (current_locale() == LOCALE_UTF8 && previous > 0 && position - previous < 4 && (text[previous] & 0xc0) == 0x80) previous--;
    int before = position > 0 && starts_with_word_character(matcher, previous), after = starts_with_word_character(matcher, position);
    return assertion == '<' ? !before && after : assertion == '>' ? before && !after : (before != after) == (assertion == 'b');
}

static int repeats_group(const struct matcher *matcher, int group, regoff_t *position) {
    regoff_t next = matcher->slots[2 * group], end = matcher->slots[2 * group + 1];
    while (next >= 0 && next < end) {
        if (folded(matcher, take(matcher, &next)) != folded(matcher, take(matcher, position))) return 0;
    }
    return end >= 0;
}

/* The machine */

/* Follows one path until it fails or matches. */
static void follow(struct matcher *matcher, int place, regoff_t position) {
    const struct __regex_program *program = matcher->program;
    for (int goes_on = 1; goes_on; place++) {
        struct instruction instruction = program->code[place];
        int operand = instruction.operand, character;
        switch (instruction.operation) {
        case CHARACTER: goes_on = folded(matcher, take(matcher, &position)) == operand; break;
        case ANY:
            character = take(matcher, &position);
            goes_on = character > 0 && is_whole(character) && !(character == '\n' && program->flags & REG_NEWLINE);
            break;
        case SET: goes_on = is_in_set(program, &program->sets[operand], take(matcher, &position)); break;
        case BACK_REFERENCE: goes_on = repeats_group(matcher, operand, &position); break;
        case ASSERT: goes_on = holds(matcher, operand, position); break;
        case SAVE:
            goes_on = push(matcher, ~operand, matcher->slots[operand]);
            matcher->slots[operand] = position;
            break;
        case SPLIT: goes_on = is_first_visit(matcher, operand, position) && push(matcher, place + instruction.jump, position); break;
        case JUMP: place += instruction.jump - 1; break;
        case JUMP_IF_MOVED: place += position != matcher->slots[operand] ? instruction.jump - 1 : 0; break;
        /* A back reference may need its group's last iteration to be an empty one. */
        case FAIL_IF_MOVED: goes_on = position == matcher->slots[operand] || program->has_back_references; break;
        case MATCH:
            matcher->slots[1] = position;
            if (position > matcher->best[1]) memcpy(matcher->best, matcher->slots, program->slot_count * sizeof position);
            return;
        }
    }
}

/* If `any_will_do`, the first match is enough. So is one that reaches the end of the text. */
static int matches_at(struct matcher *matcher, regoff_t start, int any_will_do) {
    matcher->slots[0] = start;
    follow(matcher, 0, start);
    while (matcher->choice_count && !matcher->is_out_of_memory && matcher->best[1] < (any_will_do ? 0 : matcher->length)) {
        struct choice choice = matcher->choices[--matcher->choice_count];
        if (choice.place < 0) matcher->slots[~choice.place] = choice.position;
        else follow(matcher, choice.place, choice.position);
    }
    return matcher->best[1] >= 0;
}

int regexec(const regex_t *regex, const char *text, size_t count, regmatch_t *groups, int flags) {
    const struct __regex_program *program = regex->__program;
    if (flags & ~(REG_NOTBOL | REG_NOTEOL | REG_STARTEND)) return REG_BADPAT;
    size_t length = flags & REG_STARTEND ? (size_t)groups->rm_eo : strlen(text);
    regoff_t *slots = length < INT_MAX ? reallocarray(NULL, 2 * program->slot_count, sizeof *slots) : NULL;
    if (!slots) return REG_ESPACE;
    memset(slots, -1, 2 * program->slot_count * sizeof *slots);
    regoff_t start = flags & REG_STARTEND ? groups->rm_so : 0;
    struct matcher matcher = {program, text, start, length, flags, 0, slots, slots + program->slot_count};
    if (program->flags & REG_NOSUB) count = 0;

    int is_found = 0;
    while (start <= matcher.length && !(is_found = matches_at(&matcher, start, count == 0))) {
        if (matcher.is_out_of_memory || take(&matcher, &start) < 0) break;
    }
    for (size_t group = 0; is_found && group < count; group++) {
        groups[group] = group <= regex->re_nsub ? (regmatch_t){matcher.best[2 * group], matcher.best[2 * group + 1]} : (regmatch_t){-1, -1};
    }
    free(slots);
    free(matcher.choices);
    free(matcher.taken);
    return matcher.is_out_of_memory ? REG_ESPACE : is_found ? 0 : REG_NOMATCH;
}
