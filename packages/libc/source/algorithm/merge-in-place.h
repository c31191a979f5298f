/*
 * A stable merge that needs no memory. It cuts both runs where one middle element belongs, swaps the inner pieces,
 * and is left with two smaller merges. The including file defines `element_size` and `is_after` over a `struct order`.
 */

static void reverse(char *first, char *end) {
    while (first != end && first != --end) {
        char moved = *first;
        *first++ = *end;
        *end = moved;
    }
}

static void merge_in_place(char *left, size_t left_count, size_t right_count, const struct order *order) {
    size_t size = order->element_size;
    while (left_count && right_count) {
        char *right = left + left_count * size;
        /* The left run's middle element is the pivot, and `smaller` elements of the right run belong before it. */
        size_t kept = left_count >> 1, smaller = 0;
        char *pivot = left + kept * size;
        for (size_t limit = right_count; smaller != limit;) {
            size_t middle = (smaller + limit) >> 1;
            if (is_after(pivot, right + middle * size, order)) smaller = middle + 1;
            else limit = middle;
        }
        size_t moved = smaller * size;
        if (moved) {
            reverse(pivot, right);
            reverse(right, right + moved);
            reverse(pivot, right + moved);
            merge_in_place(left, kept, smaller, order);
        }
        left = pivot + moved + size;
        left_count -= kept + 1;
        right_count -= smaller;
    }
}
