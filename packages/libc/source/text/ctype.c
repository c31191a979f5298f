/* Parentheses keep the header's macros from expanding in the names being defined. */
#include <ctype.h>

int(isalpha)(int character) { return isalpha(character); }
int(isdigit)(int character) { return isdigit(character); }
int(isgraph)(int character) { return isgraph(character); }
int(islower)(int character) { return islower(character); }
int(isprint)(int character) { return isprint(character); }
int(isupper)(int character) { return isupper(character); }

int isalnum(int character) { return isalpha(character) || isdigit(character); }
int isblank(int character) { return character == ' ' || character == '\t'; }
int iscntrl(int character) { return (unsigned)character < ' ' || character == 127; }
int ispunct(int character) { return isgraph(character) && !isalpha(character) && !isdigit(character); }
int isspace(int character) { return character == ' ' || (character >= '\t' && character <= '\r'); }
int isxdigit(int character) { return isdigit(character) || ((unsigned)character | 32) - 'a' < 6; }
int isascii(int character) { return (unsigned)character < 128; }

int tolower(int character) { return isupper(character) ? character + ('a' - 'A') : character; }
int toupper(int character) { return islower(character) ? character - ('a' - 'A') : character; }
int toascii(int character) { return character & 127; }
