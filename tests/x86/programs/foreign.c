/* Compiled by gcc with glibc's headers, and linked with our library. What gcc's own build prints is right. */
#include <ctype.h>
#include <dirent.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

_Thread_local int counter = 3;
_Thread_local _Alignas(64) char zeros[100];
static jmp_buf home;

__attribute__((noinline)) static void leave(int depth) {
    if (depth == 0) longjmp(home, 7);
    leave(depth - 1);
    puts("never");
}

int main(int count, char **words) {
    zeros[count] = toupper('a');
    printf("%d %d %s %d\n", ++counter, zeros[0], zeros + 1, (int)((size_t)zeros % 64));
    switch (setjmp(home)) {
    case 0: leave(5);
    case 7: printf("back with %d\n", count);
    }
    if (sizeof(long) < 8) return 0;
    struct stat status;
    stat("/", &status);
    printf("%d %lu %lu\n", S_ISDIR(status.st_mode), status.st_ino, status.st_nlink);
    DIR *root = opendir("/");
    for (struct dirent *entry; (entry = readdir(root));) {
        if (!strcmp(entry->d_name, "usr")) printf("%d\n", entry->d_type);
    }
}
