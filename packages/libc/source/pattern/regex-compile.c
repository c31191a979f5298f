/*
 * Compiles POSIX's basic and extended regular expressions. As in glibc, both kinds also have back references, \w \W \s
 * \S, and the assertions \b \B \< \> \` \', and the basic kind has \| \+ and \?.
 */
#include "regex.h"
#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

enum { LONGEST_PROGRAM = 1 << 22, DEEPEST_NESTING = 1000, UNBOUNDED = -1 };

struct compiler {
    struct __regex_program *program;
    const char *next;
    int capacity, group_count, loop_count, depth;
    /* A bit for each of the groups 1 to 9 that has ended, and so can be referred to. */
    unsigned ended_groups;
    jmp_buf on_error;
    int error;
};

static _Noreturn void fail(struct compiler *compiler, int error) {
    compiler->error = error;
    longjmp(compiler->on_error, 1);
}

/* Code */

/* Opens a gap of `count` instructions at `place`. */
static struct instruction *make_room(struct compiler *compiler, int place, int count) {
    struct __regex_program *program = compiler->program;
    if (program->length + count > LONGEST_PROGRAM) fail(compiler, REG_ESIZE);
    if (program->length + count > compiler->capacity) {
        compiler->capacity = 2 * (program->length + count);
        struct instruction *larger = reallocarray(program->code, compiler->capacity, sizeof *larger);
        if (!larger) fail(compiler, REG_ESPACE);
        program->code = larger;
    }
    memmove(program->code + place + count, program->code + place, (program->length - place) * sizeof *program->code);
    program->length += count;
    return program->code + place;
}

static int here(const struct compiler *compiler) { return compiler->program->length; }

static void insert(struct compiler *compiler, int place, enum operation operation, int operand, int jump) {
    *make_room(compiler, place, 1) = (struct instruction){operation, operand, jump};
}

static void emit(struct compiler *compiler, enum operation operation, int operand) {
    insert(compiler, here(compiler), operation, operand, 0);
}

/* `text` is just inside a bracket expression. Returns its end. */
static const char *emit_set(struct compiler *compiler, const char *text, int spares_newline) {
    struct __regex_program *program = compiler->program;
    struct set *sets = reallocarray(program->sets, program->set_count + 1, sizeof *sets), set = {text};
    if (!sets) fail(compiler, REG_ESPACE);
    program->sets = sets;
    const char *end = text;
    for (int byte = 0; byte < 256; byte++) {
        int character = byte < 0x80 ? byte : STRAY_BYTE + byte;
        int result = __match_bracket((end = text, &end), character, bracket_flags(program));
        if (result < 0) fail(compiler, -result);
        if (result && is_whole(character) && !(byte == '\n' && spares_newline)) set.has_byte[byte / 8] |= 1 << byte % 8;
    }
    sets[program->set_count] = set;
    emit(compiler, SET, program->set_count++);
    return end;
}

/*
 * Repeats the code from `start` on. With X for that code, X{2,4} becomes X X (X (X)?)?, and X{2,} becomes X X+, where
 * X+ is as follows, so that only its first turn may match the empty string:
 *
 *            SAVE entry
 *     again: SAVE turn; X; JUMP_IF_MOVED turn, more; FAIL_IF_MOVED entry; JUMP out
 *     more:  SPLIT out; JUMP again
 *     out:
 *
 * Until the whole pattern is read, a loop's slots are negative numbers.
 */
static void repeat(struct compiler *compiler, int start, int least, int most) {
    struct __regex_program *program = compiler->program;
    int size = here(compiler) - start, copies = most != UNBOUNDED ? most : least ? least : 1;
    if (copies == 0) program->length = start;
    if (copies == 0 || size == 0) return;
    for (int count = 1; count < copies; count++) {
        struct instruction *copy = make_room(compiler, here(compiler), size);
        memcpy(copy, program->code + start, size * sizeof *copy);
    }
    if (most == UNBOUNDED) {
        int again = here(compiler) - size;
        enum operation first = program->code[again].operation;
        /* A repeated single character always consumes text, so its loop needs no test for an empty iteration. */
        if (size > 1 || first > SET) {
            int entry = -2 * ++compiler->loop_count, turn = entry + 1;
            insert(compiler, again++, SAVE, entry, 0);
            insert(compiler, again, SAVE, turn, 0);
            insert(compiler, here(compiler), JUMP_IF_MOVED, turn, 3);
            emit(compiler, FAIL_IF_MOVED, entry);
            insert(compiler, here(compiler), JUMP, 0, 3);
        }
        insert(compiler, here(compiler), SPLIT, 0, 2);
        insert(compiler, here(compiler), JUMP, 0, again - here(compiler));
    }
    for (int count = copies - 1; count >= least; count--) {
        int place = start + count * size;
        insert(compiler, place, SPLIT, 0, here(compiler) + 1 - place);
    }
}

