/* Users and groups, from /etc/passwd and /etc/group. Each line of those is a record, with colons between its fields. */
#include "../process/result.h"
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Memory that a record's strings and lists are kept in. */
struct buffer {
    char *start;
    size_t size;
};

struct database {
    const char *path;
    int field_count;
    /* Copies a line to the buffer and points the record into the copy. Returns 0 or ERANGE. */
    int (*parse)(const char *line, void *record, struct buffer buffer);
    /* For the functions that return the library's own record. */
    void *record;
    struct buffer buffer;
    FILE *listing;
};

static size_t count_of(int character, const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == character;
    return count;
}

static unsigned number_in(const char *field) { return strtoul(field, NULL, 10); }

static int parse_user(const char *line, void *record, struct buffer buffer) {
    if (strlen(line) >= buffer.size) return ERANGE;
    char *rest = strcpy(buffer.start, line), *fields[7];
    for (int index = 0; index < 7; index++) fields[index] = strsep(&rest, ":\n");
    *(struct passwd *)record =
        (struct passwd){fields[0], fields[1], number_in(fields[2]), number_in(fields[3]), fields[4], fields[5], fields[6]};
    return 0;
}

static int parse_group(const char *line, void *record, struct buffer buffer) {
    size_t padding = -(uintptr_t)buffer.start % sizeof(char *), list_size = (count_of(',', line) + 2) * sizeof(char *);
    if (padding + list_size + strlen(line) >= buffer.size) return ERANGE;
    char **members = (char **)(buffer.start + padding), *rest = strcpy((char *)members + list_size, line), *fields[3];
    for (int index = 0; index < 3; index++) fields[index] = strsep(&rest, ":");
    *(struct group *)record = (struct group){fields[0], fields[1], number_in(fields[2]), members};
    while ((*members++ = strtok_r(NULL, ",\n", &rest))) continue;
    return 0;
}

static struct database users = {"/etc/passwd", 7, parse_user, &(struct passwd){0}};
static struct database groups = {"/etc/group", 4, parse_group, &(struct group){0}};

/* A record is sought by name or, without one, by number. In both files these are the first and the third field. */
struct key {
    const char *name;
    unsigned number;
};

static int matches(const char *line, const struct key *key) {
    size_t length = strcspn(line, ":");
    if (key->name) return strlen(key->name) == length && !strncmp(line, key->name, length);
    return number_in(strchr(line + length + 1, ':') + 1) == key->number;
}

/* Gives the next record's line that matches the key, if there is one. The caller frees it. */
static char *next_line(const struct database *database, FILE *file, const struct key *key) {
    char *line = NULL;
    for (size_t capacity = 0; file && getline(&line, &capacity, file) > 0;) {
        if (*line != '#' && count_of(':', line) + 1 == database->field_count && (!key || matches(line, key))) return line;
    }
    free(line);
    return NULL;
}

static char *find_line(const struct database *database, struct key key) {
    FILE *file = fopen(database->path, "re");
    char *line = next_line(database, file, &key);
    if (file) fclose(file);
    return line;
}

/* Makes the library's own record from a line, which it frees. */
static void *own_record(struct database *database, char *line) {
    if (!line) return NULL;
    size_t size = (strlen(line) + 4) * (1 + sizeof(char *));
    free(database->buffer.start);
    database->buffer = (struct buffer){malloc(size), size};
    if (database->buffer.start) database->parse(line, database->record, database->buffer);
    free(line);
    return database->buffer.start ? database->record : NULL;
}

static void *look_up(struct database *database, struct key key) { return own_record(database, find_line(database, key)); }

static int look_up_into(const struct database *database, struct key key, void *record, struct buffer buffer, void *result) {
    char *line = find_line(database, key);
    int error = line ? database->parse(line, record, buffer) : 0;
    if (!line || error) record = NULL;
    memcpy(result, &record, sizeof record);
    free(line);
    return error;
}

static void *next_record(struct database *database) {
    if (!database->listing) database->listing = fopen(database->path, "re");
    return own_record(database, next_line(database, database->listing, NULL));
}

static void end_listing(struct database *database) {
    if (database->listing) fclose(database->listing);
    database->listing = NULL;
}

struct passwd *getpwuid(uid_t number) { return look_up(&users, (struct key){NULL, number}); }
struct passwd *getpwnam(const char *name) { return look_up(&users, (struct key){name}); }
struct passwd *getpwent(void) { return next_record(&users); }
void setpwent(void) { end_listing(&users); }
void endpwent(void) { end_listing(&users); }

int getpwuid_r(uid_t number, struct passwd *user, char *buffer, size_t size, struct passwd **result) {
    return look_up_into(&users, (struct key){NULL, number}, user, (struct buffer){buffer, size}, result);
}

int getpwnam_r(const char *name, struct passwd *user, char *buffer, size_t size, struct passwd **result) {
    return look_up_into(&users, (struct key){name}, user, (struct buffer){buffer, size}, result);
}

struct group *getgrgid(gid_t number) { return look_up(&groups, (struct key){NULL, number}); }
struct group *getgrnam(const char *name) { return look_up(&groups, (struct key){name}); }
struct group *getgrent(void) { return next_record(&groups); }
void setgrent(void) { end_listing(&groups); }
void endgrent(void) { end_listing(&groups); }

int getgrgid_r(gid_t number, struct group *group, char *buffer, size_t size, struct group **result) {
    return look_up_into(&groups, (struct key){NULL, number}, group, (struct buffer){buffer, size}, result);
}

int getgrnam_r(const char *name, struct group *group, char *buffer, size_t size, struct group **result) {
    return look_up_into(&groups, (struct key){name}, group, (struct buffer){buffer, size}, result);
}

int getgrouplist(const char *user, gid_t first, gid_t *found, int *count) {
    struct database own = {groups.path, groups.field_count, groups.parse, &(struct group){0}};
    int capacity = *count;
    if (capacity > 0) found[0] = first;
    *count = 1;
    for (struct group *group; (group = next_record(&own));) {
        char **member = group->gr_mem;
        while (*member && strcmp(*member, user)) member++;
        if (*member && group->gr_gid != first && ++*count <= capacity) found[*count - 1] = group->gr_gid;
    }
    end_listing(&own);
    free(own.buffer.start);
    return *count > capacity ? -1 : *count;
}

/* `login` leaves the name in the environment. */
char *getlogin(void) {
    char *name = getenv("LOGNAME");
    return name ? name : (fail_with(ENXIO), NULL);
}

int getlogin_r(char *name, size_t size) {
    const char *found = getlogin();
    return !found ? errno : strlen(found) >= size ? ERANGE : (strcpy(name, found), 0);
}
