#ifndef PROCESS_H
#define PROCESS_H

/* The link step supplies these two, except on Linux, where the start-up code walks the arrays of ELF itself. */
void __run_constructors(void);
void __run_destructors(void);

extern char **environ;
extern const char *__program_name;

/* Set when a stream is first used, so that a program without streams links none of stdio. */
extern int (*__flush_at_exit)(void);

/* Set by `atexit`, for the same reason. */
extern void (*__run_exit_handlers)(void);

#endif