/* Syntax */

static int is_extended(const struct compiler *compiler) { return compiler->program->flags & REG_EXTENDED; }

/* The length of the operator at `text`, or 0. Basic expressions write ( ) { } | + and ? with a backslash. */
static int operator_at(const struct compiler *compiler, const char *text, int operator) {
    if (is_extended(compiler) || operator == '*') return *text == operator;
    return text[0] == '\\' && text[1] == operator ? 2 : 0;
}

static int accept(struct compiler *compiler, int operator) {
    int length = operator_at(compiler, compiler->next, operator);
    compiler->next += length;
    return length;
}

static int ends_branch(const struct compiler *compiler, const char *text) {
    return !*text || operator_at(compiler, text, '|') || (compiler->depth && operator_at(compiler, text, ')'));
}

static int read_count(struct compiler *compiler, int otherwise) {
    if (!isdigit(*compiler->next)) return otherwise;
    long count = strtol(compiler->next, (char **)&compiler->next, 10);
    return count > RE_DUP_MAX ? RE_DUP_MAX + 1 : count;
}

/* repetition: '*' | '+' | '?' | '{' count '}' | '{' count? ',' count? '}' */
static int read_repetition(struct compiler *compiler, int *least, int *most) {
    *most = UNBOUNDED;
    if (accept(compiler, '*')) return *least = 0, 1;
    if (accept(compiler, '+')) return *least = 1, 1;
    if (accept(compiler, '?')) return *least = 0, *most = 1, 1;
    if (!accept(compiler, '{')) return 0;
    *most = *least = read_count(compiler, *compiler->next == ',' ? 0 : -1);
    if (*compiler->next == ',') compiler->next++, *most = read_count(compiler, UNBOUNDED);
    if (!accept(compiler, '}')) fail(compiler, strchr(compiler->next, '}') ? REG_BADBR : REG_EBRACE);
    if (*least < 0 || (*most != UNBOUNDED && *most < *least)) fail(compiler, REG_BADBR);
    if (*least > RE_DUP_MAX || *most > RE_DUP_MAX) fail(compiler, REG_ESIZE);
    return 1;
}

static void compile_alternatives(struct compiler *compiler);

/* group: '(' alternatives ')' */
static void compile_group(struct compiler *compiler) {
    int number = ++compiler->group_count;
    if (++compiler->depth > DEEPEST_NESTING) fail(compiler, REG_ESIZE);
    emit(compiler, SAVE, 2 * number);
    compile_alternatives(compiler);
    if (!accept(compiler, ')')) fail(compiler, REG_EPAREN);
    emit(compiler, SAVE, 2 * number + 1);
    compiler->depth--;
    if (number <= 9) compiler->ended_groups |= 1 << number;
}

static void compile_character(struct compiler *compiler) {
    int character = __read_character(&compiler->next, NULL);
    emit(compiler, CHARACTER, compiler->program->flags & REG_ICASE ? (int)towlower(character) : character);
}

static void compile_escape(struct compiler *compiler) {
    int letter = *compiler->next;
    if (!letter) fail(compiler, REG_EESCAPE);
    if (!strchr("123456789wWsS", letter)) return compile_character(compiler);
    compiler->next++;
    if (isdigit(letter)) {
        if (!(compiler->ended_groups >> (letter - '0') & 1)) fail(compiler, REG_ESUBREG);
        compiler->program->has_back_references = 1;
        emit(compiler, BACK_REFERENCE, letter - '0');
    } else {
        const char *negated = tolower(letter) == 'w' ? "^[:alnum:]_]" : "^[:space:]]";
        emit_set(compiler, negated + islower(letter), 0);
    }
}

/* atom: group | '.' | '[' bracket | '\' character | character */
static void compile_atom(struct compiler *compiler) {
    const char *text = compiler->next;
    if (accept(compiler, '(')) return compile_group(compiler);
    /* An operator with nothing to repeat is an error, except that basic expressions take * + and ? as characters. */
    if (operator_at(compiler, text, '{') || (is_extended(compiler) && strchr("*+?", *text))) fail(compiler, REG_BADRPT);
    if (!is_extended(compiler) && operator_at(compiler, text, ')')) fail(compiler, REG_EPAREN);
    if (!strchr(".[\\", *text)) return compile_character(compiler);
    compiler->next++;
    if (*text == '.') emit(compiler, ANY, 0);
    else if (*text == '\\') compile_escape(compiler);
    else compiler->next = emit_set(compiler, text + 1, text[1] == '^' && compiler->program->flags & REG_NEWLINE);
}

