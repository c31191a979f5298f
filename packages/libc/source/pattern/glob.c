/* Finds the paths that match a pattern, one directory level at a time. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct search {
    glob_t *result;
    int flags;
    int (*on_error)(const char *path, int error);
    /* The path so far. One more character and a zero always fit after PATH_MAX. */
    char path[PATH_MAX + 2];
};

static int add_path(glob_t *result, const char *path) {
    size_t used = result->gl_offs + result->gl_pathc;
    char **longer = reallocarray(result->gl_pathv, used + 2, sizeof *longer);
    if (!longer) return GLOB_NOSPACE;
    if (!result->gl_pathv) memset(longer, 0, used * sizeof *longer);
    result->gl_pathv = longer;
    if (!(longer[used] = strdup(path))) return GLOB_NOSPACE;
    longer[used + 1] = NULL;
    result->gl_pathc++;
    return 0;
}

static int add_if_there(struct search *search, size_t length) {
    struct stat status;
    int is_directory = stat(search->path, &status) == 0 && S_ISDIR(status.st_mode);
    if (!is_directory && (search->flags & GLOB_ONLYDIR || lstat(search->path, &status) < 0)) return 0;
    if (is_directory && search->flags & GLOB_MARK && search->path[length - 1] != '/') strcpy(search->path + length, "/");
    return add_path(search->result, search->path);
}

static int is_escape(const struct search *search, const char *text) {
    return *text == '\\' && text[1] && !(search->flags & GLOB_NOESCAPE);
}

static int has_wildcard(const struct search *search, const char *text, const char *end) {
    for (; text < end; text += 1 + is_escape(search, text)) {
        if (*text == '*' || *text == '?' || (*text == '[' && memchr(text, ']', end - text))) return 1;
    }
    return 0;
}

static int walk(struct search *search, size_t length, const char *pattern);

/* Matches the entries of the directory at the path so far against the part of the pattern before `end`. */
static int walk_entries(struct search *search, size_t length, const char *pattern, const char *end) {
    DIR *directory = opendir(length ? search->path : ".");
    if (!directory) {
        if (errno == ENOTDIR) return 0;
        if (length > 1) search->path[length - 1] = 0;
        int stops = search->on_error && search->on_error(length ? search->path : ".", errno);
        if (length > 1) search->path[length - 1] = '/';
        return stops || search->flags & GLOB_ERR ? GLOB_ABORTED : 0;
    }
    char *part = strndup(pattern, end - pattern);
    int error = part ? 0 : GLOB_NOSPACE;
    int flags = (search->flags & GLOB_NOESCAPE ? FNM_NOESCAPE : 0) | (search->flags & GLOB_PERIOD && !*end ? 0 : FNM_PERIOD);
    for (struct dirent *entry; !error && (entry = readdir(directory));) {
        size_t longer = length + strlen(entry->d_name);
        if (longer >= PATH_MAX || fnmatch(part, entry->d_name, flags)) continue;
        strcpy(search->path + length, entry->d_name);
        struct stat status;
        if (!*end || (stat(search->path, &status) == 0 && S_ISDIR(status.st_mode))) error = walk(search, longer, end);
    }
    free(part);
    closedir(directory);
    return error;
}

/* Extends the first `length` characters of the path by the rest of the pattern. */
static int walk(struct search *search, size_t length, const char *pattern) {
    for (;;) {
        const char *end = *pattern == '/' ? pattern + 1 : pattern + strcspn(pattern, "/");
        search->path[length] = 0;
        if (!*pattern) return length ? add_if_there(search, length) : 0;
        if (has_wildcard(search, pattern, end)) return walk_entries(search, length, pattern, end);
        if (length + (end - pattern) >= PATH_MAX) return 0;
        while (pattern < end) {
            if (is_escape(search, pattern) && ++pattern == end) break;
            search->path[length++] = *pattern++;
        }
    }
}

/* Replaces a leading ~ or ~NAME by a home directory, if it is a known user's. */
static int walk_from_home(struct search *search, const char *pattern) {
    size_t length = strcspn(pattern + 1, "/");
    const char *home = length ? NULL : getenv("HOME");
    if (!home && length < PATH_MAX) {
        *search->path = 0;
        struct passwd *user = length ? getpwnam(strncat(search->path, pattern + 1, length)) : getpwuid(getuid());
        if (user) home = user->pw_dir;
    }
    if (!home || strlen(home) >= PATH_MAX) return search->flags & GLOB_TILDE_CHECK ? GLOB_NOMATCH : walk(search, 0, pattern);
    return walk(search, strlen(strcpy(search->path, home)), pattern + 1 + length);
}

static int compare_paths(const void *left, const void *right) { return strcoll(*(char **)left, *(char **)right); }

static int match(struct search *search, const char *pattern) {
    glob_t *result = search->result;
    size_t before = result->gl_pathc;
    int has_home = *pattern == '~' && search->flags & (GLOB_TILDE | GLOB_TILDE_CHECK);
    int error = has_home ? walk_from_home(search, pattern) : walk(search, 0, pattern);
    if (result->gl_pathc > before && !(search->flags & GLOB_NOSORT)) {
        qsort(result->gl_pathv + result->gl_offs + before, result->gl_pathc - before, sizeof(char *), compare_paths);
    }
    return error;
}

/* Finds the next of `stops` that is neither escaped nor inside braces, or gives a null pointer. */
static const char *find_outside_braces(const struct search *search, const char *text, const char *stops) {
    for (int depth = 0; *text; text += 1 + is_escape(search, text)) {
        if (depth <= 0 && strchr(stops, *text)) return text;
        depth += (*text == '{') - (*text == '}' && depth > 0);
    }
    return NULL;
}

/* Matches a{b,c}d as abd and then as acd. */
static int expand_braces(struct search *search, const char *pattern) {
    const char *open = search->flags & GLOB_BRACE ? find_outside_braces(search, pattern, "{") : NULL;
    const char *close = open ? find_outside_braces(search, open + 1, "}") : NULL;
    if (!close) return match(search, pattern);
    char *expanded = malloc(strlen(pattern));
    int error = expanded ? 0 : GLOB_NOSPACE;
    for (const char *start = open + 1, *end; !error && start <= close; start = end + 1) {
        end = find_outside_braces(search, start, ",}");
        *expanded = 0;
        strcat(strncat(strncat(expanded, pattern, open - pattern), start, end - start), close + 1);
        error = expand_braces(search, expanded);
    }
    free(expanded);
    return error;
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *result) {
    /* glibc has a flag that makes `glob` read directories through functions of the program's. */
    enum { OTHER_DIRECTORY_FUNCTIONS = 0x200 };
    if (!(flags & GLOB_APPEND)) *result = (glob_t){.gl_offs = flags & GLOB_DOOFFS ? result->gl_offs : 0};
    if (flags & OTHER_DIRECTORY_FUNCTIONS) return GLOB_NOSYS;
    struct search search = {result, result->gl_flags = flags, on_error};
    size_t before = result->gl_pathc;
    int error = expand_braces(&search, pattern);
    if (error || result->gl_pathc > before) return error;
    int is_plain = !has_wildcard(&search, pattern, pattern + strlen(pattern));
    return flags & GLOB_NOCHECK || (flags & GLOB_NOMAGIC && is_plain) ? add_path(result, pattern) : GLOB_NOMATCH;
}

void globfree(glob_t *result) {
    while (result->gl_pathc) free(result->gl_pathv[result->gl_offs + --result->gl_pathc]);
    free(result->gl_pathv);
    result->gl_pathv = NULL;
}
