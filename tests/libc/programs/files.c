/* Streams against a model of the file, and the POSIX file calls. It runs in an empty folder. */
#define _GNU_SOURCE
#include "random.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (long long)(call), printf("%s = %lld, %d\n", #call, result, result < 0 ? errno : 0))

static long long result;
static char text[20000];

static void exercise(const char *mode, int buffering) {
    FILE *stream = fopen("data", mode);
    setvbuf(stream, NULL, buffering, BUFSIZ);
    for (int round = 0; round < ROUNDS / 10; round++) {
        int size = below(below(9) ? 50 : sizeof text), writes = below(2);
        fseek(stream, below(2) ? below(30000) : -below(9), round ? below(3) : SEEK_SET);
        for (int index = 0; index < size; index++) text[index] = below(30) ? 'a' + below(26) : '\n';
        if (writes) mix_int(fwrite(text, 1, size, stream)), mix_int(putc('x', stream));
        else if (below(2)) mix_int(fread(text, 3, size / 3, stream)), mix_int(getc(stream));
        else if (fgets(text, size + 2, stream)) mix(text, strlen(text)), ungetc('!', stream), mix_int(getc(stream));
        mix_int(ftell(stream)), mix_int(feof(stream));
    }
    rewind(stream);
    for (size_t size; (size = fread(text, 1, sizeof text, stream));) mix(text, size);
    printf("%s %d %x %d\n", mode, buffering, digest, fclose(stream));
}

int main(void) {
    exercise("w+", _IOFBF), exercise("r+", _IOLBF), exercise("a+", _IOFBF), exercise("w+", _IONBF);
    SHOW(fopen("data", "wx") ? 0 : -1), SHOW(fopen("none", "r") ? 0 : -1);
    FILE *stream = fopen("data", "r");
    SHOW(fputc('x', stream)), SHOW(ferror(stream)), SHOW(fclose(stream));

    stream = tmpfile();
    fputs("one 2\n\nlast", stream);
    rewind(stream);
    char *line = NULL;
    size_t size;
    while (getline(&line, &size, stream) > 0) printf("[%s]", line);
    stream = open_memstream(&line, &size);
    fprintf(stream, "%300d", 7);
    fclose(stream);
    SHOW(size), SHOW(fscanf(fmemopen(line, size, "r"), "%zu", &size)), SHOW(size);

    struct stat status;
    SHOW(mkdir("folder", 0755)), SHOW(mkdir("folder", 0755));
    int file = open("folder/file", O_RDWR | O_CREAT | O_EXCL, 0644);
    SHOW(write(file, "hello", 5)), SHOW(pwrite(file, "J", 1, 0)), SHOW(pread(file, text, 9, 3)), SHOW(lseek(file, 0, SEEK_CUR));
    SHOW(ftruncate(file, 4)), SHOW(fstat(file, &status)), SHOW(status.st_size), SHOW(S_ISREG(status.st_mode));
    SHOW(lseek(file, 1LL << 33, SEEK_SET)), SHOW(fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_len = 2}));
    SHOW(fsync(file)), SHOW(isatty(file)), SHOW(close(file)), SHOW(close(file)), SHOW(read(file, text, 1));
    SHOW(rename("folder/file", "folder/moved")), SHOW(access("folder/file", F_OK)), SHOW(access("folder/moved", R_OK));
    SHOW(stat("folder", &status)), SHOW(S_ISDIR(status.st_mode)), SHOW(rmdir("folder")), SHOW(unlink("folder"));
    DIR *folder = opendir("folder");
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (*entry->d_name != '.') puts(entry->d_name);
    }
    closedir(folder);
    puts(realpath("./folder/../folder//moved", NULL) + strlen(getcwd(NULL, 0)));
    SHOW(remove("folder/moved")), SHOW(remove("folder")), SHOW(remove("data"));
    SHOW(mkstemp(strcpy(text, "tempXXXXXX")) > 0), SHOW(unlink(text));
    char *page = mmap(NULL, 5000, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    SHOW(++page[4999]), SHOW(munmap(page, 5000));
}
