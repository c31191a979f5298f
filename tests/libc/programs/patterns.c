/* Regular expressions and file name patterns, chosen and random; and the other functions that read and write text. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fenv.h>
#include <fnmatch.h>
#include <getopt.h>
#include <iconv.h>
#include <langinfo.h>
#include <locale.h>
#include <regex.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

#define EACH(name, ...) for (const char *const *name = (const char *const[]){__VA_ARGS__, NULL}; *name; name++)
#define PICK(...) ((const char *[]){__VA_ARGS__})[random() % (sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

static void try_regex(const char *pattern, int flags, const char *text, int shown) {
    regex_t regex;
    regmatch_t groups[4];
    int error = regcomp(&regex, pattern, flags);
    printf("%s %d \"%s\": %d", pattern, flags, text, error);
    if (!error && !regexec(&regex, text, 4, groups, 0)) {
        for (int index = 0; index < shown; index++) printf(" %d-%d", groups[index].rm_so, groups[index].rm_eo);
    }
    if (!error) regfree(&regex);
    puts("");
}

static void add_random_regex(char *pattern, int depth) {
    for (int count = 1 + random() % 3; count--;) {
        if (depth && random() % 3 == 0) {
            add_random_regex(strcat(pattern, "("), depth - 1);
            if (random() % 2) add_random_regex(strcat(pattern, "|"), depth - 1);
            strcat(pattern, ")");
        } else {
            strcat(pattern, PICK("a", "b", "c", ".", "[ab]", "[^a]"));
        }
        strcat(pattern, PICK("", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}"));
    }
}

static void regular_expressions(void) {
    EACH(pattern, "a|ab|abc", "(a*)*b", "(a|b)*c", "^(.*) (.*)$", "(x)?(a+)", "\\<b\\w*\\>", "[[:digit:]]{2,3}", "[]a]+",
         "[a-]+", "(a)\\1", "()", "a|*", "(", "a{", "a{2,1}", "[b-a]", "[[:no:]]", "[a", "\\", "\\2", ")", "^*", "a$b",
         "\\(a*\\)b\\1", "a\\{2\\}", "a\\|b\\+", "*a", "\\(^a\\)", "a^", "\\s\\S", "[[=a=][.b.]]+", "B.*\\b", "c$", "^b") {
        EACH(text, "aabc", "aabaa bc 1234", "*a^ ]-a)", "abc\nbc", "") {
            for (int flags = 0; flags < 8; flags++) try_regex(*pattern, flags, *text, 3);
        }
    }
    for (int round = 0; round < 1500; round++) {
        char pattern[2000] = "", text[12] = "";
        add_random_regex(pattern, 2);
        for (int count = random() % 10; count--;) strcat(text, PICK("a", "a", "b", "c"));
        try_regex(pattern, REG_EXTENDED, text, 1);
    }
    /* Plain backtracking would never finish this. */
    try_regex("(a*)*(a|aa)+b", REG_EXTENDED, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 1);
}

static void name_patterns(void) {
    for (int round = 0; round < 6000; round++) {
        char pattern[80] = "", name[8] = "";
        for (int count = random() % 5; count--;) strcat(pattern, PICK("a", "B", "*", "*", "?", "/", ".", "[a-c]", "[!a]", "\\a", "[[:upper:]]"));
        for (int count = random() % 5; count--;) strcat(name, PICK("a", "a", "B", "/", "."));
        int flags = random() % 8;
        /* glibc lets "*?" followed by a bracket match a leading period. */
        if (!strstr(pattern, "*?")) printf("%s %s %d %d\n", pattern, name, flags, fnmatch(pattern, name, flags));
    }
}

static void times(void) {
    struct tm parts = {5, 4, 15, 7, 2, 124, 4, 66, 0, -5400, "XST"};
    char text[99], format[16];
    for (const char *letter = "aAbBcCdDeFgGhHIjklmMnpPrRStTuUVwWxXyYZ%"; *letter; letter++) {
        EACH(flags, "", "-", "_", "0", "^", "#", "12", "012", "_12") {
            sprintf(format, "%%%s%c", *flags, *letter);
            /* POSIX pads the year of %F with zeros, and glibc the whole with spaces. */
            if (*letter != 'F' || !strchr(*flags, '1')) printf("%s [%s]\n", format, strftime(text, sizeof text, format, &parts) ? text : "");
        }
    }
    EACH(pair, "%F %T|2024-02-29 23:59:60 rest", "%d %b %y|7 march 69", "%I:%M %p|12:05 AM", "%Y%m%d|20231105", "%Y %j|2023 60",
         "%c|Thu Mar  7 15:04:05 2024", "%z|-01:30", "%C%y|1905", "%m|13", "%D|1/2/03x") {
        memset(&parts, 0, sizeof parts);
        char *end = strptime(strchr(*pair, '|') + 1, strndup(*pair, strcspn(*pair, "|")), &parts);
        strftime(text, sizeof text, "%F %T %w %j %z", &parts);
        printf("%s: %s %s\n", *pair, end ? text : "fails", end ? end : "");
    }
}

