/* Collects the characters that can belong to a number, and leaves their meaning to strtod. */
#include "../number/digits.h"
#include "format.h"
#include <stdlib.h>
#include <string.h>

struct token {
    struct input *input;
    char *text;
    size_t length, capacity;
    char nearby[48];
};

static int take(struct token *token) {
    if (token->length + 1 == token->capacity) {
        char *larger = malloc(2 * token->capacity);
        if (!larger) return 0;
        memcpy(larger, token->text, token->length);
        if (token->text != token->nearby) free(token->text);
        token->text = larger;
        token->capacity *= 2;
    }
    token->text[token->length++] = token->input->next;
    __advance(token->input);
    return 1;
}

static int take_if(struct token *token, int lower_case) {
    int next = token->input->next;
    return (lower_case >= 'a' ? next | 32 : next) == lower_case && take(token);
}

static int take_word(struct token *token, const char *word) {
    while (*word && take_if(token, *word)) word++;
    return !*word;
}

static int take_digits(struct token *token, int base) {
    size_t start = token->length;
    while (digit_value(token->input->next) < base && take(token)) continue;
    return token->length != start;
}

static void take_sign(struct token *token) {
    if (!take_if(token, '-')) take_if(token, '+');
}

static int take_payload(struct token *token) {
    if (!take_if(token, '(')) return 1;
    while (take_digits(token, 36) || take_if(token, '_')) continue;
    return take_if(token, ')');
}

/* ISO C: input that only starts a number, such as "0x" or "1e", has been consumed and does not match. */
static int take_number(struct token *token) {
    take_sign(token);
    if (take_if(token, 'n')) return take_word(token, "an") && take_payload(token);
    if (take_if(token, 'i')) return take_word(token, "nf") && (!take_if(token, 'i') || take_word(token, "nity"));
    int has_digits = take_if(token, '0'), base = has_digits && take_if(token, 'x') ? 16 : 10;
    has_digits = take_digits(token, base) || (has_digits && base == 10);
    if (take_if(token, '.')) has_digits |= take_digits(token, base);
    if (has_digits && take_if(token, base == 16 ? 'p' : 'e')) {
        take_sign(token);
        return take_digits(token, 10);
    }
    return has_digits;
}

int __scan_float(struct input *input) {
    struct token token;
    token.input = input;
    token.text = token.nearby;
    token.length = 0;
    token.capacity = sizeof token.nearby;
    int has_matched = take_number(&token);
    token.text[token.length] = 0;
    if (has_matched && input->target) {
        if (input->length == LENGTH_LONG) *(double *)input->target = strtod(token.text, NULL);
        else if (input->length == LENGTH_LONG_LONG) *(long double *)input->target = strtold(token.text, NULL);
        else *(float *)input->target = strtof(token.text, NULL);
    }
    if (token.text != token.nearby) free(token.text);
    return has_matched;
}
