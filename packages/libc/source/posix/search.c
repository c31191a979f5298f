/* <search.h>: a hash table, arrays, balanced trees and linked lists. */
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef int (*comparison)(const void *, const void *);

/* The hash table. Each bucket is a list, so the table is never full and an entry never moves. */

static struct link {
    ENTRY entry;
    struct link *next;
} **buckets;

static size_t bucket_count;

int hcreate(size_t expected) {
    if (buckets) return 0;
    buckets = calloc(expected | 1, sizeof *buckets);
    bucket_count = buckets ? expected | 1 : 0;
    return buckets != NULL;
}

void hdestroy(void) {
    for (; bucket_count; bucket_count--) {
        for (struct link *link = buckets[bucket_count - 1], *next; link; link = next) next = link->next, free(link);
    }
    free(buckets);
    buckets = NULL;
}

ENTRY *hsearch(ENTRY wanted, ACTION action) {
    size_t hash = 0;
    for (const char *next = wanted.key; *next; next++) hash = hash * 131 + *next;
    struct link **place = &buckets[hash % bucket_count];
    while (*place && strcmp((*place)->entry.key, wanted.key)) place = &(*place)->next;
    if (!*place && action == FIND) errno = ESRCH;
    else if (!*place && (*place = malloc(sizeof **place))) **place = (struct link){wanted};
    return *place ? &(*place)->entry : NULL;
}

/* Arrays */

void *lfind(const void *key, const void *array, size_t *count, size_t size, comparison compare) {
    for (size_t index = 0; index < *count; index++) {
        if (!compare(key, (const char *)array + index * size)) return (char *)array + index * size;
    }
    return NULL;
}

void *lsearch(const void *key, void *array, size_t *count, size_t size, comparison compare) {
    void *found = lfind(key, array, count, size, compare);
    return found ? found : memcpy((char *)array + (*count)++ * size, key, size);
}

/* AVL trees: the heights of a node's two subtrees differ by at most one. Programs read a node's key, so it comes first. */

struct node {
    const void *key;
    struct node *children[2];
    int height;
};

static int height_of(const struct node *node) { return node ? node->height : 0; }
static int taller_side(const struct node *node) { return height_of(node->children[1]) > height_of(node->children[0]); }
static void measure(struct node *node) { node->height = 1 + height_of(node->children[taller_side(node)]); }

/* Lifts the child on one side into its parent's place. */
static void rotate(struct node **place, int side) {
    struct node *parent = *place, *child = parent->children[side];
    parent->children[side] = child->children[!side];
    child->children[!side] = parent;
    measure(parent);
    measure(*place = child);
}

static void rebalance(struct node **place) {
    struct node *node = *place, *child = node->children[taller_side(node)];
    int side = taller_side(node);
    measure(node);
    if (height_of(child) - height_of(node->children[!side]) < 2) return;
    if (height_of(child->children[!side]) > height_of(child->children[side])) rotate(&node->children[side], !side);
    rotate(place, side);
}

void *tfind(const void *key, void *const *root, comparison compare) {
    struct node *node = root ? *root : NULL;
    for (int order; node && (order = compare(key, node->key));) node = node->children[order > 0];
    return node;
}

static struct node *insert(const void *key, struct node **place, comparison compare) {
    if (!*place) {
        if ((*place = malloc(sizeof **place))) **place = (struct node){key, .height = 1};
        return *place;
    }
    int order = compare(key, (*place)->key);
    struct node *found = order ? insert(key, &(*place)->children[order > 0], compare) : *place;
    rebalance(place);
    return found;
}

static struct node *detach_first(struct node **place) {
    struct node *first = *place;
    if (!first->children[0]) return *place = first->children[1], first;
    first = detach_first(&first->children[0]);
    rebalance(place);
    return first;
}

/* Returns the removed node's parent, or a null pointer if the key is not there. */
static void *remove_key(const void *key, struct node **place, void *parent, comparison compare) {
    struct node *node = *place;
    if (!node) return NULL;
    int order = compare(key, node->key);
    if (order) {
        parent = remove_key(key, &node->children[order > 0], node, compare);
    } else {
        *place = node->children[1] ? detach_first(&node->children[1]) : node->children[0];
        if (*place != node->children[0]) memcpy((*place)->children, node->children, sizeof node->children);
        free(node);
    }
    if (*place) rebalance(place);
    return parent;
}

void *tsearch(const void *key, void **root, comparison compare) { return root ? insert(key, (struct node **)root, compare) : NULL; }

/* The root has no parent, and POSIX then asks only for a pointer that is not null. */
void *tdelete(const void *key, void **root, comparison compare) {
    return root ? remove_key(key, (struct node **)root, root, compare) : NULL;
}

static void walk(const struct node *node, void (*visit)(const void *, VISIT, int), int depth) {
    if (!node) return;
    if (node->height == 1) return visit(node, leaf, depth);
    visit(node, preorder, depth);
    walk(node->children[0], visit, depth + 1);
    visit(node, postorder, depth);
    walk(node->children[1], visit, depth + 1);
    visit(node, endorder, depth);
}

void twalk(const void *root, void (*visit)(const void *, VISIT, int)) { walk(root, visit, 0); }

void tdestroy(void *root, void (*free_key)(void *)) {
    struct node *node = root;
    if (!node) return;
    tdestroy(node->children[0], free_key);
    tdestroy(node->children[1], free_key);
    free_key((void *)node->key);
    free(node);
}

/* Lists. The program's own records start with these two pointers. */

struct __attribute__((may_alias)) item {
    struct item *next, *previous;
};

void insque(void *element, void *after) {
    struct item *item = element, *previous = after;
    *item = (struct item){previous ? previous->next : NULL, previous};
    if (item->next) item->next->previous = item;
    if (previous) previous->next = item;
}

void remque(void *element) {
    struct item *item = element;
    if (item->next) item->next->previous = item->previous;
    if (item->previous) item->previous->next = item->next;
}
