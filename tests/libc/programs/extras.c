/* Locales as objects, messages, BSD's lists, tables of mounts, and what only older programs call. */
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>
#include <math.h>
#include <mntent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <wchar.h>
#include <wctype.h>
#include "random.h"

#define SHOW(call) printf("%s: %ld\n", #call, (long)(call))
#define TEXT(call) printf("%s: %s\n", #call, call)

static void locales(void) {
    TEXT(nl_langinfo(CODESET));
    SHOW(MB_CUR_MAX);
    setlocale(LC_TIME, "C.UTF-8");
    char *mixture = strdup(setlocale(LC_ALL, NULL));
    TEXT(setlocale(LC_ALL, "C.UTF-8"));
    TEXT(setlocale(LC_COLLATE, NULL));
    setlocale(LC_ALL, mixture);
    TEXT(nl_langinfo(NL_LOCALE_NAME(LC_TIME)));
    TEXT(nl_langinfo(NL_LOCALE_NAME(LC_COLLATE)));
    setenv("LC_ALL", "ar_SA.ISO-8859-6", 1);
    SHOW(!setlocale(LC_ALL, ""));
    setlocale(LC_ALL, "C");
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    SHOW(!newlocale(LC_ALL_MASK, "xx_YY", NULL) && errno == ENOENT);
    SHOW(!iswalpha_l(0xe9, plain) + 2 * !iswalpha_l(0xe9, utf8) + 4 * !isalpha_l('a', utf8));
    SHOW(towupper_l(0x3b1, utf8) - towupper_l(0x3b1, plain));
    SHOW(wcscasecmp_l(L"\u00c9", L"\u00e9", utf8));
    TEXT(nl_langinfo_l(CODESET, utf8));
    SHOW(uselocale(utf8) == LC_GLOBAL_LOCALE);
    SHOW(mblen("\u20ac", 3));
    TEXT(setlocale(LC_CTYPE, NULL));
    SHOW(uselocale(LC_GLOBAL_LOCALE) == utf8);
    SHOW(MB_CUR_MAX);
    TEXT(nl_langinfo_l(CODESET, newlocale(LC_TIME_MASK, "C", duplocale(utf8))));
    SHOW(strtod_l("1.5", NULL, plain) * 2);

    TEXT(textdomain(NULL));
    TEXT(textdomain("mine"));
    TEXT(bindtextdomain("mine", "/nowhere"));
    TEXT(bindtextdomain("mine", NULL));
    SHOW(bind_textdomain_codeset("mine", NULL));
    TEXT(ngettext("file", "files", 0));
}

struct item {
    int number, is_listed;
    TAILQ_ENTRY(item) in_queue;
    STAILQ_ENTRY(item) in_simple;
    LIST_ENTRY(item) in_list;
    SLIST_ENTRY(item) in_single;
};

static void lists(void) {
    static struct item items[6];
    TAILQ_HEAD(queue, item) queue = TAILQ_HEAD_INITIALIZER(queue);
    STAILQ_HEAD(, item) simple = STAILQ_HEAD_INITIALIZER(simple);
    LIST_HEAD(, item) list = LIST_HEAD_INITIALIZER(list);
    SLIST_HEAD(, item) single = SLIST_HEAD_INITIALIZER(single);
    for (int round = 0; round < 300; round++) {
        struct item *item = &items[below(6)], *other = &items[below(6)];
        int way = below(other->is_listed ? 4 : 2);
        item->number = item - items;
        if (!(item->is_listed ^= 1)) {
            TAILQ_REMOVE(&queue, item, in_queue);
            STAILQ_REMOVE(&simple, item, item, in_simple);
            LIST_REMOVE(item, in_list);
            SLIST_REMOVE(&single, item, item, in_single);
        } else {
            if (way == 0) TAILQ_INSERT_HEAD(&queue, item, in_queue);
            if (way == 1) TAILQ_INSERT_TAIL(&queue, item, in_queue);
            if (way == 2) TAILQ_INSERT_AFTER(&queue, other, item, in_queue);
            if (way == 3) TAILQ_INSERT_BEFORE(other, item, in_queue);
            if (way == 0) STAILQ_INSERT_HEAD(&simple, item, in_simple);
            if (way == 1) STAILQ_INSERT_TAIL(&simple, item, in_simple);
            if (way >= 2) STAILQ_INSERT_AFTER(&simple, other, item, in_simple);
            if (way <= 1) LIST_INSERT_HEAD(&list, item, in_list);
            if (way == 2) LIST_INSERT_AFTER(other, item, in_list);
            if (way == 3) LIST_INSERT_BEFORE(other, item, in_list);
            if (way <= 1) SLIST_INSERT_HEAD(&single, item, in_single);
            if (way >= 2) SLIST_INSERT_AFTER(other, item, in_single);
        }
        TAILQ_FOREACH(item, &queue, in_queue) putchar('0' + item->number);
        TAILQ_FOREACH_REVERSE(item, &queue, queue, in_queue) putchar('a' + item->number);
        STAILQ_FOREACH(item, &simple, in_simple) putchar('0' + item->number);
        LIST_FOREACH(item, &list, in_list) putchar('a' + item->number);
        SLIST_FOREACH(item, &single, in_single) putchar('0' + item->number);
        puts("");
    }
}

static void mounts(void) {
    static char table[] = "# comment\n\n/dev/a /my\\040disk ext4 rw,noatime,size=3 1 2\nproc\t/proc proc ro\n";
    FILE *file = fmemopen(table, strlen(table), "r");
    for (struct mntent *each; (each = getmntent(file));) {
        printf("%s|%s|%s|%s|%d|%d\n", each->mnt_fsname, each->mnt_dir, each->mnt_type, each->mnt_opts, each->mnt_freq, each->mnt_passno);
        SHOW(!hasmntopt(each, "atime") + 2 * !hasmntopt(each, "size") + 4 * !hasmntopt(each, "ro"));
    }
    endmntent(file);
}

static void legacy(void) {
    static const double numbers[] = {0, 1, -12.345, 0.00472, 0.96, 99.996, 1e15, 1e-9, INFINITY};
    char text[40];
    int place, sign;
    for (int index = 0; index < 9; index++) {
        for (int digits = 1; digits < 6; digits += 2) {
            printf("%.*s ", isinf(numbers[index]) ? 3 : digits, ecvt(numbers[index], digits, &place, &sign)), printf("%d %d ", place, sign);
            printf("%s ", fcvt(numbers[index], digits, &place, &sign)), printf("%d %d ", place, sign);
            puts(gcvt(numbers[index], digits, text));
        }
    }
    char *unknown = strerror(-4);
    strerror_r(-5, text, sizeof text);
    TEXT(unknown);
    TEXT(l64a(123456789));
    SHOW(a64l("JowK5"));
    SHOW(lgamma_r(-0.5, &sign) * 1e6 * sign);
    TEXT(basename("a/b/"));
    TEXT(strndupa("abcdef", 3));
    SHOW(sigset(SIGUSR1, SIG_HOLD) == SIG_DFL);
    SHOW(sigset(SIGUSR1, SIG_IGN) == SIG_HOLD);
    SHOW(sighold(SIGUSR1) + raise(SIGUSR1) + sigrelse(SIGUSR1));
}

int main(void) {
    locales();
    lists();
    mounts();
    legacy();
}