/* In a basic expression, ^ and $ are assertions only at the ends of a branch. */
static int compile_assertion(struct compiler *compiler, int starts_branch) {
    const char *text = compiler->next;
    if (*text == '\\' && text[1] && strchr("<>bB`'", text[1])) text++;
    else if (*text != '^' && *text != '$') return 0;
    else if (!is_extended(compiler) && !(*text == '^' ? starts_branch : ends_branch(compiler, text + 1))) return 0;
    emit(compiler, ASSERT, *text);
    compiler->next = text + 1;
    return 1;
}

/* branch: (assertion | atom repetition*)* */
static void compile_branch(struct compiler *compiler) {
    for (const char *first = compiler->next; !ends_branch(compiler, compiler->next);) {
        if (compile_assertion(compiler, compiler->next == first)) continue;
        int start = here(compiler), least, most;
        compile_atom(compiler);
        while (read_repetition(compiler, &least, &most)) repeat(compiler, start, least, most);
    }
}

/*
 * alternatives: branch ('|' branch)*
 * Each branch but the last becomes: SPLIT next; branch; JUMP end; next:
 * Until the end is known, the operand of each JUMP is the place of the one before it.
 */
static void compile_alternatives(struct compiler *compiler) {
    int last_jump = -1;
    unsigned ended_before = compiler->ended_groups, ended_in_any = 0;
    for (int start = here(compiler); compile_branch(compiler), accept(compiler, '|'); start = here(compiler)) {
        insert(compiler, start, SPLIT, 0, here(compiler) - start + 2);
        emit(compiler, JUMP, last_jump);
        last_jump = here(compiler) - 1;
        /* One branch cannot refer to a group of another. */
        ended_in_any |= compiler->ended_groups;
        compiler->ended_groups = ended_before;
    }
    compiler->ended_groups |= ended_in_any;
    for (struct instruction *code = compiler->program->code; last_jump >= 0; last_jump = code[last_jump].operand) {
        code[last_jump].jump = here(compiler) - last_jump;
    }
}

static void number_splits_and_slots(struct compiler *compiler) {
    struct __regex_program *program = compiler->program;
    program->slot_count = 2 * (compiler->group_count + 1 + compiler->loop_count);
    for (struct instruction *each = program->code; each->operation != MATCH; each++) {
        if (each->operation == SPLIT) each->operand = program->split_count++;
        if (each->operation != JUMP && each->operand < 0) each->operand += program->slot_count;
    }
}

static void compile(struct compiler *compiler) {
    if (setjmp(compiler->on_error)) return;
    compile_alternatives(compiler);
    emit(compiler, MATCH, 0);
    number_splits_and_slots(compiler);
}

int regcomp(regex_t *regex, const char *pattern, int flags) {
    struct __regex_program *program = calloc(1, sizeof *program + strlen(pattern) + 1);
    *regex = (regex_t){program};
    if (!program) return REG_ESPACE;
    program->flags = flags;
    struct compiler compiler = {program, strcpy(program->pattern, pattern)};
    compile(&compiler);
    regex->re_nsub = compiler.group_count;
    if (compiler.error) regfree(regex);
    return compiler.error;
}

void regfree(regex_t *regex) {
    struct __regex_program *program = regex->__program;
    if (program) free(program->code), free(program->sets);
    free(program);
    regex->__program = NULL;
}

size_t regerror(int error, const regex_t *regex, char *text, size_t size) {
    static const char *const messages[] = {
        [REG_NOERROR] = "Success",
        [REG_NOMATCH] = "No match",
        [REG_BADPAT] = "Invalid regular expression",
        [REG_ECOLLATE] = "Unknown collating element",
        [REG_ECTYPE] = "Unknown character class",
        [REG_EESCAPE] = "The pattern ends in a backslash",
        [REG_ESUBREG] = "Back reference to a group that has not ended",
        [REG_EBRACK] = "Unmatched [",
        [REG_EPAREN] = "Unmatched parenthesis",
        [REG_EBRACE] = "Unmatched {",
        [REG_BADBR] = "Invalid count between braces",
        [REG_ERANGE] = "Invalid range",
        [REG_ESPACE] = "Out of memory",
        [REG_BADRPT] = "Nothing to repeat",
        [REG_EEND] = "The pattern ends too soon",
        [REG_ESIZE] = "The pattern is too large",
    };
    return snprintf(text, size, "%s", error >= 0 && error <= REG_ESIZE ? messages[error] : "Unknown error") + 1;
}
