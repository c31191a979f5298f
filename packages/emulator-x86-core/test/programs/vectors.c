/* AVX where it meets the system: feature tests, signal frames, saved images and the edge of a mapping. */
#define _GNU_SOURCE
#include <immintrin.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

static void show(const char *title, __m256i value) {
    int lanes[8];
    memcpy(lanes, &value, sizeof lanes);
    printf("%s:", title);
    for (int i = 0; i < 8; i++) printf(" %d", lanes[i]);
    printf("\n");
}

static void on_trap(int signal, siginfo_t *information, void *context) {
#ifdef __x86_64__
    /* The upper half of ymm1, in the extended image. */
    char *image = (char *)((ucontext_t *)context)->uc_mcontext.fpregs;
    if (*(unsigned *)(image + 464) == FP_XSTATE_MAGIC1) *(int *)(image + 576 + 16) += 100;
#endif
    __asm__ volatile("vzeroall" : : : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
}

#define SUPPORTS(feature) printf("%s %d\n", feature, !!__builtin_cpu_supports(feature))

int main(void) {
    SUPPORTS("ssse3"), SUPPORTS("sse4.2"), SUPPORTS("avx2"), SUPPORTS("fma"), SUPPORTS("bmi2"), SUPPORTS("aes");
    __m256i counting = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8), result;

    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, 0);
    __asm__ volatile("vmovdqa %1, %%ymm1; int3; vmovdqa %%ymm1, %0" : "=m"(result) : "m"(counting) : "xmm1");
    show("after a signal", result);

    /* Components 2 and 4 are the lower and the upper halves. One that was not saved is restored as zeros. */
    for (int saved = 2; saved <= 6; saved += 2) {
        _Alignas(64) char image[1024] = {0};
        __asm__ volatile("vmovdqa %2, %%ymm1; xsave %1; vpcmpeqd %%ymm1, %%ymm1, %%ymm1; mov $6, %%al; xrstor %1;"
                         "vmovdqa %%ymm1, %0; mov %3, %%eax"
                         : "=m"(result), "+m"(image)
                         : "m"(counting), "c"(saved), "a"(saved), "d"(0)
                         : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
        show("restored", result);
    }

    char *pages = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages + 4096, 4096, PROT_NONE);
    int *last = (int *)(pages + 4096) - 3;
    __m256i first_three = _mm256_cmpgt_epi32(_mm256_set1_epi32(4), counting);
    for (int turn = 0; turn < 2000; turn++)
        _mm256_maskstore_epi32(last, first_three, _mm256_add_epi32(_mm256_maskload_epi32(last, first_three), counting));
    show("at the edge", _mm256_maskload_epi32(last, first_three));
}
