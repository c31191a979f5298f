/* Backtracking and bits: queens, pancake flips, and a table-driven checksum. */
#include <stdio.h>

static int queens(unsigned all, unsigned columns, unsigned left, unsigned right) {
    if (columns == all) return 1;
    int count = 0;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned bit = open & -open;
        count += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return count;
}

struct stack { unsigned char cakes[12]; };

static int flips(struct stack stack) {
    int count = 0;
    for (int top; (top = stack.cakes[0]) != 0; count++)
        for (int low = 0; low < top; low++, top--) {
            unsigned char held = stack.cakes[low];
            stack.cakes[low] = stack.cakes[top];
            stack.cakes[top] = held;
        }
    return count;
}

static int most_flips(struct stack *stack, int placed, int size) {
    if (placed == size) return flips(*stack);
    int most = 0;
    for (int i = placed; i < size; i++) {
        struct stack next = *stack;
        next.cakes[placed] = stack->cakes[i], next.cakes[i] = stack->cakes[placed];
        int found = most_flips(&next, placed + 1, size);
        if (found > most) most = found;
    }
    return most;
}

static unsigned checksum(int count) {
    unsigned table[256], sum = ~0u;
    for (unsigned i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] & 1 ? table[i] >> 1 ^ 0xedb88320 : table[i] >> 1;
    }
    for (int i = 0; i < count; i++) sum = table[(sum ^ i / 3) & 255] ^ sum >> 8;
    return ~sum;
}

int main(int argc, char **argv) {
    struct stack stack = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
    printf("%d %d %u\n", queens((argc << 13) - 1, 0, 0, 0), most_flips(&stack, 0, 9 + argc), checksum(40000000 * argc));
}
