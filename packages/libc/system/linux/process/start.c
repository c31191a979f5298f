/* What happens between the kernel's entry and `main`, and after `exit`. */
#include "../../../source/process/process.h"
#include "../call.h"
#include "thread-block.h"
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

int main(int argument_count, char **arguments, char **environment);

/* The linker defines these bounds. */
typedef void (*initializer)(int argument_count, char **arguments, char **environment);
extern const initializer __preinit_array_start[] __attribute__((weak)), __preinit_array_end[] __attribute__((weak));
extern const initializer __init_array_start[], __init_array_end[];
extern void (*const __fini_array_start[])(void), (*const __fini_array_end[])(void);
extern const struct indirect_function INDIRECT_FUNCTIONS(start)[] __attribute__((weak));
extern const struct indirect_function INDIRECT_FUNCTIONS(end)[] __attribute__((weak));
extern char __relro_start[] __attribute__((weak)), __relro_end[] __attribute__((weak));

/* The linker makes these only if some object has an .init or a .fini section. */
__attribute__((weak)) void _init(void);
__attribute__((weak)) void _fini(void);

/* This is linked only if some function has a stack protector. */
__attribute__((weak)) void __set_stack_guard(void);

static char **initial_environment;

/* The auxiliary vector follows the environment that the process started with. */
unsigned long getauxval(unsigned long kind) {
    char **end = initial_environment;
    while (*end) end++;
    for (const unsigned long *entry = (const unsigned long *)(end + 1); entry[0] != AT_NULL; entry += 2) {
        if (entry[0] == kind) return entry[1];
    }
    return fail_with(ENOENT), 0;
}

static void relocate(void) {
    const struct indirect_function *first = INDIRECT_FUNCTIONS(start);
    for (long index = 0; index < INDIRECT_FUNCTIONS(end) - first; index++) resolve_indirect(first + index);
    size_t read_only_size = __relro_end - __relro_start;
    if (read_only_size) LINUX(mprotect, __relro_start, read_only_size, PROT_READ);
}

static void run_all(const initializer *first, const initializer *end, int argument_count, char **arguments) {
    for (long index = 0; index < end - first; index++) first[index](argument_count, arguments, environ);
}

/* `_start` calls this first. It replaces the backend's routine of this name, which knows nothing of `struct thread`. */
void __prepare_thread_locals(void) {
    if (__has_thread_locals()) __first_thread();
}

int __libc_start(int argument_count, char **arguments, char **environment) {
    initial_environment = environ = environment;
    __program_name = arguments[0];
    if (__set_stack_guard) __set_stack_guard();
    relocate();
    run_all(__preinit_array_start, __preinit_array_end, argument_count, arguments);
    if (_init) _init();
    run_all(__init_array_start, __init_array_end, argument_count, arguments);
    exit(main(argument_count, arguments, environ));
}

/* The count outlives the call, so that a destructor which calls `exit` does not run again. */
void __run_destructors(void) {
    static long done;
    long count = __fini_array_end - __fini_array_start;
    while (done < count) __fini_array_start[count - ++done]();
    if (_fini && done++ == count) _fini();
}
