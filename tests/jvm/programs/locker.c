/*
 * Obeys lines such as "set w 10 5" on the file `locked`, and answers each with a line. The commands are set, wait and
 * get, with the kinds r, w and u; and close, which closes another descriptor of the file.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int file = open("locked", O_RDWR | O_CREAT, 0666);
    char command[9], kind;
    for (long start, length; scanf("%8s %c %ld %ld", command, &kind, &start, &length) == 4; fflush(stdout)) {
        struct flock lock = {.l_type = kind == 'r' ? F_RDLCK : kind == 'w' ? F_WRLCK : F_UNLCK, .l_start = start, .l_len = length};
        int action = *command == 's' ? F_SETLK : *command == 'w' ? F_SETLKW : F_GETLK;
        int result = *command == 'c' ? close(dup(file)) : fcntl(file, action, &lock);
        if (result < 0) puts(errno == EAGAIN ? "busy" : "failed");
        else if (*command != 'g' || lock.l_type == F_UNLCK) puts("ok");
        else printf("%c %ld %ld\n", lock.l_type == F_RDLCK ? 'r' : 'w', (long)lock.l_start, (long)lock.l_len);
    }
}
