/* A compiled regular expression is a program for a backtracking machine. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "bracket.h"
#include <regex.h>

/* Every jump is counted from the instruction itself, so that code can be moved and copied. */
enum operation {
    /* These consume text or fail. */
    CHARACTER,      /* the character `operand` */
    ANY,            /* any character */
    SET,            /* a member of the set with the index `operand` */
    BACK_REFERENCE, /* the text of the group `operand` */
    /* The rest consume nothing. */
    ASSERT,         /* fails unless the position is of the kind `operand`, which is ^ or $ or one of <>bB`' */
    SAVE,           /* stores the position in the slot `operand` */
    SPLIT,          /* goes on; should that fail, jumps by `jump`. `operand` numbers the splits */
    JUMP,
    JUMP_IF_MOVED,  /* jumps unless the position is that in the slot `operand`, so that a loop cannot spin */
    FAIL_IF_MOVED,  /* fails unless the position is that in the slot `operand` */
    MATCH,
};

struct instruction {
    enum operation operation;
    int operand, jump;
};

/* A bracket expression. Its answers for single bytes are worked out beforehand. */
struct set {
    const char *text;
    unsigned char has_byte[256 / 8];
};

struct __regex_program {
    struct instruction *code;
    struct set *sets;
    int length, set_count, split_count;
    /* Group N has the slots 2N and 2N + 1. After those, each loop has two. */
    int slot_count;
    int flags, has_back_references;
    /* The sets point into this copy. */
    char pattern[];
};

static inline int bracket_flags(const struct __regex_program *program) {
    return program->flags & REG_ICASE ? BRACKET_IGNORES_CASE : 0;
}

#endif
