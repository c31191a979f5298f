/* A scrolling terminal on a stock Hack computer, with the text grid of the Jack OS. */
#include "../hack/devices.h"
#include "../system.h"
#include <stdio.h>

enum { ROWS = 23, COLUMNS = 64, LINE_WORDS = 32, ROW_WORDS = 11 * LINE_WORDS, TAB_WIDTH = 8 };
enum { BOX = 127, NEWLINE_KEY = 128, BACKSPACE_KEY = 129, ESCAPE_KEY = 140 };

#define FIRST_ROW ((unsigned *)16384 + LINE_WORDS)
#define LAST_ROW (FIRST_ROW + (ROWS - 1) * ROW_WORDS)
#define KEYBOARD (*(volatile int *)24576)

/* From the space to the box. Each word has three rows of five pixels, the first in bits 10 to 14. */
extern const unsigned __font[96][3];

static unsigned *row = FIRST_ROW;
static unsigned column;

/* A word spans two cells. A row of pixels is spread over both, and one is kept. */
static void draw(int character) {
    unsigned *word = row + column / 2, half = column & 1 ? 0xff00 : 0x00ff;
    for (const unsigned *rows = __font[character - ' '], *end = rows + 3; rows != end; rows++) {
        for (unsigned bit = 1024; bit; bit = bit == 1024 ? 32 : bit == 32) {
            unsigned pixels = 0;
            for (unsigned from = bit, to = 0x0202; to != 0x4040; from += from, to += to) {
                if (*rows & from) pixels += to;
            }
            word += LINE_WORDS;
            *word = (*word & ~half) | (pixels & half);
        }
    }
}

static void start_line(void) {
    column = 0;
    if (row != LAST_ROW) {
        row += ROW_WORDS;
        return;
    }
    unsigned *word = FIRST_ROW;
    for (; word != LAST_ROW; word++) *word = word[ROW_WORDS];
    for (; word != LAST_ROW + ROW_WORDS; word++) *word = 0;
}

static void show(int character) {
    if (character == '\n') start_line();
    else if (character == '\r') column = 0;
    else if (character == '\b') column -= column > 0;
    else if (character == '\t') column = column < COLUMNS ? (column + TAB_WIDTH) & -TAB_WIDTH : column;
    else {
        if (column == COLUMNS) start_line();
        draw(character < ' ' || character > BOX ? BOX : character);
        column++;
    }
}

void __device_write(volatile int *port, int character) {
    (void)port;
    show(character & 255);
}

static int await_key(void) {
    int key;
    while (!(key = KEYBOARD)) {}
    while (KEYBOARD == key) {}
    return key;
}

/* A line can be corrected until it is entered. Escape at its start is the end of the input. */
int __device_read(void) {
    static char line[COLUMNS], *next = line, *end = line;
    if (next != end) return *next++;
    next = end = line;
    for (int key; (key = await_key()) != NEWLINE_KEY;) {
        if (key == ESCAPE_KEY && end == line) return EOF;
        if (key == BACKSPACE_KEY && end != line && column > 0) {
            end--;
            column--;
            draw(' ');
        } else if (key < BOX && end != line + COLUMNS - 1) {
            show(*end++ = key);
        }
    }
    show(*end++ = '\n');
    return *next++;
}

void __system_exit(int status) {
    (void)status;
    for (;;) {}
}