static void rounding_modes(void) {
    for (int mode = 0; mode <= FE_TOWARDZERO; mode += FE_DOWNWARD) {
        fesetround(mode);
        EACH(text, "0.11", "-0.11", "0.3", "2.5", "1e-5", "-9.999", "1e400", "-1e400", "1e-400", "-1e-400", "0x1.00000000000008p0", "0.5") {
            double value = strtod(*text, NULL);
            printf("%a %a %La %.1f %.0e %.2g %.1a\n", value, strtof(*text, NULL), strtold(*text, NULL), value, value, value, value);
        }
    }
    fesetround(FE_TONEAREST);
}

static void characters(void) {
    EACH(locale, "C", "C.UTF-8") {
        printf("%s", setlocale(LC_ALL, *locale));
        printf(" %d %s %s %S\n", MB_CUR_MAX > 1, nl_langinfo(CODESET), nl_langinfo(ABMON_2), L"wide");
        for (const wchar_t *next = L"aZ \t\x85\xa0\xb5\xc9\xd7\xdf\xe9\xff\x130\x1c5\x301\x3a3\x3c2\x44f\x663\x2003\x200b\x2028\x20ac\x4e2d\xac00\xff21\x10400\x1f600\x378"; *next; next++) {
            EACH(class, "alpha", "upper", "lower", "space", "blank", "punct", "print", "graph", "cntrl") putchar('0' + !!iswctype(*next, wctype(*class)));
            printf(" %x %x %x %d\n", (int)*next, towupper(*next), towlower(*next), wcwidth(*next));
        }
        EACH(pattern, "^.$", "[[:alpha:]]+", "\xc3\x89") try_regex(*pattern, REG_EXTENDED | REG_ICASE, "\xc3\xa9", 1);
    }
    EACH(encoding, "UTF-16", "utf-16be", "UTF-32LE", "ISO-8859-1", "ASCII") {
        char *input = "a\xc3\xa9\xf0\x9f\x98\x80\xc3", output[32], *end = output;
        size_t size = strlen(input), room = sizeof output;
        printf("%d", (int)iconv(iconv_open(*encoding, "UTF-8"), &input, &size, &end, &room));
        printf(" %d %d", errno, (int)size);
        for (char *next = output; next < end; next++) printf(" %02x", *next & 255);
        puts("");
    }
}

static void addresses(void) {
    EACH(text, "1.2.3.4", "1.2.3", "01.2.3.4", "0x7f.1", "256.1.1.1", "::", "::1", "1::", "1:0:0:2:0:0:0:3", "::ffff:1.2.3.4", "1::2::3",
         "1:2:3:4:5:6:7", "1:2:3:4:5:6:7:8", "1:0:2:3:4:5:6:7", ":1", "1:", ":::") {
        char bytes[16], back[INET6_ADDRSTRLEN];
        int family = strchr(*text, ':') ? AF_INET6 : AF_INET;
        printf("%s %x %s\n", *text, inet_addr(*text), inet_pton(family, *text, bytes) ? inet_ntop(family, bytes, back, sizeof back) : "no");
    }
}

static int compare_keys(const void *left, const void *right) { return (left > right) - (left < right); }

static void show_key(const void *node, VISIT when, int depth) {
    if (when == postorder || when == leaf) printf("%d ", (int)*(const long *)node);
    if (depth > 16) puts("unbalanced");
}

static void orders(void) {
    void *tree = NULL;
    for (long key = 1; key < 400; key++) tsearch((void *)key, &tree, compare_keys), tdelete((void *)(random() % 400), &tree, compare_keys);
    twalk(tree, show_key);
#define VERSIONS "000", "00", "01", "010", "09", "0", "1", "9", "10", "a1b", "a01", "a1.10", "a1.9", "a"
    EACH(left, VERSIONS) {
        EACH(right, VERSIONS) putchar("<=>"[(strverscmp(*left, *right) > 0) + (strverscmp(*left, *right) >= 0)]);
    }
    EACH(letters, "ab:c::", "+ab:", "-ab:c::", ":b:") {
        for (int takes_one_dash = 0; takes_one_dash < 2; takes_one_dash++) {
            static const struct option options[] = {{"all", 0, NULL, 'A'}, {"alter", 1, NULL, 'L'}, {0}};
            char *words[] = {"p", "-ac", "x", "--all", "-alt=1", "-ab", "y", "z", "--al", "--", "-a", NULL};
            optind = opterr = 0;
            for (int found; (found = (takes_one_dash ? getopt_long_only : getopt_long)(11, words, *letters, options, NULL)) != -1;) {
                printf("%d:%d:%s ", found, optind, optarg ? optarg : "");
            }
            for (; optind < 11; optind++) printf("%s ", words[optind]);
            puts("");
        }
    }
}

int main(void) {
    regular_expressions();
    name_patterns();
    times();
    rounding_modes();
    characters();
    addresses();
    orders();
}
