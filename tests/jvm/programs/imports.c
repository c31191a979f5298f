/* Each kind of import, and each conversion. The expected lines follow from Java's documentation. */
#include <java.h>
#include <stdio.h>

__attribute__((import_module("java/lang/Math"), import_name("sqrt"))) double root(double);
long long parse(const char *, int radix) JAVA_IMPORT("java.lang.Long", "try static long parseLong(String, int)");
int parse_or_throw(const char *) JAVA_IMPORT("java.lang.Integer", "static int parseInt(String)");
_Bool is_digit(unsigned short) JAVA_IMPORT("java.lang.Character", "static boolean isDigit(char)");
java_object truth(int) JAVA_IMPORT("java.lang.String", "static String valueOf(boolean)");
java_object widened(unsigned char) JAVA_IMPORT("java.lang.String", "static String valueOf(int)");
java_object text_of(java_object) JAVA_IMPORT("java.lang.Object", "String toString()");
java_object format(const char *, java_object) JAVA_IMPORT("java.lang.String", "static String format(String, Object...)");
java_object new_objects(int) JAVA_IMPORT("java.lang.Object", "new[]");
java_object new_list(void) JAVA_IMPORT("java.util.ArrayList", "new()");
void add(java_object, const char *) JAVA_IMPORT("java.util.List", "interface boolean add(Object)");
java_object get(java_object, int) JAVA_IMPORT("java.util.List", "interface Object get(int)");
int size_of(java_object) JAVA_IMPORT("java.util.List", "interface int size()");
java_object new_strings(int) JAVA_IMPORT("java.lang.String", "new[]");
java_object path_of(const char *, java_object) JAVA_IMPORT("java.nio.file.Path", "static interface Path of(String, String...)");
void sort_bytes(void *, int) JAVA_IMPORT("java.util.Arrays", "static void sort(byte[])");
java_object yes(void) JAVA_IMPORT("java.lang.Boolean", "static Boolean TRUE");
java_object list_class(void) JAVA_IMPORT("java.util.List", "class");
int is_bad_number(java_object) JAVA_IMPORT("java.lang.NumberFormatException", "instanceof");

static const char *shown(java_object object) {
    static char texts[4][100];
    static int next;
    JAVA_SCOPE;
    java_get_string(text_of(object), texts[next % 4], sizeof *texts);
    return texts[next++ % 4];
}

int main(void) {
    double (*volatile through_pointer)(double) = root;
    printf("%g %g %d%d %s %s\n", root(2.25), through_pointer(16), is_digit('7'), is_digit('x'), shown(truth(256)), shown(widened(200)));

    printf("%lld", parse("-ffffffffff", 16));
    printf(" %d", java_exception());
    printf(" %lld", parse("twelve", 10));
    printf(" %d\n", is_bad_number(java_exception()));

    java_object list = new_list(), pair = new_objects(2);
    add(list, "één");
    add(list, NULL);
    java_set_element(pair, 0, list);
    java_set_element(pair, 1, yes());
    printf("%s %d %d %d", shown(format("%s/%s", pair)), size_of(list), get(list, 1), java_array_length(pair));
    printf(" %d%d %s\n", java_is_same(java_get_element(pair, 0), list), java_is_same(list, pair), shown(list_class()));

    char word[] = "listen", cut[4];
    sort_bytes(word, 6);
    printf("%s", word);
    printf(" %d", java_get_bytes(java_new_bytes("abcdef", 6), word, 2));
    printf(" %s %d", word, java_get_string(java_new_string("longer"), cut, sizeof cut));
    printf(" %s %s\n", cut, shown(path_of("a/", new_strings(0))));

    /* A scope and a release both give handles back, and a kept handle outlives its scope. */
    java_object kept[100], before = new_list();
    for (int index = 0; index < 100; index++) {
        JAVA_SCOPE;
        kept[index] = java_keep(widened(index));
        if (index % 3 == 1) java_release(kept[index - 1]);
    }
    for (int index = 0; index < 100; index++) java_release(new_list());
    printf("%d %s %s\n", new_list() - before, shown(kept[1]), shown(kept[99]));

    fflush(stdout);
    return parse_or_throw("uncaught");
}
