/* Children, signals, jumps, the environment, options and the order of things at exit. */
#define _GNU_SOURCE
#include <errno.h>
#include <getopt.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static sigjmp_buf recovery;

static void note_signal(int number) { printf("caught %s\n", strsignal(number)); }
static void recover(int number) { siglongjmp(recovery, number); }
static void first(void) { puts("registered first"); }
static void second(void) { puts("registered second"); }
__attribute__((constructor)) static void before(void) { puts("constructor"); }
__attribute__((destructor)) static void after(void) { puts("destructor"); }

static void parse(const char *letters, const char *command) {
    static const struct option options[] = {{"all", 0, 0, 'a'}, {"also", 2, 0, 'c'}, {"base", 1, 0, 'b'}, {0}};
    char *words[20], *rest = strdup(command);
    int count = 0;
    while ((words[count] = strsep(&rest, " "))) count++;
    optind = 0;
    for (int found; (found = getopt_long(count, words, letters, options, NULL)) != -1;) printf("%c=%s ", found, optarg ? optarg : "");
    while (optind < count) printf("[%s]", words[optind++]);
    puts("");
}

int main(void) {
    atexit(first), atexit(second);
    setenv("NAME", "one", 1), setenv("NAME", "two", 0), putenv("OTHER=three"), unsetenv("HOME");
    fflush(stdout);
    printf("%d\n", WEXITSTATUS(system("echo $NAME $OTHER $HOME; exit 3")));
    char line[20];
    FILE *child = popen("echo from child", "r");
    fputs(fgets(line, sizeof line, child), stdout);
    printf("%d\n", pclose(child)), fflush(stdout);
    fputs("to child\n", child = popen("cat", "w")), pclose(child);
    int status;
    if (fork() == 0) execlp("echo", "echo", "executed", NULL);
    wait(&status);
    if (fork() == 0) abort();
    wait(&status);
    printf("%d %d\n", WIFSIGNALED(status), WTERMSIG(status));

    signal(SIGUSR1, note_signal), raise(SIGUSR1), kill(getpid(), SIGUSR1);
    sigset_t set;
    sigemptyset(&set), sigaddset(&set, SIGUSR1), sigprocmask(SIG_BLOCK, &set, NULL);
    raise(SIGUSR1), puts("blocked"), sigprocmask(SIG_UNBLOCK, &set, NULL);
    signal(SIGSEGV, recover), signal(SIGTERM, recover);
    for (volatile int round = 0; round < 4; round++) {
        if (sigsetjmp(recovery, 1)) puts("recovered");
        else if (round < 2) raise(SIGTERM);
        else *(volatile int *)8 = 0;
    }

    struct stat link;
    printf("%d", symlink("/", "root"));
    lstat("root", &link);
    printf(" %d %s\n", S_ISLNK(link.st_mode), realpath("root/../", NULL)), unlink("root");

    parse("ab:c::", "run -a one -b two -cthree - -ab4 -- -a four");
    parse("+ab:", "run -a one -b two");
    parse(":ab:", "run one -x --al --all --also=1 --ba 2 --none two -b");
}
