/*
 * Between C's names and Java's Path.
 *
 * A name is bytes, but Java makes a Path from a String by the locale's encoding, which under LANG=C has only ASCII. A
 * file URI is a way round: each %XX in it is one byte of the Path, in both directions and whatever the locale.
 */
#include "layer.h"

#define URI_START "file:///"

enum { LONGEST_URI = sizeof URI_START + 3 * PATH_MAX };

/* The working directory, if it is not the one that Java would take. Java has no way to change that. */
static java_object working_directory;

/* After a `chdir`, the directory is held open, and this function finds it again if it has been renamed. */
static struct open_file entered;
static int (*track_working_directory)(void);

/* Whether bytes and Java's text must agree. Java may show a byte that it cannot decode as a question mark. */
static int is_plain(const char *text) {
    while (*text && *text != '?' && !(*text & 0x80)) text++;
    return !*text;
}

static java_object path_from_text(const char *name) { return or_failure(Paths_get(name, String_array(0))); }

static java_object path_from_bytes(const char *name) {
    static const char digits[] = "0123456789ABCDEF";
    char uri[LONGEST_URI] = URI_START, *end = uri + strlen(uri);
    for (const char *next = name; *next; next++) {
        if (*next == '/' && (next == name || next[-1] == '/')) continue;
        *end++ = '%';
        *end++ = digits[*next >> 4 & 15];
        *end++ = digits[*next & 15];
    }
    java_object path = or_failure(Paths_from_uri(URI_create(uri)));
    return path < 0 || *name == '/' ? path : Path_subpath(path, 0, Path_getNameCount(path));
}

static int is_utf8(const char *name) {
    char again[PATH_MAX];
    java_get_string(java_new_string(name), again, sizeof again);
    return strcmp(name, again) == 0;
}

java_object __jvm_literal_path(const char *name) {
    if (!*name) return -ENOENT;
    if (strlen(name) >= PATH_MAX) return -ENAMETOOLONG;
    if (!is_posix_host()) return is_utf8(name) ? path_from_text(name) : -EILSEQ;
    /* A Path that is made from text also loses a slash at its end. */
    return is_plain(name) && !ends_in_slash(name) ? path_from_text(name) : path_from_bytes(name);
}

/* If Java has garbled the name of the working directory, it looks for relative names in the wrong place. */
static void check_working_directory(void) {
    static int is_checked;
    if (is_checked) return;
    is_checked = 1;
    char name[PATH_MAX];
    java_get_string(System_getProperty("user.dir"), name, sizeof name);
    if (is_plain(name)) return;
    working_directory = java_keep(Path_toRealPath(path_from_text("/proc/self/cwd"), LinkOption_array(0)));
}

java_object __jvm_entry_path(const char *name) {
    char trimmed[PATH_MAX];
    size_t length = strlen(name);
    if (length >= sizeof trimmed) return -ENAMETOOLONG;
    while (length > 1 && name[length - 1] == '/') length--;
    memcpy(trimmed, name, length);
    trimmed[length] = 0;
    check_working_directory();
    java_object path = __jvm_literal_path(trimmed);
    if (path >= 0 && *name != '/' && track_working_directory) path = track_working_directory() ?: path;
    return path < 0 || !working_directory ? path : Path_resolve(working_directory, path);
}

java_object __jvm_path(const char *name) {
    java_object path = __jvm_entry_path(name);
    return path < 0 || !ends_in_slash(name) ? path : Path_resolve(path, path_from_text("."));
}

static int digit_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 32) - 'a' + 10; }

/* Replaces a Path's text with its bytes. */
static void decode_exactly(java_object path, char text[LONGEST_URI]) {
    int is_absolute = *text == '/', has_final_slash = ends_in_slash(text);
    java_get_string(URI_getRawPath(Path_toUri(Path_resolve(path_from_text("/"), path))), text, LONGEST_URI);
    char *end = text;
    for (const char *next = text + !is_absolute; *next;) {
        int is_escape = *next == '%';
        *end++ = is_escape ? digit_value(next[1]) << 4 | digit_value(next[2]) : *next;
        next += is_escape ? 3 : 1;
    }
    /* The URI of a directory gains a slash. */
    end[end[-1] == '/' && !has_final_slash ? -1 : 0] = 0;
}

int __jvm_path_bytes(java_object path, char *bytes, int capacity) {
    char text[LONGEST_URI];
    java_get_string(Object_toString(path), text, sizeof text);
    if (!is_plain(text) && is_posix_host()) decode_exactly(path, text);
    int length = strlen(text);
    if (capacity > 0) memcpy(bytes, text, length < capacity ? length : capacity);
    return length;
}

int __jvm_store_path(java_object path, char *bytes, int capacity) {
    int length = __jvm_path_bytes(path, bytes, capacity);
    if (length >= capacity) return -ERANGE;
    return bytes[length] = 0;
}

java_object __jvm_link_options(int follows_link) {
    java_object options = LinkOption_array(!follows_link);
    if (!follows_link) java_set_element(options, 0, LinkOption_NOFOLLOW_LINKS());
    return options;
}

int __system_working_directory(char *bytes, int capacity) {
    JAVA_SCOPE;
    check_working_directory();
    int result = track_working_directory ? track_working_directory() : 0;
    return result ?: __jvm_store_path(working_directory ?: Path_toAbsolutePath(path_from_text("")), bytes, capacity);
}

static int track_entered(void) {
    struct __system_status status;
    if (__jvm_status(working_directory, 1, &status) == 0 && is_same_file(&status, &entered.status)) return 0;
    java_object path = __jvm_locate(&entered) ?: or_failure(Path_toRealPath(entered.path, LinkOption_array(0)));
    if (path < 0) return path;
    java_release(working_directory);
    working_directory = java_keep(path);
    return 0;
}

static void enter(java_object path, const struct __system_status *status) {
    if (entered.channel) Closeable_close(entered.channel);
    java_release(entered.channel), java_release(entered.path), java_release(working_directory);
    java_object channel = FileChannel_open(path, HashSet_new(), FileAttribute_array(0));
    entered = (struct open_file){.channel = java_keep(channel), .path = java_keep(path), .status = *status};
    working_directory = java_keep(path);
    track_working_directory = track_entered;
}

int __system_change_directory(const char *name) {
    JAVA_SCOPE;
    java_object path = __jvm_path(name);
    if (path < 0) return path;
    struct __system_status status;
    int result = __jvm_status(path, 1, &status);
    if (result < 0) return result;
    if (!S_ISDIR(status.mode)) return -ENOTDIR;
    if (!Files_isExecutable(path)) return -EACCES;
    if ((path = or_failure(Path_toRealPath(path, LinkOption_array(0)))) < 0) return path;
    enter(path, &status);
    return 0;
}
