/* BSD's linked lists, whose links are members of the items. */
#ifndef _SYS_QUEUE_H
#define _SYS_QUEUE_H

/* `next` is the path from an item to its successor. */
#define __QUEUE_FOREACH(item, first, next) for ((item) = (first); (item); (item) = (item)->next)

/* Singly linked lists */
#define SLIST_HEAD(name, type) struct name { struct type *slh_first; }
#define SLIST_HEAD_INITIALIZER(head) {0}
#define SLIST_ENTRY(type) struct { struct type *sle_next; }
#define SLIST_FIRST(head) ((head)->slh_first)
#define SLIST_NEXT(item, field) ((item)->field.sle_next)
#define SLIST_EMPTY(head) (!SLIST_FIRST(head))
#define SLIST_INIT(head) ((void)(SLIST_FIRST(head) = 0))
#define SLIST_FOREACH(item, head, field) __QUEUE_FOREACH(item, SLIST_FIRST(head), field.sle_next)
#define __SLIST_LINK(link, item, field) ((void)(SLIST_NEXT(item, field) = (link), (link) = (item)))
#define SLIST_INSERT_HEAD(head, item, field) __SLIST_LINK(SLIST_FIRST(head), item, field)
#define SLIST_INSERT_AFTER(other, item, field) __SLIST_LINK(SLIST_NEXT(other, field), item, field)
#define SLIST_REMOVE_HEAD(head, field) ((void)(SLIST_FIRST(head) = SLIST_NEXT(SLIST_FIRST(head), field)))
#define SLIST_REMOVE(head, item, type, field) do { \
    struct type *__item = (item), **__link = &SLIST_FIRST(head); \
    while (*__link != __item) __link = &SLIST_NEXT(*__link, field); \
    *__link = SLIST_NEXT(__item, field); \
} while (0)

/* Doubly linked lists. An item knows the link that points to it. */
#define LIST_HEAD(name, type) struct name { struct type *lh_first; }
#define LIST_HEAD_INITIALIZER(head) {0}
#define LIST_ENTRY(type) struct { struct type *le_next, **le_prev; }
#define LIST_FIRST(head) ((head)->lh_first)
#define LIST_NEXT(item, field) ((item)->field.le_next)
#define LIST_EMPTY(head) (!LIST_FIRST(head))
#define LIST_INIT(head) ((void)(LIST_FIRST(head) = 0))
#define LIST_FOREACH(item, head, field) __QUEUE_FOREACH(item, LIST_FIRST(head), field.le_next)
#define __LIST_LINK(link, item, field) do { \
    __typeof__(&(link)) __link = &(link); \
    __typeof__(link) __item = (item); \
    if ((LIST_NEXT(__item, field) = *__link)) (*__link)->field.le_prev = &LIST_NEXT(__item, field); \
    *(__item->field.le_prev = __link) = __item; \
} while (0)
#define LIST_INSERT_HEAD(head, item, field) __LIST_LINK(LIST_FIRST(head), item, field)
#define LIST_INSERT_AFTER(other, item, field) __LIST_LINK(LIST_NEXT(other, field), item, field)
#define LIST_INSERT_BEFORE(other, item, field) __LIST_LINK(*(other)->field.le_prev, item, field)
#define LIST_REMOVE(item, field) do { \
    if (LIST_NEXT(item, field)) LIST_NEXT(item, field)->field.le_prev = (item)->field.le_prev; \
    *(item)->field.le_prev = LIST_NEXT(item, field); \
} while (0)

/* Singly linked queues. The head knows the last link. */
#define STAILQ_HEAD(name, type) struct name { struct type *stqh_first, **stqh_last; }
#define STAILQ_HEAD_INITIALIZER(head) {0, &(head).stqh_first}
#define STAILQ_ENTRY(type) struct { struct type *stqe_next; }
#define STAILQ_FIRST(head) ((head)->stqh_first)
#define STAILQ_NEXT(item, field) ((item)->field.stqe_next)
#define STAILQ_EMPTY(head) (!STAILQ_FIRST(head))
#define STAILQ_INIT(head) ((void)(*((head)->stqh_last = &STAILQ_FIRST(head)) = 0))
#define STAILQ_FOREACH(item, head, field) __QUEUE_FOREACH(item, STAILQ_FIRST(head), field.stqe_next)
#define __STAILQ_LINK(head, link, item, field) do { \
    __typeof__(&(link)) __link = &(link); \
    __typeof__(link) __item = (item); \
    if (!(STAILQ_NEXT(__item, field) = *__link)) (head)->stqh_last = &STAILQ_NEXT(__item, field); \
    *__link = __item; \
} while (0)
#define STAILQ_INSERT_HEAD(head, item, field) __STAILQ_LINK(head, STAILQ_FIRST(head), item, field)
#define STAILQ_INSERT_TAIL(head, item, field) __STAILQ_LINK(head, *(head)->stqh_last, item, field)
#define STAILQ_INSERT_AFTER(head, other, item, field) __STAILQ_LINK(head, STAILQ_NEXT(other, field), item, field)
#define STAILQ_REMOVE_HEAD(head, field) do { \
    if (!(STAILQ_FIRST(head) = STAILQ_NEXT(STAILQ_FIRST(head), field))) STAILQ_INIT(head); \
} while (0)
#define STAILQ_REMOVE(head, item, type, field) do { \
    struct type *__item = (item), **__link = &STAILQ_FIRST(head); \
    while (*__link != __item) __link = &STAILQ_NEXT(*__link, field); \
    if (!(*__link = STAILQ_NEXT(__item, field))) (head)->stqh_last = __link; \
} while (0)
#define STAILQ_CONCAT(head, other) do { \
    if (STAILQ_EMPTY(other)) break; \
    *(head)->stqh_last = STAILQ_FIRST(other); \
    (head)->stqh_last = (other)->stqh_last; \
    STAILQ_INIT(other); \
} while (0)

