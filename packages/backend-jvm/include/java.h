/*
 * Calling Java from C. An import names a class, and declares one of its members much as Java does:
 *
 *     int parse(const char *) JAVA_IMPORT("java.lang.Integer", "static int parseInt(String)");
 *     java_object new_list(void) JAVA_IMPORT("java.util.ArrayList", "new()");
 *     int size_of(java_object list) JAVA_IMPORT("java.util.List", "interface int size()");
 *
 * docs/jvm.md has the rules.
 */
#ifndef _JAVA_H
#define _JAVA_H

#define JAVA_IMPORT(class_name, member) __attribute__((__import_module__(class_name), __import_name__(member)))
#define __JAVA_RUNTIME(member) __asm__("callframe " member) JAVA_IMPORT("callframe", member)

/*
 * A handle to a Java object, or 0 for null. The handle that an import returns is local: it lasts until the enclosing
 * JAVA_SCOPE ends, or until C returns to the Java code that called it.
 */
typedef int java_object;

/* Makes a second handle to the object, which lasts until it is released. */
java_object java_keep(java_object) __JAVA_RUNTIME("static int $keep(Object)");

/* Releases a handle of either kind. */
void java_release(java_object) __JAVA_RUNTIME("static void $release(int)");

/* `JAVA_SCOPE;` in a block releases, when the block is left, the local handles that were made since. */
#define JAVA_SCOPE __JAVA_SCOPE_AT(__LINE__)
#define __JAVA_SCOPE_AT(line) __JAVA_SCOPE_NAMED(line)
#define __JAVA_SCOPE_NAMED(line) \
    int __java_scope_##line __attribute__((__cleanup__(__java_end_scope), __unused__)) = __java_local_count()

int __java_local_count(void) __JAVA_RUNTIME("static int $localCount");
void __java_release_locals(int) __JAVA_RUNTIME("static void $releaseLocals(int)");
static __inline__ void __java_end_scope(int *__count) { __java_release_locals(*__count); }

/* Java's `==`. Two handles to one object are different numbers. */
int java_is_same(java_object, java_object) __JAVA_RUNTIME("static boolean $isSame(Object, Object)");

/* What the latest `try` import caught, or 0 if it threw nothing. */
java_object java_exception(void) __JAVA_RUNTIME("static Throwable $exception");

/* Throws an exception, which leaves C's functions as `longjmp` would. */
__attribute__((__noreturn__)) void java_throw(java_object) __JAVA_RUNTIME("static void $throw(Throwable)");

/* Make a String from UTF-8 text, and a byte[] from so many bytes. */
java_object java_new_string(const char *) __JAVA_RUNTIME("static String $getString(int)");
java_object java_new_bytes(const void *, int) __JAVA_RUNTIME("static byte[] $getBytes(int, int)");

/* Copies as much of a byte[] as fits in a buffer of the given size, and returns the array's length. */
int java_get_bytes(java_object, void *, int) __JAVA_RUNTIME("static int $storeBytes(byte[], int, int)");

java_object __java_encode(java_object) __JAVA_RUNTIME("static byte[] $encode(String)");

/* Like `snprintf`: stores as much of a String's UTF-8 as fits, with a zero, and returns the whole length in bytes. */
static __inline__ int java_get_string(java_object __string, char *__buffer, int __size) {
    JAVA_SCOPE;
    int __length = java_get_bytes(__java_encode(__string), __buffer, __size) - 1;
    if (__size > 0 && __length >= __size) __buffer[__size - 1] = 0;
    return __length;
}

/* Arrays of objects. An import of "new[]" makes one. */
int java_array_length(java_object) __JAVA_RUNTIME("static int $arrayLength(Object[])");
java_object java_get_element(java_object, int) __JAVA_RUNTIME("static Object $getElement(Object[], int)");
void java_set_element(java_object, int, java_object) __JAVA_RUNTIME("static void $setElement(Object[], int, Object)");

#endif
