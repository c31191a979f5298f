/* The system's tables of mounted file systems and of login shells. */
#include <mntent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads the next line that is neither empty nor a comment. What does not fit is skipped. */
static char *next_row(FILE *file, char *buffer, int size) {
    while (file && fgets(buffer, size, file)) {
        if (!strchr(buffer, '\n')) fscanf(file, "%*[^\n]");
        char *start = buffer + strspn(buffer, " \t\n");
        if (*start && *start != '#') return start;
    }
    return NULL;
}

/* Cuts the next field out of a row. A blank or a backslash in it is written in octal, as `\040`. */
static char *next_field(char **rest) {
    char *field = strtok_r(NULL, " \t\n", rest), *to = field;
    if (!field) return "";
    for (const char *from = field; *from; to++) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) *to = (from[1] & 7) << 6 | (from[2] & 7) << 3 | (from[3] & 7), from += 4;
        else *to = *from++;
    }
    return *to = 0, field;
}

FILE *setmntent(const char *path, const char *mode) { return fopen(path, mode); }
int endmntent(FILE *file) { return file ? fclose(file), 1 : 1; }

struct mntent *getmntent_r(FILE *file, struct mntent *entry, char *buffer, int size) {
    char *rest = next_row(file, buffer, size), *fields[6];
    if (!rest) return NULL;
    for (int index = 0; index < 6; index++) fields[index] = next_field(&rest);
    *entry = (struct mntent){fields[0], fields[1], fields[2], fields[3], atoi(fields[4]), atoi(fields[5])};
    return entry;
}

struct mntent *getmntent(FILE *file) {
    static struct mntent entry;
    static char buffer[4096];
    return getmntent_r(file, &entry, buffer, sizeof buffer);
}

char *hasmntopt(const struct mntent *entry, const char *name) {
    for (char *option = entry->mnt_opts;; option++) {
        if (!strncmp(option, name, strlen(name)) && strchr(",=", option[strlen(name)])) return option;
        if (!(option = strchr(option, ','))) return NULL;
    }
}

/* Shells */

static FILE *shells;

void endusershell(void) {
    if (shells) fclose(shells);
    shells = NULL;
}

void setusershell(void) { endusershell(); }

char *getusershell(void) {
    static char buffer[256];
    if (!shells) shells = fopen(_PATH_SHELLS, "re");
    char *rest = next_row(shells, buffer, sizeof buffer);
    return rest ? strtok_r(NULL, " \t\n#", &rest) : NULL;
}
