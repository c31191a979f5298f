/* Strings and a hash table: counting the words of a generated text. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 4000000, BUCKETS = 1 << 15 };
struct entry { struct entry *next; int count; char word[]; };
static struct entry *table[BUCKETS];
static char text[LENGTH + 1];

static struct entry *find(const char *word) {
    unsigned hash = 2166136261u;
    for (const char *each = word; *each; each++) hash = (hash ^ (unsigned char)*each) * 16777619;
    struct entry **link = &table[hash % BUCKETS];
    while (*link && strcmp((*link)->word, word) != 0) link = &(*link)->next;
    if (!*link) {
        *link = calloc(1, sizeof **link + strlen(word) + 1);
        strcpy((*link)->word, word);
    }
    return *link;
}

int main(void) {
    unsigned state = 7, sum = 0;
    for (int i = 0; i < LENGTH; i++) text[i] = "eEtao in  ,."[((state = state * 1664525 + 1013904223) >> 16) % 12];
    for (int round = 0; round < 10; round++) {
        char word[64];
        int length = 0;
        for (const char *each = text; *each; each++) {
            if (isalpha((unsigned char)*each) && length < 63) word[length++] = tolower((unsigned char)*each);
            else if (length > 0) {
                word[length] = 0;
                length = 0;
                sum += ++find(word)->count;
            }
        }
    }
    printf("%u\n", sum);
}
