/* Unpredictable branches: quicksort, heapsort and binary search. */
#include <stdio.h>

enum { COUNT = 1500000 };
static int first[COUNT], second[COUNT];

static void quicksort(int *items, int count) {
    while (count > 12) {
        int pivot = items[count / 2], left = 0, right = count - 1;
        while (left <= right) {
            while (items[left] < pivot) left++;
            while (items[right] > pivot) right--;
            if (left > right) break;
            int held = items[left];
            items[left++] = items[right];
            items[right--] = held;
        }
        quicksort(items, right + 1);
        items += left, count -= left;
    }
    for (int i = 1; i < count; i++) {
        int held = items[i], j = i;
        for (; j > 0 && items[j - 1] > held; j--) items[j] = items[j - 1];
        items[j] = held;
    }
}

static void sift(int *items, int at, int count) {
    int held = items[at];
    for (int child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && items[child + 1] > items[child]) child++;
        if (items[child] <= held) break;
        items[at] = items[child];
    }
    items[at] = held;
}

static void heapsort(int *items, int count) {
    for (int i = count / 2; i-- > 0;) sift(items, i, count);
    while (--count > 0) {
        int largest = items[0];
        items[0] = items[count];
        items[count] = largest;
        sift(items, 0, count);
    }
}

static int rank(const int *items, int count, int key) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (items[middle] < key) low = middle + 1;
        else count = middle;
    }
    return low;
}

int main(void) {
    unsigned state = 1, sum = 0;
    for (int i = 0; i < COUNT; i++) first[i] = second[i] = (state = state * 1664525 + 1013904223) >> 4;
    quicksort(first, COUNT);
    heapsort(second, COUNT);
    for (int i = 0; i < COUNT; i++) {
        state = state * 1664525 + 1013904223;
        sum = sum * 31 + rank(first, COUNT, state >> 4) + (first[i] == second[i]);
    }
    printf("%u\n", sum);
}