/* OpenBSD's names for those */
#define SIMPLEQ_HEAD STAILQ_HEAD
#define SIMPLEQ_HEAD_INITIALIZER STAILQ_HEAD_INITIALIZER
#define SIMPLEQ_ENTRY STAILQ_ENTRY
#define SIMPLEQ_FIRST STAILQ_FIRST
#define SIMPLEQ_NEXT STAILQ_NEXT
#define SIMPLEQ_EMPTY STAILQ_EMPTY
#define SIMPLEQ_INIT STAILQ_INIT
#define SIMPLEQ_FOREACH STAILQ_FOREACH
#define SIMPLEQ_INSERT_HEAD STAILQ_INSERT_HEAD
#define SIMPLEQ_INSERT_TAIL STAILQ_INSERT_TAIL
#define SIMPLEQ_INSERT_AFTER STAILQ_INSERT_AFTER
#define SIMPLEQ_REMOVE_HEAD STAILQ_REMOVE_HEAD
#define SIMPLEQ_REMOVE STAILQ_REMOVE

/* Doubly linked queues. A head is laid out like an entry, so one step back from any link is the same two loads. */
#define TAILQ_HEAD(name, type) struct name { struct type *tqh_first, **tqh_last; }
#define TAILQ_HEAD_INITIALIZER(head) {0, &(head).tqh_first}
#define TAILQ_ENTRY(type) struct { struct type *tqe_next, **tqe_prev; }
#define TAILQ_FIRST(head) ((head)->tqh_first)
#define TAILQ_NEXT(item, field) ((item)->field.tqe_next)
#define TAILQ_LAST(head, name) (*((struct name *)(head)->tqh_last)->tqh_last)
#define TAILQ_PREV(item, name, field) (*((struct name *)(item)->field.tqe_prev)->tqh_last)
#define TAILQ_EMPTY(head) (!TAILQ_FIRST(head))
#define TAILQ_INIT(head) ((void)(*((head)->tqh_last = &TAILQ_FIRST(head)) = 0))
#define TAILQ_FOREACH(item, head, field) __QUEUE_FOREACH(item, TAILQ_FIRST(head), field.tqe_next)
#define TAILQ_FOREACH_REVERSE(item, head, name, field) \
    for ((item) = TAILQ_LAST(head, name); (item); (item) = TAILQ_PREV(item, name, field))
#define __TAILQ_LINK(link, last, item, field) do { \
    __typeof__(&(link)) __link = &(link); \
    __typeof__(link) __item = (item); \
    *((TAILQ_NEXT(__item, field) = *__link) ? &(*__link)->field.tqe_prev : &(last)) = &TAILQ_NEXT(__item, field); \
    *(__item->field.tqe_prev = __link) = __item; \
} while (0)
#define TAILQ_INSERT_HEAD(head, item, field) __TAILQ_LINK(TAILQ_FIRST(head), (head)->tqh_last, item, field)
#define TAILQ_INSERT_TAIL(head, item, field) __TAILQ_LINK(*(head)->tqh_last, (head)->tqh_last, item, field)
#define TAILQ_INSERT_AFTER(head, other, item, field) __TAILQ_LINK(TAILQ_NEXT(other, field), (head)->tqh_last, item, field)
#define TAILQ_INSERT_BEFORE(other, item, field) __TAILQ_LINK(*(other)->field.tqe_prev, (other)->field.tqe_prev, item, field)
#define TAILQ_REMOVE(head, item, field) do { \
    __typeof__(TAILQ_FIRST(head)) __item = (item); \
    *(TAILQ_NEXT(__item, field) ? &TAILQ_NEXT(__item, field)->field.tqe_prev : &(head)->tqh_last) = __item->field.tqe_prev; \
    *__item->field.tqe_prev = TAILQ_NEXT(__item, field); \
} while (0)
#define TAILQ_CONCAT(head, other, field) do { \
    if (TAILQ_EMPTY(other)) break; \
    *(TAILQ_FIRST(other)->field.tqe_prev = (head)->tqh_last) = TAILQ_FIRST(other); \
    (head)->tqh_last = (other)->tqh_last; \
    TAILQ_INIT(other); \
} while (0)

#endif
