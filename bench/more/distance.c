/* Dynamic programming over tables: edit distance, and all shortest paths. */
#include <stdio.h>

enum { LENGTH = 9000, NODES = 500 };
static char source[LENGTH], goal[LENGTH];
static int rows[2][LENGTH + 1], path[NODES][NODES];

static int least(int a, int b) { return a < b ? a : b; }

static int edit_distance(int length) {
    for (int j = 0; j <= length; j++) rows[0][j] = j;
    for (int i = 1; i <= length; i++) {
        int *row = rows[i & 1], *above = rows[~i & 1];
        row[0] = i;
        for (int j = 1; j <= length; j++)
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (source[i - 1] != goal[j - 1]));
    }
    return rows[length & 1][length];
}

static void shorten(int nodes) {
    for (int via = 0; via < nodes; via++)
        for (int from = 0; from < nodes; from++)
            for (int to = 0; to < nodes; to++)
                if (path[from][via] + path[via][to] < path[from][to]) path[from][to] = path[from][via] + path[via][to];
}

int main(int argc, char **argv) {
    unsigned state = 3, sum = 0;
    for (int i = 0; i < LENGTH; i++) {
        state = state * 1664525 + 1013904223;
        source[i] = state >> 30, goal[i] = state >> 28 & 3;
    }
    for (int i = 0; i < NODES * NODES; i++) path[i / NODES][i % NODES] = (state = state * 1664525 + 1013904223) >> 20;
    shorten(NODES + 1 - argc);
    for (int i = 0; i < NODES; i++) sum = sum * 31 + path[i][i * 7 % NODES];
    printf("%d %u\n", edit_distance(LENGTH + 1 - argc), sum);
}
