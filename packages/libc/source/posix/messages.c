/* Translating messages. In both of our locales a message is its own translation. */
#include "../process/lock.h"
#include "../process/result.h"
#include <libintl.h>
#include <nl_types.h>
#include <stdlib.h>
#include <string.h>

char *gettext(const char *text) { return (char *)text; }
char *dgettext(const char *domain, const char *text) { return (char *)text; }
char *dcgettext(const char *domain, const char *text, int category) { return (char *)text; }
char *ngettext(const char *one, const char *many, unsigned long count) { return (char *)(count == 1 ? one : many); }
char *dngettext(const char *domain, const char *one, const char *many, unsigned long count) { return ngettext(one, many, count); }

char *dcngettext(const char *domain, const char *one, const char *many, unsigned long count, int category) {
    return ngettext(one, many, count);
}

/* A program can ask for its settings back, so they are kept. The latest comes first, and none is freed. */
enum kind { DOMAIN, FOLDER, ENCODING };

static char *setting(enum kind kind, const char *domain, const char *value, char *otherwise) {
    static struct setting { struct setting *earlier; enum kind kind; char *value, domain[]; } *settings;
    static struct lock lock;
    UNDER_LOCK(&lock, setting(kind, domain, value, otherwise));
    struct setting *found = settings;
    while (found && (found->kind != kind || strcmp(found->domain, domain))) found = found->earlier;
    if (!value || (found && !strcmp(found->value, value))) return found ? found->value : otherwise;
    if (!(found = malloc(sizeof *found + strlen(domain) + strlen(value) + 2))) return NULL;
    *found = (struct setting){settings, kind};
    found->value = strcpy(stpcpy(found->domain, domain) + 1, value);
    return (settings = found)->value;
}

char *textdomain(const char *domain) { return setting(DOMAIN, "", domain && !*domain ? "messages" : domain, "messages"); }

char *bindtextdomain(const char *domain, const char *folder) {
    return domain && *domain ? setting(FOLDER, domain, folder, "/usr/share/locale") : NULL;
}

char *bind_textdomain_codeset(const char *domain, const char *encoding) {
    return domain && *domain ? setting(ENCODING, domain, encoding, NULL) : NULL;
}

/* POSIX's catalogues */

nl_catd catopen(const char *name, int flags) { return fail_with(strchr(name, '/') ? ENOSYS : ENOENT), (nl_catd)-1; }
char *catgets(nl_catd catalogue, int set, int number, const char *text) { return (char *)text; }
int catclose(nl_catd catalogue) { return fail_with(EBADF); }
