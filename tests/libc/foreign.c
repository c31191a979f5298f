/* For gcc to compile with glibc's headers: it calls libgcc, and the symbols that those headers choose. */
#include <complex.h>
#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static unsigned long long random_bits(void) { return ((unsigned long long)random() << 42 ^ (unsigned long long)random() << 21 ^ random()) >> random() % 64; }

static void arithmetic(void) {
    static volatile double parts[] = {0, 3, -0.5, INFINITY};
    for (int index = 0; index < 256; index++) {
        double complex x = CMPLX(parts[index & 3], parts[index >> 2 & 3]), y = CMPLX(parts[index >> 4 & 3], parts[index >> 6]);
        double complex results[] = {x * y, x / y, (float complex)x * (float complex)y, (float complex)x / (float complex)y};
        for (int kind = 0; kind < 8; kind++) {
            double part = ((double *)results)[kind];
            printf(isnan(part) ? "nan " : "%.5g ", part + 0.0);
        }
        unsigned long long bits = random_bits();
        printf("%d %d %d %.9g", __builtin_popcountll(bits), __builtin_ffsll(bits), __builtin_clrsbll(bits), __builtin_powi(1.5, index - 99));
#ifdef __SIZEOF_INT128__
        __int128 top = ((__int128)random_bits() << 64 | random_bits()) * (index % 2 ? -1 : 1), bottom = (__int128)random_bits() << random() % 64 | 1;
        __int128 wide[] = {top / bottom, top % -bottom, (unsigned __int128)top / bottom, (__int128)(double)top};
        for (int kind = 0; kind < 4; kind++) printf(" %lx:%lx", (long)(wide[kind] >> 64), (long)wide[kind]);
        printf(" %a %a", (float)top, (double)(unsigned __int128)top);
#endif
        puts("");
    }
}

static sigjmp_buf landing;
static void jump(int number) { siglongjmp(landing, number); }

int main(void) {
    struct stat status;
    char text[32];
    arithmetic();
    FILE *file = fopen("five", "w+");
    fputs("12345", file);
    fseeko(file, -1, SEEK_END);
    fread(text, 2, 1, file);
    stat("five", &status);
    printf("%d %d %d %d\n", (int)status.st_size, (int)lseek(fileno(file), 0, SEEK_END), feof_unlocked(file), ferror_unlocked(file));
    DIR *directory = opendir(".");
    for (struct dirent *entry; (entry = readdir(directory));) {
        if (entry->d_ino == status.st_ino) puts(entry->d_name);
    }
    printf("%d ", strerror_r(2, text, sizeof text));
    puts(text);
    signal(SIGUSR1, jump);
    for (volatile int round = 0; round < 2; round++) {
        if (sigsetjmp(landing, 1)) puts("landed");
        else raise(SIGUSR1);
    }
}
