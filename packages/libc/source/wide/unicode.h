/* What Unicode says of a character. scripts/unicode-tables.js makes the tables, with the same numbers as here. */
#ifndef UNICODE_H
#define UNICODE_H

#include <stdint.h>

/* A letter can be both upper and lower case. PUNCTUATION is every visible character that is no letter or digit. */
enum character_kind { UNASSIGNED, CONTROL, LINE_SEPARATOR, BLANK, PUNCTUATION, LETTER, UPPER, LOWER, TITLE };

enum character_kind __unicode_kind(uint32_t code);
uint32_t __unicode_upper(uint32_t code);
uint32_t __unicode_lower(uint32_t code);

#endif
