/* `wordexp` has the shell expand the words, once it has seen that they are no more than words. */
#define _GNU_SOURCE
#include "../call.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

/* Skips to just past `end`, which closes a bracket or a double quote, or to the end of the text. Returns an error or 0. */
static int check(const char **text, char end, int is_quoted, int flags) {
    for (char next; (next = *(*text)++) != end;) {
        int error = 0;
        if (!next) return WRDE_SYNTAX;
        if (next == '\\') {
            if (!*(*text)++) return WRDE_SYNTAX;
        } else if (next == '\'' && !is_quoted) {
            const char *closing = strchr(*text, '\'');
            if (!closing) return WRDE_SYNTAX;
            *text = closing + 1;
        } else if (next == '"') {
            error = check(text, '"', 1, flags);
        } else if (next == '`') {
            error = flags & WRDE_NOCMD ? WRDE_CMDSUB : check(text, '`', 0, flags);
        } else if (next == '$' && **text == '{') {
            ++*text, error = check(text, '}', is_quoted, flags);
        } else if (next == '$' && **text == '(') {
            ++*text, error = flags & WRDE_NOCMD && **text != '(' ? WRDE_CMDSUB : check(text, ')', 0, flags);
        } else if (next == '(' && end == ')') {
            error = check(text, ')', 0, flags);
        } else if (!end && strchr("\n|&;<>(){}", next)) {
            error = WRDE_BADCHAR;
        }
        if (error) return error;
    }
    return 0;
}

/*
 * Shells differ in how they read quotes inside expansions, and some take `$((a) )` for a command. So where no command
 * may run, whatever could start one is refused wherever it stands, and arithmetic must be plain.
 */
static int may_run_command(const char *text) {
    if (strchr(text, '`') || strstr(text, "\\\n") || strstr(text, "$[")) return 1;
    for (; (text = strstr(text, "$(")); text += 2) {
        if (text[2] != '(' || strncmp(text + 3 + strspn(text + 3, "0123456789 +-*/%"), "))", 2)) return 1;
    }
    return 0;
}

static int add_word(wordexp_t *result, char *word) {
    char **longer = reallocarray(result->we_wordv, result->we_offs + result->we_wordc + 2, sizeof *longer);
    if (!longer) return free(word), WRDE_NOSPACE;
    if (!result->we_wordv) memset(longer, 0, result->we_offs * sizeof *longer);
    result->we_wordv = longer;
    if (word) longer[result->we_offs + result->we_wordc++] = word;
    longer[result->we_offs + result->we_wordc] = NULL;
    return 0;
}

int wordexp(const char *text, wordexp_t *result, int flags) {
    if (flags & WRDE_REUSE) wordfree(result);
    if (!(flags & WRDE_APPEND)) *result = (wordexp_t){.we_offs = flags & WRDE_DOOFFS ? result->we_offs : 0};
    int error = check(&(const char *){text}, 0, 0, flags);
    if (error || (flags & WRDE_NOCMD && may_run_command(text))) return error ? error : WRDE_CMDSUB;

    /* The word before the text's own makes `printf` print nothing more when there are none. */
    char *command;
    const char *quiet = flags & WRDE_SHOWERR ? "" : "exec 2>/dev/null\n", *strict = flags & WRDE_UNDEF ? "set -u\n" : "";
    if (asprintf(&command, "%s%sprintf '%%s\\0' first %s", quiet, strict, text) < 0) return WRDE_NOSPACE;
    FILE *shell = popen(command, "r");
    free(command);
    if (!shell) return WRDE_NOSPACE;
    int count = 0;
    char *word = NULL;
    error = add_word(result, NULL);
    for (size_t capacity; !error && getdelim(&word, &capacity, 0, shell) > 0;) {
        if (count++) error = add_word(result, word), word = NULL;
    }
    free(word);
    pclose(shell);
    return error || count ? error : flags & WRDE_UNDEF ? WRDE_BADVAL : WRDE_SYNTAX;
}

void wordfree(wordexp_t *result) {
    for (size_t index = 0; index < result->we_wordc; index++) free(result->we_wordv[result->we_offs + index]);
    free(result->we_wordv);
    result->we_wordv = NULL;
    result->we_wordc = 0;
}
